/* An allocator for many buffers that are made together and all used at once, as a renderer's are.
 * It cuts them from huge pages, since hundreds of small page faults take longer than a frame. */
#ifndef HX_CMD_OS_PAGES_H
#define HX_CMD_OS_PAGES_H

#include "render/hexrender.h"

/* Whatever does not fit in `size` bytes comes from the C library. NULL, which as an allocator is
 * the C library too, if the system refuses. */
hx_allocator *hx_pages_create(size_t size);
/* From now on everything comes from the C library, which can reuse what is released. */
void hx_pages_seal(hx_allocator *allocator);
void hx_pages_destroy(hx_allocator *allocator);

#endif
