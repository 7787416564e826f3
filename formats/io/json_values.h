/* Parsing by jansson that is safe when memory runs out. Left to itself jansson then drops bytes
 * from the text that it is reading, or blames the syntax. */
#ifndef HX_FORMATS_IO_JSON_VALUES_H
#define HX_FORMATS_IO_JSON_VALUES_H

#include <jansson.h>
#include <setjmp.h>

#include "formats/io.h"
#include "render/base/memory.h"

typedef struct hx_json {
    json_t *root; /* or NULL, as `error` explains */
    json_error_t error;
    hx_arena arena; /* holds the values, which are never given to json_decref */
    bool is_starved, is_parsing;
    jmp_buf escape;
} hx_json;

/* Until it is closed, all that jansson allocates on this thread comes from the arena. */
void hx_json_open(hx_json *json, hx_bytes text, size_t flags, const hx_allocator *allocator);
/* Lets the values outlast the closing, until the arena that this gives is released. */
hx_arena hx_json_keep(hx_json *json);
/* Passes on `status`, unless memory ran out since it was opened. */
hx_status hx_json_close(hx_json *json, hx_status status, hx_error *err);

#endif
