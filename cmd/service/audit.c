/* /audit. The scene has been loaded once by now, so it is known to be good and to fit. */
#include "cmd/commands/audit/audit.h"
#include "cmd/service/call.h"
#include "render/base/fixed.h"

enum { FLASH_FRAMES_A_SECOND = 60 };

hx_status hx_serve_audit(hx_call *call, hx_error *err)
{
    const hx_time walk = {call->path != NULL ? hx_path_duration(call->path) : 0, HX_SECOND};
    HX_TRY(hx_call_admit_frames(call, 1 + hx_time_count(walk, FLASH_FRAMES_A_SECOND), err));
    call->options.import.memory = call->cached->import.memory;
    call->type = HX_JSON_TYPE;
    return hx_audit_as_json(&call->options, &call->is_abandoned, hx_buffer_sink(&call->reply), err);
}
