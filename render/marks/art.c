/* A species' own rows of text, scaled to its height. Each cell takes the character that it falls
 * in, wherever the font gives that character ink: so art is itself at its own size; enlarged, a
 * slash is a diagonal of slashes; and larger still, it is a solid stroke. */
#include "render/base/utf8.h"
#include "render/marks/body.h"
#include "render/marks/tint.h"

enum { LONGEST_SIDE = 64, COLUMNS_A_SOLID_CHARACTER = 4 };

typedef struct art {
    const char *rows[LONGEST_SIDE];
    int32_t width, height;
} art;

/* Moves past one character of a row, or stays at its end, where there are only spaces. */
static uint32_t take(const char **text)
{
    if (**text == '\0' || **text == '\n') {
        return ' ';
    }
    uint32_t glyph = 0;
    const size_t length = hx_utf8_decode(*text, &glyph);
    *text += length > 0 ? length : 1;
    return length > 0 ? glyph : '?';
}

static void measure(art *drawing, const char *text)
{
    drawing->width = drawing->height = 0;
    while (drawing->height < LONGEST_SIDE && *text != '\0') {
        drawing->rows[drawing->height++] = text;
        int32_t width = 0;
        for (; *text != '\0' && *text != '\n'; width++) {
            take(&text);
        }
        drawing->width = hx_max(drawing->width, hx_min(width, LONGEST_SIDE));
        text += *text == '\n';
    }
}

/* The font's pixels that one of `count` cells covers, along `total` characters of `side` each. */
typedef struct span {
    int32_t character, from, to;
} span;

static span span_of(int32_t cell, int32_t count, int32_t total, int32_t side)
{
    const int32_t character = (2 * cell + 1) * total / (2 * count);
    /* Until there is room for a character's shape, it is drawn whole. */
    if (2 * count < 3 * total) {
        return (span){character, 0, side};
    }
    const int32_t from = cell * total * side / count - character * side;
    const int32_t to = (cell + 1) * total * side / count - character * side;
    return (span){character, hx_max(from, 0), hx_clamp(to, hx_max(from, 0) + 1, side)};
}

static bool has_ink(uint32_t glyph, span across, span down)
{
    const uint16_t *rows = hx_glyph_bitmap(glyph, false);
    unsigned ink = 0;
    for (int32_t y = down.from; y < down.to; y++) {
        ink |= rows[y];
    }
    return (ink >> (HX_FONT_WIDTH - across.to) & ((1u << (across.to - across.from)) - 1)) != 0;
}

static uint16_t printable(const hx_canvas *canvas, uint32_t glyph)
{
    return hx_glyph_is_narrow(glyph)
               ? hx_canvas_glyph(canvas, (uint16_t)glyph, (char)(glyph < 128 ? glyph : '#'))
               : '?';
}

static uint16_t solid_stroke(uint32_t glyph, span across, span down)
{
    const int32_t middle = (down.from + down.to) / 2;
    const bool upper = has_ink(glyph, across, (span){0, down.from, hx_max(middle, down.from + 1)});
    return u" ▄▀█"[2 * upper + has_ink(glyph, across, (span){0, middle, down.to})];
}

typedef struct layout {
    hx_rect whole, shown; /* cells */
    hx_cell pen;
    bool solid;
} layout;

/* One row's characters, and the first and last that are not spaces. */
typedef struct line {
    uint32_t glyphs[LONGEST_SIDE];
    int32_t first, last;
} line;

static line line_of(const art *drawing, int32_t row)
{
    const char *text = drawing->rows[row];
    line made = {.first = LONGEST_SIDE, .last = -1};
    for (int32_t i = 0; i < drawing->width; i++) {
        made.glyphs[i] = take(&text);
        made.first = made.glyphs[i] != ' ' ? hx_min(made.first, i) : made.first;
        made.last = made.glyphs[i] != ' ' ? i : made.last;
    }
    return made;
}

static void lay_row(hx_cel *cel, const hx_sighting *seen, const art *drawing, const layout *plan,
                    int32_t row)
{
    const hx_rect whole = plan->whole;
    const span down =
        span_of(row - whole.top, whole.bottom - whole.top, drawing->height, HX_FONT_HEIGHT);
    const line text = line_of(drawing, down.character);
    for (int32_t column = plan->shown.left; column < plan->shown.right; column++) {
        const span across =
            span_of(column - whole.left, whole.right - whole.left, drawing->width, HX_FONT_WIDTH);
        if (across.character >= text.first && across.character <= text.last) {
            const uint32_t glyph = text.glyphs[across.character];
            hx_cell cell = plan->pen;
            if (plan->solid) {
                cell.glyph = solid_stroke(glyph, across, down);
            } else {
                cell.glyph = has_ink(glyph, across, down) ? printable(cel->canvas, glyph) : ' ';
            }
            cell.bg = cell.glyph != ' ' && !plan->solid ? cell.bg
                                                        : hx_rgb_lerp(0, cell.bg, HX_FIXED(0.7));
            hx_cel_write(cel, seen, column, row, cell, true);
        }
    }
}

static int32_t height_of(const hx_sighting *seen)
{
    return seen->size / (seen->state->posture == HX_POSTURE_PRONE ? 3 : 1);
}

static int32_t width_of(const hx_sighting *seen, const art *drawing)
{
    return hx_clamp_wide(((int64_t)seen->size * drawing->width / drawing->height + HX_ONE) >> 17, 1,
                         2 * HX_WIDEST_REACH * (seen->size >> 16) + 1);
}

void hx_stencil_from_art(hx_stencil *stencil, const hx_sighting *seen)
{
    art drawing;
    measure(&drawing, seen->species->art);
    hx_stencil_clear(stencil);
    if (drawing.width == 0) {
        return;
    }
    const int32_t width = width_of(seen, &drawing), height = hx_max(height_of(seen) >> 16, 1);
    const int32_t left = seen->x - width / 2, top = seen->y - height;
    const hx_rect shown = hx_rect_within((hx_rect){left, top, left + width, seen->y},
                                         (hx_rect){0, 0, stencil->width, stencil->height});
    stencil->used = hx_rect_is_empty(shown) ? (hx_rect){0} : shown;
    for (int32_t y = stencil->used.top; y < stencil->used.bottom; y++) {
        const span down = span_of(y - top, height, drawing.height, HX_FONT_HEIGHT);
        const line text = line_of(&drawing, down.character);
        for (int32_t x = shown.left; x < shown.right; x++) {
            const span across = span_of(x - left, width, drawing.width, HX_FONT_WIDTH);
            if (across.character >= text.first && across.character <= text.last) {
                const bool inked = has_ink(text.glyphs[across.character], across, down);
                stencil->pixels[y * stencil->stride + x] =
                    inked ? HX_DYE_OWN * HX_SHADES + HX_SHADES - 1 : HX_DYE_BLACK * HX_SHADES;
            }
        }
    }
}

hx_rect hx_body_from_art(hx_cel *cel, const hx_sighting *seen, int32_t beat)
{
    art drawing;
    measure(&drawing, seen->species->art);
    if (drawing.width == 0) {
        return (hx_rect){0};
    }
    const hx_frame *frame = cel->canvas->frame;
    const int32_t rows = hx_max((height_of(seen) + HX_ONE) >> 17, 1);
    const int32_t columns = width_of(seen, &drawing);
    const int32_t left =
        seen->x - columns / 2 + (seen->role == HX_ROLE_THREAT ? hx_beat_wave(beat) / 4 : 0);
    const int32_t bottom = (seen->y + 1) >> 1;
    hx_dyes dyes;
    hx_dyes_mix(&dyes, cel->canvas, seen);
    const layout plan = {.whole = {left, bottom - rows, left + columns, bottom},
                         .shown = {hx_max(left, 0), hx_max(bottom - rows, 0),
                                   hx_min(left + columns, frame->columns),
                                   hx_min(bottom, frame->rows)},
                         .pen = hx_dyes_text(&dyes, HX_DYE_OWN),
                         .solid = columns >= COLUMNS_A_SOLID_CHARACTER * drawing.width &&
                                  cel->canvas->inks.style.glyphs == HX_GLYPHS_UNICODE};
    for (int32_t row = plan.shown.top; row < plan.shown.bottom; row++) {
        lay_row(cel, seen, &drawing, &plan, row);
    }
    return plan.shown;
}
