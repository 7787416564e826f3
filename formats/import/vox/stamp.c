#include "formats/import/vox/stamp.h"

#include "render/base/box.h"

enum { LONGEST_ROW = UINT8_MAX + 1 };

/* Gives a voxel's cell in a grid that is laid out like the world, x fastest. */
typedef struct cell_formula {
    int32_t first;
    hx_ivec3 steps; /* for each of the model's axes */
} cell_formula;

static cell_formula formula_for(const hx_vox_transform *transform, hx_box box)
{
    cell_formula formula = {0};
    int32_t stride = 1;
    for (int axis = 0; axis < 3; axis++) {
        formula.first += stride * (transform->translation.axis[axis] - box.from.axis[axis]);
        formula.steps.axis[transform->source[axis]] = stride * transform->sign[axis];
        stride *= hx_box_size(box).axis[axis];
    }
    return formula;
}

static int32_t cell_of(cell_formula formula, hx_vox_voxel voxel)
{
    return formula.first + voxel.x * formula.steps.x + voxel.y * formula.steps.y +
           voxel.z * formula.steps.z;
}

/* Moves the unbroken row around `cell`, which lies `at` in the world, out of the grid. */
static hx_status move_row(const hx_vox_stamp *stamp, uint8_t *cell, hx_ivec3 at, hx_box box,
                          hx_error *err)
{
    for (; at.x > box.from.x && cell[-1] != 0; at.x--) {
        cell--;
    }
    hx_material_id row[LONGEST_ROW];
    int32_t count = 0;
    for (; at.x + count < box.to.x && cell[count] != 0; count++) {
        row[count] = stamp->materials[cell[count]];
        cell[count] = 0;
    }
    return hx_scene_set_row(stamp->scene, at, row, count, err);
}

hx_status hx_vox_stamp_model(const hx_vox_stamp *stamp, const hx_vox_model *model,
                             const hx_vox_transform *transform, hx_box box, hx_error *err)
{
    const cell_formula formula = formula_for(transform, box);
    uint8_t *cells = stamp->cells;
    const hx_vox_voxel *end = model->voxels + model->voxel_count;
    for (const hx_vox_voxel *voxel = model->voxels; voxel < end; voxel++) {
        if (voxel->color != 0) {
            cells[cell_of(formula, *voxel)] = voxel->color;
        }
    }
    for (const hx_vox_voxel *voxel = model->voxels; voxel < end; voxel++) {
        if (voxel->color != 0 && cells[cell_of(formula, *voxel)] != 0) {
            const hx_ivec3 at = hx_vox_apply(transform, (hx_ivec3){{voxel->x, voxel->y, voxel->z}});
            HX_TRY(move_row(stamp, &cells[cell_of(formula, *voxel)], at, box, err));
        }
    }
    return HX_OK;
}
