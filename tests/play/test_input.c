/* Reading a terminal's bytes, however they are cut up. */
#include "cmd/os/console.h"
#include "render/base/memory.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *bytes;
    hx_heard heard;
} cases[] = {
    {"W", {HX_HEARD_TYPED, 'w', .shift = true}},
    {"\f", {HX_HEARD_TYPED, 'l', .control = true}},
    {"é", {HX_HEARD_TYPED, .key = 0xE9}},
    {"€", {HX_HEARD_TYPED, .key = 0x20AC}},
    {"\033OD", {HX_HEARD_TYPED, .key = HX_KEY_LEFT}},
    {"\033[1;2A", {HX_HEARD_TYPED, HX_KEY_UP, .shift = true}},
    {"\033[7~", {HX_HEARD_TYPED, .key = HX_KEY_HOME}},
    {"\033[200~", {0}},
    {"\033[47:63;2u", {HX_HEARD_TYPED, '?', .shift = true}},
    {"\033[1094::119;1:3u", {HX_HEARD_RELEASED, .key = 'w'}},
    {"\033[1;1:2C", {HX_HEARD_REPEATED, .key = HX_KEY_RIGHT}},
    {"\033[<32;7;9M", {HX_HEARD_DRAG, .column = 6, .row = 8}},
    {"\033[<65;7;9M", {HX_HEARD_TYPED, .key = HX_KEY_WHEEL_DOWN}},
    {"\033[M qq", {HX_HEARD_CLICK, .column = 80, .row = 80}},
    {"\033[O", {.kind = HX_HEARD_BLUR}},
    {"\033[12;40R", {HX_HEARD_CURSOR, .column = 39, .row = 11}},
    {"\033[?2026;2$y", {HX_HEARD_MODE, .mode = 2026, .usable = true}},
    {"\033P1$r48:2::1:2:3m\033\\", {HX_HEARD_TRUECOLOR, .usable = true}},
    {"\033P0$r\033\\", {.kind = HX_HEARD_TRUECOLOR}},
};

static void assert_heard(hx_heard heard, hx_heard wanted)
{
    assert_int_equal(heard.kind, wanted.kind);
    assert_int_equal(heard.key, wanted.key);
    assert_true(heard.shift == wanted.shift && heard.control == wanted.control);
    assert_true(heard.column == wanted.column && heard.row == wanted.row);
    assert_true(heard.mode == wanted.mode && heard.usable == wanted.usable);
}

static void a_sequence_is_the_same_a_byte_at_a_time(void **state)
{
    (void)state;
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        hx_console console = {0};
        hx_heard heard = {0};
        for (const char *byte = cases[i].bytes; *byte != '\0'; byte++) {
            console.input[console.input_size++] = (uint8_t)*byte;
            const bool is_lone_escape = byte == cases[i].bytes && *byte == '\033';
            assert_int_equal(hx_console_hear(&console, &heard), is_lone_escape || byte[1] == '\0');
            assert_true(!is_lone_escape || heard.key == HX_KEY_ESCAPE);
        }
        assert_heard(heard, cases[i].heard);
        assert_int_equal(console.input_size, 0);
    }
}

static void no_bytes_can_jam_the_reader(void **state)
{
    (void)state;
    static const char alphabet[] = "\033\033[[OPM<?$1199;;::u~R\\\0\377q";
    unsigned short seed[3] = {7};
    for (int round = 0; round < 3000; round++) {
        uint8_t bytes[2 * HX_LONGEST_SEQUENCE];
        for (size_t i = 0; i < sizeof bytes; i++) {
            const bool is_endless = round % 2 == 0 && i > 3;
            bytes[i] = is_endless ? '9' : (uint8_t)alphabet[nrand48(seed) % (long)sizeof alphabet];
        }
        size_t done = 0, length = 1;
        for (hx_heard heard; length > 0; done += length) {
            length = hx_keys_read((hx_bytes){bytes + done, sizeof bytes - done}, &heard);
        }
        assert_in_range(done, HX_LONGEST_SEQUENCE + 1, sizeof bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_sequence_is_the_same_a_byte_at_a_time),
                                       cmocka_unit_test(no_bytes_can_jam_the_reader)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
