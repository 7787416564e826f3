/* Seeded scenes that use all that a snapshot can say but sectors and images, with text that is
 * awkward to quote. */
#ifndef HX_TESTS_RANDOM_SCENE_H
#define HX_TESTS_RANDOM_SCENE_H

#include "render/hexrender.h"

hx_scene *random_scene(uint32_t seed);

#endif
