/* Flashes as WCAG 2.3.1 counts them, over frames at 60 Hz that fill the screen. */
#include <glob.h>

#include "render/level/audit/meter.h"
#include "tests/post/fixture.h"
#include "tests/support/program.h"

enum { FRAMES = 100 };

/* The largest share of any field that flashed more than three times in a second. */
static hx_fixed flashing_area(studio *made, const char *text)
{
    hx_flash_meter meter;
    assert_true(hx_flash_meter_init(&meter, NULL, COLUMNS, ROWS));
    hx_scene *scene = scene_of(text);
    hx_fixed worst = 0;
    for (int32_t sixtieth = 0; sixtieth < FRAMES; sixtieth++) {
        (void)draw_sixtieth(made, scene, sixtieth);
        worst = hx_max(worst, hx_flash_meter_add(&meter, made->frame).share);
    }
    hx_scene_destroy(scene);
    hx_flash_meter_release(&meter, NULL);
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
    assert_true(area_under(*state, "wand-flash", 15) > HX_MOST_FLASHING);
    assert_true(area_under(*state, "wand-flash", 20) < HX_MOST_FLASHING);
}

/* A second in which a block of cells swaps with grey every `period` frames. */
static hx_flashing blink(hx_frame *frame, hx_rgb color, int32_t period, int32_t columns,
                         int32_t rows)
{
    hx_flash_meter meter;
    hx_flashing last = {0};
    assert_true(hx_flash_meter_init(&meter, NULL, COLUMNS, ROWS));
    for (int32_t sixtieth = 0; sixtieth < 60; sixtieth++) {
        for (int32_t i = 0; i < CELLS; i++) {
            const bool on =
                sixtieth / period % 2 == 0 && i % COLUMNS < columns && i / COLUMNS < rows;
            frame->cells[i] = (hx_cell){on ? color : 0x7F7F7F, on ? color : 0x7F7F7F, ' ', 0};
        }
        last = hx_flash_meter_add(&meter, frame);
    }
    hx_flash_meter_release(&meter, NULL);
    return last;
}

static void the_meter_goes_by_rate_depth_area_and_red(void **state)
{
    hx_frame *frame = ((studio *)*state)->frame;
    assert_int_equal(blink(frame, 0xFFFFFF, 5, COLUMNS, ROWS).share, HX_ONE);
    assert_int_equal(blink(frame, 0xFFFFFF, 10, COLUMNS, ROWS).share, 0);
    /* 0.097 and 0.106 above the grey. */
    assert_int_equal(blink(frame, 0x979797, 5, COLUMNS, ROWS).share, 0);
    assert_int_equal(blink(frame, 0x999999, 5, COLUMNS, ROWS).share, HX_ONE);
    assert_int_equal(blink(frame, 0xFFFFFF, 5, 20, 6).share, HX_MOST_FLASHING);
    assert_int_equal(blink(frame, 0xFFFFFF, 5, COLUMNS, 3).share, HX_MOST_FLASHING);
    assert_false(blink(frame, 0xFFFFFF, 5, COLUMNS, ROWS).red);
    /* As bright as the grey. */
    assert_true(blink(frame, 0xFF0000, 5, COLUMNS, ROWS).red);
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
    assert_in_range(flashing_area(made, text), 1, HX_MOST_FLASHING - 1);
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
        assert_in_range(flashing_area(made, scratch->out), 0, HX_MOST_FLASHING - 1);
    }
    globfree(&scenes);
    hx_scratch_destroy(scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(by_default_four_whiteouts_a_second_fail_and_three_pass),
        STUDIO_TEST(the_meter_goes_by_rate_depth_area_and_red),
        STUDIO_TEST(with_no_flicker_nothing_flashes_however_often_it_comes),
        STUDIO_TEST(a_gentle_flash_is_seen_and_hides_nothing),
        STUDIO_TEST(pausing_and_hinting_quickly_stay_under_the_area_limit),
        STUDIO_TEST(no_shipped_scene_flashes_with_no_flicker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
