/* Line art: where it is drawn, that it is joined, and where it is not. */
#include "tests/render/fixture.h"
#include "tests/support/gallery.h"

enum { COLUMNS = 120, ROWS = 36 };

#define HALL(boxes, player) \
    "hexrender: 1\nplayer: " player "\n" \
    "voxels: {size: [24, 100, 18], unit: 0.5, origin: [0, 0, -8], outside: solid, boxes: [\n" \
    "  {from: [0, 0, -8], to: [24, 100, 0], material: flagstone},\n" boxes "]}\n"

#define DOORWAY(material) \
    "  {from: [0, 90, 0], to: [24, 91, 10], material: " material "},\n" \
    "  {from: [10, 90, 0], to: [14, 91, 6], material: air},\n"

#define STEP(from, to, top) \
    "  {from: [9, " from ", 0], to: [15, " to ", " top "], material: stone},\n"
#define PIT(from, bottom) "  {from: [9, " from ", " bottom "], to: [15, 30, 0], material: air},\n"

/* The sides through which a glyph's line leaves its cell. */
static unsigned arms_at(const hx_frame *frame, int32_t column, int32_t row)
{
    static const char16_t lines[] = u"   ─ ┘└┴ ┐┌┬│┤├┼";
    for (unsigned arms = 3; arms < 16; arms++) {
        if (lines[arms] != ' ' &&
            frame->cells[row * frame->columns + column].glyph == lines[arms]) {
            return arms;
        }
    }
    return 0;
}

static int32_t count_arms(const hx_frame *frame, unsigned arms)
{
    int32_t count = 0;
    for (int32_t i = 0; i < COLUMNS * ROWS; i++) {
        count += arms_at(frame, i % COLUMNS, i / COLUMNS) == arms;
    }
    return count;
}

/* A frame has two loose ends, at the floor, and every other arm meets its neighbour's. */
static int32_t count_loose_ends(const hx_frame *frame)
{
    int32_t count = 0;
    for (int32_t row = 0; row + 1 < ROWS; row++) {
        for (int32_t column = 0; column + 1 < COLUMNS; column++) {
            const unsigned here = arms_at(frame, column, row);
            count += !(here & HX_RIGHT) != !(arms_at(frame, column + 1, row) & HX_LEFT);
            count += !(here & HX_BELOW) != !(arms_at(frame, column, row + 1) & HX_ABOVE);
        }
    }
    return count;
}

static void a_doorway_keeps_one_joined_frame_as_it_nears(void **state)
{
    studio *made = *state;
    hx_scene *scene = scene_of(HALL(DOORWAY("stone"), "{at: [6, 30, 0]}"));
    hx_shot shot = hx_shot_defaults();
    for (hx_fixed y = 32 * HX_ONE; y < 40 * HX_ONE; y += HX_ONE / 3) {
        shot.pose = (hx_pose){.given = HX_POSE_AT, .at = {{6 * HX_ONE, y, 0}}};
        studio_draw(made, scene, shot);
        assert_int_equal(count_arms(made->frame, HX_RIGHT | HX_BELOW), 1);
        assert_int_equal(count_arms(made->frame, HX_LEFT | HX_BELOW), 1);
        assert_int_equal(count_loose_ends(made->frame), 2);
    }
    hx_scene_destroy(scene);
}

static void a_leaning_doorway_has_straight_jambs_and_an_arch_is_unbroken(void **state)
{
    studio *made = *state;
    studio_draw_text(made, HALL(DOORWAY("stone"), "{at: [6, 38, 0], pitch: -6}"));
    assert_int_equal(count_arms(made->frame, HX_LEFT | HX_ABOVE) +
                         count_arms(made->frame, HX_RIGHT | HX_ABOVE),
                     0);
    assert_int_equal(count_loose_ends(made->frame), 2);
    studio_draw_text(made,
                     HALL(DOORWAY("stone") "{from: [11, 90, 6], to: [13, 91, 7], material: air}",
                          "{at: [6, 38, 0]}"));
    assert_int_equal(count_arms(made->frame, HX_RIGHT | HX_BELOW), 2);
    assert_int_equal(count_loose_ends(made->frame), 2);
}

static void a_doorway_has_its_frame_at_40_metres(void **state)
{
    studio *made = *state;
    studio_draw_text(made, HALL(DOORWAY("stone"), "{at: [6, 5, 0]}") "ambient: 14\n");
    assert_int_equal(count_arms(made->frame, HX_RIGHT | HX_BELOW), 1);
    assert_int_equal(count_loose_ends(made->frame), 2);
}

enum { RECALLED = 16 };

/* The strength of the line in each cell of the last few frames. */
typedef uint8_t strengths[RECALLED][ROWS][COLUMNS];

static bool has_line_near(strengths seen, int32_t frame, int32_t column, int32_t row)
{
    bool found = false;
    for (int32_t i = 0; i < 3 * 9; i++) {
        found |= seen[frame % RECALLED][row - 1 + i / 9][column - 4 + i % 9] > 0;
    }
    return found;
}

/* The cells of a frame's lines that were there a moment ago too, and gone in between. */
static int32_t count_returns(strengths seen, int32_t frame)
{
    int32_t count = 0;
    for (int32_t i = 0; i < (ROWS - 4) * (COLUMNS - 16); i++) {
        const int32_t row = 2 + i / (COLUMNS - 16);
        const int32_t column = 8 + i % (COLUMNS - 16);
        if (seen[frame % RECALLED][row][column] > 1 &&
            !has_line_near(seen, frame - 1, column, row)) {
            bool was_there = false;
            for (int32_t earlier = 0; earlier < RECALLED; earlier++) {
                was_there |= earlier != frame % RECALLED && seen[earlier][row][column] > 1;
            }
            count += was_there;
        }
    }
    return count;
}

static void no_line_blinks_along_the_shipped_paths(void **state)
{
    studio *made = *state;
    static const char *const names[] = {"crypt", "field"};
    for (size_t i = 0; i < HX_COUNT(names); i++) {
        hx_scene *scene = gallery_scene(names[i]);
        hx_path *path = gallery_path(names[i]);
        strengths seen = {0};
        int32_t drawn = 0;
        for (int32_t frame = 0; frame < 270; frame++) {
            hx_shot shot = shot_at((hx_time){frame, 60});
            shot.pose = hx_path_pose(path, hx_scene_pose(scene, shot.time), shot.time);
            studio_draw(made, scene, shot);
            const hx_lines *lines = &made->renderer->lines;
            memset(seen[frame % RECALLED], 0, sizeof seen[0]);
            for (const hx_line_cell *cell = lines->cells; cell < lines->cells + lines->count;
                 cell++) {
                seen[frame % RECALLED][cell->row][cell->column] = cell->strength;
            }
            drawn += lines->count;
            if (frame > 0 && count_returns(seen, frame) > 0) {
                fail_msg("a line comes back in frame %d of %s", frame, names[i]);
            }
        }
        assert_true(drawn > 270 * 20);
        hx_path_destroy(path);
        hx_scene_destroy(scene);
    }
}

static int32_t lips_in_middle(const hx_frame *frame)
{
    int32_t count = 0;
    for (int32_t row = 0; row < ROWS; row++) {
        count += arms_at(frame, COLUMNS / 2, row) == (HX_LEFT | HX_RIGHT);
    }
    return count;
}

static void each_stair_has_a_lip_going_up_and_going_down(void **state)
{
    studio *made = *state;
    studio_draw_text(made, HALL(STEP("14", "16", "1") STEP("16", "18", "2") STEP("18", "20", "3"),
                                "{at: [6, 2.5, 0]}"));
    assert_int_equal(lips_in_middle(made->frame), 3);
    studio_draw_text(
        made, HALL(PIT("13", "-1") PIT("16", "-2") PIT("19", "-3"), "{at: [6, 4, 0], pitch: -25}"));
    assert_int_equal(lips_in_middle(made->frame), 3);
}

static void flat_walls_slots_rock_and_hedges_have_no_lines(void **state)
{
    studio *made = *state;
    studio_draw_text(made, HALL("", "{at: [6, 44, 0], yaw: 25}"));
    assert_int_equal(count_arms(made->frame, 0), COLUMNS * ROWS);
    studio_draw_text(made, HALL("{from: [0, 90, 0], to: [24, 92, 10], material: stone}, {from: "
                                "[10, 90, 5], to: [14, 91, 6], material: air}",
                                "{at: [6, 30, 0]}"));
    assert_int_equal(count_arms(made->frame, 0), COLUMNS * ROWS);
    studio_draw_text(made, HALL(DOORWAY("rock"), "{at: [6, 38, 0]}"));
    assert_int_equal(count_arms(made->frame, 0), COLUMNS * ROWS);
    studio_draw_text(made, HALL(DOORWAY("leaves"), "{at: [6, 38, 0]}"));
    assert_int_equal(count_arms(made->frame, 0), COLUMNS * ROWS);
}

static void a_gap_that_is_dug_out_to_a_doorway_gains_its_frame(void **state)
{
    studio *made = *state;
    hx_scene *scene =
        scene_of(HALL(DOORWAY("stone") "{from: [10, 90, 0], to: [14, 91, 5], material: stone}",
                      "{at: [6, 22, 0]}") "ticks: [{time: 1, boxes: [{from: [10, 90, 0], to: [14, "
                                          "91, 5], material: air}]}]\n");
    hx_shot shot = hx_shot_defaults();
    for (int32_t second = 0; second < 2; second++) {
        shot.time = (hx_time){second, 1};
        studio_draw(made, scene, shot);
        assert_int_equal(count_arms(made->frame, HX_RIGHT | HX_BELOW), second);
    }
    hx_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_doorway_keeps_one_joined_frame_as_it_nears),
        STUDIO_TEST(a_leaning_doorway_has_straight_jambs_and_an_arch_is_unbroken),
        STUDIO_TEST(a_doorway_has_its_frame_at_40_metres),
        STUDIO_TEST(a_gap_that_is_dug_out_to_a_doorway_gains_its_frame),
        STUDIO_TEST(no_line_blinks_along_the_shipped_paths),
        STUDIO_TEST(each_stair_has_a_lip_going_up_and_going_down),
        STUDIO_TEST(flat_walls_slots_rock_and_hedges_have_no_lines),
    };
    return cmocka_run_group_tests_name("lines", tests, NULL, NULL);
}
