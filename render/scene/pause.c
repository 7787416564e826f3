#include "render/scene/pause.h"

#include "render/base/error.h"
#include "render/scene/timed.h"

static hx_play_clock clock_after(hx_pause_turn turn, hx_time time)
{
    const int64_t since =
        hx_time_count(time, 60) - hx_time_count((hx_time){turn.time, HX_SECOND}, 60);
    return (hx_play_clock){turn.paused, turn.sixtieths + (turn.paused ? 0 : (int32_t)since)};
}

static hx_status add_turn(hx_scene *scene, hx_micros time, const hx_thing *state, hx_error *err)
{
    const size_t count = scene->pause_turns.count;
    const hx_pause_turn last = count > 0 ? scene->pause_turns.items[count - 1] : (hx_pause_turn){0};
    const hx_pause_turn turn = {time, clock_after(last, (hx_time){time, HX_SECOND}).sixtieths,
                                state != NULL && state->active};
    return turn.paused == last.paused || HX_PUSH(scene->allocator, scene->pause_turns, turn)
               ? HX_OK
               : hx_fail_memory(err);
}

hx_status hx_scene_list_pauses(hx_scene *scene, hx_error *err)
{
    if (scene->parent != NULL) {
        const hx_play_clock clock =
            hx_scene_play_clock(scene->parent, (hx_time){scene->since, HX_SECOND});
        const hx_pause_turn start = {scene->since, clock.sixtieths, clock.paused};
        if (!HX_PUSH(scene->allocator, scene->pause_turns, start)) {
            return hx_fail_memory(err);
        }
    }
    const int32_t thing = hx_scene_find_thing(scene, "paused");
    if (thing < 0 || scene->things.items[thing].kind != HX_THING_PAUSE) {
        return HX_OK;
    }
    if (scene->parent == NULL && (size_t)thing < scene->opening_things) {
        HX_TRY(add_turn(scene, 0, &scene->things.items[thing], err));
    }
    for (size_t i = scene->first_keyframe[thing]; i < scene->first_keyframe[thing + 1]; i++) {
        const hx_keyframe *keyframe = &scene->keyframes.items[i];
        if (keyframe->time >= scene->since) {
            HX_TRY(add_turn(scene, keyframe->time, keyframe->state, err));
        }
    }
    return HX_OK;
}

hx_play_clock hx_scene_play_clock(const hx_scene *scene, hx_time time)
{
    const hx_pause_turn *turns = scene->pause_turns.items;
    const size_t past = hx_first_after(turns, sizeof *turns, 0, scene->pause_turns.count,
                                       hx_time_count(time, HX_SECOND));
    return clock_after(past > 0 ? turns[past - 1] : (hx_pause_turn){0}, time);
}
