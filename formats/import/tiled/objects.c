/* Objects, each over its template. */
#include "formats/import/tiled/map.h"

hx_element hx_object_holder(const hx_tiled_object *object, const char *key)
{
    const bool is_inherited =
        object->template.node != NULL && hx_element_child(object->element, key).node == NULL;
    return is_inherited ? object->template : object->element;
}

const char *hx_object_property(const hx_tiled_object *object, const char *name)
{
    const char *value = hx_element_property(object->element, name);
    return value != NULL ? value : hx_element_property(object->template, name);
}

/* A template's gid counts from the template's own tileset. */
static hx_status apply_template(hx_tiled_map *map, const char *name, hx_tiled_object *object)
{
    int32_t index = 0;
    HX_TRY(hx_tiled_include(map, object->element, name, "template", &index));
    const hx_tiled_file file = map->files.items[index];
    HX_TRY(hx_tiled_charge(map, object->element, (int64_t)file.size));
    object->template = hx_element_child(file.root, "object");
    const hx_element tileset = hx_element_child(file.root, "tileset");
    uint32_t gid = 0;
    HX_TRY(hx_element_gid(object->template, "gid", &gid, map->err));
    if (gid == 0 || tileset.node == NULL) {
        return HX_OK;
    }
    hx_gid_range range;
    HX_TRY(hx_tiled_read_tileset(map, tileset, &range));
    object->flips = gid & ~HX_GID_MASK;
    return hx_tiled_use_tile(map, &range, 1, gid, &object->tile);
}

hx_status hx_tiled_read_object(hx_tiled_map *map, hx_element element, hx_tiled_object *object)
{
    *object = (hx_tiled_object){.element = element, .layer = -1, .tile = HX_NO_TILE};
    const char *template = hx_element_text(element, "template");
    if (*template != '\0') {
        HX_TRY(apply_template(map, template, object));
    }
    uint32_t gid = 0;
    HX_TRY(hx_element_gid(element, "gid", &gid, map->err));
    if ((gid & HX_GID_MASK) != 0) {
        object->flips = gid & ~HX_GID_MASK;
        HX_TRY(hx_tiled_use_tile(map, map->ranges.items, map->ranges.count, gid, &object->tile));
    }
    object->name = hx_element_text(hx_object_holder(object, "name"), "name");
    object->class_name = hx_element_class(element);
    if (*object->class_name == '\0') {
        object->class_name = hx_element_class(object->template);
    }
    if (*object->class_name == '\0' && object->tile != HX_NO_TILE) {
        object->class_name = map->tiles.items[object->tile].class_name;
    }
    return HX_OK;
}
