/* Loading a paged world ahead of the camera. It changes when a chunk is loaded, and nothing else.
 */
#ifndef HX_PIPELINE_FORESIGHT_H
#define HX_PIPELINE_FORESIGHT_H

#include "render/camera/camera.h"

typedef struct hx_foresight {
    hx_vec3 eye, right; /* of the shot before the last */
    bool has_shot;
} hx_foresight;

/* Call it between shots, while the world's lease still holds what the last one read. */
void hx_foresee(hx_foresight *foresight, const hx_world *world, const hx_placement *last);

#endif
