/* Filling a band from the starts of its spans, a row at a time. Along a row, a floor or a ceiling
 * is all at one depth, and down a column a wall is, so no sample needs a division. */
#include "render/tracer/column/column.h"
#include "render/tracer/crossings_lanes.h"

enum { BAND_VECTORS = HX_BAND_WIDTH / HX_LANES };

static void fill_layers(const hx_samples *samples, const hx_lanes origin[3],
                        const hx_crossings crossings[3], int32_t sample)
{
    for (int32_t i = 0; i < samples->group_layers[sample / HX_ROW_ALIGNMENT]; i++) {
        const hx_surfaces *layer = &samples->layers[i];
        hx_lanes voxel[3];
        hx_write_surfaces(origin, crossings, sample, hx_load(&layer->depth[sample]),
                          hx_load(&layer->material[sample]) != HX_AIR, layer, voxel);
    }
}

/* Some neighbouring columns, and the spans that they are in. */
typedef struct columns {
    hx_crossings crossings[2];
    hx_lanes surface, material;
    bool are_walls; /* all of them, and so only their height changes from row to row */
} columns;

/* The row above has all but the height. */
HX_INLINE void continue_walls(const hx_surfaces *opaque, int32_t sample, int32_t stride,
                              hx_lanes origin_z, const hx_crossings *level, hx_lanes times)
{
    int32_t *const same[] = {opaque->depth, opaque->material, opaque->identity, opaque->position[0],
                             opaque->position[1]};
    HX_UNROLLED
    for (size_t i = 0; i < HX_COUNT(same); i++) {
        hx_store(&same[i][sample], hx_load(&same[i][sample - stride]));
    }
    hx_lanes voxel;
    hx_store(&opaque->position[2][sample], hx_position_at(origin_z, level, times, &voxel));
}

HX_INLINE void fill_spans(columns *part, const hx_surfaces *opaque, int32_t sample,
                          const hx_lanes origin[3], const hx_crossings *level, hx_fixed far)
{
    const hx_lanes surface = part->surface, present = part->material != HX_AIR;
    const hx_lanes flat = (surface & HX_AXIS_MASK) == 2;
    const hx_lanes times =
        hx_select(flat, hx_multiply_add(level->base, surface >> 2, level->delta), surface);
    const hx_crossings crossings[3] = {part->crossings[0], part->crossings[1], *level};
    hx_lanes voxel[3];
    hx_write_surfaces(origin, crossings, sample, hx_select(present, times, hx_splat(far)), present,
                      opaque, voxel);
    hx_store(&opaque->material[sample], part->material);
    part->are_walls = !hx_any(flat | ~present);
}

void HX_FOR_CPU(hx_column_fill)(const hx_column_trace *trace, const hx_band *band,
                                hx_span_starts starts)
{
    /* Local copies, which the compiler knows that no store can change. */
    const hx_view view = *band->view;
    const hx_surfaces opaque = band->samples->opaque;
    const int32_t *const group_layers = band->samples->group_layers;
    const int32_t count = band->width / HX_LANES, left = band->left, stride = band->samples->stride;
    const hx_vec3 eye = view.centre.origin;
    const hx_lanes origin[3] = {hx_splat(eye.x | 1), hx_splat(eye.y | 1), hx_splat(eye.z | 1)};
    columns parts[BAND_VECTORS];
    for (int32_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 2; axis++) {
            parts[i].crossings[axis] =
                hx_start_crossings(hx_view_rays(&view, left + i * HX_LANES, 0, axis), axis);
        }
        parts[i].surface = parts[i].material = hx_splat(HX_AIR);
        parts[i].are_walls = false;
    }
    for (int32_t y = 0; y < view.height; y++) {
        const hx_row_crossings *row = &trace->rows[y];
        const hx_crossings level = {.base = hx_splat((int32_t)(uint32_t)row->base),
                                    .delta = hx_splat(row->delta),
                                    .size = hx_splat(row->size)};
        for (int32_t i = 0; i < count; i++) {
            columns *part = &parts[i];
            const int32_t place = y * HX_BAND_WIDTH + i * HX_LANES;
            const int32_t sample = y * stride + left + i * HX_LANES;
            const hx_lanes fresh = hx_load(&starts.materials[place]);
            if (part->are_walls && !hx_any(fresh > 0)) {
                continue_walls(&opaque, sample, stride, origin[2], &level, part->surface);
            } else {
                part->surface =
                    hx_select(fresh > 0, hx_load(&starts.surfaces[place]), part->surface);
                part->material = hx_select(fresh > 0, fresh - 1, part->material);
                fill_spans(part, &opaque, sample, origin, &level, view.far);
            }
            if (group_layers[(uint32_t)sample / HX_ROW_ALIGNMENT] > 0) {
                fill_layers(band->samples, origin,
                            (hx_crossings[]){part->crossings[0], part->crossings[1], level},
                            sample);
            }
        }
    }
}
