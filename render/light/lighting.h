/* Lighting the sample buffer: the world's light from the cache, and the lantern's on top. */
#ifndef HX_LIGHT_LIGHTING_H
#define HX_LIGHT_LIGHTING_H

#include "render/light/cache.h"
#include "render/light/lantern.h"
#include "render/light/sources.h"
#include "render/query/view.h"

/* A game gives levels but no colours; they are taken as this warm white, out of 256. */
#define HX_GIVEN_LIGHT_COLOR ((hx_linear){{256, 232, 200}})

typedef struct hx_lighting {
    hx_space space;
    const hx_world *given_light; /* or NULL */
    const hx_atmosphere *atmosphere;
    const hx_sources *sources;
    hx_fixed unit_m;
    int32_t patch_side; /* points; see hx_patch_side */
    hx_fixed
        coarse_depth; /* farther faces are too small to show their lattice; see HX_KEY_COARSE */
    hx_lantern lantern;
} hx_lighting;

/* About four points to the metre, and never fewer than a face's corners. */
static inline int32_t hx_patch_side(hx_fixed unit_m)
{
    return unit_m >= HX_FIXED(0.75)    ? HX_PATCH_MOST_SIDE
           : unit_m >= HX_FIXED(0.375) ? 3
                                       : HX_PATCH_LEAST_SIDE;
}

/* For the patch whose key has this `layer`. */
static inline int32_t hx_side_of_patch(const hx_lighting *lighting, int32_t layer)
{
    return (layer & HX_KEY_COARSE) != 0 ? HX_PATCH_LEAST_SIDE : lighting->patch_side;
}

/* A face's lattice runs along these axes, the first fastest. */
static inline int hx_first_tangent(int normal_axis)
{
    return normal_axis == 0 ? 1 : 0;
}

static inline int hx_second_tangent(int normal_axis)
{
    return normal_axis == 2 ? 1 : 2;
}

/* The light that falls on something in the open, at a point in voxels, from every side. */
hx_linear hx_light_at(const hx_lighting *lighting, hx_vec3 point);
/* The same, but it stops adding lights once a channel has `enough`. */
hx_linear hx_light_up_to(const hx_lighting *lighting, hx_vec3 point, int32_t enough);

/* Computes the points of a slot of the cache. */
typedef void hx_light_patch(const hx_lighting *lighting, hx_light_cache *cache,
                            const hx_patch_slot *slot);
hx_light_patch hx_light_patch_baseline, hx_light_patch_avx2;

typedef void hx_light_tile(const hx_lighting *lighting, hx_light_cache *cache, hx_samples *samples,
                           hx_tile tile);
hx_light_tile hx_light_tile_baseline, hx_light_tile_avx2;

/* Gives the samples that hit nothing, and whose rays meet the model's shadow, a red light of
 * HX_IN_SHADOW. */
enum { HX_IN_SHADOW = 1 };
void hx_light_ground(const hx_lighting *lighting, const hx_view *view, hx_box model,
                     hx_samples *samples, hx_tile tile);

#endif
