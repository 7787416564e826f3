/* The three glances from one entrance. */
#ifndef HX_LEVEL_AUDIT_GLANCE_H
#define HX_LEVEL_AUDIT_GLANCE_H

#include "render/level/audit/auditor.h"

/* How a subject fared at its best, in the style in which that was worst. */
typedef struct hx_reading {
    hx_cause cause;
    hx_fixed measured, required;
    int32_t light_level;
    hx_shot shot;
    int32_t style, failing_styles;
} hx_reading;

static inline bool hx_cause_is_error(hx_cause cause)
{
    return cause > HX_BEHIND_SOMETHING && cause != HX_READS;
}

typedef struct hx_glances {
    const hx_scene *scene; /* with the entrance's door as it was given */
    const hx_entrance *entrance;
    const uint32_t *subjects;
    size_t count;
    hx_reading *readings; /* for each subject */
    /* If given, takes what breaks honest-darkness; see hx_check_honesty. */
    hx_verdict *verdict;
    size_t since;
    hx_micros time; /* of the first glance */
} hx_glances;

/* A subject's reading does not depend on which others are judged with it. */
hx_status hx_glance(hx_auditor *auditor, const hx_glances *glances, hx_error *err);

/* Where the player stands and faces, in numbers that are short to write. */
hx_pose hx_entrance_pose(const hx_entrance *entrance);
/* The nearest whole centimetre. */
hx_fixed hx_tidy_length(hx_fixed metres);

#endif
