/* Textures, from the file to the frame, and the options of the real program. */
#include "tests/wad/fixture.h"

#include "render/color/srgb.h"
#include "tests/support/program.h"

enum { COLUMNS = 120, ROWS = 36 };

static const map_sketch yard = {2,
                                {{OPEN, .east.middle = "BARS"}, {OPEN, .ceiling_flat = "F_SKY1"}},
                                {{1, 20, EVERY_SKILL, 0, 0}}};

static hx_material material_named(const char *name)
{
    size_t count = 0;
    const int32_t index = hx_scene_find_material(scene, name);
    assert_true(index >= 0);
    return hx_scene_materials(scene, &count)[index];
}

static void import_with_art(const map_sketch *map)
{
    put_art(&wad);
    import_map(map, HX_WAD_DOOM);
}

/* The strongest channel of a cell's colour, or -1 if it is nearly grey. */
static int hue_at(int32_t yaw_degrees, int32_t pitch_degrees, int32_t column, int32_t row)
{
    const hx_renderer_config config = hx_renderer_defaults();
    const hx_style style = hx_style_defaults();
    hx_shot shot = hx_shot_defaults();
    shot.pose = (hx_pose){.given = HX_POSE_YAW | HX_POSE_PITCH,
                          .yaw = hx_angle_from_degrees(yaw_degrees * HX_ONE),
                          .pitch = hx_angle_from_degrees(pitch_degrees * HX_ONE)};
    hx_renderer *renderer = NULL;
    hx_frame *frame = NULL;
    assert_ok(hx_renderer_create(&config, &renderer, &err), err);
    assert_ok(hx_frame_create(NULL, COLUMNS, ROWS, &frame, &err), err);
    assert_ok(hx_renderer_draw(renderer, scene, &shot, &style, frame, &err), err);
    const hx_rgb color = HX_CELL_RGB(frame->cells[row * COLUMNS + column].fg);
    hx_frame_destroy(frame);
    hx_renderer_destroy(renderer);
    for (int channel = 0; channel < 3; channel++) {
        if (hx_rgb_channel(color, channel) >
            hx_rgb_channel(color, (channel + 1) % 3) + hx_rgb_channel(color, (channel + 2) % 3)) {
            return channel;
        }
    }
    return -1;
}

static void a_texture_runs_rightward_from_its_line_s_start(void **state)
{
    (void)state;
    import_with_art(&(map_sketch){1, {{OPEN}}, {START}});
    for (int32_t yaw = 0; yaw < 360; yaw += 90) {
        assert_int_equal(hue_at(yaw, 0, COLUMNS / 2 - 3, ROWS / 2), 1);
        assert_int_equal(hue_at(yaw, 0, COLUMNS / 2 + 3, ROWS / 2), 0);
    }
    assert_int_equal(hx_scene_find_material(scene, "screen/BARS"), -1);
}

static void a_screen_has_holes_and_the_sky_is_its_picture(void **state)
{
    (void)state;
    import_with_art(&yard);
    assert_int_equal(material_named("screen/BARS").blocks, 0);
    assert_int_equal(hue_at(90, 0, COLUMNS / 2 + 5, ROWS / 2), 0);
    assert_int_equal(hue_at(90, 0, COLUMNS / 2 + 5, ROWS / 4), -1);
    import_with_art(&(map_sketch){1, {{OPEN, .ceiling_flat = "F_SKY1"}}, {START}});
    assert_int_equal(hue_at(45, 90, COLUMNS / 2, ROWS / 2), 2);
}

/* 34 times the root of 180 over 34. */
static void a_dark_flat_is_lifted_by_the_documented_gain(void **state)
{
    (void)state;
    import_with_art(&yard);
    assert_int_equal(hx_rgb_from_linear(material_named("flat/GROUND").reflectance), 0x4E4E4E);
    assert_int_equal(material_named("flat/GROUND").image_width_m, 2 * HX_ONE);
    assert_false(has_note("WAD with --iwad"));
    import_map(&yard, HX_WAD_DOOM);
    assert_int_equal(material_named("WALL").image, 0);
    assert_true(has_note("3, such as GROUND; give the game's WAD with --iwad"));
}

static void save(hx_scratch *scratch, const char *name)
{
    finish_file();
    hx_scratch_write(scratch, name, file.data, file.size);
}

static void assert_prints(hx_scratch *scratch, const char *command, const char *output)
{
    if (hx_scratch_run(scratch, command) != 0 || strstr(scratch->out, output) == NULL) {
        fail_msg("%s: %s%s", command, scratch->out, scratch->err);
    }
}

static void the_options_mean_the_same_wherever_they_are_given(void **state)
{
    (void)state;
    hx_scratch *scratch = hx_scratch_create();
    assert_int_equal(hx_scratch_run(scratch, "mkdir d"), 0);
    put_art(&wad);
    static const uint8_t padding[1 << 20];
    put_bytes(&wad.content, padding, sizeof padding);
    end_lump(&wad, "LARGE");
    save(scratch, "d/game.wad");
    map_sketch hard = yard;
    hard.items[1] = (item){3001, 100, 4, 0, 0};
    put_map(&wad, "MAP01", &(map_sketch){1, {{OPEN}}, {START}}, HX_WAD_DOOM, NULL);
    put_map(&wad, "MAP02", &hard, HX_WAD_DOOM, NULL);
    save(scratch, "d/a.wad");

    assert_prints(scratch, "hexrender info d/a.wad --json", "\"maps\": [\"MAP01\", \"MAP02\"]");
    assert_prints(scratch, "hexrender d/a.wad --map MAP02 --iwad d/game.wad --skill 4 --hash",
                  "d/a.wad");
    char hash[17];
    (void)snprintf(hash, sizeof hash, "%.16s", scratch->out);
    static const char *const alike[] = {
        "echo '{\"hexrender\": 1, \"import\": {\"file\": \"a.wad\", \"map\": \"MAP02\", \"iwad\": "
        "\"game.wad\", \"skill\": 4}}' > d/a.snap && hexrender d/a.snap --hash",
        "hexrender - --map map02 --iwad d/game.wad --skill 5 --hash < d/a.wad",
        "hexrender convert d/a.wad b.snap --map MAP02 --iwad d/game.wad --skill 4 && hexrender "
        "b.snap --hash",
        "hexrender convert d/a.snap b.snapb && hexrender b.snapb --hash",
        "echo '{\"hexrender-suite\": 1, \"cases\": [{\"name\": \"a\", \"scene\": \"a.wad\"}, "
        "{\"name\": \"b\", \"scene\": \"a.wad\", \"options\": "
        "[\"--map=MAP02\", \"--iwad=game.wad\", \"--skill=4\"]}]}' > d/suite.yaml && "
        "hexrender golden update d --threads 1 && hexrender d/a.snap > a.ans && hexrender diff "
        "a.ans d/b.ans && hexrender d/a.snap --hash",
    };
    for (size_t i = 0; i < HX_COUNT(alike); i++) {
        assert_prints(scratch, alike[i], hash);
    }
    assert_prints(scratch, "hexrender info d/a.snap --skill 1", "threats:  0");
    assert_prints(scratch,
                  "printf 'hexrender: 1\\nimport: d/a.wad\\nplayer: {yaw: 10}' | hexrender info -",
                  "at: [2, 2, 0], yaw: 10");
    assert_prints(scratch, "! hexrender b.snap --map MAP02 2>&1", "with no maps");
    assert_prints(scratch,
                  "! hexrender d/a.wad --iwad d/game.wad --png d/game.wad && head -c 4 d/game.wad",
                  "PWAD");
    hx_scratch_destroy(scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WAD_TEST(a_texture_runs_rightward_from_its_line_s_start),
        WAD_TEST(a_screen_has_holes_and_the_sky_is_its_picture),
        WAD_TEST(a_dark_flat_is_lifted_by_the_documented_gain),
        WAD_TEST(the_options_mean_the_same_wherever_they_are_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
