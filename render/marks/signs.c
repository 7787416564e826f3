/* Signs hug the plain glyph far away, and spread over the body as it grows. */
#include <uchar.h>

#include "render/base/hash.h"
#include "render/color/palette.h"
#include "render/marks/badge.h"
#include "render/marks/tint.h"

enum {
    AMBER = 0xFFC040,
    FLAME = 0xFF5030,
    FLAME_TIP = 0xFFC860,
    GOLD = 0xFFE070,
    VIOLET = 0xC080FF,
    PALE = 0xD8E0E8,
    WHITE = 0xFFFFFF,
    TWINKLE = 10, /* sixtieths */
    DRIFT = 8,
};

typedef struct signer {
    const hx_badge *badge;
    const hx_sighting *seen;
    hx_cel *cel;
    int32_t height; /* of the body, in samples */
    int32_t twinkle, drift;
} signer;

/* Far away, the cell under a glyph is floor that lies before it; that does not hide a sign. */
static bool is_room_for_sign(const signer *pen, hx_site site)
{
    const hx_canvas *canvas = pen->cel->canvas;
    const hx_site at = pen->badge->at;
    if (hx_canvas_shows(canvas, site.column, site.row, pen->seen->depth)) {
        return true;
    }
    return hx_canvas_holds(canvas, site.column, site.row) && hx_abs(site.column - at.column) <= 1 &&
           site.row == at.row + 1 &&
           canvas->depths[site.row * canvas->frame->columns + site.column] == 0 &&
           (canvas->stage->samples->opaque
                .identity[hx_canvas_sample(canvas, site.column, site.row)] &
            HX_FACE_MASK) == HX_UP;
}

static void put_sign(const signer *pen, hx_site site, uint16_t glyph, hx_rgb color)
{
    hx_canvas *canvas = pen->cel->canvas;
    if (!is_room_for_sign(pen, site)) {
        return;
    }
    const hx_cel_cell *under = hx_cel_at(pen->cel, site.column, site.row);
    if (under->badged) {
        return;
    }
    const bool on_pixels = hx_canvas_has_halves(canvas) && under->glyph == 0;
    const hx_rgb ground = hx_rgb_lerp(hx_rgb_lerp(under->colors[0], under->colors[1], HX_ONE / 2),
                                      0, on_pixels ? HX_FIXED(0.2) : HX_FIXED(0.8));
    const hx_cell cell = hx_ink_cell(&canvas->inks, glyph, color, ground, true);
    if (cell.glyph != ' ') {
        hx_canvas_put(canvas, site.column, site.row, pen->seen->depth, cell, pen->seen->owner);
    }
}

static hx_site beside(const signer *pen, int32_t right, int32_t down)
{
    return (hx_site){pen->badge->at.column + right, pen->badge->at.row + down};
}

/* Hundredths of the body's height, in columns. */
static int32_t columns_of(const signer *pen, int32_t length)
{
    return pen->height * length / 100;
}

static void draw_posture(const signer *pen)
{
    static const char16_t *const signs[][2] = {[HX_POSTURE_STANDING] = {u"", u""},
                                               [HX_POSTURE_CLIMBING] = {u"≋", u"="},
                                               [HX_POSTURE_SWIMMING] = {u"≈", u"~"},
                                               [HX_POSTURE_HANGING] = {u"|o", u"|o"},
                                               [HX_POSTURE_PRONE] = {u"–", u"_"}};
    const hx_canvas *canvas = pen->cel->canvas;
    const char16_t *sign = signs[pen->seen->state->posture][canvas->inks.style.glyphs];
    for (int32_t i = 0; sign[i] != 0; i++) {
        put_sign(pen, beside(pen, i + 1, 0), sign[i], hx_dimmed(pen->seen, PALE));
    }
    if (pen->seen->state->dying) {
        put_sign(pen, beside(pen, -1, 0), hx_canvas_glyph(canvas, u'†', 'x'),
                 hx_dimmed(pen->seen, PALE));
    }
}

static void draw_burning(const signer *pen)
{
    const int32_t reach = columns_of(pen, 20), rows = pen->seen->span >> 17;
    put_sign(pen, beside(pen, 0, -1), '*', pen->twinkle % 2 == 0 ? FLAME : FLAME_TIP);
    for (int32_t i = 0; i < hx_min(pen->height / 3, 24); i++) {
        uint32_t seed = hx_mix3((int32_t)pen->seen->seed, i, (pen->twinkle + i) / 3);
        const int32_t down = hx_random_between(&seed, -rows / 2, rows / 3) - (pen->twinkle + i) % 3;
        put_sign(pen, beside(pen, hx_random_between(&seed, -reach, reach), down),
                 i % 3 == 0 ? '^' : '*', i % 2 == 0 ? FLAME : FLAME_TIP);
    }
}

static void draw_blessing(const signer *pen)
{
    const int32_t radius = columns_of(pen, 36);
    const int32_t count = radius < 4 ? 4 : 12;
    const int32_t turn = pen->drift / 4 % 2;
    for (int32_t i = 0; i < count; i++) {
        const hx_angle angle =
            (hx_angle)(2 * i + 1 + turn) * (HX_QUARTER_TURN / (hx_angle)count * 2);
        const int32_t right = (hx_sin(angle) * hx_max(radius, 1) + HX_ONE / 2) >> 16;
        const int32_t down = (hx_cos(angle) * hx_max(radius * 2 / 3, 1) + HX_ONE / 2) >> 16;
        put_sign(pen, beside(pen, right, down), '.', GOLD);
    }
}

static void draw_curse(const signer *pen)
{
    const int32_t fall = hx_max(pen->seen->span >> 18, 1) + 1;
    const int32_t drips = pen->height < 10 ? 1 : 5;
    for (int32_t i = 0; i < drips; i++) {
        const int32_t side = (i + 1) / 2 * (i % 2 == 0 ? 1 : -1);
        put_sign(pen, beside(pen, columns_of(pen, 12 * side), 1 + (pen->drift / 2 + 3 * i) % fall),
                 ':', VIOLET);
    }
}

/* Air is drawn in from both sides. */
static void draw_draft(const signer *pen)
{
    const hx_canvas *canvas = pen->cel->canvas;
    const hx_rgb color = hx_dimmed(
        pen->seen, hx_palette_color(canvas->inks.style.palette, HX_ROLE_EXIT, pen->seen->color));
    const int32_t lines = pen->height < 10 ? 2 : 6;
    const int32_t length = hx_min(1 + pen->height / 12, 6);
    for (int32_t i = 0; i < lines; i++) {
        const int32_t side = i % 2 == 0 ? -1 : 1;
        const int32_t out = 1 + columns_of(pen, 56 - (pen->drift + 3 * i) % 8 * 6);
        const int32_t down = columns_of(pen, (i * 5 + 2) % 6 * 6 - 10);
        for (int32_t step = 0; step < length; step++) {
            put_sign(pen, beside(pen, side * (out + step), down),
                     step == 0 ? '~' : hx_canvas_glyph(canvas, u'─', '-'), color);
        }
    }
}

/* Where the figure has its tell, unless that is the glyph's own cell. */
static hx_site tell_site(const signer *pen, int32_t right, int32_t down)
{
    const hx_site site = pen->badge->tell_at, heart = pen->badge->heart;
    return site.column == heart.column && site.row == heart.row ? beside(pen, right, down) : site;
}

static void draw_tell(const signer *pen)
{
    const hx_canvas *canvas = pen->cel->canvas;
    const hx_badge *badge = pen->badge;
    const int32_t swing = hx_beat_wave(badge->beat) / 3;
    switch (badge->tell) {
    case HX_TELL_NONE:
        break;
    case HX_TELL_SPARK:
        put_sign(pen, tell_site(pen, -1, 0), (uint8_t) "*'*`+"[pen->twinkle % 5], AMBER);
        break;
    case HX_TELL_GLASS:
        put_sign(pen, tell_site(pen, 1, 0), hx_canvas_glyph(canvas, u'◆', '"'), WHITE);
        break;
    case HX_TELL_CLAPPER:
        put_sign(pen,
                 (hx_site){badge->tell_at.column == badge->heart.column
                               ? badge->heart.column + swing
                               : badge->tell_at.column,
                           hx_max(badge->tell_at.row, badge->at.row + 1)},
                 '~', WHITE);
        break;
    case HX_TELL_GLINT:
        put_sign(pen, tell_site(pen, 1, 0), (uint8_t) "++*+'''+"[pen->twinkle % 8],
                 hx_dimmed(pen->seen, WHITE));
        break;
    case HX_TELL_DRAFT:
        draw_draft(pen);
        break;
    }
}

void hx_signs_draw(const hx_badge *badge, hx_cel *cel)
{
    const hx_canvas *canvas = cel->canvas;
    const hx_sighting *seen = badge->seen;
    const int32_t stagger = (int32_t)(seen->seed >> 24);
    const signer pen = {.badge = badge,
                        .seen = seen,
                        .cel = cel,
                        .height = seen->size >> 16,
                        .twinkle = canvas->blink != 0 ? (canvas->blink + stagger) / TWINKLE : 0,
                        .drift = (canvas->clock + stagger) / DRIFT};
    if (canvas->stage->placement->camera != HX_CAMERA_TACTICAL && !seen->state->dying) {
        draw_tell(&pen);
    }
    if ((seen->state->conditions & 1u << HX_BLESSED) != 0) {
        draw_blessing(&pen);
    }
    if ((seen->state->conditions & 1u << HX_CURSED) != 0) {
        draw_curse(&pen);
    }
    if ((seen->state->conditions & 1u << HX_BURNING) != 0) {
        draw_burning(&pen);
    }
    draw_posture(&pen);
}
