/* Reading and writing `sectors` and `lines`. */
#include "tests/render/fixture.h"

#include "tests/support/program.h"

#define HEAD "hexrender: 1\nsectors:\n"
#define SQUARE HEAD "- {polygon: [[0, 0], [8, 0], [8, 8], [0, 8]]}\n"

static int32_t sector_at(const hx_scene *scene, double x, double y)
{
    return hx_scene_sector_at(scene, HX_FIXED(x), HX_FIXED(y));
}

static size_t count_openings(const hx_scene *scene)
{
    const hx_sector_plan plan = hx_scene_sectors(scene);
    size_t count = 0;
    for (size_t i = 0; i < plan.line_count; i++) {
        count += plan.lines[i].sides[HX_BACK].sector != HX_NO_SECTOR;
    }
    return count;
}

static void part_of_a_slanting_edge_becomes_an_opening(void **state)
{
    (void)state;
    hx_scene *scene = scene_of(HEAD "- {polygon: [[0, 0], [9, 0], [0, 3]]}\n"
                                    "- {polygon: [[2, 2.333], [4, 1.667], [4, 6], [2, 6]]}\n");
    assert_int_equal(hx_scene_sectors(scene).line_count, 8);
    assert_int_equal(count_openings(scene), 1);
    assert_int_equal(sector_at(scene, 3, 1.9), 0);
    assert_int_equal(sector_at(scene, 3, 2.1), 1);
    assert_int_equal(sector_at(scene, 5, 2), HX_NO_SECTOR);
    hx_scene_destroy(scene);
}

static void an_inner_polygon_takes_what_it_leaves_out_from_the_outer(void **state)
{
    (void)state;
    hx_scene *scene = scene_of(
        HEAD "- {polygon: [[0, 0], [2, 0], [2, 2], [0, 2]], floor: 11}\n"
             "- {polygon: [[0, 0], [8, 0], [8, 8], [0, 8]], floor: 10, light: 4, ground: wood}\n"
             "- {polygon: [[4, 4], [6, 4], [5, 6]], solid: true}\n");
    const hx_sector *inner = hx_scene_sectors(scene).sectors;
    assert_int_equal(inner->ceiling_m, 13 * HX_ONE);
    assert_int_equal(inner->light, 4 * HX_ONE);
    assert_int_equal(inner->floor_material, hx_scene_find_material(scene, "wood"));
    assert_int_equal(count_openings(scene), 2);
    assert_int_equal(sector_at(scene, 1, 1), 0);
    assert_int_equal(sector_at(scene, 5, 5), HX_NO_SECTOR);
    hx_scene_destroy(scene);
}

static bool overlap_in_part(hx_box one, hx_box other)
{
    return !hx_box_is_empty(hx_box_intersect(one, other)) &&
           hx_box_encloses(one, other) == hx_box_encloses(other, one);
}

static void assert_smallest_box_everywhere(const hx_scene *scene, const hx_box *boxes,
                                           int32_t count)
{
    for (int32_t cell = 0; cell < 64; cell++) {
        const hx_ivec3 voxel = {{cell % 8, cell / 8, 0}};
        int32_t wanted = HX_NO_SECTOR;
        for (int32_t i = 0; i < count; i++) {
            if (hx_box_holds(boxes[i], voxel) &&
                (wanted < 0 || hx_box_volume(boxes[i]) < hx_box_volume(boxes[wanted]))) {
                wanted = i;
            }
        }
        /* Sheared, so that edges slant. */
        assert_int_equal(sector_at(scene, voxel.x + 0.5 + (voxel.y + 0.5) * 0.3, voxel.y + 0.5),
                         wanted);
    }
}

static void boxes_are_refused_exactly_when_they_overlap_in_part(void **state)
{
    (void)state;
    int32_t read = 0;
    for (uint32_t seed = 1, round = 0; round < 1500; round++) {
        hx_box boxes[4];
        draft text = {0};
        append(&text, HEAD, 1);
        bool is_sound = true;
        for (size_t i = 0; i < HX_COUNT(boxes); i++) {
            const hx_box box = boxes[i] = random_box(&seed, (hx_box){.to = {{8, 8, 1}}}, 7);
            char line[160];
            (void)snprintf(
                line, sizeof line, "- polygon: [[%g, %d], [%g, %d], [%g, %d], [%g, %d]]\n",
                box.from.x + 0.3 * box.from.y, box.from.y, box.to.x + 0.3 * box.from.y, box.from.y,
                box.to.x + 0.3 * box.to.y, box.to.y, box.from.x + 0.3 * box.to.y, box.to.y);
            append(&text, line, 1);
            for (size_t j = 0; j < i; j++) {
                is_sound &= !overlap_in_part(box, boxes[j]);
            }
        }
        hx_scene *scene = NULL;
        if ((try_scene(bytes_of(text.items), &scene, NULL) == HX_OK) != is_sound) {
            fail_msg("%s was %s", text.items, is_sound ? "refused" : "read");
        }
        if (is_sound) {
            assert_smallest_box_everywhere(scene, boxes, HX_COUNT(boxes));
            read++;
        }
        hx_scene_destroy(scene);
        hx_release(NULL, text.items);
    }
    assert_in_range(read, 200, 1300);
}

static void mistakes_are_named_and_placed(void **state)
{
    (void)state;
    static const struct {
        const char *text, *place, *cause;
    } cases[] = {
        {SQUARE "- {polygon: [[6, 2], [10, 2], [10, 4]]}\n",
         "a.snap:4:3: ", "crosses that of sector 0 (counting from 0) near [8, 2]"},
        {SQUARE "- {polygon: [[6, 0], [10, 0], [10, 8], [6, 8]]}\n", "a.snap:4:3: ", "overlaps"},
        {HEAD "- {polygon: [[0, 0], [8, 8], [8, 0], [0, 4]]}\n", "a.snap:3:3: ", "crosses itself"},
        {HEAD "- {polygon: [[0, 0], [1, 1], [2, 2]]}\n", "a.snap:3:3: ", "no area"},
        {HEAD "- {polygon: [[0, 0], [1, 1]]}\n", "a.snap:3:13: ", "three corners"},
        {HEAD "- {polygon: [[0, 0, 0], [1, 1], [2, 0]]}\n", "a.snap:3:14: ", "two numbers"},
        {HEAD "- {floor: 1}\n", "a.snap:3:3: ", "needs a \"polygon\""},
        {SQUARE "- {polygon: [[1, 1], [2, 1], [2, 2]], floor: 4}\n",
         "a.snap:4:3: ", "below the \"floor\""},
        {SQUARE "- {polygon: [[1, 1], [2, 1], [2, 2]], ground: water}\n",
         "a.snap:4:3: ", "see-through"},
        {SQUARE "- {polygon: [[1, 1], [2, 1], [2, 2]], fence: gas}\n",
         "a.snap:4:3: ", "needs a volume"},
        {SQUARE "- {polygon: [[1, 1], [2, 1], [2, 2]], teleport: [9, 9]}\n",
         "a.snap:4:", "leads into rock"},
        {SQUARE "lines: [{from: [0, 0], to: [1, 1], front: 1}]\n", "a.snap:4:43: ", "no sector 1"},
        {SQUARE "doors: [{at: [9, 9, 0]}]\n", "a.snap:4:9: ", "stands in no sector"},
        {SQUARE "ticks: [{time: 1, boxes: [{from: [0, 0, 0], to: [1, 1, 1], material: air}]}]\n",
         "a.snap:4:", "no voxels"},
        {ROOM "lines: []\n", "a.snap:3:1: ", "has none"},
        {"hexrender: 1\nsectors: []\n", "a.snap:2:10: ", "at least one sector"},
    };
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        assert_refused(bytes_of(cases[i].text), HX_ERROR_INVALID, cases[i].place, cases[i].cause);
    }
    assert_refused(bytes_of(HEAD "- {polygon: [[-2990, 0], [2990, 0], [0, 1]]}\n"), HX_ERROR_LIMIT,
                   "a.snap:3:3: ", "spans over 1024");
    assert_refused(bytes_of(HEAD "- {polygon: [[-2990, 0], [-2980, 0], [-2980, 9]]}\n"
                                 "- {polygon: [[2990, 0], [2980, 0], [2980, 9]]}\n"),
                   HX_ERROR_LIMIT, "a.snap:3:1: ", "the limit is 1024");
}

static void every_format_gives_the_same_world_back(void **state)
{
    (void)state;
    static const char lines[] = HEAD
        "- {number: 7, light: 9.123, sinks: 1, own-leaf: true, secret: true}\n- {ceiling: -1}\n"
        "lines:\n"
        "- {from: [0, 0], to: [0, 4], front: 0, back: {sector: 1, upper: brick, offset: [0.1, "
        "-2]}, unpegged: upper, teleport: [0, 0]}\n"
        "- {number: 9, from: [0, 4], to: [4, 0], front: {sector: 0, middle: wood, height: 2}, "
        "impassable: true}\n"
        "- {from: [4, 0], to: [0, 0], front: 0}\n- {from: [1, 1], to: [1, 1]}\n"
        "player: {at: [1, 1, 0], radius: 0.5, yaw: 300}\n";
    hx_scratch *scratch = hx_scratch_create();
    hx_scratch_write(scratch, "lines.snap", lines, strlen(lines));
    assert_int_equal(
        hx_scratch_run(
            scratch,
            "for scene in lines.snap \"$CHECKOUT/scenes/rotunda.snap\"; do\n"
            "  rm -f a.snap b.snapb c.snap\n"
            "  hexrender convert \"$scene\" a.snap && hexrender convert a.snap b.snapb &&\n"
            "    hexrender convert b.snapb c.snap && cmp a.snap c.snap || exit 1\n"
            "  hexrender \"$scene\" c.snap --hash | cut -c1-16 | uniq | wc -l\n"
            "  grep -c 'number: [79],\\|teleport: .0, 0.\\|radius: 0.5' c.snap\n"
            "  hexrender info c.snap | grep '^sectors\\|^lines'\n"
            "done"),
        0);
    assert_string_equal(scratch->out,
                        "1\n4\nsectors:  2\nlines:    4\n1\n0\nsectors:  22\nlines:    110\n");
    hx_scratch_destroy(scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(part_of_a_slanting_edge_becomes_an_opening),
        cmocka_unit_test(an_inner_polygon_takes_what_it_leaves_out_from_the_outer),
        cmocka_unit_test(boxes_are_refused_exactly_when_they_overlap_in_part),
        cmocka_unit_test(mistakes_are_named_and_placed),
        cmocka_unit_test(every_format_gives_the_same_world_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
