/* Following each column through the sectors, front to back. What is still open of it is a window
 * of rows or, behind a sign that hangs in an opening, several. */
#include "render/base/sort.h"
#include "render/query/crossings.h"
#include "render/tracer/portal/walls.h"

enum { MOST_WINDOWS = HX_MOST_SAMPLE_ROWS / 2 + 1 };

typedef struct window {
    int32_t top, bottom; /* `bottom` is excluded */
} window;

typedef struct clipper {
    hx_portal *portal;
    hx_stopwatch *watch;
    hx_fixed eye_z, far;
    int32_t rising_rows, rows_a_slope;
    /* The column in hand, which is in `sector` from `entry` to `time`. */
    int32_t x;
    hx_seen_sector *sector;
    hx_fixed entry, time;
    window windows[2]
                  [MOST_WINDOWS]; /* those that come to a wall, and those that pass it, in turn */
    window *kept;                 /* the end of the windows that go on from there */
    bool has_layers;
    uint8_t layer_counts[HX_MOST_SAMPLE_ROWS];
} clipper;

/* The first row of a window that is under a height, at the clipper's time. Perspective finds it to
 * within a row or so, and the rows' own rises settle it. */
static inline int32_t first_under(const clipper *work, window rows, hx_fixed height)
{
    const hx_fixed *rises = work->portal->rises;
    const int64_t time = hx_max(work->time, 1), climb = (int64_t)height - work->eye_z;
    const int64_t least = climb * HX_ONE;
    if (rises[rows.top] * time < least) {
        return rows.top;
    }
    if (rises[rows.bottom - 1] * time >= least) {
        return rows.bottom;
    }
    int32_t y = hx_clamp_wide(work->rising_rows - climb * work->rows_a_slope / time - (climb > 0),
                              rows.top, rows.bottom - 1);
    y += rises[y] * time >= least;
    while (rises[y] * time >= least) {
        y++;
    }
    while (rises[y - 1] * time < least) {
        y--;
    }
    return y;
}

static inline void add_span(const clipper *work, uint32_t index, window rows, hx_fixed time,
                            int32_t layer)
{
    hx_portal *portal = work->portal;
    hx_command *command = &portal->commands.items[index];
    portal->spans.items[portal->spans.count] =
        (hx_span){command->spans,       index,         time, (int16_t)work->x, (int16_t)rows.top,
                  (int16_t)rows.bottom, (int16_t)layer};
    command->spans = (uint32_t)portal->spans.count++;
    command->hit.time = hx_min(command->hit.time, time);
}

static uint32_t add_command(const clipper *work, hx_command command)
{
    hx_portal *portal = work->portal;
    command.hit.time = work->far;
    command.hit.sector = work->sector->index;
    command.sector = (uint32_t)(work->sector - portal->sectors.items);
    portal->commands.items[portal->commands.count] = command;
    return (uint32_t)portal->commands.count++;
}

static inline void add_flat(const clipper *work, hx_sector_part part, window rows)
{
    hx_seen_sector *sector = work->sector;
    uint32_t *command = part == HX_PART_FLOOR ? &sector->floor_command : &sector->ceiling_command;
    if (*command == HX_NO_COMMAND) {
        const hx_sector *given = &work->portal->space.world->map->plan.sectors[sector->index];
        const hx_material_id material =
            part == HX_PART_FLOOR ? given->floor_material : given->ceiling_material;
        *command = add_command(work, (hx_command){.hit = {.part = part, .material = material}});
    }
    add_span(work, *command, rows, work->entry, 0);
}

/* What is left of a window once the sector's floor and ceiling have had their rows. */
static inline window shed_flats(const clipper *work, window rows)
{
    const hx_seen_sector *sector = work->sector;
    const int32_t top = sector->sky ? rows.top : first_under(work, rows, sector->ceiling);
    const int32_t bottom = hx_max(first_under(work, rows, sector->floor), top);
    if (top > rows.top) {
        add_flat(work, HX_PART_CEILING, (window){rows.top, top});
    }
    if (bottom < rows.bottom) {
        add_flat(work, HX_PART_FLOOR, (window){bottom, rows.bottom});
    }
    return (window){top, bottom};
}

static inline uint32_t command_for(const clipper *work, const hx_seen_wall *wall, hx_piece *piece)
{
    if (piece->command == HX_NO_COMMAND) {
        const hx_sector_hit hit = {
            .part = (hx_sector_part)piece->part, .side = wall->side, .material = piece->material};
        piece->command =
            add_command(work, (hx_command){.hit = hit,
                                           .wall = (uint32_t)(wall - work->portal->walls.items),
                                           .is_layer = piece->kind == HX_PIECE_LAYER});
    }
    return piece->command;
}

/* Each row takes it as its next layer, if it has room. */
static void add_layer(clipper *work, const hx_seen_wall *wall, hx_piece *piece, window rows)
{
    work->has_layers = true;
    for (int32_t top = rows.top, end = top; top < rows.bottom; top = end) {
        const uint8_t layer = work->layer_counts[top];
        for (; end < rows.bottom && work->layer_counts[end] == layer; end++) {
            work->layer_counts[end] = (uint8_t)hx_min(layer + 1, HX_MAX_LAYERS);
        }
        if (layer < HX_MAX_LAYERS) {
            add_span(work, command_for(work, wall, piece), (window){top, end}, work->time, layer);
        }
    }
}

static inline void pass_wall(clipper *work, hx_seen_wall *wall, window rows)
{
    bool is_open_above = false;
    for (hx_piece *piece = wall->pieces; rows.top < rows.bottom; piece++) {
        const bool is_last = piece == &wall->pieces[wall->piece_count - 1];
        const window part = {rows.top,
                             is_last ? rows.bottom : first_under(work, rows, piece->bottom)};
        if (part.top == part.bottom) {
            continue;
        }
        rows.top = part.bottom;
        if (piece->kind >= HX_PIECE_SOLID) {
            add_span(work,
                     piece->kind == HX_PIECE_SKY ? HX_NO_COMMAND : command_for(work, wall, piece),
                     part, work->time, 0);
            is_open_above = false;
            continue;
        }
        if (piece->kind == HX_PIECE_LAYER) {
            add_layer(work, wall, piece, part);
        }
        if (is_open_above) {
            work->kept[-1].bottom = part.bottom;
        } else {
            *work->kept++ = part;
        }
        is_open_above = true;
    }
}

/* Brings a sector's active walls up to the column. They are mostly in order from the last one. */
static inline void line_up_walls(const clipper *work, hx_seen_sector *sector)
{
    const hx_portal *portal = work->portal;
    uint64_t *keys = portal->wall_keys.items;
    uint32_t end = sector->active, kept = sector->first;
    while (sector->waiting < sector->end &&
           keys[sector->waiting] >> HX_KEY_COLUMN_SHIFT <= (uint64_t)work->x) {
        keys[end++] = keys[sector->waiting++];
    }
    for (uint32_t i = sector->first; i < end; i++) {
        const uint64_t index = keys[i] & HX_KEY_WALL_MASK;
        const hx_seen_wall *wall = &portal->walls.items[index];
        if (wall->end_column > work->x) {
            const int64_t time =
                hx_wall_time(wall->line, wall->offset, portal->eye, portal->directions[work->x]);
            keys[kept++] = (uint64_t)hx_clamp_wide(time, 0, work->far) << HX_KEY_TIME_SHIFT | index;
        }
    }
    hx_sort_keys(&keys[sector->first], kept - sector->first);
    sector->active = kept;
    sector->next = sector->first;
    sector->column = work->x;
}

/* Enters a sector at the clipper's time, and goes on to its next wall: NULL if none is in reach. */
static inline hx_seen_wall *cross_sector(clipper *work, int32_t index)
{
    hx_portal *portal = work->portal;
    const size_t place = hx_portal_place_of(portal, index);
    if (place == portal->sectors.count) {
        hx_stopwatch_lap(work->watch, HX_PHASE_COLUMNS, (hx_toll){0});
        hx_portal_open_sector(portal, index, work->x);
        hx_stopwatch_lap(work->watch, HX_PHASE_WALLS, (hx_toll){0});
    }
    hx_seen_sector *sector = work->sector = &portal->sectors.items[place];
    work->entry = work->time;
    sector->nearest = hx_min(sector->nearest, work->entry);
    if (sector->column != work->x) {
        line_up_walls(work, sector);
    }
    while (sector->next < sector->active) {
        const uint64_t key = portal->wall_keys.items[sector->next++];
        const hx_fixed time = (hx_fixed)(key >> HX_KEY_TIME_SHIFT);
        if (time + HX_CROSSING_TIE >= work->entry) {
            work->time = hx_max(time, work->entry);
            return time < work->far ? &portal->walls.items[key & HX_KEY_WALL_MASK] : NULL;
        }
    }
    work->time = work->far;
    return NULL;
}

/* Gives the depth at which the column closes. The sky over a wall hides what is beyond it. */
static hx_fixed clip_column(clipper *work)
{
    hx_portal *portal = work->portal;
    window(*windows)[MOST_WINDOWS] = work->windows;
    windows[0][0] = (window){0, portal->view->height};
    work->kept = &windows[0][1];
    work->time = 0;
    for (int32_t sector = portal->eye_sector, turn = 0; work->kept != windows[turn]; turn ^= 1) {
        hx_seen_wall *wall = cross_sector(work, sector);
        const window *const end = work->kept;
        work->kept = windows[turn ^ 1];
        if (wall != NULL) {
            if (wall->piece_count == 0) {
                hx_portal_cut_wall(portal, wall, work->x);
            }
            sector = wall->beyond;
            portal->crossings++;
        }
        for (const window *open = windows[turn]; open < end; open++) {
            const window rows = shed_flats(work, *open);
            if (wall != NULL) {
                pass_wall(work, wall, rows);
            } else if (rows.top < rows.bottom) {
                add_span(work, HX_NO_COMMAND, rows, work->far, 0);
            }
        }
    }
    if (work->has_layers) {
        memset(work->layer_counts, 0, (size_t)portal->view->height);
        work->has_layers = false;
    }
    return work->time;
}

void hx_portal_clip(hx_portal *portal, hx_fixed *column_depths, hx_stopwatch *watch)
{
    const hx_view *view = portal->view;
    clipper work = {.portal = portal,
                    .watch = watch,
                    .eye_z = view->centre.origin.z,
                    .far = view->far,
                    .rows_a_slope = hx_band_rows_a_slope(view)};
    for (int axis = 0; axis < 2; axis++) {
        portal->eye[axis] = view->centre.origin.axis[axis] | 1;
        for (int32_t x = 0; x < view->width; x++) {
            portal->directions[x][axis] = hx_view_direction(view, x, 0, axis);
        }
    }
    for (int32_t y = 0; y < view->height; y++) {
        portal->rises[y] = hx_view_direction(view, 0, y, 2);
        work.rising_rows += portal->rises[y] >= 0;
    }
    portal->sectors.count = portal->walls.count = 0;
    portal->tested_walls = portal->crossings = 0;
    portal->commands.items[HX_NO_COMMAND] =
        (hx_command){.hit.sector = HX_NO_SECTOR, .surface.identity = HX_NO_SURFACE};
    portal->commands.count = portal->spans.count = 1;
    for (work.x = 0; work.x < view->width; work.x++) {
        column_depths[work.x] = clip_column(&work);
    }
    hx_stopwatch_lap(watch, HX_PHASE_COLUMNS,
                     (hx_toll){.in = portal->crossings, .out = (int64_t)portal->spans.count - 1});
}
