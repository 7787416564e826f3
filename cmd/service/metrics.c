#include "cmd/service/metrics.h"

#include "formats/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const hx_micros bounds[HX_DURATION_BUCKETS - 1] = {500,   1000,   2500,    5000,    10000,
                                                          20000, 100000, 1000000, 10000000};

void hx_metrics_count(hx_metrics *metrics, const char *endpoint, unsigned status,
                      hx_micros duration)
{
    for (size_t i = 0; i < HX_MOST_SERIES; i++) {
        struct hx_series *series = &metrics->answers[i];
        if (series->count == 0 ||
            (series->status == status && strcmp(series->endpoint, endpoint) == 0)) {
            *series = (struct hx_series){endpoint, status, series->count + 1};
            break;
        }
    }
    size_t bucket = 0;
    while (bucket < HX_COUNT(bounds) && duration > bounds[bucket]) {
        bucket++;
    }
    metrics->durations[bucket]++;
    metrics->total_duration += duration;
}

static void print_head(FILE *out, const char *name, const char *type, const char *help)
{
    (void)fprintf(out, "# HELP hexrender_%s %s\n# TYPE hexrender_%s %s\n", name, help, name, type);
}

static void print_one(FILE *out, const char *name, const char *help, uint64_t value)
{
    print_head(out, name, strstr(name, "_total") != NULL ? "counter" : "gauge", help);
    (void)fprintf(out, "hexrender_%s %" PRIu64 "\n", name, value);
}

static void print_answers(FILE *out, const hx_metrics *metrics)
{
    print_head(out, "requests_total", "counter", "Requests answered.");
    for (size_t i = 0; i < HX_MOST_SERIES && metrics->answers[i].count > 0; i++) {
        const struct hx_series *series = &metrics->answers[i];
        (void)fprintf(out, "hexrender_requests_total{endpoint=\"%s\",code=\"%u\"} %" PRIu64 "\n",
                      series->endpoint, series->status, series->count);
    }
    print_head(out, "request_seconds", "histogram", "From a request's headers to its answer's.");
    uint64_t count = 0;
    for (size_t i = 0; i < HX_DURATION_BUCKETS; i++) {
        count += metrics->durations[i];
        const hx_decimal bound =
            i < HX_COUNT(bounds) ? hx_decimal_of(bounds[i], HX_SECOND, 4) : (hx_decimal){"+Inf"};
        (void)fprintf(out, "hexrender_request_seconds_bucket{le=\"%s\"} %" PRIu64 "\n", bound.text,
                      count);
    }
    (void)fprintf(out,
                  "hexrender_request_seconds_sum %s\nhexrender_request_seconds_count %" PRIu64 "\n",
                  hx_decimal_of(metrics->total_duration, HX_SECOND, 4).text, count);
}

static void print_all(FILE *out, const hx_metrics *metrics, hx_crew *crew, hx_cache_figures cache)
{
    static const char *const lanes[HX_LANE_COUNT] = {"frames", "loads", "long"};
    print_answers(out, metrics);
    print_head(out, "waiting", "gauge", "Requests in each queue.");
    for (hx_lane lane = 0; lane < HX_LANE_COUNT; lane++) {
        (void)fprintf(out, "hexrender_waiting{queue=\"%s\"} %zu\n", lanes[lane],
                      hx_crew_waiting(crew, lane));
    }
    print_one(out, "frames_total", "Frames drawn.", metrics->frames);
    print_one(out, "connections", "Open connections.", metrics->connections);
    print_one(out, "streams", "Sequences being sent.", metrics->streams);
    print_one(out, "clients_cut_total", "Connections closed for being idle or slow.",
              metrics->clients_cut);
    print_one(out, "cache_scenes", "Scenes in the cache.", cache.scenes);
    print_one(out, "cache_bytes", "Their memory, with their renderers'.", cache.bytes);
    print_one(out, "cache_hits_total", "Scenes found in the cache.", cache.hits);
    print_one(out, "cache_loads_total", "Scenes read into it.", cache.loads);
    print_one(out, "cache_evictions_total", "Scenes dropped for room.", cache.evictions);
}

hx_status hx_metrics_write(const hx_metrics *metrics, hx_crew *crew, hx_call *call, hx_error *err)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (out == NULL) {
        return hx_fail_memory(err);
    }
    print_all(out, metrics, crew, hx_cache_count(call->cache));
    const hx_status status =
        fclose(out) == 0 ? hx_buffer_append(&call->reply, text, size, err) : hx_fail_memory(err);
    free(text);
    call->type = "text/plain; version=0.0.4; charset=utf-8";
    return status;
}
