/* Halls with things in them, and questions about the marks in a frame. */
#ifndef HX_TESTS_MARKS_FIXTURE_H
#define HX_TESTS_MARKS_FIXTURE_H

#include <stdarg.h>

#include "tests/render/fixture.h"

/* 20 m wide, 80 m long and 4 m high, with the player near its south end. `boxes` may be empty. */
#define HALL_WITH(boxes) \
    "hexrender: 1\n" \
    "voxels: {size: [20, 80, 4], outside: solid, boxes: [" boxes "]}\n" \
    "player: {at: [10.5, 5.5, 0]}\n"
#define HALL HALL_WITH("")
#define SCREEN(material) "{from: [0, 8, 0], to: [20, 9, 4], material: " material "}"
#define UNLIT "ambient: 0\nlantern: 0\n"

enum { STYLES = 4 * 2 * 5 };

/* Every depth, glyph set and palette. */
static inline hx_style style_number(int number)
{
    return (hx_style){.depth = (hx_color_depth)(number % 4),
                      .glyphs = (hx_glyph_set)(number / 4 % 2),
                      .palette = (hx_palette)(number / 8 % 5)};
}

typedef struct gallery {
    studio view;
    hx_scene *scene;
    hx_shot shot;
} gallery;

static inline int gallery_open(void **state)
{
    gallery *room = hx_allocate(NULL, 1, sizeof *room);
    *room = (gallery){.view = studio_create(hx_renderer_defaults()), .shot = hx_shot_defaults()};
    *state = room;
    return 0;
}

static inline int gallery_close(void **state)
{
    gallery *room = *state;
    studio_destroy(&room->view);
    hx_scene_destroy(room->scene);
    hx_release(NULL, room);
    return 0;
}

#define gallery_test(test) cmocka_unit_test_setup_teardown(test, gallery_open, gallery_close)

static inline uint64_t redraw(gallery *room)
{
    return studio_draw(&room->view, room->scene, room->shot);
}

static inline uint64_t redraw_at(gallery *room, int32_t sixtieths)
{
    room->shot.time = (hx_time){sixtieths, 60};
    return redraw(room);
}

static inline uint64_t restyle(gallery *room, hx_style style)
{
    room->view.style = style;
    hx_renderer_present(room->view.renderer, &style, room->view.frame);
    return hx_frame_hash(room->view.frame);
}

static inline void use_camera(gallery *room, int camera)
{
    room->shot.pose.given |= HX_POSE_CAMERA;
    room->shot.pose.camera = (hx_camera)camera;
}

/* Reads a scene and draws it. */
__attribute__((format(printf, 2, 3))) static inline uint64_t show(gallery *room, const char *format,
                                                                  ...)
{
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    assert_in_range(vsnprintf(text, sizeof text, format, arguments), 0, sizeof text - 1);
    va_end(arguments);
    hx_scene_destroy(room->scene);
    room->scene = scene_of(text);
    return redraw(room);
}

/* Or NULL. */
static inline const hx_mark *find_mark(const gallery *room, const char *id)
{
    const hx_frame *frame = room->view.frame;
    const size_t thing = thing_index(room->scene, id);
    for (size_t i = 0; i < frame->mark_count; i++) {
        if (frame->marks[i].thing == thing) {
            return &frame->marks[i];
        }
    }
    return NULL;
}

static inline hx_mark mark_of(const gallery *room, const char *id)
{
    const hx_mark *mark = find_mark(room, id);
    if (mark == NULL) {
        fail_msg("%s is not drawn", id);
        return (hx_mark){0};
    }
    return *mark;
}

static inline hx_cell badge_of(const gallery *room, const char *id)
{
    const hx_mark mark = mark_of(room, id);
    return room->view.frame->cells[mark.row * room->view.frame->columns + mark.column];
}

/* A thing's cells that hold a glyph; 0 is any glyph. */
typedef struct patch {
    int32_t count, top, bottom, left, right;
    hx_cell last;
} patch;

static inline patch patch_of(const gallery *room, const char *id, uint16_t glyph)
{
    const hx_frame *frame = room->view.frame;
    const hx_owner owner = HX_OWNER(HX_OWNER_THING, thing_index(room->scene, id));
    patch found = {.top = INT32_MAX, .left = INT32_MAX};
    for (int32_t i = 0; i < frame->columns * frame->rows; i++) {
        if (frame->owners[i] == owner && (glyph == 0 || frame->cells[i].glyph == glyph)) {
            found = (patch){found.count + 1,
                            hx_min(found.top, i / frame->columns),
                            i / frame->columns,
                            hx_min(found.left, i % frame->columns),
                            hx_max(found.right, i % frame->columns),
                            frame->cells[i]};
        }
    }
    return found;
}

static inline int32_t cells_of(const gallery *room, const char *id)
{
    return patch_of(room, id, 0).count;
}

#endif
