/* Palettes and simulated vision, measured on rendered frames. It prints the figures that
 * docs/accessibility.md gives. */
#include "tests/post/fixture.h"

#include "render/display/vision.h"

static void simulation_matches_the_published_models(void **state)
{
    (void)state;
    /* A colour, and what each eye makes of it in double precision. */
    static const hx_rgb vectors[][4] = {{0xFF0000, 0x5E5E0D, 0x939300, 0xFF004E},
                                        {0x00FF00, 0xF2F200, 0xDBDB29, 0x79E9FF},
                                        {0x0000FF, 0x0000FF, 0x0000FF, 0x006288},
                                        {0xFFD700, 0xDCDC04, 0xE4E400, 0xFFC8CF},
                                        {0x8A2BE2, 0x3F3FE2, 0x5555E1, 0x6B6465}};
    hx_frame *frame = NULL;
    assert_done(hx_frame_create(NULL, 1, 1, &frame, NULL));
    for (hx_vision vision = HX_VISION_NORMAL; vision <= HX_VISION_TRITAN; vision++) {
        for (uint32_t grey = 0; grey < 256; grey++) {
            const hx_rgb *vector = vectors[grey % HX_COUNT(vectors)];
            frame->cells[0] = (hx_cell){vector[0], grey * 0x010101, 'x', 0};
            hx_vision_apply(vision, frame, hx_frame_rect(frame));
            assert_int_equal(frame->cells[0].bg, grey * 0x010101);
            for (int channel = 0; channel < 3; channel++) {
                assert_near(hx_rgb_channel(frame->cells[0].fg, channel),
                            hx_rgb_channel(vector[vision], channel), 1);
            }
        }
    }
    hx_frame_destroy(frame);
}

static void a_simulated_frame_is_one_that_a_terminal_can_show(void **state)
{
    studio *made = *state;
    for (int32_t display = 0; display < DISPLAY_COUNT; display++) {
        choose_display(&made->style, display);
        made->style.vision = HX_VISION_NORMAL;
        const uint64_t normal = studio_draw_text(made, HALL);
        while (made->style.vision++ < HX_VISION_TRITAN) {
            assert_int_equal(studio_draw_text(made, HALL) == normal,
                             made->style.depth == HX_COLOR_NONE);
            assert_well_formed(made);
        }
    }
}

static hx_cell mark_cell(const hx_frame *frame, hx_role role)
{
    const hx_mark *mark = frame->marks;
    while (mark < frame->marks + frame->mark_count && mark->role != role) {
        mark++;
    }
    assert_true(mark < frame->marks + frame->mark_count);
    return cell_at(frame, mark->column, mark->row);
}

static double brighter_by(hx_cell bright, hx_cell dark)
{
    return (wcag_luminance(HX_CELL_RGB(bright.fg)) + 0.05) /
           (wcag_luminance(HX_CELL_RGB(dark.fg)) + 0.05);
}

static void each_palette_sets_the_roles_apart_for_its_eye(void **state)
{
    static const struct {
        hx_palette palette;
        hx_vision vision;
        double least_contrast;
    } cases[] = {
        {HX_PALETTE_PROTAN, HX_VISION_PROTAN, 4.5},
        {HX_PALETTE_DEUTAN, HX_VISION_DEUTAN, 4.5},
        {HX_PALETTE_TRITAN, HX_VISION_TRITAN, 4.5},
        {HX_PALETTE_HIGH_CONTRAST, HX_VISION_NORMAL, 7},
    };
    studio *made = *state;
    hx_scene *hall = scene_of(HALL);
    for (size_t i = 0; i < 2 * HX_COUNT(cases); i++) {
        made->style = (hx_style){.depth = i % 2 == 0 ? HX_COLOR_TRUE : HX_COLOR_256,
                                 .palette = cases[i / 2].palette,
                                 .vision = cases[i / 2].vision};
        (void)draw_sixtieth(made, hall, 0);
        const hx_cell threat = mark_cell(made->frame, HX_ROLE_THREAT);
        const hx_cell way_out = mark_cell(made->frame, HX_ROLE_EXIT);
        const hx_cell loot = mark_cell(made->frame, HX_ROLE_LOOT);
        const double floor_share = (double)hx_frame_measure(made->frame).floor_cells / CELLS;
        print_message("| `%s` | %s | %.1f | %.1f | %.1f | %.2f | %.2f | %.2f |\n",
                      hx_palette_names[made->style.palette],
                      hx_color_depth_names[made->style.depth], cell_contrast(threat),
                      cell_contrast(way_out), cell_contrast(loot), brighter_by(way_out, threat),
                      brighter_by(loot, way_out), floor_share);
        assert_true(
            fmin(cell_contrast(threat), fmin(cell_contrast(way_out), cell_contrast(loot))) >=
            cases[i / 2].least_contrast);
        assert_true(brighter_by(way_out, threat) >= 1.4 && brighter_by(loot, way_out) >= 1.4);
        assert_true(floor_share >= 0.35);
        for (int32_t sixtieth = 0; sixtieth < 60; sixtieth += 5) {
            (void)draw_sixtieth(made, hall, sixtieth);
            assert_true(cell_contrast(mark_cell(made->frame, HX_ROLE_THREAT)) >=
                        cases[i / 2].least_contrast);
        }
        /* The same figures hold in the least light that a glyph is meant to be read in. */
        (void)studio_draw_text(made, BARE_HALL TRIO
                               "ambient: 5\nlantern: 0\nlegend: {\"*\": {material: air}}\n");
        assert_true(same_cell(mark_cell(made->frame, HX_ROLE_THREAT), threat));
        assert_true(same_cell(mark_cell(made->frame, HX_ROLE_EXIT), way_out));
        assert_true(same_cell(mark_cell(made->frame, HX_ROLE_LOOT), loot));
    }
    hx_scene_destroy(hall);
}

static void a_palette_parts_a_pair_that_its_eye_confuses(void **state)
{
    static const char twins[] = BARE_HALL
        "species:\n"
        "  biter: {glyph: x, color: \"#cc3333\", role: threat}\n"
        "  grazer: {glyph: x, color: \"#558833\"}\n"
        "actors: [{species: biter, at: [3.5, 6.5, 0]}, {species: grazer, at: [5.5, 6.5, 0]}]\n";
    studio *made = *state;
    made->style.vision = HX_VISION_DEUTAN;
    int32_t blue_gaps[2];
    for (int safe = 0; safe < 2; safe++) {
        made->style.palette = safe ? HX_PALETTE_DEUTAN : HX_PALETTE_DEFAULT;
        (void)studio_draw_text(made, twins);
        blue_gaps[safe] = hx_abs(hx_rgb_channel(mark_cell(made->frame, HX_ROLE_THREAT).fg, 2) -
                                 hx_rgb_channel(mark_cell(made->frame, HX_ROLE_NEUTRAL).fg, 2));
    }
    /* Yellow against blue is the one difference of hue that this eye has. */
    assert_true(blue_gaps[0] < 32 && blue_gaps[1] > 96);
}

/* Of the cells that show one material. */
typedef struct surface {
    double luminance, ink, bold;
} surface;

static surface surface_of(const hx_frame *frame, hx_material_id material)
{
    surface sum = {0};
    int32_t count = 0;
    for (int32_t i = 0; i < CELLS; i++) {
        const hx_cell cell = frame->cells[i];
        if (frame->owners[i] == HX_OWNER(HX_OWNER_MATERIAL, material)) {
            const double ink = hx_glyph_ink(cell.glyph, cell.bold) / (double)HX_ONE;
            sum.luminance += ink * wcag_luminance(HX_CELL_RGB(cell.fg)) +
                             (1 - ink) * wcag_luminance(HX_CELL_RGB(cell.bg));
            sum.ink += ink;
            sum.bold += cell.bold;
            count++;
        }
    }
    assert_true(count > CELLS / 10);
    return (surface){sum.luminance / count, sum.ink / count, sum.bold / count};
}

static void high_contrast_parts_walls_from_floors(void **state)
{
    studio *made = *state;
    double ratios[2];
    for (int stark = 0; stark < 2; stark++) {
        made->style.palette = stark ? HX_PALETTE_HIGH_CONTRAST : HX_PALETTE_DEFAULT;
        (void)studio_draw_text(made, BARE_HALL);
        ratios[stark] = (surface_of(made->frame, HX_STONE).luminance + 0.05) /
                        (surface_of(made->frame, HX_FLAGSTONE).luminance + 0.05);
    }
    print_message("wall to floor: %.2f, and %.2f in high contrast\n", ratios[0], ratios[1]);
    assert_true(ratios[1] >= 3 && ratios[1] > 2 * ratios[0]);
}

static void with_no_colour_density_and_bold_tell_things_apart(void **state)
{
    studio *made = *state;
    made->style.depth = HX_COLOR_NONE;
    for (hx_glyph_set glyphs = HX_GLYPHS_UNICODE; glyphs <= HX_GLYPHS_ASCII; glyphs++) {
        made->style.glyphs = glyphs;
        (void)studio_draw_text(made, HALL);
        const surface wall = surface_of(made->frame, HX_STONE);
        const surface ground = surface_of(made->frame, HX_FLAGSTONE);
        print_message("%s: walls %.2f ink, %.2f bold; floors %.2f ink, %.2f bold\n",
                      hx_glyph_set_names[glyphs], wall.ink, wall.bold, ground.ink, ground.bold);
        assert_true(wall.ink > 2 * ground.ink && wall.bold > 0.8 && ground.bold < 0.1);
        const hx_cell threat = mark_cell(made->frame, HX_ROLE_THREAT);
        const hx_cell loot = mark_cell(made->frame, HX_ROLE_LOOT);
        const hx_cell way_out = mark_cell(made->frame, HX_ROLE_EXIT);
        assert_true(threat.glyph == 'r' && loot.glyph == '$' && way_out.glyph == '>');
        assert_true(threat.bold && !loot.bold && !way_out.bold);
        assert_true(hx_glyph_ink(loot.glyph, false) > hx_glyph_ink(way_out.glyph, false) * 3 / 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(simulation_matches_the_published_models),
        STUDIO_TEST(a_simulated_frame_is_one_that_a_terminal_can_show),
        STUDIO_TEST(each_palette_sets_the_roles_apart_for_its_eye),
        STUDIO_TEST(a_palette_parts_a_pair_that_its_eye_confuses),
        STUDIO_TEST(high_contrast_parts_walls_from_floors),
        STUDIO_TEST(with_no_colour_density_and_bold_tell_things_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
