/* Frames by the messages' own times. Nothing here reads a clock. */
#include "cmd/commands/stream/pacing.h"

#include "render/base/fixed.h"

typedef struct replay {
    hx_outlet *outlet;
    hx_timeline *timeline;
    hx_page page;
    int64_t next;  /* the number of the next frame, which may come before the first wanted */
    int64_t shift; /* from the frames of the page's own time to those numbers */
    bool is_done;
} replay;

/* The last frame that the renderer would place at or before `time`; -1 if there is none. */
static int64_t frame_at(const replay *run, hx_micros time)
{
    const hx_time length = run->timeline->frame_length;
    return hx_floor_divide((time + 1) * length.denominator - 1, length.numerator * HX_SECOND);
}

static hx_time time_of(const replay *run, int64_t number)
{
    const hx_time length = run->timeline->frame_length;
    return (hx_time){(number - run->shift) * length.numerator, length.denominator};
}

static int64_t moment_of(hx_time time)
{
    return hx_floor_divide(time.numerator * HX_MOMENTS_A_SECOND, time.denominator);
}

static hx_status play_lone_frame(replay *run, hx_error *err)
{
    const hx_time wanted = run->timeline->moment;
    const hx_time time = hx_time_count(wanted, HX_SECOND) >= run->page.opening
                             ? wanted
                             : (hx_time){run->page.opening, HX_SECOND};
    run->is_done = true;
    HX_TRY(hx_outlet_draw(run->outlet, &run->page, 0, time, err));
    return hx_outlet_hear_once(run->outlet, &run->page, time, err);
}

static hx_status narrate_until(replay *run, hx_micros time, hx_error *err)
{
    const hx_timeline *timeline = run->timeline;
    const hx_time length = timeline->frame_length;
    const int64_t due = moment_of((hx_time){time, HX_SECOND});
    const int64_t last = run->outlet->is_endless ? due : moment_of(time_of(run, timeline->last));
    const hx_hearing_span span = {
        .spoken_from = timeline->first > 0 ? moment_of(time_of(run, timeline->first - 1)) + 1 : 0,
        .last = due < last ? due : last,
        .shift = run->shift * length.numerator * HX_SECOND / length.denominator};
    return hx_outlet_hear(run->outlet, &run->page, span, err);
}

static hx_status play_until(replay *run, hx_micros time, hx_error *err)
{
    const hx_timeline *timeline = run->timeline;
    if (!timeline->is_sequence) {
        return time >= hx_time_count(timeline->moment, HX_SECOND) ? play_lone_frame(run, err)
                                                                  : HX_OK;
    }
    HX_TRY(narrate_until(run, time, err));
    const int64_t due = frame_at(run, time) + run->shift;
    if (run->next < timeline->first && !hx_outlet_needs_history(run->outlet)) {
        run->next = due < timeline->first ? hx_later(run->next, due + 1) : timeline->first;
    }
    for (; run->next <= due && !run->is_done; run->next++) {
        HX_TRY(hx_outlet_draw(run->outlet, &run->page, run->next, time_of(run, run->next), err));
        run->is_done = run->next == timeline->last || hx_outlet_is_interrupted(run->outlet);
    }
    return HX_OK;
}

/* The time of the page's last frame. Even a snapshot that falls between two frames has one. */
static hx_micros closing_time(const replay *run)
{
    const hx_time first = time_of(run, frame_at(run, run->page.opening - 1) + 1 + run->shift);
    return hx_later(hx_scene_last_tick(run->page.scene), hx_time_count(first, HX_SECOND));
}

static hx_status turn_to(replay *run, const hx_page *page, hx_error *err)
{
    const bool is_cut = page->cuts != run->page.cuts;
    if (run->page.scene != NULL && page->snapshots != run->page.snapshots) {
        HX_TRY(play_until(run, is_cut ? closing_time(run) : page->opening - 1, err));
    }
    if (is_cut) {
        run->shift = run->next - (frame_at(run, page->opening - 1) + 1);
    }
    hx_page_assign(&run->page, page);
    return run->is_done ? HX_OK : play_until(run, page->settled, err);
}

/* With no more ticks to come, the scene stands as it is for any frames that were asked for. */
static hx_status play_out(replay *run, hx_error *err)
{
    if (!run->outlet->is_endless) {
        HX_TRY(play_until(run, (hx_micros)HX_MAX_SECONDS * HX_SECOND, err));
        return run->is_done ? HX_OK
                            : hx_fail(err, HX_ERROR_LIMIT, "the frames run past the time %d",
                                      HX_MAX_SECONDS);
    }
    run->timeline->last = frame_at(run, closing_time(run)) + run->shift;
    return play_until(run, closing_time(run), err);
}

static hx_status follow(replay *run, hx_feed *feed, hx_error *err)
{
    for (; !feed->is_over; hx_feed_step(feed)) {
        if (feed->story.page.scene != run->page.scene) {
            HX_TRY(turn_to(run, &feed->story.page, err));
            HX_TRY(hx_outlet_flush(run->outlet, err));
        }
        if (run->is_done || hx_outlet_is_interrupted(run->outlet)) {
            return HX_OK;
        }
    }
    return play_out(run, err);
}

hx_status hx_stream_replay(hx_feed *feed, hx_outlet *outlet, hx_error *err)
{
    replay run = {.outlet = outlet, .timeline = &outlet->job.timeline};
    const hx_status status = follow(&run, feed, err);
    hx_page_release(&run.page);
    return status;
}
