#include "render/post/text.h"

#include <uchar.h>

#include "render/base/utf8.h"

/* Combining accents, joiners, direction marks and variation selectors. */
static bool takes_no_room(uint32_t code_point)
{
    static const char16_t ranges[][2] = {{0x00AD, 0x00AD}, {0x0300, 0x036F}, {0x200B, 0x200F},
                                         {0x202A, 0x202E}, {0x2060, 0x2069}, {0xFE00, 0xFE0F},
                                         {0xFEFF, 0xFEFF}};
    for (size_t i = 0; i < HX_COUNT(ranges) && code_point >= ranges[i][0]; i++) {
        if (code_point <= ranges[i][1]) {
            return true;
        }
    }
    return false;
}

static char nearest_ascii(uint32_t code_point)
{
    static const char latin[] = "AAAAAA?CEEEEIIIIDNOOOOOxOUUUUY??aaaaaa?ceeeeiiiidnooooo/ouuuuy?y";
    static const char16_t signs[] = u"‐–—‘’“”…·←↑→↓";
    static const char plain[] = "---''\"\"..<^>v";
    if (code_point >= 0xC0 && code_point <= 0xFF) {
        return latin[code_point - 0xC0];
    }
    for (size_t i = 0; signs[i] != 0; i++) {
        if (signs[i] == code_point) {
            return plain[i];
        }
    }
    return '?';
}

static uint16_t glyph_for(const hx_canvas *canvas, uint32_t code_point)
{
    if ((code_point >= '\t' && code_point <= '\r') || code_point == 0xA0) {
        return ' ';
    }
    if (!hx_glyph_is_narrow(code_point) || code_point == 0xFFFD) {
        return '?';
    }
    const uint16_t glyph = (uint16_t)code_point;
    return glyph < 128 ? glyph : hx_canvas_glyph(canvas, glyph, nearest_ascii(glyph));
}

void hx_text_add_glyph(hx_text *text, const hx_canvas *canvas, uint32_t code_point)
{
    if (takes_no_room(code_point)) {
        return;
    }
    if (text->length < HX_TEXT_CAPACITY) {
        text->glyphs[text->length++] = glyph_for(canvas, code_point);
    } else {
        hx_text_clip(text, canvas, HX_TEXT_CAPACITY - 1);
        text->glyphs[text->length++] = ' ';
    }
}

void hx_text_add(hx_text *text, const hx_canvas *canvas, const char *utf8)
{
    while (*utf8 != '\0') {
        uint32_t code_point = 0;
        const size_t size = hx_utf8_decode(utf8, &code_point);
        hx_text_add_glyph(text, canvas, size > 0 ? code_point : '?');
        utf8 += size > 0 ? size : 1;
    }
}

void hx_text_clip(hx_text *text, const hx_canvas *canvas, int32_t width)
{
    if (text->length > width) {
        text->length = width;
        text->glyphs[width - 1] = hx_canvas_glyph(canvas, u'…', '~');
    }
}

int32_t hx_text_draw(const hx_text *text, hx_canvas *canvas, int32_t column, int32_t row,
                     hx_type type)
{
    const hx_cell letter = hx_ink_cell(&canvas->inks, '?', type.fg, type.bg, type.bold);
    const hx_cell space = hx_ink_cell(&canvas->inks, ' ', type.fg, type.bg, false);
    for (int32_t i = 0; i < text->length; i++) {
        hx_cell cell = letter;
        cell.glyph = text->glyphs[i];
        hx_screen_cover(canvas, column++, row, cell.glyph == ' ' ? space : cell);
    }
    return column;
}

void hx_frame_write(hx_frame *frame, const hx_style *style, const hx_caption *caption)
{
    const hx_canvas canvas = {.inks.style = *style, .frame = frame};
    hx_text text = {0};
    hx_text_add(&text, &canvas, caption->text);
    hx_text_clip(&text, &canvas, hx_max(caption->width, 1));
    for (int32_t i = 0; i < caption->width; i++) {
        if (hx_canvas_holds(&canvas, caption->column + i, caption->row)) {
            const int32_t index = caption->row * frame->columns + caption->column + i;
            frame->cells[index] = hx_ink_cell(&canvas.inks, i < text.length ? text.glyphs[i] : ' ',
                                              caption->fg, caption->bg, caption->bold);
            frame->owners[index] = HX_OWNER(HX_OWNER_BACKDROP, 0);
        }
    }
}
