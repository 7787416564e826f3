/* Which way still water runs: towards the nearest place where its surface steps down or falls. */
#ifndef HX_OVERLAY_SPILLS_H
#define HX_OVERLAY_SPILLS_H

#include "render/query/space.h"

enum { HX_SPILL_BITS = 6, HX_SPILL_ENTRIES = 1 << 2 * HX_SPILL_BITS };

/* A cache of answers, which tiles the world. From its lowest bit an entry holds an hx_face, a set
 * bit, and the bits of its voxel's place that its own place does not give. Zero it to start. */
typedef struct hx_spills {
    int32_t *entries;
    bool used;
} hx_spills;

void hx_spills_forget(hx_spills *spills);
/* The side towards which the water in a voxel runs, within `reach` voxels, or HX_UP. */
hx_face hx_spill_way(const hx_space *space, hx_ivec3 voxel, hx_fixed reach);

#endif
