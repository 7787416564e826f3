/* What the renderer's tests share: a renderer with its frame, and reference arithmetic. */
#ifndef HX_TESTS_RENDER_FIXTURE_H
#define HX_TESTS_RENDER_FIXTURE_H

#include <math.h>

#include "tests/snap/fixture.h"

#include "render/color/srgb.h"
#include "render/pipeline/renderer.h"
#include "tests/support/allocator.h"

#define assert_near(value, wanted, tolerance) \
    do { \
        if (!(fabs((double)(value) - (double)(wanted)) <= (tolerance))) { \
            fail_msg("%s is %.7f, not %.7f", #value, (double)(value), (double)(wanted)); \
        } \
    } while (0)

/* Fails the test unless a call that was given no hx_error succeeds. */
#define assert_done(call) assert_int_equal(call, HX_OK)

static inline double wcag_luminance(hx_rgb color)
{
    static const double weights[] = {0.2126, 0.7152, 0.0722};
    double sum = 0;
    for (int channel = 0; channel < 3; channel++) {
        const double c = hx_rgb_channel(color, channel) / 255.0;
        sum += weights[channel] * (c <= 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4));
    }
    return sum;
}

static inline double wcag_contrast(hx_rgb first, hx_rgb second)
{
    const double ratio = (wcag_luminance(first) + 0.05) / (wcag_luminance(second) + 0.05);
    return fmax(ratio, 1 / ratio);
}

static inline bool meets_floor(hx_cell cell)
{
    const hx_rgb fg = HX_CELL_RGB(cell.fg);
    return cell.glyph != ' ' && wcag_luminance(fg) >= 0.1 &&
           wcag_contrast(fg, HX_CELL_RGB(cell.bg)) >= 3;
}

/* A box that is not empty, within `bounds`, and at most `longest` along each side. */
static inline hx_box random_box(uint32_t *seed, hx_box bounds, int32_t longest)
{
    hx_box box;
    for (int axis = 0; axis < 3; axis++) {
        const int32_t end = bounds.to.axis[axis];
        box.from.axis[axis] = hx_random_between(seed, bounds.from.axis[axis], end - 1);
        box.to.axis[axis] = hx_min(box.from.axis[axis] + hx_random_between(seed, 1, longest), end);
    }
    return box;
}

/* A world's voxels as a plain array. */
typedef struct plain_world {
    hx_box bounds;
    hx_material_id outside;
    hx_material_id *voxels;
} plain_world;

/* All air, at most `longest` along each side, and starting within `farthest` of zero. */
static inline plain_world plain_world_create(uint32_t *seed, int32_t longest, int32_t farthest)
{
    plain_world plain = {.outside = hx_random_between(seed, 0, 2) == 0 ? HX_STONE : HX_AIR};
    for (int axis = 0; axis < 3; axis++) {
        plain.bounds.from.axis[axis] = hx_random_between(seed, -farthest, farthest);
        plain.bounds.to.axis[axis] =
            plain.bounds.from.axis[axis] + hx_random_between(seed, 1, longest);
    }
    plain.voxels = hx_allocate(NULL, (size_t)hx_box_volume(plain.bounds), sizeof *plain.voxels);
    return plain;
}

static inline hx_material_id *plain_cell(const plain_world *plain, hx_ivec3 voxel)
{
    const hx_ivec3 size = hx_box_size(plain->bounds), from = plain->bounds.from;
    return &plain->voxels[voxel.x - from.x +
                          size.x * (voxel.y - from.y + size.y * (voxel.z - from.z))];
}

static inline hx_material_id plain_at(const plain_world *plain, hx_ivec3 voxel)
{
    return hx_box_holds(plain->bounds, voxel) ? *plain_cell(plain, voxel) : plain->outside;
}

/* Fills a box in both. */
static inline void fill_both(plain_world *plain, hx_world *world, hx_box box,
                             hx_material_id material)
{
    assert_done(hx_world_fill(world, box, material, NULL));
    hx_ivec3 voxel = box.from;
    do {
        *plain_cell(plain, voxel) = material;
    } while (hx_box_next(box, &voxel));
}

typedef struct studio {
    hx_renderer *renderer;
    hx_frame *frame;
    hx_style style;
} studio;

static inline hx_renderer_config config_of_size(int32_t columns, int32_t rows)
{
    hx_renderer_config config = hx_renderer_defaults();
    config.columns = columns;
    config.rows = rows;
    return config;
}

static inline studio studio_create(hx_renderer_config config)
{
    studio made = {.style = hx_style_defaults()};
    assert_done(hx_renderer_create(&config, &made.renderer, NULL));
    assert_done(hx_frame_create(NULL, config.columns, config.rows, &made.frame, NULL));
    return made;
}

static inline void studio_destroy(studio *made)
{
    hx_renderer_destroy(made->renderer);
    hx_frame_destroy(made->frame);
}

/* A test's state is a studio of the usual size. */
static inline int open_studio(void **state)
{
    studio *room = hx_allocate(NULL, 1, sizeof *room);
    *room = studio_create(hx_renderer_defaults());
    *state = room;
    return 0;
}

static inline int close_studio(void **state)
{
    studio_destroy(*state);
    hx_release(NULL, *state);
    return 0;
}

#define STUDIO_TEST(test) cmocka_unit_test_setup_teardown(test, open_studio, close_studio)

/* Gives the frame's hash. */
static inline uint64_t studio_draw(studio *made, const hx_scene *scene, hx_shot shot)
{
    hx_error err;
    assert_ok(hx_renderer_draw(made->renderer, scene, &shot, &made->style, made->frame, &err), err);
    return hx_frame_hash(made->frame);
}

/* Draws a snapshot from its own player's place. */
static inline uint64_t studio_draw_text(studio *made, const char *text)
{
    hx_scene *scene = scene_of(text);
    const uint64_t hash = studio_draw(made, scene, hx_shot_defaults());
    hx_scene_destroy(scene);
    return hash;
}

static inline hx_time tenths(int32_t count)
{
    return (hx_time){count, 10};
}

static inline hx_shot shot_at(hx_time time)
{
    hx_shot shot = hx_shot_defaults();
    shot.time = time;
    return shot;
}

/* Two rooms, over 1.2 seconds, with every kind of change that a renderer's caches must notice. */
#define BUSY_SCENE \
    "hexrender: 1\n" \
    "grid:\n" \
    "  map: |\n" \
    "    ###########\n" \
    "    #*.......*#\n" \
    "    #.........#\n" \
    "    #####.#####\n" \
    "    #..~~.....#\n" \
    "    #.#~....#.#\n" \
    "    #.........#\n" \
    "    #....@....#\n" \
    "    #.........#\n" \
    "    ###########\n" \
    "doors: [{id: gate, at: [5.5, 6.5, 0]}]\n" \
    "lights: [{id: wisp, at: [2.5, 3.5, 1], level: 8}, {id: lamp, at: [8.5, 5.5, 2]}]\n" \
    "ticks:\n" \
    "  - {time: 0.2, lights: [{id: wisp, at: [7.5, 3.5, 2]}]}\n" \
    "  - {time: 0.4, doors: [{id: gate, open: true}]}\n" \
    "  - {time: 0.5, boxes: [{from: [6, 5, 0], to: [7, 6, 2], material: glass}]}\n" \
    "  - {time: 0.6, boxes: [{from: [4, 5, 0], to: [5, 6, 1], material: lava}]}\n" \
    "  - {time: 0.7, remove: [wisp]}\n" \
    "  - {time: 0.8, lights: [{id: lamp, color: \"#4080ff\"}]}\n" \
    "  - {time: 0.9, lights: [{at: [5.5, 8.5, 1], level: 20}]}\n" \
    "  - {time: 1, boxes: [{from: [4, 5, 0], to: [7, 7, 3], material: air}]}\n" \
    "  - {time: 1.2, player: {at: [5.5, 4, 0], yaw: 20}}\n"

#endif
