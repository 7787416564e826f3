#include "render/tracer/portal/walls.h"

#include "render/base/sort.h"

/* A corner, from the eye. */
typedef struct corner {
    int64_t x, y;
} corner;

static corner corner_at(const hx_portal *portal, const hx_fixed point[2])
{
    return (corner){(int64_t)point[0] - portal->eye[0], (int64_t)point[1] - portal->eye[1]};
}

/* Positive if the corner is left of a column's ray. It is exact, so walls that share a corner share
 * out the columns with none left over. A tie goes as if the eye were a hair to the west, which is
 * how hx_sector_at places an eye that is on a line. */
static int64_t leftness(const hx_portal *portal, corner point, int32_t column)
{
    const hx_fixed *direction = portal->directions[column];
    return direction[0] * point.y - direction[1] * point.x + (direction[1] < 0);
}

/* The first column that has the corner on its left. `first` has not, and the last one has. */
static int32_t column_past(const hx_portal *portal, corner point, int32_t first)
{
    const int32_t last = portal->view->width - 1;
    const int64_t before = -leftness(portal, point, first);
    int32_t column =
        first + 1 + (int32_t)(before * (last - first) / (before + leftness(portal, point, last)));
    while (leftness(portal, point, column) <= 0) {
        column++;
    }
    while (leftness(portal, point, column - 1) > 0) {
        column--;
    }
    return column;
}

static int64_t depth_of(const hx_portal *portal, corner point)
{
    const hx_vec3 axis = portal->view->centre.direction;
    return (point.x * axis.x + point.y * axis.y) >> 16;
}

static void filter(hx_portal *portal, uint32_t side, int32_t first)
{
    const hx_wall *line = &portal->space.world->map->walls[side / 2];
    const bool is_back = side % 2 == HX_BACK;
    const corner left = corner_at(portal, is_back ? line->to : line->from);
    const corner right = corner_at(portal, is_back ? line->from : line->to);
    /* Its back is to the eye. Ties go as in `leftness`. */
    if (left.x * right.y + (right.y >= left.y) > left.y * right.x) {
        return;
    }
    const int64_t depths[2] = {depth_of(portal, left), depth_of(portal, right)};
    const int64_t nearest = depths[depths[1] < depths[0]];
    /* On a lattice the view's axis leans a little, so the far plane is given room. */
    if ((depths[0] < 0 && depths[1] < 0) || nearest - nearest / 8 > portal->view->far) {
        return;
    }
    const int32_t last = portal->view->width - 1;
    const bool starts_early = leftness(portal, left, first) > 0;
    const bool ends_late = leftness(portal, right, last) <= 0;
    if ((!starts_early && leftness(portal, left, last) <= 0) ||
        (!ends_late && leftness(portal, right, first) > 0)) {
        return;
    }
    const int32_t start = starts_early ? first : column_past(portal, left, first);
    const int32_t end = ends_late ? last + 1 : column_past(portal, right, first);
    if (start >= end) {
        return;
    }
    const size_t index = portal->walls.count++;
    hx_seen_wall *wall = &portal->walls.items[index];
    wall->line = line;
    wall->offset = hx_wall_offset(line, portal->eye[0], portal->eye[1]);
    wall->side = side;
    wall->beyond = line->sectors[!is_back];
    wall->nearest = hx_clamp_wide(nearest, 0, portal->view->far);
    wall->sector = (uint32_t)portal->sectors.count;
    wall->end_column = (int16_t)end;
    wall->dropped = false;
    wall->piece_count = 0;
    portal->wall_keys.items[index] = (uint64_t)start << HX_KEY_COLUMN_SHIFT |
                                     (uint64_t)wall->nearest << HX_KEY_TIME_SHIFT | index;
}

void hx_portal_open_sector(hx_portal *portal, int32_t sector, int32_t column)
{
    const hx_sector_map *map = portal->space.world->map;
    const hx_area *area = &map->areas[sector];
    const uint32_t first = (uint32_t)portal->walls.count;
    for (uint32_t i = area->first_side; i < area->end_side; i++) {
        filter(portal, map->sides[i], column);
    }
    portal->tested_walls += area->end_side - area->first_side;
    hx_sort_keys(&portal->wall_keys.items[first], portal->walls.count - first);
    portal->places.items[sector] = (uint32_t)portal->sectors.count;
    portal->sectors.items[portal->sectors.count++] =
        (hx_seen_sector){.index = sector,
                         .floor = area->floor,
                         .ceiling = area->ceiling,
                         .nearest = INT32_MAX,
                         .sky = map->plan.sectors[sector].sky,
                         .first = first,
                         .active = first,
                         .waiting = first,
                         .end = (uint32_t)portal->walls.count,
                         .column = -1};
}

static hx_piece piece_at(const hx_portal *portal, const hx_seen_wall *wall, hx_fixed bottom,
                         bool is_narrow)
{
    const hx_sector_hit hit = hx_side_at_height(portal->space.world, wall->side, bottom);
    const hx_material *material = &portal->space.materials[hit.material];
    hx_piece_kind kind = hit.part == HX_PART_SKY ? HX_PIECE_SKY : HX_PIECE_SOLID;
    if (hit.part == HX_PART_NONE || (hit.part == HX_PART_MIDDLE && wall->beyond != HX_NO_SECTOR &&
                                     (material->blocks & HX_BLOCKS_SIGHT) == 0)) {
        kind = hx_material_is_layer(material) && !is_narrow ? HX_PIECE_LAYER : HX_PIECE_OPEN;
    }
    return (hx_piece){bottom, HX_NO_COMMAND, hit.material, (uint8_t)hit.part, (uint8_t)kind};
}

/* Where what a side shows may change. Gives how many heights there are. */
static size_t list_heights(const hx_portal *portal, const hx_seen_wall *wall, hx_fixed *heights)
{
    const hx_world *world = portal->space.world;
    size_t count = 0;
    heights[count++] = portal->sectors.items[wall->sector].ceiling;
    if (wall->beyond == HX_NO_SECTOR) {
        return count;
    }
    heights[count++] = world->map->areas[wall->beyond].floor;
    heights[count++] = world->map->areas[wall->beyond].ceiling;
    const hx_line_side *side = &world->map->plan.lines[wall->side / 2].sides[wall->side % 2];
    if (side->middle != HX_AIR && side->middle_height_m > 0) {
        const hx_sector_hit middle = {.part = HX_PART_MIDDLE, .side = wall->side};
        const hx_fixed top = hx_sector_surface_of(world, (hx_ray){0}, &middle).v;
        heights[count++] = top + 1;
        heights[count++] = hx_difference(top + 1, hx_sector_voxels(side->middle_height_m));
    }
    return count;
}

void hx_portal_cut_wall(const hx_portal *portal, hx_seen_wall *wall, int32_t column)
{
    const hx_seen_sector *sector = &portal->sectors.items[wall->sector];
    const bool is_narrow = wall->end_column - column < portal->least_layer_width;
    hx_fixed heights[HX_MOST_PIECES - 1];
    const size_t count = list_heights(portal, wall, heights);
    hx_fixed top = sector->sky ? INT32_MAX : sector->ceiling;
    do {
        hx_fixed bottom = sector->floor;
        for (size_t i = 0; i < count; i++) {
            bottom = heights[i] < top ? hx_max(bottom, heights[i]) : bottom;
        }
        const hx_piece piece = piece_at(portal, wall, bottom, is_narrow);
        const hx_piece *above = wall->piece_count > 0 ? &wall->pieces[wall->piece_count - 1] : NULL;
        if (above == NULL || above->part != piece.part) {
            wall->piece_count++;
        }
        wall->pieces[wall->piece_count - 1] = piece;
        top = bottom;
    } while (top > sector->floor);
}
