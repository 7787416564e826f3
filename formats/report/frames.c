/* Hash lines and the JSON report. */
#include "formats/report.h"

#include "formats/report/stats.h"

#include <inttypes.h>

/* Enough that no share or contrast just under a threshold is rounded up to it. */
enum { PLACES = 8, CONTRAST_PLACES = 5, TIME_PLACES = 6 };

hx_status hx_write_hash_line(hx_sink sink, const hx_drawn_frame *drawn, hx_error *err)
{
    hx_printer out = {sink, err, HX_OK};
    hx_print(&out, "%016" PRIx64 "  ", hx_frame_hash(drawn->frame));
    hx_print_text(&out, drawn->label);
    if (drawn->in_sequence) {
        hx_print(&out, " frame %" PRId64, drawn->number);
    }
    hx_print(&out, "\n");
    return out.status;
}

hx_status hx_report_begin(hx_report *report, hx_sink sink, hx_error *err)
{
    *report = (hx_report){sink, 0};
    hx_printer out = {sink, err, HX_OK};
    hx_print(&out, "{\"look_revision\": %d, \"frames\": [", HX_LOOK_REVISION);
    return out.status;
}

static void print_marks(hx_printer *out, const hx_drawn_frame *drawn)
{
    size_t thing_count = 0;
    const hx_thing *things = hx_scene_things(drawn->scene, &thing_count);
    for (size_t i = 0; i < drawn->frame->mark_count; i++) {
        const hx_mark *mark = &drawn->frame->marks[i];
        hx_print(out, "%s\n    {\"id\": ", i > 0 ? "," : "");
        hx_print_json_string(out, things[mark->thing].id);
        hx_print(out, ", \"role\": \"%s\", \"column\": %d, \"row\": %d, \"contrast\": %s}",
                 hx_role_names[mark->role], mark->column, mark->row,
                 hx_decimal_of(mark->contrast, HX_ONE, CONTRAST_PLACES).text);
    }
}

hx_status hx_report_pack_frame(hx_sink sink, const hx_drawn_frame *drawn, hx_error *err)
{
    const hx_frame *frame = drawn->frame;
    const hx_measures measures = hx_frame_measure(frame);
    const bool has_pixels = frame->bitmap.pixels != NULL;
    const int32_t columns = has_pixels ? frame->bitmap.width : frame->columns;
    const int32_t rows = has_pixels ? frame->bitmap.height : frame->rows;
    const int64_t cells = (int64_t)columns * rows;
    hx_printer out = {sink, err, HX_OK};
    hx_print(&out, "\n  {\"scene\": ");
    hx_print_json_string(&out, drawn->label);
    hx_print(&out, ", \"frame\": %" PRId64 ", \"time\": %s, \"hash\": \"%016" PRIx64 "\",\n",
             drawn->number,
             hx_decimal_of(drawn->time.numerator, drawn->time.denominator, TIME_PLACES).text,
             hx_frame_hash(frame));
    if (has_pixels) {
        hx_print(&out, "   \"display\": \"%s\",\n", hx_display_names[frame->bitmap.display]);
    }
    hx_print(&out,
             "   \"columns\": %d, \"rows\": %d, \"floor_share\": %s, \"mean_luminance\": %s,\n",
             columns, rows, hx_decimal_of((int64_t)measures.floor_cells, cells, PLACES).text,
             hx_decimal_of(measures.mean_luminance, HX_WHITE_LUMINANCE, PLACES).text);
    if (drawn->stats != NULL) {
        hx_print_drops(&out, drawn->stats);
    }
    hx_print(
        &out,
        "   \"eye_moved\": %s, \"dropped_overlays\": %zu, \"dropped_marks\": %zu, \"marks\": [",
        frame->eye_moved ? "true" : "false", frame->dropped_overlays, frame->dropped_marks);
    print_marks(&out, drawn);
    hx_print(&out, "]}");
    return out.status;
}

hx_status hx_report_add(hx_report *report, hx_bytes packed, hx_error *err)
{
    const hx_sink sink = report->sink;
    if (report->frames++ > 0) {
        HX_TRY(sink.write(sink.context, ",", 1, err));
    }
    return sink.write(sink.context, packed.data, packed.size, err);
}

hx_status hx_report_end(hx_report *report, hx_error *err)
{
    hx_printer out = {report->sink, err, HX_OK};
    hx_print(&out, "\n]}\n");
    return out.status;
}
