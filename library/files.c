/* Files for a program that embeds the library. The command line has its own, in cmd/load. */
#include "library/hexrender.h"

#include "library/backing.h"
#include "render/base/error.h"
#include "render/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_FILE_MIB = 256 };

static hx_status fail_to(const char *action, const char *name, hx_error *err)
{
    return hx_fail(err, HX_ERROR_IO, "%s: cannot %s: %s", name, action, strerror(errno));
}

static hx_status read_whole(hx_arena *arena, FILE *stream, hx_file *file, hx_error *err)
{
    struct stat info;
    if (fstat(fileno(stream), &info) != 0 || !S_ISREG(info.st_mode)) {
        return hx_fail(err, HX_ERROR_IO, "%s: not a regular file", file->path);
    }
    if (info.st_size > (off_t)LARGEST_FILE_MIB << 20) {
        return hx_fail(err, HX_ERROR_LIMIT, "%s: larger than %d MiB", file->path, LARGEST_FILE_MIB);
    }
    uint8_t *data = hx_arena_allocate(arena, (size_t)info.st_size, 1);
    if (data == NULL) {
        return hx_fail_memory(err);
    }
    file->bytes = (hx_bytes){data, fread(data, 1, (size_t)info.st_size, stream)};
    return ferror(stream) ? fail_to("read", file->path, err) : HX_OK;
}

/* `backing` may be NULL. */
static hx_status open_file(hx_arena *arena, const char *from, const char *name, hx_file *file,
                           hx_backing *backing, hx_error *err)
{
    const char *slash = name[0] != '/' ? strrchr(from, '/') : NULL;
    const int folder = slash != NULL ? (int)(slash + 1 - from) : 0;
    const size_t size = (size_t)folder + strlen(name) + 1;
    char *path = hx_arena_allocate(arena, size, 1);
    if (path == NULL) {
        return hx_fail_memory(err);
    }
    (void)snprintf(path, size, "%.*s%s", folder, from, name);
    file->path = path;
    /* A pipe must be refused, and not waited for. */
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0) {
        return fail_to("open", path, err);
    }
    FILE *stream = fdopen(descriptor, "rb");
    const hx_status status =
        stream != NULL ? read_whole(arena, stream, file, err) : hx_fail_memory(err);
    if (status == HX_OK && backing != NULL) {
        *backing = hx_backing_if_pageable(descriptor, file->bytes);
    }
    (void)(stream != NULL ? fclose(stream) : close(descriptor));
    return status;
}

static hx_status open_beside(void *arena, const char *from, const char *name, hx_file *file,
                             hx_error *err)
{
    return open_file(arena, from, name, file, NULL, err);
}

hx_status hx_scene_load(const char *path, const hx_import_options *options, hx_scene **scene,
                        hx_error *err)
{
    hx_arena files = {0};
    hx_file file;
    hx_backing backing = {0};
    hx_import_options chosen = options != NULL ? *options : (hx_import_options){0};
    chosen.backing = &backing;
    *scene = NULL;
    hx_status status = open_file(&files, "", path, &file, &backing, err);
    if (status == HX_OK) {
        status =
            hx_read_scene_with(&file, &chosen, &(hx_resolver){open_beside, &files}, scene, err);
    }
    hx_backing_close(&backing);
    hx_arena_release(&files);
    return status;
}

static hx_status write_to_file(void *file, const void *data, size_t size, hx_error *err)
{
    return size == 0 || fwrite(data, 1, size, file) == size ? HX_OK
                                                            : fail_to("write", "the file", err);
}

hx_sink hx_stdio_sink(FILE *file)
{
    return (hx_sink){write_to_file, file};
}
