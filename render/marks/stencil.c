#include "render/marks/stencil.h"

#include <stdlib.h>
#include <string.h>

enum {
    MARGIN_COLUMNS = 2,
    MARGIN_ROWS = 4,
    HALF = HX_SUBSAMPLES / 2,
    FINEST = HX_SUBSAMPLES * 3 / 16, /* thinner parts wait until the figure is nearer */
    UNIT_BITS = 12,
    UNIT = 1 << UNIT_BITS,
    /* The light comes from above and to the left. */
    LIGHT_X = -UNIT * 3 / 4,
    LIGHT_Y = -UNIT * 2 / 3,
};

typedef struct stroke {
    hx_subspot from, to;
    int32_t from_radius, to_radius;
    bool square;
    uint8_t pixel;
} stroke;

bool hx_stencil_init(hx_stencil *stencil, const hx_allocator *allocator, int32_t width,
                     int32_t height)
{
    *stencil = (hx_stencil){.width = width, .height = height, .stride = width + 2 * MARGIN_COLUMNS};
    stencil->memory =
        hx_allocate(allocator, (size_t)stencil->stride, (size_t)height + 2 * MARGIN_ROWS);
    if (stencil->memory == NULL) {
        return false;
    }
    stencil->pixels = stencil->memory + MARGIN_ROWS * stencil->stride + MARGIN_COLUMNS;
    return true;
}

/* The samples whose middles it may cover. It runs a cell past the picture, so that the picture's
 * edge is not taken for the figure's. */
static hx_rect area_of(const hx_stencil *stencil, const stroke *line)
{
    const hx_subspot a = line->from, b = line->to;
    const int32_t first = line->from_radius, last = line->to_radius;
    return (hx_rect){
        hx_max((hx_min(a.x - first, b.x - last) + HALF - 1) >> HX_SUBSAMPLE_BITS, -1),
        hx_max((hx_min(a.y - first, b.y - last) + HALF - 1) >> HX_SUBSAMPLE_BITS, -2),
        hx_min((hx_max(a.x + first, b.x + last) + HALF) >> HX_SUBSAMPLE_BITS, stencil->width + 1),
        hx_min((hx_max(a.y + first, b.y + last) + HALF) >> HX_SUBSAMPLE_BITS, stencil->height + 2)};
}

static void cut_stroke(hx_stencil *stencil, const stroke *line)
{
    const hx_rect area = area_of(stencil, line);
    if (hx_rect_is_empty(area)) {
        return;
    }
    stencil->used = hx_rect_join(stencil->used, area);
    const int64_t run = line->to.x - line->from.x, fall = line->to.y - line->from.y;
    const int64_t length = run == 0 ? llabs(fall) : hx_sqrt((uint64_t)(run * run + fall * fall));
    const int64_t unit_x = length > 0 ? run * UNIT / length : UNIT;
    const int64_t unit_y = length > 0 ? fall * UNIT / length : 0;
    const int64_t taper = (int64_t)(line->to_radius - line->from_radius) * UNIT / (length + 1);
    const int64_t light_along = (unit_x * LIGHT_X + unit_y * LIGHT_Y) >> UNIT_BITS;
    const int64_t light_across = (unit_x * LIGHT_Y - unit_y * LIGHT_X) >> UNIT_BITS;
    const int64_t left = area.left * HX_SUBSAMPLES + HALF - line->from.x;
    const stroke copy = *line;
    const int64_t widest = (int64_t)hx_max(copy.from_radius, copy.to_radius) * UNIT;
    const int32_t stride = stencil->stride;
    uint8_t *row = stencil->pixels + area.top * stride;
    for (int32_t y = area.top; y < area.bottom; y++, row += stride) {
        const int64_t down = y * HX_SUBSAMPLES + HALF - copy.from.y;
        int64_t along_sum = left * unit_x + down * unit_y;
        int64_t across_sum = down * unit_x - left * unit_y;
        for (int32_t x = area.left; x < area.right;
             x++, along_sum += unit_x * HX_SUBSAMPLES, across_sum -= unit_y * HX_SUBSAMPLES) {
            if ((uint64_t)(across_sum + widest) > (uint64_t)(2 * widest)) {
                continue;
            }
            const int64_t along = along_sum >> UNIT_BITS, across = across_sum >> UNIT_BITS;
            const int64_t nearest = along < 0 ? 0 : along > length ? length : along;
            const int64_t beyond = along - nearest;
            const int64_t radius = copy.from_radius + ((nearest * taper) >> UNIT_BITS);
            if ((beyond == 0 || !copy.square) &&
                across * across + beyond * beyond <= radius * radius) {
                const int64_t light = across * light_across + beyond * light_along;
                const int64_t band = (radius + HALF) * (UNIT / 4);
                row[x] = (uint8_t)(copy.pixel + (light > -band) + (light > band));
            }
        }
    }
}

static hx_subspot middle_of_sample(hx_subspot spot)
{
    return (hx_subspot){(spot.x & -HX_SUBSAMPLES) + HALF, (spot.y & -HX_SUBSAMPLES) + HALF};
}

static void cut_part(hx_stencil *stencil, const hx_part *part, const hx_placing *placing,
                     stroke line)
{
    line.from = hx_placing_spot(placing, part->from.x, part->from.y);
    line.to = hx_placing_spot(placing, part->to.x, part->to.y);
    /* An eye would blink as it passed between samples. */
    if (line.from.x == line.to.x && line.from.y == line.to.y && line.from_radius < HX_SUBSAMPLES) {
        line.from = line.to = middle_of_sample(line.from);
    }
    cut_stroke(stencil, &line);
}

static void cut_figure(hx_stencil *stencil, const hx_sighting *seen, const hx_figure *figure,
                       uint32_t choice, const hx_placing (*joints)[2])
{
    const int32_t unit = seen->size / 100;
    const unsigned outfit = 1u << choice % HX_OUTFITS;
    for (int32_t i = 0; i < figure->part_count; i++) {
        const hx_part *part = &figure->parts[i];
        const int32_t from = (part->from.radius * unit) >> (16 - HX_SUBSAMPLE_BITS);
        const int32_t to = (part->to.radius * unit) >> (16 - HX_SUBSAMPLE_BITS);
        const unsigned outfits = part->form >> HX_OUTFIT_SHIFT;
        if (hx_max(from, to) < FINEST || (outfits != 0 && (outfits & outfit) == 0)) {
            continue;
        }
        const stroke line = {.from_radius = hx_max(from, HALF),
                             .to_radius = hx_max(to, HALF),
                             .square = (part->form & HX_SQUARE) != 0,
                             .pixel = (uint8_t)(part->dye * HX_SHADES)};
        const hx_placing *sides = joints[part->form & HX_JOINT_MASK];
        cut_part(stencil, part, &sides[0], line);
        if ((part->form & HX_PAIRED) != 0) {
            cut_part(stencil, part, &sides[1], line);
        }
    }
}

void hx_stencil_clear(hx_stencil *stencil)
{
    const hx_rect used = stencil->used;
    for (int32_t y = used.top; y < used.bottom; y++) {
        memset(stencil->pixels + y * stencil->stride + used.left, 0,
               (size_t)(used.right - used.left));
    }
    stencil->used = (hx_rect){0};
}

void hx_stencil_cut(hx_stencil *stencil, const hx_sighting *seen, const hx_figure *figure,
                    const hx_stance *stance)
{
    hx_stencil_clear(stencil);
    cut_figure(stencil, seen, figure, seen->seed, stance->joints);
    for (hx_condition condition = HX_BURNING; condition <= HX_CURSED; condition++) {
        if ((seen->state->conditions & 1u << condition) != 0) {
            const hx_placing whole[1][2] = {{stance->upright}};
            cut_figure(stencil, seen, hx_figure_of_condition(condition), (uint32_t)stance->flicker,
                       whole);
        }
    }
}
