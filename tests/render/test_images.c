/* Materials' images, on voxels. */
#include "tests/render/fixture.h"

#include "render/base/hash.h"

enum { SIDE = 64 };

static uint32_t pixels[HX_MAX_IMAGE_SIDE * HX_MAX_IMAGE_SIDE];

/* A room 24 m square, with the image on every surface and on a fence along its west side. */
static hx_scene *papered_room(hx_image image, hx_fixed size_m, hx_fixed unit_m)
{
    hx_scene *scene = NULL;
    assert_done(hx_scene_create(NULL, &scene, NULL));
    hx_material paper = hx_material_defaults(HX_CLASS_PLAIN);
    assert_done(hx_scene_add_image(scene, &image, &paper, NULL));
    paper.image_width_m = paper.image_height_m = size_m;
    hx_material_id ids[3];
    static const char *const names[] = {"paper", "fence", "sky"};
    for (int i = 0; i < 3; i++) {
        paper.name = names[i];
        assert_done(hx_scene_set_material(scene, &paper, &ids[i], NULL));
        paper.material_class = HX_CLASS_GRATE;
        paper.blocks = 0;
    }
    const hx_box room = {{{-12, -12, -12}}, {{12, 12, 12}}};
    assert_done(hx_scene_shape_world(
        scene, &(hx_world_shape){HX_WORLD_VOXELS, room, unit_m, ids[0]}, NULL));
    assert_done(hx_scene_fill(scene, (hx_box){room.from, {{-11, 12, -9}}}, ids[1], NULL));
    hx_settings settings = hx_settings_defaults();
    settings.ambient = 20;
    settings.lantern = 0;
    assert_done(hx_scene_set_settings(scene, &settings, NULL));
    assert_done(hx_scene_finish(scene, NULL));
    return scene;
}

static hx_shot shot_from(hx_vec3 at, hx_angle yaw)
{
    hx_shot shot = hx_shot_defaults();
    shot.pose = (hx_pose){HX_POSE_AT | HX_POSE_YAW | HX_POSE_PITCH, at, yaw, 0, HX_CAMERA_FIRST};
    return shot;
}

static hx_rgb color_at(const studio *room, int32_t column, int32_t row)
{
    return HX_CELL_RGB(room->frame->cells[row * room->frame->columns + column].fg);
}

static void an_image_is_upright_and_never_mirrored(void **state)
{
    static const uint32_t corner[] = {0xFFE02020, 0xFF2020E0, 0xFF2020E0, 0xFF2020E0};
    hx_scene *scene = papered_room((hx_image){2, 2, corner}, 8 * HX_ONE, HX_ONE);
    for (hx_angle quarter = 0; quarter < 4; quarter++) {
        studio_draw(*state, scene,
                    shot_from((hx_vec3){.z = -HX_FIXED(1.6)}, quarter * HX_QUARTER_TURN));
        for (int part = 0; part < 4; part++) {
            const hx_rgb color = color_at(*state, 50 + 20 * (part % 2), 13 + 10 * (part / 2));
            assert_int_equal(hx_rgb_channel(color, 0) > hx_rgb_channel(color, 2), part == 3);
        }
    }
    hx_scene_destroy(scene);
}

static void fine_detail_shows_only_close_up(void **state)
{
    for (int i = 0; i < SIDE * SIDE; i++) {
        pixels[i] = (i + i / SIDE) % 2 == 0 ? 0xFFE0E0E0 : 0xFF202020;
    }
    hx_scene *scene = papered_room((hx_image){SIDE, SIDE, pixels}, 4 * HX_ONE, HX_ONE);
    for (int near = 0; near < 2; near++) {
        studio_draw(*state, scene, shot_from((hx_vec3){.y = near * 11 * HX_ONE}, 0));
        int changes = 0;
        for (int32_t column = 40; column < 80; column++) {
            changes += color_at(*state, column, 18) != color_at(*state, column + 1, 18);
        }
        assert_true(near ? changes >= 7 : changes <= 2);
    }
    hx_scene_destroy(scene);
}

static void any_image_draws_alike_in_every_kernel(void **state)
{
    hx_renderer_config config = hx_renderer_defaults();
    config.kernel = HX_KERNEL_BASELINE;
    studio plain = studio_create(config);
    static const hx_fixed sizes[] = {HX_ONE / 256, HX_ONE, 1000 * HX_ONE},
                          units[] = {HX_ONE / 256, HX_ONE, 16 * HX_ONE};
    uint32_t seed = 3;
    for (int turn = 0; turn < 18; turn++) {
        const int32_t most = turn % 2 == 0 ? 5 : HX_MAX_IMAGE_SIDE;
        const hx_image image = {hx_random_between(&seed, 1, most),
                                hx_random_between(&seed, 1, most), pixels};
        for (int32_t i = 0; i < image.width * image.height; i++) {
            pixels[i] = (uint32_t)hx_random_between(&seed, 0, 0xFFFF) * 0x10003U;
        }
        const hx_fixed unit = units[turn / 6];
        hx_scene *scene = papered_room(image, sizes[turn / 2 % 3], unit);
        hx_shot shot = shot_from((hx_vec3){.z = -10 * unit - HX_FIXED(1.6)}, seed);
        shot.pose.camera = (hx_camera)(turn % 3);
        assert_int_equal(studio_draw(*state, scene, shot), studio_draw(&plain, scene, shot));
        hx_scene_destroy(scene);
    }
    studio_destroy(&plain);
}

static void a_snapshot_s_image_is_checked(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"columns: 1, rows: 1, pixels: AAAA", "holds 3 bytes, but needs 4"},
        {"columns: 1, rows: 1, pixels: '!'", "not base64"},
        {"columns: 257, rows: 1, pixels: AAAA", "256"},
        {"columns: 1, rows: 1, width: 0.001, pixels: AAAAAA==", "at least 1/256 m"},
    };
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        char text[256];
        (void)snprintf(text, sizeof text,
                       "hexrender: 1\ngrid: {map: '@'}\nmaterials: {stone: {image: {%s}}}",
                       cases[i][0]);
        hx_scene *scene = NULL;
        hx_error err;
        assert_int_not_equal(
            hx_read_scene(&(hx_file){"a.snap", bytes_of(text)}, NULL, &scene, &err), HX_OK);
        assert_non_null(strstr(err.message, cases[i][1]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(an_image_is_upright_and_never_mirrored),
        STUDIO_TEST(fine_detail_shows_only_close_up),
        STUDIO_TEST(any_image_draws_alike_in_every_kernel),
        cmocka_unit_test(a_snapshot_s_image_is_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
