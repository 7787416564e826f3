/* A renderer for a pixel display, and ways to look at what it drew. */
#ifndef HX_TESTS_DISPLAYS_FIXTURE_H
#define HX_TESTS_DISPLAYS_FIXTURE_H

#include "tests/render/fixture.h"

#define HALL \
    "hexrender: 1\n" \
    "grid:\n" \
    "  map: |\n" \
    "    #########\n" \
    "    #*.....*#\n" \
    "    #.......#\n" \
    "    #.#.....#\n" \
    "    #.......#\n" \
    "    #.......#\n" \
    "    #...@...#\n" \
    "    #########\n"

typedef struct screenshot {
    uint8_t pixels[HX_MOST_PIXEL_COLUMNS * HX_MOST_PIXEL_ROWS];
} screenshot;

static inline hx_renderer_config config_for(hx_display display, bool amortise)
{
    hx_renderer_config config = config_of_size(8, 3);
    config.display = display;
    config.amortise = amortise;
    config.no_preview = true;
    return config;
}

static inline void take(screenshot *copy, const studio *room)
{
    memcpy(copy->pixels, room->frame->bitmap.pixels, hx_bitmap_size(&room->frame->bitmap));
}

/* How many pixels of an area are not as they were. */
static inline int32_t changes_in(const screenshot *before, const studio *room, hx_rect area)
{
    const hx_bitmap *now = &room->frame->bitmap;
    int32_t count = 0;
    for (int32_t y = area.top; y < area.bottom; y++) {
        for (int32_t x = area.left; x < area.right; x++) {
            count += now->pixels[y * now->width + x] != before->pixels[y * now->width + x];
        }
    }
    return count;
}

static inline hx_rect whole_screen(const studio *room)
{
    return (hx_rect){0, 0, room->frame->bitmap.width, room->frame->bitmap.height};
}

static inline hx_shot facing(hx_angle yaw)
{
    hx_shot shot = hx_shot_defaults();
    shot.pose = (hx_pose){.given = HX_POSE_YAW, .yaw = yaw};
    return shot;
}

#endif
