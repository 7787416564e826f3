/* How far one picture is from another, in the colours that each half of each cell averages to. */
#ifndef HX_TESTS_FIDELITY_H
#define HX_TESTS_FIDELITY_H

#include "tests/support/terminal.h"

/* Sums of squared sRGB differences from the true frames. Zero it to start. */
typedef struct fidelity {
    double shown;  /* of what a terminal showed */
    double halved; /* of the same frames, with every other column doubled */
    double count;
} fidelity;

void fidelity_add(fidelity *sums, const test_terminal *terminal, const hx_frame *frame);

#endif
