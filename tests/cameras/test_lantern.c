/* The lantern's shadows, which only the chase and tactical cameras can see. */
#include "tests/cameras/fixture.h"

/* A dark floor 24 m square, with a sealed room 3 m by 20 m whose walls are an eighth of a metre
 * thick. The east wall is of `material`. */
#define SEALED(material) \
    "hexrender: 1\nambient: 0\nlantern: 23\n" \
    "voxels: {size: [192, 192, 25], unit: 0.125, origin: [0, 0, -1], boxes: [\n" \
    "  {from: [0, 0, -1], to: [192, 192, 0], material: stone},\n" \
    "  {from: [79, 15, 0], to: [105, 177, 24], material: stone},\n" \
    "  {from: [104, 16, 0], to: [105, 176, 24], material: " material "},\n" \
    "  {from: [80, 16, 0], to: [104, 176, 24], material: air}]}\n" \
    "player: {at: [11, 3, 0]}\n"

typedef struct tally {
    int lit_inside, dark_inside, lit_outside;
} tally;

/* Counts floor samples by whether they are brighter than with no lantern. */
static tally survey(const char *text, hx_camera camera)
{
    studio lit = studio_create(config_of_size(120, 48));
    studio dark = studio_create(config_of_size(120, 48));
    hx_scene *scene = scene_of(text);
    tally found = {0};
    uint32_t seed = 9;
    for (int turn = 0; turn < 40; turn++) {
        hx_shot shot = standing(camera, hx_random_between(&seed, 1010, 1290) / 100.0,
                                hx_random_between(&seed, 210, 2190) / 100.0, 0);
        shot.pose.yaw = (hx_angle)turn * HX_DEGREES(45);
        studio_draw(&lit, scene, shot);
        assert_done(hx_renderer_prepare(dark.renderer, scene, &shot, NULL));
        dark.renderer->lighting.lantern.power = (hx_linear){0};
        hx_renderer_trace(dark.renderer);
        const hx_samples *samples = &lit.renderer->samples;
        for (int32_t i = 0; i < samples->stride * samples->height; i++) {
            const hx_ivec3 voxel = hx_vec3_floor(
                (hx_vec3){{samples->opaque.position[0][i], samples->opaque.position[1][i],
                           samples->opaque.position[2][i]}});
            if (voxel.z == -1 && samples->opaque.material[i] == HX_STONE) {
                const bool inside = hx_box_holds((hx_box){{{79, 15, -1}}, {{105, 177, 0}}}, voxel);
                const bool reached =
                    samples->opaque.light[0][i] > dark.renderer->samples.opaque.light[0][i];
                const hx_vec3 feet = lit.renderer->placement.feet;
                found.lit_inside += inside && reached;
                found.dark_inside += inside && !reached && hx_abs(voxel.y - (feet.y >> 16)) < 40;
                found.lit_outside += !inside && reached;
            }
        }
    }
    hx_scene_destroy(scene);
    studio_destroy(&lit);
    studio_destroy(&dark);
    return found;
}

static void fills_a_room_and_passes_no_wall(void **state)
{
    (void)state;
    for (hx_camera camera = HX_CAMERA_ORBIT; camera <= HX_CAMERA_TACTICAL; camera++) {
        const tally found = survey(SEALED("stone"), camera);
        assert_true(found.lit_inside > 10000);
        assert_int_equal(found.dark_inside, 0);
        assert_int_equal(found.lit_outside, 0);
    }
}

static void passes_glass_and_grates(void **state)
{
    (void)state;
    assert_true(survey(SEALED("glass"), HX_CAMERA_TACTICAL).lit_outside > 10000);
    assert_true(survey(SEALED("grate"), HX_CAMERA_ORBIT).lit_outside > 10000);
}

static void stays_in_its_own_storey(void **state)
{
    (void)state;
    studio room = studio_create(config_of_size(60, 18));
    hx_scene *scene = scene_of("hexrender: 1\nvoxels: {size: [9, 9, 9], boxes: [\n"
                               "  {from: [0, 0, 0], to: [9, 9, 9], material: stone},\n"
                               "  {from: [1, 1, 1], to: [8, 8, 4], material: air},\n"
                               "  {from: [1, 1, 5], to: [8, 8, 8], material: air}]}\n"
                               "player: {at: [4, 4, 1]}\n");
    for (int floor = 1; floor <= 5; floor += 4) {
        for (int slice = 3; slice <= 7; slice += 4) {
            hx_shot shot = standing(HX_CAMERA_TACTICAL, 4.5, 4.5, floor);
            shot.pose.pitch = HX_DEGREES(-30);
            shot.sliced = true;
            shot.slice_m = slice * HX_ONE;
            const int32_t ahead = 5 * room.frame->columns + 30;
            studio_draw(&room, scene, shot);
            const hx_cell_color faced = room.frame->cells[ahead].bg;
            shot.pose.yaw = 2 * HX_QUARTER_TURN;
            studio_draw(&room, scene, shot);
            assert_int_equal(room.frame->cells[ahead].bg != faced, slice == floor + 2);
        }
    }
    hx_scene_destroy(scene);
    studio_destroy(&room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fills_a_room_and_passes_no_wall),
        cmocka_unit_test(passes_glass_and_grates),
        cmocka_unit_test(stays_in_its_own_storey),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
