/* Integer vectors. A file named *_lanes.c is written over these and compiled once for each CPU;
 * every operation gives the same result in each lane whatever the vector's width. */
#ifndef HX_BASE_LANES_H
#define HX_BASE_LANES_H

#include <stdbool.h>
#include <stdint.h>

#if defined(__SSE2__)
#include <immintrin.h>
#endif

#ifdef HX_LANES_AVX2
#define HX_LANES 8
#define HX_FOR_CPU(function) function##_avx2
#else
#define HX_LANES 4
#define HX_FOR_CPU(function) function##_baseline
#endif

#define HX_INLINE static inline __attribute__((always_inline))
/* Goes before a short loop whose vectors should stay in registers. */
#define HX_UNROLLED _Pragma("GCC unroll 8")

/* A comparison gives a mask: all ones in the lanes where it holds. */
typedef int32_t hx_lanes __attribute__((vector_size(4 * HX_LANES), may_alias));
typedef uint32_t hx_unsigned_lanes __attribute__((vector_size(4 * HX_LANES)));
typedef float hx_float_lanes __attribute__((vector_size(4 * HX_LANES)));
typedef int32_t hx_unaligned_lanes
    __attribute__((vector_size(4 * HX_LANES), may_alias, aligned(1)));

HX_INLINE hx_lanes hx_splat(int32_t value)
{
    return (hx_lanes){0} + value;
}

HX_INLINE hx_lanes hx_load(const void *from)
{
    return *(const hx_unaligned_lanes *)from;
}

HX_INLINE void hx_store(void *to, hx_lanes value)
{
    *(hx_unaligned_lanes *)to = value;
}

/* first, first + 1, ... */
HX_INLINE hx_lanes hx_count_from(int32_t first)
{
    static const int32_t counting[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return hx_load(counting) + first;
}

HX_INLINE hx_float_lanes hx_to_float(hx_lanes value)
{
    return __builtin_convertvector(value, hx_float_lanes);
}

HX_INLINE hx_lanes hx_truncate(hx_float_lanes value)
{
    return __builtin_convertvector(value, hx_lanes);
}

#ifdef HX_LANES_AVX2

HX_INLINE hx_lanes hx_select(hx_lanes mask, hx_lanes chosen, hx_lanes otherwise)
{
    return (hx_lanes)_mm256_blendv_ps((__m256)otherwise, (__m256)chosen, (__m256)mask);
}

HX_INLINE hx_lanes hx_lesser(hx_lanes a, hx_lanes b)
{
    return (hx_lanes)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

HX_INLINE hx_lanes hx_greater(hx_lanes a, hx_lanes b)
{
    return (hx_lanes)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

HX_INLINE hx_lanes hx_magnitude(hx_lanes value)
{
    return (hx_lanes)_mm256_abs_epi32((__m256i)value);
}

/* A bit for each lane of a mask. */
HX_INLINE unsigned hx_bits(hx_lanes mask)
{
    return (unsigned)_mm256_movemask_ps((__m256)mask);
}

HX_INLINE hx_lanes hx_gather(const int32_t *table, hx_lanes index)
{
    return (hx_lanes)_mm256_i32gather_epi32(table, (__m256i)index, 4);
}

/* The table has three spare bytes at its end. */
HX_INLINE hx_lanes hx_gather_bytes(const uint8_t *table, hx_lanes index)
{
    return (hx_lanes)_mm256_i32gather_epi32((const void *)table, (__m256i)index, 1) & 255;
}

#define HX_FLOAT_INSTRUCTION(name) _mm256_##name##_ps

#else

HX_INLINE hx_lanes hx_select(hx_lanes mask, hx_lanes chosen, hx_lanes otherwise)
{
    return (mask & chosen) | (~mask & otherwise);
}

HX_INLINE hx_lanes hx_lesser(hx_lanes a, hx_lanes b)
{
    return hx_select(a < b, a, b);
}

HX_INLINE hx_lanes hx_greater(hx_lanes a, hx_lanes b)
{
    return hx_select(a > b, a, b);
}

HX_INLINE hx_lanes hx_magnitude(hx_lanes value)
{
    return (value ^ (value >> 31)) - (value >> 31);
}

HX_INLINE unsigned hx_bits(hx_lanes mask)
{
#ifdef __SSE2__
    return (unsigned)_mm_movemask_ps((__m128)mask);
#else
    return (unsigned)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

HX_INLINE hx_lanes hx_gather(const int32_t *table, hx_lanes index)
{
    return (hx_lanes){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}

HX_INLINE hx_lanes hx_gather_bytes(const uint8_t *table, hx_lanes index)
{
    return (hx_lanes){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}

#ifdef __SSE2__
#define HX_FLOAT_INSTRUCTION(name) _mm_##name##_ps
#endif

#endif

HX_INLINE hx_float_lanes hx_float_lesser(hx_float_lanes a, hx_float_lanes b)
{
#ifdef HX_FLOAT_INSTRUCTION
    return HX_FLOAT_INSTRUCTION(min)(a, b);
#else
    return (hx_float_lanes)hx_select(a < b, (hx_lanes)a, (hx_lanes)b);
#endif
}

HX_INLINE hx_float_lanes hx_float_greater(hx_float_lanes a, hx_float_lanes b)
{
#ifdef HX_FLOAT_INSTRUCTION
    return HX_FLOAT_INSTRUCTION(max)(a, b);
#else
    return (hx_float_lanes)hx_select(a > b, (hx_lanes)a, (hx_lanes)b);
#endif
}

/* The exact integer square root of a value from 0 to 2^22, which a float's rounding cannot move. */
HX_INLINE hx_lanes hx_root(hx_lanes value)
{
    hx_float_lanes root = hx_to_float(value);
#ifdef HX_FLOAT_INSTRUCTION
    root = HX_FLOAT_INSTRUCTION(sqrt)(root);
#else
    for (int lane = 0; lane < HX_LANES; lane++) {
        root[lane] = __builtin_sqrtf(root[lane]);
    }
#endif
    return hx_truncate(root);
}

/* Exact integer division, towards zero, of a value under 2^24 in size by a positive one. */
HX_INLINE hx_lanes hx_quotient(hx_lanes value, hx_lanes divisor)
{
    return hx_truncate(hx_to_float(value) / hx_to_float(divisor));
}

HX_INLINE bool hx_any(hx_lanes mask)
{
    return hx_bits(mask) != 0;
}

HX_INLINE hx_lanes hx_at_most(hx_lanes value, int32_t high)
{
    return hx_lesser(value, hx_splat(high));
}

HX_INLINE hx_lanes hx_at_least(hx_lanes value, int32_t low)
{
    return hx_greater(value, hx_splat(low));
}

HX_INLINE hx_lanes hx_within(hx_lanes value, int32_t low, int32_t high)
{
    return hx_at_most(hx_at_least(value, low), high);
}

HX_INLINE hx_lanes hx_negate_where(hx_lanes mask, hx_lanes value)
{
    return (value ^ mask) - mask;
}

/* base + a * b, wrapping round. */
HX_INLINE hx_lanes hx_multiply_add(hx_lanes base, hx_lanes a, hx_lanes b)
{
    return (hx_lanes)((hx_unsigned_lanes)base + (hx_unsigned_lanes)a * (hx_unsigned_lanes)b);
}

/* A Q16.16 product that keeps 10 bits of `large`'s fraction. `small` is at most 16 in size. */
HX_INLINE hx_lanes hx_scale(hx_lanes large, hx_lanes small)
{
    return (large >> 16) * small + ((((large >> 6) & 1023) * small) >> 10);
}

/* From `from` to `to` as `share` goes from 0 to 256. */
HX_INLINE hx_lanes hx_blend(hx_lanes from, hx_lanes to, hx_lanes share)
{
    return from + (((to - from) * share) >> 8);
}

/* Noise from 0 to 255 for a pair of coordinates. */
HX_INLINE hx_lanes hx_noise(hx_lanes first, hx_lanes second)
{
    hx_unsigned_lanes mixed =
        (hx_unsigned_lanes)first * 0x9E3779B1U + (hx_unsigned_lanes)second * 0x85EBCA77U;
    mixed = (mixed ^ (mixed >> 15)) * 0x2C1B3C6DU;
    return (hx_lanes)(mixed >> 24);
}

/* Takes the lowest lane out of a set of bits that is not empty. */
HX_INLINE int hx_take_lane(unsigned *bits)
{
    const int lane = __builtin_ctz(*bits);
    *bits &= *bits - 1;
    return lane;
}

#endif
