#include "formats/import/vox/vox.h"

#include <stdio.h>

#include "formats/import/vox/graph.h"
#include "formats/import/vox/stamp.h"
#include "render/base/box.h"

#define DEFAULT_UNIT_M (HX_ONE / 8)

enum { FIRST_VERSION_WHERE_EARLIER_WINS = 200 };

typedef struct vox_import {
    hx_vox_document document;
    hx_vox_layout layout;
    hx_box bounds;
    hx_box *model_boxes; /* tight, for each model that is shown */
    int32_t largest_volume;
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

/* Where an instance of a model that is not empty lies in the world. */
static hx_box instance_box(const vox_import *import, const hx_vox_instance *instance)
{
    const hx_box box = import->model_boxes[instance->model];
    const hx_ivec3 last = hx_box_grow(box, -1).to;
    return hx_box_join(hx_box_of_voxel(hx_vox_apply(&instance->transform, box.from)),
                       hx_box_of_voxel(hx_vox_apply(&instance->transform, last)));
}

/* Finds the bounds and the colours in use, and drops the instances that show nothing. */
static hx_status survey(vox_import *import, hx_error *err)
{
    import->model_boxes = hx_allocate(NULL, import->document.models.count, sizeof(hx_box));
    if (import->model_boxes == NULL) {
        return hx_fail_memory(err);
    }
    size_t kept = 0;
    for (size_t i = 0; i < import->layout.instances.count; i++) {
        const hx_vox_instance instance = import->layout.instances.items[i];
        hx_box *box = &import->model_boxes[instance.model];
        if (hx_box_is_empty(*box)) {
            *box = survey_model(&import->document.models.items[instance.model], import->used);
        }
        if (!hx_box_is_empty(*box)) {
            import->layout.instances.items[kept++] = instance;
            import->bounds = hx_box_join(import->bounds, instance_box(import, &instance));
            import->largest_volume = hx_max(import->largest_volume, (int32_t)hx_box_volume(*box));
        }
    }
    import->layout.instances.count = kept;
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

static bool earlier_wins(const vox_import *import)
{
    return import->document.version >= FIRST_VERSION_WHERE_EARLIER_WINS;
}

static hx_status place_instances(const vox_import *import, hx_scene *scene, hx_error *err)
{
    const hx_vox_stamp stamp = {scene, import->materials,
                                hx_allocate(NULL, (size_t)import->largest_volume, 1)};
    hx_status status = stamp.cells != NULL ? HX_OK : hx_fail_memory(err);
    const size_t count = import->layout.instances.count;
    for (size_t i = 0; i < count && status == HX_OK; i++) {
        const hx_vox_instance *instance =
            &import->layout.instances.items[earlier_wins(import) ? count - 1 - i : i];
        status = hx_vox_stamp_model(&stamp, &import->document.models.items[instance->model],
                                    &instance->transform, instance_box(import, instance), err);
    }
    hx_release(NULL, stamp.cells);
    return status;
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

hx_status hx_vox_import(const hx_import *request, hx_scene *scene, hx_error *err)
{
    vox_import import = {0};
    const hx_status status = build(&import, request->file->bytes, &request->options, scene, err);
    hx_release(NULL, import.model_boxes);
    hx_release(NULL, import.layout.instances.items);
    hx_vox_release_document(&import.document);
    return hx_located(status, (hx_source){.file = request->file->path}, err);
}
