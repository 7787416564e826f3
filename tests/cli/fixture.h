/* A scratch folder that holds a few small scenes, for each test of the command line. */
#ifndef HX_TESTS_CLI_FIXTURE_H
#define HX_TESTS_CLI_FIXTURE_H

#include "render/base/memory.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

static const char room_scene[] = "hexrender: 1\n"
                                 "name: Room\n"
                                 "grid:\n"
                                 "  map: |\n"
                                 "    #######\n"
                                 "    #*.>.*#\n"
                                 "    #.....#\n"
                                 "    #..r..#\n"
                                 "    #.....#\n"
                                 "    #$....#\n"
                                 "    #..@..#\n"
                                 "    #######\n"
                                 "views:\n"
                                 "  corner: {at: [1.5, 1.5, 0], yaw: 45, pitch: -10}\n";

/* A quarter turn on the spot in a tenth of a second: frames 0 to 6. */
static const char turn_path[] = "hexrender-path: 1\n"
                                "keys:\n"
                                "  - {time: 0, yaw: 0}\n"
                                "  - {time: 0.1, yaw: 90}\n";

static const char importing_scene[] = "hexrender: 1\nimport: {file: cube.vox}\n";

static const char cube_model[] = "VOX \x96\0\0\0"
                                 "MAIN\0\0\0\0\x2C\0\0\0"
                                 "SIZE\x0C\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0"
                                 "XYZI\x08\0\0\0\0\0\0\0\1\0\0\0\0\0\0\1";

static inline hx_scratch *furnished_scratch(void)
{
    hx_scratch *scratch = hx_scratch_create();
    hx_scratch_write(scratch, "room.snap", room_scene, sizeof room_scene - 1);
    hx_scratch_write(scratch, "turn.path", turn_path, sizeof turn_path - 1);
    hx_scratch_write(scratch, "model.snap", importing_scene, sizeof importing_scene - 1);
    hx_scratch_write(scratch, "cube.vox", cube_model, sizeof cube_model - 1);
    return scratch;
}

static inline int set_up(void **state)
{
    *state = furnished_scratch();
    return 0;
}

static inline int tear_down(void **state)
{
    hx_scratch_destroy(*state);
    return 0;
}

#define CLI_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

/* Gives the next case of a table a folder of its own. */
static inline hx_scratch *renew_scratch(void **state)
{
    hx_scratch_destroy(*state);
    *state = furnished_scratch();
    return *state;
}

static inline size_t count_of(const char *text, const char *part)
{
    size_t count = 0;
    for (text = strstr(text, part); text != NULL; text = strstr(text + 1, part)) {
        count++;
    }
    return count;
}

/* Whether standard error is one line that holds `part`, or is empty if `part` is NULL. */
static inline bool said_only(const hx_scratch *scratch, const char *part)
{
    return part == NULL ? scratch->err[0] == '\0'
                        : count_of(scratch->err, "\n") == 1 && strstr(scratch->err, part) != NULL;
}

static inline void expect(bool condition, const hx_scratch *scratch, const char *command)
{
    if (!condition) {
        fail_msg("%s\nstatus %d\nout: %.300s\nerr: %s", command, scratch->status, scratch->out,
                 scratch->err);
    }
}

/* The names and contents of the folder's files, for the caller to free. */
static inline char *inventory(hx_scratch *scratch)
{
    assert_int_equal(hx_scratch_run(scratch, "find . -type f -exec cksum {} + | sort"), 0);
    return strdup(scratch->out);
}

static inline void expect_inventory(hx_scratch *scratch, char *before, const char *command)
{
    char *after = inventory(scratch);
    const bool same = strcmp(before, after) == 0;
    free(before);
    free(after);
    expect(same, scratch, command);
}

#endif
