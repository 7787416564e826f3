/* A recorded stream, through the real program, beside the same scene in a file. */
#include "render/base/hash.h"
#include "tests/stream/fixture.h"

enum { TICKS = 90, GUESTS = 3 };

typedef struct game {
    uint32_t seed;
    bool is_present[GUESTS];
} game;

static int roll(game *play, int sides)
{
    return hx_random_between(&play->seed, 0, sides - 1);
}

static void put_place(game *play, hx_buffer *tick, const char *key, int height)
{
    const int x = 2 + roll(play, 5), y = 3 + roll(play, 3);
    put(tick, "\"%s\": [%d.%d, %d.5, %d]", key, x, roll(play, 10), y, height);
}

static void put_guest(game *play, hx_buffer *tick)
{
    const int guest = roll(play, GUESTS), deed = roll(play, 5);
    if (play->is_present[guest] && deed == 0) {
        put(tick, ", \"remove\": [\"guest %d\"]", guest);
        play->is_present[guest] = false;
        return;
    }
    put(tick, ", \"actors\": [{\"id\": \"guest %d\", %s", guest,
        play->is_present[guest] ? "" : "\"species\": \"warden\", ");
    put_place(play, tick, "at", 0);
    put(tick, "}, {\"id\": \"cable-rat-1\", ");
    put_place(play, tick, "at", 0);
    put(tick, "}]%s", deed == 1 ? ", \"teleport\": [\"cable-rat-1\"]" : "");
    play->is_present[guest] = true;
}

static void put_placed(game *play, hx_buffer *tick, int odds, const char *start)
{
    if (roll(play, odds) == 0) {
        put(tick, ", %s, ", start);
        put_place(play, tick, "at", 1);
        put(tick, "}]");
    }
}

/* All but its time and its braces. */
static void put_changes(game *play, hx_buffer *tick)
{
    static const char *const events[] = {"\"damage\"", "\"wand-flash\"", "\"title\""};
    static const char *const truths[] = {"false", "true", "false"};
    if (roll(play, 3) > 0) {
        put_guest(play, tick);
    }
    put_placed(play, tick, 3, "\"sounds\": [{\"caption\": \"a clang\"");
    put_placed(play, tick, 9, "\"particles\": [{\"kind\": \"mote\"");
    put_placed(play, tick, 6, "\"lights\": [{\"id\": \"light-1\"");
    put_placed(play, tick, 20, "\"loot\": [{\"name\": \"coin\"");
    if (roll(play, 12) == 0) {
        put(tick, ", \"trails\": [{\"from\": [1, 2, 1], \"to\": [60, 5, 1]}]");
    }
    if (roll(play, 25) == 0) {
        put(tick, ", \"events\": [%s]", events[roll(play, 3)]);
    }
    if (roll(play, 5) == 0) {
        put(tick, ", \"doors\": [{\"id\": \"door-1\", \"open\": %s}]", truths[roll(play, 2)]);
    }
    if (roll(play, 8) == 0) {
        put(tick, ", \"paused\": %s", truths[roll(play, 3)]);
    }
    if (roll(play, 4) == 0) {
        const int x = 1 + roll(play, 7), z = roll(play, 3);
        put(tick,
            ", \"boxes\": [{\"from\": [%d, 6, %d], \"to\": [%d, 7, %d], \"material\": \"%s\"}]", x,
            z, x + 1, z + 1, roll(play, 2) == 0 ? "air" : "lava");
    }
    if (roll(play, 3) == 0) {
        const int camera = roll(play, 8);
        put(tick, ", \"player\": {\"yaw\": %d, \"camera\": \"%s\"}", roll(play, 40) - 20,
            hx_camera_names[camera < 3 ? camera : 0]);
    }
}

/* Ticks come unevenly, and some share a time. The last is at 10 seconds. */
static void write_game(const hx_scratch *scratch, uint32_t seed)
{
    static const int gaps[] = {0, 7, 100, 100, 100, 100, 333};
    game play = {.seed = seed};
    hx_buffer lines = {0}, file = {0};
    put(&lines, HALL);
    put(&file, HALL_KEYS ", \"ticks\": [");
    for (int i = 0, millis = 0; i < TICKS && millis < 10000; i++) {
        hx_buffer tick = {0};
        put(&tick, "{\"time\": %d.%03d", millis / 1000, millis % 1000);
        put_changes(&play, &tick);
        put(&lines, "%.*s}\n", (int)tick.size, tick.data);
        put(&file, "%.*s},", (int)tick.size, tick.data);
        hx_buffer_release(&tick);
        millis += gaps[roll(&play, HX_COUNT(gaps))];
    }
    put(&lines, "{\"time\": 10}\n");
    put(&file, "{\"time\": 10}]}");
    write_buffer(scratch, "game.jsonl", &lines);
    write_buffer(scratch, "game.snap", &file);
}

/* In `options`, the files to write start with $to. */
static void expect_as_file(hx_scratch *scratch, const char *options, const char *length)
{
    char command[1024];
    (void)snprintf(command, sizeof command,
                   "rm -rf a b; mkdir a b; to=a; cat game.jsonl | hexrender --stream" SMALL "%s && "
                   "to=b && hexrender -" SMALL "%s %s <game.snap && diff -r a b && "
                   "test -n \"$(ls a)\" && ! find a -empty | grep .",
                   options, options, length);
    expect_status(scratch, command, 0);
}

static void random_games_draw_as_their_files_do(void **state)
{
    for (uint32_t seed = 1; seed <= 4; seed++) {
        write_game(*state, seed);
        expect_as_file(*state,
                       "--fps 17 --ansi=$to/ansi --report=$to/report --narrate=$to/words "
                       "--narrate-style jsonl",
                       "--duration 10");
    }
}

static void every_output_and_choice_of_frames_is_as_for_a_file(void **state)
{
    write_game(*state, 5);
    write_string(*state, "turn.path", "hexrender-path: 1\nkeys: [{time: 0}, {time: 2, yaw: 30}]");
    expect_as_file(*state, "--fps 1 --cast $to/c --text=$to/t --hash=$to/h --png $to/{frame}.png",
                   "--duration 10");
    expect_as_file(*state, "--fps 2 --duration 12 --png $to/p --wav $to/w --narrate=$to/n", "");
    expect_as_file(*state, "--frames 200:230 --hash=$to/h --narrate=$to/n --narrate-style jsonl",
                   "");
    expect_as_file(*state, "--display 1bit --amortise --frames 20:22 --ansi=$to/a --hash=$to/h",
                   "");
    expect_as_file(*state, "--time 4.05 --png $to/p --ansi=$to/a --narrate=$to/n", "");
    expect_as_file(*state, "--path turn.path --fps 5 --camera orbit --hash=$to/h --threads 2", "");
    expect_status(*state, "hexrender --stream --at 0.5,0.5,0 --time 1 --hash <game.jsonl", 0);
    assert_said(*state, "the camera is inside a wall");
}

static void a_budget_steps_down_as_for_a_file(void **state)
{
    hx_scratch *scratch = *state;
    expect_status(scratch,
                  "cp \"$CHECKOUT/scenes/rotunda.snap\" . && "
                  "set -- rotunda.snap --budget=work=9 --frames 3:5 --report" SMALL "&& "
                  "hexrender \"$@\" >wanted && "
                  "echo '{\"time\": 0.02}' | hexrender --stream \"$@\" | tee got && cmp wanted got",
                  0);
    assert_non_null(strstr(scratch->out, "\"degradation\": 3"));
}

static void the_example_game_wins_and_draws_as_its_file_does(void **state)
{
    hx_scratch *scratch = *state;
    expect_status(scratch,
                  "python3 \"$CHECKOUT\"/examples/burrow.py --demo --fast | tee game.jsonl | "
                  "hexrender --stream --narrate",
                  0);
    assert_non_null(strstr(scratch->out, "YOU ARE OUT"));
    expect_status(scratch,
                  "{ sed '1!d; s/}$/, \"ticks\": [/' game.jsonl; sed '1d; $!s/$/,/' game.jsonl; "
                  "echo ']}'; } >game.snap",
                  0);
    expect_as_file(scratch, "--fps 4 --duration 15 --hash=$to/h", "");
}

static void binary_messages_mean_what_their_json_does(void **state)
{
    hx_buffer ticks = {0}, records = {0};
    put_record(&records, "MOVE", (int32_t[]){3 * HX_ONE, 7 * HX_ONE / 2, 0}, 3, "cable-rat-1");
    put_record(&records, "mine", (int32_t[]){1}, 1, "");
    put_record(&records, "LOOK", (int32_t[]){-15 * HX_ONE, -5 * HX_ONE}, 2, "");
    put_packed_tick(&ticks, 200000, &records);
    put(&ticks, "{\"time\": 0.2, \"held\": \"wand\"}\n");
    put_packed_tick(&ticks, 300000, &records);
    put_record(&records, "FILL", (int32_t[]){3, 6, 0, 4, 7, 2}, 6, "air");
    put_record(&records, "MOVE", (int32_t[]){4 * HX_ONE, 2 * HX_ONE, 0}, 3, "player");
    put_packed_tick(&ticks, 500000, &records);
    write_buffer(*state, "ticks", &ticks);
    write_string(*state, "game.snap",
                 HALL_KEYS
                 ", \"ticks\": [{\"time\": 0.2, \"held\": \"wand\", \"player\": {\"yaw\": -15, "
                 "\"pitch\": -5}, \"actors\": [{\"id\": \"cable-rat-1\", \"at\": [3, 3.5, 0]}]}, "
                 "{\"time\": 0.3}, {\"time\": 0.5, \"player\": {\"at\": [4, 2, 0]}, \"boxes\": "
                 "[{\"from\": [3, 6, 0], \"to\": [4, 7, 2], \"material\": \"air\"}]}]}");
    expect_status(*state,
                  "hexrender convert hall.snap hall.snapb && cat hall.snapb ticks >game.jsonl", 0);
    expect_as_file(*state, "--hash=$to/h", "--duration 0.5");
    expect_status(*state,
                  "hexrender --stream hall.snap --hash" SMALL "<ticks | "
                  "sed 's/hall.snap/<stdin>/' | cmp - b/h",
                  0);
}

#define HASHES " --fps 10 --hash" SMALL "| cut -c-16"
#define TURNED HALL_KEYS ", \"player\": {\"yaw\": 30}"

static void a_later_snapshot_starts_afresh_or_goes_on(void **state)
{
    write_string(*state, "turned.snap", TURNED "}");
    write_string(*state, "afresh", HALL "{\"time\": 0.3}\n" TURNED "}\n{\"time\": 0.2}\n");
    expect_status(*state,
                  "{ hexrender hall.snap --duration 0.3" HASHES "; hexrender turned.snap "
                  "--duration 0.2" HASHES "; } >wanted; "
                  "hexrender --stream <afresh" HASHES " | diff - wanted",
                  0);
    write_string(*state, "on",
                 HALL_KEYS ", \"time\": 500}\n" TURNED ", \"time\": 500.3}\n"
                           "{\"time\": 500.5}\n");
    expect_status(*state,
                  "{ hexrender hall.snap --frames 5000:5002" HASHES "; hexrender turned.snap "
                  "--frames 5003:5005" HASHES "; } >wanted; "
                  "hexrender --stream <on" HASHES " | diff - wanted",
                  0);
}

static void frames_come_before_the_stream_ends(void **state)
{
    hx_scratch *scratch = *state;
    write_string(scratch, "start", HALL "{\"time\": 0.1}\n{\"time\": 0.2}\n{\"time\": 0.3}\n");
    expect_status(scratch,
                  "mkfifo seen; { cat start; cat seen; } | hexrender --stream --fps 10 --hash" SMALL
                  "| { read -r _; read -r line; echo \"$line\"; : >seen; cat >/dev/null; }",
                  0);
    assert_non_null(strstr(scratch->out, "<stdin> frame 1\n"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STREAM_TEST(random_games_draw_as_their_files_do),
        STREAM_TEST(every_output_and_choice_of_frames_is_as_for_a_file),
        STREAM_TEST(a_budget_steps_down_as_for_a_file),
        STREAM_TEST(the_example_game_wins_and_draws_as_its_file_does),
        STREAM_TEST(binary_messages_mean_what_their_json_does),
        STREAM_TEST(a_later_snapshot_starts_afresh_or_goes_on),
        STREAM_TEST(frames_come_before_the_stream_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
