/* Casting a tile: sets up its rays, finds their times, and writes what is there into the samples.
 */
#include "render/query/view_lanes.h"
#include "render/tracer/rays.h"

enum { GROUP_VECTORS = HX_ROW_ALIGNMENT / HX_LANES };

HX_INLINE hx_lanes component_size(hx_lanes direction)
{
    return hx_within(hx_magnitude(direction), HX_LEAST_COMPONENT, HX_GREATEST_COMPONENT);
}

/* hx_walk_start, with its wide division and product each done in two parts. */
HX_INLINE hx_crossings start_crossings(hx_ray_lanes ray, int axis)
{
    const hx_lanes origin = ray.origin | 1;
    const hx_lanes backward = ray.direction >> 31;
    const hx_lanes size = component_size(ray.direction);
    const hx_lanes coarse = hx_quotient(hx_splat(1 << 23), size);
    const hx_lanes period = (coarse << 7) + hx_quotient(((1 << 23) - coarse * size) << 7, size);
    const hx_lanes to_plane = hx_negate_where(~backward, origin) & (HX_ONE - 1);
    const hx_lanes first = ((period >> 12) * to_plane + (((period & 4095) * to_plane) >> 12)) >> 4;
    const hx_lanes first_plane = (origin >> 16) + 1 + backward;
    const hx_lanes delta = hx_negate_where(backward, period << 2);
    const hx_lanes planes_in_reach = (size >> 5) + 1;
    return (hx_crossings){.base = hx_multiply_add((first << 2) + axis, -first_plane, delta),
                          .delta = delta,
                          .low = first_plane - planes_in_reach,
                          .high = first_plane + planes_in_reach};
}

HX_INLINE hx_lanes materials_at(const hx_world *world, const hx_lanes voxel[3], hx_lanes wanted)
{
    hx_lanes inside = hx_splat(-1);
    hx_lanes slots = {0};
    hx_lanes cells = {0};
    HX_UNROLLED
    for (int axis = 2; axis >= 0; axis--) {
        const hx_lanes offset = voxel[axis] - world->bounds.from.axis[axis];
        inside &= (offset >= 0) & (voxel[axis] < world->bounds.to.axis[axis]);
        slots = hx_multiply_add(offset >> HX_CHUNK_SHIFT, slots,
                                hx_splat(world->chunk_counts.axis[axis]));
        cells = cells << HX_CHUNK_SHIFT | (offset & (HX_CHUNK_SIDE - 1));
    }
    slots = hx_select(inside, slots, hx_splat((int32_t)world->slot_count));
    hx_lanes materials;
    HX_UNROLLED
    for (int lane = 0; lane < HX_LANES; lane++) {
        materials[lane] = hx_chunk_material(world->slots[slots[lane]], (uint32_t)cells[lane]);
    }
    return materials & wanted;
}

/* Boxes leave buried voxels out, so rays that start in one are settled here. */
static hx_lanes starting_times(const hx_trace *trace, int32_t x, int32_t y)
{
    hx_lanes voxel[3];
    for (int axis = 0; axis < 3; axis++) {
        voxel[axis] = hx_view_rays(trace->view, x, y, axis).origin >> 16;
    }
    const hx_lanes materials = materials_at(trace->space.world, voxel, hx_splat(-1));
    hx_lanes times = {0};
    for (int lane = 0; lane < HX_LANES; lane++) {
        const bool buried = hx_space_material_blocks(&trace->space, (hx_material_id)materials[lane],
                                                     HX_BLOCKS_SIGHT);
        times[lane] = buried ? HX_AT_ORIGIN : trace->view->far;
    }
    return times;
}

static void start_rays(hx_tile_rays *rays)
{
    const hx_view view = *rays->trace->view;
    const hx_tile tile = rays->tile;
    const bool shared = hx_view_shares_origin(&view);
    const hx_lanes shared_times = starting_times(rays->trace, 0, 0);
    int32_t vector = 0;
    for (int32_t y = tile.y; y < tile.y + tile.height; y++) {
        for (int32_t x = tile.x; x < tile.x + tile.width; x += HX_LANES, vector++) {
            HX_UNROLLED
            for (int axis = 0; axis < 3; axis++) {
                rays->crossings[vector][axis] =
                    start_crossings(hx_view_rays(&view, x, y, axis), axis);
            }
            /* The rays that pad a row meet nothing. */
            const hx_lanes times = shared ? shared_times : starting_times(rays->trace, x, y);
            rays->times[vector] =
                hx_select(hx_count_from(x) < view.width, times, hx_splat(INT32_MIN));
            rays->stretch_counts[vector] = hx_splat(0);
        }
    }
}

static void walk_ray(hx_tile_rays *rays, int32_t ray)
{
    const hx_view *view = rays->trace->view;
    const int32_t x = rays->tile.x + ray % rays->tile.width;
    if (x >= view->width) {
        return;
    }
    const hx_sight sight =
        hx_space_look(&rays->trace->space,
                      hx_view_ray(view, x, rays->tile.y + ray / rays->tile.width), view->far);
    ((int32_t *)rays->times)[ray] = sight.time;
    ((int32_t *)rays->stretch_counts)[ray] = sight.layer_count;
    for (int32_t layer = 0; layer < sight.layer_count; layer++) {
        rays->stretches[ray][layer] = sight.layers[layer];
        rays->has_stretches = true;
    }
}

/* Turns the stretches through boxes into the walk's layers: in order, joined, and cut at the hit.
 */
static void settle_stretches(hx_tile_rays *rays, int32_t ray)
{
    int32_t *count = (int32_t *)rays->stretch_counts + ray;
    if (*count > HX_MOST_STRETCHES) {
        walk_ray(rays, ray);
        return;
    }
    hx_stretch *list = rays->stretches[ray];
    for (int32_t i = 1; i < *count; i++) {
        const hx_stretch moved = list[i];
        int32_t place = i;
        for (; place > 0 && list[place - 1].enter > moved.enter; place--) {
            list[place] = list[place - 1];
        }
        list[place] = moved;
    }
    const int32_t end = ((int32_t *)rays->times)[ray];
    int32_t kept = 0;
    for (int32_t i = 0; i < *count && list[i].enter < end; i++) {
        if (kept == 0 || list[kept - 1].exit != list[i].enter ||
            list[kept - 1].material != list[i].material) {
            list[kept++] = list[i];
        }
        list[kept - 1].exit = hx_min(list[i].exit, end);
    }
    *count = hx_min(kept, HX_MAX_LAYERS);
}

typedef struct place {
    int32_t x, y, vector, sample;
} place;

/* Writes all but the material of the surfaces that the rays enter at `times`, and their voxels. */
HX_INLINE void write_surfaces(const hx_view *view, const hx_crossings crossings[3], place at,
                              hx_lanes times, hx_lanes present, const hx_surfaces *surfaces,
                              hx_lanes voxel[3])
{
    times = hx_select(present, times, hx_splat(view->far));
    const hx_lanes depth = hx_at_least(times, 0);
    const hx_lanes crossed_axis = times & HX_AXIS_MASK;
    hx_lanes identity = {0};
    HX_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        const hx_ray_lanes ray = hx_view_rays(view, at.x, at.y, axis);
        const hx_lanes backward = ray.direction >> 31;
        const hx_lanes position =
            (ray.origin | 1) +
            hx_negate_where(backward, hx_scale(depth, component_size(ray.direction)));
        /* The position is within a voxel of the truth; the crossing times put that right. */
        const hx_lanes guess = position >> 16;
        const hx_lanes low = hx_multiply_add(crossings[axis].base, guess, crossings[axis].delta);
        voxel[axis] = guess + ((low > times) ^ backward) -
                      ((low + crossings[axis].delta <= times) ^ backward);
        const hx_lanes corner = voxel[axis] * HX_ONE;
        hx_store(&surfaces->position[axis][at.sample],
                 hx_lesser(hx_greater(position, corner), corner + (HX_ONE - 1)));
        /* A ray that starts inside something sees it cut open, as a top face. */
        const hx_lanes faces_along = backward | (times < 0);
        const hx_lanes crossed = axis == 2 ? crossed_axis >= axis : crossed_axis == axis;
        identity |=
            crossed & ((voxel[axis] - faces_along) * (1 << HX_FACE_BITS) + 2 * axis - faces_along);
    }
    hx_store(&surfaces->depth[at.sample], depth);
    hx_store(&surfaces->identity[at.sample], hx_select(present, identity, hx_splat(HX_NO_SURFACE)));
}

static void write_layers(const hx_tile_rays *rays, place at, int32_t layer_count)
{
    for (int32_t layer = 0; layer < layer_count; layer++) {
        const hx_surfaces *surfaces = &rays->trace->samples->layers[layer];
        const hx_lanes present = rays->stretch_counts[at.vector] > layer;
        const int32_t *first = &rays->stretches[(ptrdiff_t)at.vector * HX_LANES][layer].enter;
        const hx_lanes offsets = hx_count_from(0) * (3 * HX_MOST_STRETCHES);
        const hx_lanes enter = hx_gather(first, offsets);
        hx_lanes voxel[3];
        write_surfaces(rays->trace->view, rays->crossings[at.vector], at, enter, present, surfaces,
                       voxel);
        hx_store(&surfaces->thickness[at.sample],
                 (hx_gather(first + 1, offsets) & present) - (enter & present));
        hx_store(&surfaces->material[at.sample], hx_gather(first + 2, offsets) & present);
    }
}

/* Settles the stretches of the group that starts at a vector, and returns its most layers. */
static int32_t settle_group(hx_tile_rays *rays, int32_t vector)
{
    int32_t most = 0;
    for (int32_t i = vector; i < vector + GROUP_VECTORS; i++) {
        for (unsigned lanes = hx_bits(rays->stretch_counts[i] > 0); lanes != 0;) {
            const int lane = hx_take_lane(&lanes);
            settle_stretches(rays, i * HX_LANES + lane);
            most = hx_max(most, rays->stretch_counts[i][lane]);
        }
    }
    return most;
}

static void write_samples(hx_tile_rays *rays)
{
    /* Local copies, which the compiler knows that no store can change. */
    const hx_view view = *rays->trace->view;
    const hx_world world = *rays->trace->space.world;
    const hx_samples samples = *rays->trace->samples;
    const hx_tile tile = rays->tile;
    place at = {0};
    int32_t layer_count = 0;
    for (at.y = tile.y; at.y < tile.y + tile.height; at.y++) {
        for (at.x = tile.x; at.x < tile.x + tile.width; at.x += HX_LANES, at.vector++) {
            at.sample = at.y * samples.stride + at.x;
            if (at.vector % GROUP_VECTORS == 0) {
                layer_count = rays->has_stretches ? settle_group(rays, at.vector) : 0;
                samples.group_layers[at.sample / HX_ROW_ALIGNMENT] = layer_count;
            }
            const hx_lanes times = rays->times[at.vector];
            const hx_lanes present = (times < view.far) & (times >= HX_AT_ORIGIN);
            hx_lanes voxel[3];
            write_surfaces(&view, rays->crossings[at.vector], at, times, present, &samples.opaque,
                           voxel);
            hx_store(&samples.opaque.material[at.sample],
                     hx_any(present) ? materials_at(&world, voxel, present) : hx_splat(HX_AIR));
            if (layer_count > 0) {
                write_layers(rays, at, layer_count);
            }
        }
    }
}

void HX_FOR_CPU(hx_cast_tile)(const hx_trace *trace, hx_tile tile, int32_t *scratch)
{
    const ptrdiff_t count = (ptrdiff_t)tile.width * tile.height;
    hx_tile_rays rays = {.trace = trace,
                         .tile = tile,
                         .row_vectors = tile.width / HX_LANES,
                         .times = (hx_lanes *)scratch,
                         .stretch_counts = (hx_lanes *)(scratch + count),
                         .crossings = (hx_crossings(*)[3])(scratch + 2 * count),
                         .stretches = (hx_stretch(*)[HX_MOST_STRETCHES])(scratch + 14 * count)};
    start_rays(&rays);
    if (trace->tree != NULL &&
        (hx_view_shares_origin(trace->view) || hx_view_shares_direction(trace->view))) {
        HX_FOR_CPU(hx_sweep_tree)(&rays);
    } else {
        for (int32_t ray = 0; ray < count; ray++) {
            walk_ray(&rays, ray);
        }
    }
    write_samples(&rays);
}
