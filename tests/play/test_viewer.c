/* Playing, through the real program on a pseudo-terminal. */
#include "cmd/os/input.h"
#include "tests/play/fixture.h"

#include <unistd.h>

static void keys_walk_and_turn(void **state)
{
    seat *self = *state;
    start_playing(self, PLAY, (seat_manner){0});
    await_view(self, "");
    expect_view(self, "w", "--at 4.5,2,0");
    expect_view(self, "\033[A", "--at 4.5,2.5,0");
    expect_view(self, "d", "--at 5,2.5,0");
    expect_view(self, "\033OB", "--at 5,2,0");
    expect_view(self, "a", "--at 4.5,2,0");
    expect_view(self, "\033[C", "--at 4.5,2,0 --yaw 10");
    expect_view(self, "k", "--at 4.5,2,0 --yaw 10 --pitch -10");
    expect_view(self, "\033[H", "--at 4.5,2,0 --yaw 10");
    expect_view(self, "r", "");
    quit(self);
    assert_string_equal(self->scratch->err, "");
}

static void dragging_looks_around(void **state)
{
    seat *self = *state;
    seat_start(self, PLAY, 75, ROWS, (seat_manner){0});
    await_view(self, "");
    expect_view(self, "\033[<0;20;10M\033[<32;30;15M\033[<0;30;15m", "--yaw 20 --pitch -20");
    /* In the old form, column 81 is the letter q. */
    expect_view(self, "\033[M q*\033[M@g*", "--pitch -20");
    quit(self);
}

static void each_camera_is_a_key_away(void **state)
{
    seat *self = *state;
    start_playing(self, PLAY "--at 4.5,3.5,0", (seat_manner){0});
    expect_view(self, "\t", "--at 4.5,3.5,0 --camera orbit");
    expect_view(self, "m", "--at 4.5,3.5,0 --camera tactical");
    seat_await_text(self, "z 1.9 m");
    seat_type(self, "\033[5~");
    seat_await_text(self, "z 2.4 m");
    seat_type(self, "\033[6~\033[6~");
    seat_await_text(self, "z 1.4 m");
    seat_type(self, "\033[1~");
    seat_await_text(self, "z 1.9 m");
    expect_view(self, "M", "--at 4.5,3.5,0 --camera orbit");
    expect_view(self, "\t", "--at 4.5,3.5,0");
    quit(self);
}

static void the_map_pauses_only_a_story(void **state)
{
    seat *self = *state;
    start_playing(self, PLAY "--mode classic", (seat_manner){0});
    seat_type(self, "m");
    seat_await_text(self, "[m] back");
    seat_await_text(self, "LIVE");
    assert_false(seat_shows(self, "paused"));
    quit(self);

    start_playing(self, PLAY "--mode story", (seat_manner){0});
    seat_type(self, "m");
    seat_await_text(self, "paused");
    seat_await_no_text(self, "LIVE");
    seat_type(self, "m");
    seat_await_no_text(self, "paused");
    quit(self);
}

static void a_pause_lets_one_step_pass_at_a_time(void **state)
{
    seat *self = *state;
    char text[1024];
    (void)snprintf(text, sizeof text,
                   "%shints: [{id: clock, text: zero, active: true}]\nticks:\n"
                   "  - {time: 0.1, hints: [{id: clock, text: first}]}\n"
                   "  - {time: 0.2, hints: [{id: clock, text: second}]}\n"
                   "  - {time: 0.3, hints: [{id: clock, text: third}]}\n",
                   room);
    write_text(self, "room.snap", text);
    start_playing(self, PLAY "--camera tactical --record a.path", (seat_manner){0});
    seat_await_text(self, "zero");
    seat_type(self, ".");
    seat_await_text(self, "first");
    seat_type(self, ".");
    seat_await_text(self, "second");
    quit(self);
    char *path = hx_scratch_read(self->scratch, "a.path", NULL);
    assert_string_equal(strrchr(path, '{'), "{time: 0.2}\n");
    free(path);
}

static void help_comes_and_goes(void **state)
{
    seat *self = *state;
    start_playing(self, PLAY, (seat_manner){0});
    seat_type(self, "?");
    seat_await_text(self, "first person or chase");
    expect_view(self, "\033", "");
    expect_view(self, "w", "--at 4.5,2,0");
    quit(self);
}

static void a_resize_redraws_everything(void **state)
{
    seat *self = *state;
    start_playing(self, PLAY, (seat_manner){0});
    seat_resize(self, 100, 30);
    await_view(self, "");
    size_t seen = self->delivered;
    seat_resize(self, 1, 1);
    seat_await_bytes(self, seen, "\033[2J");
    seat_resize(self, 40, 12);
    await_view(self, "");
    seen = self->delivered;
    seat_type(self, "\f");
    seat_await_bytes(self, seen, "\033[2J");
    quit(self);
}

static void saving_reloads_and_a_fault_is_shown_in_place(void **state)
{
    seat *self = *state;
    start_playing(self, PLAY, (seat_manner){0});
    expect_view(self, "w", "--at 4.5,2,0");
    char text[1024];
    (void)snprintf(text, sizeof text, "%s\"ambeint\\e[5m\": 3\n", room);
    write_text(self, "room.snap", text);
    seat_await_text(self, "room.snap:11:1: unknown key");
    assert_null(strstr(self->scratch->out, "\033[5m"));
    seat_type(self, "m");
    seat_await_text(self, "[m] back");
    seat_type(self, "m");

    (void)snprintf(text, sizeof text, "%sambient: 15\n", room);
    write_text(self, "room.snap", text);
    await_view(self, "--at 4.5,2,0");
    quit(self);
}

static void an_import_is_watched_even_while_it_is_missing(void **state)
{
    static const char one_voxel[] = "VOX \x96\0\0\0MAIN\0\0\0\0\x2C\0\0\0"
                                    "SIZE\x0C\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0"
                                    "XYZI\x08\0\0\0\0\0\0\0\1\0\0\0\0\0\0\1";
    seat *self = *state;
    hx_scratch_write(self->scratch, "a.vox", one_voxel, sizeof one_voxel - 1);
    write_text(self, "room.snap", "hexrender: 1\nimport: {file: a.vox, unit: 2}\n");
    start_playing(self, PLAY, (seat_manner){0});
    char name[128];
    (void)snprintf(name, sizeof name, "%s/work/a.vox", self->scratch->root);
    assert_int_equal(remove(name), 0);
    seat_await_text(self, "Not reloaded");
    hx_scratch_write(self->scratch, "a.vox", one_voxel, sizeof one_voxel - 1);
    seat_await_no_text(self, "Not reloaded");
    quit(self);
}

static void a_scene_that_could_not_be_read_is_still_watched(void **state)
{
    seat *self = *state;
    assert_int_equal(hx_scratch_run(self->scratch, "cp room.snap next.snap"), 0);
    start_playing(self, PLAY, (seat_manner){0});
    char name[128], next[128];
    (void)snprintf(name, sizeof name, "%s/work/room.snap", self->scratch->root);
    (void)snprintf(next, sizeof next, "%s/work/next.snap", self->scratch->root);
    assert_int_equal(truncate(name, (off_t)(HX_MAX_INPUT_MIB + 1) << 20), 0);
    seat_await_text(self, "Not reloaded");
    assert_int_equal(rename(next, name), 0);
    seat_await_no_text(self, "Not reloaded");
    quit(self);
}

static void hold_until(seat *self, const char *key, const char *text)
{
    /* A first key, let go, shows that this terminal reports releases. */
    seat_type(self, "\033[120u\033[120;1:3u");
    char sequence[32];
    (void)snprintf(sequence, sizeof sequence, "\033[%su", key);
    seat_type(self, sequence);
    seat_await_text(self, text);
    (void)snprintf(sequence, sizeof sequence, "\033[%s;1:3u", key);
    seat_type(self, sequence);
}

static void a_walk_can_be_won_and_lost(void **state)
{
    seat *self = *state;
    write_text(self, "room.snap",
               "hexrender: 1\ngrid: {map: ['###', '#>#', '#L#', '#k#', '#@#', '#r#', '###']}\n"
               "species: {cable-rat: {lethal: true}}\n");
    start_playing(self, PLAY, (seat_manner){.key_protocol = true});
    seat_await_bytes(self, 0, "\033[>15u");
    hold_until(self, "119", "[Enter] leave");
    seat_type(self, "\033[13u");
    seat_await_text(self, "You made it out");
    seat_type(self, "\033[114u");
    seat_await_no_text(self, "You made it out");
    hold_until(self, "115", "Killed by the cable-rat.");
    quit(self);
    assert_screen_is_given_back(self->scratch->out);
}

static void a_recorded_walk_replays_alike_and_ends_where_it_did(void **state)
{
    seat *self = *state;
    start_playing(self, PLAY "--record a.path", (seat_manner){0});
    expect_view(self, "w", "--at 4.5,2,0");
    expect_view(self, "l", "--at 4.5,2,0 --yaw 10");
    expect_view(self, "\t", "--at 4.5,2,0 --yaw 10 --camera orbit");
    seat_type(self, "\003");
    assert_int_equal(seat_finish(self), 128 + SIGINT);
    assert_int_equal(
        hx_scratch_run(self->scratch,
                       "draw() { hexrender room.snap --size 30x10 --hash" STILL
                       "\"$@\" | cut -c -16; };"
                       "draw --path a.path --fps 10 > a && draw --path a.path --fps 10 --threads 2 "
                       "--kernel scalar | cmp - a"
                       " && test $(head -1 a) = $(draw)"
                       " && test $(tail -1 a) = $(draw --at 4.5,2,0 --yaw 10 --camera orbit)"),
        0);
}

static void a_scene_may_come_on_standard_input_and_lack_a_player(void **state)
{
    seat *self = *state;
    start_playing(self, "tr @ . < room.snap | hexrender play -", (seat_manner){0});
    quit(self);
}

static void bad_requests_never_touch_the_screen(void **state)
{
    static const char *const cases[][2] = {
        {"hexrender play", "one scene"},
        {"hexrender play none.snap", "none.snap"},
        {"hexrender play room.snap > out", "needs a terminal"},
        {"TERM=dumb hexrender play room.snap", "needs a terminal"},
        {"hexrender play room.snap --at 50,50,0", "no floor"},
        {"hexrender play room.snap --record room.snap --force", "names a scene"},
        {"printf '###\\n#@#\\n###\\n' > a.txt; hexrender play a.txt --record a.txt --force",
         "looks like a level"},
        {"hexrender play room.snap --record -", "give --record a file"},
        {"hexrender play room.snap --record no/a.path", "no/a.path"},
        {"echo old > a.path; hexrender play room.snap --record a.path", "--force"},
    };
    seat *self = *state;
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        seat_start(self, cases[i][0], COLUMNS, ROWS, (seat_manner){0});
        assert_int_equal(seat_finish(self), 2);
        assert_null(strchr(self->scratch->out, '\033'));
        if (strstr(self->scratch->err, cases[i][1]) == NULL) {
            fail_msg("%s said %s", cases[i][0], self->scratch->err);
        }
    }
    start_playing(self, PLAY "--record a.path --force", (seat_manner){0});
    quit(self);
    assert_int_equal(hx_scratch_run(self->scratch, "grep -q hexrender-path a.path"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEAT_TEST(keys_walk_and_turn),
        SEAT_TEST(dragging_looks_around),
        SEAT_TEST(each_camera_is_a_key_away),
        SEAT_TEST(the_map_pauses_only_a_story),
        SEAT_TEST(a_pause_lets_one_step_pass_at_a_time),
        SEAT_TEST(help_comes_and_goes),
        SEAT_TEST(a_resize_redraws_everything),
        SEAT_TEST(saving_reloads_and_a_fault_is_shown_in_place),
        SEAT_TEST(an_import_is_watched_even_while_it_is_missing),
        SEAT_TEST(a_scene_that_could_not_be_read_is_still_watched),
        SEAT_TEST(a_walk_can_be_won_and_lost),
        SEAT_TEST(a_recorded_walk_replays_alike_and_ends_where_it_did),
        SEAT_TEST(a_scene_may_come_on_standard_input_and_lack_a_player),
        SEAT_TEST(bad_requests_never_touch_the_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
