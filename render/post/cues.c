#include "render/post/cues.h"

hx_cues hx_cues_of(const hx_moment *moment)
{
    hx_cues found = {0};
    for (size_t i = 0; i < moment->cues.count; i++) {
        const hx_thing *thing = moment->things.items[moment->cues.items[i]].state;
        if (thing->kind == HX_THING_EVENT) {
            const hx_thing **latest = &found.events[thing->variant];
            if (thing->time <= moment->now && (*latest == NULL || thing->time >= (*latest)->time)) {
                *latest = thing;
            }
        } else if (thing->kind == HX_THING_HINT) {
            hx_ribbon_add(&found.ribbon, thing);
        } else if (thing->kind == HX_THING_HELD && thing->active) {
            found.ribbon.held = thing;
        }
    }
    return found;
}
