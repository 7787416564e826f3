/* What the 1-bit and C64 displays show. */
#include "tests/displays/fixture.h"
#include "tests/support/random_scene.h"

#define WARDEN(more) HALL "actors: [{id: it, species: warden, at: [4.5, 4.5, 0]" more "}]\n"

static screenshot before;

static int32_t most_colors_in_a_tile(const hx_bitmap *screen)
{
    int32_t most = 0;
    for (int32_t tile = 0; tile < 40 * 22; tile++) {
        unsigned colors = 0;
        for (int32_t i = 0; i < 32; i++) {
            colors |= 1u << screen->pixels[(tile / 40 * 8 + i / 4) * 160 + tile % 40 * 4 + i % 4];
        }
        most = hx_max(most, __builtin_popcount(colors & ~1u));
    }
    return most;
}

/* A renderer that has shown other scenes must also agree with a new one on other threads. */
static void any_scene_keeps_to_the_hardware(void **state)
{
    (void)state;
    for (hx_display display = HX_DISPLAY_1BIT; display <= HX_DISPLAY_C64; display++) {
        hx_renderer_config config = config_for(display, false);
        studio room = studio_create(config);
        config.threads = 2;
        config.kernel = HX_KERNEL_BASELINE;
        int32_t drawn = 0;
        for (uint32_t seed = 1; seed <= 60 && drawn < 8; seed++) {
            hx_scene *scene = random_scene(seed);
            hx_shot shot = shot_at(tenths(drawn));
            shot.pose = (hx_pose){.given = HX_POSE_CAMERA, .camera = (hx_camera)(drawn % 3)};
            if (hx_renderer_draw(room.renderer, scene, &shot, &room.style, room.frame, NULL) ==
                HX_OK) {
                const hx_bitmap *screen = &room.frame->bitmap;
                assert_true(display == HX_DISPLAY_1BIT || most_colors_in_a_tile(screen) <= 3);
                if (++drawn % 4 == 0) {
                    studio fresh = studio_create(config);
                    assert_true(studio_draw(&fresh, scene, shot) == hx_frame_hash(room.frame));
                    studio_destroy(&fresh);
                }
            }
            hx_scene_destroy(scene);
        }
        assert_int_equal(drawn, 8);
        studio_destroy(&room);
    }
}

static void only_dirty_tiles_are_committed(void **state)
{
    (void)state;
    studio room = studio_create(config_for(HX_DISPLAY_C64, false));
    const hx_raster *raster = room.renderer->raster;
    (void)studio_draw_text(&room, HALL);
    assert_int_equal(most_colors_in_a_tile(&room.frame->bitmap), 3);
    memset(raster->screen.pixels, UINT8_MAX, hx_bitmap_size(&raster->screen));
    take(&before, &(studio){.frame = &(hx_frame){.bitmap = raster->screen}});
    (void)studio_draw_text(&room, HALL);
    assert_int_equal(changes_in(&before, &room, whole_screen(&room)), 0);
    (void)studio_draw_text(&room, HALL "particles: [{kind: spark, at: [4.5, 4.5, 1]}]\n");
    assert_in_range(raster->vic->dirty_tiles, 1, 100);
    assert_int_equal(changes_in(&before, &room, whole_screen(&room)),
                     32 * raster->vic->dirty_tiles);
    studio_destroy(&room);
}

static void a_panel_is_redrawn_only_on_change(void **state)
{
    (void)state;
    studio room = studio_create(config_for(HX_DISPLAY_1BIT, false));
    hx_scene *scene = scene_of(
        HALL "loot: [{id: key, at: [1.5, 1.5, 0], opens: gate}]\n"
             "ticks:\n"
             "  - {time: 0.2, remove: [key]}\n"
             "  - {time: 0.3, player: {status: [burning]}}\n"
             "  - {time: 0.4, hints: [{key: e, text: open}]}\n"
             "  - {time: 0.5, boxes: [{from: [1, 1, 0], to: [2, 2, 3], material: stone}]}\n"
             "  - {time: 0.6, player: {yaw: 4}}\n");
    static const unsigned wanted[] = {0,
                                      1 << HX_PANE_KEYS,
                                      1 << HX_PANE_STATUS,
                                      1 << HX_PANE_HINTS,
                                      1 << HX_PANE_MAP,
                                      1 << HX_PANE_COMPASS};
    (void)studio_draw(&room, scene, shot_at(tenths(0)));
    for (int32_t i = 0; i < (int32_t)HX_COUNT(wanted); i++) {
        take(&before, &room);
        (void)studio_draw(&room, scene, shot_at(tenths(i + 1)));
        assert_int_equal(room.renderer->raster->panels.redrawn, wanted[i]);
        int32_t in_border = changes_in(&before, &room, whole_screen(&room)) -
                            changes_in(&before, &room, hx_playfield);
        for (hx_pane pane = 0; pane < HX_PANE_COUNT; pane++) {
            const int32_t changes = changes_in(&before, &room, hx_pane_areas[pane]);
            assert_int_equal(changes > 0, wanted[i] >> pane & 1);
            in_border -= changes;
        }
        assert_int_equal(in_border, 0);
    }
    hx_scene_destroy(scene);
    studio_destroy(&room);
}

#define FOUR_KEYS \
    "{at: [1.5, 1.5, 0], opens: a}, {at: [2.5, 1.5, 0], opens: b}, " \
    "{at: [6.5, 1.5, 0], opens: c}, {at: [7.5, 1.5, 0], opens: d}"

static void a_secret_key_takes_no_slot(void **state)
{
    (void)state;
    static screenshot five;
    studio room = studio_create(config_for(HX_DISPLAY_1BIT, false));
    studio_draw_text(&room, HALL "loot: [" FOUR_KEYS ", {at: [3.5, 1.5, 0], opens: e}]\n");
    take(&five, &room);
    studio_draw_text(&room, HALL "loot: [" FOUR_KEYS "]\n");
    assert_true(changes_in(&five, &room, hx_pane_areas[HX_PANE_KEYS]) > 0);
    studio_draw_text(&room, HALL "loot: [{at: [5.5, 1.5, 0], opens: s, secret: true}, " FOUR_KEYS
                                 "]\nticks: [{time: 0, loot: [{at: [3.5, 1.5, 0], opens: e}]}]\n");
    assert_int_equal(changes_in(&five, &room, hx_pane_areas[HX_PANE_KEYS]), 0);
    studio_destroy(&room);
}

static void things_show_unless_hidden(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        bool shows;
        size_t marks;
    } cases[] = {
        {WARDEN(""), true, 1},
        {WARDEN(", visible: false"), false, 0},
        {HALL "actors: [{species: cable-rat, at: [1.7, 5.6, 0], visible: true}]\n", false, 0},
        {HALL "species: {imp: {glyph: i, art: \"/o\\\\\\n | \"}}\nactors: [{species: imp, at: "
              "[4.5, 4.5, 0]}]\n",
         true, 1},
        {HALL "loot: [{at: [4.5, 5.5, 0]}]\nexits: [{at: [6.5, 6.5, 0]}]\n", true, 2},
        {HALL "held: {name: wand, glyph: /}\n", true, 0},
        {HALL "held: {name: flask, glyph: \"!\"}\n", true, 0},
        {HALL "particles: [{kind: spark, at: [4.5, 4.5, 1]}]\n", true, 0},
        {HALL "ropes: [{from: [3, 5, 2], to: [6, 5, 2]}]\n", true, 0},
        {HALL "events: [{time: 0, kind: damage}]\n", true, 0},
        {HALL "paused: true\n", true, 0},
    };
    for (hx_display display = HX_DISPLAY_1BIT; display <= HX_DISPLAY_C64; display++) {
        studio room = studio_create(config_for(display, false));
        (void)studio_draw_text(&room, HALL);
        take(&before, &room);
        const hx_rect picture = display == HX_DISPLAY_1BIT ? hx_playfield : whole_screen(&room);
        for (size_t i = 0; i < HX_COUNT(cases); i++) {
            (void)studio_draw_text(&room, cases[i].text);
            const int32_t changes =
                changes_in(&before, &room, cases[i].shows ? picture : whole_screen(&room));
            if ((changes > 0) != cases[i].shows || room.frame->mark_count != cases[i].marks) {
                fail_msg("case %zu: %d pixels, %zu marks", i, changes, room.frame->mark_count);
            }
        }
        studio_destroy(&room);
    }
}

static void the_hidden_change_no_pixel_and_no_count(void **state)
{
    (void)state;
    hx_scene *scenes[] = {
        scene_of(HALL),
        scene_of(HALL
                 "actors: [{species: warden, at: [4.5, 4.5, 0], status: burning, visible: false},\n"
                 "         {species: cable-rat, at: [3.5, 3.5, 0], dying: true, visible: false}]\n"
                 "exits: [{at: [6.5, 6.5, 0], visible: false}]\n")};
    for (hx_display display = HX_DISPLAY_TERMINAL; display <= HX_DISPLAY_C64; display++) {
        studio room = studio_create(display == HX_DISPLAY_TERMINAL ? hx_renderer_defaults()
                                                                   : config_for(display, false));
        for (hx_camera camera = HX_CAMERA_FIRST; camera <= HX_CAMERA_TACTICAL; camera++) {
            hx_shot shot = hx_shot_defaults();
            shot.pose = (hx_pose){.given = HX_POSE_CAMERA, .camera = camera};
            const uint64_t alone = studio_draw(&room, scenes[0], shot);
            const hx_stats counts = *hx_renderer_stats(room.renderer);
            assert_true(studio_draw(&room, scenes[1], shot) == alone);
            assert_memory_equal(hx_renderer_stats(room.renderer)->phases, counts.phases,
                                sizeof counts.phases);
        }
        studio_destroy(&room);
    }
    hx_scene_destroy(scenes[0]);
    hx_scene_destroy(scenes[1]);
}

static void calm_options_hold_the_picture_still(void **state)
{
    (void)state;
    hx_scene *ambient =
        scene_of(WARDEN(", status: burning") "loot: [{at: [5.5, 4.5, 0]}]\n"
                                             "particles: [{kind: spark, at: [3.5, 4.5, 1]}]\n");
    hx_scene *flash = scene_of(HALL "events: [{time: 0, kind: wand-flash}]\n");
    for (hx_display display = HX_DISPLAY_1BIT; display <= HX_DISPLAY_C64; display++) {
        studio room = studio_create(config_for(display, false));
        const hx_rect all = {0, 0, hx_display_bitmap(display).width,
                             hx_display_bitmap(display).height};
        for (int calm = 0; calm < 2; calm++) {
            room.style.no_flicker = room.style.reduced_motion = false;
            (void)studio_draw_text(&room, HALL);
            take(&before, &room);
            room.style.no_flicker = calm;
            (void)studio_draw(&room, flash, hx_shot_defaults());
            assert_int_equal(changes_in(&before, &room, all) < all.right * all.bottom / 8, calm);
            room.style.reduced_motion = calm;
            const uint64_t first = studio_draw(&room, ambient, shot_at(tenths(3)));
            assert_int_equal(studio_draw(&room, ambient, shot_at(tenths(17))) == first, calm);
        }
        studio_destroy(&room);
    }
    hx_scene_destroy(ambient);
    hx_scene_destroy(flash);
}

static void the_dying_fade_from_when_they_fall(void **state)
{
    (void)state;
    studio room = studio_create(config_for(HX_DISPLAY_1BIT, false));
    room.style.reduced_motion = true;
    (void)studio_draw_text(&room, HALL);
    take(&before, &room);
    hx_scene *scene = scene_of(WARDEN("") "ticks: [{time: 2, actors: [{id: it, dying: true}]}]\n");
    int32_t last = INT32_MAX;
    for (int32_t time = 15; time <= 35; time += 5) {
        (void)studio_draw(&room, scene, shot_at(tenths(time)));
        const int32_t pixels = changes_in(&before, &room, hx_playfield);
        assert_in_range(pixels, 1, last - last / 8);
        last = pixels;
    }
    hx_scene_destroy(scene);
    studio_destroy(&room);
}

static void the_preview_is_exact_where_there_is_room(void **state)
{
    (void)state;
    hx_renderer_config config = config_of_size(320, 88);
    config.display = HX_DISPLAY_C64;
    studio room = studio_create(config);
    (void)studio_draw_text(&room, WARDEN(""));
    const hx_bitmap *screen = &room.frame->bitmap;
    for (int32_t i = 0; i < 320 * 88; i++) {
        const hx_cell cell = room.frame->cells[i];
        const uint8_t *upper = &screen->pixels[i / 320 * 2 * 160 + i % 320 / 2];
        assert_int_equal(cell.fg, screen->colors[upper[0]]);
        assert_int_equal(cell.glyph == u'▀' ? cell.bg : cell.fg, screen->colors[upper[160]]);
    }
    studio_destroy(&room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_scene_keeps_to_the_hardware),
        cmocka_unit_test(only_dirty_tiles_are_committed),
        cmocka_unit_test(a_panel_is_redrawn_only_on_change),
        cmocka_unit_test(a_secret_key_takes_no_slot),
        cmocka_unit_test(things_show_unless_hidden),
        cmocka_unit_test(the_hidden_change_no_pixel_and_no_count),
        cmocka_unit_test(calm_options_hold_the_picture_still),
        cmocka_unit_test(the_dying_fade_from_when_they_fall),
        cmocka_unit_test(the_preview_is_exact_where_there_is_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
