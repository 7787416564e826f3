/* Materials' pictures, kept with their mip levels in one array so that a vector can gather from
 * several at once. */
#ifndef HX_SCENE_IMAGE_H
#define HX_SCENE_IMAGE_H

#include "render/base/memory.h"

enum {
    HX_IMAGE_LEVELS = 9,
    HX_TEXEL_GROUP = 4, /* every level's width is a multiple of this */
};

typedef struct hx_mip {
    int32_t first_texel, width, height, unused;
} hx_mip;

/* Each level halves the one before, until it is one group of texels. */
typedef struct hx_kept_image {
    hx_mip levels[HX_IMAGE_LEVELS];
} hx_kept_image;

typedef struct hx_album {
    HX_ARRAY(hx_kept_image) images;
    HX_ARRAY(uint32_t) texels;
} hx_album;

/* Of all four bytes at once, for words and for vectors of them. It rounds down. */
#define HX_MEAN_OF_TEXELS(a, b) (((a) & (b)) + ((((a) ^ (b)) >> 1) & 0x7F7F7F7F))

#endif
