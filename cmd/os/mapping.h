/* Large files of which little is read are mapped, not copied. If one is cut short meanwhile, as by
 * an editor that is saving it, what is gone reads as zeroes where it would have been a crash. */
#ifndef HX_CMD_OS_MAPPING_H
#define HX_CMD_OS_MAPPING_H

#include <stdbool.h>
#include <stddef.h>

/* Read-only; NULL if the file cannot be mapped. */
void *hx_mapping_create(int descriptor, size_t size);
void hx_mapping_destroy(void *data, size_t size);
/* Whether this thread has read such zeroes since it last asked. */
bool hx_mapping_take_loss(void);

#endif
