/* The ribbon, the hint cell and what is held. */
#include "tests/post/fixture.h"

#define HINTED "hints: [wait]\n"
#define DOOR_AHEAD BARE_HALL "doors: [{at: [4.5, 4.5, 0]"
#define BRICK_DOOR_AHEAD \
    "hexrender: 1\nplayer: {at: [2, 1, 0]}\nsectors:\n" \
    "- {polygon: [[0, 0], [4, 0], [4, 3], [0, 3]], wall: brick}\n" \
    "- {polygon: [[0, 3], [4, 3], [4, 4], [0, 4]], wall: brick, own-leaf: true}\n" \
    "doors: [{at: [2, 3.5, 0]"
#define ACTOR_AHEAD BARE_HALL HINTED "actors: [{at: [4.5, 6.5, 0.9], species: "

enum { RIBBON = ROWS - 1 };

static hx_cell middle(const studio *made)
{
    return cell_at(made->frame, COLUMNS / 2, ROWS / 2);
}

static hx_cell ribbon_cell(const studio *made, const char16_t *text)
{
    const int32_t column = find_text(made->frame, RIBBON, text);
    assert_true(column >= 0);
    return cell_at(made->frame, column, RIBBON);
}

static void an_active_hint_glows_and_all_can_be_read(void **state)
{
    studio *made = *state;
    for (int32_t display = 0; display < DISPLAY_COUNT; display++) {
        choose_display(&made->style, display);
        (void)studio_draw_text(made, HALL "hints: [{key: o, text: open, active: true},"
                                          " {key: s, text: search}]\n");
        const hx_cell active = ribbon_cell(made, u"open");
        const hx_cell idle = ribbon_cell(made, u"search");
        assert_true(active.bold && !idle.bold);
        assert_true(made->style.depth == HX_COLOR_NONE ||
                    wcag_luminance(HX_CELL_RGB(active.fg)) >
                        2 * wcag_luminance(HX_CELL_RGB(idle.fg)));
        assert_true(fmin(cell_contrast(active), cell_contrast(idle)) >= 4.5);
        assert_true(cell_contrast(ribbon_cell(made, u"[o] open")) >= 4.5);
        assert_true(cell_contrast(ribbon_cell(made, u"[s] search")) >= 4.5);
    }
}

static void users_text_stays_text(void **state)
{
    studio *made = *state;
    static const char scene[] =
        HALL "hints: [\"a\\e[2J\\x9b\\u202eb\\n漢\\U0001F600\\u05d0e\\u0301\\x7fcafé\"]\n";
    (void)studio_draw_text(made, scene);
    assert_true(find_text(made->frame, RIBBON, u" a?[2J?b ???e?café ") > 0);
    made->style.glyphs = HX_GLYPHS_ASCII;
    (void)studio_draw_text(made, scene);
    assert_true(find_text(made->frame, RIBBON, u" a?[2J?b ???e?cafe ") > 0);
}

static void random_bytes_never_reach_a_cell(void **state)
{
    studio *made = *state;
    uint32_t seed = 1;
    for (int32_t round = 0; round < 40; round++) {
        char noise[400] = {0};
        for (int32_t i = hx_random_between(&seed, 0, (int32_t)sizeof noise - 2); i >= 0; i--) {
            noise[i] = (char)hx_random_between(&seed, 1, 255);
        }
        hx_scene *scene = NULL;
        assert_done(hx_scene_create(NULL, &scene, NULL));
        assert_done(hx_scene_shape_world(scene, &(hx_world_shape){.unit_m = HX_ONE}, NULL));
        static const hx_thing_kind kinds[] = {HX_THING_HINT, HX_THING_HELD, HX_THING_EVENT};
        for (int32_t i = 0; i < 2 + round % 2; i++) {
            hx_thing thing = hx_thing_defaults(kinds[i]);
            thing.name = thing.key = noise;
            thing.variant = kinds[i] == HX_THING_EVENT ? HX_EVENT_TITLE : 0;
            assert_done(hx_scene_add_thing(scene, &thing, NULL));
        }
        assert_done(hx_scene_finish(scene, NULL));
        choose_display(&made->style, round / 2 % DISPLAY_COUNT);
        (void)draw_sixtieth(made, scene, 0);
        assert_well_formed(made);
        hx_scene_destroy(scene);
    }
}

static void a_long_hint_is_cut_and_spares_the_short(void **state)
{
    studio *made = *state;
    char text[2000];
    (void)snprintf(text, sizeof text, HALL "hints: [first, x%0900d, last]\n", 0);
    (void)studio_draw_text(made, text);
    assert_int_equal(find_text(made->frame, RIBBON, u"first    x000"), 2);
    assert_int_equal(find_text(made->frame, RIBBON, u"0…    last  "), COLUMNS - 12);
    assert_int_equal(made->frame->dropped_overlays, 0);
}

static void idle_hints_are_dropped_first_and_counted(void **state)
{
    studio *made = *state;
    char text[2000] = HALL "hints:\n";
    for (int i = 10; i < 40; i++) {
        (void)snprintf(text + strlen(text), sizeof text - strlen(text),
                       "  - {text: hint number %d, active: %s}\n", i, i == 38 ? "true" : "false");
    }
    (void)studio_draw_text(made, text);
    assert_true(find_text(made->frame, RIBBON, u"hint number 10") > 0);
    assert_true(find_text(made->frame, RIBBON, u"hint number 14    hint number 38") > 0);
    assert_int_equal(made->frame->dropped_overlays, 24);
}

static void a_mark_is_listed_only_where_its_glyph_is(void **state)
{
    studio *made = *state;
    hx_scene *scene = scene_of(HALL HINTED);
    int32_t listed = 0;
    int32_t frames = 0;
    for (int32_t degrees = 0; degrees < 30; degrees++, frames++) {
        hx_shot shot = hx_shot_defaults();
        shot.pose = (hx_pose){.given = HX_POSE_PITCH, .pitch = HX_DEGREES(1) * (hx_angle)degrees};
        (void)studio_draw(made, scene, shot);
        for (size_t i = 0; i < made->frame->mark_count; i++) {
            const hx_mark mark = made->frame->marks[i];
            assert_true(mark.row < RIBBON);
            assert_int_equal(cell_at(made->frame, mark.column, mark.row).glyph, " r$>"[mark.role]);
            listed += mark.role == HX_ROLE_THREAT;
        }
    }
    assert_in_range(listed, 1, frames - 1);
    hx_scene_destroy(scene);
}

static void the_hint_cell_names_what_is_looked_at(void **state)
{
    studio *made = *state;
    (void)studio_draw_text(made, DOOR_AHEAD "}]\n");
    assert_int_equal(middle(made).glyph, '+');
    assert_true(cell_contrast(middle(made)) >= 3);
    assert_int_equal(find_text(made->frame, 0, u"You see"), -1);
    (void)studio_draw_text(made, DOOR_AHEAD ", lock: key}]\n" HINTED);
    assert_int_equal(find_text(made->frame, 0, u"You see the locked door."), 1);
    (void)studio_draw_text(made, BRICK_DOOR_AHEAD ", lock: key}]\n" HINTED);
    assert_int_equal(find_text(made->frame, 0, u"You see the locked door."), 1);
    (void)studio_draw_text(made, BRICK_DOOR_AHEAD ", secret: true}]\n" HINTED);
    assert_int_equal(find_text(made->frame, 0, u"You see"), -1);
    (void)studio_draw_text(made, ACTOR_AHEAD "warden}]\n");
    assert_int_equal(find_text(made->frame, 0, u"You see the warden."), 1);
    (void)studio_draw_text(made, ACTOR_AHEAD "warden, name: Odo}]\n");
    assert_int_equal(find_text(made->frame, 0, u"You see Odo."), 1);
    (void)studio_draw_text(made, BARE_HALL HINTED);
    assert_int_equal(middle(made).glyph, u'·');
    (void)studio_draw_text(made, BARE_HALL);
    assert_true(hx_glyph_ink(middle(made).glyph, false) > HX_ONE / 5);
}

static void the_hint_cell_betrays_nothing(void **state)
{
    studio *made = *state;
    assert_int_equal(studio_draw_text(made, ACTOR_AHEAD "warden, visible: false}]\n"),
                     studio_draw_text(made, BARE_HALL HINTED));
    static const char *const silent[] = {
        DOOR_AHEAD ", secret: true}]\n" HINTED,
        ACTOR_AHEAD "warden, secret: true}]\n",
        MAP "    ###\n    #+#\n    #.#\n    #@#\n    ###\nambient: 0\nlantern: 0\n" HINTED,
    };
    for (size_t i = 0; i < HX_COUNT(silent); i++) {
        (void)studio_draw_text(made, silent[i]);
        assert_int_equal(find_text(made->frame, 0, u"You see"), -1);
        assert_true(middle(made).glyph != '+' && middle(made).glyph != ':');
    }
    (void)studio_draw_text(made, ACTOR_AHEAD "vendric}]\n");
    assert_int_equal(find_text(made->frame, 0, u"You see the townsfolk."), 1);
}

/* Draws both, and counts the cells above the ribbon that differ. None may be a mark's. */
static int32_t cells_added(studio *made, const char *plain, const char *furnished, hx_shot shot)
{
    static hx_cell before[CELLS];
    static hx_owner owners[CELLS];
    hx_scene *scenes[] = {scene_of(plain), scene_of(furnished)};
    (void)studio_draw(made, scenes[0], shot);
    memcpy(before, made->frame->cells, sizeof before);
    memcpy(owners, made->frame->owners, sizeof owners);
    (void)studio_draw(made, scenes[1], shot);
    size_t count = 0;
    const hx_thing *things = hx_scene_things(scenes[0], &count);
    int32_t added = 0;
    for (int32_t i = 0; i < (RIBBON - 1) * COLUMNS; i++) {
        if (!same_cell(before[i], made->frame->cells[i])) {
            added++;
            assert_true(HX_OWNER_KIND(owners[i]) != HX_OWNER_THING ||
                        things[HX_OWNER_INDEX(owners[i])].kind == HX_THING_LIGHT);
        }
    }
    hx_scene_destroy(scenes[0]);
    hx_scene_destroy(scenes[1]);
    return added;
}

static void the_hand_and_the_hint_cell_are_first_person_and_cover_no_mark(void **state)
{
    studio *made = *state;
    static const char furnished[] = HALL HINTED "held: wand\n";
    hx_shot shot = hx_shot_defaults();
    for (int32_t degrees = -20; degrees <= 20; degrees += 2) {
        shot.pose = (hx_pose){.given = HX_POSE_YAW | HX_POSE_PITCH,
                              .yaw = hx_angle_from_degrees(degrees * HX_ONE),
                              .pitch = HX_DEGREES(degrees < 0 ? -15 : -5)};
        assert_true(cells_added(made, HALL, furnished, shot) > 50);
    }
    for (hx_camera camera = HX_CAMERA_ORBIT; camera <= HX_CAMERA_TACTICAL; camera++) {
        shot.pose = (hx_pose){.given = HX_POSE_CAMERA, .camera = camera};
        assert_int_equal(cells_added(made, HALL, furnished, shot), 0);
        assert_int_equal(find_text(made->frame, RIBBON, u"/ wand"), 1);
    }
#define MODEL \
    "hexrender: 1\nvoxels: {size: [2, 2, 2], boxes: [{from: [0, 0, 0], to: [2, 2, 2], material: " \
    "door}]}\n"
    assert_int_equal(cells_added(made, MODEL, MODEL HINTED "held: wand\n", hx_shot_defaults()), 0);
    assert_int_equal(studio_draw_text(made, HALL "held: null\n"), studio_draw_text(made, HALL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(an_active_hint_glows_and_all_can_be_read),
        STUDIO_TEST(users_text_stays_text),
        STUDIO_TEST(random_bytes_never_reach_a_cell),
        STUDIO_TEST(a_long_hint_is_cut_and_spares_the_short),
        STUDIO_TEST(idle_hints_are_dropped_first_and_counted),
        STUDIO_TEST(a_mark_is_listed_only_where_its_glyph_is),
        STUDIO_TEST(the_hint_cell_names_what_is_looked_at),
        STUDIO_TEST(the_hint_cell_betrays_nothing),
        STUDIO_TEST(the_hand_and_the_hint_cell_are_first_person_and_cover_no_mark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
