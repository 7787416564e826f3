/* An entrance is an unbroken run of moves that lead from one room into another. */
#include <string.h>

#include "render/base/error.h"
#include "render/level/rooms/rooms.h"

#define DEEPEST_DOORWAY_M HX_FIXED(3.0)
#define LONGEST_LOOK_M HX_FIXED(16.0)
#define NEAREST_WALL_M HX_FIXED(2.0)
#define EIGHTH (HX_QUARTER_TURN / 2)
enum { STRIDES_INSIDE = 64, LANDED = 1 << HX_HEADINGS };

/* A move from one room into another. */
typedef struct crossing {
    int32_t spot;
    hx_heading heading;
} crossing;

typedef struct finder {
    hx_rooms *rooms;
    const hx_floor *floor;
    const hx_spot *spots;
    int32_t *taken; /* for each spot, a bit for each heading that is in an entrance, and LANDED */
    HX_ARRAY(crossing) run;
} finder;

static int32_t far_side(const finder *work, crossing move)
{
    return hx_floor_next(work->floor, move.spot, move.heading);
}

static bool is_drop(const finder *work, crossing move)
{
    return hx_floor_link(work->floor, move.spot, move.heading) < 0;
}

static bool take(finder *work, crossing move)
{
    work->taken[move.spot] |= 1 << move.heading;
    return HX_PUSH(work->floor->allocator, work->run, move);
}

/* Adds a move to the run if it leads where `like` does, and is in no run yet. */
static bool offer(finder *work, crossing move, crossing like)
{
    const int32_t next = far_side(work, move);
    if (next < 0 || (work->taken[move.spot] >> move.heading & 1) != 0 ||
        work->spots[next].room != work->spots[far_side(work, like)].room ||
        is_drop(work, move) != is_drop(work, like)) {
        return true;
    }
    return take(work, move);
}

/* Offers every move from the spots of a column that are within a body's height of `z`. */
static bool offer_column(finder *work, const hx_spot_scan *column, hx_fixed z, crossing like)
{
    const hx_floor *floor = work->floor;
    const hx_fixed tall = floor->body.build.height;
    bool done = true;
    for (int32_t spot = hx_floor_below(floor, column->x, column->y, z + tall - 1);
         done && spot >= 0 && hx_floor_z(floor, spot) > z - tall;
         spot = hx_floor_beneath(floor, spot)) {
        const bool is_near = hx_floor_z(floor, spot) < z + tall &&
                             work->spots[spot].room == work->spots[like.spot].room;
        for (hx_heading heading = 0; heading < HX_HEADINGS && is_near && done; heading++) {
            done = offer(work, (crossing){spot, heading}, like);
        }
    }
    return done;
}

static bool gather_run(finder *work, crossing first)
{
    work->run.count = 0;
    bool done = take(work, first);
    for (size_t i = 0; i < work->run.count && done; i++) {
        const hx_vec3 feet = hx_floor_stand(work->floor, work->run.items[i].spot).feet;
        for (hx_spot_scan scan = hx_floor_around(work->floor, feet, work->floor->pitch * HX_ONE);
             done && hx_floor_next_column(&scan);) {
            done = offer_column(work, &scan, feet.z, first);
        }
    }
    return done;
}

/* Half way between the two spots, at the height of the second. */
static hx_vec3 middle_of(const finder *work, crossing move)
{
    const hx_vec3 from = hx_floor_stand(work->floor, move.spot).feet;
    const hx_vec3 to = hx_floor_stand(work->floor, far_side(work, move)).feet;
    return (hx_vec3){{from.x / 2 + to.x / 2, from.y / 2 + to.y / 2, to.z}};
}

/* The nearest of the eight bearings to the sum of the moves, in eighths of a turn. */
static uint32_t bearing_of(int32_t east, int32_t north)
{
    static const uint32_t eighths[3][3] = {{5, 4, 3}, {6, 0, 2}, {7, 0, 1}};
    const int32_t x = 2 * hx_abs(east) > hx_abs(north) ? (east > 0) - (east < 0) : 0;
    const int32_t y = 2 * hx_abs(north) > hx_abs(east) ? (north > 0) - (north < 0) : 0;
    return eighths[y + 1][x + 1];
}

/* How far the eye sees that way, in voxels. */
static hx_fixed view_from(const hx_floor *floor, hx_vec3 feet_m, hx_angle bearing)
{
    const hx_scene *scene = floor->scene;
    feet_m.z += scene->settings.eye_m;
    return hx_space_clearance(
        &floor->opened,
        (hx_ray){hx_scene_in_voxels(scene, feet_m), {{hx_sin(bearing), hx_cos(bearing), 0}}},
        hx_min(hx_scene_length_in_voxels(scene, LONGEST_LOOK_M), HX_MAX_REACH * HX_ONE),
        HX_BLOCKS_SIGHT);
}

/* Of the bearings up to that many eighths from one, that with most to see ahead and to each side.
 */
static hx_angle most_open_bearing(const hx_floor *floor, hx_vec3 feet_m, hx_angle ahead,
                                  int32_t eighths)
{
    hx_angle best = ahead;
    int64_t most = -1;
    for (int32_t turn = -eighths; turn <= eighths; turn++) {
        const hx_angle way = ahead + (hx_angle)turn * EIGHTH;
        const int64_t seen = 2 * (int64_t)view_from(floor, feet_m, way) +
                             view_from(floor, feet_m, way + EIGHTH) +
                             view_from(floor, feet_m, way - EIGHTH);
        best = seen > most ? way : best;
        most = seen > most ? seen : most;
    }
    return best;
}

/* A Doom map is full of trenches and crooked gaps, and nobody stays facing the wall of one. */
static hx_angle facing_inside(const hx_floor *floor, hx_vec3 feet_m, hx_angle yaw)
{
    const bool is_walled =
        hx_plays_like_doom(floor->scene) &&
        view_from(floor, feet_m, yaw) < hx_scene_length_in_voxels(floor->scene, NEAREST_WALL_M);
    return is_walled ? most_open_bearing(floor, feet_m, yaw, 2) : yaw;
}

/* Walks towards a place until a wall, a ledge or another room stops it. */
static void walk_in(const finder *work, int32_t room, hx_stand *stand, hx_vec3 goal)
{
    const hx_floor *floor = work->floor;
    const hx_space space = hx_floor_space(floor);
    const hx_vec3 start = stand->feet;
    const int32_t strides =
        hx_min(hx_level_distance(start, goal) / floor->body.build.radius + 1, STRIDES_INSIDE);
    for (int32_t i = 1; i <= strides; i++) {
        const hx_vec3 to = hx_vec3_lerp(start, goal, i * HX_ONE / strides);
        hx_stand next;
        if (!hx_body_shift(&floor->body, &space, stand, to.x, to.y, &next) ||
            stand->feet.z - next.footing.water > floor->body.build.step) {
            return;
        }
        const int32_t spot = hx_floor_under(floor, next.feet);
        if (spot < 0 || work->spots[spot].room != room) {
            return;
        }
        *stand = next;
    }
}

/* The edge of a rounded room is a threshold too, but is broader than the opening. */
static bool is_in_doorway(const finder *work, int32_t spot)
{
    return work->spots[spot].is_threshold && work->spots[spot].breadth <= work->run.count;
}

/* `middle` is that of the whole opening, and `move` the nearest to it. */
static hx_pose pose_inside(const finder *work, crossing move, hx_vec3 middle, hx_angle yaw)
{
    const hx_floor *floor = work->floor;
    int32_t spot = far_side(work, move);
    const int32_t room = work->spots[spot].room;
    int32_t ahead = spot;
    for (int32_t i = hx_floor_spots_in(floor, DEEPEST_DOORWAY_M);
         i > 0 && ahead >= 0 && is_in_doorway(work, ahead); i--) {
        ahead = hx_floor_link(floor, ahead, move.heading);
    }
    if (ahead >= 0 && work->spots[ahead].room == room && !is_in_doorway(work, ahead)) {
        spot = ahead;
    }
    hx_stand stand = hx_floor_stand(floor, spot);
    const int across = (int)(~move.heading & 1);
    const hx_fixed half = floor->pitch * (HX_ONE / 2);
    hx_vec3 goal = stand.feet;
    goal.axis[across] =
        hx_clamp(middle.axis[across], goal.axis[across] - half, goal.axis[across] + half);
    walk_in(work, room, &stand, goal);
    /* The room's first spot is half a footprint from its wall. */
    const hx_fixed further =
        hx_scene_length_in_voxels(floor->scene, HX_ONE) - floor->footprint * (HX_ONE / 2);
    const hx_vec3 forward = {{hx_sin(yaw), hx_cos(yaw), 0}};
    walk_in(work, room, &stand, hx_vec3_add(stand.feet, hx_vec3_scale(forward, further)));
    const hx_vec3 at = hx_in_metres(floor->scene, stand.feet);
    return (hx_pose){.given = HX_POSE_AT | HX_POSE_YAW | HX_POSE_PITCH,
                     .at = at,
                     .yaw = facing_inside(floor, at, yaw)};
}

static hx_entrance entrance_of_run(const finder *work)
{
    const crossing *run = work->run.items;
    const int32_t count = hx_max((int32_t)work->run.count, 1);
    int64_t sum[2] = {0};
    int32_t way[2] = {0};
    for (int32_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 2; axis++) {
            sum[axis] += middle_of(work, run[i]).axis[axis];
            way[axis] += hx_heading_step(run[i].heading, axis);
        }
    }
    hx_vec3 middle = {{(hx_fixed)(sum[0] / count), (hx_fixed)(sum[1] / count), 0}};
    crossing move = run[0];
    for (int32_t i = 1; i < count; i++) {
        if (hx_level_distance(middle_of(work, run[i]), middle) <
            hx_level_distance(middle_of(work, move), middle)) {
            move = run[i];
        }
    }
    const hx_vec3 nearest = middle_of(work, move);
    middle.z = nearest.z;
    /* A long ledge may bend, and then only its nearest part says where it is and how it faces. */
    if (hx_level_distance(nearest, middle) > work->floor->pitch * HX_ONE ||
        (way[0] == 0 && way[1] == 0)) {
        middle = nearest;
        way[0] = hx_heading_step(move.heading, 0);
        way[1] = hx_heading_step(move.heading, 1);
    }
    const int32_t to = far_side(work, move);
    const int32_t door = hx_floor_door(work->floor, to);
    const hx_scene *scene = work->floor->scene;
    return (hx_entrance){
        .room = work->spots[to].room,
        .from = work->spots[move.spot].room,
        .door = door >= 0 ? door : hx_floor_door(work->floor, move.spot),
        .is_drop = is_drop(work, move),
        .at = hx_in_metres(scene, middle),
        .width_m = hx_clamp_wide((int64_t)hx_width_of(work->floor, count) * scene->shape.unit_m, 0,
                                 INT32_MAX),
        .inside = pose_inside(work, move, middle, bearing_of(way[0], way[1]) * EIGHTH)};
}

/* A Doom map has many ledges that only monsters stand on, and nobody comes in from those. */
static bool is_used(const hx_rooms *rooms, int32_t from, int32_t room)
{
    return !hx_plays_like_doom(rooms->floor.scene) || rooms->list[from].reachable ||
           !rooms->list[room].reachable;
}

static bool add_entrance(hx_rooms *rooms, hx_entrance entrance)
{
    rooms->list[entrance.room].entrance_count++;
    return HX_PUSH(rooms->floor.allocator, rooms->entrances, entrance);
}

/* Every teleporter's end is an entrance, and a jump's if the room has no other. */
static bool add_landings(const finder *work, bool teleports)
{
    const hx_floor *floor = work->floor;
    bool done = true;
    for (size_t i = 0; i < floor->leaps.count && done; i++) {
        const hx_leap leap = floor->leaps.items[i];
        const int32_t from = work->spots[leap.from].room, room = work->spots[leap.to].room;
        if (leap.teleports != teleports || from == room || (work->taken[leap.to] & LANDED) != 0 ||
            !work->rooms->list[from].reachable ||
            (!teleports && work->rooms->list[room].entrance_count > 0)) {
            continue;
        }
        work->taken[leap.to] |= LANDED;
        const hx_vec3 at = hx_in_metres(floor->scene, hx_floor_stand(floor, leap.to).feet);
        done = add_entrance(
            work->rooms, (hx_entrance){.room = room,
                                       .from = from,
                                       .door = hx_floor_door(floor, leap.to),
                                       .is_drop = true,
                                       .teleports = teleports,
                                       .at = at,
                                       .inside = {.given = HX_POSE_AT | HX_POSE_YAW | HX_POSE_PITCH,
                                                  .at = at,
                                                  .yaw = most_open_bearing(floor, at, 0, 4)}});
    }
    return done;
}

static bool list_entrances(finder *work)
{
    hx_rooms *rooms = work->rooms;
    const hx_floor *floor = work->floor;
    const hx_entrance start = {.room = work->spots[floor->start].room,
                               .from = -1,
                               .door = -1,
                               .at = rooms->start.at,
                               .inside = rooms->start};
    bool done = add_entrance(rooms, start);
    for (int32_t spot = 0; spot < (int32_t)floor->spots.count && done; spot++) {
        for (hx_heading heading = 0; heading < HX_HEADINGS && done; heading++) {
            const int32_t next = hx_floor_next(work->floor, spot, heading);
            if (next >= 0 && work->spots[next].room != work->spots[spot].room &&
                (work->taken[spot] >> heading & 1) == 0 &&
                is_used(rooms, work->spots[spot].room, work->spots[next].room)) {
                done = gather_run(work, (crossing){spot, heading}) &&
                       add_entrance(rooms, entrance_of_run(work));
            }
        }
    }
    return done && add_landings(work, true) && add_landings(work, false);
}

static bool sort_by_room(hx_rooms *rooms)
{
    const size_t count = rooms->entrances.count;
    hx_entrance *sorted = hx_allocate(rooms->floor.allocator, count, sizeof *sorted);
    if (sorted == NULL) {
        return false;
    }
    for (size_t i = 0, end = 0; i < rooms->count; i++) {
        end += rooms->list[i].entrance_count;
        rooms->list[i].first_entrance = end;
    }
    for (size_t i = count; i-- > 0;) {
        sorted[--rooms->list[rooms->entrances.items[i].room].first_entrance] =
            rooms->entrances.items[i];
    }
    hx_release(rooms->floor.allocator, rooms->entrances.items);
    rooms->entrances.items = sorted;
    rooms->entrances.capacity = count;
    return true;
}

hx_status hx_find_entrances(hx_rooms *rooms, const hx_spot_scratch *scratch, hx_error *err)
{
    finder work = {.rooms = rooms,
                   .floor = &rooms->floor,
                   .spots = rooms->floor.spots.items,
                   .taken = scratch->marks};
    memset(work.taken, 0, rooms->floor.spots.count * sizeof *work.taken);
    const bool done = list_entrances(&work) && sort_by_room(rooms);
    hx_release(rooms->floor.allocator, work.run.items);
    return done ? HX_OK : hx_fail_memory(err);
}
