/* Messages for the person at the keyboard. */
#ifndef HX_CMD_OS_MESSAGE_H
#define HX_CMD_OS_MESSAGE_H

#include "render/base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

#define HX_MESSAGE_PREFIX "hexrender: "

enum { HX_LONGEST_LINE = 8192 };

/* As vsnprintf, but escaped so that whatever the line quotes stays text. */
void hx_format_escaped(char *line, size_t capacity, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));
/* One such line on standard error. */
void hx_say(const char *format, ...) HX_PRINTF(1);

/* From now on this thread's messages are added to `note`'s, not printed. NULL ends that. */
void hx_divert_messages(hx_error *note);

/* "NAME: cannot ACTION: " and the reason that errno holds. */
#define hx_fail_system(err, name, action) \
    hx_fail(err, HX_ERROR_IO, "%s: cannot %s: %s", name, action, strerror(errno))

#endif
