#include "render/level/rooms/floor.h"

#include "render/base/error.h"

hx_vec3 hx_floor_centre(const hx_floor *floor, int32_t x, int32_t y, hx_fixed z)
{
    const hx_fixed pitch = floor->pitch * HX_ONE;
    return (hx_vec3){{floor->origin[0] + x * pitch, floor->origin[1] + y * pitch, z}};
}

hx_stand hx_floor_stand(const hx_floor *floor, int32_t spot)
{
    const hx_spot *found = &floor->spots.items[spot];
    const hx_spot_ground *ground = hx_floor_ground(floor, spot);
    return (hx_stand){hx_floor_centre(floor, found->x, found->y, ground->z), ground->footing};
}

int32_t hx_floor_spots_in(const hx_floor *floor, hx_fixed usual_metres)
{
    /* The usual body's radius is a fifth of a metre. Doom's doorways and halls are twice as wide.
     */
    const int64_t radius =
        hx_plays_like_doom(floor->scene)
            ? floor->body.build.radius * 4 / 5
            : hx_min(floor->body.build.radius, floor->body.build.height / 255 * 256 / 9);
    const int64_t length = usual_metres * radius * 5 >> 16;
    return hx_max((int32_t)((length + length / 64) >> 16) / floor->pitch, 1);
}

static int32_t column_holding(const hx_floor *floor, int64_t position, int axis)
{
    const int64_t pitch = (int64_t)floor->pitch * HX_ONE;
    return (int32_t)hx_floor_divide(position - floor->origin[axis] + pitch / 2, pitch);
}

hx_spot_scan hx_floor_around(const hx_floor *floor, hx_vec3 at, hx_fixed range)
{
    hx_spot_scan scan = {
        .floor = floor,
        .west = hx_max(column_holding(floor, (int64_t)at.x - range, 0), 0),
        .east = hx_min(column_holding(floor, (int64_t)at.x + range, 0), floor->size[0] - 1),
        .y = hx_max(column_holding(floor, (int64_t)at.y - range, 1), 0),
        .north = hx_min(column_holding(floor, (int64_t)at.y + range, 1), floor->size[1] - 1),
        .spot = -1};
    scan.x = scan.west - 1;
    return scan;
}

bool hx_floor_next_column(hx_spot_scan *scan)
{
    if (++scan->x > scan->east) {
        scan->x = scan->west;
        scan->y++;
    }
    return scan->x <= scan->east && scan->y <= scan->north;
}

void hx_floor_find_links(hx_floor *floor)
{
    hx_spot *spots = floor->spots.items;
    for (int32_t spot = 0; spot < (int32_t)floor->spots.count; spot++) {
        for (hx_heading heading = HX_TO_EAST; heading <= HX_TO_NORTH; heading++) {
            const int32_t next = hx_floor_next(floor, spot, heading);
            const hx_heading back = hx_heading_back(heading);
            if (next >= 0 && hx_floor_next(floor, next, back) == spot) {
                const unsigned open =
                    hx_floor_door(floor, spot) < 0 && hx_floor_door(floor, next) < 0;
                spots[spot].links |= 1U << heading & 15;
                spots[next].links |= 1U << back & 15;
                spots[spot].open_links |= open << heading & 15;
                spots[next].open_links |= open << back & 15;
            }
        }
    }
}

hx_presence hx_floor_thing(const hx_floor *floor, size_t thing)
{
    const hx_presence now = hx_scene_presence(floor->scene, thing, floor->as_given.now);
    const hx_thing *first = &floor->scene->things.items[thing];
    return now.state != NULL || thing < floor->scene->opening_things
               ? now
               : (hx_presence){.state = first, .thing = (uint32_t)thing, .at = first->at};
}

int32_t hx_floor_under(const hx_floor *floor, hx_vec3 feet)
{
    int32_t nearest = -1;
    hx_fixed least = floor->body.build.height / 2;
    hx_spot_scan column = hx_floor_around(floor, feet, 0);
    if (!hx_floor_next_column(&column)) {
        return -1;
    }
    for (int32_t spot = hx_floor_below(floor, column.x, column.y, feet.z + least);
         spot >= 0 && hx_floor_z(floor, spot) >= feet.z - least;
         spot = hx_floor_beneath(floor, spot)) {
        const hx_fixed distance = hx_abs(hx_floor_z(floor, spot) - feet.z);
        nearest = distance <= least ? spot : nearest;
        least = hx_min(distance, least);
    }
    return nearest;
}

int32_t hx_floor_nearest(const hx_floor *floor, hx_vec3 at)
{
    const hx_body *body = &floor->body;
    const hx_space space = hx_floor_space(floor);
    at.z += body->build.radius;
    int32_t nearest = -1;
    int64_t least = INT64_MAX;
    for (hx_spot_scan scan = hx_floor_around(floor, at, body->grasp); hx_floor_scan(&scan);) {
        hx_stand stand = hx_floor_stand(floor, scan.spot);
        /* What is in the air belongs to the floor under it, more than to a ledge beside it. */
        const int64_t cost =
            (int64_t)hx_level_distance(stand.feet, at) + hx_abs(at.z - stand.footing.floor) / 16;
        stand.feet.z += body->build.height / 2;
        if (cost < least && hx_space_connects(&space, stand.feet, at, HX_BLOCKS_BODIES)) {
            least = cost;
            nearest = scan.spot;
        }
    }
    return nearest;
}

bool hx_floor_reaches(const hx_floor *floor, int32_t spot, hx_vec3 at, hx_vec3 *feet)
{
    const hx_body *body = &floor->body;
    const hx_fixed play =
        floor->footprint > 1 ? 0
                             : hx_max(HX_ONE / 2 - body->build.radius - body->build.radius / 16, 0);
    *feet = hx_floor_stand(floor, spot).feet;
    for (int axis = 0; axis < 2; axis++) {
        feet->axis[axis] =
            hx_clamp(at.axis[axis], feet->axis[axis] - play, feet->axis[axis] + play);
    }
    /* Nothing is taken through a shut door. */
    const hx_space space = hx_floor_door(floor, spot) >= 0
                               ? floor->opened
                               : (hx_space){floor->as_given.world, floor->scene->materials.items};
    /* A walker arrives a hair to one side, so a reach that grazes a corner does not count. */
    const hx_vec3 hair = {{body->build.radius / 64, body->build.radius / 160, 0}};
    return hx_body_touches(body, &space, hx_vec3_add(*feet, hair), at, 0, body->grasp) &&
           hx_body_touches(body, &space, hx_vec3_subtract(*feet, hair), at, 0, body->grasp);
}

/* A column's footprint is whole voxels, with a little to spare, and overlaps the next one's. */
hx_status hx_floor_lay_lattice(hx_floor *floor, hx_error *err)
{
    const hx_box bounds = floor->scene->shape.bounds;
    floor->footprint = ((2 * floor->body.build.radius + HX_ONE / 32) >> 16) + 1;
    floor->pitch = hx_max(floor->footprint / 2, 1);
    for (int axis = 0; axis < 2; axis++) {
        floor->origin[axis] = bounds.from.axis[axis] * HX_ONE + floor->footprint % 2 * (HX_ONE / 2);
        floor->size[axis] = hx_box_size(bounds).axis[axis] / floor->pitch + 1;
    }
    floor->tiles_across = floor->size[0] / HX_TILE_SIDE + 1;
    const int32_t tiles = floor->tiles_across * (floor->size[1] / HX_TILE_SIDE + 1);
    floor->tiles = hx_allocate(floor->allocator, (size_t)tiles, sizeof *floor->tiles);
    floor->tile_count = floor->tiles != NULL ? (size_t)tiles : 0;
    return floor->tiles != NULL ? HX_OK : hx_fail_memory(err);
}

void hx_floor_release(hx_floor *floor)
{
    for (size_t i = 0; i < floor->tile_count; i++) {
        hx_release(floor->allocator, floor->tiles[i]);
    }
    hx_release(floor->allocator, (void *)floor->tiles);
    hx_release(floor->allocator, floor->spots.items);
    hx_release(floor->allocator, floor->tiers.items);
    hx_release(floor->allocator, floor->grounds.items);
    hx_release(floor->allocator, floor->leaps.items);
    hx_release(floor->allocator, floor->airy);
    hx_moment_release(&floor->unblocked);
    hx_moment_release(&floor->as_given);
}
