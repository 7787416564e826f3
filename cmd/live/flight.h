/* Sending frames one at a time. A frame is in flight until the terminal answers the query that goes
 * with it or, if the terminal does not answer, until it has all been written. */
#ifndef HX_CMD_LIVE_FLIGHT_H
#define HX_CMD_LIVE_FLIGHT_H

#include "cmd/live/adapt.h"
#include "cmd/os/console.h"

/* Zero it to start. */
typedef struct hx_flight {
    hx_link link;
    bool is_answered; /* the terminal replies to queries */
    bool is_flying;
    size_t bytes; /* those that are being timed */
    int32_t cells;
    hx_micros since;
} hx_flight;

hx_status hx_flight_launch(hx_flight *flight, hx_console *console, hx_bytes frame, int32_t cells,
                           hx_error *err);
/* The terminal has said where its cursor is. */
void hx_flight_answer(hx_flight *flight, const hx_console *console, hx_micros now);
/* Whether another frame may go. */
bool hx_flight_is_clear(hx_flight *flight, const hx_console *console, hx_micros now);

#endif
