/* Counting a text's values by their punctuation, which takes no memory and a small part of the time
 * that parsing does. Each count stops soon after it passes `enough`. */
#ifndef HX_FORMATS_IO_TALLY_H
#define HX_FORMATS_IO_TALLY_H

#include "formats/io.h"

typedef size_t hx_tally_function(hx_bytes text, size_t enough);

/* Not values, but lines that end in LF, CRLF or CR. */
size_t hx_tally_lines(hx_bytes text, size_t enough);
size_t hx_tally_json(hx_bytes text, size_t enough);
size_t hx_tally_xml(hx_bytes text, size_t enough);
/* A line with no value, such as a row of a map, counts as one. */
size_t hx_tally_yaml(hx_bytes text, size_t enough);

#endif
