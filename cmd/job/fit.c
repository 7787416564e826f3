#include "cmd/job/fit.h"

#include "cmd/os/message.h"
#include "render/base/fixed.h"

#include <stdio.h>
#include <unistd.h>

/* Cells are twice as tall as wide, so these keep the picture between 4:3 and 2:1. */
enum { MOST_COLUMNS_PER_ROW = 4, MOST_ROWS_PER_8_COLUMNS = 3 };

/* `note` is about to be said, and the picture must not push it off the screen. */
static void fit_size(hx_renderer_config *config, int terminal, const char *note)
{
    int32_t columns = 0;
    int32_t rows = 0;
    if (hx_terminal_window(terminal, &columns, &rows)) {
        if (note[0] != '\0' && isatty(STDERR_FILENO)) {
            const int32_t length = (int32_t)(strlen(HX_MESSAGE_PREFIX) + strlen(note));
            rows -= hx_min((length + columns - 1) / columns, rows / 2);
        }
        columns = hx_min(columns, HX_MAX_COLUMNS);
        rows = hx_clamp(rows - 1, 1, HX_MAX_ROWS); /* the last is for the prompt */
        config->columns = hx_min(columns, rows * MOST_COLUMNS_PER_ROW);
        config->rows = hx_clamp(columns * MOST_ROWS_PER_8_COLUMNS / 8, 1, rows);
    }
}

void hx_downshifts_add(hx_downshifts *note, hx_option_id id, int chosen, const char *reason)
{
    if (reason != NULL) {
        const hx_option *option = &hx_option_table[id];
        const size_t used = strlen(note->text);
        (void)snprintf(note->text + used, sizeof note->text - used,
                       "%s--%s %s (%s; override with --%s %s%s)", used > 0 ? " and " : "using ",
                       option->name, option->words[chosen], reason, option->name, option->words[0],
                       id == HX_OPTION_COLOR ? " or HEXWORK_FORCE_TC=1" : "");
    }
}

hx_downshifts hx_fit_style(const hx_options *options, const hx_answers *answers, hx_style *style)
{
    hx_downshifts note = {""};
    const char *reason = NULL;
    if (!options->given[HX_OPTION_COLOR] && options->outputs[HX_OPTION_TEXT] == NULL) {
        style->depth = hx_terminal_depth(answers, &reason);
        hx_downshifts_add(&note, HX_OPTION_COLOR, (int)style->depth, reason);
    }
    if (!options->given[HX_OPTION_GLYPHS]) {
        style->glyphs = hx_terminal_glyphs(answers, &reason);
        hx_downshifts_add(&note, HX_OPTION_GLYPHS, (int)style->glyphs, reason);
    }
    return note;
}

void hx_fit_to_terminal(hx_options *options, int terminal)
{
    const hx_downshifts note = hx_fit_style(options, &(hx_answers){0}, &options->style);
    if (!options->given[HX_OPTION_SIZE]) {
        fit_size(&options->renderer, terminal, note.text);
    }
    if (note.text[0] != '\0') {
        hx_say("%s", note.text);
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

void hx_fit_part(hx_frame *part, const hx_frame *frame, int32_t across, int32_t down)
{
    const int32_t left = hx_clamp((across - part->columns) / 2, 0, frame->columns - part->columns);
    const int32_t top = hx_clamp((down - part->rows) / 2, 0, frame->rows - part->rows);
    part->depth = frame->depth;
    for (int32_t row = 0; row < part->rows; row++) {
        memcpy(&part->cells[row * part->columns],
               &frame->cells[(top + row) * frame->columns + left],
               (size_t)part->columns * sizeof *part->cells);
    }
}
