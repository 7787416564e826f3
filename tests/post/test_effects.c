/* Whiteout, damage, the title and the pause. */
#include "tests/post/fixture.h"

static void the_whiteout_lasts_three_sixtieths(void **state)
{
    studio *made = *state;
    hx_scene *calm = scene_of(HALL);
    hx_scene *zapped = scene_of(HALL "events: [{kind: wand-flash, time: 0.1}]\n");
    for (int32_t display = 0; display < DISPLAY_COUNT; display++) {
        choose_display(&made->style, display);
        for (int32_t sixtieth = 5; sixtieth <= 9; sixtieth++) {
            const uint64_t without = draw_sixtieth(made, calm, sixtieth);
            const bool white = sixtieth >= 6 && sixtieth <= 8;
            assert_int_equal(draw_sixtieth(made, zapped, sixtieth) != without, white);
            assert_int_equal(made->frame->mark_count, white ? 0 : 3);
            const double mean = hx_frame_measure(made->frame).mean_luminance;
            /* No ASCII glyph inks enough of a cell with no colour to make it white. */
            const double least = display == DISPLAY_COUNT - 1 ? 0.2 : 0.75;
            assert_true(!white || mean > least * HX_WHITE_LUMINANCE);
        }
    }
    hx_scene_destroy(calm);
    hx_scene_destroy(zapped);
}

static void damage_ticks_every_edge_and_leaves_the_middle(void **state)
{
    studio *made = *state;
    hx_scene *calm = scene_of(HALL);
    hx_scene *hurt = scene_of(HALL "events: [damage]\n");
    static hx_cell before[CELLS];
    for (int32_t variant = 0; variant < 2 * DISPLAY_COUNT; variant++) {
        choose_display(&made->style, variant / 2);
        made->style.no_flicker = variant % 2 != 0;
        assert_int_equal(draw_sixtieth(made, calm, 30), draw_sixtieth(made, hurt, 30));
        (void)draw_sixtieth(made, calm, 0);
        memcpy(before, made->frame->cells, sizeof before);
        (void)draw_sixtieth(made, hurt, 0);
        int32_t ticks[4] = {0};
        for (int32_t i = 0; i < CELLS; i++) {
            const hx_cell cell = made->frame->cells[i];
            const int32_t gaps[] = {i % COLUMNS / 2, (COLUMNS - 1 - i % COLUMNS) / 2, i / COLUMNS,
                                    ROWS - 1 - i / COLUMNS};
            if (same_cell(cell, before[i])) {
                continue;
            }
            assert_true(hx_min(hx_min(gaps[0], gaps[1]), hx_min(gaps[2], gaps[3])) < 5);
            const bool red = made->style.depth == HX_COLOR_NONE ||
                             hx_rgb_channel(cell.fg, 0) > 2 * hx_rgb_channel(cell.fg, 1);
            for (int edge = 0; edge < 4; edge++) {
                ticks[edge] += gaps[edge] == 0 && cell.glyph == '!' && red;
            }
        }
        assert_true(hx_min(hx_min(ticks[0], ticks[1]), hx_min(ticks[2], ticks[3])) >= 8);
        assert_int_equal(made->frame->mark_count, 3);
    }
    hx_scene_destroy(calm);
    hx_scene_destroy(hurt);
}

static void the_title_develops_from_the_left_in_two_seconds(void **state)
{
    studio *made = *state;
    hx_scene *plain = scene_of(HALL);
    hx_scene *titled = scene_of(HALL "events: [title]\n");
    static hx_cell finished[CELLS];
    made->style.no_flicker = true;
    for (int32_t display = 0; display < DISPLAY_COUNT; display++) {
        choose_display(&made->style, display);
        int32_t earlier = 0;
        for (int32_t sixtieth = 0; sixtieth <= 120; sixtieth += 15) {
            (void)draw_sixtieth(made, plain, sixtieth);
            memcpy(finished, made->frame->cells, sizeof finished);
            (void)draw_sixtieth(made, titled, sixtieth);
            int32_t done[2] = {0};
            int32_t inked = 0;
            for (int32_t i = 0; i < CELLS; i++) {
                const hx_cell cell = made->frame->cells[i];
                done[2 * (i % COLUMNS) / COLUMNS] +=
                    cell.glyph != ' ' && same_cell(cell, finished[i]);
                inked += cell.glyph != ' ';
            }
            assert_true(sixtieth > 0 || (inked == 0 && made->frame->mark_count == 0));
            assert_true(sixtieth != 75 || done[0] > done[1] + CELLS / 8);
            assert_true(sixtieth < 75 || done[0] + done[1] > earlier);
            earlier = done[0] + done[1];
        }
        /* It is over by its last frame, so nothing jumps. */
        assert_int_equal(draw_sixtieth(made, plain, 119), draw_sixtieth(made, titled, 119));
    }
    hx_scene_destroy(plain);
    hx_scene_destroy(titled);
}

static void a_title_shows_its_name(void **state)
{
    studio *made = *state;
    (void)studio_draw_text(made, HALL "events: [{kind: title, name: Deep}]\n");
    assert_int_equal(find_text(made->frame, ROWS / 2, u"D e e p"), (COLUMNS - 7) / 2);
}

static void a_pause_draws_a_border_and_stops_the_clock(void **state)
{
    studio *made = *state;
    hx_scene *running = scene_of(HALL);
    hx_scene *paused = scene_of(HALL "ticks:\n"
                                     "  - {time: 0.5, paused: true}\n"
                                     "  - {time: 1.25, paused: false}\n"
                                     "  - {time: 2, paused: true}\n"
                                     "  - {time: 2.1, remove: [paused]}\n");
    const uint64_t still = draw_sixtieth(made, paused, 30);
    for (int32_t row = 0; row < ROWS; row++) {
        assert_int_equal(cell_at(made->frame, 0, row).glyph, u'‖');
        assert_int_equal(cell_at(made->frame, COLUMNS - 1, row).glyph, u'‖');
    }
    assert_true(find_text(made->frame, 0, u"‖ paused ‖") > 0);
    assert_int_equal(find_text(made->frame, ROWS - 1, u"‖‖‖‖‖‖‖‖"), 0);
    int32_t changes = 0;
    for (int32_t step = 0; step < 20; step++) {
        assert_int_equal(draw_sixtieth(made, paused, 31 + 2 * step), still);
        const uint64_t unpaused = draw_sixtieth(made, running, 30 + step);
        assert_int_equal(draw_sixtieth(made, paused, 75 + step), unpaused);
        assert_int_equal(draw_sixtieth(made, paused, 126 + step),
                         draw_sixtieth(made, running, 75 + step));
        changes += draw_sixtieth(made, running, 31 + step) != unpaused;
    }
    assert_true(changes > 0);
    hx_scene_destroy(running);
    hx_scene_destroy(paused);
}

static void reduced_motion_stills_the_room(void **state)
{
    studio *made = *state;
    hx_scene *scene = scene_of(HALL);
    made->style.reduced_motion = true;
    const uint64_t first = draw_sixtieth(made, scene, 0);
    for (int32_t sixtieth = 1; sixtieth < 200; sixtieth += 7) {
        assert_int_equal(draw_sixtieth(made, scene, sixtieth), first);
    }
    hx_scene_destroy(scene);
}

static void every_effect_suits_every_size_and_style(void **state)
{
    (void)state;
    hx_scene *scene = scene_of(
        HALL
        "held: {name: a very long name for a wand, glyph: \"✦\"}\n"
        "hints: [{key: é, text: a rather long hint, active: true}, idle, {key: '', text: ''}]\n"
        "events: [{kind: title, name: A long name for a title, time: 1}, {kind: damage, time: "
        "0.2},\n"
        "         {kind: wand-flash, time: 0.3}]\n"
        "ticks: [{time: 0.4, paused: true}, {time: 0.8, paused: false}]\n");
    static const int32_t sizes[][2] = {{1, 1},   {2, 40},  {1000, 1}, {16, 5},  {17, 6},
                                       {16, 90}, {54, 18}, {57, 19},  {300, 5}, {161, 51}};
    static const int32_t sixtieths[] = {0, 13, 19, 25, 61, 100, 150};
    uint32_t seed = 5;
    for (size_t size = 0; size < HX_COUNT(sizes); size++) {
        studio made = studio_create(config_of_size(sizes[size][0], sizes[size][1]));
        for (size_t round = 0; round < 3 * HX_COUNT(sixtieths); round++) {
            choose_display(&made.style, hx_random_between(&seed, 0, DISPLAY_COUNT - 1));
            made.style.palette = (hx_palette)hx_random_between(&seed, 0, HX_PALETTE_HIGH_CONTRAST);
            made.style.vision = (hx_vision)hx_random_between(&seed, 0, HX_VISION_TRITAN);
            made.style.no_flicker = hx_random_between(&seed, 0, 2) == 0;
            hx_shot shot = shot_at((hx_time){sixtieths[round / 3], 60});
            shot.pose = (hx_pose){.given = HX_POSE_CAMERA, .camera = (hx_camera)(round % 3)};
            (void)studio_draw(&made, scene, shot);
            assert_well_formed(&made);
        }
        studio_destroy(&made);
    }
    hx_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(the_whiteout_lasts_three_sixtieths),
        STUDIO_TEST(damage_ticks_every_edge_and_leaves_the_middle),
        STUDIO_TEST(the_title_develops_from_the_left_in_two_seconds),
        STUDIO_TEST(a_title_shows_its_name),
        STUDIO_TEST(a_pause_draws_a_border_and_stops_the_clock),
        STUDIO_TEST(reduced_motion_stills_the_room),
        cmocka_unit_test(every_effect_suits_every_size_and_style),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
