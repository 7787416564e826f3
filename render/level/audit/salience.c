#include "render/level/audit/salience.h"

#include <string.h>

#include "render/base/hash.h"
#include "render/color/srgb.h"

enum {
    BAND_ROWS = 2, /* above the glyph, and below it */
    LEAST_COLUMNS = 4,
    MOST_COLUMNS = 24, /* to each side */
    MOST_CELLS = (2 * BAND_ROWS + 1) * (2 * MOST_COLUMNS + 1),
    SMALLEST_BODY = 8,      /* cells that stand out; fewer pass for a joint or a stain */
    LONE_CELL_DISCOUNT = 3, /* for the same reason, on the dark backing of a glyph */
    STEP_BITS = 8,          /* distances are counted in steps of 1/256 */
    STEPS = 256,
};

hx_linear hx_cell_blend(hx_cell cell)
{
    return hx_linear_lerp(hx_linear_from_rgb(HX_CELL_RGB(cell.bg)),
                          hx_linear_from_rgb(HX_CELL_RGB(cell.fg)),
                          hx_glyph_ink(cell.glyph, cell.bold != 0));
}

const hx_mark *hx_frame_mark(const hx_frame *frame, uint32_t thing)
{
    for (size_t i = 0; i < frame->mark_count; i++) {
        if (frame->marks[i].thing == thing) {
            return &frame->marks[i];
        }
    }
    return NULL;
}

static hx_oklab recall(hx_cell_colors *colors, hx_cell cell)
{
    const uint32_t hash = hx_mix(cell.fg * 31 + cell.bg * 1021 + cell.glyph);
    struct hx_cell_color_entry *entry = &colors->entries[hash >> (32 - HX_CELL_COLOR_BITS)];
    if (memcmp(&entry->cell, &cell, sizeof cell) != 0) {
        *entry = (struct hx_cell_color_entry){cell, hx_oklab_of(hx_cell_blend(cell))};
    }
    return entry->seen;
}

hx_rect hx_surroundings(const hx_frame *frame, hx_site glyph, hx_fixed size)
{
    const int32_t side = hx_min(LEAST_COLUMNS + (size >> 16) * 2 / 3, MOST_COLUMNS);
    return hx_rect_within((hx_rect){glyph.column - side, glyph.row - BAND_ROWS,
                                    glyph.column + side + 1, glyph.row + BAND_ROWS + 1},
                          hx_frame_rect(frame));
}

/* The distance that two thirds of the others exceed. Their mean would not do: that of a dark floor
 * and a bright wall is a colour that is nowhere to be seen. */
static hx_fixed distance_from_most(hx_oklab color, const hx_oklab *others, int32_t count)
{
    uint8_t at_step[STEPS] = {0};
    _Static_assert(MOST_CELLS <= UINT8_MAX, "a count fits a byte");
    int32_t step = 0;
    for (int32_t i = 0; i < count; i++) {
        if (i == 0 || memcmp(others[i].axis, others[i - 1].axis, sizeof others[i].axis) != 0) {
            step = hx_min(hx_oklab_distance(color, others[i]) >> STEP_BITS, STEPS - 1);
        }
        at_step[step]++;
    }
    step = 0;
    for (int32_t nearer = at_step[0]; step < STEPS - 1 && 3 * nearer <= count;) {
        nearer += at_step[++step];
    }
    return step << STEP_BITS;
}

/* Keeps the highest few, the highest first. */
static void rank(hx_fixed highest[SMALLEST_BODY], hx_fixed distance)
{
    for (int32_t i = 0; i < SMALLEST_BODY; i++) {
        const hx_fixed lower = hx_min(highest[i], distance);
        highest[i] = hx_max(highest[i], distance);
        distance = lower;
    }
}

hx_fixed hx_salience(hx_cell_colors *colors, const hx_frame *frame, const hx_mark *mark,
                     hx_rect surroundings, hx_fixed enough)
{
    /* Its own cells fill this from the end. */
    hx_oklab cells[MOST_CELLS] = {0};
    int32_t others = 0, own = MOST_CELLS;
    for (int32_t row = surroundings.top; row < surroundings.bottom; row++) {
        for (int32_t column = surroundings.left; column < surroundings.right; column++) {
            const int32_t index = row * frame->columns + column;
            const bool is_own = frame->owners[index] == HX_OWNER(HX_OWNER_THING, mark->thing);
            cells[is_own ? --own : others++] = recall(colors, frame->cells[index]);
        }
    }
    const hx_cell glyph = frame->cells[mark->row * frame->columns + mark->column];
    const hx_fixed of_glyph = hx_max(
        distance_from_most(recall(colors, (hx_cell){glyph.fg, glyph.fg, ' ', 0}), cells, others),
        distance_from_most(recall(colors, glyph), cells, others) / LONE_CELL_DISCOUNT);
    hx_fixed highest[SMALLEST_BODY] = {0};
    for (; own < MOST_CELLS && hx_max(of_glyph, highest[SMALLEST_BODY - 1]) < enough; own++) {
        rank(highest, distance_from_most(cells[own], cells, others));
    }
    return hx_max(of_glyph, highest[SMALLEST_BODY - 1]);
}

bool hx_is_in_a_crowd(const hx_frame *frame, const hx_mark *mark, hx_rect surroundings)
{
    int32_t others = 0, things = 0;
    for (int32_t row = surroundings.top; row < surroundings.bottom; row++) {
        for (int32_t column = surroundings.left; column < surroundings.right; column++) {
            const hx_owner owner = frame->owners[row * frame->columns + column];
            if (owner != HX_OWNER(HX_OWNER_THING, mark->thing)) {
                others++;
                things += HX_OWNER_KIND(owner) == HX_OWNER_THING;
            }
        }
    }
    return 3 * things > others;
}

hx_rect hx_body_cells(const hx_frame *frame, hx_site glyph, hx_fixed size)
{
    const int32_t rows = (size >> 16) / 2 + 1, columns = (size >> 16) + 1;
    return hx_rect_within((hx_rect){glyph.column - columns, glyph.row - rows,
                                    glyph.column + columns + 1, glyph.row + rows + 1},
                          hx_frame_rect(frame));
}

static bool is_inside_body(const hx_frame *frame, int32_t index, hx_owner body)
{
    const hx_owner *owner = &frame->owners[index];
    return *owner == body && owner[-1] == body && owner[1] == body &&
           owner[-frame->columns] == body && owner[frame->columns] == body;
}

hx_fixed hx_body_contrast(const hx_frame *frame, const hx_mark *mark, hx_rect body)
{
    const hx_rgb backing = HX_CELL_RGB(frame->cells[mark->row * frame->columns + mark->column].bg);
    hx_fixed highest[SMALLEST_BODY] = {0};
    for (int32_t row = body.top + 1; row < body.bottom - 1; row++) {
        for (int32_t column = body.left + 1; column < body.right - 1; column++) {
            const int32_t index = row * frame->columns + column;
            if (is_inside_body(frame, index, HX_OWNER(HX_OWNER_THING, mark->thing))) {
                const hx_cell cell = frame->cells[index];
                rank(highest, hx_max(hx_contrast(HX_CELL_RGB(cell.fg), backing),
                                     hx_contrast(HX_CELL_RGB(cell.bg), backing)));
            }
        }
    }
    return highest[SMALLEST_BODY - 1];
}
