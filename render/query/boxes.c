#include "render/query/boxes.h"

enum { SIDE = HX_CHUNK_SIDE, LEAST_TOWER = 8, SAMPLED_ROWS = 8 };

/* Beyond the chunk counts as open, so that its boxes never depend on its neighbours. */
static void find_exposed(const hx_chunk_mask *restrict solid, hx_chunk_mask *restrict exposed)
{
    *exposed = *solid;
    for (int32_t z = 1; z < SIDE - 1; z++) {
        for (int32_t i = z * SIDE + 1; i < (z + 1) * SIDE - 1; i++) {
            const uint32_t *row = &solid->rows[i];
            exposed->rows[i] &=
                ~(*row << 1 & *row >> 1 & row[-1] & row[1] & row[-SIDE] & row[SIDE]);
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
    const hx_chunk *voxels;
    const hx_chunk_mask *exposed;
} merger;

/* The one material that a ray can meet in the top of an opaque box, which saves looking it up for
 * each. `bottom` is where that part ends. */
static hx_material_id material_shown(const merger *work, hx_box box, int32_t *bottom)
{
    const uint32_t span = hx_chunk_span(box.from.x, box.to.x);
    int32_t entry = -1;
    for (*bottom = box.to.z; *bottom > box.from.z; --*bottom) {
        for (int32_t y = box.from.y, z = *bottom - 1; y < box.to.y; y++) {
            const uint8_t *cells = &work->voxels->cells[hx_chunk_cell(0, y, z)];
            for (uint32_t bits = work->exposed->rows[z * SIDE + y] & span; bits != 0;
                 bits &= bits - 1) {
                if (entry >= 0 && entry != cells[__builtin_ctz(bits)]) {
                    return work->voxels->palette[entry];
                }
                entry = cells[__builtin_ctz(bits)];
            }
        }
    }
    return work->voxels->palette[entry];
}

/* A tall box of one material on a base of another, such as a tower, leaves its base to other boxes.
 */
static hx_tree_item take_box(const merger *work, hx_chunk_mask *pending, hx_box box, hx_box seed,
                             hx_material_id material)
{
    if (material == HX_MIXED_BOX) {
        int32_t bottom = 0;
        const hx_material_id shown = material_shown(work, box, &bottom);
        if (bottom == box.from.z || seed.to.z - bottom >= LEAST_TOWER) {
            box.from.z = bottom;
            material = shown;
        }
    }
    return (hx_tree_item){.box = claim(pending, box), .material = material};
}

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
            hx_tree_item item = take_box(work, pending, stretch(allowed, best, 2), seed, material);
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
    const hx_chunk *voxels = hx_world_chunk(space->world, hx_world_slot(space->world, chunk));
    const hx_box whole = hx_world_chunk_box(space->world, chunk);
    hx_chunk_mask exposed;
    const merger work = {allocator, whole.from, boxes, voxels, &exposed};
    bool chosen[HX_CHUNK_PALETTE] = {false};
    hx_chunk_mask solid;
    hx_chunk_mask pending;
    for (int32_t entry = 0; entry < voxels->palette_count; entry++) {
        if (hx_material_is_layer(&space->materials[voxels->palette[entry]])) {
            chosen[entry] = true;
            hx_world_select(space->world, chunk, chosen, &pending);
            chosen[entry] = false;
            if (!cover(&work, &pending, &pending, voxels->palette[entry] | HX_SEE_THROUGH)) {
                return false;
            }
        }
    }
    int32_t opaque_count = 0;
    hx_material_id opaque = HX_MIXED_BOX;
    for (int32_t entry = 0; entry < voxels->palette_count; entry++) {
        chosen[entry] = hx_space_material_blocks(space, voxels->palette[entry], HX_BLOCKS_SIGHT);
        if (chosen[entry]) {
            opaque = opaque_count++ == 0 ? voxels->palette[entry] : HX_MIXED_BOX;
        }
    }
    if (hx_chunk_is_uniform(voxels)) {
        return !chosen[0] ||
               HX_PUSH(allocator, *boxes, ((hx_tree_item){.box = whole, .material = opaque}));
    }
    hx_world_select(space->world, chunk, chosen, &solid);
    find_exposed(&solid, &exposed);
    pending = exposed;
    return cover(&work, &pending, &solid, opaque);
}

/* A box starts where a voxel differs from those to its west, to its south and under it. */
static size_t count_corners(const hx_space *space, const hx_chunk *voxels, int32_t y, int32_t z)
{
    const uint8_t *first = &voxels->cells[hx_chunk_cell(0, y, z)];
    size_t count = 0;
    for (const uint8_t *cell = first + 1; cell < first + SIDE; cell++) {
        count += *cell != cell[-1] && *cell != cell[-SIDE] && *cell != cell[-HX_CHUNK_ROWS] &&
                 hx_space_material_blocks(space, voxels->palette[*cell], HX_BLOCKS_SIGHT);
    }
    return count;
}

size_t hx_guess_box_count(const hx_space *space)
{
    size_t count = 0;
    for (size_t slot = 0; slot < space->world->slot_count; slot++) {
        const hx_chunk *voxels = hx_world_chunk(space->world, slot);
        for (int32_t i = 0, z = 2; z < voxels->layers; i++, z += SIDE / SAMPLED_ROWS) {
            count += count_corners(space, voxels, 1 + i * 11 % (SIDE - 1), z);
        }
    }
    return count * (HX_CHUNK_ROWS / SAMPLED_ROWS);
}
