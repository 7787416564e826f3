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
};

/* The last reel keeps the other threads waiting, so each should be a small part of an easel's work.
 * But the writer encodes the first frame of each, so they should not be shorter than they must. */
static int32_t reel_frames(int64_t frames_an_easel, int32_t cells)
{
    enum { MANY_REELS = 64, FEW_REELS = 4, SHORT_REEL_FRAMES = 8 };
    const int32_t least = hx_clamp_wide(frames_an_easel / FEW_REELS, 1, SHORT_REEL_FRAMES);
    return hx_min(hx_clamp_wide(frames_an_easel / MANY_REELS, least, MOST_REEL_FRAMES),
                  hx_max(MOST_REEL_CELLS / cells, 1));
}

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
    if (job->frame_writers == 0) {
        division.easels = hx_clamp_wide((int64_t)job->list->scenes.count, 1, threads);
        division.reel_frames = (int32_t)frames_a_scene;
    } else if (division.easels > 1 && job->options.renderer.amortise) {
        /* Each reel starts with a replay. */
        division.reel_frames =
            hx_clamp_wide((frames - 1) / division.easels + 1, 1, MOST_REEL_FRAMES);
    } else if (division.easels > 1) {
        division.reel_frames = reel_frames(frames / division.easels, cells);
    }
    division.reels_a_scene = (size_t)((frames_a_scene - 1) / division.reel_frames + 1);
    return division;
}
