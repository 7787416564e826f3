/* Scenes that go on from other scenes. */
#include "tests/level/fixture.h"

static hx_change change_of(hx_thing_kind kind, const char *id, hx_micros time, unsigned fields)
{
    hx_change change = {.time = time, .thing = hx_thing_defaults(kind), .fields = fields};
    change.thing.id = id;
    return change;
}

static hx_scene *derive(const hx_scene *scene, hx_micros since, const hx_change *change)
{
    hx_scene *derived = NULL;
    hx_error err;
    assert_ok(hx_scene_derive(scene, since, &derived, &err), err);
    assert_ok(hx_scene_add_change(derived, change, &err), err);
    assert_ok(hx_scene_finish(derived, &err), err);
    return derived;
}

static void advance(hx_scene **scene, hx_micros since, const hx_change *change)
{
    hx_scene *next = derive(*scene, since, change);
    hx_scene_destroy(*scene);
    *scene = next;
}

#define GATED MAP "    #####\n    #*$.#\n    ##+##\n    #...#\n    #.@.#\n    #####\n"

static void draws_as_the_same_scene_written_out(void **state)
{
    (void)state;
    studio warm = studio_create(config_of_size(60, 20));
    hx_scene *shut = scene_of(GATED);
    hx_change open = change_of(HX_THING_DOOR, "door-1", 0, HX_FIELD_OPEN);
    open.thing.open = true;
    hx_scene *opened = derive(shut, 0, &open);
    hx_change light = change_of(HX_THING_LIGHT, NULL, 0, HX_FIELD_AT);
    light.thing.at = metres(1.5, 2.5, 1);
    hx_scene *lit = derive(opened, 0, &light);
    const uint64_t hashes[] = {studio_draw(&warm, shut, hx_shot_defaults()),
                               studio_draw(&warm, opened, hx_shot_defaults()),
                               studio_draw(&warm, lit, hx_shot_defaults())};
    assert_false(warm.renderer->moment.scene_changed);
    assert_int_equal(warm.renderer->moment.changed_count, 0);
    assert_int_not_equal(hashes[0], hashes[1]);
    assert_int_not_equal(hashes[1], hashes[2]);

    assert_int_equal(studio_draw(&warm, shut, hx_shot_defaults()), hashes[0]);
    assert_int_equal(warm.renderer->moment.changed_count, 1);
    assert_int_equal(hx_box_volume(warm.renderer->moment.changed[0]), 2);
    assert_in_range(hx_box_size(warm.renderer->sources.changes.items[0]).x, 1, 40);

    assert_int_equal(
        studio_draw_text(&warm, GATED "ticks: [{time: 0, doors: [{id: door-1, open: true}]}]"),
        hashes[1]);
    assert_int_equal(
        studio_draw_text(
            &warm, GATED
            "ticks: [{time: 0, doors: [{id: door-1, open: true}], lights: [{at: [1.5, 2.5, 1]}]}]"),
        hashes[2]);
    assert_int_equal(hx_scene_find_thing(opened, "light-2"), -1);
    assert_int_equal(hx_scene_find_thing(lit, "light-2"), thing_index(lit, "light-2"));
    hx_scene_destroy(shut);
    hx_scene_destroy(opened);
    hx_scene_destroy(lit);
    studio_destroy(&warm);
}

static void things_that_are_not_named_keep_their_ticks(void **state)
{
    (void)state;
    studio made = studio_create(config_of_size(60, 20));
    hx_scene *original =
        scene_of(BUSY_SCENE "  - {time: 1.3, paused: true}\n  - {time: 1.5, paused: false}\n");
    hx_scene *scene = hx_scene_retain(original);
    for (int32_t tenth = 0; tenth < 18; tenth++) {
        advance(&scene, tenth * HX_STEP_MICROS,
                &(hx_change){.kind = HX_CHANGE_NONE, .time = tenth * HX_STEP_MICROS});
        const hx_shot shot = shot_at((hx_time){2 * tenth + 1, 20});
        assert_int_equal(studio_draw(&made, scene, shot), studio_draw(&made, original, shot));
    }
    hx_scene_destroy(scene);
    hx_scene_destroy(original);
    studio_destroy(&made);
}

static void a_named_thing_glides_on_from_where_it_was(void **state)
{
    (void)state;
    hx_scene *scene = scene_of(BUSY_SCENE);
    hx_change move = change_of(HX_THING_LIGHT, "wisp", 300000, HX_FIELD_AT);
    move.thing.at = metres(5, 1.5, 1.5);
    advance(&scene, 100000, &move);
    const size_t wisp = thing_index(scene, "wisp");
    assert_at(hx_scene_presence(scene, wisp, 100000).at, 5, 3.5, 1.5);
    assert_at(hx_scene_presence(scene, wisp, 200000).at, 5, 2.5, 1.5);
    assert_non_null(hx_scene_presence(scene, wisp, HX_SECOND).state);

    const hx_change lock = change_of(HX_THING_DOOR, "gate", 200000, HX_FIELD_OPEN);
    advance(&scene, 200000, &lock);
    hx_moment moment = {0};
    assert_done(hx_moment_seek(&moment, scene, tenths(6), NULL));
    assert_int_equal(hx_world_at(moment.world, (hx_ivec3){{5, 6, 0}}), HX_DOOR);
    assert_int_equal(hx_world_at(moment.world, (hx_ivec3){{6, 5, 0}}),
                     hx_scene_find_material(scene, "glass"));
    hx_moment_release(&moment);
    hx_scene_destroy(scene);
}

static void restyle_at_random(hx_scene *scene, uint32_t *seed)
{
    const hx_rgb color = (hx_rgb)hx_random_between(seed, 0, 0xFFFFFF);
    hx_material material = scene->materials.items[HX_FLAGSTONE];
    hx_species species = scene->species.items[hx_scene_find_species(scene, "cable-rat")];
    hx_settings settings = scene->settings;
    material.reflectance = hx_linear_from_rgb(color);
    species.color = color;
    settings.ambient = hx_random_between(seed, 0, 12);
    settings.sky = hx_random_between(seed, 0, 2) == 0;
    const int32_t which = hx_random_between(seed, 0, 20);
    assert_done(which == 0   ? hx_scene_set_material(scene, &material, NULL, NULL)
                : which == 1 ? hx_scene_set_settings(scene, &settings, NULL)
                : which == 2 ? hx_scene_set_species(scene, &species, NULL)
                             : HX_OK);
}

static hx_change random_change(const hx_scene *scene, uint32_t *seed, hx_micros time)
{
    static const char *const materials[] = {"air",   "air",   "stone", "stone",
                                            "glass", "water", "lava"};
    static const char *const lights[] = {"lamp", "a", "b", NULL};
    const int32_t which = hx_random_between(seed, 0, 3);
    hx_change change = change_of(HX_THING_DOOR, "gate", time, HX_FIELD_OPEN);
    change.thing.open = hx_random_between(seed, 0, 1) == 1;
    const hx_box box = random_box(seed, (hx_box){{{1, 4, -1}}, {{10, 9, 3}}}, 2);
    if (which == 0) {
        change = change_of(HX_THING_LIGHT, lights[hx_random_between(seed, 0, 3)], time,
                           HX_FIELD_AT | HX_FIELD_LEVEL);
        change.thing.at = hx_voxel_centre(box.from);
        change.thing.level = hx_random_between(seed, 0, 12);
    } else if (which == 1) {
        change.kind = HX_CHANGE_BOX;
        change.box = box;
        change.material =
            (hx_material_id)hx_scene_find_material(scene, materials[hx_random_between(seed, 0, 6)]);
    }
    return change;
}

/* The warm renderer hops among a family of scenes, whose members come and go. */
static void warm_and_cold_renderers_agree(void **state)
{
    (void)state;
    enum { FAMILY = 3 };
    for (uint32_t first_seed = 0; first_seed < 6; first_seed++) {
        uint32_t seed = first_seed;
        studio warm = studio_create(config_of_size(48, 16));
        hx_scene *family[FAMILY] = {
            scene_of(BUSY_SCENE "actors: [{species: cable-rat, at: [6, 4.5, 0]}]\n")};
        for (int i = 1; i < FAMILY; i++) {
            family[i] = hx_scene_retain(family[0]);
        }
        for (int32_t round = 0; round < 40; round++) {
            const hx_micros since = round * 40000;
            hx_scene *next = NULL;
            assert_done(hx_scene_derive(family[hx_random_between(&seed, 0, FAMILY - 1)], since,
                                        &next, NULL));
            restyle_at_random(next, &seed);
            const hx_change change =
                random_change(next, &seed, since + hx_random_between(&seed, 0, 1) * 50000);
            assert_done(hx_scene_add_change(next, &change, NULL));
            assert_done(hx_scene_finish(next, NULL));
            hx_scene **replaced = &family[hx_random_between(&seed, 0, FAMILY - 1)];
            hx_scene_destroy(*replaced);
            *replaced = next;

            const hx_scene *drawn = family[hx_random_between(&seed, 0, FAMILY - 1)];
            const hx_shot shot =
                shot_at((hx_time){since + hx_random_between(&seed, 0, 90000), HX_SECOND});
            studio cold = studio_create(config_of_size(48, 16));
            assert_int_equal(studio_draw(&warm, drawn, shot), studio_draw(&cold, drawn, shot));
            studio_destroy(&cold);
        }
        for (int i = 0; i < FAMILY; i++) {
            hx_scene_destroy(family[i]);
        }
        studio_destroy(&warm);
    }
}

static void a_long_line_of_scenes_does_not_grow(void **state)
{
    (void)state;
    hx_scene *scene = scene_of(GATED);
    const size_t things = scene->things.count;
    for (hx_micros time = 0; time < 1000; time += 2) {
        hx_change change = change_of(HX_THING_SOUND, NULL, time + 1, HX_FIELD_AT);
        advance(&scene, time, &change);
        change = change_of(HX_THING_SOUND, "sound-1", time + 2, 0);
        change.kind = HX_CHANGE_REMOVE;
        advance(&scene, time + 1, &change);
    }
    assert_int_equal(scene->things.count, things + 1);
    assert_in_range(scene->keyframes.count, 1, 2);
    assert_int_equal(atomic_load(&scene->original->references), 1);
    hx_scene_destroy(scene);
}

static void refuses_what_it_cannot_take(void **state)
{
    (void)state;
    hx_scene *scene = scene_of(GATED);
    hx_scene *derived = NULL;
    hx_scene *other = NULL;
    hx_error err;
    assert_int_equal(hx_scene_derive(scene, -1, &derived, &err), HX_ERROR_INVALID);
    assert_done(hx_scene_derive(scene, HX_SECOND, &derived, NULL));
    assert_int_equal(hx_scene_derive(derived, HX_SECOND, &other, &err), HX_ERROR_USAGE);
    assert_int_equal(hx_scene_set_voxel(derived, (hx_ivec3){0}, HX_AIR, &err), HX_ERROR_USAGE);
    assert_int_equal(hx_scene_fill(derived, (hx_box){0}, HX_AIR, &err), HX_ERROR_USAGE);
    hx_change change = change_of(HX_THING_LOOT, "nothing", 0, 0);
    assert_int_equal(hx_scene_add_thing(derived, &change.thing, &err), HX_ERROR_USAGE);
    assert_int_equal(hx_scene_add_change(derived, &change, &err), HX_ERROR_INVALID);
    change.time = HX_SECOND;
    assert_done(hx_scene_add_change(derived, &change, NULL));
    assert_int_equal(hx_scene_finish(derived, &err), HX_ERROR_INVALID);
    assert_error(&err, "nothing has the id", "needs \"at\"");
    hx_scene_destroy(scene);
    hx_scene_destroy(derived);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(draws_as_the_same_scene_written_out),
        cmocka_unit_test(things_that_are_not_named_keep_their_ticks),
        cmocka_unit_test(a_named_thing_glides_on_from_where_it_was),
        cmocka_unit_test(warm_and_cold_renderers_agree),
        cmocka_unit_test(a_long_line_of_scenes_does_not_grow),
        cmocka_unit_test(refuses_what_it_cannot_take),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
