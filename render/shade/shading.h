/* Shading: lit samples to the colours that the eye should see. */
#ifndef HX_SHADE_SHADING_H
#define HX_SHADE_SHADING_H

#include "render/camera/camera.h"
#include "render/frame/tones.h"
#include "render/shade/exposure.h"
#include "render/shade/flames.h"
#include "render/shade/paint.h"

typedef struct hx_shading {
    const hx_placement *placement;
    const hx_atmosphere *atmosphere;
    const hx_samples *samples;
    const hx_paint *paints; /* by material */
    const hx_album *album;
    hx_sky sky;
    bool of_sectors;
    const hx_film_curve *curve;
    const hx_flames *flames;
    hx_fixed unit_m;
    hx_tones *tones;
    int32_t earlier_exposures; /* `tones` holds the mean of this many already */
    bool is_bold;              /* for few colours: images have more contrast */
    bool is_sparse;            /* a sample is only half as wide as the step to the next */
} hx_shading;

typedef void hx_shade_tile(const hx_shading *shading, hx_tile tile);
hx_shade_tile hx_shade_tile_baseline, hx_shade_tile_avx2;

#endif
