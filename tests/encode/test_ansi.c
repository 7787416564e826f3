#include <jansson.h>

#include "tests/encode/fixtures.h"

static const struct {
    int32_t columns, rows;
} sizes[] = {{1, 1}, {1, 9}, {2, 1}, {7, 5}, {40, 12}, {3, 130}, {HX_MAX_COLUMNS, 2}};

static hx_ansi *encoder_for(const hx_frame *frame)
{
    hx_ansi *ansi = NULL;
    hx_error err;
    assert_ok(hx_ansi_create(frame->columns, frame->rows, &ansi, &err), err);
    return ansi;
}

static void assert_bytes(hx_bytes bytes, const char *wanted)
{
    assert_int_equal(bytes.size, strlen(wanted));
    assert_memory_equal(bytes.data, wanted, bytes.size);
}

/* Only SGRs that old terminals take, relative moves, and no colour where there is none. */
static void assert_portable(hx_bytes bytes, hx_color_depth depth)
{
    for (size_t i = 0; i < bytes.size; i++) {
        if (bytes.data[i] != '\033') {
            continue;
        }
        const char *sequence = (const char *)bytes.data + i + 1;
        const size_t length = strspn(sequence, "[0123456789;");
        size_t parameters = 1;
        for (size_t k = 0; k < length; k++) {
            parameters += sequence[k] == ';';
        }
        assert_non_null(memchr("mABC", sequence[length], 4));
        assert_in_range(parameters, 1, 16);
        if (depth == HX_COLOR_NONE && sequence[length] == 'm') {
            assert_true(!strncmp(sequence, "[0m", 3) || !strncmp(sequence, "[1m", 3) ||
                        !strncmp(sequence, "[22m", 4));
        }
    }
}

static void stills_have_the_documented_bytes(void **state)
{
    static const struct {
        hx_color_depth depth;
        hx_cell_color fg, bg;
        const char *bytes;
    } cases[] = {
        {HX_COLOR_TRUE, 0xFF0A00, 0x010264, "\033[38;2;255;10;0;48;2;1;2;100m▓\033[1m§\033[0m\n"},
        {HX_COLOR_256, 0xD0FF8700, 0x10000000, "\033[38;5;208;48;5;16m▓\033[1m§\033[0m\n"},
        {HX_COLOR_16, 0x01CD0000, 0x0FFFFFFF, "\033[31;107m▓\033[1m§\033[0m\n"},
        {HX_COLOR_NONE, HX_PLAIN_FG, HX_PLAIN_BG, "▓\033[1m§\033[0m\n"},
    };
    (void)state;
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        hx_frame *frame = blank_frame(2, 1, cases[i].depth);
        hx_ansi *ansi = encoder_for(frame);
        frame->cells[0] = (hx_cell){cases[i].fg, cases[i].bg, u'▓', 0};
        frame->cells[1] = (hx_cell){cases[i].fg, cases[i].bg, u'§', 1};
        assert_bytes(hx_ansi_still(ansi, frame), cases[i].bytes);
        assert_bytes(hx_ansi_text(ansi, frame), "▓§\n");
        assert_bytes(hx_ansi_next(ansi, frame), cases[i].bytes);
        hx_ansi_destroy(ansi);
        hx_frame_destroy(frame);
    }
}

static void stills_decode_to_the_canonical_cells(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 4 * HX_COUNT(sizes); i++) {
        hx_frame *frame = blank_frame(sizes[i / 4].columns, sizes[i / 4].rows, i % 4);
        hx_frame *decoded = blank_frame(frame->columns, frame->rows, frame->depth);
        hx_ansi *ansi = encoder_for(frame);
        test_terminal *terminal = terminal_create(frame->columns, frame->rows + 1);
        uint32_t seed = i;
        scramble(frame, &seed, 100);
        const hx_bytes still = hx_ansi_still(ansi, frame);
        assert_portable(still, frame->depth);
        terminal_feed(terminal, still.data, still.size);
        terminal_read_frame(terminal, decoded);
        assert_memory_equal(decoded->cells, frame->cells,
                            (size_t)(frame->columns * frame->rows) * sizeof(hx_cell));
        terminal_destroy(terminal);
        hx_ansi_destroy(ansi);
        hx_frame_destroy(decoded);
        hx_frame_destroy(frame);
    }
}

typedef struct replay_setting {
    int32_t spare_columns, rows_above, spare_rows;
    void (*feed)(test_terminal *terminal, const void *bytes, size_t size);
} replay_setting;

static void assert_pen_is_reset(test_terminal *terminal, int32_t row)
{
    terminal_feed_raw(terminal, "x\r", 2);
    const hx_cell plain = {HX_PLAIN_FG, HX_PLAIN_BG, 'x', 0};
    assert_true(cells_look_alike(terminal_cell(terminal, 0, row), plain));
}

static void replay(hx_frame *frame, replay_setting setting, uint32_t seed)
{
    static const int32_t percents[] = {100, 30, 0, 1, 100, 10, 3, 60, 1, 30};
    const int32_t below = setting.rows_above + frame->rows;
    test_terminal *terminal =
        terminal_create(frame->columns + setting.spare_columns, below + 1 + setting.spare_rows);
    hx_ansi *ansi = encoder_for(frame);
    for (int32_t row = 0; row < setting.rows_above; row++) {
        terminal_feed(terminal, "\n", 1);
    }
    for (size_t i = 0; i < HX_COUNT(percents); i++) {
        scramble(frame, &seed, percents[i]);
        const hx_bytes bytes = hx_ansi_next(ansi, frame);
        assert_portable(bytes, frame->depth);
        (i == 0 ? terminal_feed : setting.feed)(terminal, bytes.data, bytes.size);
        assert_terminal_shows(terminal, setting.rows_above, frame);
        assert_true(terminal_cursor_is_at(terminal, 0, below));
    }
    assert_pen_is_reset(terminal, below);
    hx_ansi_destroy(ansi);
    terminal_destroy(terminal);
}

static void replayed_diffs_show_every_frame(void **state)
{
    static const replay_setting settings[] = {
        {0, 0, 0, terminal_feed},
        {0, 0, 0, terminal_feed_raw},
        {5, 3, 2, terminal_feed},
        {0, 2, 0, terminal_feed_raw},
    };
    (void)state;
    for (uint32_t i = 0; i < 4 * HX_COUNT(sizes); i++) {
        hx_frame *frame = blank_frame(sizes[i / 4].columns, sizes[i / 4].rows, i % 4);
        for (uint32_t k = 0; k < HX_COUNT(settings); k++) {
            replay(frame, settings[k], hx_mix(i) + k);
        }
        hx_frame_destroy(frame);
    }
}

static void diffs_send_only_what_they_must(void **state)
{
    static const struct {
        int32_t index;
        hx_cell cells[2];
        const char *bytes;
    } cases[] = {
        {0, {{0, 0, ' ', 0}, {0, 0, ' ', 0}}, ""},
        {141, {{1, 2, u'█', 0}, {1, 1, ' ', 0}}, "\033[A\033[C\033[48;2;0;0;1m  \033[0m\r\n"},
        {12,
         {{1, 2, u'▀', 0}, {2, 1, u'▀', 0}},
         "\033[8A\033[12C\033[38;2;0;0;1;48;2;0;0;2m▀▄\033[0m\r\033[8B"},
        {119,
         {{1, 2, u'▓', 0}, {1, 3, u'█', 0}},
         "\033[3A\033[19C\033[38;2;0;0;1;48;2;0;0;2m▓\r\n█\033[0m\r\n\n"},
    };
    (void)state;
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        hx_frame *frame = blank_frame(20, 8, HX_COLOR_TRUE);
        hx_ansi *ansi = encoder_for(frame);
        hx_ansi_next(ansi, frame);
        memcpy(&frame->cells[cases[i].index], cases[i].cells, sizeof cases[i].cells);
        assert_bytes(hx_ansi_next(ansi, frame), cases[i].bytes);
        hx_ansi_destroy(ansi);
        hx_frame_destroy(frame);
    }
}

/* Under AddressSanitizer, this holds the encoder's buffer to its worst case. */
static void the_longest_cells_fit(void **state)
{
    (void)state;
    hx_frame *frame = blank_frame(50, 20, HX_COLOR_TRUE);
    hx_ansi *ansi = encoder_for(frame);
    hx_ansi_next(ansi, frame);
    for (uint32_t i = 0; i < 50 * 20; i++) {
        frame->cells[i] = (hx_cell){0xFFFFFF - i % 2, 0xEEEEEE - i % 2, u'▓', i % 2};
    }
    assert_true(hx_ansi_next(ansi, frame).size > (size_t)50 * 20 * 41);
    hx_ansi_destroy(ansi);
    hx_frame_destroy(frame);
}

/* Parses the one line that `line` holds, and empties it. */
static json_t *take_json_line(collector *line)
{
    const size_t size = line->bytes.count;
    assert_ptr_equal(memchr(line->bytes.items, '\n', size), line->bytes.items + size - 1);
    line->bytes.count = 0;
    return json_loadb((const char *)line->bytes.items, size, 0, NULL);
}

static void a_cast_plays_without_a_terminal_driver(void **state)
{
    (void)state;
    hx_frame *frame = blank_frame(80, 24, HX_COLOR_TRUE);
    hx_ansi *ansi = encoder_for(frame);
    collector line = {0};
    const hx_sink sink = {collect, &line};
    hx_error err;
    int version = 0, width = 0, height = 0;
    assert_ok(hx_cast_write_header(sink, 80, 24, &err), err);
    json_t *header = take_json_line(&line);
    assert_false(
        json_unpack(header, "{sisisi!}", "version", &version, "width", &width, "height", &height));
    assert_int_equal(version, 2);
    test_terminal *terminal = terminal_create(width, height);
    for (uint32_t n = 0, seed = 1; n < 6; n++) {
        double seconds = -1;
        const char *code = NULL, *output = NULL;
        size_t size = 0;
        scramble(frame, &seed, n == 0 ? 100 : 20);
        assert_ok(hx_cast_write_output(sink, (hx_time){(int64_t)n * 31, 60},
                                       hx_ansi_next(ansi, frame), &err),
                  err);
        json_t *event = take_json_line(&line);
        assert_false(json_unpack(event, "[fss%!]", &seconds, &code, &output, &size));
        assert_float_equal(seconds, (n * 31 / 60.0), 2e-6);
        assert_string_equal(code, "o");
        terminal_feed_raw(terminal, output, size);
        assert_terminal_shows(terminal, 0, frame);
        json_decref(event);
    }
    json_decref(header);
    terminal_destroy(terminal);
    hx_release(NULL, line.bytes.items);
    hx_ansi_destroy(ansi);
    hx_frame_destroy(frame);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stills_have_the_documented_bytes),
        cmocka_unit_test(stills_decode_to_the_canonical_cells),
        cmocka_unit_test(replayed_diffs_show_every_frame),
        cmocka_unit_test(diffs_send_only_what_they_must),
        cmocka_unit_test(the_longest_cells_fit),
        cmocka_unit_test(a_cast_plays_without_a_terminal_driver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
