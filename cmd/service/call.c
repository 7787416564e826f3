#include "cmd/service/call.h"

#include "cmd/job/doors.h"
#include "cmd/job/ear.h"
#include "cmd/load/load.h"
#include "cmd/os/machine.h"
#include "cmd/os/message.h"
#include "cmd/service/json.h"
#include "cmd/service/kinds.h"
#include "cmd/service/tags.h"
#include "formats/read.h"
#include "render/base/fixed.h"

#include <microhttpd.h>
#include <stdarg.h>

hx_call *hx_call_create(const hx_service_options *limits, hx_cache *cache)
{
    hx_call *call = hx_allocate(NULL, 1, sizeof *call);
    if (call != NULL) {
        call->limits = limits;
        call->cache = cache;
        call->options = hx_options_defaults();
        call->format = HX_OPTION_ANSI;
    }
    return call;
}

hx_status hx_call_borrow_stand(hx_call *call, hx_error *err)
{
    if (call->stand == NULL) {
        call->stand = hx_cache_borrow_stand(call->cache, call->cached, &call->options);
    }
    return call->stand != NULL ? HX_OK : hx_fail_memory(err);
}

static void return_stand(hx_call *call)
{
    if (call->stand != NULL) {
        hx_cache_return_stand(call->cache, call->cached, call->stand);
        call->stand = NULL;
    }
}

void hx_call_destroy(hx_call *call)
{
    if (call != NULL) {
        hx_writer_release(&call->showing.writer);
        return_stand(call);
        hx_path_destroy(call->path);
        hx_scene_destroy(call->scene);
        hx_cache_let_go(call->cache, call->cached);
        hx_buffer_release(&call->reply);
        hx_buffer_release(&call->body);
        hx_options_release(&call->options);
        hx_arena_release(&call->strings);
        hx_release(NULL, call);
    }
}

/* ---- Answers --------------------------------------------------------------------------------- */

hx_status hx_call_give_json(hx_call *call, json_t *value, hx_error *err)
{
    call->type = HX_JSON_TYPE;
    return hx_json_print(value, &call->reply, err);
}

void hx_call_refuse(hx_call *call, unsigned status, const char *format, ...)
{
    if (call->status >= MHD_HTTP_BAD_REQUEST) {
        return;
    }
    char message[HX_LONGEST_LINE];
    va_list arguments;
    va_start(arguments, format);
    hx_format_escaped(message, sizeof message, format, arguments);
    va_end(arguments);
    hx_json_forget_failures();
    call->status = status;
    call->reply.size = 0;
    call->has_more = call->has_tag = false;
    (void)hx_call_give_json(call, json_pack("{s:s, s:i}", "error", message, "status", (int)status),
                            NULL);
}

void hx_call_fail(hx_call *call, const hx_error *err)
{
    hx_call_refuse(call,
                   err->status == HX_ERROR_USAGE    ? MHD_HTTP_BAD_REQUEST
                   : err->status == HX_ERROR_LIMIT  ? MHD_HTTP_CONTENT_TOO_LARGE
                   : err->status == HX_ERROR_MEMORY ? MHD_HTTP_INTERNAL_SERVER_ERROR
                                                    : MHD_HTTP_UNPROCESSABLE_CONTENT,
                   "%s", err->message);
}

/* ---- Inputs ---------------------------------------------------------------------------------- */

/* A file of another kind is as absent as one outside the root. */
static hx_status must_find(hx_call *call, hx_status status, const hx_error *err)
{
    if (status != HX_OK && status != HX_ERROR_MEMORY) {
        hx_call_refuse(call, MHD_HTTP_NOT_FOUND, "%s", err->message);
    }
    return status;
}

static hx_status load_scene(hx_call *call, hx_error *err)
{
    const hx_import_options *import = &call->options.import;
    const hx_bytes text = hx_buffer_bytes(&call->body);
    const bool is_posted = call->endpoint->subject == HX_OF_BODY;
    if (!is_posted) {
        HX_TRY(must_find(call, hx_check_scene_file(call->name, err), err));
    }
    if (import->iwad != NULL) {
        HX_TRY(must_find(call, hx_check_scene_file(import->iwad, err), err));
    }
    if (hx_cache_is_overdrawn(call->cache)) {
        hx_call_refuse(
            call, MHD_HTTP_SERVICE_UNAVAILABLE,
            "the scenes in use take all the memory that there is for them (--cache); try again");
        return hx_fail_memory(err);
    }
    hx_cached *loaded = NULL;
    HX_TRY(hx_cache_load(call->cache, call->name, is_posted ? &text : NULL, import, &loaded, err));
    call->cached = loaded;
    return HX_OK;
}

static hx_status load_path(hx_call *call, hx_error *err)
{
    HX_TRY(must_find(call, hx_root_check(call->options.path, hx_is_path_name, err), err));
    hx_claims files = {0};
    const hx_status status = hx_load_path(call->options.path, &files, &call->path, err);
    call->fingerprint = hx_claims_fingerprint(&files, call->fingerprint);
    hx_claims_release(&files);
    return status;
}

/* Leaves `scene` NULL if the call must first go to another lane. */
static hx_status gather(hx_call *call, hx_error *err)
{
    const hx_endpoint *endpoint = call->endpoint;
    if (call->cached == NULL && endpoint->subject == HX_OF_FILE) {
        call->cached = hx_cache_find(call->cache, call->name, &call->options.import);
    }
    if (call->cached == NULL && call->lane == HX_LANE_FRAMES) {
        call->lane = HX_LANE_LOADS;
        return HX_OK;
    }
    if (call->cached == NULL) {
        HX_TRY(load_scene(call, err));
    }
    call->fingerprint = hx_claims_fingerprint(&call->cached->files, call->fingerprint);
    if (call->options.path != NULL) {
        HX_TRY(load_path(call, err));
    }
    /* Stats hold times, which are never the same twice. */
    call->has_tag = endpoint->subject == HX_OF_FILE && call->format != HX_OPTION_STATS;
    call->scene = hx_scene_retain(call->cached->scene);
    return hx_open_doors(&call->options, call->name, &call->scene, err);
}

/* What is heard, and a budget, play a sequence from its start, whichever frames are asked for. */
static int64_t frames_of_work(const hx_call *call, const hx_timeline *timeline)
{
    if (hx_output_is_heard(call->format) && timeline->is_sequence) {
        return 1 + hx_time_count(hx_timeline_time(timeline, timeline->last), HX_MOMENTS_A_SECOND);
    }
    return call->options.given[HX_OPTION_BUDGET] ? 1 + timeline->last : hx_timeline_count(timeline);
}

hx_status hx_call_admit_frames(const hx_call *call, int64_t frames, hx_error *err)
{
    if (frames > call->limits->frames) {
        return hx_fail(err, HX_ERROR_LIMIT,
                       "%lld frames are more than the %lld that the service allows (--max-frames)",
                       (long long)frames, (long long)call->limits->frames);
    }
    return HX_OK;
}

hx_status hx_call_plan(hx_call *call, hx_error *err)
{
    hx_timeline timeline;
    hx_request *request = &call->showing.request;
    HX_TRY(hx_timeline_plan(&call->options, call->path, &timeline, err));
    HX_TRY(hx_call_admit_frames(call, frames_of_work(call, &timeline), err));
    HX_TRY(hx_request_plan(&call->options, call->scene, call->name, call->path, &timeline, request,
                           err));
    request->is_unwanted = &call->is_abandoned;
    return HX_OK;
}

static hx_status work(hx_call *call, hx_error *err)
{
    if (call->scene == NULL && call->endpoint->subject != HX_OF_NOTHING) {
        HX_TRY(gather(call, err));
        if (call->scene == NULL) {
            return HX_OK;
        }
        if (call->has_tag && hx_tag_is_among(call->fingerprint, call->known_tags)) {
            call->status = MHD_HTTP_NOT_MODIFIED;
            return HX_OK;
        }
    }
    call->status = MHD_HTTP_OK;
    return call->endpoint->work(call, err);
}

void hx_call_run(hx_call *call)
{
    const hx_micros start = hx_clock_now();
    hx_error err;
    call->reply.size = 0;
    call->frames = 0;
    hx_json_forget_failures();
    hx_divert_messages(&call->warning);
    if (work(call, &err) != HX_OK) {
        hx_call_fail(call, &err);
    }
    hx_divert_messages(NULL);
    /* Another stand would have to play a budget's whole past again. */
    if (!call->has_more || !call->options.given[HX_OPTION_BUDGET]) {
        return_stand(call);
    }
    call->spent += hx_clock_now() - start;
}
