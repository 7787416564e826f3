/* Remarks as lines of text, and cues as a WAV file. */
#ifndef HX_FORMATS_NARRATION_H
#define HX_FORMATS_NARRATION_H

#include "formats/io.h"
#include "render/narration.h"

typedef enum hx_line_style { HX_LINES_PLAIN, HX_LINES_DYSLEXIA, HX_LINES_JSON } hx_line_style;
typedef enum hx_directions { HX_RELATIVE, HX_CLOCK, HX_COMPASS } hx_directions;

extern const char *const hx_line_style_names[];
extern const char *const hx_directions_names[];

typedef struct hx_diction {
    hx_line_style style;
    hx_directions directions;
} hx_diction;

typedef struct hx_transcript {
    hx_diction diction;
    hx_sink sink;
    const char *scene; /* for JSON to name; or NULL */
} hx_transcript;

/* It writes each remark to the transcript, which must outlast it. */
hx_listener hx_transcript_listener(hx_transcript *transcript);

enum {
    HX_WAV_RATE = 24000,
    HX_WAV_VOICES = 8,
    HX_CUE_LIFE = HX_SECOND * 3 / 5,
    HX_MAX_WAV_SECONDS = 4 * 3600,
};

typedef struct hx_soundtrack {
    const hx_cue *cues; /* in order of time; those before `from` may still be sounding then */
    size_t count;
    hx_micros from, to;
} hx_soundtrack;

/* Fails if the stretch is longer than a file may be. */
hx_status hx_check_wav_length(hx_micros from, hx_micros to, hx_error *err);
/* 16-bit stereo. `cut_short` becomes how many cues gave up their voice to a later one. */
hx_status hx_write_wav(hx_sink sink, const hx_soundtrack *track, size_t *cut_short, hx_error *err);

#endif
