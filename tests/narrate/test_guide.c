/* Playing by ear: commands and their answers. */
#include "tests/narrate/fixture.h"

typedef struct exchange {
    const char *typed, *answer;
} exchange;

static void expect_game(const char *text, const exchange *exchanges, size_t count)
{
    game played;
    (void)game_begin(&played, scene_of(text));
    for (size_t i = 0; i < count; i++) {
        const char *answer = type(&played, exchanges[i].typed);
        if (strcmp(answer, exchanges[i].answer) != 0) {
            fail_msg("> %s\n%s", exchanges[i].typed, answer);
        }
    }
    game_end(&played);
}

#define EXPECT_GAME(text, ...) \
    expect_game(text, (const exchange[]){__VA_ARGS__}, \
                sizeof((const exchange[]){__VA_ARGS__}) / sizeof(exchange))

static void walls_openings_doors_and_keys_are_announced(void **state)
{
    (void)state;
    EXPECT_GAME(
        MAP "    #####\n    #>.L#\n    ###.#\n    #k..#\n    ###.#\n    ###@#\n    #####\n",
        {"step left", "Wall left. You stop.\n"}, {"leave", "There is no exit here.\n"},
        {"f", "Forward.\n"}, {"f", "Forward.\nKey left, 2 metres.\nOpening left.\n"},
        {"North.", "North.\nLocked door ahead.\nWall left.\n"},
        {"again", "Locked: door. You do not have its key.\n"},
        {"repeat", "Locked: door. You do not have its key.\n"},
        {"go exit", "You have found nothing of that name.\n"},
        {"travel to the key",
         "Walked 3 metres.\nTook: key.\nFacing west.\nWall ahead.\nWall left.\nWall right.\n"},
        {"i", "Carrying: key.\n"}, {"list loot", "No loot found.\n"},
        {"where am I?",
         "Passage.\nFrom the start: 2 metres west, 2 metres north.\nFacing west.\n"});
}

static void loot_that_a_derived_scene_added_keeps_its_name(void **state)
{
    (void)state;
    hx_scene *first = scene_of(MAP "    @.....\n"), *scene = NULL;
    assert_done(hx_scene_derive(first, 0, &scene, NULL));
    hx_scene_destroy(first);
    for (int32_t i = 0; i < 2; i++) {
        hx_change key = {.thing = hx_thing_defaults(HX_THING_LOOT), .fields = HX_FIELD_AT};
        key.thing.at = (hx_vec3){{HX_FIXED(1.5 + 4 * i), HX_ONE / 2, 0}};
        key.thing.name = key.thing.lock = i == 0 ? "near key" : "far key";
        assert_done(hx_scene_add_change(scene, &key, NULL));
    }
    assert_done(hx_scene_finish(scene, NULL));
    game played;
    (void)game_begin(&played, scene);
    assert_holds(type(&played, "east"), "Took: near key.");
    (void)type(&played, "wait");
    assert_string_equal(type(&played, "i"), "Carrying: near key.\n");
    game_end(&played);
}

static void a_deadly_step_is_warned_of_once(void **state)
{
    (void)state;
    static const char warning[] =
        "Danger: cable-rat, ahead, 1 metre. That would kill you. Do it again to go on.\n";
    EXPECT_GAME(MAP "    ###\n    #r#\n    #@#\n    ###\n", {"f", warning}, {"wait", "You wait.\n"},
                {"f", warning}, {"exits", "No exits found.\n"}, {"n", "YOU DIED: cable-rat.\n"});
    EXPECT_GAME(MAP "    ###\n    #r#\n    #@#\n    ###\nambient: 0\nlantern: 0\n",
                {"threats", "No threats found.\n"},
                {"f", "Danger: something unseen. That would kill you. Do it again to go on.\n"});
    EXPECT_GAME(MAP "    ###\n    #.#\n    #@#\n    ###\n"
                    "actors: [{species: cable-rat, at: [1.5, 2.5, 0], visible: false}]\n",
                {"f", "YOU DIED.\n"});
}

static void time_moves_only_on_an_order(void **state)
{
    (void)state;
    game played;
    (void)game_begin(
        &played,
        scene_of(MAP "    ###\n    #r#\n    #.#\n    #.#\n    #@#\n    ###\n"
                     "ticks: [{time: 3, actors: [{id: cable-rat-1, at: [1.5, 1.5, 0]}]}]\n"));
    static const char *const questions[] = {"look", "where", "threats", "doors",
                                            "help", "",      "xyzzy",   "back"};
    for (size_t i = 0; i < HX_COUNT(questions); i++) {
        (void)type(&played, questions[i]);
        assert_int_equal(hx_guide_last_step(played.talk.guide)->time, 0);
    }
    (void)type(&played, "wait");
    assert_int_equal(hx_guide_last_step(played.talk.guide)->time, HX_SECOND);
    assert_holds(type(&played, "wait 9"), "Threat closer: cable-rat, ahead, 1 metre.");
    assert_holds(type(&played, "wait 9"), "That would kill you.");
    assert_false(played.talk.is_over);
    game_end(&played);
}

static void travel_stops_at_a_new_threat_and_then_goes_round_it(void **state)
{
    (void)state;
    game played;
    assert_lacks(
        game_begin(
            &played,
            scene_of(MAP
                     "    #######\n    #..>..#\n    #.....#\n    #.....#\n"
                     "    #.....#\n    #.....#\n    #..@..#\n    #######\n"
                     "ticks: [{time: 0.3, actors: [{species: cable-rat, at: [3.5, 4.5, 0]}]}]\n")),
        "Threat");
    assert_holds(type(&played, "go exit"),
                 "Threat: cable-rat, ahead, 2 metres. Tell: an amber spark.\nWalked 1 metre.\n");
    assert_holds(type(&played, "g"), "Walked 6 metres.\nExit here. Type leave to take it.\n");
    assert_string_equal(type(&played, "leave"), "You win.\n");
    assert_true(played.talk.is_over);
    game_end(&played);
}

#define TERRACE \
    "hexrender: 1\nplayer: {at: [2, 1.25, 4]}\nvoxels:\n  size: [8, 16, 14]\n  unit: 0.5\n  " \
    "boxes:\n" \
    "  - {from: [0, 0, 0], to: [8, 16, 2], material: stone}\n" \
    "  - {from: [0, 0, 0], to: [8, 8, 8], material: stone}\n" \
    "  - {from: [0, 4, 8], to: [8, 5, 14], material: brick}\n" \
    "  - {from: [4, 4, 8], to: [6, 5, 12], material: air}\n" \
    "  - {from: [0, 0, 8], to: [8, 1, 14], material: grate}\n"

static void a_doorway_is_found_off_the_line_and_a_ledge_is_warned_of(void **state)
{
    (void)state;
    game played;
    (void)game_begin(&played, scene_of(TERRACE));
    assert_holds(type(&played, "back"), "Bars behind. You stop.\n");
    assert_holds(type(&played, "f 2"), "Ledge ahead, 3 metres down.\n");
    assert_string_equal(type(&played, "f"),
                        "Careful, that is a drop of 3 metres. Do it again to go on.\n");
    assert_holds(type(&played, "f"), "Forward and down.\n");
    assert_holds(type(&played, "f 9"), "Edge of the world ahead. You stop.\n");
    game_end(&played);
}

static void a_fall_onto_a_lethal_threat_is_warned_of_wherever_it_lies(void **state)
{
    (void)state;
    for (int32_t tenths = 41; tenths <= 52; tenths++) {
        char text[1024];
        (void)snprintf(text, sizeof text,
                       TERRACE "species: {cable-rat: {lethal: true}}\n"
                               "actors: [{id: rat, species: cable-rat, at: [2.5, %d.%d, 1]}]\n",
                       tenths / 10, tenths % 10);
        game played;
        (void)game_begin(&played, scene_of(text));
        bool was_warned = false;
        for (int turns = 0; turns < 12; turns++) {
            const char *answer = type(&played, "f");
            if (played.talk.is_over) {
                break;
            }
            was_warned = strstr(answer, "That would kill you.") != NULL;
        }
        assert_int_equal(hx_guide_last_step(played.talk.guide)->fate, HX_DIED);
        assert_true(was_warned);
        game_end(&played);
    }
}

static void a_secret_door_is_a_wall_until_it_is_pushed(void **state)
{
    (void)state;
    game played;
    const char *opening =
        game_begin(&played, scene_of(MAP "    #####\n    #...#\n    #.$.#\n    #...#\n    ##S##\n  "
                                         "  #.@.#\n    #...#\n    #...#\n    #####\n"
                                         "legend: {S: {door: {secret: true}}}\n"));
    assert_holds(opening, "Wall ahead.\n");
    assert_lacks(opening, "oor");
    assert_string_equal(type(&played, "doors"), "No doors found.\n");
    assert_string_equal(type(&played, "explore"), "There is nowhere new to go.\n");
    assert_holds(type(&played, "f"), "Opened: door.\nLoot: gold, ahead, 3 metres.\n");
    game_end(&played);
}

static void mistakes_get_advice(void **state)
{
    (void)state;
    char endless[HX_LONGEST_COMMAND + 2] = {0};
    memset(endless, 'f', sizeof endless - 1);
    EXPECT_GAME(
        MAP "    ###\n    #@#\n    ###\n", {"lok", "No such command. Try help, or look.\n"},
        {"go", "Say where, as in go north or go exit.\n"},
        {"turn loot", "Say which way, as in turn left or face north.\n"},
        {"left 2", "A turn takes no number. To go sideways, type step left or step right.\n"},
        {"f 101", "Only a whole number, from 1 to 100, can follow that.\n"},
        {endless, "That is too long for a command.\n"}, {" \t", ""},
        {"  FACE  West\r", "Facing west.\nWall ahead.\n"}, {"q", "Goodbye.\n"});
}

/* With the three commands that a player would lean on. */
static void dungeons_are_won_by_travelling(void **state)
{
    (void)state;
    for (uint32_t seed = 1; seed <= 20; seed++) {
        game played;
        (void)game_begin(&played, dungeon_of(seed, HX_USUAL_ROOMS));
        for (int turns = 0; turns < 300 && !played.talk.is_over; turns++) {
            if (strstr(type(&played, "go key"), "Walked") == NULL &&
                strstr(type(&played, "go exit"), "Walked") == NULL &&
                strstr(type(&played, "leave"), "You win") == NULL) {
                assert_holds(type(&played, "explore"), "Walked");
            }
        }
        assert_int_equal(hx_guide_last_step(played.talk.guide)->fate, HX_WON);
        game_end(&played);
    }
}

static void any_order_is_answered_and_none_kills_unwarned(void **state)
{
    (void)state;
    static const char *const commands[] = {"f",       "f 4",     "b",          "n 2", "e 3", "s",
                                           "w 5",     "left",    "step right", "g",   "g",   "x",
                                           "go loot", "go door", "l",          "z"};
    size_t deaths = 0;
    for (uint32_t seed = 1; seed <= 40; seed++) {
        game played;
        (void)game_begin(&played, dungeon_of(seed, HX_FEWEST_ROOMS));
        uint32_t dice = seed;
        bool was_warned = false;
        for (int turns = 0; turns < 150 && !played.talk.is_over; turns++) {
            const char *answer =
                type(&played, commands[hx_random_between(&dice, 0, HX_COUNT(commands) - 1)]);
            assert_true(answer[0] != '\0');
            if (strstr(answer, "YOU DIED") != NULL) {
                assert_true(was_warned);
                deaths++;
            }
            was_warned = strstr(answer, "Danger") != NULL ||
                         (was_warned && played.talk.last_order.order.verb == HX_VERB_LOOK);
        }
        game_end(&played);
    }
    assert_true(deaths > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walls_openings_doors_and_keys_are_announced),
        cmocka_unit_test(loot_that_a_derived_scene_added_keeps_its_name),
        cmocka_unit_test(a_deadly_step_is_warned_of_once),
        cmocka_unit_test(time_moves_only_on_an_order),
        cmocka_unit_test(travel_stops_at_a_new_threat_and_then_goes_round_it),
        cmocka_unit_test(a_doorway_is_found_off_the_line_and_a_ledge_is_warned_of),
        cmocka_unit_test(a_fall_onto_a_lethal_threat_is_warned_of_wherever_it_lies),
        cmocka_unit_test(a_secret_door_is_a_wall_until_it_is_pushed),
        cmocka_unit_test(mistakes_get_advice),
        cmocka_unit_test(dungeons_are_won_by_travelling),
        cmocka_unit_test(any_order_is_answered_and_none_kills_unwarned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
