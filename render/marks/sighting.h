/* A thing that is seen and in the picture, and the queue of them. */
#ifndef HX_MARKS_SIGHTING_H
#define HX_MARKS_SIGHTING_H

#include "render/canvas/canvas.h"
#include "render/marks/extent.h"
#include "render/marks/figure.h"
#include "render/sense/sight.h"

/* No body reaches farther to either side than this many times its height. */
enum { HX_WIDEST_REACH = 2 };

typedef struct hx_sighting {
    const hx_thing *state;
    const hx_species *species; /* NULL unless it is an actor */
    hx_owner owner;
    hx_role role;
    uint32_t glyph;
    hx_rgb color;
    uint32_t seed;  /* from its id, so that no other thing's coming or going changes it */
    int32_t level;  /* of the light on it */
    hx_linear cast; /* the light's hue, as a share for each channel */
    hx_bulk bulk;
    int32_t x, y;     /* its feet are at the top of this sample, in the middle */
    hx_fixed size;    /* its standing height in samples; 0 on a plan */
    hx_fixed span;    /* the same, in its posture */
    hx_fixed depth;   /* of its front, in voxels */
    hx_fixed opacity; /* of its body, which fades where it would be a speck or fill the view */
    bool strides, faces_left;
} hx_sighting;

typedef struct hx_sightings {
    hx_sighting items[HX_MARK_CAPACITY];
    /* A heap while they are gathered; then in the order of drawing, brightest first. */
    uint64_t keys[HX_MARK_CAPACITY];
    int32_t count;
    size_t dropped;
    hx_sighting player; /* outside the queue; its `state` is NULL if the camera does not show it */
} hx_sightings;

/* Past the capacity, the neutral are dropped first, then loot, exits and threats, and of each the
 * farthest first. */
void hx_sightings_find(hx_sightings *found, const hx_stage *stage);

static inline const hx_sighting *hx_sightings_at(const hx_sightings *found, int32_t place)
{
    return &found->items[found->keys[place] % HX_MARK_CAPACITY];
}

#endif
