#include "render/lines/strokes.h"

#include "render/base/lanes.h"

/* Sizes are in samples. A slant is the cells that a stroke moves sideways for each that it runs. */
typedef struct fading {
    hx_fixed unseen_size, full_size;
    hx_fixed full_slant, unseen_slant;
} fading;

static const fading fadings[] = {
    [HX_STROKE_FRAME] = {HX_FIXED(2.0), HX_FIXED(4.0), HX_FIXED(0.15), HX_FIXED(0.4)},
    [HX_STROKE_LIP] = {HX_FIXED(3.0), HX_FIXED(6.0), HX_FIXED(0.02), HX_FIXED(0.1)},
    [HX_STROKE_RIM] = {HX_FIXED(4.0), HX_FIXED(8.0), HX_FIXED(0.05), HX_FIXED(0.3)},
};

/* Ends are kept within this many samples of the picture, where projection is exact. */
enum { MARGIN = 2000, NEAREST_DEPTH = HX_ONE / 16, CLIPPING_STEPS = 16 };

#define MOST_STRAIGHTENING HX_FIXED(0.9) /* columns */

/* In cells, with `scale` as in hx_projection. */
typedef struct place {
    hx_fixed axis[2];
    hx_fixed scale;
} place;

hx_etcher hx_etcher_for(hx_lines *lines, const hx_stage *stage)
{
    const hx_view *view = &stage->placement->view;
    return (hx_etcher){
        .lines = lines,
        .stage = stage,
        .space = &stage->lighting->space,
        .view = view,
        .projector = hx_projector_of(view),
        .metre = hx_scene_length_in_voxels(stage->moment->scene, HX_ONE),
        .focus = hx_div(HX_ONE << HX_STEP_BITS, hx_max(hx_vec3_length(view->across.direction), 1))};
}

hx_fixed hx_stroke_reach(const hx_etcher *etcher, hx_stroke_kind kind, hx_fixed detail)
{
    return hx_clamp_wide((int64_t)etcher->focus * detail / fadings[kind].unseen_size, 0,
                         etcher->view->far);
}

static int64_t depth_of(const hx_view *view, hx_vec3 point)
{
    return hx_vec3_dot(hx_vec3_subtract(point, view->centre.origin), view->centre.direction);
}

/* Cuts a stroke to the depths at which it can be projected. False if nothing is left. */
static bool clip_depths(const hx_view *view, hx_vec3 ends[2])
{
    const int64_t depths[2] = {depth_of(view, ends[0]), depth_of(view, ends[1])};
    const hx_vec3 whole[2] = {ends[0], ends[1]};
    for (int end = 0; end < 2; end++) {
        const int64_t kept = hx_clamp_wide(depths[end], NEAREST_DEPTH, view->far - HX_ONE);
        if (kept == depths[end]) {
            continue;
        }
        if ((kept > depths[end]) == (kept >= depths[!end])) {
            return false;
        }
        ends[end] = hx_vec3_lerp(
            whole[end], whole[!end],
            (hx_fixed)((kept - depths[end]) * HX_ONE / (depths[!end] - depths[end])) + 1);
    }
    return true;
}

/* Which sides of the picture a point is more than `margin` samples beyond. */
static unsigned sides_beyond(const hx_view *view, const hx_projection *seen, int32_t margin)
{
    return (seen->x < -margin * HX_ONE ? HX_LEFT : 0U) |
           (seen->x > (view->width + margin) * HX_ONE ? HX_RIGHT : 0U) |
           (seen->y < -margin * HX_ONE ? HX_ABOVE : 0U) |
           (seen->y > (view->height + margin) * HX_ONE ? HX_BELOW : 0U);
}

/* Projects an end, having drawn it in to just outside the picture if it is far beyond. */
static bool project_end(const hx_projector *projector, hx_vec3 end, hx_vec3 other,
                        hx_projection *seen)
{
    const hx_view *view = projector->view;
    if (!hx_project(projector, end, seen)) {
        return false;
    }
    const unsigned sides = sides_beyond(view, seen, MARGIN);
    for (int step = 0; sides != 0 && step < CLIPPING_STEPS; step++) {
        const hx_vec3 middle = hx_vec3_lerp(end, other, HX_ONE / 2);
        if (!hx_project(projector, middle, seen)) {
            return false;
        }
        if ((sides_beyond(view, seen, MARGIN) & sides) != 0) {
            end = middle;
        } else if ((sides_beyond(view, seen, 2) & sides) == 0) {
            other = middle;
        } else {
            return true;
        }
    }
    return sides == 0;
}

/* Half a cell, to the side on which a level way from a point leads. */
static hx_fixed half_cell_towards(const hx_view *view, hx_vec3 point, hx_vec3 way)
{
    const hx_vec3 offset = hx_vec3_subtract(point, view->centre.origin);
    const int64_t turn = (int64_t)way.x * offset.y - (int64_t)way.y * offset.x;
    return ((turn > 0) - (turn < 0)) * (HX_ONE / 2);
}

/* An upright that leans a little would have a jog, which slides along it as the eye moves. This
 * moves an end towards the column that it has at the stroke's pivot. */
static hx_fixed straightening(const hx_projector *projector, const hx_stroke *stroke, hx_vec3 point,
                              hx_fixed x)
{
    hx_projection seen;
    point.z = stroke->pivot;
    return stroke->kind != HX_STROKE_LIP && hx_project(projector, point, &seen)
               ? hx_clamp(seen.x - x, -MOST_STRAIGHTENING, MOST_STRAIGHTENING)
               : 0;
}

static bool place_ends(const hx_projector *projector, const hx_stroke *stroke, place places[2])
{
    const hx_view *view = projector->view;
    hx_vec3 ends[2] = {stroke->ends[0], stroke->ends[1]};
    if (!clip_depths(view, ends)) {
        return false;
    }
    for (int end = 0; end < 2; end++) {
        hx_projection seen;
        if (!project_end(projector, ends[end], ends[!end], &seen)) {
            return false;
        }
        seen.x += straightening(projector, stroke, ends[end], seen.x);
        places[end] = (place){{seen.x + half_cell_towards(view, ends[end], stroke->asides[end]),
                               (seen.y - stroke->raise * HX_ONE) / 2},
                              seen.scale};
    }
    return true;
}

/* A surface seen at a slant can be well in front of its own edge, half a cell away. */
HX_INLINE bool is_covered(const hx_etcher *etcher, const hx_stroke *stroke, int32_t sample,
                          hx_fixed depth)
{
    const hx_samples *samples = etcher->stage->samples;
    const hx_fixed in_front = depth - depth / 32 - etcher->metre / 8;
    return (hx_samples_layer_material(samples, 0, sample) != HX_AIR &&
            samples->layers[0].depth[sample] < in_front) ||
           (samples->opaque.identity[sample] != stroke->surface &&
            samples->opaque.depth[sample] < in_front);
}

static void mark(const hx_etcher *etcher, const hx_stroke *stroke, hx_line_cell cell,
                 hx_fixed depth)
{
    const hx_lines *lines = etcher->lines;
    if (cell.column < 0 || cell.column >= lines->columns || cell.row < 0 ||
        cell.row >= lines->rows) {
        return;
    }
    const int32_t stride = etcher->stage->samples->stride;
    const int32_t upper = 2 * cell.row * stride + cell.column;
    if (!is_covered(etcher, stroke, upper, depth) ||
        !is_covered(etcher, stroke, upper + stride, depth)) {
        hx_lines_add(etcher->lines, cell);
    }
}

/* A stroke runs rightward or downward, along `way`: 0 for columns and 1 for rows. */
typedef struct course {
    place from, to;
    int way;
    hx_fixed weight;
    int64_t per_cell; /* the share of its length, in 2^40ths */
} course;

typedef struct crossing {
    int32_t aside; /* the row of a stroke that runs along columns, and the other way about */
    hx_fixed scale;
} crossing;

/* Where the stroke is as it enters a cell. Its first and last cells are those of its ends. */
static crossing crossing_into(const course *run, int32_t along)
{
    const int64_t gone = hx_max(along * HX_ONE - run->from.axis[run->way], 0);
    const hx_fixed share = (hx_fixed)((gone * run->per_cell) >> 24);
    return (crossing){hx_lerp(run->from.axis[!run->way], run->to.axis[!run->way], share) >> 16,
                      hx_lerp(run->from.scale, run->to.scale, share)};
}

static void lay_course(const hx_etcher *etcher, const hx_stroke *stroke, const course *run)
{
    static const uint8_t backward[2] = {HX_LEFT, HX_ABOVE};
    static const uint8_t forward[2] = {HX_RIGHT, HX_BELOW};
    const fading *fade = &fadings[stroke->kind];
    const int way = run->way;
    const int32_t first = run->from.axis[way] >> 16;
    const int32_t last = run->to.axis[way] >> 16;
    const int32_t limit = way == 0 ? etcher->lines->columns : etcher->lines->rows;
    crossing next = crossing_into(run, hx_clamp(0, first, last));
    for (int32_t along = hx_max(first, 0); along <= hx_min(last, limit - 1); along++) {
        const crossing here = next;
        next = along < last ? crossing_into(run, along + 1)
                            : (crossing){.aside = run->to.axis[!way] >> 16};
        const hx_fixed size =
            hx_clamp_wide(((int64_t)here.scale * stroke->detail) >> 16, 0, INT32_MAX);
        const hx_fixed weight =
            size >= fade->full_size
                ? run->weight
                : hx_min(run->weight, hx_ramp_between(size, fade->unseen_size, fade->full_size));
        const uint8_t strength = (uint8_t)((weight * HX_LINE_STRENGTHS + HX_ONE / 2) >> 16);
        if (strength == 0) {
            continue;
        }
        const int32_t enters = here.aside, leaves = next.aside;
        const int32_t low = hx_min(enters, leaves);
        const int32_t high = hx_max(enters, leaves);
        for (int32_t aside = low; aside <= high; aside++) {
            const unsigned links = (aside == enters && along > first ? backward[way] : 0U) |
                                   (aside == leaves && along < last ? forward[way] : 0U) |
                                   (aside > low ? backward[!way] : 0U) |
                                   (aside < high ? forward[!way] : 0U);
            mark(etcher, stroke,
                 (hx_line_cell){way == 0 ? along : aside, way == 0 ? aside : along, (uint8_t)links,
                                strength},
                 hx_div(etcher->focus, hx_max(here.scale, 1)));
        }
    }
}

void hx_stroke_lay(const hx_etcher *etcher, const hx_stroke *stroke)
{
    place places[2];
    if (!place_ends(&etcher->projector, stroke, places)) {
        return;
    }
    const int way = stroke->ends[0].z != stroke->ends[1].z;
    const int first = places[0].axis[way] > places[1].axis[way];
    course run = {places[first], places[!first], way, 0, 0};
    const hx_fixed length = hx_max(run.to.axis[way] - run.from.axis[way], 1);
    run.per_cell = (INT64_C(1) << 40) / length;
    const fading *fade = &fadings[stroke->kind];
    const hx_fixed slant = hx_div(hx_abs(run.to.axis[!way] - run.from.axis[!way]), length);
    run.weight = hx_min(stroke->weight,
                        HX_ONE - hx_ramp_between(slant, fade->full_slant, fade->unseen_slant));
    if (run.weight > 0 && run.from.axis[way] >> 16 != run.to.axis[way] >> 16) {
        lay_course(etcher, stroke, &run);
    }
}
