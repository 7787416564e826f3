/* The light on a square metre of a sector world's plane: that of each light in reach, and how far
 * into a corner each point is. A sector's own light is added sample by sample. */
#ifndef HX_LIGHT_SECTOR_PATCH_H
#define HX_LIGHT_SECTOR_PATCH_H

#include "render/light/lighting.h"

/* A patch's side is 4 voxels. Its key's `column` holds its place across and along its face, and its
 * `layer` the plane of a surface's identity in place of z. Its points hold four bytes: a quarter of
 * each of the usual roots, and then the corner's depth. */
enum { HX_SECTOR_PATCH_SHIFT = 2, HX_SECTOR_POINT_BITS = 8 };

hx_box hx_sector_patch_box(const hx_sector_map *map, const hx_patch_slot *slot);
void hx_light_sector_patch(const hx_lighting *lighting, hx_light_cache *cache,
                           const hx_patch_slot *slot);

#endif
