/* A scene that goes on from another. It points only into the original of its line, and copies
 * whatever the scenes in between have changed, so that they can be destroyed. */
#include "render/base/error.h"
#include "render/scene/door.h"
#include "render/scene/finisher.h"
#include "render/scene/moment.h"
#include "render/scene/thing.h"
#include "render/scene/timed.h"

/* Setting a material or a species copies its name, so a shared name means that it is unchanged. */
static hx_status inherit_materials(hx_scene *scene, hx_error *err)
{
    const hx_scene *original = scene->original;
    for (size_t i = 0; i < scene->parent->materials.count; i++) {
        const hx_material *material = &scene->parent->materials.items[i];
        if (i >= original->materials.count || material->name != original->materials.items[i].name) {
            HX_TRY(hx_scene_set_material(scene, material, NULL, err));
        } else if (!HX_PUSH(scene->allocator, scene->materials, *material) ||
                   !hx_names_set(&scene->material_names, material->name, (int32_t)i)) {
            return hx_fail_memory(err);
        }
    }
    return HX_OK;
}

static hx_status inherit_species(hx_scene *scene, hx_error *err)
{
    const hx_scene *original = scene->original;
    for (size_t i = 0; i < scene->parent->species.count; i++) {
        const hx_species *species = &scene->parent->species.items[i];
        if (i >= original->species.count || species->name != original->species.items[i].name) {
            HX_TRY(hx_scene_set_species(scene, species, err));
        } else if (!HX_PUSH(scene->allocator, scene->species, *species) ||
                   !hx_names_set(&scene->species_names, species->name, (int32_t)i)) {
            return hx_fail_memory(err);
        }
    }
    return HX_OK;
}

static hx_status inherit_tables(hx_scene *scene, hx_error *err)
{
    const hx_scene *parent = scene->parent;
    HX_TRY(hx_scene_set_settings(scene, &parent->settings, err));
    HX_TRY(inherit_materials(scene, err));
    HX_TRY(inherit_species(scene, err));
    if (parent->world.map != scene->world.map) {
        /* Raising no light still copies the parent's. */
        scene->world.map = parent->world.map;
        HX_TRY(hx_scene_raise_light(scene, HX_NO_SECTOR, 0, err));
    }
    for (size_t i = 0; i < parent->views.count; i++) {
        const hx_named_view *view = &parent->views.items[i];
        HX_TRY(hx_scene_add_view(scene, view->name, view->pose, err));
    }
    for (size_t i = 0; i < parent->notes.count; i++) {
        HX_TRY(hx_scene_add_note(scene, parent->notes.items[i], err));
    }
    return HX_OK;
}

hx_status hx_scene_derive(const hx_scene *scene, hx_micros since, hx_scene **derived, hx_error *err)
{
    *derived = NULL;
    if (scene->first_keyframe == NULL) {
        return hx_fail(err, HX_ERROR_USAGE, "finish the scene before deriving another from it");
    }
    if (since < scene->since || since > (hx_micros)HX_MAX_SECONDS * HX_SECOND) {
        return hx_fail(err, HX_ERROR_INVALID,
                       "a derived scene starts no sooner than its parent, and within %d seconds",
                       HX_MAX_SECONDS);
    }
    hx_scene *made = hx_scene_allocate(scene->allocator);
    if (made == NULL) {
        return hx_fail_memory(err);
    }
    const hx_scene *original = hx_scene_original(scene);
    made->original = hx_scene_retain(original);
    made->parent = hx_scene_retain(scene);
    made->since = since;
    made->last_tick = scene->last_tick;
    made->shape = original->shape;
    made->imported = original->imported;
    made->world = original->world;
    made->given_light = original->given_light;
    made->things.items = original->things.items;
    made->things.count = original->things.count;
    made->opening_things = original->opening_things;
    made->player = original->player;
    const hx_status status = inherit_tables(made, err);
    if (status != HX_OK) {
        hx_scene_destroy(made);
        return status;
    }
    *derived = made;
    return HX_OK;
}

/* A thing's index in one scene, from its index in another of the same line; -1 if it has none. */
static int32_t same_thing(const hx_scene *scene, const hx_scene *other, size_t index)
{
    return index < hx_scene_original(scene)->things.count
               ? (int32_t)index
               : hx_scene_find_thing(scene, other->things.items[index].id);
}

/* Stops borrowing the original's things, if any are to be added to them. */
static hx_status make_room_for_things(hx_scene *scene, hx_error *err)
{
    const hx_scene *original = scene->original;
    size_t most = scene->parent->things.count;
    for (size_t i = 0; i < scene->changes.count && most < HX_MAX_THINGS; i++) {
        const hx_change *change = &scene->changes.items[i];
        most += change->kind == HX_CHANGE_THING &&
                (change->thing.id == NULL || hx_scene_find_thing(original, change->thing.id) < 0);
    }
    if (most == original->things.count) {
        return HX_OK;
    }
    hx_thing *things = hx_allocate(scene->allocator, most, sizeof *things);
    if (things == NULL) {
        return hx_fail_memory(err);
    }
    for (size_t i = 0; i < original->things.count; i++) {
        things[i] = original->things.items[i];
    }
    scene->things.items = things;
    scene->things.capacity = most;
    return HX_OK;
}

/* Those that are gone for good are forgotten, so that a long game does not fill the scene. */
static hx_status inherit_added_things(hx_finisher *work, hx_error *err)
{
    hx_scene *scene = work->scene;
    const hx_scene *parent = scene->parent;
    const size_t first = scene->things.count;
    size_t excess = scene->is_sequel ? hx_sequel_excess(scene) : 0;
    for (size_t i = first; i < parent->things.count; i++) {
        const hx_keyframe *last = &parent->keyframes.items[parent->first_keyframe[i + 1] - 1];
        if (scene->is_sequel
                ? !hx_sequel_forgets(scene, i, &excess)
                : scene->forgets_nothing || last->state != NULL || last->time > scene->since) {
            hx_thing *thing = &scene->things.items[scene->things.count++];
            *thing = parent->things.items[i];
            HX_TRY(hx_scene_adopt(scene, thing, err));
        }
    }
    return hx_scene_identify(scene, first, &scene->original->thing_ids, err);
}

/* Lists a keyframe, with a copy of its state unless that is the original's. */
static hx_status keep(hx_finisher *work, hx_keyframe *keyframe, hx_error *err)
{
    hx_scene *scene = work->scene;
    if (keyframe->derived && keyframe->state != NULL) {
        hx_thing *copy = hx_arena_allocate(&scene->strings, 1, sizeof *copy);
        if (copy == NULL) {
            return hx_fail_memory(err);
        }
        *copy = *keyframe->state;
        keyframe->state = copy;
        HX_TRY(hx_scene_adopt(scene, copy, err));
    }
    return HX_PUSH(scene->allocator, work->keyframes, *keyframe) ? HX_OK : hx_fail_memory(err);
}

static hx_status take_over(hx_finisher *work, size_t index, hx_error *err)
{
    const hx_scene *scene = work->scene;
    const hx_presence was = hx_scene_presence(
        scene->parent, (size_t)same_thing(scene->parent, scene, index), scene->since);
    hx_track *track = &work->tracks.items[index];
    *track = (hx_track){.teleport = -1, .taken_over = true};
    hx_keyframe keyframe = {.thing = (uint32_t)index, .derived = true};
    hx_thing state;
    if (was.state != NULL) {
        state = *was.state;
        state.at = was.at;
        state.yaw = was.yaw;
        state.pitch = was.pitch;
        keyframe.state = &state;
        if (state.kind == HX_THING_DOOR) {
            track->door = hx_doorway_of(scene, was.state);
        }
    }
    HX_TRY(keep(work, &keyframe, err));
    track->state = keyframe.state;
    return HX_OK;
}

static hx_status inherit_keyframes(hx_finisher *work, hx_error *err)
{
    const hx_scene *scene = work->scene;
    const hx_keyframe *keyframes = scene->parent->keyframes.items;
    const size_t count = scene->parent->keyframes.count;
    for (size_t i = 0; i < count; i++) {
        hx_keyframe keyframe = keyframes[i];
        const bool superseded = (keyframe.derived || scene->is_sequel) && i + 1 < count &&
                                keyframes[i + 1].thing == keyframe.thing &&
                                keyframes[i + 1].time <= scene->since;
        const int32_t index = same_thing(scene, scene->parent, keyframe.thing);
        if (index >= 0 && !superseded && !work->tracks.items[index].taken_over) {
            keyframe.thing = (uint32_t)index;
            HX_TRY(keep(work, &keyframe, err));
        }
    }
    return HX_OK;
}

hx_status hx_inherit_things(hx_finisher *work, hx_error *err)
{
    hx_scene *scene = work->scene;
    HX_TRY(make_room_for_things(scene, err));
    HX_TRY(inherit_added_things(work, err));
    const size_t most = scene->things.capacity > 0 ? scene->things.capacity : scene->things.count;
    if (!HX_RESERVE(scene->allocator, work->tracks, most)) {
        return hx_fail_memory(err);
    }
    if (scene->is_sequel) {
        HX_TRY(inherit_keyframes(work, err));
        return hx_sequel_take_up(work, err);
    }
    for (size_t i = 0; i < scene->changes.count; i++) {
        const hx_change *change = &scene->changes.items[i];
        const bool names_one = change->kind != HX_CHANGE_BOX && change->kind != HX_CHANGE_NONE &&
                               change->thing.id != NULL;
        const int32_t index = names_one ? hx_scene_find_thing(scene, change->thing.id) : -1;
        if (index >= 0 && !work->tracks.items[index].taken_over) {
            HX_TRY(take_over(work, (size_t)index, err));
        }
    }
    return inherit_keyframes(work, err);
}

/* Gives the number of the parent's edits that are now past. */
static hx_status settle(hx_scene *scene, size_t *past, hx_error *err)
{
    const hx_scene *parent = scene->parent;
    const hx_edit *edits = parent->edits.items;
    *past = hx_first_after(edits, sizeof *edits, 0, parent->edits.count, scene->since);
    if (*past > 0 || parent->settled.slots != NULL) {
        HX_TRY(hx_world_copy(&scene->settled, hx_scene_unedited(parent), err));
        scene->settled.map = scene->world.map;
    }
    for (size_t i = 0; i < *past; i++) {
        HX_TRY(hx_edit_apply(&edits[i], &scene->settled, err));
    }
    return HX_OK;
}

hx_status hx_inherit_edits(hx_finisher *work, hx_error *err)
{
    hx_scene *scene = work->scene;
    const hx_scene *parent = scene->parent;
    size_t past = 0;
    HX_TRY(settle(scene, &past, err));
    size_t own = scene->edits.count;
    const bool wants_trial = scene->is_sequel && own > 0;
    const size_t end = own + parent->edits.count - past;
    if (!HX_RESERVE(scene->allocator, scene->edits, end)) {
        return hx_fail_memory(err);
    }
    /* Merged from the back, in place. At the same moment, the parent's come first. */
    hx_edit *edits = scene->edits.items;
    size_t next = end;
    for (size_t i = parent->edits.count; i-- > past;) {
        hx_edit edit = parent->edits.items[i];
        if (edit.door >= 0) {
            edit.door = same_thing(scene, parent, (size_t)edit.door);
            if (work->tracks.items[edit.door].taken_over) {
                continue;
            }
        }
        while (own > 0 && edits[own - 1].time >= edit.time) {
            edits[--next] = edits[--own];
        }
        edits[--next] = edit;
    }
    while (next < end) {
        edits[own++] = edits[next++];
    }
    scene->edits.count = own;
    return wants_trial ? hx_sequel_try_edits(scene, err) : HX_OK;
}
