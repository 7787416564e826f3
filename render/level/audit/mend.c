/* The scenes that the audit tries: with a door open, or with a fix made. */
#include "render/level/audit/auditor.h"

#include <limits.h>
#include <stdlib.h>

static hx_status change_thing(hx_scene *scene, const hx_thing *thing, unsigned fields,
                              hx_error *err)
{
    const hx_change change = {.kind = HX_CHANGE_THING, .thing = *thing, .fields = fields};
    return hx_scene_add_change(scene, &change, err);
}

/* Finishes a derived scene whose changes came to `status`, or destroys it. */
static hx_status conclude(hx_scene **scene, hx_status status, hx_error *err)
{
    status = status == HX_OK ? hx_scene_finish(*scene, err) : status;
    if (status != HX_OK) {
        hx_scene_destroy(*scene);
        *scene = NULL;
    }
    return status;
}

hx_status hx_scene_open_door(const hx_scene *scene, int32_t door, hx_scene **opened, hx_error *err)
{
    const hx_thing *state = door >= 0 ? hx_scene_presence(scene, (size_t)door, 0).state : NULL;
    if (state == NULL || (state->open && !hx_scene_has_ticks_for(scene, (size_t)door))) {
        *opened = hx_scene_retain(scene);
        return HX_OK;
    }
    hx_thing open = *state;
    open.open = true;
    HX_TRY(hx_scene_derive(scene, 0, opened, err));
    return conclude(opened, change_thing(*opened, &open, HX_FIELD_OPEN, err), err);
}

/* One that a tick adds is not there to be changed, and so is given whole. */
static hx_status change_subject(hx_scene *scene, int32_t index, const hx_fix *fix, hx_error *err)
{
    const hx_thing *state = hx_scene_presence(scene->parent, (size_t)index, fix->since).state;
    hx_thing thing = state != NULL ? *state : scene->parent->things.items[index];
    thing.at = fix->kind == HX_FIX_MOVE ? fix->at : thing.at;
    thing.color = fix->kind == HX_FIX_COLOR ? fix->color : thing.color;
    thing.glyph = fix->kind == HX_FIX_GLYPH ? fix->glyph : thing.glyph;
    return change_thing(scene, &thing, UINT_MAX, err);
}

static hx_status restyle(hx_scene *scene, hx_suspect subject, const hx_fix *fix, hx_error *err)
{
    if (subject.species < 0) {
        return change_subject(scene, subject.thing, fix, err);
    }
    hx_species species = scene->species.items[subject.species];
    species.color = fix->kind == HX_FIX_COLOR ? fix->color : species.color;
    species.glyph = fix->kind == HX_FIX_GLYPH ? fix->glyph : species.glyph;
    species.tell = fix->kind == HX_FIX_TELL ? "a tell" : species.tell;
    return hx_scene_set_species(scene, &species, err);
}

static int by_time(const void *first, const void *second)
{
    const hx_thing *one = *(const hx_thing *const *)first;
    const hx_thing *other = *(const hx_thing *const *)second;
    return one->time != other->time ? (one->time > other->time) - (one->time < other->time)
                                    : (one > other) - (one < other);
}

/* One that a tick adds is not there to be removed, so each is put off for good. */
static hx_status space_events(hx_scene *scene, hx_error *err)
{
    const hx_scene *parent = scene->parent;
    const hx_thing **events =
        hx_allocate(scene->allocator, parent->things.count + 1, sizeof(const hx_thing *));
    if (events == NULL) {
        return hx_fail_memory(err);
    }
    size_t count = 0;
    for (size_t i = 0; i < parent->things.count; i++) {
        if (parent->things.items[i].kind == HX_THING_EVENT) {
            events[count++] = &parent->things.items[i];
        }
    }
    qsort((void *)events, count, sizeof(const hx_thing *), by_time);
    hx_status status = HX_OK;
    hx_micros kept = -HX_EVENT_SPACING;
    for (size_t i = 0; i < count && status == HX_OK; i++) {
        hx_thing event = *events[i];
        if (event.time - kept >= HX_EVENT_SPACING) {
            kept = event.time;
        } else {
            event.time = (hx_micros)HX_MAX_SECONDS * HX_SECOND;
            status = change_thing(scene, &event, HX_FIELD_TIME | HX_FIELD_VARIANT, err);
        }
    }
    hx_release(scene->allocator, (void *)events);
    return status;
}

static hx_status apply(hx_scene *scene, hx_suspect subject, const hx_fix *fix, hx_error *err)
{
    hx_settings settings = scene->settings;
    hx_thing light = hx_thing_defaults(HX_THING_LIGHT);
    switch (fix->kind) {
    case HX_FIX_LIGHT:
        light.at = fix->at;
        light.level = fix->level;
        return change_thing(scene, &light, HX_FIELD_AT | HX_FIELD_LEVEL, err);
    case HX_FIX_MOVE:
        return change_subject(scene,
                              fix->key != NULL ? (int32_t)(fix->key - scene->parent->things.items)
                                               : subject.thing,
                              fix, err);
    case HX_FIX_AMBIENT:
        settings.ambient = fix->level;
        return hx_scene_set_settings(scene, &settings, err);
    case HX_FIX_SECTOR_LIGHT:
        return hx_scene_raise_light(scene, fix->sector, hx_doom_light(fix->level), err);
    case HX_FIX_COLOR:
    case HX_FIX_GLYPH:
    case HX_FIX_TELL:
        return restyle(scene, subject, fix, err);
    case HX_FIX_SPACE_EVENTS:
        return space_events(scene, err);
    default:
        return HX_OK;
    }
}

hx_status hx_mend(const hx_scene *scene, hx_suspect subject, const hx_fix *fix, hx_scene **mended,
                  hx_error *err)
{
    HX_TRY(hx_scene_derive(scene, 0, mended, err));
    return conclude(mended, apply(*mended, subject, fix, err), err);
}
