/* What the fuzz targets share. */
#ifndef HX_TESTS_FUZZ_TARGETS_H
#define HX_TESTS_FUZZ_TARGETS_H

#include <stdlib.h>

#include "formats/io.h"

/* A refusal must say why. */
static inline bool is_accepted(hx_status status, const hx_error *err)
{
    if (status != HX_OK && (err->status != status || err->message[0] == '\0')) {
        abort();
    }
    return status == HX_OK;
}

/* What is typed: a request to the service, a command line, or a command in a game by ear. */
void read_requests(hx_bytes bytes);

#endif
