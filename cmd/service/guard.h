/* Who may ask: the token, the Host and the page that a request comes from. */
#ifndef HX_CMD_SERVICE_GUARD_H
#define HX_CMD_SERVICE_GUARD_H

#include "cmd/service/call.h"

#include <microhttpd.h>

enum { HX_SHORTEST_TOKEN = 16, HX_LONGEST_TOKEN = 256 };

typedef struct hx_guard {
    const hx_service_options *options;
    char token[HX_LONGEST_TOKEN + 1]; /* empty if there is none */
    bool is_local;                    /* only this machine can connect */
} hx_guard;

/* Takes the token from its file or the environment. Without one, it refuses all but loopback. */
hx_status hx_guard_set_up(hx_guard *guard, const hx_service_options *options, bool is_local,
                          hx_error *err);
/* Refuses the call if it must. What `is_public` holds nothing of the root's, and needs no token. */
void hx_guard_check(const hx_guard *guard, struct MHD_Connection *connection, bool is_public,
                    hx_call *call);

#endif
