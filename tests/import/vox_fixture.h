/* The file under test, and the scene or error that came of importing it. */
#ifndef HX_TESTS_VOX_FIXTURE_H
#define HX_TESTS_VOX_FIXTURE_H

#include <stdlib.h>

#include "formats/import/import.h"
#include "tests/import/vox_writer.h"

static vox_writer vox;
static hx_scene *scene;
static hx_error err;

static inline int release_scene(void **state)
{
    (void)state;
    hx_scene_destroy(scene);
    scene = NULL;
    return 0;
}

/* Imports a copy of exactly the file's size, so that a sanitizer sees any read past its end. */
static inline hx_status import_at_scale(hx_fixed unit_m)
{
    release_scene(NULL);
    assert_ok(hx_scene_create(NULL, &scene, &err), err);
    uint8_t *copy = malloc(vox.size > 0 ? vox.size : 1);
    assert_non_null(copy);
    memcpy(copy, vox.data, vox.size);
    const hx_file file = {"model.vox", {copy, vox.size}};
    const hx_import request = {&file, {.unit_m = unit_m}, NULL, 0};
    const hx_status status = hx_importer_for(&file)->import(&request, scene, &err);
    free(copy);
    return status == HX_OK ? hx_scene_finish(scene, &err) : status;
}

static inline hx_status import(void)
{
    return import_at_scale(0);
}

#endif
