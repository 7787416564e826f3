/* The readability bots: generated levels pass, and fail as they should once faults are planted. */
#include "tests/audit/fixture.h"

enum { CLEAN_SEEDS = 16, PLANTED_SEEDS = 6 };

static hx_dungeon dungeon_of(uint32_t seed, int32_t rooms)
{
    hx_dungeon dungeon;
    assert_done(hx_generate(NULL, seed, rooms, &dungeon, NULL));
    return dungeon;
}

static void expect_among(const audit *made, uint32_t seed, const char *kind, const char *id)
{
    char wanted[200], found[sizeof made->summary + 2];
    (void)snprintf(wanted, sizeof wanted, "error %s %s;", kind, id);
    (void)snprintf(found, sizeof found, "%s;", made->summary);
    if (strstr(found, wanted) == NULL) {
        fail_msg("seed %u: no \"%s\" in \"%s\"", seed, wanted, found);
    }
}

static void generated_levels_pass(void **state)
{
    for (uint32_t seed = 1; seed <= CLEAN_SEEDS; seed++) {
        hx_dungeon dungeon = dungeon_of(seed, 6);
        assert_string_equal(audit_text(*state, dungeon.text), "");
        assert_true(((audit *)*state)->verdict.subjects >= 18);
        hx_dungeon_release(&dungeon);
    }
}

/* A far rat is a few cells here, and these levels put one against stone of a red thing's olive. */
static void threats_stand_out_to_every_eye_on_a_small_screen(void **state)
{
    static const uint32_t seeds[] = {9, 12, 24};
    hx_audit_config config = hx_audit_defaults();
    config.renderer.columns = 80;
    config.renderer.rows = 24;
    configure(*state, config);
    for (size_t i = 0; i < HX_COUNT(seeds); i++) {
        hx_dungeon dungeon = dungeon_of(seeds[i], 6);
        assert_string_equal(audit_text(*state, dungeon.text), "");
        hx_dungeon_release(&dungeon);
    }
}

/* Every torch is put out, so that each subject of the level is a planted fault. */
static void in_the_dark_every_subject_is_found(void **state)
{
    audit *made = *state;
    for (uint32_t seed = 1; seed <= PLANTED_SEEDS; seed++) {
        hx_dungeon dungeon = dungeon_of(seed, HX_FEWEST_ROOMS);
        for (char *torch = dungeon.text; (torch = strstr(torch, "{level: ")) != NULL; torch++) {
            memset(torch + strlen("{level: "), '0',
                   strspn(torch + strlen("{level: "), "0123456789"));
        }
        (void)audit_with(made, dungeon.text, "ambient: 0\nlantern: 0\n");
        expect_among(made, seed, "contrast-floor", "player");
        size_t count = 0, species = 0;
        const hx_thing *things = hx_scene_things(made->place.scene, &count);
        for (const hx_thing *thing = things; thing < things + count; thing++) {
            if (thing->kind == HX_THING_LOOT || thing->kind == HX_THING_EXIT) {
                expect_among(made, seed,
                             thing->kind == HX_THING_LOOT ? "glance-loot" : "glance-exit",
                             thing->id);
            } else if (thing->kind == HX_THING_ACTOR &&
                       hx_scene_species(made->place.scene, &species)[thing->species].role ==
                           HX_ROLE_THREAT) {
                expect_among(made, seed, "glance-threat", thing->id);
            }
        }
        hx_dungeon_release(&dungeon);
    }
}

static void each_other_fault_is_found(void **state)
{
    audit *made = *state;
    for (uint32_t seed = 1; seed <= PLANTED_SEEDS; seed++) {
        hx_dungeon dungeon = dungeon_of(100 + seed, HX_FEWEST_ROOMS);
        strstr(dungeon.text, "opens: ")[strlen("opens: ")] = 'x';
        (void)audit_with(
            made, dungeon.text,
            "species:\n"
            "  twin: {glyph: §, color: '#90b8f0', role: threat, lethal: true}\n"
            "  mimic: {glyph: j, role: threat, lethal: true, mimics: warden}\n"
            "  red: {glyph: y, color: '#cc3333', role: threat}\n"
            "  green: {glyph: y, color: '#558833'}\n"
            "events: [{id: zap, kind: wand-flash, time: 1}, {kind: wand-flash, time: 1.2},"
            " {kind: wand-flash, time: 1.4}, {kind: wand-flash, time: 1.6},"
            " {kind: wand-flash, time: 1.8}]\n");
        expect_among(made, seed, "camouflage", "twin");
        expect_among(made, seed, "mimic-tell", "mimic");
        expect_among(made, seed, "hue-only", "red");
        expect_among(made, seed, "flash", "zap");
        expect_among(made, seed, "unreachable", "exit-1");
        assert_null(strstr(made->summary, "error glance"));
        hx_dungeon_release(&dungeon);
    }
}

/* The frame is of the level as it was, and the game has since hidden a threat that is in it. */
static void a_stale_frame_is_found(void **state)
{
    audit *made = *state;
    studio drawn = studio_create(hx_renderer_defaults());
    const hx_shot shot = hx_shot_defaults();
    for (uint32_t seed = 1; seed <= PLANTED_SEEDS; seed++) {
        hx_dungeon dungeon = dungeon_of(seed, HX_FEWEST_ROOMS);
        hx_scene *before = scene_of(dungeon.text);
        (void)studio_draw(&drawn, before, shot);
        const hx_mark *mark = drawn.frame->marks;
        for (; mark->role != HX_ROLE_THREAT; mark++) {
            assert_true(mark + 1 < drawn.frame->marks + drawn.frame->mark_count);
        }
        size_t count = 0;
        const char *id = hx_scene_things(before, &count)[mark->thing].id;
        assert_string_equal(audit_with(made, dungeon.text,
                                       "ticks: [{time: 0, actors: [{id: %s, visible: false}]}]\n",
                                       id),
                            "");
        assert_done(hx_audit_frame(made->auditor, made->place.scene, &shot, drawn.frame,
                                   &made->verdict, NULL));
        (void)summarise(made);
        expect_among(made, seed, "honest-darkness", id);
        hx_scene_destroy(before);
        hx_dungeon_release(&dungeon);
    }
    studio_destroy(&drawn);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        AUDIT_TEST(generated_levels_pass),
        AUDIT_TEST(threats_stand_out_to_every_eye_on_a_small_screen),
        AUDIT_TEST(in_the_dark_every_subject_is_found),
        AUDIT_TEST(each_other_fault_is_found),
        AUDIT_TEST(a_stale_frame_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
