#include "render/marks/stance.h"

enum { MIDDLE = 50, FLICKER_BEAT = 10, STRIDE_BEAT = 5, STRIDE_DEGREES = 12 };

/* In degrees, outward and upward. `swing` goes to one side as it is taken from the other. */
typedef struct limb {
    int32_t raise, swing;
} limb;

static const struct {
    int32_t lean, lean_on_all_fours;
    limb arms, legs;
} postures[] = {
    [HX_POSTURE_STANDING] = {0},
    [HX_POSTURE_CLIMBING] = {0, 70, {125, 22}, {16, 14}},
    [HX_POSTURE_SWIMMING] = {-55, 12, {105, 40}, {6, 14}},
    [HX_POSTURE_HANGING] = {0, -80, {162, 0}, {0, 5}},
    [HX_POSTURE_PRONE] = {-90, 0, {0, 0}, {0, 0}},
};

/* The same placing, of a figure that has first been turned anticlockwise about a point. */
static hx_placing turned(const hx_placing *base, int32_t x, int32_t y, int32_t degrees)
{
    if (degrees == 0) {
        return *base;
    }
    const hx_angle angle = (hx_angle)degrees * HX_DEGREES(1);
    const int64_t cosine = hx_cos(angle), sine = hx_sin(angle);
    hx_placing result;
    for (int axis = 0; axis < 2; axis++) {
        const int64_t across = base->across[axis], up = base->up[axis];
        result.across[axis] = (across * cosine + up * sine) >> 16;
        result.up[axis] = (up * cosine - across * sine) >> 16;
        result.origin[axis] =
            base->origin[axis] + x * (across - result.across[axis]) + y * (up - result.up[axis]);
    }
    return result;
}

static hx_placing place_upright(const hx_sighting *seen, hx_fixed height)
{
    return (hx_placing){.across = {(int64_t)seen->size * HX_SUBSAMPLES / 100, 0},
                        .up = {0, -(int64_t)height * HX_SUBSAMPLES / 100},
                        .origin = {((int64_t)seen->x * HX_SUBSAMPLES + HX_SUBSAMPLES / 2) * HX_ONE,
                                   (int64_t)seen->y * HX_SUBSAMPLES * HX_ONE}};
}

static hx_placing place_trunk(const hx_sighting *seen, const hx_figure *figure, int32_t wave)
{
    const hx_thing *state = seen->state;
    const bool prone = state->posture == HX_POSTURE_PRONE;
    hx_placing trunk = place_upright(
        seen, figure->side_on && (prone || state->dying) ? seen->size / 3 * 2 : seen->size);
    const int64_t unit = trunk.across[0];
    /* Whole samples, so that a bob moves the body and does not redraw it. */
    const int64_t sample = HX_SUBSAMPLES * HX_ONE;
    trunk.origin[1] -= unit * figure->pivots[HX_TRUNK].sway * wave / 4 / sample * sample;
    if (figure->side_on) {
        trunk.across[0] = seen->faces_left ? -unit : unit;
        return turned(&trunk, 0, MIDDLE, postures[state->posture].lean_on_all_fours);
    }
    if (prone) {
        trunk.origin[1] += unit * MIDDLE * 2 / 3;
    } else if (state->dying) {
        return turned(&trunk, 0, 0, 24);
    }
    return turned(&trunk, 0, MIDDLE, postures[state->posture].lean);
}

static limb limb_of(const hx_sighting *seen, const hx_figure *figure, hx_joint joint, int32_t wave)
{
    const hx_posture posture = figure->side_on ? HX_POSTURE_STANDING : seen->state->posture;
    limb result = joint == HX_ARM ? postures[posture].arms : postures[posture].legs;
    /* What idles with its arms spread has wings, or no arms. */
    if (joint == HX_TAIL || figure->pivots[joint].sway >= STRIDE_DEGREES) {
        result = (limb){0};
    } else if (seen->strides && posture == HX_POSTURE_STANDING) {
        result.swing = STRIDE_DEGREES;
    }
    return (limb){result.raise + figure->pivots[joint].sway * wave / 4, result.swing * wave / 4};
}

void hx_stance_take(hx_stance *stance, const hx_canvas *canvas, const hx_sighting *seen,
                    const hx_figure *figure, bool limbs)
{
    /* The seed also staggers the beats, so that a crowd does not change in one frame. */
    const int32_t time = canvas->clock + (int32_t)(seen->seed >> 24);
    const bool still = seen->state->dying || canvas->inks.style.reduced_motion;
    stance->beat = still ? 0 : time / (seen->strides ? STRIDE_BEAT : figure->beat) % HX_BEATS;
    const int32_t wave = hx_beat_wave(stance->beat);
    stance->flicker = canvas->blink / FLICKER_BEAT;
    stance->upright = place_upright(seen, seen->span);
    hx_placing *trunk = stance->joints[HX_TRUNK];
    trunk[0] = trunk[1] = place_trunk(seen, figure, wave);
    trunk[1].across[0] = -trunk[0].across[0];
    trunk[1].across[1] = -trunk[0].across[1];
    for (hx_joint joint = limbs ? HX_ARM : HX_TAIL; joint < HX_JOINT_COUNT; joint++) {
        const hx_pivot *pivot = &figure->pivots[joint];
        const limb bent = limb_of(seen, figure, joint, wave);
        stance->joints[joint][0] = turned(&trunk[0], pivot->x, pivot->y, bent.raise + bent.swing);
        stance->joints[joint][1] = turned(&trunk[1], pivot->x, pivot->y, bent.raise - bent.swing);
    }
}
