/* From a URL to a call: its endpoint, its scene and its options. */
#ifndef HX_CMD_SERVICE_QUERY_H
#define HX_CMD_SERVICE_QUERY_H

#include "cmd/service/call.h"

#include <microhttpd.h>

enum { HX_ENDPOINT_COUNT = 7 };
extern const hx_endpoint hx_endpoints[HX_ENDPOINT_COUNT];

/* NULL if the path is none of theirs. */
const hx_endpoint *hx_endpoint_for(const char *path);
/* Fills in what was asked of the call's endpoint. */
hx_status hx_query_read(hx_call *call, struct MHD_Connection *connection, const char *path,
                        hx_error *err);

#endif
