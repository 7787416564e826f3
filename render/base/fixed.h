/* Fixed-point arithmetic, angles and time. Shifts and divisions here round towards minus infinity
 * unless they say otherwise. */
#ifndef HX_BASE_FIXED_H
#define HX_BASE_FIXED_H

#include "render/hexrender.h"

_Static_assert((-3 >> 1) == -2, "right shifts must keep the sign");

/* For constants only: the compiler does the rounding, and no float reaches the program. */
#define HX_FIXED(constant) ((hx_fixed)((constant)*65536.0 + ((constant) < 0 ? -0.5 : 0.5)))
#define HX_DEGREES(constant) ((hx_angle)(int64_t)((constant) * (4294967296.0 / 360.0)))
#define HX_QUARTER_TURN 0x40000000u

static inline int32_t hx_min(int32_t a, int32_t b)
{
    return a < b ? a : b;
}
static inline int32_t hx_max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}
static inline int32_t hx_abs(int32_t value)
{
    return value < 0 ? -value : value;
}

static inline int32_t hx_clamp(int32_t value, int32_t low, int32_t high)
{
    return hx_min(hx_max(value, low), high);
}

/* Narrows a 64-bit result, saturating. */
static inline int32_t hx_clamp_wide(int64_t value, int32_t low, int32_t high)
{
    return value < low ? low : value > high ? high : (int32_t)value;
}

/* `divisor` is positive. */
static inline int64_t hx_floor_divide(int64_t value, int64_t divisor)
{
    return (value >= 0 ? value : value - divisor + 1) / divisor;
}

static inline hx_fixed hx_mul(hx_fixed a, hx_fixed b)
{
    return (hx_fixed)(((int64_t)a * b) >> 16);
}

/* `divisor` is positive. Saturates. */
static inline hx_fixed hx_div(hx_fixed value, hx_fixed divisor)
{
    return hx_clamp_wide(hx_floor_divide((int64_t)value * HX_ONE, divisor), -INT32_MAX, INT32_MAX);
}

static inline hx_fixed hx_lerp(hx_fixed from, hx_fixed to, hx_fixed share)
{
    return (hx_fixed)(from + ((((int64_t)to - from) * share) >> 16));
}

static inline hx_vec3 hx_vec3_add(hx_vec3 a, hx_vec3 b)
{
    return (hx_vec3){{a.x + b.x, a.y + b.y, a.z + b.z}};
}

static inline hx_fixed hx_difference(hx_fixed a, hx_fixed b)
{
    return hx_clamp_wide((int64_t)a - b, -INT32_MAX, INT32_MAX);
}

/* Saturates: a camera may stand well outside the range that things keep to. */
static inline hx_vec3 hx_vec3_subtract(hx_vec3 a, hx_vec3 b)
{
    return (hx_vec3){{hx_difference(a.x, b.x), hx_difference(a.y, b.y), hx_difference(a.z, b.z)}};
}

static inline hx_vec3 hx_vec3_scale(hx_vec3 vector, hx_fixed factor)
{
    return (hx_vec3){
        {hx_mul(vector.x, factor), hx_mul(vector.y, factor), hx_mul(vector.z, factor)}};
}

static inline hx_vec3 hx_vec3_lerp(hx_vec3 from, hx_vec3 to, hx_fixed share)
{
    return (hx_vec3){
        {hx_lerp(from.x, to.x, share), hx_lerp(from.y, to.y, share), hx_lerp(from.z, to.z, share)}};
}

/* In Q16.16, but wide. */
static inline int64_t hx_vec3_dot(hx_vec3 a, hx_vec3 b)
{
    return ((int64_t)a.x * b.x + (int64_t)a.y * b.y + (int64_t)a.z * b.z) >> 16;
}

/* The whole voxel that holds a position given in voxels. */
static inline hx_ivec3 hx_vec3_floor(hx_vec3 position)
{
    return (hx_ivec3){{position.x >> 16, position.y >> 16, position.z >> 16}};
}

/* The exact integer square root of a value below 2^62. */
uint32_t hx_sqrt(uint64_t value);
/* Saturates. */
hx_fixed hx_vec3_length(hx_vec3 vector);

hx_fixed hx_sin(hx_angle angle);
hx_fixed hx_cos(hx_angle angle);
/* Turns the short way round; half a turn goes anticlockwise. */
hx_angle hx_angle_lerp(hx_angle from, hx_angle to, hx_fixed share);

/* Between signed angles, by way of zero: straight down to straight up has no short way round. */
static inline hx_angle hx_pitch_lerp(hx_angle from, hx_angle to, hx_fixed share)
{
    return (hx_angle)hx_lerp((int32_t)from, (int32_t)to, share);
}

static inline hx_micros hx_later(hx_micros one, hx_micros other)
{
    return one > other ? one : other;
}

/* How many whole periods of 1 / `per_second` have passed; `per_second` is at most HX_SECOND. */
int64_t hx_time_count(hx_time time, int64_t per_second);
/* How far `now` is from `from` to `to`: 0 before, HX_ONE at `to` and after. */
hx_fixed hx_time_share(hx_micros now, hx_micros from, hx_micros to);

#endif
