/* XXH3 for bytes, and a small mixer for seeded noise. */
#ifndef HX_BASE_HASH_H
#define HX_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

uint64_t hx_hash_bytes(const void *bytes, size_t size, uint64_t seed);

/* Scatters the bits of `value`; neighbouring inputs give unrelated outputs. */
static inline uint32_t hx_mix(uint32_t value)
{
    value = (value ^ (value >> 16)) * 0x9E3779B1u;
    value = (value ^ (value >> 15)) * 0x85EBCA77u;
    return value ^ (value >> 16);
}

static inline uint32_t hx_mix3(int32_t first, int32_t second, int32_t third)
{
    return hx_mix(hx_mix(hx_mix((uint32_t)first + 1u) + (uint32_t)second) + (uint32_t)third);
}

/* The next number of a seeded sequence, from `low` to `high`, both included. */
static inline int32_t hx_random_between(uint32_t *state, int32_t low, int32_t high)
{
    *state += 0x9E3779B9u;
    const uint64_t span = (uint64_t)((int64_t)high - low + 1);
    return (int32_t)(low + (int64_t)((hx_mix(*state) * span) >> 32));
}

#endif
