/* Taking file names apart and putting them together. */
#ifndef HX_CMD_OS_PATHS_H
#define HX_CMD_OS_PATHS_H

#include "render/hexrender.h"

typedef struct hx_file_name {
    char text[4096];
} hx_file_name;

/* Whether a name is "-", which stands for standard input or output. */
bool hx_is_standard_stream(const char *name);
/* What follows the last slash. */
const char *hx_base_name(const char *path);
/* Adds `length` bytes of `text`, or fails if the name would be too long. */
hx_status hx_file_name_append(hx_file_name *name, const char *text, size_t length, hx_error *err);
/* `name` itself if it is absolute, and otherwise `name` in the folder that holds `neighbour`. */
hx_status hx_file_name_beside(const char *neighbour, const char *name, hx_file_name *result,
                              hx_error *err);
/* The way to `name` from the folder that holds `neighbour`, whatever the working folder. */
hx_status hx_file_name_from(const char *neighbour, const char *name, hx_file_name *result,
                            hx_error *err);

#endif
