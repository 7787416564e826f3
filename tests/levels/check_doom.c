/* Checks WADs against tables of their true contents; docs/doom.md describes them.
 * Usage: check_doom LEVELS */
#include "cmd/os/input.h"
#include "formats/import/wad/build.h"
#include "formats/import/wad/kinds.h"
#include "formats/read.h"
#include "render/color/srgb.h"
#include "tests/levels/table.h"

typedef struct opened_wad {
    char path[LINE_SIZE];
    hx_input input;
    hx_file file;
    hx_archive archive, none;
    hx_wad_gallery gallery;
} opened_wad;

static opened_wad wad;
static hx_error err;
static int freedoom_maps, readable_starts;

static void close_wad(void)
{
    hx_wad_gallery_release(&wad.gallery);
    hx_archive_release(&wad.archive);
    hx_input_release(&wad.input);
}

static bool is_debians(const char *name)
{
    return strncmp(name, "debian:", 7) == 0;
}

static void open_wad(const char *name)
{
    char path[LINE_SIZE];
    if (is_debians(name)) {
        (void)snprintf(path, sizeof path, "/usr/share/games/doom%s", strrchr(name, '/'));
    } else {
        (void)snprintf(path, sizeof path, "%s/work/levels/%s", scratch->root, name);
    }
    if (strcmp(path, wad.path) == 0) {
        return;
    }
    close_wad();
    wad = (opened_wad){.gallery.archives = {&wad.archive, &wad.none}};
    assert_ok(hx_input_read(path, HX_INPUT_REGULAR, &wad.input, &err), err);
    wad.file = (hx_file){wad.path, {wad.input.data, wad.input.size}};
    assert_ok(hx_archive_open(&wad.archive, &wad.file, &err), err);
    assert_ok(hx_wad_gallery_open(&wad.gallery, &err), err);
    memcpy(wad.path, path, sizeof path);
}

static void assert_length(const truth_row *row, const char *column, hx_fixed found)
{
    int64_t wanted = 0;
    assert_true(hx_parse_decimal(text_of(row, column), HX_WAD_UNIT, &wanted));
    if (llabs(found - wanted) > HX_WAD_UNIT / 32) {
        fail_msg("%s is %g, not %s", column, (double)found / HX_WAD_UNIT, text_of(row, column));
    }
}

static bool is_for_doom(const truth_row *row)
{
    return strcmp(text_of(row, "monsters"), "-") != 0;
}

static void check_counts(const truth_row *row, const hx_wad_level *level)
{
    int64_t monsters = 0, keys = 0, starts = 0;
    for (size_t i = 0; i < level->things.count; i++) {
        const hx_wad_kind *kind = hx_wad_kind_of(HX_WAD_FOR_DOOM, level->things.items[i].type);
        monsters += kind != NULL && kind->thing_class == HX_WAD_MONSTER;
        keys += kind != NULL && kind->opens != HX_WAD_UNLOCKED;
        starts += level->things.items[i].type == 1;
    }
    static const char *const layouts[] = {"doom", "hexen", "udmf"};
    assert_memory_equal(text_of(row, "format"), layouts[level->layout], 4);
    assert_column(row, "sidedefs", (int64_t)level->sides.count);
    assert_column(row, "vertices", (int64_t)level->vertices.count);
    assert_column(row, "things", (int64_t)level->things.count);
    if (is_for_doom(row)) {
        assert_column(row, "monsters", monsters);
        assert_column(row, "keys", keys);
    }
    assert_column(row, "p1_starts", starts);
}

static void check_extent(const truth_row *row, const hx_wad_level *level, hx_sector_plan plan)
{
    static const char *const columns[2][3] = {{"min_x", "min_y", "min_floor"},
                                              {"max_x", "max_y", "max_ceiling"}};
    hx_vec3 low = {{INT32_MAX, INT32_MAX, INT32_MAX}}, high = {{INT32_MIN, INT32_MIN, INT32_MIN}};
    for (size_t i = 0; i < 2 * plan.line_count; i++) {
        const hx_line *line = &plan.lines[i / 2];
        const size_t axis = i % 2;
        low.axis[axis] = hx_min(low.axis[axis], hx_min(line->from_m[axis], line->to_m[axis]));
        high.axis[axis] = hx_max(high.axis[axis], hx_max(line->from_m[axis], line->to_m[axis]));
    }
    for (size_t i = 0; i < plan.sector_count; i++) {
        low.z = hx_min(low.z, plan.sectors[i].floor_m);
        high.z = hx_max(high.z, level->sectors.items[i].ceiling);
    }
    for (int axis = 0; axis < 3; axis++) {
        assert_length(row, columns[0][axis], low.axis[axis]);
        assert_length(row, columns[1][axis], high.axis[axis]);
    }
}

static void check_player(const truth_row *row, const hx_scene *scene)
{
    const hx_pose pose = hx_scene_pose(scene, (hx_time){0, 1});
    /* The table counts a start that is on a line to the sector east of it. */
    const int32_t sector = hx_scene_sector_at(scene, pose.at.x + HX_WAD_UNIT / 16, pose.at.y);
    assert_length(row, "p1_x", pose.at.x);
    assert_length(row, "p1_y", pose.at.y);
    assert_length(row, "p1_floor", pose.at.z);
    assert_column(row, "p1_sector", sector);
    assert_length(row, "p1_ceiling", hx_scene_sectors(scene).sectors[sector].ceiling_m);
    const hx_angle sum =
        pose.yaw + hx_angle_from_degrees((hx_fixed)number_of(row, "p1_angle") * HX_ONE);
    assert_in_range(sum, HX_QUARTER_TURN - 2, HX_QUARTER_TURN + 2);
}

static void check_picture(const truth_row *row)
{
    char options[64];
    (void)snprintf(options, sizeof options, "--report --map '%s'", text_of(row, "map"));
    run(options, wad.path, "", 0);
    json_t *report = json_loads(scratch->out, 0, NULL);
    double share = 0, luminance = 0;
    int dropped = 0;
    assert_int_equal(json_unpack(report, "{s:[{s:F, s:F, s:i}]}", "frames", "floor_share", &share,
                                 "mean_luminance", &luminance, "dropped_marks", &dropped),
                     0);
    json_decref(report);
    assert_true(luminance > 0.004);
    assert_int_equal(dropped, 0);
    freedoom_maps += is_debians(text_of(row, "path"));
    readable_starts += is_debians(text_of(row, "path")) && share >= 0.35;
}

static void a_map_matches_its_row(void **state)
{
    const truth_row *row = *state;
    const char *name = text_of(row, "map");
    open_wad(text_of(row, "path"));
    hx_scene *scene = NULL;
    assert_ok(hx_read_scene_with(&wad.file, &(hx_import_options){.map = name}, NULL, &scene, &err),
              err);
    size_t map = 0;
    while (strcmp(wad.archive.lumps[wad.archive.maps.items[map]].name.text, name) != 0) {
        map++;
    }
    hx_wad_level level = {0};
    assert_ok(hx_wad_read_level(&wad.archive, map, &level, &err), err);
    const hx_sector_plan plan = hx_scene_sectors(scene);
    assert_column(row, "sectors", (int64_t)plan.sector_count);
    assert_column(row, "linedefs", (int64_t)plan.line_count);
    if (is_for_doom(row)) {
        assert_column(row, "exit_lines", (int64_t)hx_scene_census(scene).things[HX_THING_EXIT]);
    }
    check_counts(row, &level);
    check_extent(row, &level, plan);
    if (number_of(row, "p1_starts") > 0) {
        check_player(row, scene);
    }
    hx_wad_level_release(&level);
    hx_scene_destroy(scene);
    check_picture(row);
}

static void a_picture_has_its_mean_colour(void **state)
{
    const truth_row *row = *state;
    open_wad(text_of(row, "source"));
    hx_wad_picture picture;
    const bool flat = strcmp(text_of(row, "kind"), "flat") == 0;
    assert_ok(hx_wad_decode(&wad.gallery, text_of(row, "name"), flat, &picture, &err), err);
    static const char *const columns[] = {"mean_r", "mean_g", "mean_b"};
    for (int channel = 0; channel < 3; channel++) {
        int64_t count = 0, sum = 0;
        for (int32_t i = 0; i < picture.width * picture.height; i++) {
            count += picture.pixels[i] != 0;
            sum += hx_rgb_channel(wad.gallery.palette[picture.pixels[i]], channel);
        }
        assert_column(row, "opaque_pixels", count);
        assert_true(2 * llabs(sum - number_of(row, columns[channel]) * count) <= count);
    }
}

static void most_of_freedooms_starts_pass_the_contrast_floor(void **state)
{
    (void)state;
    print_message("%d of %d starts pass\n", readable_starts, freedoom_maps);
    assert_true(4 * readable_starts >= 3 * freedoom_maps);
}

int main(int count, char **arguments)
{
    if (count < 2 || arguments[1][0] == '\0') {
        (void)fputs("usage: make test-levels LEVELS=DIR\n", stderr);
        return 2;
    }
    const struct CMUnitTest totals[] = {
        cmocka_unit_test(most_of_freedooms_starts_pass_the_contrast_floor)};
    scratch = hx_scratch_create();
    int failures = !link_folder(arguments[1], "levels");
    if (failures == 0) {
        failures +=
            check_table("levels/wad-colour-truth.tsv", "name", a_picture_has_its_mean_colour);
        failures += check_table("levels/wad-truth.tsv", "map", a_map_matches_its_row);
        failures += cmocka_run_group_tests(totals, NULL, NULL);
    }
    close_wad();
    hx_scratch_destroy(scratch);
    return failures > 0;
}
