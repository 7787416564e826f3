/* Importing what tests/wad/writer.h wrote. */
#ifndef HX_TESTS_WAD_FIXTURE_H
#define HX_TESTS_WAD_FIXTURE_H

#include "formats/read.h"
#include "tests/wad/writer.h"

#define START \
    { \
        1, ROOM / 2, EVERY_SKILL, 0, 0 \
    }
#define OPEN .ceiling = ROOM
#define WAD_TEST(test) cmocka_unit_test_teardown(test, release_import)

static wad_writer wad;
static hx_buffer file;
static hx_scene *scene;
static hx_error err;

static inline int release_import(void **state)
{
    (void)state;
    hx_scene_destroy(scene);
    scene = NULL;
    hx_buffer_release(&file);
    return 0;
}

static inline void finish_file(void)
{
    hx_buffer_release(&file);
    file = finish_wad(&wad);
}

/* Imports a copy of exactly that size, so that a sanitizer sees any read past its end. */
static inline hx_status import_part(size_t size, hx_import_options options)
{
    hx_scene_destroy(scene);
    uint8_t *copy = hx_allocate(NULL, size, 1);
    memcpy(copy, file.data, size);
    const hx_status status =
        hx_read_scene_with(&(hx_file){"a.wad", {copy, size}}, &options, NULL, &scene, &err);
    hx_release(NULL, copy);
    return status;
}

static inline void import_written(hx_import_options options)
{
    finish_file();
    assert_ok(import_part(file.size, options), err);
}

static inline void import_map(const map_sketch *map, hx_wad_layout layout)
{
    put_map(&wad, "MAP01", map, layout, "zdoom");
    import_written((hx_import_options){0});
}

/* NULL if there is none. */
static inline const hx_thing *thing_with_id(const char *id)
{
    size_t count = 0;
    const int32_t index = hx_scene_find_thing(scene, id);
    return index >= 0 ? &hx_scene_things(scene, &count)[index] : NULL;
}

static inline hx_thing the_thing(const char *id)
{
    const hx_thing *thing = thing_with_id(id);
    assert_non_null(thing);
    return thing != NULL ? *thing : (hx_thing){0};
}

static inline bool has_note(const char *part)
{
    size_t count = 0;
    const char *const *notes = hx_scene_notes(scene, &count);
    while (count > 0 && strstr(notes[count - 1], part) == NULL) {
        count--;
    }
    return count > 0;
}

#endif
