/* /audit. The scene has been loaded once by now, so it is known to be good and to fit. */
#include "cmd/commands/audit/audit.h"
#include "cmd/service/call.h"

hx_status hx_serve_audit(hx_call *call, hx_error *err)
{
    call->type = HX_JSON_TYPE;
    return hx_audit_as_json(&call->options, &call->is_abandoned, hx_buffer_sink(&call->reply), err);
}
