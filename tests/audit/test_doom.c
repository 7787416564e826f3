/* Auditing Doom maps: their numbers, their sector light and their ways about. */
#include "tests/golden/fixture.h"
#include "tests/wad/writer.h"

enum { PLAYER = 1, TARGET = 14, RIFLEMAN = 3004, GIANT = 16, SHOTGUN = 2001, CLIP = 2007 };
enum { DOOR = 1, EXIT = 11, LIFT = 62, TELEPORT = 97 };

#define AT(type, x) \
    { \
        type, x, EVERY_SKILL, 0, 0 \
    }
#define OPEN .ceiling = ROOM
#define SMALL " --size 60x18 --color truecolor --palette default"

static void write_maps(hx_scratch *scratch, const map_sketch *maps, size_t count)
{
    wad_writer wad = {0};
    for (size_t i = 0; i < count; i++) {
        const char name[] = {'M', 'A', 'P', '0', (char)('1' + i), '\0'};
        put_map(&wad, name, &maps[i], HX_WAD_DOOM, NULL);
    }
    hx_buffer file = finish_wad(&wad);
    hx_scratch_write(scratch, "a.wad", file.data, file.size);
    hx_buffer_release(&file);
}

/* Two monsters and a clip, behind a door. */
static map_sketch guard_room(int32_t light)
{
    return (map_sketch){
        4,
        {{OPEN, .east = {.special = DOOR}}, {0}, {OPEN}, {OPEN, .dimmed = 160 - light}},
        {AT(PLAYER, 20), AT(GIANT, 490), AT(CLIP, 400), AT(RIFLEMAN, 420)}};
}

static void a_dark_sector_is_one_finding_that_its_light_mends(void **state)
{
    const map_sketch dark = guard_room(0), mended = guard_room(16);
    write_maps(*state, &dark, 1);
    run(*state, "hexrender audit a.wad" SMALL, 1,
        "2 monsters in one sector are hard to make out. The first: thing 1 (rocket-giant) is too "
        "dim "
        "from the door in sector 1: in sector 3, of light 0");
    run(*state, "hexrender audit a.wad" SMALL, 1,
        "things: 1, 3\n    - fix: raise sector 3's light from 0 to 16\n");
    write_maps(*state, &mended, 1);
    run(*state, "hexrender audit a.wad" SMALL, 0, "1 passed");
}

static void every_map_is_a_level_of_its_own(void **state)
{
    write_maps(*state, (map_sketch[]){guard_room(160), guard_room(0), guard_room(0)}, 3);
    run(*state, "hexrender audit a.wad" SMALL, 1, "3 levels: 1 passed, 2 failed");
    run(*state, "hexrender audit a.wad --map map02 --skill 4" SMALL, 1,
        "see: hexrender a.wad --map=MAP02 --skill 4 --open=MAP02/sector/1 ");
    run(*state, "hexrender audit a.wad --filter MAP01" SMALL, 0, "1 level: 1 passed");
    run(*state, "hexrender audit a.wad --map MAP09" SMALL, 2, "MAP09");
    run(*state, "cat a.wad | hexrender audit -" SMALL, 0, "2 more maps were not judged");
    run(*state,
        "for k in 1 2; do hexrender audit a.wad --shard $k/2 --json=$k.json" SMALL
        " >/dev/null; done; hexrender merge 1.json 2.json",
        1, "FAIL a.wad:MAP03");
    run(*state,
        "hexrender audit a.wad --map MAP02 --write-baseline b.json" SMALL
        " >/dev/null; hexrender audit a.wad --baseline b.json" SMALL,
        1, "3 levels: 2 passed, 1 failed");
}

static void expect_reach(hx_scratch *scratch, map_sketch map, bool is_reached)
{
    map.rooms[map.room_count - 1].east.special = EXIT;
    write_maps(scratch, &map, 1);
    run(scratch,
        "hexrender audit a.wad" SMALL " | grep -c 'warning .unreachable.*the exit at line'; true",
        0, is_reached ? "0" : "1");
}

static void lifts_teleporters_and_running_jumps_are_ways_about(void **state)
{
    const room pit = {.floor = -128, OPEN}, ledge = {.floor = 64, .ceiling = 2 * ROOM};
    expect_reach(*state, (map_sketch){3, {{OPEN}, pit, {OPEN}}, {AT(PLAYER, 20)}}, true);
    expect_reach(*state, (map_sketch){5, {{OPEN}, pit, pit, pit, {OPEN}}, {AT(PLAYER, 20)}}, false);
    map_sketch map = {3, {{OPEN}, ledge, ledge}, {AT(PLAYER, 20)}};
    expect_reach(*state, map, false);
    map.rooms[0].east.special = LIFT;
    map.rooms[0].east.tag = map.rooms[1].tag = 1;
    expect_reach(*state, map, true);
    map = (map_sketch){4,
                       {{OPEN, .east = {.special = TELEPORT, .tag = 1}},
                        {OPEN},
                        {0},
                        {OPEN, .tag = 1, .dimmed = 160}},
                       {AT(PLAYER, 20), AT(TARGET, 410), AT(SHOTGUN, 480)}};
    expect_reach(*state, map, true);
    run(*state, "hexrender audit a.wad" SMALL, 1, "from the teleporter's end at (");
}

static void one_way_out_is_enough(void **state)
{
    const room ledge = {.floor = 64, .ceiling = 2 * ROOM};
    map_sketch map = {4, {{OPEN}, {OPEN}, ledge, ledge}, {AT(PLAYER, 20)}};
    expect_reach(*state, map, false);
    map.rooms[0].east.special = EXIT;
    expect_reach(*state, map, true);
}

static void what_a_map_hides_is_one_warning(void **state)
{
    const map_sketch map = {
        2, {{OPEN}, {OPEN}}, {AT(PLAYER, 200), AT(RIFLEMAN, 30), AT(RIFLEMAN, 90), AT(CLIP, 60)}};
    write_maps(*state, &map, 1);
    run(*state, "hexrender audit a.wad" SMALL, 0, "2 monsters cannot be seen from some entrance");
    run(*state, "hexrender audit a.wad" SMALL, 0, "; 1 warning");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLI_TEST(a_dark_sector_is_one_finding_that_its_light_mends),
        CLI_TEST(every_map_is_a_level_of_its_own),
        CLI_TEST(lifts_teleporters_and_running_jumps_are_ways_about),
        CLI_TEST(one_way_out_is_enough),
        CLI_TEST(what_a_map_hides_is_one_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
