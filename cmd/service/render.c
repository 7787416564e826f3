/* /render: the command line's bytes. A sequence is made a slice at a time, as its client reads. */
#include "cmd/job/display.h"
#include "cmd/job/ear.h"
#include "cmd/load/load.h"
#include "cmd/os/machine.h"
#include "cmd/service/call.h"
#include "render/base/fixed.h"

enum { SLICE_BYTES = 256 << 10, SLICE_MICROS = 4000 };

static const char *type_of(const hx_call *call)
{
    switch (call->format) {
    case HX_OPTION_PNG:
        return "image/png";
    case HX_OPTION_REPORT:
        return HX_JSON_TYPE;
    case HX_OPTION_CAST:
        return "application/x-asciicast";
    case HX_OPTION_WAV:
        return "audio/wav";
    default:
        return HX_TEXT_TYPE;
    }
}

static hx_status begin(hx_call *call, hx_error *err)
{
    hx_showing *showing = &call->showing;
    const hx_timeline *timeline = &showing->request.timeline;
    call->options.given[call->format] = true;
    call->options.outputs[call->format] = "-";
    call->type = type_of(call);
    HX_TRY(hx_display_check(&call->options, err));
    HX_TRY(hx_call_plan(call, err));
    HX_TRY(hx_tape_check(&call->options, timeline, err));
    hx_say_pressing_notes(call->cached->scene, call->name);
    hx_aim_warn_of_overrides(&showing->request.aim, &call->options);
    showing->next = timeline->first;
    showing->began = hx_clock_now();
    showing->writer =
        (hx_writer){.encoding = hx_encoding_of(call->format, "-", timeline), .pattern = "-"};
    return hx_writer_open_over(&showing->writer, hx_buffer_sink(&call->reply), err);
}

static hx_status narrate(hx_call *call, hx_error *err)
{
    hx_tape tape = {0};
    hx_status status = hx_tape_make(&tape, &call->showing.request, false, err);
    if (status == HX_OK) {
        status = hx_tape_write(&tape, &call->showing.writer, call->name, err);
    }
    hx_tape_release(&tape);
    return status;
}

/* A frame that stands alone needs no encoder of the call's own. */
static hx_status add_frame(hx_call *call, hx_stand *stand, hx_error *err)
{
    hx_showing *showing = &call->showing;
    hx_writer *writer = &showing->writer;
    hx_drawn_frame drawn;
    HX_TRY(hx_easel_draw(&stand->easel, &showing->request, showing->next++, &drawn, err));
    call->frames++;
    if (drawn.frame->eye_moved && !showing->eye_moved) {
        showing->eye_moved = true;
        hx_warn_of_moved_eye(call->name);
    }
    if (writer->encoding.follows_on) {
        return hx_writer_add(writer, call->name, &drawn, err);
    }
    if (stand->kind != call->format) {
        hx_encoder_release(&stand->encoder);
        stand->encoder = (hx_encoder){0};
        stand->kind = call->format;
    }
    hx_bytes bytes;
    HX_TRY(hx_encoder_encode(&stand->encoder, &writer->encoding, &drawn, &bytes, err));
    return hx_writer_put(writer, call->name, drawn.number, bytes, err);
}

/* Terminal art is sent at its own speed, so that curl plays it. */
static hx_status add_slice(hx_call *call, hx_stand *stand, hx_error *err)
{
    hx_showing *showing = &call->showing;
    const hx_timeline *timeline = &showing->request.timeline;
    const bool is_paced = call->format == HX_OPTION_ANSI && !call->unpaced;
    const hx_micros end = hx_clock_now() + SLICE_MICROS;
    do {
        HX_TRY(add_frame(call, stand, err));
        call->has_more = showing->next <= timeline->last;
    } while (call->has_more && !is_paced && call->reply.size < SLICE_BYTES && hx_clock_now() < end);
    if (call->has_more && is_paced) {
        call->due =
            showing->began + hx_time_count(hx_timeline_elapsed(timeline, showing->next), HX_SECOND);
    }
    call->lane = HX_LANE_FRAMES;
    return call->has_more ? HX_OK : hx_writer_end_scene(&showing->writer, err);
}

hx_status hx_serve_render(hx_call *call, hx_error *err)
{
    if (!call->has_more) {
        HX_TRY(begin(call, err));
    }
    if (hx_output_is_heard(call->format)) {
        return narrate(call, err);
    }
    HX_TRY(hx_call_borrow_stand(call, err));
    return add_slice(call, call->stand, err);
}
