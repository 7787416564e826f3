/* Water, gas, glass, grates, crops, moss and cables. */
#include "tests/overlay/fixture.h"

#define RIPPLES u"≈~-"
#define POOL BOX("1, 4, 1", "23, 23, 2", "water")

enum { CELLS = 120 * 36, FARTHEST_SHIFT = 8 };

/* How far, in columns or else in rows, a material's glyphs move in some tenths of a second. */
static int32_t shift_of(studio *room, const char *text, const char *material,
                        const char16_t *glyphs, hx_shot shot, int32_t later, bool in_rows)
{
    hx_scene *scene = scene_of(text);
    const hx_owner owner = material_named(scene, material);
    int32_t matches[2 * FARTHEST_SHIFT + 1] = {0};
    for (int32_t start = 0; start < 40; start += 7) {
        bool marked[2][CELLS];
        for (int32_t frame = 0; frame < 2; frame++) {
            shot.time = tenths(start + frame * later);
            studio_draw(room, scene, shot);
            for (int32_t i = 0; i < CELLS; i++) {
                marked[frame][i] = room->frame->owners[i] == owner &&
                                   is_among(room->frame->cells[i].glyph, glyphs);
            }
        }
        for (int32_t shift = -FARTHEST_SHIFT; shift <= FARTHEST_SHIFT; shift++) {
            for (int32_t i = 0; i < CELLS; i++) {
                const int32_t moved = i + shift * (in_rows ? 120 : 1);
                matches[shift + FARTHEST_SHIFT] +=
                    moved >= 0 && moved < CELLS && marked[0][i] && marked[1][moved];
            }
        }
    }
    hx_scene_destroy(scene);
    int32_t best = 0;
    for (int32_t i = 1; i <= 2 * FARTHEST_SHIFT; i++) {
        best = matches[i] > matches[best] ? i : best;
    }
    assert_true(matches[best] > 0);
    return best - FARTHEST_SHIFT;
}

static int32_t current_of(studio *room, const char *text)
{
    return shift_of(room, text, "water", RIPPLES, pitched(-25, hx_shot_defaults()), 2, false);
}

static void ripples_ride_the_flow(void **state)
{
    assert_int_equal(current_of(*state, HALL(POOL)), 0);
    assert_true(current_of(*state, HALL(POOL) "materials: {water: {flow: [1, 0, 0]}}") > 1);
    assert_true(current_of(*state, HALL(POOL) "materials: {water: {flow: [-1, 0, 0]}}") < -1);
}

static void water_runs_to_where_it_steps_down(void **state)
{
#define RACE BOX("11, 4, 1", "14, 23, 2", "water")
    assert_int_equal(current_of(*state, HALL(RACE)), 0);
    assert_true(current_of(*state, HALL(RACE BOX("14, 4, 1", "15, 23, 2", "air"))) > 1);
    assert_true(current_of(*state, HALL(RACE BOX("10, 4, 1", "11, 23, 2", "air"))) < -1);
}

static void a_broken_bank_changes_the_current(void **state)
{
    hx_scene *scene = scene_of(HALL(
        RACE) "ticks: [{time: 1, boxes: [{from: [14, 4, 1], to: [15, 23, 2], material: air}]}]");
    studio fresh = studio_create(hx_renderer_defaults());
    studio_draw(*state, scene, shot_at(tenths(5)));
    assert_int_equal(studio_draw(*state, scene, shot_at(tenths(15))),
                     studio_draw(&fresh, scene, shot_at(tenths(15))));
    studio_destroy(&fresh);
    hx_scene_destroy(scene);
}

static void falls_go_down_gas_goes_up_and_cables_follow_their_flow(void **state)
{
#define SHEET(material) HALL(BOX("9, 10, 2", "16, 11, 8", material))
#define HOIST HALL(BOX("12, 8, 2", "13, 9, 8", "cable"))
    const hx_shot shot = hx_shot_defaults();
    assert_true(shift_of(*state, SHEET("water"), "water", u"│", shot, 1, true) > 0);
    assert_true(shift_of(*state, SHEET("gas"), "gas", u"░", shot, 5, true) < 0);
    assert_true(shift_of(*state, HOIST, "cable", u"┃", shot, 3, true) < 0);
    assert_true(shift_of(*state, HOIST "materials: {cable: {flow: [0, 0, -1]}}", "cable", u"┃",
                         shot, 3, true) > 0);
}

static void a_cable_is_one_unbroken_line(void **state)
{
    studio *room = *state;
    hx_scene *scene =
        scene_of(HALL(BOX("14, 8, 2", "15, 9, 8", "cable") BOX("1, 14, 6", "23, 15, 7", "cable")));
    studio_draw(room, scene, hx_shot_defaults());
    const cluster upright = cells_of(room->frame, material_named(scene, "cable"), u"│┃");
    assert_int_equal(upright.left, upright.right);
    assert_int_equal(upright.top, 0);
    assert_int_equal(upright.count, upright.bottom + 1);
    const cluster level = cells_of(room->frame, material_named(scene, "cable"), u"─━");
    assert_int_equal(level.top, level.bottom);
    assert_int_equal(level.count, 119);
    hx_scene_destroy(scene);
}

static void water_mirrors_what_stands_over_it(void **state)
{
    studio *room = *state;
    studio_draw_text(
        room, HALL(POOL BOX(
                  "12, 12, 2", "13, 13, 6",
                  "beacon")) "materials: {beacon: {class: plain, color: \"#ff2010\", glow: 18}}");
    /* Its foot is in row 24. Lower down, its light has faded but its image has not. */
    const int32_t *tones = &room->renderer->tones.color[2 * 33 * room->renderer->tones.stride];
    assert_true(hx_rgb_channel((hx_rgb)tones[60], 0) > hx_rgb_channel((hx_rgb)tones[48], 0) + 50);
    assert_true(hx_rgb_channel((hx_rgb)tones[60], 0) > hx_rgb_channel((hx_rgb)tones[72], 0) + 50);
}

static void wheat_bows_with_the_wind(void **state)
{
#define CROP HALL(BOX("1, 4, 1", "23, 23, 2", "wheat"))
    studio *room = *state;
    const hx_shot shot = pitched(-25, hx_shot_defaults());
    for (int blows_west = 0; blows_west < 2; blows_west++) {
        const char *text = blows_west ? CROP "materials: {wheat: {flow: [-0.5, 0, 0]}}"
                                      : CROP "materials: {wheat: {flow: [0.5, 0, 0]}}";
        hx_scene *scene = scene_of(text);
        studio_draw(room, scene, shot);
        const hx_owner wheat = material_named(scene, "wheat");
        assert_true(cells_of(room->frame, wheat, u",;").count > 100);
        assert_true(cells_of(room->frame, wheat, blows_west ? u"\\" : u"/").count > 100);
        assert_int_equal(cells_of(room->frame, wheat, blows_west ? u"/" : u"\\").count, 0);
        hx_scene_destroy(scene);
    }
}

static void stars_of_moss_glide_and_never_blink(void **state)
{
    studio *room = *state;
    hx_scene *scene = scene_of(HALL(BOX("10, 11, 2", "15, 12, 6", "moss")));
    const hx_owner moss = material_named(scene, "moss");
    studio_draw(room, scene, standing(HX_CAMERA_FIRST, 12, 3, 2));
    const cluster first = cells_of(room->frame, moss, u"*·");
    assert_in_range(first.count, 12, cells_of(room->frame, moss, u"").count / 6);
    for (int32_t step = 1; step <= 20; step++) {
        studio_draw(room, scene, standing(HX_CAMERA_FIRST, 12 + step * 0.05, 3, 2));
        const cluster stars = cells_of(room->frame, moss, u"*·");
        assert_near(stars.count, first.count, first.count / 10.0);
        /* A metre is 9.8 columns there. */
        assert_near(stars.column, first.column - step * 0.49, 1.5);
    }
    hx_scene_destroy(scene);
}

static void a_pane_has_a_rim_against_the_sky(void **state)
{
    studio *room = *state;
    hx_scene *scene = scene_of(
        "hexrender: 1\nstratum: surface\nplayer: {at: [3, -8, 0.4]}\n"
        "voxels: {size: [6, 1, 4], boxes: [{from: [0, 0, 0], to: [6, 1, 4], material: glass}]}");
    for (hx_color_depth depth = HX_COLOR_TRUE; depth <= HX_COLOR_NONE; depth++) {
        room->style.depth = depth;
        studio_draw(room, scene, hx_shot_defaults());
        const cluster pane = cells_of(room->frame, material_named(scene, "glass"), u"");
        assert_near(pane.right - pane.left + 1, 59, 1);
        assert_true(cells_of(room->frame, material_named(scene, "glass"), u"/").count > 20);
        const hx_cell *rim = &room->frame->cells[18 * 120 + pane.left];
        assert_int_equal(rim[-1].glyph, ' ');
        assert_int_not_equal(rim->glyph, ' ');
        assert_true(hx_luminance(HX_CELL_RGB(rim->fg)) > hx_luminance(HX_CELL_RGB(rim[-1].bg)));
    }
    hx_scene_destroy(scene);
}

static void a_grate_is_line_art_with_the_room_behind_it(void **state)
{
    studio *room = *state;
    hx_scene *scene =
        scene_of(HALL(BOX("9, 15, 2", "16, 16, 6", "grate") BOX("1, 19, 2", "23, 20, 8", "brick")));
    studio_draw(room, scene, hx_shot_defaults());
    const hx_owner grate = material_named(scene, "grate");
    const cluster bars = cells_of(room->frame, grate, u"│");
    assert_in_range(bars.count, 80, 300);
    assert_true(cells_of(room->frame, grate, u"┼").count > 20);
    int32_t gaps = 0;
    for (int32_t column = bars.left; column <= bars.right; column++) {
        const bool barred = is_among(room->frame->cells[17 * 120 + column].glyph, u"│┼");
        for (int32_t row = bars.top + 1; row < bars.bottom; row++) {
            assert_int_equal(is_among(room->frame->cells[row * 120 + column].glyph, u"│┼"), barred);
            gaps += room->frame->owners[row * 120 + column] == material_named(scene, "brick");
        }
    }
    assert_true(gaps > 80);
    hx_scene_destroy(scene);
}

static void water_behind_a_grate_leaves_its_bars_alone(void **state)
{
#define DECK BOX("1, 1, 1", "23, 23, 2", "grate")
    studio *room = *state;
    hx_scene *dry = scene_of(HALL(DECK)),
             *wet = scene_of(HALL(DECK BOX("1, 1, 0", "23, 23, 1", "water")));
    const hx_shot shot = pitched(-90, hx_shot_defaults());
    const int32_t *tones = room->renderer->tones.color;
    /* The player stands right over a bar. */
    const int32_t bar = 30 * room->renderer->tones.stride + 60;
    studio_draw(room, dry, shot);
    const int32_t on_bar = tones[bar], between = tones[bar + 6];
    studio_draw(room, wet, shot);
    assert_int_equal(tones[bar], on_bar);
    assert_int_not_equal(tones[bar + 6], between);
    hx_scene_destroy(dry);
    hx_scene_destroy(wet);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(ripples_ride_the_flow),
        STUDIO_TEST(water_runs_to_where_it_steps_down),
        STUDIO_TEST(a_broken_bank_changes_the_current),
        STUDIO_TEST(falls_go_down_gas_goes_up_and_cables_follow_their_flow),
        STUDIO_TEST(a_cable_is_one_unbroken_line),
        STUDIO_TEST(water_mirrors_what_stands_over_it),
        STUDIO_TEST(wheat_bows_with_the_wind),
        STUDIO_TEST(stars_of_moss_glide_and_never_blink),
        STUDIO_TEST(a_pane_has_a_rim_against_the_sky),
        STUDIO_TEST(a_grate_is_line_art_with_the_room_behind_it),
        STUDIO_TEST(water_behind_a_grate_leaves_its_bars_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
