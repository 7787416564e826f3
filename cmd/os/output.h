/* A buffered output. A regular file appears whole, on commit, or not at all; anything else is
 * written in place. */
#ifndef HX_CMD_OS_OUTPUT_H
#define HX_CMD_OS_OUTPUT_H

#include "formats/io.h"
#include "render/base/error.h"

typedef struct hx_output hx_output;

/* "-" is standard output. */
hx_status hx_output_open(const char *name, hx_output **output, hx_error *err);
/* One that hands every write straight to `sink`. */
hx_status hx_output_over(hx_sink sink, hx_output **output, hx_error *err);
/* Throws away whatever was not committed. */
void hx_output_destroy(hx_output *output);

hx_status hx_output_write(hx_output *output, const void *data, size_t size, hx_error *err);
hx_sink hx_output_sink(hx_output *output);
hx_status hx_output_flush(hx_output *output, hx_error *err);
/* Flushes, and gives a regular file its name. Nothing may be written afterwards. */
hx_status hx_output_commit(hx_output *output, hx_error *err);
/* Writes and flushes one line, escaped so that whatever it quotes stays text. */
hx_status hx_output_say(hx_output *output, hx_error *err, const char *format, ...) HX_PRINTF(3);
/* Opens, writes and commits. */
hx_status hx_output_save(const char *name, hx_bytes bytes, hx_error *err);

/* The descriptor if it is a terminal, or -1. */
int hx_output_terminal(const hx_output *output);

#endif
