/* What the service has done, as Prometheus reads it. Only the front touches it. */
#ifndef HX_CMD_SERVICE_METRICS_H
#define HX_CMD_SERVICE_METRICS_H

#include "cmd/service/crew.h"

enum { HX_MOST_SERIES = 160, HX_DURATION_BUCKETS = 10 };

/* Zero it to start. */
typedef struct hx_metrics {
    struct hx_series {
        const char *endpoint;
        unsigned status;
        uint64_t count;
    } answers[HX_MOST_SERIES];
    uint64_t durations[HX_DURATION_BUCKETS]; /* the last is for all that are slower */
    hx_micros total_duration;
    uint64_t frames, connections, streams, clients_cut;
} hx_metrics;

/* `endpoint` is a string constant. */
void hx_metrics_count(hx_metrics *metrics, const char *endpoint, unsigned status,
                      hx_micros duration);
/* Into the call's reply. */
hx_status hx_metrics_write(const hx_metrics *metrics, hx_crew *crew, hx_call *call, hx_error *err);

#endif
