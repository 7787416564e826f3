/* A vector of surfaces from the sample buffer, in the terms of their own faces. */
#ifndef HX_FRAME_SURFACE_LANES_H
#define HX_FRAME_SURFACE_LANES_H

#include "render/base/lanes.h"
#include "render/frame/samples.h"

typedef struct hx_face_lanes {
    hx_lanes face;
    hx_lanes faces_x, faces_z; /* masks */
} hx_face_lanes;

/* A vector's parts along a face: on walls `along` is upward. */
typedef struct hx_on_face {
    hx_lanes across, along, normal;
} hx_on_face;

HX_INLINE hx_face_lanes hx_faces_at(const hx_surfaces *surfaces, int32_t sample)
{
    const hx_lanes face = hx_load(&surfaces->identity[sample]) & HX_FACE_MASK;
    return (hx_face_lanes){face, face < HX_SOUTH, face >= HX_DOWN};
}

HX_INLINE hx_on_face hx_resolve_on_face(hx_face_lanes faces, const hx_lanes vector[3])
{
    return (hx_on_face){
        .across = hx_select(faces.faces_x, vector[1], vector[0]),
        .along = hx_select(faces.faces_z, vector[1], vector[2]),
        .normal =
            hx_select(faces.faces_x, vector[0], hx_select(faces.faces_z, vector[2], vector[1])),
    };
}

HX_INLINE void hx_load_three(int32_t *const arrays[3], int32_t sample, hx_lanes values[3])
{
    HX_UNROLLED
    for (int i = 0; i < 3; i++) {
        values[i] = hx_load(&arrays[i][sample]);
    }
}

#endif
