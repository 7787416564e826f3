#include "render/level/compare/cells.h"

#include "render/base/error.h"
#include "render/base/fixed.h"
#include "render/color/srgb.h"

static const hx_cell *cell_at(const hx_frame *frame, int32_t column, int32_t row)
{
    return column < frame->columns && row < frame->rows
               ? &frame->cells[row * frame->columns + column]
               : NULL;
}

static const uint8_t *pixel_at(const hx_bitmap *bitmap, int32_t x, int32_t y)
{
    return x < bitmap->width && y < bitmap->height ? &bitmap->pixels[y * bitmap->width + x] : NULL;
}

static hx_cell_change pixel_change_at(const hx_bitmap *before, const hx_bitmap *after, int32_t x,
                                      int32_t y)
{
    const uint8_t *old = pixel_at(before, x, y), *new = pixel_at(after, x, y);
    if (old == NULL || new == NULL) {
        return old == new ? HX_CELL_ABSENT : HX_CELL_UNMATCHED;
    }
    return before->colors[*old] == after->colors[*new] ? HX_CELL_SAME : HX_CELL_REDRAWN;
}

static int32_t color_step(const hx_cell *one, const hx_cell *other)
{
    int32_t step = 0;
    for (int i = 0; i < 3; i++) {
        step = hx_max(step, hx_abs(hx_rgb_channel(one->fg, i) - hx_rgb_channel(other->fg, i)));
        step = hx_max(step, hx_abs(hx_rgb_channel(one->bg, i) - hx_rgb_channel(other->bg, i)));
    }
    return step;
}

static hx_cell_change cell_change_at(const hx_frame *before, const hx_frame *after, int32_t column,
                                     int32_t row, int32_t threshold)
{
    const hx_cell *old = cell_at(before, column, row), *new = cell_at(after, column, row);
    if (old == NULL || new == NULL) {
        return old == new ? HX_CELL_ABSENT : HX_CELL_UNMATCHED;
    }
    if (old->glyph != new->glyph || old->bold != new->bold) {
        return HX_CELL_REDRAWN;
    }
    const int32_t step = color_step(old, new);
    return step == 0 ? HX_CELL_SAME : step <= threshold ? HX_CELL_TOLERATED : HX_CELL_RECOLORED;
}

hx_cell_change hx_cell_change_at(const hx_frame *before, const hx_frame *after, int32_t column,
                                 int32_t row, int32_t threshold)
{
    return before->bitmap.pixels != NULL || after->bitmap.pixels != NULL
               ? pixel_change_at(&before->bitmap, &after->bitmap, column, row)
               : cell_change_at(before, after, column, row, threshold);
}

static void enclose(hx_cell_changes *changes, int32_t column, int32_t row)
{
    const bool is_first = changes->different++ == 0;
    changes->left = is_first ? column : hx_min(changes->left, column);
    changes->top = is_first ? row : changes->top;
    changes->right = hx_max(changes->right, column + 1);
    changes->bottom = row + 1;
}

hx_cell_changes hx_compare_frames(const hx_frame *before, const hx_frame *after, int32_t threshold)
{
    hx_cell_changes changes = {0};
    const hx_extent old = hx_extent_of(before), new = hx_extent_of(after);
    for (int32_t row = 0; row < hx_max(old.rows, new.rows); row++) {
        for (int32_t column = 0; column < hx_max(old.columns, new.columns); column++) {
            const hx_cell_change change = hx_cell_change_at(before, after, column, row, threshold);
            changes.cells += change != HX_CELL_ABSENT;
            changes.tolerated += change == HX_CELL_TOLERATED;
            changes.colors += change == HX_CELL_RECOLORED;
            changes.glyphs += change == HX_CELL_REDRAWN;
            changes.unmatched += change == HX_CELL_UNMATCHED;
            if (change == HX_CELL_RECOLORED) {
                changes.largest_step =
                    hx_max(changes.largest_step,
                           color_step(cell_at(before, column, row), cell_at(after, column, row)));
            }
            if (change >= HX_CELL_RECOLORED && change != HX_CELL_ABSENT) {
                enclose(&changes, column, row);
            }
        }
    }
    return changes;
}

static hx_rgb dimmed(hx_cell_color color)
{
    return (hx_rgb)(hx_rgb_luma(HX_CELL_RGB(color)) * 2 / 5) * 0x010101u;
}

static hx_cell highlight(hx_cell cell, hx_cell_change change)
{
    static const hx_rgb tints[][2] = {[HX_CELL_TOLERATED] = {0x5C9DFF, 0x1F3F73},
                                      [HX_CELL_RECOLORED] = {0xFFA23E, 0x8A4A0C},
                                      [HX_CELL_REDRAWN] = {0xFF6FC4, 0xA3125F},
                                      [HX_CELL_UNMATCHED] = {0xF5E663, 0x7A7020}};
    cell.fg = change == HX_CELL_SAME ? dimmed(cell.fg) : tints[change][0];
    cell.bg = change == HX_CELL_SAME ? dimmed(cell.bg) : tints[change][1];
    cell.fg = cell.glyph == ' ' ? cell.bg : cell.fg;
    return cell;
}

static hx_status draw_pixel_changes(const hx_frame *before, const hx_frame *after,
                                    hx_frame *picture, hx_error *err)
{
    enum { GREYS = 4, CHANGED = GREYS, UNMATCHED };
    static const hx_rgb colors[] = {0x000000, 0x222222, 0x444444, 0x666666, 0xFF6FC4, 0xF5E663};
    const hx_bitmap *now = &after->bitmap;
    HX_TRY(hx_frame_set_display(picture, now->display, err));
    picture->bitmap.colors = colors;
    picture->bitmap.color_count = sizeof colors / sizeof colors[0];
    for (int32_t i = 0; i < now->width * now->height; i++) {
        const hx_cell_change change =
            pixel_change_at(&before->bitmap, now, i % now->width, i / now->width);
        const int32_t grey = hx_rgb_luma(now->colors[now->pixels[i]]) * GREYS / 256;
        picture->bitmap.pixels[i] = (uint8_t)(change == HX_CELL_SAME      ? grey
                                              : change == HX_CELL_REDRAWN ? CHANGED
                                                                          : UNMATCHED);
    }
    const hx_style style = hx_style_defaults();
    hx_frame_preview(picture, &style);
    return HX_OK;
}

hx_status hx_draw_changes(const hx_frame *before, const hx_frame *after, int32_t threshold,
                          hx_frame **picture, hx_error *err)
{
    const int32_t columns = hx_max(before->columns, after->columns);
    const int32_t rows = hx_max(before->rows, after->rows);
    HX_TRY(hx_frame_create(NULL, columns, rows, picture, err));
    if (after->bitmap.pixels != NULL) {
        return draw_pixel_changes(before, after, *picture, err);
    }
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t column = 0; column < columns; column++) {
            const hx_cell *cell = cell_at(after, column, row);
            cell = cell != NULL ? cell : cell_at(before, column, row);
            if (cell != NULL) {
                (*picture)->cells[row * columns + column] =
                    highlight(*cell, cell_change_at(before, after, column, row, threshold));
            }
        }
    }
    return HX_OK;
}
