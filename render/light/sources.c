#include "render/light/sources.h"

#include <string.h>

#include "render/base/error.h"

#define REACH_A_LEVEL_M HX_FIXED(0.7)
enum { MOST_SEARCHED_VOXELS = 1 << 16 };

hx_source_light hx_source_light_of(const hx_scene *scene, hx_vec3 at, int32_t level,
                                   hx_linear color)
{
    const hx_fixed reach = hx_scene_length_in_voxels(scene, level * REACH_A_LEVEL_M);
    return (hx_source_light){at, hx_clamp(reach, HX_ONE / 16, HX_MAX_REACH * HX_ONE),
                             hx_light_of_level(level, color), 0};
}

hx_box hx_source_light_box(const hx_source_light *light)
{
    return hx_box_grow(hx_box_of_voxel(hx_vec3_floor(light->at)), (light->reach >> 16) + 2);
}

static bool list_lights(hx_sources *sources, const hx_moment *moment)
{
    const hx_source_lights spare = sources->previous;
    sources->previous = sources->listed;
    sources->listed = spare;
    sources->listed.count = sources->moving.count = 0;
    sources->still_light_changed = false;
    for (size_t i = 0; i < moment->things.count; i++) {
        const hx_presence *thing = &moment->things.items[i];
        if (thing->state->kind != HX_THING_LIGHT) {
            continue;
        }
        hx_source_light light =
            hx_source_light_of(moment->scene, hx_scene_in_voxels(moment->scene, thing->at),
                               thing->state->level, hx_linear_from_rgb(thing->state->color));
        const size_t *keyframes = &moment->scene->first_keyframe[thing->thing];
        light.moves = keyframes[0] != keyframes[1];
        if (!HX_PUSH(sources->allocator, sources->listed, light) ||
            (light.moves && !HX_PUSH(sources->allocator, sources->moving, light))) {
            return false;
        }
    }
    return true;
}

static bool note_changes(hx_sources *sources, hx_source_lights these, hx_source_lights others)
{
    for (size_t i = 0; i < these.count; i++) {
        const bool same =
            i < others.count && memcmp(&these.items[i], &others.items[i], sizeof *these.items) == 0;
        sources->still_light_changed |= !same && !these.items[i].moves;
        if (!same &&
            !HX_PUSH(sources->allocator, sources->changes, hx_source_light_box(&these.items[i]))) {
            return false;
        }
    }
    return true;
}

static bool any_within(hx_source_lights lights, hx_box box)
{
    for (size_t i = 0; i < lights.count; i++) {
        if (hx_box_holds(box, hx_vec3_floor(lights.items[i].at))) {
            return true;
        }
    }
    return false;
}

/* Whether a change may have made, unmade, covered or bared a glowing voxel. */
static bool may_change_glow(const hx_sources *sources, const hx_space *space, hx_box changed)
{
    const hx_box around = hx_box_grow(changed, 1);
    if (hx_box_volume(around) > MOST_SEARCHED_VOXELS ||
        any_within(sources->glowing, hx_box_grow(around, sources->glow_side))) {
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

/* Notes all that is lit by a light whose shadows the change may have moved. */
static bool note_shadows(hx_sources *sources, hx_source_lights lights, hx_box changed)
{
    for (size_t i = 0; i < lights.count; i++) {
        const hx_box lit = hx_source_light_box(&lights.items[i]);
        if (!hx_box_is_empty(hx_box_intersect(lit, changed)) &&
            !HX_PUSH(sources->allocator, sources->changes, lit)) {
            return false;
        }
    }
    return true;
}

static bool note_edits(hx_sources *sources, const hx_moment *moment)
{
    bool noted = true;
    for (int32_t i = 0; i < moment->changed_count && noted; i++) {
        const hx_box changed = moment->changed[i];
        noted = HX_PUSH(sources->allocator, sources->changes, hx_box_grow(changed, 1)) &&
                note_shadows(sources, sources->listed, changed) &&
                note_shadows(sources, sources->glowing, changed);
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
        (glow_changed && !hx_find_glow(sources, moment->scene, &space))) {
        return hx_fail_memory(err);
    }
    /* The sun's shadows can fall anywhere. */
    if (glow_changed || (moment->changed_count > 0 &&
                         hx_scene_atmosphere(moment->scene, HX_QUALITY_HIGH).daylight)) {
        const hx_box everywhere = hx_box_grow(hx_box_of_voxel((hx_ivec3){0}), INT16_MAX);
        return HX_PUSH(sources->allocator, sources->changes, everywhere) ? HX_OK
                                                                         : hx_fail_memory(err);
    }
    const bool noted = note_changes(sources, sources->listed, sources->previous) &&
                       note_changes(sources, sources->previous, sources->listed) &&
                       note_edits(sources, moment);
    return noted ? HX_OK : hx_fail_memory(err);
}

void hx_sources_release(hx_sources *sources)
{
    hx_release(sources->allocator, sources->glowing.items);
    hx_release(sources->allocator, sources->listed.items);
    hx_release(sources->allocator, sources->previous.items);
    hx_release(sources->allocator, sources->moving.items);
    hx_release(sources->allocator, sources->changes.items);
    *sources = (hx_sources){.allocator = sources->allocator};
}
