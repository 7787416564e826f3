#include "cmd/commands/audit/names.h"

#include <string.h>

enum { DOOM_UNITS_A_METRE = 32, MOST_LISTED = 1000 };

/* The number in an id such as MAP01/thing/12, if it is of that table; otherwise NULL. */
static const char *number_in(const hx_audited *audited, const hx_thing *thing, const char *table)
{
    const char *found = hx_plays_like_doom(audited->level.scene) ? strstr(thing->id, table) : NULL;
    return found != NULL ? found + strlen(table) : NULL;
}

void hx_say_thing(hx_phrase *out, const hx_audited *audited, int32_t index)
{
    const hx_thing *thing = hx_audited_thing(audited, index);
    const char *name = hx_scene_name_of(audited->level.scene, thing);
    if (number_in(audited, thing, "/thing/") != NULL && name != NULL) {
        hx_phrase_add(out, "thing %s (%s)", number_in(audited, thing, "/thing/"), name);
    } else if (number_in(audited, thing, "/line/") != NULL) {
        hx_phrase_add(out, "the exit at line %s", number_in(audited, thing, "/line/"));
    } else if (number_in(audited, thing, "/sector/") != NULL) {
        hx_phrase_add(out, "the door in sector %s", number_in(audited, thing, "/sector/"));
    } else {
        hx_phrase_add(out, "%s", thing->id);
    }
}

static hx_decimal doom_units(hx_fixed metres)
{
    return hx_decimal_of((int64_t)metres * DOOM_UNITS_A_METRE, HX_ONE, 0);
}

void hx_say_place(hx_phrase *out, const hx_audited *audited, hx_vec3 at)
{
    const hx_scene *scene = audited->level.scene;
    if (!hx_plays_like_doom(scene)) {
        hx_phrase_add(out, "%s, %s, %s", hx_decimal_of(at.x, HX_ONE, 2).text,
                      hx_decimal_of(at.y, HX_ONE, 2).text, hx_decimal_of(at.z, HX_ONE, 2).text);
        return;
    }
    hx_phrase_add(out, "(%s, %s)", doom_units(at.x).text, doom_units(at.y).text);
    const int32_t sector = hx_scene_sector_at(scene, at.x, at.y);
    if (sector != HX_NO_SECTOR) {
        hx_phrase_add(out, " in sector %d", sector);
    }
}

void hx_say_entrance(hx_phrase *out, const hx_audited *audited, const hx_entrance *entrance)
{
    if (entrance->door < 0) {
        hx_phrase_add(out, entrance->from < 0    ? "the start"
                           : entrance->teleports ? "the teleporter's end"
                           : entrance->is_drop   ? "the drop"
                                                 : "the opening");
    } else {
        hx_say_thing(out, audited, entrance->door);
    }
    if (entrance->door < 0 || !hx_plays_like_doom(audited->level.scene)) {
        hx_phrase_add(out, " at ");
        hx_say_place(out, audited, entrance->at);
    }
}

void hx_say_group(hx_phrase *out, const hx_audited *audited, const hx_fault *faults, size_t count)
{
    for (size_t i = 0; i < count && i < MOST_LISTED; i++) {
        const hx_thing *thing = hx_audited_thing(audited, faults[i].subject.thing);
        const char *number = number_in(audited, thing, "/thing/");
        hx_phrase_add(out, "%s%s", i > 0 ? ", " : "", number != NULL ? number : thing->id);
    }
    if (count > MOST_LISTED) {
        hx_phrase_add(out, " and %zu more", count - MOST_LISTED);
    }
}

int32_t hx_stored_light(const hx_audited *audited, int32_t sector)
{
    return hx_doom_light_of(hx_scene_sectors(audited->level.scene).sectors[sector].light);
}
