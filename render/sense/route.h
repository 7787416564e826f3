/* Finding a way for sound round what blocks it, over a lattice of voxels. */
#ifndef HX_SENSE_ROUTE_H
#define HX_SENSE_ROUTE_H

#include "render/query/space.h"

enum { HX_ROUTE_BITS = 14, HX_MOST_ROUTE_NODES = (1 << HX_ROUTE_BITS) - 1 };

typedef struct hx_route_request {
    hx_ivec3 source, ear;
    int32_t stride;  /* voxels from one point of the lattice to the next */
    int32_t longest; /* the most steps, which is under 2,000 */
} hx_route_request;

typedef struct hx_route_node {
    int16_t offset[3]; /* from the ear, in strides */
    uint16_t steps;
    uint16_t before;      /* the node one step nearer the source; 0 is none */
    uint16_t next_queued; /* among those of equal promise */
} hx_route_node;

/* Room for one search. */
typedef struct hx_router {
    hx_route_node nodes[HX_MOST_ROUTE_NODES + 1];
    uint16_t by_place[2 << HX_ROUTE_BITS];
} hx_router;

/* The ear's node, from which `before` leads back to the source; 0 if no way was found. */
uint16_t hx_route_find(hx_router *router, const hx_space *space, const hx_route_request *request);
hx_ivec3 hx_route_voxel(const hx_route_request *request, const hx_route_node *node);

#endif
