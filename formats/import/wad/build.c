#include "formats/import/wad/build.h"

#include <stdio.h>

hx_status hx_wad_add(hx_wad_build *build, hx_thing thing, const char *table, size_t number)
{
    char id[64];
    (void)snprintf(id, sizeof id, "%s/%s/%zu", build->level.name.text, table, number);
    thing.id = thing.kind != HX_THING_PLAYER ? id : "player";
    thing.source = (hx_source){.file = build->path, .key_path = id};
    return hx_scene_add_thing(build->scene, &thing, build->err);
}
