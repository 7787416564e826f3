#include "render/scene/thing.h"

#include <stdio.h>
#include <string.h>

#include "render/base/error.h"
#include "render/base/hash.h"

#define FIELD(word, member) \
    { \
        word, offsetof(hx_thing, member), sizeof(((hx_thing *)0)->member) \
    }

/* In the order of the HX_FIELD_ bits. */
static const struct {
    const char *word;
    size_t offset, size;
} fields_by_bit[] = {
    FIELD("at", at),
    FIELD("to", to),
    FIELD("name", name),
    FIELD("lock", lock),
    FIELD("key", key),
    FIELD("yaw", yaw),
    FIELD("pitch", pitch),
    FIELD("species", species),
    FIELD("posture", posture),
    FIELD("status", conditions),
    FIELD("visible", visibility),
    FIELD("level", level),
    FIELD("color", color),
    FIELD("glyph", glyph),
    FIELD("time", time),
    FIELD("kind", variant),
    FIELD("width", width_m),
    FIELD("height", height_m),
    FIELD("length", length_m),
    FIELD("secret", secret),
    FIELD("dying", dying),
    FIELD("open", open),
    FIELD("active", active),
    FIELD("flame", flame),
    FIELD("minor", minor),
};

void hx_thing_merge(hx_thing *thing, const hx_thing *change, unsigned fields)
{
    for (size_t bit = 0; bit < HX_COUNT(fields_by_bit); bit++) {
        if ((fields >> bit & 1) != 0) {
            const size_t offset = fields_by_bit[bit].offset;
            memcpy((char *)thing + offset, (const char *)change + offset, fields_by_bit[bit].size);
        }
    }
}

const char *hx_thing_field_name(unsigned fields)
{
    return fields_by_bit[__builtin_ctz(fields)].word;
}

hx_thing hx_thing_defaults(hx_thing_kind kind)
{
    static const hx_thing defaults[HX_THING_KIND_COUNT] = {
        [HX_THING_PLAYER] = {.id = "player"},
        [HX_THING_LOOT] = {.glyph = '$', .color = 0xFFD84A},
        [HX_THING_EXIT] = {.glyph = '>', .color = 0xB8F4FF},
        [HX_THING_LIGHT] = {.level = 16, .color = 0xFFB060, .flame = true},
        [HX_THING_SOUND] = {.level = 12},
        [HX_THING_PARTICLE] = {.level = 8, .time = HX_ALWAYS},
        [HX_THING_CHALK] = {.glyph = 'x', .color = 0xF0F0E8},
        [HX_THING_TRAIL] = {.time = HX_ALWAYS, .height_m = HX_ONE},
        [HX_THING_HELD] = {.id = "held", .glyph = '/', .color = 0xE8D0A0, .active = true},
        [HX_THING_PAUSE] = {.id = "paused", .active = true},
    };
    hx_thing thing = defaults[kind];
    thing.kind = kind;
    return thing;
}

unsigned hx_thing_required_fields(hx_thing_kind kind)
{
    switch (kind) {
    case HX_THING_ACTOR:
        return HX_FIELD_AT | HX_FIELD_SPECIES;
    case HX_THING_ROPE:
    case HX_THING_TRAIL:
        return HX_FIELD_AT | HX_FIELD_TO;
    case HX_THING_EVENT:
        return HX_FIELD_VARIANT;
    case HX_THING_HINT:
        return HX_FIELD_NAME;
    case HX_THING_HELD:
    case HX_THING_PAUSE:
        return 0;
    default:
        return HX_FIELD_AT;
    }
}

static bool is_in_range(hx_vec3 position)
{
    const hx_box range = hx_box_grow(hx_box_of_voxel((hx_ivec3){0}), HX_MAX_COORDINATE);
    return hx_box_holds(range, hx_vec3_floor(position));
}

static bool has_known_enums(const hx_thing *thing)
{
    static const unsigned last_variants[HX_THING_KIND_COUNT] = {
        [HX_THING_PLAYER] = HX_CAMERA_TACTICAL,
        [HX_THING_EVENT] = HX_EVENT_TITLE,
        [HX_THING_PARTICLE] = HX_PARTICLE_MOTE};
    return (unsigned)thing->kind < HX_THING_KIND_COUNT &&
           (unsigned)thing->posture <= HX_POSTURE_PRONE &&
           (unsigned)thing->variant <= last_variants[thing->kind];
}

hx_status hx_scene_adopt(hx_scene *scene, hx_thing *thing, hx_error *err)
{
    if (!has_known_enums(thing)) {
        return hx_fail_at(err, HX_ERROR_INVALID, thing->source,
                          "a thing's kind, posture or variant is not one of its enum's values");
    }
    if (thing->species < 0 || (size_t)thing->species >= scene->species.count) {
        return hx_fail_at(err, HX_ERROR_INVALID, thing->source, "there is no species number %d",
                          thing->species);
    }
    if (thing->kind == HX_THING_LIGHT && (thing->level < 0 || thing->level > HX_MAX_LIGHT_LEVEL)) {
        return hx_fail_at(err, HX_ERROR_INVALID, thing->source, "light levels run from 0 to %d",
                          HX_MAX_LIGHT_LEVEL);
    }
    if (!is_in_range(thing->at) || !is_in_range(thing->to)) {
        return hx_fail_at(err, HX_ERROR_LIMIT, thing->source,
                          "a position must lie within %d metres of zero", HX_MAX_COORDINATE);
    }
    if (!hx_scene_own(scene, &thing->id) || !hx_scene_own(scene, &thing->name) ||
        !hx_scene_own(scene, &thing->lock) || !hx_scene_own(scene, &thing->key) ||
        !hx_scene_own_source(scene, &thing->source)) {
        return hx_fail_memory(err);
    }
    return HX_OK;
}

hx_status hx_scene_check_room_for_thing(const hx_scene *scene, hx_source source, hx_error *err)
{
    if (scene->things.count >= HX_MAX_THINGS) {
        return hx_fail_at(err, HX_ERROR_LIMIT, source, "a scene holds at most %d things",
                          HX_MAX_THINGS);
    }
    return HX_OK;
}

hx_status hx_scene_add_thing(hx_scene *scene, const hx_thing *thing, hx_error *err)
{
    hx_thing owned = *thing;
    HX_TRY(hx_scene_check_original(scene, err));
    HX_TRY(hx_scene_check_room_for_thing(scene, thing->source, err));
    HX_TRY(hx_scene_adopt(scene, &owned, err));
    return HX_PUSH(scene->allocator, scene->things, owned) ? HX_OK : hx_fail_memory(err);
}

bool hx_scene_take_player(hx_scene *scene, hx_thing *player)
{
    hx_thing *things = scene->things.items;
    for (size_t i = 0; i < scene->things.count; i++) {
        if (things[i].kind == HX_THING_PLAYER) {
            *player = things[i];
            memmove(things + i, things + i + 1, (--scene->things.count - i) * sizeof *things);
            return true;
        }
    }
    return false;
}

hx_status hx_scene_group_things(hx_scene *scene, hx_error *err)
{
    const size_t count = scene->things.count;
    size_t next[HX_THING_KIND_COUNT + 1] = {0};
    bool is_grouped = true;
    for (size_t i = 0; i < count; i++) {
        next[scene->things.items[i].kind + 1]++;
        is_grouped &= i == 0 || scene->things.items[i - 1].kind <= scene->things.items[i].kind;
    }
    if (is_grouped) {
        return HX_OK;
    }
    hx_thing *grouped = hx_allocate(scene->allocator, scene->things.capacity, sizeof *grouped);
    if (grouped == NULL) {
        return hx_fail_memory(err);
    }
    for (int kind = 1; kind < HX_THING_KIND_COUNT; kind++) {
        next[kind] += next[kind - 1];
    }
    for (size_t i = 0; i < count; i++) {
        grouped[next[scene->things.items[i].kind]++] = scene->things.items[i];
    }
    hx_release(scene->allocator, scene->things.items);
    scene->things.items = grouped;
    return HX_OK;
}

hx_status hx_scene_add_change(hx_scene *scene, const hx_change *change, hx_error *err)
{
    const hx_source source = change->thing.source;
    const size_t count = scene->changes.count;
    if (count >= HX_MAX_CHANGES) {
        return hx_fail_at(err, HX_ERROR_LIMIT, source, "a scene holds at most %d changes",
                          HX_MAX_CHANGES);
    }
    const hx_micros opening = hx_later(scene->since, scene->is_sequel ? scene->last_tick : 0);
    if (change->time < (count > 0 ? scene->changes.items[count - 1].time : opening)) {
        return hx_fail_at(err, HX_ERROR_INVALID, source,
                          "this tick is earlier than the one before; put ticks in order of time");
    }
    if (change->kind == HX_CHANGE_BOX) {
        HX_TRY(hx_located(hx_scene_check_box(scene, change->box, err), source, err));
        HX_TRY(hx_located(hx_scene_check_material(scene, change->material, err), source, err));
    }
    hx_change owned = *change;
    HX_TRY(hx_scene_adopt(scene, &owned.thing, err));
    return HX_PUSH(scene->allocator, scene->changes, owned) ? HX_OK : hx_fail_memory(err);
}

const char *hx_scene_name_of(const hx_scene *scene, const hx_thing *thing)
{
    return thing->name == NULL && thing->kind == HX_THING_ACTOR
               ? scene->species.items[thing->species].name
               : thing->name;
}

static const char *id_stem(const hx_scene *scene, const hx_thing *thing)
{
    if (thing->kind == HX_THING_ACTOR) {
        return scene->species.items[thing->species].name;
    }
    return thing->kind == HX_THING_LOOT && thing->lock != NULL ? HX_KEY_STEM
                                                               : hx_thing_kind_names[thing->kind];
}

static bool make_id(hx_scene *scene, hx_thing *thing, const hx_names *reserved)
{
    hx_names *counters = &scene->id_counters;
    const char *stem = id_stem(scene, thing);
    const size_t capacity = strlen(stem) + sizeof "-2147483647";
    char *id = hx_arena_allocate(&scene->strings, capacity, 1);
    if (id == NULL) {
        return false;
    }
    int32_t number = hx_max(hx_names_find(counters, stem), 0);
    do {
        (void)snprintf(id, capacity, "%s-%d", stem, ++number);
    } while (hx_names_find(reserved, id) >= 0 || hx_names_find(&scene->thing_ids, id) >= 0);
    thing->id = id;
    return hx_names_set(counters, stem, number);
}

static hx_status report_repeated_id(const hx_thing *thing, const hx_thing *earlier, hx_error *err)
{
    hx_error place = {.message = ""};
    hx_error_locate(&place, earlier->source);
    const int length = hx_max((int)strlen(place.message) - 2, 0);
    return hx_fail_at(err, HX_ERROR_INVALID, thing->source,
                      "the id \"%s\" already belongs to the %s%s%.*s; give each thing its own",
                      thing->id, hx_thing_kind_names[earlier->kind], length > 0 ? " at " : "",
                      length, place.message);
}

uint32_t hx_scene_seed(const hx_scene *scene, size_t thing)
{
    const char *id = scene->things.items[thing].id;
    return (uint32_t)hx_hash_bytes(id, strlen(id), 0);
}

static hx_status identify(hx_scene *scene, size_t first, bool hidden, const hx_names *reserved,
                          hx_error *err)
{
    for (size_t i = first; i < scene->things.count; i++) {
        hx_thing *thing = &scene->things.items[i];
        if ((thing->id == NULL && thing->visibility == HX_HIDDEN) != hidden) {
            continue;
        }
        if (thing->id == NULL && !make_id(scene, thing, reserved)) {
            return hx_fail_memory(err);
        }
        const int32_t earlier = hx_names_find(&scene->thing_ids, thing->id);
        if (earlier >= 0) {
            return report_repeated_id(thing, &scene->things.items[earlier], err);
        }
        if (!hx_names_set(&scene->thing_ids, thing->id, (int32_t)i)) {
            return hx_fail_memory(err);
        }
        if (thing->kind == HX_THING_PLAYER) {
            scene->player = (int32_t)i;
        }
    }
    return HX_OK;
}

hx_status hx_scene_identify(hx_scene *scene, size_t first, const hx_names *reserved, hx_error *err)
{
    /* Hidden actors are numbered last, so that they leave no gap among the others. */
    HX_TRY(identify(scene, first, false, reserved, err));
    return identify(scene, first, true, reserved, err);
}
