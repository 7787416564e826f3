/* Loading a whole scene from a .snapb in memory, beside zlib unpacking only its voxels. */
#include <zlib.h>

#include "formats/buffer.h"
#include "formats/read.h"
#include "formats/write.h"
#include "render/base/box.h"
#include "render/base/memory.h"
#include "tests/bench/bench.h"

enum { LOADS = 10 };
#define DUNGEON_GOAL_SECONDS 0.5e-3

typedef struct load_race {
    hx_buffer file;
    uint8_t *voxels, *packed;
    uLongf voxel_count, packed_size;
} load_race;

static double time_ours(void *context)
{
    const load_race *work = context;
    const hx_file file = {"bench.snapb", hx_buffer_bytes(&work->file)};
    const double start = cpu_seconds();
    for (int i = 0; i < LOADS; i++) {
        hx_scene *scene = NULL;
        MUST(hx_read_scene(&file, NULL, &scene, &err));
        hx_scene_destroy(scene);
    }
    return (cpu_seconds() - start) / LOADS;
}

static double time_zlib(void *context)
{
    load_race *work = context;
    const double start = cpu_seconds();
    if (uncompress(work->voxels, &work->voxel_count, work->packed, work->packed_size) != Z_OK) {
        give_up("zlib cannot unpack the voxels");
    }
    return cpu_seconds() - start;
}

static void pack_voxels(const hx_scene *scene, load_race *work)
{
    const hx_box bounds = hx_scene_world_shape(scene)->bounds;
    work->voxels = hx_allocate(NULL, (size_t)hx_box_volume(bounds), 1);
    hx_ivec3 voxel = bounds.from;
    do {
        work->voxels[work->voxel_count++] = (uint8_t)hx_scene_voxel(scene, voxel);
    } while (hx_box_next(bounds, &voxel));
    work->packed_size = compressBound(work->voxel_count);
    work->packed = hx_allocate(NULL, work->packed_size, 1);
    if (compress(work->packed, &work->packed_size, work->voxels, work->voxel_count) != Z_OK) {
        give_up("zlib cannot pack the voxels");
    }
}

void bench_load(workload_list loads)
{
    table_row row = {
        .work = "Loading a .snapb", .peer = "zlib, voxels alone", .scale = 1e3, .unit = "ms"};
    for (size_t i = 0; i < loads.count; i++) {
        const hx_scene *scene = loads.items[i].scene;
        load_race work = {0};
        MUST(hx_write_snapb(scene, hx_buffer_sink(&work.file), &err));
        pack_voxels(scene, &work);
        row.subject = loads.items[i].name;
        row.figures = race(time_ours, time_zlib, &work);
        row.targets.goal = i == WORKLOAD_DUNGEON ? row.figures.peer / DUNGEON_GOAL_SECONDS : 0;
        print_row(row, "%zu things and %lu voxels in %zu bytes%s", hx_scene_opening_count(scene),
                  work.voxel_count, work.file.size,
                  i == WORKLOAD_DUNGEON ? "; the goal is 0.5 ms" : "");
        hx_buffer_release(&work.file);
        hx_release(NULL, work.voxels);
        hx_release(NULL, work.packed);
    }
}
