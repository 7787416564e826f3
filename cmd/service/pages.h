/* The workbench's files, which are compiled in. */
#ifndef HX_CMD_SERVICE_PAGES_H
#define HX_CMD_SERVICE_PAGES_H

#include "cmd/service/call.h"

typedef struct hx_page hx_page;

/* NULL if there is none. */
const hx_page *hx_page_at(const char *path);
/* Into the call's reply. */
hx_status hx_page_write(const hx_page *page, hx_call *call, hx_error *err);

#endif
