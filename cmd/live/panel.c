#include "cmd/live/panel.h"

#include "render/base/fixed.h"

#include <stdio.h>
#include <string.h>

enum { WIDEST = 100, MOST_LINES = 24, PADDING = 2, LONGEST_CHARACTER = 4 };

typedef struct page {
    char lines[MOST_LINES][WIDEST * LONGEST_CHARACTER + 1];
    int32_t count, width;
} page;

static const struct {
    hx_rgb heading, fg, bg;
    int32_t margin; /* blank rows above and below */
} looks[HX_PANEL_KINDS] = {
    [HX_PANEL_PAGE] = {0xFFD030, 0xD8DCE8, 0x14161E, 1},
    [HX_PANEL_ALARM] = {0xFFFFFF, 0xFFE8E0, 0x870000, 0},
    [HX_PANEL_NOTICE] = {0xFFF4D8, 0xFFF4D8, 0x14161E, 0},
    [HX_PANEL_ASIDE] = {0xC0C6D4, 0xC0C6D4, 0x14161E, 0},
};

/* Adds the next line, and gives what is left of the text. */
static const char *take_line(page *laid, const char *text, int32_t room)
{
    const char *end = text, *space = text;
    int32_t width = 0, width_at_space = 0;
    for (; *end != '\0' && *end != '\n' && width < room; width++) {
        if (*end == ' ') {
            space = end;
            width_at_space = width;
        }
        for (end++; (*end & 0xC0) == 0x80;) {
            end++;
        }
    }
    if (*end != '\0' && *end != ' ' && *end != '\n' && width_at_space > room / 2) {
        end = space;
        width = width_at_space;
    }
    (void)snprintf(laid->lines[laid->count++], sizeof *laid->lines, "%.*s", (int)(end - text),
                   text);
    laid->width = hx_max(laid->width, width);
    return end + (*end == ' ' || *end == '\n');
}

void hx_panel_draw(hx_frame *frame, const hx_style *style, hx_panel_kind kind, const char *text)
{
    if (text == NULL || text[0] == '\0') {
        return;
    }
    page laid = {0};
    while (*text != '\0' && laid.count < MOST_LINES) {
        text = take_line(&laid, text, hx_clamp(frame->columns - 2 * PADDING, 1, WIDEST));
    }
    const int32_t left = (frame->columns - laid.width) / 2;
    const int32_t top = hx_max(kind == HX_PANEL_PAGE     ? (frame->rows - laid.count) / 2
                               : kind == HX_PANEL_NOTICE ? frame->rows - 3 - laid.count
                                                         : 2,
                               0);
    for (int32_t i = -looks[kind].margin; i < laid.count + looks[kind].margin; i++) {
        hx_caption caption = {"",
                              left - PADDING,
                              top + i,
                              laid.width + 2 * PADDING,
                              i == 0 ? looks[kind].heading : looks[kind].fg,
                              looks[kind].bg,
                              i == 0 && kind != HX_PANEL_ASIDE};
        hx_frame_write(frame, style, &caption);
        caption.text = i >= 0 && i < laid.count ? laid.lines[i] : "";
        caption.column = left;
        caption.width = laid.width;
        hx_frame_write(frame, style, &caption);
    }
}
