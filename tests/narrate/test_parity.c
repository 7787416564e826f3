/* Whatever is drawn can be heard, and nothing hidden is: seeded rooms, judged against pictures. */
#include "tests/narrate/fixture.h"

#include "formats/report/printer.h"

enum { ROOMS = 150, SIDE = 16, THINGS = 14, SOUNDS = 3, MOST_THINGS = 64 };

/* Walls, glass and patchy light. Each thing has a name of its own, so that none is merged. */
static hx_scene *random_room(uint32_t seed, bool with_hidden)
{
    static const char *const species[] = {"cable-rat", "warden", "vendric", "cherub"};
    static const char *const verdicts[] = {"null", "null", "true", "false"};
    static const char *const lists[] = {"actors", "loot", "exits"};
    hx_buffer text = {0};
    hx_printer out = {hx_buffer_sink(&text), NULL, HX_OK};
    const int32_t ambient = hx_random_between(&seed, 0, 3),
                  lantern = hx_random_between(&seed, 0, 9);
    hx_print(&out,
             "hexrender: 1\nambient: %d\nlantern: %d\nlegend: {g: {material: glass}}\n"
             "grid:\n  map:\n",
             ambient, lantern);
    for (int y = 0; y < SIDE; y++) {
        hx_print(&out, "  - \"");
        for (int x = 0; x < SIDE; x++) {
            const int32_t roll = hx_random_between(&seed, 0, 60);
            const bool is_rim = x % (SIDE - 1) == 0 || y % (SIDE - 1) == 0;
            hx_print(&out, "%c",
                     x == 8 && y == 8     ? '@'
                     : is_rim || roll < 9 ? '#'
                     : roll < 11          ? 'g'
                     : roll < 12          ? '*'
                                          : '.');
        }
        hx_print(&out, "\"\n");
    }
    for (int i = 0; i < THINGS + SOUNDS; i++) {
        const int32_t x = hx_random_between(&seed, 1, SIDE - 2),
                      y = hx_random_between(&seed, 1, SIDE - 2);
        const int32_t kind = hx_random_between(&seed, 0, 3),
                      verdict = hx_random_between(&seed, 0, 3);
        if (i == 0 || i == 8 || i == 12 || i == THINGS) {
            hx_print(&out, "%s:\n", i == THINGS ? "sounds" : lists[i / 6]);
        }
        if (i >= THINGS) {
            hx_print(&out, "- {id: t%d, caption: n%d, at: [%d.5, %d.5, 1], loudness: 7}\n", i, i, x,
                     y);
        } else if (i >= 8) {
            hx_print(&out, "- {id: t%d, name: n%d, at: [%d.5, %d.5, 0], secret: %s}\n", i, i, x, y,
                     kind == 0 ? "true" : "false");
        } else if (with_hidden || verdict != 3) {
            hx_print(&out,
                     "- {id: t%d, name: n%d, at: [%d.5, %d.5, 0], species: %s, visible: %s}\n", i,
                     i, x, y, species[kind], verdicts[verdict]);
        }
    }
    hx_scene *scene = scene_of_bytes(hx_buffer_bytes(&text));
    hx_buffer_release(&text);
    return scene;
}

static char *narrate(const hx_scene *scene, hx_shot shot, hx_buffer *text)
{
    hx_narrator *narrator = NULL;
    hx_transcript transcript = {{.style = HX_LINES_JSON}, hx_buffer_sink(text), NULL};
    text->size = 0;
    assert_done(hx_narrator_create(NULL, &narrator, NULL));
    assert_done(hx_narrator_observe(narrator, scene, &shot, NULL));
    assert_done(hx_narrator_catch_up(narrator, hx_transcript_listener(&transcript), NULL));
    hx_narrator_destroy(narrator);
    return text_in(text);
}

static bool names(const char *narration, const hx_thing *thing)
{
    char field[32];
    (void)snprintf(field, sizeof field, "\"id\": \"%s\"", thing->id);
    return strstr(narration, field) != NULL;
}

static void note_drawn(const hx_scene *scene, const hx_frame *frame, bool *drawn)
{
    for (size_t i = 0; i < frame->mark_count; i++) {
        drawn[frame->marks[i].thing] = true;
    }
    for (int32_t i = 0; i < frame->columns * frame->rows; i++) {
        const size_t index = HX_OWNER_INDEX(frame->owners[i]);
        if (HX_OWNER_KIND(frame->owners[i]) == HX_OWNER_THING &&
            scene->things.items[index].kind == HX_THING_SOUND) {
            drawn[index] = true;
        }
    }
}

static void whatever_is_drawn_is_told(void **state)
{
    studio *room = *state;
    hx_buffer text = {0};
    size_t checked = 0;
    for (uint32_t seed = 1; seed <= ROOMS; seed++) {
        hx_scene *scene = random_room(seed, true);
        assert_in_range(scene->things.count, THINGS, MOST_THINGS);
        for (hx_camera camera = HX_CAMERA_FIRST; camera <= HX_CAMERA_TACTICAL; camera++) {
            hx_shot shot = hx_shot_defaults();
            shot.pose = (hx_pose){HX_POSE_YAW | HX_POSE_CAMERA, .yaw = hx_mix(seed + camera),
                                  .camera = camera};
            bool drawn[MOST_THINGS] = {0};
            (void)studio_draw(room, scene, shot);
            note_drawn(scene, room->frame, drawn);
            const char *narration = narrate(scene, shot, &text);
            for (size_t i = 0; i < scene->things.count; i++) {
                checked += drawn[i];
                if (drawn[i] && !names(narration, &scene->things.items[i])) {
                    fail_msg("room %u, camera %d: %s is drawn but not told", seed, camera,
                             scene->things.items[i].id);
                }
            }
        }
        hx_scene_destroy(scene);
    }
    assert_true(checked > 1000);
    hx_buffer_release(&text);
}

/* The plan has everything in view, so a thing that it lacks is out of sight or in the dark. */
static void nothing_is_told_that_is_not_drawn(void **state)
{
    studio *room = *state;
    hx_buffer text = {0}, other = {0};
    size_t untold = 0;
    for (uint32_t seed = 1; seed <= ROOMS; seed++) {
        hx_scene *scene = random_room(seed, true), *bare = random_room(seed, false);
        hx_shot shot = hx_shot_defaults();
        const char *narration = narrate(scene, shot, &text);
        assert_string_equal(narration, narrate(bare, shot, &other));
        bool drawn[MOST_THINGS] = {0};
        shot.pose = (hx_pose){HX_POSE_CAMERA, .camera = HX_CAMERA_TACTICAL};
        (void)studio_draw(room, scene, shot);
        note_drawn(scene, room->frame, drawn);
        for (size_t i = 0; i < scene->things.count; i++) {
            const hx_thing *thing = &scene->things.items[i];
            const bool is_judged =
                thing->secret || (thing->kind == HX_THING_ACTOR && thing->visibility != HX_VISIBLE);
            untold += is_judged && !drawn[i];
            if (is_judged && !drawn[i] && names(narration, thing)) {
                fail_msg("room %u: %s is told but not drawn", seed, thing->id);
            }
        }
        hx_scene_destroy(scene);
        hx_scene_destroy(bare);
    }
    assert_true(untold > 500);
    hx_buffer_release(&text);
    hx_buffer_release(&other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(whatever_is_drawn_is_told),
        STUDIO_TEST(nothing_is_told_that_is_not_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
