/* Primary rays alone, from every pose of each workload. */
#include <math.h>

#include "render/pipeline/renderer.h"
#include "tests/bench/bench.h"
#include "tests/bench/embree.h"

typedef struct ray_size {
    const char *work;
    int32_t width, height; /* in samples, two to a cell */
    targets each, mean;
} ray_size;

typedef struct ray_race {
    const workload *load;
    hx_renderer *renderer;
    RTCScene peer;
    embree_view views[WORKLOAD_POSES];
} ray_race;

static void cast_pose(const ray_race *rays, int32_t pose)
{
    const hx_shot shot = workload_pose_shot(rays->load, pose);
    MUST(hx_renderer_prepare(rays->renderer, rays->load->scene, &shot, &err));
    hx_renderer_cast(rays->renderer);
}

static double time_ours(void *context)
{
    const double start = cpu_seconds();
    for (int32_t pose = 0; pose < WORKLOAD_POSES; pose++) {
        cast_pose(context, pose);
    }
    return cpu_seconds() - start;
}

static double time_embree(void *context)
{
    const ray_race *rays = context;
    return embree_time(rays->peer, rays->views, WORKLOAD_POSES);
}

/* Warms both sides and records the views. Counts the rays whose depths differ by more than
 * rounding explains: a tenth of a voxel, and a thousandth of the distance. */
static double count_disagreements(ray_race *rays, const ray_size *size)
{
    g_autofree float *depths =
        g_malloc_n((size_t)size->width * (size_t)size->height, sizeof(float));
    double count = 0;
    for (int32_t pose = 0; pose < WORKLOAD_POSES; pose++) {
        cast_pose(rays, pose);
        rays->views[pose] = embree_view_of(rays->renderer);
        embree_cast(rays->peer, &rays->views[pose], depths);
        const hx_samples *samples = hx_renderer_samples(rays->renderer);
        for (int32_t y = 0; y < size->height; y++) {
            for (int32_t x = 0; x < size->width; x++) {
                const double ours = (double)samples->opaque.depth[y * samples->stride + x] / HX_ONE;
                count += fabs(ours - depths[y * size->width + x]) > 0.1 + ours / 1000;
            }
        }
    }
    return count;
}

static void bench_size(workload_list loads, const RTCScene *peers, const ray_size *size)
{
    const double ray_count = (double)WORKLOAD_POSES * size->width * size->height;
    table_row row = {.work = size->work, .peer = "Embree", .scale = 1e9 / ray_count, .unit = "ns"};
    figures mean = {1, 1};
    for (size_t i = 0; i < loads.count; i++) {
        ray_race rays = {.load = &loads.items[i], .peer = peers[i]};
        rays.renderer = create_renderer(size->width, size->height / 2);
        const double disagreements = count_disagreements(&rays, size);
        row.subject = rays.load->name;
        row.figures = race(time_ours, time_embree, &rays);
        row.targets = i < TARGETED_WORKLOADS ? size->each : (targets){0};
        print_row(row, "a ray; reach %.0f voxels; %.3f%% of depths differ", rays.views[0].reach,
                  100 * disagreements / ray_count);
        hx_renderer_destroy(rays.renderer);
        if (i < TARGETED_WORKLOADS) {
            mean.ours *= pow(row.figures.ours, 1.0 / TARGETED_WORKLOADS);
            mean.peer *= pow(row.figures.peer, 1.0 / TARGETED_WORKLOADS);
        }
    }
    row.subject = "geometric mean";
    row.figures = mean;
    row.targets = size->mean;
    print_row(row, "of dungeon, terrain and sparse");
}

void bench_rays(workload_list loads)
{
    static const ray_size sizes[] = {
        {"Rays 120x72", 120, 72, {2, 3}, {3, 4.5}},
        {"Rays 480x270", 480, 270, {0, 0}, {3.5, 6}},
    };
    RTCScene *peers = g_new(RTCScene, loads.count);
    for (size_t i = 0; i < loads.count; i++) {
        peers[i] = embree_build(loads.items[i].scene);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        bench_size(loads, peers, &sizes[i]);
    }
    for (size_t i = 0; i < loads.count; i++) {
        rtcReleaseScene(peers[i]);
    }
    g_free(peers);
}
