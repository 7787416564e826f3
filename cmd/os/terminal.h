/* What a terminal can show, judged from its window and the environment. It is never probed. */
#ifndef HX_CMD_OS_TERMINAL_H
#define HX_CMD_OS_TERMINAL_H

#include "render/hexrender.h"

/* False if the terminal does not know its size. */
bool hx_terminal_window(int terminal, int32_t *columns, int32_t *rows);

/* `reason` says why it is less than the best, and is NULL otherwise. */
hx_color_depth hx_terminal_depth(const char **reason);
hx_glyph_set hx_terminal_glyphs(const char **reason);

#endif
