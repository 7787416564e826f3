/* Printing cells: glyphs as UTF-8, and the SGR sequences that change the terminal's pen. Each
 * function writes at `out` and returns the new end; it may scribble HX_PEN_SLACK bytes past that.
 */
#ifndef HX_FORMATS_ANSI_PEN_H
#define HX_FORMATS_ANSI_PEN_H

#include <string.h>

#include "render/base/utf8.h"
#include "render/hexrender.h"

enum { HX_PEN_SLACK = 32 };

/* No cell has this colour: palette entry 255 is not white. */
#define HX_PEN_DEFAULT UINT32_MAX

typedef struct hx_pen {
    hx_cell_color fg, bg;
    uint16_t bold;
} hx_pen;

#define HX_PEN_RESET ((hx_pen){HX_PEN_DEFAULT, HX_PEN_DEFAULT, 0})

/* A few bytes, spelled ahead of time. */
typedef struct hx_snippet {
    uint8_t text[7], length;
} hx_snippet;

/* It takes one store, where a literal of its own length may take two. */
#define HX_SNIPPET(text) ((const hx_snippet){{text}, sizeof(text) - 1})
#define HX_PUT_LITERAL(out, text) ((uint8_t *)memcpy(out, text, sizeof(text)) + sizeof(text) - 1)

static inline uint8_t *hx_put_glyph(uint8_t *out, uint32_t glyph)
{
    return out + hx_utf8_encode(glyph, (char *)out);
}

static inline uint8_t *hx_put_snippet(uint8_t *out, const hx_snippet *snippet)
{
    const size_t length = snippet->length;
    memcpy(out, snippet, sizeof *snippet);
    return out + length;
}

/* `parameters` holds "0;" to "255;". */
static inline uint8_t *hx_put_color(uint8_t *out, const hx_snippet *parameters,
                                    hx_color_depth depth, hx_cell_color color, bool background)
{
    const uint32_t index = HX_CELL_INDEX(color);
    if (depth == HX_COLOR_TRUE) {
        out = hx_put_snippet(out, background ? &HX_SNIPPET("48;2;") : &HX_SNIPPET("38;2;"));
        out = hx_put_snippet(out, &parameters[color >> 16 & 0xFF]);
        out = hx_put_snippet(out, &parameters[color >> 8 & 0xFF]);
        return hx_put_snippet(out, &parameters[color & 0xFF]);
    }
    if (depth == HX_COLOR_256) {
        out = hx_put_snippet(out, background ? &HX_SNIPPET("48;5;") : &HX_SNIPPET("38;5;"));
        return hx_put_snippet(out, &parameters[index]);
    }
    const uint32_t first = (index < 8 ? 30u : 90u) + (background ? 10u : 0u);
    return hx_put_snippet(out, &parameters[first + index % 8]);
}

/* Prints `cell`, after one SGR (of at most 11 parameters) for whatever `pen` lacks. */
static inline uint8_t *hx_put_cell(uint8_t *out, const hx_snippet *parameters, hx_color_depth depth,
                                   hx_pen *pen, hx_cell cell)
{
    const bool new_fg = depth != HX_COLOR_NONE && cell.fg != pen->fg;
    const bool new_bg = depth != HX_COLOR_NONE && cell.bg != pen->bg;
    const bool new_weight = cell.bold != pen->bold;
    if (new_fg || new_bg || new_weight) {
        out = hx_put_snippet(out, &HX_SNIPPET("\033["));
        if (new_weight) {
            out = hx_put_snippet(out, &parameters[cell.bold ? 1 : 22]);
        }
        if (new_fg) {
            out = hx_put_color(out, parameters, depth, cell.fg, false);
        }
        if (new_bg) {
            out = hx_put_color(out, parameters, depth, cell.bg, true);
        }
        out[-1] = 'm';
        *pen = (hx_pen){cell.fg, cell.bg, cell.bold};
    }
    return hx_put_glyph(out, cell.glyph);
}

#endif
