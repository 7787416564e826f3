/* What the writers of results and their reader share. */
#ifndef HX_FORMATS_REPORT_RESULTS_MODEL_H
#define HX_FORMATS_REPORT_RESULTS_MODEL_H

#include "formats/report/printer.h"
#include "formats/results.h"

enum { HX_RESULTS_VERSION = 1 };

bool hx_finding_fails(const hx_results *results, const hx_finding *finding);
bool hx_case_passes(const hx_results *results, const hx_case *tested);
/* "12 cases: 10 passed, 2 failed", and so on. */
void hx_print_tally(hx_printer *out, const hx_results *results);

typedef void hx_text_printer(hx_printer *out, const char *text);

/* Its notes and facts as plain text, each after `line_start`. */
void hx_print_evidence(hx_printer *out, const hx_evidence *evidence, const char *line_start,
                       hx_text_printer *print_text);
/* "FILE:LINE", or as much of it as is known. */
void hx_print_place(hx_printer *out, const hx_finding *finding, hx_text_printer *print_text);

#endif
