#define _GNU_SOURCE /* for memmem */
#include "formats/io/glance.h"

#include <string.h>

#include "formats/text.h"

enum { OPENING_BYTES = 1 << 20 };

hx_bytes hx_opening_of(hx_bytes bytes)
{
    return (hx_bytes){bytes.data, bytes.size < OPENING_BYTES ? bytes.size : OPENING_BYTES};
}

uint8_t hx_first_mark(hx_bytes bytes)
{
    bytes = hx_opening_of(hx_without_bom(bytes));
    for (size_t i = 0; i < bytes.size; i++) {
        const uint8_t byte = bytes.data[i];
        if (byte != ' ' && byte != '\t' && byte != '\r' && byte != '\n') {
            return byte;
        }
    }
    return 0;
}

bool hx_holds_text(hx_bytes bytes, const char *text)
{
    return bytes.size > 0 && memmem(bytes.data, bytes.size, text, strlen(text)) != NULL;
}

bool hx_has_json_key(hx_bytes bytes, const char *key)
{
    const size_t size = strlen(key);
    for (size_t at = 1; at + size < bytes.size; at += size) {
        const uint8_t *found = memmem(bytes.data + at, bytes.size - at - 1, key, size);
        if (found == NULL) {
            break;
        }
        at = (size_t)(found - bytes.data);
        if (found[-1] == '"' && found[size] == '"' &&
            hx_first_mark((hx_bytes){found + size + 1, bytes.size - at - size - 1}) == ':') {
            return true;
        }
    }
    return false;
}
