/* What the player can make out of one thing, by the same judgement as a picture's. */
#ifndef HX_LEVEL_NARRATE_PERCEPT_H
#define HX_LEVEL_NARRATE_PERCEPT_H

#include "render/canvas/canvas.h"
#include "render/narration.h"
#include "render/sense/hearing.h"

typedef enum hx_awareness { HX_ABSENT, HX_UNSENSED, HX_SENSED } hx_awareness;

typedef struct hx_percept {
    hx_thing_kind kind;
    const char *key;  /* what it is remembered by, among its kind */
    hx_remark remark; /* as it is first told, but for the time and place */
    hx_vec3 at_m;     /* if it is placed */
    hx_micros began;  /* a sound or an event */
    bool is_placed;   /* somewhere round the player */
    bool is_usual;    /* no news, unless it was otherwise before */
    bool is_lethal;
} hx_percept;

/* Sets `kind` and `key` unless the thing is absent, and the rest if it is sensed. An actor that the
 * game hides is absent, and so is every sound: see the next. */
hx_awareness hx_perceive(const hx_stage *stage, const hx_presence *thing, hx_percept *percept);
hx_percept hx_percept_of_sound(const hx_scene *scene, const hx_thing *sound, hx_heard heard);
hx_percept hx_percept_of_facing(hx_angle yaw);
void hx_remark_add_detail(hx_remark *remark, const char *detail);

#endif
