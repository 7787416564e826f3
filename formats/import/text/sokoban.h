/* Telling Sokoban from the default legend, with which it shares every character. */
#ifndef HX_IMPORT_TEXT_SOKOBAN_H
#define HX_IMPORT_TEXT_SOKOBAN_H

#include "formats/import/text/lines.h"

bool hx_is_sokoban_row(const hx_text_line *line);
/* Judges by the file's first board. */
bool hx_is_sokoban(const hx_file *file);

#endif
