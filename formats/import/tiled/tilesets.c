/* Tilesets, and the tiles that gids stand for. */
#include "formats/import/tiled/map.h"
#include "formats/text.h"

static hx_status find_tile(hx_tiled_map *map, int32_t set, uint32_t id, int32_t *tile)
{
    *tile = hx_number_key(&map->tile_numbers, hx_pair_key(set, id));
    if (*tile >= HX_TILED_MAX_TILES) {
        return hx_element_fail(map->err, HX_ERROR_LIMIT, map->root,
                               "the map has more than %d different tiles", HX_TILED_MAX_TILES);
    }
    const hx_tile fresh = {.set = set, .id = id, .class_name = ""};
    if (*tile < 0 || ((size_t)*tile == map->tiles.count && !HX_PUSH(NULL, map->tiles, fresh))) {
        return hx_fail_memory(map->err);
    }
    return HX_OK;
}

/* Before Tiled 1.2, JSON had a tile's id as its key, and its properties in a list of their own. */
static hx_status describe_tile(hx_tiled_map *map, int32_t set, hx_element element,
                               bool is_properties)
{
    int64_t key = 0;
    uint32_t id = 0;
    if (element.node->key != NULL && hx_parse_integer(element.node->key, &key)) {
        id = (uint32_t)key;
    } else {
        HX_TRY(hx_element_gid(element, "id", &id, map->err));
    }
    int32_t index = 0;
    HX_TRY(find_tile(map, set, id, &index));
    hx_tile *tile = &map->tiles.items[index];
    if (!is_properties) {
        tile->element = element;
        tile->class_name = hx_element_class(element);
        tile->terrain = hx_terrain_of(tile->class_name);
    }
    tile->properties = is_properties ? element : hx_element_child(element, "properties");
    return HX_OK;
}

static hx_status add_tileset(hx_tiled_map *map, hx_element element, int32_t *index)
{
    hx_tileset set = {.element = element,
                      .terrain = hx_terrain_of(hx_element_text(element, "name")),
                      .alignment = hx_element_text(element, "objectalignment"),
                      .clear_color = hx_element_text(element, "transparentcolor"),
                      .width = map->tile_width,
                      .height = map->tile_height};
    const int32_t most = HX_TILED_MAX_TILE_SIDE;
    HX_TRY(hx_element_integer(element, "tilewidth", 0, most, &set.width, map->err));
    HX_TRY(hx_element_integer(element, "tileheight", 0, most, &set.height, map->err));
    HX_TRY(hx_element_integer(element, "margin", 0, most, &set.margin, map->err));
    HX_TRY(hx_element_integer(element, "spacing", 0, most, &set.spacing, map->err));
    HX_TRY(hx_element_integer(element, "columns", 0, INT32_MAX, &set.columns, map->err));
    set.image = hx_element_child(element, "image");
    *index = (int32_t)map->sets.count;
    if (!HX_PUSH(NULL, map->sets, set)) {
        return hx_fail_memory(map->err);
    }
    for (hx_element tile = hx_element_first(element, "tiles", "tile"); tile.node != NULL;
         tile = hx_element_next(tile, "tile")) {
        HX_TRY(describe_tile(map, *index, tile, false));
    }
    for (hx_element tile = hx_element_first(element, "tileproperties", "tileproperties");
         tile.node != NULL; tile = hx_element_next(tile, "tileproperties")) {
        HX_TRY(describe_tile(map, *index, tile, true));
    }
    return HX_OK;
}

hx_status hx_tiled_read_tileset(hx_tiled_map *map, hx_element entry, hx_gid_range *range)
{
    range->first = 1;
    HX_TRY(hx_element_gid(entry, "firstgid", &range->first, map->err));
    const char *source = hx_element_text(entry, "source");
    if (*source == '\0') {
        return add_tileset(map, entry, &range->set);
    }
    int32_t index = 0;
    HX_TRY(hx_tiled_include(map, entry, source, "tileset", &index));
    hx_tiled_file *file = &map->files.items[index];
    if (file->set < 0) {
        HX_TRY(add_tileset(map, file->root, &file->set));
        if (file->root.node == NULL) {
            map->sets.items[file->set].terrain = hx_terrain_of(source);
        }
    }
    range->set = file->set;
    return HX_OK;
}

hx_status hx_tiled_use_tile(hx_tiled_map *map, const hx_gid_range *ranges, size_t range_count,
                            uint32_t gid, int32_t *tile)
{
    gid &= HX_GID_MASK;
    size_t low = 0;
    for (size_t high = range_count; low < high;) {
        const size_t middle = (low + high) / 2;
        *(ranges[middle].first <= gid ? &low : &high) = middle + (ranges[middle].first <= gid);
    }
    const hx_gid_range range = low > 0 ? ranges[low - 1] : (hx_gid_range){0, -1};
    HX_TRY(find_tile(map, range.set, gid - range.first, tile));
    map->tiles.items[*tile].is_used = true;
    return HX_OK;
}

uint32_t hx_tile_gid(const hx_tiled_map *map, const hx_tile *tile)
{
    return tile->id + (tile->set >= 0 ? map->sets.items[tile->set].first_gid : 0);
}
