/* The questions that every stage asks of a world: what does a ray meet, and where is there room.
 * Everything here is in voxels. */
#ifndef HX_QUERY_SPACE_H
#define HX_QUERY_SPACE_H

#include "render/frame/samples.h"
#include "render/query/walk.h"

typedef struct hx_space {
    const hx_world *world;
    const hx_material *materials;
} hx_space;

/* A stretch of a ray through one see-through material, in the walk's times. */
typedef struct hx_stretch {
    int32_t enter, exit;
    int32_t material;
} hx_stretch;

typedef struct hx_sight {
    int32_t time; /* of the first voxel that blocks sight; the reach if there is none */
    int32_t layer_count;
    hx_stretch layers[HX_MAX_LAYERS]; /* the nearest ones */
} hx_sight;

static inline bool hx_space_material_blocks(const hx_space *space, hx_material_id material,
                                            unsigned what)
{
    return (space->materials[material].blocks & what) != 0;
}

/* Whether a material is drawn as a layer over what lies behind it. */
static inline bool hx_material_is_layer(const hx_material *material)
{
    return (material->blocks & HX_BLOCKS_SIGHT) == 0 && material->material_class != HX_CLASS_AIR;
}

/* Hillsides, treetops and crystals have steps and edges too, but those explain nothing. */
static inline bool hx_material_is_built(const hx_material *material)
{
    const hx_material_class kind = material->material_class;
    return material->glow == 0 && kind != HX_CLASS_AIR && kind != HX_CLASS_EARTH &&
           kind != HX_CLASS_FOLIAGE && kind != HX_CLASS_MOSS;
}

/* `what` is HX_BLOCKS_ bits. */
static inline bool hx_space_blocks(const hx_space *space, hx_ivec3 voxel, unsigned what)
{
    return hx_space_material_blocks(space, hx_world_at(space->world, voxel), what);
}

/* In a sector world this is exact, where a voxel goes by its centre. */
static inline bool hx_space_blocks_at(const hx_space *space, hx_vec3 point, unsigned what)
{
    return hx_space_material_blocks(space, hx_world_at_point(space->world, point), what);
}

hx_sight hx_space_look(const hx_space *space, hx_ray ray, hx_fixed reach);
/* The time at which a ray first meets something that blocks `what`, or `reach`. */
hx_fixed hx_space_clearance(const hx_space *space, hx_ray ray, hx_fixed reach, unsigned what);
/* Whether a ray leaves the world with nothing in its way that blocks `what`. */
bool hx_space_escapes(const hx_space *space, hx_ray ray, unsigned what);
/* Whether nothing that blocks `what` lies between two points. The voxel of `to` does not count, so
 * that a light set into a wall still shines out of it. */
bool hx_space_connects(const hx_space *space, hx_vec3 from, hx_vec3 to, unsigned what);

/* No sector lies over another, so a plan lifts the roof off those that are wholly below its slice.
 * This brings a point in such a roof down to just under it, and leaves any other alone. */
hx_vec3 hx_space_under_roof(const hx_space *space, hx_vec3 point);

/* What a body that has stopped at `from` is up against, if it is as near as `to`. */
hx_material_id hx_space_barrier(const hx_space *space, hx_vec3 from, hx_vec3 to);

typedef struct hx_grates {
    int32_t count;
    hx_fixed first; /* its time */
} hx_grates;

/* Those that a ray goes into. */
hx_grates hx_space_grates(const hx_space *space, hx_ray ray, hx_fixed reach);

/* Whether a body `height` voxels tall can stand with its feet in this voxel. */
bool hx_space_can_stand(const hx_space *space, hx_ivec3 feet, int32_t height);

enum { HX_FARTHEST_OPENING = 24 };

/* Moves `point` to the nearest place, at most `radius` voxels away, that does not block sight.
 * `radius` is at most HX_FARTHEST_OPENING. */
bool hx_space_find_opening(const hx_space *space, hx_vec3 *point, int32_t radius);

#endif
