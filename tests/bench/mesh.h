/* A world's opaque surface as few triangles as greedy merging gives. */
#ifndef HX_BENCH_MESH_H
#define HX_BENCH_MESH_H

#include <glib.h>

#include "render/hexrender.h"

typedef struct mesh_rectangle {
    float corners[4][3]; /* in voxels, in order round its edge */
} mesh_rectangle;

/* An array of mesh_rectangle. Faces merge whatever their materials, which favours the peer. */
GArray *mesh_world(const hx_scene *scene);
/* The same for a sector world, whose floors are in trapezoids. */
GArray *mesh_sectors(const hx_scene *scene);

#endif
