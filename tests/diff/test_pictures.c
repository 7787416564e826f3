/* hexrender diff on PNG files of every kind. */
#include <jansson.h>
#include <png.h>
#include <zlib.h>

#include "formats/buffer.h"
#include "formats/pictures.h"
#include "render/base/hash.h"
#include "tests/cli/fixture.h"

enum { WIDTH = 70, HEIGHT = 37 };

typedef struct layout {
    int color_type, depth;
    bool interlaced, keyed; /* keyed: its first value is transparent, through tRNS */
} layout;

/* Samples as a layout stores them. */
typedef struct canvas {
    int32_t width, height;
    uint16_t samples[HEIGHT][WIDTH][4];
} canvas;

static const layout deep_rgba = {PNG_COLOR_TYPE_RGBA, 16, false, false};
static const layout plain_rgb = {PNG_COLOR_TYPE_RGB, 8, false, false};

static void keep_bytes(png_structp png, png_bytep data, size_t size)
{
    assert_int_equal(hx_buffer_append(png_get_io_ptr(png), data, size, NULL), HX_OK);
}

static png_color palette_color(int index)
{
    return (png_color){(png_byte)index, (png_byte)(7 * index), (png_byte)(255 - index)};
}

static hx_buffer encode(const canvas *picture, layout kind)
{
    hx_buffer file = {0};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, keep_bytes, NULL);
    png_set_IHDR(png, info, (png_uint_32)picture->width, (png_uint_32)picture->height, kind.depth,
                 kind.color_type, kind.interlaced, 0, 0);
    png_color palette[256];
    for (int i = 0; i < 256; i++) {
        palette[i] = palette_color(i);
    }
    if (kind.color_type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, palette, 1 << kind.depth);
    }
    if (kind.keyed) {
        png_set_tRNS(png, info, &(png_byte){0}, 1, &(png_color_16){0});
    }
    png_set_gAMA_fixed(png, info, 10000 * kind.depth);
    png_write_info(png, info);
    png_set_packing(png);
    const int channels = png_get_channels(png, info), passes = png_set_interlace_handling(png);
    for (int row = 0; row < passes * picture->height; row++) {
        uint8_t bytes[WIDTH * 8], *end = bytes;
        for (int i = 0; i < picture->width * channels; i++) {
            const uint16_t sample =
                picture->samples[row % picture->height][i / channels][i % channels];
            if (kind.depth == 16) {
                *end++ = (uint8_t)(sample >> 8);
            }
            *end++ = (uint8_t)sample;
        }
        png_write_row(png, bytes);
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return file;
}

/* What the PNG specification says that stored samples mean, in 16-bit RGBA. */
static void interpret(layout kind, const uint16_t stored[4], uint16_t meant[4])
{
    const int scale = UINT16_MAX / ((1 << kind.depth) - 1);
    const bool colored = (kind.color_type & PNG_COLOR_MASK_COLOR) != 0;
    const bool indexed = kind.color_type == PNG_COLOR_TYPE_PALETTE;
    const png_color entry = palette_color(stored[0]);
    const int listed[] = {entry.red, entry.green, entry.blue};
    for (int i = 0; i < 3; i++) {
        meant[i] = (uint16_t)(indexed ? listed[i] * 257 : stored[colored ? i : 0] * scale);
    }
    const bool is_key = stored[0] == 0 && (indexed || !colored || (stored[1] | stored[2]) == 0);
    meant[3] = kind.keyed && is_key ? 0 : UINT16_MAX;
    if ((kind.color_type & PNG_COLOR_MASK_ALPHA) != 0) {
        meant[3] = (uint16_t)(stored[colored ? 3 : 1] * scale);
    }
}

/* Releases both. */
static hx_picture_diff compare(hx_buffer first, hx_buffer second)
{
    const hx_file files[] = {{"a", hx_buffer_bytes(&first)}, {"b", hx_buffer_bytes(&second)}};
    hx_picture_diff diff;
    hx_error err;
    assert_ok(hx_compare_pictures(files, 0, NULL, &diff, &err), err);
    hx_buffer_release(&first);
    hx_buffer_release(&second);
    return diff;
}

static void check_layout(layout kind, uint32_t *random)
{
    canvas stored = {.width = hx_random_between(random, 2, WIDTH)};
    stored.height = hx_random_between(random, 1, HEIGHT);
    canvas meant = stored;
    for (int32_t i = 0; i < stored.width * stored.height; i++) {
        uint16_t *samples = stored.samples[i / stored.width][i % stored.width];
        for (int channel = 0; i > 0 && channel < 4; channel++) {
            samples[channel] = (uint16_t)hx_random_between(random, 1, (1 << kind.depth) - 1);
        }
        interpret(kind, samples, meant.samples[i / stored.width][i % stored.width]);
    }
    hx_picture_diff diff = compare(encode(&stored, kind), encode(&meant, deep_rgba));
    assert_int_equal(diff.largest.distance, 0);
    diff = compare(encode(&stored, kind), encode(&stored, (layout){kind.color_type, kind.depth,
                                                                   !kind.interlaced, kind.keyed}));
    assert_int_equal(diff.largest.distance, 0);

    const int32_t x = hx_random_between(random, 1, stored.width - 1);
    const int32_t y = hx_random_between(random, 0, stored.height - 1);
    meant.samples[y][x][hx_random_between(random, 0, 3)] ^= 1;
    diff = compare(encode(&stored, kind), encode(&meant, deep_rgba));
    assert_true(hx_differing_pixels(&diff) == 1 && diff.changed.left == x && diff.changed.top == y);
}

static void every_layout_equals_its_meaning_down_to_one_bit(void **state)
{
    static const struct {
        int color_type, least_depth, most_depth;
    } types[] = {{PNG_COLOR_TYPE_GRAY, 1, 16},
                 {PNG_COLOR_TYPE_PALETTE, 1, 8},
                 {PNG_COLOR_TYPE_RGB, 8, 16},
                 {PNG_COLOR_TYPE_GA, 8, 16},
                 {PNG_COLOR_TYPE_RGBA, 8, 16}};
    (void)state;
    uint32_t random = 1;
    for (size_t i = 0; i < HX_COUNT(types); i++) {
        const int variants = (types[i].color_type & PNG_COLOR_MASK_ALPHA) != 0 ? 2 : 4;
        for (int depth = types[i].least_depth; depth <= types[i].most_depth; depth *= 2) {
            for (int variant = 0; variant < variants; variant++) {
                check_layout((layout){types[i].color_type, depth, variant % 2 == 1, variant >= 2},
                             &random);
            }
        }
    }
}

static void the_colour_under_full_transparency_is_ignored(void **state)
{
    (void)state;
    const canvas first = {2, 1, {{{1, 2, 3, 0}, {1, 2, 3, 1}}}};
    const canvas second = {2, 1, {{{9, 9, 9, 0}, {9, 9, 9, 1}}}};
    const hx_picture_diff diff = compare(encode(&first, deep_rgba), encode(&second, deep_rgba));
    assert_true(hx_differing_pixels(&diff) == 1 && diff.changed.left == 1);
}

static void save(const hx_scratch *scratch, const char *name, hx_buffer file)
{
    hx_scratch_write(scratch, name, file.data, file.size);
    hx_buffer_release(&file);
}

/* b.png differs from a.png in a line of 30 pixels, and faintly in one more. */
static hx_scratch *with_pictures(void **state)
{
    canvas picture = {.width = WIDTH, .height = HEIGHT};
    save(*state, "a.png", encode(&picture, plain_rgb));
    for (int x = 2; x < 32; x++) {
        picture.samples[33][x][0] = 200;
    }
    picture.samples[1][66][2] = 2;
    save(*state, "b.png", encode(&picture, plain_rgb));
    picture = (canvas){.width = 60, .height = 30};
    save(*state, "small.png", encode(&picture, plain_rgb));
    return *state;
}

static void the_summary_says_how_many_and_where(void **state)
{
    static const struct {
        const char *command;
        int status;
        const char *out;
    } cases[] = {
        {"hexrender diff a.png - <a.png", 0, "a.png and <stdin> are the same: 70x37 pixels\n"},
        {"hexrender diff a.png b.png", 1,
         "a.png and b.png differ in 31 of 2590 pixels (1.196911%)\n"
         "  30 pixels within 30x1 at 2,33\n  1 pixel within 1x1 at 66,1\n"
         "  largest change: 200 of 255 at 2,33, from #000000 to #c80000\n"},
        {"hexrender diff a.png b.png --threshold 199.9 | grep -c 'in 30 of\\|counted: 1 '", 0,
         "2\n"},
        {"hexrender diff a.png b.png --threshold 200 >out && head -n 1 out", 0,
         "a.png and b.png match: 70x37 pixels\n"},
        {"hexrender diff small.png a.png", 1,
         "small.png and a.png differ in 790 of 2590 pixels (30.501931%)\n"
         "  790 pixels in one picture only: the sizes are 60x30 and 70x37\n"},
        {"cp a.png \"$(printf '\\033')\"; hexrender diff ? a.png", 0,
         "\\x1b and a.png are the same: 70x37 pixels\n"},
    };
    hx_scratch *scratch = with_pictures(state);
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        expect(hx_scratch_run(scratch, cases[i].command) == cases[i].status &&
                   strcmp(scratch->out, cases[i].out) == 0 && said_only(scratch, NULL),
               scratch, cases[i].command);
    }
}

static void json_and_the_picture_show_the_same(void **state)
{
    hx_scratch *scratch = with_pictures(state);
    assert_int_equal(
        hx_scratch_run(scratch,
                       "hexrender diff a.png b.png --threshold 2 --json --difference d.png"),
        1);
    json_t *report = json_loads(scratch->out, 0, NULL);
    int same = 1, different = 0, tolerated = 0, x = 0, width = 0;
    assert_int_equal(json_unpack(report, "{sb si si s[{si si}!]}", "same", &same, "different",
                                 &different, "tolerated", &tolerated, "regions", "x", &x, "width",
                                 &width),
                     0);
    assert_true(same == 0 && different == 30 && tolerated == 1 && x == 2 && width == 30);
    json_decref(report);

    size_t size = 0;
    char *file = hx_scratch_read(scratch, "d.png", &size);
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(&image, file, size));
    assert_true(image.width == WIDTH && image.height == HEIGHT);
    image.format = PNG_FORMAT_RGB;
    uint8_t pixels[HEIGHT][WIDTH][3];
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    assert_memory_equal(pixels[33][1], "\0\0\0\xFF\x30\xA0", 6);
    assert_memory_equal(pixels[1][66], "\x28\x6E\xDC\0\0\0", 6);
    free(file);
}

/* A small file whose header claims another size. */
static void save_claiming(const hx_scratch *scratch, const char *name, png_uint_32 width,
                          png_uint_32 height, bool interlaced)
{
    hx_buffer file = encode(&(canvas){.width = 1, .height = 1},
                            (layout){PNG_COLOR_TYPE_RGB, 8, interlaced, false});
    png_save_uint_32(file.data + 16, width);
    png_save_uint_32(file.data + 20, height);
    png_save_uint_32(file.data + 29, (png_uint_32)crc32_z(0, file.data + 12, 17));
    save(scratch, name, file);
}

static void trouble_is_status_2_and_changes_no_file(void **state)
{
    static const char *const cases[][2] = {
        {"hexrender diff a.png", "two files"},
        {"hexrender diff - -", "only one"},
        {"hexrender diff a.png none.png", "none.png: cannot open"},
        {"hexrender diff a.png turn.path", "turn.path"},
        {"head -c -1 a.png | hexrender diff a.png - --difference d.png", "cut short"},
        {"hexrender diff wide.png a.png", "past the limit"},
        {"hexrender diff a.png vast.png", "past the limit"},
        {"hexrender diff a.png laced.png", "an interlaced picture"},
        {"hexrender diff a.png tall.png", "tall.png: byte "},
        {"hexrender diff long.png tall.png --difference d.png", "difference picture"},
        {"hexrender diff a.png b.png --difference ./b.png", "is an input"},
        {"hexrender diff a.png b.png --difference /dev/full", "No space"},
        {"hexrender diff a.png b.png --threshold 256", "from 0 to 255"},
        {"hexrender diff still.png moving.png", "moving.png is animated"},
    };
    hx_scratch *scratch = with_pictures(state);
    save_claiming(scratch, "wide.png", PNG_UINT_31_MAX, 1, false);
    save_claiming(scratch, "vast.png", 10001, 10000, false);
    save_claiming(scratch, "laced.png", 8000, 8000, true);
    save_claiming(scratch, "tall.png", 1, 100000, false);
    save_claiming(scratch, "long.png", 100000, 1, false);
    assert_int_equal(hx_scratch_run(scratch,
                                    "hexrender room.snap --size 8x4 --png still.png && "
                                    "hexrender room.snap --size 8x4 --path turn.path "
                                    "--png moving.png && hexrender diff moving.png moving.png"),
                     0);
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        char *before = inventory(scratch);
        expect(hx_scratch_run(scratch, cases[i][0]) == 2 && scratch->out_size == 0 &&
                   said_only(scratch, cases[i][1]),
               scratch, cases[i][0]);
        expect_inventory(scratch, before, cases[i][0]);
    }
}

static void no_cut_or_damaged_file_passes(void **state)
{
    (void)state;
    const canvas picture = {9, 5, {{{1}, {2}, {3}}}};
    hx_buffer file = encode(&picture, (layout){PNG_COLOR_TYPE_PALETTE, 2, true, true});
    hx_picture_diff diff;
    for (size_t at = 0; at < file.size; at++) {
        const hx_file cut[] = {{"a", {file.data, at}}, {"b", {file.data, at}}};
        assert_int_not_equal(hx_compare_pictures(cut, 0, NULL, &diff, NULL), HX_OK);
        const hx_file damaged[] = {{"a", hx_buffer_bytes(&file)}, {"b", hx_buffer_bytes(&file)}};
        file.data[at] ^= 4;
        assert_int_not_equal(hx_compare_pictures(damaged, 0, NULL, &diff, NULL), HX_OK);
        file.data[at] ^= 4;
    }
    hx_buffer_release(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_equals_its_meaning_down_to_one_bit),
        cmocka_unit_test(the_colour_under_full_transparency_is_ignored),
        cmocka_unit_test(no_cut_or_damaged_file_passes),
        CLI_TEST(the_summary_says_how_many_and_where),
        CLI_TEST(json_and_the_picture_show_the_same),
        CLI_TEST(trouble_is_status_2_and_changes_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
