/* One walk through a scene, with its restarts and reloads, and what the player is told of it. */
#ifndef HX_CMD_COMMANDS_PLAY_WALK_H
#define HX_CMD_COMMANDS_PLAY_WALK_H

#include "cmd/commands/play/game.h"
#include "cmd/commands/play/recording.h"
#include "cmd/load/claims.h"

/* Set `options`, and zero the rest, to start. */
typedef struct hx_walk {
    const hx_options *options;
    hx_claims files;
    bool lacks_a_file;
    hx_scene *scene; /* as it was loaded */
    hx_walker *walker;
    hx_recording recording;
    hx_micros walked; /* over all restarts */
    hx_micros died_at;
    hx_game_snapshot told; /* without a scene of its own */
} hx_walk;

hx_status hx_walk_begin(hx_walk *walk, hx_error *err);
void hx_walk_release(hx_walk *walk);

/* `way` is -1, 0 or 1 along each axis. */
hx_status hx_walk_step(hx_walk *walk, const hx_orders *orders, const int32_t way[HX_WALK_AXES],
                       hx_error *err);
hx_status hx_walk_restart(hx_walk *walk, hx_pose look, hx_error *err);
/* Reloads the scene if a file of it has changed, and says whether there is anything new to show. A
 * scene that will not load is told of, and the walk goes on in the old one. */
bool hx_walk_refresh(hx_walk *walk, hx_pose look);
/* Adds the present place to the recording. */
hx_status hx_walk_record(hx_walk *walk, hx_pose look, hx_error *err);

#endif
