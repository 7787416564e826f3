/* Files that are padded out, or are too large, are refused by what is counted before they are read.
 */
#include "formats/buffer.h"
#include "formats/io/tally.h"
#include "formats/maps.h"
#include "render/base/hash.h"
#include "tests/import/plan_fixture.h"

enum { MIB = 1 << 20, TEXT_LINES = 2000000, TREE_LINES = 16000000 };

/* `head`, and then one byte over and over. */
static hx_buffer padded(const char *head, int filler, size_t count)
{
    const hx_bytes start = bytes_of(head);
    uint8_t *data = hx_allocate(NULL, start.size + count, 1);
    memcpy(data, start.data, start.size);
    memset(data + start.size, filler, count);
    return (hx_buffer){data, start.size + count, start.size + count};
}

static void assert_too_large(const char *name, hx_bytes bytes, const char *cause)
{
    hx_scene *scene = NULL;
    hx_error err = {.message = "a scene"};
    const hx_status status = hx_read_scene(&(hx_file){name, bytes}, NULL, &scene, &err);
    assert_error(&err, name, cause);
    assert_int_equal(status, HX_ERROR_LIMIT);
}

static void lines_are_counted_whatever_ends_them(void **state)
{
    (void)state;
    static const char *const ends[] = {"\n", "\r\n", "a\r"};
    uint32_t dice = 1;
    draft text = {0};
    for (size_t lines = 1; lines <= 300; lines++) {
        append(&text, "a", hx_random_between(&dice, 1, 3));
        assert_int_equal(hx_tally_lines(bytes_of(text.items), SIZE_MAX), lines);
        append(&text, ends[hx_random_between(&dice, 0, 2)], 1);
        assert_int_equal(hx_tally_lines(bytes_of(text.items), SIZE_MAX), lines);
    }
    hx_release(NULL, text.items);
}

static void text_maps_have_a_limit_of_lines_and_bytes(void **state)
{
    (void)state;
    static const char *const names[] = {"a.cub", "a.map", "a.sok", "a.txt", "a.grid"};
    hx_buffer files[] = {padded(";", '\n', TEXT_LINES + 1), padded(";", ' ', (size_t)32 * MIB)};
    for (size_t i = 0; i < HX_COUNT(files); i++) {
        for (size_t j = 0; j < HX_COUNT(names); j++) {
            assert_too_large(names[j], hx_buffer_bytes(&files[i]), "32 MiB and 2000000 lines");
        }
        hx_map_names maps = {0};
        assert_int_equal(hx_list_maps(&(hx_file){"a.sok", hx_buffer_bytes(&files[i])}, &maps, NULL),
                         HX_ERROR_LIMIT);
        hx_buffer_release(&files[i]);
    }
    hx_buffer longest = padded("#.#", '\n', TEXT_LINES);
    assert_imports_as(&(folder){.files = {{"a.grid", hx_buffer_bytes(&longest)}}}, "#.#|", NULL);
    hx_buffer_release(&longest);
}

static void trees_have_a_limit_of_lines(void **state)
{
    (void)state;
    static const char *const files[][2] = {
        {"a.snap", "hexrender: 1\n"}, {"a.snap", "{"}, {"a.tmx", "<map>"}};
    for (size_t i = 0; i < HX_COUNT(files); i++) {
        hx_buffer bytes = padded(files[i][1], '\r', TREE_LINES + 1);
        assert_too_large(files[i][0], hx_buffer_bytes(&bytes), "16000000 values or lines");
        hx_buffer_release(&bytes);
    }
}

static void a_wide_row_is_refused_at_its_line(void **state)
{
    (void)state;
    hx_buffer bytes = padded("#@$.#\n", '#', HX_MAX_WORLD_SIDE + 1);
    assert_too_large("a.sok", hx_buffer_bytes(&bytes), "a.sok:2: a map has at most");
    hx_buffer_release(&bytes);
}

/* The second start would be found as the first row was built. */
static void things_are_counted_before_the_world_is_built(void **state)
{
    (void)state;
    draft text = {0};
    append(&text, "@@\n", 1);
    for (int row = 0; row < 101; row++) {
        append(&text, "$", 1000);
        append(&text, "\n", 1);
    }
    assert_too_large("a.grid", bytes_of(text.items), ":102:1: a scene holds at most 100000 things");
    hx_release(NULL, text.items);
}

/* No layer could be decoded. */
static void cells_are_counted_before_any_is_decoded(void **state)
{
    (void)state;
    draft text = {0};
    append(&text, "<map width='4096' height='4096' tilewidth='8' tileheight='8'>", 1);
    append(&text, "<layer/>", 5);
    append(&text, "</map>", 1);
    assert_too_large("a.tmx", bytes_of(text.items), "67108864 cells");
    hx_release(NULL, text.items);
}

static void the_last_file_that_a_map_names_counts_too(void **state)
{
    (void)state;
    const size_t size = (size_t)256 * MIB + 1;
    uint8_t *unread = hx_allocate(NULL, size, 1);
    folder level = {.files = {TEXT_FILE("a.tmx", "<map width='1' height='1' tilewidth='8' "
                                                 "tileheight='8'><tileset source='b'/></map>"),
                              {"b", {unread, size}}}};
    assert_level_refused(&level, HX_ERROR_LIMIT, "a.tmx:", "256 MiB of them");
    hx_release(NULL, unread);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_are_counted_whatever_ends_them),
        cmocka_unit_test(text_maps_have_a_limit_of_lines_and_bytes),
        cmocka_unit_test(trees_have_a_limit_of_lines),
        cmocka_unit_test(a_wide_row_is_refused_at_its_line),
        cmocka_unit_test(things_are_counted_before_the_world_is_built),
        cmocka_unit_test(cells_are_counted_before_any_is_decoded),
        cmocka_unit_test(the_last_file_that_a_map_names_counts_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
