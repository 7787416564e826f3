/* Base64, as in RFC 4648. */
#ifndef HX_FORMATS_IO_BASE64_H
#define HX_FORMATS_IO_BASE64_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* `bytes` has room for three quarters of the text's length. White space is skipped and padding is
 * optional. False if the text is not base64. */
bool hx_base64_decode(const char *text, uint8_t *bytes, size_t *size);
/* `text` has room for four characters for every three bytes or part of three, and a terminator. */
void hx_base64_encode(const uint8_t *bytes, size_t size, char *text);

#endif
