#include "cmd/job/ear.h"

#include "cmd/os/message.h"
#include "render/base/fixed.h"

static hx_micros micros_of(const hx_timeline *timeline, int64_t frame)
{
    return hx_time_count(hx_timeline_time(timeline, frame), HX_SECOND);
}

static int64_t moment_of(const hx_timeline *timeline, int64_t frame)
{
    return hx_time_count(hx_timeline_time(timeline, frame), HX_MOMENTS_A_SECOND);
}

void hx_warn_of_idle_diction(const hx_options *options, hx_option_id speaker)
{
    for (hx_option_id id = HX_OPTION_NARRATE_STYLE; id <= HX_OPTION_DIRECTIONS; id++) {
        if (options->given[id] && !options->given[speaker]) {
            hx_say("--%s has no effect without --%s", hx_option_table[id].name,
                   hx_option_table[speaker].name);
        }
    }
}

hx_status hx_tape_check(const hx_options *options, const hx_timeline *timeline, hx_error *err)
{
    hx_warn_of_idle_diction(options, HX_OPTION_NARRATE);
    return options->outputs[HX_OPTION_WAV] == NULL
               ? HX_OK
               : hx_check_wav_length(micros_of(timeline, timeline->first),
                                     micros_of(timeline, timeline->last + 1) + HX_CUE_LIFE, err);
}

static hx_status ignore(void *context, const hx_remark *remark, hx_error *err)
{
    (void)context, (void)remark, (void)err;
    return HX_OK;
}

static hx_status observe(hx_tape *tape, hx_narrator *narrator, const hx_request *request,
                         hx_time time, hx_error *err)
{
    const hx_shot shot = hx_aim_shot(&request->aim, time);
    HX_TRY(hx_located(hx_narrator_observe(narrator, request->aim.scene, &shot, err),
                      (hx_source){.file = request->label}, err));
    size_t count = 0;
    const hx_cue *cues = hx_narrator_cues(narrator, &count);
    for (size_t i = 0; i < count; i++) {
        if (!HX_PUSH(NULL, tape->cues, cues[i])) {
            return hx_fail_memory(err);
        }
    }
    return HX_OK;
}

hx_status hx_tape_play(hx_tape *tape, hx_narrator *narrator, const hx_request *request,
                       int64_t moment, const hx_listener *listener, hx_error *err)
{
    HX_TRY(observe(tape, narrator, request, (hx_time){moment, HX_MOMENTS_A_SECOND}, err));
    return hx_narrator_speak(narrator, listener != NULL ? *listener : (hx_listener){ignore, NULL},
                             err);
}

/* A frame says what has fallen due since the frame before it. */
static hx_status replay(hx_tape *tape, hx_narrator *narrator, const hx_request *request,
                        hx_listener listener, hx_error *err)
{
    const hx_timeline *timeline = &request->timeline;
    const int64_t first = timeline->first > 0 ? moment_of(timeline, timeline->first - 1) + 1 : 0;
    const int64_t last = moment_of(timeline, timeline->last);
    const hx_micros walk = request->aim.path != NULL ? hx_path_duration(request->aim.path) : 0;
    const int64_t still =
        hx_time_of_last_news(request->aim.scene, walk) * HX_MOMENTS_A_SECOND / HX_SECOND;
    for (int64_t moment = 0; moment <= last && (moment <= still || hx_narrator_has_news(narrator));
         moment++) {
        HX_TRY(hx_request_check_wanted(request, err));
        HX_TRY(
            hx_tape_play(tape, narrator, request, moment, moment >= first ? &listener : NULL, err));
    }
    return HX_OK;
}

hx_status hx_tape_end(hx_tape *tape, hx_narrator *narrator, const hx_request *request,
                      hx_listener listener, hx_error *err)
{
    const hx_timeline *timeline = &request->timeline;
    tape->from = micros_of(timeline, timeline->first);
    tape->to =
        timeline->is_sequence ? micros_of(timeline, timeline->last + 1) : tape->from + HX_CUE_LIFE;
    tape->drowned_sounds = hx_narrator_drowned_sounds(narrator);
    const bool has_end = request->options->given[HX_OPTION_DURATION] || request->aim.path != NULL;
    if (timeline->is_sequence && !(has_end && timeline->last == timeline->end)) {
        return HX_OK;
    }
    /* The end cuts nothing off. */
    if (tape->cues.count > 0) {
        tape->to = hx_later(tape->to, tape->cues.items[tape->cues.count - 1].time + HX_CUE_LIFE);
    }
    return hx_narrator_catch_up(narrator, listener, err);
}

static hx_status record(hx_tape *tape, hx_narrator *narrator, const hx_request *request,
                        hx_listener listener, hx_error *err)
{
    const hx_timeline *timeline = &request->timeline;
    HX_TRY(timeline->is_sequence ? replay(tape, narrator, request, listener, err)
                                 : observe(tape, narrator, request, timeline->moment, err));
    return hx_tape_end(tape, narrator, request, listener, err);
}

hx_status hx_tape_make(hx_tape *tape, const hx_request *request, bool is_headed, hx_error *err)
{
    hx_transcript transcript = {request->options->diction, hx_buffer_sink(&tape->lines),
                                request->label};
    const hx_listener listener = hx_transcript_listener(&transcript);
    if (is_headed && transcript.diction.style != HX_LINES_JSON) {
        HX_TRY(listener.hear(listener.context,
                             &(hx_remark){.lead = "Scene", .name = request->label}, err));
    }
    hx_narrator *narrator = NULL;
    HX_TRY(hx_narrator_create(NULL, &narrator, err));
    const hx_status status = record(tape, narrator, request, listener, err);
    hx_narrator_destroy(narrator);
    return status;
}

hx_status hx_tape_write(const hx_tape *tape, hx_writer *writer, const char *label, hx_error *err)
{
    size_t cut_short = 0;
    if (writer->encoding.kind == HX_OPTION_NARRATE) {
        HX_TRY(hx_output_write(writer->output, tape->lines.data, tape->lines.size, err));
    } else {
        const hx_soundtrack track = {tape->cues.items, tape->cues.count, tape->from, tape->to};
        HX_TRY(hx_write_wav(hx_output_sink(writer->output), &track, &cut_short, err));
    }
    if (tape->drowned_sounds + cut_short > 0) {
        hx_say("%s: --%s holds %d sounds at once; fainter ones left out or cut short: %zu", label,
               hx_option_table[writer->encoding.kind].name, HX_WAV_VOICES,
               tape->drowned_sounds + cut_short);
    }
    return HX_OK;
}

void hx_tape_release(hx_tape *tape)
{
    hx_buffer_release(&tape->lines);
    hx_release(NULL, tape->cues.items);
}
