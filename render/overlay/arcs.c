#include "render/overlay/arcs.h"

enum {
    STEPS = 6,
    MOST_ARCS = 4,
    LOUDNESS_AN_ARC = 6,
    ARC_PITCH = 3,    /* columns */
    EDGE_COLUMNS = 7, /* a sound from out of view is shown this far inside the picture */
    EDGE_ROWS = 2,
    ARC_INK = 0xE0F4FF,
};

/* The cell of a place that is in view; else one at the picture's edge, on the way to turn. */
static hx_screen_place centre_for(const hx_pen *pen, hx_vec3 from)
{
    const hx_frame *frame = pen->canvas->frame;
    hx_view_spot spot = hx_pen_spot(pen, from);
    const bool behind = spot.depth <= 0 && !pen->from_above;
    if (behind) {
        /* As on a map, what is at one's back is at the bottom. */
        spot.down -= spot.depth;
    }
    spot.depth = spot.depth > 0 ? spot.depth : 0;
    const hx_screen_place place = hx_pen_place(pen, spot);
    if (!behind && hx_canvas_holds(pen->canvas, place.column >> 8, place.row >> 8)) {
        return (hx_screen_place){place.column >> 8, place.row >> 8};
    }
    const int64_t half_width = hx_max(frame->columns / 2 - EDGE_COLUMNS, 0);
    const int64_t half_height = hx_max(frame->rows - 2 * EDGE_ROWS, 0);
    const int64_t aside = (spot.right < 0 ? -spot.right : spot.right) + 1;
    const int64_t under = (spot.down < 0 ? -spot.down : spot.down) + 1;
    const bool at_side = aside * half_height > under * half_width;
    const int64_t times = at_side ? half_width : half_height, over = at_side ? aside : under;
    return (hx_screen_place){frame->columns / 2 + (int32_t)((spot.right * times) / over),
                             (frame->rows + (int32_t)((spot.down * times) / over)) / 2};
}

static void draw_pair(const hx_pen *pen, hx_screen_place centre, int32_t radius, hx_dab dab)
{
    hx_canvas *canvas = pen->canvas;
    const int32_t half_height = radius / 4;
    for (int32_t down = -half_height; down <= half_height; down++) {
        const int32_t aside =
            (int32_t)(hx_sqrt((uint64_t)(4 * radius * radius - 16 * down * down)) + 1) / 2;
        for (int32_t sign = -1; sign <= 1; sign += 2) {
            const int32_t column = centre.column + sign * aside, row = centre.row + down;
            if (hx_canvas_holds(canvas, column, row)) {
                hx_fixed *depth = &canvas->depths[row * canvas->frame->columns + column];
                const hx_fixed before = *depth;
                dab.glyph = sign < 0 ? '(' : ')';
                hx_pen_dab(pen, column, row, 0, dab);
                *depth = before;
            }
        }
    }
}

void hx_arcs_draw(const hx_pen *pen, const hx_presence *sound, hx_heard heard)
{
    const hx_micros start = sound->state->time;
    const int32_t step = pen->canvas->inks.style.reduced_motion
                             ? 1
                             : (int32_t)((pen->now - start) * STEPS / HX_ARCS_LIFE);
    const int32_t count = hx_min(1 + heard.loudness / (LOUDNESS_AN_ARC * HX_ONE), MOST_ARCS);
    const hx_screen_place centre = centre_for(pen, heard.from);
    const hx_fixed loud = hx_min(HX_FIXED(0.6) + heard.loudness / 50, HX_ONE);
    for (int32_t arc = 0; arc < count; arc++) {
        const hx_fixed strength = loud - hx_max(step + arc - 2, 0) * (loud / 12);
        draw_pair(pen, centre, 2 + step + arc * ARC_PITCH,
                  (hx_dab){.color = ARC_INK,
                           .strength = strength,
                           .bold = strength > HX_FIXED(0.7),
                           .owner = HX_OWNER(HX_OWNER_THING, sound->thing)});
    }
}
