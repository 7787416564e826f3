/* What is heard, how loud, and from where. */
#include "tests/overlay/fixture.h"

#include "render/sense/hearing.h"

#define WALL BOX("1, 10, 2", "23, 11, 8", "stone")
#define GAP(material) BOX("20, 10, 2", "21, 11, 4", material)
#define POINT(x, y, z) ((hx_vec3){{HX_FIXED(x), HX_FIXED(y), HX_FIXED(z)}})
#define EAR POINT(12.5, 3.5, 3.5)
#define BEYOND POINT(12.5, 17.5, 3.5)

static hx_heard hear(const char *text, hx_vec3 source, int32_t loudness, hx_vec3 ear)
{
    hx_scene *scene = scene_of(text);
    hx_hearing *hearing = hx_hearing_create(NULL);
    const hx_space space = {&scene->world, scene->materials.items};
    const hx_heard heard = hx_hear(hearing, &space, scene->shape.unit_m, source, loudness, ear);
    const hx_heard again = hx_hear(hearing, &space, scene->shape.unit_m, source, loudness, ear);
    assert_int_equal(again.loudness, heard.loudness);
    assert_memory_equal(&again.from, &heard.from, sizeof heard.from);
    hx_hearing_destroy(hearing);
    hx_scene_destroy(scene);
    return heard;
}

static void loses_half_a_step_a_metre_in_the_open(void **state)
{
    (void)state;
    const hx_heard heard = hear(HALL(""), BEYOND, 12, EAR);
    assert_int_equal(heard.loudness, 5 * HX_ONE);
    assert_point(heard.from, 12.5, 17.5, 3.5);
    assert_false(heard.round_corner || heard.through_grate);
    assert_int_equal(hear(HALL(""), BEYOND, 7, EAR).loudness, 0);
}

static void walls_and_glass_stop_it(void **state)
{
    (void)state;
    assert_int_equal(hear(HALL(WALL), BEYOND, 100, EAR).loudness, 0);
    assert_int_equal(hear(HALL(WALL GAP("glass")), BEYOND, 100, EAR).loudness, 0);
    assert_true(hear(HALL(WALL) "materials: {stone: {blocks: [sight]}}", BEYOND, 12, EAR).loudness >
                0);
}

static void goes_round_and_comes_from_the_opening(void **state)
{
    (void)state;
    const hx_heard open = hear(HALL(WALL GAP("air")), BEYOND, 30, EAR);
    assert_true(open.round_corner && !open.through_grate);
    /* Two legs of 10.6 m, and a corner or two. */
    assert_near(open.loudness / 65536.0, 30 - 10.6 - 2.25, 1.2);
    assert_near(open.from.x / 65536.0, 20.5, 1);
    assert_near(open.from.y / 65536.0, 10.5, 1);
    const hx_heard barred = hear(HALL(WALL GAP("grate")), BEYOND, 30, EAR);
    assert_true(barred.through_grate);
    assert_int_equal(barred.loudness, open.loudness - 2 * HX_ONE);
    assert_near(barred.from.y / 65536.0, 10, 0.5);
    assert_int_equal(hear(HALL(WALL GAP("air")), BEYOND, 10, EAR).loudness, 0);
}

static void a_shut_door_is_heard_on_both_sides(void **state)
{
    (void)state;
    const hx_vec3 door = POINT(20.5, 10.5, 2);
    assert_true(hear(HALL(WALL GAP("door")), door, 20, EAR).loudness > 10 * HX_ONE);
    assert_true(hear(HALL(WALL GAP("door")), door, 20, BEYOND).loudness > 10 * HX_ONE);
}

static void fine_voxels_hear_as_coarse_ones_do(void **state)
{
    (void)state;
    const char *text =
        "hexrender: 1\nvoxels: {unit: 0.125, size: [96, 96, 24], outside: solid, boxes: ["
        "{from: [0, 48, 0], to: [88, 49, 24], material: stone}]}";
    const hx_heard heard = hear(text, POINT(16.5, 80.5, 12.5), 30, POINT(16.5, 16.5, 12.5));
    assert_near(heard.loudness / 65536.0, 30 - 10 - 2.25, 1.2);
    assert_true(heard.from.x > 86 * HX_ONE);
}

/* Whether sound can reach a voxel at all, by filling the world from the source. */
static void flood(const plain_world *plain, hx_ivec3 voxel)
{
    if (plain_at(plain, voxel) == HX_AIR) {
        *plain_cell(plain, voxel) = HX_WATER;
        for (int side = 0; side < 6; side++) {
            hx_ivec3 next = voxel;
            next.axis[side / 2] += side % 2 * 2 - 1;
            flood(plain, next);
        }
    }
}

static void is_heard_exactly_where_a_flood_reaches(void **state)
{
    (void)state;
    hx_material materials[] = {hx_material_defaults(HX_CLASS_AIR),
                               hx_material_defaults(HX_CLASS_STONE)};
    hx_hearing *hearing = hx_hearing_create(NULL);
    uint32_t seed = 5;
    int32_t counts[2] = {0};
    for (int round = 0; round < 300; round++) {
        plain_world plain = plain_world_create(&seed, 12, 11000);
        plain.outside = HX_STONE;
        hx_world world;
        assert_done(hx_world_init(&world, NULL, plain.bounds, HX_STONE, NULL));
        for (int64_t i = 0; i < hx_box_volume(plain.bounds) / 3; i++) {
            fill_both(&plain, &world, random_box(&seed, plain.bounds, 2), HX_STONE);
        }
        const hx_box source = random_box(&seed, plain.bounds, 1),
                     ear = random_box(&seed, plain.bounds, 1);
        fill_both(&plain, &world, source, HX_AIR);
        fill_both(&plain, &world, ear, HX_AIR);
        flood(&plain, source.from);
        hx_hearing_forget(hearing);
        const hx_vec3 from = hx_voxel_centre(source.from), to = hx_voxel_centre(ear.from);
        const hx_heard heard =
            hx_hear(hearing, &(hx_space){&world, materials}, HX_ONE, from, 100, to);
        assert_int_equal(heard.loudness > 0, plain_at(&plain, ear.from) == HX_WATER);
        assert_true(heard.loudness <= hx_loudness_in_the_open(HX_ONE, from, 100, to));
        counts[heard.loudness > 0]++;
        hx_world_release(&world);
        hx_release(NULL, plain.voxels);
    }
    assert_true(counts[0] > 30 && counts[1] > 30);
    hx_hearing_destroy(hearing);
}

static void gives_up_on_a_sealed_ear_in_a_vast_world(void **state)
{
    (void)state;
    const char *text = "hexrender: 1\nvoxels: {size: [1000, 1000, 500], boxes: ["
                       "{from: [499, 499, 249], to: [502, 502, 252], material: glass},"
                       "{from: [500, 500, 250], to: [501, 501, 251], material: air}]}";
    assert_int_equal(hear(text, POINT(510, 500, 250), 100, POINT(500.5, 500.5, 250.5)).loudness, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loses_half_a_step_a_metre_in_the_open),
        cmocka_unit_test(walls_and_glass_stop_it),
        cmocka_unit_test(goes_round_and_comes_from_the_opening),
        cmocka_unit_test(a_shut_door_is_heard_on_both_sides),
        cmocka_unit_test(fine_voxels_hear_as_coarse_ones_do),
        cmocka_unit_test(is_heard_exactly_where_a_flood_reaches),
        cmocka_unit_test(gives_up_on_a_sealed_ear_in_a_vast_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
