#include "render/light/cache.h"

#include "render/base/memory.h"
#include "render/light/sector_patch.h"

/* With more changed regions than this, testing each patch costs more than lighting it again. */
enum { MOST_TESTED_BOXES = 64 };

bool hx_light_cache_init(hx_light_cache *cache, const hx_allocator *allocator, int32_t patches)
{
    const int32_t capacity = hx_max(patches, HX_LEAST_PATCHES);
    /* At most half full, so that most keys are in the first slot tried. */
    const int32_t hash_shift = __builtin_clz(2 * (unsigned)capacity - 1);
    *cache = (hx_light_cache){
        .slots = hx_allocate(allocator, (size_t)1 << (32 - hash_shift), sizeof *cache->slots),
        /* Points are read four at a time, so one patch is spare. */
        .points = hx_allocate(allocator, (size_t)capacity + 1,
                              HX_PATCH_MOST_POINTS * sizeof *cache->points),
        .filled = hx_allocate(allocator, (size_t)capacity, sizeof *cache->filled),
        .capacity = capacity,
        .hash_shift = hash_shift,
    };
    return cache->slots != NULL && cache->points != NULL && cache->filled != NULL;
}

void hx_light_cache_release(hx_light_cache *cache, const hx_allocator *allocator)
{
    hx_release(allocator, cache->slots);
    hx_release(allocator, cache->points);
    hx_release(allocator, cache->filled);
}

static void clear(hx_light_cache *cache)
{
    while (cache->count > 0) {
        cache->slots[cache->filled[--cache->count].slot].layer = 0;
    }
    cache->used_points = 0;
}

void hx_light_cache_make_room(hx_light_cache *cache, int32_t faces)
{
    if (cache->count + 2 * faces > cache->capacity ||
        cache->used_points > (cache->capacity - HX_PATCHES_A_FACE * faces) * HX_PATCH_MOST_POINTS) {
        clear(cache);
    }
}

static bool is_within_any(const hx_patch_slot *key, const hx_box *boxes, size_t count,
                          const hx_sector_map *map)
{
    const hx_box patch =
        map != NULL ? hx_sector_patch_box(map, key) : hx_box_of_voxel(hx_patch_voxel(key));
    for (const hx_box *box = boxes; box < boxes + count; box++) {
        if (hx_boxes_overlap(*box, patch)) {
            return true;
        }
    }
    return false;
}

void hx_light_cache_forget(hx_light_cache *cache, const hx_box *boxes, size_t count,
                           bool only_moving, const hx_sector_map *map)
{
    if (count > MOST_TESTED_BOXES || (count > 0 && hx_box_size(boxes[0]).x > INT16_MAX)) {
        clear(cache);
    }
    const int32_t spared = only_moving ? HX_KEY_STILL_SUM : 0;
    for (int32_t i = 0; i < cache->count && count > 0; i++) {
        const hx_patch_entry entry = cache->filled[i];
        if ((entry.layer & spared) == 0 &&
            is_within_any(&(hx_patch_slot){.column = entry.column, .layer = entry.layer}, boxes,
                          count, map)) {
            cache->slots[entry.slot].layer |= HX_KEY_STALE;
        }
    }
}

hx_patch_slot *hx_light_cache_slot(hx_light_cache *cache, int32_t column, int32_t layer,
                                   int32_t patch_points)
{
    const uint32_t last = UINT32_MAX >> cache->hash_shift;
    uint32_t index =
        ((uint32_t)column * HX_KEY_COLUMN_FACTOR + (uint32_t)layer * HX_KEY_LAYER_FACTOR) >>
        cache->hash_shift;
    for (; cache->slots[index].layer != 0; index = (index + 1) & last) {
        hx_patch_slot *slot = &cache->slots[index];
        if (slot->column == column && (slot->layer & ~HX_KEY_STALE) == layer) {
            return slot;
        }
    }
    cache->slots[index] = (hx_patch_slot){
        .column = column, .layer = layer | HX_KEY_STALE, .first_point = cache->used_points};
    cache->used_points += patch_points;
    cache->filled[cache->count++] = (hx_patch_entry){column, layer, (int32_t)index};
    return &cache->slots[index];
}
