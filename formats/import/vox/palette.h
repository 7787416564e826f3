/* A file's 255 colours and their finishes, and the materials that they become. */
#ifndef HX_IMPORT_VOX_PALETTE_H
#define HX_IMPORT_VOX_PALETTE_H

#include "formats/import/vox/chunk.h"

enum { HX_VOX_COLORS = 256 }; /* index 0 is empty space */

typedef struct hx_vox_swatch {
    hx_rgb color;
    hx_material_class material_class;
    hx_fixed emission; /* 0 to 1 */
    hx_fixed flux;     /* 0 to 4 */
    hx_fixed opacity;  /* glass: of a pane; gas: of a voxel; negative if the file does not say */
} hx_vox_swatch;

typedef struct hx_vox_palette {
    hx_vox_swatch swatches[HX_VOX_COLORS];
    bool has_own_colors;
} hx_vox_palette;

/* The editor's default colours, all matt. */
void hx_vox_palette_reset(hx_vox_palette *palette);
void hx_vox_read_colors(hx_vox_chunk *chunk, hx_vox_palette *palette);
hx_status hx_vox_read_material(hx_vox_chunk *chunk, hx_vox_palette *palette, hx_error *err);
void hx_vox_read_old_material(hx_vox_chunk *chunk, hx_vox_palette *palette);

/* Nameless. */
hx_material hx_vox_material(const hx_vox_swatch *swatch, hx_fixed unit_m);

#endif
