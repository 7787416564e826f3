#include "render/base/utf8.h"

#include <stdbool.h>

size_t hx_utf8_decode(const char *text, uint32_t *code_point)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint32_t lead = (uint8_t)text[0];
    *code_point = lead;
    if (lead < 0x80) {
        return 1;
    }
    if (lead < 0xC0 || lead > 0xF4) {
        return 0;
    }
    const size_t length = 2u + (lead >= 0xE0) + (lead >= 0xF0);
    uint32_t value = lead & (0x7Fu >> length);
    for (size_t i = 1; i < length; i++) {
        if (((uint8_t)text[i] & 0xC0) != 0x80) {
            return 0;
        }
        value = value << 6 | ((uint8_t)text[i] & 0x3Fu);
    }
    const bool surrogate = value >= 0xD800 && value <= 0xDFFF;
    if (value < smallest[length] || value > 0x10FFFF || surrogate) {
        return 0;
    }
    *code_point = value;
    return length;
}
