#include "formats/io/base64.h"

#include <string.h>

static int digit_value(char digit)
{
    if (digit >= 'A' && digit <= 'Z') {
        return digit - 'A';
    }
    if (digit >= 'a' && digit <= 'z') {
        return digit - 'a' + 26;
    }
    if (digit >= '0' && digit <= '9') {
        return digit - '0' + 52;
    }
    return digit == '+' ? 62 : digit == '/' ? 63 : -1;
}

bool hx_base64_decode(const char *text, uint8_t *bytes, size_t *size)
{
    uint32_t bits = 0;
    int held = 0;
    *size = 0;
    for (; *text != '\0'; text++) {
        const int value = digit_value(*text);
        if (value < 0 && strchr(" \t\r\n", *text) == NULL) {
            break;
        }
        if (value >= 0) {
            bits = bits << 6 | (uint32_t)value;
            held += 6;
        }
        if (held >= 8) {
            held -= 8;
            bytes[(*size)++] = (uint8_t)(bits >> held);
        }
    }
    return held < 6 && text[strspn(text, "= \t\r\n")] == '\0';
}

void hx_base64_encode(const uint8_t *bytes, size_t size, char *text)
{
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    for (size_t start = 0; start < size; start += 3) {
        uint32_t bits = 0;
        for (size_t i = start; i < start + 3; i++) {
            bits = bits << 8 | (i < size ? bytes[i] : 0u);
        }
        for (size_t i = 0; i < 4; i++) {
            *text++ = digits[start + i <= size ? bits >> (18 - 6 * i) & 63 : 64];
        }
    }
    *text = '\0';
}
