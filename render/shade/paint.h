/* Materials packed into the few words that shading needs. */
#ifndef HX_SHADE_PAINT_H
#define HX_SHADE_PAINT_H

#include "render/scene/scene.h"

enum { HX_PAINT_BITS = 10 };

/* Each word holds its fields from the lowest bit up. */
typedef struct hx_paint {
    /* The square roots of red, green and blue reflectance, HX_PAINT_BITS each. */
    int32_t color;
    /* A byte each: blocks in 8 metres across and along, the shift of each course in 256ths of a
     * block, and whether blocks stand on end in walls. */
    int32_t blocks;
    /* A byte each: a joint's width in 1024ths of a metre, its darkness, and how much blocks differ
     * in tone. */
    int32_t joints;
    /* A byte each: the class, the opacity, the glow's level, and whether it has an image. */
    int32_t body;
    /* The image's first level, counted through the whole album. */
    int32_t first_mip;
    /* How many times it repeats in a voxel, in Q16.16. */
    hx_fixed repeats_across, repeats_down;
    /* 16 bits each: its texels in 16 metres, across and down. */
    int32_t density;
} hx_paint;

#define hx_paint_channel(color, channel) \
    (((color) >> ((channel)*HX_PAINT_BITS)) & ((1 << HX_PAINT_BITS) - 1))

hx_paint hx_paint_of(const hx_scene *scene, const hx_material *material);

/* The image of the material named "sky", on a cylinder of 1 m radius round the eye. */
typedef struct hx_sky {
    int32_t repeats; /* in a whole turn; 0 if there is no such image */
    int32_t first_mip;
    hx_fixed rise;   /* images to the metre, upward */
    int32_t density; /* texels to the metre */
    bool has_clouds; /* a grid's daylight sky, if there is no image */
} hx_sky;

hx_sky hx_sky_of(const hx_scene *scene);

#endif
