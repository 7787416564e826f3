/* What is said, in what order, how often and in what words. */
#include "tests/narrate/fixture.h"

#define FIELD \
    "hexrender: 1\nambient: 12\nplayer: {at: [20, 20, 0]}\nvoxels: {size: [40, 40, 4], " \
    "origin: [0, 0, -1], boxes: [{from: [0, 0, -1], to: [40, 40, 0], material: stone}]}\n"

static hx_buffer said;

/* Ten moments a second, and whatever is left at the end. */
static const char *narration_in(hx_diction diction, const char *text, int32_t moments)
{
    hx_scene *scene = scene_of(text);
    hx_narrator *narrator = NULL;
    hx_transcript transcript = {diction, hx_buffer_sink(&said), NULL};
    said.size = 0;
    assert_done(hx_narrator_create(NULL, &narrator, NULL));
    for (int32_t i = 0; i < moments; i++) {
        const hx_shot shot = shot_at(tenths(i));
        assert_done(hx_narrator_observe(narrator, scene, &shot, NULL));
        assert_done(hx_narrator_speak(narrator, hx_transcript_listener(&transcript), NULL));
    }
    assert_done(hx_narrator_catch_up(narrator, hx_transcript_listener(&transcript), NULL));
    assert_false(hx_narrator_has_news(narrator));
    hx_narrator_destroy(narrator);
    hx_scene_destroy(scene);
    return text_in(&said);
}

static const char *narration_of(const char *text, int32_t moments)
{
    return narration_in((hx_diction){0}, text, moments);
}

#define ALL_ROUND \
    FIELD "actors: [{species: warden, at: [21, 21, 0], status: blessed}, " \
          "{species: cable-rat, at: [20, 11, 0]}, {species: cable-rat, at: [15, 20, 0]}]\n" \
          "loot: [{name: gem, at: [22, 20, 3]}]\nexits: [{name: stairs, at: [14, 28, 0]}]\n"

static void all_round_is_told_once_in_order_of_need(void **state)
{
    (void)state;
    assert_string_equal(narration_of(ALL_ROUND, 300),
                        "Threat: cable-rat, left, 5 metres. Tell: an amber spark.\n"
                        "Threat: cable-rat, behind, 9 metres.\n"
                        "Exit: stairs, ahead left, 10 metres.\n"
                        "Loot: gem, right, 2 metres, 3 metres up.\n"
                        "You see: warden, ahead right, 1 metre, blessed.\n"
                        "Facing north.\n");
    assert_holds(narration_in((hx_diction){.directions = HX_CLOCK}, ALL_ROUND, 1),
                 "Exit: stairs, 11 o'clock, 10 metres.\n");
    assert_holds(narration_in((hx_diction){.directions = HX_COMPASS}, ALL_ROUND, 1),
                 "Exit: stairs, north-west, 10 metres.\n");
}

static void bearings_agree_with_trigonometry(void **state)
{
    (void)state;
    uint32_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        const int32_t reach = (i % 2 == 0 ? 3 : HX_MAX_COORDINATE) * HX_ONE;
        const hx_vec3 at = {
            {hx_random_between(&seed, -reach, reach), hx_random_between(&seed, -reach, reach), 0}};
        const hx_whither place = hx_whither_of((hx_pose){.given = HX_POSE_AT}, at);
        const double turns = place.bearing / 4294967296.0 - atan2(at.x, at.y) / (8 * atan(1.0));
        assert_near(turns - round(turns), 0, 0.0002);
    }
}

static void threats_interrupt_and_the_rest_wait_their_turn(void **state)
{
    (void)state;
    char text[4096] = FIELD "loot:\n";
    for (int i = 0; i < 12; i++) {
        (void)snprintf(text + strlen(text), 64, "- {name: gem %d, at: [20, %d, 0]}\n", i, 22 + i);
    }
    (void)snprintf(text + strlen(text), 64, "ticks:\n- time: 2.5\n  actors:\n");
    for (int i = 0; i < 30; i++) {
        (void)snprintf(text + strlen(text), 64, "  - {species: cherub, at: [%d, 5, 0]}\n", 5 + i);
    }
    int threats = 0, gems = 0;
    for (const char *line = narration_in((hx_diction){.style = HX_LINES_JSON}, text, 200);
         strstr(line, "gem") != NULL; line = strchr(line, '\n') + 1) {
        const double time = strtod(line + strlen("{\"time\": "), NULL);
        if (strstr(line, "\"interrupt\": true") == strstr(line, "\"interrupt\"")) {
            assert_near(time, 2.5, 0);
            threats++;
        } else {
            assert_near(time, gems < 5 ? 0 : gems < 7 ? gems - 4 : gems - 3.5, 0);
            gems++;
        }
    }
    assert_int_equal(threats, 30);
    assert_int_equal(gems, 12);
}

static void a_threat_is_followed_from_first_to_last(void **state)
{
    (void)state;
    assert_string_equal(
        narration_of(FIELD "actors: [{id: v, species: vendric, at: [20, 36, 0]}]\nticks:\n"
                           "- {time: 7.5, actors: [{id: v, at: [20, 21, 0]}]}\n"
                           "- {time: 8, events: [damage], actors: [{id: v, dying: true}]}\n"
                           "- {time: 8.2, events: [damage]}\n- {time: 9, remove: [v]}\n",
                     100),
        "Threat: vendric, posing as townsfolk, ahead, 16 metres. "
        "Tell: an off-key hum, and glass that is too clean.\n"
        "Facing north.\n"
        "Threat closer: vendric, ahead, 12 metres.\n"
        "Threat closer: vendric, ahead, 8 metres.\n"
        "Threat closer: vendric, ahead, 4 metres.\n"
        "Threat closer: vendric, ahead, 1 metre.\n"
        "You are hurt.\n"
        "Threat: vendric, ahead, 1 metre, dying.\n"
        "Threat gone: vendric.\n");
    assert_holds(narration_of(FIELD "actors: [{id: c, species: cherub, at: [16, 25, 0]}]\n"
                                    "ticks: [{time: 2, actors: [{id: c, at: [25, 25, 0]}]}]\n",
                              30),
                 "Threat moving: cherub, ahead right, 7 metres.\n");
}

static void sounds_are_captioned_but_do_not_drone(void **state)
{
    (void)state;
    assert_string_equal(narration_of(MAP
                                     "    #########\n    #...#...#\n    #.@.#...#\n    #...#####\n"
                                     "    #.......#\n    #########\nsounds:\n"
                                     "- {at: [6.5, 3.5, 1], caption: walled in}\n"
                                     "- {at: [7.5, 1.5, 1], caption: a drip., time: 1}\n"
                                     "- {at: [7.5, 1.5, 1], caption: a drip., time: 2}\n"
                                     "- {at: [7.5, 1.5, 1], caption: a drip., time: 7}\n"
                                     "- {at: [2.5, 4.5, 1], time: 8}\n",
                                     90),
                        "Facing north.\n"
                        "Sound: a drip, behind right, 2 metres, round a corner.\n"
                        "Sound: a drip, behind right, 2 metres, round a corner.\n"
                        "Sound ahead, 1 metre.\n");
}

static void the_screen_and_the_player_are_told_too(void **state)
{
    (void)state;
    assert_string_equal(narration_of(FIELD
                                     "held: wand\nhints: [{id: h, key: \">\", text: go down}]\n"
                                     "chalk: [{at: [18, 20, 0]}]\nticks:\n"
                                     "- {time: 1, paused: true, hints: [{id: h, active: true}]}\n"
                                     "- {time: 3, paused: false, player: {status: burning}}\n"
                                     "- {time: 5, held: null, player: {status: []}}\n"
                                     "- {time: 7}\n- {time: 7.5, player: {yaw: 135}}\n",
                                     90),
                        "Chalk mark left, 2 metres.\nHolding: wand.\nFacing north.\n"
                        "Paused.\nHint: go down, press greater than.\nYou are burning.\nResumed.\n"
                        "Your hands are empty.\nYou are back to normal.\nFacing south-east.\n");
}

static void a_heap_is_one_line(void **state)
{
    (void)state;
    assert_string_equal(narration_of(MAP "    #######\n    #$$$$$#\n    #$.@.k#\n    #######\n", 1),
                        "Loot: gold, ahead, 1 metre, and 5 more.\nKey right, 2 metres.\n"
                        "Facing north.\n");
}

static void what_is_too_far_to_draw_is_not_told(void **state)
{
    (void)state;
    assert_string_equal(
        narration_of(FIELD "loot: [{at: [20, 110, 0]}, {name: gem, at: [20, 400, 0]}]\n", 1),
        "Loot ahead, 90 metres.\nFacing north.\n");
}

static void text_stays_plain_and_short(void **state)
{
    (void)state;
    static const char text[] =
        FIELD "loot: [{name: \" the\\tGREAT\\n seal \\e[2J of the seven drowned kings of Ys\", "
              "at: [20, 23, 0]}]\n";
    assert_holds(narration_of(text, 1), "Loot: the GREAT seal \\x1b[2J of the seven drowned kings "
                                        "of Ys, ahead, 3 metres.\n");
    assert_string_equal(narration_in((hx_diction){.style = HX_LINES_DYSLEXIA}, text, 1),
                        "Loot: the Great seal \\x1b[2J of the\nseven drowned kings of Ys, ahead,\n"
                        "3 metres.\n\nFacing north.\n\n");
}

static void a_new_snapshot_is_known_by_its_ids(void **state)
{
    (void)state;
    static const char *const snapshots[] = {
        FIELD "loot: [{id: a, name: cup, at: [20, 23, 0]}, {id: b, name: pin, at: [23, 20, 0]}]\n",
        FIELD "loot: [{id: c, name: orb, at: [17, 20, 0]}, {id: b, name: pin, at: [23, 20, 0]}]\n"};
    hx_narrator *narrator = NULL;
    hx_transcript transcript = {.sink = hx_buffer_sink(&said)};
    assert_done(hx_narrator_create(NULL, &narrator, NULL));
    for (int32_t i = 0; i < 2; i++) {
        hx_scene *scene = scene_of(snapshots[i]);
        const hx_shot shot = shot_at(tenths(10 * i));
        assert_done(hx_narrator_observe(narrator, scene, &shot, NULL));
        hx_scene_destroy(scene);
        said.size = 0;
        assert_done(hx_narrator_speak(narrator, hx_transcript_listener(&transcript), NULL));
    }
    assert_string_equal(text_in(&said), "Loot gone: cup.\nLoot: orb, left, 3 metres.\n");
    hx_narrator_destroy(narrator);
}

static hx_status narrate_with(const hx_allocator *allocator, const hx_scene *scene)
{
    hx_narrator *narrator = NULL;
    hx_transcript transcript = {.sink = hx_buffer_sink(&said)};
    hx_status status = hx_narrator_create(allocator, &narrator, NULL);
    for (int32_t i = 0; i < 20 && status == HX_OK; i++) {
        const hx_shot shot = shot_at(tenths(4 * i));
        status = hx_narrator_observe(narrator, scene, &shot, NULL);
        status = status == HX_OK
                     ? hx_narrator_speak(narrator, hx_transcript_listener(&transcript), NULL)
                     : status;
    }
    hx_narrator_destroy(narrator);
    return status;
}

static void running_out_of_memory_leaks_nothing(void **state)
{
    (void)state;
    hx_scene *scene = scene_of(ALL_ROUND "ticks: [{time: 0.4, sounds: [{at: [20, 22, 1]}], remove: "
                                         "[cable-rat-1, cable-rat-2, warden-1, loot-1]}]\n");
    size_t failing = 1;
    for (hx_status status = HX_ERROR_MEMORY; status != HX_OK; failing++) {
        test_allocator counter;
        status = narrate_with(allocator_start(&counter, failing), scene);
        assert_int_equal(status, failing <= counter.calls ? HX_ERROR_MEMORY : HX_OK);
        assert_int_equal(counter.live_blocks, 0);
    }
    assert_true(failing > 20);
    hx_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_round_is_told_once_in_order_of_need),
        cmocka_unit_test(bearings_agree_with_trigonometry),
        cmocka_unit_test(threats_interrupt_and_the_rest_wait_their_turn),
        cmocka_unit_test(a_threat_is_followed_from_first_to_last),
        cmocka_unit_test(sounds_are_captioned_but_do_not_drone),
        cmocka_unit_test(the_screen_and_the_player_are_told_too),
        cmocka_unit_test(a_heap_is_one_line),
        cmocka_unit_test(what_is_too_far_to_draw_is_not_told),
        cmocka_unit_test(text_stays_plain_and_short),
        cmocka_unit_test(a_new_snapshot_is_known_by_its_ids),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    hx_buffer_release(&said);
    return failures;
}
