/* What a run of checks found: one model for goldens and audits, and every way of writing it. */
#ifndef HX_FORMATS_RESULTS_H
#define HX_FORMATS_RESULTS_H

#include "formats/io.h"
#include "render/base/error.h"
#include "render/base/memory.h"

/* The gravest first. */
typedef enum hx_severity { HX_SEVERITY_ERROR, HX_SEVERITY_WARNING } hx_severity;
extern const char *const hx_severity_names[];

/* Text, such as a fix, is shown in every report. A number is for programs, and only in JSON. */
typedef struct hx_fact {
    const char *name, *value;
    bool is_number;
} hx_fact;

/* A page sets pictures side by side, with a slider and a blink if two are labelled "expected" and
 * "actual". It shows one variant at a time, such as one colour vision, and has a switch. */
typedef struct hx_picture {
    const char *label;
    const char *variant; /* NULL is shown in every variant */
    const char *file;    /* where the command also saved it, or NULL */
    uint8_t *png;        /* NULL once it has been left out */
    size_t size;
} hx_picture;

typedef struct hx_evidence {
    HX_ARRAY(const char *) notes;
    HX_ARRAY(hx_fact) facts;
    HX_ARRAY(hx_picture) pictures;
} hx_evidence;

typedef struct hx_finding {
    const char *rule;
    hx_severity severity;
    const char *subject; /* an id, or NULL */
    const char *file;    /* or NULL */
    int32_t line;        /* or 0 */
    const char *message;
    hx_evidence evidence;
} hx_finding;

/* One golden, or one audited level. Any thread may build one. It copies all that it is given, and
 * remembers running out of memory, for hx_results_add to report. */
typedef struct hx_case {
    int64_t index; /* its place in the whole run, before that was cut into shards */
    const char *name, *file;
    bool broken; /* it could not be judged, for the reason that its last finding gives */
    bool starved;
    hx_evidence evidence;
    HX_ARRAY(hx_finding) findings;
    HX_ARRAY(char *) strings;
} hx_case;

hx_case hx_case_begin(int64_t index, const char *name, const char *file);
/* Harmless on a zeroed case. */
void hx_case_release(hx_case *tested);

/* `finding` gives the rule, severity, subject, file and line. */
void hx_case_find(hx_case *tested, hx_finding finding, const char *message, ...) HX_PRINTF(3);
/* Records bad input, as a finding of the rule "load". */
void hx_case_break(hx_case *tested, hx_source source, const hx_error *err);

/* These add to the latest finding or, before the first, to the case itself. */
void hx_case_note(hx_case *tested, const char *note);
void hx_case_fact(hx_case *tested, const char *name, const char *value, ...) HX_PRINTF(3);
void hx_case_number(hx_case *tested, const char *name, int64_t numerator, int64_t denominator);
/* `picture` gives the label, variant and file. */
void hx_case_picture(hx_case *tested, hx_picture picture, hx_bytes png);
void hx_case_frame(hx_case *tested, hx_picture picture, const hx_frame *frame);

/* The `number`th of `count`, from 1. Both are 0 for a whole run. */
typedef struct hx_shard {
    int32_t number, count;
} hx_shard;

enum { HX_MAX_SHARDS = 10000, HX_PICTURE_BUDGET = 32 << 20 };

typedef enum hx_check { HX_CHECK_GOLDEN, HX_CHECK_AUDIT } hx_check;
extern const char *const hx_check_names[];

/* Zero it, and set the fields down to `picture_room`, to start. */
typedef struct hx_results {
    hx_check check;
    hx_severity fail_on;
    hx_shard shard;
    size_t picture_room; /* bytes. The first picture not to fit is left out, with all after it */

    /* What shards must agree on: how many cases the whole run has, and a hash that covers their
     * names. Cases beyond that count, such as stale goldens, are the first shard's to add. */
    int64_t total;
    uint64_t fingerprint;
    HX_ARRAY(hx_case) cases;
} hx_results;

void hx_results_release(hx_results *results);
/* Counts the next case of the whole run. Gives its index if it is this shard's, or else -1. */
int64_t hx_results_deal(hx_results *results, const char *name);
/* Takes the case, leaving it zeroed. Cases come in order of index. */
hx_status hx_results_add(hx_results *results, hx_case *tested, hx_error *err);

typedef struct hx_tally {
    size_t passed, failed, broken; /* cases */
    size_t errors, warnings;       /* findings */
} hx_tally;

hx_tally hx_results_tally(const hx_results *results);

typedef hx_status hx_results_writer(hx_sink sink, const hx_results *results, hx_error *err);
hx_results_writer hx_write_results_text, hx_write_results_junit, hx_write_results_github,
    hx_write_results_html;
/* A shard's JSON holds its pictures, for the merged page. */
hx_results_writer hx_write_results_json;

/* Joins the JSON of every shard of one run, in any order, into what the whole run would have
 * given. Zero it, and set `merged.picture_room`, to start. */
typedef struct hx_merger {
    hx_results merged;
    const char **files; /* by shard; each must outlast the merger */
    int32_t shard_count;
    const char *first_file;
    HX_ARRAY(hx_case) cases;
} hx_merger;

hx_status hx_merger_add(hx_merger *merger, const hx_file *file, hx_error *err);
/* Fills `merged`, or names the shards that are missing. */
hx_status hx_merger_finish(hx_merger *merger, hx_error *err);
void hx_merger_release(hx_merger *merger);

#endif
