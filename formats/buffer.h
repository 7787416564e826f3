/* Bytes gathered in memory. */
#ifndef HX_FORMATS_BUFFER_H
#define HX_FORMATS_BUFFER_H

#include "formats/io.h"

/* Zero it to start. Setting `size` to 0 empties it and keeps its memory. */
typedef struct hx_buffer {
    uint8_t *data;
    size_t size, capacity;
} hx_buffer;

hx_status hx_buffer_append(hx_buffer *buffer, const void *data, size_t size, hx_error *err);
hx_sink hx_buffer_sink(hx_buffer *buffer);
hx_bytes hx_buffer_bytes(const hx_buffer *buffer);
void hx_buffer_release(hx_buffer *buffer);

#endif
