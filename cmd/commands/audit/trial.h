/* One level's audit, from its file to its case. */
#ifndef HX_CMD_COMMANDS_AUDIT_TRIAL_H
#define HX_CMD_COMMANDS_AUDIT_TRIAL_H

#include "cmd/load/claims.h"
#include "cmd/options/options.h"
#include "cmd/os/input.h"
#include "formats/baseline.h"
#include "render/audit.h"

#include <stdatomic.h>

/* What every level of a run is judged by. */
typedef struct hx_docket {
    const hx_options *options;
    hx_audit_config config;
    hx_baseline baseline;
    hx_claims claims;
    bool wants_pictures;
    atomic_bool page_is_full;
} hx_docket;

/* Zero it, and set the first five, to start. */
typedef struct hx_level_trial {
    hx_docket *docket;
    const char *name;
    const char *map;   /* or NULL */
    const char *label; /* the name, and after a colon any map */
    int64_t index;

    hx_scene *scene;
    hx_rooms *rooms;
    size_t room_count;
    size_t maps_left_out;
    hx_verdict verdict;
    hx_case result;
    hx_status status;
    hx_error err;
} hx_level_trial;

/* What a thread keeps from one level to the next. Zero it to start. */
typedef struct hx_judge {
    hx_auditor *auditor;
} hx_judge;

void hx_judge_release(void *judge);

/* What a baseline in that file calls the case. */
hx_status hx_name_in_baseline(const char *baseline, const hx_case *tested, hx_file_name *name,
                              hx_error *err);

/* Loads the level and finds its rooms. */
void hx_level_trial_open(hx_level_trial *trial);
/* Judges it on that many threads, and leaves only `result`. */
void hx_level_trial_hold(hx_level_trial *trial, hx_judge *judge, int32_t threads);
void hx_level_trial_release(hx_level_trial *trial);

#endif
