#include "cmd/job/playback.h"

#include "cmd/job/fit.h"
#include "cmd/os/machine.h"
#include "cmd/os/signals.h"
#include "cmd/os/terminal.h"
#include "render/base/error.h"
#include "render/base/fixed.h"

#include <string.h>

#define HIDE_CURSOR "\033[?25l"
#define SHOW_CURSOR "\033[?25h"
#define RESET_COLORS "\033[0m"
#define CLEAR_SCREEN "\033[H\033[2J"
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
    const int64_t due = hx_timeline_frame_after(timeline, hx_clock_now() - playback->origin);
    return due < timeline->last ? due : timeline->last;
}

static bool is_too_late(const hx_playback *playback, const hx_timeline *timeline, int64_t frame)
{
    const hx_micros due =
        playback->origin + hx_time_count(hx_timeline_elapsed(timeline, frame), HX_SECOND);
    return frame < hx_playback_frame_due(playback, timeline) &&
           hx_clock_now() - due > PATIENCE_MICROS &&
           hx_clock_now() - playback->shown_at < PATIENCE_MICROS;
}

/* After a suspension the shell has written below the picture, so playing starts afresh. */
static void wait_until_due(hx_playback *playback, hx_time elapsed)
{
    if (playback->output != NULL) {
        hx_clock_sleep_until(playback->origin + hx_time_count(elapsed, HX_SECOND));
        playback->output = hx_signals_were_suspended() ? NULL : playback->output;
    }
}

/* A window that has changed round the picture has also wrapped or scrolled it, and is wiped. */
static hx_status fit_view(hx_playback *playback, hx_output *output, hx_encoder *encoder,
                          const hx_frame *frame, hx_error *err)
{
    int32_t columns = frame->columns, rows = frame->rows + 1;
    (void)hx_terminal_window(hx_output_terminal(output), &columns, &rows);
    columns = hx_min(columns, frame->columns);
    rows = hx_clamp(rows - 1, 1, frame->rows); /* the last is for the cursor */
    if (playback->view != NULL && playback->view->columns == columns &&
        playback->view->rows == rows) {
        return HX_OK;
    }
    if (playback->output != NULL) {
        hx_playback_stop(playback);
        HX_TRY(send(output, CLEAR_SCREEN, err));
    }
    hx_encoder_release(encoder);
    *encoder = (hx_encoder){0};
    hx_frame_destroy(playback->view);
    playback->view = NULL;
    return hx_frame_create(NULL, columns, rows, &playback->view, err);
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

static hx_status show(hx_playback *playback, hx_output *output, hx_time elapsed, hx_bytes frame,
                      hx_error *err)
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

hx_status hx_playback_play(hx_playback *playback, hx_output *output, hx_encoder *encoder,
                           const hx_encoding *encoding, const hx_drawn_frame *drawn, hx_error *err)
{
    if (is_too_late(playback, encoding->timeline, drawn->number)) {
        return HX_OK;
    }
    const hx_time elapsed = hx_timeline_elapsed(encoding->timeline, drawn->number);
    wait_until_due(playback, elapsed);
    HX_TRY(fit_view(playback, output, encoder, drawn->frame, err));
    if (playback->output == NULL) {
        hx_encoder_restart(encoder);
    }
    hx_fit_part(playback->view, drawn->frame, drawn->frame->columns, drawn->frame->rows);
    const hx_drawn_frame seen = {.number = drawn->number, .frame = playback->view};
    hx_bytes bytes;
    HX_TRY(hx_encoder_encode(encoder, encoding, &seen, &bytes, err));
    return show(playback, output, elapsed, bytes, err);
}

void hx_playback_stop(hx_playback *playback)
{
    if (playback->output != NULL) {
        (void)send(playback->output, SHOW_CURSOR, NULL);
        hx_signals_return_terminal();
    }
    hx_frame_destroy(playback->view);
    *playback = (hx_playback){0};
}
