/* What makes an audit quick changes no cell: parts of frames, and leaving out what is far away. */
#include <glob.h>

#include "tests/audit/fixture.h"

#include "render/base/locator.h"
#include "render/pipeline/renderer.h"
#include "render/scene/roster.h"
#include "tests/support/program.h"

static hx_shot shot_in_a_room(const level *place, uint32_t *seed)
{
    hx_shot shot = shot_at(tenths(hx_random_between(seed, 0, 40)));
    const hx_entrance *way =
        &place->entrances[hx_random_between(seed, 0, (int32_t)place->entrance_count - 1)];
    shot.pose = way->inside;
    shot.pose.given |= HX_POSE_PITCH;
    shot.pose.yaw += (hx_angle)hx_random_between(seed, -90, 90) * HX_DEGREES(1);
    shot.pose.pitch = (hx_angle)hx_random_between(seed, -40, 20) * HX_DEGREES(1);
    return shot;
}

static void compare_parts(studio *whole, studio *part, const level *place, uint32_t *seed)
{
    const hx_shot shot = shot_in_a_room(place, seed);
    (void)studio_draw(whole, place->scene, shot);
    assert_done(hx_renderer_prepare(part->renderer, place->scene, &shot, NULL));
    hx_renderer_trace(part->renderer);
    hx_rect window = {0};
    for (int round = 0; round < 6; round++) {
        const hx_style style = {(hx_color_depth)hx_random_between(seed, 0, 3),
                                (hx_glyph_set)(hx_random_between(seed, 0, 3) / 3),
                                (hx_palette)hx_random_between(seed, 0, 4),
                                (hx_vision)hx_random_between(seed, 0, 3),
                                hx_random_between(seed, 0, 5) == 0,
                                hx_random_between(seed, 0, 5) == 0};
        if (round % 3 == 0) {
            window =
                (hx_rect){hx_random_between(seed, 0, 90), hx_random_between(seed, 0, 28), 0, 0};
            window.right = hx_min(window.left + hx_random_between(seed, 1, 70), 120);
            window.bottom = hx_min(window.top + hx_random_between(seed, 1, 16), 36);
        }
        hx_renderer_present(whole->renderer, &style, whole->frame);
        assert_true(hx_rect_encloses(
            hx_renderer_present_part(part->renderer, &style, window, part->frame), window));
        const size_t width = (size_t)(window.right - window.left);
        for (int32_t first = window.top * 120 + window.left; first < window.bottom * 120;
             first += 120) {
            assert_memory_equal(part->frame->cells + first, whole->frame->cells + first,
                                width * sizeof(hx_cell));
            assert_memory_equal(part->frame->owners + first, whole->frame->owners + first,
                                width * sizeof(hx_owner));
        }
    }
}

static void part_of_a_frame_is_as_in_the_whole(void **state)
{
    studio part = studio_create(hx_renderer_defaults());
    hx_scratch *scratch = hx_scratch_create();
    uint32_t seed = 1;
    glob_t scenes;
    assert_int_equal(glob("scenes/*.snap", 0, NULL, &scenes), 0);
    for (size_t i = 0; i < scenes.gl_pathc + 3; i++) {
        char command[256];
        if (i < scenes.gl_pathc) {
            (void)snprintf(command, sizeof command, "cat \"$CHECKOUT/%s\"", scenes.gl_pathv[i]);
        } else {
            (void)snprintf(command, sizeof command, "hexrender generate --seed %zu", i);
        }
        assert_int_equal(hx_scratch_run(scratch, command), 0);
        level place = level_of(scratch->out);
        for (int round = 0; round < 16; round++) {
            compare_parts(*state, &part, &place, &seed);
        }
        level_destroy(&place);
    }
    globfree(&scenes);
    hx_scratch_destroy(scratch);
    studio_destroy(&part);
}

static void what_is_left_out_as_far_away_would_not_have_shown(void **state)
{
    studio *made = *state;
    hx_renderer *renderer = made->renderer;
    hx_dungeon dungeon;
    assert_done(hx_generate(NULL, 5, 150, &dungeon, NULL));
    level place = level_of(dungeon.text);
    uint32_t seed = 2;
    for (int round = 0; round < 200; round++) {
        const uint64_t quick = studio_draw(made, place.scene, shot_in_a_room(&place, &seed));
        assert_true(renderer->moment.near.count < renderer->moment.things.count * 3 / 4);
        hx_roster_find_near(&renderer->moment, hx_box_grow((hx_box){0}, HX_MAX_COORDINATE));
        assert_int_equal(renderer->moment.near.count, renderer->moment.things.count);
        hx_flames_find(&renderer->flames, &renderer->moment, &renderer->placement);
        hx_marks_find(renderer->marks, &renderer->stage);
        hx_renderer_present(renderer, &made->style, made->frame);
        assert_int_equal(hx_frame_hash(made->frame), quick);
    }
    level_destroy(&place);
    hx_dungeon_release(&dungeon);
}

static hx_ivec3 point_at(const void *points, size_t index)
{
    return ((const hx_ivec3 *)points)[index];
}

static void a_locator_misses_no_point(void **state)
{
    (void)state;
    hx_locator locator = {0};
    uint32_t seed = 3;
    for (int round = 0; round < 300; round++) {
        hx_ivec3 points[200];
        int found[HX_COUNT(points)] = {0};
        const int32_t spread = 1 << round % 15;
        const hx_box bounds = {{{-spread, -spread / (1 + round % 7), 0}}, {{spread, spread, 1}}};
        const size_t count = (size_t)hx_random_between(&seed, 0, HX_COUNT(points));
        for (size_t i = 0; i < count; i++) {
            points[i] = random_box(&seed, bounds, 1).from;
        }
        assert_true(hx_locator_fill(&locator, NULL, count, point_at, points));
        const hx_box box = hx_box_grow(random_box(&seed, bounds, spread), 1);
        uint32_t index = 0;
        for (hx_search search = hx_search_begin(&locator, box); hx_search_next(&search, &index);) {
            found[index]++;
        }
        for (size_t i = 0; i < count; i++) {
            assert_in_range(found[i], hx_box_holds(box, points[i]), 1);
        }
    }
    hx_locator_release(&locator, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(part_of_a_frame_is_as_in_the_whole),
        STUDIO_TEST(what_is_left_out_as_far_away_would_not_have_shown),
        cmocka_unit_test(a_locator_misses_no_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
