/* Flats and wall textures, decoded one at a time from a WAD and the IWAD under it. */
#ifndef HX_IMPORT_WAD_PICTURES_H
#define HX_IMPORT_WAD_PICTURES_H

#include "formats/import/wad/archive.h"

enum {
    HX_WAD_COLORS = 256,
    HX_WAD_MAX_PICTURE_SIDE = 4096,
    HX_WAD_MAX_PAINTING = 1 << 28, /* pixels for one map, counting those that are painted over */
};

/* Column by column from the top left. Its width is 0 if there is no such picture. */
typedef struct hx_wad_picture {
    int32_t width, height;
    uint16_t *pixels; /* one more than an index into the palette, or 0 for a hole */
} hx_wad_picture;

/* Zero it, and set the archives, to start. */
typedef struct hx_wad_gallery {
    const hx_archive *archives[2]; /* the first overrides the second, which may be empty */
    bool has_palette;
    hx_rgb palette[1 + HX_WAD_COLORS]; /* by pixel */
    HX_ARRAY(struct hx_wad_recipe) recipes;
    hx_names recipe_names;
    hx_arena names;
    HX_ARRAY(uint16_t) canvas;
    int64_t painted;
} hx_wad_gallery;

hx_status hx_wad_gallery_open(hx_wad_gallery *gallery, hx_error *err);
void hx_wad_gallery_release(hx_wad_gallery *gallery);

/* A flat or a texture of that name, or else the other. It lasts until the next call. */
hx_status hx_wad_decode(hx_wad_gallery *gallery, const char *name, bool flat,
                        hx_wad_picture *picture, hx_error *err);

#endif
