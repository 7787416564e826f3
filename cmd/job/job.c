#include "cmd/job/job.h"

#include "cmd/job/display.h"
#include "cmd/job/fit.h"
#include "cmd/job/targets.h"
#include "cmd/load/load.h"
#include "render/base/error.h"

static hx_status add_writers(hx_job *job, hx_error *err)
{
    for (hx_option_id id = 0; id < (hx_option_id)HX_OUTPUT_COUNT; id++) {
        const char *pattern = job->options.outputs[id];
        if (pattern == NULL) {
            continue;
        }
        hx_writer *writer = &job->writers[job->writer_count++];
        job->frame_writers += !hx_output_is_heard(id);
        *writer = (hx_writer){
            .encoding = hx_encoding_of(id, pattern, &job->timeline),
            .pattern = pattern,
            .spans_scenes = job->list->scenes.count > 1 && !hx_target_is_per_scene(pattern),
        };
        if (writer->spans_scenes) {
            HX_TRY(hx_writer_open(writer, "", 0, err));
        }
    }
    return HX_OK;
}

hx_status hx_job_plan(hx_job *job, const hx_options *options, const hx_scene_list *list,
                      hx_claims *claims, hx_error *err)
{
    *job = (hx_job){.options = *options, .list = list, .claims = claims};
    HX_TRY(hx_display_check(options, err));
    if (options->path != NULL) {
        HX_TRY(hx_load_path(options->path, claims, &job->path, err));
    }
    HX_TRY(hx_timeline_plan(options, job->path, &job->timeline, err));
    HX_TRY(hx_tape_check(options, &job->timeline, err));
    HX_TRY(hx_targets_claim(options, list, &job->timeline, claims, err));
    return add_writers(job, err);
}

void hx_job_release(hx_job *job)
{
    for (size_t i = 0; i < job->writer_count; i++) {
        hx_writer_release(&job->writers[i]);
    }
    hx_path_destroy(job->path);
}

/* A hash or a report is the same on a terminal as anywhere else, so only pictures adapt. */
bool hx_job_fit(hx_job *job)
{
    bool shows_pictures = false;
    for (size_t i = 0; i < job->writer_count; i++) {
        const hx_writer *writer = &job->writers[i];
        const hx_option_id kind = writer->encoding.kind;
        const int terminal = writer->output != NULL ? hx_output_terminal(writer->output) : -1;
        if (terminal >= 0 && (kind == HX_OPTION_ANSI || kind == HX_OPTION_TEXT)) {
            if (job->writer_count == 1) {
                hx_fit_to_terminal(&job->options, terminal);
            }
            hx_fit_check_window(&job->options, terminal, writer->encoding.follows_on);
            shows_pictures = true;
        }
    }
    return shows_pictures;
}

bool hx_job_skips(const hx_job *job, int64_t frame)
{
    return job->writer_count == 1 &&
           frame < hx_playback_frame_due(&job->writers[0].playback, &job->timeline);
}

hx_status hx_job_begin_scene(hx_job *job, const char *name, const hx_aim *aim, hx_error *err)
{
    if (!job->warned_of_overrides) {
        hx_aim_warn_of_overrides(aim, &job->options);
        job->warned_of_overrides = true;
    }
    for (size_t i = 0; i < job->writer_count; i++) {
        HX_TRY(hx_writer_open(&job->writers[i], name, job->timeline.first, err));
    }
    return HX_OK;
}

hx_status hx_job_add_frame(hx_job *job, const char *name, const hx_drawn_frame *drawn,
                           hx_error *err)
{
    for (size_t i = 0; i < job->frame_writers; i++) {
        HX_TRY(hx_writer_add(&job->writers[i], name, drawn, err));
    }
    return HX_OK;
}

hx_status hx_job_add_tape(hx_job *job, const char *label, const hx_tape *tape, hx_error *err)
{
    for (size_t i = job->frame_writers; i < job->writer_count; i++) {
        HX_TRY(hx_tape_write(tape, &job->writers[i], label, err));
    }
    return HX_OK;
}

/* Every file is written out before any is renamed, so that a full disk leaves them all as they
 * were. */
hx_status hx_job_commit_scene(hx_job *job, hx_error *err)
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

void hx_job_end_scene(hx_job *job)
{
    for (size_t i = 0; i < job->writer_count; i++) {
        hx_writer_reset(&job->writers[i]);
    }
}

hx_status hx_job_finish(hx_job *job, hx_error *err)
{
    for (size_t i = 0; i < job->writer_count; i++) {
        HX_TRY(hx_writer_end_batch(&job->writers[i], err));
        HX_TRY(hx_writer_commit(&job->writers[i], err));
    }
    return HX_OK;
}
