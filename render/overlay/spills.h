/* Which way still water runs: towards the nearest place where its surface steps down or falls. */
#ifndef HX_OVERLAY_SPILLS_H
#define HX_OVERLAY_SPILLS_H

#include "render/query/space.h"

enum { HX_SPILL_BITS = 11, HX_SPILL_ENTRIES = 1 << HX_SPILL_BITS };

/* A cache of answers, each with its voxel. Zero it to start. */
typedef struct hx_spills {
    struct hx_spill {
        int32_t east_north; /* 16 bits each */
        /* From the lowest bit: the way's hx_face, or HX_UP for none; a set bit; the voxel's z. */
        int32_t height_and_way;
    } * entries;
    bool used;
} hx_spills;

enum { HX_SPILL_KNOWN = 8, HX_SPILL_HEIGHT = 16 };

void hx_spills_forget(hx_spills *spills);
/* The side towards which the water in a voxel runs, within `reach` voxels, or HX_UP. */
hx_face hx_spill_way(const hx_space *space, hx_ivec3 voxel, hx_fixed reach);

#endif
