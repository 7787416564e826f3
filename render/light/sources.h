/* The lights of a moment: those that the scene lists, and those of glowing voxels. */
#ifndef HX_LIGHT_SOURCES_H
#define HX_LIGHT_SOURCES_H

#include "render/query/space.h"
#include "render/scene/atmosphere.h"
#include "render/scene/moment.h"

typedef struct hx_source_light {
    hx_vec3 at;      /* voxels */
    hx_fixed reach;  /* voxels; no light at all goes farther */
    hx_linear power; /* in HX_FULL_LIGHT's units */
} hx_source_light;

typedef HX_ARRAY(hx_source_light) hx_source_lights;

/* Lights that stay as they are from frame to frame. */
typedef struct hx_still_lights {
    hx_source_lights all;
    hx_locator locator;
    int32_t reach; /* whole voxels, beyond which none of them lights anything */
} hx_still_lights;

/* Gives indices into `all`: every light that reaches the box of voxels, and some others. */
static inline hx_search hx_lights_near(const hx_still_lights *lights, hx_box box)
{
    return hx_search_begin(&lights->locator, hx_box_grow(box, lights->reach));
}

/* Zero it, and set the allocator, to start. */
typedef struct hx_sources {
    const hx_allocator *allocator;
    hx_still_lights glowing, listed;
    hx_source_lights moving; /* those that ticks change */
    hx_source_lights listed_before, moving_before;
    int32_t glow_side; /* of the cube of voxels that a glowing light stands for */
    /* Where the last update changed the light. */
    HX_ARRAY(hx_box) changes;
    bool still_light_changed; /* one of `listed` */
} hx_sources;

hx_status hx_sources_update(hx_sources *sources, const hx_moment *moment, hx_error *err);
void hx_sources_release(hx_sources *sources);

/* `color` need not be normalised. */
hx_source_light hx_source_light_of(const hx_scene *scene, hx_vec3 at, int32_t level,
                                   hx_linear color);
hx_box hx_source_light_box(const hx_source_light *light);
/* Holds every voxel, from the height `ground` up, that `caster` may hide from the sun. */
hx_box hx_sun_shadow_box(hx_vec3 to_sun, hx_box caster, int32_t ground);

/* Whether a point is within `margin` of the cube that a light can reach. */
static inline bool hx_source_light_nears(const hx_source_light *light, hx_vec3 point,
                                         hx_fixed margin)
{
    /* One comparison for each axis, of a difference that wraps round if it is negative. */
    const uint32_t reach = (uint32_t)(light->reach + margin);
    for (int axis = 0; axis < 3; axis++) {
        if ((uint32_t)light->at.axis[axis] - (uint32_t)point.axis[axis] + reach >= 2 * reach) {
            return false;
        }
    }
    return true;
}

/* Lists a light for each cluster of glowing voxels that face open space. False if memory is short.
 */
bool hx_find_glow(hx_sources *sources, const hx_scene *scene, const hx_space *space);

#endif
