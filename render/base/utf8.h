/* UTF-8 a code point at a time, whatever the locale. */
#ifndef HX_BASE_UTF8_H
#define HX_BASE_UTF8_H

#include <stddef.h>
#include <stdint.h>

/* The length in bytes of the code point that starts a terminated string; 0 if it is malformed. */
size_t hx_utf8_decode(const char *text, uint32_t *code_point);

/* Writes a code point below U+10000, with no terminator, and gives its length. */
static inline size_t hx_utf8_encode(uint32_t code_point, char *text)
{
    if (code_point < 0x80) {
        text[0] = (char)code_point;
        return 1;
    }
    size_t length = 0;
    if (code_point < 0x800) {
        text[length++] = (char)(0xC0 | code_point >> 6);
    } else {
        text[length++] = (char)(0xE0 | code_point >> 12);
        text[length++] = (char)(0x80 | (code_point >> 6 & 0x3F));
    }
    text[length++] = (char)(0x80 | (code_point & 0x3F));
    return length;
}

#endif
