#include "formats/snap/image.h"

#include <string.h>

#include "formats/io/base64.h"

enum { PIXEL_BYTES = 4, MAX_IMAGE_M = 1000 };

typedef struct image_record {
    hx_image image;
    hx_fixed width_m, height_m;
    const hx_node *pixels;
} image_record;

#define SIDE(member, key) \
    HX_FIELD(image_record, image.member, key, HX_VALUE_INTEGER, .low = 1, \
             .high = HX_MAX_IMAGE_SIDE, .required = true)
const hx_field hx_image_fields[] = {
    SIDE(width, "columns"),
    SIDE(height, "rows"),
    HX_FIELD(image_record, width_m, "width", HX_VALUE_LENGTH, .high = MAX_IMAGE_M),
    HX_FIELD(image_record, height_m, "height", HX_VALUE_LENGTH, .high = MAX_IMAGE_M),
    HX_FIELD(image_record, pixels, "pixels", HX_VALUE_NODE, .required = true),
    {0},
};

/* Turns red, green, blue and alpha bytes into words, in place. */
static hx_status decode_pixels(hx_reader *reader, const image_record *record, uint32_t *pixels)
{
    const uint8_t *bytes = (uint8_t *)pixels;
    const size_t count = (size_t)record->image.width * (size_t)record->image.height;
    size_t size = 0;
    if (!hx_base64_decode(record->pixels->text, (uint8_t *)pixels, &size)) {
        return hx_reject(reader, record->pixels, "\"pixels\" is not base64");
    }
    if (size != count * PIXEL_BYTES) {
        return hx_reject(reader, record->pixels,
                         "\"pixels\" holds %zu bytes, but needs %d for each of %zu pixels", size,
                         PIXEL_BYTES, count);
    }
    for (size_t i = 0; i < count; i++, bytes += PIXEL_BYTES) {
        pixels[i] =
            (uint32_t)bytes[3] << 24 | (uint32_t)(bytes[0] << 16 | bytes[1] << 8 | bytes[2]);
    }
    return HX_OK;
}

hx_status hx_read_image(hx_reader *reader, const hx_node *node, hx_material *material)
{
    image_record record = {.width_m = HX_ONE, .height_m = HX_ONE};
    HX_TRY(hx_read_fields(reader, node, hx_image_fields, &record, NULL));
    HX_TRY(hx_expect(reader, record.pixels, HX_NODE_SCALAR));
    uint32_t *pixels =
        hx_allocate(NULL, strlen(record.pixels->text) / PIXEL_BYTES + 1, PIXEL_BYTES);
    if (pixels == NULL) {
        return hx_fail_memory(reader->err);
    }
    record.image.pixels = pixels;
    material->image_width_m = record.width_m;
    material->image_height_m = record.height_m;
    hx_status status = decode_pixels(reader, &record, pixels);
    if (status == HX_OK) {
        status = hx_blame(reader, node,
                          hx_scene_add_image(reader->scene, &record.image, material, reader->err));
    }
    hx_release(NULL, pixels);
    return status;
}

void hx_write_image(hx_writer *writer, const hx_material *material)
{
    const image_record record = {hx_scene_image(writer->scene, material), material->image_width_m,
                                 material->image_height_m, NULL};
    const size_t size = (size_t)record.image.width * (size_t)record.image.height * PIXEL_BYTES;
    uint8_t *bytes = hx_allocate(NULL, size, 1);
    if (bytes == NULL) {
        hx_emitter_note(&writer->out, hx_fail_memory(writer->out.err));
        return;
    }
    static const int shifts[PIXEL_BYTES] = {16, 8, 0, 24};
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(record.image.pixels[i / PIXEL_BYTES] >> shifts[i % PIXEL_BYTES]);
    }
    hx_emit_open(&writer->out, "image", HX_FLOW_MAP);
    hx_write_fields(writer, hx_image_fields, &record, &(image_record){0}, 0);
    hx_emit_base64(&writer->out, "pixels", (hx_bytes){bytes, size});
    hx_emit_close(&writer->out);
    hx_release(NULL, bytes);
}
