/* Every map of Debian's Freedoom: from the file to the first frame, and its changes in motion. */
#include <string.h>

#include "cmd/load/load.h"
#include "tests/bench/bench.h"
#include "tests/support/gallery.h"

#define FIRST_FRAME_LIMIT_SECONDS 0.05
#define WALKING_LIMIT 0.15

static void time_first_frames(const char *path, const hx_map_names *maps)
{
    double slowest = 0, sum = 0;
    const char *slowest_map = NULL;
    for (size_t i = 0; i < maps->names.count; i++) {
        g_autofree char *options = g_strconcat("--ansi --map ", maps->names.items[i], NULL);
        const double seconds = process_seconds(path, options, 3);
        slowest_map = seconds > slowest ? maps->names.items[i] : slowest_map;
        slowest = MAX(slowest, seconds);
        sum += seconds;
    }
    print_row((table_row){"WAD to first frame, whole process",
                          strrchr(path, '/') + 1,
                          "the limit",
                          {slowest, FIRST_FRAME_LIMIT_SECONDS},
                          1e3,
                          "ms",
                          {1, 1}},
              "the slowest of %zu maps, %s; their mean is %.1f ms", maps->names.count, slowest_map,
              1e3 * sum / (double)maps->names.count);
}

static void measure_walk(const char *path, const char *map, hx_claims *claims)
{
    hx_scene *scene = NULL;
    MUST(hx_load_scene(path, &(hx_import_options){.map = map}, claims, &scene, &err));
    const hx_pose start = hx_scene_pose(scene, (hx_time){0, 1});
    const motion walking = motion_walking(scene, start);
    print_row((table_row){"Cells changed walking",
                          map,
                          "the limit",
                          {walking.changed_share, WALKING_LIMIT},
                          100,
                          "%",
                          {1, 1}},
              "%.0f kB/s; standing %.1f%%", walking.bytes * 60 / 1000,
              100 * motion_standing(scene, start).changed_share);
    hx_scene_destroy(scene);
}

void bench_wad(workload_list loads)
{
    (void)loads;
    static const char *const paths[] = {"/usr/share/games/doom/freedoom1.wad",
                                        "/usr/share/games/doom/freedoom2.wad"};
    hx_claims claims = {0};
    for (size_t i = 0; i < HX_COUNT(paths); i++) {
        hx_map_names maps = {0};
        MUST(hx_load_maps(paths[i], NULL, &claims, &maps, NULL, &err));
        time_first_frames(paths[i], &maps);
        measure_walk(paths[i], maps.names.items[0], &claims);
        measure_walk(paths[i], maps.names.items[1], &claims);
        hx_map_names_release(&maps);
    }
    hx_claims_release(&claims);
}
