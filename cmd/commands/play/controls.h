/* What keys and the mouse do. Looking and cameras take effect in the next frame; the rest become
 * orders for the walker. */
#ifndef HX_CMD_COMMANDS_PLAY_CONTROLS_H
#define HX_CMD_COMMANDS_PLAY_CONTROLS_H

#include "cmd/commands/play/game.h"
#include "cmd/os/keys.h"

enum { HX_TURN = HX_WALK_AXES, HX_TILT, HX_AXES };

typedef struct hx_controls {
    hx_play_mode mode;
    hx_orders orders;
    hx_camera perspective; /* the one that the map goes back to */
    bool wants_pause, paused_before_map, shows_help;
    bool is_down[HX_AXES][2];     /* for each axis, its keys for less and for more */
    int32_t turn_left, tilt_left; /* signed angles that the view has yet to swing through */
    int32_t mouse_column, mouse_row;
    bool sliced;
    hx_fixed slice_m;
} hx_controls;

extern const char hx_controls_help[];

hx_controls hx_controls_begin(const hx_options *options, hx_pose start);
/* False if the player quits. */
bool hx_controls_hear(hx_controls *controls, const hx_heard *heard, const hx_game_snapshot *game,
                      int32_t columns);
/* Swings the view on, as time passes. */
void hx_controls_advance(hx_controls *controls, hx_micros elapsed);

#endif
