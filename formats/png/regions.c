#include "formats/png/regions.h"

#include "render/base/error.h"
#include "render/base/fixed.h"
#include "render/base/memory.h"

enum { TILE = 16 };

hx_status hx_region_map_start(hx_region_map *map, hx_picture_size size, hx_error *err)
{
    map->columns = (size.width + TILE - 1) / TILE;
    map->rows = (size.height + TILE - 1) / TILE;
    const size_t count = (size_t)map->columns * (size_t)map->rows;
    map->tiles = hx_allocate(NULL, count, sizeof *map->tiles);
    map->pending = hx_allocate(NULL, count, sizeof *map->pending);
    return map->tiles != NULL && map->pending != NULL ? HX_OK : hx_fail_memory(err);
}

void hx_region_map_release(hx_region_map *map)
{
    hx_release(NULL, map->tiles);
    hx_release(NULL, map->pending);
}

static void join(hx_pixel_region *whole, hx_pixel_region part)
{
    *whole =
        whole->pixels == 0
            ? part
            : (hx_pixel_region){hx_min(whole->left, part.left), hx_min(whole->top, part.top),
                                hx_max(whole->right, part.right),
                                hx_max(whole->bottom, part.bottom), whole->pixels + part.pixels};
}

void hx_region_map_add(hx_region_map *map, int32_t x, int32_t y)
{
    join(&map->tiles[y / TILE * map->columns + x / TILE], (hx_pixel_region){x, y, x + 1, y + 1, 1});
}

static hx_pixel_region take_cluster(hx_region_map *map, int32_t first)
{
    hx_pixel_region cluster = {0};
    size_t waiting = 0;
    map->pending[waiting++] = first;
    while (waiting > 0) {
        const int32_t tile = map->pending[--waiting];
        for (int32_t around = 0; around < 9; around++) {
            const int32_t column = tile % map->columns + around % 3 - 1;
            const int32_t row = tile / map->columns + around / 3 - 1;
            const int32_t next = row * map->columns + column;
            if (column >= 0 && column < map->columns && row >= 0 && row < map->rows &&
                map->tiles[next].pixels > 0) {
                join(&cluster, map->tiles[next]);
                map->tiles[next].pixels = 0;
                map->pending[waiting++] = next;
            }
        }
    }
    return cluster;
}

static void rank(hx_picture_diff *diff, hx_pixel_region cluster)
{
    for (size_t i = 0; i < HX_LISTED_REGIONS; i++) {
        const hx_pixel_region listed = diff->regions[i];
        if (cluster.pixels > listed.pixels) {
            diff->regions[i] = cluster;
            cluster = listed;
        }
    }
    diff->region_count++;
}

void hx_region_map_gather(hx_region_map *map, hx_picture_diff *diff)
{
    for (int32_t tile = 0; tile < map->columns * map->rows; tile++) {
        if (map->tiles[tile].pixels > 0) {
            const hx_pixel_region cluster = take_cluster(map, tile);
            join(&diff->changed, cluster);
            rank(diff, cluster);
        }
    }
}
