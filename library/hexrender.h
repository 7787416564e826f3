/* libhexrender. The installed header is this one, with each of ours that it includes written out
 * in place, and the shared library exports what that declares. */
#ifndef HX_LIBRARY_HEXRENDER_H
#define HX_LIBRARY_HEXRENDER_H

#include "formats/buffer.h"
#include "formats/narration.h"
#include "formats/read.h"
#include "formats/write.h"

#include <stdio.h>

/* ---- Files. Nothing else in the library opens or writes one. ---- */

/* Reads a scene of any format from a regular file, with the files that it names. `options` may be
 * NULL. To choose which files may be opened, use hx_read_scene_with. */
hx_status hx_scene_load(const char *path, const hx_import_options *options, hx_scene **scene,
                        hx_error *err);
/* Writes to `file`, which stays the caller's to flush and close. */
hx_sink hx_stdio_sink(FILE *file);

#endif
