/* The files that a map names. A missing one is counted, and the map is read without it. */
#include <stdio.h>
#include <string.h>

#include "formats/import/tiled/map.h"

hx_status hx_tiled_parse(hx_tiled_map *map, const hx_file *file, hx_tiled_file *parsed)
{
    hx_tree *tree = hx_arena_allocate(&map->arena, 1, sizeof *tree);
    *parsed = (hx_tiled_file){{tree, NULL}, file->bytes.size, -1};
    if (tree == NULL) {
        return hx_fail_memory(map->err);
    }
    HX_TRY(hx_tree_read_foreign(file, map->arena.allocator, tree, map->err));
    parsed->root.node = tree->root;
    return HX_OK;
}

void hx_tiled_lose(hx_tiled_absence *lost, const hx_error *why)
{
    if (lost->count++ == 0) {
        lost->first = *why;
    }
}

static hx_status refuse_files(const hx_tiled_map *map, hx_element from)
{
    return hx_element_fail(map->err, HX_ERROR_LIMIT, from,
                           "the map names more than %d files, or more than %d MiB of them",
                           HX_TILED_MAX_FILES, HX_TILED_MAX_FILE_BYTES >> 20);
}

hx_status hx_tiled_open(hx_tiled_map *map, hx_element from, const char *name,
                        hx_tiled_absence *lost, hx_file *file)
{
    const hx_resolver *resolver = map->request->resolver;
    *file = (hx_file){0};
    if (++map->opened_files > HX_TILED_MAX_FILES) {
        return refuse_files(map, from);
    }
    hx_error why;
    const hx_status status =
        resolver != NULL ? resolver->open(resolver->context, from.tree->path, name, file, &why)
                         : hx_fail(&why, HX_ERROR_IO, "%s: no other file may be opened here", name);
    if (status == HX_ERROR_MEMORY || status == HX_ERROR_USAGE) {
        return hx_element_fail(map->err, status, from, "%s", why.message);
    }
    if (status != HX_OK) {
        *file = (hx_file){0};
        hx_tiled_lose(lost, &why);
    }
    map->opened_bytes += (int64_t)file->bytes.size;
    return map->opened_bytes <= HX_TILED_MAX_FILE_BYTES ? HX_OK : refuse_files(map, from);
}

const char *hx_tiled_kind_of(hx_element root)
{
    if (hx_element_is_xml(root)) {
        return root.node->key;
    }
    if (hx_element_child(root, "layers").node != NULL) {
        return "map";
    }
    if (hx_element_child(root, "object").node != NULL) {
        return "template";
    }
    const bool has_tiles = hx_element_child(root, "tilewidth").node != NULL &&
                           hx_element_child(root, "orientation").node == NULL;
    return has_tiles ? "tileset" : "file of another kind";
}

static hx_status read_included(hx_tiled_map *map, hx_element from, const char *name,
                               const char *kind, hx_tiled_file *included)
{
    hx_file file;
    HX_TRY(hx_tiled_open(map, from, name, &map->lost_files, &file));
    if (file.path == NULL) {
        return HX_OK;
    }
    HX_TRY(hx_located(hx_tiled_parse(map, &file, included), hx_tree_source(from.tree, from.node),
                      map->err));
    if (strcmp(hx_tiled_kind_of(included->root), kind) != 0) {
        return hx_element_fail(map->err, HX_ERROR_INVALID, from, "\"%s\" is not a %s", name, kind);
    }
    return HX_OK;
}

hx_status hx_tiled_include(hx_tiled_map *map, hx_element from, const char *name, const char *kind,
                           int32_t *index)
{
    char key[2048];
    const int size = snprintf(key, sizeof key, "%s\n%s\n%s", kind, name, from.tree->path);
    *index = hx_names_find(&map->file_names, key);
    if (*index >= 0) {
        return HX_OK;
    }
    if (size < 0 || (size_t)size >= sizeof key) {
        return hx_element_fail(map->err, HX_ERROR_LIMIT, from, "the file's name is too long");
    }
    *index = (int32_t)map->files.count;
    const char *kept = hx_arena_copy(&map->arena, key, (size_t)size);
    if (kept == NULL || !hx_names_set(&map->file_names, kept, *index) ||
        !HX_PUSH(NULL, map->files, ((hx_tiled_file){.set = -1}))) {
        return hx_fail_memory(map->err);
    }
    return read_included(map, from, name, kind, &map->files.items[*index]);
}
