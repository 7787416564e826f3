/* Where to look from when a scene has no player. */
#ifndef HX_CAMERA_FRAMING_H
#define HX_CAMERA_FRAMING_H

#include "render/camera/lens.h"
#include "render/query/space.h"

/* Tight boxes round each chunk's voxels: the shape that a framed view must hold. */
typedef struct hx_outline {
    HX_ARRAY(hx_box) boxes;
    hx_box whole;
    bool traced;
} hx_outline;

/* Does nothing the second time. Release `boxes.items` and zero it for another world. */
hx_status hx_outline_trace(hx_outline *outline, const hx_allocator *allocator,
                           const hx_world *world, hx_error *err);

/* A view that the outline just fills. `near` is the depth at which it begins. */
hx_view hx_frame_whole(const hx_outline *outline, hx_film film, hx_basis basis, hx_fixed spread,
                       hx_fixed *near);

/* A place to stand inside the world, towards its south side, in voxels. False if there is none. */
bool hx_find_vantage(const hx_space *space, int32_t body_height, hx_vec3 *feet);

#endif
