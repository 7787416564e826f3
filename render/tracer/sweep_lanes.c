/* Sweeps a tree of boxes over a tile, nearest first. Floats only bound the samples that a box could
 * cover; each of those then gets an integer test on the walk's own crossing times, so the result is
 * the walk's, bit for bit. */
#include "render/tracer/rays.h"

/* Bounds on how far the walk's rounding moves a ray: in each component of its direction, and in
 * voxels at its origin. */
#define DIRECTION_ERROR 0.0006F
#define ORIGIN_ERROR 0.002F
#define NEAREST_FRONT 0.001F
#define UNBOUNDED 1e9F

enum { SCREEN_X, SCREEN_Y, DEPTH };

typedef struct sweep {
    hx_tile_rays *rays;
    bool perspective;
    hx_ivec3 eye_voxel;
    float eye_fraction[3];
    /* From an offset to samples from the centre (times depth, in perspective), and depth. */
    float to_screen[3][3];
    float margin[3];
    int32_t least_size[2]; /* of any ray's direction, along x and y */
    float tile_centre[2];  /* the view's centre, in the tile's samples */
} sweep;

/* For each child of a node: the vectors and rows that it may cover, and its least depth. */
typedef struct footprints {
    int32_t from[2][HX_TREE_WIDTH], to[2][HX_TREE_WIDTH];
    int32_t nearest[HX_TREE_WIDTH];
} footprints;

static void invert(double columns[3][3], float inverse[3][3])
{
    double adjugate[3][3];
    double determinant = 0;
    for (int row = 0; row < 3; row++) {
        const double *a = columns[(row + 1) % 3];
        const double *b = columns[(row + 2) % 3];
        for (int i = 0; i < 3; i++) {
            adjugate[row][i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
        }
        determinant += adjugate[row][0] * columns[row][0];
    }
    for (int i = 0; i < 9; i++) {
        inverse[i / 3][i % 3] = (float)(adjugate[i / 3][i % 3] / determinant);
    }
}

static float sum_of_sizes(const float row[3])
{
    return __builtin_fabsf(row[0]) + __builtin_fabsf(row[1]) + __builtin_fabsf(row[2]);
}

static int32_t least_size_in(const hx_view *view, hx_tile tile, int axis)
{
    hx_fixed least = INT32_MAX, most = INT32_MIN;
    for (int corner = 0; corner < 4; corner++) {
        const hx_fixed part = hx_view_direction(view, tile.x + corner % 2 * (tile.width - 1),
                                                tile.y + corner / 2 * (tile.height - 1), axis);
        least = hx_min(least, part);
        most = hx_max(most, part);
    }
    return hx_clamp(hx_max(least, -most), 0, HX_GREATEST_COMPONENT);
}

static sweep start_sweep(hx_tile_rays *rays)
{
    const hx_view *view = rays->trace->view;
    sweep work = {.rays = rays,
                  .perspective = hx_view_shares_origin(view),
                  .eye_voxel = hx_vec3_floor(view->centre.origin)};
    const hx_ray *steps[2] = {&view->across, &view->down};
    double columns[3][3];
    for (int axis = 0; axis < 3; axis++) {
        work.eye_fraction[axis] = (float)(view->centre.origin.axis[axis] & (HX_ONE - 1)) / HX_ONE;
        for (int i = SCREEN_X; i <= SCREEN_Y; i++) {
            columns[i][axis] = (double)steps[i]->origin.axis[axis] / HX_ONE +
                               (double)steps[i]->direction.axis[axis] / (HX_ONE << HX_STEP_BITS);
        }
        columns[DEPTH][axis] =
            (double)(view->centre.direction.axis[axis] + view->shear.axis[axis]) / HX_ONE;
    }
    invert(columns, work.to_screen);
    const float drift = DIRECTION_ERROR * (work.perspective ? 1 : (float)view->far / HX_ONE);
    const float depth_drift = drift * sum_of_sizes(work.to_screen[DEPTH]);
    const float half_size[2] = {(float)view->width / 2, (float)view->height / 2};
    const int32_t corner[2] = {rays->tile.x, rays->tile.y};
    for (int i = SCREEN_X; i <= SCREEN_Y; i++) {
        work.margin[i] = 0.01F + drift * sum_of_sizes(work.to_screen[i]) +
                         (work.perspective ? depth_drift * half_size[i] : 0);
        work.least_size[i] = least_size_in(view, rays->tile, i);
        work.tile_centre[i] = half_size[i] - 0.5F - (float)corner[i];
    }
    work.margin[DEPTH] = depth_drift;
    return work;
}

HX_INLINE hx_float_lanes load_coordinates(const int16_t *from, int32_t eye_voxel, float offset)
{
    typedef int16_t short_lanes __attribute__((vector_size(2 * HX_LANES), may_alias, aligned(2)));
    return hx_to_float(__builtin_convertvector(*(const short_lanes *)from, hx_lanes) - eye_voxel) -
           offset;
}

HX_INLINE hx_float_lanes float_splat(float value)
{
    return (hx_float_lanes){0} + value;
}

HX_INLINE hx_float_lanes float_select(hx_lanes mask, hx_float_lanes chosen,
                                      hx_float_lanes otherwise)
{
    return (hx_float_lanes)hx_select(mask, (hx_lanes)chosen, (hx_lanes)otherwise);
}

/* A vector of boxes along one of the screen's axes or depth: one corner, and the three edges. */
typedef struct projected {
    hx_float_lanes corner, edge[3];
} projected;

typedef struct extent {
    hx_float_lanes least, most;
} extent;

HX_INLINE hx_float_lanes corner_of(const projected *box, int corner)
{
    hx_float_lanes value = box->corner;
    HX_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        if ((corner >> axis & 1) != 0) {
            value += box->edge[axis];
        }
    }
    return value;
}

HX_INLINE extent flat_extent(const projected *box)
{
    extent range = {box->corner, box->corner};
    HX_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        range.least += hx_float_lesser(box->edge[axis], float_splat(0));
        range.most += hx_float_greater(box->edge[axis], float_splat(0));
    }
    return range;
}

/* With `straddling`, a corner behind the eye opens the extent on the side that its edges run to. */
HX_INLINE void perspective_extents(const projected box[3], bool straddling, extent ranges[2])
{
    ranges[0] = ranges[1] = (extent){float_splat(UNBOUNDED), float_splat(-UNBOUNDED)};
    HX_UNROLLED
    for (int corner = 0; corner < 8; corner++) {
        const hx_float_lanes depth = corner_of(&box[DEPTH], corner);
        const hx_float_lanes inverse = 1.0F / hx_float_greater(depth, float_splat(NEAREST_FRONT));
        const hx_lanes front = depth > NEAREST_FRONT;
        HX_UNROLLED
        for (int i = SCREEN_X; i <= SCREEN_Y; i++) {
            const hx_float_lanes at = corner_of(&box[i], corner) * inverse;
            const extent wider = {hx_float_lesser(ranges[i].least, at),
                                  hx_float_greater(ranges[i].most, at)};
            ranges[i].least =
                straddling ? float_select(front, wider.least, ranges[i].least) : wider.least;
            ranges[i].most =
                straddling ? float_select(front, wider.most, ranges[i].most) : wider.most;
        }
    }
    for (int i = SCREEN_X; i <= SCREEN_Y && straddling; i++) {
        const hx_lanes no_front = ranges[i].least > ranges[i].most;
        hx_lanes open_low = no_front;
        hx_lanes open_high = no_front;
        HX_UNROLLED
        for (int corner = 0; corner < 8; corner++) {
            const hx_float_lanes depth = corner_of(&box[DEPTH], corner);
            const hx_float_lanes at = corner_of(&box[i], corner);
            open_low |= (depth <= NEAREST_FRONT) & (at <= ranges[i].least * depth);
            open_high |= (depth <= NEAREST_FRONT) & (at >= ranges[i].most * depth);
        }
        ranges[i].least = float_select(open_low, float_splat(-UNBOUNDED), ranges[i].least);
        ranges[i].most = float_select(open_high, float_splat(UNBOUNDED), ranges[i].most);
    }
}

/* The whole samples from 0 to `size` that are at most `position`. */
HX_INLINE hx_lanes samples_up_to(hx_float_lanes position, int32_t size)
{
    return hx_truncate(hx_float_lesser(hx_float_greater(position + 1.0F, float_splat(0)),
                                       float_splat((float)size)));
}

/* Fills in a vector of a node's children, and returns a bit for each that covers any sample. */
HX_INLINE unsigned project(const sweep *work, const hx_node *node, int first, footprints *found)
{
    projected box[3] = {0};
    HX_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        const int32_t voxel = work->eye_voxel.axis[axis];
        const hx_float_lanes from = load_coordinates(&node->from[axis][first], voxel,
                                                     work->eye_fraction[axis] + ORIGIN_ERROR);
        const hx_float_lanes to = load_coordinates(&node->to[axis][first], voxel,
                                                   work->eye_fraction[axis] - ORIGIN_ERROR);
        HX_UNROLLED
        for (int i = 0; i < 3; i++) {
            box[i].corner += from * work->to_screen[i][axis];
            box[i].edge[axis] = (to - from) * work->to_screen[i][axis];
        }
    }
    const extent depths = flat_extent(&box[DEPTH]);
    hx_lanes covers = (hx_count_from(first) < node->count) & (depths.most > -work->margin[DEPTH]);
    extent ranges[2];
    hx_float_lanes nearest = depths.least * (1.0F - work->margin[DEPTH]);
    if (!work->perspective) {
        ranges[SCREEN_X] = flat_extent(&box[SCREEN_X]);
        ranges[SCREEN_Y] = flat_extent(&box[SCREEN_Y]);
        nearest = depths.least - work->margin[DEPTH];
    } else if (hx_any(covers & (depths.least <= 2 * NEAREST_FRONT))) {
        perspective_extents(box, true, ranges);
    } else {
        perspective_extents(box, false, ranges);
    }
    const int32_t size[2] = {work->rays->tile.width, work->rays->tile.height};
    HX_UNROLLED
    for (int i = SCREEN_X; i <= SCREEN_Y; i++) {
        const hx_lanes from =
            samples_up_to(ranges[i].least + (work->tile_centre[i] - work->margin[i]), size[i]);
        const hx_lanes to =
            samples_up_to(ranges[i].most + (work->tile_centre[i] + work->margin[i]), size[i]);
        const int shift = i == SCREEN_X ? __builtin_ctz(HX_LANES) : 0;
        covers &= from < to;
        hx_store(&found->from[i][first], from >> shift);
        hx_store(&found->to[i][first], ((to - 1) >> shift) + 1);
    }
    nearest =
        hx_float_lesser(hx_float_greater(nearest, float_splat(0)), float_splat(HX_MAX_REACH + 1));
    /* The child's number goes in the low bits, to make the depths distinct for sorting. */
    const hx_lanes keys = ((hx_truncate(nearest * HX_ONE) & -HX_TREE_WIDTH) - 2 * HX_TREE_WIDTH) +
                          hx_count_from(first);
    hx_store(&found->nearest[first],
             hx_select(covers, keys, hx_count_from(first) + (INT32_MAX - HX_TREE_WIDTH)));
    return hx_bits(covers) << first;
}

/* Sorts by counting, for each child, those that are nearer. It has no branch to mispredict. */
HX_INLINE void sort_children(const footprints *found, uint8_t order[HX_TREE_WIDTH])
{
    int32_t ranks[HX_TREE_WIDTH];
    HX_UNROLLED
    for (int first = 0; first < HX_TREE_WIDTH; first += HX_LANES) {
        hx_lanes rank = {0};
        HX_UNROLLED
        for (int other = 0; other < HX_TREE_WIDTH; other++) {
            rank -= hx_load(&found->nearest[first]) > found->nearest[other];
        }
        hx_store(&ranks[first], rank);
    }
    HX_UNROLLED
    for (int child = 0; child < HX_TREE_WIDTH; child++) {
        order[ranks[child]] = (uint8_t)child;
    }
}

/* What is only seen through is hidden by enough layers too. */
HX_INLINE hx_lanes limit_of(const hx_lanes *times, const hx_stretches *stretches, bool opaque)
{
    return opaque ? *times : hx_stretches_limit(stretches, *times);
}

HX_INLINE bool is_hidden(const hx_tile_rays *rays, const footprints *found, int child, bool opaque)
{
    for (int32_t y = found->from[SCREEN_Y][child]; y < found->to[SCREEN_Y][child]; y++) {
        const int32_t first = y * rays->row_vectors;
        hx_lanes farther = {0};
        for (int32_t x = found->from[SCREEN_X][child]; x < found->to[SCREEN_X][child]; x++) {
            farther |= limit_of(&rays->times[first + x], &rays->stretches[first + x], opaque) >
                       found->nearest[child];
        }
        if (hx_any(farther)) {
            return false;
        }
    }
    return true;
}

typedef struct span {
    hx_lanes enter, exit;
} span;

HX_INLINE span span_between(const hx_crossings *ray, hx_lanes from, hx_lanes to)
{
    const hx_lanes a = hx_multiply_add(ray->base, from, ray->delta);
    const hx_lanes b = hx_multiply_add(ray->base, to, ray->delta);
    return (span){hx_lesser(a, b), hx_greater(a, b)};
}

/* Planes that are out of reach are brought nearer, so that their times cannot overflow. */
HX_INLINE span careful_span(const hx_crossings *ray, hx_lanes from, hx_lanes to, hx_lanes voxel)
{
    const hx_lanes planes_in_reach = (ray->size >> 5) + 2;
    const hx_lanes low = voxel - planes_in_reach;
    const hx_lanes high = voxel + planes_in_reach;
    return span_between(ray, hx_lesser(hx_greater(from, low), high),
                        hx_lesser(hx_greater(to, low), high));
}

HX_INLINE hx_lanes starting_voxels(const sweep *work, int32_t vector, int32_t row, int axis,
                                   bool perspective)
{
    const hx_tile tile = work->rays->tile;
    return perspective ? hx_splat(work->eye_voxel.axis[axis])
                       : hx_view_rays(work->rays->trace->view, tile.x + vector * HX_LANES,
                                      tile.y + row, axis)
                                 .origin >>
                             16;
}

HX_INLINE void test_box(const sweep *work, const hx_node *node, const footprints *found, int child,
                        bool opaque, bool perspective)
{
    hx_tile_rays *rays = work->rays;
    hx_lanes from[3];
    hx_lanes to[3];
    hx_lanes least_size[3]; /* of a direction whose times need no care */
    HX_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        from[axis] = hx_splat(node->from[axis][child]);
        to[axis] = hx_splat(node->to[axis][child]);
        const int32_t eye = work->eye_voxel.axis[axis];
        least_size[axis] = 4 * hx_greater(eye - from[axis], to[axis] - eye) + 8;
    }
    const bool may_need_care =
        least_size[0][0] > work->least_size[0] || least_size[1][0] > work->least_size[1];
    const hx_lanes nearest = hx_splat(found->nearest[child]);
    const int32_t material = node->material[child] & ~HX_SEE_THROUGH;
    const int32_t left = found->from[SCREEN_X][child];
    const int32_t right = found->to[SCREEN_X][child];
    const int32_t bottom = found->to[SCREEN_Y][child];
    for (int32_t row = found->from[SCREEN_Y][child]; row < bottom; row++) {
        const int32_t first = row * rays->row_vectors;
        hx_lanes *times = rays->times + first;
        hx_lanes *materials = rays->materials + first;
        hx_stretches *stretches = rays->stretches + first;
        hx_crossings(*crossings)[2] = rays->crossings + first;
        const span rise = careful_span(&rays->rises[row], from[2], to[2],
                                       starting_voxels(work, 0, row, 2, perspective));
        const hx_lanes no_sooner = hx_greater(nearest, rise.enter);
        for (int32_t x = left; x < right; x++) {
            const hx_lanes limit = limit_of(&times[x], &stretches[x], opaque);
            if (!hx_any(limit > no_sooner)) {
                continue;
            }
            const hx_crossings *ray = crossings[x];
            const bool careful =
                !perspective || (may_need_care && hx_any((least_size[0] > ray[0].size) |
                                                         (least_size[1] > ray[1].size)));
            span whole = rise;
            HX_UNROLLED
            for (int axis = 0; axis < 2; axis++) {
                const span part =
                    careful ? careful_span(&ray[axis], from[axis], to[axis],
                                           starting_voxels(work, x, row, axis, perspective))
                            : span_between(&ray[axis], from[axis], to[axis]);
                whole =
                    (span){hx_greater(whole.enter, part.enter), hx_lesser(whole.exit, part.exit)};
            }
            const hx_lanes meets = (whole.enter < hx_lesser(whole.exit, limit)) &
                                   ~((opaque ? whole.enter : whole.exit) >> 31);
            if (opaque) {
                times[x] = hx_select(meets, whole.enter, times[x]);
                materials[x] = hx_select(meets, hx_splat(material), materials[x]);
            } else if (hx_any(meets)) {
                hx_stretches_add(&stretches[x], meets,
                                 (hx_stretch_lanes){hx_at_least(whole.enter, HX_AT_ORIGIN),
                                                    whole.exit, hx_splat(material)});
            }
        }
    }
}

static void visit(const sweep *work, const hx_node *node)
{
    footprints found;
    unsigned covering = 0;
    for (int first = 0; first < HX_TREE_WIDTH; first += HX_LANES) {
        covering |= project(work, node, first, &found);
    }
    uint8_t order[HX_TREE_WIDTH];
    sort_children(&found, order);
    for (const uint8_t *next = order; covering != 0; covering &= covering - 1) {
        const int child = *next++;
        const bool opaque = node->material[child] < HX_SEE_THROUGH;
        if (!opaque) {
            hx_begin_stretches(work->rays);
        }
        if (child < node->inner_count) {
            if (opaque ? !is_hidden(work->rays, &found, child, true)
                       : !is_hidden(work->rays, &found, child, false)) {
                visit(work, &node->inner[child]);
            }
        } else if (!work->perspective) {
            test_box(work, node, &found, child, opaque, false);
        } else if (opaque) {
            test_box(work, node, &found, child, true, true);
        } else {
            test_box(work, node, &found, child, false, true);
        }
    }
}

void HX_FOR_CPU(hx_sweep_tree)(hx_tile_rays *rays)
{
    const sweep work = start_sweep(rays);
    visit(&work, rays->trace->tree);
}
