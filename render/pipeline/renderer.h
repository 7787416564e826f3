/* The renderer object, and its inner stages for tests and benchmarks. */
#ifndef HX_PIPELINE_RENDERER_H
#define HX_PIPELINE_RENDERER_H

#include "render/base/workers.h"
#include "render/marks/marks.h"
#include "render/overlay/overlays.h"
#include "render/pipeline/foresight.h"
#include "render/pipeline/kernels.h"
#include "render/pixels/raster.h"
#include "render/query/accel.h"

/* What each thread keeps for itself. */
typedef struct hx_worker_space {
    void *scratch_memory;
    int32_t *scratch;
    hx_light_cache light_cache;
    hx_cell_memo *memo; /* two, so that going to and fro between colour depths loses neither */
    hx_toll phases[HX_PHASE_COUNT]; /* its share, until that is added to the stats */
} hx_worker_space;

/* A framed model's voxels are often smaller than a sample. It is traced this many more times, each
 * shifted within a sample, and the colours are averaged. */
enum { HX_EXTRA_EXPOSURES = 3 };

typedef struct hx_exposure {
    hx_view view;
    hx_samples samples;
} hx_exposure;

/* What a pixel display traces: its view, on a lattice. */
typedef struct hx_pass {
    hx_placement placement;
    /* When amortising. */
    int64_t number; /* of the next frame */
    int32_t opening_passes;
    hx_view last_view;
} hx_pass;

struct hx_renderer {
    hx_renderer_config config;
    hx_stages stages;
    hx_workers *workers;
    hx_worker_space *spaces;
    hx_samples samples;
    hx_film_curve curve;
    hx_tones tones;
    hx_fixed *cell_depths;
    hx_raster *raster; /* NULL on a terminal */

    /* Kept from one shot of a scene to the next. */
    hx_moment moment;
    hx_accel accel;
    hx_stacks stacks;
    hx_sources sources;
    hx_outline outline;
    hx_foresight foresight;
    HX_ARRAY(hx_paint) paints;
    hx_sky sky;

    /* The prepared shot. */
    hx_atmosphere atmosphere;
    hx_placement placement;
    int32_t kept;     /* of each ten columns, those with a ray of their own */
    hx_exposure thin; /* what is traced and shaded, if that is not all of them */
    bool has_disguises;
    hx_trace trace;
    bool casts_tiles; /* a ray for each sample, and not one for each column */
    hx_column_trace columns;
    hx_portal portal;
    hx_budget budget;
    HX_ARRAY(uint64_t) sprites; /* a depth above a place in the moment's `near` */
    hx_stats stats;
    hx_lighting lighting;
    hx_stage stage;
    hx_pass pass;
    hx_stage traced; /* `stage`, with the view whose rays fill the samples */
    hx_exposure extras[HX_EXTRA_EXPOSURES];
    int32_t extra_count;

    /* The last trace. */
    hx_rect shaded; /* the cells whose `tones` are as shading left them */
    hx_style shaded_in;
    hx_lines lines;
    hx_flames flames;
    hx_skins skins;
    hx_marks *marks;
    hx_overlays *overlays;
};

/* Fills the moment's `near`, once the samples are cast. */
void hx_renderer_find_near(hx_renderer *renderer);
/* hx_renderer_present for at least the cells of `window`, and for the marks whose glyphs are in
 * them. Gives the cells that it did; the rest of the frame means nothing. */
hx_rect hx_renderer_present_part(hx_renderer *renderer, const hx_style *style, hx_rect window,
                                 hx_frame *frame);

static inline const hx_view *hx_renderer_view(const hx_renderer *renderer)
{
    return &renderer->placement.view;
}

static inline const hx_samples *hx_renderer_samples(const hx_renderer *renderer)
{
    return &renderer->samples;
}

#endif
