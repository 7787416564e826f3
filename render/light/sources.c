#include "render/light/sources.h"

#include <string.h>

#include "render/base/error.h"

#define REACH_A_LEVEL_M HX_FIXED(0.7)
enum { MOST_SEARCHED_VOXELS = 1 << 16 };
/* A ray starts just outside the voxel that it lights, and both it and its box are rounded. */
enum { SHADOW_MARGIN = 3 };

hx_source_light hx_source_light_of(const hx_scene *scene, hx_vec3 at, int32_t level,
                                   hx_linear color)
{
    const hx_fixed reach = hx_scene_length_in_voxels(scene, level * REACH_A_LEVEL_M);
    return (hx_source_light){at, hx_clamp(reach, HX_ONE / 16, HX_MAX_REACH * HX_ONE),
                             hx_light_of_level(level, color)};
}

hx_box hx_source_light_box(const hx_source_light *light)
{
    return hx_box_grow(hx_box_of_voxel(hx_vec3_floor(light->at)), (light->reach >> 16) + 2);
}

static hx_ivec3 voxel_of(const void *lights, size_t index)
{
    return hx_vec3_floor(((const hx_source_light *)lights)[index].at);
}

static bool locate(hx_still_lights *lights, const hx_allocator *allocator)
{
    lights->reach = 0;
    for (size_t i = 0; i < lights->all.count; i++) {
        lights->reach = hx_max(lights->reach, (lights->all.items[i].reach >> 16) + 2);
    }
    return hx_locator_fill(&lights->locator, allocator, lights->all.count, voxel_of,
                           lights->all.items);
}

static void start_again(hx_source_lights *lights, hx_source_lights *before)
{
    const hx_source_lights spare = *before;
    *before = *lights;
    *lights = spare;
    lights->count = 0;
}

static bool list_light(const hx_sources *sources, hx_source_lights *lights, const hx_scene *scene,
                       const hx_presence *thing)
{
    return thing->state->kind != HX_THING_LIGHT ||
           HX_PUSH(sources->allocator, *lights,
                   hx_source_light_of(scene, hx_scene_in_voxels(scene, thing->at),
                                      thing->state->level,
                                      hx_linear_from_rgb(thing->state->color)));
}

static bool note_changes(hx_sources *sources, hx_source_lights these, hx_source_lights others)
{
    for (size_t i = 0; i < these.count; i++) {
        const bool same =
            i < others.count && memcmp(&these.items[i], &others.items[i], sizeof *these.items) == 0;
        if (!same &&
            !HX_PUSH(sources->allocator, sources->changes, hx_source_light_box(&these.items[i]))) {
            return false;
        }
    }
    return true;
}

static bool compare(hx_sources *sources, hx_source_lights now, hx_source_lights before)
{
    return note_changes(sources, now, before) && note_changes(sources, before, now);
}

static bool list_still_lights(hx_sources *sources, const hx_moment *moment)
{
    start_again(&sources->listed.all, &sources->listed_before);
    for (size_t i = 0; i < moment->things.count; i++) {
        const hx_presence *thing = &moment->things.items[i];
        if (!hx_scene_has_ticks_for(moment->scene, thing->thing) &&
            !list_light(sources, &sources->listed.all, moment->scene, thing)) {
            return false;
        }
    }
    return locate(&sources->listed, sources->allocator) &&
           compare(sources, sources->listed.all, sources->listed_before);
}

static bool list_lights(hx_sources *sources, const hx_moment *moment)
{
    if (moment->still_lights_changed && !list_still_lights(sources, moment)) {
        return false;
    }
    sources->still_light_changed = sources->changes.count > 0;
    start_again(&sources->moving, &sources->moving_before);
    for (size_t i = 0; i < moment->roamers.count; i++) {
        if (!list_light(sources, &sources->moving, moment->scene,
                        &moment->things.items[moment->roamers.items[i]])) {
            return false;
        }
    }
    return compare(sources, sources->moving, sources->moving_before);
}

static bool any_within(const hx_still_lights *lights, hx_box box)
{
    uint32_t index = 0;
    for (hx_search search = hx_search_begin(&lights->locator, box);
         hx_search_next(&search, &index);) {
        if (hx_box_holds(box, voxel_of(lights->all.items, index))) {
            return true;
        }
    }
    return false;
}

/* Whether a change may have made, unmade, covered or bared a glowing voxel. */
static bool may_change_glow(const hx_sources *sources, const hx_space *space, hx_box changed)
{
    const hx_box around = hx_box_grow(changed, 1);
    if (space->world->map != NULL) {
        return false;
    }
    if (hx_box_volume(around) > MOST_SEARCHED_VOXELS ||
        any_within(&sources->glowing, hx_box_grow(around, sources->glow_side))) {
        return true;
    }
    hx_ivec3 voxel = around.from;
    do {
        if (space->materials[hx_world_at(space->world, voxel)].glow > 0) {
            return true;
        }
    } while (hx_box_next(around, &voxel));
    return false;
}

/* Notes all that a light falls on, if the change may have moved its shadows. */
static bool note_shadow(hx_sources *sources, const hx_source_light *light, hx_box changed)
{
    const hx_box lit = hx_source_light_box(light);
    return !hx_boxes_overlap(lit, changed) || HX_PUSH(sources->allocator, sources->changes, lit);
}

static bool note_shadows(hx_sources *sources, const hx_still_lights *lights, hx_box changed)
{
    bool noted = true;
    uint32_t index = 0;
    for (hx_search search = hx_lights_near(lights, changed);
         noted && hx_search_next(&search, &index);) {
        noted = note_shadow(sources, &lights->all.items[index], changed);
    }
    return noted;
}

hx_box hx_sun_shadow_box(hx_vec3 to_sun, hx_box caster, int32_t ground)
{
    const int64_t drop = hx_max(caster.to.z - ground, 0);
    for (int axis = 0; axis < 2; axis++) {
        const int32_t shift = -hx_clamp_wide(drop * to_sun.axis[axis] / hx_max(to_sun.z, 1),
                                             -HX_MAX_REACH, HX_MAX_REACH);
        caster.from.axis[axis] += hx_min(shift, 0);
        caster.to.axis[axis] += hx_max(shift, 0);
    }
    caster.from.z = hx_min(caster.from.z, ground);
    return hx_box_grow(caster, SHADOW_MARGIN);
}

static bool note_edits(hx_sources *sources, const hx_moment *moment)
{
    const hx_atmosphere air = hx_scene_atmosphere(moment->scene, HX_QUALITY_HIGH);
    bool noted = true;
    for (int32_t i = 0; i < moment->changed_count && noted; i++) {
        const hx_box changed = moment->changed[i];

        const hx_box shaded =
            air.daylight ? hx_sun_shadow_box(air.to_sun, changed, moment->world->bounds.from.z)
                         : hx_box_grow(changed, 1);
        noted = HX_PUSH(sources->allocator, sources->changes, shaded) &&
                note_shadows(sources, &sources->listed, changed) &&
                note_shadows(sources, &sources->glowing, changed);
        for (size_t light = 0; light < sources->moving.count && noted; light++) {
            noted = note_shadow(sources, &sources->moving.items[light], changed);
        }
    }
    return noted;
}

hx_status hx_sources_update(hx_sources *sources, const hx_moment *moment, hx_error *err)
{
    const hx_space space = {moment->world, moment->scene->materials.items};
    bool glow_changed = moment->scene_changed;
    for (int32_t i = 0; i < moment->changed_count && !glow_changed; i++) {
        glow_changed = may_change_glow(sources, &space, moment->changed[i]);
    }
    sources->changes.count = 0;
    if (!list_lights(sources, moment) ||
        (glow_changed && (!hx_find_glow(sources, moment->scene, &space) ||
                          !locate(&sources->glowing, sources->allocator)))) {
        return hx_fail_memory(err);
    }
    /* A door fills its whole sector, and so changes the corners of every one beside it. */
    if (glow_changed || (space.world->map != NULL && moment->changed_count > 0)) {
        sources->changes.count = 0;
        const hx_box everywhere = hx_box_grow(hx_box_of_voxel((hx_ivec3){0}), INT16_MAX);
        return HX_PUSH(sources->allocator, sources->changes, everywhere) ? HX_OK
                                                                         : hx_fail_memory(err);
    }
    return moment->changed_count == 0 || note_edits(sources, moment) ? HX_OK : hx_fail_memory(err);
}

void hx_sources_release(hx_sources *sources)
{
    hx_locator_release(&sources->glowing.locator, sources->allocator);
    hx_locator_release(&sources->listed.locator, sources->allocator);
    hx_release(sources->allocator, sources->glowing.all.items);
    hx_release(sources->allocator, sources->listed.all.items);
    hx_release(sources->allocator, sources->listed_before.items);
    hx_release(sources->allocator, sources->moving_before.items);
    hx_release(sources->allocator, sources->moving.items);
    hx_release(sources->allocator, sources->changes.items);
    *sources = (hx_sources){.allocator = sources->allocator};
}
