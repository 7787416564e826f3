/* A derived scene that keeps its parent's ticks and takes later ones: hx_scene_continue. */
#include "render/base/error.h"
#include "render/scene/door.h"
#include "render/scene/finisher.h"
#include "render/scene/thing.h"

hx_status hx_scene_continue(const hx_scene *scene, hx_micros since, hx_scene **sequel,
                            hx_error *err)
{
    const hx_micros kept_from = hx_later(since, 0) - HX_GLIMPSE;
    HX_TRY(hx_scene_derive(scene, hx_later(kept_from, scene->since), sequel, err));
    (*sequel)->is_sequel = true;
    (*sequel)->tick_before = scene->tick_before;
    return HX_OK;
}

static const hx_keyframe *last_keyframe(const hx_scene *scene, size_t thing)
{
    return &scene->keyframes.items[scene->first_keyframe[thing + 1] - 1];
}

/* No less than it is seen or heard for; 0 if it has no end. */
static hx_micros longest_life(const hx_thing *thing)
{
    static const hx_micros seconds[HX_THING_KIND_COUNT] = {
        [HX_THING_SOUND] = 1, [HX_THING_EVENT] = 2, [HX_THING_PARTICLE] = 5, [HX_THING_TRAIL] = 5};
    return thing->time == HX_ALWAYS ? 0 : seconds[thing->kind] * HX_SECOND;
}

static bool is_over(const hx_keyframe *last, hx_micros now)
{
    const hx_thing *state = last->state;
    return last->time <= now &&
           (state == NULL || (longest_life(state) > 0 && state->time + longest_life(state) < now));
}

size_t hx_sequel_excess(const hx_scene *scene)
{
    const hx_scene *parent = scene->parent;
    size_t named = 0;
    for (size_t i = scene->original->things.count; i < parent->things.count; i++) {
        const hx_keyframe *last = last_keyframe(parent, i);
        named += !last->is_nameless && is_over(last, scene->since);
    }
    return named > HX_MOST_REMEMBERED ? named - HX_MOST_REMEMBERED : 0;
}

bool hx_sequel_forgets(const hx_scene *scene, size_t thing, size_t *excess)
{
    const hx_keyframe *last = last_keyframe(scene->parent, thing);
    if (!is_over(last, scene->since) || (!last->is_nameless && *excess == 0)) {
        return false;
    }
    *excess -= !last->is_nameless;
    return true;
}

static bool carry_count(hx_scene *scene, const char *stem)
{
    const int32_t count = hx_names_find(&scene->parent->id_counters, stem);
    return count < 0 || hx_names_set(&scene->id_counters, stem, count);
}

hx_status hx_sequel_take_up(hx_finisher *work, hx_error *err)
{
    hx_scene *scene = work->scene;
    for (size_t i = 0; i < scene->things.count; i++) {
        const hx_thing *opening = i < scene->opening_things ? &scene->things.items[i] : NULL;
        work->tracks.items[i] = (hx_track){.state = opening, .teleport = -1};
    }
    for (size_t i = 0; i < work->keyframes.count; i++) {
        const hx_keyframe *keyframe = &work->keyframes.items[i];
        hx_track *track = &work->tracks.items[keyframe->thing];
        track->state = keyframe->state;
        track->teleport = keyframe->glide_from == keyframe->time ? keyframe->time : -1;
    }
    for (size_t i = 0; i < scene->changes.count; i++) {
        const char *id = scene->changes.items[i].thing.id;
        const int32_t index = id != NULL ? hx_scene_find_thing(scene, id) : -1;
        hx_track *track = index >= 0 ? &work->tracks.items[index] : NULL;
        if (track != NULL && track->state != NULL && track->state->kind == HX_THING_DOOR) {
            track->door = hx_doorway_of(scene, track->state);
        }
    }
    bool carried = carry_count(scene, HX_KEY_STEM);
    for (size_t i = 0; i < scene->species.count; i++) {
        carried &= carry_count(scene, scene->species.items[i].name);
    }
    for (size_t kind = 0; kind < HX_THING_KIND_COUNT; kind++) {
        carried &= carry_count(scene, hx_thing_kind_names[kind]);
    }
    return carried ? HX_OK : hx_fail_memory(err);
}

hx_status hx_sequel_try_edits(const hx_scene *scene, hx_error *err)
{
    hx_world trial;
    hx_status status = hx_world_copy(&trial, hx_scene_unedited(scene), err);
    for (size_t i = 0; i < scene->edits.count && status == HX_OK; i++) {
        status = hx_edit_apply(&scene->edits.items[i], &trial, err);
    }
    hx_world_release(&trial);
    return status;
}
