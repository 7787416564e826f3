/* Writing a world as layers of maps. `voxels` counts those of each material. */
#ifndef HX_SNAP_WRITE_MAPS_H
#define HX_SNAP_WRITE_MAPS_H

#include "formats/snap/writer.h"

/* The materials in use, of which the first is air, and their characters. */
typedef struct hx_map_key {
    int32_t count;
    hx_material_id materials[HX_BLOCK_PALETTE];
    uint32_t characters[HX_BLOCK_PALETTE];
    uint8_t index_of[HX_MAX_MATERIALS];
} hx_map_key;

/* Whether the world is small enough, and has few enough materials, for the rest. */
bool hx_suits_maps(const hx_scene *scene, const int64_t voxels[HX_MAX_MATERIALS]);
void hx_map_key_choose(hx_map_key *key, const hx_scene *scene,
                       const int64_t voxels[HX_MAX_MATERIALS]);
void hx_write_legend(hx_writer *writer, const hx_map_key *key);
/* Within `voxels`. */
void hx_write_layers(hx_writer *writer, const hx_map_key *key);

#endif
