/* The walkable space: spots on a square lattice, any number to a column, and the moves between
 * them with every door open. Everything here is in voxels. */
#ifndef HX_LEVEL_ROOMS_FLOOR_H
#define HX_LEVEL_ROOMS_FLOOR_H

#include "render/level.h"
#include "render/level/walk/body.h"
#include "render/scene/moment.h"

/* The low bit is the axis, and the high bit turns it round. */
typedef enum hx_heading {
    HX_TO_EAST,
    HX_TO_NORTH,
    HX_TO_WEST,
    HX_TO_SOUTH,
    HX_HEADINGS
} hx_heading;

/* What a body finds at a spot. Most spots share theirs with many others. */
typedef struct hx_spot_ground {
    hx_fixed z; /* of the feet */
    hx_footing footing;
    int32_t door; /* the thing whose leaf the body would be in, or -1 */
} hx_spot_ground;

/* A large level has millions of these. */
typedef struct hx_spot {
    int16_t x, y; /* its column */
    int32_t room;
    uint8_t moves[HX_HEADINGS]; /* to which spot of the next column, from 1; 0 for no move */
    uint8_t place;              /* in its column, from 0, in the order that they were found */
    uint8_t breadth;            /* in spots: the side of the largest open square that it is in */
    unsigned ground : 23;
    /* A bit for each heading: the move can be walked back, and then also passes no door. */
    unsigned links : 4, open_links : 4;
    unsigned is_threshold : 1; /* in a doorway or a niche, and not in the room proper */
} hx_spot;

/* A column of several spots is a head and a tier for each, with room up to a power of two. Its
 * tiers hold two lists side by side, so that neither a move nor a height needs a scan. */
typedef struct hx_tier {
    unsigned spot : 24;     /* by place; in the head, how many there are */
    unsigned by_height : 8; /* places, from the lowest up */
    hx_fixed floor;         /* of those */
} hx_tier;

/* A move by teleporter, or a jump. */
typedef struct hx_leap {
    int32_t from, to;
    bool teleports;
} hx_leap;

enum { HX_TILE_SHIFT = 4, HX_TILE_SIDE = 1 << HX_TILE_SHIFT, HX_RECENT_GROUND_BITS = 10 };

typedef struct hx_floor {
    const hx_scene *scene;
    const hx_allocator *allocator;
    hx_moment as_given;
    hx_space opened;     /* with every door open; it points to one of the next two */
    hx_material *airy;   /* the scene's materials, with air for the leaves of doors */
    hx_moment unblocked; /* the scene with no doors */
    hx_body body;
    int32_t pitch;     /* whole voxels from one column to the next */
    int32_t footprint; /* whole voxels that a body needs */
    hx_fixed origin[2];
    int32_t size[2];
    /* For squares of columns, made as needed. Each column has 0 if it is empty, one more than its
     * only spot, or minus the index of its first tier. */
    int32_t **tiles;
    int32_t tiles_across;
    size_t tile_count;
    HX_ARRAY(hx_spot) spots;
    HX_ARRAY(hx_tier) tiers;
    HX_ARRAY(hx_spot_ground) grounds;
    uint32_t recent_grounds[1 << HX_RECENT_GROUND_BITS]; /* by their hash */
    HX_ARRAY(hx_leap) leaps;
    int32_t start; /* the player's spot, or -1 */
    hx_vec3 start_feet;
} hx_floor;

/* Zero the floor to start, and release it whatever happens. */
hx_status hx_floor_survey(hx_floor *floor, const hx_scene *scene, hx_error *err);
void hx_floor_release(hx_floor *floor);

/* For the survey. Adding a spot finds the one that the column already has on that floor. */
hx_status hx_floor_lay_lattice(hx_floor *floor, hx_error *err);
hx_status hx_floor_add(hx_floor *floor, int32_t x, int32_t y, const hx_stand *stand, int32_t *index,
                       hx_error *err);
hx_status hx_floor_set_ground(hx_floor *floor, int32_t spot, hx_spot_ground ground, hx_error *err);
/* Once all moves and doors are known. */
void hx_floor_find_links(hx_floor *floor);
hx_status hx_floor_find_leaps(hx_floor *floor, hx_error *err);
/* In a sector world: as high as a lift can carry a body at that spot. */
hx_fixed hx_floor_highest_feet(const hx_floor *floor, int32_t spot);
/* Sets `opened`. */
hx_status hx_floor_open_doors(hx_floor *floor, hx_error *err);
/* The highest spot of a column whose floor is no higher than `z`, or -1. */
int32_t hx_floor_below(const hx_floor *floor, int32_t x, int32_t y, hx_fixed z);
/* The next spot down its column, or -1. */
int32_t hx_floor_beneath(const hx_floor *floor, int32_t spot);
/* The spot of a column, if one is known, in whose open space a body with its feet at `z` is. */
int32_t hx_floor_known(const hx_floor *floor, int32_t x, int32_t y, hx_fixed z);
hx_vec3 hx_floor_centre(const hx_floor *floor, int32_t x, int32_t y, hx_fixed z);

/* Where a thing is at the start, or else where it first appears. */
hx_presence hx_floor_thing(const hx_floor *floor, size_t thing);
hx_stand hx_floor_stand(const hx_floor *floor, int32_t spot);
/* The spot of the column at `feet` that is about as high as they are, or -1. */
int32_t hx_floor_under(const hx_floor *floor, hx_vec3 feet);
/* The spot that is at, under or close beside a place, or -1. */
int32_t hx_floor_nearest(const hx_floor *floor, hx_vec3 at);
/* Whether loot or an exit at `at` can be touched from a spot, and where in it the body must be. */
bool hx_floor_reaches(const hx_floor *floor, int32_t spot, hx_vec3 at, hx_vec3 *feet);

/* The spots of some columns: for (hx_spot_scan scan = hx_floor_around(...); hx_floor_scan(&scan);)
 */
typedef struct hx_spot_scan {
    const hx_floor *floor;
    int32_t west, east, north, x, y;
    int32_t spot;
} hx_spot_scan;

/* Every column that has some part within `range` of `at` along both axes. */
hx_spot_scan hx_floor_around(const hx_floor *floor, hx_vec3 at, hx_fixed range);
bool hx_floor_scan(hx_spot_scan *scan);
/* Scans the columns themselves, whether they have spots or not. */
bool hx_floor_next_column(hx_spot_scan *scan);

/* `thing` may be NULL. */
static inline bool hx_is_placed_in_rooms(const hx_thing *thing)
{
    return thing != NULL && (thing->kind == HX_THING_ACTOR || thing->kind == HX_THING_LOOT ||
                             thing->kind == HX_THING_EXIT || thing->kind == HX_THING_DOOR);
}

static inline hx_space hx_floor_space(const hx_floor *floor)
{
    return floor->opened;
}

static inline hx_heading hx_heading_back(hx_heading heading)
{
    return (hx_heading)(heading ^ 2);
}

/* How a move changes x (axis 0) or y (axis 1). */
static inline int32_t hx_heading_step(hx_heading heading, int axis)
{
    return (int)(heading & 1) != axis ? 0 : 1 - (int32_t)(heading & 2);
}

static inline const hx_spot_ground *hx_floor_ground(const hx_floor *floor, int32_t spot)
{
    return &floor->grounds.items[floor->spots.items[spot].ground];
}

static inline hx_fixed hx_floor_z(const hx_floor *floor, int32_t spot)
{
    return hx_floor_ground(floor, spot)->z;
}

static inline int32_t hx_floor_door(const hx_floor *floor, int32_t spot)
{
    return hx_floor_ground(floor, spot)->door;
}

static inline int32_t **hx_floor_tile(const hx_floor *floor, int32_t x, int32_t y)
{
    return &floor->tiles[(x >> HX_TILE_SHIFT) + (y >> HX_TILE_SHIFT) * floor->tiles_across];
}

static inline int32_t hx_place_in_tile(int32_t x, int32_t y)
{
    return (x & (HX_TILE_SIDE - 1)) + (y & (HX_TILE_SIDE - 1)) * HX_TILE_SIDE;
}

/* For a column that has a spot at that place. */
static inline int32_t hx_floor_spot_at(const hx_floor *floor, int32_t x, int32_t y, int32_t place)
{
    const int32_t column = (*hx_floor_tile(floor, x, y))[hx_place_in_tile(x, y)];
    return column > 0 ? column - 1 : (int32_t)floor->tiers.items[place - column].spot;
}

/* Where a move leads, or -1. */
static inline int32_t hx_floor_next(const hx_floor *floor, int32_t spot, hx_heading heading)
{
    const hx_spot *from = &floor->spots.items[spot];
    if (from->moves[heading] == 0) {
        return -1;
    }
    const int32_t x = from->x + hx_heading_step(heading, 0);
    const int32_t y = from->y + hx_heading_step(heading, 1);
    return hx_floor_spot_at(floor, x, y, from->moves[heading] - 1);
}

/* The same, if it can be walked back. */
static inline int32_t hx_floor_link(const hx_floor *floor, int32_t spot, hx_heading heading)
{
    return (floor->spots.items[spot].links >> heading & 1) != 0
               ? hx_floor_next(floor, spot, heading)
               : -1;
}

/* The whole spots in a length that is given for a body of the usual height; at least 1. */
int32_t hx_floor_spots_in(const hx_floor *floor, hx_fixed usual_metres);

#endif
