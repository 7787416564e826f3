/* The mean of some pixels, 0xAARRGGBB, each weighed by its alpha. */
#ifndef HX_IMPORT_TILED_BLEND_H
#define HX_IMPORT_TILED_BLEND_H

#include <stdint.h>

/* Zero it to start. */
typedef struct hx_pixel_sum {
    uint64_t red, green, blue, alpha, count;
} hx_pixel_sum;

static inline void hx_pixel_sum_add(hx_pixel_sum *sum, uint32_t pixel)
{
    const uint64_t alpha = pixel >> 24;
    sum->red += alpha * (pixel >> 16 & 255);
    sum->green += alpha * (pixel >> 8 & 255);
    sum->blue += alpha * (pixel & 255);
    sum->alpha += alpha;
    sum->count++;
}

static inline uint32_t hx_pixel_sum_mean(const hx_pixel_sum *sum)
{
    if (sum->alpha == 0) {
        return 0;
    }
    return (uint32_t)(sum->alpha / sum->count << 24 | sum->red / sum->alpha << 16 |
                      sum->green / sum->alpha << 8 | sum->blue / sum->alpha);
}

/* Squared, between their colours. */
static inline int32_t hx_pixel_distance(uint32_t one, uint32_t other)
{
    int32_t sum = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const int32_t apart = (int32_t)(one >> shift & 255) - (int32_t)(other >> shift & 255);
        sum += apart * apart;
    }
    return sum;
}

#endif
