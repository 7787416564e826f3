#include "cmd/os/message.h"

#include "cmd/os/descriptor.h"
#include "cmd/os/progress.h"
#include "formats/text.h"

#include <stdio.h>
#include <unistd.h>

static _Thread_local hx_error *diversion;

void hx_divert_messages(hx_error *note)
{
    diversion = note;
}

void hx_format_escaped(char *line, size_t capacity, const char *format, va_list arguments)
{
    char text[HX_LONGEST_LINE / 4];
    (void)vsnprintf(text, sizeof text, format, arguments);
    hx_escape_text(text, line, capacity);
}

void hx_say(const char *format, ...)
{
    char own[HX_LONGEST_LINE] = HX_MESSAGE_PREFIX;
    char *line = diversion != NULL ? diversion->message : own;
    const size_t capacity = diversion != NULL ? sizeof diversion->message : sizeof own;
    size_t used = strlen(line);
    (void)snprintf(line + used, capacity - used, "%s", diversion != NULL && used > 0 ? "; " : "");
    used = strlen(line);
    va_list arguments;
    va_start(arguments, format);
    hx_format_escaped(line + used, capacity - used, format, arguments);
    va_end(arguments);
    if (diversion == NULL) {
        const size_t length = strlen(line);
        line[length] = '\n';
        hx_progress_erase();
        (void)hx_write_all(STDERR_FILENO, line, length + 1);
    }
}
