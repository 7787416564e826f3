/* A thinned picture has `kept` columns in ten, from 5 to 9, at the left of buffers of the full
 * size. These stretch one row of it over the whole width. */
#ifndef HX_FRAME_WIDEN_H
#define HX_FRAME_WIDEN_H

#include "render/frame/samples.h"
#include "render/frame/tones.h"

/* How many samples of each row are needed, in whole groups. */
static inline int32_t hx_thin_width(const hx_samples *samples, int32_t kept)
{
    return ((samples->stride - 1) * kept / 10 + HX_ROW_ALIGNMENT) & -HX_ROW_ALIGNMENT;
}

void hx_widen_samples(hx_samples *samples, hx_samples *thin, int32_t y, int32_t kept);
void hx_widen_tones(hx_tones *tones, int32_t y, int32_t kept);

#endif
