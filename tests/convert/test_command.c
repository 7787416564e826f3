/* hexrender convert, through the real program. */
#include "tests/cli/fixture.h"

static void expect_success(hx_scratch *scratch, const char *command)
{
    expect(hx_scratch_run(scratch, command) == 0 && said_only(scratch, NULL), scratch, command);
}

static void every_shipped_scene_draws_and_reports_the_same(void **state)
{
    expect_success(
        *state, "set -e; report() {\n"
                "  hexrender \"$1\" --camera $camera --size 60x18 --duration 4 --fps 1 --report |\n"
                "    sed 's/\"scene\": \"[^\"]*\"//'\n"
                "}\n"
                "for scene in \"$CHECKOUT\"/scenes/*.snap cube.vox model.snap; do\n"
                "  hexrender convert --force \"$scene\" a.snapb\n"
                "  hexrender convert --force a.snapb b.snap\n"
                "  for camera in first orbit tactical; do\n"
                "    report \"$scene\" >wanted; grep -q hash wanted\n"
                "    report a.snapb | cmp - wanted; report b.snap | cmp - wanted\n"
                "  done\n"
                "done");
}

static void the_text_is_for_people(void **state)
{
    static const char door_scene[] =
        "hexrender: 1\ngrid: {sky: true, map: ['###', '@+r', '###']}\n";
    hx_scratch *scratch = *state;
    hx_scratch_write(scratch, "door.snap", door_scene, sizeof door_scene - 1);
    expect_success(scratch, "hexrender convert door.snap -");
    assert_string_equal(scratch->out,
                        "hexrender: 1\n"
                        "player: {at: [0.5, 1.5, 0]}\n"
                        "actors:\n"
                        "  - {id: cable-rat-1, species: cable-rat, at: [2.5, 1.5, 0]}\n"
                        "doors:\n"
                        "  - {id: door-1, at: [1.5, 1.5, 0], width: 1, height: 2}\n"
                        "legend:\n"
                        "  \"#\": {material: stone}\n"
                        "  g: {material: grass}\n"
                        "voxels:\n"
                        "  size: [3, 3, 5]\n"
                        "  origin: [0, 0, -2]\n"
                        "  kind: grid\n"
                        "  sky: true\n"
                        "  layers:\n"
                        "    - z: -1\n      map: |2\n        ###\n        ggg\n        ###\n"
                        "    - z: [0, 2]\n      map: |2\n        ###\n\n        ###\n"
                        "    - z: 2\n      map: |2\n        ###\n         #\n        ###\n");
}

static void formats_pass_through_pipes_and_settle(void **state)
{
    expect_success(*state,
                   "hexrender convert room.snap a.SNAP && "
                   "hexrender convert - - --to snapb <a.SNAP | hexrender convert - - --to json |"
                   "tee one.json | hexrender convert - - | cmp - a.SNAP && "
                   "test $(wc -l <one.json) = 1 && python3 -m json.tool one.json");
}

static void a_folder_offers_its_binary_snapshots(void **state)
{
    hx_scratch *scratch = *state;
    expect_success(scratch, "mkdir levels && hexrender convert room.snap levels/a.snapb && "
                            "hexrender levels --hash");
    assert_non_null(strstr(scratch->out, "levels/a.snapb"));
}

static void the_manuals_writer_makes_the_scene_that_it_describes(void **state)
{
    static const char described[] =
        "hexrender: 1\n"
        "materials: {pool: {class: water, color: '#2080c0'}}\n"
        "player: {at: [2, 6, 1], yaw: 90}\n"
        "actors: [{id: rat, species: cable-rat, at: [7, 5, 1]}]\n"
        "voxels: {size: [40, 12, 5], boxes: [{from: [0, 0, 0], to: [40, 12, 5], material: brick},\n"
        "  {from: [1, 1, 1], to: [39, 11, 4], material: air},\n"
        "  {from: [10, 4, 0], to: [36, 8, 1], material: pool}]}\n";
    hx_scratch_write(*state, "described.snap", described, sizeof described - 1);
    expect_success(*state, "sed -n '/^```python/,/^```$/{/```/!p}' \"$CHECKOUT/docs/snapb.md\" |"
                           "python3 >game.snapb && hexrender convert game.snapb game.snap && "
                           "hexrender convert described.snap - | cmp - game.snap");
}

static void force_replaces_even_the_input(void **state)
{
    expect_success(*state, "hexrender room.snap --hash >before && ln -s room.snap link.snap && "
                           "hexrender convert room.snap link.snap --force && test -L link.snap && "
                           "grep -q voxels room.snap && hexrender room.snap --hash | cmp - before");
}

static void a_refusal_changes_no_file(void **state)
{
    static const char *const cases[][2] = {
        {"hexrender convert room.snap", "two names"},
        {"hexrender convert room.snap model.snap", "model.snap exists; add --force"},
        {"hexrender convert room.snap ./room.snap", "--force"},
        {"hexrender convert room.snap - >>room.snap", "is an input"},
        {"hexrender convert room.snap out.txt", "--to"},
        {"hexrender convert room.snap out.snapb --to json", "another format"},
        {"hexrender convert model.snap cube.vox --to snap --force", "another format"},
        {"hexrender convert turn.path model.snap --force", "camera path"},
        {"hexrender convert room.snap missing/a.snap", "missing"},
        {"hexrender convert room.snap /dev/full --to snapb", "No space"},
        {"hexrender convert room.snap - --to snapb | head -c 200 | hexrender -",
         "<stdin>: byte 200: the file is cut short"},
        {"hexrender room.snap --png room.snapb", "never replaces a scene"},
    };
    hx_scratch *scratch = *state;
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        char *before = inventory(scratch);
        expect(hx_scratch_run(scratch, cases[i][0]) == 2 && said_only(scratch, cases[i][1]),
               scratch, cases[i][0]);
        expect_inventory(scratch, before, cases[i][0]);
    }
}

static void a_result_that_would_not_load_is_not_written(void **state)
{
    /* The id that is made from this species' name is longer than a written one may be. */
    static const char command[] =
        "name=$(printf %01000d 1); printf 'hexrender: 1\\nvoxels: {size: [1, 1, 1]}\\n"
        "species: {%s: {}}\\nactors: [{species: %s, at: [0, 0, 0]}]\\n' $name $name |"
        "hexrender convert - out.snap; test $? = 2 && test ! -e out.snap";
    hx_scratch *scratch = *state;
    expect(hx_scratch_run(scratch, command) == 0 && said_only(scratch, "would not load"), scratch,
           command);
}

static void binary_is_kept_off_a_terminal(void **state)
{
    hx_scratch *scratch = *state;
    hx_scratch_start(scratch, "hexrender convert room.snap - --to snapb",
                     (hx_plumbing){.terminal_columns = 80, .terminal_rows = 24});
    assert_int_equal(hx_scratch_finish(scratch), 2);
    assert_true(scratch->out_size == 0 && said_only(scratch, "binary"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLI_TEST(every_shipped_scene_draws_and_reports_the_same),
        CLI_TEST(the_text_is_for_people),
        CLI_TEST(formats_pass_through_pipes_and_settle),
        CLI_TEST(a_folder_offers_its_binary_snapshots),
        CLI_TEST(the_manuals_writer_makes_the_scene_that_it_describes),
        CLI_TEST(force_replaces_even_the_input),
        CLI_TEST(a_refusal_changes_no_file),
        CLI_TEST(a_result_that_would_not_load_is_not_written),
        CLI_TEST(binary_is_kept_off_a_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
