/* Turning scenes and frames into bytes. An encoder is made for one size and allocates nothing
 * afterwards, but to compress a bitmap. */
#ifndef HX_FORMATS_WRITE_H
#define HX_FORMATS_WRITE_H

#include "formats/io.h"

/* ---- Snapshots, of a finished scene. What was read from a file reads back the same. Of a scene
 * built in memory, they keep what a snapshot has keys for, with its things in order of kind. ----
 */

hx_status hx_write_snap(const hx_scene *scene, hx_sink sink, hx_error *err);
hx_status hx_write_snap_json(const hx_scene *scene, hx_sink sink, hx_error *err);
hx_status hx_write_snapb(const hx_scene *scene, hx_sink sink, hx_error *err);

/* ---- Terminal text. The bytes handed back last until the encoder's next call. ---- */

typedef struct hx_ansi hx_ansi;

hx_status hx_ansi_create(int32_t columns, int32_t rows, hx_ansi **ansi, hx_error *err);
void hx_ansi_destroy(hx_ansi *ansi);
/* Glyphs only, a line a row. */
hx_bytes hx_ansi_text(hx_ansi *ansi, const hx_frame *frame);
/* The canonical cells as plain rows, each ending in a reset and a newline. */
hx_bytes hx_ansi_still(hx_ansi *ansi, const hx_frame *frame);
/* The next frame of a sequence: the first whole, as hx_ansi_still gives it, then only what changed.
 * Each leaves the colours reset and the cursor at the start of the line below the picture. */
hx_bytes hx_ansi_next(hx_ansi *ansi, const hx_frame *frame);
/* The next frame of a sequence that has the screen to itself, from its top left. Nothing is sent
 * past the picture's last cell, so with autowrap off it may fill the window. */
hx_bytes hx_ansi_screen(hx_ansi *ansi, const hx_frame *frame);
/* Makes the sequence go on from `frame` as if that had been sent, or start afresh if it is NULL. */
void hx_ansi_resume(hx_ansi *ansi, const hx_frame *frame);

/* Frames for a link that cannot carry every change. */
typedef struct hx_sketch hx_sketch;

hx_status hx_sketch_create(int32_t columns, int32_t rows, hx_sketch **sketch, hx_error *err);
void hx_sketch_destroy(hx_sketch *sketch);

typedef struct hx_sketch_terms {
    size_t budget; /* bytes a frame, on average; one may be a quarter over */
    hx_glyph_set glyphs;
    bool fills_width; /* the picture is as wide as the window, so its rows can slide off the edge */
} hx_sketch_terms;

/* As hx_ansi_screen if that fits, or is the first frame. Otherwise the nearest picture that does,
 * with marks and words first; a frame that is given again and again ends up exact. Only a sudden
 * change of the whole picture can break the budget. */
hx_bytes hx_sketch_screen(hx_sketch *sketch, hx_ansi *ansi, const hx_frame *frame,
                          hx_sketch_terms terms);

/* ---- Camera paths ---- */

typedef struct hx_path_key {
    hx_micros time;
    hx_pose pose;
} hx_path_key;

/* At least one key, in order of time. Each is written with only what it changes. */
hx_status hx_write_path(const hx_path_key *keys, size_t count, hx_sink sink, hx_error *err);

/* ---- asciicast ---- */

hx_status hx_cast_write_header(hx_sink sink, int32_t columns, int32_t rows, hx_error *err);
/* Records what hx_ansi_next gave as output at `time`, which counts from the recording's start. */
hx_status hx_cast_write_output(hx_sink sink, hx_time time, hx_bytes output, hx_error *err);

/* ---- PNG ---- */

typedef struct hx_png hx_png;

hx_status hx_png_create(int32_t columns, int32_t rows, hx_png **png, hx_error *err);
void hx_png_destroy(hx_png *png);
/* One whole file. */
hx_status hx_png_write_still(hx_png *png, const hx_frame *frame, hx_sink sink, hx_error *err);
/* The same, with an encoder of its own. */
hx_status hx_png_write_once(const hx_frame *frame, hx_sink sink, hx_error *err);
/* A pixel display's picture, of any height, with UTF-8 `text` in an iTXt chunk unless that is
 * empty. With its final zero, HX_PNG_TEXT_HEAD starts the chunk: a keyword, no compression, no
 * language. */
#define HX_PNG_TEXT_HEAD "hexrender\0\0\0\0"
hx_status hx_png_write_bitmap(const hx_bitmap *bitmap, hx_bytes text, hx_sink sink, hx_error *err);
/* The next frame of an animation, for hx_apng_add: the first whole, then only what changed. */
hx_status hx_png_pack_frame(hx_png *png, const hx_frame *frame, hx_sink sink, hx_error *err);
/* As hx_ansi_resume. */
void hx_png_resume(hx_png *png, const hx_frame *frame);

/* An animated file: begin, then add exactly `frame_count` frames; the last one ends the file. */
typedef struct hx_apng {
    hx_sink sink;
    int64_t frame_count, frames_written;
    uint32_t sequence_number;
    uint32_t delay_numerator, delay_denominator;
} hx_apng;

hx_status hx_apng_begin(hx_apng *file, int64_t frame_count, hx_time frame_length, hx_sink sink,
                        hx_error *err);
hx_status hx_apng_add(hx_apng *file, hx_bytes packed, hx_error *err);

#endif
