/* The portal tracer's samples beside those of the world's own ray query. */
#ifndef HX_TESTS_TRACERS_SECTOR_COMPARE_H
#define HX_TESTS_TRACERS_SECTOR_COMPARE_H

#include "tests/tracers/fixture.h"

#include "render/tracer/sector_cast.h"

/* A 500th of a voxel. */
enum { SAMPLE_ROUNDING = 128 };

typedef struct comparison {
    int64_t samples, layers, different;
} comparison;

static inline bool is_same_surface(const hx_surfaces *one, const hx_surfaces *other, int32_t i)
{
    const hx_fixed *const lengths[][2] = {{one->depth, other->depth},
                                          {one->position[0], other->position[0]},
                                          {one->position[1], other->position[1]},
                                          {one->position[2], other->position[2]},
                                          {one->u, other->u},
                                          {one->v, other->v}};
    bool same = one->material[i] == other->material[i] && one->identity[i] == other->identity[i] &&
                one->sector[i] == other->sector[i] && one->normal[i] == other->normal[i];
    for (size_t field = 0; field < HX_COUNT(lengths); field++) {
        same = same &&
               hx_abs(hx_difference(lengths[field][0][i], lengths[field][1][i])) <= SAMPLE_ROUNDING;
    }
    return same;
}

/* `queried` is a buffer of the renderer's size. */
static inline void compare_with_query(const hx_renderer *renderer, hx_samples *queried,
                                      comparison *sum)
{
    hx_trace trace = renderer->trace;
    trace.samples = queried;
    for (int32_t i = 0; i < hx_tile_count(queried); i++) {
        hx_cast_sectors(&trace, hx_tile_at(queried, i));
    }
    const hx_samples *ours = hx_renderer_samples(renderer);
    const hx_stats *stats = hx_renderer_stats(renderer);
    assert_false(stats->fell_back);
    assert_int_equal(stats->phases[HX_PHASE_FILL].out, ours->width * ours->height);
    for (int32_t i = 0; i < ours->width * ours->height; i++) {
        const int32_t sample = i / ours->width * ours->stride + i % ours->width;
        bool same = is_same_surface(&ours->opaque, &queried->opaque, sample);
        assert_true(ours->opaque.material[sample] == HX_AIR ||
                    ours->opaque.depth[sample] <=
                        ours->column_depths[i % ours->width] + SAMPLE_ROUNDING);
        for (int32_t layer = 0; layer < HX_MAX_LAYERS; layer++) {
            const int32_t material = hx_samples_layer_material(queried, layer, sample);
            same = same && hx_samples_layer_material(ours, layer, sample) == material &&
                   (material == HX_AIR ||
                    is_same_surface(&ours->layers[layer], &queried->layers[layer], sample));
            sum->layers += material != HX_AIR;
        }
        sum->samples++;
        sum->different += !same;
    }
}

static inline int64_t total_drops(const hx_stats *stats)
{
    int64_t dropped = 0;
    for (hx_phase phase = 0; phase < HX_PHASE_COUNT; phase++) {
        dropped += stats->phases[phase].dropped;
    }
    return dropped;
}

#endif
