/* Numbers, words, escapes and base64. */
#include "tests/snap/fixture.h"

#include "formats/io/base64.h"
#include "formats/text.h"

#define SATURATED ((int64_t)1 << 62)

static void decimals_are_exact(void **state)
{
    static const struct {
        const char *text;
        int64_t scale, value;
    } cases[] = {
        {"1.5", HX_ONE, 98304},
        {"-.25", HX_ONE, -16384},
        {"+2.", HX_ONE, 131072},
        {"010", 1, 10},
        {"0.1", HX_ONE, 6554},
        {"0.00000762939453125", HX_ONE, 1}, /* exactly half a unit */
        {"-0.00000762939453125", HX_ONE, -1},
        {"0.00000762939453124999999999", HX_ONE, 0},
        {"125e-3", HX_SECOND, 125000},
        {"0.0000000000000000000000000125E+27", 10, 125},
        {"1e-99999999999999999999999", HX_ONE, 0},
        {"0e99999999999999999999999", HX_ONE, 0},
        {"1e99999999999999999999999", HX_ONE, SATURATED},
        {"-99999999999999999999.5", 1, -SATURATED},
    };
    (void)state;
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        int64_t value = 0;
        assert_true(hx_parse_decimal(cases[i].text, cases[i].scale, &value));
        assert_int_equal(value, cases[i].value);
    }
}

static void decimals_agree_with_integer_division(void **state)
{
    (void)state;
    uint32_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        const int32_t millionths = hx_random_between(&seed, 0, 2000000000);
        char text[32];
        (void)snprintf(text, sizeof text, "%d.%06d", millionths / 1000000, millionths % 1000000);
        int64_t value = 0;
        assert_true(hx_parse_decimal(text, HX_ONE, &value));
        assert_int_equal(value, ((int64_t)millionths * HX_ONE + 500000) / 1000000);
    }
}

static void other_text_is_no_number(void **state)
{
    static const char *const cases[] = {"",   ".",    "-",   "1,5", " 1",    "1 ",  "1e",
                                        "e1", "0x10", "inf", "nan", "1.2.3", "--1", "1e1.5"};
    (void)state;
    int64_t value = 0;
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        assert_false(hx_parse_decimal(cases[i], HX_ONE, &value));
        assert_false(hx_parse_integer(cases[i], &value));
    }
    assert_false(hx_parse_integer("3.000000000000000000000001", &value));
    assert_false(hx_parse_integer("1e-40", &value));
    assert_true(hx_parse_integer("-1.20e2", &value));
    assert_int_equal(value, -120);
}

static void the_nearest_word_is_the_one_meant(void **state)
{
    static const char *const words[] = {"at", "color", "class", "cable-rat", "glow", "flow", NULL};
    static const char *const cases[][2] = {{"colour", "color"}, {"CLASS", "class"},
                                           {"lgow", "glow"},    {"cable", "cable-rat"},
                                           {"att", "at"},       {"cable_rat", "cable-rat"}};
    (void)state;
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        assert_int_equal(hx_find_word(words, cases[i][0]), -1);
        assert_string_equal(hx_nearest_word(words, cases[i][0]), cases[i][1]);
    }
    assert_int_equal(hx_find_word(words, "glow"), 4);
    assert_null(hx_nearest_word(&words[6], "glow"));
}

static void escaped_text_cannot_act(void **state)
{
    static const struct {
        const char *text;
        size_t capacity;
        const char *escaped;
    } cases[] = {
        {"caf\xC3\xA9 \xF0\x9F\x90\x80", 64, "caf\xC3\xA9 \xF0\x9F\x90\x80"},
        {"\x1b[2J\n\x7f", 64, "\\x1b[2J\\x0a\\x7f"},
        {"\xC2\x9B\xE2\x80\x8F", 64, "\\u009b\\u200f"},
        {"\xC0\xAF\xED\xA0\x80\xE2\x80", 64, "\\xc0\\xaf\\xed\\xa0\\x80\\xe2\\x80"},
        {"ab\xC3\xA9", 4, "ab"},
        {"a\x1b", 5, "a"},
        {"a", 1, ""},
    };
    (void)state;
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        char escaped[64];
        hx_escape_text(cases[i].text, escaped, cases[i].capacity);
        assert_string_equal(escaped, cases[i].escaped);
    }
}

static void base64_is_decoded_or_refused(void **state)
{
    static const char *const cases[][2] = {
        {"cmF0", "rat"}, {"cmF0cw==", "rats"}, {"cm\n F0cw", "rats"}, {"+/8=\n", "\xFB\xFF"},
        {"cmF0c", NULL}, {"cm=F0", NULL},      {"cm,F0", NULL},
    };
    (void)state;
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        uint8_t bytes[16] = {0};
        size_t size = 0;
        assert_int_equal(hx_base64_decode(cases[i][0], bytes, &size), cases[i][1] != NULL);
        if (cases[i][1] != NULL) {
            assert_int_equal(size, strlen(cases[i][1]));
            assert_string_equal((const char *)bytes, cases[i][1]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decimals_are_exact),
        cmocka_unit_test(decimals_agree_with_integer_division),
        cmocka_unit_test(other_text_is_no_number),
        cmocka_unit_test(the_nearest_word_is_the_one_meant),
        cmocka_unit_test(escaped_text_cannot_act),
        cmocka_unit_test(base64_is_decoded_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
