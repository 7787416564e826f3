/* A suite, loaded, with the cases that this run is to judge. */
#ifndef HX_CMD_COMMANDS_GOLDEN_RUN_H
#define HX_CMD_COMMANDS_GOLDEN_RUN_H

#include "cmd/batch/reports.h"
#include "formats/golden.h"

typedef struct hx_chosen_case {
    const hx_suite_case *written;
    const hx_options *options;
    int64_t index; /* among all that the filters select, in every shard */
} hx_chosen_case;

/* Zero it, and set `options`, to start. */
typedef struct hx_golden_run {
    const hx_options *options; /* the command's own */
    hx_file_name path;         /* of the suite */
    hx_suite suite;
    hx_options *case_options; /* for each of the suite's cases */
    HX_ARRAY(hx_chosen_case) chosen;
    hx_claims claims;
    hx_results results;
} hx_golden_run;

/* `name` is the suite's file or its folder. Release the run even after a failure. */
hx_status hx_golden_run_load(hx_golden_run *run, const char *name, hx_error *err);
void hx_golden_run_release(hx_golden_run *run);

/* A file that the suite names. It must be a regular one, so that no run waits on it. */
hx_status hx_suite_input(const hx_golden_run *run, const char *name, hx_file_name *path,
                         hx_error *err);
/* The golden of the case with that name. */
hx_status hx_golden_path(const hx_golden_run *run, const char *name, hx_display display,
                         hx_file_name *path, hx_error *err);

#endif
