/* /scenes and /info: what there is to draw. */
#include "cmd/load/scene_list.h"
#include "cmd/service/call.h"
#include "cmd/service/kinds.h"

#include <string.h>

hx_status hx_serve_info(hx_call *call, hx_error *err)
{
    call->type = HX_JSON_TYPE;
    return hx_write_info_json(hx_buffer_sink(&call->reply), call->name, call->scene,
                              &call->cached->maps, err);
}

/* JSON cannot hold a name that is not UTF-8. */
static json_t *describe(const hx_scene_list *list, const char *root)
{
    json_t *scenes = json_array();
    for (size_t i = 0; i < list->scenes.count; i++) {
        const hx_listed_scene *scene = &list->scenes.items[i];
        const char *name = scene->name + strlen("./");
        if (hx_root_check(name, hx_may_be_scene_name, NULL) == HX_OK) {
            (void)json_array_append_new(scenes, json_pack("{s:s, s:I}", "path", name, "bytes",
                                                          (json_int_t)scene->info.st_size));
        }
    }
    return json_pack("{s:o?, s:o}", "root", json_string(root), "scenes", scenes);
}

hx_status hx_serve_scenes(hx_call *call, hx_error *err)
{
    hx_glances earlier = hx_cache_swap_glances(call->cache, (hx_glances){0});
    hx_scene_list list = {.earlier = &earlier};
    hx_status status = hx_scene_list_search(&list, &call->options, ".", err);
    if (status == HX_OK) {
        const char *root = call->limits->root;
        status = hx_call_give_json(call, describe(&list, root != NULL ? root : "."), err);
    }
    list.glances = hx_cache_swap_glances(call->cache, list.glances);
    hx_glances_release(&earlier);
    hx_scene_list_release(&list);
    return status;
}
