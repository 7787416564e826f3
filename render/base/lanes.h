/* Integer vectors. A file named *_lanes.c is written over these and compiled once for each CPU;
 * every operation gives the same result in each lane whatever the vector's width. */
#ifndef HX_BASE_LANES_H
#define HX_BASE_LANES_H

#include <stdbool.h>
#include <stdint.h>

#if defined(HX_LANES_AVX2)
#include <immintrin.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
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

/* Picks lanes from two vectors, numbered in turn. GCC has clang's form only from version 12. */
#ifdef __clang__
#define HX_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define HX_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (hx_lanes){__VA_ARGS__})
#endif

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

/* The four words at `low`, then the four at `high`. */
HX_INLINE __m256i hx_load_halves(const int32_t *low, const int32_t *high)
{
    return _mm256_loadu2_m128i((const void *)high, (const void *)low);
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

#ifdef __SSE2__
#define HX_FLOAT_INSTRUCTION(name) _mm_##name##_ps
#endif

#endif

/* Indices are read back from memory, which is faster than taking them out of a register, and the
 * loads are plain ones: many CPUs run their gather instructions slowly. */
typedef struct hx_indices {
    volatile uint32_t at[HX_LANES];
} hx_indices;

#define HX_INDICES(name, vector) \
    hx_indices name; \
    *(volatile hx_unaligned_lanes *)(name).at = (vector)

#ifdef HX_LANES_AVX2
#define HX_EACH_LANE(item) \
    { \
        item(0), item(1), item(2), item(3), item(4), item(5), item(6), item(7) \
    }
#else
#define HX_EACH_LANE(item) \
    { \
        item(0), item(1), item(2), item(3) \
    }
#endif
#define HX_TABLE_ITEM(lane) table[indices.at[lane]]

HX_INLINE hx_lanes hx_gather(const int32_t *table, hx_lanes index)
{
    HX_INDICES(indices, index);
    return (hx_lanes)HX_EACH_LANE(HX_TABLE_ITEM);
}

HX_INLINE hx_lanes hx_gather_bytes(const uint8_t *table, hx_lanes index)
{
    HX_INDICES(indices, index);
    return (hx_lanes)HX_EACH_LANE(HX_TABLE_ITEM);
}

HX_INLINE void hx_prefetch(const int32_t *table, hx_lanes index)
{
    HX_INDICES(indices, index);
    HX_UNROLLED
    for (int lane = 0; lane < HX_LANES; lane++) {
        __builtin_prefetch(table + indices.at[lane]);
    }
}

/* The four words from each index on. */
HX_INLINE void hx_gather_four(const int32_t *table, hx_lanes index, hx_lanes words[4])
{
#ifdef HX_LANES_AVX2
    HX_INDICES(indices, index);
    __m256i rows[4];
    HX_UNROLLED
    for (int lane = 0; lane < 4; lane++) {
        rows[lane] = hx_load_halves(table + indices.at[lane], table + indices.at[lane + 4]);
    }
    const __m256i early[2] = {_mm256_unpacklo_epi32(rows[0], rows[1]),
                              _mm256_unpacklo_epi32(rows[2], rows[3])};
    const __m256i late[2] = {_mm256_unpackhi_epi32(rows[0], rows[1]),
                             _mm256_unpackhi_epi32(rows[2], rows[3])};
    words[0] = (hx_lanes)_mm256_unpacklo_epi64(early[0], early[1]);
    words[1] = (hx_lanes)_mm256_unpackhi_epi64(early[0], early[1]);
    words[2] = (hx_lanes)_mm256_unpacklo_epi64(late[0], late[1]);
    words[3] = (hx_lanes)_mm256_unpackhi_epi64(late[0], late[1]);
#else
    HX_UNROLLED
    for (int word = 0; word < 4; word++) {
        words[word] = hx_gather(table + word, index);
    }
#endif
}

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

HX_INLINE hx_float_lanes hx_float_root(hx_float_lanes value)
{
#ifdef HX_FLOAT_INSTRUCTION
    return HX_FLOAT_INSTRUCTION(sqrt)(value);
#else
    for (int lane = 0; lane < HX_LANES; lane++) {
        value[lane] = __builtin_sqrtf(value[lane]);
    }
    return value;
#endif
}

/* The integer square root. Up to 2^22 a float's rounding cannot move it; above that it may be one
 * too high, the same on every machine, as IEEE 754 fixes each step. */
HX_INLINE hx_lanes hx_root(hx_lanes value)
{
    return hx_truncate(hx_float_root(hx_to_float(value)));
}

/* `value` over the unrounded root of a positive `square`, good to 22 bits and the same everywhere.
 */
HX_INLINE hx_lanes hx_over_root(hx_lanes value, hx_lanes square)
{
    return hx_truncate(hx_to_float(value) / hx_float_root(hx_to_float(square)));
}

/* Integer division, towards zero, by a positive divisor. It is exact for values under 2^24 in size,
 * and otherwise good to 23 bits, the same on every machine. */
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

/* `value`, negated where `sign` is negative. No lane of `sign` is 0. */
HX_INLINE hx_lanes hx_with_sign(hx_lanes value, hx_lanes sign)
{
#ifdef HX_LANES_AVX2
    return (hx_lanes)_mm256_sign_epi32((__m256i)value, (__m256i)sign);
#else
    return hx_negate_where(sign >> 31, value);
#endif
}

/* base + a * b, wrapping round. */
HX_INLINE hx_lanes hx_multiply_add(hx_lanes base, hx_lanes a, hx_lanes b)
{
    return (hx_lanes)((hx_unsigned_lanes)base + (hx_unsigned_lanes)a * (hx_unsigned_lanes)b);
}

/* The low 16 bits of each, side by side. */
HX_INLINE hx_lanes hx_join_halves(hx_lanes low, hx_lanes high)
{
    high = (hx_lanes)((hx_unsigned_lanes)high << 16);
#ifdef HX_LANES_AVX2
    return (hx_lanes)_mm256_blend_epi16((__m256i)low, (__m256i)high, 0xAA);
#else
    return high | (low & 0xFFFF);
#endif
}

/* The product of the low halves plus that of the high ones. Each half is under 2^15. */
HX_INLINE hx_lanes hx_dot_halves(hx_lanes a, hx_lanes b)
{
#ifdef HX_LANES_AVX2
    return (hx_lanes)_mm256_madd_epi16((__m256i)a, (__m256i)b);
#elif defined(__SSE2__)
    return (hx_lanes)_mm_madd_epi16((__m128i)a, (__m128i)b);
#else
    return (a & 0xFFFF) * (b & 0xFFFF) + (a >> 16) * (b >> 16);
#endif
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
