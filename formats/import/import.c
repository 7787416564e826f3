#include "formats/import/import.h"

#include <string.h>
#include <strings.h>

#include "formats/import/vox/vox.h"
#include "formats/import/wad/wad.h"
#include "render/base/memory.h"

static const hx_importer importers[] = {
    {".vox", HX_VOX_MAGIC, hx_vox_import, true, NULL},
    {".wad", "IWAD", hx_wad_import, false, hx_wad_list_maps},
    {".wad", "PWAD", hx_wad_import, false, hx_wad_list_maps},
};

static const hx_importer *importer_by_name(const char *name)
{
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension != NULL && i < HX_COUNT(importers); i++) {
        if (strcasecmp(extension, importers[i].extension) == 0) {
            return &importers[i];
        }
    }
    return NULL;
}

const hx_importer *hx_importer_for(const hx_file *file)
{
    for (size_t i = 0; i < HX_COUNT(importers); i++) {
        const size_t length = strlen(importers[i].magic);
        if (file->bytes.size >= length &&
            memcmp(file->bytes.data, importers[i].magic, length) == 0) {
            return &importers[i];
        }
    }
    return importer_by_name(file->path);
}

bool hx_is_import_name(const char *name)
{
    return importer_by_name(name) != NULL;
}
