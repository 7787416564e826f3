/* Keeping every read of the process inside one folder, as chroot would if it needed no privilege.
 */
#ifndef HX_CMD_OS_ROOT_H
#define HX_CMD_OS_ROOT_H

#include "cmd/os/paths.h"
#include "formats/io.h"

/* Says by its name whether a file is of a kind that may be read. */
typedef bool hx_name_test(const char *name);

/* Both are given the name at the end of any links. */
typedef struct hx_root_rules {
    hx_name_test *may_open;
    bool (*may_use)(const hx_file *file); /* once it has been read */
} hx_root_rules;

/* Makes `folder` the working one, and confines hx_input_read to it for good. Call it before there
 * are other threads. */
hx_status hx_root_enter(const char *folder, const hx_root_rules *rules, hx_error *err);
bool hx_root_is_entered(void);
/* Opens a regular file. The way to it, links included, may neither leave the root nor use a hidden
 * name. Nothing outside is looked at, and every refusal is in the same words. */
hx_status hx_root_open(const char *name, hx_file_name *true_name, int *descriptor, hx_error *err);
/* Refuses in those same words a file that proves to be of another kind. */
hx_status hx_root_judge(const char *name, const hx_file_name *true_name, hx_bytes bytes,
                        hx_error *err);
/* Only sees whether a file of that kind, or with NULL of any that the rules allow, can be opened.
 */
hx_status hx_root_check(const char *name, hx_name_test *is_readable, hx_error *err);

#endif
