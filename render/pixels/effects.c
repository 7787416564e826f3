#include "render/pixels/effects.h"

#include "render/pixels/words.h"
#include "render/post/flashes.h"
#include "render/post/title.h"

enum { WHITE = 0xFFFFFF, HURT = 0xC46C71, ACTIVE = 0xEDF171, IDLE = 0x706DEB };
enum { RIM_A_STEP = 4, TOOTH = 16, BANNER_MARGIN = 4 };

static hx_daub over_all(hx_rgb color)
{
    return (hx_daub){color, HX_PIGMENT_FLAT, HX_OVER_ALL};
}

static const hx_small_font *font_of(const hx_plate *plate)
{
    return plate->is_mono ? &hx_font_6x10 : &hx_font_5x8;
}

static int32_t advance_of(const hx_plate *plate)
{
    return font_of(plate)->width * plate->nib;
}

/* Teeth that point in from every side. */
static void draw_rim(const hx_plate *plate, int32_t reach, hx_rgb color)
{
    for (int32_t row = 0; reach > 0 && row < plate->tones->height; row++) {
        const int32_t y = hx_lattice_y(plate->lattice, row);
        for (int32_t column = 0; column < plate->tones->width; column++) {
            const int32_t x = hx_lattice_x(plate->lattice, column);
            const int32_t across = hx_min(x, plate->width - 1 - x);
            const int32_t down = hx_min(y, plate->height - 1 - y);
            const int32_t tooth = hx_abs((across < down ? y : x) % TOOTH - TOOTH / 2);
            const int32_t inside = hx_min(across, down) - reach * (tooth + 2) / (TOOTH / 2 + 2);
            if (inside < 2) {
                (void)hx_plate_put(plate, row * plate->tones->stride + column,
                                   over_all(inside < 0 ? color : 0));
            }
        }
    }
}

static void draw_banner(const hx_plate *plate, const char *words, int32_t middle)
{
    const hx_small_font *font = font_of(plate);
    const hx_text text = hx_words_of(words, plate->width / advance_of(plate) - 4);
    const int32_t width = text.length * advance_of(plate);
    const int32_t left = (plate->width - width) / 2 & -2, top = middle - font->height / 2;
    hx_rect box = {left - 2 * BANNER_MARGIN, top - BANNER_MARGIN, left + width + 2 * BANNER_MARGIN,
                   top + font->height + BANNER_MARGIN};
    for (int ring = 0; ring < 3; ring++) {
        hx_plate_fill(plate, box, over_all(ring == 1 ? WHITE : 0));
        box = (hx_rect){box.left + plate->nib, box.top + 1, box.right - plate->nib, box.bottom - 1};
    }
    for (int32_t i = 0; i < text.length; i++) {
        hx_plate_letter(plate, font, text.glyphs[i], (hx_site){left + i * advance_of(plate), top},
                        over_all(WHITE));
    }
}

void hx_effects_draw(const hx_canvas *canvas, const hx_cues *cues)
{
    const hx_plate *plate = canvas->plate;
    const hx_moment *moment = canvas->stage->moment;
    const hx_flashes flashes =
        hx_flashes_at(canvas, hx_event_age(cues->events[HX_EVENT_WAND_FLASH], moment),
                      hx_event_age(cues->events[HX_EVENT_DAMAGE], moment));
    draw_rim(plate, flashes.glimmer ? RIM_A_STEP : 0, WHITE);
    draw_rim(plate, flashes.damage * RIM_A_STEP, HURT);
    if (flashes.whiteout) {
        hx_plate_fill(plate, (hx_rect){0, 0, plate->width, plate->height}, over_all(WHITE));
    }
    const hx_thing *title = cues->events[HX_EVENT_TITLE];
    if (hx_event_age(title, moment) < HX_TITLE_MICROS && title->name != NULL) {
        draw_banner(plate, title->name, plate->height / 4);
    }
    if (moment->paused) {
        draw_banner(plate, "PAUSED", plate->height / 12);
    }
}

void hx_effects_draw_ribbon(const hx_canvas *canvas, hx_ribbon *ribbon)
{
    const hx_plate *plate = canvas->plate;
    const hx_small_font *font = font_of(plate);
    const int32_t most = plate->width / advance_of(plate), top = plate->height - font->height;
    if (ribbon->count == 0 && ribbon->held == NULL) {
        return;
    }
    hx_hint_line line = hx_hint_line_of(ribbon, most);
    if (ribbon->count == 0) {
        line.text = hx_words_of(ribbon->held->name, most);
    }
    hx_plate_fill(plate, (hx_rect){0, top - 1, plate->width, plate->height}, over_all(0));
    const int32_t left = (most - line.text.length) / 2 * advance_of(plate);
    for (int32_t i = 0; i < line.text.length; i++) {
        hx_plate_letter(plate, font, line.text.glyphs[i],
                        (hx_site){left + i * advance_of(plate), top},
                        over_all(line.lit[i] ? ACTIVE : IDLE));
    }
}
