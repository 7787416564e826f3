/* Importing floor plans from files that are held in memory. */
#ifndef HX_TESTS_IMPORT_PLAN_FIXTURE_H
#define HX_TESTS_IMPORT_PLAN_FIXTURE_H

#include "render/base/box.h"
#include "render/base/error.h"
#include "tests/snap/fixture.h"

/* The first is the level. The list ends at one with no path. */
typedef struct folder {
    hx_file files[6];
    hx_import_options options;
} folder;

#define TEXT_FILE(name, text) ((hx_file){name, bytes_of(text)})

static inline hx_status open_in_folder(void *context, const char *from, const char *name,
                                       hx_file *file, hx_error *err)
{
    (void)from;
    for (const hx_file *held = ((const folder *)context)->files; held->path != NULL; held++) {
        if (strcmp(held->path, name) == 0) {
            *file = *held;
            return HX_OK;
        }
    }
    return hx_fail(err, HX_ERROR_IO, "%s: not there", name);
}

static inline hx_status try_level(folder *from, hx_scene **scene, hx_error *err)
{
    const hx_bytes bytes = from->files[0].bytes;
    uint8_t *copy = hx_allocate(NULL, bytes.size, 1);
    for (size_t i = 0; i < bytes.size; i++) {
        copy[i] = bytes.data[i];
    }
    const hx_status status =
        hx_read_scene_with(&(hx_file){from->files[0].path, {copy, bytes.size}}, &from->options,
                           &(hx_resolver){open_in_folder, from}, scene, err);
    hx_release(NULL, copy);
    return status;
}

static inline hx_scene *level_of(folder *from)
{
    hx_scene *scene = NULL;
    hx_error err;
    assert_ok(try_level(from, &scene, &err), err);
    return scene;
}

static inline void assert_level_refused(folder *from, hx_status status, const char *place,
                                        const char *cause)
{
    hx_scene *scene = NULL;
    hx_error err = {.message = "a scene"};
    const hx_status got = try_level(from, &scene, &err);
    assert_error(&err, place, cause);
    assert_int_equal(got, status);
}

static inline const hx_material *made_of(const hx_scene *scene, int32_t x, int32_t y, int32_t z)
{
    size_t count = 0;
    return &hx_scene_materials(scene, &count)[hx_scene_voxel(scene, (hx_ivec3){{x, y, z}})];
}

/* # wall, T tree, o low block, + door, ~ water, . floor or a space. */
static inline char cell_at(const hx_scene *scene, int32_t x, int32_t y)
{
    const hx_material *standing = made_of(scene, x, y, 0);
    const hx_material_class under = made_of(scene, x, y, -1)->material_class;
    if (standing->material_class == HX_CLASS_AIR) {
        return (char)(under == HX_CLASS_WATER ? '~' : ". "[under == HX_CLASS_AIR]);
    }
    if (strstr(standing->name, "door") != NULL || standing->material_class == HX_CLASS_FOLIAGE) {
        return "+T"[standing->material_class == HX_CLASS_FOLIAGE];
    }
    return "#o"[made_of(scene, x, y, 1)->material_class == HX_CLASS_AIR];
}

/* Rows from the north, each ending in a bar. */
static inline void assert_plan(const hx_scene *scene, const char *wanted)
{
    const hx_ivec3 size = hx_box_size(hx_scene_world_shape(scene)->bounds);
    char plan[512] = "", *at = plan;
    assert_true((size.x + 1) * size.y < (int32_t)sizeof plan);
    for (int32_t y = size.y - 1; y >= 0; y--) {
        for (int32_t x = 0; x < size.x; x++) {
            *at++ = cell_at(scene, x, y);
        }
        *at++ = '|';
    }
    assert_string_equal(plan, wanted);
}

static inline void assert_noted(const hx_scene *scene, const char *text)
{
    size_t count = 0;
    const char *const *notes = hx_scene_notes(scene, &count);
    for (size_t i = 0; i < count; i++) {
        if (strstr(notes[i], text) != NULL) {
            return;
        }
    }
    fail_msg("no note says \"%s\"; the first is: %s", text, count > 0 ? notes[0] : "");
}

static inline const hx_thing *placed_thing(const hx_scene *scene, const char *id, int32_t x,
                                           int32_t y)
{
    size_t count = 0;
    const hx_thing *thing = &hx_scene_things(scene, &count)[thing_index(scene, id)];
    assert_int_equal(thing->at.x >> 16, x);
    assert_int_equal(thing->at.y >> 16, y);
    return thing;
}

/* `note` may be NULL. */
static inline void assert_imports_as(folder *from, const char *plan, const char *note)
{
    hx_scene *scene = level_of(from);
    assert_plan(scene, plan);
    if (note != NULL) {
        assert_noted(scene, note);
    }
    hx_scene_destroy(scene);
}

/* Every cut and many a changed byte must end in a scene or a message that names a file. */
static inline void assert_survives_damage(folder from)
{
    const hx_bytes whole = from.files[0].bytes;
    uint8_t *copy = hx_allocate(NULL, whole.size, 1);
    for (size_t i = 0; i < 2 * whole.size; i += 1 + whole.size / 100) {
        memcpy(copy, whole.data, whole.size);
        copy[i < whole.size ? i : i - whole.size] = (uint8_t) "09-\"<,# \n"[i % 9];
        from.files[0].bytes = (hx_bytes){copy, i < whole.size ? i : whole.size};
        hx_scene *scene = NULL;
        hx_error err;
        if (try_level(&from, &scene, &err) != HX_OK) {
            assert_error(&err, from.files[0].path, ": ");
        }
        hx_scene_destroy(scene);
    }
    hx_release(NULL, copy);
}

#endif
