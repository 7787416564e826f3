#include "render/query/accel.h"

#include "render/base/error.h"
#include "render/query/boxes.h"

/* A region of so few boxes is not worth a node of its own in the top tree. */
enum { MOST_HOISTED_BOXES = 2 };

static bool build_region(hx_accel *accel, const hx_space *space, hx_ivec3 chunk)
{
    const size_t slot = hx_world_slot(space->world, chunk);
    const hx_chunk *voxels = hx_world_chunk(space->world, slot);
    if (accel->regions[slot] != NULL ||
        (hx_chunk_is_uniform(voxels) && voxels->palette[0] == HX_AIR)) {
        return true;
    }
    accel->items.count = 0;
    if (hx_merge_boxes(accel->allocator, space, chunk, &accel->items)) {
        accel->regions[slot] = hx_tree_build(accel->allocator, accel->items);
    }
    return accel->regions[slot] != NULL;
}

static bool list_region(hx_accel *accel, const hx_node *region)
{
    if (region->count > MOST_HOISTED_BOXES) {
        return HX_PUSH(accel->allocator, accel->items, hx_tree_as_item(region));
    }
    bool listed = true;
    for (int32_t child = 0; child < region->count && listed; child++) {
        listed = HX_PUSH(accel->allocator, accel->items, hx_tree_child(region, child));
    }
    return listed;
}

/* Six slabs round a world whose outside is solid. */
static bool list_shell(hx_accel *accel, hx_box bounds)
{
    bool listed = true;
    for (int side = 0; side < 6 && listed; side++) {
        const int axis = side / 2;
        hx_tree_item slab = {.box = bounds};
        slab.box.from.axis[axis] =
            side % 2 == 0 ? bounds.from.axis[axis] - 1 : bounds.to.axis[axis];
        slab.box.to.axis[axis] = slab.box.from.axis[axis] + 1;
        listed = HX_PUSH(accel->allocator, accel->items, slab);
    }
    return listed;
}

static bool build_root(hx_accel *accel, const hx_space *space, hx_box chunks)
{
    const hx_world *world = space->world;
    hx_ivec3 chunk = chunks.from;
    for (bool more = !hx_box_is_empty(chunks); more; more = hx_box_next(chunks, &chunk)) {
        if (!build_region(accel, space, chunk)) {
            return false;
        }
    }
    accel->items.count = 0;
    for (bool more = !hx_box_is_empty(chunks); more; more = hx_box_next(chunks, &chunk)) {
        const hx_node *region = accel->regions[hx_world_slot(world, chunk)];
        if (region != NULL && !list_region(accel, region)) {
            return false;
        }
    }
    if (hx_world_outside(world) != HX_AIR && !list_shell(accel, world->bounds)) {
        return false;
    }
    accel->root = hx_tree_build(accel->allocator, accel->items);
    return accel->root != NULL;
}

static void drop_root(hx_accel *accel)
{
    hx_release(accel->allocator, accel->root);
    accel->root = NULL;
}

hx_status hx_accel_cover(hx_accel *accel, const hx_space *space, hx_box wanted, hx_error *err)
{
    const hx_world *world = space->world;
    hx_box chunks = hx_world_chunks_touching(world, wanted);
    if (accel->root != NULL &&
        (hx_box_is_empty(chunks) || hx_box_encloses(accel->covered, chunks))) {
        return HX_OK;
    }
    if (accel->regions == NULL) {
        accel->regions = hx_allocate(accel->allocator, world->slot_count, sizeof(hx_node *));
        if (accel->regions == NULL) {
            return hx_fail_memory(err);
        }
        accel->region_count = world->slot_count;
    }
    /* What was covered stays so while it is near, or a turning view would rebuild every frame. */
    const hx_ivec3 size = hx_box_size(chunks);
    const hx_box nearby = hx_box_grow(chunks, hx_max(hx_max(size.x, size.y), size.z) + 1);
    chunks = hx_box_join(chunks, hx_box_intersect(accel->covered, nearby));
    drop_root(accel);
    accel->covered = chunks;
    return build_root(accel, space, chunks) ? HX_OK : hx_fail_memory(err);
}

void hx_accel_forget(hx_accel *accel, const hx_world *world, hx_box changed)
{
    const hx_box chunks = hx_world_chunks_touching(world, changed);
    if (accel->regions == NULL || hx_box_is_empty(chunks)) {
        return;
    }
    drop_root(accel);
    hx_ivec3 chunk = chunks.from;
    do {
        hx_node **region = &accel->regions[hx_world_slot(world, chunk)];
        hx_release(accel->allocator, *region);
        *region = NULL;
    } while (hx_box_next(chunks, &chunk));
}

void hx_accel_trim(hx_accel *accel, const hx_world *world)
{
    if (accel->regions == NULL) {
        return;
    }
    const hx_box chunks = {.to = world->chunk_counts};
    hx_ivec3 chunk = chunks.from;
    for (bool more = !hx_box_is_empty(chunks); more; more = hx_box_next(chunks, &chunk)) {
        hx_node **region = &accel->regions[hx_world_slot(world, chunk)];
        if (*region != NULL && !hx_box_holds(accel->covered, chunk)) {
            hx_release(accel->allocator, *region);
            *region = NULL;
        }
    }
}

void hx_accel_release(hx_accel *accel)
{
    for (size_t slot = 0; slot < accel->region_count; slot++) {
        hx_release(accel->allocator, accel->regions[slot]);
    }
    drop_root(accel);
    hx_release(accel->allocator, (void *)accel->regions);
    hx_release(accel->allocator, accel->items.items);
    *accel = (hx_accel){.allocator = accel->allocator};
}
