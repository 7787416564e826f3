/* Sorting by several keys. */
#ifndef HX_BASE_ORDER_H
#define HX_BASE_ORDER_H

#include <stddef.h>
#include <stdint.h>

/* For qsort: the sign of the first difference that is not 0. */
static inline int hx_first_sign(const int64_t *differences, size_t count)
{
    size_t i = 0;
    while (i + 1 < count && differences[i] == 0) {
        i++;
    }
    return (differences[i] > 0) - (differences[i] < 0);
}

#endif
