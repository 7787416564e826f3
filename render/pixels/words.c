#include "render/pixels/words.h"

enum { GAP = 2 };

static const hx_canvas in_ascii = {.inks.style.glyphs = HX_GLYPHS_ASCII};

hx_text hx_words_of(const char *utf8, int32_t most)
{
    hx_text text = {0};
    hx_text_add(&text, &in_ascii, utf8 != NULL ? utf8 : "");
    hx_text_clip(&text, &in_ascii, most);
    return text;
}

static hx_text label_of(const hx_thing *hint, int32_t most)
{
    hx_text text = hx_label_of(&in_ascii, hint).text;
    hx_text_clip(&text, &in_ascii, most);
    return text;
}

hx_hint_line hx_hint_line_of(hx_ribbon *ribbon, int32_t most)
{
    bool fits[HX_RIBBON_CAPACITY] = {0};
    int32_t room = most + GAP;
    for (int32_t turn = 0; turn < 2 * ribbon->count; turn++) {
        const int32_t i = turn % ribbon->count;
        if (ribbon->hints[i]->active == (turn < ribbon->count)) {
            const int32_t width = label_of(ribbon->hints[i], most).length + GAP;
            fits[i] = width <= room;
            room -= fits[i] ? width : 0;
            ribbon->dropped += !fits[i];
        }
    }
    hx_hint_line line = {0};
    for (int32_t i = 0; i < ribbon->count; i++) {
        const hx_text label = fits[i] ? label_of(ribbon->hints[i], most) : (hx_text){0};
        hx_text_add(&line.text, &in_ascii, label.length > 0 && line.text.length > 0 ? "  " : "");
        for (int32_t letter = 0; letter < label.length; letter++) {
            line.lit[line.text.length] = ribbon->hints[i]->active;
            line.text.glyphs[line.text.length++] = label.glyphs[letter];
        }
    }
    return line;
}
