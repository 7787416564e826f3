/* The loop: libmicrohttpd's sockets, the crew's bell, the deadlines and the signal to stop. */
#include "cmd/service/front.h"

#include "cmd/os/machine.h"
#include "cmd/os/message.h"

#include <poll.h>
#include <unistd.h>

enum {
    MOST_CONNECTIONS = 900,
    HEADER_BYTES = 32768,
    GRACE_MICROS = 2 * HX_SECOND, /* for the requests that are under way at a stop */
    LONGEST_WAIT_MS = 60000,
};

static void meet_deadlines(hx_front *front)
{
    const hx_micros now = hx_clock_now();
    if (now < front->alarm) {
        return;
    }
    front->alarm = INT64_MAX;
    for (hx_peer *peer = TAILQ_FIRST(&front->peers); peer != NULL; peer = TAILQ_NEXT(peer, link)) {
        if (peer->deadline <= now) {
            hx_peer_meet_deadline(peer);
        } else {
            hx_peer_await(peer, peer->turn, peer->deadline);
        }
    }
}

static int patience_ms(const hx_front *front, hx_micros until)
{
    const hx_micros wait = (until < front->alarm ? until : front->alarm) - hx_clock_now();
    MHD_UNSIGNED_LONG_LONG own = LONGEST_WAIT_MS;
    (void)MHD_get_timeout(front->daemon, &own);
    return wait <= 0 ? 0 : (hx_micros)own * 1000 <= wait ? (int)own : (int)((wait + 999) / 1000);
}

/* False once `stop` is readable; -1 never is. */
static bool take_turn(hx_front *front, int stop, hx_micros until)
{
    struct pollfd watched[] = {
        {stop, POLLIN, 0},
        {hx_crew_bell(front->crew), POLLIN, 0},
        {MHD_get_daemon_info(front->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd, POLLIN, 0}};
    (void)poll(watched, HX_COUNT(watched), patience_ms(front, until));
    for (hx_call *call = watched[1].revents != 0 ? hx_crew_collect(front->crew) : NULL;
         call != NULL;) {
        hx_call *next = call->next;
        hx_peer_take_back(front, call);
        call = next;
    }
    meet_deadlines(front);
    (void)MHD_run(front->daemon);
    return watched[0].revents == 0;
}

/* libmicrohttpd cannot stop while a connection is suspended. */
void hx_front_close(hx_front *front)
{
    front->is_stopping = true;
    (void)close(MHD_quiesce_daemon(front->daemon));
    const hx_micros end = hx_clock_now() + GRACE_MICROS;
    while (front->unanswered > 0 && hx_clock_now() < end) {
        (void)take_turn(front, -1, end);
    }
    for (hx_peer *peer = TAILQ_FIRST(&front->peers); peer != NULL; peer = TAILQ_NEXT(peer, link)) {
        if (peer->turn == HX_CREWS_TURN || peer->turn == HX_CLOCKS_TURN) {
            hx_peer_give_up(peer, MHD_HTTP_SERVICE_UNAVAILABLE, HX_STOPPING);
        } else if (peer->call != NULL && (peer->call->status == 0 || peer->call->has_more)) {
            hx_call_refuse(peer->call, MHD_HTTP_SERVICE_UNAVAILABLE, HX_STOPPING);
        }
    }
    /* Once to make the last answers, and once to send them. */
    (void)MHD_run(front->daemon);
    (void)MHD_run(front->daemon);
    MHD_stop_daemon(front->daemon);
}

hx_status hx_front_open(hx_front *front, int listener, hx_error *err)
{
    TAILQ_INIT(&front->peers);
    front->daemon = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, hx_exchange_advance, front,
        MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)HEADER_BYTES, MHD_OPTION_NOTIFY_CONNECTION,
        hx_peer_on_connection, front, MHD_OPTION_NOTIFY_COMPLETED, hx_exchange_end, front,
        MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1, MHD_OPTION_END);
    return front->daemon != NULL ? HX_OK : hx_fail_system(err, "libmicrohttpd", "start");
}

void hx_front_run(hx_front *front, int stop)
{
    while (take_turn(front, stop, INT64_MAX)) {
    }
}
