/* Using a scene as a game would: walking in it, finding its rooms and routes, and making one up.
 * All of it is integer arithmetic, and the same on every machine. Lengths are in metres, and
 * objects use their scene's allocator. docs/walker.md gives the rules. */
#ifndef HX_LEVEL_H
#define HX_LEVEL_H

#include "render/hexrender.h"

/* ---- The walker ------------------------------------------------------------------------------ */

enum {
    HX_STEPS_A_SECOND = 10,
    HX_STEP_MICROS = HX_SECOND / HX_STEPS_A_SECOND,
    HX_MOST_HAPPENINGS = 16, /* in a step; loot past that is left for the next */
};

/* What the player tries to do in one step. */
typedef struct hx_intent {
    hx_fixed east_m, north_m; /* each is held to 20 times the body's radius: usually 4 m */
    hx_angle yaw, pitch;      /* where the player looks afterwards */
    bool leave;               /* by the exit that is within reach when the step ends, if one is */
    bool leap; /* in a Doom map: a running jump of up to 14 m, made whole or not at all */
} hx_intent;

typedef enum hx_happening_kind {
    HX_OPENED,     /* a door, by walking into it, which takes the whole step */
    HX_UNLOCKED,   /* the same, with its key */
    HX_LOCKED_OUT, /* a door whose key is not held */
    HX_TOOK,       /* loot */
    HX_KILLED_BY,  /* a lethal actor */
    HX_LEFT_BY,    /* an exit */
} hx_happening_kind;

typedef struct hx_happening {
    hx_happening_kind kind;
    uint32_t index;        /* into the things of the walker's scene, the same at every step */
    const hx_thing *thing; /* as it was then */
} hx_happening;

typedef enum hx_fate { HX_WALKING, HX_DIED, HX_WON } hx_fate;

/* What came of a step. Its pointers last until the walker's next one. */
typedef struct hx_step {
    hx_micros time; /* at its end */
    hx_pose pose;
    hx_fate fate;
    bool blocked;     /* a wall, a shut door or the world's edge cut the move short */
    hx_fixed drop_m;  /* how far below the step's start the body lands, if it is or was falling */
    bool falling;     /* it has not landed, and the next step cannot move sideways */
    bool teleported;  /* which ended the move */
    hx_fixed water_m; /* the depth of the water there */
    int32_t exit;     /* the exit that is within reach, or -1 */
    hx_happening happenings[HX_MOST_HAPPENINGS];
    size_t happening_count;
    hx_change changes[2 + HX_MOST_HAPPENINGS]; /* the same, as a tick at `time` */
    size_t change_count;
} hx_step;

typedef struct hx_walker hx_walker;

/* Puts the player on the ground at or near `start`, which is laid over the scene's own pose. Fails
 * if neither gives a place, or there is no room to stand there: hx_find_start finds a place. */
hx_status hx_walker_create(const hx_scene *scene, hx_pose start, hx_walker **walker, hx_error *err);
void hx_walker_destroy(hx_walker *walker);

/* Moves time on by HX_STEP_MICROS. Once the player has died or won, nothing else happens. After a
 * failure the walker can only be destroyed. */
hx_status hx_walker_step(hx_walker *walker, const hx_intent *intent, hx_error *err);
/* What hx_walker_step would do, without doing it. */
void hx_walker_foresee(const hx_walker *walker, const hx_intent *intent, hx_step *step);
/* The last step, or the start. */
const hx_step *hx_walker_last_step(const hx_walker *walker);
/* The scene as the walker has left it (see hx_scene_derive), to be drawn at any time from the start
 * of the last step on. It lasts until the next step, unless it is retained. */
const hx_scene *hx_walker_scene(const hx_walker *walker);
bool hx_walker_has_key(const hx_walker *walker, const char *lock);

/* A move of at most `stride_m` straight towards `goal`, still looking the same way. It is no move
 * at all once the walker is there. */
hx_intent hx_walker_toward(const hx_walker *walker, hx_vec3 goal, hx_fixed stride_m);

/* ---- Rooms ----------------------------------------------------------------------------------- */

enum {
    HX_MAX_SPOTS = 1 << 23, /* places to stand; see hx_rooms_spacing */
    HX_MAX_LOCKS = 1024,    /* different locks on shut doors */
};

typedef struct hx_room {
    hx_vec3 from, to; /* around its floor */
    hx_vec3 heart;    /* a place to stand in the middle of its widest part */
    int64_t area_m2;  /* in Q16.16 */
    int32_t storey;   /* 0, or one more than the rooms under it */
    bool is_passage;  /* nowhere wider than a doorway usually is */
    bool reachable;
    size_t first_entrance, entrance_count;
    size_t first_subject, subject_count;
} hx_room;

/* One way into a room. A doorway that can be walked both ways is two entrances. */
typedef struct hx_entrance {
    int32_t room;
    int32_t from;   /* the room on the other side; -1 for the player's start */
    int32_t door;   /* an index into the scene's things, or -1 */
    bool is_drop;   /* there is no way back through it */
    bool teleports; /* it is where a teleporter leads */
    hx_vec3 at;     /* the middle of the opening, on the floor */
    hx_fixed width_m;
    hx_pose inside; /* 1 m into the room, or as near that as there is floor, facing in */
} hx_entrance;

typedef enum hx_reach {
    HX_REACHABLE,
    HX_BEHIND_LOCK, /* only through a door whose key cannot be had first */
    HX_CUT_OFF,     /* by walls, heights or gaps */
} hx_reach;

/* Where an actor, loot, exit or door is. Other things are in no room, and cut off. */
typedef struct hx_whereabouts {
    int32_t room; /* -1 if there is no floor near it */
    hx_reach reach;
    int32_t door; /* if it is behind a lock, the first such door on the way; otherwise -1 */
} hx_whereabouts;

/* A level rectangle of one room's floor, for drawing a map. */
typedef struct hx_floor_strip {
    int32_t room;
    hx_fixed west_m, east_m, south_m, north_m, z_m;
} hx_floor_strip;

/* The walkable space of a scene as it starts, cut at doorways. Any number of threads may read it.
 */
typedef struct hx_rooms hx_rooms;

/* Covers all the floor that joins the player or any actor, loot, exit or door; with no player
 * standing anywhere, all the floor that there is. It keeps the scene alive. */
hx_status hx_rooms_find(const hx_scene *scene, hx_rooms **rooms, hx_error *err);
void hx_rooms_destroy(hx_rooms *rooms);

const hx_room *hx_rooms_list(const hx_rooms *rooms, size_t *count);
/* In order of room. */
const hx_entrance *hx_rooms_entrances(const hx_rooms *rooms, size_t *count);
/* Indices of the actors, loot and exits that are in a room, in order of room. */
const uint32_t *hx_rooms_subjects(const hx_rooms *rooms, size_t *count);
/* One for each of the scene's things. */
const hx_whereabouts *hx_rooms_whereabouts(const hx_rooms *rooms, size_t *count);
/* They cover every room's floor, and do not overlap at one height. */
const hx_floor_strip *hx_rooms_map(const hx_rooms *rooms, size_t *count);

/* The player's pose on the ground or, failing that, the heart of the lowest large room. It gives
 * nothing if there are no rooms. */
hx_pose hx_rooms_start(const hx_rooms *rooms);
/* The same, with only as much of the work of finding rooms as that takes. */
hx_status hx_find_start(const hx_scene *scene, hx_pose *start, hx_error *err);
/* The room whose floor is at, under or close beside a place; -1 if there is none. */
int32_t hx_rooms_room_at(const hx_rooms *rooms, hx_vec3 at);
/* How far apart the places are at which the floor was tried: a voxel, or about 0.2 m if more. */
hx_fixed hx_rooms_spacing(const hx_rooms *rooms);

/* ---- Doom maps ------------------------------------------------------------------------------- */

enum { HX_BRIGHTEST_DOOM_LIGHT = 255 };

/* An imported sector world. Its player also jumps gaps at a run, and has Doom's reach. */
bool hx_plays_like_doom(const hx_scene *scene);
/* A sector's light level, from the light that its map stores; and the way back. */
hx_fixed hx_doom_light(int32_t stored);
int32_t hx_doom_light_of(hx_fixed level);

/* ---- Routes ---------------------------------------------------------------------------------- */

typedef struct hx_journey {
    hx_vec3 from, to;
    /* Its keys, and the doors that it has opened, decide which doors can be passed; a secret one
     * cannot be until it is open. With NULL, all can. */
    const hx_walker *walker;
    const hx_vec3 *dangers; /* places to keep out of a lethal actor's reach of */
    size_t danger_count;
    const bool *known_rooms; /* for each room, whether the route may use it; NULL for all */
    bool square;             /* only north, east, south and west */
    bool for_loot;           /* which in a Doom map is taken from farther off */
} hx_journey;

typedef struct hx_route {
    /* Walk straight to each in turn. The last is at `to`, or has what is there within reach. There
     * are none if there is no way. */
    hx_vec3 *points;
    size_t count;
    hx_fixed length_m; /* on the level; saturates */
    /* The points stop early at the first teleporter or leap: ask again from where it leads. */
    bool teleports; /* the last point is in a teleporter */
    bool leaps;     /* the last point takes one step, with `leap` */
    hx_vec3 end;    /* of the whole way */
    const hx_allocator *allocator;
} hx_route;

/* Finds the shortest way, with a leap only where no walk will do. Finding none is no failure. */
hx_status hx_rooms_route(const hx_rooms *rooms, const hx_journey *journey, hx_route *route,
                         hx_error *err);
void hx_route_release(hx_route *route);

/* ---- Generated dungeons ---------------------------------------------------------------------- */

enum { HX_FEWEST_ROOMS = 4, HX_USUAL_ROOMS = 12, HX_MOST_ROOMS = 10000 };

/* A snapshot in YAML, for hx_read_scene. docs/generate.md says what every one holds. */
typedef struct hx_dungeon {
    char *text; /* terminated, and ending in a newline, so that more keys can be appended */
    size_t size;
    const hx_allocator *allocator;
} hx_dungeon;

/* `rooms` does not count the corridors between them. */
hx_status hx_generate(const hx_allocator *allocator, uint32_t seed, int32_t rooms,
                      hx_dungeon *dungeon, hx_error *err);
void hx_dungeon_release(hx_dungeon *dungeon);

#endif
