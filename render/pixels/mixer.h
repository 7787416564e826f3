/* Choosing the C64's colours: one, or a chequer of two. */
#ifndef HX_PIXELS_MIXER_H
#define HX_PIXELS_MIXER_H

#include "render/base/fixed.h"

/* Two colours of the palette, four bits each, with the darker in the low four. */
typedef uint8_t hx_blend_pair;

/* Five bits each of brightness, and of how far blue and red are from it. Rounded apart like that, a
 * colour keeps its hue as it darkens. */
typedef uint16_t hx_swatch;
enum { HX_SWATCHES = 1 << 15, HX_ALL_COLORS = 0xFFFF };

/* `luma` is a byte, and the others are what a channel has over it. All are clamped. */
static inline hx_swatch hx_swatch_of(int32_t luma, int32_t blue, int32_t red)
{
    return (hx_swatch)(hx_clamp(luma >> 3, 0, 31) << 10 |
                       hx_clamp((blue * 3 / 4 + 132) >> 3, 0, 31) << 5 |
                       hx_clamp((red + 132) >> 3, 0, 31));
}

/* Zero it to start. It only remembers answers. */
typedef struct hx_mixer {
    uint16_t known[2][HX_SWATCHES]; /* a pair plus one */
} hx_mixer;

/* The best among the colours whose bits are set, of which there is at least one. */
hx_blend_pair hx_mixer_search(hx_swatch wanted, unsigned colors, bool may_chequer);
/* How unlike two of the palette's colours are. */
int32_t hx_mixer_distance(int32_t one, int32_t other);

static inline hx_blend_pair hx_mixer_choose(hx_mixer *mixer, hx_swatch wanted, bool may_chequer)
{
    uint16_t *known = &mixer->known[may_chequer][wanted];
    if (*known == 0) {
        *known = (uint16_t)(hx_mixer_search(wanted, HX_ALL_COLORS, may_chequer) + 1);
    }
    return (hx_blend_pair)(*known - 1);
}

#endif
