/* Paged worlds through the real program, and through the library's files. */
#include <stdio.h>

#include "library/hexrender.h"
#include "tests/cli/fixture.h"
#include "tests/paging/fixture.h"

/* The world takes over 2 MiB. */
#define PAGED " --memory 2"
#define SMALL " --size 32x10 --quality low"

static hx_buffer file;

static hx_scratch *with_land(void **state)
{
    hx_scratch_write(*state, "land.snapb", file.data, file.size);
    return *state;
}

static void expect_same_when_paged(hx_scratch *scratch, const char *command)
{
    char line[1024];
    (void)snprintf(line, sizeof line, "%s >whole && test -s whole && %s" PAGED " | cmp - whole",
                   command, command);
    expect(hx_scratch_run(scratch, line) == 0 && said_only(scratch, NULL), scratch, line);
}

static void expect_refusal(hx_scratch *scratch, const char *command, const char *reason)
{
    expect(hx_scratch_run(scratch, command) == 2 && said_only(scratch, reason) &&
               scratch->out_size == 0,
           scratch, command);
}

static void every_output_is_the_same(void **state)
{
    static const char *const commands[] = {
        "hexrender land.snapb --path turn.path --threads 3 --hash" SMALL,
        "hexrender - <land.snapb --time 2 --camera orbit --report" SMALL,
        "cat land.snapb | hexrender - --display c64 --hash --quality low",
        "hexrender land.snapb --duration 1 --fps 4 --narrate" SMALL,
        "echo '{\"time\": 3, \"boxes\": [{\"from\": [120, 132, 0], \"to\": [136, 134, 60], "
        "\"material\": \"brick\"}]}' | hexrender --stream land.snapb --fps 1 --hash" SMALL,
        "hexrender info land.snapb",
        "hexrender convert land.snapb - --to snapb",
    };
    hx_scratch *scratch = with_land(state);
    for (size_t i = 0; i < HX_COUNT(commands); i++) {
        expect_same_when_paged(scratch, commands[i]);
    }
}

static void what_needs_more_memory_says_how_to_get_it(void **state)
{
    hx_scratch *scratch = with_land(state);
    expect_refusal(scratch, "hexrender land.snapb --hash --at 0,0,70 --yaw 45 --pitch -20" PAGED,
                   "land.snapb: one view needs more of the world than fits in 2 MiB; raise");
    expect_refusal(scratch, "hexrender play land.snapb --screenreader" PAGED,
                   "does not fit in 2 MiB; give --memory 3");
    const char *audit = "hexrender audit land.snapb" PAGED " 2>&1";
    expect(hx_scratch_run(scratch, audit) == 2 && strstr(scratch->out, "give --memory 3") != NULL,
           scratch, audit);
}

static void a_damaged_block_fails_whatever_needs_it_and_nothing_else(void **state)
{
    /* The last block is in the north-east, and little comes after it. */
    const size_t damaged = file.size - 160;
    file.data[damaged] ^= 1;
    hx_scratch *scratch = with_land(state);
    file.data[damaged] ^= 1;
    const char *away = "hexrender land.snapb --hash --yaw 225" SMALL PAGED;
    expect(hx_scratch_run(scratch, away) == 0, scratch, away);
    static const char *const commands[] = {
        "hexrender land.snapb --hash --at 240,240,70 --pitch -80" SMALL PAGED,
        "hexrender info land.snapb" PAGED,
        "hexrender convert land.snapb - --to snapb" PAGED,
    };
    for (size_t i = 0; i < HX_COUNT(commands); i++) {
        expect_refusal(scratch, commands[i], "fails its checksum");
        expect(strstr(scratch->err, "land.snapb: byte ") != NULL, scratch, commands[i]);
    }
}

static void a_file_may_be_replaced_while_it_is_open_but_not_changed(void **state)
{
    static const struct {
        const char *command, *complaint;
    } cases[] = {
        {"mv room.snap land.snapb", NULL},
        {": >land.snapb", "cut short while it was open"},
        {"tr '\\0' x <land.snapb >other; cat other >land.snapb", "changed while it was open"},
    };
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        hx_scratch *scratch = with_land(state);
        char path[128];
        (void)snprintf(path, sizeof path, "%s/work/land.snapb", scratch->root);
        hx_error err;
        hx_scene *scene = NULL;
        assert_ok(hx_scene_load(path, &(hx_import_options){.memory = 1 << 20}, &scene, &err), err);
        assert_int_equal(hx_scratch_run(scratch, cases[i].command), 0);
        (void)hx_scene_census(scene);
        assert_int_equal(hx_scene_check_reads(scene, &err) == HX_OK, cases[i].complaint == NULL);
        assert_true(cases[i].complaint == NULL || strstr(err.message, cases[i].complaint) != NULL);
        hx_scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLI_TEST(every_output_is_the_same),
        CLI_TEST(what_needs_more_memory_says_how_to_get_it),
        CLI_TEST(a_damaged_block_fails_whatever_needs_it_and_nothing_else),
        CLI_TEST(a_file_may_be_replaced_while_it_is_open_but_not_changed),
    };
    file = landscape_file(&(landscape){.side = 256, .height = 64, .seed = 1});
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    hx_buffer_release(&file);
    return failures;
}
