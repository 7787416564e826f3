/* Pictures for a slow link and for a slow processor, read back through another terminal. */
#include "tests/render/fixture.h"

#include "cmd/live/panel.h"
#include "formats/write.h"
#include "tests/support/fidelity.h"
#include "tests/support/gallery.h"

enum { COLUMNS = 60, ROWS = 18, BUDGET = 1500, FRAMES = 40 };

typedef struct screen {
    hx_ansi *ansi;
    hx_sketch *sketch;
    test_terminal *terminal;
    hx_sketch_terms terms;
} screen;

static size_t show(const screen *far, const hx_frame *frame)
{
    const hx_bytes bytes = hx_sketch_screen(far->sketch, far->ansi, frame, far->terms);
    for (size_t i = 0; i < bytes.size && far->terms.glyphs == HX_GLYPHS_ASCII; i++) {
        assert_true(bytes.data[i] < 128);
    }
    terminal_feed_raw(far->terminal, bytes.data, bytes.size);
    return bytes.size;
}

static void draw(const studio *made, const hx_scene *scene, hx_shot shot, const hx_style *style)
{
    assert_done(hx_renderer_draw(made->renderer, scene, &shot, style, made->frame, NULL));
}

/* Forward, while turning one way and then the other. */
static hx_shot walking_shot(const hx_scene *scene, int32_t number)
{
    hx_shot shot = {.time = {number, 30}, .pose = hx_scene_pose(scene, (hx_time){0, 1})};
    shot.pose.at.y += number * HX_ONE / 12;
    shot.pose.yaw += (hx_angle)(hx_abs(number - FRAMES / 2) - FRAMES / 2) * HX_DEGREES(2);
    return shot;
}

static void sketch_a_walk(const studio *made, const hx_scene *scene, hx_style style,
                          bool fills_width)
{
    screen far = {.terminal = terminal_create(COLUMNS + !fills_width, ROWS),
                  .terms = {BUDGET, style.glyphs, fills_width}};
    assert_done(hx_ansi_create(COLUMNS, ROWS, &far.ansi, NULL));
    assert_done(hx_sketch_create(COLUMNS, ROWS, &far.sketch, NULL));
    terminal_feed_raw(far.terminal, "\033[?7l", 5);
    size_t total = 0;
    fidelity sums = {0};
    for (int32_t number = 0; number <= FRAMES; number++) {
        draw(made, scene, walking_shot(scene, number), &style);
        hx_panel_draw(made->frame, &style, HX_PANEL_NOTICE, number % 8 < 4 ? "Words" : "First");
        total += (number > 0) * show(&far, made->frame);
        fidelity_add(&sums, far.terminal, made->frame);
        assert_int_equal(terminal_cell(far.terminal, (COLUMNS - 5) / 2, ROWS - 4).glyph,
                         number % 8 < 4 ? 'W' : 'F');
    }
    assert_in_range(total, 1, BUDGET * FRAMES * 21 / 20);
    if (fills_width && style.depth == HX_COLOR_256 && style.glyphs == HX_GLYPHS_UNICODE) {
        assert_true(sums.shown < sums.halved);
    }
    for (int i = 0; i < 60; i++) {
        (void)show(&far, made->frame);
    }
    assert_int_equal(show(&far, made->frame), 0);
    assert_terminal_shows(far.terminal, 0, made->frame);
    for (int32_t row = 0; row < ROWS && !fills_width; row++) {
        assert_int_equal(terminal_cell(far.terminal, COLUMNS, row).bg, HX_PLAIN_BG);
    }
    terminal_destroy(far.terminal);
    hx_sketch_destroy(far.sketch);
    hx_ansi_destroy(far.ansi);
}

static void a_sketch_keeps_its_budget_and_its_words_and_ends_exact(void **state)
{
    (void)state;
    studio made = studio_create(config_of_size(COLUMNS, ROWS));
    hx_scene *scene = gallery_scene("crypt");
    for (int i = 0; i < 8; i++) {
        const hx_style style = {.depth = (hx_color_depth)(i / 2), .glyphs = (hx_glyph_set)(i % 2)};
        sketch_a_walk(&made, scene, style, true);
    }
    sketch_a_walk(&made, scene, (hx_style){.depth = HX_COLOR_256}, false);
    hx_scene_destroy(scene);
    studio_destroy(&made);
}

static double share_of_same_owners(const hx_frame *one, const hx_frame *other)
{
    int32_t same = 0;
    for (int32_t i = 0; i < one->columns * one->rows; i++) {
        same += one->owners[i] == other->owners[i];
    }
    return (double)same / (one->columns * one->rows);
}

static void a_thinned_picture_shows_the_same_things_and_has_no_memory(void **state)
{
    (void)state;
    static const int32_t widths[] = {1, 9, 61, 137, 270};
    const hx_style style = hx_style_defaults();
    size_t turn = 0;
    for (const char *const *name = gallery_names; *name != NULL; name++) {
        hx_scene *scene = gallery_scene(*name);
        for (int32_t thinning = 1; thinning <= HX_MAX_THINNING; thinning++, turn++) {
            hx_renderer_config config =
                config_of_size(widths[(turn + turn / 5) % HX_COUNT(widths)], ROWS);
            studio whole = studio_create(config);
            config.threads = 2;
            studio thinned = studio_create(config);
            const hx_shot shot = {.time = {3, 1}, .thinning = thinning};
            draw(&thinned, scene, shot, &style);
            draw(&whole, scene, (hx_shot){.time = shot.time}, &style);
            if (config.columns > COLUMNS) {
                assert_true(hx_frame_hash(whole.frame) != hx_frame_hash(thinned.frame));
                assert_true(share_of_same_owners(whole.frame, thinned.frame) > 0.85);
            }
            draw(&whole, scene,
                 (hx_shot){
                     .time = {1, 1}, .pose = {HX_POSE_YAW, .yaw = HX_QUARTER_TURN}, .thinning = 1},
                 &style);
            draw(&whole, scene, shot, &style);
            assert_int_equal(hx_frame_hash(whole.frame), hx_frame_hash(thinned.frame));
            studio_destroy(&whole);
            studio_destroy(&thinned);
        }
        hx_scene_destroy(scene);
    }
}

static void a_panel_fits_any_frame_and_holds_only_narrow_glyphs(void **state)
{
    (void)state;
    const hx_style style = hx_style_defaults();
    for (int32_t size = 0; size < 12 * HX_PANEL_KINDS; size++) {
        hx_frame *frame = NULL;
        assert_done(hx_frame_create(NULL, 1 + size / HX_PANEL_KINDS * 3, 1 + size / HX_PANEL_KINDS,
                                    &frame, NULL));
        hx_panel_draw(frame, &style, (hx_panel_kind)(size % HX_PANEL_KINDS),
                      "⏳漢字 \033[31m \x80\x80 and\na-long-word-that-must-be-cut");
        for (int32_t i = 0; i < frame->columns * frame->rows; i++) {
            assert_true(hx_glyph_is_narrow(frame->cells[i].glyph));
        }
        hx_frame_destroy(frame);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sketch_keeps_its_budget_and_its_words_and_ends_exact),
        cmocka_unit_test(a_thinned_picture_shows_the_same_things_and_has_no_memory),
        cmocka_unit_test(a_panel_fits_any_frame_and_holds_only_narrow_glyphs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
