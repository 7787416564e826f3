/* A small level, and ways to tell what a seat shows of it. */
#ifndef HX_TESTS_PLAY_FIXTURE_H
#define HX_TESTS_PLAY_FIXTURE_H

#include "cmd/os/machine.h"
#include "tests/support/seat.h"
#include "tests/support/test.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* With these, a picture depends only on the pose. */
#define STILL " --reduced-motion --no-flicker --color 256 "
#define PLAY "exec hexrender play room.snap --fixed-quality" STILL
#define GIVEN_BACK "\033[?1049l\033[?25h"

enum { COLUMNS = 72, ROWS = 22 };

/* The player is at 4.5, 1.5, facing north. */
static const char room[] = "hexrender: 1\n"
                           "grid:\n"
                           "  map: |\n"
                           "    #########\n"
                           "    #.#...#.#\n"
                           "    #.......#\n"
                           "    ##.....##\n"
                           "    #.......#\n"
                           "    #...@...#\n"
                           "    #########\n";

static inline void write_text(const seat *self, const char *name, const char *text)
{
    hx_scratch_write(self->scratch, name, text, strlen(text));
}

static inline int take_seat(void **state)
{
    *state = seat_create();
    write_text(*state, "room.snap", room);
    return 0;
}

static inline int leave_seat(void **state)
{
    seat_destroy(*state);
    return 0;
}

#define SEAT_TEST(test) cmocka_unit_test_setup_teardown(test, take_seat, leave_seat)

static inline void start_playing(seat *self, const char *command, seat_manner manner)
{
    seat_start(self, command, COLUMNS, ROWS, manner);
    seat_await_text(self, "[q] quit");
}

static inline void quit(seat *self)
{
    seat_type(self, "q");
    assert_int_equal(seat_finish(self), 0);
}

static inline size_t count_of(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) {
        count++;
    }
    return count;
}

/* What `hexrender room.snap` draws with these options. Destroy it. */
static inline hx_frame *still_of(const seat *self, const char *options)
{
    char command[512];
    (void)snprintf(command, sizeof command, "hexrender %s/work/room.snap --size %dx%d" STILL "%s",
                   self->scratch->root, self->columns, self->rows, options);
    hx_scratch *scratch = hx_scratch_create();
    assert_int_equal(hx_scratch_run(scratch, command), 0);
    test_terminal *terminal = terminal_create(self->columns, self->rows + 1);
    terminal_feed(terminal, scratch->out, scratch->out_size);
    hx_frame *frame = NULL;
    assert_int_equal(hx_frame_create(NULL, self->columns, self->rows, &frame, NULL), HX_OK);
    terminal_read_frame(terminal, frame);
    terminal_destroy(terminal);
    hx_scratch_destroy(scratch);
    return frame;
}

/* The viewer adds a ribbon, a hint cell and perhaps a border, and a pause takes the map's tag. */
static inline bool shows_frame(seat *self, const void *context)
{
    const hx_frame *frame = context;
    for (int32_t row = 2; row < frame->rows - 2; row++) {
        for (int32_t column = 1; column < frame->columns - 1; column++) {
            const bool is_hint_cell = column == frame->columns / 2 && row == frame->rows / 2;
            if (!is_hint_cell && !cells_look_alike(terminal_cell(self->terminal, column, row),
                                                   frame->cells[row * frame->columns + column])) {
                return false;
            }
        }
    }
    return true;
}

static inline void await_view(seat *self, const char *options)
{
    hx_frame *frame = still_of(self, options);
    seat_await(self, shows_frame, frame, options);
    hx_frame_destroy(frame);
}

/* The keys must change the picture, into the one that the options give. */
static inline void expect_view(seat *self, const char *keys, const char *options)
{
    hx_frame *frame = still_of(self, options);
    assert_false(shows_frame(self, frame));
    seat_type(self, keys);
    seat_await(self, shows_frame, frame, options);
    hx_frame_destroy(frame);
}

/* Of each pair of sequences in the output, the one that undoes the other comes last. */
static inline void assert_screen_is_given_back(const char *out)
{
    static const char *const pairs[][2] = {
        {"\033[?1049h", "\033[?1049l"}, {"\033[?25l", "\033[?25h"},
        {"\033[?7l", "\033[?7h"},       {"\033[?1002h", "\033[?1002l"},
        {"\033[?1006h", "\033[?1006l"}, {"\033[?1004h", "\033[?1004l"},
        {"\033[?2026h", "\033[?2026l"}, {"\033[>15u", "\033[<u"},
        {"\033[38;", "\033[0m"}};
    assert_non_null(strstr(out, pairs[0][0]));
    for (size_t i = 0; i < HX_COUNT(pairs); i++) {
        const char *last = NULL;
        for (const char *found = out; (found = strstr(found, pairs[i][0])) != NULL; found++) {
            last = found;
        }
        assert_true(last == NULL || strstr(last, pairs[i][1]) != NULL);
    }
}

#endif
