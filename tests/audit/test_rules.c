/* Each rule: a planted fault, its clean twin, and the fix written back into the scene. */
#include "tests/audit/fixture.h"

#include "render/color/oklab.h"
#include "tests/support/allocator.h"

#define expect_audit(text, wanted) assert_string_equal(audit_text(*state, text), wanted)

/* A lit room, and behind `door` one with no light of its own. */
#define DARK_WING(door) \
    "hexrender: 1\n" \
    "lantern: 0\n" \
    "grid:\n" \
    "  map: |\n" \
    "    #########\n" \
    "    #.......#\n" \
    "    #.......#\n" \
    "    #.......#\n" \
    "    #.......#\n" \
    "    ######" door "##\n" \
    "    ######.##\n" \
    "    ######.##\n" \
    "    ######+##\n" \
    "    #*..*...#\n" \
    "    #.......#\n" \
    "    #*.@...*#\n" \
    "    #########\n"

/* A hall of one colour in an even light, with a small threat far down it. */
#define FAR_THREAT \
    "hexrender: 1\nambient: 10\nlantern: 0\n" \
    "materials: {slate: {color: \"#e8d0b0\"}}\n" \
    "voxels: {size: [15, 24, 8], outside: solid, boxes: [{from: [0, 0, 0], to: [15, 24, 8], " \
    "material: slate}, {from: [1, 1, 1], to: [14, 23, 7], material: air}]}\n" \
    "player: {at: [7.5, 1.5, 1]}\n" \
    "actors: [{id: moth, species: moth, at: [7.5, %d, 1]}]\n" \
    "species: {moth: {glyph: m, role: threat, height: 0.4, color: \"#%06x\"}}\n"

static void a_plain_room_passes_in_every_style(void **state)
{
    audit *made = *state;
    size_t styles = 0;
    expect_audit(CLEAN_ROOM, "");
    assert_int_equal(made->verdict.subjects, 3);
    (void)hx_auditor_styles(made->auditor, &styles);
    assert_int_equal(styles, 8);
    hx_audit_config config = hx_audit_defaults();
    config.depths = 15;
    config.palettes = 31;
    configure(made, config);
    (void)hx_auditor_styles(made->auditor, &styles);
    assert_int_equal(styles, 20);
    expect_audit(CLEAN_ROOM, "");
}

static void what_is_unlit_or_dim_is_an_error_that_its_light_mends(void **state)
{
    static const char *const subjects[][2] = {
        {"actors: [{species: cable-rat, id: it", "error glance-threat it"},
        {"exits: [{id: it", "error glance-exit it"},
        {"loot: [{id: it", "error glance-loot it"}};
    static const char format[] = "ambient: %d\n%s, at: [2.5, 10.5, 0]}]\n"
                                 "lights: [{level: %d, at: [%f, %f, %f]}]\n";
    for (size_t i = 0; i < 2 * HX_COUNT(subjects); i++) {
        const int ambient = i % 2 == 0 ? 0 : 2;
        const char *const *subject = subjects[i / 2];
        assert_string_equal(
            audit_with(*state, DARK_WING("+"), format, ambient, subject[0], 0, 1.0, 1.0, 1.0),
            subject[1]);
        const hx_fault fault = first_fault(*state);
        assert_int_equal(fault.cause, ambient == 0 ? HX_UNLIT : HX_DIM);
        assert_true(fault.measured < fault.required && fault.fix.kind == HX_FIX_LIGHT);
        assert_at(fault.shot.pose.at, 6.5, 9, 0);
        const hx_vec3 at = fault.fix.at;
        assert_string_equal(audit_with(*state, DARK_WING("+"), format, ambient, subject[0],
                                       fault.fix.level, at.x / 65536.0, at.y / 65536.0,
                                       at.z / 65536.0),
                            "");
    }
}

/* A lit porch, and behind its door a long hall with only the ambient light. */
static const char *audit_in_gloom(audit *made, int ambient, const char *species, int metres)
{
    return audit_with(
        made, "",
        "hexrender: 1\nlantern: 0\nambient: %d\nplayer: {at: [4.5, 0.5, 0], yaw: 180}\n"
        "voxels: {size: [9, 40, 4], outside: solid, boxes: [{from: [0, 4, 0], to: [4, 5, 4], "
        "material: stone}, {from: [5, 4, 0], to: [9, 5, 4], material: stone}]}\n"
        "doors: [{at: [4.5, 4.5, 0]}]\nlights: [{level: 16, at: [3, 2, 2]}]\n"
        "actors: [{id: it, species: %s, at: [4.5, %d, 0]}]\n",
        ambient, species, 6 + metres);
}

static void a_near_body_reads_in_less_light_than_a_lone_glyph(void **state)
{
    /* Its claws and eyes shine, and its glyph does not. */
    assert_string_equal(audit_in_gloom(*state, 2, "vendric", 3), "");
    assert_string_equal(audit_in_gloom(*state, 3, "drowned-bell", 4), "");
    assert_string_equal(audit_in_gloom(*state, 3, "drowned-bell", 24), "error glance-threat it");
    assert_string_equal(audit_in_gloom(*state, 2, "drowned-bell", 4), "error glance-threat it");
    assert_int_equal(first_fault(*state).cause, HX_DIM);
}

static void a_threat_out_of_reach_is_judged_from_the_room_that_sees_it(void **state)
{
    static const char cage[] =
        "hexrender: 1\nlantern: 0\nambient: %d\n"
        "legend: {'1': {material: %s}}\ngrid: {map: ['#######', '#..r..#', '#11111#', '#.....#', "
        "'#.....#', "
        "'#.....#', '#.....#', '#.....#', '#.....#', '#.....#', '#*.@.*#', '#######']}\n";
    assert_string_equal(audit_with(*state, "", cage, 9, "grate"), "");
    assert_non_null(
        strstr(audit_with(*state, "", cage, 0, "grate"), "error glance-threat cable-rat-1"));
    const hx_verdict *verdict = &((audit *)*state)->verdict;
    const hx_fault caged = verdict->faults.items[verdict->faults.count - 1];
    assert_true(caged.from_afar && caged.fix.kind == HX_FIX_LIGHT);
    assert_string_equal(audit_with(*state, "", cage, 9, "stone"),
                        "warning glance-threat cable-rat-1");
    assert_int_equal(first_fault(*state).cause, HX_NEVER_SEEN);
}

static void what_a_tick_adds_or_reveals_is_judged_when_it_appears(void **state)
{
    static const char *const arrivals[] = {
        "ticks: [{time: 4, actors: [{id: it, species: cable-rat, at: [2.5, 10.5, 0]}]}]\n",
        "actors: [{id: it, species: cable-rat, at: [2.5, 2.5, 0], visible: false}]\n"
        "ticks: [{time: 4, actors: [{id: it, visible: true, at: [2.5, 10.5, 0]}]}]\n"};
    for (size_t i = 0; i < HX_COUNT(arrivals); i++) {
        assert_string_equal(audit_with(*state, DARK_WING("+"), "ambient: 9\n%s", arrivals[i]), "");
        assert_string_equal(audit_with(*state, DARK_WING("+"), "ambient: 0\n%s", arrivals[i]),
                            "error glance-threat it");
        const hx_fault fault = first_fault(*state);
        assert_true(fault.since == 4 * HX_SECOND && fault.fix.kind == HX_FIX_LIGHT);
    }
}

static void a_doors_material_with_no_door_is_a_wall(void **state)
{
    static const char hall[] = "hexrender: 1\nambient: 9\nvoxels: {size: [1, 9, 2], outside: "
                               "solid, boxes: [{from: [0, 4, 0], to: [1, 5, 2], material: %s}]}\n"
                               "player: {at: [0.5, 0.5, 0]}\ndoors: [{at: [0.5, 2.5, 0]}]\nexits: "
                               "[{id: it, at: [0.5, 8.5, 0]}]\n";
    assert_string_equal(audit_with(*state, "", hall, "air"), "");
    assert_non_null(strstr(audit_with(*state, "", hall, "door"), "error unreachable it"));
}

static void what_is_meant_to_be_missed_is_no_finding(void **state)
{
    expect_audit(CLEAN_ROOM "exits: [{at: [5.5, 1.1, 0]}]\n", "");
    expect_audit("hexrender: 1\nvoxels: {size: [1, 1, 9], boxes: [{from: [0, 0, 0], to: [1, 1, 9], "
                 "material: stone}]}\n",
                 "");
    expect_audit(DARK_WING("+") "ambient: 0\nloot: [{at: [2.5, 10.5, 0], secret: true}]\n"
                                "actors: [{species: cable-rat, at: [3.5, 10.5, 0], visible: false},"
                                " {species: tinker, at: [4.5, 10.5, 0], visible: true}]\n",
                 "");
}

static void what_is_hidden_or_behind_the_player_is_a_warning(void **state)
{
    expect_audit(CLEAN_ROOM "loot: [{id: it, at: [1.5, 4.2, 0]}]\n", "warning glance-loot it");
    const hx_fault fault = first_fault(*state);
    assert_true(fault.cause == HX_BEHIND_SOMETHING && fault.fix.kind == HX_FIX_MOVE);
    assert_string_equal(audit_with(*state, CLEAN_ROOM, "loot: [{id: it, at: [%f, %f, 0]}]\n",
                                   fault.fix.at.x / 65536.0, fault.fix.at.y / 65536.0),
                        "");
    expect_audit(CLEAN_ROOM "player: {at: [5.5, 3.5, 0]}\nloot: [{id: it, at: [5.5, 1.5, 0]}]\n",
                 "warning glance-loot it");
    assert_int_equal(first_fault(*state).cause, HX_OUT_OF_VIEW);
}

static void a_sliver_beside_a_pillar_does_not_read(void **state)
{
    static const char hall[] = "hexrender: 1\nambient: 14\nplayer: {at: [5, 1, 0]}\n"
                               "voxels: {size: [10, 12, 4], outside: solid, boxes: [{from: [4, 5, "
                               "0], to: [5, 6, 4], material: stone}]}\n";
    static const char threat[] = "actors: [{id: it, species: vendric, at: [%s, 7, 0]}]\n";
    assert_string_equal(audit_with(*state, hall, threat, "4.8"), "warning glance-threat it");
    assert_int_equal(first_fault(*state).cause, HX_BEHIND_SOMETHING);
    assert_string_equal(audit_with(*state, hall, threat, "5.1"), "");
}

static void a_threat_is_not_moved_into_the_players_face(void **state)
{
    expect_audit(CLEAN_ROOM "player: {at: [5.5, 3.5, 0]}\n"
                            "actors: [{id: it, species: vendric, at: [5.5, 1.5, 0]}]\n",
                 "warning glance-threat it");
    const hx_fix fix = first_fault(*state).fix;
    const hx_vec3 player = {{HX_FIXED(5.5), HX_FIXED(3.5), 0}};
    assert_int_equal(fix.kind, HX_FIX_MOVE);
    assert_true(hx_vec3_length(hx_vec3_subtract(fix.at, player)) >= 2 * HX_ONE);
}

static void a_glance_tilts_to_the_floor_and_to_the_ceiling(void **state)
{
    expect_audit(CLEAN_ROOM "loot: [{at: [5.5, 2.1, 0]}, {at: [7.5, 1.6, 0]}]\n"
                            "actors: [{species: cable-rat, at: [5, 2.5, 2.4]}]\n",
                 "");
}

static void a_speck_in_the_walls_colour_is_lost_until_it_is_recoloured(void **state)
{
    hx_audit_config config = hx_audit_defaults();
    config.palettes = 1U << HX_PALETTE_DEFAULT;
    configure(*state, config);
    assert_string_equal(audit_with(*state, "", FAR_THREAT, 14, 0x787878),
                        "error glance-threat moth");
    const hx_fault fault = first_fault(*state);
    assert_true(fault.cause == HX_LOST && fault.fix.kind == HX_FIX_COLOR);
    assert_string_equal(audit_with(*state, "", FAR_THREAT, 14, fault.fix.color), "");
    /* Nearer, its outline shows it. */
    assert_string_equal(audit_with(*state, "", FAR_THREAT, 4, 0x787878), "");
}

static void what_is_beyond_the_views_reach_is_too_small(void **state)
{
    expect_audit("hexrender: 1\nvoxels: {size: [9, 120, 4], outside: solid}\n"
                 "player: {at: [4.5, 1.5, 0]}\nloot: [{id: it, at: [4.5, 110, 0]}]\n",
                 "error glance-loot it");
    assert_int_equal(first_fault(*state).cause, HX_TOO_SMALL);
}

static void a_dark_opening_view_needs_the_least_ambient_that_will_do(void **state)
{
    static const char cell[] = "hexrender: 1\nlantern: 0\n"
                               "grid: {map: ['#####', '#...#', '#...#', '#.@.#', '#####']}\n";
    assert_string_equal(audit_with(*state, cell, "ambient: 1\n"), "error contrast-floor player");
    const int32_t least = first_fault(*state).fix.level;
    assert_string_equal(audit_with(*state, cell, "ambient: %d\n", least), "");
    assert_string_equal(audit_with(*state, cell, "ambient: %d\n", least - 1),
                        "error contrast-floor player");
}

static void a_bright_sky_is_not_darkness(void **state)
{
    static const char yard[] =
        "hexrender: 1\ngrid: {sky: true, map: ['.', '.', '.', '.', '.', '@']}\n";
    assert_string_equal(audit_text(*state, yard), "");
    assert_string_equal(audit_with(*state, yard, "player: {pitch: 80}\n"), "");
    assert_string_equal(audit_with(*state, yard, "ambient: 0\nlantern: 0\n"),
                        "error contrast-floor player");
    assert_string_equal(audit_with(*state, yard, "materials: {grass: {color: \"#000000\"}}\n"),
                        "error contrast-floor player");
}

static void things_that_must_be_told_apart_are(void **state)
{
    static const char *const cases[][3] = {
        {"lethal: true, glyph: x, color: '#e0c0a0'", "glyph: x, color: '#e0c4a0'",
         "error camouflage wolf"},
        {"lethal: true, glyph: z, color: '#e0c0a0'", "glyph: x, color: '#e0c0a0'", ""},
        {"lethal: true, glyph: l, color: '#e0c0a0'", "glyph: I, color: '#e0c0a0'",
         "error camouflage wolf"},
        {"lethal: true, glyph: '&', color: '#d8c8a8'", "glyph: x", "error camouflage wolf"},
        /* Alike only once the light is low. */
        {"lethal: true, glyph: x, color: '#ffffff'", "glyph: x, color: '#d0d0d0'",
         "error camouflage wolf"},
        {"lethal: true, glyph: x, mimics: lamb", "glyph: x", "error mimic-tell wolf"},
        {"lethal: true, glyph: x, mimics: lamb, tell: ' '", "glyph: x", "error mimic-tell wolf"},
        {"lethal: true, glyph: x, mimics: lamb, tell: its ears", "glyph: x", ""},
        {"glyph: x, color: '#cc3333'", "glyph: x, color: '#558833'", "error hue-only wolf"},
        {"glyph: z, color: '#cc3333'", "glyph: x, color: '#558833'", ""},
        {"lethal: true, glyph: x, color: '#ff3030'", "glyph: x, color: '#80c0ff'",
         "warning hue-only wolf"},
        {"glyph: $, color: '#ffd040'", "glyph: x", "error hue-only loot-1"}};
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        assert_string_equal(audit_with(*state, CLEAN_ROOM,
                                       "legend: {$: {loot: true}}\n"
                                       "species: {wolf: {role: threat, %s}, lamb: {%s}}\n",
                                       cases[i][0], cases[i][1]),
                            cases[i][2]);
        assert_true(cases[i][2][0] == '\0' || first_fault(*state).fix.kind != HX_FIX_NONE);
    }
}

static void a_frame_that_belies_the_game_is_caught(void **state)
{
    static const char *const verdicts[] = {"false", "true"};
    audit *made = *state;
    studio drawn = studio_create(hx_renderer_defaults());
    const hx_shot shot = hx_shot_defaults();
    for (int said = 0; said < 2; said++) {
        for (int shown = 0; shown < 2; shown++) {
            static const char format[] =
                "actors: [{id: it, species: tinker, at: [5, 5, 0], visible: %s}]\n";
            (void)audit_with(made, CLEAN_ROOM, format, verdicts[shown]);
            (void)studio_draw(&drawn, made->place.scene, shot);
            assert_string_equal(audit_with(made, CLEAN_ROOM, format, verdicts[said]), "");
            assert_done(hx_audit_frame(made->auditor, made->place.scene, &shot, drawn.frame,
                                       &made->verdict, NULL));
            assert_string_equal(summarise(made), said == shown ? "" : "error honest-darkness it");
        }
    }
    studio_destroy(&drawn);
}

static void flashes_are_named_by_frame_however_late_they_come(void **state)
{
    static const char format[] =
        "events: [{id: it, kind: wand-flash, time: 5000}, {kind: wand-flash, time: %f}, "
        "{kind: wand-flash, time: %f}, {kind: wand-flash, time: %f}]\n";
    hx_audit_config config = hx_audit_defaults();
    config.renderer = config_of_size(60, 18);
    configure(*state, config);
    assert_string_equal(audit_with(*state, CLEAN_ROOM, format, 5000.2, 5000.4, 5000.6),
                        "error flash it");
    const hx_fault fault = first_fault(*state);
    assert_int_equal(fault.first_frame, 300000);
    assert_in_range(fault.last_frame, 300036, 300070);
    assert_true(fault.measured > HX_ONE / 2 && fault.fix.kind == HX_FIX_SPACE_EVENTS);
    assert_string_equal(audit_with(*state, CLEAN_ROOM, format, 5000.34, 5000.68, 5001.02), "");
}

static void a_strobing_light_is_the_subject(void **state)
{
    char ticks[2000] = "";
    for (int tenth = 1; tenth < 12; tenth++) {
        (void)snprintf(ticks + strlen(ticks), sizeof ticks - strlen(ticks),
                       "  - {time: %.1f, lights: [{id: it, level: %d}]}\n", tenth / 10.0,
                       tenth % 2 * 23);
    }
    hx_audit_config config = hx_audit_defaults();
    config.renderer = config_of_size(60, 18);
    configure(*state, config);
    assert_string_equal(audit_with(*state, CLEAN_ROOM,
                                   "lights: [{id: it, at: [5.5, 6, 1.5], level: 0}]\nticks:\n%s",
                                   ticks),
                        "error flash it");
}

static void what_cannot_be_reached_is_found_once(void **state)
{
    expect_audit(DARK_WING("L") "loot: [{id: it, opens: key, at: [2.5, 10.5, 0]}, "
                                "{at: [4.5, 10.5, 0]}, {at: [6.5, 11.5, 0]}]\n",
                 "error unreachable it");
    const hx_fault fault = first_fault(*state);
    assert_true(fault.cause == HX_LOCKED_AWAY && fault.more == 2 && fault.fix.kind == HX_FIX_MOVE);
    assert_null(strstr(audit_with(*state, DARK_WING("L"),
                                  "loot: [{opens: key, at: [%f, %f, 0]}, {at: [4.5, 10.5, 0]}]\n",
                                  fault.fix.at.x / 65536.0, fault.fix.at.y / 65536.0),
                       "error"));
    expect_audit(DARK_WING("#") "exits: [{id: it, at: [2.5, 10.5, 0]}]\n"
                                "loot: [{id: cache, at: [4.5, 10.5, 0], secret: true}]\n",
                 "error unreachable it; warning unreachable cache");
}

static void what_a_misplaced_key_locks_away_is_mended_by_moving_the_key(void **state)
{
    expect_audit(DARK_WING("L") "loot: [{id: it, opens: key, at: [2.5, 10.5, 0], secret: true}]\n"
                                "exits: [{id: out, at: [4.5, 10.5, 0], secret: true}]\n",
                 "warning unreachable it; warning unreachable out");
    const hx_fault *faults = ((audit *)*state)->verdict.faults.items;
    assert_true(faults[0].fix.key == NULL && faults[1].fix.kind == HX_FIX_MOVE);
    assert_non_null(faults[1].fix.key);
    assert_string_equal(faults[1].fix.key->id, "it");
    assert_memory_equal(&faults[1].fix.at, &faults[0].fix.at, sizeof(hx_vec3));
}

static void oklab_matches_the_published_vectors(void **state)
{
    (void)state;
    static const struct {
        hx_rgb color;
        double wanted[3];
    } vectors[] = {{0xFFFFFF, {1, 0, 0}},
                   {0x000000, {0, 0, 0}},
                   {0xFF0000, {0.627955, 0.224863, 0.125846}},
                   {0x00FF00, {0.866440, -0.233888, 0.179498}},
                   {0x0000FF, {0.452014, -0.032457, -0.311528}}};
    for (size_t i = 0; i < 3 * HX_COUNT(vectors); i++) {
        const hx_oklab found = hx_oklab_of(hx_linear_from_rgb(vectors[i / 3].color));
        assert_near(found.axis[i % 3] / 65536.0, vectors[i / 3].wanted[i % 3], 0.0001);
    }
}

static hx_status audit_frugally(const hx_allocator *allocator, hx_level judged)
{
    hx_audit_config config = hx_audit_defaults();
    config.renderer = config_of_size(24, 8);
    config.renderer.allocator = allocator;
    config.depths = config.palettes = 1;
    hx_auditor *auditor = NULL;
    hx_verdict verdict = {.allocator = allocator};
    hx_status status = hx_auditor_create(&config, &auditor, NULL);
    status =
        status == HX_OK ? hx_audit_rooms(auditor, judged, 0, SIZE_MAX, &verdict, NULL) : status;
    status = status == HX_OK ? hx_audit_whole(auditor, judged, &verdict, NULL) : status;
    hx_verdict_release(&verdict);
    hx_auditor_destroy(auditor);
    return status;
}

static void running_out_of_memory_leaks_nothing(void **state)
{
    (void)state;
    level place = level_of(DARK_WING("L") "ambient: 0\nloot: [{opens: key, at: [2.5, 10.5, 0]}]\n");
    hx_status status = HX_ERROR_MEMORY;
    size_t call = 0;
    while (status != HX_OK) {
        test_allocator counter;
        assert_int_equal(status, HX_ERROR_MEMORY);
        status =
            audit_frugally(allocator_start(&counter, ++call), (hx_level){place.scene, place.rooms});
        assert_int_equal(counter.live_blocks, 0);
    }
    assert_true(call > 50);
    level_destroy(&place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        AUDIT_TEST(a_plain_room_passes_in_every_style),
        AUDIT_TEST(what_is_unlit_or_dim_is_an_error_that_its_light_mends),
        AUDIT_TEST(a_near_body_reads_in_less_light_than_a_lone_glyph),
        AUDIT_TEST(a_threat_out_of_reach_is_judged_from_the_room_that_sees_it),
        AUDIT_TEST(what_a_tick_adds_or_reveals_is_judged_when_it_appears),
        AUDIT_TEST(a_doors_material_with_no_door_is_a_wall),
        AUDIT_TEST(what_is_meant_to_be_missed_is_no_finding),
        AUDIT_TEST(what_is_hidden_or_behind_the_player_is_a_warning),
        AUDIT_TEST(a_sliver_beside_a_pillar_does_not_read),
        AUDIT_TEST(a_threat_is_not_moved_into_the_players_face),
        AUDIT_TEST(a_glance_tilts_to_the_floor_and_to_the_ceiling),
        AUDIT_TEST(a_speck_in_the_walls_colour_is_lost_until_it_is_recoloured),
        AUDIT_TEST(what_is_beyond_the_views_reach_is_too_small),
        AUDIT_TEST(a_dark_opening_view_needs_the_least_ambient_that_will_do),
        AUDIT_TEST(a_bright_sky_is_not_darkness),
        AUDIT_TEST(things_that_must_be_told_apart_are),
        AUDIT_TEST(a_frame_that_belies_the_game_is_caught),
        AUDIT_TEST(flashes_are_named_by_frame_however_late_they_come),
        AUDIT_TEST(a_strobing_light_is_the_subject),
        AUDIT_TEST(what_cannot_be_reached_is_found_once),
        AUDIT_TEST(what_a_misplaced_key_locks_away_is_mended_by_moving_the_key),
        cmocka_unit_test(oklab_matches_the_published_vectors),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
