#include "formats/buffer.h"

#include "render/base/error.h"

#include <stdlib.h>
#include <string.h>

hx_status hx_buffer_append(hx_buffer *buffer, const void *data, size_t size, hx_error *err)
{
    if (size == 0) {
        return HX_OK;
    }
    /* Not an HX_ARRAY, which would zero every byte first and never grow in place. */
    if (size > buffer->capacity - buffer->size) {
        const size_t capacity = 2 * buffer->size + size;
        uint8_t *grown = realloc(buffer->data, capacity);
        if (grown == NULL) {
            return hx_fail_memory(err);
        }
        buffer->data = grown;
        buffer->capacity = capacity;
    }
    memcpy(buffer->data + buffer->size, data, size);
    buffer->size += size;
    return HX_OK;
}

static hx_status append_to(void *buffer, const void *data, size_t size, hx_error *err)
{
    return hx_buffer_append(buffer, data, size, err);
}

hx_sink hx_buffer_sink(hx_buffer *buffer)
{
    return (hx_sink){append_to, buffer};
}

hx_bytes hx_buffer_bytes(const hx_buffer *buffer)
{
    return (hx_bytes){buffer->data, buffer->size};
}

void hx_buffer_release(hx_buffer *buffer)
{
    free(buffer->data);
    *buffer = (hx_buffer){0};
}
