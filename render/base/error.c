#include "render/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void hx_error_set(hx_error *err, hx_status status, const char *format, ...)
{
    if (err == NULL) {
        return;
    }
    /* Formatted aside, so that an argument may be the message that it replaces. */
    char message[sizeof err->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(err->message, message, strlen(message) + 1);
    err->status = status;
}

void hx_error_locate(hx_error *err, hx_source source)
{
    if (err == NULL || source.file == NULL) {
        return;
    }
    const char *cause = err->message;
    if (source.line > 0 && source.column > 0) {
        hx_error_set(err, err->status, "%s:%d:%d: %s", source.file, source.line, source.column,
                     cause);
    } else if (source.line > 0) {
        hx_error_set(err, err->status, "%s:%d: %s", source.file, source.line, cause);
    } else if (source.key_path != NULL && source.key_path[0] != '\0') {
        hx_error_set(err, err->status, "%s: %s: %s", source.file, source.key_path, cause);
    } else {
        hx_error_set(err, err->status, "%s: %s", source.file, cause);
    }
}
