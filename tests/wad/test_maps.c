/* What a map's sectors, lines and things become. */
#include "tests/wad/fixture.h"

#include "formats/write.h"

static hx_sector sector_numbered(size_t number)
{
    return hx_scene_sectors(scene).sectors[number];
}

/* Without its first note, which names the layout. */
static char *as_snapshot(void)
{
    hx_buffer text = {0};
    assert_ok(hx_write_snap(scene, hx_buffer_sink(&text), &err), err);
    put_bytes(&text, "", 1);
    char *rest = strdup(strstr((char *)text.data, "layout"));
    hx_buffer_release(&text);
    return rest;
}

static void every_layout_gives_one_scene(void **state)
{
    (void)state;
    map_sketch map = {
        4,
        {{OPEN, .east = {.special = 26}},
         {0},
         {OPEN, .east = {.flags = HX_WAD_IMPASSABLE}},
         {-16, 96, .east = {.special = 11}}},
        {{1, 40, EVERY_SKILL, 135, 0}, {5, 90, 2, 0, 0}, {3001, 300, EVERY_SKILL, 0, 0}}};
    import_map(&map, HX_WAD_DOOM);
    char *expected = as_snapshot();
    for (int turn = 0; turn < 3; turn++) {
        put_map(&wad, "MAP01", &map, turn == 1 ? HX_WAD_HEXEN : HX_WAD_UDMF,
                turn == 0 ? "Doom" : "zdoom");
        import_written((hx_import_options){0});
        char *found = as_snapshot();
        assert_string_equal(found, expected);
        free(found);
        map.rooms[0].east.special = 13;
        map.rooms[0].east.lock = 130;
        map.rooms[3].east.special = 243;
    }
    free(expected);
    assert_string_equal(the_thing("MAP01/sector/1").lock, "blue");
    assert_string_equal(the_thing("MAP01/thing/1").lock, "blue");
    assert_int_equal(the_thing("MAP01/line/10").at.x, (4 * ROOM - 16) * HX_WAD_UNIT);
    assert_int_equal(the_thing("MAP01/line/10").at.z, -16 * HX_WAD_UNIT);
    assert_int_equal(the_thing("player").yaw, hx_angle_from_degrees(315 * HX_ONE));
    assert_true(hx_scene_sectors(scene).lines[7].blocks_bodies);
    assert_int_equal(hx_scene_settings(scene)->eye_m, 41 * HX_WAD_UNIT);
    assert_int_equal(hx_scene_settings(scene)->lantern, 0);
}

static void the_skill_chooses_the_things_of_one_player(void **state)
{
    (void)state;
    const map_sketch map = {1,
                            {{OPEN}},
                            {START,
                             {9, 10, 1, 0, 0},
                             {9, 20, 2, 0, 0},
                             {9, 30, 4, 0, 0},
                             {9, 40, EVERY_SKILL | MULTIPLAYER, 0, 0},
                             {9, -50, EVERY_SKILL, 0, 0},
                             {7777, 60, EVERY_SKILL, 0, 0}}};
    static const char *const present[] = {"E1M1/thing/2", "E1M1/thing/1", "E1M1/thing/1",
                                          "E1M1/thing/2", "E1M1/thing/3", "E1M1/thing/3"};
    for (hx_wad_layout layout = HX_WAD_DOOM; layout <= HX_WAD_UDMF; layout++) {
        for (int32_t skill = 0; skill <= HX_MAX_SKILL; skill++) {
            put_map(&wad, "e1m1", &map, layout, "doom");
            import_written((hx_import_options){.skill = skill});
            assert_int_equal(hx_scene_census(scene).threats, 1);
            assert_non_null(thing_with_id(present[skill]));
        }
    }
    assert_true(has_note("several players, are left out: 3") &&
                has_note("unknown types are left out: 1") && has_note("no sector are left out: 1"));
}

static void only_keys_weapons_and_powers_are_major_loot(void **state)
{
    (void)state;
    import_map(&(map_sketch){1,
                             {{OPEN}},
                             {START,
                              {2001, 10, 7, 0, 0},
                              {2013, 20, 7, 0, 0},
                              {2012, 30, 7, 0, 0},
                              {46, 40, 7, 0, 0},
                              {2035, 50, 7, 0, 0}}},
               HX_WAD_DOOM);
    assert_false(the_thing("MAP01/thing/1").minor || the_thing("MAP01/thing/2").minor);
    assert_true(the_thing("MAP01/thing/3").minor);
    assert_int_equal(the_thing("MAP01/thing/4").kind, HX_THING_LIGHT);
    assert_false(has_note("unknown types"));
}

static void heretic_is_told_from_doom_and_hexen_is_not_guessed_at(void **state)
{
    (void)state;
    map_sketch map = {3,
                      {{OPEN, .east = {.special = 28}}, {0}, {OPEN, .east = {.special = 105}}},
                      {START, {73, 10, 7, 0, 0}, {5, 20, 7, 0, 0}}};
    for (int told_by = 0; told_by < 3; told_by++) {
        end_lump(&wad, told_by == 2 ? "MUS_E1M1" : "DEMO1");
        put_map(&wad, "E1M1", &map, told_by == 1 ? HX_WAD_UDMF : HX_WAD_DOOM, "Heretic");
        import_written((hx_import_options){0});
        assert_string_equal(the_thing("E1M1/thing/1").lock, "green");
        assert_string_equal(the_thing("E1M1/sector/1").lock, "green");
        assert_int_equal(the_thing("E1M1/thing/2").kind, HX_THING_ACTOR);
        assert_true(the_thing("E1M1/line/7").secret);
        map.items[3] = (item){2007, 30, 7, 0, 0};
    }
    put_map(&wad, "E1M1", &map, HX_WAD_DOOM, NULL);
    import_written((hx_import_options){0});
    assert_string_equal(the_thing("E1M1/thing/2").lock, "blue");
    map.items[3].type = 8030;
    map.rooms[0].east = (room){.east = {.special = 13, .lock = 1}}.east;
    import_map(&map, HX_WAD_HEXEN);
    assert_null(thing_with_id("MAP01/thing/2"));
    assert_null(the_thing("MAP01/sector/1").lock);
    assert_true(has_note("missing: all things but the start, and all locks, since Hexen's"));
}

static void the_start_is_the_last_first_player_or_the_next_best(void **state)
{
    (void)state;
    map_sketch map = {
        2,
        {{0}, {OPEN}},
        {{2, 130, 0, 0, 0}, {11, 140, 0, 0, 0}, {1, 150, 0, 0, 0}, {1, 160, 0, 0, 0}}};
    for (int last = 3; last >= 0; last--) {
        import_map(&map, HX_WAD_DOOM);
        assert_int_equal(the_thing("player").at.x, map.items[last].x * HX_WAD_UNIT);
        assert_int_equal(has_note("no start for player 1"), last < 2);
        map.items[last].type = 0;
    }
    import_map(&map, HX_WAD_DOOM);
    assert_true(has_note("stands in sector 1") && the_thing("player").at.x > ROOM * HX_WAD_UNIT);
}

static void doors_are_known_by_their_specials(void **state)
{
    (void)state;
    static const struct {
        int32_t special, tag;
        bool opens;
        const char *lock;
    } cases[] = {{0, 0, false, NULL},      {1, 0, true, NULL},       {33, 0, true, "red"},
                 {103, 5, true, NULL},     {103, 6, false, NULL},    {103, 0, false, NULL},
                 {137, 5, true, "yellow"}, {3, 5, false, NULL},      {0x3C07, 0, true, NULL},
                 {0x3C62, 5, false, NULL}, {0x3942, 5, true, "blue"}};
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        import_map(&(map_sketch){3,
                                 {{OPEN, .east = {.special = cases[i].special, cases[i].tag}},
                                  {.tag = 5},
                                  {.ceiling = 100}},
                                 {START}},
                   HX_WAD_DOOM);
        assert_int_equal(sector_numbered(1).ceiling_m, cases[i].opens ? 96 * HX_WAD_UNIT : 0);
        assert_int_equal(thing_with_id("MAP01/sector/1") != NULL, cases[i].opens);
        const char *lock = cases[i].opens ? the_thing("MAP01/sector/1").lock : NULL;
        assert_string_equal(lock != NULL ? lock : "", cases[i].lock != NULL ? cases[i].lock : "");
    }
}

static void lifts_and_stairs_say_how_far_they_go(void **state)
{
    (void)state;
    import_map(
        &(map_sketch){
            3, {{-8, ROOM, .east = {.special = 62, 1}}, {64, ROOM, .tag = 1}, {64, OPEN}}, {START}},
        HX_WAD_DOOM);
    assert_int_equal(sector_numbered(1).sinks_m, 72 * HX_WAD_UNIT);
    assert_int_equal(sector_numbered(2).sinks_m, 0);
    import_map(&(map_sketch){4,
                             {{OPEN, .east = {.special = 7, 1}}, {OPEN, .tag = 1}, {OPEN}, {OPEN}},
                             {START}},
               HX_WAD_DOOM);
    for (size_t step = 0; step < 4; step++) {
        assert_int_equal(sector_numbered(step).rises_m, step * 8 * HX_WAD_UNIT);
    }
}

static void what_is_sealed_or_behind_a_secret_is_secret(void **state)
{
    (void)state;
    map_sketch map = {6,
                      {{OPEN}, {OPEN, .special = 9}, {OPEN}, {0}, {OPEN}, {OPEN, .tag = 3}},
                      {START,
                       {9, 200, 7, 0, 0},
                       {9, 300, 7, 0, 0},
                       {9, 600, 7, 0, 0},
                       {9, 20, 7, 0, 0},
                       {14, 700, 0, 0, 0}}};
    import_map(&map, HX_WAD_DOOM);
    assert_true(the_thing("MAP01/thing/1").secret && the_thing("MAP01/thing/2").secret &&
                the_thing("MAP01/thing/3").secret);
    assert_false(the_thing("MAP01/thing/4").secret);

    map.rooms[2].east.special = 11;
    import_map(&map, HX_WAD_DOOM);
    assert_true(the_thing("MAP01/thing/1").secret && the_thing("MAP01/thing/3").secret);
    assert_false(the_thing("MAP01/thing/2").secret);

    map.rooms[0].east.special = 97;
    map.rooms[0].east.tag = 3;
    import_map(&map, HX_WAD_DOOM);
    assert_false(the_thing("MAP01/thing/3").secret);
    assert_int_equal(hx_scene_sectors(scene).lines[1].arrival_m[0], 700 * HX_WAD_UNIT);
}

static void a_hexen_teleporter_goes_by_a_things_id_or_a_sectors_tag(void **state)
{
    (void)state;
    import_map(&(map_sketch){2,
                             {{OPEN, .east = {.special = 70, 4}}, {OPEN}},
                             {START, {14, 200, 0, 0, 4}, {14, 220, 0, 0, 5}}},
               HX_WAD_HEXEN);
    assert_true(hx_scene_sectors(scene).lines[1].teleports);
    assert_int_equal(hx_scene_sectors(scene).lines[1].arrival_m[0], 200 * HX_WAD_UNIT);
    import_map(
        &(map_sketch){2,
                      {{OPEN, .east = {.special = 70, .second_argument = 9}}, {OPEN, .tag = 9}},
                      {START, {14, 30, 0, 0, 9}, {14, 220, 0, 0, 0}}},
        HX_WAD_HEXEN);
    assert_int_equal(hx_scene_sectors(scene).lines[1].arrival_m[0], 220 * HX_WAD_UNIT);
}

static void maps_are_listed_once_and_chosen_in_any_case(void **state)
{
    (void)state;
    put_map(&wad, "MAP07", &(map_sketch){1, {{OPEN}}, {START}}, HX_WAD_DOOM, NULL);
    put_map(&wad, "MAP02", &(map_sketch){2, {{OPEN}, {OPEN}}, {START}}, HX_WAD_UDMF, "zdoom");
    put_map(&wad, "MAP07", &(map_sketch){3, {{OPEN}, {OPEN}, {OPEN}}, {START}}, HX_WAD_HEXEN, NULL);
    import_written((hx_import_options){0});
    assert_int_equal(hx_scene_sectors(scene).sector_count, 3);
    assert_ok(import_part(file.size, (hx_import_options){.map = "map02"}), err);
    assert_int_equal(hx_scene_sectors(scene).sector_count, 2);
    assert_int_equal(import_part(file.size, (hx_import_options){.map = "E1M1"}), HX_ERROR_USAGE);
    assert_string_equal(err.message, "a.wad: no map \"E1M1\"; it holds MAP07 MAP02");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WAD_TEST(every_layout_gives_one_scene),
        WAD_TEST(the_skill_chooses_the_things_of_one_player),
        WAD_TEST(only_keys_weapons_and_powers_are_major_loot),
        WAD_TEST(heretic_is_told_from_doom_and_hexen_is_not_guessed_at),
        WAD_TEST(the_start_is_the_last_first_player_or_the_next_best),
        WAD_TEST(doors_are_known_by_their_specials),
        WAD_TEST(lifts_and_stairs_say_how_far_they_go),
        WAD_TEST(what_is_sealed_or_behind_a_secret_is_secret),
        WAD_TEST(a_hexen_teleporter_goes_by_a_things_id_or_a_sectors_tag),
        WAD_TEST(maps_are_listed_once_and_chosen_in_any_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
