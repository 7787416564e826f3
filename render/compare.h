/* What changed between two frames: in cells, and in the scene's own terms. */
#ifndef HX_RENDER_COMPARE_H
#define HX_RENDER_COMPARE_H

#include "render/hexrender.h"

/* ---- Cells. Frames of different sizes are laid together at the top left. A pixel display's
 * pixels count as its cells. ---- */

typedef struct hx_cell_changes {
    size_t cells;     /* in either frame */
    size_t different; /* the next three together */
    size_t glyphs;    /* in glyph or weight, and perhaps colour too */
    size_t colors;    /* in colour alone */
    size_t unmatched; /* in only one frame */
    size_t tolerated; /* in colour alone, within the threshold; not counted as different */
    int32_t left, top, right, bottom; /* around the different ones; the far edges are excluded */
    int32_t largest_step;             /* in one channel of a cell that differs in colour alone */
} hx_cell_changes;

/* A colour's channels may each be `threshold` levels off. */
hx_cell_changes hx_compare_frames(const hx_frame *before, const hx_frame *after, int32_t threshold);
/* Makes a frame in dim grey, with changes of glyph in pink, of colour in orange, tolerated ones in
 * blue and unmatched cells in yellow. */
hx_status hx_draw_changes(const hx_frame *before, const hx_frame *after, int32_t threshold,
                          hx_frame **picture, hx_error *err);

/* ---- What a frame showed, in a form that outlasts its scene ---- */

typedef struct hx_named_mark {
    const char *id;
    hx_role role;
    int32_t column, row;
    int32_t contrast_percent; /* 410 is 4.1:1 */
} hx_named_mark;

typedef struct hx_still {
    int64_t number; /* in its sequence */
    hx_frame *frame;
    bool knows_marks;
    hx_named_mark *marks;
    size_t mark_count;
    uint8_t *entries; /* for each cell, its owner's place in the inventory; or NULL */
} hx_still;

enum { HX_KEY_FRAMES = 3, HX_MOST_SHOWN = 64, HX_MOST_LISTED_LIGHTS = 16, HX_MOST_TRAITS = 8 };
enum {
    HX_MOST_ENTRIES = 2 + HX_KEY_FRAMES + HX_MOST_SHOWN + HX_MOST_LISTED_LIGHTS,
    HX_ENTRY_BACKDROP = 0,               /* the scene's own */
    HX_ENTRY_UNLISTED = HX_MOST_ENTRIES, /* stands for every owner that has none */
};

/* The first materials and things to have drawn a cell. Zero it to start. */
typedef struct hx_shown {
    hx_owner owners[HX_MOST_SHOWN];
    size_t count;
} hx_shown;

void hx_shown_add(hx_shown *shown, const hx_frame *frame);

typedef struct hx_trait {
    char name[16], value[48];
} hx_trait;

typedef struct hx_entry {
    const char *kind; /* "scene", "style", a camera, "material", or a kind of thing */
    const char *id;   /* "" for the first three */
    hx_owner owner;   /* only while the scene is at hand */
    hx_trait traits[HX_MOST_TRAITS];
    size_t trait_count;
} hx_entry;

/* The inputs that are likeliest to explain a change: the view, what was shown, the nearest lights.
 */
typedef struct hx_inventory {
    hx_entry entries[HX_MOST_ENTRIES];
    size_t count;
    int64_t solid_voxels;
    bool lists_all_shown, lists_all_lights;
} hx_inventory;

/* It points into the scene. There is a shot for each key frame. */
void hx_inventory_take(hx_inventory *inventory, const hx_scene *scene, const hx_shot *shots,
                       size_t shot_count, const hx_style *style, const hx_shown *shown);
/* Gives a still its `entries`, from the owners of its frame. */
hx_status hx_still_index(hx_still *still, const hx_inventory *inventory, hx_error *err);

/* ---- Words ---- */

enum { HX_MOST_NOTES = 10, HX_NOTE_BYTES = 320 };

typedef struct hx_explanation {
    char summary[HX_NOTE_BYTES];              /* how many cells differ, how and where */
    char notes[HX_MOST_NOTES][HX_NOTE_BYTES]; /* what that means, the most telling first */
    size_t note_count;
    const char *subject; /* the first id that the notes name, or NULL */
} hx_explanation;

/* One side of a comparison. Whatever is not known is NULL. */
typedef struct hx_side {
    const hx_still *still;
    const hx_inventory *inventory;
} hx_side;

void hx_explain(hx_side before, hx_side after, int32_t threshold, hx_explanation *explanation);

#endif
