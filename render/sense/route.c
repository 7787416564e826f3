/* A best-first search that leans towards the ear, so that it looks at little of an open room. */
#include "render/sense/route.h"

#include <string.h>

#include "render/base/hash.h"

/* A node's promise is twice its steps and three times the least that remain. */
enum { PROMISES = 6000, SOURCE_RADIUS = 2 };

typedef struct search {
    hx_router *router;
    const hx_space *space;
    const hx_route_request *request;
    hx_box bounds;
    int32_t count, best;
    uint16_t queues[PROMISES];
} search;

hx_ivec3 hx_route_voxel(const hx_route_request *request, const hx_route_node *node)
{
    hx_ivec3 voxel = request->ear;
    for (int axis = 0; axis < 3; axis++) {
        voxel.axis[axis] += node->offset[axis] * request->stride;
    }
    return voxel;
}

static int32_t steps_left(const hx_route_node *node)
{
    return hx_abs(node->offset[0]) + hx_abs(node->offset[1]) + hx_abs(node->offset[2]);
}

/* The slot that holds a node at this one's place, or else the empty one that would. */
static uint16_t *slot_of(hx_router *router, const hx_route_node *node)
{
    const uint32_t mask = HX_COUNT(router->by_place) - 1;
    uint32_t index =
        hx_mix((uint32_t)(node->offset[0] + node->offset[1] * 1021 + node->offset[2] * 521221));
    while (router->by_place[index & mask] != 0 &&
           memcmp(router->nodes[router->by_place[index & mask]].offset, node->offset,
                  sizeof node->offset) != 0) {
        index++;
    }
    return &router->by_place[index & mask];
}

static void offer(search *work, hx_route_node node)
{
    if (node.steps + steps_left(&node) > work->request->longest ||
        work->count == HX_MOST_ROUTE_NODES) {
        return;
    }
    uint16_t *slot = slot_of(work->router, &node);
    if (*slot == 0) {
        const int32_t promise = 2 * node.steps + 3 * steps_left(&node);
        node.next_queued = work->queues[promise];
        *slot = work->queues[promise] = (uint16_t)++work->count;
        work->router->nodes[work->count] = node;
        work->best = hx_min(work->best, promise);
    }
}

/* A source within something solid, such as a shut door, is heard on every side of that. */
static void start_at_source(search *work)
{
    const hx_route_request *request = work->request;
    const bool buried = hx_space_blocks(work->space, request->source, HX_BLOCKS_SOUND);
    hx_ivec3 nearest;
    for (int axis = 0; axis < 3; axis++) {
        nearest.axis[axis] = (int32_t)hx_floor_divide(
            request->source.axis[axis] - request->ear.axis[axis] + request->stride / 2,
            request->stride);
    }
    for (int32_t radius = 1; radius <= SOURCE_RADIUS && work->count == 0; radius++) {
        const hx_box around = hx_box_grow(hx_box_of_voxel(nearest), radius);
        hx_ivec3 place = around.from;
        do {
            const hx_route_node node = {
                .offset = {(int16_t)place.x, (int16_t)place.y, (int16_t)place.z}};
            const hx_ivec3 voxel = hx_route_voxel(request, &node);
            if (!hx_space_blocks(work->space, voxel, HX_BLOCKS_SOUND) &&
                ((buried && radius == 1) ||
                 hx_space_connects(work->space, hx_voxel_centre(voxel),
                                   hx_voxel_centre(request->source), HX_BLOCKS_SOUND))) {
                offer(work, node);
            }
        } while (hx_box_next(around, &place));
    }
}

static bool can_step(const search *work, hx_ivec3 voxel, int axis, int32_t sign)
{
    for (int32_t i = 0; i < work->request->stride; i++) {
        voxel.axis[axis] += sign;
        if (hx_space_blocks(work->space, voxel, HX_BLOCKS_SOUND)) {
            return false;
        }
    }
    return hx_box_holds(work->bounds, voxel);
}

static void spread(search *work, uint16_t index)
{
    const hx_route_node node = work->router->nodes[index];
    const hx_ivec3 voxel = hx_route_voxel(work->request, &node);
    for (int side = 0; side < 6; side++) {
        const int32_t sign = side % 2 * 2 - 1;
        if (can_step(work, voxel, side / 2, sign)) {
            hx_route_node next = node;
            next.offset[side / 2] = (int16_t)(next.offset[side / 2] + sign);
            next.steps++;
            next.before = index;
            offer(work, next);
        }
    }
}

uint16_t hx_route_find(hx_router *router, const hx_space *space, const hx_route_request *request)
{
    /* Beyond the world there is nothing to go round. */
    const hx_box ends =
        hx_box_join(hx_box_of_voxel(request->source), hx_box_of_voxel(request->ear));
    search work = {.router = router,
                   .space = space,
                   .request = request,
                   .bounds = hx_box_grow(hx_box_join(space->world->bounds, ends), request->stride),
                   .best = PROMISES};
    memset(router->by_place, 0, sizeof router->by_place);
    start_at_source(&work);
    while (work.best < PROMISES && work.count < HX_MOST_ROUTE_NODES) {
        const uint16_t index = work.queues[work.best];
        if (index == 0) {
            work.best++;
        } else if (steps_left(&router->nodes[index]) == 0) {
            return index;
        } else {
            work.queues[work.best] = router->nodes[index].next_queued;
            spread(&work, index);
        }
    }
    return 0;
}
