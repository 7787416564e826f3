#include "cmd/commands/play/controls.h"

#include "render/base/fixed.h"

#include <string.h>

/* Most terminals only say that a key was typed. Each one is then worth a little more than the gap
 * between a held key's repeats, so that holding it gives even movement. */
enum { STEPS_A_TAP = 2 };
#define TURN_A_TAP ((int32_t)HX_DEGREES(10))
#define TURN_A_SECOND ((int64_t)HX_DEGREES(120))
#define STEEPEST ((int32_t)HX_DEGREES(80))
#define TURN_ACROSS_SCREEN ((int64_t)HX_DEGREES(150))
enum { CATCHING_UP_A_SECOND = 12 }; /* times what is left to turn */

const char hx_controls_help[] = "Keys\n"
                                "\n"
                                "w s  or Up Down     walk; with Shift, run\n"
                                "a d                 step sideways\n"
                                "j l  or Left Right  turn\n"
                                "i k                 look up and down\n"
                                "mouse drag          look around\n"
                                "Tab                 first person or chase\n"
                                "m                   the map, and back\n"
                                "PageUp PageDown     the map's height\n"
                                "Home                recentre the map or the gaze\n"
                                "Space  .            pause; let one step pass\n"
                                "Enter               leave, at an exit\n"
                                "r                   start again\n"
                                "q                   quit\n"
                                "\n"
                                "Walk into doors to open them, and loot to take it.";

static const struct {
    int32_t key, axis, way;
} motions[] = {
    {'w', HX_AHEAD, 1},          {HX_KEY_UP, HX_AHEAD, 1},   {'s', HX_AHEAD, -1},
    {HX_KEY_DOWN, HX_AHEAD, -1}, {'d', HX_RIGHTWARD, 1},     {'a', HX_RIGHTWARD, -1},
    {'l', HX_TURN, 1},           {HX_KEY_RIGHT, HX_TURN, 1}, {'j', HX_TURN, -1},
    {HX_KEY_LEFT, HX_TURN, -1},  {'i', HX_TILT, 1},          {'k', HX_TILT, -1},
};

static bool is_on_map(const hx_controls *controls)
{
    return controls->orders.look.camera == HX_CAMERA_TACTICAL;
}

static int32_t held_way(const hx_controls *controls, int axis)
{
    return controls->is_down[axis][1] - controls->is_down[axis][0];
}

static void settle_orders(hx_controls *controls)
{
    controls->orders.paused =
        controls->wants_pause || (controls->shows_help && controls->mode == HX_MODE_STORY);
    controls->orders.held[HX_AHEAD] = held_way(controls, HX_AHEAD);
    controls->orders.held[HX_RIGHTWARD] = held_way(controls, HX_RIGHTWARD);
}

static void toggle_map(hx_controls *controls)
{
    const bool opens = !is_on_map(controls);
    controls->orders.look.camera = opens ? HX_CAMERA_TACTICAL : controls->perspective;
    if (controls->mode == HX_MODE_STORY) {
        const bool was_paused = controls->wants_pause;
        controls->wants_pause = opens || (was_paused && controls->paused_before_map);
        controls->paused_before_map = was_paused;
    }
}

hx_controls hx_controls_begin(const hx_options *options, hx_pose start)
{
    hx_controls controls = {.mode = options->mode,
                            .orders.look = start,
                            .perspective =
                                start.camera == HX_CAMERA_ORBIT ? HX_CAMERA_ORBIT : HX_CAMERA_FIRST,
                            .sliced = options->shot.sliced,
                            .slice_m = options->shot.slice_m};
    controls.wants_pause = is_on_map(&controls) && controls.mode == HX_MODE_STORY;
    settle_orders(&controls);
    return controls;
}

static void swing(hx_controls *controls, int axis, int32_t angle)
{
    *(axis == HX_TURN ? &controls->turn_left : &controls->tilt_left) = angle;
}

static bool hear_motion(hx_controls *controls, const hx_heard *heard)
{
    for (size_t i = 0; i < HX_COUNT(motions); i++) {
        if (motions[i].key != heard->key) {
            continue;
        }
        const int32_t axis = motions[i].axis, way = motions[i].way;
        const bool is_tap = heard->kind == HX_HEARD_TYPED;
        controls->is_down[axis][way > 0] = !is_tap && heard->kind != HX_HEARD_RELEASED;
        if (axis < HX_WALK_AXES && heard->kind != HX_HEARD_RELEASED) {
            controls->orders.running = heard->shift;
        }
        if (is_tap || heard->kind == HX_HEARD_PRESSED) {
            if (axis < HX_WALK_AXES) {
                controls->orders.steps[axis] = way * (is_tap ? STEPS_A_TAP : 1);
            } else {
                swing(controls, axis, way * (is_tap ? TURN_A_TAP : TURN_A_TAP / 4));
            }
        }
        return true;
    }
    return false;
}

/* The map's height moves by a third of the eye's, within the world. Elsewhere the gaze does. */
static void page(hx_controls *controls, const hx_game_snapshot *game, int32_t way)
{
    if (!is_on_map(controls)) {
        swing(controls, HX_TILT, way * TURN_A_TAP);
        return;
    }
    const hx_world_shape *world = hx_scene_world_shape(game->scene);
    const hx_fixed eye_m = hx_scene_settings(game->scene)->eye_m;
    const int64_t from =
        controls->sliced
            ? controls->slice_m
            : (int64_t)hx_scene_pose(game->scene, (hx_time){game->to, HX_SECOND}).at.z + eye_m +
                  eye_m / 6;
    const int32_t farthest = HX_MAX_COORDINATE * HX_ONE;
    controls->slice_m = hx_clamp_wide(
        from + way * (eye_m * 5 / 16),
        hx_clamp_wide((int64_t)world->bounds.from.z * world->unit_m, -farthest, farthest),
        hx_clamp_wide((int64_t)world->bounds.to.z * world->unit_m + 2 * eye_m, -farthest,
                      farthest));
    controls->sliced = true;
}

static void switch_camera(hx_controls *controls)
{
    controls->perspective =
        controls->perspective == HX_CAMERA_FIRST ? HX_CAMERA_ORBIT : HX_CAMERA_FIRST;
    if (is_on_map(controls)) {
        toggle_map(controls);
    }
    controls->orders.look.camera = controls->perspective;
}

static void restart(hx_controls *controls, hx_pose start)
{
    controls->orders.restarts = true;
    controls->orders.look.yaw = start.yaw;
    controls->orders.look.pitch = start.pitch;
    controls->turn_left = controls->tilt_left = 0;
}

/* Keys that act again and again while they are held. */
static void hear_repeating(hx_controls *controls, int32_t key, const hx_game_snapshot *game)
{
    if (key == HX_KEY_PAGE_UP || key == HX_KEY_PAGE_DOWN) {
        page(controls, game, key == HX_KEY_PAGE_UP ? 1 : -1);
    } else if ((key == HX_KEY_WHEEL_UP || key == HX_KEY_WHEEL_DOWN) && is_on_map(controls)) {
        page(controls, game, key == HX_KEY_WHEEL_UP ? 1 : -1);
    } else if (key == '.') {
        controls->orders.waits = controls->wants_pause;
        controls->wants_pause = true;
    }
}

static void hear_command(hx_controls *controls, int32_t key, const hx_game_snapshot *game)
{
    if (key == '\t') {
        switch_camera(controls);
    } else if (key == 'm' || (key == HX_KEY_ESCAPE && is_on_map(controls))) {
        toggle_map(controls);
    } else if (key == HX_KEY_HOME && is_on_map(controls)) {
        controls->sliced = false;
    } else if (key == HX_KEY_HOME) {
        controls->tilt_left = -(int32_t)controls->orders.look.pitch;
    } else if (key == ' ' || key == 'p') {
        controls->wants_pause = !controls->wants_pause;
    } else if (key == HX_KEY_ENTER || key == '>') {
        controls->orders.leaves = true;
    } else if (key == 'r') {
        restart(controls, game->start);
    } else if (key == '?' || key == 'h' || key == HX_KEY_F1) {
        controls->shows_help = true;
    }
}

static void hear_key(hx_controls *controls, const hx_heard *heard, const hx_game_snapshot *game)
{
    const bool is_new = heard->kind == HX_HEARD_TYPED || heard->kind == HX_HEARD_PRESSED;
    if (controls->shows_help && heard->kind != HX_HEARD_RELEASED) {
        controls->shows_help = !is_new;
    } else if (!hear_motion(controls, heard) && heard->kind != HX_HEARD_RELEASED) {
        hear_repeating(controls, heard->key, game);
        hear_command(controls, is_new ? heard->key : 0, game);
    }
}

static int32_t add_angle(int32_t left, int64_t more)
{
    return hx_clamp_wide(left + more, -INT32_MAX, INT32_MAX);
}

static void hear_mouse(hx_controls *controls, const hx_heard *heard, int32_t columns)
{
    if (heard->kind == HX_HEARD_DRAG) {
        /* A row is as tall as two columns are wide. */
        const int64_t a_column = TURN_ACROSS_SCREEN / columns;
        controls->turn_left =
            add_angle(controls->turn_left, a_column * (heard->column - controls->mouse_column));
        controls->tilt_left =
            add_angle(controls->tilt_left,
                      is_on_map(controls) ? 0 : 2 * a_column * (controls->mouse_row - heard->row));
    }
    controls->mouse_column = heard->column;
    controls->mouse_row = heard->row;
}

bool hx_controls_hear(hx_controls *controls, const hx_heard *heard, const hx_game_snapshot *game,
                      int32_t columns)
{
    if (heard->kind == HX_HEARD_CLICK || heard->kind == HX_HEARD_DRAG) {
        hear_mouse(controls, heard, columns);
    } else if (heard->kind == HX_HEARD_BLUR) {
        /* Their releases will go to another window. */
        memset(controls->is_down, 0, sizeof controls->is_down);
    } else if (heard->key == 'q' && heard->kind != HX_HEARD_RELEASED) {
        return false;
    } else {
        hear_key(controls, heard, game);
    }
    settle_orders(controls);
    return true;
}

/* Takes as much of an angle as the time allows, and goes on from it while a key is held. */
static int32_t take_angle(int32_t *left, int32_t held, hx_micros elapsed)
{
    const int32_t even = (int32_t)(TURN_A_SECOND * elapsed / HX_SECOND);
    const int32_t most = hx_clamp_wide(
        (int64_t)hx_abs(*left) * CATCHING_UP_A_SECOND * elapsed / HX_SECOND, even, INT32_MAX);
    const int32_t taken = hx_clamp(*left, -most, most);
    *left -= taken;
    return held != 0 && hx_abs(taken) < even ? held * even : taken;
}

void hx_controls_advance(hx_controls *controls, hx_micros elapsed)
{
    hx_pose *look = &controls->orders.look;
    elapsed = hx_clamp_wide(elapsed, 0, HX_STEP_MICROS);
    look->yaw += (hx_angle)take_angle(&controls->turn_left, held_way(controls, HX_TURN), elapsed);
    const int32_t pitch = (int32_t)look->pitch;
    const int32_t tilt = take_angle(&controls->tilt_left, held_way(controls, HX_TILT), elapsed);
    look->pitch = (hx_angle)hx_clamp_wide((int64_t)pitch + tilt, hx_min(-STEEPEST, pitch),
                                          hx_max(STEEPEST, pitch));
}
