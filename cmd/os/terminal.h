/* What a terminal can show, judged from its window, the environment and its own answers. */
#ifndef HX_CMD_OS_TERMINAL_H
#define HX_CMD_OS_TERMINAL_H

#include "render/hexrender.h"

/* False if the terminal does not know its size. */
bool hx_terminal_window(int terminal, int32_t *columns, int32_t *rows);

/* The same, or else what COLUMNS and LINES say, or else 80x24; within a picture's limits. */
void hx_terminal_screen(int terminal, int32_t *columns, int32_t *rows);
/* Whether another job has the terminal. A signal handler may ask. */
bool hx_is_in_background(int terminal);
/* Whether TERM says that the cursor cannot be moved. */
bool hx_terminal_is_dumb(void);
bool hx_terminal_is_forced_to_truecolor(void);
/* Whether it would print a query that it does not know, or pass it on to another terminal. */
bool hx_terminal_mishandles_queries(void);

typedef enum hx_answer { HX_UNANSWERED, HX_YES, HX_NO } hx_answer;

/* What a probe has found. Zeroes stand for a terminal that was not asked. */
typedef struct hx_answers {
    hx_answer truecolor, narrow_blocks, mouse, focus, synchronized, key_releases;
} hx_answers;

/* `reason` says why it is less than the best, and is NULL otherwise. */
hx_color_depth hx_terminal_depth(const hx_answers *answers, const char **reason);
hx_glyph_set hx_terminal_glyphs(const hx_answers *answers, const char **reason);

#endif
