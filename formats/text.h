/* Numbers and words as people type them, for files and the command line alike. */
#ifndef HX_FORMATS_TEXT_H
#define HX_FORMATS_TEXT_H

#include "formats/io.h"
#include "render/base/spelling.h"

/* Parses a whole decimal, with an optional sign and exponent, straight to `scale` units to the one
 * (HX_ONE, HX_SECOND), rounding half away from zero. Saturates at 2^62. No locale or float is
 * involved. False if `text` is not a number. */
bool hx_parse_decimal(const char *text, int64_t scale, int64_t *value);
/* The same for a number that must be whole. */
bool hx_parse_integer(const char *text, int64_t *value);

/* What follows a UTF-8 byte order mark, if there is one. */
hx_bytes hx_without_bom(hx_bytes bytes);

typedef struct hx_decimal {
    char text[32];
} hx_decimal;

/* The fraction rounded half away from zero to at most `places` digits, without trailing zeros.
 * `numerator` times 10 to the `places` is below 2^62. */
hx_decimal hx_decimal_of(int64_t numerator, int64_t denominator, int places);

/* Controls, line and paragraph separators, marks that reorder or hide text, and what XML bars. */
bool hx_acts_on_display(uint32_t code_point);
/* Copies `text` with control characters, direction overrides, bad UTF-8 and CI runners' commands
 * spelled out as escapes, so that it stays text on a terminal or in a log. Always terminated; cut
 * short if it must be. */
void hx_escape_text(const char *text, char *escaped, size_t capacity);

#endif
