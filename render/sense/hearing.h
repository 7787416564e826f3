/* The one judgement of what is heard. Sound spreads through all that does not block it, and loses
 * loudness with distance, at corners and in grates. It needs no frame. Places are in voxels. */
#ifndef HX_SENSE_HEARING_H
#define HX_SENSE_HEARING_H

#include "render/query/space.h"

typedef struct hx_heard {
    hx_fixed loudness; /* what is left at the ear; 0 if it is not heard */
    /* Where it seems to come from: its source, or the grate or opening that it last came through.
     */
    hx_vec3 from;
    bool round_corner, through_grate;
} hx_heard;

/* Room to search in, and a memory of the last few routes, which never changes an answer. */
typedef struct hx_hearing hx_hearing;

/* NULL if memory is short. */
hx_hearing *hx_hearing_create(const hx_allocator *allocator);
void hx_hearing_destroy(hx_hearing *hearing);
/* Call it whenever the world or its unit has changed. */
void hx_hearing_forget(hx_hearing *hearing);

/* The most that can be left of a loudness between two places: what open air would leave. */
hx_fixed hx_loudness_in_the_open(hx_fixed unit_m, hx_vec3 source, int32_t loudness, hx_vec3 ear);
/* Allocates nothing, and takes a bounded time: a sound whose way round is too hard to find is not
 * heard. */
hx_heard hx_hear(hx_hearing *hearing, const hx_space *space, hx_fixed unit_m, hx_vec3 source,
                 int32_t loudness, hx_vec3 ear);

#endif
