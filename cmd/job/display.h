/* Which options go with which display. */
#ifndef HX_CMD_JOB_DISPLAY_H
#define HX_CMD_JOB_DISPLAY_H

#include "cmd/options/options.h"

/* Refuses a way of drawing that the display does not have. */
hx_status hx_display_check_style(const hx_options *options, hx_error *err);
/* The same, and what makes no sense for the outputs. */
hx_status hx_display_check(const hx_options *options, hx_error *err);
/* False if outputs are named, and all are made from a display's pixels. */
bool hx_display_wants_cells(const hx_options *options);

#endif
