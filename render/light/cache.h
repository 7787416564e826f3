/* One thread's cache of lit voxel faces. A patch depends only on the world, so what the cache
 * happens to hold never changes a picture. */
#ifndef HX_LIGHT_CACHE_H
#define HX_LIGHT_CACHE_H

#include "render/base/box.h"
#include "render/frame/samples.h"
#include "render/world/world.h"

/* A patch is a square lattice of points, row by row. Each packs the square roots of its red, green
 * and blue light in HX_POINT_BITS each, red lowest, and in the top two bits how deep in a
 * corner it is, for the lantern. */
enum {
    HX_PATCH_LEAST_SIDE = 2,
    HX_PATCH_MOST_SIDE = 5,
    HX_PATCH_MOST_POINTS = 25,
    HX_POINT_BITS = 10,
    HX_PATCHES_A_FACE = 4, /* room for a patch and its still sum */
    HX_LEAST_PATCHES =
        HX_PATCHES_A_FACE * HX_TILE_WIDTH /* a row is looked up whole before it is lit */
};

/* `column` holds a voxel's x and y, 16 bits each. `layer` holds its z above HX_KEY_FLAG_BITS, the
 * hx_face in the lowest bits, and the flags. */
typedef struct hx_patch_slot {
    int32_t column, layer;
    int32_t first_point;
    int32_t unused; /* makes a slot's size a power of two */
} hx_patch_slot;

enum {
    HX_KEY_USED = 8,
    HX_KEY_STALE = 16,
    HX_KEY_COARSE = 32, /* only the corners, in shadow or not as the face's middle is */
    /* Not a patch, but the sum of its still lights, kept where one moves: red, green and blue in
       turn. */
    HX_KEY_STILL_SUM = 64,
    HX_KEY_FLAG_BITS = 7
};
#define HX_KEY_COLUMN_FACTOR 0x9E3779B1U
#define HX_KEY_LAYER_FACTOR 0x85EBCA77U

/* A slot in use, with its key again: a list is quicker to go through than the slots. */
typedef struct hx_patch_entry {
    int32_t column, layer, slot;
} hx_patch_entry;

typedef struct hx_light_cache {
    hx_patch_slot *slots;
    int32_t *points;
    hx_patch_entry *filled;
    int32_t count, capacity, used_points;
    int32_t hash_shift; /* leaves a slot's index from a 32-bit hash */
} hx_light_cache;

/* False if memory is short; release it all the same. */
bool hx_light_cache_init(hx_light_cache *cache, const hx_allocator *allocator, int32_t patches);
void hx_light_cache_release(hx_light_cache *cache, const hx_allocator *allocator);

/* Empties it unless it has room for so many more faces. */
void hx_light_cache_make_room(hx_light_cache *cache, int32_t faces);
/* Marks stale the patches of voxels within any of the boxes and, unless only moving lights have
 * changed, their still sums. `map` is NULL in a voxel world. */
void hx_light_cache_forget(hx_light_cache *cache, const hx_box *boxes, size_t count,
                           bool only_moving, const hx_sector_map *map);
/* The key's slot, which is added as stale if it is new. The cache must not be full. */
hx_patch_slot *hx_light_cache_slot(hx_light_cache *cache, int32_t column, int32_t layer,
                                   int32_t patch_points);

static inline hx_ivec3 hx_patch_voxel(const hx_patch_slot *slot)
{
    return (hx_ivec3){{(int16_t)slot->column, slot->column >> 16, slot->layer >> HX_KEY_FLAG_BITS}};
}

#endif
