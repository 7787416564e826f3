/* What can be done with a loaded suite. */
#ifndef HX_CMD_COMMANDS_GOLDEN_VERBS_H
#define HX_CMD_COMMANDS_GOLDEN_VERBS_H

#include "cmd/commands/commands.h"
#include "cmd/commands/golden/trial.h"

/* `result` counts only if it succeeds. */
typedef hx_status hx_golden_verb(hx_golden_run *run, hx_exit *result, hx_error *err);

hx_golden_verb hx_golden_check, hx_golden_update, hx_golden_review;

#endif
