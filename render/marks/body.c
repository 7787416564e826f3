#include "render/marks/body.h"

#include "render/marks/tint.h"

#define OUTLINE_SHARE HX_FIXED(0.72)
#define VEIL_SHARE HX_FIXED(0.75)
#define THICKEST_FOR_TEXT HX_FIXED(0.7)
#define THICKEST_MEDIUM HX_FIXED(0.8)

enum { OUTLINE = 1, BEHIND_VEIL = 0x202020 };

/* How much of a body is lost in the glass, water, gas or bars before it. */
static hx_fixed cover_before(const hx_canvas *canvas, int32_t sample, hx_fixed depth)
{
    const hx_samples *samples = canvas->stage->samples;
    const hx_lighting *lighting = canvas->stage->lighting;
    hx_fixed clear = HX_ONE;
    for (int32_t index = 0; index < samples->group_layers[sample / HX_ROW_ALIGNMENT]; index++) {
        const hx_surfaces *layer = &samples->layers[index];
        if (layer->material[sample] == HX_AIR || layer->depth[sample] >= depth) {
            break;
        }
        const hx_material *material = &lighting->space.materials[layer->material[sample]];
        const hx_fixed stops = hx_min(material->opacity, HX_ONE - 256);
        if (material->material_class == HX_CLASS_GRATE) {
            /* The sample took the grate's grain if it fell on a bar. */
            if (canvas->tones->grain[sample] >> HX_GRAIN_MATERIAL_SHIFT ==
                layer->material[sample]) {
                return HX_ONE;
            }
        } else if (material->material_class == HX_CLASS_GLASS) {
            clear = hx_mul(clear, HX_ONE - stops);
        } else if (material->material_class != HX_CLASS_CABLE) {
            const int64_t metres =
                ((int64_t)hx_min(layer->thickness[sample], depth - layer->depth[sample]) *
                 lighting->unit_m) >>
                16;
            clear =
                (hx_fixed)((int64_t)clear * HX_ONE / (HX_ONE + metres * stops / (HX_ONE - stops)));
        }
    }
    return hx_min(HX_ONE - clear, THICKEST_MEDIUM) & -(HX_ONE / 16);
}

/* The stencil's cells and those round them, to `margin` columns at each side. */
static hx_rect cells_of(const hx_stencil *stencil, int32_t margin)
{
    const hx_rect used = stencil->used;
    return hx_rect_is_empty(used)
               ? used
               : (hx_rect){hx_max(used.left - margin, 0), hx_max(used.top - 1, 0) / 2,
                           hx_min(used.right + margin, stencil->width),
                           hx_min(used.bottom + 2, stencil->height) / 2};
}

static bool is_solid(uint8_t pixel)
{
    return pixel >= HX_FIRST_SOLID_PIXEL;
}

static bool is_outline(const uint8_t *pixel, int32_t stride)
{
    return (pixel[-1] | pixel[1] | pixel[-stride] | pixel[stride]) >= HX_FIRST_SOLID_PIXEL;
}

/* A pixel, OUTLINE, or 0 where there is nothing to paint. */
static uint8_t paint_at(const uint8_t *pixel, int32_t stride)
{
    return *pixel >= HX_DYE_VEIL * HX_SHADES ? *pixel : is_outline(pixel, stride) * OUTLINE;
}

/* `share` is how much of the body shows there. */
static hx_rgb blend(hx_dyes *dyes, uint8_t paint, hx_rgb ground, hx_fixed share)
{
    if (paint == OUTLINE) {
        return hx_rgb_lerp(ground, 0, hx_mul(share, OUTLINE_SHARE));
    }
    const hx_rgb color = hx_dyes_color(dyes, paint);
    share = is_solid(paint) ? share : hx_mul(share, VEIL_SHARE);
    return share == HX_ONE ? color : hx_rgb_lerp(ground, color, share);
}

static void paint_cell(hx_cel *cel, hx_dyes *dyes, hx_site site, const uint8_t paints[2])
{
    const hx_sighting *seen = dyes->seen;
    const hx_canvas *canvas = cel->canvas;
    hx_cel_cell *cell = hx_cel_at(cel, site.column, site.row);
    const hx_fixed depth = seen->depth;
    bool painted = false, solid = false;
    for (int half = 0; half < 2; half++) {
        const uint8_t paint = paints[half];
        if (paint == 0 || depth >= cell->depths[half] || (cell->glyph != 0 && !is_solid(paint))) {
            continue;
        }
        const int32_t sample =
            hx_canvas_sample(canvas, site.column, site.row) + half * canvas->tones->stride;
        hx_fixed share = seen->opacity;
        if (canvas->stage->samples->group_layers[sample / HX_ROW_ALIGNMENT] > 0) {
            share = hx_mul(share, HX_ONE - cover_before(canvas, sample, depth));
            if (share == 0) {
                continue;
            }
        }
        if (cell->glyph != 0) {
            cell->glyph = 0;
            cell->colors[0] = cell->colors[1];
        }
        /* Other things show through a veil, but the world would only flicker there. */
        const bool hides =
            paint != OUTLINE && !is_solid(paint) && share == HX_ONE && cell->solid == INT32_MAX;
        cell->colors[half] = blend(dyes, paint, hides ? BEHIND_VEIL : cell->colors[half], share);
        cell->depths[half] = depth;
        painted = true;
        solid |= is_solid(paint);
    }
    if (painted) {
        hx_cel_claim(cell, seen, solid);
    }
}

hx_rect hx_body_paint(hx_cel *cel, const hx_sighting *seen, const hx_stencil *stencil)
{
    const hx_rect cells = cells_of(stencil, 1);
    const int32_t stride = stencil->stride;
    hx_dyes dyes;
    hx_dyes_mix(&dyes, cel->canvas, seen);
    for (int32_t row = cells.top; row < cells.bottom; row++) {
        const uint8_t *upper = stencil->pixels + 2 * row * stride + cells.left;
        for (int32_t column = cells.left; column < cells.right; column++, upper++) {
            const uint8_t paints[2] = {paint_at(upper, stride), paint_at(upper + stride, stride)};
            if ((paints[0] | paints[1]) != 0) {
                paint_cell(cel, &dyes, (hx_site){column, row}, paints);
            }
        }
    }
    return cells;
}

/* The stroke for a cell on the body's edge, or 0 inside it. */
static char edge_stroke(const uint8_t *upper, int32_t stride)
{
    const uint8_t *lower = upper + stride;
    if (!is_solid(*upper) || !is_solid(*lower)) {
        const uint8_t *half = is_solid(*upper) ? upper : lower;
        const bool runs_on = is_solid(half[-1]) && is_solid(half[1]);
        return (char)(runs_on ? '-' : half == upper ? '\'' : '.');
    }
    const bool left = is_solid(upper[-1]) && is_solid(lower[-1]);
    const bool right = is_solid(upper[1]) && is_solid(lower[1]);
    const bool above = is_solid(upper[-stride]), below = is_solid(lower[stride]);
    if (left && right) {
        return (char)(!below ? '_' : !above ? '"' : 0);
    }
    if (left == right) {
        const int32_t slant = is_solid(upper[1 - stride]) + is_solid(lower[stride - 1]) -
                              is_solid(upper[-1 - stride]) - is_solid(lower[stride + 1]);
        return (char)(above && below ? '|' : slant > 0 ? '/' : slant < 0 ? '\\' : '|');
    }
    const int32_t out = left ? 1 : -1;
    const bool widens_down = !above || is_solid(lower[out]);
    const bool widens_up = !below || is_solid(upper[out]);
    return (left ? "|\\/)" : "|/\\(")[widens_down + 2 * widens_up];
}

/* Of a cell's two pixels, the one that says more: dyes are listed from bulk to detail. */
static uint8_t telling_pixel(const uint8_t *upper, int32_t stride)
{
    return (uint8_t)hx_max(upper[0], upper[stride]);
}

static uint16_t fill_for(int32_t dye, uint16_t glyph)
{
    static const char fills[HX_DYE_COUNT] = {
        [HX_DYE_DEEP] = ':',  [HX_DYE_PALE] = '=',    [HX_DYE_CLOTH] = ';', [HX_DYE_HAIR] = 'm',
        [HX_DYE_SKIN] = '.',  [HX_DYE_LEATHER] = 'x', [HX_DYE_STEEL] = 'H', [HX_DYE_WEED] = 's',
        [HX_DYE_BLACK] = ' ', [HX_DYE_FLAME] = '^',   [HX_DYE_AMBER] = 'o', [HX_DYE_WHITE] = 'o'};
    return dye == HX_DYE_OWN ? glyph : (uint8_t)fills[dye];
}

/* Its glyph is 0 where a faint body, which is its edge alone, leaves the world as it is. */
static hx_cell spell_cell(hx_dyes *dyes, const uint8_t *upper, int32_t stride, uint16_t glyph)
{
    const hx_sighting *seen = dyes->seen;
    const int32_t dye = telling_pixel(upper, stride) / HX_SHADES;
    const uint8_t edge = dye >= HX_DYE_AMBER ? 0 : (uint8_t)edge_stroke(upper, stride);
    hx_cell cell = hx_dyes_text(dyes, edge != 0 && dye == HX_DYE_BLACK ? HX_DYE_OWN : dye);
    if (edge == 0 && seen->opacity <= HX_ONE / 2) {
        return cell;
    }
    /* Loot and exits are mostly edge, and strokes would be lost among the world's. */
    const bool is_sign = seen->role == HX_ROLE_LOOT || seen->role == HX_ROLE_EXIT;
    cell.glyph = is_sign ? glyph : edge != 0 ? edge : fill_for(dye, glyph);
    cell.bold |= edge != 0;
    return cell;
}

static bool is_backed(const uint8_t *upper, int32_t stride, int32_t spread)
{
    uint8_t paints = 0;
    for (const uint8_t *pixel = upper - spread; pixel <= upper + spread; pixel++) {
        paints |= paint_at(pixel, stride) | paint_at(pixel + stride, stride);
    }
    return paints != 0;
}

hx_rect hx_body_spell(hx_cel *cel, const hx_sighting *seen, const hx_stencil *stencil,
                      uint16_t glyph)
{
    const hx_canvas *canvas = cel->canvas;
    /* With no colour, only a wide blank sets a body off from the world. */
    const int32_t spread = canvas->inks.style.depth == HX_COLOR_NONE;
    const hx_rect cells = cells_of(stencil, 1 + spread);
    const int32_t stride = stencil->stride;
    hx_dyes dyes;
    hx_dyes_mix(&dyes, canvas, seen);
    for (int32_t row = cells.top; row < cells.bottom; row++) {
        for (int32_t column = cells.left; column < cells.right; column++) {
            const uint8_t *upper = stencil->pixels + 2 * row * stride + column;
            const bool solid = is_solid(telling_pixel(upper, stride));
            hx_cell cell = {0};
            if (solid) {
                cell = spell_cell(&dyes, upper, stride, glyph);
            } else if (seen->opacity > HX_ONE / 2 && is_backed(upper, stride, spread)) {
                cell.glyph = ' ';
            }
            if (cell.glyph != 0 && cover_before(canvas, hx_canvas_sample(canvas, column, row),
                                                seen->depth) <= THICKEST_FOR_TEXT) {
                hx_cel_write(cel, seen, column, row, cell, solid);
            }
        }
    }
    return cells;
}
