/* Reading a whole file. */
#ifndef HX_CMD_OS_INPUT_H
#define HX_CMD_OS_INPUT_H

#include "formats/io.h"

#include <sys/stat.h>

enum { HX_MAX_INPUT_MIB = 256 };

typedef struct hx_input {
    uint8_t *data;
    size_t size;
    struct stat info;
    bool mapped;        /* see cmd/os/mapping.h */
    hx_backing backing; /* empty unless it is a file that may be paged */
} hx_input;

typedef enum hx_input_kind {
    HX_INPUT_ANY,     /* pipes and devices too; "-" is standard input */
    HX_INPUT_REGULAR, /* for names that a file gives, which must not make the program wait */
} hx_input_kind;

/* How messages show an input's name. */
const char *hx_input_label(const char *name);
/* A hash that changes whenever the file is saved or replaced. */
uint64_t hx_input_stamp(const struct stat *info);
bool hx_input_exists(const char *name);
/* Release the input whether or not this succeeds. */
hx_status hx_input_read(const char *name, hx_input_kind kind, hx_input *input, hx_error *err);
void hx_input_release(hx_input *input);
/* Whether a regular file can be read, and its content passes a test. Fails only for want of memory.
 */
hx_status hx_input_try(const char *name, bool (*test)(const hx_file *file), bool *passes,
                       hx_error *err);

#endif
