#include "render/sense/hearing.h"

#include <string.h>

#include "render/sense/route.h"

#define LOSS_A_METRE HX_FIXED(0.5)
#define LOSS_AT_A_CORNER HX_FIXED(1.5)
#define LOSS_IN_A_GRATE HX_FIXED(2.0)
#define STRIDE_M HX_FIXED(0.5)

enum { REMEMBERED_ROUTES = 16, LONGEST_ROUTE = 1500, MOST_LEGS = 32, LOUDEST = 100 };

/* The way from the ear back to a source, so far. */
typedef struct passage {
    bool found;
    int64_t loss;
    hx_heard heard;
} passage;

struct hx_hearing {
    const hx_allocator *allocator;
    struct remembered_route {
        hx_route_request request;
        passage way;
    } routes[REMEMBERED_ROUTES];
    size_t routes_found;
    hx_router router;
};

hx_hearing *hx_hearing_create(const hx_allocator *allocator)
{
    hx_hearing *hearing = hx_allocate(allocator, 1, sizeof *hearing);
    if (hearing != NULL) {
        hearing->allocator = allocator;
    }
    return hearing;
}

void hx_hearing_destroy(hx_hearing *hearing)
{
    if (hearing != NULL) {
        hx_release(hearing->allocator, hearing);
    }
}

void hx_hearing_forget(hx_hearing *hearing)
{
    hearing->routes_found = 0;
}

static int64_t loss_between(hx_fixed unit_m, hx_vec3 from, hx_vec3 to)
{
    return ((((int64_t)hx_vec3_length(hx_vec3_subtract(to, from)) * unit_m) >> 16) *
            LOSS_A_METRE) >>
           16;
}

static hx_fixed left_of(int32_t loudness, int64_t loss)
{
    return hx_clamp_wide((int64_t)hx_min(loudness, LOUDEST) * HX_ONE - loss, 0, INT32_MAX);
}

hx_fixed hx_loudness_in_the_open(hx_fixed unit_m, hx_vec3 source, int32_t loudness, hx_vec3 ear)
{
    return left_of(loudness, loss_between(unit_m, source, ear));
}

/* Adds a straight stretch, from its end nearer the ear. The first one says where the sound is. */
static void add_leg(passage *way, const hx_space *space, hx_fixed unit_m, hx_vec3 near, hx_vec3 far)
{
    const hx_vec3 span = hx_vec3_subtract(far, near);
    const hx_fixed length = hx_max(hx_vec3_length(span), 1);
    const hx_ray ray = {near,
                        {{hx_div(span.x, length), hx_div(span.y, length), hx_div(span.z, length)}}};
    const bool places_it = !way->found;
    if (places_it) {
        way->heard.from = far;
    } else {
        way->loss += LOSS_AT_A_CORNER;
        way->heard.round_corner = true;
    }
    way->found = true;
    way->loss += loss_between(unit_m, near, far);
    const hx_grates grates = hx_space_grates(space, ray, hx_min(length, HX_MAX_REACH * HX_ONE));
    way->loss += (int64_t)grates.count * LOSS_IN_A_GRATE;
    way->heard.through_grate |= grates.count > 0;
    if (places_it && grates.count > 0) {
        way->heard.from = hx_vec3_add(near, hx_vec3_scale(ray.direction, grates.first));
    }
}

/* Pulls a route over the lattice straight, like a string, from the ear to the source. */
static passage follow_route(hx_router *router, const hx_space *space, hx_fixed unit_m,
                            const hx_route_request *request)
{
    passage way = {0};
    uint16_t node = hx_route_find(router, space, request);
    if (node == 0) {
        return way;
    }
    const hx_vec3 source = hx_voxel_centre(request->source);
    hx_vec3 corner = hx_voxel_centre(request->ear);
    for (int32_t legs = 0; legs < MOST_LEGS; legs++) {
        if (router->nodes[node].before == 0 ||
            hx_space_connects(space, corner, source, HX_BLOCKS_SOUND)) {
            add_leg(&way, space, unit_m, corner, source);
            return way;
        }
        hx_vec3 farthest = corner;
        for (uint16_t next = router->nodes[node].before; next != 0;
             next = router->nodes[next].before) {
            const hx_vec3 point = hx_voxel_centre(hx_route_voxel(request, &router->nodes[next]));
            if (hx_space_connects(space, corner, point, HX_BLOCKS_SOUND)) {
                farthest = point;
                node = next;
            }
        }
        add_leg(&way, space, unit_m, corner, farthest);
        corner = farthest;
    }
    return (passage){0};
}

static passage way_round(hx_hearing *hearing, const hx_space *space, hx_fixed unit_m,
                         const hx_route_request *request)
{
    for (size_t i = 0; i < hearing->routes_found && i < REMEMBERED_ROUTES; i++) {
        if (memcmp(&hearing->routes[i].request, request, sizeof *request) == 0) {
            return hearing->routes[i].way;
        }
    }
    struct remembered_route *route = &hearing->routes[hearing->routes_found++ % REMEMBERED_ROUTES];
    *route =
        (struct remembered_route){*request, follow_route(&hearing->router, space, unit_m, request)};
    return route->way;
}

hx_heard hx_hear(hx_hearing *hearing, const hx_space *space, hx_fixed unit_m, hx_vec3 source,
                 int32_t loudness, hx_vec3 ear)
{
    if (hx_loudness_in_the_open(unit_m, source, loudness, ear) == 0) {
        return (hx_heard){0};
    }
    passage way = {0};
    if (hx_space_connects(space, ear, source, HX_BLOCKS_SOUND)) {
        add_leg(&way, space, unit_m, ear, source);
    } else {
        const int32_t stride = hx_max(STRIDE_M / unit_m, 1);
        /* Steps along the axes make a way up to 7/4 as long as a straight one. */
        const int32_t steps = left_of(loudness, 0) / hx_mul(stride * unit_m, LOSS_A_METRE) * 7 / 4;
        way = way_round(hearing, space, unit_m,
                        &(hx_route_request){hx_vec3_floor(source), hx_vec3_floor(ear), stride,
                                            hx_min(steps + 1, LONGEST_ROUTE)});
    }
    way.heard.loudness = way.found ? left_of(loudness, way.loss) : 0;
    return way.heard.loudness > 0 ? way.heard : (hx_heard){0};
}
