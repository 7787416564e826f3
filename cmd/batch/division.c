#include "cmd/batch/division.h"

#include "cmd/batch/ordered.h"
#include "render/base/fixed.h"

enum {
    /* One more thread on a frame pays its way for each so many cells. */
    CELLS_A_THREAD = 4000,
    /* These two bound memory: the cells of all the easels together, and those of one reel. */
    MOST_EASEL_CELLS = 4 * HX_MAX_COLUMNS * HX_MAX_ROWS,
    MOST_REEL_CELLS = 140000,
    MOST_REEL_FRAMES = 64,
    /* The last reel keeps the other threads waiting, so it should be a small part of the work. */
    LEAST_REELS_AN_EASEL = 16,
};

hx_division hx_division_of(const hx_job *job, bool in_real_time)
{
    const int32_t threads = hx_ordered_threads(&job->options);
    const int32_t cells = job->options.renderer.columns * job->options.renderer.rows;
    const int64_t frames_a_scene = hx_timeline_count(&job->timeline);
    const int64_t frames = frames_a_scene * (int64_t)job->list->scenes.count;

    hx_division division = {.easels = 1, .reel_frames = 1};
    if (!in_real_time) {
        division.easels = hx_clamp_wide(frames, 1, hx_min(threads, MOST_EASEL_CELLS / cells));
    }
    division.extra_threads = threads / division.easels - 1;
    if (!job->options.given[HX_OPTION_THREADS]) {
        division.extra_threads = hx_min(division.extra_threads, cells / CELLS_A_THREAD);
    }
    /* Neighbouring frames share their light, so a thread is given as many together as can be. */
    if (division.easels > 1) {
        division.reel_frames =
            hx_clamp_wide(frames / division.easels / LEAST_REELS_AN_EASEL, 1,
                          hx_clamp(MOST_REEL_CELLS / cells, 1, MOST_REEL_FRAMES));
    }
    division.reels_a_scene = (size_t)((frames_a_scene - 1) / division.reel_frames + 1);
    return division;
}
