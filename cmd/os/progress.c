#include "cmd/os/progress.h"

#include "cmd/os/descriptor.h"
#include "cmd/os/machine.h"
#include "cmd/os/terminal.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"
enum { FIRST_DELAY_MICROS = HX_SECOND / 2, INTERVAL_MICROS = HX_SECOND / 10 };

/* These describe the one terminal that every message shares. */
static atomic_bool is_shown, line_is_taken;

/* The reader of a pipe may be printing on the same terminal, at moments that cannot be known. */
static bool is_watched(void)
{
    const char *term = getenv("TERM");
    struct stat out;
    return isatty(STDERR_FILENO) != 0 && term != NULL && strcmp(term, "dumb") != 0 &&
           fstat(STDOUT_FILENO, &out) == 0 && !S_ISFIFO(out.st_mode) && !S_ISSOCK(out.st_mode);
}

hx_progress hx_progress_begin(const char *noun, size_t total)
{
    return (hx_progress){total > 1 && noun != NULL && is_watched() ? noun : NULL, total,
                         hx_clock_now() + FIRST_DELAY_MICROS};
}

void hx_progress_update(hx_progress *progress, size_t done)
{
    if (progress->noun == NULL || hx_clock_now() < progress->due) {
        return;
    }
    progress->due = hx_clock_now() + INTERVAL_MICROS;
    if (!line_is_taken && !hx_is_in_background(STDERR_FILENO)) {
        char line[96];
        (void)snprintf(line, sizeof line, ERASE_LINE "%zu of %zu %s", done, progress->total,
                       progress->noun);
        is_shown = hx_write_all(STDERR_FILENO, line, strlen(line));
    }
}

void hx_progress_erase(void)
{
    if (atomic_exchange(&is_shown, false)) {
        (void)hx_write_all(STDERR_FILENO, ERASE_LINE, strlen(ERASE_LINE));
    }
}

void hx_progress_make_way(const void *data, size_t size)
{
    if (size > 0) {
        hx_progress_erase();
        line_is_taken = ((const char *)data)[size - 1] != '\n';
    }
}
