#include "cmd/job/writer.h"

#include "cmd/job/targets.h"
#include "render/base/error.h"

hx_status hx_writer_open(hx_writer *writer, const char *scene, int64_t frame, hx_error *err)
{
    if (writer->output != NULL) {
        return HX_OK;
    }
    hx_file_name name;
    HX_TRY(hx_target_name(writer->pattern, scene, writer->timeline, frame, &name, err));
    HX_TRY(hx_output_open(name.text, &writer->output, err));
    if (writer->kind == HX_OPTION_PNG && hx_output_terminal(writer->output) >= 0) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "a PNG would garble the terminal; give --png a file, or redirect it");
    }
    return writer->kind == HX_OPTION_REPORT
               ? hx_report_begin(&writer->report, hx_output_sink(writer->output), err)
               : HX_OK;
}

static hx_status ready_ansi(hx_writer *writer, const hx_frame *frame, hx_error *err)
{
    return writer->ansi != NULL ? HX_OK
                                : hx_ansi_create(frame->columns, frame->rows, &writer->ansi, err);
}

static void forget_screen(hx_writer *writer)
{
    hx_ansi_destroy(writer->ansi);
    writer->ansi = NULL;
}

static hx_status play_frame(hx_writer *writer, const hx_drawn_frame *drawn, hx_error *err)
{
    if (hx_playback_skips(&writer->playback, writer->timeline, drawn->number)) {
        return HX_OK;
    }
    const hx_time elapsed = hx_timeline_elapsed(writer->timeline, drawn->number);
    if (!hx_playback_wait(&writer->playback, elapsed)) {
        forget_screen(writer);
    }
    HX_TRY(ready_ansi(writer, drawn->frame, err));
    return hx_playback_show(&writer->playback, writer->output, elapsed,
                            hx_ansi_next(writer->ansi, drawn->frame), err);
}

static hx_status add_characters(hx_writer *writer, const hx_drawn_frame *drawn, hx_error *err)
{
    const bool moves = writer->kind == HX_OPTION_ANSI && hx_timeline_count(writer->timeline) > 1;
    if (moves && hx_output_terminal(writer->output) >= 0) {
        return play_frame(writer, drawn, err);
    }
    HX_TRY(ready_ansi(writer, drawn->frame, err));
    const hx_bytes bytes = writer->kind == HX_OPTION_TEXT ? hx_ansi_text(writer->ansi, drawn->frame)
                           : moves                        ? hx_ansi_next(writer->ansi, drawn->frame)
                                   : hx_ansi_still(writer->ansi, drawn->frame);
    return hx_output_write(writer->output, bytes.data, bytes.size, err);
}

static hx_status add_cast(hx_writer *writer, const hx_drawn_frame *drawn, hx_error *err)
{
    const hx_frame *frame = drawn->frame;
    const hx_sink sink = hx_output_sink(writer->output);
    HX_TRY(ready_ansi(writer, frame, err));
    if (drawn->number == writer->timeline->first) {
        HX_TRY(hx_cast_write_header(sink, frame->columns, frame->rows, err));
    }
    return hx_cast_write_output(sink, hx_timeline_elapsed(writer->timeline, drawn->number),
                                hx_ansi_next(writer->ansi, frame), err);
}

static hx_status add_png(hx_writer *writer, const hx_drawn_frame *drawn, hx_error *err)
{
    const hx_frame *frame = drawn->frame;
    const hx_sink sink = hx_output_sink(writer->output);
    const int64_t count = hx_timeline_count(writer->timeline);
    if (writer->png == NULL) {
        HX_TRY(hx_png_create(frame->columns, frame->rows, &writer->png, err));
    }
    if (hx_target_is_per_frame(writer->pattern)) {
        HX_TRY(hx_png_write_still(writer->png, frame, sink, err));
        return hx_writer_commit(writer, err);
    }
    if (count == 1) {
        return hx_png_write_still(writer->png, frame, sink, err);
    }
    if (drawn->number == writer->timeline->first) {
        HX_TRY(
            hx_png_begin_animation(writer->png, count, writer->timeline->frame_length, sink, err));
    }
    return hx_png_add_frame(writer->png, frame, err);
}

hx_status hx_writer_add(hx_writer *writer, const char *scene, const hx_drawn_frame *drawn,
                        hx_error *err)
{
    HX_TRY(hx_writer_open(writer, scene, drawn->number, err));
    switch (writer->kind) {
    case HX_OPTION_HASH:
        return hx_write_hash_line(hx_output_sink(writer->output), drawn, err);
    case HX_OPTION_REPORT:
        return hx_report_add(&writer->report, drawn, err);
    case HX_OPTION_PNG:
        return add_png(writer, drawn, err);
    case HX_OPTION_CAST:
        return add_cast(writer, drawn, err);
    default:
        return add_characters(writer, drawn, err);
    }
}

static hx_status end_file(hx_writer *writer, hx_error *err)
{
    if (writer->kind == HX_OPTION_REPORT) {
        HX_TRY(hx_report_end(&writer->report, err));
    }
    return hx_output_flush(writer->output, err);
}

hx_status hx_writer_end_scene(hx_writer *writer, hx_error *err)
{
    hx_playback_stop(&writer->playback);
    return writer->output == NULL ? HX_OK
           : writer->spans_scenes ? hx_output_flush(writer->output, err)
                                  : end_file(writer, err);
}

hx_status hx_writer_end_batch(hx_writer *writer, hx_error *err)
{
    return writer->output == NULL ? HX_OK : end_file(writer, err);
}

static void drop_output(hx_writer *writer)
{
    hx_output_destroy(writer->output);
    writer->output = NULL;
}

hx_status hx_writer_commit(hx_writer *writer, hx_error *err)
{
    if (writer->output == NULL) {
        return HX_OK;
    }
    const hx_status status = hx_output_commit(writer->output, err);
    drop_output(writer);
    return status;
}

void hx_writer_reset(hx_writer *writer)
{
    hx_playback_stop(&writer->playback);
    forget_screen(writer);
    if (!writer->spans_scenes) {
        drop_output(writer);
    }
}

void hx_writer_release(hx_writer *writer)
{
    hx_writer_reset(writer);
    drop_output(writer);
    hx_png_destroy(writer->png);
}
