#include "cmd/job/doors.h"

#include "render/audit.h"

static hx_status open_door(const char *id, const char *label, hx_scene **scene, hx_error *err)
{
    size_t count = 0;
    const int32_t door = hx_scene_find_thing(*scene, id);
    if (door < 0 || hx_scene_things(*scene, &count)[door].kind != HX_THING_DOOR) {
        return hx_fail(err, HX_ERROR_USAGE, "%s: --open: no door has the id \"%s\"", label, id);
    }
    hx_scene *opened = NULL;
    HX_TRY(hx_scene_open_door(*scene, door, &opened, err));
    hx_scene_destroy(*scene);
    *scene = opened;
    return HX_OK;
}

hx_status hx_open_doors(const hx_options *options, const char *label, hx_scene **scene,
                        hx_error *err)
{
    for (size_t i = 0; i < options->open_doors.count; i++) {
        HX_TRY(open_door(options->open_doors.items[i], label, scene, err));
    }
    return HX_OK;
}
