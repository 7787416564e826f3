/* The column tracer beside the voxel tracer on mazes, and the portal tracer beside Embree on
 * Freedoom's maps. Our times include readying each shot and culling its sprites. */
#include <math.h>

#include "render/base/hash.h"
#include "render/pipeline/renderer.h"
#include "tests/bench/bench.h"
#include "tests/bench/embree.h"
#include "tests/support/freedoom.h"

enum { POSES = WORKLOAD_POSES, MAZE_ROOMS = 21, FREEDOOM_STRIDE = 4 };

typedef struct tour {
    const hx_scene *scene;
    hx_renderer *renderer;
    hx_frame *frame;
    hx_shot shots[POSES];
    RTCScene peer;
    embree_view views[POSES];
} tour;

static void cast(const tour *run, int32_t pose, hx_tracer tracer)
{
    hx_shot shot = run->shots[pose];
    shot.tracer = tracer;
    MUST(hx_renderer_prepare(run->renderer, run->scene, &shot, &err));
    hx_renderer_cast(run->renderer);
}

static double time_tracer(const tour *run, hx_tracer tracer)
{
    const double start = cpu_seconds();
    for (int32_t pose = 0; pose < POSES; pose++) {
        cast(run, pose, tracer);
    }
    return cpu_seconds() - start;
}

static double time_usual(void *context)
{
    return time_tracer(context, HX_TRACER_AUTO);
}

static double time_columns(void *context)
{
    return time_tracer(context, HX_TRACER_COLUMN);
}

static double time_embree(void *context)
{
    const tour *run = context;
    return embree_time(run->peer, run->views, POSES);
}

/* Square rooms, each open to its west or its south, and one in four to both. */
static hx_scene *build_maze(int32_t room_side, uint32_t *seed)
{
    const int32_t pitch = room_side + 1, side = MAZE_ROOMS * pitch + 1;
    const hx_world_shape shape = {HX_WORLD_GRID, {{{0, 0, -1}}, {{side, side, 4}}}, HX_ONE, HX_AIR};
    hx_scene *scene = NULL;
    MUST(hx_scene_create(NULL, &scene, &err));
    MUST(hx_scene_shape_world(scene, &shape, &err));
    MUST(hx_scene_fill(scene, shape.bounds, HX_STONE, &err));
    for (int32_t i = 0; i < MAZE_ROOMS * MAZE_ROOMS; i++) {
        const int32_t x = i % MAZE_ROOMS * pitch + 1, y = i / MAZE_ROOMS * pitch + 1;
        const int32_t roll = hx_random_between(seed, 0, 7);
        for (int axis = 0; axis < 2; axis++) {
            hx_box room = {{{x, y, -1}}, {{x + room_side, y + room_side, 4}}};
            room.from.axis[axis] -= room.from.axis[axis] > 1 && (roll % 2 == axis || roll < 2);
            const hx_material_id storeys[] = {HX_VAULT, HX_FLAGSTONE, HX_AIR};
            for (size_t storey = 0; storey < HX_COUNT(storeys); storey++) {
                room.to.z = storey == 0 ? 4 : 3;
                room.from.z = storey == 2 ? 0 : -1;
                MUST(hx_scene_fill(scene, room, storeys[storey], &err));
            }
        }
    }
    MUST(hx_scene_finish(scene, &err));
    return scene;
}

static void race_maze(const char *name, int32_t room_side)
{
    static const struct {
        const char *work;
        int32_t width, height;
    } sizes[] = {{"Columns 120x72", 120, 72}, {"Columns 400x240", 400, 240}};
    uint32_t seed = 1;
    hx_scene *scene = build_maze(room_side, &seed);
    tour run = {.scene = scene};
    for (int32_t i = 0; i < POSES; i++) {
        hx_pose *pose = &run.shots[i].pose;
        run.shots[i] = hx_shot_defaults();
        pose->given = HX_POSE_AT | HX_POSE_YAW | HX_POSE_PITCH;
        for (int axis = 0; axis < 2; axis++) {
            pose->at.axis[axis] =
                (hx_random_between(&seed, 0, MAZE_ROOMS - 1) * (room_side + 1) + 1) * HX_ONE;
            pose->at.axis[axis] +=
                hx_random_between(&seed, HX_ONE / 4, room_side * HX_ONE - HX_ONE / 4);
        }
        pose->yaw = hx_angle_from_degrees(hx_random_between(&seed, 0, 360 * HX_ONE));
        pose->pitch = hx_angle_from_degrees(hx_random_between(&seed, -20 * HX_ONE, 20 * HX_ONE));
    }
    for (size_t i = 0; i < HX_COUNT(sizes); i++) {
        run.renderer = create_renderer(sizes[i].width, sizes[i].height / 2);
        print_row((table_row){sizes[i].work,
                              name,
                              "voxel tracer",
                              race(time_columns, time_usual, &run),
                              1e9 / POSES / sizes[i].width / sizes[i].height,
                              "ns",
                              {0, 2}},
                  "a sample");
        hx_renderer_destroy(run.renderer);
    }
    hx_scene_destroy(scene);
}

void bench_columns(workload_list loads)
{
    (void)loads;
    race_maze("maze of 1 m passages", 1);
    race_maze("maze of 3 m passages", 3);
}

/* Records the views, and counts the samples whose depths differ by a tenth of a voxel. The peer
 * has no sky, which hides what lies beyond it, so only our surfaces are compared. */
static double rehearse(tour *run)
{
    static float depths[2 * ROWS * COLUMNS];
    const hx_surfaces *ours = &hx_renderer_samples(run->renderer)->opaque;
    double count = 0;
    for (int32_t pose = 0; pose < POSES; pose++) {
        cast(run, pose, HX_TRACER_PORTAL);
        run->views[pose] = embree_view_of(run->renderer);
        embree_cast(run->peer, &run->views[pose], depths);
        for (size_t i = 0; i < HX_COUNT(depths); i++) {
            const double depth = (double)ours->depth[i] / HX_ONE;
            count += ours->material[i] != HX_AIR && fabs(depth - depths[i]) > 0.1 + depth / 1000;
        }
    }
    return count;
}

/* A turn on the spot at the map's start, at 60 degrees a second, after its first frame. */
static double time_turn(const tour *run)
{
    const workload load = {.scene = hx_scene_retain(run->scene)};
    hx_renderer *renderer = create_renderer(COLUMNS, ROWS);
    hx_shot shot = hx_shot_defaults();
    shot.pose = hx_scene_pose(run->scene, shot.time);
    draw(renderer, &load, shot, run->frame);
    const double start = cpu_seconds();
    for (int32_t frame = 0; frame < 360; frame++) {
        shot.pose.yaw += HX_DEGREES(1);
        shot.time = (hx_time){frame + 1, 60};
        draw(renderer, &load, shot, run->frame);
    }
    const double seconds = (cpu_seconds() - start) / 360;
    hx_renderer_destroy(renderer);
    hx_scene_destroy(load.scene);
    return seconds;
}

void bench_portals(workload_list loads)
{
    (void)loads;
    const double samples = 2.0 * POSES * ROWS * COLUMNS,
                 maps = (double)FREEDOOM_MAPS / FREEDOOM_STRIDE;
    table_row row = {"Portals 120x72", NULL, "Embree", {0, 0}, 1e9 / samples, "ns", {0, 4}};
    figures mean = {1, 1};
    double mean_frame = 1;
    uint32_t seed = 1;
    tour run = {.renderer = create_renderer(COLUMNS, ROWS), .frame = create_frame()};
    for (int32_t index = 0; index < FREEDOOM_MAPS; index += FREEDOOM_STRIDE) {
        const freedoom_map map = freedoom_load(index);
        run.scene = map.scene;
        run.peer = embree_build(map.scene);
        for (int32_t pose = 0; pose < POSES; pose++) {
            run.shots[pose] = random_sector_shot(map.scene, &seed);
        }
        const double different = rehearse(&run), frame = time_turn(&run);
        row.subject = map.name;
        row.figures = race(time_usual, time_embree, &run);
        print_row(row, "a sample; %.3f%% of depths differ; a whole frame of a turn takes %.2f ms",
                  100 * different / samples, 1e3 * frame);
        mean.ours *= pow(row.figures.ours, 1 / maps);
        mean.peer *= pow(row.figures.peer, 1 / maps);
        mean_frame *= pow(frame, 1 / maps);
        rtcReleaseScene(run.peer);
        hx_scene_destroy(map.scene);
    }
    row.subject = "geometric mean";
    row.figures = mean;
    print_row(row, "of every fourth Freedoom map; a whole frame takes %.2f ms", 1e3 * mean_frame);
    hx_frame_destroy(run.frame);
    hx_renderer_destroy(run.renderer);
}
