/* What a scene holds, for the stages that draw it. */
#ifndef HX_SCENE_SCENE_H
#define HX_SCENE_SCENE_H

#include "render/base/names.h"
#include "render/scene/image.h"
#include "render/world/world.h"

/* A thing's whole state from a moment on. */
typedef struct hx_keyframe {
    hx_micros time;
    hx_micros glide_from;  /* the tick before: it moves here between then and `time` */
    const hx_thing *state; /* NULL while it is not in the scene */
    uint32_t thing;
    bool derived;     /* `state` belongs to a derived scene */
    bool is_nameless; /* the change gave no id */
} hx_keyframe;

/* A change to voxels. Doors touch only air and their own leaves. */
typedef struct hx_edit {
    hx_micros time;
    hx_box box;
    hx_material_id material;
    int32_t door;   /* an index into the scene's things, or -1 */
    int32_t sector; /* in a sector world, the one that the door shuts */
} hx_edit;

/* A pause begins or ends. */
typedef struct hx_pause_turn {
    hx_micros time;
    int32_t sixtieths; /* of a second that have passed unpaused by then */
    bool paused;
} hx_pause_turn;

struct hx_scene {
    hx_scene *self; /* lets a reader, who has a const pointer, count references */
    atomic_size_t references;
    const hx_allocator *allocator;
    hx_arena strings;
    const char *last_file;

    hx_settings settings;
    hx_world_shape shape;
    bool imported;
    hx_sector_map *map;   /* that `world` borrows, or NULL; only an original has one */
    hx_world world;       /* before any change */
    hx_world given_light; /* the game's level plus one, or 0; no slots if it gives none */
    hx_pager *pager;      /* for both of those, or NULL; only an original has one */
    hx_block_source source;

    HX_ARRAY(hx_material) materials;
    hx_album album; /* a derived scene uses its original's */
    HX_ARRAY(hx_species) species;
    HX_ARRAY(hx_thing) things;
    HX_ARRAY(hx_change) changes;
    HX_ARRAY(hx_named_view) views;
    HX_ARRAY(const char *) notes;
    hx_names material_names, species_names, thing_ids;

    /* Made by hx_scene_finish. */
    size_t opening_things;           /* these exist from the start; changes add the rest */
    int32_t player;                  /* an index into `things`, or -1 */
    HX_ARRAY(hx_keyframe) keyframes; /* by thing, then by time */
    size_t *first_keyframe;          /* for each thing, and one past the last */
    HX_ARRAY(hx_edit) edits;         /* by time */
    HX_ARRAY(hx_pause_turn) pause_turns;
    hx_micros last_tick, tick_before;
    hx_names id_counters; /* see hx_scene_identify */

    /* A derived scene borrows its original's `world` and `given_light`, and its `things` until it
     * adds one. Its `thing_ids` holds only those that it added. */
    hx_scene *original; /* the first of its line; NULL unless it is derived */
    hx_scene *parent;   /* the one before, until this one is finished */
    hx_micros since;
    bool forgets_nothing; /* so every thing keeps its index, even one that was added and is gone */
    bool is_sequel;       /* see hx_scene_continue */
    hx_world settled;     /* `world` with the edits up to `since`; no slots if there were none */
};

/* A scene with no materials or species, or NULL if memory is short. */
hx_scene *hx_scene_allocate(const hx_allocator *allocator);

static inline const hx_scene *hx_scene_original(const hx_scene *scene)
{
    return scene->original != NULL ? scene->original : scene;
}

static inline bool hx_scene_has_ticks_for(const hx_scene *scene, size_t thing)
{
    return scene->first_keyframe[thing] != scene->first_keyframe[thing + 1];
}

/* The world to which `edits` apply. */
static inline const hx_world *hx_scene_unedited(const hx_scene *scene)
{
    return scene->settled.slots != NULL ? &scene->settled : &scene->world;
}

/* For a derived sector world that is not yet finished: lights a sector or, with HX_NO_SECTOR, all
 * of them to at least that level. */
hx_status hx_scene_raise_light(hx_scene *scene, int32_t sector, hx_fixed light, hx_error *err);

/* Fails for a derived scene, whose voxels and things come only through changes. */
hx_status hx_scene_check_original(const hx_scene *scene, hx_error *err);

/* For a thing's looks and animation. It comes from the id, where an index would let a hidden actor
 * show in how everything after it flickers. */
uint32_t hx_scene_seed(const hx_scene *scene, size_t thing);

/* Replaces `*text`, which may be NULL, with the scene's own copy. False if memory is short. */
bool hx_scene_own(hx_scene *scene, const char **text);
bool hx_scene_own_source(hx_scene *scene, hx_source *source);

/* Fails, saying where the box is and where the world is, unless the world holds the box. */
hx_status hx_scene_check_box(const hx_scene *scene, hx_box box, hx_error *err);
hx_status hx_scene_check_material(const hx_scene *scene, hx_material_id material, hx_error *err);
hx_status hx_scene_check_block(const hx_scene *scene, hx_layer layer, const hx_block *block,
                               hx_error *err);
/* The world that holds a layer, made if need be. */
hx_status hx_scene_open_layer(hx_scene *scene, hx_layer layer, hx_world **world, hx_error *err);
/* Fails unless rays end at this material, as they must at a solid outside. */
hx_status hx_scene_check_outside(const hx_material *outside, hx_error *err);

enum { HX_FARTHEST_VOXEL = HX_MAX_COORDINATE + 4000 }; /* well beyond any world */

/* A position or a length in voxels, saturating at HX_FARTHEST_VOXEL. */
hx_fixed hx_scene_length_in_voxels(const hx_scene *scene, hx_fixed metres);
hx_vec3 hx_scene_in_voxels(const hx_scene *scene, hx_vec3 metres);

static inline bool hx_scene_has_sky(const hx_scene *scene)
{
    return scene->settings.sky || scene->settings.stratum == HX_SURFACE ||
           (scene->world.map != NULL && scene->world.map->has_sky);
}

/* Whether there is nothing to see from outside: a roofed floor plan, or a world set in rock. */
static inline bool hx_scene_is_enclosed(const hx_scene *scene)
{
    return scene->shape.outside != HX_AIR ||
           (scene->shape.kind == HX_WORLD_GRID && !scene->settings.sky);
}

#endif
