/* What golden, audit and merge share: choosing cases by --filter and --shard, and writing the
 * reports that --json, --junit, --html and --github ask for. */
#ifndef HX_CMD_BATCH_REPORTS_H
#define HX_CMD_BATCH_REPORTS_H

#include "cmd/load/claims.h"
#include "cmd/options/options.h"

/* Empty results, with room for pictures only if a report will hold them. */
hx_results hx_reports_begin(const hx_options *options, hx_check check);
/* Whether a name matches any --filter, or there is none. */
bool hx_is_selected(const hx_options *options, const char *name);

/* Refuses "--json FILE", where "--json=FILE" was meant. */
hx_status hx_reports_check_operands(const hx_options *options, hx_error *err);
/* The same, and before the work is done, a report that would land on an input or on another. */
hx_status hx_reports_claim(const hx_options *options, hx_claims *claims, hx_error *err);
/* Also writes the summary: to standard output, or to standard error if a report has taken that. */
hx_status hx_reports_write(const hx_options *options, const hx_results *results, hx_error *err);
/* Writes each of the case's pictures that has a `file`, making its folder if need be. Call it
 * before hx_results_add, which may leave pictures out. */
hx_status hx_reports_save_pictures(const hx_case *tested, hx_error *err);

#endif
