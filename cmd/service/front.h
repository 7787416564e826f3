/* The one thread that talks to clients. It never waits for one, and does no call's work. */
#ifndef HX_CMD_SERVICE_FRONT_H
#define HX_CMD_SERVICE_FRONT_H

#include "cmd/service/guard.h"
#include "cmd/service/metrics.h"

#include <sys/queue.h>

#define HX_STOPPING "the service is stopping"

/* What a connection is waiting for, and so what happens at its deadline. */
typedef enum hx_turn {
    HX_CLIENTS_TURN, /* it is cut off */
    HX_CREWS_TURN,   /* its call is given up, if it has left or the time is spent */
    HX_CLOCKS_TURN,  /* its sequence goes on */
    HX_NOBODYS_TURN,
} hx_turn;

typedef struct hx_peer {
    struct hx_front *front;
    struct MHD_Connection *connection; /* suspended in the crew's turn and the clock's */
    TAILQ_ENTRY(hx_peer) link;
    hx_turn turn;
    hx_micros deadline;

    /* The present request. */
    hx_call *call; /* or NULL */
    const char *endpoint, *allowed_methods;
    hx_micros began;
    hx_micros work_deadline;
    size_t body_bytes;
    size_t sent; /* of a slice */
    bool is_streaming;
} hx_peer;

/* Set the fields down to `edition`, and zero the rest, to start. */
typedef struct hx_front {
    const hx_service_options *options;
    hx_guard guard;
    hx_cache *cache;
    hx_crew *crew;
    uint64_t edition; /* differs from one build to the next, and starts every ETag */

    struct MHD_Daemon *daemon;
    TAILQ_HEAD(, hx_peer) peers;
    hx_micros alarm; /* no deadline is earlier */
    size_t body_bytes, unanswered;
    bool is_stopping;
    hx_metrics metrics;
} hx_front;

/* Takes over the listening socket. Close the front only if this succeeds. */
hx_status hx_front_open(hx_front *front, int listener, hx_error *err);
/* Answers until `stop` is readable. */
void hx_front_run(hx_front *front, int stop);
/* Gives the requests that are under way a moment to finish. */
void hx_front_close(hx_front *front);

/* ---- peer.c: whose turn it is ---- */

void hx_peer_on_connection(void *front, struct MHD_Connection *connection, void **context,
                           enum MHD_ConnectionNotificationCode event);
void hx_peer_await(hx_peer *peer, hx_turn turn, hx_micros deadline);
void hx_peer_await_client(hx_peer *peer);
bool hx_peer_has_left(const hx_peer *peer);
void hx_peer_drop_body(hx_peer *peer);
/* Suspends the connection until its call has been run. False if the call was refused instead. */
bool hx_peer_hand_over(hx_peer *peer);
void hx_peer_take_back(hx_front *front, hx_call *call);
/* Wakes a suspended connection with an error, whatever becomes of its call. */
void hx_peer_give_up(hx_peer *peer, unsigned status, const char *message);
void hx_peer_meet_deadline(hx_peer *peer);

/* ---- exchange.c: requests ---- */

enum MHD_Result hx_exchange_advance(void *front, struct MHD_Connection *connection,
                                    const char *path, const char *method, const char *version,
                                    const char *upload, size_t *upload_size, void **context);
void hx_exchange_end(void *front, struct MHD_Connection *connection, void **context,
                     enum MHD_RequestTerminationCode reason);

/* ---- response.c ---- */

enum MHD_Result hx_respond(hx_peer *peer);

#endif
