/* Writing a scene in each format, and checking that all of it comes back. */
#ifndef HX_TESTS_CONVERT_SAME_H
#define HX_TESTS_CONVERT_SAME_H

#include "formats/buffer.h"
#include "formats/write.h"
#include "tests/snap/fixture.h"

#define assert_same_member(a, b, member) \
    assert_memory_equal(&(a)->member, &(b)->member, sizeof(a)->member)

static inline void assert_same_fields(const hx_thing *a, const hx_thing *b)
{
    assert_same_thing(a, b);
    assert_same_text(a->key, b->key);
    assert_same_member(a, b, to);
    assert_true(a->posture == b->posture && a->glyph == b->glyph && a->variant == b->variant &&
                a->width_m == b->width_m && a->height_m == b->height_m &&
                a->length_m == b->length_m && a->dying == b->dying && a->open == b->open &&
                a->active == b->active && a->flame == b->flame);
}

static inline void assert_same_catalog(const hx_scene *first, const hx_scene *second)
{
    assert_same_member(first, second, materials.count);
    for (size_t i = 0; i < first->materials.count; i++) {
        const hx_material *a = &first->materials.items[i], *b = &second->materials.items[i];
        assert_string_equal(a->name, b->name);
        assert_same_member(a, b, reflectance);
        assert_same_member(a, b, flow);
        assert_true(a->material_class == b->material_class && a->texture == b->texture &&
                    a->glow == b->glow && a->opacity == b->opacity && a->blocks == b->blocks);
    }
    assert_same_member(first, second, species.count);
    for (size_t i = 0; i < first->species.count; i++) {
        const hx_species *a = &first->species.items[i], *b = &second->species.items[i];
        assert_string_equal(a->name, b->name);
        assert_same_text(a->mimics, b->mimics);
        assert_same_text(a->tell, b->tell);
        assert_same_text(a->art, b->art);
        assert_true(a->glyph == b->glyph && a->color == b->color && a->role == b->role &&
                    a->lethal == b->lethal && a->height_m == b->height_m);
    }
}

static inline void assert_same_things(const hx_scene *first, const hx_scene *second)
{
    assert_same_member(first, second, things.count);
    assert_same_member(first, second, opening_things);
    for (size_t i = 0; i < first->things.count; i++) {
        assert_same_fields(&first->things.items[i], &second->things.items[i]);
    }
    assert_same_member(first, second, changes.count);
    for (size_t i = 0; i < first->changes.count; i++) {
        const hx_change *a = &first->changes.items[i], *b = &second->changes.items[i];
        assert_true(a->kind == b->kind && a->time == b->time && a->fields == b->fields &&
                    a->material == b->material);
        assert_same_member(a, b, box);
        assert_same_fields(&a->thing, &b->thing);
    }
    assert_same_member(first, second, views.count);
    for (size_t i = 0; i < first->views.count; i++) {
        assert_string_equal(first->views.items[i].name, second->views.items[i].name);
        assert_same_member(first, second, views.items[i].pose);
    }
}

static inline void assert_same_voxels(const hx_world *a, const hx_world *b)
{
    assert_same_member(a, b, bounds);
    hx_ivec3 voxel = a->bounds.from;
    for (bool more = !hx_box_is_empty(a->bounds); more; more = hx_box_next(a->bounds, &voxel)) {
        if (hx_world_at(a, voxel) != hx_world_at(b, voxel)) {
            fail_msg("the voxel at %d, %d, %d differs", voxel.x, voxel.y, voxel.z);
        }
    }
}

static inline void assert_nothing_lost(const hx_scene *first, const hx_scene *second)
{
    const hx_settings *a = &first->settings, *b = &second->settings;
    assert_same_text(a->name, b->name);
    assert_true(a->stratum == b->stratum && a->ambient == b->ambient && a->lantern == b->lantern &&
                a->sky == b->sky && a->eye_m == b->eye_m && a->height_m == b->height_m &&
                a->step_m == b->step_m);
    assert_true(first->shape.kind == second->shape.kind &&
                first->shape.unit_m == second->shape.unit_m &&
                first->shape.outside == second->shape.outside);
    assert_same_catalog(first, second);
    assert_same_things(first, second);
    assert_same_voxels(&first->world, &second->world);
    assert_same_voxels(&first->given_light, &second->given_light);
}

typedef hx_status scene_writer(const hx_scene *scene, hx_sink sink, hx_error *err);

/* The caller releases it. */
static inline hx_buffer written(scene_writer *write, const hx_scene *scene)
{
    hx_buffer bytes = {0};
    hx_error err;
    assert_ok(write(scene, hx_buffer_sink(&bytes), &err), err);
    return bytes;
}

static inline hx_buffer file_bytes(const char *path)
{
    hx_buffer bytes = {0};
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    char piece[4096];
    for (size_t size = 0; (size = fread(piece, 1, sizeof piece, file)) > 0;) {
        assert_int_equal(hx_buffer_append(&bytes, piece, size, NULL), HX_OK);
    }
    assert_int_equal(fclose(file), 0);
    return bytes;
}

/* Releases the bytes. */
static inline hx_scene *scene_from(hx_buffer bytes)
{
    hx_scene *scene = scene_of_bytes(hx_buffer_bytes(&bytes));
    hx_buffer_release(&bytes);
    return scene;
}

#endif
