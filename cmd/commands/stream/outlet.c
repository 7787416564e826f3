#include "cmd/commands/stream/outlet.h"

#include "cmd/batch/division.h"
#include "cmd/job/targets.h"
#include "cmd/os/input.h"
#include "cmd/os/signals.h"
#include "render/base/fixed.h"

/* Over a year at 60 frames a second. */
enum { LAST_OF_ENDLESS = INT32_MAX };

static bool has_length(const hx_options *options)
{
    const bool *given = options->given;
    return given[HX_OPTION_TIME] || given[HX_OPTION_DURATION] || given[HX_OPTION_PATH] ||
           given[HX_OPTION_FRAME] || given[HX_OPTION_FRAMES];
}

static hx_status check_outputs(const hx_options *options, bool is_live, hx_error *err)
{
    const char *png = options->outputs[HX_OPTION_PNG];
    const bool is_one_png = png != NULL && !hx_target_is_per_frame(png);
    if ((is_one_png || options->outputs[HX_OPTION_WAV] != NULL) &&
        (is_live || !has_length(options))) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "--%s must know its length at the start; %s--duration, --frames or --time%s",
                       is_one_png ? "png" : "wav", is_live ? "use --replay with " : "give ",
                       is_one_png ? ", or put {frame} in its name" : "");
    }
    return HX_OK;
}

hx_status hx_outlet_plan(hx_outlet *outlet, const hx_options *options, bool is_live,
                         hx_claims *claims, hx_error *err)
{
    HX_TRY(check_outputs(options, is_live, err));
    outlet->name = options->operands.count > 0 ? options->operands.items[0].text : "-";
    outlet->listed.name = outlet->name;
    outlet->list.scenes.items = &outlet->listed;
    outlet->list.scenes.count = 1;
    outlet->is_endless = !has_length(options);
    /* An endless run is planned as a short sequence, which then goes on. */
    hx_options planned = *options;
    if (outlet->is_endless) {
        planned.given[HX_OPTION_DURATION] = true;
        planned.duration = HX_SECOND;
    }
    HX_TRY(hx_job_plan(&outlet->job, &planned, &outlet->list, claims, err));
    if (outlet->is_endless) {
        outlet->job.timeline.last = LAST_OF_ENDLESS;
    }
    return HX_OK;
}

static hx_request request_for(const hx_outlet *outlet, const hx_page *page)
{
    return (hx_request){.options = &outlet->job.options,
                        .label = hx_input_label(outlet->name),
                        .timeline = outlet->job.timeline,
                        .aim = page->aim};
}

hx_status hx_outlet_open(hx_outlet *outlet, const hx_page *page, bool *shows_pictures,
                         hx_error *err)
{
    hx_job *job = &outlet->job;
    HX_TRY(hx_job_begin_scene(job, outlet->name, &page->aim, err));
    *shows_pictures = hx_job_fit(job);
    outlet->easel.extra_threads = hx_division_of(job, true).extra_threads;
    outlet->transcript = (hx_transcript){job->options.diction, hx_buffer_sink(&outlet->tape.lines),
                                         hx_input_label(outlet->name)};
    return HX_OK;
}

void hx_outlet_keep_files_at_a_signal(hx_outlet *outlet)
{
    /* With nothing to keep, a signal may as well end a write that a stalled reader is blocking. */
    for (size_t i = 0; i < outlet->job.writer_count; i++) {
        outlet->hears_signals |= !hx_is_standard_stream(outlet->job.writers[i].pattern);
    }
    if (outlet->hears_signals) {
        hx_signals_defer();
    }
}

bool hx_outlet_is_interrupted(hx_outlet *outlet)
{
    if (outlet->hears_signals && hx_signals_take_news() == HX_NEWS_SUSPEND) {
        for (size_t i = 0; i < outlet->job.writer_count; i++) {
            hx_playback_stop(&outlet->job.writers[i].playback);
        }
        hx_signals_suspend();
    }
    return outlet->hears_signals && hx_signals_take_news() == HX_NEWS_END;
}

bool hx_outlet_needs_history(const hx_outlet *outlet)
{
    const hx_options *options = &outlet->job.options;
    return options->renderer.amortise || options->given[HX_OPTION_BUDGET];
}

hx_status hx_outlet_draw(hx_outlet *outlet, const hx_page *page, int64_t number, hx_time time,
                         hx_error *err)
{
    hx_job *job = &outlet->job;
    if (job->frame_writers == 0 ||
        (!hx_outlet_needs_history(outlet) && hx_job_skips(job, number))) {
        return HX_OK;
    }
    hx_request request = request_for(outlet, page);
    request.timeline.is_sequence = false;
    request.timeline.moment = time;
    hx_drawn_frame drawn;
    HX_TRY(hx_easel_draw(&outlet->easel, &request, outlet->drawn++, &drawn, err));
    outlet->eye_moved |= drawn.frame->eye_moved && number >= job->timeline.first;
    drawn.number = number;
    drawn.in_sequence = job->timeline.is_sequence;
    return number >= job->timeline.first ? hx_job_add_frame(job, outlet->name, &drawn, err) : HX_OK;
}

static bool is_heard(const hx_outlet *outlet)
{
    return outlet->job.frame_writers < outlet->job.writer_count;
}

/* A narrator cannot go back in time, so a new one takes over. */
static hx_status find_narrator(hx_outlet *outlet, const hx_page *page, int64_t last, hx_error *err)
{
    if (outlet->narrator != NULL && outlet->cuts == page->cuts &&
        last + HX_MOMENTS_A_SECOND >= outlet->moment) {
        return HX_OK;
    }
    if (outlet->narrator != NULL) {
        HX_TRY(hx_narrator_catch_up(outlet->narrator, hx_transcript_listener(&outlet->transcript),
                                    err));
    }
    hx_narrator_destroy(outlet->narrator);
    outlet->cuts = page->cuts;
    outlet->moment = 0;
    return hx_narrator_create(NULL, &outlet->narrator, err);
}

hx_status hx_outlet_hear(hx_outlet *outlet, const hx_page *page, hx_hearing_span span,
                         hx_error *err)
{
    if (!is_heard(outlet)) {
        return HX_OK;
    }
    HX_TRY(find_narrator(outlet, page, span.last, err));
    const hx_request request = request_for(outlet, page);
    const hx_listener listener = hx_transcript_listener(&outlet->transcript);
    hx_tape *tape = &outlet->tape;
    const size_t old_cues = tape->cues.count;
    const int64_t earliest = (page->since * HX_MOMENTS_A_SECOND + HX_SECOND - 1) / HX_SECOND;
    for (outlet->moment = hx_later(outlet->moment, earliest); outlet->moment <= span.last;
         outlet->moment++) {
        HX_TRY(hx_tape_play(tape, outlet->narrator, &request, outlet->moment,
                            outlet->moment >= span.spoken_from ? &listener : NULL, err));
    }
    for (size_t i = old_cues; i < tape->cues.count; i++) {
        tape->cues.items[i].time += span.shift;
    }
    tape->cues.count = outlet->job.options.outputs[HX_OPTION_WAV] != NULL ? tape->cues.count : 0;
    for (size_t i = 0; i < outlet->job.writer_count; i++) {
        hx_writer *writer = &outlet->job.writers[i];
        if (writer->encoding.kind == HX_OPTION_NARRATE) {
            HX_TRY(hx_output_write(writer->output, tape->lines.data, tape->lines.size, err));
        }
    }
    tape->lines.size = 0;
    return HX_OK;
}

hx_status hx_outlet_hear_once(hx_outlet *outlet, const hx_page *page, hx_time time, hx_error *err)
{
    hx_request request = request_for(outlet, page);
    request.timeline.moment = time;
    return is_heard(outlet) ? hx_tape_make(&outlet->tape, &request, false, err) : HX_OK;
}

hx_status hx_outlet_flush(hx_outlet *outlet, hx_error *err)
{
    for (size_t i = 0; i < outlet->job.writer_count; i++) {
        hx_output *output = outlet->job.writers[i].output;
        HX_TRY(output != NULL ? hx_output_flush(output, err) : HX_OK);
    }
    return HX_OK;
}

hx_status hx_outlet_finish(hx_outlet *outlet, hx_error *err)
{
    hx_job *job = &outlet->job;
    if (outlet->is_endless) {
        job->timeline.end = job->timeline.last;
    }
    if (outlet->narrator != NULL) {
        const hx_request request = request_for(outlet, &(hx_page){0});
        HX_TRY(hx_tape_end(&outlet->tape, outlet->narrator, &request,
                           hx_transcript_listener(&outlet->transcript), err));
    }
    HX_TRY(hx_job_add_tape(job, hx_input_label(outlet->name), &outlet->tape, err));
    HX_TRY(hx_job_commit_scene(job, err));
    hx_job_end_scene(job);
    if (outlet->eye_moved) {
        hx_warn_of_moved_eye(hx_input_label(outlet->name));
    }
    return HX_OK;
}

void hx_outlet_release(hx_outlet *outlet)
{
    hx_narrator_destroy(outlet->narrator);
    hx_tape_release(&outlet->tape);
    hx_easel_release(&outlet->easel);
    hx_job_release(&outlet->job);
}
