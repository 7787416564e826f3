/* A connection's turns and deadlines, which keep one client from holding up the others. */
#include "cmd/os/machine.h"
#include "cmd/service/front.h"

#include <errno.h>
#include <sys/socket.h>

/* Well under the usual limit of 1,024 descriptors. */
enum { MOST_PEERS = 768 };
/* libmicrohttpd does not watch a suspended connection, so the service looks this often. */
enum { GLANCE_MICROS = HX_SECOND };

void hx_peer_await(hx_peer *peer, hx_turn turn, hx_micros deadline)
{
    peer->turn = turn;
    peer->deadline = deadline;
    if (deadline < peer->front->alarm) {
        peer->front->alarm = deadline;
    }
}

void hx_peer_await_client(hx_peer *peer)
{
    if (peer->turn != HX_NOBODYS_TURN) {
        hx_peer_await(peer, HX_CLIENTS_TURN, hx_clock_now() + peer->front->options->timeout);
    }
}

static int socket_of(const hx_peer *peer)
{
    return MHD_get_connection_info(peer->connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

bool hx_peer_has_left(const hx_peer *peer)
{
    char byte = 0;
    const ssize_t got = recv(socket_of(peer), &byte, 1, MSG_PEEK | MSG_DONTWAIT);
    return got == 0 || (got < 0 && errno != EAGAIN);
}

/* libmicrohttpd then sees the end of the connection, and closes it. */
static void cut_off(hx_peer *peer)
{
    (void)shutdown(socket_of(peer), SHUT_RDWR);
    hx_peer_await(peer, HX_NOBODYS_TURN, INT64_MAX);
    peer->front->metrics.clients_cut++;
}

/* A newcomer takes the place of whoever has kept the service waiting longest. */
static void make_room(hx_front *front)
{
    hx_peer *slowest = NULL;
    for (hx_peer *peer = TAILQ_FIRST(&front->peers); peer != NULL; peer = TAILQ_NEXT(peer, link)) {
        if (peer->turn == HX_CLIENTS_TURN &&
            (slowest == NULL || peer->deadline < slowest->deadline)) {
            slowest = peer;
        }
    }
    if (slowest != NULL) {
        cut_off(slowest);
    }
}

void hx_peer_on_connection(void *front, struct MHD_Connection *connection, void **context,
                           enum MHD_ConnectionNotificationCode event)
{
    hx_front *own = front;
    hx_peer *peer = *context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        if (own->metrics.connections >= MOST_PEERS) {
            make_room(own);
        }
        *context = peer = hx_allocate(NULL, 1, sizeof *peer);
    }
    if (peer == NULL) {
        return;
    }
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        *peer = (hx_peer){.front = own, .connection = connection};
        TAILQ_INSERT_TAIL(&own->peers, peer, link);
        own->metrics.connections++;
        hx_peer_await_client(peer);
    } else {
        TAILQ_REMOVE(&own->peers, peer, link);
        own->metrics.connections--;
        hx_release(NULL, peer);
    }
}

void hx_peer_drop_body(hx_peer *peer)
{
    peer->front->body_bytes -= peer->body_bytes;
    peer->body_bytes = 0;
    if (peer->call != NULL) {
        hx_buffer_release(&peer->call->body);
    }
}

/* ---- The crew's turn ------------------------------------------------------------------------- */

static void refuse_as_busy(hx_call *call)
{
    hx_call_refuse(call, MHD_HTTP_SERVICE_UNAVAILABLE,
                   "the service has all the work that it can queue (--queue); try again");
}

static void await_crew(hx_peer *peer)
{
    const hx_micros glance = hx_clock_now() + GLANCE_MICROS;
    hx_peer_await(peer, HX_CREWS_TURN, glance < peer->work_deadline ? glance : peer->work_deadline);
}

/* A sequence that has begun is never turned away, and its time is only that spent on its work. */
static bool submit(hx_peer *peer)
{
    hx_front *front = peer->front;
    hx_call *call = peer->call;
    const hx_micros time_left = front->options->timeout - call->spent;
    call->peer = peer;
    if (!hx_crew_submit(front->crew, call,
                        peer->is_streaming ? SIZE_MAX : (size_t)front->options->queue)) {
        refuse_as_busy(call);
        return false;
    }
    peer->work_deadline = hx_clock_now() + time_left;
    await_crew(peer);
    return true;
}

bool hx_peer_hand_over(hx_peer *peer)
{
    if (peer->call->due > hx_clock_now()) {
        hx_peer_await(peer, HX_CLOCKS_TURN, peer->call->due);
    } else if (!submit(peer)) {
        return false;
    }
    MHD_suspend_connection(peer->connection);
    return true;
}

static void wake(hx_peer *peer)
{
    peer->sent = 0;
    hx_peer_await_client(peer);
    MHD_resume_connection(peer->connection);
}

void hx_peer_take_back(hx_front *front, hx_call *call)
{
    hx_peer *peer = call->peer;
    front->metrics.frames += call->frames;
    if (atomic_load(&call->is_abandoned)) {
        hx_call_destroy(call);
        return;
    }
    if (call->status == 0 && submit(peer)) {
        return;
    }
    hx_peer_drop_body(peer);
    if (call->has_more && !peer->is_streaming &&
        front->metrics.streams >= (uint64_t)front->options->queue) {
        refuse_as_busy(call);
    }
    if (call->has_more && !peer->is_streaming) {
        peer->is_streaming = true;
        front->metrics.streams++;
    }
    wake(peer);
}

void hx_peer_give_up(hx_peer *peer, unsigned status, const char *message)
{
    if (peer->turn == HX_CREWS_TURN) {
        atomic_store(&peer->call->is_abandoned, true);
        peer->call = hx_call_create(peer->front->options, peer->front->cache);
    }
    if (peer->call != NULL) {
        hx_call_refuse(peer->call, status, "%s", message);
    }
    wake(peer);
}

void hx_peer_meet_deadline(hx_peer *peer)
{
    if (peer->turn == HX_CLIENTS_TURN) {
        cut_off(peer);
    } else if (peer->turn == HX_CLOCKS_TURN) {
        (void)submit(peer);
    } else if (hx_clock_now() >= peer->work_deadline) {
        hx_peer_give_up(peer, MHD_HTTP_GATEWAY_TIMEOUT,
                        "the work took longer than the service allows (--timeout)");
    } else if (hx_peer_has_left(peer)) {
        hx_peer_give_up(peer, MHD_HTTP_REQUEST_TIMEOUT,
                        "the client closed its end, so the work was dropped");
    } else {
        await_crew(peer);
    }
}
