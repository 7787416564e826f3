#include "cmd/live/flight.h"

#include "cmd/os/machine.h"
#include "render/base/error.h"

/* An answer is given up on after this, which is time enough at 80 kbit/s. */
enum { PATIENCE_MICROS = 2 * HX_SECOND, PATIENCE_MICROS_A_BYTE = 100 };

/* A query can go before any sequence or new line. */
static size_t next_gap(hx_bytes frame, size_t from)
{
    while (from < frame.size && frame.data[from] != '\033' && frame.data[from] != '\r') {
        from++;
    }
    return from;
}

hx_status hx_flight_launch(hx_flight *flight, hx_console *console, hx_bytes frame, int32_t cells,
                           hx_error *err)
{
    const bool synchronized = console->answers.synchronized == HX_YES;
    const size_t first = flight->is_answered
                             ? next_gap(frame, hx_link_ask_after(&flight->link, frame.size))
                             : frame.size;
    HX_TRY(hx_console_send(console, synchronized ? "\033[?2026h" : "", err));
    HX_TRY(hx_buffer_append(&console->output, frame.data, first, err));
    HX_TRY(hx_console_send(console, flight->is_answered ? HX_ASK_CURSOR : "", err));
    HX_TRY(hx_buffer_append(&console->output, frame.data + first, frame.size - first, err));
    flight->is_flying = true;
    flight->bytes = first;
    flight->cells = cells;
    flight->since = hx_clock_now();
    return hx_console_send(console, synchronized ? "\033[?2026l" : "", err);
}

static void land(hx_flight *flight, hx_micros now)
{
    hx_link_note(&flight->link, flight->bytes, now - flight->since, flight->cells);
    flight->is_flying = false;
}

void hx_flight_answer(hx_flight *flight, const hx_console *console, hx_micros now)
{
    if (!flight->is_answered) {
        /* This is the probe's answer, or one that was given up on. No other is due. */
        *flight = (hx_flight){.link.round_trip = console->round_trip, .is_answered = true};
    } else if (flight->is_flying) {
        land(flight, now);
    }
}

bool hx_flight_is_clear(hx_flight *flight, const hx_console *console, hx_micros now)
{
    if (!hx_console_is_drained(console)) {
        return false;
    }
    if (flight->is_flying && !flight->is_answered) {
        land(flight, now);
    } else if (flight->is_flying &&
               now - flight->since >
                   PATIENCE_MICROS + PATIENCE_MICROS_A_BYTE * (hx_micros)flight->bytes) {
        *flight = (hx_flight){0};
    }
    return !flight->is_flying;
}
