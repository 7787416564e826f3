/* A map's header and its layers. */
#include "formats/import/tiled/map.h"

#include <stdlib.h>
#include <string.h>

#include "formats/text.h"
#include "render/base/fixed.h"

static const char *const json_layer_types[] = {"tilelayer", "objectgroup", "imagelayer", "group",
                                               NULL};
static const char *const xml_layer_tags[] = {"layer", "objectgroup", "imagelayer", "group", NULL};

hx_status hx_tiled_charge(hx_tiled_map *map, hx_element blamed, int64_t steps)
{
    map->steps += steps;
    if (map->steps > HX_TILED_MAX_STEPS) {
        return hx_element_fail(map->err, HX_ERROR_LIMIT, blamed,
                               "the objects up to here take more than %d steps to expand and fill",
                               HX_TILED_MAX_STEPS);
    }
    return HX_OK;
}

static hx_status read_header(hx_tiled_map *map)
{
    const hx_element root = map->root;
    const char *kind = hx_tiled_kind_of(root), *orientation = hx_element_text(root, "orientation");
    if (strcmp(kind, "tileset") == 0 || strcmp(kind, "template") == 0) {
        return hx_fail(map->err, HX_ERROR_UNSUPPORTED,
                       "%s: this is a Tiled %s; name a map that uses it", root.tree->path, kind);
    }
    if (strcmp(kind, "map") != 0) {
        return hx_fail(map->err, HX_ERROR_UNSUPPORTED,
                       "%s: this is not a Tiled map, which has \"layers\" or starts with <map>",
                       root.tree->path);
    }
    if (*orientation != '\0' && strcmp(orientation, "orthogonal") != 0) {
        return hx_element_fail(map->err, HX_ERROR_UNSUPPORTED, root,
                               "the map is %.40s, and only orthogonal maps are read: a grid world "
                               "is made of square cells",
                               orientation);
    }
    map->infinite = hx_element_flag(root, "infinite", false);
    const int32_t longest = map->infinite ? INT32_MAX : HX_MAX_WORLD_SIDE;
    const int32_t widest = HX_TILED_MAX_TILE_SIDE;
    HX_TRY(hx_element_integer(root, "width", 0, longest, &map->width, map->err));
    HX_TRY(hx_element_integer(root, "height", 0, longest, &map->height, map->err));
    HX_TRY(hx_element_integer(root, "tilewidth", 1, widest, &map->tile_width, map->err));
    HX_TRY(hx_element_integer(root, "tileheight", 1, widest, &map->tile_height, map->err));
    if (map->infinite) {
        map->width = hx_clamp(map->width, 1, HX_MAX_WORLD_SIDE);
        map->height = hx_clamp(map->height, 1, HX_MAX_WORLD_SIDE);
    }
    if (map->width == 0 || map->height == 0 || map->tile_width == 0 || map->tile_height == 0) {
        return hx_element_fail(map->err, HX_ERROR_INVALID, root,
                               "the map needs a width, height, tilewidth and tileheight above 0");
    }
    return HX_OK;
}

static int compare_ranges(const void *first, const void *second)
{
    const hx_gid_range *one = first, *other = second;
    return one->first != other->first ? (one->first > other->first ? 1 : -1)
                                      : one->set - other->set;
}

static hx_status read_tilesets(hx_tiled_map *map)
{
    for (hx_element entry = hx_element_first(map->root, "tilesets", "tileset"); entry.node != NULL;
         entry = hx_element_next(entry, "tileset")) {
        hx_gid_range range;
        HX_TRY(hx_tiled_read_tileset(map, entry, &range));
        map->sets.items[range.set].first_gid = range.first;
        if (!HX_PUSH(NULL, map->ranges, range)) {
            return hx_fail_memory(map->err);
        }
    }
    if (map->ranges.count > 1) {
        qsort(map->ranges.items, map->ranges.count, sizeof(hx_gid_range), compare_ranges);
    }
    return HX_OK;
}

static hx_status read_objects(hx_tiled_map *map, int32_t layer)
{
    for (hx_element item = hx_element_first(map->layers.items[layer].element, "objects", "object");
         item.node != NULL; item = hx_element_next(item, "object")) {
        if (map->objects.count == HX_TILED_MAX_OBJECTS) {
            return hx_element_fail(map->err, HX_ERROR_LIMIT, item,
                                   "the map has more than %d objects", HX_TILED_MAX_OBJECTS);
        }
        hx_tiled_object object;
        HX_TRY(hx_tiled_read_object(map, item, &object));
        object.layer = layer;
        map->layers.items[layer].is_used = true;
        if (!HX_PUSH(NULL, map->objects, object)) {
            return hx_fail_memory(map->err);
        }
    }
    return HX_OK;
}

static void inherit(hx_tiled_layer *layer, const hx_tiled_layer *group)
{
    layer->visible &= group->visible;
    layer->opacity = layer->opacity * group->opacity / HX_ONE;
    layer->offset.x += group->offset.x;
    layer->offset.y += group->offset.y;
    layer->terrain = layer->terrain != HX_TERRAIN_UNKNOWN ? layer->terrain : group->terrain;
}

static hx_status add_layer(hx_tiled_map *map, hx_element element, hx_tiled_layer_kind kind,
                           int32_t group)
{
    const int32_t index = (int32_t)map->layers.count;
    if (index == HX_TILED_MAX_LAYERS) {
        return hx_element_fail(map->err, HX_ERROR_LIMIT, element, "the map has more than %d layers",
                               HX_TILED_MAX_LAYERS);
    }
    const char *name = hx_element_text(element, "name");
    hx_tiled_layer layer = {.element = element,
                            .properties = hx_element_child(element, "properties"),
                            .kind = kind,
                            .group = group,
                            .name = name,
                            .visible = hx_element_flag(element, "visible", true),
                            .opacity = HX_ONE,
                            .terrain = hx_terrain_of(name),
                            .solidity = hx_solidity_of(name),
                            .part = hx_part_of(name)};
    HX_TRY(hx_element_fixed(element, "opacity", &layer.opacity, map->err));
    HX_TRY(hx_element_fixed(element, "offsetx", &layer.offset.x, map->err));
    HX_TRY(hx_element_fixed(element, "offsety", &layer.offset.y, map->err));
    layer.opacity = hx_clamp_wide(layer.opacity, 0, HX_ONE);
    if (group >= 0) {
        inherit(&layer, &map->layers.items[group]);
    }
    if (!HX_PUSH(NULL, map->layers, layer)) {
        return hx_fail_memory(map->err);
    }
    if (kind == HX_TILE_LAYER) {
        return hx_tiled_list_patches(map, index);
    }
    return kind == HX_OBJECT_LAYER ? read_objects(map, index) : HX_OK;
}

static hx_status read_layers(hx_tiled_map *map)
{
    const bool is_xml = hx_element_is_xml(map->root);
    int32_t group = -1;
    for (hx_element item = hx_element_first(map->root, "layers", NULL);
         item.node != NULL || group >= 0;) {
        if (item.node == NULL) {
            item = hx_element_next(map->layers.items[group].element, NULL);
            group = map->layers.items[group].group;
            continue;
        }
        const char *type = is_xml ? item.node->key : hx_element_text(item, "type");
        const int32_t kind = hx_find_word(is_xml ? xml_layer_tags : json_layer_types, type);
        if (kind < 0 && !is_xml) {
            return hx_element_fail(map->err, HX_ERROR_UNSUPPORTED, item,
                                   "the layer's type \"%.40s\" is not tilelayer, objectgroup, "
                                   "imagelayer or group",
                                   type);
        }
        if (kind >= 0) {
            HX_TRY(add_layer(map, item, (hx_tiled_layer_kind)kind, group));
        }
        group = kind == HX_GROUP_LAYER ? (int32_t)map->layers.count - 1 : group;
        item = kind == HX_GROUP_LAYER ? hx_element_first(item, "layers", NULL)
                                      : hx_element_next(item, NULL);
    }
    return HX_OK;
}

hx_status hx_tiled_read(hx_tiled_map *map)
{
    if (!HX_PUSH(NULL, map->files, ((hx_tiled_file){0}))) {
        return hx_fail_memory(map->err);
    }
    HX_TRY(hx_tiled_parse(map, map->request->file, map->files.items));
    map->root = map->files.items[0].root;
    HX_TRY(read_header(map));
    HX_TRY(read_tilesets(map));
    return read_layers(map);
}

void hx_tiled_release(hx_tiled_map *map)
{
    for (size_t i = 0; i < map->files.count; i++) {
        if (map->files.items[i].root.tree != NULL) {
            hx_tree_release(map->files.items[i].root.tree);
        }
    }
    void *const arrays[] = {map->layers.items, map->patches.items, map->objects.items,
                            map->sets.items,   map->ranges.items,  map->tiles.items,
                            map->files.items};
    for (size_t i = 0; i < HX_COUNT(arrays); i++) {
        hx_release(NULL, arrays[i]);
    }
    hx_numbering_release(&map->tile_numbers);
    hx_names_release(&map->file_names);
    hx_arena_release(&map->arena);
}
