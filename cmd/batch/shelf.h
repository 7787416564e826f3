/* The scenes of a job that threads are drawing. Each is loaded once, by the first to ask for it,
 * and let go when its last reel is made. */
#ifndef HX_CMD_BATCH_SHELF_H
#define HX_CMD_BATCH_SHELF_H

#include "cmd/job/job.h"

typedef struct hx_shelf {
    const hx_job *job;
    size_t place_count;
    struct hx_shelf_place *places;
} hx_shelf;

/* The scenes that are out at any moment must be fewer than `span` apart in the job's list. */
hx_status hx_shelf_open(hx_shelf *shelf, const hx_job *job, size_t span, hx_error *err);
void hx_shelf_close(hx_shelf *shelf);

/* Gives every thread the same request, or the same failure. */
hx_status hx_shelf_get(hx_shelf *shelf, size_t scene, hx_request *request, hx_error *err);
/* Says that one of the scene's `reels` needs it no more. */
void hx_shelf_put_back(hx_shelf *shelf, size_t scene, size_t reels);

#endif
