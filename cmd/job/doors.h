/* --open. */
#ifndef HX_CMD_JOB_DOORS_H
#define HX_CMD_JOB_DOORS_H

#include "cmd/options/options.h"

/* Replaces `*scene` by one in which the doors that the options name are open. After a failure it is
 * still to be destroyed. */
hx_status hx_open_doors(const hx_options *options, const char *label, hx_scene **scene,
                        hx_error *err);

#endif
