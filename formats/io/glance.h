/* Quick looks at a file's text, for telling formats apart without parsing. */
#ifndef HX_FORMATS_IO_GLANCE_H
#define HX_FORMATS_IO_GLANCE_H

#include "formats/io.h"

/* As much of a file as is looked at to tell its format. */
hx_bytes hx_opening_of(hx_bytes bytes);
/* The first byte after any byte order mark and white space; 0 if the opening has none. */
uint8_t hx_first_mark(hx_bytes bytes);
bool hx_holds_text(hx_bytes bytes, const char *text);
/* Whether the word stands in quotes before a colon, at any depth. */
bool hx_has_json_key(hx_bytes bytes, const char *key);

#endif
