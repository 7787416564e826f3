/* Goldens that this suite wrote for cases that it no longer has. */
#ifndef HX_CMD_COMMANDS_GOLDEN_STALE_H
#define HX_CMD_COMMANDS_GOLDEN_STALE_H

#include "cmd/commands/golden/run.h"

typedef hx_status hx_stale_visitor(void *context, const char *name, const char *path,
                                   hx_error *err);

/* In byte order, judged against the whole suite. A copy under another name is the user's own. */
hx_status hx_visit_stale(const hx_golden_run *run, hx_stale_visitor *visit, void *context,
                         hx_error *err);
/* The same, for removing them: if there are any, it first makes sure that every case of the suite
 * loads, chosen or not, and otherwise says so and visits none. */
hx_status hx_visit_prunable(hx_golden_run *run, hx_stale_visitor *visit, void *context,
                            hx_error *err);
/* One that another shard has just removed counts as removed. */
hx_status hx_remove_stale(const char *path, hx_error *err);

#endif
