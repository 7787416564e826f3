/* A scene's life, its settings and its tables of names. */
#include "render/scene/scene.h"

#include <string.h>

#include "render/base/error.h"
#include "render/base/fixed.h"
#include "render/scene/builtin.h"

hx_settings hx_settings_defaults(void)
{
    return (hx_settings){.stratum = HX_SHALLOWS,
                         .ambient = HX_LEVEL_AUTO,
                         .lantern = HX_LEVEL_AUTO,
                         .eye_m = HX_FIXED(1.6),
                         .height_m = HX_FIXED(1.8),
                         .step_m = HX_ONE};
}

hx_scene *hx_scene_allocate(const hx_allocator *allocator)
{
    hx_scene *made = hx_allocate(allocator, 1, sizeof *made);
    if (made == NULL) {
        return NULL;
    }
    made->self = made;
    atomic_init(&made->references, 1);
    made->allocator = allocator;
    made->strings.allocator = allocator;
    made->material_names.allocator = allocator;
    made->species_names.allocator = allocator;
    made->thing_ids.allocator = allocator;
    made->id_counters.allocator = allocator;
    made->settings = hx_settings_defaults();
    made->shape.unit_m = HX_ONE;
    made->player = -1;
    return made;
}

hx_status hx_scene_create(const hx_allocator *allocator, hx_scene **scene, hx_error *err)
{
    *scene = NULL;
    hx_scene *made = hx_scene_allocate(allocator);
    if (made == NULL) {
        return hx_fail_memory(err);
    }
    const hx_status status = hx_scene_add_builtins(made, err);
    if (status != HX_OK) {
        hx_scene_destroy(made);
        return status;
    }
    *scene = made;
    return HX_OK;
}

hx_scene *hx_scene_retain(const hx_scene *scene)
{
    atomic_fetch_add(&scene->self->references, 1);
    return scene->self;
}

void hx_scene_destroy(hx_scene *scene)
{
    if (scene == NULL || atomic_fetch_sub(&scene->references, 1) > 1) {
        return;
    }
    if (scene->original == NULL) {
        hx_world_release(&scene->world);
        hx_world_release(&scene->given_light);
    } else if (scene->things.items == scene->original->things.items) {
        scene->things.items = NULL;
    }
    hx_world_release(&scene->settled);
    hx_pager_destroy(scene->pager);
    hx_sector_map_destroy(scene->map);
    hx_scene_destroy(scene->parent);
    hx_scene_destroy(scene->original);
    hx_names_release(&scene->material_names);
    hx_names_release(&scene->species_names);
    hx_names_release(&scene->thing_ids);
    hx_names_release(&scene->id_counters);
    hx_arena_release(&scene->strings);
    void *const arrays[] = {
        scene->materials.items,   scene->species.items,      scene->things.items,
        scene->changes.items,     scene->views.items,        (void *)scene->notes.items,
        scene->keyframes.items,   scene->first_keyframe,     scene->edits.items,
        scene->pause_turns.items, scene->album.images.items, scene->album.texels.items};
    for (size_t i = 0; i < HX_COUNT(arrays); i++) {
        hx_release(scene->allocator, arrays[i]);
    }
    hx_release(scene->allocator, scene);
}

hx_status hx_scene_check_original(const hx_scene *scene, hx_error *err)
{
    if (scene->original != NULL) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "a derived scene takes its things and voxels through hx_scene_add_change, "
                       "and cannot be saved");
    }
    return HX_OK;
}

bool hx_scene_own(hx_scene *scene, const char **text)
{
    if (*text == NULL) {
        return true;
    }
    *text = hx_arena_copy(&scene->strings, *text, strlen(*text));
    return *text != NULL;
}

bool hx_scene_own_source(hx_scene *scene, hx_source *source)
{
    /* Nearly every source names the same file as the one before. */
    if (source->file != NULL && scene->last_file != NULL &&
        strcmp(source->file, scene->last_file) == 0) {
        source->file = scene->last_file;
    } else if (!hx_scene_own(scene, &source->file)) {
        return false;
    }
    scene->last_file = source->file;
    return hx_scene_own(scene, &source->key_path);
}

static bool is_level_or_auto(int32_t level)
{
    return level >= HX_LEVEL_AUTO && level <= HX_MAX_LIGHT_LEVEL;
}

hx_status hx_scene_set_settings(hx_scene *scene, const hx_settings *settings, hx_error *err)
{
    if (!is_level_or_auto(settings->ambient) || !is_level_or_auto(settings->lantern)) {
        return hx_fail(err, HX_ERROR_INVALID, "light levels run from 0 to %d", HX_MAX_LIGHT_LEVEL);
    }
    hx_settings owned = *settings;
    if (!hx_scene_own(scene, &owned.name)) {
        return hx_fail_memory(err);
    }
    scene->settings = owned;
    return HX_OK;
}

hx_status hx_scene_set_material(hx_scene *scene, const hx_material *material, hx_material_id *id,
                                hx_error *err)
{
    if (material->glow < 0 || material->glow > HX_MAX_LIGHT_LEVEL) {
        return hx_fail(err, HX_ERROR_INVALID, "a glow is a light level, from 0 to %d",
                       HX_MAX_LIGHT_LEVEL);
    }
    if (material->image != 0 &&
        ((size_t)material->image > hx_scene_original(scene)->album.images.count ||
         hx_min(material->image_width_m, material->image_height_m) < HX_ONE / 256)) {
        return hx_fail(err, HX_ERROR_INVALID,
                       "an image is one of the scene's, and at least 1/256 m each way");
    }
    int32_t index = hx_scene_find_material(scene, material->name);
    if (index == HX_AIR) {
        return hx_fail(err, HX_ERROR_INVALID, "\"air\" cannot be redefined; choose another name");
    }
    if (index == scene->shape.outside) {
        HX_TRY(hx_scene_check_outside(material, err));
    }
    if (index < 0 && scene->materials.count >= HX_MAX_MATERIALS) {
        return hx_fail(err, HX_ERROR_LIMIT, "a scene holds at most %d materials", HX_MAX_MATERIALS);
    }
    hx_material owned = *material;
    if (!hx_scene_own(scene, &owned.name)) {
        return hx_fail_memory(err);
    }
    if (index < 0) {
        index = (int32_t)scene->materials.count;
        if (!HX_PUSH(scene->allocator, scene->materials, owned) ||
            !hx_names_set(&scene->material_names, owned.name, index)) {
            return hx_fail_memory(err);
        }
    }
    scene->materials.items[index] = owned;
    if (id != NULL) {
        *id = (hx_material_id)index;
    }
    return HX_OK;
}

hx_status hx_scene_set_species(hx_scene *scene, const hx_species *species, hx_error *err)
{
    const int32_t index = hx_scene_find_species(scene, species->name);
    if (index < 0 && scene->species.count >= HX_MAX_SPECIES) {
        return hx_fail_at(err, HX_ERROR_LIMIT, species->source, "a scene holds at most %d species",
                          HX_MAX_SPECIES);
    }
    hx_species owned = *species;
    if (!hx_scene_own(scene, &owned.name) || !hx_scene_own(scene, &owned.mimics) ||
        !hx_scene_own(scene, &owned.tell) || !hx_scene_own(scene, &owned.art) ||
        !hx_scene_own_source(scene, &owned.source)) {
        return hx_fail_memory(err);
    }
    if (index >= 0) {
        scene->species.items[index] = owned;
    } else if (!HX_PUSH(scene->allocator, scene->species, owned) ||
               !hx_names_set(&scene->species_names, owned.name,
                             (int32_t)scene->species.count - 1)) {
        return hx_fail_memory(err);
    }
    return HX_OK;
}

hx_status hx_scene_add_view(hx_scene *scene, const char *name, hx_pose pose, hx_error *err)
{
    hx_named_view view = {name, pose};
    if (!hx_scene_own(scene, &view.name) || !HX_PUSH(scene->allocator, scene->views, view)) {
        return hx_fail_memory(err);
    }
    return HX_OK;
}

void hx_scene_note_import(hx_scene *scene)
{
    scene->imported = true;
}

hx_status hx_scene_add_note(hx_scene *scene, const char *note, hx_error *err)
{
    if (!hx_scene_own(scene, &note) || !HX_PUSH(scene->allocator, scene->notes, note)) {
        return hx_fail_memory(err);
    }
    return HX_OK;
}

const hx_settings *hx_scene_settings(const hx_scene *scene)
{
    return &scene->settings;
}

int32_t hx_scene_find_material(const hx_scene *scene, const char *name)
{
    return hx_names_find(&scene->material_names, name);
}

int32_t hx_scene_find_species(const hx_scene *scene, const char *name)
{
    return hx_names_find(&scene->species_names, name);
}

int32_t hx_scene_find_thing(const hx_scene *scene, const char *id)
{
    const int32_t index = hx_names_find(&scene->thing_ids, id);
    return index < 0 && scene->original != NULL ? hx_scene_find_thing(scene->original, id) : index;
}

const hx_material *hx_scene_materials(const hx_scene *scene, size_t *count)
{
    *count = scene->materials.count;
    return scene->materials.items;
}

const hx_species *hx_scene_species(const hx_scene *scene, size_t *count)
{
    *count = scene->species.count;
    return scene->species.items;
}

const hx_thing *hx_scene_things(const hx_scene *scene, size_t *count)
{
    *count = scene->things.count;
    return scene->things.items;
}

size_t hx_scene_opening_count(const hx_scene *scene)
{
    return scene->opening_things;
}

hx_micros hx_scene_last_tick(const hx_scene *scene)
{
    return scene->last_tick;
}

const hx_change *hx_scene_changes(const hx_scene *scene, size_t *count)
{
    *count = scene->changes.count;
    return scene->changes.items;
}

const hx_named_view *hx_scene_views(const hx_scene *scene, size_t *count)
{
    *count = scene->views.count;
    return scene->views.items;
}

const char *const *hx_scene_notes(const hx_scene *scene, size_t *count)
{
    *count = scene->notes.count;
    return scene->notes.items;
}
