#include "render/canvas/plate.h"

hx_rect hx_plate_samples(const hx_plate *plate, hx_rect pixels)
{
    pixels = hx_rect_within(pixels, (hx_rect){0, 0, plate->width, plate->height});
    return hx_rect_is_empty(pixels) ? (hx_rect){0} : hx_lattice_within(plate->lattice, pixels);
}

void hx_plate_fill(const hx_plate *plate, hx_rect pixels, hx_daub daub)
{
    const hx_rect area = hx_plate_samples(plate, pixels);
    for (int32_t row = area.top; row < area.bottom; row++) {
        for (int32_t column = area.left; column < area.right; column++) {
            (void)hx_plate_put(plate, row * plate->tones->stride + column, daub);
        }
    }
}

void hx_plate_fill_rimmed(const hx_plate *plate, hx_rect pixels, hx_daub daub)
{
    const hx_rect rim = {pixels.left - plate->nib, pixels.top - 1, pixels.right + plate->nib,
                         pixels.bottom + 1};
    hx_plate_fill(plate, rim,
                  (hx_daub){0, HX_PIGMENT_FLAT, daub.depth + hx_max(daub.depth, 0) / 32 + 1});
    hx_plate_fill(plate, pixels, daub);
}

void hx_plate_letter(const hx_plate *plate, const hx_small_font *font, uint32_t glyph,
                     hx_site corner, hx_daub daub)
{
    for (int32_t y = 0; y < font->height; y++) {
        for (int32_t x = 0; x < font->width; x++) {
            const int32_t left = corner.column + x * plate->nib, top = corner.row + y;
            if (hx_small_font_inks(font, glyph, x, y)) {
                hx_plate_fill_rimmed(plate, (hx_rect){left, top, left + plate->nib, top + 1}, daub);
            }
        }
    }
}
