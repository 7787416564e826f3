/* When a scene is paused, and the clock that stands still then. */
#ifndef HX_SCENE_PAUSE_H
#define HX_SCENE_PAUSE_H

#include "render/scene/scene.h"

/* Lists the pauses of a scene whose keyframes are sorted. */
hx_status hx_scene_list_pauses(hx_scene *scene, hx_error *err);

typedef struct hx_play_clock {
    bool paused;
    int32_t sixtieths; /* of a second that have passed unpaused */
} hx_play_clock;

hx_play_clock hx_scene_play_clock(const hx_scene *scene, hx_time time);

#endif
