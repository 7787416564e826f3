/* Answers in JSON. */
#ifndef HX_CMD_SERVICE_JSON_H
#define HX_CMD_SERVICE_JSON_H

#include "formats/buffer.h"

#include <jansson.h>

static inline double hx_real_of(hx_fixed value)
{
    return (double)value / HX_ONE;
}

/* When memory is short jansson gives NULL, which in a list or as an optional value goes unnoticed.
 * After this call, which comes before there are threads, hx_json_print notices. */
void hx_json_watch_memory(void);
/* Takes over `value`. Fails, leaving `reply` empty, if jansson has lacked memory on this thread
 * since the last call of either of these two. */
hx_status hx_json_print(json_t *value, hx_buffer *reply, hx_error *err);
void hx_json_forget_failures(void);

json_t *hx_json_place(hx_vec3 at);
json_t *hx_json_thing(const hx_scene *scene, const hx_thing *thing);

#endif
