/* The audit, for a caller that is not the command line. */
#ifndef HX_CMD_COMMANDS_AUDIT_AUDIT_H
#define HX_CMD_COMMANDS_AUDIT_AUDIT_H

#include "cmd/options/options.h"

#include <stdatomic.h>

/* Sends what `audit --json` would print, working on this thread alone. Once `is_unwanted` is set,
 * it judges no further level. */
hx_status hx_audit_as_json(const hx_options *options, const atomic_bool *is_unwanted, hx_sink sink,
                           hx_error *err);

#endif
