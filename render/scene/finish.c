/* Finishing a scene: its changes become a list of states for each thing, and edits to its world. */
#include "render/base/error.h"
#include "render/base/spelling.h"
#include "render/scene/door.h"
#include "render/scene/finisher.h"
#include "render/scene/pause.h"
#include "render/scene/thing.h"

/* Doors are hung voxel by voxel, so this bounds the work that a small file can ask for. */
enum { MOST_DOOR_VOXELS = 1 << 25 };

static hx_status fit_door(hx_finisher *work, size_t index, const hx_thing *door, hx_error *err)
{
    const hx_doorway leaf = hx_doorway_of(work->scene, door);
    work->tracks.items[index].door = leaf;
    if (work->scene->world.map != NULL) {
        return leaf.sector != HX_NO_SECTOR
                   ? HX_OK
                   : hx_fail_at(err, HX_ERROR_INVALID, door->source,
                                "this door stands in no sector; put it in the one that it shuts");
    }
    work->door_voxels += hx_box_volume(leaf.box);
    if (work->door_voxels > MOST_DOOR_VOXELS) {
        return hx_fail_at(err, HX_ERROR_LIMIT, door->source,
                          "the doors up to here, counted again at each change, cover over %d "
                          "voxels; use fewer or smaller ones, and leave those that do not change "
                          "out of ticks",
                          MOST_DOOR_VOXELS);
    }
    return HX_OK;
}

static hx_status check_mimics(const hx_scene *scene, hx_error *err)
{
    for (size_t i = 0; i < scene->species.count; i++) {
        const hx_species *species = &scene->species.items[i];
        if (species->mimics != NULL && hx_scene_find_species(scene, species->mimics) < 0) {
            return hx_fail_at(err, HX_ERROR_INVALID, species->source,
                              "\"%s\" mimics \"%s\", but there is no such species", species->name,
                              species->mimics);
        }
    }
    return HX_OK;
}

static hx_status open_tracks(hx_finisher *work, hx_error *err)
{
    hx_scene *scene = work->scene;
    scene->opening_things = scene->things.count;
    /* Reserved for every thing that could be added, so that pointers to things stay good. */
    size_t most_things = scene->things.count;
    for (size_t i = 0; i < scene->changes.count && most_things < HX_MAX_THINGS; i++) {
        most_things += scene->changes.items[i].kind == HX_CHANGE_THING;
    }
    if (!HX_RESERVE(scene->allocator, scene->things, most_things) ||
        !HX_RESERVE(scene->allocator, work->tracks, most_things)) {
        return hx_fail_memory(err);
    }
    for (size_t i = 0; i < scene->things.count; i++) {
        const hx_thing *thing = &scene->things.items[i];
        if (thing->id != NULL && !hx_names_set(&work->reserved, thing->id, 0)) {
            return hx_fail_memory(err);
        }
        work->tracks.items[i] = (hx_track){.state = thing, .teleport = -1};
        if (thing->kind == HX_THING_DOOR) {
            HX_TRY(fit_door(work, i, thing, err));
        }
    }
    return hx_scene_identify(scene, 0, &work->reserved, err);
}

static hx_status add_edit(hx_scene *scene, hx_edit edit, hx_error *err)
{
    return HX_PUSH(scene->allocator, scene->edits, edit) ? HX_OK : hx_fail_memory(err);
}

static hx_status rehang_door(hx_finisher *work, int32_t index, const hx_thing *state, hx_error *err)
{
    hx_track *door = &work->tracks.items[index];
    if (door->state != NULL) {
        HX_TRY(add_edit(work->scene, hx_door_edit(door->door, index, NULL, work->tick), err));
    }
    if (state == NULL) {
        return HX_OK;
    }
    HX_TRY(fit_door(work, (size_t)index, state, err));
    return add_edit(work->scene, hx_door_edit(door->door, index, state, work->tick), err);
}

static hx_status add_keyframe(hx_finisher *work, int32_t index, const hx_thing *state,
                              hx_error *err)
{
    hx_track *thing = &work->tracks.items[index];
    if (work->scene->things.items[index].kind == HX_THING_DOOR) {
        HX_TRY(rehang_door(work, index, state, err));
    }
    thing->state = state;
    const hx_micros glide_from = thing->teleport == work->tick ? work->tick : work->previous_tick;
    const hx_keyframe keyframe = {.time = work->tick,
                                  .glide_from = glide_from,
                                  .state = state,
                                  .thing = (uint32_t)index,
                                  .derived = work->scene->original != NULL};
    return HX_PUSH(work->scene->allocator, work->keyframes, keyframe) ? HX_OK : hx_fail_memory(err);
}

/* The id, among those that the change could have named, that is spelled most like its own. */
static const char *nearest_id(const hx_finisher *work, const hx_change *change)
{
    const hx_scene *scene = work->scene;
    const char **ids =
        (const char **)hx_allocate(scene->allocator, scene->things.count + 1, sizeof *ids);
    if (ids == NULL) {
        return NULL;
    }
    size_t count = 0;
    for (size_t i = 0; i < scene->things.count; i++) {
        const hx_thing *thing = &scene->things.items[i];
        if (change->kind != HX_CHANGE_THING || thing->kind == change->thing.kind) {
            ids[count++] = thing->id;
        }
    }
    const char *nearest = hx_nearest_word(ids, change->thing.id);
    hx_release(scene->allocator, (void *)ids);
    return nearest;
}

/* `missing` holds the fields for want of which the change is not a new thing. */
static hx_status reject_id(const hx_finisher *work, const hx_change *change, unsigned missing,
                           hx_error *err)
{
    const hx_thing *thing = &change->thing;
    hx_error need = {.message = ""};
    if (missing != 0) {
        hx_error_set(&need, HX_ERROR_INVALID, ", and a new %s needs \"%s\"",
                     hx_thing_kind_names[thing->kind], hx_thing_field_name(missing));
    }
    if (hx_scene_find_thing(work->scene, thing->id) >= 0) {
        return hx_fail_at(err, HX_ERROR_INVALID, thing->source,
                          "\"%.60s\" has already been removed%s", thing->id, need.message);
    }
    const char *nearest = nearest_id(work, change);
    if (nearest == NULL) {
        return hx_fail_at(err, HX_ERROR_INVALID, thing->source, "nothing has the id \"%.60s\"%s",
                          thing->id, need.message);
    }
    return hx_fail_at(err, HX_ERROR_INVALID, thing->source,
                      "nothing has the id \"%.60s\"%s; did you mean \"%.60s\"?", thing->id,
                      need.message, nearest);
}

static hx_status check_complete(const hx_finisher *work, const hx_change *change, hx_error *err)
{
    const hx_thing *thing = &change->thing;
    const unsigned missing = hx_thing_required_fields(thing->kind) & ~change->fields;
    if (missing == 0) {
        return HX_OK;
    }
    if (thing->id == NULL) {
        return hx_fail_at(err, HX_ERROR_INVALID, thing->source,
                          "with no \"id\" this is a new %s, which needs \"%s\"",
                          hx_thing_kind_names[thing->kind], hx_thing_field_name(missing));
    }
    return reject_id(work, change, missing, err);
}

static hx_status add_new_thing(hx_finisher *work, const hx_change *change, hx_error *err)
{
    hx_scene *scene = work->scene;
    HX_TRY(check_complete(work, change, err));
    HX_TRY(hx_scene_check_room_for_thing(scene, change->thing.source, err));
    const size_t index = scene->things.count++;
    scene->things.items[index] = change->thing;
    work->tracks.items[index] = (hx_track){.teleport = -1};
    const hx_names *reserved =
        scene->original != NULL ? &scene->original->thing_ids : &work->reserved;
    HX_TRY(hx_scene_identify(scene, index, reserved, err));
    HX_TRY(add_keyframe(work, (int32_t)index, &scene->things.items[index], err));
    work->keyframes.items[work->keyframes.count - 1].is_nameless = change->thing.id == NULL;
    return HX_OK;
}

/* Leaves the thing's whole new state in the change. */
static hx_status change_thing(hx_finisher *work, hx_change *change, int32_t index, hx_error *err)
{
    if (index < 0) {
        return add_new_thing(work, change, err);
    }
    const hx_thing *first = &work->scene->things.items[index];
    if (first->kind != change->thing.kind) {
        return hx_fail_at(err, HX_ERROR_INVALID, change->thing.source,
                          "the id \"%s\" is of the kind \"%s\", not \"%s\"", first->id,
                          hx_thing_kind_names[first->kind],
                          hx_thing_kind_names[change->thing.kind]);
    }
    const hx_thing *state = work->tracks.items[index].state;
    if (state == NULL) {
        HX_TRY(check_complete(work, change, err));
    } else {
        hx_thing merged = *state;
        hx_thing_merge(&merged, &change->thing, change->fields);
        change->thing = merged;
    }
    return add_keyframe(work, index, &change->thing, err);
}

static hx_status play_change(hx_finisher *work, hx_change *change, hx_error *err)
{
    const char *id = change->thing.id;
    const int32_t index = id != NULL ? hx_scene_find_thing(work->scene, id) : -1;
    switch (change->kind) {
    case HX_CHANGE_NONE:
        return HX_OK;
    case HX_CHANGE_BOX:
        return add_edit(work->scene,
                        (hx_edit){change->time, change->box, change->material, -1, HX_NO_SECTOR},
                        err);
    case HX_CHANGE_THING:
        return change_thing(work, change, index, err);
    case HX_CHANGE_REMOVE:
    case HX_CHANGE_TELEPORT:
        break;
    }
    if (id == NULL) {
        return hx_fail_at(err, HX_ERROR_INVALID, change->thing.source,
                          "\"remove\" and \"teleport\" take ids, and this is none");
    }
    if (index < 0 || work->tracks.items[index].state == NULL) {
        return reject_id(work, change, 0, err);
    }
    if (change->kind == HX_CHANGE_REMOVE) {
        return add_keyframe(work, index, NULL, err);
    }
    work->tracks.items[index].teleport = work->tick;
    return add_keyframe(work, index, work->tracks.items[index].state, err);
}

/* A counting sort, which keeps each thing's keyframes in order of time. */
static hx_status sort_keyframes(hx_finisher *work, hx_error *err)
{
    hx_scene *scene = work->scene;
    size_t *first = hx_allocate(scene->allocator, scene->things.count + 1, sizeof *first);
    scene->first_keyframe = first;
    if (first == NULL || !HX_RESERVE(scene->allocator, scene->keyframes, work->keyframes.count)) {
        return hx_fail_memory(err);
    }
    scene->keyframes.count = work->keyframes.count;
    for (size_t i = 0; i < work->keyframes.count; i++) {
        first[work->keyframes.items[i].thing]++;
    }
    for (size_t thing = 1; thing <= scene->things.count; thing++) {
        first[thing] += first[thing - 1];
    }
    for (size_t i = work->keyframes.count; i-- > 0;) {
        const hx_keyframe keyframe = work->keyframes.items[i];
        scene->keyframes.items[--first[keyframe.thing]] = keyframe;
    }
    return HX_OK;
}

/* Comes last, so that every door was fitted to a world that held no other. */
static hx_status hang_doors(hx_scene *scene, hx_error *err)
{
    HX_ARRAY(hx_edit) leaves = {0};
    hx_status status = HX_OK;
    for (size_t i = 0; i < scene->opening_things && status == HX_OK; i++) {
        const hx_thing *door = &scene->things.items[i];
        if (door->kind == HX_THING_DOOR && !door->open &&
            !HX_PUSH(scene->allocator, leaves,
                     hx_door_edit(hx_doorway_of(scene, door), (int32_t)i, door, 0))) {
            status = hx_fail_memory(err);
        }
    }
    for (size_t i = 0; i < leaves.count && status == HX_OK; i++) {
        status = hx_edit_apply(&leaves.items[i], &scene->world, err);
    }
    hx_release(scene->allocator, leaves.items);
    return status;
}

static hx_status finish(hx_finisher *work, hx_error *err)
{
    hx_scene *scene = work->scene;
    if (scene->world.slots == NULL || scene->first_keyframe != NULL) {
        return hx_fail(err, HX_ERROR_USAGE, "a scene is finished once, after its world is shaped");
    }
    HX_TRY(check_mimics(scene, err));
    HX_TRY(scene->parent != NULL ? hx_inherit_things(work, err) : open_tracks(work, err));
    for (size_t i = 0; i < scene->changes.count; i++) {
        hx_change *change = &scene->changes.items[i];
        if (change->time > work->tick) {
            work->previous_tick = work->tick;
            work->tick = change->time;
        }
        HX_TRY(play_change(work, change, err));
    }
    scene->last_tick = hx_later(scene->last_tick, work->tick);
    scene->tick_before = work->previous_tick;
    HX_TRY(sort_keyframes(work, err));
    HX_TRY(hx_scene_list_pauses(scene, err));
    if (scene->parent != NULL) {
        return hx_inherit_edits(work, err);
    }
    HX_TRY(hang_doors(scene, err));
    return hx_world_compact(&scene->world, err);
}

hx_status hx_scene_finish(hx_scene *scene, hx_error *err)
{
    hx_finisher work = {.scene = scene,
                        .tick = scene->is_sequel ? scene->last_tick : scene->since,
                        .previous_tick = scene->is_sequel ? scene->tick_before : scene->since,
                        .reserved.allocator = scene->allocator};
    hx_status status = finish(&work, err);
    status = status == HX_OK ? hx_scene_check_reads(scene, err) : status;
    if (status == HX_OK) {
        hx_scene_destroy(scene->parent);
        scene->parent = NULL;
    }
    hx_names_release(&work.reserved);
    hx_release(scene->allocator, work.tracks.items);
    hx_release(scene->allocator, work.keyframes.items);
    return status;
}
