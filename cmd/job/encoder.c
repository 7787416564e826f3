#include "cmd/job/encoder.h"

#include "cmd/job/targets.h"
#include "render/base/error.h"

#include <string.h>

hx_encoding hx_encoding_of(hx_option_id kind, const char *pattern, const hx_timeline *timeline)
{
    const bool can_move = kind == HX_OPTION_ANSI || kind == HX_OPTION_CAST ||
                          (kind == HX_OPTION_PNG && !hx_target_is_per_frame(pattern));
    const char *ending = strrchr(pattern, '.');
    const bool as_json =
        ending != NULL && (strcmp(ending, ".json") == 0 || strcmp(ending, ".jsonl") == 0);
    return (hx_encoding){kind, timeline, can_move && hx_timeline_count(timeline) > 1, as_json};
}

static hx_status get_ready(hx_encoder *encoder, hx_option_id kind, const hx_frame *frame,
                           hx_error *err)
{
    if (encoder->ansi != NULL || encoder->png != NULL || kind == HX_OPTION_HASH ||
        kind == HX_OPTION_REPORT || kind == HX_OPTION_STATS) {
        return HX_OK;
    }
    return kind == HX_OPTION_PNG ? hx_png_create(frame->columns, frame->rows, &encoder->png, err)
                                 : hx_ansi_create(frame->columns, frame->rows, &encoder->ansi, err);
}

static hx_bytes characters(hx_encoder *encoder, const hx_encoding *encoding, const hx_frame *frame)
{
    return encoding->kind == HX_OPTION_TEXT ? hx_ansi_text(encoder->ansi, frame)
           : encoding->follows_on           ? hx_ansi_next(encoder->ansi, frame)
                                            : hx_ansi_still(encoder->ansi, frame);
}

static hx_status fill_buffer(hx_encoder *encoder, const hx_encoding *encoding,
                             const hx_drawn_frame *drawn, hx_error *err)
{
    const hx_frame *frame = drawn->frame;
    const hx_sink sink = hx_buffer_sink(&encoder->buffer);
    switch (encoding->kind) {
    case HX_OPTION_HASH:
        return hx_write_hash_line(sink, drawn, err);
    case HX_OPTION_REPORT:
        return hx_report_pack_frame(sink, drawn, err);
    case HX_OPTION_STATS:
        return (encoding->as_json ? hx_write_stats_json : hx_write_stats_text)(sink, drawn, err);
    case HX_OPTION_PNG:
        return encoding->follows_on ? hx_png_pack_frame(encoder->png, frame, sink, err)
                                    : hx_png_write_still(encoder->png, frame, sink, err);
    default:
        if (drawn->number == encoding->timeline->first) {
            HX_TRY(hx_cast_write_header(sink, frame->columns, frame->rows, err));
        }
        return hx_cast_write_output(sink, hx_timeline_elapsed(encoding->timeline, drawn->number),
                                    characters(encoder, encoding, frame), err);
    }
}

hx_status hx_encoder_encode(hx_encoder *encoder, const hx_encoding *encoding,
                            const hx_drawn_frame *drawn, hx_bytes *bytes, hx_error *err)
{
    HX_TRY(get_ready(encoder, encoding->kind, drawn->frame, err));
    if (encoding->kind == HX_OPTION_ANSI || encoding->kind == HX_OPTION_TEXT) {
        *bytes = characters(encoder, encoding, drawn->frame);
        return HX_OK;
    }
    encoder->buffer.size = 0;
    HX_TRY(fill_buffer(encoder, encoding, drawn, err));
    *bytes = hx_buffer_bytes(&encoder->buffer);
    return HX_OK;
}

static void follow(hx_encoder *encoder, const hx_frame *frame)
{
    if (encoder->ansi != NULL) {
        hx_ansi_resume(encoder->ansi, frame);
    }
    if (encoder->png != NULL) {
        hx_png_resume(encoder->png, frame);
    }
}

hx_status hx_encoder_resume(hx_encoder *encoder, const hx_encoding *encoding, const hx_frame *frame,
                            hx_error *err)
{
    HX_TRY(get_ready(encoder, encoding->kind, frame, err));
    follow(encoder, frame);
    return HX_OK;
}

void hx_encoder_restart(hx_encoder *encoder)
{
    follow(encoder, NULL);
}

void hx_encoder_release(hx_encoder *encoder)
{
    hx_ansi_destroy(encoder->ansi);
    hx_png_destroy(encoder->png);
    hx_buffer_release(&encoder->buffer);
}
