/* Things: merging a change into one, and giving each its id. */
#ifndef HX_SCENE_THING_H
#define HX_SCENE_THING_H

#include "render/scene/scene.h"

/* Copies the HX_FIELD_ `fields` of `change` into `thing`. */
void hx_thing_merge(hx_thing *thing, const hx_thing *change, unsigned fields);
/* The word for the first of the HX_FIELD_ `fields`. */
const char *hx_thing_field_name(unsigned fields);

#define HX_KEY_STEM "key"

/* Registers the ids of the things from index `first` on, and makes those that are missing. Made ids
 * count from 1 for each species or kind, and pass over any that is `reserved`. */
hx_status hx_scene_identify(hx_scene *scene, size_t first, const hx_names *reserved, hx_error *err);

/* Checks what drawing relies on, and copies the thing's strings into the scene. */
hx_status hx_scene_adopt(hx_scene *scene, hx_thing *thing, hx_error *err);
hx_status hx_scene_check_room_for_thing(const hx_scene *scene, hx_source source, hx_error *err);

#endif
