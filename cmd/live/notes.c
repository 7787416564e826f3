#include "cmd/live/notes.h"

#include "cmd/os/message.h"

#include <stdio.h>
#include <unistd.h>

enum { READING_MICROS = 4 * HX_SECOND };

void hx_notes_add(hx_notes *notes, const char *text)
{
    for (size_t i = 0; i < notes->count; i++) {
        if (strcmp(notes->items[i].text, text) == 0) {
            return;
        }
    }
    if (text[0] != '\0' && notes->count < HX_MOST_NOTES) {
        (void)snprintf(notes->items[notes->count++].text, sizeof notes->items->text, "%s", text);
        if (!isatty(STDERR_FILENO)) {
            hx_notes_log(notes);
        }
    }
}

const char *hx_notes_current(hx_notes *notes, hx_micros now)
{
    if (now >= notes->shown_until && notes->shown < notes->count) {
        notes->shown++;
        notes->shown_until = now + READING_MICROS;
    }
    return now < notes->shown_until ? notes->items[notes->shown - 1].text : NULL;
}

void hx_notes_log(hx_notes *notes)
{
    while (notes->logged < notes->count) {
        hx_say("%s", notes->items[notes->logged++].text);
    }
}
