/* Reading frames back, and hexrender diff on them. */
#include "formats/golden.h"
#include "render/base/hash.h"
#include "tests/golden/fixture.h"
#include "tests/support/terminal.h"

static hx_cell_color random_color(hx_color_depth depth, uint32_t *seed)
{
    return depth == HX_COLOR_TRUE
               ? (hx_cell_color)hx_random_between(seed, 0, 0xFFFFFF)
               : xterm_color((uint32_t)hx_random_between(seed, 0, depth == HX_COLOR_16 ? 15 : 255));
}

static hx_frame *random_frame(hx_color_depth depth, uint32_t *seed)
{
    static const uint16_t glyphs[] = {' ', 'm', '[', '{', 0xB7, 0x2593, 0x2580};
    hx_error err;
    hx_frame *frame = NULL;
    const int32_t columns = hx_random_between(seed, 1, 40), rows = hx_random_between(seed, 1, 9);
    assert_ok(hx_frame_create(NULL, columns, rows, &frame, &err), err);
    frame->depth = depth;
    for (hx_cell *cell = frame->cells; cell < frame->cells + columns * rows; cell++) {
        *cell = (hx_cell){HX_PLAIN_FG, HX_PLAIN_BG, glyphs[hx_random_between(seed, 0, 6)], 0};
        cell->bold = cell->glyph != ' ' && hx_random_between(seed, 0, 1) == 1;
        if (depth != HX_COLOR_NONE) {
            cell->bg = random_color(depth, seed);
            cell->fg = cell->glyph == ' ' ? cell->bg : random_color(depth, seed);
        }
    }
    return frame;
}

static void what_was_printed_is_read_back_exactly(void **state)
{
    (void)state;
    for (uint32_t round = 0, seed = 1; round < 200; round++) {
        hx_error err;
        hx_frame *frame = random_frame((hx_color_depth)(round % 4), &seed);
        hx_ansi *ansi = NULL;
        hx_golden read = {0};
        assert_ok(hx_ansi_create(frame->columns, frame->rows, &ansi, &err), err);
        assert_ok(hx_golden_read(&(hx_file){"a", hx_ansi_still(ansi, frame)}, &read, &err), err);
        hx_frame *copy = read.keys[0].frame;
        assert_true(copy->depth == frame->depth && hx_frame_hash(copy) == hx_frame_hash(frame));
        assert_memory_equal(copy->cells, frame->cells,
                            (size_t)(frame->columns * frame->rows) * sizeof(hx_cell));

        const int32_t cell = hx_random_between(&seed, 0, frame->columns * frame->rows - 1);
        copy->cells[cell].bg ^= 1u << 8 * (round % 3);
        const hx_cell_changes changes = hx_compare_frames(frame, copy, 0);
        assert_true(changes.different == 1 && changes.colors == 1 && changes.largest_step == 1);
        assert_int_equal(changes.top * frame->columns + changes.left, cell);
        assert_int_equal(hx_compare_frames(frame, copy, 1).different, 0);
        hx_golden_release(&read);
        hx_ansi_destroy(ansi);
        hx_frame_destroy(frame);
    }
}

static void a_damaged_golden_is_refused_or_compared_cleanly(void **state)
{
    hx_error err;
    size_t size = 0, refused = 0;
    uint8_t *bytes = (uint8_t *)hx_scratch_read(*state, "golden/turn.ans", &size);
    hx_golden sound = {0};
    assert_ok(hx_golden_read(&(hx_file){"a", {bytes, size}}, &sound, &err), err);
    for (uint32_t round = 0, seed = 1; round < 400; round++) {
        const size_t at =
            (size_t)hx_random_between(&seed, 0, round % 2 == 0 ? 1500 : (int32_t)size - 8);
        const uint8_t before = bytes[at];
        const bool is_cut = round % 8 == 1;
        bytes[at] =
            is_cut ? before : (uint8_t) "019-\"\n\033;m\xE2"[hx_random_between(&seed, 0, 10)];
        hx_golden damaged = {0};
        hx_golden_diff diff = {.differs = true};
        if (hx_golden_read(&(hx_file){"a", {bytes, is_cut ? at : size}}, &damaged, &err) == HX_OK) {
            hx_compare_goldens(&damaged, &sound, 0, &diff);
        } else {
            refused++;
        }
        assert_true(diff.differs || !is_cut);
        hx_golden_release(&damaged);
        bytes[at] = before;
    }
    assert_in_range(refused, 100, 399);
    hx_golden_release(&sound);
    free(bytes);
}

static void diff_compares_frames_and_goldens(void **state)
{
    hx_scratch *scratch = *state;
    run(scratch, "hexrender hall.snap --size 48x20 | hexrender diff - golden/ahead.truecolor.ans",
        0, "are the same");
    run(scratch,
        "cp -r golden old; sed -i 's/c08060/c08061/' hall.snap; " MOVE_THE_RAT
        "hexrender golden update",
        0, "");
    run(scratch, "hexrender diff old/behind.ans golden/behind.ans --difference d.png", 1,
        "material plaster");
    run(scratch, "hexrender diff d.png d.png", 0, "432x360");
    run(scratch, "hexrender diff old/turn.ans golden/turn.ans --json", 1, "\"first_frame\": 0,");
    run(scratch, "hexrender diff old/turn.ans golden/turn.ans --threshold 9", 2, "only hashes");
    run(scratch, "hexrender diff old/turn.ans golden/other.ans --difference d.png", 1,
        "frames were 0 to 6");

    run(scratch,
        "printf 'ab\\033[38;2;1;2;3mc\\n' > a; printf 'ab\\033[38;2;1;2;5mc\\r\\n' > b; hexrender "
        "diff a b",
        1,
        "1 of 3 cells differs in column 2, row 0 (0 in glyph, 1 in colour alone, by up to 2 of "
        "255)");
    run(scratch, "hexrender diff a b --threshold 2", 0,
        "match: 0 of 3 cells differ; 1 more within");
    run(scratch, "printf 'ab\\nab\\n' | hexrender diff a -", 1,
        "was 3x1, now 2x2; 3 of 5 cells differ");
    run(scratch, "printf 'ab\\nabc\\n' | hexrender diff a -", 2, "<stdin>:2: this row has 3 cells");
    run(scratch, "hexrender room.snap --path turn.path | hexrender diff a -", 2, "--frame N");
    run(scratch, "hexrender diff a /dev/null", 2, "empty");
    run(scratch, "hexrender diff a d.png", 2, "a: not a PNG");
    run(scratch, "seq 1000 1600 | hexrender diff a -", 2, "at most 1000x500");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_was_printed_is_read_back_exactly),
        SUITE_TEST(a_damaged_golden_is_refused_or_compared_cleanly),
        SUITE_TEST(diff_compares_frames_and_goldens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
