/* The renderer's public interface. Nothing behind it reads a file, a clock or the environment: a
 * frame is a pure function of a scene, a shot and a style.
 *
 * x is east, y north and z up. Whoever creates an object destroys it, and destroying NULL is
 * harmless. A call that returns a status fills `err` (which may be NULL) when it fails. */
#ifndef HEXRENDER_H
#define HEXRENDER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HX_VERSION "0.1.0"
/* Rises whenever the same inputs give a different picture. */
#define HX_LOOK_REVISION 1

/* ---- Limits ---------------------------------------------------------------------------------- */

enum {
    HX_MAX_COLUMNS = 1000,
    HX_MAX_ROWS = 500,
    HX_MAX_THREADS = 64,
    HX_MAX_WORLD_SIDE = 4096,       /* voxels along x or y */
    HX_MAX_WORLD_HEIGHT = 2048,     /* voxels along z */
    HX_MAX_COORDINATE = 12000,      /* distance from zero along an axis, in voxels and in metres */
    HX_MAX_DETAILED_CHUNKS = 16384, /* 32-cubed, of more than one material, and not paged */
    HX_MAX_SECTORS = 65536,
    HX_MAX_LINES = 262144,
    HX_MAX_SECTOR_METRES = 2990, /* distance from zero along an axis */
    HX_MAX_MATERIALS = 4096,
    HX_MAX_IMAGE_SIDE = 256,
    HX_MAX_TEXELS = 1 << 25, /* in all of a scene's images, with their smaller copies */
    HX_MAX_SPECIES = 4096,
    HX_MAX_THINGS = 100000,
    HX_MAX_CHANGES = 250000,
    HX_MAX_SECONDS = 86400,
    HX_MAX_LIGHT_LEVEL = 23,
    HX_MAX_FOV_DEGREES = 75,
    HX_MAX_THINNING = 5,
};

/* ---- Errors and memory ----------------------------------------------------------------------- */

typedef enum hx_status {
    HX_OK,
    HX_ERROR_MEMORY,
    HX_ERROR_SYNTAX,      /* not well formed, or cut short */
    HX_ERROR_INVALID,     /* well formed, but says something impossible or unknown */
    HX_ERROR_LIMIT,       /* past a stated limit */
    HX_ERROR_UNSUPPORTED, /* a format or feature that is not read */
    HX_ERROR_IO,
    HX_ERROR_USAGE,
} hx_status;

/* `message` locates and advises. It may quote the user's text as it came: escape it for display. */
typedef struct hx_error {
    hx_status status;
    char message[1024];
} hx_error;

/* Where something was written. Unknown parts are NULL or 0. */
typedef struct hx_source {
    const char *file;
    int32_t line, column; /* from 1 */
    const char *key_path; /* in JSON, which has no lines: "actors[2].at" */
} hx_source;

/* Wherever one is asked for, NULL means the C library's. `allocate` returns zeroed memory, aligned
 * like malloc's, or NULL. The struct must outlive the objects made with it. */
typedef struct hx_allocator {
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory);
    void *context;
} hx_allocator;

/* ---- Numbers --------------------------------------------------------------------------------- */

typedef int32_t hx_fixed; /* Q16.16 */
#define HX_ONE 65536
typedef uint32_t hx_angle; /* 2^32 to the turn; cast to int32_t for a signed one */
typedef int64_t hx_micros; /* a moment written in a scene or path */
#define HX_SECOND 1000000
typedef uint32_t hx_rgb; /* sRGB, 0xRRGGBB */

/* Seconds as an exact fraction. 0 < denominator <= 2^31; 0 <= value <= HX_MAX_SECONDS. */
typedef struct hx_time {
    int64_t numerator, denominator;
} hx_time;

typedef union hx_vec3 {
    struct {
        hx_fixed x, y, z;
    };
    hx_fixed axis[3];
} hx_vec3;

/* Whole voxels. Voxel (i, j, k) has its lowest corner at (i, j, k) times the world's unit. */
typedef union hx_ivec3 {
    struct {
        int32_t x, y, z;
    };
    int32_t axis[3];
} hx_ivec3;

typedef struct hx_box {
    hx_ivec3 from, to; /* `to` is excluded */
} hx_box;

/* Linear light or reflectance; HX_ONE is white. */
typedef union hx_linear {
    struct {
        hx_fixed r, g, b;
    };
    hx_fixed channel[3];
} hx_linear;

hx_angle hx_angle_from_degrees(hx_fixed degrees);
hx_linear hx_linear_from_rgb(hx_rgb color);
hx_rgb hx_rgb_from_linear(hx_linear color);

/* WCAG relative luminance, with HX_WHITE_LUMINANCE for white. */
#define HX_WHITE_LUMINANCE (1 << 24)
int32_t hx_luminance(hx_rgb color);
/* WCAG contrast ratio, 1 to 21, rounded down. */
hx_fixed hx_contrast(hx_rgb first, hx_rgb second);

/* ---- Names ----------------------------------------------------------------------------------- */

/* The words that users write for each enum, in the enum's order, ending in NULL. */
extern const char *const hx_stratum_names[];
extern const char *const hx_world_kind_names[];
extern const char *const hx_material_class_names[];
extern const char *const hx_texture_names[];
extern const char *const hx_role_names[];
extern const char *const hx_thing_kind_names[];
extern const char *const hx_posture_names[];
extern const char *const hx_condition_names[];
extern const char *const hx_event_names[];
extern const char *const hx_particle_names[];
extern const char *const hx_camera_names[];
extern const char *const hx_quality_names[];
extern const char *const hx_color_depth_names[];
extern const char *const hx_glyph_set_names[];
extern const char *const hx_palette_names[];
extern const char *const hx_vision_names[];
extern const char *const hx_kernel_names[];
extern const char *const hx_display_names[];
extern const char *const hx_tracer_names[];
extern const char *const hx_phase_names[];

/* ---- Materials and species ------------------------------------------------------------------- */

/* A class picks the density ramp, and how a see-through material is drawn. */
typedef enum hx_material_class {
    HX_CLASS_AIR,
    HX_CLASS_STONE,
    HX_CLASS_WOOD,
    HX_CLASS_METAL,
    HX_CLASS_EARTH,
    HX_CLASS_FOLIAGE,
    HX_CLASS_MOSS,
    HX_CLASS_PLAIN,
    HX_CLASS_GRATE,
    HX_CLASS_GLASS,
    HX_CLASS_WATER,
    HX_CLASS_GAS,
    HX_CLASS_CROP,
    HX_CLASS_CABLE,
    HX_CLASS_COUNT,
} hx_material_class;

typedef enum hx_texture {
    HX_TEXTURE_NONE,
    HX_TEXTURE_MASONRY,
    HX_TEXTURE_BRICKS,
    HX_TEXTURE_FLAGSTONES,
    HX_TEXTURE_TILES,
    HX_TEXTURE_PLANKS,
    HX_TEXTURE_PLATES,
    HX_TEXTURE_ROUGH,
    HX_TEXTURE_BARS,
    HX_TEXTURE_COUNT,
} hx_texture;

enum { HX_BLOCKS_SIGHT = 1, HX_BLOCKS_LIGHT = 2, HX_BLOCKS_SOUND = 4, HX_BLOCKS_BODIES = 8 };

typedef uint16_t hx_material_id;
/* Every scene starts with the built-in materials; these are the ones that code refers to. */
enum {
    HX_AIR,
    HX_STONE,
    HX_FLAGSTONE,
    HX_VAULT,
    HX_DOOR,
    HX_LOCKED_DOOR,
    HX_WATER,
    HX_GRASS,
    HX_SECRET_DOOR
};

typedef struct hx_material {
    const char *name;
    hx_material_class material_class;
    hx_linear reflectance;
    hx_texture texture;
    int32_t glow;     /* the light level that it gives off; 0 is none */
    hx_fixed opacity; /* glass: the share that a pane stops; water and gas: that a metre stops */
    hx_vec3 flow;     /* metres a second */
    unsigned blocks;  /* HX_BLOCKS_ bits */
    int32_t image;    /* from hx_scene_add_image, and drawn in place of the texture; 0 is none */
    hx_fixed image_width_m, image_height_m; /* it repeats at this size, from the world's zero */
} hx_material;

/* sRGB, as 0xAARRGGBB, row by row from the top left. Alpha makes the holes in a grate. */
typedef struct hx_image {
    int32_t width, height;
    const uint32_t *pixels;
} hx_image;

/* A nameless mid-grey material with the usual texture, opacity and blocking of its class. */
hx_material hx_material_defaults(hx_material_class material_class);

typedef enum hx_role { HX_ROLE_NEUTRAL, HX_ROLE_THREAT, HX_ROLE_LOOT, HX_ROLE_EXIT } hx_role;

typedef struct hx_species {
    const char *name;
    uint32_t glyph; /* see hx_glyph_is_narrow */
    hx_rgb color;
    hx_role role; /* neutral or threat */
    bool lethal;
    const char *mimics; /* a species' name, or NULL */
    const char *tell;   /* or NULL */
    const char *art;    /* UTF-8 rows joined by newlines, or NULL */
    hx_fixed height_m;
    hx_source source;
} hx_species;

hx_species hx_species_defaults(void);

/* ---- Things ---------------------------------------------------------------------------------- */

typedef enum hx_thing_kind {
    HX_THING_PLAYER, /* at most one, with the id "player" */
    HX_THING_ACTOR,
    HX_THING_LOOT,
    HX_THING_EXIT,
    HX_THING_DOOR,
    HX_THING_LIGHT,
    HX_THING_SOUND,
    HX_THING_EVENT,
    HX_THING_PARTICLE,
    HX_THING_CHALK,
    HX_THING_ROPE,
    HX_THING_TRAIL,
    HX_THING_HINT,
    HX_THING_HELD,  /* at most one, with the id "held"; shown while `active` */
    HX_THING_PAUSE, /* at most one, with the id "paused"; shown while `active` */
    HX_THING_KIND_COUNT,
} hx_thing_kind;

typedef enum hx_posture {
    HX_POSTURE_STANDING,
    HX_POSTURE_CLIMBING,
    HX_POSTURE_SWIMMING,
    HX_POSTURE_HANGING,
    HX_POSTURE_PRONE,
} hx_posture;

typedef enum hx_condition { HX_BURNING, HX_BLESSED, HX_CURSED } hx_condition;
typedef enum hx_visibility { HX_VISIBLE_IF_LIT, HX_VISIBLE, HX_HIDDEN } hx_visibility;
typedef enum hx_event { HX_EVENT_WAND_FLASH, HX_EVENT_DAMAGE, HX_EVENT_TITLE } hx_event;
typedef enum hx_particle { HX_PARTICLE_SPARK, HX_PARTICLE_DUST, HX_PARTICLE_MOTE } hx_particle;

/* The moment of something that has no moment: a standing shower of sparks, a planned throw. */
#define HX_ALWAYS ((hx_micros)-1)

/* One shape for everything that a scene lists. Each kind uses the fields named for it. */
typedef struct hx_thing {
    hx_thing_kind kind;
    const char *id; /* NULL: hx_scene_finish gives it a stable one */
    hx_source source;
    hx_vec3 at;                 /* metres: its feet; where a rope or trail starts */
    hx_vec3 to;                 /* rope, trail: where it ends */
    const char *name;           /* also a sound's caption and a hint's text */
    const char *lock;           /* door: the lock that it has; loot: the lock that it opens */
    const char *key;            /* hint: the key to press */
    hx_angle yaw, pitch;        /* player */
    int32_t species;            /* actor: an index, as from hx_scene_find_species */
    hx_posture posture;         /* player, actor */
    unsigned conditions;        /* player, actor: 1 << hx_condition */
    hx_visibility visibility;   /* actor */
    int32_t level;              /* light: its level; sound: its loudness; particle: how many */
    hx_rgb color;               /* light, loot, exit, particle, chalk, held */
    uint32_t glyph;             /* loot, exit, chalk, held */
    hx_micros time;             /* sound, event, particle, trail: when it starts */
    int32_t variant;            /* event: hx_event; particle: hx_particle; player: hx_camera */
    hx_fixed width_m, height_m; /* door: 0 fits its opening; trail: `height_m` is the arc's rise */
    hx_fixed length_m;          /* rope: 0 is taut */
    bool secret, dying, open;
    bool active; /* hint: it matters now; held, pause: it is shown */
    bool minor;  /* loot: it is drawn plainly, and is not audited */
    bool flame;  /* light: its source is drawn, as a torch */
} hx_thing;

hx_thing hx_thing_defaults(hx_thing_kind kind);

/* Which fields of a thing a change sets. */
enum {
    HX_FIELD_AT = 1 << 0,
    HX_FIELD_TO = 1 << 1,
    HX_FIELD_NAME = 1 << 2,
    HX_FIELD_LOCK = 1 << 3,
    HX_FIELD_KEY = 1 << 4,
    HX_FIELD_YAW = 1 << 5,
    HX_FIELD_PITCH = 1 << 6,
    HX_FIELD_SPECIES = 1 << 7,
    HX_FIELD_POSTURE = 1 << 8,
    HX_FIELD_CONDITIONS = 1 << 9,
    HX_FIELD_VISIBILITY = 1 << 10,
    HX_FIELD_LEVEL = 1 << 11,
    HX_FIELD_COLOR = 1 << 12,
    HX_FIELD_GLYPH = 1 << 13,
    HX_FIELD_TIME = 1 << 14,
    HX_FIELD_VARIANT = 1 << 15,
    HX_FIELD_WIDTH = 1 << 16,
    HX_FIELD_HEIGHT = 1 << 17,
    HX_FIELD_LENGTH = 1 << 18,
    HX_FIELD_SECRET = 1 << 19,
    HX_FIELD_DYING = 1 << 20,
    HX_FIELD_OPEN = 1 << 21,
    HX_FIELD_ACTIVE = 1 << 22,
    HX_FIELD_FLAME = 1 << 23,
    HX_FIELD_MINOR = 1 << 24,
};

/* The HX_FIELD_ bits that a new thing of this kind cannot do without. */
unsigned hx_thing_required_fields(hx_thing_kind kind);

typedef enum hx_change_kind {
    HX_CHANGE_THING,    /* merges `fields` of `thing` by id; an unknown or NULL id adds a thing */
    HX_CHANGE_REMOVE,   /* `thing.id` is gone */
    HX_CHANGE_TELEPORT, /* `thing.id` jumps to its place at this time, and does not glide there */
    HX_CHANGE_BOX,      /* `box` is filled with `material` */
    HX_CHANGE_NONE,     /* a tick at which nothing changed: later movement starts from it */
} hx_change_kind;

/* One change to a scene. `thing.source` says where it was written, whatever its kind. */
typedef struct hx_change {
    hx_change_kind kind;
    hx_micros time;
    hx_thing thing;
    unsigned fields;
    hx_box box;
    hx_material_id material;
} hx_change;

/* ---- Poses and paths ------------------------------------------------------------------------- */

typedef enum hx_camera { HX_CAMERA_FIRST, HX_CAMERA_ORBIT, HX_CAMERA_TACTICAL } hx_camera;

enum { HX_POSE_AT = 1, HX_POSE_YAW = 2, HX_POSE_PITCH = 4, HX_POSE_CAMERA = 8 };

/* Where the player stands and looks. Only the parts named in `given` mean anything. */
typedef struct hx_pose {
    unsigned given;
    hx_vec3 at;     /* feet, in metres */
    hx_angle yaw;   /* compass bearing */
    hx_angle pitch; /* signed, upward, at most a quarter turn either way */
    hx_camera camera;
} hx_pose;

/* `base` with the parts that `over` gives replaced. */
hx_pose hx_pose_overlay(hx_pose base, hx_pose over);

typedef struct hx_path hx_path;

hx_status hx_path_create(const hx_allocator *allocator, hx_path **path, hx_error *err);
void hx_path_destroy(hx_path *path);
/* Keys come in order of time. What a key leaves out carries over from the one before. */
hx_status hx_path_add_key(hx_path *path, hx_micros time, hx_pose pose, hx_source source,
                          hx_error *err);
hx_micros hx_path_duration(const hx_path *path);
/* `start` supplies what no key has given yet. Yaw turns the short way round. */
hx_pose hx_path_pose(const hx_path *path, hx_pose start, hx_time time);

/* ---- Scenes ---------------------------------------------------------------------------------- */

typedef enum hx_stratum { HX_SHALLOWS, HX_WORKS, HX_DEEP, HX_SURFACE } hx_stratum;
typedef enum hx_world_kind { HX_WORLD_VOXELS, HX_WORLD_GRID, HX_WORLD_SECTORS } hx_world_kind;

/* A light level that the scene leaves to its stratum. */
#define HX_LEVEL_AUTO (-1)

typedef struct hx_settings {
    const char *name; /* or NULL */
    hx_stratum stratum;
    int32_t ambient, lantern;         /* light levels, or HX_LEVEL_AUTO */
    bool sky;                         /* open to daylight; the surface always is */
    hx_fixed eye_m, height_m, step_m; /* the player's body */
    hx_fixed radius_m;                /* half its width; 0 is a ninth of its height */
} hx_settings;

hx_settings hx_settings_defaults(void);

typedef struct hx_world_shape {
    hx_world_kind kind;
    hx_box bounds;
    hx_fixed unit_m;        /* metres a voxel, from 1/256 to 16 */
    hx_material_id outside; /* HX_AIR, or a material that blocks sight */
} hx_world_shape;

typedef struct hx_named_view {
    const char *name;
    hx_pose pose;
} hx_named_view;

/* A scene is built, then finished, and from then on only read, by any number of threads. It copies
 * every string that it is given. Errors from calls that take no source carry no position. */
typedef struct hx_scene hx_scene;

hx_status hx_scene_create(const hx_allocator *allocator, hx_scene **scene, hx_error *err);
/* Starts a scene that goes on from a finished one at the moment `since`, and is for drawing from
 * then on. It takes changes, species, materials and settings, and is finished like any other. A
 * thing that its changes name leaves its old ticks behind, and glides on from where it was at
 * `since`; the rest keep theirs. The original's things keep their indices.
 *
 * It shares the original's voxels, and a renderer that goes from one to the other, or between two
 * such scenes, forgets only what differs. Either may be destroyed first. However many times this
 * is repeated, the last scene holds on to none of those in between. */
hx_status hx_scene_derive(const hx_scene *scene, hx_micros since, hx_scene **derived,
                          hx_error *err);
/* A frame depends on the scene this long before and after its time, to see which way things go. */
#define HX_GLIMPSE (HX_SECOND / 20)
enum { HX_MOST_REMEMBERED = 100 };
/* As hx_scene_derive, for a game that adds tick after tick: the scene keeps the old ticks, takes
 * changes from the last of them on, and from `since` on draws as if one scene had held them all.
 * So that it stays small, it forgets what changes added and is over by `since`: things that were
 * removed, and sounds, events, particles and trails that have played out. Of those that a change
 * named by id, the newest HX_MOST_REMEMBERED stay. */
hx_status hx_scene_continue(const hx_scene *scene, hx_micros since, hx_scene **sequel,
                            hx_error *err);
/* Keeps a scene alive until one more hx_scene_destroy. */
hx_scene *hx_scene_retain(const hx_scene *scene);
void hx_scene_destroy(hx_scene *scene);

hx_status hx_scene_set_settings(hx_scene *scene, const hx_settings *settings, hx_error *err);
/* Adds a material, or replaces the one of that name. `id` may be NULL. */
hx_status hx_scene_set_material(hx_scene *scene, const hx_material *material, hx_material_id *id,
                                hx_error *err);
/* Copies an image, and gives it to a material that is yet to be set. The material's reflectance
 * becomes the image's mean colour. */
hx_status hx_scene_add_image(hx_scene *scene, const hx_image *image, hx_material *material,
                             hx_error *err);
/* Adds a species, or replaces the one of that name. */
hx_status hx_scene_set_species(hx_scene *scene, const hx_species *species, hx_error *err);

/* Makes the world, all air. Call it once, before any voxel is set. The bounds may be empty. */
hx_status hx_scene_shape_world(hx_scene *scene, const hx_world_shape *shape, hx_error *err);
/* The next four refuse anything outside the world's bounds. */
hx_status hx_scene_fill(hx_scene *scene, hx_box box, hx_material_id material, hx_error *err);
hx_status hx_scene_set_voxel(hx_scene *scene, hx_ivec3 voxel, hx_material_id material,
                             hx_error *err);
/* Sets `count` voxels eastward from `first`. */
hx_status hx_scene_set_row(hx_scene *scene, hx_ivec3 first, const hx_material_id *materials,
                           int32_t count, hx_error *err);
/* The game's own light levels for a row of voxels. They replace all computed light but the
 * lantern's on the surfaces that face those voxels. */
hx_status hx_scene_set_light_row(hx_scene *scene, hx_ivec3 first, const uint8_t *levels,
                                 int32_t count, hx_error *err);

/* The world is cut into blocks from its lowest corner, numbered with x running fastest, then y. */
enum { HX_BLOCK_SIDE = 32, HX_BLOCK_VOXELS = 32 * 32 * 32, HX_BLOCK_PALETTE = 256 };

/* A voxel's value is its material, or the game's light level plus one, with 0 for none. */
typedef enum hx_layer { HX_LAYER_MATERIALS, HX_LAYER_LIGHT } hx_layer;

typedef struct hx_block {
    size_t number;
    int32_t palette_count; /* with 1, `cells` is not used */
    uint16_t palette[HX_BLOCK_PALETTE];
    uint8_t cells[HX_BLOCK_VOXELS]; /* indices into the palette; 0 past the world's bounds */
} hx_block;

/* These take a voxel from the block's own corner. */
static inline size_t hx_block_cell(hx_ivec3 voxel)
{
    const int32_t cell = voxel.x + HX_BLOCK_SIDE * (voxel.y + HX_BLOCK_SIDE * voxel.z);
    return (size_t)cell;
}

static inline uint16_t hx_block_value(const hx_block *block, hx_ivec3 voxel)
{
    return block->palette[block->palette_count > 1 ? block->cells[hx_block_cell(voxel)] : 0];
}

size_t hx_scene_block_count(const hx_scene *scene);
/* Its voxels, cut to the world's bounds. */
hx_box hx_scene_block_box(const hx_scene *scene, size_t number);
hx_status hx_scene_set_block(hx_scene *scene, hx_layer layer, const hx_block *block, hx_error *err);
/* Hands over each block of a finished scene in order, as it was before doors were hung in it. There
 * are no blocks of light if the game gave none. */
typedef hx_status (*hx_block_visitor)(void *context, const hx_block *block, hx_error *err);
hx_status hx_scene_visit_blocks(const hx_scene *scene, hx_layer layer, hx_block_visitor visit,
                                void *context, hx_error *err);

/* A paged world leaves blocks with a source, and whatever reads a voxel loads its block first. So
 * what is in memory never changes a frame, but any read may use the scene's allocator, on any of a
 * renderer's threads, and may fail. A call that returns a status reports that; after any other, ask
 * hx_scene_check_reads or hx_renderer_check_reads. */
enum {
    HX_BLOCK_MEMORY = 33 << 10, /* the most bytes that a loaded block counts for */
    HX_BLOCKS_AHEAD = 16,       /* the most that a shot loads for those that may follow it */
};

/* What each counts for in a shaped world: less, if that is lower than a block. */
size_t hx_scene_block_memory(const hx_scene *scene);

typedef struct hx_block_source {
    /* Fills in the block that `block->number` names, the same every time. Threads call it at once.
     */
    hx_status (*read)(void *context, hx_layer layer, hx_block *block, hx_error *err);
    void (*release)(void *context); /* or NULL */
    void *context;
    const hx_material_id *materials; /* all that its blocks may hold */
    size_t material_count;
    /* Bytes for loaded blocks. Each view must fit; views that are held at the same time, by several
     * renderers, may pass it together. Blocks that have been edited are outside it. */
    size_t memory;
} hx_block_source;

/* For a shaped world of the kind HX_WORLD_VOXELS. Unless this fails, the scene releases the source
 * when it is destroyed. */
hx_status hx_scene_set_source(hx_scene *scene, const hx_block_source *source, hx_error *err);

/* Materials share these bits, so a set of them may claim too much, but never too little. */
static inline uint64_t hx_material_bit(size_t material)
{
    return UINT64_C(1) << material % 64;
}

/* As hx_scene_set_block, with a block that the source will give when it is needed. `materials` has
 * the bit of each that it holds, or is 0 for unknown. The first shot reads the blocks that may
 * glow.
 */
hx_status hx_scene_defer_block(hx_scene *scene, hx_layer layer, size_t number, uint64_t materials,
                               hx_error *err);
/* Fails if a block could not be had for hx_scene_voxel, a census or a door, and from then on. */
hx_status hx_scene_check_reads(const hx_scene *scene, hx_error *err);
/* Fails, with the remedy, if the world is paged. `purpose` starts the message: "an audit". */
hx_status hx_scene_check_whole(const hx_scene *scene, const char *purpose, hx_error *err);

typedef struct hx_paging {
    size_t blocks[HX_LAYER_LIGHT + 1]; /* that were deferred, in each layer */
    size_t memory, peak;               /* bytes allowed, and the most that were loaded at once */
    int64_t awaited, foreseen;         /* loads that a reader waited for, and those made ahead */
    int64_t evicted;
} hx_paging;

/* All zero if the world has no source. */
hx_paging hx_scene_paging(const hx_scene *scene);

/* A sector world is a floor plan of lines, with a sector or solid rock on each side of each.
 * Sectors need not be closed or in one piece. Lengths are kept to 1/1024 m. Stages measure it in
 * voxels of HX_SECTOR_UNIT_M, to which the limits on a world's size apply. */
#define HX_SECTOR_UNIT_M (HX_ONE / 4)
enum { HX_NO_SECTOR = -1 };

/* A door thing that stands in a sector brings its ceiling down to its floor while it is shut. */
typedef struct hx_sector {
    int32_t number;              /* in its file, for messages */
    hx_fixed floor_m, ceiling_m; /* with any door open */
    hx_fixed sinks_m, rises_m;   /* a lift: how far its floor can carry a body from `floor_m` */
    hx_fixed light;              /* a light level, which may have a fraction */
    hx_rgb light_color;
    hx_material_id floor_material, ceiling_material;
    bool sky; /* no ceiling is drawn, and its walls end at `ceiling_m` */
    bool secret;
    bool own_leaf; /* shut, it shows the upper walls that face away from it, and no usual door */
} hx_sector;

/* A line as it is seen from one sector. A wall that is needed and is HX_AIR is drawn as stone. */
typedef struct hx_line_side {
    int32_t sector;              /* an index, or HX_NO_SECTOR */
    hx_material_id upper, lower; /* down to the next sector's ceiling, and up to its floor */
    hx_material_id middle;       /* the whole wall or, between sectors, what fills the opening */
    hx_fixed offset_m[2];        /* added to its textures' coordinates, rightward and downward */
    hx_fixed middle_height_m;    /* between sectors; 0 fills the opening */
} hx_line_side;

enum { HX_FRONT, HX_BACK };

typedef struct hx_line {
    int32_t number;              /* in its file, for messages */
    hx_fixed from_m[2], to_m[2]; /* x and y; the front is on the right */
    hx_line_side sides[2];
    /* Doom's pegging. Upper textures start at the top, not the bottom; lower ones start at the
     * ceiling, not the step, and middle ones at the bottom, not the top. */
    bool upper_unpegged, lower_unpegged;
    bool blocks_bodies; /* even between sectors */
    bool teleports;     /* a body that crosses from the front goes to `arrival_m` */
    hx_fixed arrival_m[2];
} hx_line;

typedef struct hx_sector_plan {
    const hx_sector *sectors;
    const hx_line *lines;
    size_t sector_count, line_count;
} hx_sector_plan;

hx_sector hx_sector_defaults(void);
/* With no sector on either side. */
hx_line hx_line_defaults(void);
/* Makes the world, in place of hx_scene_shape_world, from a copy of the plan. Lines of no length or
 * with no sector are kept and do nothing. Only a middle between sectors may be see-through. */
hx_status hx_scene_set_sectors(hx_scene *scene, const hx_sector_plan *plan, hx_error *err);
/* The checks that it makes of each, for a caller who can say where they were written. */
hx_status hx_scene_check_sector(const hx_scene *scene, const hx_sector *sector, hx_error *err);
hx_status hx_scene_check_line(const hx_scene *scene, const hx_line *line, size_t sector_count,
                              hx_error *err);
/* These three work as soon as the sectors are set. The plan of any other world is empty. */
hx_sector_plan hx_scene_sectors(const hx_scene *scene);
/* An index, or HX_NO_SECTOR in solid rock. */
int32_t hx_scene_sector_at(const hx_scene *scene, hx_fixed x_m, hx_fixed y_m);
/* A place on a sector's floor, well inside it, for a door to stand. False if it has no inside. */
bool hx_scene_sector_middle(const hx_scene *scene, int32_t sector, hx_vec3 *at);

hx_status hx_scene_add_thing(hx_scene *scene, const hx_thing *thing, hx_error *err);
/* Takes the player out again, to be changed and added anew. False if there is none so far. */
bool hx_scene_take_player(hx_scene *scene, hx_thing *player);
/* Puts the things so far in order of kind, as a snapshot lists them. Call it before finishing. */
hx_status hx_scene_group_things(hx_scene *scene, hx_error *err);
/* Changes come in order of time. */
hx_status hx_scene_add_change(hx_scene *scene, const hx_change *change, hx_error *err);
hx_status hx_scene_add_view(hx_scene *scene, const char *name, hx_pose pose, hx_error *err);
/* Records that the world came from another format, whose game may have other ways to get about. */
void hx_scene_note_import(hx_scene *scene);
/* Records a guess that an importer made, for `info` to show. */
hx_status hx_scene_add_note(hx_scene *scene, const char *note, hx_error *err);

/* Gives every thing its id, checks ids, changes and mimics, and hangs the doors. */
hx_status hx_scene_finish(hx_scene *scene, hx_error *err);

/* Pointers into a scene last until it is next changed. Finding gives -1 for an unknown name. */
const hx_settings *hx_scene_settings(const hx_scene *scene);
const hx_world_shape *hx_scene_world_shape(const hx_scene *scene);
hx_material_id hx_scene_voxel(const hx_scene *scene, hx_ivec3 voxel);
int32_t hx_scene_find_material(const hx_scene *scene, const char *name);
int32_t hx_scene_find_species(const hx_scene *scene, const char *name);
int32_t hx_scene_find_thing(const hx_scene *scene, const char *id); /* once it is finished */
const hx_material *hx_scene_materials(const hx_scene *scene, size_t *count);
/* Of a material that has one. Its width has been stretched to a multiple of four. */
hx_image hx_scene_image(const hx_scene *scene, const hx_material *material);
const hx_species *hx_scene_species(const hx_scene *scene, size_t *count);
/* A thing's own name or, for an actor with none, that of its species. Otherwise NULL. */
const char *hx_scene_name_of(const hx_scene *scene, const hx_thing *thing);
/* Each thing as it first appears; once finished, those that changes add are included. */
const hx_thing *hx_scene_things(const hx_scene *scene, size_t *count);
/* How many of a finished scene's things, from the first, are there before any change. */
size_t hx_scene_opening_count(const hx_scene *scene);
const hx_change *hx_scene_changes(const hx_scene *scene, size_t *count);
const hx_named_view *hx_scene_views(const hx_scene *scene, size_t *count);
const char *const *hx_scene_notes(const hx_scene *scene, size_t *count);

typedef struct hx_census {
    hx_box solid_box;     /* tight around all that is not air; empty if nothing is */
    int64_t solid_voxels; /* shut doors included */
    size_t things[HX_THING_KIND_COUNT];
    size_t threats, keys, changes;
    hx_micros last_change;
} hx_census;

/* The rest need a finished scene. */
hx_census hx_scene_census(const hx_scene *scene);
/* The time of its last tick, or 0. */
hx_micros hx_scene_last_tick(const hx_scene *scene);
/* The player's pose at that moment. Without a player it gives no `at`, and a shot that has none
 * frames the whole world from its yaw and pitch. */
hx_pose hx_scene_pose(const hx_scene *scene, hx_time time);

/* ---- Glyphs ---------------------------------------------------------------------------------- */

enum { HX_FONT_WIDTH = 9, HX_FONT_HEIGHT = 18 };

/* The preview font's rows for a code point, top first, with the leftmost pixel in bit 8. A code
 * point that it lacks gives the replacement character. */
const uint16_t *hx_glyph_bitmap(uint32_t glyph, bool bold);
/* The share of its cell that a glyph inks, HX_ONE for a full block. */
hx_fixed hx_glyph_ink(uint32_t glyph, bool bold);
/* Whether a scene may use it: printable, one cell wide, left to right and in the preview font. */
bool hx_glyph_is_narrow(uint32_t glyph);

/* ---- Frames ---------------------------------------------------------------------------------- */

typedef enum hx_color_depth {
    HX_COLOR_TRUE,
    HX_COLOR_256,
    HX_COLOR_16,
    HX_COLOR_NONE,
} hx_color_depth;

/* A cell's colour: the sRGB that xterm would show in the low 24 bits and, in 256 or 16 colours, the
 * palette index in the high 8. With no colour, cells hold HX_PLAIN_FG and HX_PLAIN_BG. */
typedef uint32_t hx_cell_color;
#define HX_CELL_RGB(color) ((hx_rgb)((color)&0xFFFFFFu))
#define HX_CELL_INDEX(color) ((color) >> 24)
#define HX_PLAIN_FG 0xE5E5E5u
#define HX_PLAIN_BG 0x000000u

/* Entry 0 to 255 of the palette. */
hx_cell_color hx_indexed_color(uint32_t index);

/* The canonical cell. A space is never bold, and in colour its `fg` equals its `bg`. */
typedef struct hx_cell {
    hx_cell_color fg, bg;
    uint16_t glyph; /* a code point, one cell wide */
    uint16_t bold;  /* 0 or 1 */
} hx_cell;

/* Who drew a cell: a kind in the high 8 bits and, below it, the material's or thing's index. */
typedef uint32_t hx_owner;
typedef enum hx_owner_kind { HX_OWNER_BACKDROP, HX_OWNER_MATERIAL, HX_OWNER_THING } hx_owner_kind;
#define HX_OWNER(kind, index) (((hx_owner)(kind) << 24) | (hx_owner)(index))
#define HX_OWNER_KIND(owner) ((hx_owner_kind)((owner) >> 24))
#define HX_OWNER_INDEX(owner) ((owner)&0xFFFFFFu)

/* An actor, loot or exit that was drawn, and the cell that holds its plain glyph; on a pixel
 * display, a pixel of its body. */
typedef struct hx_mark {
    uint32_t thing; /* an index into hx_scene_things */
    hx_role role;
    int32_t column, row;
    hx_fixed contrast;
} hx_mark;

typedef enum hx_display { HX_DISPLAY_TERMINAL, HX_DISPLAY_1BIT, HX_DISPLAY_C64 } hx_display;

enum { HX_MOST_PIXEL_COLUMNS = 400, HX_MOST_PIXEL_ROWS = 240, HX_MOST_PIXEL_COLORS = 16 };

/* What a pixel display shows. The terminal's is all zero. */
typedef struct hx_bitmap {
    hx_display display;
    int32_t width, height;
    int32_t pixel_width; /* as a multiple of a pixel's height */
    int32_t color_count;
    const hx_rgb *colors; /* static */
    uint8_t *pixels;      /* indices into `colors`, row by row from the top left */
} hx_bitmap;

/* All but the pixels. */
hx_bitmap hx_display_bitmap(hx_display display);

static inline size_t hx_bitmap_size(const hx_bitmap *bitmap)
{
    return (size_t)bitmap->width * (size_t)bitmap->height;
}

/* On a pixel display `bitmap` is the picture, and the cells are a preview of it. */
typedef struct hx_frame {
    int32_t columns, rows;
    hx_color_depth depth;
    hx_cell *cells;   /* row by row from the top left */
    hx_owner *owners; /* beside the cells, and outside the hash */
    hx_mark *marks;
    size_t mark_count, mark_capacity;
    size_t dropped_marks, dropped_overlays; /* in view, but past their queues' capacities */
    bool eye_moved; /* the eye was inside a wall, and looks from the nearest open place */
    hx_bitmap bitmap;
    const hx_allocator *allocator;
} hx_frame;

/* A new frame is blank and black. */
hx_status hx_frame_create(const hx_allocator *allocator, int32_t columns, int32_t rows,
                          hx_frame **frame, hx_error *err);
void hx_frame_destroy(hx_frame *frame);
/* Gives it that display's pixels. hx_renderer_draw does so by itself. */
hx_status hx_frame_set_display(hx_frame *frame, hx_display display, hx_error *err);
/* Covers the size and each cell's glyph, displayed colours and bold; or else the pixels alone. */
uint64_t hx_frame_hash(const hx_frame *frame);

typedef struct hx_measures {
    size_t floor_cells;     /* not blank, foreground luminance >= 0.10 and contrast >= 3 */
    int32_t mean_luminance; /* weighed by ink; HX_WHITE_LUMINANCE is white */
} hx_measures;

/* A pixel counts as a solid cell on black. */
hx_measures hx_frame_measure(const hx_frame *frame);

/* ---- Rendering ------------------------------------------------------------------------------- */

typedef enum hx_quality { HX_QUALITY_HIGH, HX_QUALITY_MEDIUM, HX_QUALITY_LOW } hx_quality;

/* Sectors take the portal tracer, voxels the voxel tracer, and a grid that or the column tracer.
 * Those two pitch by shearing, and leave steeper views and plans to the world's own ray query. */
typedef enum hx_tracer {
    HX_TRACER_AUTO,
    HX_TRACER_VOXEL,
    HX_TRACER_COLUMN,
    HX_TRACER_PORTAL,
} hx_tracer;

enum { HX_MAX_SHEAR_DEGREES = 30, HX_MAX_DEGRADATION = 4 };

/* Caps on the portal tracer's queues, and the work that a frame should keep within. Where one is
 * 0, the queue holds all that the map could put in view. */
typedef struct hx_budget {
    int32_t sectors, walls, sprites, commands;
    int32_t work;
} hx_budget;

/* What --budget imposes. */
hx_budget hx_budget_small(void);

/* What is looked at, from where and when. */
typedef struct hx_shot {
    hx_time time;
    hx_pose pose; /* laid over the scene's own pose at that time */
    hx_angle fov; /* horizontal, from 1 degree to HX_MAX_FOV_DEGREES; 0 leaves it to the camera */
    hx_quality quality;
    bool bob;    /* the head bobs with the ground covered */
    bool sliced; /* the tactical camera cuts the world at `slice_m`, not at the player's eye */
    hx_fixed slice_m;
    /* Tenths of the columns, up to HX_MAX_THINNING, that borrow a neighbour's ray to save time. It
     * does not apply to a plan, or to a model that is framed whole. */
    int32_t thinning;
    hx_tracer tracer;
    hx_budget budget;
    int32_t degradation; /* steps of quality that the portal tracer gives up; see hx_governor */
} hx_shot;

hx_shot hx_shot_defaults(void);

typedef enum hx_glyph_set { HX_GLYPHS_UNICODE, HX_GLYPHS_ASCII } hx_glyph_set;

typedef enum hx_palette {
    HX_PALETTE_DEFAULT,
    HX_PALETTE_PROTAN,
    HX_PALETTE_DEUTAN,
    HX_PALETTE_TRITAN,
    HX_PALETTE_HIGH_CONTRAST,
} hx_palette;

/* An eye to simulate. */
typedef enum hx_vision {
    HX_VISION_NORMAL,
    HX_VISION_PROTAN,
    HX_VISION_DEUTAN,
    HX_VISION_TRITAN
} hx_vision;

/* How a traced shot becomes cells. */
typedef struct hx_style {
    hx_color_depth depth;
    hx_glyph_set glyphs;
    hx_palette palette;
    hx_vision vision;
    bool no_flicker;     /* nothing blinks, and flashes are held to a gentle change */
    bool reduced_motion; /* ambient animation stands still */
} hx_style;

hx_style hx_style_defaults(void);

/* One line of the caller's own text, which is shown as a scene's would be. */
typedef struct hx_caption {
    const char *text;           /* UTF-8 */
    int32_t column, row, width; /* it is cut or padded to the width, and clipped to the frame */
    hx_rgb fg, bg;
    bool bold;
} hx_caption;

void hx_frame_write(hx_frame *frame, const hx_style *style, const hx_caption *caption);

/* Makes a frame's cells from its pixels, as large as they can be without being stretched. */
void hx_frame_preview(hx_frame *frame, const hx_style *style);

/* Kernels change the speed and never the picture. */
typedef enum hx_kernel {
    HX_KERNEL_AUTO,
    HX_KERNEL_SCALAR,   /* the voxel walk that defines a ray */
    HX_KERNEL_BASELINE, /* vectors that every CPU of this architecture has */
    HX_KERNEL_AVX2,
} hx_kernel;

bool hx_kernel_is_available(hx_kernel kernel);

typedef struct hx_renderer_config {
    int32_t columns, rows;
    int32_t threads; /* counting the caller's */
    hx_kernel kernel;
    int32_t light_cache_patches; /* for each thread; 0 sizes it to the picture */
    bool single_frame; /* lets HX_KERNEL_AUTO skip set-up that one picture would not repay */
    hx_display display;
    bool amortise;   /* 1-bit only: each frame draws a sixth of the playfield over the last */
    bool no_preview; /* a pixel display leaves a frame's cells alone */
    const hx_allocator *allocator;
    int64_t (*clock)(void); /* nanoseconds, for hx_stats alone, on any thread; or NULL */
} hx_renderer_config;

hx_renderer_config hx_renderer_defaults(void);

/* One thread uses a renderer at a time. It may be given one scene after another. */
typedef struct hx_renderer hx_renderer;

hx_status hx_renderer_create(const hx_renderer_config *config, hx_renderer **renderer,
                             hx_error *err);
void hx_renderer_destroy(hx_renderer *renderer);

/* Readies a shot: plays the scene's changes up to its time, places the camera and builds whatever
 * acceleration the view still lacks. Only this step allocates or fails, unless the world is paged.
 * `scene` must last until the next call. */
hx_status hx_renderer_prepare(hx_renderer *renderer, const hx_scene *scene, const hx_shot *shot,
                              hx_error *err);
/* Casts and lights the prepared shot's rays. */
void hx_renderer_trace(hx_renderer *renderer);
/* Turns the last trace into cells, as often as wanted. `frame` has the renderer's size and
 * display. */
void hx_renderer_present(hx_renderer *renderer, const hx_style *style, hx_frame *frame);
/* Fails if some block of a paged world could not be had since the shot was prepared. What was drawn
 * is then false, and the renderer is of no use until it prepares another. */
hx_status hx_renderer_check_reads(hx_renderer *renderer, hx_error *err);
/* Prepare, trace, present and check. On failure `frame` is unchanged or, if the world is paged, may
 * mean nothing. */
hx_status hx_renderer_draw(hx_renderer *renderer, const hx_scene *scene, const hx_shot *shot,
                           const hx_style *style, hx_frame *frame, hx_error *err);
/* A renderer that amortises counts the frames that it draws, from 0. This readies it for frame
 * `wanted` of another sequence, and gives the number of the frame to draw next: drawing on from
 * there gives `wanted` exactly as the whole sequence would. Any other renderer gives `wanted`. */
int64_t hx_renderer_rewind(hx_renderer *renderer, int64_t wanted);

typedef enum hx_phase {
    HX_PHASE_PREPARE,
    HX_PHASE_SECTORS,
    HX_PHASE_WALLS,
    HX_PHASE_COLUMNS,
    HX_PHASE_SPRITES,
    HX_PHASE_COMMANDS,
    HX_PHASE_RASTER,
    HX_PHASE_FLATS,
    HX_PHASE_FILL,
    HX_PHASE_RAYS,
    HX_PHASE_LIGHT,
    HX_PHASE_MARKS,
    HX_PHASE_PRESENT,
    HX_PHASE_COUNT,
} hx_phase;

typedef struct hx_toll {
    bool ran;
    int64_t in, out;
    int64_t dropped; /* wanted, but past a cap */
    int64_t nanoseconds;
} hx_toll;

/* What the frame since the last hx_renderer_prepare took. Only the times differ from run to run. */
typedef struct hx_stats {
    hx_tracer tracer; /* never HX_TRACER_AUTO */
    bool fell_back;   /* on the world's ray query */
    hx_toll phases[HX_PHASE_COUNT];
    int64_t work, work_budget; /* walls tested, crossings and spans; 0 is no budget */
    int32_t degradation;
} hx_stats;

const hx_stats *hx_renderer_stats(const hx_renderer *renderer);

/* Steps a sequence's quality down and up by the work counted. Zero it for frame 0. */
typedef struct hx_governor {
    int32_t degradation; /* for the next shot */
    int32_t calm_frames;
} hx_governor;

hx_governor hx_governor_next(hx_governor governor, const hx_stats *stats);
/* The part of hx_renderer_trace that fills the sample buffer, but for its light. It is enough to
 * count a frame's work. */
void hx_renderer_cast(hx_renderer *renderer);

#endif
