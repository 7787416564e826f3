/* Choosing a reader for a scene's file. */
#include "formats/read.h"

#include <string.h>
#include <strings.h>

#include "formats/import/import.h"
#include "formats/io/glance.h"
#include "formats/pictures.h"
#include "formats/snap/binary/read.h"
#include "formats/snap/snapshot.h"
#include "formats/text.h"

static hx_status build_scene(const hx_import *request, hx_scene *scene, hx_error *err)
{
    const hx_file *file = request->file;
    const hx_importer *importer = hx_importer_for(file);
    if (importer != NULL) {
        return hx_import_run(importer, *request, scene, err);
    }
    if (hx_starts_as_snapb(file->bytes) || hx_is_snapb_name(file->path)) {
        HX_TRY(hx_refuse_map_choice(file, &request->options, err));
        return hx_read_snapb(file, &request->options, scene, err);
    }
    return hx_read_snapshot(request, scene, err);
}

hx_status hx_read_scene(const hx_file *file, const hx_resolver *resolver, hx_scene **scene,
                        hx_error *err)
{
    return hx_read_scene_with(file, &(hx_import_options){0}, resolver, scene, err);
}

hx_status hx_read_scene_with(const hx_file *file, const hx_import_options *options,
                             const hx_resolver *resolver, hx_scene **scene, hx_error *err)
{
    HX_TRY(hx_scene_create(options->allocator, scene, err));
    hx_status status = build_scene(&(hx_import){file, *options, resolver, 0}, *scene, err);
    if (status == HX_OK) {
        /* Order breaks ties in a frame, so it must not depend on how the file listed them. */
        status = hx_scene_group_things(*scene, err);
    }
    if (status == HX_OK) {
        status = hx_scene_finish(*scene, err);
        if (status != HX_OK && hx_scene_check_reads(*scene, err) != HX_OK) {
            hx_error_locate(err, (hx_source){.file = file->path});
        }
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
    if (hx_starts_as_snapb(file->bytes)) {
        return false;
    }
    /* The key may also be spelled with escapes, or in UTF-16. */
    const hx_bytes text = file->bytes;
    return hx_holds_text(text, "import") || hx_holds_text(text, "\\") ||
           (text.size > 0 && memchr(text.data, 0, text.size) != NULL);
}

static bool has_extension(const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');
    return dot != NULL && strcasecmp(dot, extension) == 0;
}

bool hx_is_snap_name(const char *name)
{
    return has_extension(name, ".snap");
}

bool hx_is_snapb_name(const char *name)
{
    return has_extension(name, ".snapb");
}

bool hx_is_scene_name(const char *name)
{
    return hx_is_snap_name(name) || hx_is_snapb_name(name) || hx_is_import_name(name);
}

bool hx_is_path_name(const char *name)
{
    return has_extension(name, ".path");
}

bool hx_is_doubtful_name(const char *name)
{
    return hx_importer_by_name(name) != NULL && !hx_is_import_name(name);
}

bool hx_looks_like_a_level(const hx_file *file)
{
    return hx_importer_by_name(file->path)->is_level(file);
}

bool hx_is_part_name(const char *name)
{
    static const char *const endings[] = {".tsx", ".tsj", ".tx", ".tj", ".xml", ".json", ".png"};
    bool found = false;
    for (size_t i = 0; i < HX_COUNT(endings); i++) {
        found = found || has_extension(name, endings[i]);
    }
    return found;
}

bool hx_looks_like_a_part(const hx_file *file)
{
    return hx_is_png(file->bytes) || hx_importer_by_name(".tmx")->recognise(file);
}

bool hx_may_be_source_name(const char *name)
{
    return hx_is_doubtful_name(name) || (hx_is_part_name(name) && !has_extension(name, ".png")) ||
           has_extension(name, ".yaml") || has_extension(name, ".yml");
}

static bool looks_like_a_snapshot(hx_bytes bytes)
{
    static const char key[] = "hexrender:";
    bytes = hx_without_bom(bytes);
    return hx_first_mark(bytes) == '{'
               ? hx_has_json_key(bytes, "hexrender")
               : hx_holds_text(bytes, "\nhexrender:") ||
                     (bytes.size >= sizeof key && memcmp(bytes.data, key, sizeof key - 1) == 0);
}

bool hx_looks_like_a_source(const hx_file *file)
{
    return (hx_is_doubtful_name(file->path) && hx_looks_like_a_level(file)) ||
           hx_importer_by_name(".tmx")->recognise(file) || looks_like_a_snapshot(file->bytes);
}
