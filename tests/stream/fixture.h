/* A small level as a stream's first line, and ways to build the lines after it. */
#ifndef HX_TESTS_STREAM_FIXTURE_H
#define HX_TESTS_STREAM_FIXTURE_H

#include "formats/buffer.h"
#include "render/base/error.h"
#include "render/base/memory.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Without its closing brace. The player is at 4.5, 1.5, facing a rat and a door. */
#define HALL_KEYS \
    "{\"hexrender\": 1, \"grid\": {\"map\": [\"#########\", \"#*..>...#\", \"####+####\", " \
    "\"#......*#\", \"#...r...#\", \"#.......#\", \"#.......#\", \"#...@...#\", \"#########\"]}"
#define HALL HALL_KEYS "}\n"
#define SMALL " --size 48x16 "

static inline void put(hx_buffer *text, const char *format, ...) HX_PRINTF(2);
static inline void put(hx_buffer *text, const char *format, ...)
{
    char part[1024];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(part, sizeof part, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, sizeof part - 1);
    assert_int_equal(hx_buffer_append(text, part, (size_t)length, NULL), HX_OK);
}

static inline void put_little(hx_buffer *bytes, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        assert_int_equal(hx_buffer_append(bytes, &(uint8_t){(uint8_t)(value >> 8 * i)}, 1, NULL),
                         HX_OK);
    }
}

static inline void put_record(hx_buffer *records, const char *kind, const int32_t *numbers,
                              size_t count, const char *name)
{
    put(records, "%s", kind);
    put_little(records, 4 * count + strlen(name), 4);
    for (size_t i = 0; i < count; i++) {
        put_little(records, (uint32_t)numbers[i], 4);
    }
    put(records, "%s", name);
}

/* Empties `records`. */
static inline void put_packed_tick(hx_buffer *stream, hx_micros time, hx_buffer *records)
{
    put(stream, "\x89HXT");
    put_little(stream, 16 + records->size, 4);
    put_little(stream, (uint64_t)time, 8);
    assert_int_equal(hx_buffer_append(stream, records->data, records->size, NULL), HX_OK);
    hx_buffer_release(records);
    *records = (hx_buffer){0};
}

static inline void write_string(const hx_scratch *scratch, const char *name, const char *text)
{
    hx_scratch_write(scratch, name, text, strlen(text));
}

/* Releases the buffer. */
static inline void write_buffer(const hx_scratch *scratch, const char *name, hx_buffer *buffer)
{
    hx_scratch_write(scratch, name, buffer->data, buffer->size);
    hx_buffer_release(buffer);
    *buffer = (hx_buffer){0};
}

static inline void expect_status(hx_scratch *scratch, const char *command, int status)
{
    if (hx_scratch_run(scratch, command) != status) {
        fail_msg("%s\ngave %d:\n%.500s%s", command, scratch->status, scratch->out, scratch->err);
    }
}

static inline void assert_said(const hx_scratch *scratch, const char *words)
{
    if (strstr(scratch->err, words) == NULL) {
        fail_msg("\"%s\" is not in:\n%s", words, scratch->err);
    }
}

static inline size_t lines_in(const char *text)
{
    size_t count = 0;
    for (; *text != '\0'; text++) {
        count += *text == '\n';
    }
    return count;
}

static inline int make_scratch(void **state)
{
    *state = hx_scratch_create();
    write_string(*state, "hall.snap", HALL);
    return 0;
}

static inline int remove_scratch(void **state)
{
    hx_scratch_destroy(*state);
    return 0;
}

#define STREAM_TEST(test) cmocka_unit_test_setup_teardown(test, make_scratch, remove_scratch)

#endif
