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

static hx_status send(hx_output *output, const char *sequence, hx_error *err)
{
    HX_TRY(hx_output_write(output, sequence, strlen(sequence), err));
    return hx_output_flush(output, err);
}

bool hx_playback_wait(hx_playback *playback, hx_time elapsed)
{
    if (playback->output == NULL) {
        return true;
    }
    hx_clock_sleep_until(playback->origin + hx_time_count(elapsed, HX_SECOND));
    if (hx_signals_take_suspension()) {
        playback->output = NULL;
    }
    return playback->output != NULL;
}

static hx_status show_first(hx_output *output, hx_bytes frame, hx_error *err)
{
    const int terminal = hx_output_terminal(output);
    (void)hx_signals_take_suspension(); /* one before now has spoiled nothing */
    hx_signals_set_farewell(terminal, RESET_COLORS SHOW_CURSOR "\n");
    HX_TRY(send(output, HIDE_CURSOR, err));
    HX_TRY(hx_output_write(output, frame.data, frame.size, err));
    /* A signal may cut a later frame short anywhere; this is the way back to below the picture. */
    HX_TRY(send(output, SAVE_POSITION, err));
    hx_signals_set_farewell(terminal, RESTORE_POSITION RESET_COLORS SHOW_CURSOR);
    return HX_OK;
}

hx_status hx_playback_show(hx_playback *playback, hx_output *output, hx_time elapsed,
                           hx_bytes frame, hx_error *err)
{
    if (playback->output != NULL) {
        HX_TRY(hx_output_write(output, frame.data, frame.size, err));
        return hx_output_flush(output, err);
    }
    *playback = (hx_playback){output, hx_clock_now() - hx_time_count(elapsed, HX_SECOND)};
    return show_first(output, frame, err);
}

void hx_playback_stop(hx_playback *playback)
{
    if (playback->output != NULL) {
        (void)send(playback->output, SHOW_CURSOR, NULL);
        hx_signals_set_farewell(-1, NULL);
        playback->output = NULL;
    }
}
