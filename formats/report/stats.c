/* What each phase of a frame counted, dropped and took. */
#include "formats/report/stats.h"

#include <inttypes.h>

enum { NANOS_A_MICRO = 1000 };

/* What goes into each phase, and what comes out; NULL if it is not counted. */
static const char *const units[HX_PHASE_COUNT][2] = {
    [HX_PHASE_SECTORS] = {"in the map", "visible"},
    [HX_PHASE_WALLS] = {"tested", "kept"},
    [HX_PHASE_COLUMNS] = {"crossings", "spans"},
    [HX_PHASE_SPRITES] = {"near", "kept"},
    [HX_PHASE_COMMANDS] = {"wanted", "kept"},
    [HX_PHASE_RASTER] = {"commands", "samples"},
    [HX_PHASE_FLATS] = {"commands", "samples"},
    [HX_PHASE_FILL] = {"spans", "samples"},
    [HX_PHASE_RAYS] = {"rays", "lit"},
    [HX_PHASE_LIGHT] = {"samples", "lit"},
    [HX_PHASE_MARKS] = {"things", NULL},
    [HX_PHASE_PRESENT] = {"samples", "marks"},
};

static hx_decimal microseconds(int64_t nanoseconds)
{
    return hx_decimal_of(nanoseconds, NANOS_A_MICRO, 1);
}

void hx_print_drops(hx_printer *out, const hx_stats *stats)
{
    const hx_phase capped[] = {HX_PHASE_SECTORS, HX_PHASE_WALLS, HX_PHASE_SPRITES,
                               HX_PHASE_COMMANDS};
    hx_print(out, "   \"tracer\": \"%s\", \"degradation\": %d", hx_tracer_names[stats->tracer],
             stats->degradation);
    for (size_t i = 0; i < sizeof capped / sizeof *capped; i++) {
        hx_print(out, ", \"dropped_%s\": %" PRId64, hx_phase_names[capped[i]],
                 stats->phases[capped[i]].dropped);
    }
    hx_print(out, ",\n");
}

hx_status hx_write_stats_json(hx_sink sink, const hx_drawn_frame *drawn, hx_error *err)
{
    const hx_stats *stats = drawn->stats;
    hx_printer out = {sink, err, HX_OK};
    hx_print(&out, "{\"scene\": ");
    hx_print_json_string(&out, drawn->label);
    hx_print(&out,
             ", \"frame\": %" PRId64
             ", \"tracer\": \"%s\", \"fell_back\": %s, \"degradation\": %d, "
             "\"work\": %" PRId64 ", \"stages\": {",
             drawn->number, hx_tracer_names[stats->tracer], stats->fell_back ? "true" : "false",
             stats->degradation, stats->work);
    const char *comma = "";
    for (hx_phase phase = 0; phase < HX_PHASE_COUNT; phase++) {
        const hx_toll *toll = &stats->phases[phase];
        if (toll->ran) {
            hx_print(&out,
                     "%s\"%s\": {\"in\": %" PRId64 ", \"out\": %" PRId64 ", \"dropped\": %" PRId64
                     ", \"microseconds\": %s}",
                     comma, hx_phase_names[phase], toll->in, toll->out, toll->dropped,
                     microseconds(toll->nanoseconds).text);
            comma = ", ";
        }
    }
    hx_print(&out, "}}\n");
    return out.status;
}

static void print_count(hx_printer *out, int64_t count, const char *unit)
{
    if (unit != NULL) {
        hx_print(out, " %8" PRId64 " %-10s", count, unit);
    } else {
        hx_print(out, "%20s", "");
    }
}

static void print_heading(hx_printer *out, const hx_drawn_frame *drawn)
{
    const hx_stats *stats = drawn->stats;
    hx_print_text(out, drawn->label);
    hx_print(out, " frame %" PRId64 ": %s tracer", drawn->number, hx_tracer_names[stats->tracer]);
    if (stats->fell_back) {
        hx_print(out, ", which leaves this view to the ray query");
    } else if (stats->tracer == HX_TRACER_PORTAL) {
        hx_print(out, ", work %" PRId64, stats->work);
    }
    if (stats->work_budget > 0) {
        hx_print(out, " (%s %" PRId64 "), quality %d of %d steps down",
                 stats->work > stats->work_budget ? "OVER its budget of" : "budget",
                 stats->work_budget, stats->degradation, HX_MAX_DEGRADATION);
    }
    hx_print(out, "\n  %-8s %8s %19s %18s %10s\n", "stage", "in", "out", "dropped", "us");
}

hx_status hx_write_stats_text(hx_sink sink, const hx_drawn_frame *drawn, hx_error *err)
{
    hx_printer out = {sink, err, HX_OK};
    hx_toll total = {0};
    print_heading(&out, drawn);
    for (hx_phase phase = 0; phase < HX_PHASE_COUNT; phase++) {
        const hx_toll *toll = &drawn->stats->phases[phase];
        if (toll->ran) {
            const bool counts_rays =
                phase == HX_PHASE_COLUMNS && drawn->stats->tracer == HX_TRACER_COLUMN;
            hx_print(&out, "  %-8s", hx_phase_names[phase]);
            print_count(&out, toll->in, counts_rays ? "rays" : units[phase][0]);
            print_count(&out, toll->out, units[phase][1]);
            hx_print(&out, " %7" PRId64 " %10s\n", toll->dropped,
                     microseconds(toll->nanoseconds).text);
            total.dropped += toll->dropped;
            total.nanoseconds += toll->nanoseconds;
        }
    }
    hx_print(&out, "  %-48s %7" PRId64 " %10s\n", "total", total.dropped,
             microseconds(total.nanoseconds).text);
    return out.status;
}
