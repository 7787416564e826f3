#include "render/marks/sprite.h"

#include "render/marks/body.h"
#include "render/marks/tint.h"

enum {
    RIM = 2,                  /* dark pixels round a body, in one bit; colour needs only one */
    SMALLEST_WITH_SEAMS = 14, /* in a smaller body, lines between its parts would be all there is */
    FADE_MICROS = 3 * HX_SECOND / 2,
    FIRST_DYING_TURNS = 4,
};

/* The rows of a column that hold all its body. `bottom` is excluded. */
typedef struct span {
    int32_t top, bottom;
} span;

typedef struct sprite {
    const hx_plate *plate;
    const hx_stencil *stencil;
    const hx_sighting *seen;
    hx_dyes dyes;
    int32_t turns; /* of the amortised pattern's six, those in which it is drawn */
    bool has_seams;
    hx_site heart, nearest;
    int64_t least_distance;
} sprite;

static hx_micros dying_since(const hx_moment *moment, size_t thing)
{
    const hx_scene *scene = moment->scene;
    hx_micros since = 0;
    bool dying = thing < scene->opening_things && scene->things.items[thing].dying;
    for (size_t i = scene->first_keyframe[thing]; i < scene->first_keyframe[thing + 1]; i++) {
        const hx_keyframe *key = &scene->keyframes.items[i];
        if (key->time > moment->now) {
            break;
        }
        since = dying ? since : key->time;
        dying = key->state != NULL && key->state->dying;
    }
    return since;
}

/* The dying fade to the last turn, and keep that for as long as the game lists them. */
static int32_t turns_of(const hx_moment *moment, const hx_sighting *seen)
{
    const int32_t turns = (seen->opacity * HX_TURNS + HX_ONE / 2) >> 16;
    if (!seen->state->dying || seen->state->kind != HX_THING_ACTOR) {
        return turns;
    }
    const hx_micros age = moment->now - dying_since(moment, HX_OWNER_INDEX(seen->owner));
    const int64_t left = FIRST_DYING_TURNS - age * (FIRST_DYING_TURNS - 1) / FADE_MICROS;
    return hx_min(turns, hx_clamp_wide(left, 1, FIRST_DYING_TURNS));
}

static span span_of(const hx_stencil *stencil, int32_t x)
{
    span found = {stencil->used.top, stencil->used.bottom};
    if (x < stencil->used.left || x >= stencil->used.right) {
        return (span){INT16_MAX, INT16_MIN};
    }
    while (found.top < found.bottom && stencil->pixels[found.top * stencil->stride + x] == 0) {
        found.top++;
    }
    while (found.top < found.bottom &&
           stencil->pixels[(found.bottom - 1) * stencil->stride + x] == 0) {
        found.bottom--;
    }
    return found.top < found.bottom ? found : (span){INT16_MAX, INT16_MIN};
}

static bool is_seam(const uint8_t *pixel, int32_t next)
{
    return pixel[next] != 0 && pixel[next] / HX_SHADES != pixel[0] / HX_SHADES &&
           pixel[0] / HX_SHADES < HX_DYE_BLACK && pixel[next] / HX_SHADES != HX_DYE_BLACK;
}

/* In one bit a body is white, whatever its colours, but for its shadows and darker parts. Those
 * keep a white edge, or they would be lost in the rim. */
static hx_rgb grey_of(const uint8_t *pixel, int32_t down)
{
    const int32_t dye = pixel[0] / HX_SHADES, shade = pixel[0] % HX_SHADES;
    const bool is_dark = dye == HX_DYE_DEEP || dye == HX_DYE_HAIR;
    const bool is_edge = pixel[-1] == 0 || pixel[1] == 0 || pixel[-down] == 0 || pixel[down] == 0;
    if (dye == HX_DYE_BLACK || dye == HX_DYE_VEIL) {
        return is_edge ? 0xFFFFFF : 0;
    }
    return is_edge || dye >= HX_DYE_FLAME        ? 0xFFFFFF
           : is_dark                             ? 0x808080
           : shade == 0 || dye == HX_DYE_LEATHER ? 0xC0C0C0
                                                 : 0xFFFFFF;
}

/* False where the sprite has nothing. */
static bool paint(sprite *work, const uint8_t *pixel, hx_daub *daub)
{
    const int32_t down = work->stencil->stride, nib = work->plate->nib;
    *daub = (hx_daub){0, HX_PIGMENT_FLAT, work->seen->depth};
    if (pixel[0] != 0) {
        if (!work->has_seams || !(is_seam(pixel, 1) || is_seam(pixel, down))) {
            daub->color =
                work->plate->is_mono ? grey_of(pixel, down) : hx_dyes_color(&work->dyes, pixel[0]);
            daub->pigment = HX_PIGMENT_FIGURE;
        }
        return true;
    }
    if ((pixel[-nib] | pixel[nib] | pixel[-1] | pixel[1] | pixel[-down] | pixel[down]) != 0) {
        return true;
    }
    return work->plate->is_mono &&
           (pixel[-2] | pixel[2] | pixel[-2 * down] | pixel[2 * down] | pixel[-down - 1] |
            pixel[-down + 1] | pixel[down - 1] | pixel[down + 1]) != 0;
}

static void note_drawn(sprite *work, int32_t x, int32_t y)
{
    const int64_t across = x - work->heart.column, down = y - work->heart.row;
    if (across * across + down * down < work->least_distance) {
        work->least_distance = across * across + down * down;
        work->nearest = (hx_site){x, y};
    }
}

static void draw_span(sprite *work, int32_t column, span rows)
{
    const hx_plate *plate = work->plate;
    const int32_t x = hx_lattice_x(plate->lattice, column);
    const hx_rect area =
        hx_plate_samples(plate, (hx_rect){x, rows.top - RIM, x + 1, rows.bottom + RIM});
    for (int32_t row = area.top; row < area.bottom; row++) {
        const int32_t y = hx_lattice_y(plate->lattice, row);
        const int32_t sample = row * plate->tones->stride + column;
        const uint8_t *pixel = &work->stencil->pixels[y * work->stencil->stride + x];
        hx_daub daub;
        if (work->seen->depth > plate->depths[sample] || !paint(work, pixel, &daub)) {
            continue;
        }
        if (hx_turn_of(plate->lattice.wide ? column : x, y) < work->turns) {
            (void)hx_plate_put(plate, sample, daub);
        }
        if (pixel[0] != 0 && work->turns > 0) {
            note_drawn(work, x, y);
        }
    }
}

static void draw_spans(sprite *work)
{
    const hx_plate *plate = work->plate;
    const hx_rect used = work->stencil->used;
    span spans[HX_MOST_PIXEL_COLUMNS + 2 * RIM];
    const int32_t left = hx_max(used.left - RIM, 0), right = hx_min(used.right + RIM, plate->width);
    for (int32_t x = left - RIM; x < right + RIM; x++) {
        spans[x + RIM] = span_of(work->stencil, x);
    }
    const hx_rect area = hx_plate_samples(plate, (hx_rect){left, 0, right, plate->height});
    for (int32_t column = area.left; column < area.right; column++) {
        const span *around = &spans[hx_lattice_x(plate->lattice, column)];
        span rows = around[0];
        for (int32_t i = 1; i <= 2 * RIM; i++) {
            rows = (span){hx_min(rows.top, around[i].top), hx_max(rows.bottom, around[i].bottom)};
        }
        draw_span(work, column, rows);
    }
}

hx_site hx_sprite_draw(hx_stencil *stencil, const hx_canvas *canvas, const hx_sighting *seen,
                       const hx_figure *figure)
{
    hx_stance stance;
    hx_stance_take(&stance, canvas, seen, figure, true);
    if (seen->species != NULL && seen->species->art != NULL) {
        hx_stencil_from_art(stencil, seen);
    } else {
        hx_stencil_cut(stencil, seen, figure, &stance);
    }
    const hx_pivot *trunk = &figure->pivots[HX_TRUNK];
    const hx_subspot heart = hx_placing_spot(&stance.joints[HX_TRUNK][0], trunk->x, trunk->y);
    sprite work = {.plate = canvas->plate,
                   .stencil = stencil,
                   .seen = seen,
                   .turns = turns_of(canvas->stage->moment, seen),
                   .has_seams =
                       canvas->plate->is_mono && seen->size >= SMALLEST_WITH_SEAMS * HX_ONE,
                   .heart = {heart.x >> HX_SUBSAMPLE_BITS, heart.y >> HX_SUBSAMPLE_BITS},
                   .nearest = {-1, -1},
                   .least_distance = INT64_MAX};
    hx_dyes_mix(&work.dyes, canvas, seen);
    if (!hx_rect_is_empty(stencil->used)) {
        draw_spans(&work);
    }
    return work.nearest;
}
