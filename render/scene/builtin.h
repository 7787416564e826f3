/* The materials and species that every scene starts with. */
#ifndef HX_SCENE_BUILTIN_H
#define HX_SCENE_BUILTIN_H

#include "render/hexrender.h"

/* As it is before a scene restyles it. */
hx_material hx_builtin_material(hx_material_id id);
hx_status hx_scene_add_builtins(hx_scene *scene, hx_error *err);

#endif
