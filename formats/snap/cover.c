#include "formats/snap/cover.h"

#include <stdlib.h>
#include <string.h>

#include "render/base/box.h"

typedef struct carving {
    const hx_block *block;
    hx_ivec3 size;
    bool taken[HX_BLOCK_VOXELS];
} carving;

static bool is_free(const carving *work, hx_box part, uint16_t value)
{
    hx_ivec3 voxel = part.from;
    do {
        const size_t cell = hx_block_cell(voxel);
        if (work->taken[cell] || work->block->palette[work->block->cells[cell]] != value) {
            return false;
        }
    } while (hx_box_next(part, &voxel));
    return true;
}

/* Upward first, so that a wall or a pillar is one box from floor to ceiling. */
static hx_box take_box(carving *work, hx_ivec3 corner, uint16_t value)
{
    static const int axes[] = {2, 0, 1};
    hx_box box = hx_box_of_voxel(corner);
    for (size_t i = 0; i < HX_COUNT(axes); i++) {
        const int axis = axes[i];
        for (hx_box slab = box; box.to.axis[axis] < work->size.axis[axis]; box.to.axis[axis]++) {
            slab.from.axis[axis] = slab.to.axis[axis]++;
            if (!is_free(work, slab, value)) {
                break;
            }
        }
    }
    do {
        work->taken[hx_block_cell(corner)] = true;
    } while (hx_box_next(box, &corner));
    return box;
}

/* Grows `first` over `second` if that carries it on along the axis. */
static bool join(hx_filled_box *first, hx_filled_box second, int axis)
{
    hx_box grown = first->box;
    grown.from.axis[axis] = first->box.to.axis[axis];
    grown.to.axis[axis] = second.box.to.axis[axis];
    if (first->value != second.value || memcmp(&grown, &second.box, sizeof grown) != 0) {
        return false;
    }
    first->box.to = second.box.to;
    return true;
}

bool hx_cover_block(hx_cover *cover, const hx_block *block, hx_box box, uint16_t background,
                    size_t most)
{
    if (block->palette_count == 1) {
        const hx_filled_box whole = {box, block->palette[0]};
        return whole.value == background ||
               (cover->count > 0 && join(&cover->items[cover->count - 1], whole, 0)) ||
               HX_PUSH(NULL, *cover, whole);
    }
    carving work = {.block = block, .size = hx_box_size(box)};
    const size_t before = cover->count;
    hx_ivec3 voxel = {0};
    do {
        const size_t cell = hx_block_cell(voxel);
        const uint16_t value = block->palette[block->cells[cell]];
        if (value == background || work.taken[cell]) {
            continue;
        }
        hx_filled_box found = {take_box(&work, voxel, value), value};
        for (int axis = 0; axis < 3; axis++) {
            found.box.from.axis[axis] += box.from.axis[axis];
            found.box.to.axis[axis] += box.from.axis[axis];
        }
        if (!HX_PUSH(NULL, *cover, found)) {
            return false;
        }
    } while (cover->count - before <= most && hx_box_next((hx_box){.to = work.size}, &voxel));
    return true;
}

/* Boxes that could be joined along the axis come next to each other. No two share a corner, so the
 * order is the same under any qsort. */
static int compare(const hx_filled_box *one, const hx_filled_box *other, int axis)
{
    int order = one->value - other->value;
    for (int step = 2; step >= 0 && order == 0; step--) {
        const int next = (axis + step) % 3;
        order = one->box.from.axis[next] - other->box.from.axis[next];
    }
    return order;
}

static int compare_along_x(const void *one, const void *other)
{
    return compare(one, other, 0);
}

static int compare_along_y(const void *one, const void *other)
{
    return compare(one, other, 1);
}

static int compare_along_z(const void *one, const void *other)
{
    return compare(one, other, 2);
}

void hx_cover_join(hx_cover *cover)
{
    static int (*const orders[])(const void *, const void *) = {compare_along_x, compare_along_y,
                                                                compare_along_z};
    for (int pass = 1; pass <= 3 && cover->count > 0; pass++) {
        const int axis = pass % 3;
        qsort(cover->items, cover->count, sizeof *cover->items, orders[axis]);
        size_t kept = 1;
        for (size_t i = 1; i < cover->count; i++) {
            if (!join(&cover->items[kept - 1], cover->items[i], axis)) {
                cover->items[kept++] = cover->items[i];
            }
        }
        cover->count = kept;
    }
}
