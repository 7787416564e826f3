#include "render/world/world.h"

#include "render/base/error.h"
#include "render/world/line_grid.h"

/* The world's one chunk of that material, or NULL if memory is short. */
static hx_chunk *uniform_chunk(hx_world *world, hx_material_id material)
{
    if (!hx_reserve(world->allocator, &world->uniform_by_material.items,
                    &world->uniform_by_material.capacity, (size_t)material + 1,
                    sizeof(hx_chunk *))) {
        return NULL;
    }
    hx_chunk **chunk = &world->uniform_by_material.items[material];
    if (*chunk == NULL) {
        *chunk = hx_chunk_create_uniform(world->allocator, material);
    }
    return *chunk;
}

static bool is_detailed(const hx_chunk *chunk)
{
    return chunk != NULL && !hx_chunk_is_uniform(chunk);
}

/* Takes over the caller's reference to `chunk`. */
static void place(hx_world *world, size_t slot, hx_chunk *chunk)
{
    hx_chunk *old = world->slots[slot];
    world->detailed_count += is_detailed(chunk);
    world->detailed_count -= is_detailed(old);
    hx_chunk_release(world->allocator, old);
    world->slots[slot] = chunk;
}

static hx_status place_uniform(hx_world *world, size_t slot, hx_material_id material, hx_error *err)
{
    hx_chunk *chunk = uniform_chunk(world, material);
    if (chunk == NULL) {
        return hx_fail_memory(err);
    }
    if (world->slots[slot] != chunk) {
        place(world, slot, hx_chunk_retain(chunk));
    }
    return HX_OK;
}

static hx_status lay_out(hx_world *world, const hx_allocator *allocator, hx_box bounds,
                         hx_error *err)
{
    *world = (hx_world){.allocator = allocator, .bounds = bounds};
    const hx_box chunks = hx_world_chunks_touching(world, bounds);
    world->chunk_counts = chunks.to;
    world->slot_count = (size_t)hx_box_volume(chunks);
    world->slots = hx_allocate(allocator, world->slot_count + 1, sizeof(hx_chunk *));
    return world->slots != NULL ? HX_OK : hx_fail_memory(err);
}

hx_status hx_world_init(hx_world *world, const hx_allocator *allocator, hx_box bounds,
                        hx_material_id outside, hx_error *err)
{
    HX_TRY(lay_out(world, allocator, bounds, err));
    for (size_t slot = 0; slot < world->slot_count; slot++) {
        HX_TRY(place_uniform(world, slot, HX_AIR, err));
    }
    return place_uniform(world, world->slot_count, outside, err);
}

hx_status hx_world_init_sectors(hx_world *world, const hx_allocator *allocator,
                                const hx_sector_map *map, hx_error *err)
{
    HX_TRY(hx_world_init(world, allocator, (hx_box){0}, HX_STONE, err));
    world->bounds = map->bounds;
    world->map = map;
    world->leaves = hx_allocate(allocator, map->plan.sector_count + 1, sizeof *world->leaves);
    return world->leaves != NULL ? HX_OK : hx_fail_memory(err);
}

hx_material_id hx_world_in_sector(const hx_world *world, int32_t sector, hx_fixed z)
{
    if (sector == HX_NO_SECTOR) {
        return HX_STONE;
    }
    const hx_sector *given = &world->map->plan.sectors[sector];
    const hx_area *area = &world->map->areas[sector];
    if (z < area->floor) {
        return given->floor_material;
    }
    if (z < area->ceiling) {
        return world->leaves[sector];
    }
    return given->sky ? HX_AIR : given->ceiling_material;
}

hx_material_id hx_world_at_point(const hx_world *world, hx_vec3 point)
{
    return world->map != NULL
               ? hx_world_in_sector(world, hx_sector_at(world->map, point.x, point.y), point.z)
               : hx_world_at(world, hx_vec3_floor(point));
}

hx_status hx_world_copy(hx_world *copy, const hx_world *world, hx_error *err)
{
    if (world->map != NULL) {
        HX_TRY(hx_world_init_sectors(copy, world->allocator, world->map, err));
        memcpy(copy->leaves, world->leaves, world->map->plan.sector_count * sizeof *copy->leaves);
        return HX_OK;
    }
    HX_TRY(lay_out(copy, world->allocator, world->bounds, err));
    for (size_t slot = 0; slot <= world->slot_count; slot++) {
        if (world->slots[slot] != NULL) {
            place(copy, slot, hx_chunk_retain(world->slots[slot]));
        }
    }
    copy->lease = world->lease;
    copy->first_page = world->first_page;
    return HX_OK;
}

void hx_world_release(hx_world *world)
{
    for (size_t slot = 0; world->slots != NULL && slot <= world->slot_count; slot++) {
        hx_chunk_release(world->allocator, world->slots[slot]);
    }
    for (size_t i = 0; i < world->uniform_by_material.capacity; i++) {
        hx_chunk_release(world->allocator, world->uniform_by_material.items[i]);
    }
    hx_release(world->allocator, world->uniform_by_material.items);
    hx_release(world->allocator, world->slots);
    hx_release(world->allocator, world->leaves);
    *world = (hx_world){0};
}

void hx_world_defer(hx_world *world, size_t slot)
{
    place(world, slot, NULL);
}

const hx_chunk *hx_world_page_in(const hx_world *world, size_t slot)
{
    return hx_lease_chunk(world->lease, world->first_page + slot);
}

const hx_chunk *hx_world_borrow(const hx_world *world, size_t slot)
{
    return world->slots[slot] != NULL ? world->slots[slot]
                                      : hx_lease_borrow(world->lease, world->first_page + slot);
}

void hx_world_give_back(const hx_world *world, size_t slot, const hx_chunk *chunk)
{
    if (world->slots[slot] == NULL) {
        hx_lease_give_back(world->lease, world->first_page + slot, chunk);
    }
}

hx_material_id hx_world_peek(const hx_world *world, hx_ivec3 voxel)
{
    if (world->lease == NULL || !hx_box_holds(world->bounds, voxel)) {
        return hx_world_at(world, voxel);
    }
    const size_t slot =
        hx_world_slot(world, hx_world_chunks_touching(world, hx_box_of_voxel(voxel)).from);
    const hx_ivec3 from = world->bounds.from;
    const hx_chunk *chunk = hx_world_borrow(world, slot);
    const hx_material_id material = hx_chunk_material(
        chunk, hx_chunk_cell(voxel.x - from.x, voxel.y - from.y, voxel.z - from.z));
    hx_world_give_back(world, slot, chunk);
    return material;
}

hx_box hx_world_chunks_touching(const hx_world *world, hx_box box)
{
    box = hx_box_intersect(box, world->bounds);
    hx_box chunks = {0};
    for (int axis = 0; axis < 3 && !hx_box_is_empty(box) && world->map == NULL; axis++) {
        const int32_t start = world->bounds.from.axis[axis];
        chunks.from.axis[axis] = (box.from.axis[axis] - start) >> HX_CHUNK_SHIFT;
        chunks.to.axis[axis] = ((box.to.axis[axis] - 1 - start) >> HX_CHUNK_SHIFT) + 1;
    }
    return chunks;
}

static hx_status check_room_for_detail(const hx_world *world, const hx_chunk *chunk, hx_error *err)
{
    if (!is_detailed(chunk) && world->detailed_count >= HX_MAX_DETAILED_CHUNKS) {
        return hx_fail(err, HX_ERROR_LIMIT,
                       "the world has too much detail: over %d blocks of 32x32x32 voxels hold more "
                       "than one material",
                       HX_MAX_DETAILED_CHUNKS);
    }
    return HX_OK;
}

/* Makes a slot's chunk detailed and the world's own, and finds the material in its palette. */
static hx_status open_for_writing(hx_world *world, size_t slot, hx_material_id material,
                                  uint8_t *index, hx_error *err)
{
    hx_chunk *chunk = world->slots[slot];
    HX_TRY(check_room_for_detail(world, chunk, err));
    if (!is_detailed(chunk) || atomic_load(&chunk->references) > 1) {
        const hx_chunk *shared = hx_world_borrow(world, slot);
        chunk = hx_chunk_copy_detailed(world->allocator, shared, hx_world_layers(world, slot));
        hx_world_give_back(world, slot, shared);
        if (chunk == NULL) {
            return hx_fail_memory(err);
        }
        place(world, slot, chunk);
    }
    const int32_t found = hx_chunk_palette_index(chunk, material);
    if (found < 0) {
        return hx_fail(err, HX_ERROR_LIMIT,
                       "over %d materials meet in one block of 32x32x32 voxels", HX_CHUNK_PALETTE);
    }
    *index = (uint8_t)found;
    return HX_OK;
}

static bool is_all(const hx_chunk *chunk, hx_material_id material)
{
    return chunk != NULL && hx_chunk_is_uniform(chunk) && chunk->palette[0] == material;
}

static hx_status fill_in_chunk(hx_world *world, hx_ivec3 chunk, hx_box box, hx_material_id material,
                               hx_error *err)
{
    const size_t slot = hx_world_slot(world, chunk);
    const hx_box whole = hx_world_chunk_box(world, chunk);
    if (is_all(world->slots[slot], material) || hx_box_encloses(box, whole)) {
        return place_uniform(world, slot, material, err);
    }
    uint8_t index = 0;
    HX_TRY(open_for_writing(world, slot, material, &index, err));

    const hx_box part = hx_box_intersect(box, whole);
    for (int32_t z = part.from.z; z < part.to.z; z++) {
        for (int32_t y = part.from.y; y < part.to.y; y++) {
            const hx_ivec3 first = {
                {part.from.x - whole.from.x, y - whole.from.y, z - whole.from.z}};
            hx_chunk_set_run(world->slots[slot], first, part.to.x - part.from.x, index);
        }
    }
    return HX_OK;
}

hx_status hx_world_fill(hx_world *world, hx_box box, hx_material_id material, hx_error *err)
{
    const hx_box chunks = hx_world_chunks_touching(world, box);
    hx_ivec3 chunk = chunks.from;
    for (bool more = !hx_box_is_empty(chunks); more; more = hx_box_next(chunks, &chunk)) {
        HX_TRY(fill_in_chunk(world, chunk, box, material, err));
    }
    return HX_OK;
}

hx_status hx_world_set_row(hx_world *world, hx_ivec3 first, const hx_material_id *materials,
                           int32_t count, hx_error *err)
{
    const int32_t start = first.x - world->bounds.from.x;
    const int32_t y = first.y - world->bounds.from.y;
    const int32_t z = first.z - world->bounds.from.z;
    const size_t first_slot =
        hx_world_slot(world, (hx_ivec3){{0, y >> HX_CHUNK_SHIFT, z >> HX_CHUNK_SHIFT}});
    for (int32_t i = 0; i < count;) {
        const hx_material_id material = materials[i];
        const int32_t x = start + i;
        const int32_t limit = hx_min(count, i + HX_CHUNK_SIDE - x % HX_CHUNK_SIDE);
        const size_t slot = first_slot + (size_t)(x >> HX_CHUNK_SHIFT);
        const int32_t run_start = i;
        while (i < limit && materials[i] == material) {
            i++;
        }
        if (!is_all(world->slots[slot], material)) {
            uint8_t index = 0;
            HX_TRY(open_for_writing(world, slot, material, &index, err));
            hx_chunk_set_run(world->slots[slot], (hx_ivec3){{x, y, z}}, i - run_start, index);
        }
    }
    return HX_OK;
}

hx_status hx_world_set_block(hx_world *world, const hx_block *block, hx_error *err)
{
    if (block->palette_count == 1) {
        return place_uniform(world, block->number, block->palette[0], err);
    }
    HX_TRY(check_room_for_detail(world, world->slots[block->number], err));
    hx_chunk *chunk =
        hx_chunk_from_block(world->allocator, block, hx_world_layers(world, block->number));
    if (chunk == NULL) {
        return hx_fail_memory(err);
    }
    place(world, block->number, chunk);
    return HX_OK;
}

hx_status hx_world_compact(hx_world *world, hx_error *err)
{
    for (size_t slot = 0; slot < world->slot_count; slot++) {
        const hx_chunk *chunk = world->slots[slot];
        if (is_detailed(chunk) && hx_chunk_has_one_material(chunk)) {
            HX_TRY(place_uniform(world, slot, hx_chunk_material(chunk, 0), err));
        }
    }
    return HX_OK;
}

static void select_within(const hx_chunk *voxels, hx_box whole, const bool chosen[HX_CHUNK_PALETTE],
                          hx_chunk_mask *mask)
{
    hx_chunk_select(voxels, chosen, mask);
    const hx_ivec3 size = hx_box_size(whole);
    const uint32_t span = hx_chunk_span(0, size.x);
    for (int32_t z = 0; z < HX_CHUNK_SIDE && hx_box_volume(whole) < HX_CHUNK_VOXELS; z++) {
        for (int32_t y = 0; y < HX_CHUNK_SIDE; y++) {
            mask->rows[z * HX_CHUNK_SIDE + y] &= y < size.y && z < size.z ? span : 0;
        }
    }
}

void hx_world_select(const hx_world *world, hx_ivec3 chunk, const bool chosen[HX_CHUNK_PALETTE],
                     hx_chunk_mask *mask)
{
    select_within(hx_world_chunk(world, hx_world_slot(world, chunk)),
                  hx_world_chunk_box(world, chunk), chosen, mask);
}

hx_box hx_world_difference(const hx_world *first, const hx_world *second, hx_ivec3 chunk)
{
    const hx_chunk *one = first->slots[hx_world_slot(first, chunk)];
    const hx_chunk *other = second->slots[hx_world_slot(second, chunk)];
    hx_box tight = {0};
    if (one == other ||
        (one != NULL && hx_chunk_is_uniform(one) && is_all(other, one->palette[0]))) {
        return tight;
    }
    const hx_box whole = hx_world_chunk_box(first, chunk);
    if (one == NULL || other == NULL) {
        return whole;
    }
    const size_t shared = (size_t)hx_min(one->palette_count, other->palette_count);
    const bool cells_compare =
        !hx_chunk_is_uniform(one) && !hx_chunk_is_uniform(other) &&
        memcmp(one->palette, other->palette, shared * sizeof *one->palette) == 0;
    const hx_ivec3 size = hx_box_size(whole);
    for (int32_t z = 0; z < size.z; z++) {
        for (int32_t y = 0; y < size.y; y++) {
            const uint32_t row = hx_chunk_cell(0, y, z);
            if (cells_compare && memcmp(one->cells + row, other->cells + row, HX_CHUNK_SIDE) == 0) {
                continue;
            }
            for (int32_t x = 0; x < size.x; x++) {
                const uint32_t cell = row + (uint32_t)x;
                if (hx_chunk_material(one, cell) != hx_chunk_material(other, cell)) {
                    const hx_ivec3 voxel = {{whole.from.x + x, whole.from.y + y, whole.from.z + z}};
                    tight = hx_box_join(tight, hx_box_of_voxel(voxel));
                }
            }
        }
    }
    return tight;
}

static hx_box solid_within(const hx_chunk *voxels, hx_box whole, int64_t *count)
{
    hx_box tight = {0};
    if (hx_chunk_is_uniform(voxels)) {
        tight = is_all(voxels, HX_AIR) ? tight : whole;
        *count += hx_box_volume(tight);
        return tight;
    }
    bool solid[HX_CHUNK_PALETTE];
    for (int index = 0; index < HX_CHUNK_PALETTE; index++) {
        solid[index] = voxels->palette[index] != HX_AIR;
    }
    hx_chunk_mask mask;
    select_within(voxels, whole, solid, &mask);
    for (int32_t row = 0; row < HX_CHUNK_ROWS; row++) {
        const uint32_t bits = mask.rows[row];
        if (bits != 0) {
            hx_box line = hx_box_of_voxel(
                (hx_ivec3){{whole.from.x + __builtin_ctz(bits), whole.from.y + row % HX_CHUNK_SIDE,
                            whole.from.z + row / HX_CHUNK_SIDE}});
            line.to.x = whole.from.x + HX_CHUNK_SIDE - __builtin_clz(bits);
            tight = hx_box_join(tight, line);
            *count += __builtin_popcount(bits);
        }
    }
    return tight;
}

hx_box hx_world_solid_box(const hx_world *world, hx_ivec3 chunk, int64_t *count)
{
    const size_t slot = hx_world_slot(world, chunk);
    const hx_chunk *voxels = hx_world_borrow(world, slot);
    const hx_box tight = solid_within(voxels, hx_world_chunk_box(world, chunk), count);
    hx_world_give_back(world, slot, voxels);
    return tight;
}
