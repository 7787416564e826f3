/* What a picture must show, however its look is tuned. */
#include "render/probe.h"
#include "tests/render/fixture.h"

enum { COLUMNS = 64, ROWS = 24 };

#define UNLIT "hexrender: 1\nambient: 0\nlantern: 0\n"
#define MATTE "materials: {matte: {class: plain, reflectance: 0.5}}\n"

/* The player faces a wall across the room, at y = 6, and a light is behind it. */
#define DIVIDED(material) \
    UNLIT "voxels: {size: [7, 11, 4], outside: solid,\n" \
          "  boxes: [{from: [0, 6, 0], to: [7, 7, 4], material: " material "}]}\n" \
          "player: {at: [3.5, 0.5, 0], pitch: -10}\n" \
          "lights: [{at: [3.5, 7.5, 2], level: 23, flame: false}]\n"

/* A room of one untextured material, 4 m high, with the eye at its middle height. */
#define MATTE_ROOM(pitch) \
    MATTE "grid: {map: ['#######', '#.....#', '#.....#', '#..@..#', '#.....#', '#.....#', " \
          "'#######'],\n  height: 4, wall: matte, floor: matte, ceiling: matte}\n" \
          "player: {eye: 2, height: 2.2, pitch: " pitch "}\n"

static int set_up(void **state)
{
    static studio made;
    made = studio_create(config_of_size(COLUMNS, ROWS));
    *state = &made;
    return 0;
}

static int tear_down(void **state)
{
    studio_destroy(*state);
    return 0;
}

static hx_rgb tone_at(const studio *made, int32_t x, int32_t y)
{
    const hx_tones *tones = &made->renderer->tones;
    return (hx_rgb)tones->color[y * tones->stride + x];
}

typedef struct light_range {
    int32_t least, most;
} light_range;

/* Over the surfaces that are seen within a box of voxels, of which there must be some. */
static light_range light_within(const studio *made, hx_box box)
{
    const hx_samples *samples = hx_renderer_samples(made->renderer);
    const hx_surfaces *seen = &samples->opaque;
    light_range range = {INT32_MAX, -1};
    for (int32_t i = 0; i < samples->stride * samples->height; i++) {
        const hx_vec3 at = {{seen->position[0][i], seen->position[1][i], seen->position[2][i]}};
        if (seen->material[i] != HX_AIR && hx_box_holds(box, hx_vec3_floor(at))) {
            const int32_t light = seen->light[0][i] + seen->light[1][i] + seen->light[2][i];
            range = (light_range){hx_min(range.least, light), hx_max(range.most, light)};
        }
    }
    assert_true(range.most >= 0);
    return range;
}

static void light_passes_grates_and_glass_but_no_wall(void **state)
{
    const hx_box near_side = {{{-1, -1, -1}}, {{8, 7, 5}}}, floor = {{{2, 4, -1}}, {{5, 5, 0}}};
    static const char *const shut[] = {DIVIDED("stone"), DIVIDED("door")};
    static const char *const open[] = {DIVIDED("grate"), DIVIDED("glass")};
    for (size_t i = 0; i < 2; i++) {
        studio_draw_text(*state, shut[i]);
        assert_int_equal(light_within(*state, near_side).most, 0);
        studio_draw_text(*state, open[i]);
        assert_true(light_within(*state, floor).least > 0);
    }
}

static void a_pillar_casts_a_shadow(void **state)
{
    studio_draw_text(*state, UNLIT "voxels: {size: [9, 11, 4], outside: solid,\n"
                                   "  boxes: [{from: [4, 6, 0], to: [5, 7, 4], material: stone}]}\n"
                                   "player: {at: [4.5, 0.5, 0], pitch: -10}\n"
                                   "lights: [{at: [4.5, 8.5, 2], level: 23}]\n");
    assert_int_equal(light_within(*state, (hx_box){{{4, 4, -1}}, {{5, 6, 0}}}).most, 0);
    assert_true(light_within(*state, (hx_box){{{2, 5, -1}}, {{3, 6, 0}}}).least > 0);
}

static void with_no_ambient_and_no_lantern_nothing_shows(void **state)
{
    studio *made = *state;
    const uint64_t brick = studio_draw_text(made, DIVIDED("brick"));
    assert_int_equal(studio_draw_text(made, DIVIDED("marble")), brick);
    const hx_measures measures = hx_frame_measure(made->frame);
    assert_int_equal(measures.floor_cells, 0);
    assert_in_range(measures.mean_luminance, 0, HX_WHITE_LUMINANCE / 100);
}

/* One spot on a wall, as a white light is moved away from it and made dimmer. */
static void light_comes_in_at_most_24_levels(void **state)
{
    (void)state;
    studio made = studio_create(config_of_size(1, 1));
    bool seen[256] = {false};
    int32_t levels = 0;
    for (int32_t i = 0; i < 240; i++) {
        char text[512];
        (void)snprintf(text, sizeof text,
                       UNLIT MATTE_ROOM("0") "lights: [{at: [3.5, %d.%d, 2], level: %d, "
                                             "color: '#ffffff', flame: false}]\n",
                       1 + i % 10 / 2, 4 + i % 2 * 5, i / 10);
        hx_scene *scene = scene_of(text);
        hx_shot shot = hx_shot_defaults();
        shot.fov = HX_DEGREES(1);
        studio_draw(&made, scene, shot);
        const int32_t green = hx_rgb_channel(tone_at(&made, 0, 0), 1);
        levels += !seen[green];
        seen[green] = true;
        hx_scene_destroy(scene);
    }
    assert_in_range(levels, 12, HX_MAX_LIGHT_LEVEL + 1);
    studio_destroy(&made);
}

/* The mean, as hues are rounded to a few steps. */
static hx_linear mean_tone(const studio *made)
{
    hx_linear sum = {0};
    for (int32_t i = 0; i < COLUMNS * 2 * ROWS; i++) {
        sum = hx_linear_add(sum, hx_linear_from_rgb(tone_at(made, i % COLUMNS, i / COLUMNS)));
    }
    return hx_linear_scale(sum, HX_ONE / (COLUMNS * 2 * ROWS));
}

/* The lantern lights floor and ceiling alike. */
static void tops_are_warmer_and_brighter_than_undersides(void **state)
{
    studio_draw_text(*state, "hexrender: 1\nambient: 0\nlantern: 14\n" MATTE_ROOM("-90"));
    const hx_linear top = mean_tone(*state);
    studio_draw_text(*state, "hexrender: 1\nambient: 0\nlantern: 14\n" MATTE_ROOM("90"));
    const hx_linear underside = mean_tone(*state);
    assert_true(hx_linear_luminance(top) > 1.1 * hx_linear_luminance(underside));
    assert_true((double)top.r / top.b > (double)underside.r / underside.b);
}

static void corners_are_darker_than_the_middle_of_an_evenly_lit_floor(void **state)
{
    studio_draw_text(*state, "hexrender: 1\nambient: 18\nlantern: 0\n" MATTE_ROOM("-90"));
    const double middle = wcag_luminance(tone_at(*state, COLUMNS / 2, ROWS));
    for (int corner = 0; corner < 4; corner++) {
        const hx_rgb tone =
            tone_at(*state, corner % 2 * (COLUMNS - 1), corner / 2 * (2 * ROWS - 1));
        assert_near(wcag_luminance(tone) / middle, 0.75, 0.2);
    }
}

static hx_rgb fog_of(studio *made, const char *stratum)
{
    char text[256];
    (void)snprintf(text, sizeof text, ROOM "player: {at: [4, 4, 0]}\nstratum: %s\n", stratum);
    studio_draw_text(made, text);
    return HX_CELL_RGB(made->frame->cells[ROWS * 3 / 4 * COLUMNS + COLUMNS / 2].bg);
}

static void each_stratum_has_its_own_fog(void **state)
{
    const hx_linear brown = hx_linear_from_rgb(fog_of(*state, "shallows"));
    assert_true(brown.r > brown.g && brown.g > brown.b);
    const hx_linear teal = hx_linear_from_rgb(fog_of(*state, "works"));
    assert_true(teal.g > teal.r && teal.b > teal.r);
    const hx_linear violet = hx_linear_from_rgb(fog_of(*state, "deep"));
    assert_true(violet.b > violet.r && violet.r > violet.g);
    assert_true(wcag_luminance(fog_of(*state, "surface")) > 0.3);
}

static void a_games_own_light_replaces_the_computed_light(void **state)
{
#define CELL(settings, light) \
    settings "lantern: 0\nplayer: {at: [0.5, 0.5, 0], pitch: -90}\n" \
             "voxels: {size: [1, 1, 3], outside: solid, chunks: [{at: [0, 0, 0], " \
             "size: [1, 1, 3], materials: AAAA, light: " light "}]}\n"
    const hx_box everywhere = {{{-1, -1, -1}}, {{2, 2, 4}}};
    studio_draw_text(*state, CELL("hexrender: 1\nambient: 23\n", "AAAA"));
    assert_int_equal(light_within(*state, everywhere).most, 0);
    /* Levels 8 and 20. */
    studio_draw_text(*state, CELL("hexrender: 1\nambient: 0\n", "CAgI"));
    const light_range dim = light_within(*state, everywhere);
    studio_draw_text(*state, CELL("hexrender: 1\nambient: 0\n", "FBQU"));
    assert_true(dim.least > 0 && light_within(*state, everywhere).least > dim.most);
}

static void owners_name_the_material(void **state)
{
    studio *made = *state;
    hx_scene *scene = scene_of("hexrender: 1\nplayer: {at: [4.5, 0.5, 1]}\n"
                               "voxels: {size: [9, 9, 4], boxes: [\n"
                               "  {from: [0, 0, 0], to: [9, 9, 1], material: wood},\n"
                               "  {from: [3, 6, 1], to: [6, 7, 4], material: brick}]}\n");
    studio_draw(made, scene, hx_shot_defaults());
    const hx_owner *owners = made->frame->owners;
    assert_int_equal(HX_OWNER_KIND(owners[0]), HX_OWNER_BACKDROP);
    assert_int_equal(owners[(ROWS / 2 - 2) * COLUMNS + COLUMNS / 2 - 3],
                     HX_OWNER(HX_OWNER_MATERIAL, hx_scene_find_material(scene, "brick")));
    assert_int_equal(owners[(ROWS - 3) * COLUMNS + COLUMNS / 2],
                     HX_OWNER(HX_OWNER_MATERIAL, hx_scene_find_material(scene, "wood")));
    hx_scene_destroy(scene);
}

/* The level that a probe gives for a lit actor, in a room of 8 m cut into so many voxels. */
static int32_t probed_level(studio *made, const char *world)
{
    draft text = {0};
    append(&text,
           "hexrender: 1\nambient: 0\nlantern: 0\nplayer: {at: [4, 1, 0]}\n"
           "actors: [{species: cable-rat, at: [4, 6, 0]}]\nlights: [{at: [5, 6, 1], level: 9}]\n",
           1);
    append(&text, world, 1);
    hx_scene *scene = scene_of(text.items);
    hx_release(NULL, text.items);
    studio_draw(made, scene, hx_shot_defaults());
    assert_int_equal(made->frame->mark_count, 1);
    const hx_mark mark = made->frame->marks[0];
    const hx_probe probe = hx_renderer_probe(made->renderer, made->frame, mark.column, mark.row);
    assert_int_equal(probe.thing, mark.thing);
    hx_scene_destroy(scene);
    return probe.light_level;
}

static void a_things_light_is_probed_alike_at_any_size_of_voxel(void **state)
{
    const int32_t level = probed_level(*state, "voxels: {size: [8, 8, 3], outside: solid}\n");
    assert_true(level > 4);
    assert_int_equal(
        probed_level(*state, "voxels: {size: [32, 32, 12], unit: 0.25, outside: solid}\n"), level);
}

static void assert_cell_suits(hx_cell cell, hx_style style)
{
    assert_in_range(cell.glyph, ' ', style.glyphs == HX_GLYPHS_ASCII ? '~' : UINT16_MAX);
    assert_in_range(cell.bold, 0, cell.glyph != ' ');
    if (style.depth == HX_COLOR_NONE) {
        assert_true(cell.fg == HX_PLAIN_FG && cell.bg == HX_PLAIN_BG);
        return;
    }
    assert_true(cell.glyph != ' ' || cell.fg == cell.bg);
    static const uint32_t indices[][2] = {{0, 0}, {16, 255}, {0, 15}};
    assert_in_range(HX_CELL_INDEX(cell.fg), indices[style.depth][0], indices[style.depth][1]);
    assert_in_range(HX_CELL_INDEX(cell.bg), indices[style.depth][0], indices[style.depth][1]);
}

static void cells_keep_to_their_style(void **state)
{
    studio *made = *state;
    hx_scene *scene = scene_of(BUSY_SCENE);
    for (int32_t i = 0; i < 24; i++) {
        made->style.depth = (hx_color_depth)(i % 4);
        made->style.glyphs = (hx_glyph_set)(i / 4 % 2);
        studio_draw(made, scene, shot_at(tenths(i / 8 * 6)));
        int32_t inked = 0;
        for (int32_t cell = 0; cell < COLUMNS * ROWS; cell++) {
            assert_cell_suits(made->frame->cells[cell], made->style);
            inked += made->frame->cells[cell].glyph != ' ';
        }
        assert_true(inked > COLUMNS * ROWS / 4);
    }
    hx_scene_destroy(scene);
}

static void an_eye_in_a_wall_looks_from_the_nearest_opening(void **state)
{
    studio *made = *state;
    hx_scene *scene = scene_of("hexrender: 1\nvoxels: {size: [8, 8, 4], outside: solid}\n");
    hx_shot shot = hx_shot_defaults();
    shot.pose = (hx_pose){.given = HX_POSE_AT, .at = {{4 * HX_ONE, -HX_ONE, 0}}};
    studio_draw(made, scene, shot);
    assert_true(made->frame->eye_moved);
    assert_in_range(hx_renderer_view(made->renderer)->centre.origin.y, 0, HX_ONE);
    assert_true(hx_frame_measure(made->frame).floor_cells > 0);
    shot.pose.at.y = HX_ONE;
    studio_draw(made, scene, shot);
    assert_false(made->frame->eye_moved);
    shot.pose.at.y = -50 * HX_ONE;
    hx_error err;
    assert_int_equal(hx_renderer_prepare(made->renderer, scene, &shot, &err), HX_ERROR_INVALID);
    assert_non_null(strstr(err.message, "buried in stone"));
    hx_scene_destroy(scene);
}

/* Every corner is between the clip planes and on the screen, and the model is not a speck. */
static void assert_fills_view(const hx_view *view, hx_box model)
{
    double widest = 0;
    for (int corner = 0; corner < 8; corner++) {
        hx_vec3 point;
        for (int axis = 0; axis < 3; axis++) {
            point.axis[axis] = (corner >> axis & 1 ? model.to : model.from).axis[axis] * HX_ONE;
        }
        hx_projection seen;
        assert_true(hx_view_project(view, point, &seen));
        widest = fmax(widest, fmax(fabs(seen.x / 32768.0 / view->width - 1),
                                   fabs(seen.y / 32768.0 / view->height - 1)));
    }
    assert_near(widest, 0.85, 0.15);
}

static void a_framed_model_is_wholly_in_the_picture_from_any_side(void **state)
{
    static const hx_ivec3 sizes[] = {{{1, 1, 1}}, {{70, 5, 9}}, {{3, 3, 200}}, {{600, 600, 2}}};
    for (size_t i = 0; i < HX_COUNT(sizes); i++) {
        const hx_box model = {.to = sizes[i]};
        hx_scene *scene = NULL;
        assert_done(hx_scene_create(NULL, &scene, NULL));
        const hx_world_shape shape = {.bounds = hx_box_grow(model, 7), .unit_m = HX_ONE};
        assert_done(hx_scene_shape_world(scene, &shape, NULL));
        assert_done(hx_scene_fill(scene, model, HX_STONE, NULL));
        assert_done(hx_scene_finish(scene, NULL));
        hx_shot shot = hx_shot_defaults();
        for (int32_t yaw = 0; yaw < 360; yaw += 15) {
            shot.pose = (hx_pose){.given = HX_POSE_YAW, .yaw = hx_angle_from_degrees(yaw * HX_ONE)};
            const studio *made = *state;
            assert_done(hx_renderer_prepare(made->renderer, scene, &shot, NULL));
            assert_fills_view(hx_renderer_view(made->renderer), model);
        }
        hx_scene_destroy(scene);
    }
}

#define LOOK_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOOK_TEST(light_passes_grates_and_glass_but_no_wall),
        LOOK_TEST(a_pillar_casts_a_shadow),
        LOOK_TEST(with_no_ambient_and_no_lantern_nothing_shows),
        cmocka_unit_test(light_comes_in_at_most_24_levels),
        LOOK_TEST(tops_are_warmer_and_brighter_than_undersides),
        LOOK_TEST(corners_are_darker_than_the_middle_of_an_evenly_lit_floor),
        LOOK_TEST(each_stratum_has_its_own_fog),
        LOOK_TEST(a_games_own_light_replaces_the_computed_light),
        LOOK_TEST(owners_name_the_material),
        LOOK_TEST(a_things_light_is_probed_alike_at_any_size_of_voxel),
        LOOK_TEST(cells_keep_to_their_style),
        LOOK_TEST(an_eye_in_a_wall_looks_from_the_nearest_opening),
        LOOK_TEST(a_framed_model_is_wholly_in_the_picture_from_any_side),
    };
    return cmocka_run_group_tests_name("look", tests, NULL, NULL);
}
