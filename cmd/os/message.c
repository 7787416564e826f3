#include "cmd/os/message.h"

#include "cmd/os/descriptor.h"
#include "cmd/os/progress.h"
#include "formats/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

static _Thread_local hx_error *diversion;

void hx_divert_messages(hx_error *note)
{
    diversion = note;
}

void hx_say(const char *format, ...)
{
    char text[2048] = HX_MESSAGE_PREFIX;
    const size_t prefix = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text + prefix, sizeof text - prefix, format, arguments);
    va_end(arguments);
    if (diversion != NULL) {
        char *notes = diversion->message;
        size_t used = strlen(notes);
        (void)snprintf(notes + used, sizeof diversion->message - used, "%s", used > 0 ? "; " : "");
        used = strlen(notes);
        hx_escape_text(text + prefix, notes + used, sizeof diversion->message - used);
        return;
    }

    char line[4 * sizeof text];
    hx_escape_text(text, line, sizeof line);
    const size_t length = strlen(line);
    line[length] = '\n';
    hx_progress_erase();
    (void)hx_write_all(STDERR_FILENO, line, length + 1);
}
