/* Frames of a walk on the pixel displays, and what amortising saves. */
#include "render/pipeline/renderer.h"
#include "tests/bench/bench.h"

typedef struct walk_race {
    const workload *load;
    double dirty_tiles, dirty_share;

} walk_race;

/* Frame 0, which an amortising renderer draws many times over, is left out. */
static double time_walk(walk_race *walk, hx_display display, bool amortise)
{
    hx_renderer_config config = hx_renderer_defaults();
    config.display = display;
    config.amortise = amortise;
    config.no_preview = true;
    hx_renderer *renderer = NULL;
    MUST(hx_renderer_create(&config, &renderer, &err));
    hx_frame *frame = create_frame();
    draw(renderer, walk->load, workload_walk_shot(walk->load, 0), frame);
    const double start = cpu_seconds();
    walk->dirty_tiles = 0;
    for (int32_t i = 1; i <= WALK_FRAMES; i++) {
        draw(renderer, walk->load, workload_walk_shot(walk->load, i), frame);
        walk->dirty_tiles += display == HX_DISPLAY_C64 ? renderer->raster->vic->dirty_tiles : 0;
    }
    const double seconds = cpu_seconds() - start;
    hx_frame_destroy(frame);
    hx_renderer_destroy(renderer);
    return seconds;
}

static double time_amortised(void *walk)
{
    return time_walk(walk, HX_DISPLAY_1BIT, true);
}

static double time_whole(void *walk)
{
    return time_walk(walk, HX_DISPLAY_1BIT, false);
}

static double time_c64(void *context)
{
    walk_race *walk = context;
    const double seconds = time_walk(walk, HX_DISPLAY_C64, false);
    walk->dirty_share = walk->dirty_tiles / WALK_FRAMES / (HX_VIC_COLUMNS * HX_VIC_ROWS);
    return seconds;
}

void bench_displays(workload_list loads)
{
    for (size_t i = 0; i < loads.count && i < TARGETED_WORKLOADS; i++) {
        walk_race walk = {.load = &loads.items[i]};
        table_row row = {.work = "Amortised 1-bit frame",
                         .subject = walk.load->name,
                         .peer = "Whole 1-bit frame",
                         .figures = race(time_amortised, time_whole, &walk),
                         .scale = 1e3 / WALK_FRAMES,
                         .unit = "ms"};
        print_row(row, "a sixth of the rays");
        row.work = "C64 frame";
        row.figures = race(time_c64, time_whole, &walk);
        print_row(row, "%.0f%% of tiles are dirty", 100 * walk.dirty_share);
    }
}
