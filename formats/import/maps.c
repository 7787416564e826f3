/* Listing a file's maps, and choosing one. */
#include "formats/import/import.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "render/base/error.h"

hx_status hx_map_names_add(hx_map_names *maps, const char *name, hx_error *err)
{
    const char *kept = hx_arena_copy(&maps->text, name, strlen(name));
    return kept != NULL && HX_PUSH(NULL, maps->names, kept) ? HX_OK : hx_fail_memory(err);
}

void hx_map_names_release(hx_map_names *maps)
{
    hx_release(NULL, (void *)maps->names.items);
    hx_arena_release(&maps->text);
    *maps = (hx_map_names){0};
}

hx_status hx_list_maps(const hx_file *file, hx_map_names *maps, hx_error *err)
{
    const hx_importer *importer = hx_importer_for(file);
    return importer != NULL && importer->list_maps != NULL ? importer->list_maps(file, maps, err)
                                                           : HX_OK;
}

bool hx_starts_as_archive(const uint8_t head[HX_ARCHIVE_HEAD_BYTES])
{
    const hx_importer *importer = hx_importer_for(&(hx_file){"", {head, HX_ARCHIVE_HEAD_BYTES}});
    return importer != NULL && importer->list_maps != NULL;
}

hx_status hx_refuse_map_choice(const hx_file *file, const hx_import_options *options, hx_error *err)
{
    if (options->map == NULL) {
        return HX_OK;
    }
    return hx_fail(err, HX_ERROR_USAGE, "%s: no map \"%s\": this file is one scene, with no maps",
                   file->path, options->map);
}

static hx_status choose_map(const hx_map_names *maps, hx_import *request, hx_error *err)
{
    if (maps->names.count == 0) {
        return hx_refuse_map_choice(request->file, &request->options, err);
    }
    char list[640] = "";
    for (size_t i = 0; i < maps->names.count; i++) {
        const char *name = maps->names.items[i];
        if (strcasecmp(name, request->options.map) == 0) {
            request->map = i;
            return HX_OK;
        }
        const size_t used = strlen(list);
        (void)snprintf(list + used, sizeof list - used, " %s", name);
    }
    return hx_fail(err, HX_ERROR_USAGE, "%s: no map \"%.40s\"; it holds%s%s", request->file->path,
                   request->options.map, list, strlen(list) == sizeof list - 1 ? "..." : "");
}

hx_status hx_import_run(const hx_importer *importer, hx_import request, hx_scene *scene,
                        hx_error *err)
{
    if (request.options.map != NULL) {
        hx_map_names maps = {0};
        hx_status status = hx_list_maps(request.file, &maps, err);
        if (status == HX_OK) {
            status = choose_map(&maps, &request, err);
        }
        hx_map_names_release(&maps);
        HX_TRY(status);
    }
    hx_scene_note_import(scene);
    return importer->import(&request, scene, err);
}
