/* The part of a frame's stats that the report has too. */
#ifndef HX_FORMATS_REPORT_STATS_H
#define HX_FORMATS_REPORT_STATS_H

#include "formats/report.h"
#include "formats/report/printer.h"

/* A line of a JSON object's members, with a comma after it. None of them depends on the clock. */
void hx_print_drops(hx_printer *out, const hx_stats *stats);

#endif
