/* The sample buffer: what every tracer fills, and all that later stages know of the world's shape.
 * Each field is a separate array, row by row from the top left, so that stages work on many
 * samples at once. Lengths and positions are in voxels. */
#ifndef HX_FRAME_SAMPLES_H
#define HX_FRAME_SAMPLES_H

#include "render/hexrender.h"

enum {
    HX_MAX_LAYERS = 3,
    HX_ROW_ALIGNMENT = 8, /* rows are padded to this many samples, the widest vector */
    HX_MARK_CAPACITY = 1024,
};

/* The way that a surface faces: twice its axis, plus one if it faces along it. */
typedef enum hx_face { HX_WEST, HX_EAST, HX_SOUTH, HX_NORTH, HX_DOWN, HX_UP } hx_face;

/* A surface's identity is the same all over one plane: its hx_face, and above that the plane's
 * coordinate. A sector's wall has the face that is nearest its own, and a number for its plane. */
enum { HX_FACE_BITS = 3, HX_FACE_MASK = 7, HX_NO_SURFACE = 7 };

enum { HX_NORMAL_BITS = 14 };

/* A level unit vector whose parts have HX_NORMAL_BITS of fraction. */
static inline int32_t hx_pack_normal(int32_t x, int32_t y)
{
    return y * 65536 + (x & 0xFFFF);
}

/* One surface for each sample. */
typedef struct hx_surfaces {
    hx_fixed *depth;       /* along the view's axis; the view's reach where nothing was hit */
    int32_t *material;     /* HX_AIR where nothing was hit */
    int32_t *identity;     /* HX_NO_SURFACE where nothing was hit */
    hx_fixed *position[3]; /* kept within the voxel that was hit, or where the ray ended */
    hx_fixed *thickness;   /* of a see-through layer, along the view's axis */
    int32_t *light[3];     /* linear red, green and blue; HX_FULL_LIGHT is level 23 */
    /* The rest are filled only in a sector world, where `position` is on the surface itself. */
    int32_t *sector; /* that the surface faces; HX_NO_SECTOR if it is cut open or there is none */
    int32_t *normal; /* a wall's, as from hx_pack_normal; 0 for the rest */
    hx_fixed *u, *v; /* on a wall rightward and downward, and otherwise east and south */
} hx_surfaces;

typedef struct hx_samples {
    int32_t width, height, stride;
    hx_surfaces opaque;
    /* Nearest first. Where any sample of an aligned group of HX_ROW_ALIGNMENT has a layer, the
     * others hold HX_AIR in it; elsewhere layers hold nothing that means anything. */
    hx_surfaces layers[HX_MAX_LAYERS];
    int32_t *group_layers; /* for each group, the most layers that any of its samples has */
    /* For each column, a depth past which nothing shows in it. Only the column and portal tracers
     * know one; the others leave INT32_MAX. */
    hx_fixed *column_depths;
    void *memory;
} hx_samples;

enum { HX_TILE_WIDTH = 128, HX_TILE_HEIGHT = 36, HX_SHORT_TILE_HEIGHT = 18 };

/* A rectangle of samples, no larger than that. Its left edge and its width are whole groups. */
typedef struct hx_tile {
    int32_t x, y, width, height;
} hx_tile;

hx_status hx_frame_check_size(int32_t columns, int32_t rows, hx_error *err);

/* False if memory is short. Release `memory` to end. */
bool hx_samples_init(hx_samples *samples, const hx_allocator *allocator, int32_t width,
                     int32_t height);

/* The material of one sample's layer, or HX_AIR. */
static inline int32_t hx_samples_layer_material(const hx_samples *samples, int32_t layer,
                                                int32_t sample)
{
    return layer < samples->group_layers[sample / HX_ROW_ALIGNMENT]
               ? samples->layers[layer].material[sample]
               : HX_AIR;
}

#endif
