#include <png.h>
#include <zlib.h>

#include "formats/buffer.h"
#include "tests/encode/fixtures.h"

enum { SIGNATURE_BYTES = 8, CHUNK_OVERHEAD = 12 };

typedef struct cell_area {
    int32_t column, row, columns, rows;
} cell_area;

static hx_png *encoder_for(const hx_frame *frame)
{
    hx_png *png = NULL;
    hx_error err;
    assert_ok(hx_png_create(frame->columns, frame->rows, &png, &err), err);
    return png;
}

/* The definition of the picture. */
static hx_rgb plain_pixel(hx_cell cell, int32_t x, int32_t y)
{
    if (cell.glyph >= u'░' && cell.glyph <= u'▓') {
        const int32_t quarters = cell.glyph - u'░' + 1;
        const hx_linear fg = hx_linear_from_rgb(HX_CELL_RGB(cell.fg));
        const hx_linear bg = hx_linear_from_rgb(HX_CELL_RGB(cell.bg));
        hx_linear mix;
        for (int i = 0; i < 3; i++) {
            mix.channel[i] = (fg.channel[i] * quarters + bg.channel[i] * (4 - quarters)) / 4;
        }
        return hx_rgb_from_linear(mix);
    }
    const bool inked = hx_glyph_bitmap(cell.glyph, cell.bold)[y] >> (HX_FONT_WIDTH - 1 - x) & 1;
    return HX_CELL_RGB(inked ? cell.fg : cell.bg);
}

static void assert_decodes_to(const collector *file, const hx_frame *frame, cell_area area)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(&image, file->bytes.items, file->bytes.count));
    assert_int_equal(image.format, PNG_FORMAT_RGB);
    assert_int_equal(image.width, area.columns * HX_FONT_WIDTH);
    assert_int_equal(image.height, area.rows * HX_FONT_HEIGHT);
    uint8_t *pixels = test_malloc((size_t)image.width * image.height * 3);
    /* libpng only warns of a wrong Adler-32, or of data past the last row. */
    if (!png_image_finish_read(&image, NULL, pixels, 0, NULL) || image.warning_or_error) {
        fail_msg("libpng: %s", image.message);
    }
    const uint8_t *pixel = pixels;
    for (int32_t y = 0; y < (int32_t)image.height; y++) {
        const hx_cell *cells =
            &frame->cells[(area.row + y / HX_FONT_HEIGHT) * frame->columns + area.column];
        for (int32_t x = 0; x < (int32_t)image.width; x++, pixel += 3) {
            const hx_rgb wanted =
                plain_pixel(cells[x / HX_FONT_WIDTH], x % HX_FONT_WIDTH, y % HX_FONT_HEIGHT);
            if ((hx_rgb)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]) != wanted) {
                fail_msg("pixel %d,%d of %ux%u is not %06X", x, y, image.width, image.height,
                         wanted);
            }
        }
    }
    test_free(pixels);
}

static collector write_still(hx_png *png, const hx_frame *frame)
{
    collector file = {0};
    hx_error err;
    assert_ok(hx_png_write_still(png, frame, (hx_sink){collect, &file}, &err), err);
    return file;
}

static void assert_still_decodes(hx_png *png, const hx_frame *frame)
{
    const collector file = write_still(png, frame);
    assert_decodes_to(&file, frame, (cell_area){0, 0, frame->columns, frame->rows});
    hx_release(NULL, file.bytes.items);
}

static void libpng_decodes_the_plainly_drawn_pixels(void **state)
{
    static const int32_t sizes[][2] = {
        {1, 1},  {1, HX_MAX_ROWS}, {2, 3},    {9, 7},   {10, 2},
        {19, 5}, {67, 9},          {120, 36}, {607, 2}, {HX_MAX_COLUMNS, 4}};
    (void)state;
    for (uint32_t i = 0, seed = 1; i < HX_COUNT(sizes); i++) {
        hx_frame *frame = blank_frame(sizes[i][0], sizes[i][1], HX_COLOR_TRUE);
        hx_png *png = encoder_for(frame);
        assert_still_decodes(png, frame);
        scramble(frame, &seed, 3);
        assert_still_decodes(png, frame);
        for (int depth = HX_COLOR_TRUE; depth <= HX_COLOR_NONE; depth++) {
            frame->depth = (hx_color_depth)depth;
            scramble(frame, &seed, 100);
            assert_still_decodes(png, frame);
        }
        hx_png_destroy(png);
        hx_frame_destroy(frame);
    }
}

/* Runs of every length meet each way in which a copy can end at deflate's longest. */
static void runs_of_every_length_decode(void **state)
{
    static const uint16_t glyphs[] = u"█▀=│";
    (void)state;
    hx_frame *frame = blank_frame(90, 90, HX_COLOR_TRUE);
    hx_png *png = encoder_for(frame);
    for (const uint16_t *glyph = glyphs; *glyph != 0; glyph++) {
        for (int32_t i = 0; i < 90 * 90; i++) {
            frame->cells[i] = (hx_cell){0x80FF01, 0x102030, i % 90 <= i / 90 ? *glyph : '.', 0};
        }
        assert_still_decodes(png, frame);
    }
    hx_png_destroy(png);
    hx_frame_destroy(frame);
}

static void the_bytes_do_not_depend_on_earlier_pictures(void **state)
{
    (void)state;
    hx_frame *frame = blank_frame(30, 2, HX_COLOR_16);
    hx_png *used = encoder_for(frame);
    for (uint32_t i = 0, seed = 5; i < 20; i++) {
        scramble(frame, &seed, i == 0 ? 100 : 20);
        hx_png *fresh = encoder_for(frame);
        const collector first = write_still(fresh, frame), second = write_still(used, frame);
        assert_int_equal(first.bytes.count, second.bytes.count);
        assert_memory_equal(first.bytes.items, second.bytes.items, first.bytes.count);
        hx_release(NULL, first.bytes.items);
        hx_release(NULL, second.bytes.items);
        hx_png_destroy(fresh);
    }
    hx_png_destroy(used);
    hx_frame_destroy(frame);
}

/* ---- Animation. libpng skips APNG's chunks, so each frame is rewrapped as a file of its own. ---
 */

typedef struct chunk_reader {
    const uint8_t *next;
    uint32_t sequence_number;
} chunk_reader;

static bool next_chunk_is(const chunk_reader *reader, const char *type)
{
    return memcmp(reader->next + 4, type, 4) == 0;
}

/* Checks its type and CRC, and checks and drops its sequence number if it has one. */
static hx_bytes take_chunk(chunk_reader *reader, const char *type)
{
    assert_true(next_chunk_is(reader, type));
    hx_bytes data = {reader->next + 8, png_get_uint_32(reader->next)};
    assert_int_equal(png_get_uint_32(data.data + data.size),
                     crc32_z(0, data.data - 4, data.size + 4));
    reader->next += CHUNK_OVERHEAD + data.size;
    if (type[0] == 'f') {
        assert_int_equal(png_get_uint_32(data.data), reader->sequence_number++);
        data = (hx_bytes){data.data + 4, data.size - 4};
    }
    return data;
}

static void add_chunk(collector *file, const char *type, hx_bytes data)
{
    uint8_t length[4], crc[4];
    png_save_uint_32(length, (uint32_t)data.size);
    png_save_uint_32(crc,
                     (uint32_t)crc32_z(crc32_z(0, (const Bytef *)type, 4), data.data, data.size));
    const hx_bytes parts[] = {{length, 4}, {(const uint8_t *)type, 4}, data, {crc, 4}};
    for (size_t i = 0; i < HX_COUNT(parts); i++) {
        assert_int_equal(collect(file, parts[i].data, parts[i].size, NULL), HX_OK);
    }
}

/* Reads the frame that was just written, and gives the area that it covers. */
static cell_area take_frame(chunk_reader *reader, const hx_frame *frame, const char *data_type)
{
    const uint8_t *control = take_chunk(reader, "fcTL").data;
    int32_t fields[4];
    for (size_t i = 0; i < HX_COUNT(fields); i++) {
        const int32_t cell_side = i % 2 == 0 ? HX_FONT_WIDTH : HX_FONT_HEIGHT;
        fields[i] = png_get_int_32(control + 4 * i) / cell_side;
        assert_int_equal(png_get_uint_32(control + 4 * i), fields[i] * cell_side);
    }
    assert_memory_equal(control + 20, "\0", 2);
    uint8_t header[13] = {[8] = 8, [9] = PNG_COLOR_TYPE_RGB};
    memcpy(header, control, 8);
    collector still = {0};
    assert_int_equal(collect(&still, "\211PNG\r\n\032\n", SIGNATURE_BYTES, NULL), HX_OK);
    add_chunk(&still, "IHDR", (hx_bytes){header, sizeof header});
    while (next_chunk_is(reader, data_type)) {
        add_chunk(&still, "IDAT", take_chunk(reader, data_type));
    }
    add_chunk(&still, "IEND", (hx_bytes){header, 0});
    const cell_area area = {fields[2], fields[3], fields[0], fields[1]};
    assert_decodes_to(&still, frame, area);
    hx_release(NULL, still.bytes.items);
    return area;
}

static const cell_area edits[] = {{0, 0, 150, 40}, {7, 3, 1, 1},    {0, 0, 0, 0},
                                  {149, 39, 1, 1}, {1, 1, 148, 39}, {20, 0, 33, 5}};

/* Recolours the area, so that every cell of it changes and no other does. */
static void apply_edit(hx_frame *frame, size_t edit)
{
    const cell_area area = edits[edit];
    uint32_t seed = (uint32_t)edit;
    for (int32_t i = 0; i < area.columns * area.rows; i++) {
        hx_cell *cell = &frame->cells[(area.row + i / area.columns) * frame->columns + area.column +
                                      i % area.columns];
        *cell = random_cell(&seed, HX_COLOR_TRUE);
        cell->bg = (cell->bg & ~0xFu) | (uint32_t)edit;
    }
}

static hx_status write_animation(collector *file, hx_time frame_length, size_t count, hx_error *err)
{
    hx_frame *frame = blank_frame(edits[0].columns, edits[0].rows, HX_COLOR_TRUE);
    hx_png *png = encoder_for(frame);
    hx_apng animation;
    hx_buffer packed = {0};
    hx_status status =
        hx_apng_begin(&animation, (int64_t)count, frame_length, (hx_sink){collect, file}, err);
    for (size_t i = 0; i < count && status == HX_OK; i++) {
        apply_edit(frame, i);
        packed.size = 0;
        assert_ok(hx_png_pack_frame(png, frame, hx_buffer_sink(&packed), err), *err);
        status = hx_apng_add(&animation, hx_buffer_bytes(&packed), err);
    }
    hx_buffer_release(&packed);
    hx_png_destroy(png);
    hx_frame_destroy(frame);
    return status;
}

static chunk_reader open_animation(collector *file, hx_time frame_length, size_t count)
{
    hx_error err;
    assert_ok(write_animation(file, frame_length, count, &err), err);
    chunk_reader reader = {file->bytes.items + SIGNATURE_BYTES, 0};
    take_chunk(&reader, "IHDR");
    const hx_bytes control = take_chunk(&reader, "acTL");
    assert_int_equal(png_get_uint_32(control.data), count);
    return reader;
}

static void animation_frames_cover_what_changed(void **state)
{
    (void)state;
    collector file = {0};
    chunk_reader reader = open_animation(&file, (hx_time){1, 60}, HX_COUNT(edits));
    hx_frame *frame = blank_frame(edits[0].columns, edits[0].rows, HX_COLOR_TRUE);
    for (size_t i = 0; i < HX_COUNT(edits); i++) {
        apply_edit(frame, i);
        const cell_area area = take_frame(&reader, frame, i == 0 ? "IDAT" : "fdAT");
        const cell_area wanted = edits[i].rows > 0 ? edits[i] : (cell_area){0, 0, 1, 1};
        assert_memory_equal(&area, &wanted, sizeof area);
        if (i == 0) {
            assert_decodes_to(&file, frame, area);
        }
    }
    take_chunk(&reader, "IEND");
    assert_ptr_equal(reader.next, file.bytes.items + file.bytes.count);
    hx_frame_destroy(frame);
    hx_release(NULL, file.bytes.items);
}

static void frame_lengths_fit_sixteen_bits(void **state)
{
    static const hx_time cases[][2] = {
        {{1, 60}, {1, 60}},       {{1000000, 29970000}, {100, 2997}}, {{0, 1}, {0, 1}},
        {{65535, 1}, {65535, 1}}, {{1000001, 3000000}, {1, 3}},
    };
    (void)state;
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        collector file = {0};
        chunk_reader reader = open_animation(&file, cases[i][0], 1);
        const uint8_t *delay = take_chunk(&reader, "fcTL").data + 16;
        assert_int_equal(png_get_uint_16(delay), cases[i][1].numerator);
        assert_int_equal(png_get_uint_16(delay + 2), cases[i][1].denominator);
        hx_release(NULL, file.bytes.items);
    }
}

static void impossible_animations_are_refused_before_any_byte(void **state)
{
    (void)state;
    collector file = {0};
    assert_int_equal(write_animation(&file, (hx_time){1, 60}, 0, NULL), HX_ERROR_LIMIT);
    assert_int_equal(write_animation(&file, (hx_time){1, 60}, INT32_MAX, NULL), HX_ERROR_LIMIT);
    assert_int_equal(write_animation(&file, (hx_time){65536, 1}, 2, NULL), HX_ERROR_LIMIT);
    assert_int_equal(file.writes, 0);
}

static void every_failed_write_stops_the_file(void **state)
{
    (void)state;
    hx_status status = HX_ERROR_IO;
    for (size_t failing = 1; status != HX_OK; failing++) {
        collector file = {.failing_write = failing};
        status = write_animation(&file, (hx_time){1, 60}, 2, NULL);
        assert_int_equal(file.writes, status == HX_OK ? failing - 1 : failing);
        hx_release(NULL, file.bytes.items);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(libpng_decodes_the_plainly_drawn_pixels),
        cmocka_unit_test(runs_of_every_length_decode),
        cmocka_unit_test(the_bytes_do_not_depend_on_earlier_pictures),
        cmocka_unit_test(animation_frames_cover_what_changed),
        cmocka_unit_test(frame_lengths_fit_sixteen_bits),
        cmocka_unit_test(impossible_animations_are_refused_before_any_byte),
        cmocka_unit_test(every_failed_write_stops_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
