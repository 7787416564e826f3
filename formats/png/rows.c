#include "formats/png/rows.h"

#include "render/base/error.h"
#include "render/base/memory.h"

#include <string.h>

enum { SIGNATURE_BYTES = 8 };

bool hx_is_png(hx_bytes bytes)
{
    return bytes.size >= SIGNATURE_BYTES && png_sig_cmp(bytes.data, 0, SIGNATURE_BYTES) == 0;
}

static void ignore_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

/* libpng has one kind of error, so a lack of memory is noted as it happens. */
static png_voidp allocate(png_structp png, png_alloc_size_t size)
{
    void *memory = hx_allocate(NULL, size, 1);
    *(bool *)png_get_mem_ptr(png) |= memory == NULL;
    return memory;
}

static void fail_reading(png_structp png, png_const_charp message)
{
    hx_png_reader *reader = png_get_error_ptr(png);
    reader->status = reader->is_starved
                         ? hx_fail_memory(reader->err)
                         : hx_fail(reader->err, HX_ERROR_SYNTAX, "%s: byte %zu: a damaged PNG: %s",
                                   reader->file->path, reader->position, message);
    png_longjmp(png, 1);
}

static void take_bytes(png_structp png, png_bytep data, size_t size)
{
    hx_png_reader *reader = png_get_io_ptr(png);
    const hx_bytes bytes = reader->file->bytes;
    if (size > bytes.size - reader->position) {
        reader->position = bytes.size;
        png_error(png, "the file is cut short");
    }
    memcpy(data, bytes.data + reader->position, size);
    reader->position += size;
}

static int note_chunk(png_structp png, png_unknown_chunkp chunk)
{
    hx_png_reader *reader = png_get_user_chunk_ptr(png);
    reader->animated = reader->animated || memcmp(chunk->name, "acTL", 4) == 0;
    /* A capital first letter marks a chunk that cannot be done without; 0 has it refused. */
    return chunk->name[0] >= 'a';
}

static hx_status check_size(const hx_png_reader *reader)
{
    const hx_picture_size size = reader->size;
    const bool interlaced = png_get_interlace_type(reader->png, reader->info) != PNG_INTERLACE_NONE;
    const int limit = interlaced ? HX_MAX_INTERLACED_PIXELS : HX_MAX_PICTURE_PIXELS;
    if (size.width > HX_MAX_PICTURE_SIDE || size.height > HX_MAX_PICTURE_SIDE ||
        (int64_t)size.width * size.height > limit) {
        return hx_fail(reader->err, HX_ERROR_LIMIT,
                       "%s: %dx%d is past the limit for %s picture: %d pixels, and %d a side",
                       reader->file->path, size.width, size.height,
                       interlaced ? "an interlaced" : "a", limit, HX_MAX_PICTURE_SIDE);
    }
    return HX_OK;
}

hx_status hx_png_reader_open(hx_png_reader *reader, const hx_file *file, hx_error *err)
{
    if (!hx_is_png(file->bytes)) {
        return hx_fail(err, HX_ERROR_UNSUPPORTED, "%s: %s", file->path,
                       file->bytes.size == 0 ? "the file is empty" : "not a PNG file");
    }
    reader->file = file;
    reader->err = err;
    reader->png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, reader, fail_reading,
                                           ignore_warning, &reader->is_starved, allocate, NULL);
    reader->info = png_create_info_struct(reader->png);
    if (reader->info == NULL) {
        return hx_fail_memory(err);
    }
    if (setjmp(png_jmpbuf(reader->png))) {
        return reader->status;
    }
    png_set_read_fn(reader->png, reader, take_bytes);
    png_set_user_limits(reader->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* By default a damaged tRNS is dropped, which would change pixels without a word. */
    png_set_crc_action(reader->png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    /* Text and profiles change no stored pixel, so they are never unpacked. */
    png_set_keep_unknown_chunks(reader->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(reader->png, PNG_HANDLE_CHUNK_NEVER, (png_const_bytep) "acTL", 1);
    png_set_read_user_chunk_fn(reader->png, reader, note_chunk);
    png_read_info(reader->png, reader->info);
    reader->size = (hx_picture_size){(int32_t)png_get_image_width(reader->png, reader->info),
                                     (int32_t)png_get_image_height(reader->png, reader->info)};
    reader->deep = png_get_bit_depth(reader->png, reader->info) == 16;
    return check_size(reader);
}

static hx_status choose_layout(hx_png_reader *reader, bool deep)
{
    png_set_expand(reader->png);
    png_set_gray_to_rgb(reader->png);
    png_set_add_alpha(reader->png, UINT16_MAX, PNG_FILLER_AFTER);
    if (deep) {
        png_set_expand_16(reader->png);
    }
    reader->passes = png_set_interlace_handling(reader->png);
    png_read_update_info(reader->png, reader->info);
    reader->row_bytes = png_get_rowbytes(reader->png, reader->info);
    const int32_t held_rows = reader->passes > 1 ? reader->size.height : 1;
    reader->pixels = hx_allocate(NULL, (size_t)held_rows, reader->row_bytes);
    if (reader->pixels == NULL) {
        return hx_fail_memory(reader->err);
    }
    for (int32_t i = 0; reader->passes > 1 && i < reader->passes * held_rows; i++) {
        png_read_row(reader->png, reader->pixels + (size_t)(i % held_rows) * reader->row_bytes,
                     NULL);
    }
    return HX_OK;
}

hx_status hx_png_reader_start(hx_png_reader *reader, bool deep)
{
    if (setjmp(png_jmpbuf(reader->png))) {
        return reader->status;
    }
    return choose_layout(reader, deep);
}

hx_status hx_png_reader_next(hx_png_reader *reader, const uint8_t **row)
{
    if (setjmp(png_jmpbuf(reader->png))) {
        return reader->status;
    }
    *row = reader->pixels;
    if (reader->passes > 1) {
        *row += (size_t)reader->next_row * reader->row_bytes;
    } else {
        png_read_row(reader->png, reader->pixels, NULL);
    }
    if (++reader->next_row == reader->size.height) {
        png_read_end(reader->png, NULL);
    }
    return HX_OK;
}

void hx_png_reader_close(hx_png_reader *reader)
{
    png_destroy_read_struct(&reader->png, &reader->info, NULL);
    hx_release(NULL, reader->pixels);
}

static void fail_writing(png_structp png, png_const_charp message)
{
    hx_png_writer *writer = png_get_error_ptr(png);
    writer->status = writer->is_starved
                         ? hx_fail_memory(writer->err)
                         : hx_fail(writer->err, HX_ERROR_IO, "cannot write a PNG: %s", message);
    png_longjmp(png, 1);
}

static void give_bytes(png_structp png, png_bytep data, size_t size)
{
    hx_png_writer *writer = png_get_io_ptr(png);
    writer->status = writer->sink.write(writer->sink.context, data, size, writer->err);
    if (writer->status != HX_OK) {
        png_longjmp(png, 1);
    }
}

static void skip_flush(png_structp png)
{
    (void)png;
}

hx_status hx_png_writer_open(hx_png_writer *writer, hx_sink sink, hx_picture_size size,
                             const png_color *palette, int colors, hx_error *err)
{
    *writer = (hx_png_writer){.sink = sink, .rows_left = size.height, .err = err};
    writer->png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, writer, fail_writing,
                                            ignore_warning, &writer->is_starved, allocate, NULL);
    writer->info = png_create_info_struct(writer->png);
    if (writer->info == NULL) {
        return hx_fail_memory(err);
    }
    if (setjmp(png_jmpbuf(writer->png))) {
        return writer->status;
    }
    png_set_write_fn(writer->png, writer, give_bytes, skip_flush);
    png_set_compression_level(writer->png, 2);
    png_set_IHDR(writer->png, writer->info, (png_uint_32)size.width, (png_uint_32)size.height, 8,
                 PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(writer->png, writer->info, palette, colors);
    png_write_info(writer->png, writer->info);
    return HX_OK;
}

hx_status hx_png_writer_add(hx_png_writer *writer, const uint8_t *row)
{
    if (setjmp(png_jmpbuf(writer->png))) {
        return writer->status;
    }
    png_write_row(writer->png, row);
    if (--writer->rows_left == 0) {
        png_write_end(writer->png, NULL);
    }
    return HX_OK;
}

void hx_png_writer_close(hx_png_writer *writer)
{
    png_destroy_write_struct(&writer->png, &writer->info);
}
