/* Weighing what one thread allocates for a scene, and stopping one that grows past a limit. */
#ifndef HX_CMD_SERVICE_SCALES_H
#define HX_CMD_SERVICE_SCALES_H

#include "render/hexrender.h"

/* The allocator lasts for ever, and is the C library's to any thread that is not weighing. */
const hx_allocator *hx_scales_begin(size_t limit);
/* False if an allocation was refused for passing the limit. */
bool hx_scales_end(size_t *bytes);

#endif
