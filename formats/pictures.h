/* Comparing two PNG files, pixel by pixel. */
#ifndef HX_FORMATS_PICTURES_H
#define HX_FORMATS_PICTURES_H

#include "formats/io.h"

enum {
    HX_MAX_PICTURE_SIDE = 100000,
    HX_MAX_PICTURE_PIXELS = 100000000,
    HX_MAX_INTERLACED_PIXELS = 40000000, /* these alone are held in memory whole */
    HX_LISTED_REGIONS = 8,
    HX_CHANNEL_STEP = 257, /* one 8-bit level, in the 16 bits that channels are compared in */
};

typedef struct hx_picture_size {
    int32_t width, height;
} hx_picture_size;

/* Red, green, blue and alpha. */
typedef struct hx_pixel {
    uint16_t channel[4];
} hx_pixel;

/* Changed pixels and the box around them, counted from the top left; the far edges are excluded. */
typedef struct hx_pixel_region {
    int32_t left, top, right, bottom;
    int64_t pixels;
} hx_pixel_region;

typedef struct hx_pixel_change {
    int32_t distance; /* in the channel that is furthest apart */
    int32_t x, y;
    hx_pixel values[2];
} hx_pixel_change;

typedef struct hx_picture_diff {
    const char *paths[2];
    hx_picture_size sizes[2];
    int32_t threshold;
    int64_t pixels;          /* in either picture */
    int64_t unmatched;       /* in only one of them */
    int64_t tolerated;       /* not equal, but within the threshold */
    hx_pixel_region changed; /* in both, and further apart than the threshold */
    size_t region_count;
    hx_pixel_region regions[HX_LISTED_REGIONS]; /* the largest clusters of `changed`, in order */
    hx_pixel_change largest;                    /* the first of the largest, tolerated or not */
} hx_picture_diff;

bool hx_is_png(hx_bytes bytes);
/* A pixel differs if a channel is more than `threshold` apart, out of 65535. `picture` may be
 * NULL; otherwise it is sent a PNG that shows the differences. */
hx_status hx_compare_pictures(const hx_file files[2], int32_t threshold, const hx_sink *picture,
                              hx_picture_diff *diff, hx_error *err);

static inline int64_t hx_differing_pixels(const hx_picture_diff *diff)
{
    return diff->changed.pixels + diff->unmatched;
}

hx_status hx_write_picture_diff_text(hx_sink sink, const hx_picture_diff *diff, hx_error *err);
hx_status hx_write_picture_diff_json(hx_sink sink, const hx_picture_diff *diff, hx_error *err);

#endif
