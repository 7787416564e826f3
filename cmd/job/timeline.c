#include "cmd/job/timeline.h"

#include "cmd/os/message.h"

static hx_status refuse_conflicts(const hx_options *options, hx_error *err)
{
    static const hx_option_id pairs[][2] = {{HX_OPTION_TIME, HX_OPTION_DURATION},
                                            {HX_OPTION_TIME, HX_OPTION_FRAME},
                                            {HX_OPTION_TIME, HX_OPTION_FRAMES},
                                            {HX_OPTION_FRAME, HX_OPTION_FRAMES}};
    for (size_t i = 0; i < HX_COUNT(pairs); i++) {
        if (options->given[pairs[i][0]] && options->given[pairs[i][1]]) {
            return hx_fail(err, HX_ERROR_USAGE, "--%s and --%s both choose the frames; keep one",
                           hx_option_table[pairs[i][0]].name, hx_option_table[pairs[i][1]].name);
        }
    }
    return HX_OK;
}

/* In lowest terms, since an animated PNG holds each half in 16 bits. */
static hx_time frame_length(int64_t scaled_fps)
{
    int64_t divisor = HX_FPS_SCALE;
    for (int64_t rest = scaled_fps; rest != 0;) {
        const int64_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return (hx_time){HX_FPS_SCALE / divisor, scaled_fps / divisor};
}

static int64_t last_frame_within(hx_micros duration, hx_time length)
{
    /* Half a microsecond of grace, for a duration such as 1/30 s that was rounded down. */
    return (2 * duration + 1) * length.denominator / (2 * length.numerator * HX_SECOND);
}

static hx_status check_range(const hx_timeline *timeline, hx_error *err)
{
    if (timeline->last > timeline->end) {
        return hx_fail(err, HX_ERROR_USAGE, "there is no frame %lld; the sequence has 0 to %lld",
                       (long long)timeline->last, (long long)timeline->end);
    }
    if (hx_timeline_count(timeline) > HX_MAX_FRAMES) {
        return hx_fail(err, HX_ERROR_LIMIT,
                       "%lld frames are more than the limit of %d; lower --fps or use --frames",
                       (long long)hx_timeline_count(timeline), HX_MAX_FRAMES);
    }
    return HX_OK;
}

hx_status hx_timeline_plan(const hx_options *options, const hx_path *path, hx_timeline *timeline,
                           hx_error *err)
{
    HX_TRY(refuse_conflicts(options, err));
    const bool *given = options->given;
    const bool has_range = given[HX_OPTION_FRAME] || given[HX_OPTION_FRAMES];
    const bool has_end = given[HX_OPTION_DURATION] || path != NULL;
    *timeline = (hx_timeline){.is_sequence = !given[HX_OPTION_TIME] && (has_range || has_end),
                              .frame_length = frame_length(options->scaled_fps),
                              .moment = options->shot.time};
    if (!timeline->is_sequence) {
        if (given[HX_OPTION_FPS]) {
            hx_say("--fps has no effect on one moment; --path or --duration makes a sequence");
        }
        return HX_OK;
    }
    const hx_micros duration = given[HX_OPTION_DURATION] ? options->duration
                               : path != NULL            ? hx_path_duration(path)
                                                         : (hx_micros)HX_MAX_SECONDS * HX_SECOND;
    timeline->end = last_frame_within(duration, timeline->frame_length);
    timeline->first = options->first_frame;
    timeline->last = has_range ? options->last_frame : timeline->end;
    HX_TRY(check_range(timeline, err));
    timeline->end = has_end ? timeline->end : timeline->last;
    return HX_OK;
}

int64_t hx_timeline_count(const hx_timeline *timeline)
{
    return timeline->last - timeline->first + 1;
}

static hx_time frames_long(const hx_timeline *timeline, int64_t frames)
{
    return (hx_time){frames * timeline->frame_length.numerator, timeline->frame_length.denominator};
}

hx_time hx_timeline_time(const hx_timeline *timeline, int64_t frame)
{
    return timeline->is_sequence ? frames_long(timeline, frame) : timeline->moment;
}

hx_time hx_timeline_elapsed(const hx_timeline *timeline, int64_t frame)
{
    return frames_long(timeline, frame - timeline->first);
}

int64_t hx_timeline_frame_after(const hx_timeline *timeline, hx_micros elapsed)
{
    const hx_time length = timeline->frame_length;
    return timeline->first + elapsed * length.denominator / (length.numerator * HX_SECOND);
}
