/* Damaged files. */
#include "tests/wad/fixture.h"

#include "render/base/hash.h"

static const map_sketch sample = {
    4,
    {{OPEN, .east = {.special = 1}},
     {.east = {.special = 97, 2}},
     {8, 200, .east = {.special = 7, 2, .middle = "BARS"}, .ceiling_flat = "F_SKY1"},
     {OPEN, .tag = 2, .east = {.special = 11}}},
    {START, {14, 400, 0, 0, 0}, {3001, 300, EVERY_SKILL, 0, 0}}};

static void write_sample(hx_wad_layout layout)
{
    put_map(&wad, "MAP01", &sample, layout, "doom");
    put_art(&wad);
    finish_file();
}

static void assert_refused(hx_status status, const char *message)
{
    assert_int_equal(import_part(file.size, (hx_import_options){0}), status);
    if (strncmp(err.message, "a.wad: ", 7) != 0 || strstr(err.message, message) == NULL) {
        fail_msg("%s", err.message);
    }
}

static uint8_t *entry_of(const char *name)
{
    uint8_t *entry = file.data + hx_wad_u32(file.data + 8);
    while (strncmp((char *)entry + 8, name, HX_WAD_NAME_BYTES) != 0) {
        entry += 16;
    }
    return entry;
}

static void overwrite(uint8_t *place, uint32_t value, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        place[i] = (uint8_t)(value >> 8 * i);
    }
}

static void a_damaged_lump_is_named_with_its_offset(void **state)
{
    (void)state;
    static const struct {
        const char *lump;
        size_t offset, size;
        uint32_t value;
        hx_status status;
        const char *message;
    } cases[] = {
        {"PNAMES", 0, 4, 0x7FFFFFFF, HX_ERROR_SYNTAX, "cannot hold a count and 2147483647 entries"},
        {"TEXTURE1", 0, 4, 0xFFFFFFFF, HX_ERROR_SYNTAX, "cannot hold a count"},
        {"TEXTURE1", 4, 4, 120, HX_ERROR_SYNTAX, "texture 0 lies past the lump's end"},
        {"TEXTURE1", 28, 2, 30000, HX_ERROR_LIMIT, "30000 by 128 is past the limit"},
        {"PRED", 0, 2, 60000, HX_ERROR_SYNTAX, "cannot hold 60000 columns"},
    };
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        write_sample(HX_WAD_DOOM);
        const size_t offset = hx_wad_u32(entry_of(cases[i].lump)) + cases[i].offset;
        overwrite(file.data + offset, cases[i].value, cases[i].size);
        assert_refused(cases[i].status, cases[i].message);
        char place[64];
        (void)snprintf(place, sizeof place, "%s at byte %zu: ", cases[i].lump, offset);
        assert_refused(cases[i].status, place);
    }
}

static void a_damaged_directory_is_refused(void **state)
{
    (void)state;
    write_sample(HX_WAD_DOOM);
    overwrite(entry_of("PRED") + 4, 600, 4);
    assert_refused(HX_ERROR_SYNTAX, "a column runs past the patch's end");
    overwrite(entry_of("SECTORS") + 8, 'L' | 'E' << 8 | 'A' << 16 | 'F' << 24, 4);
    overwrite(entry_of("LEAFORS") + 12, 'S', 4);
    assert_refused(HX_ERROR_UNSUPPORTED, "Doom 64");
    overwrite(entry_of("LEAFS") + 8, 'X', 1);
    assert_refused(HX_ERROR_SYNTAX, "MAP01 at byte 12: the map has no SECTORS lump");
    overwrite(entry_of("THINGS") + 4, 29, 4);
    assert_refused(HX_ERROR_SYNTAX, "THINGS at byte 12: its 29 bytes are not a whole number");
    overwrite(entry_of("THINGS") + 8, 'X', 1);
    assert_refused(HX_ERROR_INVALID, "starts a map");
    overwrite(entry_of("XHINGS") + 4, 0xFFFFFFF0, 4);
    assert_refused(HX_ERROR_SYNTAX, "XHINGS at byte 12: its 4294967280 bytes run past the end");
    overwrite(file.data + 4, 0x7FFFFFFF, 4);
    assert_refused(HX_ERROR_SYNTAX, "the directory of 2147483647 lumps");
    overwrite(file.data, 'W' | 'A' << 8 | 'D' << 16 | '3' << 24, 4);
    assert_refused(HX_ERROR_UNSUPPORTED, "Half-Life");
}

static void bad_text_is_refused_with_its_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"vertex {\nx = 1 y = 2; }", "TEXTMAP at byte 27: line 2: expected \";\""},
        {"vertex { x = 1;", "expected \"key = value;\" or \"}\""},
        {"\n\nthing { x = \"oh; }", "line 3: this quotation mark is never closed"},
        {"vertex { x = 1e9; }", "\"x\" is a number within 32768 of zero"},
        {"vertex { x = ; }", "\"x\" has no value"},
        {"}", "expected"},
        {"/* nothing", "needs a sector"},
    };
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        end_lump(&wad, "MAP01");
        put_text(&wad, "%s", cases[i][0]);
        end_lump(&wad, "TEXTMAP");
        finish_file();
        assert_refused(i == 3 || i == 6 ? HX_ERROR_INVALID : HX_ERROR_SYNTAX, cases[i][1]);
    }
}

static void a_line_that_names_what_is_not_there_is_left_out(void **state)
{
    (void)state;
    write_sample(HX_WAD_DOOM);
    uint8_t *lines = file.data + hx_wad_u32(entry_of("LINEDEFS"));
    overwrite(lines + 2 * 14, 5000, 2);
    overwrite(lines + 5 * 14 + 10, 5000, 2);
    assert_ok(import_part(file.size, (hx_import_options){0}), err);
    assert_true(has_note("left out: 2, from line 2"));
}

/* Each column of its one patch is the same long run of posts. */
static void a_small_file_cannot_ask_for_endless_painting(void **state)
{
    (void)state;
    put_map(&wad, "MAP01", &sample, HX_WAD_DOOM, NULL);
    put_art(&wad);
    PUT(&wad, 4, 1, 8);
    put_name(&wad.content, "WALL");
    PUT(&wad, 2, 0, 0, ROOM, 1, 0, 0, 5000);
    for (int i = 0; i < 5000; i++) {
        PUT(&wad, 2, 0, 0, 0, 0, 0);
    }
    end_lump(&wad, "TEXTURE1");
    PUT(&wad, 2, ROOM, 1, 0, 0);
    for (int x = 0; x < ROOM; x++) {
        PUT(&wad, 4, 8 + 4 * ROOM);
    }
    for (int i = 0; i < 200 * 254; i++) {
        PUT(&wad, 1, 250);
    }
    PUT(&wad, 1, 255);
    end_lump(&wad, "PRED");
    finish_file();
    assert_refused(HX_ERROR_LIMIT, "pixels to paint");
}

static void any_damage_gives_a_scene_or_a_message(void **state)
{
    (void)state;
    uint32_t seed = 7;
    int refused = 0;
    for (int turn = 0; turn < 450; turn++) {
        write_sample((hx_wad_layout)(turn % 3));
        const int32_t end = (int32_t)(turn % 2 == 0 ? hx_wad_u32(entry_of("PLAYPAL")) : file.size);
        for (int i = 0; i < 1 + turn % 7; i++) {
            file.data[hx_random_between(&seed, 4, end - 1)] =
                (uint8_t)hx_random_between(&seed, 0, 255);
        }
        const size_t size = turn % 50 == 0 ? (size_t)turn / 20 : file.size;
        if (import_part(size, (hx_import_options){0}) != HX_OK) {
            assert_memory_equal(err.message, "a.wad: ", 7);
            refused++;
        }
    }
    assert_in_range(refused, 50, 400);
}

static void a_caller_cannot_ask_for_a_skill_that_there_is_not(void **state)
{
    (void)state;
    write_sample(HX_WAD_DOOM);
    assert_int_equal(import_part(file.size, (hx_import_options){.skill = 40}), HX_ERROR_USAGE);
    assert_string_equal(err.message, "a.wad: the skill is from 1 to 5, not 40");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WAD_TEST(a_damaged_lump_is_named_with_its_offset),
        WAD_TEST(a_damaged_directory_is_refused),
        WAD_TEST(bad_text_is_refused_with_its_line),
        WAD_TEST(a_line_that_names_what_is_not_there_is_left_out),
        WAD_TEST(a_small_file_cannot_ask_for_endless_painting),
        WAD_TEST(any_damage_gives_a_scene_or_a_message),
        WAD_TEST(a_caller_cannot_ask_for_a_skill_that_there_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
