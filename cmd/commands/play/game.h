/* The walker on a thread of its own, ten steps a second. It takes orders, reloads the scene when it
 * is saved, and publishes snapshots, so that drawing never waits for it. */
#ifndef HX_CMD_COMMANDS_PLAY_GAME_H
#define HX_CMD_COMMANDS_PLAY_GAME_H

#include "cmd/options/options.h"
#include "render/level.h"

enum { HX_AHEAD, HX_RIGHTWARD, HX_WALK_AXES };

typedef struct hx_orders {
    /* These stand until they are changed. */
    hx_pose look;               /* all but `at` */
    int32_t held[HX_WALK_AXES]; /* -1, 0 or 1 */
    bool running, paused;
    /* These are carried out once. Steps along an axis replace any that are left. */
    int32_t steps[HX_WALK_AXES];
    bool waits, leaves, restarts;
} hx_orders;

/* A line for the player. `count` rises with each new one. */
typedef struct hx_news {
    char text[sizeof(hx_error) + 64];
    uint32_t count;
} hx_news;

typedef struct hx_game_snapshot {
    hx_scene *scene;
    hx_micros from, to; /* the scene's times that it can be drawn at */
    hx_micros began;    /* the clock's reading at `from` */
    hx_pose start;
    hx_fate fate;
    hx_news notice, ending;
    hx_news trouble; /* why the scene's file will not load; empty if it does */
} hx_game_snapshot;

typedef struct hx_game hx_game;

/* Loads the scene, and publishes the first snapshot. Destroy the game even if this fails. */
hx_status hx_game_create(const hx_options *options, hx_game **game, hx_error *err);
void hx_game_destroy(hx_game *game);

/* Time passes from the first orders on. Those that are for once are cleared. */
void hx_game_order(hx_game *game, hx_orders *orders);
/* It lasts until the next call. */
const hx_game_snapshot *hx_game_latest(hx_game *game);
bool hx_game_has_failed(const hx_game *game);
/* Ends the thread, and saves the recording whatever else has happened. */
hx_status hx_game_finish(hx_game *game, hx_error *err);

#endif
