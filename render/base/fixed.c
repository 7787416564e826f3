#include "render/base/fixed.h"

#include "render/base/memory.h"

uint32_t hx_sqrt(uint64_t value)
{
    /* The hardware's root is only a first guess: the loops make it exact. */
    uint64_t root = (uint64_t)(int64_t)__builtin_sqrt((double)(int64_t)value);
    while (root * root > value) {
        root--;
    }
    while ((root + 1) * (root + 1) <= value) {
        root++;
    }
    return (uint32_t)root;
}

hx_fixed hx_vec3_length(hx_vec3 vector)
{
    uint64_t square = 0;
    for (int axis = 0; axis < 3; axis++) {
        square += (uint64_t)((int64_t)vector.axis[axis] * vector.axis[axis]);
    }
    return square >> 62 != 0 ? INT32_MAX : (hx_fixed)hx_sqrt(square);
}

hx_angle hx_angle_from_degrees(hx_fixed degrees)
{
    return (hx_angle)hx_floor_divide((int64_t)degrees * HX_ONE + 180, 360);
}

hx_fixed hx_sin(hx_angle angle)
{
    /* Taylor terms of sin(x pi / 2) in Q30, highest first: within 1e-7 for x from 0 to 1. */
    static const int64_t terms[] = {-3864, 172272, -5026995, 85569306, -693598668, 1686629713};
    const uint32_t within_half = angle & (2 * HX_QUARTER_TURN - 1);
    const int64_t x =
        within_half > HX_QUARTER_TURN ? 2 * HX_QUARTER_TURN - within_half : within_half;
    const int64_t x_squared = (x * x) >> 30;
    int64_t sum = 0;
    for (size_t i = 0; i < HX_COUNT(terms); i++) {
        sum = terms[i] + ((sum * x_squared) >> 30);
    }
    const hx_fixed magnitude = (hx_fixed)((sum * x + ((int64_t)1 << 43)) >> 44);
    return angle == within_half ? magnitude : -magnitude;
}

hx_fixed hx_cos(hx_angle angle)
{
    return hx_sin(angle + HX_QUARTER_TURN);
}

hx_angle hx_angle_lerp(hx_angle from, hx_angle to, hx_fixed share)
{
    return from + (hx_angle)hx_mul((int32_t)(to - from), share);
}

int64_t hx_time_count(hx_time time, int64_t per_second)
{
    return time.numerator / time.denominator * per_second +
           time.numerator % time.denominator * per_second / time.denominator;
}

hx_fixed hx_time_share(hx_micros now, hx_micros from, hx_micros to)
{
    if (now >= to) {
        return HX_ONE;
    }
    return now <= from ? 0 : (hx_fixed)((now - from) * HX_ONE / (to - from));
}
