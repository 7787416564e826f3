/* Seeded worlds, with places to stand and a walk, for benchmarks and for tests that need variety.
 * A failure here is a bug or a lack of memory, and fails the running test or ends the program. */
#ifndef HX_TESTS_WORKLOADS_H
#define HX_TESTS_WORKLOADS_H

#include "render/hexrender.h"

typedef enum workload_kind {
    WORKLOAD_DUNGEON, /* 96x96x24: two floors of 5x5 lit rooms with pillars, crates and corridors */
    WORKLOAD_TERRAIN, /* 256x256x64: hills and 200 trees */
    WORKLOAD_SPARSE,  /* 512x512x128: a plain, 150 towers, 150 balls and 3,000 loose voxels */
    WORKLOAD_CISTERN, /* the dungeon, full of glass, grates, water and gas */
    WORKLOAD_KIND_COUNT,
} workload_kind;

enum { WORKLOAD_POSES = 200, WORKLOAD_WALK_SECONDS = 4 };

typedef struct workload {
    const char *name;
    hx_scene *scene;
    hx_pose poses[WORKLOAD_POSES]; /* standing, at any yaw, pitched by up to 20 degrees */
    hx_path *walk;                 /* east through the middle at 3 m/s, glancing to each side */
} workload;

workload workload_create(workload_kind kind, uint32_t seed);
/* Takes over a finished scene that has ground to stand on. `name` is not copied. */
workload workload_from_scene(const char *name, hx_scene *scene, uint32_t seed);
void workload_destroy(workload *load);

/* Both are 75 degrees wide. The walk runs at 60 frames a second. */
hx_shot workload_pose_shot(const workload *load, int32_t pose);
hx_shot workload_walk_shot(const workload *load, int32_t frame);

#endif
