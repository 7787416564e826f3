#include "cmd/load/load.h"

#include "cmd/os/input.h"
#include "cmd/os/mapping.h"
#include "cmd/os/message.h"
#include "formats/read.h"
#include "render/base/error.h"

#include <string.h>

/* Holds every file of one read until that read ends. */
typedef struct loader {
    hx_claims *claims;
    hx_arena names;
    HX_ARRAY(hx_input) inputs;
    bool surveyed; /* every file has been found, and the read was cut short */
} loader;

static void release_loader(loader *files)
{
    for (size_t i = 0; i < files->inputs.count; i++) {
        hx_input_release(&files->inputs.items[i]);
    }
    hx_release(NULL, files->inputs.items);
    hx_arena_release(&files->names);
}

static hx_status read_file(loader *files, const char *name, hx_input_kind kind, hx_file *file,
                           hx_error *err)
{
    if (!HX_RESERVE(NULL, files->inputs, files->inputs.count + 1)) {
        return hx_fail_memory(err);
    }
    return hx_claim_and_read(files->claims, name, kind, &files->inputs.items[files->inputs.count++],
                             file, err);
}

static hx_status resolve(void *context, const char *from, const char *name, hx_file *file,
                         hx_error *err)
{
    loader *files = context;
    hx_file_name path;
    HX_TRY(hx_file_name_beside(from, name, &path, err));
    const char *kept = hx_arena_copy(&files->names, path.text, strlen(path.text));
    if (kept == NULL) {
        return hx_fail_memory(err);
    }
    const hx_status status = read_file(files, kept, HX_INPUT_REGULAR, file, err);
    if (status != HX_ERROR_IO) {
        return status;
    }
    /* A scene may do without the file, and must be read again when that is mended. */
    struct stat info;
    HX_TRY(hx_input_exists(kept) && stat(kept, &info) == 0
               ? hx_claim_input(files->claims, kept, &info, true, err)
               : hx_claim_absence(files->claims, kept, err));
    return status;
}

static hx_status read_scene(loader *files, const hx_file *file, const hx_import_options *options,
                            hx_scene **scene, hx_error *err)
{
    (void)hx_mapping_take_loss();
    const hx_status status =
        hx_read_scene_with(file, options, &(hx_resolver){resolve, files}, scene, err);
    if (!hx_mapping_take_loss()) {
        return status;
    }
    hx_scene_destroy(*scene);
    *scene = NULL;
    return hx_fail(err, HX_ERROR_IO, "%s: a file was cut short while it was being read",
                   file->path);
}

hx_status hx_load_maps(const char *name, const hx_import_options *options, hx_claims *claims,
                       hx_map_names *maps, hx_scene **scene, hx_error *err)
{
    loader files = {.claims = claims};
    hx_file file;
    hx_status status = read_file(&files, name, HX_INPUT_ANY, &file, err);
    if (status == HX_OK && maps != NULL) {
        status = hx_list_maps(&file, maps, err);
    }
    if (status == HX_OK && scene != NULL) {
        /* Other files would move the list of inputs. */
        hx_backing backing = files.inputs.items[0].backing;
        files.inputs.items[0].backing = (hx_backing){0};
        hx_import_options chosen = *options;
        chosen.backing = &backing;
        status = read_scene(&files, &file, &chosen, scene, err);
        hx_backing_close(&backing);
    }
    release_loader(&files);
    return status;
}

hx_status hx_load_from(const hx_file *file, const hx_import_options *options, hx_claims *claims,
                       hx_scene **scene, hx_error *err)
{
    loader files = {.claims = claims};
    const hx_status status = read_scene(&files, file, options, scene, err);
    release_loader(&files);
    return status;
}

hx_status hx_load_scene(const char *name, const hx_import_options *options, hx_claims *claims,
                        hx_scene **scene, hx_error *err)
{
    return hx_load_maps(name, options, claims, NULL, scene, err);
}

/* A scene imports one file, so there is no need to build a world from one that names no more. */
static hx_status resolve_for_survey(void *context, const char *from, const char *name,
                                    hx_file *file, hx_error *err)
{
    loader *files = context;
    HX_TRY(resolve(files, from, name, file, err));
    files->surveyed = files->inputs.count == 2 && !hx_may_name_files(file);
    return files->surveyed ? hx_fail(err, HX_ERROR_USAGE, "only surveyed") : HX_OK;
}

hx_status hx_load_survey(const char *name, const hx_import_options *options, hx_claims *claims)
{
    loader files = {.claims = claims};
    hx_file file;
    hx_status status = read_file(&files, name, HX_INPUT_ANY, &file, NULL);
    if (status == HX_OK && hx_may_name_files(&file)) {
        hx_scene *scene = NULL;
        status = hx_read_scene_with(&file, options, &(hx_resolver){resolve_for_survey, &files},
                                    &scene, NULL);
        hx_scene_destroy(scene);
    }
    release_loader(&files);
    return files.surveyed ? HX_OK : status;
}

hx_status hx_load_path(const char *name, hx_claims *claims, hx_path **path, hx_error *err)
{
    loader files = {.claims = claims};
    hx_file file;
    hx_status status = read_file(&files, name, HX_INPUT_ANY, &file, err);
    if (status == HX_OK) {
        status = hx_read_path(&file, path, err);
    }
    release_loader(&files);
    return status;
}

void hx_say_pressing_notes(const hx_scene *scene, const char *label)
{
    hx_error notes;
    hx_pressing_notes(scene, notes.message, sizeof notes.message);
    if (notes.message[0] != '\0') {
        hx_say("%s: %s", label, notes.message);
    }
}
