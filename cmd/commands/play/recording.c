#include "cmd/commands/play/recording.h"

#include "cmd/load/claims.h"
#include "formats/read.h"
#include "render/base/error.h"

#include <string.h>

hx_status hx_recording_begin(hx_recording *recording, const hx_options *options, hx_error *err)
{
    const char *name = options->record;
    if (name == NULL) {
        return HX_OK;
    }
    hx_place place;
    HX_TRY(hx_place_find(name, &place, err));
    if (hx_is_standard_stream(name)) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "the game is on standard output; give --record a file, such as walk.path");
    }
    if (hx_is_scene_name(name) ||
        (!hx_place_is_stream(&place) && hx_is_scene_name(place.path.text))) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "%s names a scene, but --record writes a camera path, such as walk.path",
                       name);
    }
    HX_TRY(hx_spare_sources(name, &place, "--record", err));
    HX_TRY(hx_place_for_scene(name, options->given[HX_OPTION_FORCE], &place, err));
    return hx_output_open(name, &recording->output, err);
}

static bool is_same_pose(const hx_pose *one, const hx_pose *other)
{
    return memcmp(one, other, sizeof *one) == 0;
}

hx_status hx_recording_add(hx_recording *recording, hx_micros time, hx_pose pose, hx_error *err)
{
    if (recording->output == NULL) {
        return HX_OK;
    }
    const size_t count = recording->keys.count;
    if (count >= 2 && is_same_pose(&recording->keys.items[count - 1].pose, &pose) &&
        is_same_pose(&recording->keys.items[count - 2].pose, &pose)) {
        recording->keys.count--;
    }
    const hx_path_key key = {time, pose};
    return HX_PUSH(NULL, recording->keys, key) ? HX_OK : hx_fail_memory(err);
}

hx_status hx_recording_save(hx_recording *recording, hx_error *err)
{
    if (recording->keys.count == 0) {
        return HX_OK;
    }
    HX_TRY(hx_write_path(recording->keys.items, recording->keys.count,
                         hx_output_sink(recording->output), err));
    return hx_output_commit(recording->output, err);
}

void hx_recording_release(hx_recording *recording)
{
    hx_output_destroy(recording->output);
    hx_release(NULL, recording->keys.items);
}
