/* What is seen, what is not, and how well. */
#include "render/sense/sight.h"
#include "tests/marks/fixture.h"

#define RAT(more) "actors: [{id: it, species: cable-rat, at: [10.5, 11, 0]" more "}]\n"

static void a_hidden_actor_leaves_no_trace(void **state)
{
    static const char others[] =
        "{species: cable-rat, at: [12, 11, 0]}, {species: townsfolk, at: [9, 12, 0]}]\n"
        "lights: [{at: [8, 10, 2]}, {at: [13, 12, 2]}]\nloot: [{at: [11, 10, 0]}]\n"
        "exits: [{at: [10, 15, 0]}]\nparticles: [{at: [9, 9, 1]}, {at: [12, 9, 1], kind: dust}]\n"
        "sounds: [{at: [8, 12, 1], time: 0.7}]\n";
    gallery *room = *state;
    room->shot.time = (hx_time){47, 60};
    for (int camera = 0; camera < 3; camera++) {
        use_camera(room, camera);
        uint64_t hashes[STYLES];
        show(room, HALL "actors: [%s", others);
        for (int i = 0; i < STYLES; i++) {
            hashes[i] = restyle(room, style_number(i));
        }
        show(room,
             HALL "actors: [{species: townsfolk, at: [10.5, 9, 0], visible: false,"
                  " status: [burning, blessed, cursed]},"
                  " {species: cable-rat, at: [12, 11, 0], visible: false}, %s",
             others);
        for (int i = 0; i < STYLES; i++) {
            assert_int_equal(restyle(room, style_number(i)), hashes[i]);
            assert_int_equal(room->view.frame->mark_count, 4);
        }
    }
}

static void the_games_verdict_shows_an_actor_in_the_dark(void **state)
{
    static const char *const colors[] = {"000000", "000080", "ff6050", "ffffff", "303030"};
    gallery *room = *state;
    for (size_t n = 0; n < 3 * HX_COUNT(colors); n++) {
        use_camera(room, (int)(n % 3));
        show(room, HALL UNLIT "species: {cable-rat: {color: \"#%s\"}}\n" RAT(", visible: true"),
             colors[n / 3]);
        for (int i = 0; i < STYLES; i++) {
            restyle(room, style_number(i));
            const hx_cell cell = badge_of(room, "it");
            assert_int_equal(cell.glyph, 'r');
            assert_true(wcag_contrast(HX_CELL_RGB(cell.fg), HX_CELL_RGB(cell.bg)) >= 2);
        }
    }
}

static void light_decides_when_the_game_does_not(void **state)
{
    gallery *room = *state;
    for (int level = 0; level <= HX_MAX_LIGHT_LEVEL; level++) {
        show(room, HALL "lantern: 0\nambient: %d\n" RAT(""), level);
        assert_int_equal(cells_of(room, "it") > 0, level >= 2);
        if (level >= 2) {
            assert_int_equal(mark_of(room, "it").contrast >= 3 * HX_ONE, level >= 5);
        }
    }
    show(room, HALL UNLIT RAT(", status: burning"));
    assert_true(mark_of(room, "it").contrast >= 3 * HX_ONE);
}

static void roles_differ_by_more_than_hue(void **state)
{
    gallery *room = *state;
    for (int camera = 0; camera < 3; camera++) {
        use_camera(room, camera);
        show(room, HALL RAT("") "loot: [{id: gold, at: [8, 11, 0]}]\n"
                                "exits: [{id: out, at: [13, 12, 0]}]\n");
        for (int i = 0; i < STYLES; i++) {
            restyle(room, style_number(i));
            const hx_cell threat = badge_of(room, "it"), loot = badge_of(room, "gold");
            const hx_cell out = badge_of(room, "out");
            assert_true(threat.glyph == 'r' && loot.glyph == '$' && out.glyph == '>');
            assert_true(threat.bold && !loot.bold && !out.bold);
            assert_true(meets_floor(threat) && meets_floor(loot) && meets_floor(out));
        }
    }
}

/* Of the cells round its glyph, which are all body. */
static uint64_t hash_of_middle(const gallery *room)
{
    const hx_mark mark = mark_of(room, "it");
    const hx_cell *badge = &room->view.frame->cells[mark.row * 120 + mark.column];
    return hx_hash_bytes(badge - 3, 7 * sizeof *badge, 0);
}

static void walls_hide_and_panes_only_veil(void **state)
{
    static const char *const screens[] = {"glass", "grate", "gas", "water"};
    static const char bell[] = "actors: [{id: it, species: drowned-bell, at: [10.5, 9.6, 0]}]\n";
    gallery *room = *state;
    show(room, HALL "%s", bell);
    const uint64_t clear = hash_of_middle(room);
    for (size_t i = 0; i < HX_COUNT(screens); i++) {
        show(room, HALL_WITH(SCREEN("%s")) "%s", screens[i], bell);
        assert_true(meets_floor(badge_of(room, "it")));
        assert_int_not_equal(hash_of_middle(room), clear);
    }
    show(room, HALL_WITH(SCREEN("stone")) RAT(", visible: true"));
    assert_int_equal(cells_of(room, "it"), 0);
}

static void a_thin_wall_hides_whoever_is_against_it(void **state)
{
    gallery *room = *state;
    show(room,
         "hexrender: 1\nvoxels: {size: [64, 96, 48], unit: 0.0625, outside: solid, boxes:"
         " [{from: [0, 64, 0], to: [64, 65, 48], material: stone}]}\nplayer: {at: [2, 1, 0]}\n"
         "actors: [{id: it, species: warden, at: [2, 4.1, 0], visible: true}]\n");
    assert_int_equal(cells_of(room, "it"), 0);
}

static void a_head_over_a_wall_carries_the_glyph(void **state)
{
    gallery *room = *state;
    show(room, HALL "actors: [{id: it, species: warden, at: [10.5, 9.4, 0]}]\n");
    const int32_t whole = cells_of(room, "it");
    show(room,
         HALL_WITH("{from: [0, 8, 0], to: [20, 9, 2], material: stone}") "actors: [{id: it, "
                                                                         "species: warden, at: "
                                                                         "[10.5, 9.4, 0.7]}]\n");
    assert_in_range(cells_of(room, "it"), 1, whole / 3);
    assert_int_equal(badge_of(room, "it").glyph, 0xA7);
}

static void the_nearer_of_two_is_in_front_in_either_order(void **state)
{
    static const char near[] = "{id: near, species: warden, at: [10.5, 9, 0]}";
    static const char far[] = "{id: far, species: vendric, at: [10.9, 11, 0]}";
    gallery *room = *state;
    show(room, HALL "actors: [%s]\n", far);
    const int32_t alone = cells_of(room, "far");
    const uint64_t hash = show(room, HALL "actors: [%s, %s]\n", near, far);
    assert_in_range(cells_of(room, "far"), 1, alone * 3 / 4);
    assert_int_equal(show(room, HALL "actors: [%s, %s]\n", far, near), hash);
}

static void a_plan_charts_loot_and_exits_but_no_unseen_actor(void **state)
{
    gallery *room = *state;
    use_camera(room, HX_CAMERA_TACTICAL);
    show(room,
         HALL_WITH(SCREEN(
             "stone")) "actors: [{id: unseen, species: vendric, at: [8, 11, 0]},"
                       " {id: known, species: vendric, at: [12, 11, 0], visible: true},"
                       " {id: behind, species: cherub, at: [10, 2, 2.4]}]\n"
                       "loot: [{id: gold, at: [6, 11, 0]}, {id: stash, at: [5, 11, 0], secret: "
                       "true},"
                       " {id: underfoot, at: [12, 11, 0]}]\nexits: [{id: out, at: [14, 11, 0]}]\n");
    assert_int_equal(cells_of(room, "unseen") + cells_of(room, "stash"), 0);
    static const char *const shown[] = {"known", "behind", "gold", "underfoot", "out", "player"};
    for (size_t i = 0; i < HX_COUNT(shown); i++) {
        assert_int_equal(cells_of(room, shown[i]), 1);
    }
}

static void the_judgement_needs_no_picture(void **state)
{
    gallery *room = *state;
    room->scene = scene_of(HALL_WITH(SCREEN("stone")) RAT(""));
    hx_renderer *renderer = room->view.renderer;
    assert_done(hx_renderer_prepare(renderer, room->scene, &room->shot, NULL));
    const hx_observer observer = {room->scene, &renderer->lighting, renderer->placement.eye, false};
    const hx_thing *rat = thing_of(room->scene, "it");
    const hx_bulk walled_off = hx_bulk_of(room->scene, rat, rat->at);
    const hx_bulk at_heel = hx_bulk_of(room->scene, rat, (hx_vec3){{10 * HX_ONE, HX_ONE, 0}});
    assert_false(hx_glimpse_of(&observer, rat, &walled_off).seen);
    assert_true(hx_glimpse_of(&observer, rat, &at_heel).seen);
}

/* Each has a cell of its own on the plan. */
static void overflow_drops_threats_last(void **state)
{
    enum { NEUTRAL = 300, LOOT = 900, THREATS = 200, ALL = NEUTRAL + LOOT + THREATS };
    gallery *room = *state;
    draft text = {0};
    append(&text, HALL "actors:\n", 1);
    for (int i = 0; i < ALL; i++) {
        char line[96];
        const bool is_loot = i >= NEUTRAL + THREATS;
        (void)snprintf(line, sizeof line, "%s- {%sat: [%.3f, %.3f, 0]}\n",
                       i == NEUTRAL + THREATS ? "loot:\n" : "",
                       is_loot       ? ""
                       : i < NEUTRAL ? "species: warden, "
                                     : "species: cable-rat, ",
                       1.125 + (i % 70) * 0.25, 1.25 + (int)(i / 70) * 0.5);
        append(&text, line, 1);
    }
    room->scene = scene_of(text.items);
    hx_release(NULL, text.items);
    use_camera(room, HX_CAMERA_TACTICAL);
    const uint64_t hash = redraw(room);
    const hx_frame *frame = room->view.frame;
    assert_int_equal(frame->dropped_marks, ALL - frame->mark_capacity);
    size_t counts[HX_ROLE_EXIT + 1] = {0};
    for (size_t i = 0; i < frame->mark_count; i++) {
        counts[frame->marks[i].role]++;
    }
    assert_int_equal(counts[HX_ROLE_THREAT], THREATS);
    assert_int_equal(counts[HX_ROLE_NEUTRAL], 0);
    assert_non_null(find_mark(room, "loot-1"));
    assert_null(find_mark(room, "loot-900"));
    assert_int_equal(redraw(room), hash);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gallery_test(a_hidden_actor_leaves_no_trace),
        gallery_test(the_games_verdict_shows_an_actor_in_the_dark),
        gallery_test(light_decides_when_the_game_does_not),
        gallery_test(roles_differ_by_more_than_hue),
        gallery_test(walls_hide_and_panes_only_veil),
        gallery_test(a_thin_wall_hides_whoever_is_against_it),
        gallery_test(a_head_over_a_wall_carries_the_glyph),
        gallery_test(the_nearer_of_two_is_in_front_in_either_order),
        gallery_test(a_plan_charts_loot_and_exits_but_no_unseen_actor),
        gallery_test(the_judgement_needs_no_picture),
        gallery_test(overflow_drops_threats_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
