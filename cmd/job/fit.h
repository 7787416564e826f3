/* Fitting the picture to the terminal that shows it. */
#ifndef HX_CMD_JOB_FIT_H
#define HX_CMD_JOB_FIT_H

#include "cmd/options/options.h"

/* Gives size, colour and glyphs, where no option did, the best that the terminal can show, and
 * says so if that is less than usual. */
void hx_fit_to_terminal(hx_options *options, int terminal);
/* Warns if the window will wrap the rows, or scroll a picture that `moves`. */
void hx_fit_check_window(const hx_options *options, int terminal, bool moves);

#endif
