/* Overlays: what moves on, and floats before, the still world. */
#ifndef HX_OVERLAY_OVERLAYS_H
#define HX_OVERLAY_OVERLAYS_H

#include "render/overlay/skins.h"
#include "render/sense/hearing.h"
#include "render/shade/flames.h"

/* In one frame: ropes, trails, chalk marks and bursts of particles; those bursts' grains; sounds.
 */
enum { HX_MOST_OVERLAYS = 512, HX_MOST_GRAINS = 4096, HX_MOST_SOUNDS = 8 };

typedef struct hx_overlays hx_overlays;

/* NULL if memory is short. */
hx_overlays *hx_overlays_create(const hx_allocator *allocator);
void hx_overlays_destroy(hx_overlays *overlays);
/* Call it whenever the world has changed. */
void hx_overlays_forget(hx_overlays *overlays);
/* Before the rays are cast; the one step that may allocate. */
hx_status hx_overlays_prepare(hx_overlays *overlays, const hx_stage *stage, hx_error *err);

/* The sounds that a prepared moment draws, loudest first. */
typedef struct hx_earful {
    const hx_presence *sounds[HX_MOST_SOUNDS];
    hx_heard heard[HX_MOST_SOUNDS];
    size_t count, dropped;
} hx_earful;

hx_earful hx_overlays_earful(const hx_overlays *overlays, const hx_moment *moment);

/* Adds what it drops to the frame's count. */
void hx_overlays_draw(hx_overlays *overlays, const hx_skins *skins, const hx_flames *flames,
                      hx_canvas *canvas);

#endif
