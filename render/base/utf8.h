/* Reading UTF-8 a code point at a time, whatever the locale. */
#ifndef HX_BASE_UTF8_H
#define HX_BASE_UTF8_H

#include <stddef.h>
#include <stdint.h>

/* The length in bytes of the code point that starts a terminated string; 0 if it is malformed. */
size_t hx_utf8_decode(const char *text, uint32_t *code_point);

#endif
