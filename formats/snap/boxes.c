#include "formats/snap/boxes.h"

#include "render/base/box.h"

/* A step is about the work of writing one row of a block. */
enum {
    COPY_STEPS = 4096,
    VISIT_STEPS = 4,
    FREE_STEPS = 1 << 27,
    STEPS_A_BYTE = 128,
};

typedef struct box_record {
    hx_box box;
    int32_t material;
} box_record;

const hx_field hx_box_fields[] = {
    HX_FIELD(box_record, box.from, "from", HX_VALUE_VOXEL, .required = true),
    HX_FIELD(box_record, box.to, "to", HX_VALUE_VOXEL, .required = true),
    HX_FIELD(box_record, material, "material", HX_VALUE_MATERIAL, .required = true),
    {0},
};

int64_t hx_fill_budget(size_t file_size)
{
    return FREE_STEPS + STEPS_A_BYTE * (int64_t)file_size;
}

/* A block that a box covers is swapped for a shared one; one that it cuts is written by the row. */
static int64_t count_steps(hx_reader *reader, hx_box bounds, hx_box box)
{
    int64_t touched = 1, covered = 1;
    for (int axis = 0; axis < 3; axis++) {
        const int32_t from = box.from.axis[axis] - bounds.from.axis[axis];
        const int32_t to = box.to.axis[axis] - bounds.from.axis[axis];
        const int32_t end = (to + HX_BLOCK_SIDE - 1) / HX_BLOCK_SIDE;
        const int32_t covered_end =
            box.to.axis[axis] == bounds.to.axis[axis] ? end : to / HX_BLOCK_SIDE;
        touched *= end - from / HX_BLOCK_SIDE;
        covered *= hx_max(covered_end - (from + HX_BLOCK_SIDE - 1) / HX_BLOCK_SIDE, 0);
    }
    const hx_ivec3 size = hx_box_size(box);
    const int64_t cut = touched - covered;
    /* Covering a block that was cut lets it be cut afresh, which costs a whole copy. */
    const int64_t healed = covered < reader->cut_blocks ? covered : reader->cut_blocks;
    reader->cut_blocks =
        hx_clamp_wide(reader->cut_blocks - healed + cut, 0, HX_MAX_DETAILED_CHUNKS);
    return touched * VISIT_STEPS + healed * COPY_STEPS +
           cut * hx_min(size.y, HX_BLOCK_SIDE) * hx_min(size.z, HX_BLOCK_SIDE);
}

hx_status hx_charge_fill(hx_reader *reader, const hx_node *node, hx_box box)
{
    const hx_box bounds = hx_scene_world_shape(reader->scene)->bounds;
    if (!hx_box_encloses(bounds, box)) {
        return hx_reject(reader, node,
                         "this reaches from [%d, %d, %d] to [%d, %d, %d], outside the world, which "
                         "runs from [%d, %d, %d] to [%d, %d, %d]",
                         box.from.x, box.from.y, box.from.z, box.to.x, box.to.y, box.to.z,
                         bounds.from.x, bounds.from.y, bounds.from.z, bounds.to.x, bounds.to.y,
                         bounds.to.z);
    }
    reader->fill_budget -= count_steps(reader, bounds, box);
    if (reader->fill_budget < 0) {
        return hx_fail_at(reader->err, HX_ERROR_LIMIT, hx_tree_source(reader->tree, node),
                          "the boxes and maps up to here rewrite too much of the world; leave out "
                          "those that later ones cover, or make them smaller");
    }
    return HX_OK;
}

hx_status hx_admit_box(hx_reader *reader, const hx_node *node, hx_box box)
{
    if (hx_box_is_empty(box)) {
        return hx_reject(reader, node,
                         "the box is empty: \"to\" is excluded, so it must be greater than "
                         "\"from\" on every axis");
    }
    return hx_charge_fill(reader, node, box);
}

hx_status hx_read_box(hx_reader *reader, const hx_node *node, hx_box *box, hx_material_id *material)
{
    box_record record = {0};
    HX_TRY(hx_read_fields(reader, node, hx_box_fields, &record, NULL));
    *box = record.box;
    *material = (hx_material_id)record.material;
    return hx_admit_box(reader, node, record.box);
}

void hx_write_box(hx_writer *writer, hx_box box, hx_material_id material)
{
    const box_record record = {box, material};
    hx_emit_open(&writer->out, NULL, HX_FLOW_MAP);
    hx_write_fields(writer, hx_box_fields, &record, &record, 0);
    hx_emit_close(&writer->out);
}
