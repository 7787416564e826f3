#define _GNU_SOURCE /* for sched_getaffinity */
#include "cmd/os/machine.h"

#include <errno.h>
#include <sched.h>
#include <time.h>

enum { NANOS_PER_MICRO = 1000 };

int64_t hx_clock_nanoseconds(void)
{
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * HX_SECOND * NANOS_PER_MICRO + now.tv_nsec;
}

hx_micros hx_clock_now(void)
{
    return hx_clock_nanoseconds() / NANOS_PER_MICRO;
}

struct timespec hx_clock_timespec(hx_micros moment)
{
    return (struct timespec){moment / HX_SECOND, moment % HX_SECOND * NANOS_PER_MICRO};
}

void hx_clock_sleep_until(hx_micros moment)
{
    const struct timespec until = hx_clock_timespec(moment);
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR) {
    }
}

int32_t hx_processor_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}
