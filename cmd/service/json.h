/* The renderer's values as JSON. Each gives NULL if memory is short, and json_pack then does too.
 */
#ifndef HX_CMD_SERVICE_JSON_H
#define HX_CMD_SERVICE_JSON_H

#include "render/hexrender.h"

#include <jansson.h>

static inline double hx_real_of(hx_fixed value)
{
    return (double)value / HX_ONE;
}

static inline json_t *hx_json_place(hx_vec3 at)
{
    return json_pack("[f,f,f]", hx_real_of(at.x), hx_real_of(at.y), hx_real_of(at.z));
}

static inline json_t *hx_json_thing(const hx_scene *scene, const hx_thing *thing)
{
    size_t count = 0;
    const char *name = thing->name == NULL && thing->kind == HX_THING_ACTOR
                           ? hx_scene_species(scene, &count)[thing->species].name
                           : thing->name;
    return json_pack("{s:s, s:o?, s:o?, s:o?, s:i}", "kind", hx_thing_kind_names[thing->kind], "id",
                     json_string(thing->id), "name", json_string(name), "lock",
                     json_string(thing->lock), "line", thing->source.line);
}

#endif
