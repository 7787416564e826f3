/* A picture or a sequence that is only watched, in a window that is tight or shrinks. */
#include "tests/play/fixture.h"

static void a_downshift_is_still_on_the_screen_under_the_prompt(void **state)
{
    static const char *const commands[] = {"hexrender room.snap 2>&1",
                                           "LANG=C hexrender room.snap --duration 0.1 2>&1"};
    seat *self = *state;
    for (size_t i = 0; i < HX_COUNT(commands); i++) {
        seat_start(self, commands[i], 80, 24, (seat_manner){0});
        assert_int_equal(seat_finish(self), 0);
        assert_true(seat_shows(self, "hexrender: using --color 256"));
        assert_true(terminal_cursor_is_at(self->terminal, 0, 23));
    }
}

static bool shows_the_middle(seat *self, const void *context)
{
    const hx_frame *frame = context;
    const int32_t rows = self->rows - 1;
    const int32_t left = (frame->columns - self->columns) / 2, top = (frame->rows - rows) / 2;
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t column = 0; column < self->columns; column++) {
            if (!cells_look_alike(terminal_cell(self->terminal, column, row),
                                  frame->cells[(top + row) * frame->columns + left + column])) {
                return false;
            }
        }
    }
    return true;
}

static void a_sequence_shows_its_middle_in_a_window_that_is_too_small(void **state)
{
    static const int32_t windows[][2] = {
        {50, 12}, {COLUMNS, 9}, {31, ROWS + 1}, {COLUMNS, ROWS + 1}};
    seat *self = *state;
    self->columns = COLUMNS;
    self->rows = ROWS;
    hx_frame *frame = still_of(self, "");
    seat_start(self, "exec hexrender room.snap --duration 3600 --size 72x22" STILL, 60, 15,
               (seat_manner){0});
    seat_await(self, shows_the_middle, frame, "the first frame");
    for (size_t i = 0; i < HX_COUNT(windows); i++) {
        const size_t seen = self->delivered;
        seat_resize(self, windows[i][0], windows[i][1]);
        (void)seat_await_bytes(self, seat_await_bytes(self, seen, "\033[2J"), "\0337");
        assert_true(shows_the_middle(self, frame));
    }
    seat_type(self, "\003");
    assert_int_equal(seat_finish(self), 128 + SIGINT);
    hx_frame_destroy(frame);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEAT_TEST(a_downshift_is_still_on_the_screen_under_the_prompt),
        SEAT_TEST(a_sequence_shows_its_middle_in_a_window_that_is_too_small),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
