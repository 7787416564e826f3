#include "cmd/commands/play/screenreader_talk.h"

#include "render/base/error.h"

static hx_status say(const hx_talk *talk, hx_listener listener, const char *event, const char *text,
                     hx_error *err)
{
    const hx_remark remark = {.time = hx_guide_last_step(talk->guide)->time,
                              .priority = HX_PRIORITY_FLAVOR,
                              .event = event,
                              .lead = text};
    return listener.hear(listener.context, &remark, err);
}

static hx_status carry_out(hx_talk *talk, const hx_typed *typed, hx_listener listener,
                           hx_error *err)
{
    switch (typed->kind) {
    case HX_TYPED_HELP:
        for (size_t i = 0; hx_command_help[i] != NULL; i++) {
            HX_TRY(say(talk, listener, "help", hx_command_help[i], err));
        }
        return HX_OK;
    case HX_TYPED_QUIT:
        talk->is_over = true;
        return say(talk, listener, "quit", "Goodbye", err);
    case HX_TYPED_MISTAKE:
        return say(talk, listener, "refused", typed->text, err);
    default:
        talk->last_order = typed->kind == HX_TYPED_ORDER ? *typed : talk->last_order;
        talk->last_order.order.target = talk->last_order.text;
        HX_TRY(hx_guide_obey(talk->guide, &talk->last_order.order, listener, err));
        talk->is_over = hx_guide_last_step(talk->guide)->fate != HX_WALKING;
        return HX_OK;
    }
}

/* A prompt would be read out after every line, so only a program is told that it may go on. */
static hx_status answer(hx_talk *talk, const hx_typed *typed, bool is_first, hx_error *err)
{
    hx_transcript transcript = {talk->diction, hx_buffer_sink(&talk->answer), NULL};
    const hx_listener listener = hx_transcript_listener(&transcript);
    talk->answer.size = 0;
    HX_TRY(carry_out(talk, typed, listener, err));
    if (is_first) {
        HX_TRY(say(talk, listener, "help", "Type help for the commands", err));
    }
    return talk->diction.style == HX_LINES_JSON && !talk->is_over
               ? say(talk, listener, "ready", "Ready", err)
               : HX_OK;
}

hx_status hx_talk_begin(hx_talk *talk, hx_bytes *reply, hx_error *err)
{
    const hx_typed look = hx_understand("look");
    HX_TRY(answer(talk, &look, true, err));
    *reply = hx_buffer_bytes(&talk->answer);
    return HX_OK;
}

hx_status hx_talk_reply(hx_talk *talk, const char *line, hx_bytes *reply, hx_error *err)
{
    const hx_typed typed = hx_understand(line);
    if (typed.kind != HX_TYPED_NOTHING && typed.kind != HX_TYPED_REPEAT) {
        HX_TRY(answer(talk, &typed, false, err));
    }
    *reply = typed.kind != HX_TYPED_NOTHING ? hx_buffer_bytes(&talk->answer) : (hx_bytes){0};
    return HX_OK;
}

void hx_talk_release(hx_talk *talk)
{
    hx_guide_destroy(talk->guide);
    hx_buffer_release(&talk->answer);
}
