/* All the overlays at once: in random scenes, and in the shipped ones. */
#include "tests/overlay/fixture.h"

#include "tests/support/program.h"

#define EVERYTHING \
    HALL(BOX("4, 4, 1", "11, 23, 2", "water") BOX("14, 8, 2", "20, 12, 3", "wheat") \
             BOX("8, 14, 2", "11, 17, 6", "gas") BOX("15, 15, 2", "16, 16, 8", "cable") \
                 BOX("1, 23, 2", "23, 24, 8", "moss") BOX("12, 18, 2", "15, 19, 5", "glass")) \
    "stratum: deep\nlights: [{at: [12, 8, 4]}]\n" \
    "particles: [{at: [12, 9, 3]}, {at: [13, 9, 3], kind: dust}, {at: [14, 9, 3], kind: mote}]\n" \
    "trails: [{from: [8, 11, 3], to: [17, 11, 3]}]\n"

static void stands_still_when_asked_and_when_paused(void **state)
{
    studio *room = *state;
    hx_scene *scene = scene_of(EVERYTHING);
    hx_scene *paused = scene_of(EVERYTHING "paused: true");
    assert_int_equal(studio_draw(room, paused, shot_at(tenths(3))),
                     studio_draw(room, paused, shot_at(tenths(47))));
    assert_int_not_equal(studio_draw(room, scene, shot_at(tenths(3))),
                         studio_draw(room, scene, shot_at(tenths(47))));
    room->style.reduced_motion = true;
    assert_int_equal(studio_draw(room, scene, shot_at(tenths(3))),
                     studio_draw(room, scene, shot_at(tenths(47))));
    hx_scene_destroy(scene);
    hx_scene_destroy(paused);
}

static void a_hidden_actor_leaves_no_ripple_or_image(void **state)
{
    assert_int_equal(
        studio_draw_text(*state, EVERYTHING),
        studio_draw_text(
            *state, EVERYTHING
            "actors: [{species: cable-rat, at: [9, 10, 2], status: burning, visible: false},"
            " {species: warden, at: [15, 9, 2], visible: false}]"));
}

/* In metres: within the world, or now and then at the limit of what a scene may say. */
static hx_vec3 random_point(uint32_t *seed, const hx_world_shape *shape, int32_t far_in_eight)
{
    const bool far = hx_random_between(seed, 0, 7) < far_in_eight;
    hx_vec3 point;
    for (int axis = 0; axis < 3; axis++) {
        point.axis[axis] =
            far ? hx_random_between(seed, -1, 1) * (HX_MAX_COORDINATE - 1) * HX_ONE
                : hx_mul(hx_random_between(seed, shape->bounds.from.axis[axis] * HX_ONE,
                                           shape->bounds.to.axis[axis] * HX_ONE - 1),
                         shape->unit_m);
    }
    return point;
}

static void add_random_things(hx_scene *scene, uint32_t *seed, hx_micros now)
{
    static const hx_thing_kind kinds[] = {HX_THING_ROPE, HX_THING_TRAIL, HX_THING_PARTICLE,
                                          HX_THING_CHALK, HX_THING_SOUND};
    for (size_t i = 0; i < 4 * HX_COUNT(kinds); i++) {
        hx_thing thing = hx_thing_defaults(kinds[i % HX_COUNT(kinds)]);
        thing.at = random_point(seed, &scene->shape, 1);
        thing.to = random_point(seed, &scene->shape, 2);
        thing.length_m = thing.height_m =
            HX_MAX_COORDINATE * HX_ONE >> hx_random_between(seed, 0, 30);
        if (thing.kind == HX_THING_PARTICLE) {
            thing.variant = hx_random_between(seed, HX_PARTICLE_SPARK, HX_PARTICLE_MOTE);
        }
        thing.level = hx_random_between(seed, 0, 100);
        if (i % 2 == 0) {
            thing.time = now;
        }
        assert_done(hx_scene_add_thing(scene, &thing, NULL));
    }
}

static hx_scene *random_scene(uint32_t *seed, hx_micros now)
{
    static const char *const names[] = {"water", "gas",  "glass", "grate",
                                        "wheat", "moss", "cable", "stone"};
    hx_world_shape shape = {.unit_m = (HX_ONE / 256) << hx_random_between(seed, 0, 12)};
    const int32_t farthest = (HX_MAX_COORDINATE * HX_ONE) / hx_max(shape.unit_m, HX_ONE) - 25;
    for (int axis = 0; axis < 3; axis++) {
        shape.bounds.from.axis[axis] = hx_random_between(seed, -1, 1) * farthest;
        shape.bounds.to.axis[axis] = shape.bounds.from.axis[axis] + 24;
    }
    hx_scene *scene = NULL;
    hx_settings settings = hx_settings_defaults();
    settings.stratum = (hx_stratum)hx_random_between(seed, HX_WORKS, HX_SURFACE);
    settings.eye_m = shape.unit_m;
    assert_done(hx_scene_create(NULL, &scene, NULL));
    assert_done(hx_scene_set_settings(scene, &settings, NULL));
    assert_done(hx_scene_shape_world(scene, &shape, NULL));
    for (size_t i = 0; i < 3 * HX_COUNT(names); i++) {
        const int32_t id = hx_scene_find_material(scene, names[i % HX_COUNT(names)]);
        hx_material material = scene->materials.items[id];
        material.flow =
            hx_random_between(seed, 0, 1) == 0 ? (hx_vec3){0} : random_point(seed, &shape, 4);
        material.glow = 0;
        assert_done(hx_scene_set_material(scene, &material, NULL, NULL));
        assert_done(hx_scene_fill(
            scene, random_box(seed, shape.bounds, material.blocks & HX_BLOCKS_SIGHT ? 4 : 14),
            (hx_material_id)id, NULL));
    }
    add_random_things(scene, seed, now);
    assert_done(hx_scene_finish(scene, NULL));
    return scene;
}

static void any_scene_is_the_same_by_every_kernel_and_keeps_to_its_glyphs(void **state)
{
    (void)state;
    uint32_t seed = 11;
    for (int32_t round = 0; round < 400; round++) {
        hx_shot shot = shot_at(tenths(round % 2 == 0 ? 10 * HX_MAX_SECONDS : 7));
        hx_scene *scene = random_scene(&seed, (shot.time.numerator - 2) * (HX_SECOND / 10));
        shot.pose = (hx_pose){HX_POSE_YAW | HX_POSE_PITCH | HX_POSE_CAMERA |
                                  (round % 7 == 0 ? 0 : HX_POSE_AT),
                              random_point(&seed, &scene->shape, 0), hx_mix(seed),
                              (hx_angle)hx_random_between(&seed, -4, 4) * (HX_QUARTER_TURN / 4),
                              (hx_camera)(round % 3)};
        shot.fov = round % 11 == 0 ? HX_DEGREES(1.5) : 0;
        hx_renderer_config config =
            config_of_size(hx_random_between(&seed, 1, round % 5 == 0 ? 3 : 70),
                           hx_random_between(&seed, 1, round % 4 == 0 ? 2 : 24));
        studio fast = studio_create(config);
        config.kernel = HX_KERNEL_BASELINE;
        config.threads = 2;
        studio slow = studio_create(config);
        fast.style.depth = (hx_color_depth)hx_random_between(&seed, HX_COLOR_TRUE, HX_COLOR_NONE);
        fast.style.glyphs = (hx_glyph_set)hx_random_between(&seed, 0, 1);
        slow.style = fast.style;
        studio_draw(&slow, scene, shot_at(tenths(3)));
        assert_int_equal(studio_draw(&fast, scene, shot), studio_draw(&slow, scene, shot));
        for (int32_t i = 0; i < config.columns * config.rows; i++) {
            const uint16_t glyph = fast.frame->cells[i].glyph;
            assert_true(glyph == ' ' || hx_glyph_is_narrow(glyph));
            assert_true(glyph < 127 || fast.style.glyphs == HX_GLYPHS_UNICODE);
        }
        studio_destroy(&fast);
        studio_destroy(&slow);
        hx_scene_destroy(scene);
    }
}

static const char *const shipped[] = {"shaft", "field"};

static void the_scenes_open_on_a_threat_loot_and_an_exit(void **state)
{
    (void)state;
    hx_scratch *scratch = hx_scratch_create();
    for (size_t i = 0; i < 2 * HX_COUNT(shipped); i++) {
        char command[200];
        (void)snprintf(command, sizeof command,
                       "hexrender \"$CHECKOUT/scenes/%s.snap\" --color %s --report", shipped[i / 2],
                       i % 2 == 0 ? "truecolor" : "256");
        assert_int_equal(hx_scratch_run(scratch, command), 0);
        assert_true(strtod(strchr(strstr(scratch->out, "floor_share"), ' '), NULL) >= 0.35);
        assert_true(strstr(scratch->out, "\"threat\"") && strstr(scratch->out, "\"loot\"") &&
                    strstr(scratch->out, "\"exit\""));
        assert_non_null(strstr(scratch->out, "\"dropped_overlays\": 0"));
    }
    hx_scratch_destroy(scratch);
}

/* The share of cells that change from frame to frame, over a second of walking north. */
static double churn(studio *room, const hx_scene *scene, hx_fixed speed)
{
    static hx_cell before[120 * 36];
    int32_t changes = 0;
    for (int32_t frame = 0; frame <= 60; frame++) {
        hx_shot shot = shot_at((hx_time){60 + frame, 60});
        shot.pose = hx_scene_pose(scene, shot.time);
        shot.pose.at.y += speed * frame / 60;
        studio_draw(room, scene, shot);
        for (size_t i = 0; i < HX_COUNT(before); i++) {
            changes += frame > 0 && memcmp(&before[i], &room->frame->cells[i], sizeof *before) != 0;
            before[i] = room->frame->cells[i];
        }
    }
    return changes / (60.0 * 120 * 36);
}

static void standing_and_a_walk_through_wheat_change_few_cells(void **state)
{
    hx_scratch *scratch = hx_scratch_create();
    for (size_t i = 0; i < HX_COUNT(shipped); i++) {
        char command[200];
        (void)snprintf(command, sizeof command, "cat \"$CHECKOUT/scenes/%s.snap\"", shipped[i]);
        assert_int_equal(hx_scratch_run(scratch, command), 0);
        hx_scene *scene = scene_of(scratch->out);
        const double still = churn(*state, scene, 0);
        assert_true(still > 0 && still < 0.03);
        if (strcmp(shipped[i], "field") == 0) {
            assert_true(churn(*state, scene, 3 * HX_ONE) < 0.15);
        }
        hx_scene_destroy(scene);
    }
    hx_scratch_destroy(scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(stands_still_when_asked_and_when_paused),
        STUDIO_TEST(a_hidden_actor_leaves_no_ripple_or_image),
        cmocka_unit_test(any_scene_is_the_same_by_every_kernel_and_keeps_to_its_glyphs),
        cmocka_unit_test(the_scenes_open_on_a_threat_loot_and_an_exit),
        STUDIO_TEST(standing_and_a_walk_through_wheat_change_few_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
