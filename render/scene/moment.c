#include "render/scene/moment.h"

#include <string.h>

#include "render/base/error.h"
#include "render/scene/atmosphere.h"
#include "render/scene/door.h"
#include "render/scene/pause.h"
#include "render/scene/roster.h"
#include "render/scene/timed.h"

static size_t first_after(const hx_scene *scene, size_t low, size_t high, hx_micros now)
{
    return hx_first_after(scene->keyframes.items, sizeof(hx_keyframe), low, high, now);
}

hx_presence hx_scene_presence(const hx_scene *scene, size_t thing, hx_micros now)
{
    const size_t first = scene->first_keyframe[thing];
    const size_t end = scene->first_keyframe[thing + 1];
    const size_t next = first_after(scene, first, end, now);
    /* The original's, which a moment may keep from one scene of the line to the next. */
    const hx_thing *opening =
        thing < scene->opening_things ? &hx_scene_original(scene)->things.items[thing] : NULL;
    const hx_thing *state = next > first ? scene->keyframes.items[next - 1].state : opening;
    if (state == NULL) {
        return (hx_presence){.thing = (uint32_t)thing};
    }
    hx_presence presence = {state, (uint32_t)thing, state->at, state->yaw, state->pitch};
    if (next < end) {
        /* A tick may change a thing more than once; it glides to the last state. */
        const hx_micros arrival = scene->keyframes.items[next].time;
        const hx_keyframe *goal =
            &scene->keyframes.items[first_after(scene, next, end, arrival) - 1];
        if (goal->state != NULL) {
            const hx_fixed share = hx_time_share(now, goal->glide_from, arrival);
            presence.at = hx_vec3_lerp(state->at, goal->state->at, share);
            presence.yaw = hx_angle_lerp(state->yaw, goal->state->yaw, share);
            presence.pitch = hx_pitch_lerp(state->pitch, goal->state->pitch, share);
        }
    }
    return presence;
}

hx_pose hx_scene_pose(const hx_scene *scene, hx_time time)
{
    if (scene->player < 0) {
        return (hx_pose){0};
    }
    const hx_presence player =
        hx_scene_presence(scene, (size_t)scene->player, hx_time_count(time, HX_SECOND));
    if (player.state == NULL) {
        return (hx_pose){0};
    }
    const hx_camera camera = (hx_camera)player.state->variant;
    return (hx_pose){.given = HX_POSE_AT | HX_POSE_YAW | HX_POSE_PITCH |
                              (camera != HX_CAMERA_FIRST ? HX_POSE_CAMERA : 0),
                     .camera = camera,
                     .at = player.at,
                     .yaw = player.yaw,
                     .pitch = player.pitch};
}

static void note_change(hx_moment *moment, hx_box box)
{
    if (hx_box_is_empty(box)) {
        return;
    }
    if (moment->changed_count == HX_MOST_CHANGED_BOXES) {
        box = hx_box_join(box, moment->changed[--moment->changed_count]);
    }
    moment->changed[moment->changed_count++] = box;
}

static const hx_world *through_lease(const hx_moment *moment, const hx_world *world,
                                     hx_world *leased)
{
    if (moment->lease == NULL) {
        return world;
    }
    *leased = *world;
    leased->lease = moment->lease;
    return leased;
}

static hx_status play_edits(hx_moment *moment, hx_error *err)
{
    const hx_scene *scene = moment->scene;
    const hx_edit *edits = scene->edits.items;
    if (moment->applied_edits > 0 && edits[moment->applied_edits - 1].time > moment->now) {
        hx_world_release(&moment->edited);
        moment->applied_edits = 0;
        note_change(moment, scene->world.bounds);
    }
    while (moment->applied_edits < scene->edits.count &&
           edits[moment->applied_edits].time <= moment->now) {
        if (moment->applied_edits == 0) {
            HX_TRY(hx_world_copy(&moment->edited, hx_scene_unedited(scene), err));
        }
        const hx_edit *edit = &edits[moment->applied_edits++];
        HX_TRY(hx_edit_apply(edit, &moment->edited, err));
        note_change(moment, edit->box);
    }
    moment->world = through_lease(
        moment, moment->applied_edits > 0 ? &moment->edited : hx_scene_unedited(scene),
        &moment->leased);
    moment->given_light = scene->given_light.slots != NULL
                              ? through_lease(moment, &scene->given_light, &moment->leased_light)
                              : NULL;
    return HX_OK;
}

/* Whether what was worked out for one scene holds for the other, wherever their voxels agree. */
static bool are_alike(const hx_scene *first, const hx_scene *second)
{
    if (hx_scene_original(first) != hx_scene_original(second) ||
        first->world.map != second->world.map ||
        first->materials.count != second->materials.count) {
        return false;
    }
    const size_t from = offsetof(hx_material, material_class);
    const size_t size = offsetof(hx_material, blocks) + sizeof(unsigned) - from;
    for (size_t i = 0; i < first->materials.count; i++) {
        if (memcmp((const char *)&first->materials.items[i] + from,
                   (const char *)&second->materials.items[i] + from, size) != 0) {
            return false;
        }
    }
    const hx_atmosphere one = hx_scene_atmosphere(first, HX_QUALITY_HIGH);
    const hx_atmosphere other = hx_scene_atmosphere(second, HX_QUALITY_HIGH);
    return one.daylight == other.daylight &&
           memcmp(one.ambient.channel, other.ambient.channel, sizeof one.ambient) == 0;
}

/* Plays the edits of a scene that is like the moment's own, and notes where the two differ. */
static hx_status cross_to(hx_moment *moment, const hx_scene *scene, hx_error *err)
{
    hx_moment before = {.scene = moment->scene, .edited = moment->edited};
    const hx_world was = *moment->world; /* `before` keeps its chunks */
    moment->scene = hx_scene_retain(scene);
    moment->edited = (hx_world){0};
    moment->applied_edits = 0;
    const hx_status status = play_edits(moment, err);
    moment->changed_count = 0;
    const bool may_differ = status == HX_OK && was.slots != moment->world->slots;
    const hx_box chunks = {.to = was.chunk_counts};
    hx_ivec3 chunk = chunks.from;
    for (bool more = may_differ && !hx_box_is_empty(chunks); more;
         more = hx_box_next(chunks, &chunk)) {
        note_change(moment, hx_world_difference(&was, moment->world, chunk));
    }
    for (size_t i = 0; status == HX_OK && was.map != NULL && i < was.map->plan.sector_count; i++) {
        if (was.leaves[i] != moment->world->leaves[i]) {
            note_change(moment, was.map->areas[i].bounds);
        }
    }
    hx_moment_release(&before);
    return status;
}

static hx_status renew_lease(hx_moment *moment, hx_error *err)
{
    hx_pager *pager = hx_scene_original(moment->scene)->pager;
    if (moment->lease != NULL) {
        hx_lease_let_go(moment->lease);
    } else if (pager != NULL) {
        moment->lease = hx_lease_create(pager);
        return moment->lease != NULL ? HX_OK : hx_fail_memory(err);
    }
    return HX_OK;
}

hx_status hx_moment_seek(hx_moment *moment, const hx_scene *scene, hx_time time, hx_error *err)
{
    if (time.denominator <= 0 || time.denominator > (int64_t)1 << 31 || time.numerator < 0 ||
        time.numerator > HX_MAX_SECONDS * time.denominator) {
        return hx_fail(err, HX_ERROR_INVALID,
                       "a time is from 0 to %d seconds, with a denominator from 1 to 2^31",
                       HX_MAX_SECONDS);
    }
    const bool scene_changed =
        moment->scene == NULL || (moment->scene != scene && !are_alike(moment->scene, scene));
    if (scene_changed) {
        hx_moment_release(moment);
        moment->scene = hx_scene_retain(scene);
    }
    moment->scene_changed = scene_changed;
    moment->changed_count = 0;
    moment->time = time;
    moment->now = hx_time_count(time, HX_SECOND);
    const hx_play_clock clock = hx_scene_play_clock(scene, time);
    moment->paused = clock.paused;
    moment->played = clock.sixtieths;
    HX_TRY(renew_lease(moment, err));
    HX_TRY(moment->scene == scene ? play_edits(moment, err) : cross_to(moment, scene, err));
    HX_TRY(hx_lease_check(moment->lease, err));
    return hx_roster_update(moment) ? HX_OK : hx_fail_memory(err);
}

void hx_moment_release(hx_moment *moment)
{
    if (moment->scene != NULL) {
        hx_world_release(&moment->edited);
        hx_lease_destroy(moment->lease);
        hx_roster_release(moment);
        hx_scene_destroy(moment->scene);
    }
    *moment = (hx_moment){0};
}
