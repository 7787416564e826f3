/* Settings, materials, species, things, ticks, views and paths. */
#include "tests/snap/fixture.h"

static void settings_and_views_are_read(void **state)
{
    (void)state;
    hx_scene *scene = scene_of(ROOM "name: 1984\nstratum: deep\nlantern: 0\nx-editor: {a: [1]}\n"
                                    "player: {eye: 0.5, height: 0.75, step: 0.25}\nactors:\n"
                                    "views: {top: {camera: tactical, pitch: -90}, x-old: 3}\n");
    const hx_settings *settings = hx_scene_settings(scene);
    assert_string_equal(settings->name, "1984");
    assert_int_equal(settings->stratum, HX_DEEP);
    assert_int_equal(settings->ambient, HX_LEVEL_AUTO);
    assert_int_equal(settings->lantern, 0);
    assert_point(((hx_vec3){{settings->eye_m, settings->height_m, settings->step_m}}), 0.5, 0.75,
                 0.25);
    assert_int_equal(hx_scene_census(scene).things[HX_THING_PLAYER], 0);
    size_t count = 0;
    const hx_named_view *views = hx_scene_views(scene, &count);
    assert_int_equal(count, 1);
    assert_int_equal(views->pose.given, HX_POSE_CAMERA | HX_POSE_PITCH);
    assert_int_equal(views->pose.camera, HX_CAMERA_TACTICAL);
    assert_int_equal(views->pose.pitch, 3 * HX_QUARTER_TURN);
    hx_scene_destroy(scene);
}

static void materials_start_from_their_name_or_class(void **state)
{
    (void)state;
    hx_scene *scene = scene_of(
        ROOM "materials:\n"
             "  wood: {color: '#ffffff', glow: 4}\n"
             "  brine: {opacity: 0.75, class: water, reflectance: [0, 0.5, 1], flow: [1, 0, 0]}\n"
             "  veil: {reflectance: 0.25, blocks: [sight, sound], texture: tiles}\n");
    size_t count = 0;
    const hx_material *all = hx_scene_materials(scene, &count);
    const hx_material *wood = &all[hx_scene_find_material(scene, "wood")];
    assert_true(wood->material_class == HX_CLASS_WOOD && wood->glow == 4);
    assert_int_equal(wood->reflectance.g, HX_ONE);
    const hx_material *brine = &all[count - 2], *veil = &all[count - 1];
    assert_int_equal(brine->blocks, hx_material_defaults(HX_CLASS_WATER).blocks);
    assert_int_equal(brine->opacity, HX_FIXED(0.75));
    assert_int_equal(brine->reflectance.g, HX_ONE / 2);
    assert_point(brine->flow, 1, 0, 0);
    assert_int_equal(veil->reflectance.b, HX_ONE / 4);
    assert_int_equal(veil->blocks, HX_BLOCKS_SIGHT | HX_BLOCKS_SOUND);
    assert_int_equal(veil->texture, HX_TEXTURE_TILES);
    hx_scene_destroy(scene);
}

static void species_are_declared_and_restyled(void **state)
{
    (void)state;
    hx_scene *scene = scene_of(ROOM "species:\n"
                                    "  vendric: {mimics: null, height: 2.5}\n"
                                    "  lurker:\n"
                                    "    glyph: ~\n    color: '#A0b1C2'\n    role: threat\n"
                                    "    lethal: yes\n    mimics: eel\n    tell: ripples\n"
                                    "    art: |2\n       o \n      /|\\\n"
                                    "  eel: {}\n");
    size_t count = 0;
    const hx_species *all = hx_scene_species(scene, &count);
    const hx_species *vendric = &all[hx_scene_find_species(scene, "vendric")];
    assert_true(vendric->mimics == NULL && vendric->lethal && vendric->height_m == HX_FIXED(2.5));
    const hx_species *lurker = &all[count - 2];
    assert_true(lurker->glyph == '~' && lurker->color == 0xA0B1C2 && lurker->lethal);
    assert_int_equal(lurker->role, HX_ROLE_THREAT);
    assert_string_equal(lurker->tell, "ripples");
    assert_string_equal(lurker->art, " o\n/|\\");
    hx_scene_destroy(scene);
}

static void every_kind_of_thing_is_read(void **state)
{
    (void)state;
    hx_scene *scene = scene_of(
        ROOM "player: {at: [1, 2, 3], yaw: -90, pitch: 45, posture: prone, status: burning}\n"
             "actors: [{id: a, species: tinker, at: [1, 1, 1], status: [blessed, cursed],\n"
             "          visible: false, secret: true, dying: true, posture: hanging}]\n"
             "loot: [{id: b, name: iron key, at: [1, 1, 1], opens: iron, glyph: '-'}]\n"
             "exits: [{id: c, at: [1, 1, 1], color: '#010203'}]\n"
             "doors: [{id: d, at: [4, 4, 0], lock: iron, open: true, width: 2, height: 3}]\n"
             "lights: [{id: e, at: [1, 1, 1], level: 7, flame: false}]\n"
             "sounds: [{id: f, at: [1, 1, 1], time: 0.25, loudness: 9, caption: drip}]\n"
             "events: [{id: g, time: 2, kind: damage}]\n"
             "particles: [{id: h, kind: dust, at: [1, 1, 1], count: 30}]\n"
             "chalk: [{id: i, at: [1, 1, 1], glyph: '!'}]\n"
             "ropes: [{id: j, from: [1, 1, 3], to: [2, 2, 2], length: 4}]\n"
             "trails: [{id: k, from: [1, 1, 3], to: [2, 2, 2], rise: 0.5, time: 1}]\n"
             "hints: [look up, {key: E, text: open, active: true}]\n"
             "held: wand\npaused: true\n");
    const hx_thing *thing = thing_of(scene, "player");
    assert_true(thing->yaw == 3 * HX_QUARTER_TURN && thing->pitch == HX_QUARTER_TURN / 2);
    assert_true(thing->posture == HX_POSTURE_PRONE && thing->conditions == 1 << HX_BURNING);
    thing = thing_of(scene, "a");
    assert_int_equal(thing->species, hx_scene_find_species(scene, "tinker"));
    assert_int_equal(thing->conditions, 1 << HX_BLESSED | 1 << HX_CURSED);
    assert_true(thing->visibility == HX_HIDDEN && thing->secret && thing->dying);
    assert_int_equal(thing->source.line, 4);
    assert_string_equal(thing_of(scene, "b")->lock, "iron");
    assert_int_equal(thing_of(scene, "b")->glyph, '-');
    assert_int_equal(thing_of(scene, "c")->color, 0x010203);
    thing = thing_of(scene, "d");
    assert_true(thing->open && thing->width_m == 2 * HX_ONE && thing->height_m == 3 * HX_ONE);
    assert_true(thing_of(scene, "e")->level == 7 && !thing_of(scene, "e")->flame);
    assert_true(thing_of(scene, "f")->level == 9 && thing_of(scene, "f")->time == 250000);
    assert_string_equal(thing_of(scene, "f")->name, "drip");
    assert_int_equal(thing_of(scene, "g")->variant, HX_EVENT_DAMAGE);
    thing = thing_of(scene, "h");
    assert_true(thing->variant == HX_PARTICLE_DUST && thing->level == 30);
    assert_int_equal(thing->time, HX_ALWAYS);
    assert_int_equal(thing_of(scene, "i")->glyph, '!');
    assert_point(thing_of(scene, "j")->at, 1, 1, 3);
    assert_point(thing_of(scene, "j")->to, 2, 2, 2);
    assert_int_equal(thing_of(scene, "j")->length_m, 4 * HX_ONE);
    assert_int_equal(thing_of(scene, "k")->height_m, HX_ONE / 2);
    assert_string_equal(thing_of(scene, "hint-1")->name, "look up");
    assert_string_equal(thing_of(scene, "hint-2")->key, "E");
    assert_string_equal(thing_of(scene, "held")->name, "wand");
    assert_true(thing_of(scene, "held")->active && thing_of(scene, "paused")->active);
    hx_scene_destroy(scene);
}

static hx_presence presence(const hx_scene *scene, const char *id, int milliseconds)
{
    return hx_scene_presence(scene, thing_index(scene, id), (hx_micros)milliseconds * 1000);
}

static void ticks_change_things_by_id(void **state)
{
    (void)state;
    hx_scene *scene =
        scene_of(ROOM "player: {at: [1, 1, 0]}\nheld: wand\n"
                      "actors: [{id: rat, species: cable-rat, at: [0, 0, 0], status: burning}]\n"
                      "ticks:\n"
                      "  - {time: 1}\n"
                      "  - time: 2\n"
                      "    actors: [{id: rat, at: [4, 0, 0]}]\n"
                      "    player: {at: [5, 5, 0]}\n"
                      "    teleport: [player]\n"
                      "    sounds: [{at: [0, 0, 0]}, {at: [0, 0, 0], time: 2.5}]\n"
                      "    boxes: [{from: [0, 0, 0], to: [1, 1, 1], material: glass}]\n"
                      "  - {time: 3, remove: [rat], held: null, paused: true}\n");
    assert_point(presence(scene, "rat", 500).at, 0, 0, 0);
    assert_point(presence(scene, "rat", 1500).at, 2, 0, 0);
    assert_int_equal(presence(scene, "rat", 2000).state->conditions, 1 << HX_BURNING);
    assert_null(presence(scene, "rat", 3000).state);
    assert_point(presence(scene, "player", 1900).at, 1, 1, 0);
    assert_point(presence(scene, "player", 2000).at, 5, 5, 0);
    assert_int_equal(thing_of(scene, "sound-1")->time, 2000000);
    assert_int_equal(thing_of(scene, "sound-2")->time, 2500000);
    assert_false(presence(scene, "held", 3000).state->active);
    assert_true(presence(scene, "paused", 3000).state->active);
    hx_moment moment = {0};
    hx_error err;
    assert_ok(hx_moment_seek(&moment, scene, (hx_time){2, 1}, &err), err);
    assert_int_equal(hx_world_at(moment.world, (hx_ivec3){{0, 0, 0}}),
                     hx_scene_find_material(scene, "glass"));
    hx_moment_release(&moment);
    hx_scene_destroy(scene);
}

static void paths_are_read_from_either_syntax(void **state)
{
    static const char *const texts[] = {
        "hexrender-path: 1\nkeys:\n- {time: 0, at: [0, 0, 1], yaw: 270}\n"
        "- {time: 2.5, at: [5, 0, 1], camera: orbit}",
        "{\"hexrender-path\": 1, \"keys\": [{\"time\": 0, \"at\": [0, 0, 1], \"yaw\": 270},"
        "{\"time\": 25e-1, \"at\": [5.0, 0, 1], \"camera\": \"orbit\"}]}",
    };
    (void)state;
    for (size_t i = 0; i < HX_COUNT(texts); i++) {
        hx_path *path = NULL;
        hx_error err;
        assert_ok(hx_read_path(&(hx_file){"a.path", bytes_of(texts[i])}, &path, &err), err);
        assert_int_equal(hx_path_duration(path), 2500000);
        const hx_pose end = hx_path_pose(path, (hx_pose){0}, (hx_time){5, 2});
        assert_point(end.at, 5, 0, 1);
        assert_true(end.yaw == 3 * HX_QUARTER_TURN && end.camera == HX_CAMERA_ORBIT);
        hx_path_destroy(path);
    }
}

static void bad_paths_are_refused(void **state)
{
    static const char *const cases[][3] = {
        {ROOM, "a.path:1:1: ", "this is a scene"},
        {"hexrender-path: 2\n", "a.path:1:17: ", "use a newer hexrender"},
        {"hexrender-path: 1\n", "a.path:1:1: ", "needs the key \"keys\""},
        {"hexrender-path: 1\nkeys: []\n", "a.path:2:7: ", "at least one key"},
        {"hexrender-path: 1\nkeys: [{yaw: 1}]\n", "a.path:2:8: ", "needs the key \"time\""},
        {"hexrender-path: 1\nkeys: [{time: 0, yar: 1}]\n", "a.path:2:18: ", "mean \"yaw\""},
        {"hexrender-path: 1\nkeys:\n- time: 2\n- time: 1\n", "a.path:4:3: ", "order"},
    };
    (void)state;
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        hx_path *path = NULL;
        hx_error err = {.message = "a path"};
        assert_int_not_equal(hx_read_path(&(hx_file){"a.path", bytes_of(cases[i][0])}, &path, &err),
                             HX_OK);
        assert_error(&err, cases[i][1], cases[i][2]);
        assert_null(path);
    }
}

static void names_are_known_in_any_case(void **state)
{
    (void)state;
    assert_true(hx_is_scene_name("a.b/CRYPT.SNAP") && hx_is_scene_name("tower.Vox"));
    assert_true(hx_is_path_name("WALK.Path"));
    assert_false(hx_is_scene_name("a.snap/b") || hx_is_scene_name("snap"));
    assert_false(hx_is_scene_name("walk.path") || hx_is_path_name("crypt.snap"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_and_views_are_read),
        cmocka_unit_test(materials_start_from_their_name_or_class),
        cmocka_unit_test(species_are_declared_and_restyled),
        cmocka_unit_test(every_kind_of_thing_is_read),
        cmocka_unit_test(ticks_change_things_by_id),
        cmocka_unit_test(paths_are_read_from_either_syntax),
        cmocka_unit_test(bad_paths_are_refused),
        cmocka_unit_test(names_are_known_in_any_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
