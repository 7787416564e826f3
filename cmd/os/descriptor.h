/* Reading and writing open descriptors, whether or not they block. */
#ifndef HX_CMD_OS_DESCRIPTOR_H
#define HX_CMD_OS_DESCRIPTOR_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/* Fills any closed standard stream with a descriptor on which its reads or writes fail. Otherwise
 * the next file opened would take its number, and receive what was meant for the stream. */
void hx_reserve_standard_streams(void);

/* False, with errno set, unless every byte was written. */
bool hx_write_all(int descriptor, const void *data, size_t size);
/* As read(2), but waits for data. */
ssize_t hx_read_some(int descriptor, void *data, size_t size);

#endif
