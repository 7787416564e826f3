#include "render/query/walk.h"

/* In a chunk with more bricks in use, stepping over the empty ones costs more than it saves. */
enum { MOST_SPARSE_BRICKS = 40 };

void hx_walk_start(hx_walk *walk, const hx_world *world, hx_ray ray)
{
    walk->world = world;
    for (int axis = 0; axis < 3; axis++) {
        const hx_walk_axis start = hx_walk_axis_start(ray, axis);
        walk->voxel.axis[axis] = start.voxel;
        walk->step[axis] = start.step;
        walk->next[axis] = start.next;
        walk->delta[axis] = start.delta;
    }
    walk->time = HX_AT_ORIGIN;
    walk->material = hx_world_at(world, walk->voxel);
}

/* When the ray crosses the nearer (or else the farther) of a box's two planes on an axis. */
static int64_t crossing(const hx_walk *walk, const hx_box *box, int axis, bool nearer)
{
    const bool forward = walk->step[axis] > 0;
    const int32_t plane = forward == nearer ? box->from.axis[axis] : box->to.axis[axis];
    const int32_t voxel = walk->voxel.axis[axis];
    return walk->next[axis] +
           (int64_t)(forward ? plane - voxel - 1 : voxel - plane) * walk->delta[axis];
}

static int64_t earliest(int64_t x, int64_t y, int64_t z)
{
    const int64_t level = x < y ? x : y;
    return level < z ? level : z;
}

static inline int64_t exit_time(const hx_walk *walk, const hx_box *box)
{
    return earliest(crossing(walk, box, 0, false), crossing(walk, box, 1, false),
                    crossing(walk, box, 2, false));
}

/* For a ray outside the box. INT64_MAX if it never comes in. */
static int64_t entry_time(const hx_walk *walk, const hx_box *box)
{
    int64_t latest = INT64_MIN;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t time = crossing(walk, box, axis, true);
        latest = time > latest ? time : latest;
    }
    return latest > walk->time && latest < exit_time(walk, box) ? latest : INT64_MAX;
}

/* Finds the voxel by counting crossings, which is exact where origin + time * direction is not. */
static bool skip_to(hx_walk *walk, int64_t time, hx_fixed limit)
{
    if (time >= limit) {
        return false;
    }
    walk->time = (int32_t)time;
    for (int axis = 0; axis < 3; axis++) {
        const int32_t crossings =
            (walk->time - walk->next[axis] + walk->delta[axis]) / walk->delta[axis];
        walk->voxel.axis[axis] += crossings * walk->step[axis];
        walk->next[axis] += crossings * walk->delta[axis];
    }
    return true;
}

/* The first crossing before `end`, which is at most the ray's exit from the chunk, into a cell of
 * another palette entry; `end` if there is none. */
static int32_t scan_chunk(const hx_walk *walk, const hx_chunk *chunk, const hx_box *box,
                          int32_t end)
{
    int32_t cell = (int32_t)hx_chunk_cell(walk->voxel.x - box->from.x, walk->voxel.y - box->from.y,
                                          walk->voxel.z - box->from.z);
    const uint8_t same = chunk->cells[cell];
    const int32_t stride[3] = {walk->step[0], walk->step[1] * HX_CHUNK_SIDE,
                               walk->step[2] * HX_CHUNK_ROWS};
    int32_t x = walk->next[0];
    int32_t y = walk->next[1];
    int32_t z = walk->next[2];
    for (;;) {
        const int32_t time = hx_min(hx_min(x, y), z);
        if (time >= end) {
            return end;
        }
        cell += stride[time & HX_AXIS_MASK];
        if (chunk->cells[cell] != same) {
            return time;
        }
        x += walk->delta[0] & -(int32_t)(x == time);
        y += walk->delta[1] & -(int32_t)(y == time);
        z += walk->delta[2] & -(int32_t)(z == time);
    }
}

/* When the ray next crosses from one brick to another along an axis. */
static int64_t brick_crossing(const hx_walk *walk, int axis)
{
    const int32_t offset = walk->voxel.axis[axis] - walk->world->bounds.from.axis[axis];
    const int64_t planes = (walk->step[axis] > 0 ? ~offset : offset) & (HX_BRICK_SIDE - 1);
    return walk->next[axis] + planes * walk->delta[axis];
}

/* When the ray first comes to a brick that may hold more than air, or else leaves the world or
 * reaches `limit`. */
static int32_t fly(const hx_walk *walk, hx_fixed limit)
{
    const hx_world *world = walk->world;
    const int32_t end = hx_clamp_wide(exit_time(walk, &world->bounds), 0, limit);
    int64_t next[3];
    int32_t brick[3];
    for (int axis = 0; axis < 3; axis++) {
        brick[axis] = (walk->voxel.axis[axis] - world->bounds.from.axis[axis]) >> HX_BRICK_SHIFT;
        next[axis] = brick_crossing(walk, axis);
    }
    for (int64_t time = walk->time; time < end;) {
        const int shift = HX_CHUNK_SHIFT - HX_BRICK_SHIFT;
        const hx_ivec3 place = {{brick[0] >> shift, brick[1] >> shift, brick[2] >> shift}};
        if ((hx_world_chunk(world, hx_world_slot(world, place))->bricks &
             hx_chunk_brick_bit(brick[0], brick[1], brick[2])) != 0) {
            return (int32_t)time;
        }
        time = earliest(next[0], next[1], next[2]);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            const int32_t crosses = -(int32_t)(next[axis] == time);
            brick[axis] += walk->step[axis] & crosses;
            next[axis] += (int64_t)(walk->delta[axis] & crosses) * HX_BRICK_SIDE;
        }
    }
    return end;
}

/* When the ray next comes to a height at which its column of bricks may hold more than air. */
static int64_t next_storey(const hx_walk *walk, const hx_chunk *chunk, const hx_box *box)
{
    const uint32_t storeys =
        chunk->storeys[hx_chunk_column(walk->voxel.x - box->from.x, walk->voxel.y - box->from.y)];
    const int32_t z = walk->voxel.z - box->from.z;
    const int64_t clear = walk->step[2] > 0
                              ? __builtin_ctzll((storeys | UINT64_C(1) << HX_CHUNK_SIDE) >> z)
                              : __builtin_clzll(((uint64_t)storeys << 1 | 1) << (62 - z));
    return clear == 0 ? walk->time : walk->next[2] + (clear - 1) * walk->delta[2];
}

/* The next time at which the material may change. */
static int64_t next_event(const hx_walk *walk, hx_fixed limit)
{
    const hx_world *world = walk->world;
    if (!hx_box_holds(world->bounds, walk->voxel)) {
        return world->slot_count > 0 ? entry_time(walk, &world->bounds) : INT64_MAX;
    }
    hx_ivec3 place, brick;
    for (int axis = 0; axis < 3; axis++) {
        const int32_t offset = walk->voxel.axis[axis] - world->bounds.from.axis[axis];
        place.axis[axis] = offset >> HX_CHUNK_SHIFT;
        brick.axis[axis] = offset >> HX_BRICK_SHIFT;
    }
    const hx_chunk *chunk = hx_world_chunk(world, hx_world_slot(world, place));
    const bool goes_by_bricks =
        walk->material == HX_AIR && chunk->brick_count <= MOST_SPARSE_BRICKS;
    if (goes_by_bricks && (chunk->bricks & hx_chunk_brick_bit(brick.x, brick.y, brick.z)) == 0) {
        return fly(walk, limit);
    }
    const hx_box box = hx_world_chunk_box(world, place);
    int32_t end = hx_clamp_wide(exit_time(walk, &box), 0, limit);
    if (goes_by_bricks) {
        end = hx_clamp_wide(
            earliest(brick_crossing(walk, 0), brick_crossing(walk, 1), brick_crossing(walk, 2)), 0,
            end);
        const int64_t clear = next_storey(walk, chunk, &box);
        if (clear > walk->time) {
            return hx_clamp_wide(clear, 0, end);
        }
    }
    return hx_chunk_is_uniform(chunk) ? end : scan_chunk(walk, chunk, &box, end);
}

bool hx_walk_advance(hx_walk *walk, hx_fixed limit)
{
    if (walk->world->map != NULL) {
        return false;
    }
    const hx_material_id left = walk->material;
    while (walk->material == left) {
        if (!skip_to(walk, next_event(walk, limit), limit)) {
            return false;
        }
        walk->material = hx_world_at(walk->world, walk->voxel);
    }
    return true;
}
