#include "render/overlay/strands.h"

/* Shares of a strand's length have more bits than most, as it may reach far out of the picture. */
enum { SHARE_BITS = 24, WHOLE = 1 << SHARE_BITS, PLANES = 6, NEAREST_DEPTH = HX_SLICE_GAP };

/* `part` is from 0 to `whole`, which is above 0. */
static int64_t share_of(int64_t part, int64_t whole)
{
    const int spare = hx_max(SHARE_BITS + 2 - __builtin_clzll((uint64_t)whole), 0);
    return (part >> spare) * WHOLE / (whole >> spare);
}

static int64_t between(int64_t from, int64_t to, int64_t share)
{
    return from + (((to - from) * share) >> SHARE_BITS);
}

static hx_view_spot spot_between(hx_view_spot from, hx_view_spot to, int64_t share)
{
    const int64_t depth = between(from.depth, to.depth, share);
    return (hx_view_spot){between(from.right, to.right, share), between(from.down, to.down, share),
                          depth > NEAREST_DEPTH ? depth : NEAREST_DEPTH};
}

/* How far a spot is inside each plane that bounds the view. */
static void measure_margins(const hx_pen *pen, hx_view_spot spot, int64_t margins[PLANES])
{
    const int64_t footprint = hx_pen_footprint(pen, spot.depth);
    margins[0] = spot.depth - NEAREST_DEPTH;
    margins[1] = pen->view->far - spot.depth;
    margins[2] = footprint * pen->view->width - spot.right * 512;
    margins[3] = footprint * pen->view->width + spot.right * 512;
    margins[4] = footprint * pen->view->height - spot.down * 512;
    margins[5] = footprint * pen->view->height + spot.down * 512;
}

/* Narrows the shares at which a line starts and ends to the part that is in view. */
static bool clip(const hx_pen *pen, hx_view_spot from, hx_view_spot to, int64_t shares[2])
{
    int64_t first[PLANES], last[PLANES];
    measure_margins(pen, from, first);
    measure_margins(pen, to, last);
    for (int plane = 0; plane < PLANES; plane++) {
        if (first[plane] < 0 && last[plane] < 0) {
            return false;
        }
        if (first[plane] < 0) {
            const int64_t share = share_of(-first[plane], last[plane] - first[plane]);
            shares[0] = share > shares[0] ? share : shares[0];
        } else if (last[plane] < 0) {
            const int64_t share = share_of(first[plane], first[plane] - last[plane]);
            shares[1] = share < shares[1] ? share : shares[1];
        }
    }
    return shares[0] < shares[1];
}

/* A shallow line rises through its cells, and does not step from one's middle to the next's. */
static char16_t glyph_along(int32_t across, int32_t down, int32_t row, bool banded)
{
    static const char16_t levels[] = u"⎺⎻─⎼⎽";
    if (2 * hx_abs(across) < hx_abs(down)) {
        return banded ? u'┃' : u'│';
    }
    if (5 * hx_abs(down) < 3 * hx_abs(across)) {
        return banded ? u'━' : levels[down == 0 ? 2 : (row & 255) * 5 / 256];
    }
    return (across < 0) == (down < 0) ? u'╲' : u'╱';
}

static bool is_banded(const hx_strand *strand, int64_t distance)
{
    const int64_t pitch = strand->band_pitch;
    return pitch > 0 && (hx_floor_divide(4 * (distance - strand->band_start), pitch) & 3) == 0;
}

void hx_strand_draw(const hx_pen *pen, const hx_strand *strand)
{
    const hx_view_spot from = hx_pen_spot(pen, strand->from), to = hx_pen_spot(pen, strand->to);
    int64_t shares[2] = {0, WHOLE};
    if (!clip(pen, from, to, shares)) {
        return;
    }
    const hx_view_spot ends[2] = {spot_between(from, to, shares[0]),
                                  spot_between(from, to, shares[1])};
    const hx_screen_place first = hx_pen_place(pen, ends[0]), last = hx_pen_place(pen, ends[1]);
    const int32_t across = last.column - first.column, down = last.row - first.row;
    const bool upright = hx_abs(down) > hx_abs(across);
    const int32_t start = upright ? first.row : first.column, span = upright ? down : across;
    const hx_frame *frame = pen->canvas->frame;
    const int32_t high =
        hx_min(hx_max(start, start + span), (upright ? frame->rows : frame->columns) * 256);
    const hx_fixed length = hx_vec3_length(hx_vec3_subtract(strand->to, strand->from));
    /* Through the middle of each row or column that it crosses. */
    for (int32_t middle = ((hx_max(hx_min(start, start + span), 0) + 127) & ~255) + 128;
         middle < high; middle += 256) {
        const int64_t gone = hx_abs(middle - start), left = hx_abs(span) - gone;
        const int32_t column = first.column + (int32_t)(across * gone / hx_abs(span));
        const int32_t row = first.row + (int32_t)(down * gone / hx_abs(span));
        /* Equal steps on the screen are longer ones where the line is farther off. */
        const int64_t weight = gone * hx_pen_footprint(pen, ends[0].depth);
        const int64_t share =
            share_of(weight, weight + left * hx_pen_footprint(pen, ends[1].depth));
        const bool banded =
            is_banded(strand, between(0, length, between(shares[0], shares[1], share)));
        hx_pen_dab(pen, column >> 8, row >> 8,
                   (hx_fixed)between(ends[0].depth, ends[1].depth, share),
                   (hx_dab){glyph_along(across, down, row, banded), strand->color,
                            banded || strand->band_pitch == 0 ? HX_ONE : HX_FIXED(0.75), banded,
                            strand->owner});
    }
}
