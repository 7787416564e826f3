/* Complete protanopia and deuteranopia by Vienot, Brettel and Mollon (1999), and tritanopia by
 * Brettel, Vienot and Mollon (1997), with the coefficients for linear sRGB from libDaltonLens. */
#include "render/display/vision.h"

#include "render/color/srgb.h"
#include "render/display/recolor.h"

enum { WHOLE = 100000 }; /* coefficients are in hundred-thousandths */

typedef int32_t matrix[3][3];

static const matrix protan = {{11238, 88762, 0}, {11238, 88762, 0}, {401, -401, WHOLE}};
static const matrix deutan = {{29275, 70725, 0}, {29275, 70725, 0}, {-2234, 2234, WHOLE}};
/* A tritanope's colours lie on two half-planes, and the sign of `tritan_divide` picks one. */
static const int32_t tritan_divide[3] = {3901, -2788, -1113};
static const matrix tritan_warm = {
    {101277, 13548, -14826}, {-1243, 86812, 14431}, {7589, 80500, 11911}};
static const matrix tritan_cool = {
    {93678, 18979, -12657}, {6154, 81526, 12320}, {-37562, 112767, 24796}};

static int64_t weigh(const int32_t weights[3], hx_linear color)
{
    return (int64_t)weights[0] * color.r + (int64_t)weights[1] * color.g +
           (int64_t)weights[2] * color.b;
}

static hx_rgb seen_with(hx_rgb color, int32_t vision)
{
    const hx_linear light = hx_linear_from_rgb(color);
    const matrix *eye = vision == HX_VISION_PROTAN         ? &protan
                        : vision == HX_VISION_DEUTAN       ? &deutan
                        : weigh(tritan_divide, light) >= 0 ? &tritan_warm
                                                           : &tritan_cool;
    hx_linear seen;
    for (int channel = 0; channel < 3; channel++) {
        seen.channel[channel] = (hx_fixed)((weigh((*eye)[channel], light) + WHOLE / 2) / WHOLE);
    }
    return hx_rgb_from_linear(seen);
}

void hx_vision_apply(hx_vision vision, hx_frame *frame, hx_rect cells)
{
    if (vision != HX_VISION_NORMAL) {
        hx_frame_recolor(frame, cells, seen_with, (int32_t)vision);
    }
}
