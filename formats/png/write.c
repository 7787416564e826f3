/* The chunks of a PNG or APNG file. */
#include "formats/write.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>
#include <zlib.h>

#include "formats/png/bitmap.h"
#include "render/base/error.h"
#include "render/base/fixed.h"
#include "render/base/memory.h"

enum { MAX_FIELD_BYTES = 26, MAX_FRAMES = 1 << 30 };
/* Some readers hold a whole chunk, and refuse one of many megabytes. */
enum { MAX_CHUNK_BYTES = 1 << 16 };

/* The fixed part of a chunk's data. */
typedef struct chunk_fields {
    uint8_t bytes[MAX_FIELD_BYTES];
    size_t size;
} chunk_fields;

struct hx_png {
    int32_t columns, rows;
    hx_painter *painter;
    bool started;   /* an animation's first frame has been packed */
    hx_cell *shown; /* the animation's last frame */
    uint8_t shown_pixels[HX_MOST_PIXEL_COLUMNS * HX_MOST_PIXEL_ROWS];
};

/* A part of a picture, in its own cells or pixels. Of `kind`, the pixels are not used. */
typedef struct patch {
    hx_cell_area area;
    hx_bitmap kind;
} patch;

static const hx_bytes no_data = {NULL, 0};

hx_status hx_png_create(int32_t columns, int32_t rows, hx_png **png, hx_error *err)
{
    assert(columns > 0 && columns <= HX_MAX_COLUMNS && rows > 0 && rows <= HX_MAX_ROWS);
    hx_png *made = hx_allocate(NULL, 1, sizeof *made);
    if (made == NULL) {
        return hx_fail_memory(err);
    }
    made->columns = columns;
    made->rows = rows;
    made->painter = hx_painter_create(columns);
    made->shown = hx_allocate(NULL, (size_t)columns * (size_t)rows, sizeof(hx_cell));
    if (made->painter == NULL || made->shown == NULL) {
        hx_png_destroy(made);
        return hx_fail_memory(err);
    }
    *png = made;
    return HX_OK;
}

void hx_png_destroy(hx_png *png)
{
    if (png != NULL) {
        hx_painter_destroy(png->painter);
        hx_release(NULL, png->shown);
        hx_release(NULL, png);
    }
}

static void add_field(chunk_fields *fields, int size, int64_t value)
{
    while (size-- > 0) {
        fields->bytes[fields->size++] = (uint8_t)(value >> 8 * size);
    }
}

static hx_status write_chunk(hx_sink sink, const char *type, chunk_fields fields, hx_bytes data,
                             hx_error *err)
{
    chunk_fields head = {0}, tail = {0};
    add_field(&head, 4, (int64_t)(fields.size + data.size));
    for (int i = 0; i < 4; i++) {
        add_field(&head, 1, type[i]);
    }
    HX_TRY(sink.write(sink.context, head.bytes, head.size, err));
    uLong crc = crc32_z(0, (const Bytef *)type, 4);
    const hx_bytes parts[] = {{fields.bytes, fields.size}, data};
    for (size_t i = 0; i < HX_COUNT(parts); i++) {
        if (parts[i].size > 0) {
            crc = crc32_z(crc, parts[i].data, parts[i].size);
            HX_TRY(sink.write(sink.context, parts[i].data, parts[i].size, err));
        }
    }
    add_field(&tail, 4, (int64_t)crc);
    return sink.write(sink.context, tail.bytes, tail.size, err);
}

static void add_pixel_pair(chunk_fields *fields, const hx_bitmap *kind, int64_t columns,
                           int64_t rows)
{
    add_field(fields, 4, columns * (kind->color_count > 0 ? kind->pixel_width : HX_FONT_WIDTH));
    add_field(fields, 4, rows * (kind->color_count > 0 ? 1 : HX_FONT_HEIGHT));
}

static hx_status write_palette(const hx_bitmap *kind, hx_sink sink, hx_error *err)
{
    uint8_t bytes[3 * HX_MOST_PIXEL_COLORS];
    for (int32_t i = 0; i < 3 * kind->color_count; i++) {
        bytes[i] = (uint8_t)(kind->colors[i / 3] >> (16 - i % 3 * 8));
    }
    return write_chunk(sink, "PLTE", (chunk_fields){0},
                       (hx_bytes){bytes, 3 * (size_t)kind->color_count}, err);
}

static hx_status write_header(const patch *whole, hx_sink sink, hx_error *err)
{
    enum { BIT_DEPTH = 8, TRUECOLOR = 2, INDEXED = 3 };
    const bool is_indexed = whole->kind.color_count > 0;
    chunk_fields fields = {0};
    add_pixel_pair(&fields, &whole->kind, whole->area.columns, whole->area.rows);
    add_field(&fields, 1, is_indexed ? hx_bitmap_bit_depth(&whole->kind) : BIT_DEPTH);
    add_field(&fields, 1, is_indexed ? INDEXED : TRUECOLOR);
    add_field(&fields, 3, 0); /* deflate, the five standard filters, no interlacing */
    HX_TRY(sink.write(sink.context, "\x89PNG\r\n\x1A\n", 8, err));
    HX_TRY(write_chunk(sink, "IHDR", fields, no_data, err));
    return is_indexed ? write_palette(&whole->kind, sink, err) : HX_OK;
}

static patch whole_of(const hx_frame *frame)
{
    const hx_bitmap *bitmap = &frame->bitmap;
    return (patch){bitmap->pixels != NULL ? (hx_cell_area){0, 0, bitmap->width, bitmap->height}
                                          : (hx_cell_area){0, 0, frame->columns, frame->rows},
                   *bitmap};
}

/* A sink for the painter, in front of the file's. */
static hx_status write_image_data(void *sink, const void *data, size_t size, hx_error *err)
{
    return write_chunk(*(hx_sink *)sink, "IDAT", (chunk_fields){0}, (hx_bytes){data, size}, err);
}

static hx_status write_end(hx_sink sink, hx_error *err)
{
    return write_chunk(sink, "IEND", (chunk_fields){0}, no_data, err);
}

hx_status hx_png_write_bitmap(const hx_bitmap *bitmap, hx_bytes text, hx_sink sink, hx_error *err)
{
    const patch whole = {{0, 0, bitmap->width, bitmap->height}, *bitmap};
    HX_TRY(write_header(&whole, sink, err));
    if (text.size > 0) {
        chunk_fields fields = {HX_PNG_TEXT_HEAD, sizeof HX_PNG_TEXT_HEAD};
        HX_TRY(write_chunk(sink, "iTXt", fields, text, err));
    }
    HX_TRY(hx_bitmap_deflate(bitmap, whole.area, (hx_sink){write_image_data, &sink}, err));
    return write_end(sink, err);
}

hx_status hx_png_write_still(hx_png *png, const hx_frame *frame, hx_sink sink, hx_error *err)
{
    assert(frame->columns == png->columns && frame->rows == png->rows);
    if (frame->bitmap.pixels != NULL) {
        return hx_png_write_bitmap(&frame->bitmap, no_data, sink, err);
    }
    const patch whole = whole_of(frame);
    HX_TRY(write_header(&whole, sink, err));
    HX_TRY(
        hx_painter_write(png->painter, frame, whole.area, (hx_sink){write_image_data, &sink}, err));
    return write_end(sink, err);
}

/* APNG has 16 bits for each half of the fraction. Its continued fraction gives a length exactly if
 * that fits, and otherwise a very near one. */
static void set_delay(hx_apng *file, hx_time length)
{
    hx_time older = {0, 1}, best = {1, 0};
    while (length.denominator != 0) {
        const int64_t whole = length.numerator / length.denominator;
        const hx_time next = {whole * best.numerator + older.numerator,
                              whole * best.denominator + older.denominator};
        if (next.numerator > UINT16_MAX || next.denominator > UINT16_MAX) {
            break;
        }
        older = best;
        best = next;
        length = (hx_time){length.denominator, length.numerator % length.denominator};
    }
    file->delay_numerator = (uint32_t)best.numerator;
    file->delay_denominator = (uint32_t)best.denominator;
}

hx_status hx_apng_begin(hx_apng *file, int64_t frame_count, hx_time frame_length, hx_sink sink,
                        hx_error *err)
{
    if (frame_count < 1 || frame_count > MAX_FRAMES) {
        return hx_fail(err, HX_ERROR_LIMIT, "an animated PNG holds 1 to %d frames, not %" PRId64,
                       MAX_FRAMES, frame_count);
    }
    if (frame_length.numerator > UINT16_MAX * frame_length.denominator) {
        return hx_fail(err, HX_ERROR_LIMIT, "a frame of an animated PNG lasts at most %d seconds",
                       UINT16_MAX);
    }
    *file = (hx_apng){.sink = sink, .frame_count = frame_count};
    set_delay(file, frame_length);
    return HX_OK;
}

/* A frame may not be empty, so one without changes repaints the first cell. */
static inline hx_cell_area changed_area(hx_cell_area whole, const void *now, const void *shown,
                                        size_t size)
{
    int32_t left = whole.columns, right = 0, top = whole.rows, bottom = 0;
    size_t offset = 0;
    for (int32_t row = 0; row < whole.rows; row++) {
        for (int32_t column = 0; column < whole.columns; column++, offset += size) {
            if (memcmp((const char *)now + offset, (const char *)shown + offset, size) != 0) {
                left = hx_min(left, column);
                right = hx_max(right, column + 1);
                top = hx_min(top, row);
                bottom = row + 1;
            }
        }
    }
    return bottom == 0 ? (hx_cell_area){0, 0, 1, 1}
                       : (hx_cell_area){left, top, right - left, bottom - top};
}

void hx_png_resume(hx_png *png, const hx_frame *frame)
{
    png->started = frame != NULL;
    if (frame != NULL && frame->bitmap.pixels != NULL) {
        memcpy(png->shown_pixels, frame->bitmap.pixels, hx_bitmap_size(&frame->bitmap));
    } else if (frame != NULL) {
        memcpy(png->shown, frame->cells,
               (size_t)png->columns * (size_t)png->rows * sizeof(hx_cell));
    }
}

/* A packed frame never leaves the program. It is a patch, and then that patch's zlib stream. */
hx_status hx_png_pack_frame(hx_png *png, const hx_frame *frame, hx_sink sink, hx_error *err)
{
    assert(frame->columns == png->columns && frame->rows == png->rows);
    const uint8_t *pixels = frame->bitmap.pixels;
    patch part = whole_of(frame);
    if (png->started) {
        part.area = pixels != NULL
                        ? changed_area(part.area, pixels, png->shown_pixels, 1)
                        : changed_area(part.area, frame->cells, png->shown, sizeof(hx_cell));
    }
    hx_png_resume(png, frame);
    HX_TRY(sink.write(sink.context, &part, sizeof part, err));
    return pixels != NULL ? hx_bitmap_deflate(&frame->bitmap, part.area, sink, err)
                          : hx_painter_write(png->painter, frame, part.area, sink, err);
}

static hx_status write_animation_header(const hx_apng *file, const patch *whole, hx_error *err)
{
    chunk_fields fields = {0};
    add_field(&fields, 4, file->frame_count);
    add_field(&fields, 4, 0); /* loop for ever */
    HX_TRY(write_header(whole, file->sink, err));
    return write_chunk(file->sink, "acTL", fields, no_data, err);
}

static hx_status write_frame_control(hx_apng *file, const patch *part, hx_error *err)
{
    chunk_fields fields = {0};
    add_field(&fields, 4, file->sequence_number++);
    add_pixel_pair(&fields, &part->kind, part->area.columns, part->area.rows);
    add_pixel_pair(&fields, &part->kind, part->area.column, part->area.row);
    add_field(&fields, 2, file->delay_numerator);
    add_field(&fields, 2, file->delay_denominator);
    add_field(&fields, 2, 0); /* replaces what is under it, and stays */
    return write_chunk(file->sink, "fcTL", fields, no_data, err);
}

/* The first frame is also what a viewer without APNG shows. */
static hx_status write_frame_data(hx_apng *file, hx_bytes stream, hx_error *err)
{
    const bool first = file->frames_written == 0;
    for (size_t done = 0; done < stream.size; done += MAX_CHUNK_BYTES) {
        const size_t left = stream.size - done;
        const hx_bytes piece = {stream.data + done,
                                left < MAX_CHUNK_BYTES ? left : MAX_CHUNK_BYTES};
        chunk_fields fields = {0};
        if (!first) {
            add_field(&fields, 4, file->sequence_number++);
        }
        HX_TRY(write_chunk(file->sink, first ? "IDAT" : "fdAT", fields, piece, err));
    }
    return HX_OK;
}

hx_status hx_apng_add(hx_apng *file, hx_bytes packed, hx_error *err)
{
    assert(file->frames_written < file->frame_count);
    patch part;
    memcpy(&part, packed.data, sizeof part);
    if (file->frames_written == 0) {
        HX_TRY(write_animation_header(file, &part, err));
    }
    HX_TRY(write_frame_control(file, &part, err));
    HX_TRY(write_frame_data(file, (hx_bytes){packed.data + sizeof part, packed.size - sizeof part},
                            err));
    return ++file->frames_written < file->frame_count ? HX_OK : write_end(file->sink, err);
}

hx_status hx_png_write_once(const hx_frame *frame, hx_sink sink, hx_error *err)
{
    hx_png *png = NULL;
    HX_TRY(hx_png_create(frame->columns, frame->rows, &png, err));
    const hx_status status = hx_png_write_still(png, frame, sink, err);
    hx_png_destroy(png);
    return status;
}
