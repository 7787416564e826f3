/* --narrate, --wav and play --screenreader, through the real program. */
#include "tests/cli/fixture.h"

#include "formats/narration.h"

#include <jansson.h>
#include <signal.h>
#include <stdio.h>

#define AMBUSH "hexrender $CHECKOUT/scenes/ambush.snap --path $CHECKOUT/scenes/ambush.path "
#define NOISES \
    "hexrender: 1\ngrid: {map: [\"#########\", \"#.......#\", \"#...@...#\", " \
    "\"#########\"]}\nsounds:\n"

enum { WAV_HEADER = 44 };

static void succeed(hx_scratch *scratch, const char *command)
{
    expect(hx_scratch_run(scratch, command) == 0 && said_only(scratch, NULL), scratch, command);
}

static void a_moment_is_described_whole(void **state)
{
    hx_scratch *scratch = *state;
    succeed(scratch, "hexrender room.snap --narrate --time 30 --directions clock");
    assert_string_equal(scratch->out,
                        "Threat: cable-rat, 12 o'clock, 3 metres. Tell: an amber spark.\n"
                        "Exit at 12 o'clock, 5 metres.\n"
                        "Loot: gold, 10 o'clock, 2 metres.\nFacing north.\n");
    succeed(scratch, "hexrender room.snap model.snap --narrate");
    assert_int_equal(count_of(scratch->out, "Scene: "), 2);
}

static void parts_of_a_sequence_add_up_to_the_whole(void **state)
{
    hx_scratch *scratch = *state;
    succeed(scratch, AMBUSH "--narrate=whole --narrate-style jsonl && " AMBUSH "--hash | wc -l");
    char command[1024];
    (void)snprintf(command, sizeof command,
                   "for part in 0:89 90:90 91:200 201:%ld; do " AMBUSH
                   "--narrate --narrate-style jsonl --frames $part; done | cmp - whole",
                   strtol(scratch->out, NULL, 10) - 1);
    succeed(scratch, command);
    succeed(scratch, AMBUSH "--narrate --frame 90");
    assert_string_equal(scratch->out, "You are hurt.\n");
    succeed(
        scratch, AMBUSH
        "--narrate=other --narrate-style jsonl --fps 10 --threads 3 --size 20x8 --hash >with && "
        "cmp other whole && " AMBUSH "--fps 10 --size 20x8 --hash | cmp - with");
    /* A day of stillness is not played through. */
    succeed(scratch, "hexrender room.snap --narrate --frame 5000000");
    assert_string_equal(scratch->out, "");
}

static void every_line_of_jsonl_is_an_event(void **state)
{
    hx_scratch *scratch = *state;
    succeed(scratch, AMBUSH "--narrate --narrate-style jsonl");
    assert_true(count_of(scratch->out, "\n") > 10);
    double before = 0;
    for (const char *line = scratch->out; *line != '\0'; line = strchr(line, '\n') + 1) {
        json_t *event = json_loadb(line, strcspn(line, "\n"), 0, NULL);
        const char *priority = NULL, *name = NULL, *text = NULL;
        double time = 0;
        int interrupts = 0;
        assert_int_equal(json_unpack(event, "{sF ss ss ss sb}", "time", &time, "priority",
                                     &priority, "event", &name, "text", &text, "interrupt",
                                     &interrupts),
                         0);
        assert_int_equal(interrupts, strcmp(priority, "threat") == 0);
        assert_true(time >= before);
        before = time;
        json_decref(event);
    }
}

static int32_t number_at(const char *bytes, size_t offset, size_t size)
{
    uint32_t number = 0;
    for (size_t i = size; i-- > 0;) {
        number = number << 8 | (uint8_t)bytes[offset + i];
    }
    return size == 2 ? (int16_t)number : (int32_t)number;
}

static int32_t peak_of(const char *wav, size_t ear, double from, double to)
{
    int32_t peak = 0;
    for (size_t i = (size_t)(from * HX_WAV_RATE); i < (size_t)(to * HX_WAV_RATE); i++) {
        const int32_t size = abs(number_at(wav, WAV_HEADER + 4 * i + 2 * ear, 2));
        peak = size > peak ? size : peak;
    }
    return peak;
}

static void cues_come_from_where_and_when_the_sounds_do(void **state)
{
    hx_scratch *scratch = *state;
    static const char scene[] = NOISES "- {time: 0.5, at: [1.5, 1.5, 1]}\n"
                                       "- {time: 1.5, at: [7.5, 1.5, 1], loudness: 4}\n"
                                       "- {time: 3, at: [4.5, 2.5, 1]}\n";
    hx_scratch_write(scratch, "a.snap", scene, sizeof scene - 1);
    succeed(scratch, "hexrender a.snap --duration 3 --wav a.wav");
    assert_int_equal(scratch->out_size, 0);
    size_t size = 0;
    char *wav = hx_scratch_read(scratch, "a.wav", &size);
    assert_int_equal(size, WAV_HEADER + 4 * (HX_WAV_RATE * 36 / 10));
    assert_memory_equal(wav + 8, "WAVEfmt ", 8);
    assert_int_equal(number_at(wav, 4, 4), size - 8);
    assert_int_equal(number_at(wav, 22, 2), 2);
    assert_int_equal(number_at(wav, 24, 4), HX_WAV_RATE);
    assert_int_equal(number_at(wav, 40, 4), size - WAV_HEADER);
    assert_int_equal(peak_of(wav, 0, 0, 0.5) + peak_of(wav, 0, 1.11, 1.5), 0);
    assert_true(peak_of(wav, 0, 0.5, 1) > 4 * peak_of(wav, 1, 0.5, 1));
    assert_true(peak_of(wav, 1, 1.5, 2) > 4 * peak_of(wav, 0, 1.5, 2));
    assert_true(peak_of(wav, 0, 0.5, 1) > peak_of(wav, 1, 1.5, 2));
    assert_in_range(peak_of(wav, 0, 3, 3.5), 4000, 14000);
    assert_true(abs(peak_of(wav, 0, 3, 3.5) - peak_of(wav, 1, 3, 3.5)) < 10);
    free(wav);
    succeed(scratch, "for part in 0:39 40:180; do hexrender a.snap --duration 3 --frames $part "
                     "--wav - | tail -c +45; done >parts && tail -c +45 a.wav | cmp - parts");
}

static void a_din_is_held_to_eight_voices_and_never_clips(void **state)
{
    hx_scratch *scratch = *state;
    char scene[2048] = NOISES;
    for (int i = 0; i < 16; i++) {
        (void)snprintf(scene + strlen(scene), 64,
                       "- {time: %s, at: [1.5, 1.5, 1], loudness: 100}\n", i < 10 ? "0" : "0.5");
    }
    hx_scratch_write(scratch, "a.snap", scene, strlen(scene));
    assert_int_equal(hx_scratch_run(scratch, "hexrender a.snap --duration 1 --wav -"), 0);
    expect(said_only(scratch, "left out or cut short: 8"), scratch, "--wav");
    assert_in_range(peak_of(scratch->out, 0, 0, 1), 28000, 32766);
}

static void bad_requests_are_refused_and_write_nothing(void **state)
{
    static const char *const cases[][2] = {
        {"hexrender room.snap --narrate --hash", "standard output"},
        {"hexrender room.snap --narrate out.txt", "--narrate=out.txt"},
        {"hexrender room.snap --narrate --directions polar", "compass"},
        {"hexrender --wav room.snap model.snap", "room.snap"},
        {"hexrender room.snap model.snap --wav a.wav", "{name}"},
        {"hexrender room.snap --wav a.wav --duration 20000 --fps 1", "at most 14400 seconds"},
        {"hexrender room.snap --narrate=a.txt --view attic", "no view"},
        {"hexrender play room.snap --screenreader --record turn.path", "--force"},
        {"hexrender play model.snap --screenreader --at 9,9,9", "model.snap"},
    };
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        hx_scratch *scratch = renew_scratch(state);
        char *before = inventory(scratch);
        expect(hx_scratch_run(scratch, cases[i][0]) == 2 && said_only(scratch, cases[i][1]),
               scratch, cases[i][0]);
        expect_inventory(scratch, before, cases[i][0]);
    }
}

static void typed_lines_may_end_any_way(void **state)
{
    hx_scratch *scratch = *state;
    succeed(scratch, "printf 'e\\nn 5\\nw\\nleave\\nlook\\n' | hexrender play room.snap "
                     "--screenreader >plain && "
                     "printf '\\357\\273\\277e\\r\\nn 5\\rw\\r\\n\\r\\nleave' | hexrender play "
                     "room.snap --screenreader | cmp - plain && tail -n 1 plain");
    assert_string_equal(scratch->out, "You win.\n");
    succeed(scratch, "{ head -c 100000 /dev/zero | tr '\\0' f; echo; echo e; } | "
                     "hexrender play room.snap --screenreader --narrate-style jsonl");
    assert_int_equal(count_of(scratch->out, "too long"), 1);
    assert_int_equal(count_of(scratch->out, "\"event\": \"ready\""), 3);
}

static void a_walk_is_recorded_even_if_it_is_interrupted(void **state)
{
    hx_scratch *scratch = *state;
    succeed(scratch,
            "mkfifo keys && printf 'e 2\\nleft\\n' >typed && "
            "hexrender play room.snap --screenreader --record quit.path <typed >/dev/null");
    hx_scratch_start(scratch,
                     "exec 3<>keys; cat typed >&3; "
                     "exec hexrender play room.snap --screenreader --record killed.path <&3",
                     (hx_plumbing){.terminal_columns = 80, .terminal_rows = 24});
    (void)hx_scratch_await(scratch, hx_scratch_await(scratch, 0, "East 2 metres."),
                           "Facing north.");
    assert_int_equal(kill(scratch->process, SIGTERM), 0);
    assert_int_equal(hx_scratch_finish(scratch), 128 + SIGTERM);
    assert_null(strchr(scratch->out, '\033'));
    succeed(scratch,
            "cmp quit.path killed.path && "
            "hexrender room.snap --path quit.path --time 0.9 --hash >replayed && "
            "hexrender room.snap --at 5.5,1.5,0 --yaw 0 --time 0.9 --hash | cmp - replayed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLI_TEST(a_moment_is_described_whole),
        CLI_TEST(parts_of_a_sequence_add_up_to_the_whole),
        CLI_TEST(every_line_of_jsonl_is_an_event),
        CLI_TEST(cues_come_from_where_and_when_the_sounds_do),
        CLI_TEST(a_din_is_held_to_eight_voices_and_never_clips),
        CLI_TEST(bad_requests_are_refused_and_write_nothing),
        CLI_TEST(typed_lines_may_end_any_way),
        CLI_TEST(a_walk_is_recorded_even_if_it_is_interrupted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
