/* Which files of doubtful name have proved to be levels, so that a folder can be searched again
 * without reading those that have not changed. */
#ifndef HX_CMD_LOAD_GLANCES_H
#define HX_CMD_LOAD_GLANCES_H

#include "render/base/memory.h"
#include "render/base/names.h"

/* Zero it to start. */
typedef struct hx_glances {
    hx_arena keys;
    hx_names verdicts;
} hx_glances;

/* Reads the file unless `earlier`, which may be NULL, knows it. Adds the verdict to `glances`. */
hx_status hx_glance_at(const char *name, const hx_glances *earlier, hx_glances *glances,
                       bool *is_level, hx_error *err);
void hx_glances_release(hx_glances *glances);

#endif
