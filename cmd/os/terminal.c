#include "cmd/os/terminal.h"

#include "render/base/memory.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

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

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value == NULL ? "" : value;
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
    const bool inside_screen = variable("STY")[0] != '\0' || strstr(term, "screen.") == term;
    const char *colorterm = variable("COLORTERM");
    return !inside_screen &&
           (strcmp(colorterm, "truecolor") == 0 || strcmp(colorterm, "24bit") == 0);
}

hx_color_depth hx_terminal_depth(const char **reason)
{
    const char *force = variable("HEXWORK_FORCE_TC");
    const char *term = variable("TERM");
    *reason = NULL;
    if (force[0] != '\0' && strcmp(force, "0") != 0) {
        return HX_COLOR_TRUE;
    }
    if (variable("NO_COLOR")[0] != '\0') {
        *reason = "NO_COLOR is set";
        return HX_COLOR_NONE;
    }
    if (strcmp(term, "dumb") == 0) {
        *reason = "TERM is dumb";
        return HX_COLOR_NONE;
    }
    if (promises_truecolor(term)) {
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

hx_glyph_set hx_terminal_glyphs(const char **reason)
{
    *reason = strcmp(variable("TERM"), "linux") == 0 ? "the Linux console has few glyphs"
              : locale_is_utf8()                     ? NULL
                                                     : "the locale is not UTF-8";
    return *reason == NULL ? HX_GLYPHS_UNICODE : HX_GLYPHS_ASCII;
}
