/* One output option at work: its file, its encoder, and what it does with each frame. */
#ifndef HX_CMD_JOB_WRITER_H
#define HX_CMD_JOB_WRITER_H

#include "cmd/job/encoder.h"
#include "cmd/job/playback.h"

/* Set the first three fields, and zero the rest, to start. */
typedef struct hx_writer {
    hx_encoding encoding;
    const char *pattern;
    bool spans_scenes; /* one stream takes every scene of a batch */

    hx_output *output;
    hx_encoder encoder;
    hx_apng animation;
    hx_report report;
    hx_playback playback;
} hx_writer;

/* Opens the file for this scene and frame, unless one is open. */
hx_status hx_writer_open(hx_writer *writer, const char *scene, int64_t frame, hx_error *err);
/* Makes it write to `sink`, and to no file. */
hx_status hx_writer_open_over(hx_writer *writer, hx_sink sink, hx_error *err);
/* Encodes and writes the next frame. `scene` is the scene's name as it was given. */
hx_status hx_writer_add(hx_writer *writer, const char *scene, const hx_drawn_frame *drawn,
                        hx_error *err);
/* Writes the next frame, which another encoder has encoded. */
hx_status hx_writer_put(hx_writer *writer, const char *scene, int64_t frame, hx_bytes bytes,
                        hx_error *err);
/* Sends all that the scene wrote and, unless the file spans scenes, its ending. */
hx_status hx_writer_end_scene(hx_writer *writer, hx_error *err);
/* Ends a file that spans scenes. */
hx_status hx_writer_end_batch(hx_writer *writer, hx_error *err);
/* Puts an ended file in its place. */
hx_status hx_writer_commit(hx_writer *writer, hx_error *err);
/* Readies it for another scene, dropping a file that is neither committed nor spans scenes. */
void hx_writer_reset(hx_writer *writer);
void hx_writer_release(hx_writer *writer);

#endif
