/* The findings that a team has accepted, so that only new ones fail an audit. */
#ifndef HX_FORMATS_BASELINE_H
#define HX_FORMATS_BASELINE_H

#include "formats/results.h"

typedef struct hx_accepted {
    const char *scene, *rule, *subject;
    hx_severity severity;
} hx_accepted;

/* Zero it to start, and release it even after a failure. */
typedef struct hx_baseline {
    hx_arena strings;
    HX_ARRAY(hx_accepted) entries;
} hx_baseline;

hx_status hx_baseline_read(hx_baseline *baseline, const hx_file *file, hx_error *err);
/* For one that was read. An accepted warning does not cover the error that it has since become. */
bool hx_baseline_accepts(const hx_baseline *baseline, hx_accepted finding);
/* Copies the strings. */
hx_status hx_baseline_add(hx_baseline *baseline, hx_accepted finding, hx_error *err);
/* JSON, sorted and one entry a line, so that a change to it is easy to review. */
hx_status hx_baseline_write(hx_baseline *baseline, hx_sink sink, hx_error *err);
void hx_baseline_release(hx_baseline *baseline);

#endif
