#include "tests/bench/mesh.h"

#include <string.h>

#include "render/base/box.h"

/* The faces in one plane between voxels, which runs along axes `u` and `v`. */
typedef struct slice {
    int axis, u, v;
    hx_ivec3 origin;
    int32_t width, height;
    bool *faces;
} slice;

/* A face is there if just one side is opaque. Triangles have two sides, so both facings merge. */
static void find_faces(const hx_scene *scene, const slice *plane)
{
    size_t count = 0;
    const hx_material *materials = hx_scene_materials(scene, &count);
    for (int32_t i = 0; i < plane->width * plane->height; i++) {
        hx_ivec3 voxel = plane->origin;
        voxel.axis[plane->u] += i % plane->width;
        voxel.axis[plane->v] += i / plane->width;
        const unsigned ahead = materials[hx_scene_voxel(scene, voxel)].blocks;
        voxel.axis[plane->axis]--;
        const unsigned behind = materials[hx_scene_voxel(scene, voxel)].blocks;
        plane->faces[i] = ((ahead ^ behind) & HX_BLOCKS_SIGHT) != 0;
    }
}

/* Removes the widest, then tallest, rectangle of faces that starts at (u, v). */
static mesh_rectangle take_rectangle(const slice *plane, int32_t u, int32_t v)
{
    bool *row = &plane->faces[v * plane->width + u];
    int32_t width = 1;
    while (u + width < plane->width && row[width]) {
        width++;
    }
    int32_t height = 0;
    for (; v + height < plane->height && memchr(row, false, (size_t)width) == NULL; height++) {
        memset(row, false, (size_t)width);
        row += plane->width;
    }
    mesh_rectangle rectangle;
    for (int corner = 0; corner < 4; corner++) {
        hx_ivec3 at = plane->origin;
        at.axis[plane->u] += u + (corner == 1 || corner == 2 ? width : 0);
        at.axis[plane->v] += v + (corner >= 2 ? height : 0);
        for (int axis = 0; axis < 3; axis++) {
            rectangle.corners[corner][axis] = (float)at.axis[axis];
        }
    }
    return rectangle;
}

GArray *mesh_world(const hx_scene *scene)
{
    GArray *rectangles = g_array_new(false, false, sizeof(mesh_rectangle));
    const hx_box bounds = hx_scene_world_shape(scene)->bounds;
    for (int axis = 0; axis < 3; axis++) {
        slice plane = {.axis = axis, .u = (axis + 1) % 3, .v = (axis + 2) % 3};
        plane.origin = bounds.from;
        plane.width = hx_box_size(bounds).axis[plane.u];
        plane.height = hx_box_size(bounds).axis[plane.v];
        plane.faces = g_malloc0_n((size_t)plane.width, (size_t)plane.height * sizeof(bool));
        for (; plane.origin.axis[axis] <= bounds.to.axis[axis]; plane.origin.axis[axis]++) {
            find_faces(scene, &plane);
            for (int32_t i = 0; i < plane.width * plane.height; i++) {
                if (plane.faces[i]) {
                    const mesh_rectangle found =
                        take_rectangle(&plane, i % plane.width, i / plane.width);
                    g_array_append_val(rectangles, found);
                }
            }
        }
        g_free(plane.faces);
    }
    return rectangles;
}
