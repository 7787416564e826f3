/* A suite over the command line's small scenes, with its goldens written. */
#ifndef HX_TESTS_GOLDEN_FIXTURE_H
#define HX_TESTS_GOLDEN_FIXTURE_H

#include "tests/cli/fixture.h"

/* From the middle, the rat is ahead and the purse behind. */
static const char hall_scene[] = "hexrender: 1\n"
                                 "materials: {plaster: {color: \"#c08060\"}}\n"
                                 "legend: {P: {material: plaster}}\n"
                                 "grid:\n"
                                 "  map: |\n"
                                 "    #######\n"
                                 "    #.....#\n"
                                 "    #.....#\n"
                                 "    #.....#\n"
                                 "    #..@..#\n"
                                 "    #.....#\n"
                                 "    #.....#\n"
                                 "    #.....#\n"
                                 "    ###P###\n"
                                 "actors: [{id: rat, species: cable-rat, at: [3.5, 7.5, 0]}]\n"
                                 "loot: [{id: purse, at: [2.5, 1.5, 0]}]\n"
                                 "lights: [{id: lamp, at: [3.5, 2.5, 2], level: 14}]\n";

static const char hall_suite[] =
    "hexrender-suite: 1\n"
    "options: [--size, 48x20]\n"
    "cases:\n"
    "  - name: ahead\n"
    "    scene: ../hall.snap\n"
    "    matrix: {color: [truecolor, 16]}\n"
    "  - {name: behind, scene: ../hall.snap, options: [--yaw 180]}\n"
    "  - {name: turn, scene: ../hall.snap, options: [--path, ../turn.path]}\n"
    "  - {name: other, scene: ../room.snap}\n";

static inline void run(hx_scratch *scratch, const char *command, int status, const char *part)
{
    const int actual = hx_scratch_run(scratch, command);
    expect(actual == status &&
               (strstr(scratch->out, part) != NULL || strstr(scratch->err, part) != NULL),
           scratch, command);
}

static inline int set_up_suite(void **state)
{
    hx_scratch *scratch = *state = furnished_scratch();
    run(scratch, "mkdir golden", 0, "");
    hx_scratch_write(scratch, "hall.snap", hall_scene, sizeof hall_scene - 1);
    hx_scratch_write(scratch, "golden/suite.yaml", hall_suite, sizeof hall_suite - 1);
    run(scratch, "hexrender golden update", 0, "5 added, 0 updated, 0 removed, 0 unchanged");
    return 0;
}

#define SUITE_TEST(test) cmocka_unit_test_setup_teardown(test, set_up_suite, tear_down)
#define MOVE_THE_RAT "sed -i 's/3.5, 7.5/4.5, 7.5/' hall.snap && "
#define DROP_A_CASE "sed -i '/name: other/d' golden/suite.yaml && "

#endif
