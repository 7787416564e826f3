/* How things look: species, postures, statuses, the player, loot, exits and doors. */
#include <uchar.h>

#include "tests/marks/fixture.h"

#define ACTOR(more) "actors: [{id: it, species: %s, at: [10.5, %.2f, 0]" more "}]\n"
#define OWN_SPECIES \
    "species:\n  grue: {glyph: \"Ж\", role: threat, tell: a smell}\n" \
    "  mule: {glyph: q, art: [\" /\\\\_é\", \"(oo)漢\", \" || \"]}\n"

static const struct {
    const char *name;
    char16_t glyph, ascii, tell;
    bool threat;
} species[] = {
    {"townsfolk", '&', '&', 0, false}, {"warden", u'§', 'S', 0, false},
    {"tinker", '%', '%', 0, false},    {"cable-rat", 'r', 'r', '*', true},
    {"vendric", 'V', 'V', u'◆', true}, {"drowned-bell", 'O', 'O', '~', true},
    {"cherub", u'✦', 'A', 0, true},    {"grue", u'Ж', 'g', u'◆', true},
    {"mule", 'q', 'q', 0, false},
};

static void each_species_has_its_glyph_and_tell_near_and_far(void **state)
{
    gallery *room = *state;
    for (size_t n = 0; n < 2 * HX_COUNT(species); n++) {
        const size_t i = n / 2;
        room->view.style = hx_style_defaults();
        show(room, HALL OWN_SPECIES ACTOR(""), species[i].name, n % 2 == 0 ? 10.0 : 70.0);
        assert_int_equal(badge_of(room, "it").glyph, species[i].glyph);
        assert_true(meets_floor(badge_of(room, "it")));
        assert_int_equal(cells_of(room, "it") <= 2, n % 2);
        assert_true(species[i].tell == 0 || patch_of(room, "it", species[i].tell).count == 1);
        restyle(room, (hx_style){.glyphs = HX_GLYPHS_ASCII});
        assert_int_equal(badge_of(room, "it").glyph, species[i].ascii);
    }
}

/* How many of a second's frames differ from the one before. */
static int32_t changes_in_a_second(gallery *room)
{
    int32_t changes = 0;
    uint64_t last = redraw_at(room, 0);
    for (int32_t time = 4; time <= 60; time += 4) {
        const uint64_t hash = redraw_at(room, time);
        changes += hash != last;
        last = hash;
    }
    return changes;
}

static void threats_move_until_they_die_or_motion_is_reduced(void **state)
{
    gallery *room = *state;
    for (size_t i = 0; i < HX_COUNT(species); i++) {
        for (int far = 0; far < 2 && species[i].threat; far++) {
            room->view.style.reduced_motion = false;
            show(room, HALL OWN_SPECIES ACTOR(""), species[i].name, far ? 70.0 : 10.0);
            assert_true(changes_in_a_second(room) > 0);
        }
    }
    show(room, HALL ACTOR(", dying: true"), "cable-rat", 10.0);
    assert_int_equal(patch_of(room, "it", u'†').count, 1);
    assert_int_equal(changes_in_a_second(room), 0);
    room->view.style.reduced_motion = true;
    show(room, HALL ACTOR(", status: [burning, blessed, cursed]"), "drowned-bell", 10.0);
    assert_int_equal(changes_in_a_second(room), 0);
}

static void a_body_grows_row_by_row_to_its_real_height(void **state)
{
    gallery *room = *state;
    room->view.style.reduced_motion = true;
    show(room, HALL ACTOR(""), "townsfolk", 75.0);
    room->shot.pose = (hx_pose){.given = HX_POSE_AT, .at.x = HX_FIXED(10.5)};
    int32_t last = 1;
    for (int step = 0; step < 70; step++) {
        const double distance = 70 * pow(0.96, step);
        room->shot.pose.at.y = (hx_fixed)((75 - distance) * HX_ONE);
        redraw(room);
        const patch body = patch_of(room, "it", 0);
        const int32_t rows = body.bottom - body.top + 1;
        /* A sample's outline at each end may take another row. */
        assert_near(rows, 1.7 * 60 / tan(M_PI * 37.5 / 180) / distance / 2 + 1, 1.9);
        assert_near(rows, last, 2);
        assert_int_equal(badge_of(room, "it").glyph, '&');
        last = rows;
    }
}

static void postures_and_statuses_have_their_signs(void **state)
{
    static const struct {
        const char *key;
        char16_t sign;
    } cases[] = {{"posture: climbing", u'≋'}, {"posture: swimming", u'≈'},
                 {"posture: hanging", 'o'},   {"posture: prone", u'–'},
                 {"status: burning", '*'},    {"status: blessed", '.'},
                 {"status: cursed", ':'}};
    gallery *room = *state;
    for (size_t n = 0; n < 3 * HX_COUNT(cases); n++) {
        use_camera(room, n % 3 == 2 ? HX_CAMERA_TACTICAL : HX_CAMERA_FIRST);
        show(room, HALL ACTOR(", %s"), "warden", n % 3 == 1 ? 30.0 : 11.0, cases[n / 3].key);
        assert_true(patch_of(room, "it", cases[n / 3].sign).count > 0);
        assert_int_equal(badge_of(room, "it").glyph, u'§');
    }
    use_camera(room, HX_CAMERA_FIRST);
    show(room, HALL ACTOR(", posture: prone"), "warden", 11.0);
    const patch body = patch_of(room, "it", 0);
    assert_true(body.right - body.left > 2 * (body.bottom - body.top));
}

static void burning_flickers_on_the_glyph_unless_nothing_may(void **state)
{
    gallery *room = *state;
    show(room, HALL ACTOR(", status: burning"), "tinker", 11.0);
    redraw_at(room, 25);
    assert_int_equal(badge_of(room, "it").glyph, '*');
    restyle(room, (hx_style){.no_flicker = true});
    assert_int_equal(badge_of(room, "it").glyph, '%');
}

static void art_is_drawn_in_its_own_characters_and_in_strokes_when_large(void **state)
{
    gallery *room = *state;
    show(room, HALL OWN_SPECIES ACTOR(""), "mule", 9.0);
    assert_true(patch_of(room, "it", u'█').count > 0 && patch_of(room, "it", '/').count == 0);
    show(room, HALL OWN_SPECIES ACTOR(""), "mule", 12.0);
    for (const char16_t *glyph = u"/\\_é(o)?|"; *glyph != 0; glyph++) {
        assert_true(patch_of(room, "it", *glyph).count > 0);
    }
    assert_true(patch_of(room, "it", '/').bottom < patch_of(room, "it", '|').top);
}

static void townsfolk_differ_and_keep_their_looks(void **state)
{
    gallery *room = *state;
    room->view.style.reduced_motion = true;
    static const char actor[] = "species: townsfolk, at: [10.5, 9, 0]}]\n";
    const uint64_t hash = show(room, HALL "actors: [{id: ann, %s", actor);
    assert_int_not_equal(show(room, HALL "actors: [{id: bob, %s", actor), hash);
    assert_int_equal(
        show(room, HALL "actors: [{species: tinker, at: [1, 1, 0]}, {id: ann, %s", actor), hash);
}

static void loot_glints_and_exits_draw_a_draft(void **state)
{
    gallery *room = *state;
    show(room, HALL "loot: [{id: gold, at: [9, 10, 0]}, {id: key, at: [12, 10, 0], opens: gate},"
                    " {id: stash, at: [10.5, 10, 0], secret: true}]\n"
                    "exits: [{id: out, at: [10.5, 13, 0]}]\n");
    assert_int_equal(badge_of(room, "key").glyph, 'k');
    assert_int_equal(patch_of(room, "gold", '+').count, 1);
    assert_int_equal(patch_of(room, "key", '+').count, 1);
    assert_int_equal(patch_of(room, "stash", '+').count, 0);
    assert_true(patch_of(room, "out", '~').count > 1);
}

static void the_player_is_gold_or_blue_and_never_in_the_way(void **state)
{
    gallery *room = *state;
    show(room, HALL);
    assert_int_equal(cells_of(room, "player"), 0);
    for (int camera = HX_CAMERA_ORBIT; camera <= HX_CAMERA_TACTICAL; camera++) {
        use_camera(room, camera);
        for (int dark = 0; dark < 2; dark++) {
            show(room, HALL "%s", dark ? UNLIT : "");
            const hx_cell cell = patch_of(room, "player", '@').last;
            assert_true(meets_floor(cell));
            assert_int_equal(hx_rgb_channel(cell.fg, 2) > hx_rgb_channel(cell.fg, 0), dark);
        }
    }
    use_camera(room, HX_CAMERA_ORBIT);
    show(room, HALL ACTOR(""), "cable-rat", 11.0);
    room->shot.pose.given |= HX_POSE_AT;
    for (hx_fixed y = 5 * HX_ONE; y > 0; y -= HX_ONE / 8) {
        room->shot.pose.at = (hx_vec3){{HX_FIXED(10.5), y, 0}};
        redraw(room);
        assert_in_range(cells_of(room, "player"), 0, 120 * 36 / 5);
        assert_int_equal(badge_of(room, "it").glyph, 'r');
    }
}

static uint64_t show_door(gallery *room, const char *keys)
{
    return show(
        room,
        HALL_WITH(SCREEN(
            "stone") ", {from: [10, 8, 0], to: [12, 9, 2], material: air}") "doors: [{id: door, "
                                                                            "at: [10.5, 8.5, 0], "
                                                                            "%s}]\n",
        keys);
}

static void doors_have_fittings_unless_they_are_secret(void **state)
{
    gallery *room = *state;
    room->view.style.glyphs = HX_GLYPHS_ASCII;
    show_door(room, "open: false");
    assert_true(patch_of(room, "door", '#').count > 0 && patch_of(room, "door", '=').count > 0);
    const int32_t handle = patch_of(room, "door", 'o').count;
    show_door(room, "lock: gate");
    assert_in_range(handle, 1, patch_of(room, "door", 'o').count - 1);
    show_door(room, "open: true");
    assert_true(patch_of(room, "door", 'H').count > 0);
    show_door(room, "secret: true");
    assert_int_equal(cells_of(room, "door"), 0);
    use_camera(room, HX_CAMERA_TACTICAL);
    show_door(room, "open: true");
    assert_int_equal(patch_of(room, "door", '/').count, 1);
    show_door(room, "lock: gate");
    assert_int_equal(patch_of(room, "door", 'L').count, 1);
}

static void a_secret_door_passes_for_its_wall_unless_restyled(void **state)
{
    gallery *room = *state;
    static const char door[] = HALL_WITH(SCREEN(
        "brick") ", {from: [10, 8, 0], to: [12, 9, 2], material: air}") "doors: [{at: [10.5, 8.5, "
                                                                        "0], secret: true}]\n%s";
    show(room, HALL_WITH(SCREEN("brick")));
    const hx_cell *middle = &room->view.frame->cells[20 * 120 + 64];
    const hx_cell wall = *middle;
    show(room, door, "");
    assert_memory_equal(middle, &wall, sizeof wall);
    show(room, door, "materials: {secret-door: {color: \"#4060ff\"}}");
    assert_memory_not_equal(middle, &wall, sizeof wall);
}

static void each_secret_door_passes_for_its_own_wall(void **state)
{
    gallery *room = *state;
#define TWO_WALLS SCREEN("brick") ", {from: [11, 8, 0], to: [20, 9, 4], material: metal}"
    show(room, HALL_WITH(TWO_WALLS));
    const uint64_t walls = hx_frame_hash(room->view.frame);
    show(room,
         HALL_WITH(TWO_WALLS
                   ", {from: [9, 8, 0], to: [10, 9, 2], material: air}, {from: [12, 8, 0], to: "
                   "[13, 9, 2], material: air}") "doors: [{at: [9.5, 8.5, 0], secret: true}, {at: "
                                                 "[12.5, 8.5, 0], secret: true}]");
    assert_int_equal(hx_frame_hash(room->view.frame), walls);
}

static void assert_sound_frame(const gallery *room)
{
    const hx_frame *frame = room->view.frame;
    for (int32_t i = 0; i < frame->columns * frame->rows; i++) {
        assert_true(hx_glyph_is_narrow(frame->cells[i].glyph));
        assert_true(room->view.style.glyphs != HX_GLYPHS_ASCII || frame->cells[i].glyph < 128);
    }
    for (const hx_mark *mark = frame->marks; mark < frame->marks + frame->mark_count; mark++) {
        assert_in_range(mark->column, 0, frame->columns - 1);
        assert_in_range(mark->row, 0, frame->rows - 1);
        assert_int_equal(frame->owners[mark->row * frame->columns + mark->column],
                         HX_OWNER(HX_OWNER_THING, mark->thing));
    }
}

static void any_size_unit_and_place_gives_a_sound_frame(void **state)
{
    static const double units[] = {1.0 / 256, 0.25, 1, 16};
    static const double heights[] = {0.001, 0.5, 2, 100};
    static const int32_t sizes[][2] = {{1, 1}, {3, 40}, {61, 17}, {1000, 3}};
    gallery *room = *state;
    uint32_t seed = 5;
    size_t drawn = 0;
    for (int n = 0; n < 256; n++) {
        const double unit = units[n % 4];
        const int32_t origin = n / 64 % 2 * (int32_t)(11000 / fmax(unit, 1));
        double at[3][2];
        for (int i = 0; i < 6; i++) {
            at[i / 2][i % 2] = (origin + hx_random_between(&seed, 0, 1600) / 100.0) * unit;
        }
        studio_destroy(&room->view);
        room->view = studio_create(config_of_size(sizes[n / 16 % 4][0], sizes[n / 16 % 4][1]));
        room->view.style = style_number(hx_random_between(&seed, 0, STYLES - 1));
        room->shot.pose = (hx_pose){.given = HX_POSE_YAW | HX_POSE_PITCH,
                                    .yaw = hx_mix(seed),
                                    .pitch = (hx_angle)((int32_t)hx_mix(seed + 1) / (n % 5 + 2))};
        room->shot.fov = n % 7 == 0 ? HX_DEGREES(1) : 0;
        use_camera(room, n % 3);
        const char *name = species[(size_t)n % HX_COUNT(species)].name;
        show(room,
             "hexrender: 1\nvoxels: {size: [16, 16, 8], unit: %.8f, origin: [%d, %d, 0]}\n"
             "species: {%s: {height: %f%s}}\nplayer: {at: [%f, %f, 0], status: blessed}\n"
             "actors: [{species: %s, at: [%f, %f, 0], posture: %s, status: [burning, cursed]},"
             " {species: warden, at: [-11999, -11999, 11999], visible: true}]\n"
             "loot: [{at: [%f, %f, 0], glyph: \"█\"}]\nexits: [{at: [%f, %f, 0]}]\n"
             "doors: [{at: [%f, %f, 0], open: true}]\n",
             unit, origin, origin, name, heights[n / 4 % 4], n % 5 == 0 ? ", art: [\"<é>\"]" : "",
             at[0][0], at[0][1], name, at[1][0], at[1][1], hx_posture_names[n / 2 % 5], at[2][0],
             at[2][1], at[1][0], at[2][1], at[2][0], at[1][1]);
        assert_sound_frame(room);
        drawn += room->view.frame->mark_count;
    }
    assert_true(drawn > 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gallery_test(each_species_has_its_glyph_and_tell_near_and_far),
        gallery_test(threats_move_until_they_die_or_motion_is_reduced),
        gallery_test(a_body_grows_row_by_row_to_its_real_height),
        gallery_test(postures_and_statuses_have_their_signs),
        gallery_test(burning_flickers_on_the_glyph_unless_nothing_may),
        gallery_test(art_is_drawn_in_its_own_characters_and_in_strokes_when_large),
        gallery_test(townsfolk_differ_and_keep_their_looks),
        gallery_test(loot_glints_and_exits_draw_a_draft),
        gallery_test(the_player_is_gold_or_blue_and_never_in_the_way),
        gallery_test(doors_have_fittings_unless_they_are_secret),
        gallery_test(a_secret_door_passes_for_its_wall_unless_restyled),
        gallery_test(each_secret_door_passes_for_its_own_wall),
        gallery_test(any_size_unit_and_place_gives_a_sound_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
