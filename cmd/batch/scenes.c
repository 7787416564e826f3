#include "cmd/batch/scenes.h"

#include "cmd/batch/division.h"
#include "cmd/batch/ordered.h"
#include "cmd/batch/shelf.h"
#include "cmd/job/reel.h"
#include "cmd/os/input.h"
#include "cmd/os/message.h"

typedef struct batch {
    hx_job *job;
    hx_division division;
    hx_shelf shelf;
    /* The rest belong to the thread that writes. */
    size_t scenes_done, bad_scenes;
    bool eye_moved;
    hx_status write_status;
    hx_error *err;
} batch;

/* One reel of one scene. */
typedef struct part {
    size_t scene;
    int64_t first, last;
} part;

typedef struct outcome {
    bool loaded;
    hx_aim aim;
    char notes[1024]; /* the importer's, which outlast the scene here */
    hx_tape tape;     /* of the whole scene, with its first reel */
    hx_reel reel;
    hx_drawn_frame drawn; /* in place of the reel, if it has a frame */
    hx_status status;
    hx_error err;
} outcome;

static part part_at(const batch *run, size_t index)
{
    const hx_timeline *timeline = &run->job->timeline;
    const hx_division *division = &run->division;
    const int64_t first =
        timeline->first + (int64_t)(index % division->reels_a_scene) * division->reel_frames;
    const int64_t last = first + division->reel_frames - 1;
    return (part){index / division->reels_a_scene, first,
                  last < timeline->last ? last : timeline->last};
}

static bool is_recorded_with(const hx_job *job, part which)
{
    return job->frame_writers < job->writer_count && which.first == job->timeline.first;
}

static hx_status draw_part(batch *run, hx_studio *studio, part wanted, outcome *made)
{
    hx_request request;
    HX_TRY(hx_shelf_get(&run->shelf, wanted.scene, &request, &made->err));
    made->loaded = true;
    made->aim = request.aim;
    hx_pressing_notes(request.aim.scene, made->notes, sizeof made->notes);
    const hx_job *job = run->job;
    if (is_recorded_with(job, wanted)) {
        const bool is_headed = job->writers[job->frame_writers].spans_scenes;
        HX_TRY(hx_tape_make(&made->tape, &request, is_headed, &made->err));
    }
    if (job->frame_writers == 0) {
        return HX_OK;
    }
    studio->easel.extra_threads = run->division.extra_threads;
    if (run->division.easels > 1) {
        return hx_reel_make(&made->reel, studio, run->job, &request, wanted.first, wanted.last,
                            &made->err);
    }
    /* One easel means one thread, which writes each frame from there before it draws the next. */
    if (wanted.scene >= run->scenes_done && !hx_job_skips(run->job, wanted.first)) {
        hx_drawn_frame drawn;
        HX_TRY(hx_easel_draw(&studio->easel, &request, wanted.first, &drawn, &made->err));
        made->drawn = drawn;
    }
    return HX_OK;
}

static void produce(void *context, void *studio, size_t index, void *result)
{
    batch *run = context;
    outcome *made = result;
    const part wanted = part_at(run, index);
    made->status = draw_part(run, studio, wanted, made);
    hx_shelf_put_back(&run->shelf, wanted.scene, run->division.reels_a_scene);
}

static hx_status write_part(batch *run, const char *name, part given, const outcome *made)
{
    hx_job *job = run->job;
    if (!made->loaded) {
        return HX_OK;
    }
    if (given.first == job->timeline.first) {
        run->eye_moved = false;
        HX_TRY(hx_job_begin_scene(job, name, &made->aim, run->err));
    }
    if (is_recorded_with(job, given) && made->status == HX_OK) {
        HX_TRY(hx_job_add_tape(job, hx_input_label(name), &made->tape, run->err));
    }
    const hx_frame *frame = made->drawn.frame;
    run->eye_moved = run->eye_moved || (frame != NULL ? frame->eye_moved : made->reel.eye_moved);
    HX_TRY(frame != NULL ? hx_job_add_frame(job, name, &made->drawn, run->err)
                         : hx_reel_write(&made->reel, job, name, run->err));
    return made->status == HX_OK && given.last == job->timeline.last
               ? hx_job_commit_scene(job, run->err)
               : HX_OK;
}

/* Messages wait until here, since a line in the middle of a sequence would shift the picture. */
static void end_scene(batch *run, const char *name, const outcome *last)
{
    hx_job_end_scene(run->job);
    run->scenes_done++;
    if (last->loaded && last->notes[0] != '\0') {
        hx_say("%s: %s", hx_input_label(name), last->notes);
    }
    if (last->status != HX_OK) {
        hx_say("%s", last->err.message);
        run->bad_scenes++;
    } else if (run->eye_moved) {
        hx_warn_of_moved_eye(hx_input_label(name));
    }
}

static bool consume(void *context, size_t index, void *result)
{
    batch *run = context;
    const outcome *made = result;
    const part given = part_at(run, index);
    if (given.scene < run->scenes_done) {
        return true;
    }
    const char *name = run->job->list->scenes.items[given.scene].name;
    run->write_status = write_part(run, name, given, made);
    if (run->write_status != HX_OK) {
        hx_job_end_scene(run->job);
        return false;
    }
    if (made->status != HX_OK || given.last == run->job->timeline.last) {
        end_scene(run, name, made);
    }
    return run->scenes_done < run->job->list->scenes.count;
}

static void release_studio(void *studio)
{
    hx_studio_release(studio);
}

static void release_outcome(void *result)
{
    outcome *made = result;
    hx_reel_release(&made->reel);
    hx_tape_release(&made->tape);
}

/* Only its open outputs show whether a lone scene goes to a terminal, which settles the size. */
static hx_status begin_lone_scene(batch *run)
{
    hx_request request;
    HX_TRY(hx_shelf_get(&run->shelf, 0, &request, run->err));
    return hx_job_begin_scene(run->job, run->job->list->scenes.items[0].name, &request.aim,
                              run->err);
}

/* The same failure would meet every later scene, so it is said once, with how far the run got. */
static hx_status fail_to_write(const batch *run)
{
    const size_t scenes = run->job->list->scenes.count;
    const hx_error cause = *run->err;
    return scenes == 1 ? run->write_status
                       : hx_fail(run->err, run->write_status, "%s; stopped after %zu of %zu scenes",
                                 cause.message, run->scenes_done, scenes);
}

static hx_status render_all(batch *run)
{
    hx_job *job = run->job;
    const size_t scenes = job->list->scenes.count;
    if (scenes == 1) {
        HX_TRY(begin_lone_scene(run));
    }
    const bool shows_pictures = hx_job_fit(job);
    const int64_t frames = hx_timeline_count(&job->timeline);
    run->division = hx_division_of(job, shows_pictures && frames > 1);
    const hx_ordered work = {.count = scenes * run->division.reels_a_scene,
                             .threads = run->division.easels,
                             .context = run,
                             .worker_size = sizeof(hx_studio),
                             .release_worker = release_studio,
                             .result_size = sizeof(outcome),
                             .release_result = release_outcome,
                             .produce = produce,
                             .consume = consume,
                             .noun = shows_pictures ? NULL
                                     : frames > 1   ? "frames"
                                                    : "scenes",
                             .units = scenes * (size_t)frames};
    HX_TRY(hx_ordered_run(&work, run->err));
    return run->write_status == HX_OK ? hx_job_finish(job, run->err) : fail_to_write(run);
}

hx_status hx_batch_render(hx_job *job, size_t *bad_scenes, hx_error *err)
{
    batch run = {.job = job, .err = err};
    const size_t span = (size_t)hx_ordered_threads(&job->options) * HX_ORDERED_RESULTS_A_THREAD;
    HX_TRY(hx_shelf_open(&run.shelf, job, span, err));
    const hx_status status = render_all(&run);
    hx_shelf_close(&run.shelf);
    *bad_scenes = run.bad_scenes;
    return status;
}
