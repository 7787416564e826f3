/* Keeping every read of the process inside one folder, as chroot would if it needed no privilege.
 */
#ifndef HX_CMD_OS_ROOT_H
#define HX_CMD_OS_ROOT_H

#include "render/hexrender.h"

/* Says by its name whether a file is of a kind that may be read. */
typedef bool hx_name_test(const char *name);

/* Makes `folder` the working one, and confines hx_input_read to it for good. Call it before there
 * are other threads. */
hx_status hx_root_enter(const char *folder, hx_name_test *is_readable, hx_error *err);
bool hx_root_is_entered(void);
/* Opens a regular file. The way to it, links included, may neither leave the root nor use a hidden
 * name. Nothing outside is looked at, and every refusal is in the same words. */
hx_status hx_root_open(const char *name, int *descriptor, hx_error *err);
/* The same, only to see whether it can be, and for a narrower kind of file. */
hx_status hx_root_check(const char *name, hx_name_test *is_readable, hx_error *err);

#endif
