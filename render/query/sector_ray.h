/* What a ray meets in a sector world. This defines it: every tracer gives the same surfaces. */
#ifndef HX_QUERY_SECTOR_RAY_H
#define HX_QUERY_SECTOR_RAY_H

#include "render/query/space.h"

typedef enum hx_sector_part {
    HX_PART_NONE, /* the ray ran out */
    HX_PART_SKY,  /* it met a wall above the wall's top */
    HX_PART_CUT,  /* it started inside something */
    HX_PART_FLOOR,
    HX_PART_CEILING,
    HX_PART_UPPER, /* from here on they are parts of a line */
    HX_PART_LEAF,  /* of a shut door */
    HX_PART_MIDDLE,
    HX_PART_LOWER,
} hx_sector_part;

typedef struct hx_sector_hit {
    hx_sector_part part;
    hx_fixed time;
    int32_t sector; /* that the ray was in */
    uint32_t side;  /* twice the line's index, plus HX_BACK or HX_FRONT */
    hx_material_id material;
} hx_sector_hit;

typedef struct hx_sector_sight {
    hx_sector_hit end;
    int32_t layer_count;
    hx_sector_hit layers[HX_MAX_LAYERS]; /* the nearest see-through middles before it */
} hx_sector_sight;

/* Floors, ceilings and walls stop every ray, and middles those that their material blocks. `sector`
 * is the one at the ray's origin, as from hx_sector_at. */
void hx_sector_look(const hx_space *space, hx_ray ray, int32_t sector, hx_fixed reach,
                    unsigned what, hx_sector_sight *sight);

/* hx_space_connects, from a point whose sector is known. */
bool hx_sector_connects(const hx_space *space, hx_vec3 from, int32_t sector, hx_vec3 to,
                        unsigned what);

/* What is met on a line's side at a height that is open on that side: HX_PART_NONE for nothing. It
 * leaves the time 0. */
hx_sector_hit hx_side_at_height(const hx_world *world, uint32_t side, hx_fixed z);

/* A surface in the terms of the sample buffer. */
typedef struct hx_sector_surface {
    hx_vec3 position;
    int32_t identity, normal;
    hx_fixed u, v;
} hx_sector_surface;

hx_sector_surface hx_sector_surface_of(const hx_world *world, hx_ray ray, const hx_sector_hit *hit);
/* The unit normal of the surfaces that have an identity. */
hx_vec3 hx_sector_normal(const hx_sector_map *map, int32_t identity);

#endif
