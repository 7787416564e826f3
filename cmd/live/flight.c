#include "cmd/live/flight.h"

#include "cmd/os/machine.h"
#include "render/base/error.h"

/* An answer is given up on after this, which is time enough at 80 kbit/s. */
enum { PATIENCE_MICROS = 2 * HX_SECOND, PATIENCE_MICROS_A_BYTE = 100 };

hx_status hx_flight_launch(hx_flight *flight, hx_console *console, hx_bytes frame, int32_t cells,
                           hx_micros begun, hx_error *err)
{
    const bool synchronized = console->answers.synchronized == HX_YES;
    HX_TRY(hx_console_send(console, synchronized ? "\033[?2026h" : "", err));
    HX_TRY(hx_buffer_append(&console->output, frame.data, frame.size, err));
    HX_TRY(hx_console_send(console, flight->is_answered ? HX_ASK_CURSOR : "", err));
    hx_link_send(&flight->link, (hx_parcel){frame.size, cells, begun, hx_clock_now()});
    return hx_console_send(console, synchronized ? "\033[?2026l" : "", err);
}

void hx_flight_answer(hx_flight *flight, const hx_console *console, hx_micros now)
{
    if (flight->is_answered) {
        hx_link_land(&flight->link, now);
    } else if (flight->given_up > 1) {
        flight->given_up--;
    } else {
        /* This is the probe's answer, or the last that was given up on. No other is due. */
        *flight = (hx_flight){.link.round_trip = console->round_trip, .is_answered = true};
    }
}

hx_micros hx_flight_opening(hx_flight *flight, const hx_console *console, hx_micros now)
{
    if (!hx_console_is_drained(console)) {
        return INT64_MAX;
    }
    hx_link *link = &flight->link;
    const hx_parcel *oldest = &link->parcels[0];
    if (!flight->is_answered) {
        hx_link_land(link, now);
    } else if (link->in_flight > 0 &&
               now - oldest->sent >
                   PATIENCE_MICROS + PATIENCE_MICROS_A_BYTE * (hx_micros)oldest->bytes) {
        *flight = (hx_flight){.given_up = link->in_flight};
    }
    return hx_link_opening(link, now);
}
