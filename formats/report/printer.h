/* Formatted text into a sink. After a failure the rest does nothing, so a caller checks once. */
#ifndef HX_FORMATS_REPORT_PRINTER_H
#define HX_FORMATS_REPORT_PRINTER_H

#include "formats/text.h"
#include "render/base/error.h"

typedef struct hx_printer {
    hx_sink sink;
    hx_error *err;
    hx_status status;
} hx_printer;

/* For the program's own words and numbers, up to 255 bytes. */
void hx_print(hx_printer *out, const char *format, ...) HX_PRINTF(2);
/* For the user's text, of any length: safe on a terminal, or as a JSON string (null for NULL). */
void hx_print_text(hx_printer *out, const char *text);
void hx_print_json_string(hx_printer *out, const char *text);
/* A comma and a member of a JSON object. The second prints nothing for NULL. */
void hx_print_member(hx_printer *out, const char *key, const char *text);
void hx_print_member_if_any(hx_printer *out, const char *key, const char *text);
/* As hx_print_text, with each character of `specials` as two hex digits between the other two. */
void hx_print_encoded(hx_printer *out, const char *text, const char *specials, const char *before,
                      const char *after);
/* For an element or attribute of HTML or XML. */
void hx_print_markup(hx_printer *out, const char *text);

void hx_print_bytes(hx_printer *out, hx_bytes bytes);
void hx_print_base64(hx_printer *out, hx_bytes bytes);

#endif
