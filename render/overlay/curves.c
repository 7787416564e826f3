#include "render/overlay/curves.h"

#include "render/overlay/strands.h"

#define DOT_PITCH_M HX_FIXED(0.45)

enum {
    ROPE_PIECES = 16,
    HEMP = 0xF0CC8C,
    TRAIL_INK = 0xFFF4D8,
    FEWEST_DOTS = 6,
    MOST_DOTS = 96,
    THROW_SPEED = 10, /* metres a second */
    TAIL_LIFE = HX_SECOND / 2,
    REACH_DOTS = 7, /* to each side of a rope */
};

/* In voxels. */
typedef struct parabola {
    hx_vec3 from, to;
    hx_vec3 bow; /* from the middle of the straight line to the middle of the curve */
} parabola;

static hx_fixed span_of(const hx_presence *thing)
{
    return hx_vec3_length(hx_vec3_subtract(thing->state->to, thing->at));
}

hx_fixed hx_curve_bow(const hx_presence *curve)
{
    if (curve->state->kind == HX_THING_TRAIL) {
        return curve->state->height_m;
    }
    /* Slight slack s over a span d sags by the root of 3ds/8; much of it hangs straight down. */
    const int64_t span = span_of(curve), slack = curve->state->length_m - span;
    return slack > 0 ? (hx_fixed)hx_sqrt((uint64_t)(3 * span * slack / 8 + slack * slack / 4)) : 0;
}

static hx_micros flight_time(const hx_presence *trail)
{
    return hx_clamp_wide((int64_t)span_of(trail) * (HX_SECOND / THROW_SPEED) / HX_ONE,
                         HX_SECOND / 3, 4 * HX_SECOND);
}

hx_micros hx_trail_life(const hx_presence *trail)
{
    return flight_time(trail) + TAIL_LIFE;
}

/* `upward` is 1 or -1. From above a bow would not show, so a plan lays some of it to one side. */
static parabola curve_of(const hx_pen *pen, const hx_presence *thing, int32_t upward)
{
    parabola made = {.from = hx_scene_in_voxels(pen->scene, thing->at),
                     .to = hx_scene_in_voxels(pen->scene, thing->state->to)};
    const hx_fixed bow = upward * hx_scene_length_in_voxels(pen->scene, hx_curve_bow(thing));
    made.bow.z = bow;
    if (pen->from_above) {
        const hx_vec3 span = hx_vec3_subtract(made.to, made.from);
        made.bow.axis[hx_abs(span.x) >= hx_abs(span.y)] = bow / 2;
    }
    return made;
}

static hx_vec3 point_on(const parabola *line, hx_fixed share)
{
    return hx_vec3_add(hx_vec3_lerp(line->from, line->to, share),
                       hx_vec3_scale(line->bow, 4 * hx_mul(share, HX_ONE - share)));
}

/* A rope with more slack than room lies on the floor. */
static hx_vec3 point_on_rope(const hx_pen *pen, const parabola *line, hx_fixed share)
{
    hx_vec3 point = point_on(line, share);
    const hx_vec3 taut = {{point.x, point.y, hx_lerp(line->from.z, line->to.z, share)}};
    const hx_fixed sag = hx_min(taut.z - point.z, HX_MAX_REACH * HX_ONE);
    const hx_fixed room =
        hx_space_clearance(&pen->space, (hx_ray){taut, {{0, 0, -HX_ONE}}}, sag, HX_BLOCKS_BODIES);
    if (room > 0 && room < sag) {
        point.z = taut.z - room + pen->metre / 8;
    }
    return point;
}

/* On a plan: how far the rope would reach from its start, if it were pulled taut. */
static void draw_reach(const hx_pen *pen, const hx_presence *rope, const parabola *line,
                       hx_owner owner)
{
    hx_vec3 span = hx_vec3_subtract(line->to, line->from);
    span.z = 0;
    const hx_fixed length = hx_vec3_length(span);
    const hx_fixed reach = hx_scene_length_in_voxels(pen->scene, rope->state->length_m);
    const hx_fixed east = length > 0 ? hx_div(span.x, length) : HX_ONE;
    const hx_fixed north = length > 0 ? hx_div(span.y, length) : 0;
    for (int32_t dot = -REACH_DOTS; dot <= REACH_DOTS; dot++) {
        const hx_angle turn = (hx_angle)dot * HX_DEGREES(5);
        const hx_fixed along = hx_mul(reach, hx_cos(turn)), aside = hx_mul(reach, hx_sin(turn));
        const hx_vec3 offset = {{hx_mul(east, along) - hx_mul(north, aside),
                                 hx_mul(north, along) + hx_mul(east, aside), pen->metre / 8}};
        hx_pen_dab_at(pen, hx_vec3_add(line->from, offset),
                      (hx_dab){u'·', HEMP, HX_ONE, true, owner});
    }
}

void hx_rope_draw(const hx_pen *pen, const hx_presence *rope)
{
    const parabola line = curve_of(pen, rope, -1);
    hx_strand piece = {.to = line.from,
                       .color = hx_pen_lit(pen, HEMP, point_on_rope(pen, &line, HX_ONE / 2)),
                       .owner = HX_OWNER(HX_OWNER_THING, rope->thing)};
    if (pen->from_above && line.bow.z != 0) {
        draw_reach(pen, rope, &line, piece.owner);
    }
    for (int32_t i = 1; i <= ROPE_PIECES; i++) {
        piece.from = piece.to;
        piece.to = point_on_rope(pen, &line, i * (HX_ONE / ROPE_PIECES));
        hx_strand_draw(pen, &piece);
    }
    const hx_dab knot = {'o', piece.color, HX_ONE, true, piece.owner};
    hx_pen_dab_on(pen, line.from, knot);
    hx_pen_dab_on(pen, line.to, knot);
}

void hx_trail_draw(const hx_pen *pen, const hx_presence *trail)
{
    const parabola line = curve_of(pen, trail, 1);
    const int32_t dots = hx_clamp(span_of(trail) / DOT_PITCH_M + hx_curve_bow(trail) / DOT_PITCH_M,
                                  FEWEST_DOTS, MOST_DOTS);
    const bool planned = trail->state->time == HX_ALWAYS;
    const hx_micros age = pen->now - trail->state->time, flight = flight_time(trail);
    /* With no colour, small dots would be lost among the floor's. */
    const char16_t *marks = pen->canvas->inks.style.depth == HX_COLOR_NONE ? u"•o" : u"·•";
    hx_dab dab = {
        .color = TRAIL_INK, .bold = true, .owner = HX_OWNER(HX_OWNER_THING, trail->thing)};
    for (int32_t dot = 0; dot < dots; dot++) {
        const hx_micros passed = age - flight * dot / dots;
        if (planned || (passed >= 0 && passed < TAIL_LIFE)) {
            /* On a planned throw, heavier dots march towards where it lands. */
            const bool heavy = planned && ((dot - pen->canvas->blink / 12) & 3) == 0;
            dab.glyph = heavy ? marks[1] : marks[0];
            dab.strength =
                HX_ONE - (planned ? 0 : (hx_fixed)(passed * 3 / TAIL_LIFE) * (HX_ONE / 4));
            hx_pen_dab_at(pen, point_on(&line, dot * HX_ONE / dots), dab);
        }
    }
    dab.strength = HX_ONE;
    dab.glyph = planned ? u'×' : 'o';
    if (planned || age < flight) {
        hx_pen_dab_on(pen, point_on(&line, planned ? HX_ONE : hx_time_share(age, 0, flight)), dab);
    }
}
