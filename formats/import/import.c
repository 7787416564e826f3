#include "formats/import/import.h"

#include <string.h>
#include <strings.h>

#include "formats/import/text/text.h"
#include "formats/import/tiled/tiled.h"
#include "formats/import/vox/vox.h"
#include "formats/import/wad/wad.h"
#include "formats/io/glance.h"
#include "render/base/memory.h"

static const hx_importer importers[] = {
    {".vox", HX_VOX_MAGIC, hx_vox_import, .stands_alone = true},
    {".wad", "IWAD", hx_wad_import, .list_maps = hx_wad_list_maps},
    {".wad", "PWAD", hx_wad_import, .list_maps = hx_wad_list_maps},
    {".tmx", .import = hx_tiled_import, .recognise = hx_is_tiled_file},
    {".tmj", .import = hx_tiled_import},
    {".json", .import = hx_tiled_import, .is_level = hx_is_tiled_json_map},
    {".cub", NULL, hx_cub_import, .stands_alone = true},
    {".map", NULL, hx_moving_ai_import, true, NULL, hx_is_moving_ai_map, hx_is_moving_ai_map},
    {".xsb", NULL, hx_sokoban_import, true, .list_maps = hx_sokoban_list},
    {".sok", NULL, hx_sokoban_import, true, .list_maps = hx_sokoban_list},
    {".grid", NULL, hx_text_grid_import, true, .list_maps = hx_text_grid_list},
    {".txt", NULL, hx_text_grid_import, true, hx_text_grid_list, .is_level = hx_is_text_grid},
};

const hx_importer *hx_importer_by_name(const char *name)
{
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension != NULL && i < HX_COUNT(importers); i++) {
        if (strcasecmp(extension, importers[i].extension) == 0) {
            return &importers[i];
        }
    }
    return NULL;
}

static bool is_recognised(const hx_importer *importer, const hx_file *file)
{
    if (importer->magic == NULL) {
        return importer->recognise != NULL && importer->recognise(file);
    }
    const size_t length = strlen(importer->magic);
    return file->bytes.size >= length && memcmp(file->bytes.data, importer->magic, length) == 0;
}

const hx_importer *hx_importer_for(const hx_file *file)
{
    for (size_t i = 0; i < HX_COUNT(importers); i++) {
        if (is_recognised(&importers[i], file)) {
            return &importers[i];
        }
    }
    /* A snapshot may be saved as .json or .txt too. */
    const hx_importer *named = hx_importer_by_name(file->path);
    const bool is_snapshot =
        named != NULL && named->is_level != NULL &&
        (hx_first_mark(file->bytes) == '{' || hx_holds_text(file->bytes, "hexrender"));
    return is_snapshot ? NULL : named;
}

bool hx_is_import_name(const char *name)
{
    const hx_importer *importer = hx_importer_by_name(name);
    return importer != NULL && importer->is_level == NULL;
}
