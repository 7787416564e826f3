/* --record: a walk, saved as a camera path. Without the option, every call does nothing. */
#ifndef HX_CMD_COMMANDS_PLAY_RECORDING_H
#define HX_CMD_COMMANDS_PLAY_RECORDING_H

#include "cmd/options/options.h"
#include "cmd/os/output.h"
#include "formats/write.h"

/* Zero it to start. */
typedef struct hx_recording {
    hx_output *output;
    HX_ARRAY(hx_path_key) keys;
} hx_recording;

/* Opens the file before the walk, so that none is made only to be lost. */
hx_status hx_recording_begin(hx_recording *recording, const hx_options *options, hx_error *err);
/* Poses come in order of time. Of a stay in one place, only the ends are kept. */
hx_status hx_recording_add(hx_recording *recording, hx_micros time, hx_pose pose, hx_error *err);
/* Puts the file in its place, unless no pose was added. */
hx_status hx_recording_save(hx_recording *recording, hx_error *err);
void hx_recording_release(hx_recording *recording);

#endif
