/* Decimals to integers and back, exactly. */
#include "formats/text.h"

#include <stdio.h>
#include <string.h>

#define SATURATED ((int64_t)1 << 62)
/* More places than this turn any digit into a saturated value, or into nothing. */
enum { PLACES_THAT_MATTER = 20 };

static const char DIGITS[] = "0123456789";

/* A number's digits, and how many of them stand before the point once the exponent is applied. */
typedef struct decimal {
    bool negative;
    const char *digits; /* may hold the written point */
    int64_t written_whole, count, point;
} decimal;

static int64_t append_digit(int64_t value, int64_t digit)
{
    return value > (SATURATED - digit) / 10 ? SATURATED : value * 10 + digit;
}

static bool skip_sign(const char **text)
{
    const bool negative = **text == '-';
    *text += negative || **text == '+';
    return negative;
}

static bool scan_exponent(const char *text, int64_t *exponent)
{
    const bool negative = skip_sign(&text);
    const size_t length = strspn(text, DIGITS);
    int64_t size = 0;
    for (size_t i = 0; i < length; i++) {
        size = append_digit(size, text[i] - '0');
    }
    *exponent = negative ? -size : size;
    return length > 0 && text[length] == '\0';
}

static bool scan(const char *text, decimal *number)
{
    number->negative = skip_sign(&text);
    number->digits = text;
    number->written_whole = (int64_t)strspn(text, DIGITS);
    number->count = number->written_whole;
    text += number->written_whole;
    if (*text == '.') {
        const size_t places = strspn(text + 1, DIGITS);
        number->count += (int64_t)places;
        text += 1 + places;
    }
    int64_t exponent = 0;
    if (*text != '\0' && !((*text == 'e' || *text == 'E') && scan_exponent(text + 1, &exponent))) {
        return false;
    }
    number->point = number->written_whole + exponent;
    if (number->point > number->count + PLACES_THAT_MATTER) {
        number->point = number->count + PLACES_THAT_MATTER;
    } else if (number->point < -PLACES_THAT_MATTER) {
        number->point = -PLACES_THAT_MATTER;
    }
    return number->count > 0;
}

/* Zero on either side of what was written. */
static int64_t digit_at(const decimal *number, int64_t index)
{
    if (index < 0 || index >= number->count) {
        return 0;
    }
    return number->digits[index + (index >= number->written_whole)] - '0';
}

static int64_t scaled(const decimal *number, int64_t scale)
{
    int64_t whole = 0;
    for (int64_t i = 0; i < number->point; i++) {
        whole = append_digit(whole, digit_at(number, i));
    }
    /* Long multiplication from the last place leaves the exact floor, in half units. */
    int64_t halves = 0;
    for (int64_t i = number->count - 1; i >= number->point; i--) {
        halves = (digit_at(number, i) * 2 * scale + halves) / 10;
    }
    const int64_t part = (halves + 1) / 2;
    const int64_t size = whole > (SATURATED - part) / scale ? SATURATED : whole * scale + part;
    return number->negative ? -size : size;
}

bool hx_parse_decimal(const char *text, int64_t scale, int64_t *value)
{
    decimal number;
    if (!scan(text, &number)) {
        return false;
    }
    *value = scaled(&number, scale);
    return true;
}

bool hx_parse_integer(const char *text, int64_t *value)
{
    decimal number;
    if (!scan(text, &number)) {
        return false;
    }
    for (int64_t i = number.point; i < number.count; i++) {
        if (digit_at(&number, i) != 0) {
            return false;
        }
    }
    *value = scaled(&number, 1);
    return true;
}

hx_decimal hx_decimal_of(int64_t numerator, int64_t denominator, int places)
{
    int64_t unit = 1;
    for (int place = 0; place < places; place++) {
        unit *= 10;
    }
    const int64_t magnitude = numerator < 0 ? -numerator : numerator;
    const int64_t scaled = (magnitude * unit + denominator / 2) / denominator;
    hx_decimal written;
    int length = snprintf(written.text, sizeof written.text, "%s%lld.%0*lld",
                          numerator < 0 && scaled != 0 ? "-" : "", (long long)(scaled / unit),
                          places, (long long)(scaled % unit));
    while (written.text[length - 1] == '0') {
        length--;
    }
    written.text[written.text[length - 1] == '.' ? length - 1 : length] = '\0';
    return written;
}
