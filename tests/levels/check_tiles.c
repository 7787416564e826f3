/* Checks other people's Tiled maps against a table of their layers, and that their text grids draw.
 * Usage: check_tiles LEVELS */
#include "formats/import/tiled/map.h"
#include "render/base/fixed.h"
#include "tests/levels/table.h"

static void path_of_layer(const hx_tiled_map *map, const hx_tiled_layer *layer, char *path)
{
    (void)snprintf(path, LINE_SIZE, "%s", layer->name);
    while (layer->group >= 0) {
        char inner[LINE_SIZE];
        memcpy(inner, path, LINE_SIZE);
        layer = &map->layers.items[layer->group];
        (void)snprintf(path, LINE_SIZE, "%.100s/%.1000s", layer->name, inner);
    }
}

static void check_cells(const truth_row *row, const hx_tiled_map *map, int32_t layer)
{
    int64_t count = 0, flipped = 0, sum = 0;
    hx_tile_area used = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (const hx_tile_patch *patch = map->patches.items;
         patch < map->patches.items + map->patches.count; patch++) {
        hx_gids gids = {0};
        assert_int_equal(hx_tiled_decode_patch(patch, &gids, NULL), HX_OK);
        const int32_t width = patch->area.right - patch->area.left;
        for (int32_t i = 0;
             patch->layer == layer && i < width * (patch->area.bottom - patch->area.top); i++) {
            const int32_t x = patch->area.left + i % width, y = patch->area.top + i / width;
            if ((gids.items[i] & HX_GID_MASK) != 0) {
                count++;
                flipped += gids.items[i] > HX_GID_MASK;
                sum += gids.items[i] & HX_GID_MASK;
                used = (hx_tile_area){hx_min(used.left, x), hx_min(used.top, y),
                                      hx_max(used.right, x), hx_max(used.bottom, y)};
            }
        }
        hx_release(NULL, gids.items);
    }
    assert_column(row, "nonzero_tiles_or_objects", count);
    assert_column(row, "flipped_tiles", flipped);
    assert_column(row, "gid_sum", sum);
    if (count > 0) {
        assert_column(row, "min_x", used.left);
        assert_column(row, "min_y", used.top);
        assert_column(row, "max_x", used.right);
        assert_column(row, "max_y", used.bottom);
    }
}

static void check_layer(const truth_row *row, const hx_tiled_map *map)
{
    static const char *const kinds[] = {"tiles", "objects", "image", "group"};
    for (size_t i = 0; i < map->layers.count; i++) {
        const hx_tiled_layer *layer = &map->layers.items[i];
        char path[LINE_SIZE];
        path_of_layer(map, layer, path);
        if (strcmp(path, text_of(row, "layer")) != 0) {
            continue;
        }
        assert_string_equal(kinds[layer->kind], text_of(row, "kind"));
        assert_column(row, "visible", layer->visible);
        int64_t objects = 0;
        for (size_t j = 0; j < map->objects.count; j++) {
            objects += (size_t)map->objects.items[j].layer == i;
        }
        if (layer->kind == HX_TILE_LAYER) {
            check_cells(row, map, (int32_t)i);
        } else {
            assert_column(row, "nonzero_tiles_or_objects", objects);
        }
        return;
    }
    assert_string_equal(text_of(row, "kind"), "none");
    assert_int_equal(map->layers.count, 0);
}

static void a_layer_matches_its_row(void **state)
{
    static char drawn[LINE_SIZE];
    const truth_row *row = *state;
    char name[LINE_SIZE];
    (void)snprintf(name, sizeof name, "levels/%s", text_of(row, "path"));
    const bool is_square = strcmp(text_of(row, "orientation"), "orthogonal") == 0;
    if (!is_square || strcmp(text_of(row, "tiled_1.8.2_check"), "agrees") != 0) {
        run("--hash", name, "", 2);
        assert_non_null(
            strstr(scratch->err, is_square ? "layer's type" : text_of(row, "orientation")));
        return;
    }
    size_t size = 0;
    char *content = hx_scratch_read(scratch, name, &size);
    hx_error err;
    const hx_import request = {.file = &(hx_file){name, {(uint8_t *)content, size}}};
    hx_tiled_map map = {.request = &request, .err = &err};
    assert_ok(hx_tiled_read(&map), err);
    assert_column(row, "width", map.width);
    assert_column(row, "height", map.height);
    assert_column(row, "tilewidth", map.tile_width);
    assert_column(row, "tileheight", map.tile_height);
    assert_column(row, "infinite", map.infinite);
    check_layer(row, &map);
    hx_tiled_release(&map);
    free(content);
    if (strcmp(drawn, name) != 0) {
        memcpy(drawn, name, sizeof drawn);
        run("--hash", name, "", 0);
    }
}

/* Each file that is not a licence is found, and draws the same once it is converted. */
static void the_grids_render(void **state)
{
    (void)state;
    static const char script[] =
        "find levels/grid/ -type f ! -name 'UPSTREAM*' | LC_ALL=C sort > wanted && "
        "hexrender levels/grid/ --hash > hashes && cut -c19- hashes | diff wanted - >&2 && "
        "while read -r hash file; do hexrender convert --force \"$file\" a.snapb && "
        "test \"$(hexrender a.snapb --hash)\" = \"$hash  a.snapb\" || exit; done < hashes";
    if (hx_scratch_run(scratch, script) != 0) {
        fail_msg("%s", scratch->err);
    }
}

int main(int count, char **arguments)
{
    scratch = hx_scratch_create();
    const struct CMUnitTest grids[] = {cmocka_unit_test(the_grids_render)};
    const bool passed =
        count > 1 && link_folder(arguments[1], "levels") &&
        check_table("levels/tiled-truth.tsv", "path", a_layer_matches_its_row) == 0 &&
        cmocka_run_group_tests(grids, NULL, NULL) == 0;
    hx_scratch_destroy(scratch);
    return !passed;
}
