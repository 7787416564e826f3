/* Generated dungeons can be won from the printed lines alone, and not without them. */
#include "tests/narrate/fixture.h"

#include "tests/narrate/bot.h"
#include "tests/support/program.h"

enum { DUNGEONS = 200, MOST_COMMANDS = 20000, MOST_LINES = 64 };

typedef enum outcome { WON, KILLED, LEFT_WRONGLY, GAVE_UP, OUTCOMES } outcome;

typedef struct match {
    const char *blanked[3];           /* lines that start with these never reach the bot */
    hx_buffer *commands, *transcript; /* or NULL */
    size_t outcomes[OUTCOMES], steps, warnings, unlocked;
} match;

/* BOT_ROOMS=12 plays dungeons of the usual size, which takes several times as long. */
static int32_t rooms_a_dungeon(void)
{
    const char *rooms = getenv("BOT_ROOMS");
    return rooms != NULL ? (int32_t)strtol(rooms, NULL, 10) : HX_FEWEST_ROOMS;
}

static size_t pass_on(match *games, char *reply, char **lines)
{
    size_t count = 0;
    if (games->transcript != NULL) {
        assert_done(hx_buffer_append(games->transcript, reply, strlen(reply), NULL));
    }
    for (char *end = strchr(reply, '\n'); end != NULL; reply = end + 1, end = strchr(reply, '\n')) {
        *end = '\0';
        bool is_blanked = false;
        for (size_t i = 0; games->blanked[i] != NULL; i++) {
            is_blanked = is_blanked || starts(reply, games->blanked[i]);
        }
        games->warnings += starts(reply, "Danger");
        games->unlocked += starts(reply, "Unlocked");
        assert_in_range(count, 0, MOST_LINES - 1);
        lines[count] = reply;
        count += !is_blanked;
    }
    return count;
}

static outcome play(match *games, bot *player, uint32_t seed)
{
    game played;
    char *lines[MOST_LINES];
    size_t count = pass_on(games, game_begin(&played, dungeon_of(seed, rooms_a_dungeon())), lines);
    bot_start(player);
    bool has_left = false;
    for (size_t i = 0; i < MOST_COMMANDS && !has_left && !played.talk.is_over; i++) {
        const char *command = bot_reply(player, lines, count);
        if (games->commands != NULL) {
            assert_done(hx_buffer_append(games->commands, command, strlen(command), NULL));
            assert_done(hx_buffer_append(games->commands, "\n", 1, NULL));
        }
        has_left = strcmp(command, "leave") == 0;
        count = pass_on(games, type(&played, command), lines);
        games->steps++;
    }
    const hx_fate fate = hx_guide_last_step(played.talk.guide)->fate;
    game_end(&played);
    return fate == HX_WON ? WON : fate == HX_DIED ? KILLED : has_left ? LEFT_WRONGLY : GAVE_UP;
}

static void play_all(match *games, uint32_t dungeons)
{
    bot *player = hx_allocate(NULL, 1, sizeof *player);
    for (uint32_t seed = 1; seed <= dungeons; seed++) {
        games->outcomes[play(games, player, seed)]++;
    }
    hx_release(NULL, player);
    print_message("won %zu, killed %zu, left wrongly %zu, gave up %zu; %zu commands\n",
                  games->outcomes[WON], games->outcomes[KILLED], games->outcomes[LEFT_WRONGLY],
                  games->outcomes[GAVE_UP], games->steps);
}

static void it_wins_every_dungeon_and_never_needs_a_warning(void **state)
{
    (void)state;
    match games = {0};
    play_all(&games, DUNGEONS);
    assert_int_equal(games.outcomes[WON], DUNGEONS);
    assert_int_equal(games.warnings, 0);
    assert_true(games.unlocked >= DUNGEONS);
}

static void it_dies_in_most_without_the_lines_about_threats(void **state)
{
    (void)state;
    match games = {.blanked = {"Threat", "Danger"}};
    play_all(&games, DUNGEONS);
    assert_true(games.outcomes[KILLED] > DUNGEONS / 2);
}

static void it_is_lost_in_most_without_the_lines_about_exits(void **state)
{
    (void)state;
    match games = {.blanked = {"Exit"}};
    /* It walks every metre of each, so a quarter of them take as long as all do above. */
    play_all(&games, DUNGEONS / 4);
    assert_true(games.outcomes[LEFT_WRONGLY] > DUNGEONS / 8);
}

static void the_real_program_prints_the_same_lines(void **state)
{
    (void)state;
    hx_buffer commands = {0}, transcript = {0};
    match games = {.commands = &commands, .transcript = &transcript};
    play_all(&games, 1);
    hx_scratch *scratch = hx_scratch_create();
    hx_scratch_write(scratch, "typed", commands.data, commands.size);
    char line[160];
    (void)snprintf(line, sizeof line,
                   "hexrender generate --seed 1 --rooms %d a.snap && "
                   "hexrender play a.snap --screenreader < typed",
                   rooms_a_dungeon());
    assert_int_equal(hx_scratch_run(scratch, line), 0);
    assert_string_equal(scratch->out, text_in(&transcript));
    assert_holds(scratch->out, "\nYou win");
    hx_scratch_destroy(scratch);
    hx_buffer_release(&commands);
    hx_buffer_release(&transcript);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_wins_every_dungeon_and_never_needs_a_warning),
        cmocka_unit_test(it_dies_in_most_without_the_lines_about_threats),
        cmocka_unit_test(it_is_lost_in_most_without_the_lines_about_exits),
        cmocka_unit_test(the_real_program_prints_the_same_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
