#include "tests/support/freedoom.h"

#include <stdio.h>

#include "cmd/os/input.h"
#include "formats/read.h"
#include "render/base/hash.h"
#include "render/world/sectors.h"
#include "tests/support/test.h"

enum { EPISODE_MAPS = 9, FIRST_GAME_MAPS = 4 * EPISODE_MAPS };

freedoom_map freedoom_load(int32_t index)
{
    freedoom_map map = {0};
    const bool is_first = index < FIRST_GAME_MAPS;
    if (is_first) {
        (void)snprintf(map.name, sizeof map.name, "E%cM%c", '1' + index / EPISODE_MAPS,
                       '1' + index % EPISODE_MAPS);
    } else {
        (void)snprintf(map.name, sizeof map.name, "MAP%02d", (index - FIRST_GAME_MAPS + 1) % 100);
    }
    const char *path =
        is_first ? "/usr/share/games/doom/freedoom1.wad" : "/usr/share/games/doom/freedoom2.wad";
    hx_error err;
    hx_input input = {0};
    assert_ok(hx_input_read(path, HX_INPUT_REGULAR, &input, &err), err);
    const hx_file file = {path, {input.data, input.size}};
    assert_ok(
        hx_read_scene_with(&file, &(hx_import_options){.map = map.name}, NULL, &map.scene, &err),
        err);
    hx_input_release(&input);
    return map;
}

hx_shot random_sector_shot(const hx_scene *scene, uint32_t *seed)
{
    const hx_box bounds = hx_scene_world_shape(scene)->bounds;
    const hx_sector *sectors = hx_scene_sectors(scene).sectors;
    hx_shot shot = hx_shot_defaults();
    hx_vec3 *at = &shot.pose.at;
    int32_t sector = HX_NO_SECTOR;
    while (sector == HX_NO_SECTOR || sectors[sector].ceiling_m - sectors[sector].floor_m <
                                         hx_scene_settings(scene)->height_m) {
        for (int axis = 0; axis < 2; axis++) {
            at->axis[axis] = hx_random_between(seed, bounds.from.axis[axis] * HX_SECTOR_UNIT_M,
                                               bounds.to.axis[axis] * HX_SECTOR_UNIT_M);
        }
        sector = hx_scene_sector_at(scene, at->x, at->y);
    }
    at->z = sectors[sector].floor_m;
    shot.pose.given = HX_POSE_AT | HX_POSE_YAW | HX_POSE_PITCH;
    shot.pose.yaw = hx_angle_from_degrees(hx_random_between(seed, 0, 360 * HX_ONE));
    shot.pose.pitch = hx_angle_from_degrees(hx_random_between(seed, -20 * HX_ONE, 20 * HX_ONE));
    return shot;
}
