#include "formats/import.h"

#include <string.h>

const char *const hx_roof_names[] = {"auto", "ceiling", "sky", NULL};

hx_import_options hx_import_options_overlay(hx_import_options base, const hx_import_options *over)
{
    base.unit_m = over->unit_m != 0 ? over->unit_m : base.unit_m;
    base.map = over->map != NULL ? over->map : base.map;
    base.skill = over->skill != 0 ? over->skill : base.skill;
    base.walls = over->walls != NULL ? over->walls : base.walls;
    base.roof = over->roof != HX_ROOF_AUTO ? over->roof : base.roof;
    base.allocator = over->allocator != NULL ? over->allocator : base.allocator;
    if (over->iwad != NULL) {
        base.iwad = over->iwad;
        base.iwad_from = over->iwad_from;
    }
    return base;
}

static bool is_same_text(const char *one, const char *other)
{
    return one == NULL || other == NULL ? one == other : strcmp(one, other) == 0;
}

bool hx_import_options_equal(const hx_import_options *one, const hx_import_options *other)
{
    return one->unit_m == other->unit_m && is_same_text(one->map, other->map) &&
           is_same_text(one->iwad, other->iwad) && is_same_text(one->iwad_from, other->iwad_from) &&
           one->skill == other->skill && is_same_text(one->walls, other->walls) &&
           one->roof == other->roof;
}
