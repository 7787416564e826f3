#include "render/query/boxes.h"

enum { SIDE = HX_CHUNK_SIDE };

static uint32_t row_or_open(const hx_chunk_mask *mask, int32_t y, int32_t z)
{
    return y >= 0 && y < SIDE && z >= 0 && z < SIDE ? mask->rows[z * SIDE + y] : 0;
}

/* Beyond the chunk counts as open, so that its boxes never depend on its neighbours. */
static void find_exposed(const hx_chunk_mask *solid, hx_chunk_mask *exposed)
{
    for (int32_t z = 0; z < SIDE; z++) {
        for (int32_t y = 0; y < SIDE; y++) {
            const uint32_t row = solid->rows[z * SIDE + y];
            const uint32_t buried = row << 1 & row >> 1 & row_or_open(solid, y - 1, z) &
                                    row_or_open(solid, y + 1, z) & row_or_open(solid, y, z - 1) &
                                    row_or_open(solid, y, z + 1);
            exposed->rows[z * SIDE + y] = row & ~buried;
        }
    }
}

/* The bits that are set in every row of a box, whatever its extent along x. */
static uint32_t common_bits(const hx_chunk_mask *mask, hx_box box)
{
    uint32_t bits = UINT32_MAX;
    for (int32_t z = box.from.z; z < box.to.z; z++) {
        for (int32_t y = box.from.y; y < box.to.y; y++) {
            bits &= mask->rows[z * SIDE + y];
        }
    }
    return bits;
}

/* Stretches a box both ways along an axis for as long as it holds only allowed voxels. */
static hx_box stretch(const hx_chunk_mask *allowed, hx_box box, int axis)
{
    if (axis == 0) {
        const uint64_t blocked = (uint32_t)~common_bits(allowed, box);
        const uint64_t below = (blocked << 1 | 1) & ((UINT64_C(2) << box.from.x) - 1);
        box.to.x += __builtin_ctzll((blocked | UINT64_C(1) << SIDE) >> box.to.x);
        box.from.x = 63 - __builtin_clzll(below);
        return box;
    }
    const uint32_t span = hx_chunk_span(box.from.x, box.to.x);
    for (int32_t step = -1; step <= 1; step += 2) {
        int32_t *end = step < 0 ? &box.from.axis[axis] : &box.to.axis[axis];
        for (hx_box slice = box; *end != (step < 0 ? 0 : SIDE); *end += step) {
            slice.from.axis[axis] = step < 0 ? *end - 1 : *end;
            slice.to.axis[axis] = slice.from.axis[axis] + 1;
            if ((common_bits(allowed, slice) & span) != span) {
                break;
            }
        }
    }
    return box;
}

/* Clears a box from `pending`, and shrinks it to the voxels that were there. */
static hx_box claim(hx_chunk_mask *pending, hx_box box)
{
    const uint32_t span = hx_chunk_span(box.from.x, box.to.x);
    uint32_t used[3] = {0};
    for (int32_t z = box.from.z; z < box.to.z; z++) {
        for (int32_t y = box.from.y; y < box.to.y; y++) {
            const uint32_t bits = pending->rows[z * SIDE + y] & span;
            pending->rows[z * SIDE + y] ^= bits;
            used[0] |= bits;
            used[1] |= (uint32_t)(bits != 0) << y;
            used[2] |= (uint32_t)(bits != 0) << z;
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        box.from.axis[axis] = __builtin_ctz(used[axis]);
        box.to.axis[axis] = SIDE - __builtin_clz(used[axis]);
    }
    return box;
}

typedef struct merger {
    const hx_allocator *allocator;
    hx_ivec3 corner;
    hx_tree_items *boxes;
} merger;

/* Covers `pending` with boxes that keep within `allowed`, which may be the same mask. Starting at
 * the top lets a hill's summit cover what lies under it. */
static bool cover(const merger *work, hx_chunk_mask *pending, const hx_chunk_mask *allowed,
                  hx_material_id material)
{
    for (int32_t row = HX_CHUNK_ROWS - 1; row >= 0; row--) {
        while (pending->rows[row] != 0) {
            const hx_box seed = hx_box_of_voxel(
                (hx_ivec3){{__builtin_ctz(pending->rows[row]), row % SIDE, row / SIDE}});
            const hx_box wide = stretch(allowed, stretch(allowed, seed, 0), 1);
            const hx_box long_box = stretch(allowed, stretch(allowed, seed, 1), 0);
            const hx_box best = hx_box_volume(long_box) > hx_box_volume(wide) ? long_box : wide;
            hx_tree_item item = {.box = claim(pending, stretch(allowed, best, 2)),
                                 .material = material};
            for (int axis = 0; axis < 3; axis++) {
                item.box.from.axis[axis] += work->corner.axis[axis];
                item.box.to.axis[axis] += work->corner.axis[axis];
            }
            if (!HX_PUSH(work->allocator, *work->boxes, item)) {
                return false;
            }
        }
    }
    return true;
}

bool hx_merge_boxes(const hx_allocator *allocator, const hx_space *space, hx_ivec3 chunk,
                    hx_tree_items *boxes)
{
    const hx_chunk *voxels = space->world->slots[hx_world_slot(space->world, chunk)];
    const hx_box whole = hx_world_chunk_box(space->world, chunk);
    const merger work = {allocator, whole.from, boxes};
    bool chosen[HX_CHUNK_PALETTE] = {false};
    hx_chunk_mask solid;
    hx_chunk_mask pending;
    for (int32_t entry = 0; entry < voxels->palette_count; entry++) {
        if (hx_material_is_layer(&space->materials[voxels->palette[entry]])) {
            chosen[entry] = true;
            hx_world_select(space->world, chunk, chosen, &pending);
            chosen[entry] = false;
            if (!cover(&work, &pending, &pending, voxels->palette[entry])) {
                return false;
            }
        }
    }
    for (int32_t entry = 0; entry < voxels->palette_count; entry++) {
        chosen[entry] = hx_space_material_blocks(space, voxels->palette[entry], HX_BLOCKS_SIGHT);
    }
    if (hx_chunk_is_uniform(voxels)) {
        return !chosen[0] || HX_PUSH(allocator, *boxes, (hx_tree_item){.box = whole});
    }
    hx_world_select(space->world, chunk, chosen, &solid);
    find_exposed(&solid, &pending);
    return cover(&work, &pending, &solid, HX_OPAQUE_BOX);
}
