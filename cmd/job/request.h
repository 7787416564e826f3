/* Options, a scene and perhaps a path, made into frames. Nothing here writes an output. */
#ifndef HX_CMD_JOB_REQUEST_H
#define HX_CMD_JOB_REQUEST_H

#include "cmd/job/aim.h"
#include "cmd/job/timeline.h"
#include "formats/report.h"

#include <stdatomic.h>

/* It points to what it was planned from. Any number of threads may draw it. */
typedef struct hx_request {
    const hx_options *options;
    const char *label; /* names the scene in messages and reports */
    hx_timeline timeline;
    hx_aim aim;
    uint64_t serial;                /* requests that have the same are of one sequence */
    const atomic_bool *is_unwanted; /* or NULL; once it is set, playing the past fails */
} hx_request;

/* `path` may be NULL; the timeline is hx_timeline_plan's for the same options and path. */
hx_status hx_request_plan(const hx_options *options, const hx_scene *scene, const char *label,
                          const hx_path *path, const hx_timeline *timeline, hx_request *request,
                          hx_error *err);
hx_status hx_request_check_wanted(const hx_request *request, hx_error *err);

/* One thread's renderer and frame, kept from request to request and made afresh when one needs
 * another size or kernel. Zero it to start. */
typedef struct hx_easel {
    int32_t extra_threads; /* that share in each frame; the options' own count is not used */
    bool stays_warm;       /* more requests for the scene will follow, and repay any set-up */
    hx_renderer_config config;
    hx_allocator *pages;
    hx_renderer *renderer;
    hx_frame *frame;
    /* What a renderer that amortises, or has a budget, goes on to without a replay. */
    uint64_t serial;
    int64_t next_number;
    hx_governor governor;
} hx_easel;

/* About what an easel takes before it is given a scene. */
size_t hx_easel_bytes(const hx_renderer_config *config);
/* Readies `renderer` and `frame` for a caller that traces and presents by itself. */
hx_status hx_easel_fit(hx_easel *easel, const hx_request *request, hx_error *err);
/* The same for a caller that has no request. */
hx_status hx_easel_configure(hx_easel *easel, hx_renderer_config config, hx_error *err);
/* Draws one frame of the timeline. `drawn` lasts until the easel's next call. */
hx_status hx_easel_draw(hx_easel *easel, const hx_request *request, int64_t number,
                        hx_drawn_frame *drawn, hx_error *err);
void hx_easel_release(hx_easel *easel);

#endif
