/* The ANSI encoder's state. */
#ifndef HX_FORMATS_ANSI_ENCODER_H
#define HX_FORMATS_ANSI_ENCODER_H

#include "formats/ansi/pen.h"
#include "formats/write.h"

struct hx_ansi {
    int32_t columns, rows;
    hx_snippet parameters[256];       /* "0;" to "255;" */
    hx_snippet moves[HX_MAX_COLUMNS]; /* the cursor so far to the right; nothing for 0 */
    uint8_t *bytes;
    bool started;   /* a sequence's first frame has gone out */
    hx_cell *shown; /* the sequence's last frame */
    /* NULL, or how far to the right the terminal is to slide each row before it is drawn. `shown`
     * has been slid already. */
    const int32_t *slides;
};

_Static_assert(HX_MAX_ROWS < HX_MAX_COLUMNS, "moves up and down are spelled from those across");

#endif
