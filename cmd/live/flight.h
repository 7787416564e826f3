/* Sending frames. A frame is in flight until the terminal answers the query that goes with it or,
 * if the terminal does not answer, until it has all been written. */
#ifndef HX_CMD_LIVE_FLIGHT_H
#define HX_CMD_LIVE_FLIGHT_H

#include "cmd/live/link.h"
#include "cmd/os/console.h"

/* Zero it to start. */
typedef struct hx_flight {
    hx_link link;
    bool is_answered; /* the terminal replies to queries */
    size_t given_up;  /* answers that may yet come, and belong to no frame in flight */
} hx_flight;

/* `begun` is when the frame's drawing was. */
hx_status hx_flight_launch(hx_flight *flight, hx_console *console, hx_bytes frame, int32_t cells,
                           hx_micros begun, hx_error *err);
/* The terminal has said where its cursor is. */
void hx_flight_answer(hx_flight *flight, const hx_console *console, hx_micros now);
/* When another frame may be begun; INT64_MAX if that waits on the terminal. */
hx_micros hx_flight_opening(hx_flight *flight, const hx_console *console, hx_micros now);

#endif
