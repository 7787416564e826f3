/* Overlays: what moves on, and floats before, the still world. */
#ifndef HX_OVERLAY_OVERLAYS_H
#define HX_OVERLAY_OVERLAYS_H

#include "render/canvas/canvas.h"

#include "render/shade/flames.h"

typedef struct hx_overlays hx_overlays;

/* NULL if memory is short. */
hx_overlays *hx_overlays_create(const hx_allocator *allocator, int32_t columns, int32_t rows);
void hx_overlays_destroy(hx_overlays *overlays);
/* Before the rays are cast; the one step that may allocate. */
hx_status hx_overlays_prepare(hx_overlays *overlays, const hx_stage *stage, hx_error *err);
/* Adds what it drops to the frame's count. */
void hx_overlays_draw(hx_overlays *overlays, const hx_flames *flames, hx_canvas *canvas);

#endif
