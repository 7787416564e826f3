/* A remark in English. */
#ifndef HX_FORMATS_NARRATE_SENTENCE_H
#define HX_FORMATS_NARRATE_SENTENCE_H

#include "formats/buffer.h"
#include "formats/narration.h"

/* Appends one terminated line, without its line end, in which nothing can act on a terminal. */
hx_status hx_sentence_of(const hx_remark *remark, hx_diction diction, hx_buffer *text,
                         hx_error *err);
/* "here" if it is too near to have one. */
const char *hx_direction_word(const hx_whither *place, hx_directions directions);

#endif
