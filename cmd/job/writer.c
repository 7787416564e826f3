#include "cmd/job/writer.h"

#include "cmd/job/targets.h"
#include "render/base/error.h"

static hx_status begin_file(hx_writer *writer, hx_error *err)
{
    return writer->encoding.kind == HX_OPTION_REPORT
               ? hx_report_begin(&writer->report, hx_output_sink(writer->output), err)
               : HX_OK;
}

hx_status hx_writer_open_over(hx_writer *writer, hx_sink sink, hx_error *err)
{
    HX_TRY(hx_output_over(sink, &writer->output, err));
    return begin_file(writer, err);
}

hx_status hx_writer_open(hx_writer *writer, const char *scene, int64_t frame, hx_error *err)
{
    if (writer->output != NULL) {
        return HX_OK;
    }
    hx_file_name name;
    HX_TRY(hx_target_name(writer->pattern, scene, writer->encoding.timeline, frame, &name, err));
    HX_TRY(hx_output_open(name.text, &writer->output, err));
    const hx_option_id kind = writer->encoding.kind;
    if ((kind == HX_OPTION_PNG || kind == HX_OPTION_WAV) &&
        hx_output_terminal(writer->output) >= 0) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "a %s would garble the terminal; give --%s a file, or redirect it",
                       kind == HX_OPTION_PNG ? "PNG" : "WAV", hx_option_table[kind].name);
    }
    return begin_file(writer, err);
}

static hx_status put_png(hx_writer *writer, int64_t frame, hx_bytes bytes, hx_error *err)
{
    const hx_timeline *timeline = writer->encoding.timeline;
    if (!writer->encoding.follows_on) {
        HX_TRY(hx_output_write(writer->output, bytes.data, bytes.size, err));
        return hx_target_is_per_frame(writer->pattern) ? hx_writer_commit(writer, err) : HX_OK;
    }
    if (frame == timeline->first) {
        HX_TRY(hx_apng_begin(&writer->animation, hx_timeline_count(timeline),
                             timeline->frame_length, hx_output_sink(writer->output), err));
    }
    return hx_apng_add(&writer->animation, bytes, err);
}

hx_status hx_writer_put(hx_writer *writer, const char *scene, int64_t frame, hx_bytes bytes,
                        hx_error *err)
{
    HX_TRY(hx_writer_open(writer, scene, frame, err));
    switch (writer->encoding.kind) {
    case HX_OPTION_REPORT:
        return hx_report_add(&writer->report, bytes, err);
    case HX_OPTION_PNG:
        return put_png(writer, frame, bytes, err);
    default:
        return hx_output_write(writer->output, bytes.data, bytes.size, err);
    }
}

hx_status hx_writer_add(hx_writer *writer, const char *scene, const hx_drawn_frame *drawn,
                        hx_error *err)
{
    HX_TRY(hx_writer_open(writer, scene, drawn->number, err));
    if (writer->encoding.kind == HX_OPTION_ANSI && writer->encoding.follows_on &&
        hx_output_terminal(writer->output) >= 0) {
        return hx_playback_play(&writer->playback, writer->output, &writer->encoder,
                                &writer->encoding, drawn, err);
    }
    hx_bytes bytes;
    HX_TRY(hx_encoder_encode(&writer->encoder, &writer->encoding, drawn, &bytes, err));
    return hx_writer_put(writer, scene, drawn->number, bytes, err);
}

static hx_status end_file(hx_writer *writer, hx_error *err)
{
    if (writer->encoding.kind == HX_OPTION_REPORT) {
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
    hx_encoder_restart(&writer->encoder);
    if (!writer->spans_scenes) {
        drop_output(writer);
    }
}

void hx_writer_release(hx_writer *writer)
{
    hx_writer_reset(writer);
    drop_output(writer);
    hx_encoder_release(&writer->encoder);
}
