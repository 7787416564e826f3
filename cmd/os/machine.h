/* The clock and the processors. Neither may change a byte of output. */
#ifndef HX_CMD_OS_MACHINE_H
#define HX_CMD_OS_MACHINE_H

#include "render/hexrender.h"

#include <time.h>

/* From an arbitrary start; never goes back. */
hx_micros hx_clock_now(void);
int64_t hx_clock_nanoseconds(void);
/* A reading, as calls that wait on CLOCK_MONOTONIC take it. */
struct timespec hx_clock_timespec(hx_micros moment);
void hx_clock_sleep_until(hx_micros moment);

/* How many processors this process may run on. */
int32_t hx_processor_count(void);

#endif
