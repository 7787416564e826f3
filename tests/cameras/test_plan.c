/* The tactical camera's plan. */
#include "tests/cameras/fixture.h"

#include <uchar.h>

#include "tests/support/program.h"

/* From the west: stairs up, stairs down, a pool with a bridge, gas, a grate and a wall. */
#define WORKS WORKS_IN("48, 24, 14")
#define WORKS_IN(size) \
    "hexrender: 1\nplayer: {at: [1.5, 1.5, 0]}\n" \
    "voxels: {size: [" size "], unit: 0.5, origin: [0, 0, -6], boxes: [\n" \
    "  {from: [0, 0, -6], to: [48, 24, 8], material: stone},\n" \
    "  {from: [1, 1, 0], to: [47, 23, 7], material: air},\n" \
    "  {from: [2, 10, 0], to: [6, 23, 1], material: stone},\n" \
    "  {from: [2, 12, 1], to: [6, 23, 2], material: stone},\n" \
    "  {from: [9, 10, -1], to: [13, 22, 0], material: air},\n" \
    "  {from: [9, 12, -2], to: [13, 22, -1], material: air},\n" \
    "  {from: [14, 8, -4], to: [28, 20, -2], material: water},\n" \
    "  {from: [14, 8, -2], to: [28, 20, 0], material: air},\n" \
    "  {from: [20, 8, -1], to: [22, 20, 0], material: wood},\n" \
    "  {from: [30, 10, 0], to: [34, 14, 2], material: gas},\n" \
    "  {from: [36, 10, -1], to: [38, 14, 0], material: grate},\n" \
    "  {from: [40, 10, 0], to: [42, 14, 7], material: brick}]}\n"

static hx_shot plan_shot(void)
{
    return through(HX_CAMERA_TACTICAL, hx_shot_defaults());
}

/* The cell over a place in metres. */
static hx_cell *cell_over(const studio *room, const hx_scene *scene, double east, double north)
{
    const hx_view *view = hx_renderer_view(room->renderer);
    hx_vec3 point = hx_scene_in_voxels(scene, standing(HX_CAMERA_TACTICAL, east, north, 0).pose.at);
    point.z = view->centre.origin.z - 1;
    hx_projection place;
    assert_true(hx_view_project(view, point, &place));
    assert_in_range(place.x >> 16, 0, room->frame->columns - 1);
    assert_in_range(place.y >> 17, 0, room->frame->rows - 1);
    return &room->frame->cells[(place.y >> 17) * room->frame->columns + (place.x >> 16)];
}

/* Whether a glyph is in the metre that runs east from a place. */
static bool shows_near(const studio *room, const hx_scene *scene, double east, double north,
                       uint16_t glyph)
{
    bool found = false;
    for (int quarter = 0; quarter < 4; quarter++) {
        found |= cell_over(room, scene, east + 0.1 + quarter / 4.0, north)->glyph == glyph;
    }
    return found;
}

static int count_glyph(const hx_frame *frame, uint16_t glyph)
{
    int count = 0;
    for (int32_t i = 0; i < frame->columns * frame->rows; i++) {
        count += frame->cells[i].glyph == glyph;
    }
    return count;
}

static void stacks_its_glyphs_in_every_style(void **state)
{
    (void)state;
    static const struct {
        double east, north;
        char16_t glyphs[2];
    } wanted[] = {{1.5, 5.3, {'^', '^'}}, {4.5, 5.3, {'v', 'v'}},   {8, 7.2, {'~', '~'}},
                  {10, 7.2, {'=', '='}},  {15.5, 6.2, {u'░', ':'}}, {18, 6.2, {u'┼', 'x'}},
                  {20, 6.2, {u'┃', '#'}}, {20, 6.8, {u'┏', '#'}}};
    studio room = studio_create(hx_renderer_defaults());
    hx_scene *scene = scene_of(WORKS);
    for (int style = 0; style < 8; style++) {
        room.style.depth = (hx_color_depth)(style / 2);
        room.style.glyphs = (hx_glyph_set)(style % 2);
        studio_draw(&room, scene, plan_shot());
        for (size_t i = 0; i < HX_COUNT(wanted); i++) {
            if (!shows_near(&room, scene, wanted[i].east, wanted[i].north,
                            wanted[i].glyphs[style % 2])) {
                fail_msg("style %d lacks glyph %zu", style, i);
            }
        }
        /* Only the one tread of each flight, and only the deck. */
        assert_int_equal(count_glyph(room.frame, '^'), 8);
        assert_int_equal(count_glyph(room.frame, 'v'), 8);
        assert_int_equal(count_glyph(room.frame, '='), 48);
    }
    hx_scene_destroy(scene);
    studio_destroy(&room);
}

static void shows_walls_thinner_than_a_cell(void **state)
{
    (void)state;
    studio room = studio_create(hx_renderer_defaults());
    for (int at = 64; at < 72; at++) {
        char text[512];
        (void)snprintf(text, sizeof text,
                       "hexrender: 1\nplayer: {at: [1, 1, 0]}\n"
                       "voxels: {size: [400, 256, 40], unit: 0.0625, boxes: [\n"
                       "  {from: [%d, 0, 0], to: [%d, 256, 40], material: stone},\n"
                       "  {from: [0, %d, 0], to: [400, %d, 40], material: stone}]}\n",
                       at, at + 1, at, at + 1);
        hx_scene *scene = scene_of(text);
        studio_draw(&room, scene, plan_shot());
        assert_int_equal(cell_over(&room, scene, (at + 0.5) / 16, 9)->glyph, u'┃');
        assert_int_equal(cell_over(&room, scene, 9, (at + 0.5) / 16)->glyph, u'━');
        assert_int_equal(count_glyph(room.frame, u'╋'), 1);
        hx_scene_destroy(scene);
    }
    studio_destroy(&room);
}

static void cuts_at_the_slice(void **state)
{
    (void)state;
    studio room = studio_create(hx_renderer_defaults());
    hx_scene *scene = scene_of(WORKS);
    hx_shot shot = plan_shot();
    shot.sliced = true;
    shot.slice_m = HX_FIXED(-0.75);
    studio_draw(&room, scene, shot);
    assert_true(shows_near(&room, scene, 10, 7.2, '~'));
    assert_true(shows_near(&room, scene, 6.5, 7.2, u'┃'));
    assert_int_equal(count_glyph(room.frame, '='), 0);
    shot.slice_m = HX_FIXED(3.75);
    studio_draw(&room, scene, shot);
    assert_int_equal(count_glyph(room.frame, '~'), 0);
    hx_scene_destroy(scene);
    studio_destroy(&room);
}

static void shows_torches_over_the_slice_but_not_upstairs(void **state)
{
    (void)state;
    studio room = studio_create(hx_renderer_defaults());
    hx_scene *scene =
        scene_of("hexrender: 1\ngrid: {height: 2, map: ['#####', '#.@.#', '#####']}\n"
                 "lights: [{at: [3.5, 1.5, 3.2]}, {id: near, at: [1.5, 1.5, 1.95]}]\n");
    studio_draw(&room, scene, plan_shot());
    assert_int_equal(room.renderer->flames.count, 1);
    assert_int_equal(room.frame->owners[cell_over(&room, scene, 1.5, 1.5) - room.frame->cells],
                     HX_OWNER(HX_OWNER_THING, thing_index(scene, "near")));
    hx_scene_destroy(scene);
    studio_destroy(&room);
}

#define BRICK_ROOMS(middle) \
    "hexrender: 1\nlegend: {S: {door: {secret: true}}}\n" \
    "grid: {wall: brick, map: ['#######', '#..#..#', '#@." middle "..#', '#..#..#', '#######']}\n"

static void shows_doors_but_not_secret_ones(void **state)
{
    (void)state;
    studio room = studio_create(hx_renderer_defaults());
    hx_scene *wall = scene_of(BRICK_ROOMS("#"));
    hx_scene *secret = scene_of(BRICK_ROOMS("S"));
    hx_scene *door = scene_of(BRICK_ROOMS("+"));
    for (hx_color_depth depth = HX_COLOR_TRUE; depth <= HX_COLOR_NONE; depth++) {
        room.style.depth = depth;
        assert_int_equal(studio_draw(&room, secret, plan_shot()),
                         studio_draw(&room, wall, plan_shot()));
        studio_draw(&room, door, plan_shot());
        assert_true(shows_near(&room, door, 3, 2.5, '+'));
    }
    hx_scene_destroy(wall);
    hx_scene_destroy(secret);
    hx_scene_destroy(door);
    studio_destroy(&room);
}

static void is_labelled_with_its_height_and_live_until_paused(void **state)
{
    (void)state;
    static const char text[] = WORKS "ticks: [{time: 1, paused: true}, {time: 2, paused: false}]\n";
    hx_scratch *scratch = hx_scratch_create();
    hx_scratch_write(scratch, "a.snap", text, sizeof text - 1);
    assert_int_equal(
        hx_scratch_run(scratch,
                       "for options in '' '--time 1.5 --slice -0.26' '--time 2 --slice 12'; do\n"
                       "  hexrender a.snap --camera tactical --text $options | grep -ao 'LIVE\\|z "
                       "[-0-9.]* m'\n"
                       "done"),
        0);
    assert_string_equal(scratch->out, "LIVE\nz 1.9 m\nz -0.3 m\nLIVE\nz 12.0 m\n");
    hx_scratch_destroy(scratch);
}

static void keeps_crops_off_its_labels_and_shows_chalk_on_the_floor(void **state)
{
    (void)state;
    studio room = studio_create(config_of_size(60, 18));
    hx_scene *scene = scene_of("hexrender: 1\nstratum: surface\nplayer: {at: [20, 20, 1]}\n"
                               "chalk: [{at: [18.1, 20.2, 1], glyph: Z}]\n"
                               "voxels: {size: [40, 40, 4], boxes: [\n"
                               "  {from: [0, 0, 0], to: [40, 40, 1], material: dirt},\n"
                               "  {from: [21, 0, 1], to: [40, 40, 2], material: wheat}]}\n");
    for (int32_t tenth = 0; tenth < 10; tenth++) {
        studio_draw(&room, scene, through(HX_CAMERA_TACTICAL, shot_at(tenths(tenth))));
        for (int i = 0; i < 8; i++) {
            assert_int_equal(room.frame->cells[60 + 51 + i].glyph, u" ● LIVE "[i]);
        }
        assert_int_equal(cell_over(&room, scene, 18.1, 20.2)->glyph, 'Z');
    }
    hx_scene_destroy(scene);
    studio_destroy(&room);
}

static void keeps_the_player_in_view_and_the_picture_full(void **state)
{
    (void)state;
    studio room = studio_create(config_of_size(60, 12));
    hx_scene *scene = scene_of(WORKS);
    for (int step = -20; step < 60; step++) {
        const double east = 0.7 + step * 0.55, north = 0.7 + step * 0.26;
        studio_draw(&room, scene, standing(HX_CAMERA_TACTICAL, east, north, 0));
        assert_non_null(cell_over(&room, scene, east, north));
        if (step == 0) {
            assert_non_null(cell_over(&room, scene, 11.5, 4));
        }
    }
    hx_scene_destroy(scene);
    studio_destroy(&room);
}

/* With no lantern and nothing that moves, a place keeps its cell however the plan has scrolled. */
static void scrolls_without_shimmer(void **state)
{
    (void)state;
    studio room = studio_create(config_of_size(72, 20));
    hx_scene *scene =
        scene_of(WORKS_IN("96, 24, 14") "lantern: 0\nlights: [{at: [12, 6, 1], flame: false}]\n");
    for (hx_color_depth depth = HX_COLOR_TRUE; depth <= HX_COLOR_NONE; depth++) {
        room.style.depth = depth;
        hx_cell first[36 * 8];
        for (int frame = 0; frame < 40; frame++) {
            studio_draw(&room, scene,
                        standing(HX_CAMERA_TACTICAL, 10 + frame * 0.047, 3 + frame * 0.013, 0));
            for (int i = 0; i < 36 * 8; i++) {
                const int row = i / 36;
                const hx_cell *cell =
                    cell_over(&room, scene, 5.1 + (i % 36) * 0.25, 4.6 + row * 0.4);
                first[i] = frame == 0 ? *cell : first[i];
                assert_memory_equal(cell, &first[i], sizeof *cell);
            }
        }
    }
    hx_scene_destroy(scene);
    studio_destroy(&room);
}

static void walking_changes_few_cells(void **state)
{
    (void)state;
    enum { CELLS = 120 * 36, FRAMES = 60 * WORKLOAD_WALK_SECONDS };
    studio room = studio_create(config_of_size(120, 36));
    workload load = workload_create(WORKLOAD_DUNGEON, 1);
    hx_cell *last = hx_allocate(NULL, CELLS, sizeof *last);
    int changed = 0;
    for (int32_t frame = 0; frame <= FRAMES; frame++) {
        studio_draw(&room, load.scene,
                    through(HX_CAMERA_TACTICAL, workload_walk_shot(&load, frame)));
        for (int i = 0; i < CELLS; i++) {
            changed += frame > 0 && memcmp(&last[i], &room.frame->cells[i], sizeof *last) != 0;
            last[i] = room.frame->cells[i];
        }
    }
    assert_in_range(changed, 1, CELLS * FRAMES * 15 / 100);
    hx_release(NULL, last);
    workload_destroy(&load);
    studio_destroy(&room);
}

static void draws_at_extreme_sizes_units_and_places(void **state)
{
    (void)state;
    static const char *const worlds[] = {"unit: 0.00390625", "unit: 16",
                                         "origin: [11900, -11900, 11900]", "outside: solid"};
    static const int32_t sizes[][2] = {{1, 1}, {3, 500}, {1000, 2}, {21, 13}};
    for (size_t i = 0; i < HX_COUNT(worlds) * HX_COUNT(sizes); i++) {
        char text[256];
        (void)snprintf(text, sizeof text,
                       "hexrender: 1\nvoxels: {size: [5, 3, 50], %s, layers: [{z: %d, map: "
                       "['#~###', '#####']}]}\n",
                       worlds[i % 4], i % 4 == 2 ? 11900 : 0);
        studio room = studio_create(config_of_size(sizes[i / 4][0], sizes[i / 4][1]));
        room.style.glyphs = HX_GLYPHS_ASCII;
        hx_scene *scene = scene_of(text);
        for (int turn = 0; turn < 12; turn++) {
            const double far = (turn % 3 - 1) * (i % 4 == 3 ? 0 : 11999);
            hx_shot shot = turn < 6 ? plan_shot()
                                    : standing(HX_CAMERA_TACTICAL, far + 0.5, 0.5 - far, far + 1);
            shot.sliced = turn % 2 == 0;
            shot.slice_m = (turn % 3 - 1) * 12000 * HX_ONE;
            studio_draw(&room, scene, shot);
            for (int32_t cell = 0; cell < room.frame->columns * room.frame->rows; cell++) {
                assert_in_range(room.frame->cells[cell].glyph, ' ', '~');
            }
        }
        hx_scene_destroy(scene);
        studio_destroy(&room);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stacks_its_glyphs_in_every_style),
        cmocka_unit_test(shows_walls_thinner_than_a_cell),
        cmocka_unit_test(cuts_at_the_slice),
        cmocka_unit_test(shows_torches_over_the_slice_but_not_upstairs),
        cmocka_unit_test(shows_doors_but_not_secret_ones),
        cmocka_unit_test(is_labelled_with_its_height_and_live_until_paused),
        cmocka_unit_test(keeps_crops_off_its_labels_and_shows_chalk_on_the_floor),
        cmocka_unit_test(keeps_the_player_in_view_and_the_picture_full),
        cmocka_unit_test(scrolls_without_shimmer),
        cmocka_unit_test(walking_changes_few_cells),
        cmocka_unit_test(draws_at_extreme_sizes_units_and_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
