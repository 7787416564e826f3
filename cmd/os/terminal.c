#include "cmd/os/terminal.h"

#include "formats/text.h"
#include "render/base/fixed.h"
#include "render/base/memory.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

bool hx_terminal_window(int terminal, int32_t *columns, int32_t *rows)
{
    struct winsize window;
    if (ioctl(terminal, TIOCGWINSZ, &window) != 0 || window.ws_col == 0 || window.ws_row == 0) {
        return false;
    }
    *columns = window.ws_col;
    *rows = window.ws_row;
    return true;
}

bool hx_is_in_background(int terminal)
{
    const pid_t foreground = tcgetpgrp(terminal);
    return foreground > 0 && foreground != getpgrp();
}

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value == NULL ? "" : value;
}

static int32_t size_in(const char *name, int32_t usual)
{
    int64_t size = 0;
    return hx_parse_integer(variable(name), &size) && size > 0 ? hx_clamp_wide(size, 1, INT32_MAX)
                                                               : usual;
}

void hx_terminal_screen(int terminal, int32_t *columns, int32_t *rows)
{
    if (!hx_terminal_window(terminal, columns, rows)) {
        *columns = size_in("COLUMNS", 80);
        *rows = size_in("LINES", 24);
    }
    *columns = hx_min(*columns, HX_MAX_COLUMNS);
    *rows = hx_min(*rows, HX_MAX_ROWS);
}

bool hx_terminal_is_dumb(void)
{
    return strcmp(variable("TERM"), "dumb") == 0;
}

bool hx_terminal_is_forced_to_truecolor(void)
{
    const char *force = variable("HEXWORK_FORCE_TC");
    return force[0] != '\0' && strcmp(force, "0") != 0;
}

static bool is_inside_screen(void)
{
    return variable("STY")[0] != '\0' || fnmatch("screen.*", variable("TERM"), 0) == 0;
}

bool hx_terminal_mishandles_queries(void)
{
    const bool may_be_screen =
        fnmatch("screen*", variable("TERM"), 0) == 0 && variable("TMUX")[0] == '\0';
    return is_inside_screen() || may_be_screen || strcmp(variable("TERM"), "linux") == 0 ||
           strcmp(variable("TERM_PROGRAM"), "Apple_Terminal") == 0;
}

static bool promises_truecolor(const char *term)
{
    /* These names still say so after ssh or sudo has dropped COLORTERM. */
    static const char *const signs[] = {"truecolor", "24bit", "direct",  "kitty",
                                        "alacritty", "foot",  "wezterm", "ghostty"};
    for (size_t i = 0; i < HX_COUNT(signs); i++) {
        if (strstr(term, signs[i]) != NULL) {
            return true;
        }
    }
    /* GNU screen passes on the outer terminal's COLORTERM, but turns its colours into blinking. */
    const char *colorterm = variable("COLORTERM");
    return !is_inside_screen() &&
           (strcmp(colorterm, "truecolor") == 0 || strcmp(colorterm, "24bit") == 0);
}

hx_color_depth hx_terminal_depth(const hx_answers *answers, const char **reason)
{
    const char *term = variable("TERM");
    *reason = NULL;
    if (hx_terminal_is_forced_to_truecolor()) {
        return HX_COLOR_TRUE;
    }
    if (variable("NO_COLOR")[0] != '\0') {
        *reason = "NO_COLOR is set";
        return HX_COLOR_NONE;
    }
    if (hx_terminal_is_dumb()) {
        *reason = "TERM is dumb";
        return HX_COLOR_NONE;
    }
    if (answers->truecolor == HX_YES || promises_truecolor(term)) {
        return HX_COLOR_TRUE;
    }
    *reason = "TERM and COLORTERM promise no more";
    return strstr(term, "256") != NULL ? HX_COLOR_256 : HX_COLOR_16;
}

/* The locale's name describes the terminal even where the locale cannot be loaded: in a container,
 * over ssh, or by a statically linked program. */
static bool locale_is_utf8(void)
{
    const char *locale = variable("LC_ALL");
    locale = locale[0] != '\0' ? locale : variable("LC_CTYPE");
    locale = locale[0] != '\0' ? locale : variable("LANG");
    return fnmatch("*[Uu][Tt][Ff]*8*", locale, 0) == 0;
}

hx_glyph_set hx_terminal_glyphs(const hx_answers *answers, const char **reason)
{
    *reason = strcmp(variable("TERM"), "linux") == 0 ? "the Linux console has few glyphs"
              : answers->narrow_blocks == HX_NO      ? "block glyphs are wider than a cell here"
              : locale_is_utf8()                     ? NULL
                                                     : "the locale is not UTF-8";
    return *reason == NULL ? HX_GLYPHS_UNICODE : HX_GLYPHS_ASCII;
}
