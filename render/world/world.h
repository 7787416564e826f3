/* A box of voxels held as chunks. Copies share their chunks, and an edit replaces only those that
 * it touches. A sector world has no chunks: it has a map, and the state of its doors. */
#ifndef HX_WORLD_WORLD_H
#define HX_WORLD_WORLD_H

#include "render/base/memory.h"
#include "render/world/pager.h"
#include "render/world/sectors.h"

typedef struct hx_world {
    const hx_allocator *allocator;
    hx_box bounds;
    hx_ivec3 chunk_counts; /* chunks are laid from `bounds.from` */
    size_t slot_count;
    /* x runs fastest. One more slot, at `slot_count`, holds what lies outside the bounds. A slot
     * that is NULL is left to the pager, so read them through hx_world_chunk. */
    hx_chunk **slots;
    size_t detailed_count;
    HX_ARRAY(hx_chunk *) uniform_by_material;
    const hx_sector_map *map; /* or NULL; it is borrowed */
    hx_material_id *leaves;   /* for each sector: the door that shuts it, or HX_AIR */
    hx_lease *lease;          /* NULL unless it is paged; it is borrowed */
    size_t first_page;
} hx_world;

/* A zeroed world may be released. After a failure, release the world all the same. */
hx_status hx_world_init(hx_world *world, const hx_allocator *allocator, hx_box bounds,
                        hx_material_id outside, hx_error *err);
hx_status hx_world_init_sectors(hx_world *world, const hx_allocator *allocator,
                                const hx_sector_map *map, hx_error *err);
hx_status hx_world_copy(hx_world *copy, const hx_world *world, hx_error *err);
void hx_world_release(hx_world *world);

/* Edits take voxels within the bounds. */
hx_status hx_world_fill(hx_world *world, hx_box box, hx_material_id material, hx_error *err);
hx_status hx_world_set_row(hx_world *world, hx_ivec3 first, const hx_material_id *materials,
                           int32_t count, hx_error *err);
hx_status hx_world_set_block(hx_world *world, const hx_block *block, hx_error *err);
void hx_world_defer(hx_world *world, size_t slot);
/* Frees the cells of chunks that have ended up with one material. */
hx_status hx_world_compact(hx_world *world, hx_error *err);

static inline size_t hx_world_slot(const hx_world *world, hx_ivec3 chunk)
{
    const int32_t slot =
        chunk.x + world->chunk_counts.x * (chunk.y + world->chunk_counts.y * chunk.z);
    return (size_t)slot;
}

static inline hx_ivec3 hx_world_place(const hx_world *world, size_t slot)
{
    const hx_ivec3 counts = world->chunk_counts;
    const int32_t index = (int32_t)slot;
    return (hx_ivec3){{index % counts.x, index / counts.x % counts.y, index / counts.x / counts.y}};
}

/* Of a slot's chunk, those under the top of the world. Slot 0 has as many as any. */
static inline int32_t hx_world_layers(const hx_world *world, size_t slot)
{
    const int32_t under = slot > 0 ? hx_world_place(world, slot).z * HX_CHUNK_SIDE : 0;
    return hx_min(hx_box_size(world->bounds).z - under, HX_CHUNK_SIDE);
}

/* It changes nothing that its caller can see, and saying so keeps the walk's state in registers. */
__attribute__((pure)) const hx_chunk *hx_world_page_in(const hx_world *world, size_t slot);

/* In a paged world, it lasts until the lease lets go. */
static inline const hx_chunk *hx_world_chunk(const hx_world *world, size_t slot)
{
    const hx_chunk *chunk = world->slots[slot];
    return __builtin_expect(chunk != NULL, 1) ? chunk : hx_world_page_in(world, slot);
}

/* For reads that are no part of a view, and so must not pile up in a lease. */
const hx_chunk *hx_world_borrow(const hx_world *world, size_t slot);
void hx_world_give_back(const hx_world *world, size_t slot, const hx_chunk *chunk);
/* hx_world_at in that way. */
hx_material_id hx_world_peek(const hx_world *world, hx_ivec3 voxel);

static inline hx_material_id hx_world_outside(const hx_world *world)
{
    return world->slots[world->slot_count]->palette[0];
}

/* With its door, if it has one, as it is now. */
static inline hx_fixed hx_world_ceiling(const hx_world *world, int32_t sector)
{
    const hx_area *area = &world->map->areas[sector];
    return world->leaves[sector] != HX_AIR ? area->floor : area->ceiling;
}

/* What fills a sector, which may be HX_NO_SECTOR, at a height. */
hx_material_id hx_world_in_sector(const hx_world *world, int32_t sector, hx_fixed z);
/* What is at a point. The middles of lines have no thickness, and so are never there. */
hx_material_id hx_world_at_point(const hx_world *world, hx_vec3 point);

/* In a sector world, what is at the voxel's centre. */
static inline hx_material_id hx_world_at(const hx_world *world, hx_ivec3 voxel)
{
    if (!hx_box_holds(world->bounds, voxel)) {
        return hx_world_outside(world);
    }
    if (world->map != NULL) {
        return hx_world_at_point(world, hx_voxel_centre(voxel));
    }
    const int32_t x = voxel.x - world->bounds.from.x;
    const int32_t y = voxel.y - world->bounds.from.y;
    const int32_t z = voxel.z - world->bounds.from.z;
    const hx_ivec3 chunk = {{x >> HX_CHUNK_SHIFT, y >> HX_CHUNK_SHIFT, z >> HX_CHUNK_SHIFT}};
    return hx_chunk_material_if_any(hx_world_chunk(world, hx_world_slot(world, chunk)), x, y, z);
}

/* The chunks, by their own coordinates, that a box of voxels touches. Empty if none. */
hx_box hx_world_chunks_touching(const hx_world *world, hx_box box);

/* A chunk's voxels, cut to the bounds. */
static inline hx_box hx_world_chunk_box(const hx_world *world, hx_ivec3 chunk)
{
    hx_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.from.axis[axis] = world->bounds.from.axis[axis] + chunk.axis[axis] * HX_CHUNK_SIDE;
        box.to.axis[axis] =
            hx_min(box.from.axis[axis] + HX_CHUNK_SIDE, world->bounds.to.axis[axis]);
    }
    return box;
}

/* hx_chunk_select, cut to the bounds. */
void hx_world_select(const hx_world *world, hx_ivec3 chunk, const bool chosen[HX_CHUNK_PALETTE],
                     hx_chunk_mask *mask);
/* The tight box around the voxels of a chunk that differ between two worlds of the same bounds.
 * It is the whole chunk if only one of them leaves it to the pager. */
hx_box hx_world_difference(const hx_world *first, const hx_world *second, hx_ivec3 chunk);
/* The tight box around a chunk's voxels that are not air; adds their number to `count`. */
hx_box hx_world_solid_box(const hx_world *world, hx_ivec3 chunk, int64_t *count);

#endif
