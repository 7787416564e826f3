/* Numbers of 1 to 8 bytes, lowest first. */
#ifndef HX_FORMATS_IO_LITTLE_H
#define HX_FORMATS_IO_LITTLE_H

#include <stddef.h>
#include <stdint.h>

static inline uint64_t hx_get_little(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    while (size-- > 0) {
        value = value << 8 | bytes[size];
    }
    return value;
}

static inline void hx_put_little(uint8_t *bytes, size_t size, uint64_t value)
{
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

#endif
