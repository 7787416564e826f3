#include "render/overlay/particles.h"

#define MOTE_PITCH_M HX_FIXED(2.0)

enum { SIXTIETHS_A_STEP = 4, STAGES = 4, MOTE_RADIUS = 4, MOTE_LEVELS = 2, MOTE_INK = 0xDCC4FF };

/* Lengths are how far a grain goes in its life, in metres. */
static const struct kind {
    int32_t sixtieths;
    hx_fixed scatter, lift, fall;
    hx_rgb color;
    char16_t glyphs[STAGES + 1];
} kinds[] = {
    [HX_PARTICLE_SPARK] = {48, HX_FIXED(0.8), HX_FIXED(0.9), HX_FIXED(1.7), 0xFFC040, u"**+·"},
    [HX_PARTICLE_DUST] = {108, HX_FIXED(0.75), HX_FIXED(0.7), 0, 0xFFF8E8, u":::."},
    [HX_PARTICLE_MOTE] = {300, HX_FIXED(1.0), HX_FIXED(0.9), 0, MOTE_INK, u"·•··"},
};

hx_micros hx_particles_life(const hx_presence *particles)
{
    return (hx_micros)kinds[particles->state->variant].sixtieths * HX_SECOND / 60;
}

/* From where it started, in metres, at a share of its life. Air slows all but sparks. */
static hx_vec3 travel(const struct kind *kind, uint32_t seed, hx_fixed age)
{
    const hx_angle heading = hx_mix(seed);
    const hx_fixed scatter = hx_random_between(&seed, kind->scatter / 8, kind->scatter);
    const hx_fixed gone =
        kind->fall > 0 ? age : HX_ONE - hx_mul(HX_ONE - age, HX_ONE - age) * 7 / 8;
    hx_vec3 way =
        hx_vec3_scale((hx_vec3){{hx_mul(hx_sin(heading), scatter), hx_mul(hx_cos(heading), scatter),
                                 hx_random_between(&seed, kind->lift / 8, kind->lift)}},
                      gone);
    way.z -= hx_mul(kind->fall, hx_mul(age, age));
    return way;
}

void hx_particles_draw(const hx_pen *pen, const hx_presence *particles)
{
    const hx_thing *state = particles->state;
    const struct kind *kind = &kinds[state->variant];
    const hx_canvas *canvas = pen->canvas;
    const bool standing = state->time == HX_ALWAYS;
    const int32_t ambient = state->variant == HX_PARTICLE_SPARK ? canvas->blink : canvas->clock;
    const int32_t clock =
        (standing ? ambient : (int32_t)((pen->now - state->time) * 60 / HX_SECOND)) /
        SIXTIETHS_A_STEP * SIXTIETHS_A_STEP;
    /* Clear of the floor, on which they are often placed. */
    hx_vec3 start = hx_scene_in_voxels(pen->scene, particles->at);
    start.z += pen->metre / 16;
    hx_rgb color = state->color != 0 ? state->color : kind->color;
    hx_pen brush = *pen;
    brush.hazy = state->variant == HX_PARTICLE_DUST;
    if (brush.hazy) {
        color = hx_pen_lit(pen, color, start);
    }
    for (int32_t grain = 0; grain < state->level; grain++) {
        const int32_t lived = clock + (standing ? grain * kind->sixtieths / state->level : 0);
        const hx_fixed age = lived % kind->sixtieths * HX_ONE / kind->sixtieths;
        const int32_t stage = age * STAGES / HX_ONE;
        const uint32_t seed = hx_mix3(state->at.x ^ state->at.y, grain, lived / kind->sixtieths);
        /* With motion reduced a burst still shows, and fades where it is. */
        const hx_vec3 way =
            travel(kind, seed, !standing && canvas->inks.style.reduced_motion ? HX_ONE / 2 : age);
        hx_pen_dab_at(
            &brush, hx_vec3_add(start, hx_vec3_scale(way, pen->metre)),
            (hx_dab){kind->glyphs[stage],
                     hx_rgb_lerp(color, 0xFFFFFF, stage == 0 && kind->fall > 0 ? HX_ONE / 2 : 0),
                     stage == STAGES - 1 ? HX_FIXED(0.65) : HX_ONE, stage < 2,
                     HX_OWNER(HX_OWNER_THING, particles->thing)});
    }
}

/* One mote to each block of a lattice that drifts through the world. They fade out well within the
 * blocks that are looked at, so that none pops in. */
void hx_motes_draw(const hx_pen *pen)
{
    static const hx_vec3 drift_m = {{HX_FIXED(0.012), HX_FIXED(0.005), HX_FIXED(0.008)}};
    const hx_fixed pitch = hx_mul(pen->metre, MOTE_PITCH_M);
    const hx_vec3 eye = pen->view->centre.origin;
    hx_box blocks;
    int64_t corner[3];
    for (int axis = 0; axis < 3; axis++) {
        corner[axis] = (int64_t)hx_mul(pen->metre, drift_m.axis[axis]) * (pen->canvas->clock / 6);
        const int32_t middle = (int32_t)hx_floor_divide(eye.axis[axis] - corner[axis], pitch);
        const int32_t radius = axis == 2 ? MOTE_LEVELS : MOTE_RADIUS;
        blocks.from.axis[axis] = middle - radius;
        blocks.to.axis[axis] = middle + radius + 1;
    }
    hx_ivec3 block = blocks.from;
    do {
        const uint32_t noise = hx_mix3(block.x, block.y, block.z);
        hx_vec3 at;
        for (int axis = 0; axis < 3; axis++) {
            const int64_t place = (int64_t)block.axis[axis] * 1024 + (noise >> 10 * axis & 1023);
            at.axis[axis] = (hx_fixed)(corner[axis] + ((place * pitch) >> 10));
        }
        const hx_vec3 offset = hx_vec3_subtract(at, eye);
        if (hx_vec3_dot(offset, pen->view->centre.direction) > 0) {
            const hx_fixed far = hx_max(hx_max(hx_abs(offset.x), hx_abs(offset.y)),
                                        hx_abs(offset.z) * (MOTE_RADIUS / MOTE_LEVELS));
            const int32_t nearness = MOTE_RADIUS - far / pitch;
            if (nearness > 0) {
                hx_pen_dab_at(pen, at,
                              (hx_dab){u'·', MOTE_INK, hx_min(nearness * HX_FIXED(0.34), HX_ONE),
                                       nearness > 2, HX_OWNER(HX_OWNER_BACKDROP, 0)});
            }
        }
    } while (hx_box_next(blocks, &block));
}
