/* Messages and command lines that are refused, through the real program. */
#include "formats/stream.h"
#include "tests/stream/fixture.h"

#define STEP(time, x) \
    "{\"time\": " time ", \"actors\": [{\"id\": \"cable-rat-1\", \"at\": [" x ", 4, 0]}]}\n"
#define RUN "hexrender --stream --fps 20 --hash" SMALL
/* Each would show, if any of its message were kept. */
#define TURN "{\"time\": 0.15, \"player\": {\"yaw\": 40}, "
#define PACKED(length) "\x89HXT" length "\0\0\0\xF0\x49\x02\0\0\0\0\0"
#define CASE(bytes, words) \
    { \
        bytes, sizeof(bytes) - 1, words \
    }

static void draw_the_good_ones(hx_scratch *scratch)
{
    write_string(scratch, "before", HALL STEP("0.1", "3"));
    write_string(scratch, "after", STEP("0.2", "5"));
    expect_status(scratch, "cat before after | " RUN ">wanted", 0);
}

static void a_bad_message_is_named_and_changes_nothing(void **state)
{
    static const struct {
        const char *bytes;
        size_t size;
        const char *words;
    } cases[] = {
        CASE("debug: \033[2J\n",
             ":3: a message is a JSON object on one line, but this starts \"debug: \\"),
        CASE(TURN "\n", ":3:38: "),
        CASE(TURN "\"actrs\": []}\n", ":3: actrs: unknown key \"actrs\"; did you mean \"actors\"?"),
        CASE(TURN "\"remove\": [\"rat\"]}\n", ":3: remove[0]: nothing has the id \"rat\""),
        CASE("{\"time\": 0.05, \"held\": \"wand\"}\n", ":3: this tick is at 0.05, before"),
        CASE("{\"time\": 80000}\n", ":3: the time leaps from 0.1 to 80000"),
        CASE("{\"held\": \"wand\"}\n", ":3: a tick needs the key \"time\""),
        CASE("{\"hexrender\": 1}\n", ":3: the scene has no world"),
        CASE(HALL_KEYS ", \"time\": \"soon\"}\n", ":3: \"time\" is in seconds"),
        CASE(PACKED("\x18") "HOPS\0\0\0\0", ":3: records[0]: unknown kind of record \"HOPS\""),
        CASE(PACKED("\x18") "MOVE\0\0\0\0", ":3: records[0]: a MOVE record holds 12 to"),
        CASE(PACKED("\x18") "MOVE\x09\0\0\0", ":3: records[0]: the record runs past"),
        CASE(PACKED("\x20") "LOOK\x08\0\0\0\0\0\0\0\0\0\x5B\0", "a pitch is from"),
        CASE(PACKED("\x25") "MOVE\x0D\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0x", "nothing has the id \"x\""),
        CASE(PACKED("\x03") "and\nmore\n", ":3: the header of this binary message is damaged"),
        CASE("\x89HXT\xFF\xFF\xFF\xFF\0\0\0\0\0\0\0\0\n", ":3: a message holds at most 64 MiB"),
        CASE("\xFF\xFE{\0}\0\n\0{\0}\0\n", ":3: this is neither JSON in UTF-8 nor"),
    };
    hx_scratch *scratch = *state;
    draw_the_good_ones(scratch);
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        hx_scratch_write(scratch, "bad", cases[i].bytes, cases[i].size);
        expect_status(scratch, "cat before bad after | " RUN ">got; test $? = 2 && cmp wanted got",
                      0);
        assert_said(scratch, "hexrender: <stdin>:3:");
        assert_said(scratch, cases[i].words);
        assert_int_equal(lines_in(scratch->err), 1);
    }
}

static void a_snapshot_that_the_tracer_cannot_draw_is_only_a_bad_message(void **state)
{
    hx_scratch *scratch = *state;
    draw_the_good_ones(scratch);
    write_string(scratch, "bad", "{\"hexrender\": 1, \"voxels\": {\"size\": [1, 1, 1]}}\n");
    expect_status(scratch,
                  "cat before after | " RUN "--tracer column >wanted && "
                  "cat before bad after | " RUN
                  "--tracer column >got; test $? = 2 && cmp wanted got",
                  0);
    assert_said(scratch, ":3: the column tracer draws only");
}

static void a_line_is_read_however_it_was_saved(void **state)
{
    draw_the_good_ones(*state);
    expect_status(*state,
                  "{ printf '\\357\\273\\277'; sed 's/$/\\r\\n\\r/' before; printf ' '; "
                  "tr -d '\\n' <after; } | " RUN "| cmp wanted -",
                  0);
}

static void lenience_names_each_unknown_key_once(void **state)
{
    hx_scratch *scratch = *state;
    draw_the_good_ones(scratch);
    expect_status(
        scratch,
        "cat before after | sed 's/\"id\"/\"mood\": 1, &/; s/}$/, \"rain\": {}}/' >newer && " RUN
        "--lenient <newer >got && cmp wanted got",
        0);
    assert_said(scratch, "<stdin>:1: rain: ignoring the unknown key \"rain\"");
    assert_said(scratch, "<stdin>:2: actors[0].mood: ignoring");
    assert_int_equal(lines_in(scratch->err), 2);
    expect_status(scratch, "echo '{\"time\": true}' | " RUN "hall.snap --lenient", 2);
}

static void what_cannot_work_is_refused_at_once(void **state)
{
    static const char *const cases[][2] = {
        {"hexrender --stream", "ended without a good snapshot"},
        {"echo '{\"time\": 1}' | hexrender --stream", ":1: this tick comes before any snapshot"},
        {"printf '\\211HXB' | hexrender --stream", "ends after 4 bytes"},
        {"hexrender --stream <.", "cannot read"},
        {"hexrender hall.snap --lenient", "--lenient needs --stream"},
        {"hexrender --stream hall.snap hall.snap", "one scene at most"},
        {"hexrender --stream --live --frame 3", "--frame does not go with --live"},
        {"hexrender --stream --png a.png", "give --duration"},
        {"hexrender --stream --live --duration 1 --wav a.wav", "use --replay"},
        {"hexrender --stream --keys 9", "descriptor 9 is not open"},
        {"hexrender --stream --keys 3 3>keys", "--keys needs a live picture"},
        {"hexrender --stream --view up <hall.snap", "no view \"up\""},
        {"cp hall.snap run; hexrender --stream --cast run <run", "run is an input"},
    };
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        expect_status(*state, cases[i][0], 2);
        assert_said(*state, cases[i][1]);
    }
}

static void blank_lines_count_however_they_arrive(void **state)
{
    (void)state;
    static const uint8_t text[] = "\n \r\n\t\n {}\n\n";
    for (size_t cut = 0; cut < sizeof text; cut++) {
        const hx_bytes pieces[] = {{text, cut}, {text + cut, sizeof text - 1 - cut}};
        hx_splitter splitter = {.label = "in"};
        hx_file message = {0};
        for (size_t i = 0; i < 2 && message.bytes.size == 0; i++) {
            assert_int_equal(hx_splitter_add(&splitter, pieces[i], NULL), HX_OK);
            assert_int_equal(hx_splitter_next(&splitter, false, &message, NULL), HX_OK);
        }
        assert_string_equal(message.path, "in:4");
        assert_int_equal(message.bytes.size, 2);
        hx_splitter_release(&splitter);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STREAM_TEST(a_bad_message_is_named_and_changes_nothing),
        STREAM_TEST(a_snapshot_that_the_tracer_cannot_draw_is_only_a_bad_message),
        STREAM_TEST(a_line_is_read_however_it_was_saved),
        STREAM_TEST(lenience_names_each_unknown_key_once),
        STREAM_TEST(what_cannot_work_is_refused_at_once),
        cmocka_unit_test(blank_lines_count_however_they_arrive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
