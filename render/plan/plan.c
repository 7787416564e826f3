#include "render/plan/plan.h"

#include "render/base/lanes.h"
#include "render/plan/sheet.h"
#include "render/world/line_grid.h"

/* A floor this far down has half the light. */
#define HALF_LIGHT_M HX_FIXED(1.5)

enum { MOST_WALL_PROBES = 4 };
/* Out of 256. */
enum { DIMMEST_SHARE = 48, WASH_SHARE = 168, SHADOWED_WASH_SHARE = 124 };

static hx_material_id material_in_slice(const hx_world *world, hx_sector_run *run, hx_vec3 point)
{
    if (world->map == NULL) {
        return hx_world_at_point(world, point);
    }
    const int32_t sector = hx_sector_along(world->map, run, point);
    return hx_world_in_sector(world, sector, hx_sector_under_roof(world->map, sector, point.z));
}

/* A wall that is thinner than a sample can lie between two rays, but not without crossing a
 * sample's diagonal. */
static void cut_thin_walls(const hx_stage *stage, hx_tile tile)
{
    const hx_view *view = &stage->placement->view;
    const hx_space *space = &stage->lighting->space;
    const hx_surfaces *surfaces = &stage->samples->opaque;
    const int32_t side = view->across.origin.x >> 16;
    const int32_t stride = (side - 1) / MOST_WALL_PROBES + 1;
    for (int32_t y = tile.y; side > 1 && y < tile.y + tile.height; y++) {
        const hx_ivec3 middle = hx_vec3_floor(hx_view_ray(view, tile.x, y).origin);
        for (int32_t i = -side / 2; i < side - side / 2; i += stride) {
            hx_sector_run run = {0};
            for (int32_t x = 0; x < tile.width; x++) {
                const int32_t sample = y * stage->samples->stride + tile.x + x;
                if (hx_plan_is_cut(stage->samples, sample)) {
                    continue;
                }
                hx_vec3 probe =
                    hx_voxel_centre((hx_ivec3){{middle.x + x * side + i, middle.y + i, 0}});
                probe.z = view->centre.origin.z;
                const hx_material_id material = material_in_slice(space->world, &run, probe);
                if (hx_space_material_blocks(space, material, HX_BLOCKS_SIGHT)) {
                    surfaces->depth[sample] = 0;
                    surfaces->material[sample] = material;
                }
            }
        }
    }
}

static void add_reading_light(const hx_stage *stage, hx_tile tile)
{
    static const int32_t reading_light[3] = {170, 190, 260};
    const hx_placement *placement = stage->placement;
    const hx_surfaces *surfaces = &stage->samples->opaque;
    const hx_fixed half = placement->plan.has_floor
                              ? hx_scene_length_in_voxels(stage->moment->scene, HALF_LIGHT_M)
                              : placement->view.far / 2;
    const int32_t half_steps = (half >> 10) + 1;
    for (int32_t y = tile.y; y < tile.y + tile.height; y++) {
        const int32_t first = y * stage->samples->stride + tile.x;
        for (int32_t sample = first; sample < first + tile.width; sample += HX_LANES) {
            const hx_lanes drop =
                hx_at_least(hx_load(&surfaces->depth[sample]) - placement->near, 0) >> 10;
            const hx_lanes share =
                DIMMEST_SHARE +
                hx_quotient(hx_splat(half_steps * (256 - DIMMEST_SHARE)), drop + half_steps);
            HX_UNROLLED
            for (int channel = 0; channel < 3; channel++) {
                int32_t *light = &surfaces->light[channel][sample];
                hx_store(light, ((hx_load(light) + reading_light[channel]) * share) >> 8);
            }
        }
    }
}

void hx_plan_trace(const hx_stage *stage, hx_tile tile)
{
    cut_thin_walls(stage, tile);
    add_reading_light(stage, tile);
}

/* Whatever stands higher casts a cell of shadow to its south and east, so that ledges show. */
HX_INLINE hx_lanes is_shadowed(const hx_samples *samples, int32_t x, int32_t y)
{
    const hx_fixed *depth = &samples->opaque.depth[y * samples->stride + x];
    const hx_lanes west =
        x > 0 ? hx_load(depth - 1) : hx_gather(depth, hx_at_least(hx_count_from(-1), 0));
    const hx_lanes north = hx_load(y > 0 ? depth - samples->stride : depth);
    return hx_lesser(west, north) < hx_load(depth) - HX_ONE / 4;
}

static void wash_floors(const hx_stage *stage, hx_tones *tones, hx_tile tile)
{
    for (int32_t y = tile.y; y < tile.y + tile.height; y += 2) {
        for (int32_t x = tile.x; x < tile.x + tile.width; x += HX_LANES) {
            const int32_t sample = y * tones->stride + x;
            const hx_lanes share = hx_select(is_shadowed(stage->samples, x, y),
                                             hx_splat(SHADOWED_WASH_SHARE), hx_splat(WASH_SHARE));
            const hx_lanes tone = hx_load(&tones->color[sample]);
            const hx_lanes material = hx_load(&tones->grain[sample]) >> HX_GRAIN_MATERIAL_SHIFT;
            hx_lanes wash = {0};
            HX_UNROLLED
            for (int shift = 0; shift < 24; shift += 8) {
                wash |= ((((tone >> shift) & 255) * share) >> 8) << shift;
            }
            wash = hx_select(material == HX_AIR, hx_splat(HX_PLAN_PAPER), wash);
            for (int32_t half = sample; half <= sample + tones->stride; half += tones->stride) {
                hx_store(&tones->color[half], wash);
                /* The ramp of air has no glyphs. */
                hx_store(&tones->grain[half], material << HX_GRAIN_MATERIAL_SHIFT);
            }
        }
    }
}

void hx_plan_wash(const hx_stage *stage, hx_tones *tones, hx_tile tile)
{
    if (stage->placement->plan.has_floor) {
        wash_floors(stage, tones, tile);
        return;
    }
    /* A model keeps its picture, but not the glyphs of level ground, which here mean other things.
     */
    for (int32_t y = tile.y; y < tile.y + tile.height; y++) {
        for (int32_t x = tile.x; x < tile.x + tile.width; x++) {
            tones->grain[y * tones->stride + x] &= ~HX_GRAIN_LEVEL;
        }
    }
}

void hx_plan_draw(hx_canvas *canvas)
{
    hx_plan_draw_ground(canvas);
    if (canvas->stage->placement->plan.has_floor) {
        hx_plan_draw_stairs_and_bridges(canvas);
    }
    hx_plan_draw_walls(canvas);
    hx_plan_draw_labels(canvas);
}
