/* Choosing a reader for a scene's file. */
#define _GNU_SOURCE /* for memmem */
#include "formats/read.h"

#include <string.h>
#include <strings.h>

#include "formats/import/import.h"
#include "formats/snap/boxes.h"
#include "formats/snap/snapshot.h"

static hx_status build_scene(const hx_file *file, const hx_resolver *resolver, hx_scene *scene,
                             hx_error *err)
{
    const hx_importer *importer = hx_importer_for(file);
    if (importer != NULL) {
        return importer->import(file, &(hx_import_options){0}, scene, err);
    }
    hx_tree tree;
    hx_reader reader = {&tree, scene, err, .fill_budget = hx_fill_budget(file->bytes.size)};
    hx_status status = hx_tree_read(file, &tree, err);
    if (status == HX_OK) {
        status = hx_read_snapshot(&reader, resolver);
    }
    hx_tree_release(&tree);
    return status;
}

hx_status hx_read_scene(const hx_file *file, const hx_resolver *resolver, hx_scene **scene,
                        hx_error *err)
{
    HX_TRY(hx_scene_create(NULL, scene, err));
    hx_status status = build_scene(file, resolver, *scene, err);
    if (status == HX_OK) {
        status = hx_scene_finish(*scene, err);
    }
    if (status != HX_OK) {
        hx_scene_destroy(*scene);
        *scene = NULL;
    }
    return status;
}

bool hx_may_name_files(const hx_file *file)
{
    const hx_importer *importer = hx_importer_for(file);
    if (importer != NULL) {
        return !importer->stands_alone;
    }
    /* The key may also be spelled with escapes, or in UTF-16. */
    static const char key[] = "import";
    const hx_bytes text = file->bytes;
    return memmem(text.data, text.size, key, sizeof key - 1) != NULL ||
           memchr(text.data, '\\', text.size) != NULL || memchr(text.data, 0, text.size) != NULL;
}

static bool has_extension(const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');
    return dot != NULL && strcasecmp(dot, extension) == 0;
}

bool hx_is_scene_name(const char *name)
{
    return has_extension(name, ".snap") || hx_is_import_name(name);
}

bool hx_is_path_name(const char *name)
{
    return has_extension(name, ".path");
}
