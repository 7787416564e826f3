/* The preview font. Every table is built by the compiler, so there is nothing to set up. */
#include "render/hexrender.h"

enum {
    QUARTER_PIXELS = 4 * HX_FONT_WIDTH * HX_FONT_HEIGHT,
    /* Only the replacement character lies past the dingbats. It gets one slot more. */
    SLOT_COUNT = 0x2800,
    REPLACEMENT = 0xFFFD,
};

#define SLOT(code) ((code) == REPLACEMENT ? SLOT_COUNT : (code))

typedef struct drawing {
    uint16_t ink_quarter_pixels;
    uint16_t rows[HX_FONT_HEIGHT];
} drawing;

enum drawing_number {
    MISSING,
#define REGULAR(code, ...) REGULAR_##code,
#define BOLD(code, ...) BOLD_##code,
#include "render/glyph/font.inc"
#undef REGULAR
#undef BOLD
};

static const drawing drawings[] = {
#define REGULAR(code, ink, ...) [REGULAR_##code] = {ink, {__VA_ARGS__}},
#define BOLD(code, ink, ...) [BOLD_##code] = {ink, {__VA_ARGS__}},
#include "render/glyph/font.inc"
#undef REGULAR
#undef BOLD
};

/* By weight, then by slot. */
static const uint16_t drawing_numbers[2][SLOT_COUNT + 1] = {
#define REGULAR(code, ...) [false][SLOT(code)] = REGULAR_##code,
#define BOLD(code, ...) [true][SLOT(code)] = BOLD_##code,
#include "render/glyph/font.inc"
#undef REGULAR
#undef BOLD
};

static unsigned drawing_number(uint32_t glyph, bool bold)
{
    return glyph < SLOT_COUNT || glyph == REPLACEMENT ? drawing_numbers[bold][SLOT(glyph)]
                                                      : MISSING;
}

static const drawing *find_drawing(uint32_t glyph, bool bold)
{
    unsigned number = drawing_number(glyph, bold);
    if (number == MISSING) {
        number = drawing_number(glyph, false);
    }
    if (number == MISSING) {
        number = drawing_number(REPLACEMENT, bold);
    }
    return &drawings[number];
}

const uint16_t *hx_glyph_bitmap(uint32_t glyph, bool bold)
{
    return find_drawing(glyph, bold)->rows;
}

hx_fixed hx_glyph_ink(uint32_t glyph, bool bold)
{
    return find_drawing(glyph, bold)->ink_quarter_pixels * HX_ONE / QUARTER_PIXELS;
}

bool hx_glyph_is_narrow(uint32_t glyph)
{
    return drawing_number(glyph, false) != MISSING;
}
