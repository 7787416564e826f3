/* The half of an output that needs no file: a frame's bytes, made on any thread. */
#ifndef HX_CMD_JOB_ENCODER_H
#define HX_CMD_JOB_ENCODER_H

#include "cmd/job/timeline.h"
#include "formats/buffer.h"
#include "formats/report.h"
#include "formats/write.h"

typedef struct hx_encoding {
    hx_option_id kind;
    const hx_timeline *timeline;
    bool follows_on; /* a frame's bytes say only what changed since the frame before */
    bool as_json;    /* the file is named so, which only --stats heeds */
} hx_encoding;

/* `pattern` is the output's FILE. */
hx_encoding hx_encoding_of(hx_option_id kind, const char *pattern, const hx_timeline *timeline);

/* Serves one encoding, at one size. Zero it to start. */
typedef struct hx_encoder {
    hx_ansi *ansi;
    hx_png *png;
    hx_buffer buffer;
} hx_encoder;

/* What hx_writer_put takes. The bytes last until the encoder's next call. An encoding that follows
 * on reads nothing of `drawn` but its number and its frame's cells. */
hx_status hx_encoder_encode(hx_encoder *encoder, const hx_encoding *encoding,
                            const hx_drawn_frame *drawn, hx_bytes *bytes, hx_error *err);
/* Makes the next frame follow on from `frame`, without encoding that one. */
hx_status hx_encoder_resume(hx_encoder *encoder, const hx_encoding *encoding, const hx_frame *frame,
                            hx_error *err);
/* Makes the next frame a whole one. */
void hx_encoder_restart(hx_encoder *encoder);
void hx_encoder_release(hx_encoder *encoder);

#endif
