#include "render/overlay/pen.h"

hx_pen hx_pen_for(hx_canvas *canvas)
{
    const hx_moment *moment = canvas->stage->moment;
    const hx_view *view = &canvas->stage->placement->view;
    const hx_style *style = &canvas->inks.style;
    const int32_t clock = style->reduced_motion ? 0 : (int32_t)hx_time_count(moment->time, 60);
    return (hx_pen){.canvas = canvas,
                    .scene = moment->scene,
                    .view = view,
                    .space = canvas->stage->lighting->space,
                    .now = moment->now,
                    .clock = clock,
                    .blink = style->no_flicker ? 0 : clock,
                    .unit_m = moment->scene->shape.unit_m,
                    .metre = hx_scene_length_in_voxels(moment->scene, HX_ONE),
                    .spacing = hx_vec3_length(view->across.origin),
                    .spread = hx_vec3_length(view->across.direction)};
}

char16_t hx_pen_glyph(const hx_pen *pen, char16_t glyph)
{
    static const char16_t drawn[] = u"≈·░│─┼¦╎•";
    static const char16_t ascii[] = u"~.%|-+::o";
    if (glyph < 128 || pen->canvas->inks.style.glyphs != HX_GLYPHS_ASCII) {
        return glyph;
    }
    size_t index = 0;
    while (drawn[index] != 0 && drawn[index] != glyph) {
        index++;
    }
    return drawn[index] != 0 ? ascii[index] : 'x';
}

void hx_pen_dab(const hx_pen *pen, int32_t column, int32_t row, hx_fixed depth, hx_dab dab)
{
    hx_canvas *canvas = pen->canvas;
    if (!hx_canvas_shows(canvas, column, row, depth)) {
        return;
    }
    const hx_rgb tone = hx_canvas_tone(canvas, column, row);
    /* The ground gives up a little of its light, so that the cell as a whole keeps its tone. */
    const hx_rgb ground = hx_rgb_lerp(tone, 0, dab.strength / 8);
    const hx_cell cell = hx_ink_cell(&canvas->inks, hx_pen_glyph(pen, dab.glyph),
                                     hx_rgb_lerp(tone, dab.color, dab.strength), ground, dab.bold);
    /* A small palette may have no colour for a faint glyph. */
    if (cell.glyph != ' ') {
        hx_canvas_put(canvas, column, row, depth, cell, dab.owner);
    }
}

void hx_pen_dab_at(const hx_pen *pen, hx_vec3 point, hx_dab dab)
{
    hx_projection seen;
    if (hx_view_project(pen->view, point, &seen)) {
        hx_pen_dab(pen, seen.x >> 16, seen.y >> 17, seen.depth, dab);
    }
}

hx_rgb hx_lit_color(hx_linear reflectance, hx_linear light)
{
    /* Thin glyphs need more exposure than surfaces; the curve never quite reaches white. */
    const int32_t knee = HX_FULL_LIGHT / 10;
    const int32_t brightest = hx_max(hx_max(light.r, light.g), light.b);
    for (int channel = 0; channel < 3; channel++) {
        const int32_t paled = (light.channel[channel] + brightest) / 2;
        const int32_t share = paled * 32 / (brightest + knee);
        reflectance.channel[channel] = reflectance.channel[channel] * share / 32;
    }
    return hx_rgb_from_linear(reflectance);
}
