/* Keeping users' text from acting on a terminal. */
#include "formats/text.h"

#include <stdio.h>
#include <string.h>

#include "render/base/memory.h"
#include "render/base/utf8.h"

enum { LONGEST_SPELLING = 12 };

bool hx_acts_on_display(uint32_t code_point)
{
    static const uint32_t ranges[][2] = {
        {0x00, 0x1F},     {0x7F, 0x9F},     {0x061C, 0x061C}, {0x200E, 0x200F},
        {0x2028, 0x202E}, {0x2066, 0x2069}, {0xFEFF, 0xFEFF}, {0xFFFE, 0xFFFF},
    };
    for (size_t i = 0; i < HX_COUNT(ranges); i++) {
        if (code_point >= ranges[i][0] && code_point <= ranges[i][1]) {
            return true;
        }
    }
    return false;
}

/* GitHub's and Azure's runners obey "##[" and "##vso[" anywhere in a line of their logs. */
static bool starts_a_log_command(const char *text)
{
    return strncmp(text, "##[", strlen("##[")) == 0 ||
           strncmp(text, "##vso[", strlen("##vso[")) == 0;
}

/* Spells the first character of `text`, and gives how many bytes that used. */
static size_t spell(const char *text, char spelling[LONGEST_SPELLING])
{
    uint32_t code_point = 0;
    const size_t length = hx_utf8_decode(text, &code_point);
    if (length > 0 && !hx_acts_on_display(code_point) && !starts_a_log_command(text)) {
        memcpy(spelling, text, length);
        spelling[length] = '\0';
        return length;
    }
    if (length > 1) {
        (void)snprintf(spelling, LONGEST_SPELLING, "\\u%04x", code_point);
        return length;
    }
    (void)snprintf(spelling, LONGEST_SPELLING, "\\x%02x", code_point);
    return 1;
}

void hx_escape_text(const char *text, char *escaped, size_t capacity)
{
    if (capacity == 0) {
        return;
    }
    size_t used = 0;
    escaped[0] = '\0';
    while (*text != '\0') {
        char spelling[LONGEST_SPELLING];
        text += spell(text, spelling);
        const size_t length = strlen(spelling);
        if (length >= capacity - used) {
            return;
        }
        memcpy(escaped + used, spelling, length + 1);
        used += length;
    }
}
