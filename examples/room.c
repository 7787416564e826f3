/* Builds a room in memory, and prints one second of a rat crossing it as the wall behind is dug.
 *
 *     cc room.c $(pkg-config --cflags --libs hexrender) -o room && ./room
 */
#include <hexrender.h>

#include <stdio.h>
#include <stdlib.h>

enum { TICKS = 10, TICK = HX_SECOND / 10, FRAMES_A_TICK = 6 };

static hx_error err;

static void check(hx_status status)
{
    if (status != HX_OK) {
        (void)fprintf(stderr, "%s\n", err.message);
        exit(EXIT_FAILURE);
    }
}

static hx_thing thing_at(hx_thing_kind kind, int x, int y, int z)
{
    hx_thing thing = hx_thing_defaults(kind);
    thing.at = (hx_vec3){{x * HX_ONE, y * HX_ONE, z * HX_ONE}};
    return thing;
}

static hx_scene *build_room(void)
{
    hx_scene *scene = NULL;
    check(hx_scene_create(NULL, &scene, &err));
    const hx_world_shape shape = {.bounds.to = {{10, 10, 5}}, .unit_m = HX_ONE};
    check(hx_scene_shape_world(scene, &shape, &err));
    check(hx_scene_fill(scene, shape.bounds, HX_STONE, &err));
    check(hx_scene_fill(scene, (hx_box){{{1, 1, 1}}, {{9, 8, 4}}}, HX_AIR, &err));

    hx_thing things[] = {thing_at(HX_THING_PLAYER, 5, 2, 1), thing_at(HX_THING_ACTOR, 4, 6, 1),
                         thing_at(HX_THING_LIGHT, 3, 7, 3)};
    things[1].id = "rat";
    things[1].species = hx_scene_find_species(scene, "cable-rat");
    for (size_t i = 0; i < sizeof things / sizeof *things; i++) {
        check(hx_scene_add_thing(scene, &things[i], &err));
    }
    check(hx_scene_finish(scene, &err));
    return scene;
}

/* The scene with one more tick. It need no longer be drawn before `since`. */
static hx_scene *play_tick(hx_scene *scene, int tick, hx_micros since)
{
    hx_scene *next = NULL;
    check(hx_scene_continue(scene, since, &next, &err));
    hx_scene_destroy(scene);

    hx_change move = {.kind = HX_CHANGE_THING,
                      .time = (hx_micros)tick * TICK,
                      .thing = thing_at(HX_THING_ACTOR, 4, 6, 1),
                      .fields = HX_FIELD_AT};
    move.thing.id = "rat";
    move.thing.at.x += tick * HX_ONE / 4;
    check(hx_scene_add_change(next, &move, &err));
    if (tick == TICKS / 2) {
        const hx_change dig = {.kind = HX_CHANGE_BOX,
                               .time = move.time,
                               .box = {{{5, 8, 1}}, {{7, 9, 3}}},
                               .material = HX_AIR};
        check(hx_scene_add_change(next, &dig, &err));
    }
    check(hx_scene_finish(next, &err));
    return next;
}

int main(void)
{
    const hx_renderer_config config = hx_renderer_defaults();
    const hx_style style = hx_style_defaults();
    hx_renderer *renderer = NULL;
    hx_frame *frame = NULL;
    hx_ansi *ansi = NULL;
    check(hx_renderer_create(&config, &renderer, &err));
    check(hx_frame_create(NULL, config.columns, config.rows, &frame, &err));
    check(hx_ansi_create(config.columns, config.rows, &ansi, &err));

    hx_scene *scene = build_room();
    hx_shot shot = hx_shot_defaults();
    for (int number = 0, tick = 0; number <= TICKS * FRAMES_A_TICK; number++) {
        /* The game stays ahead of the picture, which glides towards its next tick. */
        const hx_micros now = (hx_micros)number * TICK / FRAMES_A_TICK;
        while (tick < TICKS && (hx_micros)tick * TICK < now + HX_GLIMPSE) {
            scene = play_tick(scene, ++tick, now);
        }
        shot.time = (hx_time){number, (int64_t)FRAMES_A_TICK * HX_SECOND / TICK};
        check(hx_renderer_draw(renderer, scene, &shot, &style, frame, &err));
        const hx_bytes bytes = hx_ansi_next(ansi, frame);
        if (fwrite(bytes.data, 1, bytes.size, stdout) != bytes.size) {
            break;
        }
    }
    hx_ansi_destroy(ansi);
    hx_frame_destroy(frame);
    hx_renderer_destroy(renderer);
    hx_scene_destroy(scene);
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
