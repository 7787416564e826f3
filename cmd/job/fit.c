#include "cmd/job/fit.h"

#include "cmd/os/message.h"
#include "cmd/os/terminal.h"
#include "render/base/fixed.h"

#include <stdio.h>

/* Cells are twice as tall as wide, so these keep the picture between 4:3 and 2:1. */
enum { MOST_COLUMNS_PER_ROW = 4, MOST_ROWS_PER_8_COLUMNS = 3 };

static void fit_size(hx_renderer_config *config, int terminal)
{
    int32_t columns = 0;
    int32_t rows = 0;
    if (hx_terminal_window(terminal, &columns, &rows)) {
        columns = hx_min(columns, HX_MAX_COLUMNS);
        rows = hx_clamp(rows - 1, 1, HX_MAX_ROWS); /* the last is for the prompt */
        config->columns = hx_min(columns, rows * MOST_COLUMNS_PER_ROW);
        config->rows = hx_clamp(columns * MOST_ROWS_PER_8_COLUMNS / 8, 1, rows);
    }
}

static void note_downshift(char *note, size_t capacity, hx_option_id id, int chosen,
                           const char *reason)
{
    if (reason != NULL) {
        const hx_option *option = &hx_option_table[id];
        const size_t used = strlen(note);
        (void)snprintf(note + used, capacity - used, "%s--%s %s (%s; override with --%s %s%s)",
                       used > 0 ? " and " : "", option->name, option->words[chosen], reason,
                       option->name, option->words[0],
                       id == HX_OPTION_COLOR ? " or HEXWORK_FORCE_TC=1" : "");
    }
}

void hx_fit_to_terminal(hx_options *options, int terminal)
{
    hx_style *style = &options->style;
    char note[256] = "";
    const char *reason = NULL;
    if (!options->given[HX_OPTION_SIZE]) {
        fit_size(&options->renderer, terminal);
    }
    if (!options->given[HX_OPTION_COLOR] && options->outputs[HX_OPTION_ANSI] != NULL) {
        style->depth = hx_terminal_depth(&reason);
        note_downshift(note, sizeof note, HX_OPTION_COLOR, (int)style->depth, reason);
    }
    if (!options->given[HX_OPTION_GLYPHS]) {
        style->glyphs = hx_terminal_glyphs(&reason);
        note_downshift(note, sizeof note, HX_OPTION_GLYPHS, (int)style->glyphs, reason);
    }
    if (note[0] != '\0') {
        hx_say("using %s", note);
    }
}

void hx_fit_check_window(const hx_options *options, int terminal, bool moves)
{
    const hx_renderer_config *picture = &options->renderer;
    int32_t columns = 0;
    int32_t rows = 0;
    if (hx_terminal_window(terminal, &columns, &rows) &&
        (picture->columns > columns || (moves && picture->rows >= rows))) {
        hx_say("a %dx%d picture does not fit this window; --size %dx%d would", picture->columns,
               picture->rows, hx_min(picture->columns, columns),
               hx_clamp(rows - 1, 1, picture->rows));
    }
}
