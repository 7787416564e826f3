/* The ANSI encoder's state. */
#ifndef HX_FORMATS_ANSI_ENCODER_H
#define HX_FORMATS_ANSI_ENCODER_H

#include "formats/ansi/pen.h"
#include "formats/write.h"

struct hx_ansi {
    int32_t columns, rows;
    hx_parameters parameters;
    uint8_t *bytes;
    bool started;   /* a sequence's first frame has gone out */
    hx_cell *shown; /* the sequence's last frame */
};

#endif
