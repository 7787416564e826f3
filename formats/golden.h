/* Suites of cases, and the golden files that hold what each case should look like. */
#ifndef HX_FORMATS_GOLDEN_H
#define HX_FORMATS_GOLDEN_H

#include "formats/buffer.h"
#include "formats/report.h"
#include "formats/write.h"
#include "render/base/memory.h"
#include "render/compare.h"

/* ---- Suites ---- */

enum { HX_MAX_CASES = 100000, HX_MAX_STEM_BYTES = 200 };

/* A case's name as the start of a file's: never hidden, with no slash and nothing that a
 * common file system refuses. Empty if it would be too long. */
typedef struct hx_stem {
    char text[HX_MAX_STEM_BYTES + 1];
} hx_stem;

hx_stem hx_stem_of(const char *name);

/* Words of a command line. As there, the first is skipped. */
typedef struct hx_words {
    char **items;
    int count;
} hx_words;

/* A matrix gives one of these for each combination. */
typedef struct hx_suite_case {
    const char *name, *scene;
    hx_words options;                   /* as written, shared by the whole matrix */
    const char *const *keys, **choices; /* the matrix's options, and this case's values */
    size_t key_count;
    hx_source source;
} hx_suite_case;

typedef struct hx_suite {
    hx_words options; /* for every case, before its own */
    hx_source source;
    HX_ARRAY(hx_suite_case) cases;
    hx_arena arena;
} hx_suite;

/* No two cases have stems that differ only in case. Release the suite even after a failure. */
hx_status hx_read_suite(const hx_file *file, hx_suite *suite, hx_error *err);
void hx_suite_release(hx_suite *suite);

/* ---- Goldens ---- */

/* Zero it to start. It keeps the strings that it reads, and points to those that it is given. */
typedef struct hx_golden {
    const char *name, *suite; /* of its case, and of the suite's file */
    int32_t look_revision;
    hx_color_depth depth;
    hx_display display;
    bool is_sequence;
    int64_t first, last;
    HX_ARRAY(uint64_t) hashes; /* of every frame */
    hx_still keys[HX_KEY_FRAMES];
    size_t key_count;
    hx_inventory *inventory; /* or NULL */
    hx_arena arena;
} hx_golden;

void hx_golden_release(hx_golden *golden);
/* Adds the next frame, from `first` to `last`. The first, middle and last are kept whole. */
hx_status hx_golden_add(hx_golden *golden, const hx_drawn_frame *drawn, hx_error *err);
/* NULL unless that frame is kept whole. */
const hx_still *hx_golden_key(const hx_golden *golden, int64_t number);

/* The file is its head, its inventory and its frames, in that order. */
hx_status hx_golden_write_head(hx_sink sink, const hx_golden *golden, hx_error *err);
hx_status hx_golden_write_inventory(hx_sink sink, const hx_golden *golden, hx_error *err);
hx_status hx_golden_write_frames(hx_sink sink, const hx_golden *golden, hx_ansi *ansi,
                                 hx_error *err);

/* A pixel display's file is a PNG of its key frames, which holds those three as `text`. */
hx_status hx_golden_write_sheet(hx_sink sink, const hx_golden *golden, hx_bytes text,
                                hx_error *err);

/* Whether it starts as a golden does, however damaged the rest. */
bool hx_is_golden(hx_bytes bytes);
/* Reads down to `last`, and no frames. */
hx_status hx_golden_read_head(const hx_file *file, hx_golden *golden, hx_error *err);
/* A plain frame of ANSI is read as a golden with no name, marks or inventory. */
hx_status hx_golden_read(const hx_file *file, hx_golden *golden, hx_error *err);

/* ---- Comparing ---- */

typedef struct hx_golden_diff {
    bool differs;
    int64_t first_frame, frames;    /* the first that both have and that differs, and how many do */
    int64_t telling_frame;          /* amid the first stretch of them, where a change shows best */
    const hx_still *before, *after; /* the first key frames to differ, or else NULL */
    hx_cell_changes cells;          /* between those */
    char message[3 * HX_NOTE_BYTES];
    hx_explanation explanation; /* its notes add to the message */
} hx_golden_diff;

/* The threshold, in levels of 255, applies to single frames only. */
void hx_compare_goldens(const hx_golden *before, const hx_golden *after, int32_t threshold,
                        hx_golden_diff *diff);

hx_status hx_write_golden_diff_text(hx_sink sink, const hx_file files[2],
                                    const hx_golden_diff *diff, hx_error *err);
hx_status hx_write_golden_diff_json(hx_sink sink, const hx_file files[2],
                                    const hx_golden_diff *diff, hx_error *err);

#endif
