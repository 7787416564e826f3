/* Reading scenes from strings, and comparing them. */
#ifndef HX_TESTS_SNAP_FIXTURE_H
#define HX_TESTS_SNAP_FIXTURE_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/test.h"

#include "formats/read.h"
#include "render/base/box.h"
#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/scene/moment.h"

/* Two lines and three lines, so that a case's own text starts on line 3 or 4. */
#define ROOM "hexrender: 1\nvoxels: {size: [8, 8, 4]}\n"
#define MAP "hexrender: 1\ngrid:\n  map: |\n"

static inline hx_bytes bytes_of(const char *text)
{
    return (hx_bytes){(const uint8_t *)text, strlen(text)};
}

/* From a copy of the exact size, so that a sanitizer sees any read past its end. */
static inline hx_status try_scene(hx_bytes bytes, hx_scene **scene, hx_error *err)
{
    uint8_t *copy = hx_allocate(NULL, bytes.size, 1);
    memcpy(copy, bytes.data, bytes.size);
    const hx_status status =
        hx_read_scene(&(hx_file){"a.snap", {copy, bytes.size}}, NULL, scene, err);
    hx_release(NULL, copy);
    return status;
}

static inline hx_scene *scene_of_bytes(hx_bytes bytes)
{
    hx_scene *scene = NULL;
    hx_error err;
    assert_ok(try_scene(bytes, &scene, &err), err);
    return scene;
}

static inline hx_scene *scene_of(const char *text)
{
    return scene_of_bytes(bytes_of(text));
}

static inline void assert_error(const hx_error *err, const char *place, const char *cause)
{
    if (strncmp(err->message, place, strlen(place)) != 0 || strstr(err->message, cause) == NULL) {
        fail_msg("wanted \"%s...%s\", but got: %s", place, cause, err->message);
    }
}

static inline void assert_refused(hx_bytes bytes, hx_status status, const char *place,
                                  const char *cause)
{
    hx_scene *scene = NULL;
    hx_error err = {.message = "a scene"};
    const hx_status got = try_scene(bytes, &scene, &err);
    assert_error(&err, place, cause);
    assert_int_equal(got, status);
    assert_null(scene);
}

static inline size_t thing_index(const hx_scene *scene, const char *id)
{
    size_t count = 0, index = 0;
    const hx_thing *things = hx_scene_things(scene, &count);
    while (index < count && strcmp(things[index].id, id) != 0) {
        index++;
    }
    if (index == count) {
        fail_msg("no thing has the id %s", id);
    }
    return index;
}

static inline const hx_thing *thing_of(const hx_scene *scene, const char *id)
{
    size_t count = 0;
    return &hx_scene_things(scene, &count)[thing_index(scene, id)];
}

static inline const char *material_at(const hx_scene *scene, int32_t x, int32_t y, int32_t z)
{
    size_t count = 0;
    return hx_scene_materials(scene, &count)[hx_scene_voxel(scene, (hx_ivec3){{x, y, z}})].name;
}

#define assert_point(point, east, north, up) \
    do { \
        assert_int_equal((point).x, HX_FIXED(east)); \
        assert_int_equal((point).y, HX_FIXED(north)); \
        assert_int_equal((point).z, HX_FIXED(up)); \
    } while (0)

static inline void assert_same_text(const char *a, const char *b)
{
    assert_string_equal(a != NULL ? a : "(none)", b != NULL ? b : "(none)");
}

static inline void assert_same_thing(const hx_thing *a, const hx_thing *b)
{
    assert_same_text(a->id, b->id);
    assert_same_text(a->name, b->name);
    assert_same_text(a->lock, b->lock);
    assert_memory_equal(&a->at, &b->at, sizeof a->at);
    assert_true(a->kind == b->kind && a->yaw == b->yaw && a->pitch == b->pitch &&
                a->species == b->species && a->conditions == b->conditions &&
                a->visibility == b->visibility && a->level == b->level && a->color == b->color &&
                a->time == b->time && a->secret == b->secret);
}

static inline void assert_same_scene(const hx_scene *a, const hx_scene *b)
{
    assert_same_text(hx_scene_settings(a)->name, hx_scene_settings(b)->name);
    const hx_box bounds = hx_scene_world_shape(a)->bounds;
    assert_memory_equal(&bounds, &hx_scene_world_shape(b)->bounds, sizeof bounds);
    hx_ivec3 voxel = bounds.from;
    do {
        assert_int_equal(hx_scene_voxel(a, voxel), hx_scene_voxel(b, voxel));
    } while (hx_box_next(bounds, &voxel));
    size_t a_count = 0, b_count = 0;
    const hx_thing *a_things = hx_scene_things(a, &a_count);
    const hx_thing *b_things = hx_scene_things(b, &b_count);
    assert_int_equal(a_count, b_count);
    for (size_t i = 0; i < a_count; i++) {
        assert_same_thing(&a_things[i], &b_things[i]);
    }
}

/* Text built piece by piece. Zero it to start, and release `items` to end. */
typedef HX_ARRAY(char) draft;

static inline void append(draft *text, const char *piece, int times)
{
    const size_t length = strlen(piece);
    for (int i = 0; i < times; i++) {
        assert_true(HX_RESERVE(NULL, *text, text->count + length + 1));
        memcpy(text->items + text->count, piece, length + 1);
        text->count += length;
    }
}

#endif
