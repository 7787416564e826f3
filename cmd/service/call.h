/* One request and its answer. It belongs to the front and to a worker in turn. */
#ifndef HX_CMD_SERVICE_CALL_H
#define HX_CMD_SERVICE_CALL_H

#include "cmd/job/writer.h"
#include "cmd/service/cache.h"

#include <jansson.h>
#include <stdatomic.h>

typedef struct hx_call hx_call;

/* Each has threads and a queue of its own, so that slow work never keeps a frame waiting. */
typedef enum hx_lane { HX_LANE_FRAMES, HX_LANE_LOADS, HX_LANE_LONG, HX_LANE_COUNT } hx_lane;

typedef enum hx_subject { HX_OF_NOTHING, HX_OF_FILE, HX_OF_BODY } hx_subject;

/* The parameters that are not options. */
enum { HX_TAKES_FORMAT = 1, HX_TAKES_CELL = 2, HX_TAKES_MOVE = 4 };

typedef struct hx_endpoint {
    const char *name; /* the first part of the URL's path */
    hx_subject subject;
    unsigned option_groups, parameters;
    hx_lane lane;
    /* Adds to the reply. It is called again for as long as it sets `has_more`. */
    hx_status (*work)(hx_call *call, hx_error *err);
} hx_endpoint;

/* A sequence between one slice of its frames and the next. */
typedef struct hx_showing {
    hx_request request;
    hx_writer writer;
    int64_t next;
    hx_micros began;
    bool eye_moved;
} hx_showing;

struct hx_call {
    const hx_service_options *limits;
    hx_cache *cache;

    /* What was asked. */
    const hx_endpoint *endpoint;
    hx_arena strings;
    const char *name; /* the scene's */
    hx_options options;
    hx_option_id format;
    bool unpaced, has_pair;
    int64_t pair[2]; /* a cell, or a move in Q16.16 metres */
    hx_buffer body;
    const char *known_tags;
    uint64_t fingerprint; /* of the URL, and then of the files too */

    /* Its way through the crew. */
    hx_lane lane;
    hx_call *next;
    struct hx_peer *peer; /* the front's alone */
    atomic_bool is_abandoned;

    /* What it works from. */
    hx_cached *cached;
    hx_scene *scene; /* with the doors open */
    hx_path *path;
    hx_stand *stand;
    hx_showing showing;

    /* The answer. */
    unsigned status; /* 0 so far: it is to be queued again, in `lane` */
    const char *type;
    hx_buffer reply;
    bool has_tag, has_more;
    hx_micros due, spent; /* when the next slice is wanted; on all so far */
    uint64_t frames;      /* in this slice */
    hx_error warning;
};

/* NULL if memory is short. */
hx_call *hx_call_create(const hx_service_options *limits, hx_cache *cache);
void hx_call_destroy(hx_call *call);
/* Does its work, or the next slice of it. */
void hx_call_run(hx_call *call);

/* Answers with an error in JSON, unless it already has one. */
void hx_call_refuse(hx_call *call, unsigned status, const char *format, ...) HX_PRINTF(3);
void hx_call_fail(hx_call *call, const hx_error *err);
/* Takes over `value`, which is NULL if memory was short. */
hx_status hx_call_give_json(hx_call *call, json_t *value, hx_error *err);

/* The endpoints' work. */
hx_status hx_serve_render(hx_call *call, hx_error *err);
hx_status hx_serve_cell(hx_call *call, hx_error *err);
hx_status hx_serve_walk(hx_call *call, hx_error *err);
hx_status hx_serve_info(hx_call *call, hx_error *err);
hx_status hx_serve_audit(hx_call *call, hx_error *err);
hx_status hx_serve_scenes(hx_call *call, hx_error *err);

/* Fills `stand`, until this slice of its work is done. */
hx_status hx_call_borrow_stand(hx_call *call, hx_error *err);
hx_status hx_call_admit_frames(const hx_call *call, int64_t frames, hx_error *err);
/* Fills `showing.request`, if its frames are within the limit. */
hx_status hx_call_plan(hx_call *call, hx_error *err);

#define HX_JSON_TYPE "application/json"
#define HX_TEXT_TYPE "text/plain; charset=utf-8"

#endif
