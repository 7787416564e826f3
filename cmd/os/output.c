#include "cmd/os/output.h"

#include "cmd/os/descriptor.h"
#include "cmd/os/message.h"
#include "cmd/os/place.h"
#include "cmd/os/progress.h"
#include "cmd/os/signals.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { BUFFER_BYTES = 32768, PERMISSION_BITS = 0777, NEW_FILE_MODE = 0666 };

struct hx_output {
    int descriptor;
    bool owns_descriptor, is_terminal;
    hx_temporary temporary; /* its path is NULL unless the file is there */
    char *label;
    hx_sink sink; /* in place of the descriptor, if it has a function */
    size_t buffered;
    hx_place place;
    hx_file_name temporary_name;
    uint8_t buffer[BUFFER_BYTES];
};

static hx_status fail_to_write(const hx_output *output, hx_error *err)
{
    return hx_fail_system(err, output->label, "write");
}

static hx_status create_temporary(hx_output *output, mode_t mode, hx_error *err)
{
    for (unsigned attempt = 0; output->descriptor < 0; attempt++) {
        char name[64];
        (void)snprintf(name, sizeof name, ".hexrender-%ld-%u.tmp", (long)getpid(), attempt);
        HX_TRY(hx_file_name_beside(output->place.path.text, name, &output->temporary_name, err));
        output->descriptor = open(output->temporary_name.text, O_WRONLY | O_CREAT | O_EXCL, mode);
        if (output->descriptor < 0 && errno != EEXIST) {
            return fail_to_write(output, err);
        }
    }
    output->temporary.path = output->temporary_name.text;
    hx_signals_add_temporary(&output->temporary);
    return HX_OK;
}

static hx_status open_replacement(hx_output *output, hx_error *err)
{
    const struct stat *old = &output->place.info;
    const bool replaces = output->place.kind == HX_PLACE_FILE;
    const mode_t mode = replaces ? old->st_mode & PERMISSION_BITS : NEW_FILE_MODE;
    hx_signals_hold();
    const hx_status status = create_temporary(output, mode, err);
    hx_signals_release();
    if (status != HX_OK || !replaces) {
        return status;
    }
    /* Only root may give a file away, and some file systems have no owners or modes. */
    const bool owner_kept = fchown(output->descriptor, old->st_uid, old->st_gid) == 0;
    (void)owner_kept;
    (void)fchmod(output->descriptor, mode);
    return HX_OK;
}

static hx_status open_place(hx_output *output, const char *name, hx_error *err)
{
    if (output->label == NULL) {
        return hx_fail_memory(err);
    }
    HX_TRY(hx_place_find(name, &output->place, err));
    output->owns_descriptor = output->place.kind != HX_PLACE_DESCRIPTOR;
    if (!hx_place_is_stream(&output->place)) {
        return open_replacement(output, err);
    }
    output->descriptor =
        output->owns_descriptor ? open(name, O_WRONLY | O_NOCTTY) : output->place.descriptor;
    if (output->descriptor < 0) {
        return fail_to_write(output, err);
    }
    output->is_terminal = S_ISCHR(output->place.info.st_mode) && isatty(output->descriptor) != 0;
    return HX_OK;
}

hx_status hx_output_over(hx_sink sink, hx_output **output, hx_error *err)
{
    /* Not zeroed, so that the pages of a buffer that is never used are never touched. */
    hx_output *made = malloc(sizeof *made);
    if (made == NULL) {
        return hx_fail_memory(err);
    }
    memset(made, 0, offsetof(hx_output, place));
    made->descriptor = -1;
    made->sink = sink;
    *output = made;
    return HX_OK;
}

hx_status hx_output_open(const char *name, hx_output **output, hx_error *err)
{
    hx_output *opened = NULL;
    HX_TRY(hx_output_over((hx_sink){0}, &opened, err));
    opened->label = strdup(hx_output_label(name));
    const hx_status status = open_place(opened, name, err);
    if (status != HX_OK) {
        hx_output_destroy(opened);
        return status;
    }
    *output = opened;
    return HX_OK;
}

static bool close_descriptor(hx_output *output)
{
    const int descriptor = output->descriptor;
    output->descriptor = -1;
    return !output->owns_descriptor || descriptor < 0 || close(descriptor) == 0;
}

/* Renames the temporary file if it is to be kept, and otherwise, or failing that, removes it. */
static hx_status settle_temporary(hx_output *output, bool keep, hx_error *err)
{
    if (output->temporary.path == NULL) {
        return HX_OK;
    }
    hx_signals_hold();
    const bool renamed = keep && rename(output->temporary.path, output->place.path.text) == 0;
    const hx_status status = renamed == keep ? HX_OK : fail_to_write(output, err);
    if (!renamed) {
        (void)unlink(output->temporary.path);
    }
    hx_signals_forget_temporary(&output->temporary);
    output->temporary.path = NULL;
    hx_signals_release();
    return status;
}

void hx_output_destroy(hx_output *output)
{
    if (output == NULL) {
        return;
    }
    (void)close_descriptor(output);
    (void)settle_temporary(output, false, NULL);
    free(output->label);
    free(output);
}

static hx_status write_through(hx_output *output, const void *data, size_t size, hx_error *err)
{
    if (output->sink.write != NULL) {
        return output->sink.write(output->sink.context, data, size, err);
    }
    if (output->is_terminal) {
        hx_progress_make_way(data, size);
    }
    return hx_write_all(output->descriptor, data, size) ? HX_OK : fail_to_write(output, err);
}

hx_status hx_output_flush(hx_output *output, hx_error *err)
{
    const size_t size = output->buffered;
    output->buffered = 0;
    return write_through(output, output->buffer, size, err);
}

hx_status hx_output_write(hx_output *output, const void *data, size_t size, hx_error *err)
{
    const bool worth_copying = size < BUFFER_BYTES / 4 && output->sink.write == NULL;
    if (!worth_copying || size > BUFFER_BYTES - output->buffered) {
        HX_TRY(hx_output_flush(output, err));
    }
    if (!worth_copying || size == 0) {
        return write_through(output, data, size, err);
    }
    memcpy(output->buffer + output->buffered, data, size);
    output->buffered += size;
    return HX_OK;
}

static hx_status write_to_sink(void *output, const void *data, size_t size, hx_error *err)
{
    return hx_output_write(output, data, size, err);
}

hx_sink hx_output_sink(hx_output *output)
{
    return (hx_sink){write_to_sink, output};
}

hx_status hx_output_commit(hx_output *output, hx_error *err)
{
    HX_TRY(hx_output_flush(output, err));
    /* A network file system may report a full disk only now. */
    if (!close_descriptor(output)) {
        return fail_to_write(output, err);
    }
    return settle_temporary(output, true, err);
}

hx_status hx_output_say(hx_output *output, hx_error *err, const char *format, ...)
{
    char line[HX_LONGEST_LINE];
    va_list arguments;
    va_start(arguments, format);
    hx_format_escaped(line, sizeof line, format, arguments);
    va_end(arguments);
    HX_TRY(hx_output_write(output, line, strlen(line), err));
    HX_TRY(hx_output_write(output, "\n", 1, err));
    return hx_output_flush(output, err);
}

hx_status hx_output_save(const char *name, hx_bytes bytes, hx_error *err)
{
    hx_output *output = NULL;
    HX_TRY(hx_output_open(name, &output, err));
    hx_status status = hx_output_write(output, bytes.data, bytes.size, err);
    if (status == HX_OK) {
        status = hx_output_commit(output, err);
    }
    hx_output_destroy(output);
    return status;
}

int hx_output_terminal(const hx_output *output)
{
    return output->is_terminal ? output->descriptor : -1;
}
