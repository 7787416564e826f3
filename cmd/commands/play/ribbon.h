/* What the viewer adds to the walker's scene: its hints, the pause, and a death's wound. */
#ifndef HX_CMD_COMMANDS_PLAY_RIBBON_H
#define HX_CMD_COMMANDS_PLAY_RIBBON_H

#include "cmd/commands/play/walk.h"

/* Destroy the scene even if this fails. */
hx_status hx_ribbon_dress(const hx_walk *walk, const hx_orders *orders, hx_scene **scene,
                          hx_error *err);

#endif
