/* A vector of surfaces from the sample buffer, in the terms of their own faces. */
#ifndef HX_FRAME_SURFACE_LANES_H
#define HX_FRAME_SURFACE_LANES_H

#include "render/base/lanes.h"
#include "render/frame/samples.h"

typedef struct hx_face_lanes {
    hx_lanes face;
    hx_lanes faces_x, faces_z; /* masks */
    /* Only in a sector world: a wall's normal, turned to point along its face's axis. */
    bool has_normals;
    hx_lanes normal[2];
} hx_face_lanes;

/* A vector's parts along a face: on walls `along` is upward. */
typedef struct hx_on_face {
    hx_lanes across, along, normal;
} hx_on_face;

HX_INLINE hx_face_lanes hx_faces_at(const hx_surfaces *surfaces, int32_t sample)
{
    const hx_lanes face = hx_load(&surfaces->identity[sample]) & HX_FACE_MASK;
    return (hx_face_lanes){.face = face, .faces_x = face < HX_SOUTH, .faces_z = face >= HX_DOWN};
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

/* Undoes hx_pack_normal. */
HX_INLINE hx_lanes hx_normal_part(hx_lanes packed, int axis)
{
    return (hx_lanes)((hx_unsigned_lanes)packed << 16 * (1 - axis)) >> 16;
}

HX_INLINE hx_face_lanes hx_sector_faces_at(const hx_surfaces *surfaces, int32_t sample)
{
    hx_face_lanes faces = hx_faces_at(surfaces, sample);
    const hx_lanes normal = hx_load(&surfaces->normal[sample]);
    const hx_lanes backward = (faces.face & 1) == 0;
    faces.has_normals = true;
    faces.normal[0] = hx_negate_where(backward, hx_normal_part(normal, 0));
    faces.normal[1] = hx_negate_where(backward, hx_normal_part(normal, 1));
    return faces;
}

/* The part of a vector that is square to a face, and along its axis. Its parts fit in 16 bits. */
HX_INLINE hx_lanes hx_off_face(hx_face_lanes faces, const hx_lanes vector[3])
{
    if (!faces.has_normals) {
        return hx_resolve_on_face(faces, vector).normal;
    }
    return hx_select(faces.faces_z, vector[2],
                     (vector[0] * faces.normal[0] + vector[1] * faces.normal[1]) >> HX_NORMAL_BITS);
}

HX_INLINE void hx_load_three(int32_t *const arrays[3], int32_t sample, hx_lanes values[3])
{
    HX_UNROLLED
    for (int i = 0; i < 3; i++) {
        values[i] = hx_load(&arrays[i][sample]);
    }
}

enum { HX_TILE_VECTORS = HX_TILE_WIDTH / HX_LANES, HX_OPAQUE_LAYER = -1 };

HX_INLINE const hx_surfaces *hx_layer_surfaces(const hx_samples *samples, int32_t layer)
{
    return layer == HX_OPAQUE_LAYER ? &samples->opaque : &samples->layers[layer];
}

/* The most see-through layers among whole groups of samples. */
HX_INLINE int32_t hx_most_layers(const hx_samples *samples, int32_t first, int32_t count)
{
    const int32_t *groups = &samples->group_layers[first / HX_ROW_ALIGNMENT];
    int32_t most = 0;
    for (int32_t i = 0; i < count / HX_ROW_ALIGNMENT; i++) {
        most = groups[i] > most ? groups[i] : most;
    }
    return most;
}

/* A bit for each vector, of `count` samples from `first`, that has some surface in a layer. */
HX_INLINE uint64_t hx_vectors_with_surfaces(const hx_samples *samples, int32_t layer, int32_t first,
                                            int32_t count)
{
    uint64_t vectors = 0;
    for (int32_t i = 0; i < count / HX_LANES; i++) {
        const int32_t sample = first + i * HX_LANES;
        const bool has_surface =
            layer == HX_OPAQUE_LAYER
                ? hx_any(hx_load(&samples->opaque.material[sample]) != HX_AIR)
                : layer < samples->group_layers[(uint32_t)sample / HX_ROW_ALIGNMENT];
        vectors |= (uint64_t)has_surface << i;
    }
    return vectors;
}

/* Neighbouring vectors of a row; `to` is excluded. */
typedef struct hx_run {
    int32_t from, to;
} hx_run;

/* Takes the lowest run out of a set that is not empty. */
HX_INLINE hx_run hx_take_run(uint64_t *vectors)
{
    const int32_t from = __builtin_ctzll(*vectors);
    const uint64_t carried = *vectors + (UINT64_C(1) << from);
    *vectors &= carried;
    return (hx_run){from, __builtin_ctzll(carried)};
}

#endif
