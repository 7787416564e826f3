#include "cmd/os/input.h"

#include "cmd/os/descriptor.h"
#include "cmd/os/mapping.h"
#include "cmd/os/message.h"
#include "cmd/os/paths.h"
#include "cmd/os/root.h"
#include "formats/maps.h"
#include "formats/read.h"
#include "library/backing.h"
#include "render/base/hash.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#define MAX_INPUT_BYTES ((size_t)HX_MAX_INPUT_MIB << 20)
enum { FIRST_READ_BYTES = 16384, SMALLEST_MAPPED_BYTES = 1 << 20 };

const char *hx_input_label(const char *name)
{
    return hx_is_standard_stream(name) ? "<stdin>" : name;
}

/* `expected` only saves copying: a pipe has no size, and a file may be growing. */
static hx_status read_to_end(int descriptor, const char *label, size_t expected, hx_input *input,
                             hx_error *err)
{
    while (expected <= MAX_INPUT_BYTES) {
        uint8_t *grown = realloc(input->data, expected + 1);
        if (grown == NULL) {
            return hx_fail_memory(err);
        }
        input->data = grown;
        while (input->size <= expected) {
            const ssize_t got =
                hx_read_some(descriptor, grown + input->size, expected + 1 - input->size);
            if (got <= 0) {
                return got == 0 ? HX_OK : hx_fail_system(err, label, "read");
            }
            input->size += (size_t)got;
        }
        expected = expected < MAX_INPUT_BYTES / 2 ? 2 * input->size
                   : expected < MAX_INPUT_BYTES   ? MAX_INPUT_BYTES
                                                  : input->size;
    }
    return hx_fail(err, HX_ERROR_LIMIT, "%s: larger than the limit of %d MiB for an input", label,
                   HX_MAX_INPUT_MIB);
}

static bool map_if_archive(int descriptor, size_t size, hx_input *input)
{
    uint8_t head[HX_ARCHIVE_HEAD_BYTES];
    if (size >= SMALLEST_MAPPED_BYTES && size <= MAX_INPUT_BYTES &&
        lseek(descriptor, 0, SEEK_CUR) == 0 &&
        pread(descriptor, head, sizeof head, 0) == sizeof head &&
        (hx_starts_as_archive(head) || hx_starts_as_snapb((hx_bytes){head, sizeof head}))) {
        input->data = hx_mapping_create(descriptor, size);
        input->mapped = input->data != NULL;
        input->size = input->mapped ? size : 0;
    }
    return input->mapped;
}

static hx_status read_open_file(int descriptor, const char *label, hx_input_kind kind,
                                hx_input *input, hx_error *err)
{
    if (fstat(descriptor, &input->info) != 0) {
        return hx_fail_system(err, label, "read");
    }
    const bool regular = S_ISREG(input->info.st_mode);
    if (!regular && kind == HX_INPUT_REGULAR) {
        return hx_fail(err, HX_ERROR_IO, "%s: not a regular file", label);
    }
    const size_t expected = regular ? (size_t)input->info.st_size : FIRST_READ_BYTES;
    if (!map_if_archive(descriptor, expected, input)) {
        HX_TRY(read_to_end(descriptor, label, expected, input, err));
    }
    input->backing = hx_backing_if_pageable(descriptor, (hx_bytes){input->data, input->size});
    return HX_OK;
}

static hx_status read_within_root(const char *name, hx_input *input, hx_error *err)
{
    hx_file_name true_name;
    int descriptor = -1;
    HX_TRY(hx_root_open(name, &true_name, &descriptor, err));
    const hx_status status = read_open_file(descriptor, name, HX_INPUT_REGULAR, input, err);
    (void)close(descriptor);
    HX_TRY(status);
    return hx_root_judge(name, &true_name, (hx_bytes){input->data, input->size}, err);
}

uint64_t hx_input_stamp(const struct stat *info)
{
    const int64_t parts[] = {(int64_t)info->st_ino, info->st_size, info->st_ctim.tv_sec,
                             info->st_ctim.tv_nsec};
    return hx_hash_bytes(parts, sizeof parts, 0);
}

bool hx_input_exists(const char *name)
{
    return hx_root_is_entered() ? hx_root_check(name, NULL, NULL) == HX_OK
                                : access(name, F_OK) == 0;
}

hx_status hx_input_read(const char *name, hx_input_kind kind, hx_input *input, hx_error *err)
{
    *input = (hx_input){0};
    if (hx_root_is_entered()) {
        return read_within_root(name, input, err);
    }
    if (kind == HX_INPUT_ANY && hx_is_standard_stream(name)) {
        return read_open_file(STDIN_FILENO, hx_input_label(name), kind, input, err);
    }
    const int descriptor =
        open(name, O_RDONLY | O_NOCTTY | (kind == HX_INPUT_REGULAR ? O_NONBLOCK : 0));
    if (descriptor < 0) {
        return hx_fail_system(err, name, "open");
    }
    const hx_status status = read_open_file(descriptor, name, kind, input, err);
    (void)close(descriptor);
    return status;
}

void hx_input_release(hx_input *input)
{
    if (input->mapped) {
        hx_mapping_destroy(input->data, input->size);
    } else {
        free(input->data);
    }
    hx_backing_close(&input->backing);
    input->mapped = false;
    input->data = NULL;
}

hx_status hx_input_try(const char *name, bool (*test)(const hx_file *file), bool *passes,
                       hx_error *err)
{
    hx_input input;
    const hx_status status = hx_input_read(name, HX_INPUT_REGULAR, &input, NULL);
    *passes = status == HX_OK && test(&(hx_file){name, {input.data, input.size}});
    hx_input_release(&input);
    return status == HX_ERROR_MEMORY ? hx_fail_memory(err) : HX_OK;
}
