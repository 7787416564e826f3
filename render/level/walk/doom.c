#include "render/level/walk/doom.h"

#include "render/level.h"
#include "render/world/line_grid.h"

/* Doom's player runs 20 units a tic and falls half a unit in the first, with 32 units to the metre:
 * 1/25 m in the first metre. */
enum { FALL_DIVISOR = 25 };

hx_fixed hx_doom_fall(const hx_scene *scene, hx_fixed flown_m)
{
    return hx_scene_length_in_voxels(scene, hx_mul(flown_m, flown_m) / FALL_DIVISOR);
}

bool hx_doom_reaches_up(const hx_body *body, const hx_scene *scene, hx_fixed z, hx_vec3 at)
{
    const int32_t sector = hx_sector_at(scene->world.map, at.x, at.y);
    const hx_area *area = sector != HX_NO_SECTOR ? &scene->world.map->areas[sector] : NULL;
    const hx_fixed sunk = area != NULL ? area->floor - area->lowest : 0, tall = body->build.height;
    return (int64_t)at.z - sunk - z <= tall + tall / 128;
}

bool hx_doom_takes(const hx_body *body, const hx_scene *scene, hx_vec3 feet, hx_vec3 at)
{
    const hx_fixed range = hx_scene_length_in_voxels(scene, HX_DOOM_PICKUP_M);
    const hx_vec3 way = hx_vec3_subtract(at, feet);
    return hx_plays_like_doom(scene) && hx_abs(way.x) <= range && hx_abs(way.y) <= range &&
           way.z >= -body->build.height / 4 && hx_doom_reaches_up(body, scene, feet.z, at);
}

typedef struct runner {
    const hx_body *body;
    const hx_space *space;
    hx_stand under; /* what it is on, or over */
    hx_fixed z;
} runner;

/* A little to one side, where it must. */
static bool take_stride(runner *run, hx_vec3 stride)
{
    static const int32_t quarters[] = {0, 1, -1, 2, -2, 4, -4};
    const hx_vec3 from = {{run->under.feet.x, run->under.feet.y, run->z}};
    for (size_t i = 0; i < HX_COUNT(quarters); i++) {
        const hx_vec3 to = {{from.x + stride.x - stride.y * quarters[i] / 4,
                             from.y + stride.y + stride.x * quarters[i] / 4, from.z}};
        hx_stand stand;
        if (hx_body_rest(run->body, run->space, to, run->body->build.step, &stand)) {
            run->under = stand;
            return !hx_body_teleport(run->body, run->space, from, to, &stand);
        }
    }
    return false;
}

bool hx_doom_run(const hx_body *body, const hx_scene *scene, const hx_space *space,
                 const hx_stand *from, hx_fixed x, hx_fixed y, hx_stand *to)
{
    const hx_fixed stride = body->build.radius / 4;
    const hx_fixed stride_m = hx_mul(stride, scene->shape.unit_m);
    runner run = {body, space, *from, from->feet.z};
    hx_fixed ledge = run.z, flown_m = 0;
    for (hx_fixed run_m = 0; run_m <= (HX_LONGEST_JUMP_M + 1) * HX_ONE; run_m += stride_m) {
        const hx_vec3 left = hx_vec3_subtract((hx_vec3){{x, y, run.under.feet.z}}, run.under.feet);
        const hx_fixed distance = hx_vec3_length(left);
        if (distance == 0) {
            *to = run.under;
            return true;
        }
        if (!take_stride(&run, distance > stride ? hx_vec3_scale(left, hx_div(stride, distance))
                                                 : left)) {
            break;
        }
        run.z = ledge - hx_doom_fall(scene, flown_m);
        flown_m += stride_m;
        if (run.z <= run.under.feet.z) {
            run.z = ledge = run.under.feet.z;
            flown_m = 0;
        }
    }
    return false;
}
