#include "cmd/service/kinds.h"

#include "cmd/os/input.h"
#include "formats/read.h"
#include "render/base/error.h"

bool hx_may_be_scene_name(const char *name)
{
    return hx_is_scene_name(name) || hx_is_doubtful_name(name);
}

static bool is_readable_name(const char *name)
{
    return hx_may_be_scene_name(name) || hx_is_path_name(name) || hx_is_part_name(name);
}

/* Other files have names like these too, and a reader's errors would quote them. */
static bool is_readable_file(const hx_file *file)
{
    return hx_is_scene_name(file->path) || hx_is_path_name(file->path) ||
           (hx_is_doubtful_name(file->path) && hx_looks_like_a_level(file)) ||
           hx_looks_like_a_part(file);
}

const hx_root_rules hx_served_kinds = {is_readable_name, is_readable_file};

hx_status hx_check_scene_file(const char *name, hx_error *err)
{
    HX_TRY(hx_root_check(name, hx_may_be_scene_name, err));
    if (hx_is_scene_name(name)) {
        return HX_OK;
    }
    hx_input input;
    const hx_status status = hx_input_read(name, HX_INPUT_REGULAR, &input, err);
    hx_input_release(&input);
    return status;
}
