/* --budget, --stats and --tracer: what is dropped, how quality steps, and what the user is told. */
#include <jansson.h>

#include "tests/support/program.h"
#include "tests/tracers/quilt.h"
#include "tests/tracers/sector_compare.h"

#define ROTUNDA "hexrender \"$CHECKOUT/scenes/rotunda.snap\" --size 48x14 "
#define WALK ROTUNDA "--path \"$CHECKOUT/scenes/rotunda.path\" --fps 30 --budget=work=700 "

/* A cap leaves holes, and moves nothing. */
static void assert_only_holes(const hx_samples *whole, const hx_samples *capped, bool some)
{
    int32_t holes = 0;
    for (int32_t i = 0; i < whole->width * whole->height; i++) {
        if (!is_same_surface(&whole->opaque, &capped->opaque, i)) {
            assert_int_equal(capped->opaque.material[i], HX_AIR);
            holes++;
        }
    }
    assert_true(some || holes == 0);
}

static void assert_farthest_went(const hx_portal *portal)
{
    hx_fixed farthest_kept = 0, nearest_dropped = INT32_MAX;
    for (size_t i = 1; i < portal->spans.count; i++) {
        const hx_span *span = &portal->spans.items[i];
        if (span->command != HX_NO_COMMAND) {
            farthest_kept = hx_max(farthest_kept, portal->commands.items[span->command].hit.time);
        }
    }
    for (size_t i = 1; i < portal->commands.count; i++) {
        const hx_command *command = &portal->commands.items[i];
        if (portal->spans.items[command->spans].command == HX_NO_COMMAND) {
            nearest_dropped = hx_min(nearest_dropped, command->hit.time);
        }
    }
    assert_true(farthest_kept <= nearest_dropped);
}

static void each_cap_holds_and_counts_what_it_drops(void **state)
{
    static const hx_phase phases[] = {HX_PHASE_SECTORS, HX_PHASE_WALLS, HX_PHASE_COMMANDS};
    studio *whole = *state, capped = studio_create(hx_renderer_defaults());
    uint32_t seed = 6;
    quilt made;
    quilt_create(&made, &seed, (quilt_style){.crooked = true});
    int32_t overflows = 0;
    for (size_t round = 0; round < 60; round++) {
        hx_shot shot = quilt_shot(&made, &seed, false);
        const hx_phase phase = phases[round % 3];
        const int64_t wanted = cast_shot(whole, made.scene, shot)->phases[phase].out;
        int32_t *const caps[] = {&shot.budget.sectors, &shot.budget.walls, &shot.budget.commands};
        const int32_t cap = *caps[round % 3] = hx_random_between(&seed, 1, (int32_t)wanted);
        const hx_stats *stats = cast_shot(&capped, made.scene, shot);
        assert_int_equal(stats->phases[phase].out, cap);
        assert_int_equal(stats->phases[phase].dropped, wanted - cap);
        assert_int_equal(stats->phases[HX_PHASE_FILL].out, 120 * 72);
        assert_only_holes(&whole->renderer->samples, &capped.renderer->samples, cap < wanted);
        if (phase == HX_PHASE_COMMANDS) {
            assert_farthest_went(&capped.renderer->portal);
        }
        overflows += cap < wanted;
    }
    assert_true(overflows > 30);
    hx_scene_destroy(made.scene);
    studio_destroy(&capped);
}

static void the_nearest_threats_outlast_other_sprites(void **state)
{
    studio *room = *state;
    hx_scene *scene = scene_of("hexrender: 1\n"
                               "ambient: 15\n"
                               "sectors: [{polygon: [[0, 0], [9, 0], [9, 20], [0, 20]]}]\n"
                               "player: {at: [4, 1, 0]}\n"
                               "loot: [{id: coin, at: [3, 6, 0]}, {id: behind, at: [4, 30, 0]}]\n"
                               "actors: [{id: far, species: cable-rat, at: [2, 12, 0]},\n"
                               "         {id: near, species: cable-rat, at: [6, 8, 0]}]\n");
    hx_shot shot = hx_shot_defaults();
    studio_draw(room, scene, shot);
    assert_int_equal(room->frame->mark_count, 3);
    shot.budget.sprites = 1;
    studio_draw(room, scene, shot);
    assert_int_equal(room->frame->mark_count, 1);
    assert_int_equal(room->frame->marks[0].thing, hx_scene_find_thing(scene, "near"));
    assert_int_equal(hx_renderer_stats(room->renderer)->phases[HX_PHASE_SPRITES].dropped, 2);
    hx_scene_destroy(scene);
}

static void what_is_behind_an_outdoor_wall_takes_none_of_the_budget(void **state)
{
    studio *room = *state;
    hx_scene *scene = scene_of("hexrender: 1\n"
                               "sectors: [{polygon: [[0, 0], [8, 0], [8, 8], [0, 8]], sky: true},\n"
                               "          {polygon: [[0, 12], [8, 12], [8, 20], [0, 20]]}]\n"
                               "player: {at: [4, 1, 0]}\n"
                               "loot: [{at: [4, 5, 0]}]\n"
                               "actors: [{species: warden, at: [4, 16, 0]}]\n");
    hx_shot shot = hx_shot_defaults();
    shot.budget.sprites = 1;
    studio_draw(room, scene, shot);
    assert_int_equal(room->frame->mark_count, 1);
    assert_int_equal(total_drops(hx_renderer_stats(room->renderer)), 0);
    hx_scene_destroy(scene);
}

static void quality_falls_at_once_and_returns_slowly(void **state)
{
    (void)state;
    hx_governor governor = {0};
    for (int32_t frame = 1; frame < 9; frame++) {
        governor = hx_governor_next(governor, &(hx_stats){.work = 901, .work_budget = 900});
        assert_int_equal(governor.degradation, hx_min(frame, HX_MAX_DEGRADATION));
    }
    for (int32_t frame = 1; frame < 99; frame++) {
        governor = hx_governor_next(governor, &(hx_stats){.work = 601, .work_budget = 900});
        assert_int_equal(governor.degradation, HX_MAX_DEGRADATION);
    }
    for (int32_t frame = 1; frame < 200; frame++) {
        governor = hx_governor_next(governor, &(hx_stats){.work = 600, .work_budget = 900});
        assert_int_equal(governor.degradation, hx_max(HX_MAX_DEGRADATION - frame / 30, 0));
    }
}

static void run(hx_scratch *scratch, const char *command)
{
    if (hx_scratch_run(scratch, command) != 0) {
        fail_msg("%s: %s%s", command, scratch->out, scratch->err);
    }
}

static void a_frame_alone_is_as_in_its_sequence(void **state)
{
    (void)state;
    hx_scratch *scratch = hx_scratch_create();
    run(scratch, WALK "--frames 0:99 --threads 1 --hash=one --report");
    assert_non_null(strstr(scratch->out, "\"degradation\": 0"));
    assert_non_null(strstr(scratch->out, "\"degradation\": 2"));
    run(scratch, WALK "--frames 0:99 --threads 3 --hash --stats=timed | cmp - one");
    run(scratch, "for n in 1 37 99; do " WALK
                 "--frame $n --hash >alone && grep -qFf alone one || exit; done");
    run(scratch, WALK
        "--display 1bit --amortise --frames 0:20 --hash=one --ansi >shown && " WALK
        "--display 1bit --amortise --frame 20 --hash=alone --ansi >shown && grep -qFf alone one");
    hx_scratch_destroy(scratch);
}

static json_int_t member(const json_t *object, const char *name)
{
    assert_true(json_is_integer(json_object_get(object, name)));
    return json_integer_value(json_object_get(object, name));
}

static void stats_and_the_report_tell_of_drops(void **state)
{
    (void)state;
    hx_scratch *scratch = hx_scratch_create();
    run(scratch, ROTUNDA "--budget=commands=9 --report --stats");
    assert_non_null(strstr(scratch->err, "frame 0: portal tracer"));
    json_t *report = json_loads(scratch->out, 0, NULL);
    run(scratch, ROTUNDA "--budget=commands=9 --stats=stats.json && cat stats.json");
    json_t *stats = json_loads(scratch->out, 0, NULL);
    const json_t *commands = json_object_get(json_object_get(stats, "stages"), "commands");
    assert_int_equal(member(commands, "out"), 9);
    assert_int_equal(member(commands, "dropped"), member(commands, "in") - 9);
    assert_true(json_number_value(json_object_get(commands, "microseconds")) > 0);
    assert_int_equal(
        member(json_array_get(json_object_get(report, "frames"), 0), "dropped_commands"),
        member(commands, "dropped"));
    json_decref(report);
    json_decref(stats);
    hx_scratch_destroy(scratch);
}

static void what_does_not_fit_is_refused(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {ROTUNDA "--tracer column", "this world is sectors; use the portal tracer"},
        {ROTUNDA "--tracer voxel", "use the portal tracer"},
        {"hexrender \"$CHECKOUT/scenes/bestiary.snap\" --tracer portal", "this world is a grid"},
        {"hexrender \"$CHECKOUT/scenes/crypt.snap\" --tracer column", "draws only grids"},
        {"hexrender \"$CHECKOUT/scenes/crypt.snap\" --budget", "has no sectors"},
        {ROTUNDA "--budget=wals=3", "--budget=walls="},
        {ROTUNDA "--budget=walls=0", "from 1 to"},
        {ROTUNDA "--budget=walls", "takes a whole number"},
        {ROTUNDA "--budget=walls=3,", "caps sectors, walls"},
        {ROTUNDA "--budget --duration 20000 --frame 1000000", "reaches only frame 999999"}};
    hx_scratch *scratch = hx_scratch_create();
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        if (hx_scratch_run(scratch, cases[i][0]) != 2 ||
            strstr(scratch->err, cases[i][1]) == NULL) {
            fail_msg("%s: %s", cases[i][0], scratch->err);
        }
    }
    hx_scratch_destroy(scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(each_cap_holds_and_counts_what_it_drops),
        STUDIO_TEST(the_nearest_threats_outlast_other_sprites),
        STUDIO_TEST(what_is_behind_an_outdoor_wall_takes_none_of_the_budget),
        cmocka_unit_test(quality_falls_at_once_and_returns_slowly),
        cmocka_unit_test(a_frame_alone_is_as_in_its_sequence),
        cmocka_unit_test(stats_and_the_report_tell_of_drops),
        cmocka_unit_test(what_does_not_fit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
