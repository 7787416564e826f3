/* A call's answer as an HTTP response. */
#include "cmd/os/machine.h"
#include "cmd/service/front.h"
#include "cmd/service/tags.h"

enum { STREAM_BLOCK_BYTES = 32768 };

/* A sequence that fails on the way is broken off, so that no client takes it for whole. */
static ssize_t read_stream(void *context, uint64_t position, char *block, size_t capacity)
{
    (void)position;
    hx_peer *peer = context;
    if (peer->turn == HX_CREWS_TURN || peer->turn == HX_CLOCKS_TURN) {
        return 0;
    }
    hx_call *call = peer->call;
    if (call == NULL || call->status != MHD_HTTP_OK) {
        return MHD_CONTENT_READER_END_WITH_ERROR;
    }
    /* While nothing in the picture changes, no failed write can show that nobody is watching. */
    if (call->reply.size == 0 && call->has_more && hx_peer_has_left(peer)) {
        return MHD_CONTENT_READER_END_WITH_ERROR;
    }
    const size_t left = call->reply.size - peer->sent;
    if (left == 0) {
        return call->has_more && hx_peer_hand_over(peer) ? 0 : MHD_CONTENT_READER_END_OF_STREAM;
    }
    const size_t size = left < capacity ? left : capacity;
    memcpy(block, call->reply.data + peer->sent, size);
    peer->sent += size;
    return (ssize_t)size;
}

static bool add_headers(struct MHD_Response *response, const hx_peer *peer)
{
    static const char workbench_policy[] =
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'";
    const hx_call *call = peer->call;
    const hx_tag tag = hx_tag_of(call->fingerprint);
    const unsigned status = call->status;
    const bool is_page = call->type != NULL && strncmp(call->type, "text/html", 9) == 0;
    const char *const headers[][2] = {
        {MHD_HTTP_HEADER_CONTENT_TYPE, call->type},
        {MHD_HTTP_HEADER_ETAG, call->has_tag ? tag.text : NULL},
        {MHD_HTTP_HEADER_CACHE_CONTROL, call->has_tag ? "private, no-cache" : "no-store"},
        {"X-Content-Type-Options", "nosniff"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"Content-Security-Policy", is_page ? workbench_policy : NULL},
        {"Hexrender-Warning", call->warning.message[0] != '\0' ? call->warning.message : NULL},
        {MHD_HTTP_HEADER_WWW_AUTHENTICATE, status == MHD_HTTP_UNAUTHORIZED ? "Bearer" : NULL},
        {MHD_HTTP_HEADER_ALLOW,
         status == MHD_HTTP_METHOD_NOT_ALLOWED ? peer->allowed_methods : NULL},
        {MHD_HTTP_HEADER_RETRY_AFTER, status == MHD_HTTP_SERVICE_UNAVAILABLE ? "1" : NULL},
        {MHD_HTTP_HEADER_CONNECTION, peer->front->is_stopping ? "close" : NULL},
    };
    for (size_t i = 0; i < HX_COUNT(headers); i++) {
        if (headers[i][1] != NULL &&
            MHD_add_response_header(response, headers[i][0], headers[i][1]) != MHD_YES) {
            return false;
        }
    }
    return true;
}

enum MHD_Result hx_respond(hx_peer *peer)
{
    hx_call *call = peer->call;
    struct MHD_Response *response =
        call->has_more ? MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, STREAM_BLOCK_BYTES,
                                                           read_stream, peer, NULL)
                       : MHD_create_response_from_buffer(call->reply.size, call->reply.data,
                                                         MHD_RESPMEM_PERSISTENT);
    if (response == NULL) {
        return MHD_NO;
    }
    const enum MHD_Result result =
        add_headers(response, peer) ? MHD_queue_response(peer->connection, call->status, response)
                                    : MHD_NO;
    MHD_destroy_response(response);
    hx_metrics_count(&peer->front->metrics, peer->endpoint != NULL ? peer->endpoint : "none",
                     call->status, hx_clock_now() - peer->began);
    return result;
}
