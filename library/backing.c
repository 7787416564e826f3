#include "library/backing.h"

#include "formats/read.h"
#include "render/base/error.h"
#include "render/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Not a mapping, whose pages would count as resident for as long as the file is open. */
static hx_status read_at(void *descriptor, uint64_t offset, void *bytes, size_t size, hx_error *err)
{
    for (size_t done = 0; done < size;) {
        const ssize_t got =
            pread(*(int *)descriptor, (uint8_t *)bytes + done, size - done, (off_t)(offset + done));
        if (got == 0) {
            return hx_fail(err, HX_ERROR_IO, "the file was cut short while it was open");
        }
        if (got < 0 && errno != EINTR) {
            return hx_fail(err, HX_ERROR_IO, "cannot read: %s", strerror(errno));
        }
        done += got > 0 ? (size_t)got : 0;
    }
    return HX_OK;
}

static void close_file(void *descriptor)
{
    (void)close(*(int *)descriptor);
    hx_release(NULL, descriptor);
}

hx_backing hx_backing_if_pageable(int descriptor, hx_bytes bytes)
{
    struct stat info;
    if (!hx_starts_as_snapb(bytes) || fstat(descriptor, &info) != 0 || !S_ISREG(info.st_mode) ||
        (size_t)info.st_size != bytes.size) {
        return (hx_backing){0};
    }
    int *own = hx_allocate(NULL, 1, sizeof *own);
    if (own != NULL) {
        *own = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        if (*own >= 0) {
            return (hx_backing){read_at, close_file, own};
        }
    }
    hx_release(NULL, own);
    return (hx_backing){0};
}
