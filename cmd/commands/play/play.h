/* The ways to play, and what they share. The options name exactly one scene. */
#ifndef HX_CMD_COMMANDS_PLAY_PLAY_H
#define HX_CMD_COMMANDS_PLAY_PLAY_H

#include "cmd/commands/commands.h"
#include "render/level.h"

hx_exit hx_play_by_eye(const hx_options *options);
hx_exit hx_play_by_ear(const hx_options *options);

/* Starts where the scene and the options say or, in a scene with no player, in its largest room.
 * `camera` is the one that they ask for. */
hx_status hx_play_start_walker(const hx_options *options, const hx_scene *scene, hx_walker **walker,
                               hx_camera *camera, hx_error *err);

#endif
