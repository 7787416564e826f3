/* How much of the picture changes, and what that costs on the wire. Nothing here is timed. */
#include "tests/bench/bench.h"
#include "tests/support/gallery.h"

#define WALKING_LIMIT 0.15

static void print_motion(const char *name, motion walking, const char *more)
{
    const table_row row = {"Cells changed walking",
                           name,
                           "the limit",
                           {walking.changed_share, WALKING_LIMIT},
                           100,
                           "%",
                           {1, 1}};
    print_row(row, "%.0f kB/s%s", walking.bytes * 60 / 1000, more);
}

void bench_motion(workload_list loads)
{
    motion sum = {0};
    double count = 0;
    for (const char *const *name = gallery_names; *name != NULL; name++) {
        hx_scene *scene = gallery_scene(*name);
        hx_path *path = gallery_path(*name);
        const hx_pose start = hx_scene_pose(scene, (hx_time){0, 1});
        const motion walking = motion_walking(scene, start);
        const motion standing = motion_standing(scene, start);
        const motion along = motion_along(scene, path);
        g_autofree char *more =
            g_strdup_printf("; standing %.1f%%, %.0f kB/s; its own path %.1f%%, %.0f kB/s",
                            100 * standing.changed_share, standing.bytes * 60 / 1000,
                            100 * along.changed_share, along.bytes * 60 / 1000);
        print_motion(*name, walking, more);
        sum = (motion){sum.changed_share + walking.changed_share, sum.bytes + walking.bytes};
        count++;
        hx_path_destroy(path);
        hx_scene_destroy(scene);
    }
    print_motion("mean of the scenes", (motion){sum.changed_share / count, sum.bytes / count}, "");
    const workload *dungeon = &loads.items[WORKLOAD_DUNGEON];
    print_motion(dungeon->name, motion_walking(dungeon->scene, workload_walk_shot(dungeon, 0).pose),
                 "");
}
