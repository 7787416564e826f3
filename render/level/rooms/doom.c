#include "render/level.h"
#include "render/scene/scene.h"

/* The game draws even an unlit sector's near walls. */
#define DARKEST_LEVEL HX_FIXED(2.5)

bool hx_plays_like_doom(const hx_scene *scene)
{
    return scene->imported && scene->shape.kind == HX_WORLD_SECTORS;
}

hx_fixed hx_doom_light(int32_t stored)
{
    return hx_lerp(DARKEST_LEVEL, HX_MAX_LIGHT_LEVEL * HX_ONE,
                   hx_clamp(stored, 0, HX_BRIGHTEST_DOOM_LIGHT) * HX_ONE / HX_BRIGHTEST_DOOM_LIGHT);
}

int32_t hx_doom_light_of(hx_fixed level)
{
    int32_t stored = 0;
    while (stored < HX_BRIGHTEST_DOOM_LIGHT && hx_doom_light(stored) < level) {
        stored++;
    }
    return stored;
}
