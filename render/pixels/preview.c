/* A pixel display on a terminal: each half of a cell is the mean of the pixels that it covers. */
#include "render/display/ink.h"
#include "render/frame/rect.h"
#include "render/marks/tint.h"

/* The halves of cells that the picture takes. */
static hx_rect fitted(const hx_frame *frame)
{
    const int32_t width = frame->bitmap.width * frame->bitmap.pixel_width;
    const int32_t height = frame->bitmap.height;
    const int32_t across = hx_clamp(2 * frame->rows * width / height, 1, frame->columns);
    const int32_t down = hx_clamp(frame->columns * height / width, 1, 2 * frame->rows);
    const int32_t left = (frame->columns - across) / 2, top = (2 * frame->rows - down) / 2;
    return (hx_rect){left, top, left + across, top + down};
}

/* Counts from `from`, of `count`, in a side that is `pixels` long. */
static int32_t pixel_at(int32_t place, int32_t count, int32_t pixels)
{
    return place * pixels / count;
}

static hx_rgb mean_at(const hx_bitmap *bitmap, hx_rect picture, hx_site half)
{
    if (!hx_rect_holds(picture, half)) {
        return 0;
    }
    const int32_t across = picture.right - picture.left, down = picture.bottom - picture.top;
    const int32_t x = half.column - picture.left, y = half.row - picture.top;
    const int32_t left = pixel_at(x, across, bitmap->width),
                  top = pixel_at(y, down, bitmap->height);
    /* Whole periods of a dither, or its pattern would beat against the cells'. */
    const int32_t width = hx_max((bitmap->width / across + 1) & -2, 1);
    const int32_t height = hx_max((bitmap->height / down + 1) & -2, 1);
    const bool is_whole = down >= bitmap->height;
    const hx_rect area = hx_rect_within(
        (hx_rect){left, top, left + (is_whole ? 1 : width), top + (is_whole ? 1 : height)},
        (hx_rect){0, 0, bitmap->width, bitmap->height});
    int32_t sums[3] = {0};
    for (int32_t row = area.top; row < area.bottom; row++) {
        for (int32_t column = area.left; column < area.right; column++) {
            const hx_rgb color = bitmap->colors[bitmap->pixels[row * bitmap->width + column]];
            for (int channel = 0; channel < 3; channel++) {
                sums[channel] += hx_rgb_channel(color, channel);
            }
        }
    }
    const int32_t count = hx_max((area.right - area.left) * (area.bottom - area.top), 1);
    return hx_rgb_pack(sums[0] / count, sums[1] / count, sums[2] / count);
}

static hx_cell lettered(const hx_inks *inks, hx_rgb color)
{
    static const char ramp[] = " .:-=+*#%@";
    if (inks->style.depth != HX_COLOR_NONE) {
        return hx_ink_cell(inks, ' ', color, color, false);
    }
    return hx_ink_cell(inks, (uint16_t)ramp[hx_rgb_luma(color) * 10 / 256], 0, 0, false);
}

void hx_frame_preview(hx_frame *frame, const hx_style *style)
{
    const hx_inks inks = {.style = *style};
    const hx_rect picture = fitted(frame);
    frame->depth = style->depth;
    hx_cell *cell = frame->cells;
    for (int32_t row = 0; row < frame->rows; row++) {
        for (int32_t column = 0; column < frame->columns; column++) {
            const hx_rgb upper = mean_at(&frame->bitmap, picture, (hx_site){column, 2 * row});
            const hx_rgb lower = mean_at(&frame->bitmap, picture, (hx_site){column, 2 * row + 1});
            *cell++ = style->glyphs == HX_GLYPHS_ASCII
                          ? lettered(&inks, hx_rgb_lerp(upper, lower, HX_ONE / 2))
                          : hx_halves_cell(&inks, upper, lower);
        }
    }
}
