#include "formats/suite/sheet.h"

#include <string.h>

#include "formats/png/rows.h"
#include "render/base/error.h"

enum { SIGNATURE_BYTES = 8, CHUNK_HEAD_BYTES = 8, CHUNK_BYTES_BESIDES = 12, RGBA = 4 };

hx_bytes hx_sheet_text(hx_bytes png)
{
    const size_t head = sizeof HX_PNG_TEXT_HEAD;
    for (size_t at = SIGNATURE_BYTES; hx_is_png(png) && at + CHUNK_BYTES_BESIDES <= png.size;) {
        const size_t size = png_get_uint_32(png.data + at);
        const uint8_t *data = png.data + at + CHUNK_HEAD_BYTES;
        if (size > png.size - at - CHUNK_BYTES_BESIDES) {
            break;
        }
        if (memcmp(data - 4, "iTXt", 4) == 0 && size >= head &&
            memcmp(data, HX_PNG_TEXT_HEAD, head) == 0) {
            return (hx_bytes){data + head, size - head};
        }
        at += size + CHUNK_BYTES_BESIDES;
    }
    return (hx_bytes){png.data, 0};
}

hx_status hx_sheet_make_frame(hx_display display, hx_frame **frame, hx_error *err)
{
    const hx_renderer_config usual = hx_renderer_defaults();
    HX_TRY(hx_frame_create(NULL, usual.columns, usual.rows, frame, err));
    return hx_frame_set_display(*frame, display, err);
}

void hx_sheet_preview(hx_frame *frame)
{
    const hx_style style = hx_style_defaults();
    hx_frame_preview(frame, &style);
}

/* False unless each pixel, however wide, is all of one colour that the display has. */
static bool read_row(const uint8_t *row, const hx_bitmap *bitmap, uint8_t *pixels)
{
    for (int32_t x = 0; x < bitmap->width * bitmap->pixel_width; x++, row += RGBA) {
        const hx_rgb color = (hx_rgb)(row[0] << 16 | row[1] << 8 | row[2]);
        uint8_t index = 0;
        while (index < bitmap->color_count && bitmap->colors[index] != color) {
            index++;
        }
        uint8_t *pixel = &pixels[x / bitmap->pixel_width];
        if (index == bitmap->color_count || (x % bitmap->pixel_width > 0 && *pixel != index)) {
            return false;
        }
        *pixel = index;
    }
    return true;
}

static hx_status read_keys(hx_png_reader *reader, hx_golden *golden, hx_error *err)
{
    const hx_bitmap kind = hx_display_bitmap(golden->display);
    const char *path = reader->file->path, *name = hx_display_names[golden->display];
    if (reader->size.width != kind.width * kind.pixel_width ||
        reader->size.height != kind.height * (int32_t)golden->key_count) {
        return hx_fail(err, HX_ERROR_INVALID, "%s: the picture is not the size of its %s frames",
                       path, name);
    }
    HX_TRY(hx_png_reader_start(reader, false));
    for (hx_still *key = golden->keys; key < golden->keys + golden->key_count; key++) {
        HX_TRY(hx_sheet_make_frame(golden->display, &key->frame, err));
        for (int32_t y = 0; y < kind.height; y++) {
            const uint8_t *row = NULL;
            HX_TRY(hx_png_reader_next(reader, &row));
            if (!read_row(row, &kind, &key->frame->bitmap.pixels[y * kind.width])) {
                return hx_fail(err, HX_ERROR_INVALID,
                               "%s: the picture has pixels that the %s display cannot show", path,
                               name);
            }
        }
        hx_sheet_preview(key->frame);
        golden->hashes.items[key->number - golden->first] = hx_frame_hash(key->frame);
    }
    return HX_OK;
}

hx_status hx_sheet_read_keys(const hx_file *file, hx_golden *golden, hx_error *err)
{
    hx_png_reader reader = {0};
    hx_status status = hx_png_reader_open(&reader, file, err);
    status = status == HX_OK ? read_keys(&reader, golden, err) : status;
    hx_png_reader_close(&reader);
    return status;
}

hx_status hx_golden_write_sheet(hx_sink sink, const hx_golden *golden, hx_bytes text, hx_error *err)
{
    hx_bitmap sheet = hx_display_bitmap(golden->display);
    const size_t size = hx_bitmap_size(&sheet);
    sheet.height *= (int32_t)golden->key_count;
    sheet.pixels = hx_allocate(NULL, golden->key_count, size);
    if (sheet.pixels == NULL) {
        return hx_fail_memory(err);
    }
    for (size_t i = 0; i < golden->key_count; i++) {
        memcpy(sheet.pixels + i * size, golden->keys[i].frame->bitmap.pixels, size);
    }
    const hx_status status = hx_png_write_bitmap(&sheet, text, sink, err);
    hx_release(NULL, sheet.pixels);
    return status;
}
