#include "render/overlay/cables.h"

#include "render/overlay/strands.h"

#define USUAL_SPEED HX_FIXED(0.8)
#define BAND_PITCH_M HX_FIXED(2.0)

enum { REMEMBERED_RUNS = 64 };

/* How many more voxels of the same material follow on one side. */
static int32_t run_length(const hx_world *world, hx_ivec3 voxel, int axis, int32_t sign)
{
    hx_ray ray = {.origin = hx_voxel_centre(voxel)};
    ray.direction.axis[axis] = sign * HX_ONE;
    hx_walk walk;
    hx_walk_start(&walk, world, ray);
    return hx_walk_advance(&walk, HX_MAX_REACH * HX_ONE) ? walk.time >> 16 : HX_MAX_REACH;
}

/* A cable lies along its flow; without one it hangs, unless it goes on only to the sides. */
static int axis_of_cable(const hx_pen *pen, hx_ivec3 voxel, hx_material_id material)
{
    const hx_vec3 flow = pen->space.materials[material].flow;
    if ((flow.x | flow.y | flow.z) != 0) {
        const int level = hx_abs(flow.y) > hx_abs(flow.x);
        return hx_abs(flow.z) >= hx_abs(flow.axis[level]) ? 2 : level;
    }
    for (int side = HX_UP; side >= HX_WEST; side--) {
        hx_ivec3 next = voxel;
        next.axis[side / 2] += side % 2 * 2 - 1;
        if (hx_world_at(pen->space.world, next) == material) {
            return side / 2;
        }
    }
    return 2;
}

static void draw_run(const hx_pen *pen, hx_box run, int axis, hx_material_id id)
{
    const hx_material *material = &pen->space.materials[id];
    const hx_fixed speed = material->flow.axis[axis] != 0 ? material->flow.axis[axis] : USUAL_SPEED;
    const int64_t travel_m = (int64_t)speed * (pen->canvas->clock / HX_SIXTIETHS_A_BEAT) / 10;
    hx_strand strand = {.from = hx_voxel_centre(run.from),
                        .to = hx_voxel_centre(run.from),
                        .owner = HX_OWNER(HX_OWNER_MATERIAL, id),
                        .band_pitch = hx_mul(pen->metre, BAND_PITCH_M),
                        .band_start = hx_mul(pen->metre, (hx_fixed)(travel_m % BAND_PITCH_M))};
    strand.from.axis[axis] = run.from.axis[axis] * HX_ONE;
    strand.to.axis[axis] = run.to.axis[axis] * HX_ONE;
    /* It is lit where it passes the eye. */
    hx_vec3 nearest = strand.from;
    nearest.axis[axis] =
        hx_clamp(pen->view->centre.origin.axis[axis], strand.from.axis[axis] + HX_ONE / 2,
                 strand.to.axis[axis] - HX_ONE / 2);
    strand.color = hx_pen_lit(pen, hx_rgb_from_linear(material->reflectance), nearest);
    if (pen->from_above && axis == 2) {
        hx_pen_dab_at(pen, nearest, (hx_dab){'o', strand.color, HX_ONE, true, strand.owner});
    } else {
        hx_strand_draw(pen, &strand);
    }
}

void hx_cables_draw(const hx_pen *pen, const hx_skins *skins)
{
    if (skins->cable_count == 0) {
        return;
    }
    /* Drawing a run twice does no harm, so only the latest on each line is kept in mind. */
    hx_box drawn[REMEMBERED_RUNS] = {0};
    for (int32_t i = 0; i < skins->cable_count; i++) {
        const hx_ivec3 voxel = skins->cables[i];
        const hx_material_id material = hx_world_at(pen->space.world, voxel);
        const int axis = axis_of_cable(pen, voxel, material);
        hx_box *run = &drawn[hx_mix3(axis, voxel.axis[(axis + 1) % 3], voxel.axis[(axis + 2) % 3]) %
                             REMEMBERED_RUNS];
        if (!hx_box_holds(*run, voxel)) {
            *run = hx_box_of_voxel(voxel);
            run->from.axis[axis] -= run_length(pen->space.world, voxel, axis, -1);
            run->to.axis[axis] += run_length(pen->space.world, voxel, axis, 1);
            draw_run(pen, *run, axis, material);
        }
    }
}
