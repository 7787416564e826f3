#include "cmd/os/keys.h"

#include "render/base/fixed.h"
#include "render/base/utf8.h"

#include <string.h>

enum { ESC = 27, MOST_FIELDS = 3, MOST_PARTS = 3, LARGEST_NUMBER = 0x10FFFF };
enum { SHIFT = 1, CONTROL = 4 };
enum { BUTTON_BITS = 3, MOTION = 32, WHEEL = 64 };

/* A control sequence. Semicolons part its fields, and colons their parts; what is missing is 0. */
typedef struct sequence {
    uint8_t leader, final;
    int32_t fields[MOST_FIELDS][MOST_PARTS];
} sequence;

static hx_heard typed(int32_t key)
{
    if (key >= 'A' && key <= 'Z') {
        return (hx_heard){HX_HEARD_TYPED, key - 'A' + 'a', .shift = true};
    }
    if (key > 0 && key <= 26 && key != '\t' && key != '\r' && key != '\n') {
        return (hx_heard){HX_HEARD_TYPED, key - 1 + 'a', .control = true};
    }
    return (hx_heard){HX_HEARD_TYPED, .key = key == '\n' ? HX_KEY_ENTER : key};
}

static hx_heard mouse(int32_t buttons, int32_t column, int32_t row, bool released)
{
    if ((buttons & WHEEL) != 0) {
        const int32_t way = buttons & BUTTON_BITS;
        return way < 2 ? typed(HX_KEY_WHEEL_UP + way) : (hx_heard){0};
    }
    if (released || (buttons & BUTTON_BITS) == BUTTON_BITS) {
        return (hx_heard){0};
    }
    return (hx_heard){(buttons & MOTION) != 0 ? HX_HEARD_DRAG : HX_HEARD_CLICK,
                      .column = hx_clamp(column - 1, 0, HX_MAX_COLUMNS),
                      .row = hx_clamp(row - 1, 0, HX_MAX_ROWS)};
}

static int32_t numbered_key(int32_t number)
{
    static const int32_t keys[] = {[1] = HX_KEY_HOME,
                                   [5] = HX_KEY_PAGE_UP,
                                   [6] = HX_KEY_PAGE_DOWN,
                                   [7] = HX_KEY_HOME,
                                   [11] = HX_KEY_F1};
    return number <= 11 ? keys[number] : 0;
}

/* The kitty protocol gives a key's own character, its shifted one, and the one that it would have
 * on a US keyboard, which serves for other alphabets. */
static int32_t coded_key(const int32_t codes[MOST_PARTS], bool shift)
{
    const bool is_letter = codes[0] >= 'a' && codes[0] <= 'z';
    if (codes[0] > 127 && codes[2] != 0) {
        return codes[2];
    }
    return shift && !is_letter && codes[1] != 0 ? codes[1] : codes[0];
}

static hx_heard key_of(const sequence *read)
{
    const int32_t modifiers = hx_max(read->fields[1][0] - 1, 0);
    const int32_t event = read->fields[1][1];
    hx_heard heard = {.kind = event == 3   ? HX_HEARD_RELEASED
                              : event == 2 ? HX_HEARD_REPEATED
                                           : HX_HEARD_TYPED,
                      .shift = (modifiers & SHIFT) != 0,
                      .control = (modifiers & CONTROL) != 0};
    heard.key = read->final >= 'A' && read->final <= 'D' ? HX_KEY_UP + read->final - 'A'
                : read->final == 'H'                     ? HX_KEY_HOME
                : read->final == 'P'                     ? HX_KEY_F1
                : read->final == '~'                     ? numbered_key(read->fields[0][0])
                : read->final == 'u'                     ? coded_key(read->fields[0], heard.shift)
                                                         : 0;
    return heard.key != 0 ? heard : (hx_heard){0};
}

static hx_heard meaning_of(const sequence *read)
{
    const int32_t first = read->fields[0][0], second = read->fields[1][0];
    if (read->leader == '<') {
        return mouse(first, second, read->fields[2][0], read->final == 'm');
    }
    if (read->leader == '?') {
        return (hx_heard){read->final == 'c'   ? HX_HEARD_ATTRIBUTES
                          : read->final == 'u' ? HX_HEARD_KEY_PROTOCOL
                          : read->final == 'y' ? HX_HEARD_MODE
                                               : HX_HEARD_NOTHING,
                          .mode = first, .usable = second == 1 || second == 2};
    }
    if (read->leader != 0) {
        return (hx_heard){0};
    }
    if (read->final == 'R') {
        return (hx_heard){HX_HEARD_CURSOR, .column = second - 1, .row = first - 1};
    }
    return read->final == 'O' ? (hx_heard){.kind = HX_HEARD_BLUR} : key_of(read);
}

static size_t hear_control_sequence(hx_bytes bytes, hx_heard *heard)
{
    sequence read = {0};
    size_t field = 0, part = 0;
    for (size_t i = 2; i < bytes.size; i++) {
        const uint8_t byte = bytes.data[i];
        if (byte < ' ' || byte > '~') {
            return i;
        }
        if (byte >= '@') {
            read.final = byte;
            *heard = meaning_of(&read);
            return i + 1;
        }
        if (byte >= '<') {
            read.leader = byte;
        } else if (byte == ';' || byte == ':') {
            field += byte == ';';
            part = byte == ';' ? 0 : part + 1;
        } else if (byte >= '0' && field < MOST_FIELDS && part < MOST_PARTS) {
            int32_t *number = &read.fields[field][part];
            *number = hx_min(*number * 10 + byte - '0', LARGEST_NUMBER);
        }
    }
    return 0;
}

/* The only string that is asked for is the pen, after the colour 1, 2, 3 was set. */
static size_t hear_string(hx_bytes bytes, hx_heard *heard)
{
    const uint8_t *end = memchr(bytes.data + 1, ESC, bytes.size - 1);
    if (end == NULL || end + 1 == bytes.data + bytes.size) {
        return 0;
    }
    char text[HX_LONGEST_SEQUENCE] = "";
    const size_t length = (size_t)(end - bytes.data);
    memcpy(text, bytes.data, length);
    *heard = (hx_heard){HX_HEARD_TRUECOLOR,
                        .usable = strstr(text, "1:2:3") != NULL || strstr(text, "1;2;3") != NULL};
    return length + (end[1] == '\\' ? 2 : 0);
}

static size_t hear_escape(hx_bytes bytes, hx_heard *heard)
{
    const uint8_t *data = bytes.data;
    if (bytes.size < 2 || (bytes.size < 3 && strchr("[OP", data[1]) != NULL)) {
        return 0;
    }
    if (data[1] == '[' && data[2] == 'M') {
        /* The old form of a mouse report, whose three bytes would otherwise pass for keys. */
        *heard =
            bytes.size < 6 ? *heard : mouse(data[3] - ' ', data[4] - ' ', data[5] - ' ', false);
        return bytes.size < 6 ? 0 : 6;
    }
    if (data[1] == '[') {
        return hear_control_sequence(bytes, heard);
    }
    if (data[1] == 'O' && data[2] != ESC) {
        *heard = key_of(&(sequence){.final = data[2]});
        return 3;
    }
    if (data[1] == 'P' && (data[2] == '0' || data[2] == '1' || data[2] == '>')) {
        return hear_string(bytes, heard);
    }
    *heard = typed(HX_KEY_ESCAPE);
    return 1;
}

/* A byte that is not UTF-8 stands for itself, as it does in Latin-1. */
static size_t hear_character(hx_bytes bytes, hx_heard *heard)
{
    const uint8_t lead = bytes.data[0];
    const size_t expected = 1U + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    char text[5] = {(char)lead};
    for (size_t i = 1; i < expected && (i == bytes.size || (bytes.data[i] & 0xC0) == 0x80); i++) {
        if (i == bytes.size) {
            return 0;
        }
        text[i] = (char)bytes.data[i];
    }
    uint32_t character = 0;
    const size_t length = hx_utf8_decode(text, &character);
    *heard = typed((int32_t)character);
    return length > 0 ? length : 1;
}

size_t hx_keys_read(hx_bytes bytes, hx_heard *heard)
{
    *heard = (hx_heard){0};
    if (bytes.size == 0) {
        return 0;
    }
    if (bytes.data[0] != ESC) {
        return hear_character(bytes, heard);
    }
    const bool is_long = bytes.size >= HX_LONGEST_SEQUENCE;
    const size_t length =
        hear_escape((hx_bytes){bytes.data, is_long ? HX_LONGEST_SEQUENCE : bytes.size}, heard);
    return length == 0 && is_long ? HX_LONGEST_SEQUENCE : length;
}
