/* What every generated dungeon promises. */
#include "tests/level/fixture.h"

#include "render/sense/sight.h"
#include "tests/support/program.h"

static level dungeon_of(uint32_t seed, int32_t rooms)
{
    hx_dungeon dungeon;
    assert_done(hx_generate(NULL, seed, rooms, &dungeon, NULL));
    assert_int_equal(strlen(dungeon.text), dungeon.size);
    const level made = level_of(dungeon.text);
    hx_dungeon_release(&dungeon);
    return made;
}

static void is_the_same_from_every_compiler(void **state)
{
    (void)state;
    static const struct {
        uint32_t seed;
        int32_t rooms;
        uint64_t hash;
    } pinned[] = {{0, 4, 0x88065DBA5FF53A14},
                  {1, 12, 0xE2D40BAB5B6E7E39},
                  {UINT32_MAX, 300, 0xC7AD6531D7959768}};
    for (size_t i = 0; i < HX_COUNT(pinned); i++) {
        hx_dungeon dungeon;
        assert_done(hx_generate(NULL, pinned[i].seed, pinned[i].rooms, &dungeon, NULL));
        assert_int_equal(hx_hash_bytes(dungeon.text, dungeon.size, 0), pinned[i].hash);
        hx_dungeon_release(&dungeon);
    }
}

static bool is_subject(const hx_scene *scene, uint32_t thing)
{
    return hx_role_of(scene, &scene->things.items[thing]) != HX_ROLE_NEUTRAL;
}

static void assert_furnished(uint32_t seed, int32_t rooms)
{
    level made = dungeon_of(seed, rooms);
    size_t count = 0;
    const uint32_t *subjects = hx_rooms_subjects(made.rooms, &count);
    int32_t chambers = 0;
    for (const hx_room *room = made.list; room < made.list + made.count; room++) {
        size_t judged = 0;
        for (size_t i = 0; i < room->subject_count; i++) {
            judged += is_subject(made.scene, subjects[room->first_subject + i]);
        }
        assert_true(room->reachable);
        assert_in_range(room->entrance_count, 2, 6);
        assert_in_range(judged, room->is_passage ? 0 : 3, room->is_passage ? 0 : 4);
        chambers += !room->is_passage;
    }
    assert_int_equal(chambers, rooms);
    const hx_census census = hx_scene_census(made.scene);
    assert_int_equal(count, census.things[HX_THING_ACTOR] + census.things[HX_THING_LOOT] + 1);
    assert_int_equal(census.things[HX_THING_EXIT], 1);
    assert_in_range(census.keys, 1, 6);
    level_destroy(&made);
}

static void every_room_has_two_entrances_and_three_subjects(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 150; seed++) {
        assert_furnished(seed, HX_FEWEST_ROOMS + (int32_t)seed % 15);
    }
    assert_furnished(1, 1000);
}

static void the_largest_is_within_a_scenes_limits(void **state)
{
    (void)state;
    hx_dungeon dungeon;
    assert_done(hx_generate(NULL, 7, HX_MOST_ROOMS, &dungeon, NULL));
    hx_scene *scene = scene_of(dungeon.text);
    assert_in_range(scene->things.count, HX_MOST_ROOMS, HX_MAX_THINGS * 95 / 100);
    hx_scene_destroy(scene);
    hx_dungeon_release(&dungeon);
    assert_int_equal(hx_generate(NULL, 7, HX_MOST_ROOMS + 1, &dungeon, NULL), HX_ERROR_INVALID);
    assert_int_equal(hx_generate(NULL, 7, HX_FEWEST_ROOMS - 1, &dungeon, NULL), HX_ERROR_INVALID);
}

/* Fetches whichever key it can get to until it can get to the exit. */
static hx_fate play(uint32_t seed, bool is_careful, bool square)
{
    level made = dungeon_of(seed, HX_USUAL_ROOMS);
    const hx_thing *things = made.scene->things.items;
    hx_vec3 dangers[2 * HX_USUAL_ROOMS];
    hx_journey journey = {.dangers = dangers, .square = square};
    for (size_t i = 0; i < made.scene->things.count && is_careful; i++) {
        if (things[i].kind == HX_THING_ACTOR &&
            made.scene->species.items[things[i].species].lethal) {
            dangers[journey.danger_count++] = things[i].at;
        }
    }
    const hx_step *step = hx_walker_last_step(made.walker);
    hx_journey out = journey;
    out.to = things[thing_index(made.scene, "exit-1")].at;
    int32_t rounds = 0;
    for (; step->fate == HX_WALKING && !travel(&made, out, HX_ONE); rounds++) {
        assert_in_range(rounds, 0, 6);
        for (size_t i = 0; i < made.scene->things.count; i++) {
            journey.to = things[i].at;
            if (things[i].kind == HX_THING_LOOT && things[i].lock != NULL &&
                !hx_walker_has_key(made.walker, things[i].lock)) {
                (void)travel(&made, journey, HX_ONE);
            }
        }
    }
    assert_true(rounds > 0); /* the exit was locked away */
    const hx_fate fate = act(&made, (hx_intent){.leave = true})->fate;
    level_destroy(&made);
    return fate;
}

static void can_be_won_but_not_by_the_shortest_route(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 40; seed++) {
        assert_int_equal(play(seed, true, seed % 2 == 0), HX_WON);
        assert_int_equal(play(seed, false, seed % 2 == 0), HX_DIED);
    }
}

/* Sets `read` for each thing that is drawn at 3:1 in a glance from the entrance. */
static void glance(studio *made, const hx_scene *scene, const hx_entrance *entrance, bool *read)
{
    for (int32_t turn = -1; turn <= 1; turn++) {
        hx_shot shot = hx_shot_defaults();
        shot.pose = entrance->inside;
        shot.pose.yaw += (hx_angle)turn * HX_DEGREES(60);
        for (int32_t tilt = 0; tilt < 2; tilt++) {
            shot.pose.pitch = tilt == 0 ? HX_DEGREES(-10) : HX_DEGREES(-35);
            studio_draw(made, scene, shot);
            for (size_t i = 0; i < made->frame->mark_count; i++) {
                read[made->frame->marks[i].thing] |= made->frame->marks[i].contrast >= 3 * HX_ONE;
            }
        }
    }
}

static void everything_shows_in_three_glances(void **state)
{
    (void)state;
    studio camera = studio_create(config_of_size(120, 36));
    for (uint32_t seed = 0; seed < 4; seed++) {
        level made = dungeon_of(seed, 9);
        studio_draw(&camera, made.scene, hx_shot_defaults());
        assert_in_range(hx_frame_measure(camera.frame).floor_cells, 120 * 36 * 35 / 100, 120 * 36);
        size_t count = 0;
        const uint32_t *subjects = hx_rooms_subjects(made.rooms, &count);
        for (const hx_entrance *entrance = made.entrances;
             entrance < made.entrances + made.entrance_count; entrance++) {
            const hx_room *room = &made.list[entrance->room];
            bool read[200] = {false};
            if (room->subject_count > 0) {
                glance(&camera, made.scene, entrance, read);
            }
            for (size_t i = room->first_subject; i < room->first_subject + room->subject_count;
                 i++) {
                if (is_subject(made.scene, subjects[i]) && !read[subjects[i]]) {
                    fail_msg("seed %u: %s does not show", seed,
                             made.scene->things.items[subjects[i]].id);
                }
            }
        }
        level_destroy(&made);
    }
    studio_destroy(&camera);
}

static void the_command_writes_a_scene_and_replaces_nothing_unasked(void **state)
{
    (void)state;
    static const struct {
        const char *arguments, *complaint;
    } refused[] = {
        {"", "say which dungeon"},
        {"--seed -1", "--seed takes a whole number, from 0 to 4294967295"},
        {"--seed 1 --rooms 3", "--rooms takes a whole number, from 4 to 10000"},
        {"--seed 1 b.snap c.snap", "writes one file"},
        {"--seed 1 b.vox", "end the name in .snap"},
        {"--seed 2 a.snap", "a.snap exists; add --force"},
        {"--seed 1 >/dev/full", "standard output"},
    };
    hx_scratch *scratch = hx_scratch_create();
    assert_int_equal(hx_scratch_run(scratch, "hexrender generate --seed 1 a.snap"), 0);
    for (size_t i = 0; i < HX_COUNT(refused); i++) {
        char command[100];
        (void)snprintf(command, sizeof command, "hexrender generate %s", refused[i].arguments);
        assert_int_equal(hx_scratch_run(scratch, command), 2);
        assert_non_null(strstr(scratch->err, refused[i].complaint));
    }
    /* A dungeon's first line is the command that makes it. */
    assert_int_equal(hx_scratch_run(scratch,
                                    "hexrender generate --seed 1 | cmp - a.snap && "
                                    "hexrender generate --seed 2 --rooms 5 a.snap --force && "
                                    "$(sed -n '1s/^# //p' a.snap) | cmp - a.snap && "
                                    "hexrender - --hash=/dev/null <a.snap && ls"),
                     0);
    assert_string_equal(scratch->out, "a.snap\n");
    hx_scratch_destroy(scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(is_the_same_from_every_compiler),
        cmocka_unit_test(every_room_has_two_entrances_and_three_subjects),
        cmocka_unit_test(the_largest_is_within_a_scenes_limits),
        cmocka_unit_test(can_be_won_but_not_by_the_shortest_route),
        cmocka_unit_test(everything_shows_in_three_glances),
        cmocka_unit_test(the_command_writes_a_scene_and_replaces_nothing_unasked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
