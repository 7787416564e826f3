#include "formats/import/vox/vox.h"

#include <stdio.h>

#include "formats/import/vox/graph.h"
#include "render/base/box.h"

#define DEFAULT_UNIT_M (HX_ONE / 8)

enum { FIRST_VERSION_WHERE_EARLIER_WINS = 200 };

typedef struct vox_import {
    hx_vox_document document;
    hx_vox_layout layout;
    hx_box bounds;
    bool used[HX_VOX_COLORS];
    hx_material_id materials[HX_VOX_COLORS];
} vox_import;

/* The tight box around a model's voxels. Marks their colours as used. */
static hx_box survey_model(const hx_vox_model *model, bool *used)
{
    hx_ivec3 least = {{UINT8_MAX, UINT8_MAX, UINT8_MAX}};
    hx_ivec3 most = {{-1, -1, -1}};
    for (size_t i = 0; i < model->voxel_count; i++) {
        const hx_vox_voxel voxel = model->voxels[i];
        if (voxel.color != 0) {
            used[voxel.color] = true;
            least = (hx_ivec3){
                {hx_min(least.x, voxel.x), hx_min(least.y, voxel.y), hx_min(least.z, voxel.z)}};
            most = (hx_ivec3){
                {hx_max(most.x, voxel.x), hx_max(most.y, voxel.y), hx_max(most.z, voxel.z)}};
        }
    }
    return (hx_box){least, hx_box_of_voxel(most).to};
}

static hx_box transform_box(const hx_vox_transform *transform, hx_box box)
{
    const hx_ivec3 last = hx_box_grow(box, -1).to;
    return hx_box_join(hx_box_of_voxel(hx_vox_apply(transform, box.from)),
                       hx_box_of_voxel(hx_vox_apply(transform, last)));
}

/* Finds the bounds and the colours in use, reading each model once however often it is placed. */
static hx_status survey(vox_import *import, hx_error *err)
{
    struct {
        hx_box box;
        bool known;
    } *extents = hx_allocate(NULL, import->document.models.count, sizeof *extents);
    if (extents == NULL) {
        return hx_fail_memory(err);
    }
    for (size_t i = 0; i < import->layout.instances.count; i++) {
        const hx_vox_instance *instance = &import->layout.instances.items[i];
        const size_t model = instance->model;
        if (!extents[model].known) {
            extents[model].box = survey_model(&import->document.models.items[model], import->used);
            extents[model].known = true;
        }
        if (!hx_box_is_empty(extents[model].box)) {
            import->bounds = hx_box_join(import->bounds,
                                         transform_box(&instance->transform, extents[model].box));
        }
    }
    hx_release(NULL, extents);
    return HX_OK;
}

static hx_status add_materials(vox_import *import, hx_fixed unit_m, hx_scene *scene, hx_error *err)
{
    for (int index = 1; index < HX_VOX_COLORS; index++) {
        if (import->used[index]) {
            char name[sizeof "vox-255"];
            (void)snprintf(name, sizeof name, "vox-%d", index);
            hx_material material =
                hx_vox_material(&import->document.palette.swatches[index], unit_m);
            material.name = name;
            HX_TRY(hx_scene_set_material(scene, &material, &import->materials[index], err));
        }
    }
    return HX_OK;
}

static hx_status place_instance(const vox_import *import, const hx_vox_instance *instance,
                                hx_scene *scene, hx_error *err)
{
    const hx_vox_model *model = &import->document.models.items[instance->model];
    for (size_t i = 0; i < model->voxel_count; i++) {
        const hx_vox_voxel voxel = model->voxels[i];
        if (voxel.color != 0) {
            const hx_ivec3 at =
                hx_vox_apply(&instance->transform, (hx_ivec3){{voxel.x, voxel.y, voxel.z}});
            HX_TRY(hx_scene_set_voxel(scene, at, import->materials[voxel.color], err));
        }
    }
    return HX_OK;
}

static bool earlier_wins(const vox_import *import)
{
    return import->document.version >= FIRST_VERSION_WHERE_EARLIER_WINS;
}

static hx_status place_instances(const vox_import *import, hx_scene *scene, hx_error *err)
{
    const size_t count = import->layout.instances.count;
    for (size_t i = 0; i < count; i++) {
        const size_t next = earlier_wins(import) ? count - 1 - i : i;
        HX_TRY(place_instance(import, &import->layout.instances.items[next], scene, err));
    }
    return HX_OK;
}

static hx_status add_notes(const vox_import *import, const hx_import_options *options,
                           hx_scene *scene, hx_error *err)
{
    const hx_vox_document *document = &import->document;
    bool glows = false;
    bool see_through = false;
    for (int index = 1; index < HX_VOX_COLORS; index++) {
        const hx_vox_swatch *swatch = &document->palette.swatches[index];
        glows |= import->used[index] && swatch->emission > 0;
        see_through |= import->used[index] && (swatch->material_class == HX_CLASS_GLASS ||
                                               swatch->material_class == HX_CLASS_GAS);
    }
    const bool empty = hx_box_is_empty(import->bounds);
    const bool several = import->layout.instances.count > 1;
    const bool old_animation = document->nodes.count == 0 && document->models.count > 1;
    const struct {
        bool applies;
        const char *text;
    } notes[] = {
        {empty, "the file has no visible voxels"},
        {options->unit_m == 0, "the format has no scale: a voxel is taken to be 0.125 m"},
        {!empty && !document->palette.has_own_colors,
         "the file has no palette: MagicaVoxel's default is used"},
        {document->has_keyframes || old_animation,
         "the file is animated: its first frame is shown"},
        {import->layout.hidden_branches > 0, "hidden objects and layers are left out"},
        {several && earlier_wins(import), "where models overlap, the earlier one is shown"},
        {several && !earlier_wins(import), "where models overlap, the later one is shown"},
        {glows, "the light levels of emissive colours are estimated from emission and power"},
        {see_through, "the opacity of glass and cloud is estimated from transparency and density"},
        {document->ignored_bytes > 0, "bytes after the last chunk are ignored"},
    };
    for (size_t i = 0; i < HX_COUNT(notes); i++) {
        if (notes[i].applies) {
            HX_TRY(hx_scene_add_note(scene, notes[i].text, err));
        }
    }
    return HX_OK;
}

static hx_status build(vox_import *import, hx_bytes bytes, const hx_import_options *options,
                       hx_scene *scene, hx_error *err)
{
    HX_TRY(hx_vox_read_document(bytes, &import->document, err));
    HX_TRY(hx_vox_lay_out(&import->document, &import->layout, err));
    HX_TRY(survey(import, err));
    const hx_world_shape shape = {
        .kind = HX_WORLD_VOXELS,
        .bounds = import->bounds,
        .unit_m = options->unit_m != 0 ? options->unit_m : DEFAULT_UNIT_M,
        .outside = HX_AIR,
    };
    HX_TRY(hx_scene_shape_world(scene, &shape, err));
    HX_TRY(add_materials(import, shape.unit_m, scene, err));
    HX_TRY(place_instances(import, scene, err));
    return add_notes(import, options, scene, err);
}

hx_status hx_vox_import(const hx_file *file, const hx_import_options *options, hx_scene *scene,
                        hx_error *err)
{
    vox_import import = {0};
    const hx_status status = build(&import, file->bytes, options, scene, err);
    hx_release(NULL, import.layout.instances.items);
    hx_vox_release_document(&import.document);
    return hx_located(status, (hx_source){.file = file->path}, err);
}
