#include "cmd/job/playback.h"

#include "cmd/os/machine.h"
#include "cmd/os/signals.h"
#include "render/base/error.h"
#include "render/base/fixed.h"

#include <string.h>

#define HIDE_CURSOR "\033[?25l"
#define SHOW_CURSOR "\033[?25h"
#define RESET_COLORS "\033[0m"
#define SAVE_POSITION "\0337"
#define RESTORE_POSITION "\0338"

/* A frame this late is not sent, unless the picture has stood still for as long. */
enum { PATIENCE_MICROS = HX_SECOND / 10 };

static hx_status send(hx_output *output, const char *sequence, hx_error *err)
{
    HX_TRY(hx_output_write(output, sequence, strlen(sequence), err));
    return hx_output_flush(output, err);
}

int64_t hx_playback_frame_due(const hx_playback *playback, const hx_timeline *timeline)
{
    if (playback->output == NULL || hx_signals_were_suspended()) {
        return timeline->first;
    }
    const hx_time length = timeline->frame_length;
    const int64_t due = timeline->first + (hx_clock_now() - playback->origin) * length.denominator /
                                              (length.numerator * HX_SECOND);
    return due < timeline->last ? due : timeline->last;
}

bool hx_playback_skips(const hx_playback *playback, const hx_timeline *timeline, int64_t frame)
{
    const hx_micros due =
        playback->origin + hx_time_count(hx_timeline_elapsed(timeline, frame), HX_SECOND);
    return frame < hx_playback_frame_due(playback, timeline) &&
           hx_clock_now() - due > PATIENCE_MICROS &&
           hx_clock_now() - playback->shown_at < PATIENCE_MICROS;
}

bool hx_playback_wait(hx_playback *playback, hx_time elapsed)
{
    if (playback->output == NULL) {
        return true;
    }
    hx_clock_sleep_until(playback->origin + hx_time_count(elapsed, HX_SECOND));
    if (hx_signals_were_suspended()) {
        playback->output = NULL;
    }
    return playback->output != NULL;
}

static hx_status show_first(hx_output *output, hx_bytes frame, hx_error *err)
{
    hx_signals_borrow_terminal(hx_output_terminal(output), HX_TERMINAL_MUTE);
    hx_signals_set_farewell(RESET_COLORS SHOW_CURSOR "\n");
    HX_TRY(send(output, HIDE_CURSOR, err));
    HX_TRY(hx_output_write(output, frame.data, frame.size, err));
    /* A signal may cut a later frame short anywhere; this is the way back to below the picture. */
    HX_TRY(send(output, SAVE_POSITION, err));
    hx_signals_set_farewell(RESTORE_POSITION RESET_COLORS SHOW_CURSOR);
    return HX_OK;
}

hx_status hx_playback_show(hx_playback *playback, hx_output *output, hx_time elapsed,
                           hx_bytes frame, hx_error *err)
{
    if (playback->output != NULL) {
        HX_TRY(hx_output_write(output, frame.data, frame.size, err));
        HX_TRY(hx_output_flush(output, err));
    } else {
        playback->output = output;
        playback->origin = hx_clock_now() - hx_time_count(elapsed, HX_SECOND);
        HX_TRY(show_first(output, frame, err));
    }
    playback->shown_at = hx_clock_now();
    return HX_OK;
}

void hx_playback_stop(hx_playback *playback)
{
    if (playback->output != NULL) {
        (void)send(playback->output, SHOW_CURSOR, NULL);
        hx_signals_return_terminal();
        playback->output = NULL;
    }
}
