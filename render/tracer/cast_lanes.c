/* Casting a tile: sets up its rays, finds their times, and writes what is there into the samples.
 */
#include "render/tracer/rays.h"
#include "render/tracer/sector_cast.h"

enum { GROUP_VECTORS = HX_ROW_ALIGNMENT / HX_LANES };

_Static_assert(8 + sizeof(hx_stretches) / sizeof(hx_lanes) <= HX_TRACER_WORDS_A_RAY,
               "a tile's rays fit in a thread's scratch");

HX_INLINE hx_lanes materials_at(const hx_world *world, const hx_lanes voxel[3], hx_lanes wanted)
{
    const hx_ivec3 first = {{voxel[0][0], voxel[1][0], voxel[2][0]}};
    if (!hx_any(((voxel[0] ^ first.x) | (voxel[1] ^ first.y) | (voxel[2] ^ first.z)) != 0)) {
        return wanted & hx_world_at(world, first);
    }
    hx_lanes margins = {0}; /* negative outside the world */
    hx_lanes slots = {0};
    hx_lanes cells = {0};
    HX_UNROLLED
    for (int axis = 2; axis >= 0; axis--) {
        const hx_lanes offset = voxel[axis] - world->bounds.from.axis[axis];
        margins |= offset | (world->bounds.to.axis[axis] - 1 - voxel[axis]);
        slots = hx_multiply_add(offset >> HX_CHUNK_SHIFT, slots,
                                hx_splat(world->chunk_counts.axis[axis]));
        cells = cells << HX_CHUNK_SHIFT | (offset & (HX_CHUNK_SIDE - 1));
    }
    slots = hx_select(margins >> 31, hx_splat((int32_t)world->slot_count), slots);
    if (!hx_any(slots != slots[0])) {
        const hx_chunk *chunk = hx_world_chunk(world, (size_t)slots[0]);
        const hx_lanes entries = hx_gather_bytes(chunk->cells, cells & (int32_t)chunk->cell_mask);
        if (!hx_any(entries != entries[0])) {
            return wanted & chunk->palette[entries[0]];
        }
    }
    HX_INDICES(slot, slots);
    HX_INDICES(cell, cells);
#define MATERIAL(lane) \
    hx_chunk_material(hx_world_chunk(world, (size_t)slot.at[lane]), cell.at[lane])
    return wanted & (hx_lanes)HX_EACH_LANE(MATERIAL);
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

HX_INLINE hx_crossings start_axis(const hx_view *view, int32_t x, int32_t y, int axis,
                                  bool shared_origin)
{
    hx_ray_lanes ray = hx_view_rays(view, x, y, axis);
    if (shared_origin) {
        ray.origin = hx_splat(view->centre.origin.axis[axis]);
    }
    return hx_start_crossings(ray, axis);
}

/* With no pitch, the level axes are the same all down a column. */
HX_INLINE void start_rays(hx_tile_rays *rays, bool shared_origin)
{
    const hx_view view = *rays->trace->view;
    hx_crossings(*const level_crossings)[2] = rays->crossings;
    hx_lanes *const all_times = rays->times;
    const hx_tile tile = rays->tile;
    const bool same_down = (view.down.origin.x | view.down.origin.y | view.down.direction.x |
                            view.down.direction.y) == 0;
    hx_lanes *const materials = rays->materials;
    const hx_lanes shared_times = starting_times(rays->trace, 0, 0);
    int32_t vector = 0;
    for (int32_t y = tile.y; y < tile.y + tile.height; y++) {
        rays->rises[y - tile.y] = start_axis(&view, 0, y, 2, shared_origin);
        for (int32_t x = tile.x; x < tile.x + tile.width; x += HX_LANES, vector++) {
            hx_crossings *level = level_crossings[vector];
            if (same_down && y > tile.y) {
                const hx_crossings *above = level_crossings[vector - rays->row_vectors];
                level[0] = (hx_crossings){above[0].base, above[0].delta, above[0].size};
                level[1] = (hx_crossings){above[1].base, above[1].delta, above[1].size};
            } else {
                level[0] = start_axis(&view, x, y, 0, shared_origin);
                level[1] = start_axis(&view, x, y, 1, shared_origin);
            }
            /* The rays that pad a row meet nothing. */
            const hx_lanes first = shared_origin ? shared_times : starting_times(rays->trace, x, y);
            all_times[vector] =
                hx_select(hx_count_from(x) < view.width, first, hx_splat(INT32_MIN));
            materials[vector] = hx_splat(HX_MIXED_BOX);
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
    hx_stretches_set(&rays->stretches[ray / HX_LANES], ray % HX_LANES, &sight);
}

typedef struct place {
    int32_t vector, row, sample;
    hx_lanes origin[3];
} place;

static void write_layers(const hx_tile_rays *rays, const place *at, int32_t layer_count)
{
    const hx_crossings *level = rays->crossings[at->vector];
    const hx_crossings crossings[3] = {level[0], level[1], rays->rises[at->row]};
    const hx_stretches *list = &rays->stretches[at->vector];
    const hx_lanes ends = rays->times[at->vector];
    for (int32_t layer = 0; layer < layer_count; layer++) {
        const hx_surfaces *surfaces = &rays->trace->samples->layers[layer];
        const hx_stretch_lanes stretch =
            layer < list->count ? list->nearest[layer] : hx_no_stretch();
        const hx_lanes present = stretch.enter < ends;
        const hx_lanes enter = stretch.enter & present;
        hx_lanes voxel[3];
        hx_write_surfaces(at->origin, crossings, at->sample, enter, present, surfaces, voxel);
        hx_store(&surfaces->thickness[at->sample],
                 (hx_lesser(stretch.exit, ends) & present) - enter);
        hx_store(&surfaces->material[at->sample], stretch.material & present);
    }
}

/* Settles the stretches of the group that starts at a vector, and returns its most layers. */
static int32_t settle_group(hx_tile_rays *rays, int32_t vector)
{
    int32_t most = 0;
    for (int32_t i = vector; i < vector + GROUP_VECTORS; i++) {
        hx_stretches *list = &rays->stretches[i];
        hx_stretches_join(list);
        for (unsigned lanes = hx_bits(hx_stretches_in_doubt(list, rays->times[i])); lanes != 0;) {
            walk_ray(rays, i * HX_LANES + hx_take_lane(&lanes));
        }
        most = hx_max(most, hx_stretches_layers(list, rays->times[i]));
    }
    return most;
}

HX_INLINE void write_samples(hx_tile_rays *rays, bool shared_origin)
{
    /* Local copies, which the compiler knows that no store can change. */
    const hx_view view = *rays->trace->view;
    const hx_world world = *rays->trace->space.world;
    const hx_samples samples = *rays->trace->samples;
    hx_crossings(*const level_crossings)[2] = rays->crossings;
    hx_lanes *const all_times = rays->times;
    const hx_stretches *const stretches = rays->stretches;
    const bool has_stretches = rays->has_stretches;
    const hx_tile tile = rays->tile;
    int32_t vector = 0;
    int32_t layer_count = 0;
    for (int32_t y = tile.y; y < tile.y + tile.height; y++) {
        for (int32_t x = tile.x; x < tile.x + tile.width; x += HX_LANES, vector++) {
            const int32_t sample = y * samples.stride + x;
            hx_lanes origin[3];
            HX_UNROLLED
            for (int axis = 0; axis < 3; axis++) {
                origin[axis] = hx_splat(view.centre.origin.axis[axis] | 1);
                if (!shared_origin) {
                    origin[axis] = hx_view_rays(&view, x, y, axis).origin | 1;
                }
            }
            if (vector % GROUP_VECTORS == 0) {
                layer_count = has_stretches && (stretches[vector].count |
                                                stretches[vector + GROUP_VECTORS - 1].count) != 0
                                  ? settle_group(rays, vector)
                                  : 0;
                samples.group_layers[(uint32_t)sample / HX_ROW_ALIGNMENT] = layer_count;
            }
            const hx_lanes times = all_times[vector];
            const hx_lanes present = (times < view.far) & (times >= HX_AT_ORIGIN);
            hx_lanes voxel[3];
            const hx_crossings crossings[3] = {level_crossings[vector][0],
                                               level_crossings[vector][1], rays->rises[y - tile.y]};
            hx_write_surfaces(origin, crossings, sample,
                              hx_select(present, times, hx_splat(view.far)), present,
                              &samples.opaque, voxel);
            const hx_lanes known = rays->materials[vector];
            hx_store(&samples.opaque.material[sample], hx_any(present & (known == HX_MIXED_BOX))
                                                           ? materials_at(&world, voxel, present)
                                                           : known);
            if (layer_count > 0) {
                write_layers(
                    rays, &(place){vector, y - tile.y, sample, {origin[0], origin[1], origin[2]}},
                    layer_count);
            }
        }
    }
}

void HX_FOR_CPU(hx_cast_tile)(const hx_trace *trace, hx_tile tile, int32_t *scratch)
{
    if (trace->space.world->map != NULL) {
        hx_cast_sectors(trace, tile);
        return;
    }
    const ptrdiff_t count = (ptrdiff_t)tile.width * tile.height;
    hx_lanes *times = (hx_lanes *)scratch;
    hx_tile_rays rays = {.trace = trace,
                         .tile = tile,
                         .row_vectors = tile.width / HX_LANES,
                         .times = times,
                         .crossings = (hx_crossings(*)[2])(scratch + count),
                         .materials = (hx_lanes *)(scratch + 7 * count),
                         .stretches = (hx_stretches *)(scratch + 8 * count)};
    if (hx_view_shares_origin(trace->view)) {
        start_rays(&rays, true);
    } else {
        start_rays(&rays, false);
    }
    if (trace->tree != NULL &&
        (hx_view_shares_origin(trace->view) || hx_view_shares_direction(trace->view))) {
        HX_FOR_CPU(hx_sweep_tree)(&rays);
    } else {
        hx_begin_stretches(&rays);
        for (int32_t ray = 0; ray < count; ray++) {
            walk_ray(&rays, ray);
        }
    }
    if (hx_view_shares_origin(trace->view)) {
        write_samples(&rays, true);
    } else {
        write_samples(&rays, false);
    }
}
