/* The portal tracer on all of Freedoom's maps: nothing is dropped, and it finds what the ray query
 * does. It takes no levels folder. */
#include "tests/support/freedoom.h"
#include "tests/tracers/sector_compare.h"

enum { DRAWN_POSES = 2, CAST_POSES = 150, COMPARED_POSES = 12 };

static void nothing_is_dropped_and_the_ray_query_agrees(void **state)
{
    studio small = studio_create(config_of_size(48, 8));
    hx_samples queried;
    assert_true(hx_samples_init(&queried, NULL, 48, 16));
    comparison sum = {0};
    uint32_t seed = 1;
    for (int32_t index = 0; index < FREEDOOM_MAPS; index++) {
        const freedoom_map map = freedoom_load(index);
        const int64_t before = sum.different;
        for (int32_t pose = 0; pose < CAST_POSES; pose++) {
            studio *room = *state;
            const hx_shot shot =
                pose == 0 ? hx_shot_defaults() : random_sector_shot(map.scene, &seed);
            if (pose < DRAWN_POSES) {
                studio_draw(room, map.scene, shot);
            } else {
                cast_shot(room, map.scene, shot);
            }
            assert_int_equal(total_drops(hx_renderer_stats(room->renderer)), 0);
            if (pose < COMPARED_POSES && !cast_shot(&small, map.scene, shot)->fell_back) {
                compare_with_query(small.renderer, &queried, &sum);
            }
        }
        if (sum.different > before) {
            print_message("%s: %d samples differ\n", map.name, (int)(sum.different - before));
        }
        hx_scene_destroy(map.scene);
    }
    print_message("%d of %d samples differ\n", (int)sum.different, (int)sum.samples);
    assert_in_range(sum.different, 0, sum.samples / 5000);
    hx_release(NULL, queried.memory);
    studio_destroy(&small);
}

int main(void)
{
    const struct CMUnitTest tests[] = {STUDIO_TEST(nothing_is_dropped_and_the_ray_query_agrees)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
