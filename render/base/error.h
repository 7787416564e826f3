/* Filling in an hx_error, and passing a failure up. */
#ifndef HX_BASE_ERROR_H
#define HX_BASE_ERROR_H

#include "render/hexrender.h"

#define HX_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Returns from the calling function if `call` fails. */
#define HX_TRY(call) \
    do { \
        const hx_status hx_tried = (call); \
        if (hx_tried != HX_OK) { \
            return hx_tried; \
        } \
    } while (0)

void hx_error_set(hx_error *err, hx_status status, const char *format, ...) HX_PRINTF(3);
/* Puts "file:line:column: " or "file: key.path: " before the message that `err` holds. */
void hx_error_locate(hx_error *err, hx_source source);

/* These give `status` as their value. They are macros so that static analysis sees it. */
#define hx_fail(err, status, ...) (hx_error_set(err, status, __VA_ARGS__), (hx_status)(status))
#define hx_fail_at(err, status, source, ...) \
    (hx_error_set(err, status, __VA_ARGS__), hx_error_locate(err, source), (hx_status)(status))
#define hx_fail_memory(err) hx_fail(err, HX_ERROR_MEMORY, "out of memory")

/* Passes on `status`, locating its message at `source` if it is a failure. */
static inline hx_status hx_located(hx_status status, hx_source source, hx_error *err)
{
    if (status != HX_OK) {
        hx_error_locate(err, source);
    }
    return status;
}

#endif
