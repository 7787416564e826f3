/* Wide bodies skip whole boxes of voxels, and must find what a look at every voxel does. */
#include "tests/render/fixture.h"

#include "render/query/footing.h"

enum { WALL = 1, MIST = 2 };

static bool stops(const hx_space *space, hx_ivec3 middle, int32_t radius)
{
    const hx_box layer = {{{middle.x - radius, middle.y - radius, middle.z}},
                          {{middle.x + radius, middle.y + radius, middle.z + 1}}};
    hx_ivec3 voxel = layer.from;
    while (!hx_space_blocks(space, voxel, HX_BLOCKS_BODIES)) {
        if (!hx_box_next(layer, &voxel)) {
            return false;
        }
    }
    return true;
}

static hx_ivec3 somewhere_in(hx_box box, uint32_t *dice)
{
    hx_ivec3 voxel;
    for (int axis = 0; axis < 3; axis++) {
        voxel.axis[axis] = hx_random_between(dice, box.from.axis[axis], box.to.axis[axis] - 1);
    }
    return voxel;
}

static void check_body(const hx_space *space, hx_ivec3 at, int32_t radius)
{
    const hx_box bounds = space->world->bounds;
    const hx_build build = {radius * HX_ONE, HX_ONE, 0};
    hx_vec3 feet = {{at.x * HX_ONE, at.y * HX_ONE, at.z * HX_ONE}};
    hx_ivec3 above = at, below = at;
    while (below.z >= bounds.from.z - 1 && !stops(space, below, radius)) {
        below.z--;
    }
    while (above.z < bounds.to.z && !stops(space, above, radius)) {
        above.z++;
    }
    hx_footing footing;
    const bool stands = below.z < at.z && below.z >= bounds.from.z - 1;
    assert_int_equal(hx_space_footing(space, &build, feet, 0, &footing), stands);
    assert_true(!stands || footing.floor == (below.z + 1) * HX_ONE);
    assert_int_equal(hx_space_next_ground(space, &build, &feet), above.z < bounds.to.z);
    assert_true(above.z == bounds.to.z || feet.z == (above.z + 1) * HX_ONE);
}

static void no_voxel_is_skipped_that_would_stop_a_body(void **state)
{
    (void)state;
    const hx_material materials[] = {{0}, [WALL] = {.blocks = HX_BLOCKS_BODIES}, [MIST] = {0}};
    const hx_box bounds = {{{-13, 5, -21}}, {{62, 74, 70}}};
    for (uint32_t seed = 1; seed <= 20; seed++) {
        uint32_t dice = seed;
        hx_world world;
        assert_done(hx_world_init(&world, NULL, bounds, seed % 4 == 0 ? WALL : HX_AIR, NULL));
        const hx_box misty =
            hx_box_intersect(hx_box_grow(hx_box_of_voxel(somewhere_in(bounds, &dice)), 40), bounds);
        assert_done(hx_world_fill(&world, misty, MIST, NULL));
        for (uint32_t i = 0; i < seed * 3; i++) {
            assert_done(
                hx_world_fill(&world, hx_box_of_voxel(somewhere_in(bounds, &dice)), WALL, NULL));
        }
        for (int i = 0; i < 40; i++) {
            const hx_ivec3 at = somewhere_in(bounds, &dice);
            check_body(&(hx_space){&world, materials}, at, hx_random_between(&dice, 1, 20));
        }
        hx_world_release(&world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_voxel_is_skipped_that_would_stop_a_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
