#include "cmd/job/job.h"

#include "cmd/job/aim.h"
#include "cmd/job/fit.h"
#include "cmd/job/targets.h"
#include "cmd/job/writer.h"
#include "cmd/load/load.h"
#include "cmd/os/input.h"
#include "cmd/os/machine.h"
#include "cmd/os/message.h"
#include "cmd/os/signals.h"
#include "render/base/fixed.h"

/* Up to this many cells, one picture is done before more threads would have paid for themselves. */
enum { SMALL_FRAME_CELLS = 16000 };

struct hx_job {
    hx_options options; /* a copy that shares the caller's lists */
    hx_claims *claims;
    bool several_scenes, warned_of_overrides;
    hx_path *path;
    hx_timeline timeline;
    hx_writer writers[HX_OUTPUT_COUNT];
    size_t writer_count;
    hx_renderer *renderer;
    hx_scene
        *shown; /* the renderer's last scene, which must last until it has been given another */
    hx_frame *frame;
};

static hx_status add_writers(hx_job *job, hx_error *err)
{
    for (hx_option_id id = 0; id < (hx_option_id)HX_OUTPUT_COUNT; id++) {
        const char *pattern = job->options.outputs[id];
        if (pattern == NULL) {
            continue;
        }
        hx_writer *writer = &job->writers[job->writer_count++];
        *writer = (hx_writer){
            .kind = id,
            .pattern = pattern,
            .timeline = &job->timeline,
            .spans_scenes = job->several_scenes && !hx_target_is_per_scene(pattern),
        };
        if (writer->spans_scenes) {
            HX_TRY(hx_writer_open(writer, "", 0, err));
        }
    }
    return HX_OK;
}

static hx_status plan(hx_job *job, const hx_scene_list *list, hx_error *err)
{
    if (job->options.path != NULL) {
        HX_TRY(hx_load_path(job->options.path, job->claims, &job->path, err));
    }
    HX_TRY(hx_timeline_plan(&job->options, job->path, &job->timeline, err));
    HX_TRY(hx_targets_claim(&job->options, list, &job->timeline, job->claims, err));
    return add_writers(job, err);
}

hx_status hx_job_create(const hx_options *options, const hx_scene_list *list, hx_claims *claims,
                        hx_job **job, hx_error *err)
{
    hx_job *made = hx_allocate(NULL, 1, sizeof *made);
    if (made == NULL) {
        return hx_fail_memory(err);
    }
    made->options = *options;
    made->claims = claims;
    made->several_scenes = list->scenes.count > 1;
    const hx_status status = plan(made, list, err);
    if (status != HX_OK) {
        hx_job_destroy(made);
        return status;
    }
    *job = made;
    return HX_OK;
}

void hx_job_destroy(hx_job *job)
{
    if (job == NULL) {
        return;
    }
    for (size_t i = 0; i < job->writer_count; i++) {
        hx_writer_release(&job->writers[i]);
    }
    hx_renderer_destroy(job->renderer);
    hx_scene_destroy(job->shown);
    hx_frame_destroy(job->frame);
    hx_path_destroy(job->path);
    hx_release(NULL, job);
}

/* A hash or a report is the same on a terminal as anywhere else, so only pictures adapt. */
static void adapt_to_terminal(hx_job *job)
{
    for (size_t i = 0; i < job->writer_count; i++) {
        const hx_writer *writer = &job->writers[i];
        const int terminal = hx_output_terminal(writer->output);
        const bool is_ansi = writer->kind == HX_OPTION_ANSI;
        if (terminal >= 0 && (is_ansi || writer->kind == HX_OPTION_TEXT)) {
            if (job->writer_count == 1) {
                hx_fit_to_terminal(&job->options, terminal);
            }
            hx_fit_check_window(&job->options, terminal,
                                is_ansi && hx_timeline_count(&job->timeline) > 1);
        }
    }
}

/* Left until the first scene has loaded and its outputs are open, which settles the size. */
static hx_status start_renderer(hx_job *job, hx_error *err)
{
    hx_renderer_config *config = &job->options.renderer;
    if (job->frame == NULL) {
        adapt_to_terminal(job);
        HX_TRY(hx_frame_create(NULL, config->columns, config->rows, &job->frame, err));
    }
    config->single_frame = hx_timeline_count(&job->timeline) == 1;
    if (!job->options.given[HX_OPTION_THREADS]) {
        const bool is_small = config->single_frame && !job->several_scenes &&
                              config->columns * config->rows <= SMALL_FRAME_CELLS;
        config->threads = is_small ? 1 : hx_min(hx_processor_count(), HX_MAX_THREADS);
    }
    hx_signals_hold();
    const hx_status status = hx_renderer_create(config, &job->renderer, err);
    hx_signals_release();
    return status;
}

/* A terminal that is the only output has no use for the frames whose time has passed. */
static int64_t next_frame(const hx_job *job, int64_t frame)
{
    const int64_t due = job->writer_count == 1
                            ? hx_playback_frame_due(&job->writers[0].playback, &job->timeline)
                            : frame;
    return due > frame ? due : frame + 1;
}

static hx_status draw_frames(hx_job *job, const char *name, const hx_aim *aim, bool *eye_moved,
                             hx_error *err)
{
    hx_drawn_frame drawn = {.label = hx_input_label(name),
                            .scene = aim->scene,
                            .frame = job->frame,
                            .in_sequence = job->timeline.is_sequence};
    for (drawn.number = job->timeline.first; drawn.number <= job->timeline.last;
         drawn.number = next_frame(job, drawn.number)) {
        drawn.time = hx_timeline_time(&job->timeline, drawn.number);
        const hx_shot shot = hx_aim_shot(aim, drawn.time);
        HX_TRY(hx_located(hx_renderer_draw(job->renderer, aim->scene, &shot, &job->options.style,
                                           job->frame, err),
                          (hx_source){.file = drawn.label}, err));
        *eye_moved = *eye_moved || job->frame->eye_moved;
        for (size_t i = 0; i < job->writer_count; i++) {
            HX_TRY(hx_writer_add(&job->writers[i], name, &drawn, err));
        }
    }
    return HX_OK;
}

/* Every file is written out before any is renamed, so that a full disk leaves them all as they
 * were. */
static hx_status commit_scene(hx_job *job, hx_error *err)
{
    for (size_t i = 0; i < job->writer_count; i++) {
        HX_TRY(hx_writer_end_scene(&job->writers[i], err));
    }
    for (size_t i = 0; i < job->writer_count; i++) {
        if (!job->writers[i].spans_scenes) {
            HX_TRY(hx_writer_commit(&job->writers[i], err));
        }
    }
    return HX_OK;
}

static hx_status get_ready(hx_job *job, const char *name, const hx_scene *scene, hx_aim *aim,
                           hx_error *err)
{
    HX_TRY(hx_aim_plan(&job->options, scene, hx_input_label(name), job->path, aim, err));
    if (!job->warned_of_overrides) {
        hx_aim_warn_of_overrides(aim, &job->options);
        job->warned_of_overrides = true;
    }
    for (size_t i = 0; i < job->writer_count; i++) {
        HX_TRY(hx_writer_open(&job->writers[i], name, job->timeline.first, err));
    }
    return job->renderer == NULL ? start_renderer(job, err) : HX_OK;
}

static hx_status render_scene(hx_job *job, const char *name, const hx_aim *aim, hx_error *err)
{
    bool eye_moved = false;
    HX_TRY(draw_frames(job, name, aim, &eye_moved, err));
    HX_TRY(commit_scene(job, err));
    /* Said last, since a line in the middle of a sequence would shift the picture. */
    if (eye_moved) {
        hx_say("%s: the camera is inside a wall, so it looks from the nearest open place",
               hx_input_label(name));
    }
    return HX_OK;
}

hx_status hx_job_run(hx_job *job, const char *name, hx_error *err)
{
    hx_scene *scene = NULL;
    hx_aim aim;
    HX_TRY(hx_load_scene(name, job->claims, &scene, err));
    hx_status status = get_ready(job, name, scene, &aim, err);
    if (status == HX_OK) {
        status = render_scene(job, name, &aim, err);
        hx_scene_destroy(job->shown);
        job->shown = scene;
    } else {
        hx_scene_destroy(scene);
    }
    for (size_t i = 0; i < job->writer_count; i++) {
        hx_writer_reset(&job->writers[i]);
    }
    return status;
}

bool hx_job_can_continue(const hx_job *job)
{
    for (size_t i = 0; i < job->writer_count; i++) {
        if (job->writers[i].output != NULL && hx_output_has_failed(job->writers[i].output)) {
            return false;
        }
    }
    return true;
}

hx_status hx_job_finish(hx_job *job, hx_error *err)
{
    for (size_t i = 0; i < job->writer_count; i++) {
        HX_TRY(hx_writer_end_batch(&job->writers[i], err));
        HX_TRY(hx_writer_commit(&job->writers[i], err));
    }
    return HX_OK;
}
