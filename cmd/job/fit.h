/* Fitting the picture to the terminal that shows it. */
#ifndef HX_CMD_JOB_FIT_H
#define HX_CMD_JOB_FIT_H

#include "cmd/options/options.h"
#include "cmd/os/terminal.h"

/* A sentence on what is less than the best, why, and how to override it; or nothing. */
typedef struct hx_downshifts {
    char text[256];
} hx_downshifts;

/* `id` is --color or --glyphs. Without a reason, nothing is added. */
void hx_downshifts_add(hx_downshifts *note, hx_option_id id, int chosen, const char *reason);
/* Gives `style` the best colour and glyphs that the terminal can show, where no option chose. */
hx_downshifts hx_fit_style(const hx_options *options, const hx_answers *answers, hx_style *style);

/* Gives size, colour and glyphs, where no option did, the best that the terminal can show, and
 * says so if that is less than usual. */
void hx_fit_to_terminal(hx_options *options, int terminal);
/* Warns if the window will wrap the rows, or scroll a picture that `moves`. */
void hx_fit_check_window(const hx_options *options, int terminal, bool moves);
/* Fills `part` with the cells of a frame, at least as large, that lie around a point. The point is
 * given in half cells. */
void hx_fit_part(hx_frame *part, const hx_frame *frame, int32_t across, int32_t down);

#endif
