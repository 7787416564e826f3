/* Drawing pixels over the shaded world, for a display that has them. Places are in the picture's
 * square pixels, and only those on the lattice are kept. */
#ifndef HX_CANVAS_PLATE_H
#define HX_CANVAS_PLATE_H

#include "render/frame/lattice.h"
#include "render/frame/tones.h"
#include "render/glyph/small.h"

/* What a sample's colour is the colour of, and so how a display should treat it. */
typedef enum hx_pigment {
    HX_PIGMENT_WORLD,
    HX_PIGMENT_CONTOUR, /* the world, at an edge */
    HX_PIGMENT_GLINT,   /* in one bit, the far side of an edge, which shows it in the dark */
    HX_PIGMENT_FIGURE,
    HX_PIGMENT_FLAT, /* a line or a letter, which is never dithered */
} hx_pigment;

typedef struct hx_plate {
    int32_t width, height;
    int32_t nib;  /* the width of the display's own pixel */
    bool is_mono; /* only lines can tell one thing from another */
    hx_lattice lattice;
    hx_tones *tones;
    /* Laid out as the tones are. */
    hx_fixed *depths;
    uint8_t *pigments;
} hx_plate;

/* The depth of what is held up to the eye. */
enum { HX_OVER_ALL = -64 };

typedef struct hx_daub {
    hx_rgb color;
    hx_pigment pigment;
    hx_fixed depth; /* it goes over whatever is no nearer */
} hx_daub;

/* The samples within some pixels, which may reach out of the picture. */
hx_rect hx_plate_samples(const hx_plate *plate, hx_rect pixels);

static inline bool hx_plate_put(const hx_plate *plate, int32_t sample, hx_daub daub)
{
    if (daub.depth > plate->depths[sample]) {
        return false;
    }
    plate->tones->color[sample] = (int32_t)daub.color;
    plate->pigments[sample] = (uint8_t)daub.pigment;
    plate->depths[sample] = daub.depth;
    return true;
}

void hx_plate_fill(const hx_plate *plate, hx_rect pixels, hx_daub daub);
/* Fills it, with a dark rim just behind that parts it from the world. */
void hx_plate_fill_rimmed(const hx_plate *plate, hx_rect pixels, hx_daub daub);
/* One rimmed letter, in the display's own pixels, from its top left corner. */
void hx_plate_letter(const hx_plate *plate, const hx_small_font *font, uint32_t glyph,
                     hx_site corner, hx_daub daub);

#endif
