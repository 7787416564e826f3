/* The lights that stand for glowing voxels. */
#include "tests/render/fixture.h"

#include "render/light/sources.h"

static hx_sources sources_of(const hx_scene *scene)
{
    hx_sources sources = {0};
    assert_true(hx_find_glow(&sources, scene, &(hx_space){&scene->world, scene->materials.items}));
    return sources;
}

/* Two names for one material make every chunk detailed and unlike all others. */
static void speckle(draft *text, int32_t side)
{
    const hx_box chunks = {.to = {{side / HX_CHUNK_SIDE, side / HX_CHUNK_SIDE, 3}}};
    hx_ivec3 chunk = chunks.from;
    do {
        const int32_t x = chunk.x * HX_CHUNK_SIDE + 9, y = chunk.y * HX_CHUNK_SIDE + 9;
        const int32_t z = chunk.z * HX_CHUNK_SIDE + 1;
        char box[128];
        (void)snprintf(box, sizeof box,
                       "  - {from: [%d, %d, %d], to: [%d, %d, %d], material: twin}\n", x, y, z,
                       x + 1, y + 1, z + 1);
        append(text, box, 1);
    } while (hx_box_next(chunks, &chunk));
}

static void shared_chunks_give_the_lights_that_their_voxels_do(void **state)
{
    static const char *const materials[] = {
        "materials: {ember: &a {glow: 9}, twin: *a}\n",
        "materials: {ember: &a {glow: 9, class: gas}, twin: *a}\n"};
    (void)state;
    for (size_t i = 0; i < 2 * HX_COUNT(materials); i++) {
        draft text = {0};
        append(&text, materials[i / 2], 1);
        append(&text, "hexrender: 1\nvoxels:\n  size: [140, 130, 100]\n  unit: 0.125\n", 1);
        append(&text, i % 2 == 0 ? "  outside: air\n" : "  outside: solid\n", 1);
        append(&text,
               "  boxes:\n  - {from: [0, 0, 0], to: [140, 130, 96], material: ember}\n"
               "  - {from: [64, 32, 32], to: [65, 33, 33], material: air}\n",
               1);
        hx_scene *plain = scene_of(text.items);
        speckle(&text, 128);
        hx_scene *speckled = scene_of(text.items);
        hx_sources found = sources_of(plain), wanted = sources_of(speckled);
        assert_true(wanted.glowing.all.count > 80);
        assert_int_equal(found.glowing.all.count, wanted.glowing.all.count);
        assert_memory_equal(found.glowing.all.items, wanted.glowing.all.items,
                            wanted.glowing.all.count * sizeof *wanted.glowing.all.items);
        hx_sources_release(&found);
        hx_sources_release(&wanted);
        hx_scene_destroy(plain);
        hx_scene_destroy(speckled);
        hx_release(NULL, text.items);
    }
}

/* Its 17 billion voxels cannot be visited one at a time, and its far side needs light too. */
static void the_largest_world_may_be_half_lava(void **state)
{
    (void)state;
    hx_scene *scene =
        scene_of("hexrender: 1\nvoxels:\n  size: [4096, 4096, 2048]\n  outside: solid\n"
                 "  boxes: [{from: [0, 0, 0], to: [4096, 4096, 1024], material: lava}]\n");
    hx_sources found = sources_of(scene);
    assert_int_equal(found.glowing.all.count, 32 * 32);
    assert_true(found.glowing.all.items[found.glowing.all.count - 1].at.y > 3900 * HX_ONE);
    for (size_t i = 0; i < found.glowing.all.count; i++) {
        assert_int_equal(found.glowing.all.items[i].at.z, HX_FIXED(1024.5));
    }
    hx_sources_release(&found);
    hx_scene_destroy(scene);
}

static void fine_voxels_give_no_more_lights_than_coarse_ones(void **state)
{
    (void)state;
    hx_scene *scene =
        scene_of("hexrender: 1\nvoxels:\n  size: [1024, 1024, 64]\n  unit: 0.0078125\n"
                 "  boxes: [{from: [0, 0, 0], to: [1024, 1024, 32], material: lava}]\n");
    hx_sources found = sources_of(scene);
    assert_int_equal(found.glowing.all.count, 4 * 4);
    hx_sources_release(&found);
    hx_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shared_chunks_give_the_lights_that_their_voxels_do),
        cmocka_unit_test(the_largest_world_may_be_half_lava),
        cmocka_unit_test(fine_voxels_give_no_more_lights_than_coarse_ones),
    };
    return cmocka_run_group_tests_name("glow", tests, NULL, NULL);
}
