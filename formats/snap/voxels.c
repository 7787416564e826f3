/* `voxels`: a world of boxes, layers and chunks. */
#include "formats/snap/boxes.h"
#include "formats/snap/chunks.h"
#include "formats/snap/worlds.h"
#include "formats/text.h"
#include "render/base/box.h"

typedef struct voxels_record {
    hx_ivec3 size, origin;
    hx_fixed unit_m;
    hx_world_kind kind;
    bool sky;
    const hx_node *outside, *boxes, *layers, *chunks;
} voxels_record;

static const char *const outside_words[] = {[HX_AIR] = "air", [HX_STONE] = "solid", NULL};

const hx_field hx_voxels_fields[] = {
    HX_FIELD(voxels_record, size, "size", HX_VALUE_VOXEL, .required = true),
    HX_FIELD(voxels_record, unit_m, "unit", HX_VALUE_LENGTH, .high = HX_MAX_UNIT_M),
    HX_FIELD(voxels_record, origin, "origin", HX_VALUE_VOXEL),
    HX_FIELD(voxels_record, outside, "outside", HX_VALUE_NODE),
    HX_FIELD(voxels_record, kind, "kind", HX_VALUE_WORD, .words = hx_world_kind_names),
    HX_FIELD(voxels_record, sky, "sky", HX_VALUE_BOOL),
    HX_FIELD(voxels_record, boxes, "boxes", HX_VALUE_NODE),
    HX_FIELD(voxels_record, layers, "layers", HX_VALUE_NODE),
    HX_FIELD(voxels_record, chunks, "chunks", HX_VALUE_NODE),
    {0},
};

typedef struct layer_record {
    const hx_node *z, *map;
} layer_record;

const hx_field hx_layer_fields[] = {
    HX_FIELD(layer_record, z, "z", HX_VALUE_NODE, .required = true),
    HX_FIELD(layer_record, map, "map", HX_VALUE_NODE, .required = true),
    {0},
};

static hx_status fill_box(hx_reader *reader, const hx_node *node, void *context)
{
    (void)context;
    hx_box box;
    hx_material_id material = HX_AIR;
    HX_TRY(hx_read_box(reader, node, &box, &material));
    return hx_blame(reader, node, hx_scene_fill(reader->scene, box, material, reader->err));
}

/* One number, or [from, to]. */
static hx_status read_heights(hx_reader *reader, const hx_node *node, hx_box bounds, hx_plan *plan)
{
    const hx_field from = {.type = HX_VALUE_INTEGER, .low = bounds.from.z, .high = bounds.to.z - 1};
    const hx_field to = {.type = HX_VALUE_INTEGER, .low = bounds.from.z, .high = bounds.to.z};
    if (node->kind != HX_NODE_LIST) {
        plan->height = 1;
        return hx_read_value(reader, node, &from, &plan->corner.z);
    }
    if (node->count == 2) {
        int32_t top = 0;
        HX_TRY(hx_read_value(reader, node->first, &from, &plan->corner.z));
        HX_TRY(hx_read_value(reader, node->first->next, &to, &top));
        plan->height = top - plan->corner.z;
    }
    if (plan->height < 1) {
        return hx_reject(reader, node,
                         "\"z\" is one number, or [from, to]; `to` is excluded, so it must be the "
                         "greater");
    }
    return HX_OK;
}

static hx_status build_layer(hx_reader *reader, const hx_node *node, void *maps)
{
    const hx_box bounds = hx_scene_world_shape(reader->scene)->bounds;
    const hx_ivec3 size = hx_box_size(bounds);
    hx_plan plan = {.corner = bounds.from,
                    .wall = HX_STONE,
                    .floor = HX_NO_MATERIAL,
                    .ceiling = HX_NO_MATERIAL};
    layer_record layer = {0};
    HX_TRY(hx_read_fields(reader, node, hx_layer_fields, &layer, NULL));
    HX_TRY(read_heights(reader, layer.z, bounds, &plan));
    hx_fill_payer payer = {reader, NULL};
    HX_TRY(hx_read_plan(&payer, layer.map, &plan));
    if (plan.rows.width > size.x || plan.rows.count > size.y) {
        return hx_reject(reader, layer.map,
                         "the map is %d by %d, but the world's \"size\" is only %d by %d",
                         plan.rows.width, plan.rows.count, size.x, size.y);
    }
    return hx_build_plan(reader->scene, &plan, maps, reader->err);
}

/* One of the two words, or a material. */
static hx_status read_outside(hx_reader *reader, const hx_node *node, int32_t *material)
{
    const bool is_name = hx_find_word(outside_words, node->text) < 0 &&
                         hx_scene_find_material(reader->scene, node->text) >= 0;
    const hx_field field = {.type = is_name ? HX_VALUE_MATERIAL : HX_VALUE_WORD,
                            .words = outside_words};
    return hx_read_value(reader, node, &field, material);
}

hx_status hx_read_voxels(hx_reader *reader, const hx_node *node, hx_maps *maps)
{
    voxels_record voxels = {.unit_m = HX_ONE};
    int32_t outside = HX_AIR;
    HX_TRY(hx_read_fields(reader, node, hx_voxels_fields, &voxels, NULL));
    HX_TRY(voxels.outside != NULL ? read_outside(reader, voxels.outside, &outside) : HX_OK);
    const hx_world_shape shape = {voxels.kind, hx_box_at(voxels.origin, voxels.size), voxels.unit_m,
                                  (hx_material_id)outside};
    if (hx_box_is_empty(shape.bounds) && (voxels.size.x | voxels.size.y | voxels.size.z) != 0) {
        return hx_reject(reader, node, "the world's \"size\" must be at least 1 on every axis");
    }
    hx_settings settings = *hx_scene_settings(reader->scene);
    settings.sky = voxels.sky;
    HX_TRY(hx_scene_set_settings(reader->scene, &settings, reader->err));
    HX_TRY(hx_blame(reader, node, hx_scene_shape_world(reader->scene, &shape, reader->err)));
    HX_TRY(hx_read_each(reader, voxels.boxes, HX_NODE_LIST, fill_box, NULL));
    HX_TRY(hx_read_each(reader, voxels.layers, HX_NODE_LIST, build_layer, maps));
    return hx_read_chunks(reader, voxels.chunks);
}

void hx_open_voxels(hx_writer *writer)
{
    const hx_world_shape *shape = hx_scene_world_shape(writer->scene);
    const voxels_record voxels = {
        .size = hx_box_is_empty(shape->bounds) ? (hx_ivec3){{0, 0, 0}} : hx_box_size(shape->bounds),
        .origin = shape->bounds.from,
        .unit_m = shape->unit_m,
        .kind = shape->kind,
        .sky = hx_scene_settings(writer->scene)->sky};
    hx_emit_open(&writer->out, "voxels", HX_BLOCK_MAP);
    hx_write_fields(writer, hx_voxels_fields, &voxels, &(voxels_record){.unit_m = HX_ONE}, 0);
    if (shape->outside != HX_AIR) {
        size_t count = 0;
        hx_emit_text(&writer->out, "outside",
                     shape->outside == HX_STONE
                         ? outside_words[HX_STONE]
                         : hx_scene_materials(writer->scene, &count)[shape->outside].name);
    }
}
