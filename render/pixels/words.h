/* Users' text, for the small fonts. */
#ifndef HX_PIXELS_WORDS_H
#define HX_PIXELS_WORDS_H

#include "render/post/cues.h"
#include "render/post/text.h"

/* In ASCII, and cut to `most` characters. `utf8` may be NULL. */
hx_text hx_words_of(const char *utf8, int32_t most);

typedef struct hx_hint_line {
    hx_text text;
    bool lit[HX_TEXT_CAPACITY]; /* in a hint that is active */
} hx_hint_line;

/* The hints that fit, with the active ones first served. Adds the rest to those dropped. */
hx_hint_line hx_hint_line_of(hx_ribbon *ribbon, int32_t most);

#endif
