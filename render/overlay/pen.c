#include "render/overlay/pen.h"

#define GRAIN_M HX_FIXED(0.06)

enum { LARGEST_GRAIN = 5 }; /* pixels */
enum { FARTHEST_PLACE = 1 << 22, FEW_TINTS_BELOW = 135 /* an sRGB byte, in 256 colours */ };

hx_pen hx_pen_for(hx_canvas *canvas)
{
    const hx_moment *moment = canvas->stage->moment;
    const hx_view *view = &canvas->stage->placement->view;
    const hx_projector screen = hx_projector_of(view);
    return (hx_pen){.canvas = canvas,
                    .scene = moment->scene,
                    .view = view,
                    .space = canvas->stage->lighting->space,
                    .now = moment->now,
                    .from_above = canvas->stage->placement->camera == HX_CAMERA_TACTICAL,
                    .metre = hx_scene_length_in_voxels(moment->scene, HX_ONE),
                    .spacing = screen.right.spacing,
                    .spread = screen.right.spread,
                    .right = screen.right.unit,
                    .down = screen.down.unit,
                    .shear = hx_vec3_length(view->shear)};
}

hx_view_spot hx_pen_spot(const hx_pen *pen, hx_vec3 point)
{
    const hx_ray *centre = &pen->view->centre;
    const hx_vec3 offset = hx_view_offset(pen->view, point);
    hx_view_spot spot = {hx_vec3_dot(offset, pen->right), hx_vec3_dot(offset, pen->down),
                         hx_vec3_dot(offset, centre->direction)};
    if (pen->from_above && spot.depth <= 0 &&
        hx_space_connects(&pen->space, (hx_vec3){{point.x, point.y, centre->origin.z}}, point,
                          HX_BLOCKS_BODIES)) {
        spot.depth = HX_SLICE_GAP;
    }
    return spot;
}

hx_screen_place hx_pen_place(const hx_pen *pen, hx_view_spot spot)
{
    const int64_t footprint = hx_pen_footprint(pen, spot.depth);
    return (hx_screen_place){
        pen->view->width * 128 +
            hx_clamp_wide(spot.right * HX_ONE / footprint, -FARTHEST_PLACE, FARTHEST_PLACE),
        pen->view->height * 64 +
            hx_clamp_wide(spot.down * (HX_ONE / 2) / footprint, -FARTHEST_PLACE, FARTHEST_PLACE)};
}

bool hx_pen_may_see(const hx_pen *pen, hx_view_spot centre, hx_fixed radius)
{
    if (centre.depth + radius <= 0 || centre.depth - radius >= pen->view->far) {
        return false;
    }
    const int64_t half_sample = hx_pen_footprint(pen, centre.depth + radius) / 2 + 1;
    const int64_t aside = (centre.right < 0 ? -centre.right : centre.right) - radius;
    const int64_t under =
        (centre.down < 0 ? -centre.down : centre.down) - radius - hx_mul(radius, pen->shear);
    return aside * 256 <= half_sample * pen->view->width &&
           under * 256 <= half_sample * pen->view->height;
}

static char ascii_for(char16_t glyph)
{
    static const char16_t drawn[] = u"≈·░│─┼¦╱╲•┃━⎺⎻⎼⎽×";
    static const char ascii[] = "=.%|-+:/\\o#=---_xx";
    size_t index = 0;
    while (drawn[index] != 0 && drawn[index] != glyph) {
        index++;
    }
    return ascii[index];
}

/* Moves each channel away from the colour's grey, by so many halves of its distance. */
static hx_rgb saturate(hx_rgb color, int32_t halves)
{
    const int32_t grey =
        (hx_rgb_channel(color, 0) + 2 * hx_rgb_channel(color, 1) + hx_rgb_channel(color, 2)) / 4;
    int32_t bytes[3];
    for (int channel = 0; channel < 3; channel++) {
        bytes[channel] =
            hx_clamp(grey + (hx_rgb_channel(color, channel) - grey) * (2 + halves) / 2, 0, 255);
    }
    return hx_rgb_pack(bytes[0], bytes[1], bytes[2]);
}

hx_cell hx_pen_cell(const hx_canvas *canvas, char16_t glyph, hx_rgb ink, hx_rgb ground, bool bold)
{
    const hx_style *style = &canvas->inks.style;
    if (style->glyphs == HX_GLYPHS_ASCII) {
        /* The world is bright glyphs on black, where a lit ground would glare. */
        const hx_rgb brighter = hx_brightest_byte(ink) > hx_brightest_byte(ground) ? ink : ground;
        ink = hx_rgb_from_linear(hx_linear_scale(hx_linear_from_rgb(brighter), 2 * HX_ONE));
        ground = hx_dark_partner(hx_linear_from_rgb(ground));
    } else if (style->depth == HX_COLOR_16 ||
               (style->depth == HX_COLOR_256 && hx_brightest_byte(ground) < FEW_TINTS_BELOW)) {
        /* The blocks around mix a tint; a flat ground of the nearest colour would be grey. */
        ground = saturate(ground, style->depth == HX_COLOR_16 ? 3 : 1);
    }
    return hx_ink_cell(&canvas->inks,
                       glyph < 128 ? glyph : hx_canvas_glyph(canvas, glyph, ascii_for(glyph)), ink,
                       ground, bold);
}

/* Chalk is a letter, a piece of a line fills its cell, and all else is a square that shrinks with
 * distance. */
static void dab_pixels(const hx_pen *pen, hx_site at, hx_fixed depth, hx_dab dab)
{
    const hx_plate *plate = pen->canvas->plate;
    const hx_daub daub = {dab.color, HX_PIGMENT_FLAT, depth};
    if (HX_OWNER_KIND(dab.owner) == HX_OWNER_THING &&
        pen->scene->things.items[HX_OWNER_INDEX(dab.owner)].kind == HX_THING_CHALK) {
        hx_plate_letter(plate, &hx_font_6x10, dab.glyph,
                        (hx_site){at.column - 3 * plate->nib, at.row - 5}, daub);
        return;
    }
    const bool is_line = depth == 0 || (dab.glyph >= u'⎺' && dab.glyph < u'▀');
    const int64_t width = hx_mul(hx_mul(pen->metre, GRAIN_M), dab.strength);
    const int32_t side = is_line
                             ? 1
                             : hx_clamp_wide((width << HX_STEP_BITS) / hx_pen_footprint(pen, depth),
                                             1, LARGEST_GRAIN);
    const int32_t left = at.column - side / 2, top = at.row - side / 2;
    const hx_rect square = {left, top, left + hx_max(side, plate->nib), top + side + is_line};
    if (plate->is_mono) {
        hx_plate_fill_rimmed(plate, square, daub);
    } else {
        hx_plate_fill(plate, square, daub);
    }
}

void hx_pen_dab(const hx_pen *pen, int32_t column, int32_t row, hx_fixed depth, hx_dab dab)
{
    hx_canvas *canvas = pen->canvas;
    if (canvas->plate != NULL) {
        dab_pixels(pen, (hx_site){column, 2 * row}, depth, dab);
        return;
    }
    if (!hx_canvas_shows(canvas, column, row, depth)) {
        return;
    }
    const hx_rgb tone = hx_canvas_tone(canvas, column, row);
    /* The ground gives up some of its light: a bright one the most, or the glyph would be lost. */
    const hx_rgb shade =
        hx_rgb_lerp(tone, 0, (dab.strength >> 10) * hx_brightest_byte(tone) * 3 / 2);
    const hx_rgb ground = pen->hazy ? hx_rgb_lerp(tone, dab.color, dab.strength / 3) : shade;
    const hx_cell cell = hx_pen_cell(canvas, dab.glyph, hx_rgb_lerp(tone, dab.color, dab.strength),
                                     ground, dab.bold);
    /* A small palette may have no colour for a faint glyph. */
    if (cell.glyph != ' ') {
        hx_canvas_put(canvas, column, row, depth, cell, dab.owner);
    }
}

void hx_pen_dab_at(const hx_pen *pen, hx_vec3 point, hx_dab dab)
{
    const hx_view_spot spot = hx_pen_spot(pen, point);
    if (spot.depth > 0 && spot.depth < pen->view->far) {
        const hx_screen_place place = hx_pen_place(pen, spot);
        hx_pen_dab(pen, place.column >> 8, place.row >> 8, (hx_fixed)spot.depth, dab);
    }
}

void hx_pen_dab_on(const hx_pen *pen, hx_vec3 point, hx_dab dab)
{
    const hx_view_spot spot = hx_pen_spot(pen, point);
    if (!hx_pen_may_see(pen, spot, 0)) {
        return;
    }
    const hx_screen_place place = hx_pen_place(pen, spot);
    const hx_fixed depth = (hx_fixed)spot.depth;
    if (hx_view_sees(pen->view, &pen->space, point)) {
        hx_pen_dab(pen, place.column >> 8, place.row >> 8,
                   hx_max(pen->from_above ? depth - HX_ONE : depth - depth / 4, HX_SLICE_GAP), dab);
    }
}

hx_rgb hx_pen_lit(const hx_pen *pen, hx_rgb color, hx_vec3 point)
{
    if (pen->from_above) {
        return color;
    }
    /* Thin glyphs need more exposure than surfaces; the curve never quite reaches white. */
    const int32_t knee = HX_FULL_LIGHT / 12;
    const hx_linear light = hx_light_at(pen->canvas->stage->lighting, point);
    const int32_t brightest = hx_brightest_channel(light);
    hx_linear lit = hx_linear_from_rgb(color);
    for (int channel = 0; channel < 3; channel++) {
        const int32_t paled = (light.channel[channel] + 3 * brightest) / 4;
        lit.channel[channel] = lit.channel[channel] * (paled * 16 / (brightest + knee)) / 15;
    }
    return hx_rgb_from_linear(lit);
}
