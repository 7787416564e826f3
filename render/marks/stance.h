/* A figure's stance: its posture, its idling or its stride, and its place in the picture. */
#ifndef HX_MARKS_STANCE_H
#define HX_MARKS_STANCE_H

#include "render/marks/sighting.h"

enum { HX_SUBSAMPLE_BITS = 8, HX_SUBSAMPLES = 1 << HX_SUBSAMPLE_BITS, HX_BEATS = 8 };

/* In the picture, in subsamples from its top left. */
typedef struct hx_subspot {
    int32_t x, y;
} hx_subspot;

/* From a figure's lengths to a spot. Factors are in Q16.16 subsamples. */
typedef struct hx_placing {
    int64_t across[2], up[2], origin[2];
} hx_placing;

typedef struct hx_stance {
    hx_placing joints[HX_JOINT_COUNT][2]; /* the right side, then its mirror image */
    hx_placing upright;                   /* squeezed to its height in its posture */
    int32_t flicker;                      /* counts the poses of whatever burns */
    int32_t beat;                         /* of its idling, under HX_BEATS */
} hx_stance;

/* Only the trunk and the tail are placed unless `limbs`. */
void hx_stance_take(hx_stance *stance, const hx_canvas *canvas, const hx_sighting *seen,
                    const hx_figure *figure, bool limbs);

static inline hx_subspot hx_placing_spot(const hx_placing *placing, int32_t x, int32_t y)
{
    return (hx_subspot){
        (int32_t)((placing->origin[0] + x * placing->across[0] + y * placing->up[0]) >> 16),
        (int32_t)((placing->origin[1] + x * placing->across[1] + y * placing->up[1]) >> 16)};
}

/* From -4 to 4 and back in HX_BEATS. */
static inline int32_t hx_beat_wave(int32_t beat)
{
    static const int32_t wave[HX_BEATS] = {0, 3, 4, 3, 0, -3, -4, -3};
    return wave[beat % HX_BEATS];
}

#endif
