/* Every cell that changes costs bytes, so the gallery has to stay calm. */
#include "tests/support/gallery.h"
#include "tests/support/test.h"

static void walking_changes_under_15_percent_of_cells(void **state)
{
    (void)state;
    double sum = 0;
    int count = 0;
    for (const char *const *name = gallery_names; *name != NULL; name++, count++) {
        hx_scene *scene = gallery_scene(*name);
        sum += motion_walking(scene, hx_scene_pose(scene, (hx_time){0, 1})).changed_share;
        hx_scene_destroy(scene);
    }
    assert_in_range(10000 * sum / count, 1, 1499);
}

static void standing_changes_under_3_percent_of_cells(void **state)
{
    (void)state;
    for (const char *const *name = gallery_names; *name != NULL; name++) {
        hx_scene *scene = gallery_scene(*name);
        const motion standing = motion_standing(scene, hx_scene_pose(scene, (hx_time){0, 1}));
        hx_scene_destroy(scene);
        if (standing.changed_share <= 0 || standing.changed_share >= 0.03) {
            fail_msg("%s changes %.2f%% of cells", *name, 100 * standing.changed_share);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walking_changes_under_15_percent_of_cells),
        cmocka_unit_test(standing_changes_under_3_percent_of_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
