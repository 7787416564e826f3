#include "cmd/service/json.h"

#include "render/base/error.h"

static json_malloc_t allocate_as_usual;
static _Thread_local bool was_starved;

static void *allocate(size_t size)
{
    void *memory = allocate_as_usual(size);
    was_starved |= memory == NULL;
    return memory;
}

void hx_json_watch_memory(void)
{
    json_free_t release = NULL;
    json_get_alloc_funcs(&allocate_as_usual, &release);
    json_set_alloc_funcs(allocate, release);
}

static int append(const char *text, size_t size, void *reply)
{
    const bool failed = hx_buffer_append(reply, text, size, NULL) != HX_OK;
    was_starved |= failed;
    return failed ? -1 : 0;
}

hx_status hx_json_print(json_t *value, hx_buffer *reply, hx_error *err)
{
    /* Ten digits hold any position exactly. ASCII keeps a user's text from acting on a terminal. */
    const bool is_whole = json_dump_callback(value, append, reply,
                                             JSON_REAL_PRECISION(10) | JSON_ENSURE_ASCII) == 0 &&
                          append("\n", 1, reply) == 0 && !was_starved;
    json_decref(value);
    hx_json_forget_failures();
    reply->size = is_whole ? reply->size : 0;
    return is_whole ? HX_OK : hx_fail_memory(err);
}

void hx_json_forget_failures(void)
{
    was_starved = false;
}

json_t *hx_json_place(hx_vec3 at)
{
    return json_pack("[f,f,f]", hx_real_of(at.x), hx_real_of(at.y), hx_real_of(at.z));
}

json_t *hx_json_thing(const hx_scene *scene, const hx_thing *thing)
{
    const char *name = hx_scene_name_of(scene, thing);
    return json_pack("{s:s, s:o?, s:o?, s:o?, s:i}", "kind", hx_thing_kind_names[thing->kind], "id",
                     json_string(thing->id), "name", json_string(name), "lock",
                     json_string(thing->lock), "line", thing->source.line);
}
