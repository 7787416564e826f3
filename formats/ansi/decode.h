/* Reading one frame of terminal text back into cells. */
#ifndef HX_FORMATS_ANSI_DECODE_H
#define HX_FORMATS_ANSI_DECODE_H

#include "formats/io.h"

/* Rows of equal width, with SGR for colour and weight, ending in LF or CRLF. Its depth is the
 * deepest that the text uses. `start` says where the text begins, for messages. */
hx_status hx_ansi_decode(hx_bytes text, hx_source start, hx_frame **frame, hx_error *err);

#endif
