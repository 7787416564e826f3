/* Figures: bodies made of tapered strokes, so that they can be posed and drawn at any size. Lengths
 * are in hundredths of the body's height, rightward and upward from between its feet. */
#ifndef HX_MARKS_FIGURE_H
#define HX_MARKS_FIGURE_H

#include "render/hexrender.h"

typedef enum hx_dye {
    HX_DYE_NONE,
    HX_DYE_VEIL, /* lets the world through */
    /* From the thing's own colour. */
    HX_DYE_OWN,
    HX_DYE_DEEP,
    HX_DYE_PALE,
    /* Different for each individual. */
    HX_DYE_CLOTH,
    HX_DYE_HAIR,
    HX_DYE_SKIN,
    HX_DYE_LEATHER,
    HX_DYE_STEEL,
    HX_DYE_WEED,
    HX_DYE_BLACK,
    /* These shine, whatever the light. */
    HX_DYE_FLAME,
    HX_DYE_AMBER,
    HX_DYE_WHITE,
    HX_DYE_COUNT,
} hx_dye;

typedef enum hx_joint { HX_TRUNK, HX_ARM, HX_LEG, HX_TAIL, HX_JOINT_COUNT } hx_joint;

/* A part's form: its hx_joint, and these. */
enum {
    HX_JOINT_MASK = 3,
    HX_PAIRED = 4,       /* it has a mirror image on the left */
    HX_SQUARE = 8,       /* its ends are cut off, not rounded */
    HX_OUTFIT_SHIFT = 4, /* a bit for each outfit that has it; none for all */
    HX_OUTFITS = 4,
};

typedef struct hx_knot {
    int8_t x, y, radius;
} hx_knot;

/* Later parts cover earlier ones. */
typedef struct hx_part {
    hx_knot from, to;
    uint8_t dye, form;
} hx_part;

typedef enum hx_tell {
    HX_TELL_NONE,
    HX_TELL_SPARK,
    HX_TELL_GLASS,
    HX_TELL_CLAPPER,
    HX_TELL_GLINT,
    HX_TELL_DRAFT,
} hx_tell;

typedef struct hx_pivot {
    int8_t x, y;
    int8_t sway; /* degrees each way when idle; the trunk's is how far it bobs */
} hx_pivot;

typedef struct hx_figure {
    const char *species; /* or NULL */
    uint32_t glyph;
    char ascii; /* stands in for a glyph that is not */
    const hx_part *parts;
    int32_t part_count;
    hx_pivot pivots[HX_JOINT_COUNT]; /* the trunk's is where the plain glyph goes */
    int32_t beat;                    /* sixtieths that each pose of its idling lasts */
    bool side_on;                    /* it is on all fours, and faces right */
    hx_tell tell;
    hx_knot tell_at; /* moves with the tail */
} hx_figure;

enum { HX_MOST_PARTS = HX_FONT_HEIGHT * (HX_FONT_WIDTH + 1) / 2 };

/* The built-in figure for a thing that shows this glyph, or NULL. `species` may be NULL. */
const hx_figure *hx_figure_for(hx_thing_kind kind, const hx_species *species, uint32_t glyph);
/* What is drawn over a figure in a condition; it may have no parts. */
const hx_figure *hx_figure_of_condition(hx_condition condition);
/* A glyph of the font, enlarged. The figure points into `parts`. */
hx_figure hx_figure_of_glyph(uint32_t glyph, hx_part parts[HX_MOST_PARTS]);

#endif
