#include "render/post/held.h"

#include "render/post/text.h"

/* The drawing is laid out in the samples of a picture 72 high, with y running down. */
enum {
    DESIGN_HEIGHT = 72,
    WIDTH = 36,
    HEIGHT = 40,
    FIST_WIDTH = 16,
    FIST_HEIGHT = 14,
    GRIP_X = 16, /* where the foot of the glyph goes */
    GRIP_Y = HEIGHT - FIST_HEIGHT + 3,
    LEAST_ROWS = 18,
};

/* Digits are shades of a leather glove, and letters of its cuff. */
static const char fist[FIST_HEIGHT][FIST_WIDTH + 1] = {
    "      0000      ", "    00344300    ", "   0344433200   ", "  034432111110  ",
    "  0343324443320 ", " 03333221111110 ", " 03332224443320 ", " 03322221111110 ",
    " 0232222333220  ", "0bb0222211110   ", "0bcbb0111100    ", "abccbbb000      ",
    "abbbbaaa0       ", "abbbaaa0        ",
};

#define CLEAR 0xFFFFFFFFU
#define OUTLINE 0x140E0CU

typedef struct item {
    uint64_t rows[HEIGHT]; /* bit x + 1 is set where x is inked */
    hx_rgb color;
} item;

/* A row of the font with each pixel doubled, the leftmost in the lowest bits. */
static uint64_t doubled_row(const uint16_t *bitmap, int32_t y)
{
    uint64_t row = 0;
    for (unsigned bits = y >= 0 && y < HX_FONT_HEIGHT ? bitmap[y] : 0; bits != 0;
         bits &= bits - 1) {
        row |= (uint64_t)3 << 2 * (HX_FONT_WIDTH - 1 - __builtin_ctz(bits));
    }
    return row;
}

/* For each half of a doubled pixel, the pixel on that side of it. */
static uint64_t sideways(uint64_t row)
{
    return (row << 1 & 0x5555555555555555U) | (row >> 1 & 0xAAAAAAAAAAAAAAAAU);
}

/* Doubles the glyph, rounds off the steps of its diagonals, and puts its foot in the grip. */
static item item_of(uint32_t glyph, hx_rgb color)
{
    const uint16_t *bitmap = hx_glyph_bitmap(glyph, true);
    int32_t foot_y = HX_FONT_HEIGHT - 1;
    while (foot_y > 0 && bitmap[foot_y] == 0) {
        foot_y--;
    }
    const uint64_t foot = doubled_row(bitmap, foot_y);
    const int32_t foot_x = foot != 0 ? (63 - __builtin_clzll(foot) + __builtin_ctzll(foot)) / 2 : 0;
    item made = {.color = color};
    for (int32_t y = 0; y < HEIGHT; y++) {
        const int32_t down = y - GRIP_Y + 2 * foot_y;
        const uint64_t own = doubled_row(bitmap, down >> 1);
        const uint64_t next = doubled_row(bitmap, (down >> 1) + ((down & 1) != 0 ? 1 : -1));
        const uint64_t inked = (own & (sideways(own) | next | sideways(next))) |
                               (sideways(own) & next & sideways(next));
        made.rows[y] = inked << (GRIP_X + 1 - foot_x);
    }
    return made;
}

static hx_rgb fist_color(int32_t x, int32_t y)
{
    static const hx_rgb glove[] = {OUTLINE, 0x4A2C1C, 0x7A4C2E, 0xA46C42, 0xD09A64};
    static const hx_rgb cuff[] = {0x20303C, 0x344C5C, 0x54748A};
    x -= GRIP_X - FIST_WIDTH / 2;
    y -= HEIGHT - FIST_HEIGHT;
    if (x < 0 || x >= FIST_WIDTH || y < 0 || y >= FIST_HEIGHT || fist[y][x] == ' ') {
        return CLEAR;
    }
    return fist[y][x] >= 'a' ? cuff[fist[y][x] - 'a'] : glove[fist[y][x] - '0'];
}

/* Lit from the left, with a dark edge that parts it from the world. */
static hx_rgb item_color(const item *held, int32_t x, int32_t y)
{
    const uint64_t around = held->rows[y] >> x;
    const bool left = (around & 1) != 0;
    const bool right = (around & 4) != 0;
    if ((around & 2) == 0) {
        return left || right ? OUTLINE : CLEAR;
    }
    return !left    ? hx_rgb_lerp(held->color, 0xFFFFFF, HX_FIXED(0.45))
           : !right ? hx_rgb_lerp(held->color, 0, HX_FIXED(0.4))
                    : held->color;
}

/* Where there are no half-blocks to draw with, the item is spelled in its own glyph. */
static hx_cell lettered_cell(const hx_canvas *canvas, hx_rgb color, bool is_fist, uint16_t glyph)
{
    const uint16_t letter = color == OUTLINE ? ' ' : is_fist ? 'm' : glyph;
    return hx_ink_cell(&canvas->inks, letter, hx_rgb_lerp(color, 0xFFFFFF, HX_ONE / 4), OUTLINE,
                       !is_fist);
}

static void draw_cell(hx_canvas *canvas, const item *held, uint16_t glyph, int32_t column,
                      int32_t row, int32_t x, const int32_t y[2])
{
    hx_rgb halves[2];
    for (int half = 0; half < 2; half++) {
        halves[half] = fist_color(x, y[half]);
        halves[half] = halves[half] != CLEAR ? halves[half] : item_color(held, x, y[half]);
    }
    const hx_style *style = &canvas->inks.style;
    if (style->glyphs == HX_GLYPHS_ASCII || style->depth >= HX_COLOR_16) {
        if (halves[1] != CLEAR) {
            hx_screen_cover(canvas, column, row,
                            lettered_cell(canvas, halves[1], fist_color(x, y[1]) != CLEAR, glyph));
        }
    } else if (halves[0] != CLEAR || halves[1] != CLEAR) {
        const hx_rgb tone = hx_canvas_tone(canvas, column, row);
        hx_screen_cover(canvas, column, row,
                        hx_ink_cell(&canvas->inks, u'▀', halves[0] != CLEAR ? halves[0] : tone,
                                    halves[1] != CLEAR ? halves[1] : tone, false));
    }
}

/* It is the left hand, from which a wand's `/` points into the picture. It covers no mark. */
void hx_held_draw(hx_canvas *canvas, const hx_thing *held)
{
    const hx_frame *frame = canvas->frame;
    const int32_t height = 2 * hx_min(frame->rows, frame->columns / 3);
    if (!hx_screen_is_first_person(canvas) || height < 2 * LEAST_ROWS) {
        return;
    }
    hx_text glyph = {0};
    hx_text_add_glyph(&glyph, canvas, held->glyph);
    const item shape = item_of(held->glyph, held->color);
    const int32_t bottom = frame->rows - 1; /* the ribbon's row */
    const int32_t left = frame->columns / 16;
    for (int32_t up = 1; up <= HEIGHT * height / DESIGN_HEIGHT / 2; up++) {
        const int32_t y[2] = {HEIGHT - 1 - (2 * up - 1) * DESIGN_HEIGHT / height,
                              HEIGHT - 1 - (2 * up - 2) * DESIGN_HEIGHT / height};
        const uint64_t inked = shape.rows[y[0]] | shape.rows[y[1]];
        for (int32_t along = 0; along < WIDTH * height / DESIGN_HEIGHT; along++) {
            const int32_t x = along * DESIGN_HEIGHT / height;
            const bool by_fist =
                y[1] >= HEIGHT - FIST_HEIGHT && hx_abs(x - GRIP_X) <= FIST_WIDTH / 2;
            if ((by_fist || (inked >> x & 7) != 0) &&
                hx_screen_mark_at(canvas, left + along, bottom - up) < 0) {
                draw_cell(canvas, &shape, glyph.glyphs[0], left + along, bottom - up, x, y);
            }
        }
    }
}
