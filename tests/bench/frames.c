/* Whole frames of a walk, from rays to the ANSI diff, beside Embree's rays alone. */
#include <math.h>
#include <string.h>

#include "formats/write.h"
#include "tests/bench/bench.h"
#include "tests/bench/embree.h"

enum { CELLS = COLUMNS * ROWS };

typedef struct walk_race {
    const workload *load;
    RTCScene peer;
    embree_view views[WALK_FRAMES];
    double cold_seconds, changed_cells, bytes;
} walk_race;

/* Every round starts with a new renderer, so that no cache has seen the walk before. Frame 0 is
 * timed apart, with the renderer's creation. */
static double time_ours(void *context)
{
    walk_race *walk = context;
    const double start = cpu_seconds();
    hx_renderer *renderer = create_renderer(COLUMNS, ROWS);
    hx_frame *frame = create_frame();
    hx_ansi *ansi = NULL;
    MUST(hx_ansi_create(COLUMNS, ROWS, &ansi, &err));
    draw(renderer, walk->load, workload_walk_shot(walk->load, 0), frame);
    hx_ansi_next(ansi, frame);

    const double warm = cpu_seconds();
    size_t bytes = 0;
    for (int32_t i = 1; i <= WALK_FRAMES; i++) {
        draw(renderer, walk->load, workload_walk_shot(walk->load, i), frame);
        bytes += hx_ansi_next(ansi, frame).size;
    }
    const double seconds = cpu_seconds() - warm;

    walk->cold_seconds = fmin(walk->cold_seconds, warm - start);
    walk->bytes = (double)bytes;
    hx_ansi_destroy(ansi);
    hx_frame_destroy(frame);
    hx_renderer_destroy(renderer);
    return seconds;
}

static double time_embree(void *context)
{
    const walk_race *walk = context;
    return embree_time(walk->peer, walk->views, WALK_FRAMES);
}

/* Records the views for the peer, and counts the cells that change. */
static void rehearse(walk_race *walk)
{
    hx_renderer *renderer = create_renderer(COLUMNS, ROWS);
    hx_frame *frames[2] = {create_frame(), create_frame()};
    draw(renderer, walk->load, workload_walk_shot(walk->load, 0), frames[0]);
    for (int32_t i = 1; i <= WALK_FRAMES; i++) {
        draw(renderer, walk->load, workload_walk_shot(walk->load, i), frames[i % 2]);
        walk->views[i - 1] = embree_view_of(renderer);
        for (int32_t cell = 0; cell < CELLS; cell++) {
            walk->changed_cells +=
                memcmp(&frames[0]->cells[cell], &frames[1]->cells[cell], sizeof(hx_cell)) != 0;
        }
    }
    hx_frame_destroy(frames[0]);
    hx_frame_destroy(frames[1]);
    hx_renderer_destroy(renderer);
}

void bench_frames(workload_list loads)
{
    table_row row = {
        .work = "Whole frame", .peer = "Embree's rays", .scale = 1e3 / WALK_FRAMES, .unit = "ms"};
    for (size_t i = 0; i < loads.count; i++) {
        walk_race walk = {.load = &loads.items[i], .cold_seconds = INFINITY};
        walk.peer = embree_build(walk.load->scene);
        rehearse(&walk);
        row.subject = walk.load->name;
        row.figures = race(time_ours, time_embree, &walk);
        row.targets = i < TARGETED_WORKLOADS ? (targets){1, 1.5} : (targets){0};
        print_row(row, "cold first frame %.1f ms; %.0f%% of cells change; %.0f bytes a frame",
                  1e3 * walk.cold_seconds, 100 * walk.changed_cells / CELLS / WALK_FRAMES,
                  walk.bytes / WALK_FRAMES);
        rtcReleaseScene(walk.peer);
    }
}
