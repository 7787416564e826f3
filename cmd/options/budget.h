/* The value of --budget. */
#ifndef HX_CMD_OPTIONS_BUDGET_H
#define HX_CMD_OPTIONS_BUDGET_H

#include "render/hexrender.h"

/* "-" is the small machine's caps, and "sectors=12,work=2000" is those with two of them changed. */
hx_status hx_budget_parse(const char *text, hx_budget *budget, hx_error *err);

#endif
