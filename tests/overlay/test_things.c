/* Ropes, trails, particles, chalk, torches, motes and sound arcs, and their queues. */
#include "tests/overlay/fixture.h"

#define SCREEN BOX("1, 6, 2", "23, 7, 8", "stone")
#define ROPE(more) "ropes: [{id: it, from: [9, 10, 5], to: [16, 10, 5]" more "}]\n"
#define TRAIL(more) "trails: [{id: it, from: [8, 11, 3], to: [17, 11, 3], rise: 2" more "}]\n"
#define BURST(more) "particles: [{id: it, at: [12.5, 8, 3.5], count: 30, " more "}]\n"
#define CHALK "chalk: [{id: it, at: [12.5, 19, 2], glyph: \"?\"}]\n"
#define SOUND(at, loudness) "sounds: [{id: it, at: [" at "], loudness: " loudness "}]\n"

/* The cells of the thing whose id is "it". */
static cluster find(studio *room, const char *text, hx_shot shot, const char16_t *glyphs)
{
    hx_scene *scene = scene_of(text);
    studio_draw(room, scene, shot);
    const cluster found = cells_of(room->frame, thing_named(scene, "it"), glyphs);
    hx_scene_destroy(scene);
    return found;
}

static cluster find_at(studio *room, const char *text, int32_t time, const char16_t *glyphs)
{
    return find(room, text, shot_at(tenths(time)), glyphs);
}

static void a_rope_is_unbroken_and_sags_by_its_slack(void **state)
{
    const cluster taut = find_at(*state, HALL("") ROPE(""), 0, u"");
    assert_int_equal(taut.top, taut.bottom);
    assert_int_equal(taut.count, taut.right - taut.left + 1);
    /* A catenary of this length sags by 1.16 m, which is 6.5 rows. */
    const cluster slack = find_at(*state, HALL("") ROPE(", length: 7.5"), 0, u"");
    assert_near(slack.bottom - slack.top, 6.5, 1);
    assert_true(slack.count >= taut.count);
    /* The floor there is in row 26. */
    assert_int_equal(find_at(*state, HALL("") ROPE(", length: 30"), 0, u"").bottom, 26);
}

static void a_rope_that_passes_the_eye_is_drawn_to_the_edge(void **state)
{
    const cluster rope = find_at(
        *state, HALL("") "ropes: [{id: it, from: [13.5, -900, 3.6], to: [13.5, 20, 3.6]}]", 0, u"");
    assert_int_equal(rope.right, 119);
    assert_int_equal(rope.count, rope.right - rope.left + 1);
}

static void a_plan_shows_a_ropes_slack_and_reach(void **state)
{
    const hx_shot shot = through(HX_CAMERA_TACTICAL, hx_shot_defaults());
    const cluster taut = find(*state, HALL("") ROPE(""), shot, u"");
    assert_int_equal(taut.top, taut.bottom);
    assert_true(find(*state, HALL("") ROPE(", length: 9"), shot, u"─⎺⎻⎼⎽").bottom > taut.bottom);
    assert_true(find(*state, HALL("") ROPE(", length: 9"), shot, u"·").right > taut.right + 3);
}

static void a_throw_flies_along_its_plan(void **state)
{
    const cluster plan = find_at(*state, HALL("") TRAIL(""), 0, u"·•");
    const cluster target = find_at(*state, HALL("") TRAIL(""), 0, u"×");
    assert_int_equal(target.count, 1);
    assert_true(target.left >= plan.right);
    assert_near(plan.bottom - plan.top, 9.8, 1);
    const char *thrown = HALL("") TRAIL(", time: 1");
    assert_int_equal(find_at(*state, thrown, 9, u"").count, 0);
    for (int32_t time = 11; time <= 18; time++) {
        const cluster head = find_at(*state, thrown, time, u"o");
        assert_near(head.column, plan.left + (target.left - plan.left) * (time - 10) / 9.0, 1);
        assert_in_range(find_at(*state, thrown, time, u"·").right, plan.left, head.left);
    }
    assert_int_equal(find_at(*state, thrown, 24, u"").count, 0);
}

static void bursts_start_move_and_end(void **state)
{
    const char *sparks = HALL("") BURST("kind: spark, time: 1");
    assert_int_equal(find_at(*state, sparks, 9, u"").count, 0);
    assert_true(find_at(*state, sparks, 12, u"*").count > 3);
    assert_true(find_at(*state, sparks, 17, u"·").row > find_at(*state, sparks, 12, u"*").row + 3);
    assert_int_equal(find_at(*state, sparks, 18, u"").count, 0);
    const char *dust = HALL("") BURST("kind: dust, time: 1");
    assert_true(find_at(*state, dust, 22, u":").count > 2 * find_at(*state, dust, 11, u":").count);
    assert_int_equal(find_at(*state, dust, 28, u"").count, 0);
    assert_true(find_at(*state, HALL("") BURST("kind: mote"), 9000, u"·•").count > 10);
}

#define EACH_THING(boxes) \
    { \
        HALL(boxes) \
        ROPE(""), HALL(boxes) TRAIL(""), HALL(boxes) BURST("kind: dust"), HALL(boxes) CHALK \
    }

static void things_show_in_every_camera_and_through_no_wall_or_ceiling(void **state)
{
    const char *open[] = EACH_THING("");
    const char *screened[] = EACH_THING(SCREEN);
    for (size_t i = 0; i < HX_COUNT(open); i++) {
        for (hx_camera camera = HX_CAMERA_FIRST; camera <= HX_CAMERA_TACTICAL; camera++) {
            const hx_shot shot = standing(camera, 12.5, camera == HX_CAMERA_TACTICAL ? 14 : 3, 2);
            assert_true(find(*state, open[i], shot, u"").count > 0);
            assert_int_equal(find(*state, screened[i], shot, u"").count > 0,
                             camera == HX_CAMERA_TACTICAL);
        }
    }
    assert_int_equal(
        find(*state, HALL(BOX("1, 1, 9", "23, 23, 13", "air")) "chalk: [{id: it, at: [12, 5, 9]}]",
             through(HX_CAMERA_TACTICAL, hx_shot_defaults()), u"")
            .count,
        0);
}

static void no_overlay_hides_a_mark(void **state)
{
    studio *room = *state;
    hx_scene *scene = scene_of(HALL(BOX("9, 9, 2", "16, 10, 6", "grate") BOX(
        "9, 11, 2", "16, 12, 6",
        "gas")) "actors: [{species: cable-rat, at: [12.5, 20, 2], visible: true}]\n"
                "particles: [{kind: dust, at: [12.5, 19.5, 2], count: 1000}, {at: [12.5, 14, 3], "
                "count: 1000}]\n" SOUND("12, 20, 2.2", "40"));
    for (int32_t time = 0; time < 8; time++) {
        studio_draw(
            room, scene,
            through(time % 2 == 0 ? HX_CAMERA_FIRST : HX_CAMERA_TACTICAL,
                    standing(HX_CAMERA_FIRST, 12.5, time % 2 == 0 ? 3 + time / 2.0 : 16, 2)));
        assert_int_equal(room->frame->mark_count, 1);
        const hx_mark mark = room->frame->marks[0];
        assert_int_equal(room->frame->cells[mark.row * 120 + mark.column].glyph, 'r');
    }
    hx_scene_destroy(scene);
}

static void a_flame_shivers_unless_nothing_may_flicker(void **state)
{
    studio *room = *state;
    const char *text = HALL("") "lights: [{id: it, at: [12.5, 7, 3.5]}]";
    assert_int_equal(find_at(room, text, 0, u"~").count + find_at(room, text, 1, u"~").count, 1);
    room->style.no_flicker = true;
    assert_int_equal(find_at(room, text, 0, u"~").count, find_at(room, text, 1, u"~").count);
}

static void motes_drift_only_in_the_deep(void **state)
{
    studio *room = *state;
    const hx_owner air = HX_OWNER(HX_OWNER_BACKDROP, 0);
    studio_draw_text(room, HALL(""));
    assert_int_equal(cells_of(room->frame, air, u"·").count, 0);
    hx_scene *scene = scene_of(HALL("") "stratum: deep");
    const uint64_t first = studio_draw(room, scene, hx_shot_defaults());
    assert_in_range(cells_of(room->frame, air, u"·").count, 6, 60);
    assert_int_not_equal(studio_draw(room, scene, shot_at(tenths(10))), first);
    hx_scene_destroy(scene);
}

static int32_t brightness_of_arcs(studio *room, const char *text)
{
    const cluster arcs = find_at(room, text, 0, u"(");
    return hx_luminance(room->frame->cells[(int32_t)arcs.row * 120 + arcs.right].fg);
}

static void arcs_spread_and_say_how_loud(void **state)
{
    const char *faint = HALL("") SOUND("12.5, 13, 3.6", "8");
    const char *loud = HALL("") SOUND("12.5, 13, 3.6", "30");
    assert_int_equal(find_at(*state, faint, 0, u"()").count, 2);
    assert_true(find_at(*state, loud, 0, u"()").count > 12);
    assert_true(brightness_of_arcs(*state, loud) > brightness_of_arcs(*state, faint));
    assert_true(find_at(*state, faint, 3, u")").right > find_at(*state, faint, 0, u")").right + 2);
    assert_int_equal(find_at(*state, loud, 4, u"").count, 0);
    assert_int_equal(find_at(*state, HALL("") SOUND("12.5, 13, 3.6", "4"), 0, u"").count, 0);
    studio *room = *state;
    room->style.reduced_motion = true;
    assert_int_equal(find_at(room, faint, 3, u")").right, find_at(room, faint, 0, u")").right);
    find_at(room, loud, 0, u"()");
    const uint64_t at_first = hx_frame_hash(room->frame);
    find_at(room, loud, 3, u"()");
    assert_int_equal(hx_frame_hash(room->frame), at_first);
}

static void arcs_say_which_way(void **state)
{
    assert_near(find_at(*state, HALL("") SOUND("16.5, 13, 3.6", "12"), 0, u"").column, 91, 1);
    assert_true(find_at(*state, HALL("") SOUND("4, 3, 3.6", "12"), 0, u"").column < 12);
    assert_true(find_at(*state, HALL("") SOUND("20, 2, 3.6", "12"), 0, u"").column > 108);
    assert_true(find_at(*state, HALL("") SOUND("12.5, 1.5, 3.6", "12"), 0, u"").row > 31);
    assert_true(find_at(*state, HALL("") SOUND("12.5, 4, 7.5", "12"), 0, u"").row < 4);
    const hx_shot plan = through(HX_CAMERA_TACTICAL, hx_shot_defaults());
    assert_true(find(*state, HALL("") SOUND("4, 3, 3", "12"), plan, u"").column + 20 <
                find(*state, HALL("") SOUND("20, 3, 3", "12"), plan, u"").column);
}

static void arcs_leak_through_a_grate_from_upstairs(void **state)
{
#define UPSTAIRS(hatch) \
    HALL(BOX("1, 1, 9", "23, 23, 13", "air") BOX("16, 18, 8", "18, 20, 9", hatch)) \
    SOUND("4, 18, 10", "40")
    studio *room = *state;
    assert_int_equal(find_at(room, UPSTAIRS("wood"), 0, u"").count, 0);
    const cluster arcs = find_at(room, UPSTAIRS("grate"), 0, u"()");
    assert_true(arcs.count > 0);
    assert_in_range((int32_t)arcs.column, 75, 89);
    assert_in_range((int32_t)arcs.row, 5, 9);
}

/* `count` things of one list in a row ahead, the first of them the farthest. */
static void append_row(draft *text, const char *list, int32_t count, const char *keys)
{
    append(text, list, 1);
    for (int32_t i = 0; i < count; i++) {
        char line[120];
        (void)snprintf(line, sizeof line, "\n- {at: [%.2f, %.3f, 3], %s}", i == 0 ? 4 : 14.5,
                       20 - 10.0 * i / count, keys);
        append(text, line, 1);
    }
}

static void full_queues_drop_the_least_important_and_farthest(void **state)
{
    static const struct {
        const char *list, *keys;
        int32_t fitting;
    } cases[] = {{"chalk:", "glyph: x", HX_MOST_OVERLAYS - 1},
                 {"particles:", "count: 4", HX_MOST_OVERLAYS - 1},
                 {"particles:", "count: 1000", HX_MOST_GRAINS / 1000},
                 {"sounds:", "loudness: 14", HX_MOST_SOUNDS},
                 {"lights:", "level: 1", HX_MOST_FLAMES}};
    studio *room = *state;
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        for (int32_t extra = 0; extra <= 3; extra += 3) {
            draft text = {0};
            append(&text, HALL("") "ropes: [{id: it, from: [9, 22, 7], to: [16, 22, 7]}]\n", 1);
            append_row(&text, cases[i].list, cases[i].fitting + extra, cases[i].keys);
            hx_scene *scene = scene_of(text.items);
            const uint64_t hash = studio_draw(room, scene, hx_shot_defaults());
            assert_int_equal(room->frame->dropped_overlays, extra);
            assert_true(cells_of(room->frame, thing_named(scene, "it"), u"").count > 0);
            size_t count = 0, farthest = 0;
            for (const hx_thing *things = hx_scene_things(scene, &count);
                 things[farthest].at.x != 4 * HX_ONE;) {
                farthest++;
            }
            assert_int_equal(cells_of(room->frame, HX_OWNER(HX_OWNER_THING, farthest), u"").count ==
                                 0,
                             extra > 0);
            assert_int_equal(studio_draw(room, scene, hx_shot_defaults()), hash);
            hx_scene_destroy(scene);
            hx_release(NULL, text.items);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_rope_is_unbroken_and_sags_by_its_slack),
        STUDIO_TEST(a_rope_that_passes_the_eye_is_drawn_to_the_edge),
        STUDIO_TEST(a_plan_shows_a_ropes_slack_and_reach),
        STUDIO_TEST(a_throw_flies_along_its_plan),
        STUDIO_TEST(bursts_start_move_and_end),
        STUDIO_TEST(things_show_in_every_camera_and_through_no_wall_or_ceiling),
        STUDIO_TEST(no_overlay_hides_a_mark),
        STUDIO_TEST(a_flame_shivers_unless_nothing_may_flicker),
        STUDIO_TEST(motes_drift_only_in_the_deep),
        STUDIO_TEST(arcs_spread_and_say_how_loud),
        STUDIO_TEST(arcs_say_which_way),
        STUDIO_TEST(arcs_leak_through_a_grate_from_upstairs),
        STUDIO_TEST(full_queues_drop_the_least_important_and_farthest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
