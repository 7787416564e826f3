/* Sparks, dust and motes. */
#ifndef HX_OVERLAY_PARTICLES_H
#define HX_OVERLAY_PARTICLES_H

#include "render/overlay/pen.h"

#define HX_PARTICLE_REACH_M HX_FIXED(2.0)

/* How long a burst is seen for. */
hx_micros hx_particles_life(const hx_presence *particles);
void hx_particles_draw(const hx_pen *pen, const hx_presence *particles);
/* The motes that drift everywhere in the Deep. */
void hx_motes_draw(const hx_pen *pen);

#endif
