#include "tests/support/random_scene.h"

#include <stdio.h>

#include "render/base/hash.h"
#include "render/scene/thing.h"
#include "tests/support/test.h"

enum { MOST_IDS = 200 };

typedef struct maker {
    uint32_t random;
    hx_scene *scene;
    hx_error err;
    char texts[8][1024];
    size_t next_text;
    struct {
        char id[48];
        hx_thing_kind kind;
        bool present;
    } known[MOST_IDS];
    int32_t known_count;
} maker;

static int32_t roll(maker *make, int32_t low, int32_t high)
{
    return hx_random_between(&make->random, low, high);
}

static bool chance(maker *make, int32_t one_in)
{
    return roll(make, 1, one_in) == 1;
}

static int32_t roll_word(maker *make, const char *const *words)
{
    int32_t count = 0;
    while (words[count] != NULL) {
        count++;
    }
    return roll(make, 0, count - 1);
}

/* Lasts for the next seven. */
static char *roll_text(maker *make)
{
    static const char *const pieces[] = {"rat",
                                         "null",
                                         "~",
                                         "true",
                                         "No",
                                         "1.5",
                                         "<<",
                                         " ",
                                         "#",
                                         "#:",
                                         ": ",
                                         "- ",
                                         "\"",
                                         "'",
                                         "\\",
                                         "\n",
                                         "\t",
                                         "\x1b",
                                         "\x7f",
                                         "{",
                                         "]",
                                         ",",
                                         "&a",
                                         "*a",
                                         "!",
                                         "|",
                                         "%",
                                         "\xC3\xA9",
                                         "\xC2\x85",
                                         "\xE2\x80\xA8",
                                         "\xEF\xBB\xBF",
                                         "\xC2\xA0",
                                         "\r\n",
                                         "?",
                                         "---",
                                         "\xEF\xBF\xBF",
                                         "\xF0\x9F\x90\x80"};
    char *text = make->texts[make->next_text++ % HX_COUNT(make->texts)];
    size_t size = 0;
    text[0] = '\0';
    for (int32_t left = chance(make, 20) ? 200 : roll(make, 0, 3); left > 0; left--) {
        const char *piece = pieces[roll(make, 0, HX_COUNT(pieces) - 1)];
        size += (size_t)snprintf(text + size, sizeof make->texts[0] - size, "%s", piece);
    }
    return text;
}

static const char *roll_name(maker *make, int32_t number)
{
    char *text = roll_text(make);
    (void)snprintf(text + strlen(text), 16, "%d", number);
    return text;
}

static hx_vec3 roll_point(maker *make)
{
    const int32_t far = chance(make, 8) ? HX_MAX_COORDINATE * HX_ONE : 8 * HX_ONE;
    hx_vec3 point;
    for (int axis = 0; axis < 3; axis++) {
        point.axis[axis] = roll(make, -far, far);
    }
    return point;
}

static hx_angle roll_angle(maker *make, int32_t most)
{
    return hx_angle_from_degrees(roll(make, -most * HX_ONE, most * HX_ONE));
}

static uint32_t roll_glyph(maker *make)
{
    return chance(make, 4) ? 0x2726 : (uint32_t)roll(make, '!', '~');
}

static void make_settings(maker *make)
{
    hx_settings settings = hx_settings_defaults();
    if (!chance(make, 4)) {
        settings.name = roll_text(make);
        settings.stratum = (hx_stratum)roll_word(make, hx_stratum_names);
        settings.ambient = roll(make, HX_LEVEL_AUTO, HX_MAX_LIGHT_LEVEL);
        settings.lantern = roll(make, HX_LEVEL_AUTO, HX_MAX_LIGHT_LEVEL);
        settings.sky = chance(make, 2);
        settings.eye_m = roll(make, 1, 100 * HX_ONE);
        settings.height_m = roll(make, 1, 100 * HX_ONE);
        settings.step_m = roll(make, 0, HX_ONE);
        settings.radius_m = roll(make, 0, 2 * HX_ONE);
    }
    assert_ok(hx_scene_set_settings(make->scene, &settings, &make->err), make->err);
}

static void make_material(maker *make, int32_t number)
{
    hx_material material =
        hx_material_defaults((hx_material_class)roll_word(make, hx_material_class_names));
    material.name = chance(make, 6) ? "moss" : roll_name(make, number);
    if (chance(make, 2)) {
        material.reflectance = hx_linear_from_rgb((hx_rgb)roll(make, 0, 0xFFFFFF));
    } else if (chance(make, 2)) {
        material.reflectance.g = roll(make, 0, HX_ONE);
        material.texture = (hx_texture)roll_word(make, hx_texture_names);
        material.glow = roll(make, 0, HX_MAX_LIGHT_LEVEL);
        material.opacity = roll(make, 0, HX_ONE);
        material.flow = roll_point(make);
        material.blocks = (unsigned)roll(make, 0, 15);
    }
    assert_ok(hx_scene_set_material(make->scene, &material, NULL, &make->err), make->err);
}

static void make_species(maker *make, int32_t number)
{
    static const char *const arts[] = {NULL, "o", "\n \\#/\n\n\"\xC3\xA9:\n"};
    hx_species species = hx_species_defaults();
    species.name = chance(make, 3) ? "vendric" : roll_name(make, number);
    species.glyph = roll_glyph(make);
    species.color = (hx_rgb)roll(make, 0, 0xFFFFFF);
    species.role = (hx_role)roll(make, HX_ROLE_NEUTRAL, HX_ROLE_THREAT);
    species.lethal = chance(make, 2);
    species.mimics = chance(make, 2) ? "warden" : NULL;
    species.tell = chance(make, 2) ? roll_text(make) : NULL;
    species.art = arts[roll(make, 0, 2)];
    species.height_m = roll(make, 1, 100 * HX_ONE);
    assert_ok(hx_scene_set_species(make->scene, &species, &make->err), make->err);
}

static hx_box roll_box(maker *make)
{
    hx_box box = make->scene->shape.bounds;
    for (int axis = 0; axis < 3; axis++) {
        box.from.axis[axis] = roll(make, box.from.axis[axis], box.to.axis[axis] - 1);
        box.to.axis[axis] = roll(make, box.from.axis[axis] + 1, box.to.axis[axis]);
    }
    return box;
}

/* Few enough that no block holds too many. */
static hx_material_id roll_material(maker *make)
{
    return (hx_material_id)roll(make, 0, hx_min((int32_t)make->scene->materials.count - 1, 200));
}

static void scatter(maker *make, hx_box box, hx_layer layer)
{
    hx_ivec3 voxel = box.from;
    do {
        const uint8_t level = (uint8_t)roll(make, 0, HX_MAX_LIGHT_LEVEL);
        assert_ok(layer == HX_LAYER_LIGHT
                      ? hx_scene_set_light_row(make->scene, voxel, &level, 1, &make->err)
                      : hx_scene_set_voxel(make->scene, voxel, roll_material(make), &make->err),
                  make->err);
    } while (hx_box_next(box, &voxel));
}

static void make_world(maker *make)
{
    static const hx_material_id outsides[] = {HX_AIR, HX_AIR, HX_STONE, HX_VAULT};
    hx_world_shape shape = {.kind = (hx_world_kind)roll(make, HX_WORLD_VOXELS, HX_WORLD_GRID)};
    shape.unit_m = chance(make, 2) ? HX_ONE : roll(make, HX_ONE / 8, 16 * HX_ONE);
    shape.outside = outsides[roll(make, 0, 3)];
    const int32_t longest = chance(make, 2) ? 8 : 70;
    for (int axis = 0; axis < 3; axis++) {
        shape.bounds.from.axis[axis] = roll(make, -longest / 2, 0);
        shape.bounds.to.axis[axis] = shape.bounds.from.axis[axis] + roll(make, 1, longest);
    }
    assert_ok(hx_scene_shape_world(make->scene, &shape, &make->err), make->err);
    for (int32_t left = roll(make, 0, 8); left > 0; left--) {
        const hx_box box = chance(make, 8) ? shape.bounds : roll_box(make);
        if (chance(make, 4)) {
            scatter(make, box, (hx_layer)roll(make, HX_LAYER_MATERIALS, HX_LAYER_LIGHT));
        } else {
            assert_ok(hx_scene_fill(make->scene, box, roll_material(make), &make->err), make->err);
        }
    }
}

/* From the manual's table of things. */
static const unsigned fields_of[HX_THING_KIND_COUNT] = {
    [HX_THING_PLAYER] = HX_FIELD_AT | HX_FIELD_YAW | HX_FIELD_PITCH | HX_FIELD_POSTURE |
                        HX_FIELD_CONDITIONS | HX_FIELD_VARIANT,
    [HX_THING_ACTOR] = HX_FIELD_AT | HX_FIELD_SPECIES | HX_FIELD_NAME | HX_FIELD_POSTURE |
                       HX_FIELD_CONDITIONS | HX_FIELD_VISIBILITY | HX_FIELD_SECRET | HX_FIELD_DYING,
    [HX_THING_LOOT] = HX_FIELD_AT | HX_FIELD_NAME | HX_FIELD_LOCK | HX_FIELD_SECRET |
                      HX_FIELD_MINOR | HX_FIELD_GLYPH | HX_FIELD_COLOR,
    [HX_THING_EXIT] = HX_FIELD_AT | HX_FIELD_NAME | HX_FIELD_SECRET | HX_FIELD_VISIBILITY |
                      HX_FIELD_GLYPH | HX_FIELD_COLOR,
    [HX_THING_DOOR] = HX_FIELD_AT | HX_FIELD_NAME | HX_FIELD_OPEN | HX_FIELD_LOCK |
                      HX_FIELD_SECRET | HX_FIELD_WIDTH | HX_FIELD_HEIGHT,
    [HX_THING_LIGHT] = HX_FIELD_AT | HX_FIELD_LEVEL | HX_FIELD_COLOR | HX_FIELD_FLAME,
    [HX_THING_SOUND] = HX_FIELD_AT | HX_FIELD_TIME | HX_FIELD_LEVEL | HX_FIELD_NAME,
    [HX_THING_EVENT] = HX_FIELD_VARIANT | HX_FIELD_TIME | HX_FIELD_NAME,
    [HX_THING_PARTICLE] =
        HX_FIELD_AT | HX_FIELD_VARIANT | HX_FIELD_TIME | HX_FIELD_LEVEL | HX_FIELD_COLOR,
    [HX_THING_CHALK] = HX_FIELD_AT | HX_FIELD_GLYPH | HX_FIELD_COLOR,
    [HX_THING_ROPE] = HX_FIELD_AT | HX_FIELD_TO | HX_FIELD_LENGTH,
    [HX_THING_TRAIL] = HX_FIELD_AT | HX_FIELD_TO | HX_FIELD_HEIGHT | HX_FIELD_TIME,
    [HX_THING_HINT] = HX_FIELD_NAME | HX_FIELD_KEY | HX_FIELD_ACTIVE,
    [HX_THING_HELD] = HX_FIELD_NAME | HX_FIELD_GLYPH | HX_FIELD_COLOR,
    [HX_THING_PAUSE] = HX_FIELD_ACTIVE,
};

static hx_thing roll_values(maker *make, hx_thing_kind kind)
{
    hx_thing values = {.at = roll_point(make)};
    values.to = roll_point(make);
    values.name = chance(make, 8) ? NULL : roll_text(make);
    values.lock = chance(make, 4) ? NULL : roll_text(make);
    values.key = roll_text(make);
    values.yaw = roll_angle(make, 720);
    values.pitch = roll_angle(make, 90);
    values.species = roll(make, 0, (int32_t)make->scene->species.count - 1);
    values.posture = (hx_posture)roll_word(make, hx_posture_names);
    values.conditions = (unsigned)roll(make, 0, 7);
    values.visibility = (hx_visibility)roll(make, HX_VISIBLE_IF_LIT, HX_HIDDEN);
    values.level = roll(make, 0, HX_MAX_LIGHT_LEVEL);
    values.color = (hx_rgb)roll(make, 0, 0xFFFFFF);
    values.glyph = roll_glyph(make);
    values.time = 41 * (hx_micros)roll(make, 0, 2000000000);
    values.variant = roll_word(make, kind == HX_THING_EVENT    ? hx_event_names
                                     : kind == HX_THING_PLAYER ? hx_camera_names
                                                               : hx_particle_names);
    values.width_m = roll(make, 1, 4 * HX_ONE);
    values.height_m = roll(make, 1, 4 * HX_ONE);
    values.length_m = roll(make, 0, 100 * HX_ONE);
    values.secret = chance(make, 2);
    values.dying = chance(make, 2);
    values.open = chance(make, 2);
    values.active = chance(make, 2);
    values.flame = chance(make, 2);
    values.minor = chance(make, 2);
    return values;
}

/* Sets `fields`, and some of the kind's others, which it adds to them. */
static hx_thing roll_thing(maker *make, hx_thing_kind kind, unsigned *fields)
{
    hx_thing thing = hx_thing_defaults(kind);
    const hx_thing values = roll_values(make, kind);
    if (kind == HX_THING_HELD) {
        thing.active = values.active;
        *fields = fields_of[kind] | HX_FIELD_ACTIVE;
        hx_thing_merge(&thing, &values, thing.active ? fields_of[kind] : 0);
    } else {
        *fields |= fields_of[kind] & (unsigned)roll(make, 0, INT32_MAX);
        hx_thing_merge(&thing, &values, *fields);
    }
    return thing;
}

/* Remembers a thing that has an id, which most of those that may have one are given. */
static void name_thing(maker *make, hx_thing *thing)
{
    if (thing->id == NULL && chance(make, 3)) {
        return;
    }
    char *id = make->known[make->known_count].id;
    (void)snprintf(id, sizeof make->known[0].id, chance(make, 2) ? "%s-%d" : "%s: \"#%d",
                   hx_thing_kind_names[thing->kind], make->known_count + 100);
    if (thing->id != NULL) {
        (void)snprintf(id, sizeof make->known[0].id, "%s", thing->id);
    }
    thing->id = id;
    make->known[make->known_count].kind = thing->kind;
    make->known[make->known_count++].present = true;
}

static void make_things(maker *make)
{
    for (hx_thing_kind kind = 0; kind < HX_THING_KIND_COUNT; kind++) {
        const bool is_single = hx_thing_defaults(kind).id != NULL;
        for (int32_t left = roll(make, 0, is_single ? 1 : 3); left > 0; left--) {
            unsigned fields = hx_thing_required_fields(kind);
            hx_thing thing = roll_thing(make, kind, &fields);
            name_thing(make, &thing);
            assert_ok(hx_scene_add_thing(make->scene, &thing, &make->err), make->err);
        }
    }
}

static void roll_thing_change(maker *make, hx_change *change, int32_t known)
{
    const hx_thing_kind kind = known >= 0
                                   ? make->known[known].kind
                                   : (hx_thing_kind)roll(make, HX_THING_ACTOR, HX_THING_HINT);
    change->fields = known >= 0 && make->known[known].present ? 0 : hx_thing_required_fields(kind);
    change->thing = roll_thing(make, kind, &change->fields);
    if ((fields_of[kind] & ~change->fields & HX_FIELD_TIME) != 0) {
        change->fields |= HX_FIELD_TIME;
        change->thing.time = change->time;
    }
    if (known >= 0) {
        change->thing.id = make->known[known].id;
        make->known[known].present = true;
    } else {
        name_thing(make, &change->thing);
    }
}

static void make_changes(maker *make)
{
    hx_micros time = 0;
    for (int32_t left = roll(make, 0, 60); left > 0; left--) {
        time += chance(make, 4) ? roll(make, 1, HX_SECOND) : 0;
        const int32_t known = chance(make, 4) ? -1 : roll(make, -1, make->known_count - 1);
        hx_change change = {.time = time};
        change.kind =
            chance(make, 2) ? HX_CHANGE_THING : (hx_change_kind)roll(make, 0, HX_CHANGE_NONE);
        if (change.kind == HX_CHANGE_THING) {
            roll_thing_change(make, &change, known);
        } else if (change.kind == HX_CHANGE_BOX) {
            change.box = roll_box(make);
            change.material = roll_material(make);
        } else if (change.kind != HX_CHANGE_NONE && known >= 0 && make->known[known].present) {
            change.thing.id = make->known[known].id;
            make->known[known].present = change.kind != HX_CHANGE_REMOVE;
        } else {
            change.kind = HX_CHANGE_NONE;
        }
        assert_ok(hx_scene_add_change(make->scene, &change, &make->err), make->err);
    }
}

static void make_view(maker *make, int32_t number)
{
    hx_pose pose = {.at = roll_point(make),
                    .given = HX_POSE_AT | HX_POSE_YAW | HX_POSE_PITCH | HX_POSE_CAMERA};
    pose.yaw = roll_angle(make, 360);
    pose.pitch = roll_angle(make, 90);
    pose.camera = (hx_camera)roll_word(make, hx_camera_names);
    pose.given = (unsigned)roll(make, 0, (int32_t)pose.given);
    assert_ok(hx_scene_add_view(make->scene,
                                number == 0 ? roll_text(make) : roll_name(make, number),
                                hx_pose_overlay((hx_pose){0}, pose), &make->err),
              make->err);
}

hx_scene *random_scene(uint32_t seed)
{
    maker make = {.random = seed};
    assert_ok(hx_scene_create(NULL, &make.scene, &make.err), make.err);
    make_settings(&make);
    for (int32_t i = chance(&make, 6) ? 300 : roll(&make, 0, 6); i > 0; i--) {
        make_material(&make, i);
    }
    for (int32_t i = roll(&make, -1, 3); i >= 0; i--) {
        make_species(&make, i);
        make_view(&make, i);
    }
    make_world(&make);
    make_things(&make);
    make_changes(&make);
    assert_ok(hx_scene_finish(make.scene, &make.err), make.err);
    return make.scene;
}
