/* The portal tracer, for sector worlds. Its stages, in order:
 *
 *   clip.c      follows each column through the sectors' openings, front to back, and cuts it into
 *               spans. A sector is visible if a column is still open when it gets there.
 *   walls.c     filters a sector's walls when it is first seen.
 *   commands.c  applies the budget, packs the commands by material and hands their spans to the
 *               rows where they start: walls first, then floors and ceilings.
 *   fill_lanes.c writes the samples.
 *
 * It finds the surfaces that hx_sector_look does. */
#ifndef HX_TRACER_PORTAL_PORTAL_H
#define HX_TRACER_PORTAL_PORTAL_H

#include "render/query/sector_ray.h"
#include "render/tracer/band.h"

enum { HX_MOST_PIECES = 6, HX_NO_COMMAND = 0, HX_NO_SPAN = 0 };

typedef struct hx_seen_sector {
    int32_t index; /* in the map */
    hx_fixed floor, ceiling, nearest;
    bool sky, dropped;
    uint32_t floor_command, ceiling_command;
    /* Its part of `wall_keys`. From `first` to `active` are the walls that `column` crosses,
     * nearest first, of which it has passed those before `next`; from `waiting` to `end`, those to
     * its right. */
    uint32_t first, next, active, waiting, end;
    int32_t column;
} hx_seen_sector;

typedef enum hx_piece_kind {
    HX_PIECE_OPEN,
    HX_PIECE_LAYER,
    HX_PIECE_SOLID,
    HX_PIECE_SKY
} hx_piece_kind;

/* The heights of a wall that show one thing. */
typedef struct hx_piece {
    hx_fixed bottom;
    uint32_t command;
    hx_material_id material;
    uint8_t part, kind; /* hx_sector_part, hx_piece_kind */
} hx_piece;

/* A line's side that has passed the filters. */
typedef struct hx_seen_wall {
    const hx_wall *line;
    int64_t offset; /* the eye's, as from hx_wall_offset */
    uint32_t side;
    int32_t beyond; /* the sector on its other side */
    hx_fixed nearest;
    uint32_t sector; /* among those seen */
    int16_t end_column;
    bool dropped;
    uint8_t piece_count; /* from the top down; 0 until a column reaches it */
    hx_piece pieces[HX_MOST_PIECES];
} hx_seen_wall;

/* Draws a piece of a wall, a floor or a ceiling. The first command draws nothing. */
typedef struct hx_command {
    hx_sector_hit hit;     /* its time is the nearest of its spans' */
    uint32_t sector, wall; /* among those seen; a floor or a ceiling has no wall */
    uint32_t spans;
    bool is_layer;
    /* Once it is packed: the surface at height 0, and on a wall at the line's `from`. */
    hx_sector_surface surface;
} hx_command;

typedef struct hx_span {
    uint32_t next, command;
    hx_fixed time; /* of a wall */
    int16_t x, top, bottom, layer;
} hx_span;

typedef struct hx_portal {
    /* Sized so that no view of the map can overflow them. */
    HX_ARRAY(uint32_t) places; /* of each of the map's sectors among those seen, if it is there */
    HX_ARRAY(hx_seen_sector) sectors;
    HX_ARRAY(hx_seen_wall) walls;
    HX_ARRAY(uint64_t) wall_keys, order;
    HX_ARRAY(hx_command) commands;
    HX_ARRAY(hx_span) spans;      /* the first is not used */
    HX_ARRAY(uint32_t) row_spans; /* for each band, those that start in each row; then its layers */

    hx_space space;
    const hx_view *view;
    int32_t eye_sector;
    int32_t least_layer_width; /* in columns; narrower see-through middles are left out */
    hx_fixed eye[2];
    hx_fixed directions[HX_MAX_COLUMNS][2];
    hx_fixed rises[HX_MOST_SAMPLE_ROWS];
    int64_t tested_walls, crossings;
} hx_portal;

/* Makes room for an upright view whose eye is in the open. Zero `portal` to start. */
bool hx_portal_aim(hx_portal *portal, const hx_allocator *allocator, const hx_space *space,
                   const hx_view *view);
void hx_portal_release(hx_portal *portal, const hx_allocator *allocator);

void hx_portal_clip(hx_portal *portal, hx_fixed *column_depths, hx_stopwatch *watch);
/* Drops the farthest sectors and walls past the budget's caps. */
void hx_portal_cap(hx_portal *portal, const hx_budget *budget, hx_stopwatch *watch);
bool hx_portal_has_dropped(const hx_portal *portal, int32_t sector);
/* The sprites are commands too. Their keys are in order, and each has its depth above 32 other
 * bits. Gives how many of them are kept. */
size_t hx_portal_command(hx_portal *portal, const hx_budget *budget, const uint64_t *sprites,
                         size_t sprite_count, hx_stopwatch *watch);

typedef void hx_portal_fill(const hx_portal *portal, const hx_band *band);
hx_portal_fill hx_portal_fill_baseline, hx_portal_fill_avx2;

static inline uint32_t *hx_portal_band_spans(const hx_portal *portal, int32_t x)
{
    return &portal->row_spans.items[(ptrdiff_t)(x / HX_BAND_WIDTH) * (portal->view->height + 1)];
}

#endif
