/* The ANSI diff beside libchafa, and PNG beside libpng, on the frames of a walk. */
#include <chafa.h>
#include <png.h>

#include "formats/write.h"
#include "tests/bench/bench.h"
#include "tests/support/terminal.h"

enum {
    DIFF_FRAMES = 60,
    PNG_FRAMES = 8,
    PNG_WIDTH = COLUMNS * HX_FONT_WIDTH,
    PNG_HEIGHT = ROWS * HX_FONT_HEIGHT,
};

typedef struct encoder_race {
    hx_frame *frames[DIFF_FRAMES + 1];
    uint8_t *pixels[PNG_FRAMES];
    GByteArray *output;
    figures bytes;
} encoder_race;

/* Draws every `step`th frame of the walk. */
static encoder_race film(const workload *load, int32_t count, int32_t step)
{
    encoder_race encoders = {.output = g_byte_array_new()};
    hx_renderer *renderer = create_renderer(COLUMNS, ROWS);
    for (int32_t i = 0; i < count; i++) {
        encoders.frames[i] = create_frame();
        draw(renderer, load, workload_walk_shot(load, i * step), encoders.frames[i]);
    }
    hx_renderer_destroy(renderer);
    return encoders;
}

static void release(encoder_race *encoders)
{
    for (size_t i = 0; i < G_N_ELEMENTS(encoders->frames); i++) {
        hx_frame_destroy(encoders->frames[i]);
    }
    for (size_t i = 0; i < PNG_FRAMES; i++) {
        g_free(encoders->pixels[i]);
    }
    g_byte_array_unref(encoders->output);
}

/* ---- ANSI ---- */

static double time_our_diffs(void *context)
{
    encoder_race *encoders = context;
    hx_ansi *ansi = NULL;
    MUST(hx_ansi_create(COLUMNS, ROWS, &ansi, &err));
    hx_ansi_next(ansi, encoders->frames[0]);
    encoders->bytes.ours = 0;
    const double start = cpu_seconds();
    for (int32_t i = 1; i <= DIFF_FRAMES; i++) {
        encoders->bytes.ours += (double)hx_ansi_next(ansi, encoders->frames[i]).size;
    }
    const double seconds = cpu_seconds() - start;
    hx_ansi_destroy(ansi);
    return seconds;
}

static GString *print_with_chafa(ChafaCanvas *canvas, ChafaTermInfo *terminal,
                                 const hx_frame *frame)
{
    for (int32_t y = 0; y < ROWS; y++) {
        for (int32_t x = 0; x < COLUMNS; x++) {
            const hx_cell cell = frame->cells[y * COLUMNS + x];
            chafa_canvas_set_char_at(canvas, x, y, cell.glyph);
            chafa_canvas_set_colors_at(canvas, x, y, (gint)HX_CELL_RGB(cell.fg),
                                       (gint)HX_CELL_RGB(cell.bg));
        }
    }
    return chafa_canvas_print(canvas, terminal);
}

/* The peer must have done the whole job for its time and size to count. */
static void check_chafa(ChafaCanvas *canvas, ChafaTermInfo *info, const hx_frame *frame)
{
    g_autoptr(GString) text = print_with_chafa(canvas, info, frame);
    test_terminal *terminal = terminal_create(COLUMNS, ROWS + 1);
    terminal_feed(terminal, text->str, text->len);
    /* It has no way to set bold. */
    hx_frame *plain = create_frame();
    for (int32_t i = 0; i < COLUMNS * ROWS; i++) {
        plain->cells[i] = frame->cells[i];
        plain->cells[i].bold = 0;
    }
    assert_terminal_shows(terminal, 0, plain);
    hx_frame_destroy(plain);
    terminal_destroy(terminal);
}

static double time_chafa(void *context)
{
    encoder_race *encoders = context;
    ChafaCanvasConfig *config = chafa_canvas_config_new();
    chafa_canvas_config_set_geometry(config, COLUMNS, ROWS);
    chafa_canvas_config_set_canvas_mode(config, CHAFA_CANVAS_MODE_TRUECOLOR);
    chafa_canvas_config_set_optimizations(config, CHAFA_OPTIMIZATION_ALL);
    ChafaCanvas *canvas = chafa_canvas_new(config);
    ChafaTermInfo *terminal = chafa_term_db_get_fallback_info(chafa_term_db_get_default());
    /* Until it has drawn an image, a canvas blanks its cells each time that it prints. */
    static const guint8 pixel[3];
    chafa_canvas_draw_all_pixels(canvas, CHAFA_PIXEL_RGB8, pixel, 1, 1, sizeof pixel);
    check_chafa(canvas, terminal, encoders->frames[0]);
    encoders->bytes.peer = 0;
    const double start = cpu_seconds();
    for (int32_t i = 1; i <= DIFF_FRAMES; i++) {
        g_autoptr(GString) text = print_with_chafa(canvas, terminal, encoders->frames[i]);
        encoders->bytes.peer += (double)text->len;
    }
    const double seconds = cpu_seconds() - start;
    chafa_term_info_unref(terminal);
    chafa_canvas_unref(canvas);
    chafa_canvas_config_unref(config);
    return seconds;
}

void bench_ansi(workload_list loads)
{
    for (size_t i = 0; i < TARGETED_WORKLOADS; i++) {
        const char *name = loads.items[i].name;
        encoder_race encoders = film(&loads.items[i], DIFF_FRAMES + 1, 1);
        const figures seconds = race(time_our_diffs, time_chafa, &encoders);
        print_row(
            (table_row){"ANSI diff", name, "libchafa", seconds, 1e6 / DIFF_FRAMES, "us", {10, 15}},
            "a frame; libchafa sets and prints every cell");
        print_row(
            (table_row){
                "ANSI size", name, "libchafa", encoders.bytes, 1e-3 / DIFF_FRAMES, "kB", {0, 2}},
            "a frame");
        release(&encoders);
    }
}

/* ---- PNG ---- */

static hx_status append(void *output, const void *data, size_t size, hx_error *err)
{
    (void)err;
    g_byte_array_append(output, data, (guint)size);
    return HX_OK;
}

static void write_ours(hx_png *png, const hx_frame *frame, GByteArray *output)
{
    g_byte_array_set_size(output, 0);
    MUST(hx_png_write_still(png, frame, (hx_sink){append, output}, &err));
}

static double time_our_pngs(void *context)
{
    encoder_race *encoders = context;
    hx_png *png = NULL;
    encoders->bytes.ours = 0;
    const double start = cpu_seconds();
    MUST(hx_png_create(COLUMNS, ROWS, &png, &err));
    for (int32_t i = 0; i < PNG_FRAMES; i++) {
        write_ours(png, encoders->frames[i], encoders->output);
        encoders->bytes.ours += encoders->output->len;
    }
    hx_png_destroy(png);
    return cpu_seconds() - start;
}

/* The peer is given its pixels ready drawn, by decoding ours. */
static void draw_pixels(encoder_race *encoders)
{
    hx_png *png = NULL;
    MUST(hx_png_create(COLUMNS, ROWS, &png, &err));
    for (int32_t i = 0; i < PNG_FRAMES; i++) {
        write_ours(png, encoders->frames[i], encoders->output);
        png_image image = {.version = PNG_IMAGE_VERSION};
        png_image_begin_read_from_memory(&image, encoders->output->data, encoders->output->len);
        g_assert(image.width == PNG_WIDTH && image.height == PNG_HEIGHT);
        image.format = PNG_FORMAT_RGB;
        encoders->pixels[i] = g_malloc(3 * PNG_WIDTH * PNG_HEIGHT);
        if (!png_image_finish_read(&image, NULL, encoders->pixels[i], 0, NULL)) {
            give_up(image.message);
        }
    }
    hx_png_destroy(png);
}

static double time_libpng(void *context)
{
    encoder_race *encoders = context;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = PNG_WIDTH,
                       .height = PNG_HEIGHT,
                       .format = PNG_FORMAT_RGB};
    g_byte_array_set_size(encoders->output, 4 * PNG_WIDTH * PNG_HEIGHT);
    encoders->bytes.peer = 0;
    const double start = cpu_seconds();
    for (int32_t i = 0; i < PNG_FRAMES; i++) {
        png_alloc_size_t size = encoders->output->len;
        if (!png_image_write_to_memory(&image, encoders->output->data, &size, 0,
                                       encoders->pixels[i], 0, NULL)) {
            give_up(image.message);
        }
        encoders->bytes.peer += (double)size;
    }
    return cpu_seconds() - start;
}

void bench_png(workload_list loads)
{
    for (size_t i = 0; i < TARGETED_WORKLOADS; i++) {
        const char *name = loads.items[i].name;
        encoder_race encoders = film(&loads.items[i], PNG_FRAMES, WALK_FRAMES / PNG_FRAMES);
        draw_pixels(&encoders);
        const figures seconds = race(time_our_pngs, time_libpng, &encoders);
        print_row((table_row){"PNG", name, "libpng", seconds, 1e3 / PNG_FRAMES, "ms", {5, 50}},
                  "a frame; libpng is at its defaults, with the pixels ready drawn");
        print_row(
            (table_row){
                "PNG size", name, "libpng", encoders.bytes, 1e-3 / PNG_FRAMES, "kB", {0, 1 / 1.4}},
            "%.2f times its size; the goal is at most 1.4",
            encoders.bytes.ours / encoders.bytes.peer);
        release(&encoders);
    }
}
