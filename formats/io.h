/* Bytes in and out. The formats never open a file: their caller does. */
#ifndef HX_FORMATS_IO_H
#define HX_FORMATS_IO_H

#include "render/hexrender.h"

typedef struct hx_bytes {
    const uint8_t *data;
    size_t size;
} hx_bytes;

typedef struct hx_file {
    const char *path; /* as messages should show it */
    hx_bytes bytes;
} hx_file;

/* Opens the files that a scene names. `name` is as written in the file at `from`; a relative one
 * starts at that file's folder. What it hands back lasts until the read that asked for it ends. */
typedef struct hx_resolver {
    hx_status (*open)(void *context, const char *from, const char *name, hx_file *file,
                      hx_error *err);
    void *context;
} hx_resolver;

/* A file that stays open, to be read a piece at a time, by many threads at once. */
typedef struct hx_backing {
    hx_status (*read)(void *context, uint64_t offset, void *bytes, size_t size, hx_error *err);
    void (*close)(void *context);
    void *context;
} hx_backing;

/* Leaves it zeroed, and a zeroed one alone. */
static inline void hx_backing_close(hx_backing *backing)
{
    if (backing->close != NULL) {
        backing->close(backing->context);
    }
    backing->read = NULL;
    backing->close = NULL;
    backing->context = NULL;
}

/* Takes all of `size` bytes, or fails. */
typedef struct hx_sink {
    hx_status (*write)(void *context, const void *data, size_t size, hx_error *err);
    void *context;
} hx_sink;

#endif
