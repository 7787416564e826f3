#include "render/level/rooms/watch.h"

#include <stdlib.h>

#include "render/base/error.h"
#include "render/base/order.h"
#include "render/level/rooms/rooms.h"
#include "render/sense/sight.h"

enum { FARTHEST_WATCH_M = 32, BEARINGS = 24, QUARTER_SHIFT = 16 + 4, QUARTER_BITS = 12 };

bool hx_is_subject(const hx_scene *scene, const hx_thing *state)
{
    return state != NULL && hx_role_of(scene, state) != HX_ROLE_NEUTRAL && !state->secret &&
           !state->dying && !state->minor && state->visibility != HX_HIDDEN;
}

/* False if there is never anything to judge. */
static bool find_debut(const hx_scene *scene, size_t thing, hx_micros *since)
{
    *since = scene->since;
    const hx_thing *first = hx_scene_presence(scene, thing, *since).state;
    if (hx_is_subject(scene, first)) {
        return true;
    }
    for (size_t i = scene->first_keyframe[thing]; i < scene->first_keyframe[thing + 1]; i++) {
        const hx_micros time = scene->keyframes.items[i].time;
        if (time > *since && hx_is_subject(scene, hx_scene_presence(scene, thing, time).state)) {
            *since = time;
            return true;
        }
    }
    return first != NULL && first->kind == HX_THING_ACTOR && first->visibility != HX_VISIBLE_IF_LIT;
}

static int32_t room_that_sees(const hx_rooms *rooms, hx_vec3 column, hx_vec3 heart)
{
    const hx_floor *floor = &rooms->floor;
    const hx_space space = {floor->as_given.world, floor->scene->materials.items};
    for (hx_spot_scan scan = hx_floor_around(floor, column, 0); hx_floor_scan(&scan);) {
        const int32_t room = floor->spots.items[scan.spot].room;
        hx_vec3 eye = hx_floor_stand(floor, scan.spot).feet;
        eye.z += hx_scene_length_in_voxels(floor->scene, floor->scene->settings.eye_m);
        if (rooms->list[room].reachable && hx_floor_door(floor, scan.spot) < 0 &&
            hx_space_connects(&space, eye, heart, HX_BLOCKS_SIGHT)) {
            return room;
        }
    }
    return -1;
}

/* The nearest room that can be reached and has a line to the thing, or -1. */
static int32_t find_onlooker(const hx_rooms *rooms, const hx_presence *thing)
{
    const hx_scene *scene = rooms->floor.scene;
    const hx_bulk bulk = hx_bulk_of(scene, thing->state, hx_scene_in_voxels(scene, thing->at));
    const hx_vec3 heart = hx_bulk_heart(scene, &bulk);
    int32_t room = -1;
    for (int32_t i = BEARINGS; i < (FARTHEST_WATCH_M + 1) * BEARINGS && room < 0; i++) {
        const hx_angle bearing = (uint32_t)i % BEARINGS * (UINT32_MAX / BEARINGS);
        const hx_vec3 way = {{hx_sin(bearing), hx_cos(bearing), 0}};
        const hx_vec3 at = hx_vec3_add(thing->at, hx_vec3_scale(way, i / BEARINGS * HX_ONE));
        room = room_that_sees(rooms, hx_scene_in_voxels(scene, at), heart);
    }
    return room;
}

static uint32_t quarter_of(hx_vec3 at)
{
    uint32_t quarter = 0;
    for (int bit = 0; bit < 2 * QUARTER_BITS; bit++) {
        quarter |= ((uint32_t)at.axis[bit % 2] >> (QUARTER_SHIFT + bit / 2) & 1) << bit;
    }
    return quarter;
}

/* False for loot or an exit with no way in, which is for `unreachable` to report. */
static bool place_watch(const hx_rooms *rooms, hx_watch *watch)
{
    const hx_scene *scene = rooms->floor.scene;
    const hx_presence thing = hx_scene_presence(scene, watch->thing, watch->since);
    const hx_whereabouts *first = &rooms->whereabouts[watch->thing];
    const int32_t own =
        watch->since > scene->since ? hx_rooms_room_at(rooms, thing.at) : first->room;
    const bool is_threat =
        hx_is_subject(scene, thing.state) && hx_role_of(scene, thing.state) == HX_ROLE_THREAT;
    const bool is_cut_off = own >= 0 && !rooms->list[own].reachable && first->reach == HX_CUT_OFF;
    /* Such a room of a Doom map is where monsters wait to be teleported, doors and all. */
    const bool is_entered = own >= 0 && rooms->list[own].entrance_count > 0 &&
                            !(is_cut_off && hx_plays_like_doom(scene));
    watch->room = is_entered ? own : -1;
    if (is_threat && (!is_entered || is_cut_off)) {
        const int32_t onlooker = find_onlooker(rooms, &thing);
        watch->from_afar = onlooker >= 0;
        watch->room = onlooker >= 0 ? onlooker : watch->room;
    }
    watch->quarter = watch->room >= 0 ? quarter_of(rooms->list[watch->room].heart) : 0;
    return watch->room >= 0 || is_threat;
}

static int by_place_and_time(const void *first, const void *second)
{
    const hx_watch *one = first, *other = second;
    const int64_t differences[] = {(int64_t)one->quarter - other->quarter, one->room - other->room,
                                   one->since - other->since, (int64_t)one->thing - other->thing};
    return hx_first_sign(differences, HX_COUNT(differences));
}

hx_status hx_set_watches(hx_rooms *rooms, hx_error *err)
{
    const hx_scene *scene = rooms->floor.scene;
    for (size_t i = 0; i < scene->things.count; i++) {
        hx_watch watch = {.thing = (uint32_t)i};
        if (find_debut(scene, i, &watch.since) && place_watch(rooms, &watch) &&
            !HX_PUSH(rooms->floor.allocator, rooms->watches, watch)) {
            return hx_fail_memory(err);
        }
    }
    if (rooms->watches.count > 0) {
        qsort(rooms->watches.items, rooms->watches.count, sizeof(hx_watch), by_place_and_time);
    }
    return HX_OK;
}

const hx_watch *hx_rooms_watches(const hx_rooms *rooms, size_t *count)
{
    *count = rooms->watches.count;
    return rooms->watches.items;
}
