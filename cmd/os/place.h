/* Where an output's name leads, once its symbolic links are followed. */
#ifndef HX_CMD_OS_PLACE_H
#define HX_CMD_OS_PLACE_H

#include "cmd/os/paths.h"

#include <sys/stat.h>

typedef enum hx_place_kind {
    HX_PLACE_NEW,        /* nothing there yet; `info` describes its folder */
    HX_PLACE_FILE,       /* a regular file, to be replaced */
    HX_PLACE_DEVICE,     /* a device or a named pipe, to be written in place */
    HX_PLACE_DESCRIPTOR, /* already open: "-", /dev/stdout, /dev/fd/3 */
} hx_place_kind;

typedef struct hx_place {
    hx_place_kind kind;
    int descriptor; /* -1 unless it is already open */
    struct stat info;
    hx_file_name path;
} hx_place;

/* How messages show an output's name. */
const char *hx_output_label(const char *name);
/* Fails if the name is a folder, a write-protected file, or in a folder that does not exist. */
hx_status hx_place_find(const char *name, hx_place *place, hx_error *err);
bool hx_place_is_stream(const hx_place *place);

#endif
