/* The floor is flooded from where things are, so that solid rock and empty sky cost nothing. */
#include "render/base/error.h"
#include "render/level/rooms/floor.h"
#include "render/query/sector_footing.h"
#include "render/scene/door.h"

/* Whether a body that is wider than a voxel gets from one stand to the next with no crack between
 * them to fall into. */
static bool is_unbroken(const hx_floor *floor, const hx_stand *from, const hx_stand *to)
{
    const hx_space space = hx_floor_space(floor);
    hx_build probe = floor->body.build;
    probe.radius = 1;
    hx_vec3 middle = hx_vec3_lerp(from->feet, to->feet, HX_ONE / 2);
    middle.z = hx_max(from->feet.z, to->feet.z);
    hx_footing under;
    if (floor->footprint == 1 || (hx_space_footing(&space, &probe, middle, 0, &under) &&
                                  under.floor >= hx_min(from->footing.floor, to->footing.floor))) {
        return true;
    }
    hx_stand stand = *from;
    const int32_t halves = 2 * floor->pitch;
    for (int32_t i = 1; i <= halves; i++) {
        const hx_fixed x = from->feet.x + (to->feet.x - from->feet.x) / halves * i;
        const hx_fixed y = from->feet.y + (to->feet.y - from->feet.y) / halves * i;
        const hx_stand before = stand;
        if (!hx_body_shift(&floor->body, &space, &before, x, y, &stand)) {
            return false;
        }
    }
    return stand.footing.floor == to->footing.floor;
}

/* Finds or adds the spot that a move into a column leads to; -1 if there is no such move. */
static hx_status try_move(hx_floor *floor, const hx_stand *from, int32_t x, int32_t y,
                          int32_t *next, hx_error *err)
{
    const hx_space space = hx_floor_space(floor);
    const hx_vec3 centre = hx_floor_centre(floor, x, y, 0);
    const int32_t known = hx_floor_known(floor, x, y, from->feet.z);
    hx_stand to = known >= 0 ? hx_floor_stand(floor, known) : *from;
    *next = -1;
    if ((known < 0 && !hx_body_shift(&floor->body, &space, from, centre.x, centre.y, &to)) ||
        !is_unbroken(floor, from, &to)) {
        return HX_OK;
    }
    *next = known;
    return known >= 0 ? HX_OK : hx_floor_add(floor, x, y, &to, next, err);
}

/* Tries every move from the spots from `first` on, and from those that this finds. */
static hx_status flood(hx_floor *floor, size_t first, hx_error *err)
{
    for (size_t i = first; i < floor->spots.count; i++) {
        const hx_stand from = hx_floor_stand(floor, (int32_t)i);
        for (hx_heading heading = 0; heading < HX_HEADINGS; heading++) {
            const int32_t x = floor->spots.items[i].x + hx_heading_step(heading, 0);
            const int32_t y = floor->spots.items[i].y + hx_heading_step(heading, 1);
            if (x < 0 || y < 0 || x >= floor->size[0] || y >= floor->size[1]) {
                continue;
            }
            int32_t next = -1;
            HX_TRY(try_move(floor, &from, x, y, &next, err));
            if (next >= 0) {
                floor->spots.items[i].moves[heading] =
                    (uint8_t)(floor->spots.items[next].place + 1);
            }
        }
    }
    return HX_OK;
}

static hx_status flood_from(hx_floor *floor, int32_t x, int32_t y, const hx_stand *stand,
                            hx_error *err)
{
    const size_t first = floor->spots.count;
    int32_t index = -1;
    HX_TRY(hx_floor_add(floor, x, y, stand, &index, err));
    return flood(floor, first, err);
}

/* From each column in which a body could be at this place. */
static hx_status flood_around(hx_floor *floor, hx_vec3 at, hx_error *err)
{
    const hx_space space = hx_floor_space(floor);
    const hx_fixed radius = floor->body.build.radius;
    for (hx_spot_scan scan = hx_floor_around(floor, at, radius); hx_floor_next_column(&scan);) {
        hx_stand stand;
        if (hx_floor_known(floor, scan.x, scan.y, at.z) < 0 &&
            hx_body_rest(&floor->body, &space, hx_floor_centre(floor, scan.x, scan.y, at.z), radius,
                         &stand)) {
            HX_TRY(flood_from(floor, scan.x, scan.y, &stand, err));
        }
    }
    return HX_OK;
}

static hx_status flood_everywhere(hx_floor *floor, hx_error *err)
{
    const hx_space space = hx_floor_space(floor);
    const hx_box bounds = floor->scene->shape.bounds;
    /* The top of a roofed floor plan is no part of it. */
    const hx_fixed top = (bounds.to.z - hx_scene_is_enclosed(floor->scene)) * HX_ONE;
    for (hx_spot_scan scan = hx_floor_around(floor, (hx_vec3){0}, INT32_MAX);
         hx_floor_next_column(&scan);) {
        hx_vec3 at = hx_floor_centre(floor, scan.x, scan.y, (bounds.from.z - 1) * HX_ONE);
        hx_stand stand;
        while (hx_space_next_ground(&space, &floor->body.build, &at) && at.z <= top &&
               hx_body_rest(&floor->body, &space, at, top - at.z, &stand)) {
            HX_TRY(flood_from(floor, scan.x, scan.y, &stand, err));
            /* Beside a low opening, a lift leaves a body under where its floor is drawn. */
            at.z = hx_max(stand.footing.ceiling, at.z);
        }
    }
    return HX_OK;
}

static hx_status mark_door(hx_floor *floor, const hx_presence *door, hx_error *err)
{
    const hx_doorway way = hx_doorway_of(floor->scene, door->state);
    const hx_box leaf = way.box;
    if (hx_box_is_empty(leaf)) {
        return HX_OK;
    }
    const hx_ivec3 size = hx_box_size(leaf);
    const hx_vec3 middle = {
        {(leaf.from.x + leaf.to.x) * (HX_ONE / 2), (leaf.from.y + leaf.to.y) * (HX_ONE / 2), 0}};
    const hx_fixed range = hx_max(size.x, size.y) * (HX_ONE / 2) + floor->body.build.radius;
    for (hx_spot_scan scan = hx_floor_around(floor, middle, range); hx_floor_scan(&scan);) {
        hx_spot_ground ground = *hx_floor_ground(floor, scan.spot);
        /* Where two doors meet, the lock is what matters. */
        if ((ground.door < 0 || (door->state->lock != NULL && !door->state->open)) &&
            hx_body_is_in_doorway(&floor->body, floor->scene, hx_floor_stand(floor, scan.spot).feet,
                                  &way)) {
            ground.door = (int32_t)door->thing;
            HX_TRY(hx_floor_set_ground(floor, scan.spot, ground, err));
        }
    }
    return HX_OK;
}

static hx_status flood_arrivals(hx_floor *floor, hx_error *err)
{
    const hx_sector_plan plan = hx_scene_sectors(floor->scene);
    for (size_t i = 0; i < plan.line_count; i++) {
        hx_vec3 arrival;
        if (hx_sector_arrival(floor->scene->world.map, &plan.lines[i], &arrival)) {
            HX_TRY(flood_around(floor, arrival, err));
        }
    }
    return HX_OK;
}

static hx_status find_start(hx_floor *floor, hx_error *err)
{
    const hx_pose pose = hx_scene_pose(floor->scene, floor->as_given.time);
    const hx_space space = {floor->as_given.world, floor->scene->materials.items};
    hx_stand stand;
    floor->start = -1;
    if ((pose.given & HX_POSE_AT) != 0 &&
        hx_body_settle(&floor->body, &space, hx_scene_in_voxels(floor->scene, pose.at), &stand)) {
        HX_TRY(flood_around(floor, stand.feet, err));
        floor->start = hx_floor_nearest(floor, stand.feet);
        floor->start_feet = stand.feet;
    }
    /* A jump may land on any floor. */
    return floor->start >= 0 && !hx_plays_like_doom(floor->scene) ? HX_OK
                                                                  : flood_everywhere(floor, err);
}

hx_status hx_floor_survey(hx_floor *floor, const hx_scene *scene, hx_error *err)
{
    floor->scene = scene;
    floor->allocator = scene->allocator;
    floor->body = hx_body_of(scene);
    HX_TRY(hx_moment_seek(&floor->as_given, scene, (hx_time){scene->since, HX_SECOND}, err));
    HX_TRY(hx_floor_open_doors(floor, err));
    HX_TRY(hx_floor_lay_lattice(floor, err));
    HX_TRY(find_start(floor, err));
    for (size_t i = 0; i < scene->things.count; i++) {
        const hx_presence thing = hx_floor_thing(floor, i);
        if (hx_is_placed_in_rooms(thing.state)) {
            HX_TRY(flood_around(floor, hx_scene_in_voxels(scene, thing.at), err));
        }
    }
    HX_TRY(flood_arrivals(floor, err));
    for (size_t i = 0; i < floor->as_given.things.count; i++) {
        if (floor->as_given.things.items[i].state->kind == HX_THING_DOOR) {
            HX_TRY(mark_door(floor, &floor->as_given.things.items[i], err));
        }
    }
    hx_floor_find_links(floor);
    return HX_OK;
}
