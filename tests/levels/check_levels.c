/* Checks other people's files against a table of their true contents; docs/vox.md describes it.
 * Usage: check_levels LEVELS [EXAMPLES] */
#include <glob.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "formats/read.h"
#include "formats/text.h"
#include "render/base/box.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

enum { MAX_FIELDS = 64, MAX_TESTS = 1024, LINE_SIZE = 4096 };

/* Its "work" folder holds `levels` and `examples`, as links to the folders that were given. */
static hx_scratch *scratch;
static const char *column_names[MAX_FIELDS + 1];

typedef struct truth_row {
    const char *fields[MAX_FIELDS + 1];
} truth_row;

static void split_fields(char *line, const char **fields)
{
    char *rest = NULL;
    for (int i = 0; i < MAX_FIELDS; i++) {
        fields[i] = strtok_r(i == 0 ? line : NULL, "\t", &rest);
    }
}

static const char *text_of(const truth_row *row, const char *column)
{
    const int32_t index = hx_find_word(column_names, column);
    if (index < 0 || row->fields[index] == NULL) {
        fail_msg("the table lacks a value for %s", column);
        return "";
    }
    return row->fields[index];
}

static int64_t number_of(const truth_row *row, const char *column)
{
    int64_t number = 0;
    assert_true(hx_parse_integer(text_of(row, column), &number));
    return number;
}

static void assert_column(const truth_row *row, const char *column, int64_t found)
{
    if (found != number_of(row, column)) {
        fail_msg("%s is %lld, and should be %s", column, (long long)found, text_of(row, column));
    }
}

static const char *const size_columns[] = {"size_x", "size_y", "size_z"};

/* Returns whether any voxel is opaque. */
static bool check_voxels(const truth_row *row, const hx_scene *scene)
{
    static const char *const min_columns[] = {"min_x", "min_y", "min_z"};
    static const char *const offset_columns[] = {"sum_dx", "sum_dy", "sum_dz"};
    static const char *const color_columns[] = {"sum_r", "sum_g", "sum_b"};
    size_t material_count = 0;
    const hx_material *materials = hx_scene_materials(scene, &material_count);
    const hx_box bounds = hx_scene_world_shape(scene)->bounds;

    int64_t count = 0, offsets[3] = {0}, colors[3] = {0};
    bool opaque = false;
    hx_ivec3 voxel = bounds.from;
    for (bool more = !hx_box_is_empty(bounds); more; more = hx_box_next(bounds, &voxel)) {
        const hx_material_id material = hx_scene_voxel(scene, voxel);
        if (material != HX_AIR) {
            const hx_rgb color = hx_rgb_from_linear(materials[material].reflectance);
            count++;
            opaque |= (materials[material].blocks & HX_BLOCKS_SIGHT) != 0;
            for (int i = 0; i < 3; i++) {
                offsets[i] += voxel.axis[i] - bounds.from.axis[i];
                colors[i] += color >> (16 - 8 * i) & 255;
            }
        }
    }
    assert_column(row, "distinct_voxels", count);
    for (int i = 0; i < 3; i++) {
        assert_column(row, size_columns[i], hx_box_size(bounds).axis[i]);
        assert_column(row, min_columns[i], bounds.from.axis[i]);
        assert_column(row, offset_columns[i], offsets[i]);
        if (count == number_of(row, "placed_voxels")) {
            assert_column(row, color_columns[i], colors[i]);
        }
    }
    return opaque;
}

/* Runs the program on a file, and on a camera path if there is one, and expects a status. */
static void run(const char *options, const char *file, const char *path, int status)
{
    char command[LINE_SIZE];
    assert_null(strchr(file, '\''));
    assert_null(strchr(path, '\''));
    (void)snprintf(command, sizeof command,
                   *path != '\0' ? "hexrender %s '%s' --path '%s'" : "hexrender %s '%s' %s",
                   options, file, path);
    if (hx_scratch_run(scratch, command) != status) {
        fail_msg("%s: status %d: %s", command, scratch->status, scratch->err);
    }
}

static void check_info(const truth_row *row, const char *file)
{
    run("info --json", file, "", 0);
    json_t *info = json_loads(scratch->out, 0, NULL);
    json_int_t size[3] = {0}, count = 0;
    assert_int_equal(json_unpack(info, "{s:[III!], s:I}", "size", &size[0], &size[1], &size[2],
                                 "solid_voxels", &count),
                     0);
    json_decref(info);
    assert_column(row, "distinct_voxels", count);
    for (int axis = 0; axis < 3; axis++) {
        assert_column(row, size_columns[axis], size[axis]);
    }
}

/* Whether any cell of the last report's frame has contrast, as sky and clear glass do not. */
static bool report_shows_something(void)
{
    json_t *report = json_loads(scratch->out, 0, NULL);
    double share = 0;
    assert_int_equal(json_unpack(report, "{s:[{s:F}]}", "frames", "floor_share", &share), 0);
    json_decref(report);
    return share > 0;
}

static void a_level_matches_its_row(void **state)
{
    const truth_row *row = *state;
    char name[LINE_SIZE];
    (void)snprintf(name, sizeof name, "levels/%s", text_of(row, "path"));
    size_t size = 0;
    char *content = hx_scratch_read(scratch, name, &size);
    hx_scene *scene = NULL;
    hx_error err;
    const hx_status status =
        hx_read_scene(&(hx_file){name, {(uint8_t *)content, size}}, NULL, &scene, &err);
    free(content);

    if (strcmp(text_of(row, "status"), "reject") == 0) {
        assert_int_not_equal(status, HX_OK);
        run("info --json", name, "", 2);
        assert_non_null(strstr(scratch->err, err.message));
        return;
    }
    assert_ok(status, err);
    const bool opaque = check_voxels(row, scene);
    hx_scene_destroy(scene);
    check_info(row, name);
    run("--report", name, "", 0);
    assert_true(report_shows_something() || !opaque);
}

static glob_t find_examples(const char *extension)
{
    char pattern[LINE_SIZE];
    (void)snprintf(pattern, sizeof pattern, "%s/work/examples/*%s", scratch->root, extension);
    glob_t found = {0};
    const int status = glob(pattern, 0, NULL, &found);
    assert_true(status == 0 || status == GLOB_NOMATCH);
    return found;
}

static void the_examples_render(void **state)
{
    (void)state;
    glob_t scenes = find_examples(".snap");
    glob_t paths = find_examples(".path");
    assert_true(scenes.gl_pathc > 0);
    for (size_t i = 0; i < scenes.gl_pathc; i++) {
        run("--report", scenes.gl_pathv[i], "", 0);
        assert_true(report_shows_something());
        for (size_t j = 0; j < paths.gl_pathc; j++) {
            run("--hash", scenes.gl_pathv[i], paths.gl_pathv[j], 0);
        }
    }
    globfree(&scenes);
    globfree(&paths);
}

static bool link_folder(const char *folder, const char *name)
{
    char link[LINE_SIZE];
    (void)snprintf(link, sizeof link, "%s/work/%s", scratch->root, name);
    char *target = realpath(folder, NULL);
    const bool linked = target != NULL && symlink(target, link) == 0;
    if (!linked) {
        perror(folder);
    }
    free(target);
    return linked;
}

static int run_checks(bool with_examples)
{
    static truth_row rows[MAX_TESTS];
    static struct CMUnitTest tests[MAX_TESTS];
    char *table = hx_scratch_read(scratch, "levels/vox-truth.tsv", NULL);
    char *rest = NULL;
    split_fields(strtok_r(table, "\r\n", &rest), column_names);
    size_t count = 0;
    for (char *line; (line = strtok_r(NULL, "\r\n", &rest)) != NULL; count++) {
        assert_true(count + 1 < MAX_TESTS);
        split_fields(line, rows[count].fields);
        tests[count] = (struct CMUnitTest){.name = text_of(&rows[count], "path"),
                                           .test_func = a_level_matches_its_row,
                                           .initial_state = &rows[count]};
    }
    assert_true(count > 0);
    if (with_examples) {
        tests[count++] = (struct CMUnitTest)cmocka_unit_test(the_examples_render);
    }
    const int failures = _cmocka_run_group_tests("levels", tests, count, NULL, NULL);
    free(table);
    return failures > 0;
}

int main(int count, char **arguments)
{
    if (count < 2 || count > 3 || arguments[1][0] == '\0') {
        (void)fputs("usage: make test-levels LEVELS=DIR [EXAMPLES=DIR]\n", stderr);
        return 2;
    }
    scratch = hx_scratch_create();
    const bool linked = link_folder(arguments[1], "levels") &&
                        (count == 2 || link_folder(arguments[2], "examples"));
    const int status = linked ? run_checks(count == 3) : 2;
    hx_scratch_destroy(scratch);
    return status;
}
