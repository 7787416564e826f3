/* Seeded hills, lakes and woods of any size, made a block at a time and so never held whole. */
#ifndef HX_TESTS_LANDSCAPE_H
#define HX_TESTS_LANDSCAPE_H

#include "render/hexrender.h"

typedef struct landscape {
    int32_t side, height; /* in voxels of a metre; the height is at least 64 */
    uint32_t seed;
    bool glows;  /* some trees bear lamps */
    bool is_lit; /* the game gives its own light in some blocks */
} landscape;

/* A paged scene with a player in its middle, left unfinished. `land` must outlast it. */
hx_scene *landscape_begin(const landscape *land);
/* The lowest voxel that is neither ground nor water. */
int32_t landscape_surface(const landscape *land, int32_t x, int32_t y);

#endif
