/* Doors are voxels: shut, they fill their opening, and so stop sight, light and bodies alike.
 * In a sector world a door fills the sector that it stands in. */
#ifndef HX_SCENE_DOOR_H
#define HX_SCENE_DOOR_H

#include "render/scene/scene.h"

typedef struct hx_doorway {
    hx_box box;     /* the voxels that the leaf takes */
    int across;     /* the axis from jamb to jamb */
    int32_t sector; /* in a sector world; HX_NO_SECTOR, with an empty box, if it stands in rock */
} hx_doorway;

static inline bool hx_is_leaf(hx_material_id material)
{
    return material == HX_DOOR || material == HX_LOCKED_DOOR || material == HX_SECRET_DOOR;
}

/* With no size of its own a door fits the opening it stands in, whichever doors are shut. */
hx_doorway hx_doorway_of(const hx_scene *scene, const hx_thing *door);
/* The edit that puts a door, in the state given, into the world; NULL takes it out. */
hx_edit hx_door_edit(hx_doorway way, int32_t index, const hx_thing *door, hx_micros time);

hx_status hx_edit_apply(const hx_edit *edit, hx_world *world, hx_error *err);

#endif
