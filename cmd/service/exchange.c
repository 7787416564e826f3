/* A request, from its headers and body to the call that answers it. */
#include "cmd/os/machine.h"
#include "cmd/service/front.h"
#include "cmd/service/pages.h"
#include "cmd/service/query.h"
#include "formats/text.h"

#include <string.h>

/* All the bodies that are held at once, as a multiple of the largest. */
enum { BODIES_HELD = 16 };

static size_t largest_body(const hx_front *front)
{
    return (size_t)front->options->body_kib << 10;
}

static void refuse_as_too_large(const hx_front *front, hx_call *call)
{
    hx_call_refuse(call, MHD_HTTP_CONTENT_TOO_LARGE,
                   "the body is larger than the %lld KiB that the service allows (--max-body)",
                   (long long)front->options->body_kib);
}

static hx_status give_health(hx_call *call, hx_error *err)
{
    return hx_call_give_json(call,
                             json_pack("{s:s, s:s, s:i}", "status", "ok", "version", HX_VERSION,
                                       "look_revision", HX_LOOK_REVISION),
                             err);
}

/* What needs no worker is answered here, however busy they all are. */
static hx_status prepare(hx_peer *peer, const char *path, const hx_page *page, hx_error *err)
{
    hx_call *call = peer->call;
    if (call->endpoint != NULL) {
        return hx_query_read(call, peer->connection, path, err);
    }
    call->status = MHD_HTTP_OK;
    return page != NULL ? hx_page_write(page, call, err)
           : strcmp(path, "/health") == 0
               ? give_health(call, err)
               : hx_metrics_write(&peer->front->metrics, peer->front->crew, call, err);
}

static void read_headers(hx_peer *peer, const char *path, const char *method)
{
    hx_front *front = peer->front;
    hx_call *call = peer->call;
    const hx_page *page = hx_page_at(path);
    const bool is_health = strcmp(path, "/health") == 0;
    call->fingerprint = front->edition;
    call->endpoint = hx_endpoint_for(path);
    peer->endpoint = call->endpoint != NULL          ? call->endpoint->name
                     : page != NULL                  ? "workbench"
                     : is_health                     ? "health"
                     : strcmp(path, "/metrics") == 0 ? "metrics"
                                                     : NULL;
    hx_guard_check(&front->guard, peer->connection, page != NULL || is_health, call);
    if (front->is_stopping) {
        hx_call_refuse(call, MHD_HTTP_SERVICE_UNAVAILABLE, HX_STOPPING);
    }
    if (peer->endpoint == NULL) {
        hx_call_refuse(call, MHD_HTTP_NOT_FOUND,
                       "there is nothing at this address; try /scenes, or /render/PATH");
    }
    const bool takes_body = call->endpoint != NULL && call->endpoint->subject == HX_OF_BODY;
    peer->allowed_methods = takes_body ? "POST" : "GET, HEAD";
    if (takes_body ? strcmp(method, "POST") != 0
                   : strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0) {
        hx_call_refuse(call, MHD_HTTP_METHOD_NOT_ALLOWED, "this address takes %s",
                       takes_body ? "POST, with a scene as the body; for a file, GET /render/PATH"
                                  : "GET");
    }
    hx_error err;
    if (call->status == 0 && prepare(peer, path, page, &err) != HX_OK) {
        hx_call_fail(call, &err);
    }
}

/* A refusal does not wait for the body, at the price of the connection. */
static enum MHD_Result begin(hx_peer *peer, const char *path, const char *method)
{
    hx_front *front = peer->front;
    front->unanswered++;
    peer->began = hx_clock_now();
    peer->call = hx_call_create(front->options, front->cache);
    if (peer->call == NULL) {
        return MHD_NO;
    }
    read_headers(peer, path, method);
    const char *declared = MHD_lookup_connection_value(peer->connection, MHD_HEADER_KIND,
                                                       MHD_HTTP_HEADER_CONTENT_LENGTH);
    int64_t length = 0;
    if (declared != NULL && hx_parse_integer(declared, &length) &&
        length > (int64_t)largest_body(front)) {
        refuse_as_too_large(front, peer->call);
    }
    return length > 0 && peer->call->status >= MHD_HTTP_BAD_REQUEST ? hx_respond(peer) : MHD_YES;
}

/* ---- Bodies ---------------------------------------------------------------------------------- */

/* The upload that has taken longest gives way first. The newest, `last`, always can. */
static void make_room_for_bodies(hx_peer *last)
{
    hx_front *front = last->front;
    while (front->body_bytes > BODIES_HELD * largest_body(front) && last->body_bytes > 0) {
        hx_peer *slowest = last;
        for (hx_peer *peer = TAILQ_FIRST(&front->peers); peer != NULL;
             peer = TAILQ_NEXT(peer, link)) {
            if (peer->turn == HX_CLIENTS_TURN && peer->body_bytes > 0 && peer->call != NULL &&
                peer->call->status == 0 && peer->began < slowest->began) {
                slowest = peer;
            }
        }
        hx_peer_drop_body(slowest);
        hx_call_refuse(slowest->call, MHD_HTTP_SERVICE_UNAVAILABLE,
                       "the service has no room for more bodies just now; try again");
    }
}

/* No answer can be sent in the midst of a body, so the rest of a refused one is thrown away. */
static void take_body(hx_peer *peer, const char *data, size_t size)
{
    hx_call *call = peer->call;
    hx_error err;
    if (call->status != 0 || call->endpoint->subject != HX_OF_BODY) {
        return;
    }
    if (size > largest_body(peer->front) - call->body.size) {
        refuse_as_too_large(peer->front, call);
        hx_peer_drop_body(peer);
    } else if (hx_buffer_append(&call->body, data, size, &err) != HX_OK) {
        hx_call_fail(call, &err);
    } else {
        peer->body_bytes += size;
        peer->front->body_bytes += size;
        make_room_for_bodies(peer);
    }
}

/* ---- libmicrohttpd's calls ------------------------------------------------------------------- */

enum MHD_Result hx_exchange_advance(void *front, struct MHD_Connection *connection,
                                    const char *path, const char *method, const char *version,
                                    const char *upload, size_t *upload_size, void **context)
{
    (void)front, (void)version;
    hx_peer *peer = *context;
    if (peer == NULL) {
        *context = peer =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
        return peer != NULL ? begin(peer, path, method) : MHD_NO;
    }
    hx_call *call = peer->call;
    if (call == NULL) {
        return MHD_NO;
    }
    if (*upload_size > 0) {
        take_body(peer, upload, *upload_size);
        *upload_size = 0;
        return MHD_YES;
    }
    if (call->status == 0 && call->endpoint->subject == HX_OF_BODY && call->body.size == 0) {
        hx_call_refuse(call, MHD_HTTP_BAD_REQUEST, "send a scene as the body");
    }
    return call->status == 0 && hx_peer_hand_over(peer) ? MHD_YES : hx_respond(peer);
}

void hx_exchange_end(void *front, struct MHD_Connection *connection, void **context,
                     enum MHD_RequestTerminationCode reason)
{
    (void)connection, (void)reason;
    hx_front *own = front;
    hx_peer *peer = *context;
    if (peer == NULL) {
        return;
    }
    own->unanswered--;
    own->metrics.streams -= peer->is_streaming;
    peer->is_streaming = false;
    if (peer->turn == HX_CREWS_TURN) {
        atomic_store(&peer->call->is_abandoned, true);
        peer->call = NULL;
    }
    hx_peer_drop_body(peer);
    hx_call_destroy(peer->call);
    peer->call = NULL;
    hx_peer_await_client(peer);
    *context = NULL;
}
