/* Checks other people's files against a table of their true contents; docs/vox.md describes it.
 * Usage: check_levels LEVELS [EXAMPLES] */
#include <glob.h>

#include "formats/read.h"
#include "render/base/box.h"
#include "tests/levels/table.h"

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

static int run_checks(bool with_examples)
{
    const struct CMUnitTest examples[] = {cmocka_unit_test(the_examples_render)};
    const int failures = check_table("levels/vox-truth.tsv", "path", a_level_matches_its_row);
    return failures + (with_examples ? cmocka_run_group_tests(examples, NULL, NULL) : 0) > 0;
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
