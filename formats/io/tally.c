#include "formats/io/tally.h"

#include <string.h>

/* Each value in a list or a mapping follows one of these. */
static bool leads_a_value(uint8_t byte)
{
    return byte == ',' || byte == '[' || byte == '{';
}

static uint8_t ends_a_line(uint8_t byte, uint8_t next)
{
    return (uint8_t)((byte == '\n') | ((byte == '\r') & (next != '\n')));
}

/* Where the quote that opens at `at` closes, or `end`. */
static const uint8_t *closing_quote(const uint8_t *at, const uint8_t *end)
{
    const uint8_t quote = *at;
    while (++at < end && *at != quote) {
        at += quote == '"' && *at == '\\' && at + 1 < end;
    }
    return at;
}

size_t hx_tally_lines(hx_bytes text, size_t enough)
{
    /* In pieces of one size, which compilers turn into vector code. */
    enum { PIECE = 128 };
    size_t count = 0, at = 0;
    for (; at + PIECE < text.size && count <= enough; at += PIECE) {
        uint8_t ends = 0;
        for (size_t i = 0; i < PIECE; i++) {
            ends = (uint8_t)(ends + ends_a_line(text.data[at + i], text.data[at + i + 1]));
        }
        count += ends;
    }
    for (; at < text.size && count <= enough; at++) {
        count += at + 1 == text.size || ends_a_line(text.data[at], text.data[at + 1]);
    }
    return count;
}

size_t hx_tally_json(hx_bytes text, size_t enough)
{
    const uint8_t *end = text.data + text.size;
    size_t count = 0;
    for (const uint8_t *at = text.data; at < end && count <= enough; at += at < end) {
        count += leads_a_value(*at);
        at = *at == '"' ? closing_quote(at, end) : at;
    }
    return count;
}

size_t hx_tally_xml(hx_bytes text, size_t enough)
{
    size_t count = 0;
    for (size_t i = 1; i < text.size && count <= enough; i++) {
        const uint8_t before = text.data[i - 1], byte = text.data[i];
        count += (before == '<' && byte != '/') || (before == '=' && (byte == '"' || byte == '\''));
    }
    return count;
}

/* The values on a line of YAML, after its indentation. `last` gets the start of its last word. */
static size_t tally_line(const uint8_t *at, const uint8_t *end, uint8_t *last)
{
    size_t count = 0;
    for (bool starts_word = true; at < end && !(starts_word && *at == '#'); at += at < end) {
        const uint8_t byte = *at;
        const bool stands_alone = at + 1 == end || at[1] == ' ';
        *last = starts_word && byte != ' ' ? byte : *last;
        count += leads_a_value(byte) || (starts_word && byte == '-' && stands_alone);
        at = starts_word && (byte == '"' || byte == '\'') ? closing_quote(at, end) : at;
        starts_word = byte == ' ' || leads_a_value(byte);
    }
    return count;
}

size_t hx_tally_yaml(hx_bytes text, size_t enough)
{
    const uint8_t *end = text.data + text.size;
    const int newline = text.size > 0 && memchr(text.data, '\n', text.size) != NULL ? '\n' : '\r';
    size_t count = 0, block_indent = SIZE_MAX; /* lines indented further are a block of text */
    for (const uint8_t *line = text.data; line < end && count <= enough;) {
        const uint8_t *line_end = memchr(line, newline, (size_t)(end - line)), *first = line;
        line_end = line_end != NULL ? line_end : end;
        while (first < line_end && (*first == ' ' || *first == '\r')) {
            first++;
        }
        size_t values = 0;
        if (first < line_end && (size_t)(first - line) <= block_indent) {
            uint8_t last = 0;
            values = tally_line(first, line_end, &last);
            block_indent = last == '|' || last == '>' ? (size_t)(first - line) : SIZE_MAX;
        }
        count += values > 0 ? values : 1;
        line = line_end + (line_end < end);
    }
    return count;
}
