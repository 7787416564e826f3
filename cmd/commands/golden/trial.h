/* Drawing one case and holding it against its golden. It writes nothing, so any thread may. */
#ifndef HX_CMD_COMMANDS_GOLDEN_TRIAL_H
#define HX_CMD_COMMANDS_GOLDEN_TRIAL_H

#include "cmd/commands/golden/run.h"
#include "cmd/job/request.h"

/* What a thread keeps from case to case. Zero it to start. */
typedef struct hx_desk {
    hx_easel easel;
    const char *scene_name;
    hx_import_options import;
    hx_scene *scene;
    hx_ansi *ansi;
    int32_t ansi_columns, ansi_rows;
    hx_buffer head, frames; /* of the file that the latest case would have */
} hx_desk;

void hx_desk_release(void *desk);

typedef enum hx_standing {
    HX_GOLDEN_SAME,
    HX_GOLDEN_DATED, /* the same cells, under another revision, name or list of marks */
    HX_GOLDEN_DIFFERS,
    HX_GOLDEN_MISSING,
    HX_GOLDEN_DAMAGED,
    HX_GOLDEN_FOREIGN,  /* the file in its place is not this suite's to replace */
    HX_GOLDEN_UNJUDGED, /* the case did not load */
} hx_standing;

/* It lasts until its desk is next used. */
typedef struct hx_trial {
    const hx_chosen_case *chosen;
    hx_standing standing;
    hx_error problem; /* for the last three standings */
    hx_file_name path;
    hx_path *camera_path;
    hx_request request;
    hx_golden expected, actual;
    hx_golden_diff diff;
    /* What to show of a failure: expected, actual and difference, each NULL if there is none. */
    const hx_frame *pictures[3];
    hx_frame *difference;
} hx_trial;

extern const char *const hx_trial_picture_names[3];

void hx_trial_hold(hx_golden_run *run, hx_desk *desk, const hx_chosen_case *chosen,
                   hx_trial *trial);
/* Only its first step, for a trial that is zeroed but for `chosen`. */
hx_status hx_trial_load(hx_golden_run *run, hx_desk *desk, hx_trial *trial, hx_error *err);
void hx_trial_release(hx_trial *trial);

/* The result, without pictures. */
hx_case hx_trial_result(const hx_trial *trial);
/* The file that would accept what was drawn. Fails if it must not be written. Not for a case
 * that is the same. */
hx_status hx_trial_golden(const hx_trial *trial, const hx_desk *desk, hx_buffer *file,
                          hx_error *err);

#endif
