/* Flashes as WCAG 2.3.1 counts them, over frames at 60 Hz that fill the screen. */
#include <glob.h>

#include "tests/post/fixture.h"
#include "tests/support/program.h"

enum {
    FRAMES = 100,
    MOST_TRANSITIONS = 7, /* in a second; an eighth completes a fourth flash */
    FIELD_COLUMNS = 40,   /* ten degrees of sight */
    FIELD_ROWS = 12,
    AREA_LIMIT = FIELD_COLUMNS * FIELD_ROWS / 4,
};

/* A cell's two colours, mixed by its ink. */
typedef struct light {
    double luminance, u, v;
    bool red;
} light;

static light light_of(hx_cell cell)
{
    const hx_linear mean = hx_linear_lerp(hx_linear_from_rgb(HX_CELL_RGB(cell.bg)),
                                          hx_linear_from_rgb(HX_CELL_RGB(cell.fg)),
                                          hx_glyph_ink(cell.glyph, cell.bold));
    const double x = 0.4124 * mean.r + 0.3576 * mean.g + 0.1805 * mean.b;
    const double y = 0.2126 * mean.r + 0.7152 * mean.g + 0.0722 * mean.b;
    const double z = 0.0193 * mean.r + 0.1192 * mean.g + 0.9505 * mean.b;
    const double sum = x + 15 * y + 3 * z;
    return sum > 0 ? (light){y / HX_ONE, 4 * x / sum, 9 * y / sum, mean.r >= 4 * (mean.g + mean.b)}
                   : (light){0, 0.1978, 0.4683, false};
}

/* One cell's history. Each bit of a mask is a frame of the last second. */
typedef struct meter {
    double peak, valley;
    int direction;
    light anchor; /* at the last red transition */
    uint64_t general, red;
    bool flashed;
} meter;

static void observe(meter *cell, light now)
{
    cell->peak = fmax(cell->peak, now.luminance);
    cell->valley = fmin(cell->valley, now.luminance);
    const bool rose =
        cell->direction <= 0 && now.luminance - cell->valley >= 0.1 && cell->valley < 0.8;
    const bool fell =
        cell->direction >= 0 && cell->peak - now.luminance >= 0.1 && now.luminance < 0.8;
    if (rose || fell) {
        cell->direction = rose ? 1 : -1;
        cell->peak = cell->valley = now.luminance;
    }
    const bool red = (now.red || cell->anchor.red) &&
                     hypot(now.u - cell->anchor.u, now.v - cell->anchor.v) > 0.2;
    if (red) {
        cell->anchor = now;
    }
    const uint64_t second = ((uint64_t)1 << 60) - 1;
    cell->general = (cell->general << 1 | (rose || fell)) & second;
    cell->red = (cell->red << 1 | red) & second;
    cell->flashed |= __builtin_popcountll(cell->general) > MOST_TRANSITIONS ||
                     __builtin_popcountll(cell->red) > MOST_TRANSITIONS;
}

/* The most cells of any field that flashed more than three times in a second. */
static int32_t flashing_area(studio *made, const char *text)
{
    static meter meters[CELLS];
    hx_scene *scene = scene_of(text);
    for (int32_t sixtieth = 0; sixtieth < FRAMES; sixtieth++) {
        (void)draw_sixtieth(made, scene, sixtieth);
        for (int32_t i = 0; i < CELLS; i++) {
            const light now = light_of(made->frame->cells[i]);
            if (sixtieth == 0) {
                meters[i] = (meter){.peak = now.luminance, .valley = now.luminance, .anchor = now};
            }
            observe(&meters[i], now);
        }
    }
    hx_scene_destroy(scene);
    int32_t worst = 0;
    for (int32_t top = 0; top + FIELD_ROWS <= ROWS; top++) {
        for (int32_t left = 0; left + FIELD_COLUMNS <= COLUMNS; left++) {
            int32_t area = 0;
            for (int32_t i = 0; i < FIELD_COLUMNS * FIELD_ROWS; i++) {
                area +=
                    meters[(top + i / FIELD_COLUMNS) * COLUMNS + left + i % FIELD_COLUMNS].flashed;
            }
            worst = hx_max(worst, area);
        }
    }
    return worst;
}

/* The hall with one event repeated every `period` sixtieths. */
static int32_t area_under(studio *made, const char *kind, int32_t period)
{
    char text[4000] = HALL "events:\n";
    for (int32_t sixtieth = 1; sixtieth < FRAMES; sixtieth += period) {
        (void)snprintf(text + strlen(text), sizeof text - strlen(text),
                       "  - {kind: %s, time: %.4f}\n", kind, sixtieth / 60.0 - 0.001);
    }
    return flashing_area(made, text);
}

static void by_default_four_whiteouts_a_second_fail_and_three_pass(void **state)
{
    assert_true(area_under(*state, "wand-flash", 15) > AREA_LIMIT);
    assert_true(area_under(*state, "wand-flash", 20) < AREA_LIMIT);
}

static void the_meter_sees_a_red_flash_of_even_brightness(void **state)
{
    (void)state;
    const light red = light_of((hx_cell){0xFF0000, 0xFF0000, ' ', 0});
    const light grey = light_of((hx_cell){0x7F7F7F, 0x7F7F7F, ' ', 0});
    meter cell = {.peak = red.luminance, .valley = red.luminance, .anchor = red};
    for (int32_t sixtieth = 0; sixtieth < 60; sixtieth++) {
        observe(&cell, sixtieth / 5 % 2 == 0 ? red : grey);
    }
    assert_true(cell.flashed && cell.general == 0);
}

static void with_no_flicker_nothing_flashes_however_often_it_comes(void **state)
{
    static const int32_t periods[] = {4, 9, 14};
    studio *made = *state;
    made->style.no_flicker = true;
    for (hx_color_depth depth = HX_COLOR_TRUE; depth <= HX_COLOR_NONE; depth++) {
        made->style.depth = depth;
        for (size_t kind = 0; hx_event_names[kind] != NULL; kind++) {
            for (size_t i = depth == HX_COLOR_TRUE ? 0 : 2; i < HX_COUNT(periods); i++) {
                assert_int_equal(area_under(made, hx_event_names[kind], periods[i]), 0);
            }
        }
    }
}

static void a_gentle_flash_is_seen_and_hides_nothing(void **state)
{
    studio *made = *state;
    for (int32_t variant = 0; variant < 2 * DISPLAY_COUNT; variant++) {
        choose_display(&made->style, variant / 2);
        made->style.no_flicker = variant % 2 == 0;
        made->style.reduced_motion = variant % 2 != 0;
        const uint64_t calm = studio_draw_text(made, HALL);
        const int32_t before = hx_frame_measure(made->frame).mean_luminance;
        assert_int_not_equal(studio_draw_text(made, HALL "events: [wand-flash]\n"), calm);
        assert_near(hx_frame_measure(made->frame).mean_luminance, before,
                    0.06 * HX_WHITE_LUMINANCE);
        assert_int_equal(made->frame->mark_count, 3);
    }
}

static void pausing_and_hinting_quickly_stay_under_the_area_limit(void **state)
{
    studio *made = *state;
    made->style.no_flicker = true;
    char text[4000] = HALL "ticks:\n";
    for (int32_t tenth = 1; tenth < 17; tenth++) {
        const char *on = tenth % 2 != 0 ? "true" : "false";
        (void)snprintf(text + strlen(text), sizeof text - strlen(text),
                       "  - {time: %.1f, paused: %s, hints: [{id: a, text: zap it, active: %s}]}\n",
                       tenth / 10.0, on, on);
    }
    assert_in_range(flashing_area(made, text), 1, AREA_LIMIT - 1);
}

static void no_shipped_scene_flashes_with_no_flicker(void **state)
{
    studio *made = *state;
    made->style.no_flicker = true;
    hx_scratch *scratch = hx_scratch_create();
    glob_t scenes;
    assert_int_equal(glob("scenes/*.snap", 0, NULL, &scenes), 0);
    for (size_t i = 0; i < scenes.gl_pathc; i++) {
        char command[256];
        (void)snprintf(command, sizeof command, "cat \"$CHECKOUT/%s\"", scenes.gl_pathv[i]);
        assert_int_equal(hx_scratch_run(scratch, command), 0);
        assert_in_range(flashing_area(made, scratch->out), 0, AREA_LIMIT - 1);
    }
    globfree(&scenes);
    hx_scratch_destroy(scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(by_default_four_whiteouts_a_second_fail_and_three_pass),
        cmocka_unit_test(the_meter_sees_a_red_flash_of_even_brightness),
        STUDIO_TEST(with_no_flicker_nothing_flashes_however_often_it_comes),
        STUDIO_TEST(a_gentle_flash_is_seen_and_hides_nothing),
        STUDIO_TEST(pausing_and_hinting_quickly_stay_under_the_area_limit),
        STUDIO_TEST(no_shipped_scene_flashes_with_no_flicker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
