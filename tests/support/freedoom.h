/* Debian's Freedoom maps, and places to stand in a sector world. */
#ifndef HX_TESTS_FREEDOOM_H
#define HX_TESTS_FREEDOOM_H

#include "render/hexrender.h"

enum { FREEDOOM_MAPS = 68 };

typedef struct freedoom_map {
    char name[8];
    hx_scene *scene;
} freedoom_map;

/* From E1M1 to E4M9, and then from MAP01 to MAP32. */
freedoom_map freedoom_load(int32_t index);
/* Standing anywhere that there is headroom, at any yaw, pitched by up to 20 degrees. */
hx_shot random_sector_shot(const hx_scene *scene, uint32_t *seed);

#endif
