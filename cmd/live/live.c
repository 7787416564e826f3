#include "cmd/live/live.h"

#include "cmd/live/flight.h"
#include "cmd/live/monitor.h"
#include "cmd/live/notes.h"
#include "cmd/os/machine.h"
#include "cmd/os/signals.h"
#include "render/base/error.h"
#include "render/base/fixed.h"

#include <signal.h>
#include <unistd.h>

enum {
    PROBE_MICROS = HX_SECOND / 2,
    LONGEST_WAIT = HX_SECOND / 10, /* bounds the delay of a signal that comes just before a wait */
    DOZE_AFTER = HX_SECOND / 2,
};

typedef struct live {
    const hx_options *options;
    const char *label;
    hx_live_source source;
    hx_console console;
    hx_flight flight;
    hx_monitor monitor;
    hx_throttle throttle;
    hx_notes notes;
    hx_micros period;
    hx_micros due;     /* the next frame */
    hx_micros stirred; /* the last input, or change of the picture */
    bool is_stale;     /* the screen must be measured and drawn afresh */
    bool is_over;
} live;

bool hx_live_is_possible(void)
{
    return isatty(STDOUT_FILENO) && !hx_terminal_is_dumb();
}

static bool adapts(const live *loop)
{
    return !loop->options->given[HX_OPTION_FIXED_QUALITY];
}

static hx_style choose_style(live *loop)
{
    const hx_answers *answers = &loop->console.answers;
    hx_style style = loop->options->style;
    hx_notes_add(&loop->notes, hx_fit_style(loop->options, answers, &style).text);
    if (answers->mouse == HX_NO) {
        hx_notes_add(&loop->notes, "this terminal does not report the mouse; look with the keys");
    }
    if (adapts(loop) && loop->flight.link.is_narrow) {
        hx_downshifts note = {""};
        if (style.depth == HX_COLOR_TRUE && !loop->options->given[HX_OPTION_COLOR] &&
            !hx_terminal_is_forced_to_truecolor()) {
            style.depth = HX_COLOR_256;
            hx_downshifts_add(&note, HX_OPTION_COLOR, HX_COLOR_256, "the link is slow");
        }
        hx_notes_add(&loop->notes, note.text);
        hx_notes_add(&loop->notes, "sending less detail while the picture moves (the link is slow; "
                                   "override with --fixed-quality)");
    }
    return style;
}

static void throttle(live *loop, hx_micros cost)
{
    if (adapts(loop)) {
        hx_throttle_note(&loop->throttle, cost, loop->period);
    }
    if (loop->throttle.thinning > 0) {
        hx_notes_add(&loop->notes, "lowering the horizontal resolution (frames are slow to draw; "
                                   "override with --fixed-quality)");
    }
}

static hx_status send_picture(live *loop, hx_glyph_set glyphs, hx_micros now, hx_error *err)
{
    const hx_monitor *monitor = &loop->monitor;
    const hx_frame *frame = monitor->easel.frame;
    const hx_sketch_terms terms = {hx_link_budget(&loop->flight.link), glyphs,
                                   monitor->fills_width};
    const hx_bytes bytes = adapts(loop)
                               ? hx_sketch_screen(monitor->sketch, monitor->ansi, frame, terms)
                               : hx_ansi_screen(monitor->ansi, frame);
    if (bytes.size == 0) {
        return HX_OK;
    }
    loop->stirred = now;
    return hx_flight_launch(&loop->flight, &loop->console, bytes, frame->columns * frame->rows, now,
                            err);
}

static hx_status show_frame(live *loop, hx_micros now, hx_error *err)
{
    if (loop->is_stale) {
        loop->is_stale = false;
        HX_TRY(hx_monitor_fit(&loop->monitor, loop->options, loop->console.terminal, err));
        HX_TRY(hx_console_send(&loop->console, "\033[2J", err));
    }
    hx_live_view view = {0};
    HX_TRY(loop->source.view(loop->source.context, now, &view, err));
    const hx_style style = choose_style(loop);
    view.panels[HX_PANEL_ASIDE] = hx_notes_current(&loop->notes, now);
    view.shot.thinning = loop->throttle.thinning;
    HX_TRY(hx_located(hx_monitor_draw(&loop->monitor, &view, &style, err),
                      (hx_source){.file = loop->label}, err));
    throttle(loop, hx_clock_now() - now);
    HX_TRY(hx_console_send(&loop->console, view.rings ? "\a" : "", err));
    HX_TRY(send_picture(loop, style.glyphs, now, err));

    loop->is_over |= view.is_last;

    /* A frame that is a little late does not hold the next one back; missed ones are not made up.
     */
    loop->due = now - loop->due < loop->period ? loop->due + loop->period : now + loop->period / 2;
    if (view.is_still && now - loop->stirred > DOZE_AFTER && loop->period < LONGEST_WAIT) {
        loop->due = now + LONGEST_WAIT;
    }
    return HX_OK;
}

/* Under the key protocol these come as keys, and the terminal's driver does not see them. */
static void obey_control_key(live *loop, int32_t key)
{
    if (key == 'c' || key == 'z' || key == '\\') {
        (void)kill(0, key == 'c' ? SIGINT : key == 'z' ? SIGTSTP : SIGQUIT);
    }
    loop->is_stale |= key == 'l';
}

static void hear_input(live *loop, const hx_heard *heard, hx_micros now)
{
    loop->stirred = now;
    loop->due = loop->due < now + loop->period ? loop->due : now;
    if (heard->control && heard->kind != HX_HEARD_RELEASED) {
        obey_control_key(loop, heard->kind == HX_HEARD_REPEATED ? 0 : heard->key);
    } else if (!loop->source.hear(loop->source.context, heard,
                                  loop->monitor.easel.config.columns)) {
        loop->is_over = true;
    }
}

static void listen(live *loop)
{
    const hx_micros now = hx_clock_now();
    for (hx_heard heard; hx_console_hear(&loop->console, &heard);) {
        if (heard.kind == HX_HEARD_CURSOR) {
            /* If it is the first, and late, wide glyphs may have been drawn meanwhile. */
            loop->is_stale |=
                !loop->flight.is_answered && loop->console.answers.narrow_blocks == HX_NO;
            hx_flight_answer(&loop->flight, &loop->console, now);
        } else if (heard.kind >= HX_HEARD_TYPED && heard.kind <= HX_HEARD_BLUR) {
            hear_input(loop, &heard, now);
        }
    }
    loop->is_over |= loop->console.is_gone;
}

static hx_status suspend(live *loop, hx_error *err)
{
    hx_console_leave(&loop->console);
    hx_notes_log(&loop->notes);
    hear_input(loop, &(hx_heard){.kind = HX_HEARD_BLUR}, hx_clock_now());
    hx_signals_suspend();
    loop->flight.link.in_flight = 0;
    loop->is_stale = true;
    /* A shell kills a stopped job by waking it, and has the terminal meanwhile. */
    loop->is_over = hx_signals_take_news() == HX_NEWS_END;
    return loop->is_over ? HX_OK : hx_console_enter(&loop->console, err);
}

static hx_status take_turn(live *loop, hx_error *err)
{
    const hx_signal_news news = hx_signals_take_news();
    loop->is_stale |= news == HX_NEWS_REDRAW;
    loop->is_over = news == HX_NEWS_END;
    if (loop->is_over || news == HX_NEWS_SUSPEND) {
        return loop->is_over ? HX_OK : suspend(loop, err);
    }
    const hx_micros now = hx_clock_now();
    const bool is_probing =
        !loop->console.is_probed && now < loop->console.probed_at + PROBE_MICROS;
    const hx_micros opening = hx_flight_opening(&loop->flight, &loop->console, now);
    hx_micros until = is_probing ? INT64_MAX : hx_later(opening, loop->due);
    if (now >= until) {
        HX_TRY(show_frame(loop, now, err));
        until = loop->due;
    }
    hx_console_wait(&loop->console, until < now + LONGEST_WAIT ? until : now + LONGEST_WAIT);
    listen(loop);
    return HX_OK;
}

static hx_status run(live *loop, hx_error *err)
{
    hx_style style = loop->options->style;
    (void)hx_fit_style(loop->options, &loop->console.answers, &style);
    HX_TRY(hx_monitor_fit(&loop->monitor, loop->options, loop->console.terminal, err));
    HX_TRY(hx_console_enter(&loop->console, err));
    hx_signals_defer();
    HX_TRY(hx_console_probe(&loop->console, style.glyphs == HX_GLYPHS_UNICODE, err));
    while (!loop->is_over) {
        HX_TRY(take_turn(loop, err));
    }
    return HX_OK;
}

hx_status hx_live_run(const hx_options *options, const char *label, hx_live_source source,
                      hx_error *err)
{
    live loop = {.options = options,
                 .label = label,
                 .source = source,
                 .period = (hx_micros)HX_SECOND * HX_FPS_SCALE / options->scaled_fps,
                 .is_stale = true};
    HX_TRY(hx_console_open(&loop.console, err));
    const hx_status status = run(&loop, err);
    hx_console_close(&loop.console);
    hx_notes_log(&loop.notes);
    hx_monitor_release(&loop.monitor);
    return status;
}
