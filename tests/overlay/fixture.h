/* What the overlays' tests share: a hall to put things in, and ways to find them in a frame. */
#ifndef HX_TESTS_OVERLAY_FIXTURE_H
#define HX_TESTS_OVERLAY_FIXTURE_H

#include "tests/cameras/fixture.h"

#define BOX(from, to, material) ", {from: [" from "], to: [" to "], material: " material "}"

/* Open from 1 to 23 across and from 2 to 8 up. The player stands at (12.5, 3), facing north. */
#define HALL(boxes) \
    "hexrender: 1\nambient: 12\nplayer: {at: [12.5, 3, 2]}\n" \
    "voxels: {size: [24, 24, 14], boxes: [{from: [0, 0, 0], to: [24, 24, 14], material: stone}" \
    ", {from: [1, 1, 2], to: [23, 23, 8], material: air}" boxes "]}\n"

/* Where some cells are. */
typedef struct cluster {
    int32_t count;
    int32_t left, right, top, bottom;
    double column, row; /* their mean */
} cluster;

static inline bool is_among(uint16_t glyph, const char16_t *glyphs)
{
    while (*glyphs != 0 && *glyphs != glyph) {
        glyphs++;
    }
    return *glyphs != 0;
}

/* The cells that an owner drew with one of some glyphs, or with any if there are none. */
static inline cluster cells_of(const hx_frame *frame, hx_owner owner, const char16_t *glyphs)
{
    cluster found = {.left = frame->columns, .top = frame->rows};
    for (int32_t i = 0; i < frame->columns * frame->rows; i++) {
        if (frame->owners[i] == owner &&
            (*glyphs == 0 || is_among(frame->cells[i].glyph, glyphs))) {
            const int32_t column = i % frame->columns, row = i / frame->columns;
            found = (cluster){
                found.count + 1,        hx_min(found.left, column), hx_max(found.right, column),
                hx_min(found.top, row), hx_max(found.bottom, row),  found.column + column,
                found.row + row};
        }
    }
    found.column /= hx_max(found.count, 1);
    found.row /= hx_max(found.count, 1);
    return found;
}

static inline hx_owner material_named(const hx_scene *scene, const char *name)
{
    return HX_OWNER(HX_OWNER_MATERIAL, hx_scene_find_material(scene, name));
}

static inline hx_owner thing_named(const hx_scene *scene, const char *id)
{
    return HX_OWNER(HX_OWNER_THING, thing_index(scene, id));
}

static inline hx_shot pitched(double degrees, hx_shot shot)
{
    shot.pose.given |= HX_POSE_PITCH;
    shot.pose.pitch = HX_DEGREES(degrees);
    return shot;
}

#endif
