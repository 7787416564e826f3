/* Shaded samples: what a display turns into cells. Laid out as the sample buffer is. */
#ifndef HX_FRAME_TONES_H
#define HX_FRAME_TONES_H

#include "render/hexrender.h"

enum { HX_RAMP_STEPS = 10 };

/* A density ramp is a material's class, or one of these. The sky and the fog take that of air. */
enum { HX_RAMP_LANTERN = HX_CLASS_COUNT, HX_RAMP_COUNT };

/* A grain says what a sample's colour is the colour of. From its lowest bit: the step on the ramp,
 * the ramp, whether the surface is level, whether the sample is in a joint, the way that it faces,
 * the material and, on a pixel display, which part of a door it is. */
enum {
    HX_GRAIN_STEP_MASK = 15,
    HX_GRAIN_RAMP_SHIFT = 4,
    HX_GRAIN_RAMP_MASK = 15,
    HX_GRAIN_LEVEL = 256,
    HX_GRAIN_JOINT = 512,
    HX_GRAIN_FACE_SHIFT = 10,
    HX_GRAIN_MATERIAL_SHIFT = 13,
    HX_GRAIN_PART_SHIFT = 28,
};

typedef struct hx_tones {
    int32_t width, height, stride;
    int32_t *color; /* hx_rgb, as the eye should see it */
    int32_t *grain;
    void *memory;
} hx_tones;

static inline int32_t hx_grain_material(int32_t grain)
{
    return (grain & ((1 << HX_GRAIN_PART_SHIFT) - 1)) >> HX_GRAIN_MATERIAL_SHIFT;
}

#endif
