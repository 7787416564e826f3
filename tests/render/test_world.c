/* Chunked worlds, against plain arrays. */
#include "tests/render/fixture.h"

static void assert_world_is(const hx_world *world, const plain_world *plain)
{
    const hx_box around = hx_box_grow(plain->bounds, 1);
    hx_ivec3 voxel = around.from;
    hx_box wanted = {0}, solid = {0};
    int64_t uncounted = 0;
    do {
        const hx_material_id material = plain_at(plain, voxel);
        if (hx_world_at(world, voxel) != material) {
            fail_msg("voxel %d,%d,%d is wrong", voxel.x, voxel.y, voxel.z);
        }
        if (material != HX_AIR && hx_box_holds(plain->bounds, voxel)) {
            wanted = hx_box_join(wanted, hx_box_of_voxel(voxel));
            uncounted--;
        }
    } while (hx_box_next(around, &voxel));
    hx_ivec3 chunk = {0};
    do {
        solid = hx_box_join(solid, hx_world_solid_box(world, chunk, &uncounted));
    } while (hx_box_next((hx_box){.to = world->chunk_counts}, &chunk));
    assert_memory_equal(&solid, &wanted, sizeof solid);
    assert_int_equal(uncounted, 0);
}

static void edit_at_random(uint32_t *seed, plain_world *plain, hx_world *world)
{
    for (int edit = 0; edit < 30; edit++) {
        const hx_box box = random_box(seed, plain->bounds, edit % 5 == 0 ? 200 : 8);
        fill_both(plain, world, box, (hx_material_id)(hx_random_between(seed, 0, 3) * 1000));
        const hx_box row = random_box(seed, plain->bounds, 200);
        hx_material_id *materials = plain_cell(plain, row.from);
        for (int32_t i = 0; i < hx_box_size(row).x; i++) {
            materials[i] = (hx_material_id)(hx_random_between(seed, 0, 5) / 4 * edit);
        }
        assert_done(hx_world_set_row(world, row.from, materials, hx_box_size(row).x, NULL));
    }
}

static void edits_match_a_plain_array_and_leave_copies_alone(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 20; i++) {
        uint32_t seed = hx_mix(i);
        plain_world plain = plain_world_create(&seed, 75, 100);
        hx_world world, copy;
        assert_done(hx_world_init(&world, NULL, plain.bounds, plain.outside, NULL));
        edit_at_random(&seed, &plain, &world);
        assert_done(hx_world_copy(&copy, &world, NULL));

        plain_world later = plain;
        const size_t bytes = (size_t)hx_box_volume(plain.bounds) * sizeof *plain.voxels;
        later.voxels = memcpy(hx_allocate(NULL, bytes, 1), plain.voxels, bytes);
        edit_at_random(&seed, &later, &copy);
        assert_world_is(&world, &plain);
        hx_world_release(&world);
        assert_done(hx_world_compact(&copy, NULL));
        assert_world_is(&copy, &later);
        hx_world_release(&copy);
        hx_release(NULL, plain.voxels);
        hx_release(NULL, later.voxels);
    }
}

static void only_detail_costs_memory(void **state)
{
    (void)state;
    test_allocator counter;
    const hx_box bounds = {{{-512, -512, -64}}, {{512, 512, 64}}};
    const hx_box ground = {bounds.from, {{512, 512, 0}}};
    const hx_box speck = hx_box_of_voxel((hx_ivec3){{-1, -1, -1}});
    hx_world world, copy;
    assert_done(hx_world_init(&world, allocator_start(&counter, 0), bounds, HX_AIR, NULL));
    assert_done(hx_world_fill(&world, ground, HX_STONE, NULL));
    assert_done(hx_world_fill(&world, speck, HX_STONE, NULL));
    assert_in_range(counter.bytes_asked, 1, world.slot_count * sizeof(void *) + 4096);

    assert_done(hx_world_fill(&world, speck, HX_WATER, NULL));
    assert_done(hx_world_fill(&world, hx_box_of_voxel((hx_ivec3){0}), HX_WATER, NULL));
    assert_done(hx_world_copy(&copy, &world, NULL));
    assert_done(hx_world_fill(&copy, speck, HX_STONE, NULL));
    size_t unshared = 0;
    for (size_t slot = 0; slot < world.slot_count; slot++) {
        unshared += world.slots[slot] != copy.slots[slot];
    }
    assert_int_equal(unshared, 1);
    assert_done(hx_world_compact(&copy, NULL));
    assert_int_equal(world.detailed_count, 2);
    assert_int_equal(copy.detailed_count, 1);
    hx_world_release(&world);
    hx_world_release(&copy);
    assert_int_equal(counter.live_blocks, 0);
}

static void a_low_world_pays_only_for_its_own_layers(void **state)
{
    (void)state;
    for (int32_t height = 3; height < 2 * HX_CHUNK_SIDE; height += HX_CHUNK_SIDE) {
        test_allocator counter;
        const hx_box bounds = {.to = {{256, 256, height}}};
        hx_world world;
        assert_done(hx_world_init(&world, allocator_start(&counter, 0), bounds, HX_AIR, NULL));
        for (int32_t x = 0; x < bounds.to.x; x += HX_CHUNK_SIDE) {
            const hx_box wall = {{{x, 0, 0}}, {{x + 1, bounds.to.y, height}}};
            assert_done(hx_world_fill(&world, wall, HX_STONE, NULL));
        }
        const size_t voxels = (size_t)hx_box_volume(bounds);
        assert_in_range(counter.bytes_asked, voxels, voxels + 768 * world.slot_count);
        hx_world_release(&world);
    }
}

static hx_status read_stripes(void *context, hx_layer layer, hx_block *block, hx_error *err)
{
    (void)layer, (void)err;
    memcpy(block->palette, context, 2 * sizeof *block->palette);
    block->palette_count = 2;
    for (size_t i = 0; i < sizeof block->cells; i++) {
        block->cells[i] = (i / HX_CHUNK_ROWS + block->number) % 2;
    }
    return HX_OK;
}

static void a_low_world_is_paged_at_its_own_size(void **state)
{
    (void)state;
    enum { BLOCKS = 8, HEIGHT = 3, EACH = (HEIGHT + 1) << 10 };
    hx_material_id materials[] = {HX_AIR, HX_STONE};
    const hx_world_shape shape = {.unit_m = HX_ONE,
                                  .bounds.to = {{BLOCKS * HX_CHUNK_SIDE, 1, HEIGHT}}};
    const hx_block_source source = {read_stripes, NULL, materials, materials, 2, (size_t)3 * EACH};
    hx_scene *scene = NULL;
    assert_done(hx_scene_create(NULL, &scene, NULL));
    assert_done(hx_scene_shape_world(scene, &shape, NULL));
    assert_done(hx_scene_set_source(scene, &source, NULL));
    assert_int_equal(hx_scene_block_memory(scene), EACH);
    for (int32_t i = 0; i < BLOCKS; i++) {
        assert_done(hx_scene_defer_block(scene, HX_LAYER_MATERIALS, (size_t)i, 0, NULL));
        const hx_ivec3 top = {{i * HX_CHUNK_SIDE, 0, HEIGHT - 1}};
        assert_int_equal(hx_scene_voxel(scene, top), materials[i % 2]);
    }
    assert_int_equal(hx_scene_paging(scene).peak, source.memory);
    hx_scene_destroy(scene);
}

static void a_full_palette_refuses_more_until_an_entry_falls_free(void **state)
{
    (void)state;
    hx_world world;
    assert_done(hx_world_init(&world, NULL, (hx_box){.to = {{32, 32, 32}}}, HX_AIR, NULL));
    for (int32_t i = 1; i < HX_CHUNK_PALETTE; i++) {
        const hx_box voxel = hx_box_of_voxel((hx_ivec3){{i % 32, i / 32, 0}});
        assert_done(hx_world_fill(&world, voxel, (hx_material_id)i, NULL));
    }
    const hx_box corner = hx_box_of_voxel((hx_ivec3){{31, 31, 31}});
    hx_error err;
    assert_int_equal(hx_world_fill(&world, corner, 999, &err), HX_ERROR_LIMIT);
    assert_non_null(strstr(err.message, "256 materials"));
    assert_int_equal(hx_world_at(&world, corner.from), HX_AIR);

    assert_done(hx_world_fill(&world, hx_box_of_voxel((hx_ivec3){{5, 0, 0}}), HX_AIR, NULL));
    assert_done(hx_world_fill(&world, corner, 999, NULL));
    assert_int_equal(hx_world_at(&world, corner.from), 999);
    for (int32_t i = 0; i < HX_CHUNK_PALETTE; i++) {
        assert_int_equal(hx_world_at(&world, (hx_ivec3){{i % 32, i / 32, 0}}), i == 5 ? HX_AIR : i);
    }
    hx_world_release(&world);
}

static void impossible_shapes_are_refused(void **state)
{
    (void)state;
    static const struct {
        hx_world_shape shape;
        hx_status status;
    } cases[] = {
        {{.unit_m = HX_ONE / 256 - 1}, HX_ERROR_LIMIT},
        {{.unit_m = 16 * HX_ONE + 1}, HX_ERROR_LIMIT},
        {{.unit_m = HX_ONE, .bounds.to = {{HX_MAX_WORLD_SIDE + 1, 1, 1}}}, HX_ERROR_LIMIT},
        {{.unit_m = HX_ONE, .bounds.to = {{1, 1, HX_MAX_WORLD_HEIGHT + 1}}}, HX_ERROR_LIMIT},
        {{.unit_m = HX_ONE, .bounds = {.from.x = INT32_MIN, .to.x = INT32_MAX}}, HX_ERROR_LIMIT},
        {{.unit_m = 16 * HX_ONE, .bounds.to = {{1, HX_MAX_COORDINATE / 16 + 1, 1}}},
         HX_ERROR_LIMIT},
        {{.unit_m = HX_ONE, .bounds.to = {{1, -1, 1}}}, HX_ERROR_INVALID},
        {{.unit_m = HX_ONE, .outside = HX_MAX_MATERIALS}, HX_ERROR_INVALID},
        {{.unit_m = HX_ONE, .outside = HX_WATER}, HX_ERROR_INVALID},
    };
    hx_scene *scene = NULL;
    assert_done(hx_scene_create(NULL, &scene, NULL));
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        assert_int_equal(hx_scene_shape_world(scene, &cases[i].shape, NULL), cases[i].status);
    }
    const hx_world_shape shape = {.unit_m = HX_ONE, .bounds.to = {{2, 2, 2}}};
    assert_done(hx_scene_shape_world(scene, &shape, NULL));
    assert_int_equal(hx_scene_shape_world(scene, &shape, NULL), HX_ERROR_USAGE);
    static const hx_ivec3 outside[] = {{{-1, 0, 0}}, {{0, 2, 0}}, {{0, 0, INT32_MAX}}};
    for (size_t i = 0; i < HX_COUNT(outside); i++) {
        assert_int_equal(hx_scene_set_voxel(scene, outside[i], HX_STONE, NULL), HX_ERROR_INVALID);
    }
    assert_int_equal(hx_scene_fill(scene, shape.bounds, HX_MAX_MATERIALS, NULL), HX_ERROR_INVALID);
    hx_scene_destroy(scene);
}

static void a_solid_outside_cannot_be_restyled_to_be_see_through(void **state)
{
    (void)state;
    assert_refused(bytes_of("hexrender: 1\nvoxels: {size: [2, 2, 2], outside: solid}\n"
                            "materials: {stone: {class: glass}}\n"),
                   HX_ERROR_INVALID, "a.snap", "must block sight");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_match_a_plain_array_and_leave_copies_alone),
        cmocka_unit_test(only_detail_costs_memory),
        cmocka_unit_test(a_low_world_pays_only_for_its_own_layers),
        cmocka_unit_test(a_low_world_is_paged_at_its_own_size),
        cmocka_unit_test(a_full_palette_refuses_more_until_an_entry_falls_free),
        cmocka_unit_test(impossible_shapes_are_refused),
        cmocka_unit_test(a_solid_outside_cannot_be_restyled_to_be_see_through),
    };
    return cmocka_run_group_tests_name("world", tests, NULL, NULL);
}
