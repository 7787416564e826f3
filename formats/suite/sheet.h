/* A pixel display's golden is a PNG: its key frames one below another, and in a chunk the text that
 * any golden has. */
#ifndef HX_FORMATS_SUITE_SHEET_H
#define HX_FORMATS_SUITE_SHEET_H

#include "formats/golden.h"

/* Empty unless the bytes are a PNG that has the chunk. */
hx_bytes hx_sheet_text(hx_bytes png);
/* Gives each key its frame, once the text has been read. */
hx_status hx_sheet_read_keys(const hx_file *file, hx_golden *golden, hx_error *err);
/* A frame for the display's pixels, with cells enough to show them in a terminal. */
hx_status hx_sheet_make_frame(hx_display display, hx_frame **frame, hx_error *err);
void hx_sheet_preview(hx_frame *frame);

#endif
