#include "cmd/commands/play/ribbon.h"

#include "render/base/error.h"

static hx_status add(hx_scene *scene, hx_micros time, hx_thing thing, unsigned fields,
                     hx_error *err)
{
    return hx_scene_add_change(scene, &(hx_change){.time = time, .thing = thing, .fields = fields},
                               err);
}

/* The most wanted come first, since a narrow window drops the last. */
static hx_status add_hints(hx_scene *scene, const hx_walk *walk, const hx_orders *orders,
                           hx_error *err)
{
    const bool on_map = orders->look.camera == HX_CAMERA_TACTICAL;
    const bool at_exit =
        hx_walker_last_step(walk->walker)->exit >= 0 && walk->told.fate == HX_WALKING;
    const struct {
        bool is_shown;
        const char *key, *text;
        bool active;
    } hints[] = {
        {at_exit, "Enter", "leave", true},
        {true, "?", "help", false},
        {true, "q", "quit", false},
        {orders->paused, "Space", "resume", true},
        {orders->paused, ".", "step", false},
        {!orders->paused && !on_map, "wasd", "walk", false},
        {true, "m", on_map ? "back" : "map", false},
        {on_map, "PgUp PgDn", "height", false},
        {!on_map, "Tab", "camera", false},
    };
    for (size_t i = 0; i < HX_COUNT(hints); i++) {
        hx_thing hint = hx_thing_defaults(HX_THING_HINT);
        hint.key = hints[i].key;
        hint.name = hints[i].text;
        hint.active = hints[i].active;
        if (hints[i].is_shown) {
            HX_TRY(add(scene, walk->told.from, hint, HX_FIELD_KEY | HX_FIELD_NAME | HX_FIELD_ACTIVE,
                       err));
        }
    }
    return HX_OK;
}

hx_status hx_ribbon_dress(const hx_walk *walk, const hx_orders *orders, hx_scene **scene,
                          hx_error *err)
{
    const hx_micros time = walk->told.from;
    HX_TRY(hx_scene_derive(hx_walker_scene(walk->walker), time, scene, err));
    HX_TRY(add_hints(*scene, walk, orders, err));
    if (orders->paused) {
        HX_TRY(add(*scene, time, hx_thing_defaults(HX_THING_PAUSE), HX_FIELD_ACTIVE, err));
    }
    if (walk->told.fate == HX_DIED) {
        hx_thing wound = hx_thing_defaults(HX_THING_EVENT);
        wound.variant = HX_EVENT_DAMAGE;
        wound.time = walk->died_at;
        HX_TRY(add(*scene, time, wound, HX_FIELD_VARIANT | HX_FIELD_TIME, err));
    }
    return hx_scene_finish(*scene, err);
}
