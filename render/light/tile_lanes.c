/* Lighting a tile's samples. */
#include "render/light/lantern_lanes.h"
#include "render/light/lighting.h"

enum {
    SLOT_WORDS = sizeof(hx_patch_slot) / sizeof(int32_t),
    POINT_MASK = (1 << HX_POINT_BITS) - 1
};

typedef struct keys {
    hx_lanes column, layer;
} keys;

static hx_lanes find_slowly(const hx_lighting *lighting, hx_light_cache *cache, keys wanted,
                            hx_lanes present, hx_lanes missed, hx_lanes found)
{
    if (cache->count + HX_LANES > cache->capacity) {
        hx_light_cache_clear(cache);
        missed = present;
    }
    for (unsigned lanes = hx_bits(missed); lanes != 0;) {
        const int lane = __builtin_ctz(lanes);
        hx_patch_slot *slot = hx_light_cache_slot(cache, wanted.column[lane], wanted.layer[lane],
                                                  lighting->patch_side * lighting->patch_side);
        if ((slot->layer & HX_KEY_STALE) != 0) {
            slot->layer &= ~HX_KEY_STALE;
            HX_FOR_CPU(hx_light_patch)
            (lighting, hx_patch_voxel(slot), (hx_face)(slot->layer & HX_FACE_MASK),
             cache->points + slot->first_point);
        }
        const hx_lanes same = (wanted.column == slot->column) & (wanted.layer == slot->layer);
        found = hx_select(same, hx_splat(slot->first_point), found);
        lanes &= ~hx_bits(same);
    }
    return found;
}

/* The first point of each lane's patch. */
HX_INLINE hx_lanes find_patches(const hx_lighting *lighting, hx_light_cache *cache,
                                const hx_lanes position[3], hx_lanes face, hx_lanes present)
{
    const keys wanted = {((position[0] >> 16) & 0xFFFF) | (position[1] & -HX_ONE),
                         (position[2] >> 16) * (1 << HX_KEY_FLAG_BITS) + face + HX_KEY_USED};
    const hx_unsigned_lanes hash = (hx_unsigned_lanes)wanted.column * HX_KEY_COLUMN_FACTOR +
                                   (hx_unsigned_lanes)wanted.layer * HX_KEY_LAYER_FACTOR;
    const hx_lanes slot = (hx_lanes)(hash >> cache->hash_shift) * SLOT_WORDS;
    const hx_lanes hit = (hx_gather(&cache->slots->column, slot) == wanted.column) &
                         (hx_gather(&cache->slots->layer, slot) == wanted.layer);
    const hx_lanes found = hx_gather(&cache->slots->first_point, slot) & hit;
    return hx_any(present & ~hit)
               ? find_slowly(lighting, cache, wanted, present, present & ~hit, found)
               : found;
}

HX_INLINE void interpolate(const hx_lighting *lighting, const int32_t *points, hx_lanes patch,
                           hx_on_face at, hx_lanes light[3])
{
    const int32_t side = lighting->patch_side;
    const hx_lanes across = ((at.across & (HX_ONE - 1)) * (side - 1)) >> 8;
    const hx_lanes along = ((at.along & (HX_ONE - 1)) * (side - 1)) >> 8;
    const hx_lanes first = patch + (across >> 8) + (along >> 8) * side;
    const hx_lanes corners[4] = {hx_gather(points, first), hx_gather(points + 1, first),
                                 hx_gather(points + side, first),
                                 hx_gather(points + side + 1, first)};
    HX_UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        const int shift = channel * HX_POINT_BITS;
        const hx_lanes root = hx_blend(hx_blend((corners[0] >> shift) & POINT_MASK,
                                                (corners[1] >> shift) & POINT_MASK, across & 255),
                                       hx_blend((corners[2] >> shift) & POINT_MASK,
                                                (corners[3] >> shift) & POINT_MASK, across & 255),
                                       along & 255);
        light[channel] = (root * root) >> 6;
    }
}

HX_INLINE void light_surfaces(const hx_lighting *lighting, hx_light_cache *cache,
                              const hx_surfaces *surfaces, int32_t sample)
{
    const hx_face_lanes faces = hx_faces_at(surfaces, sample);
    const hx_lanes present = faces.face != HX_NO_SURFACE;
    hx_lanes light[3] = {{0}, {0}, {0}};
    if (hx_any(present)) {
        hx_lanes position[3];
        hx_load_three(surfaces->position, sample, position);
        const hx_lanes patch = find_patches(lighting, cache, position, faces.face, present);
        interpolate(lighting, cache->points, patch, hx_resolve_on_face(faces, position), light);
        if (lighting->lantern.power.r > 0) {
            hx_lanes share =
                hx_lantern_share(&lighting->lantern, lighting->unit_m, position, faces);
            if (lighting->lantern.casts_shadows) {
                share &= hx_lantern_reaches(&lighting->lantern, position, faces);
            }
            HX_UNROLLED
            for (int channel = 0; channel < 3; channel++) {
                light[channel] += (share * lighting->lantern.power.channel[channel]) >> 10;
            }
        }
    }
    HX_UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        hx_store(&surfaces->light[channel][sample], light[channel] & present);
    }
}

void HX_FOR_CPU(hx_light_tile)(const hx_lighting *lighting, hx_light_cache *cache,
                               hx_samples *samples, hx_tile tile)
{
    const hx_lighting local = *lighting;
    for (int32_t y = tile.y; y < tile.y + tile.height; y++) {
        const int32_t first = y * samples->stride + tile.x;
        for (int32_t sample = first; sample < first + tile.width; sample += HX_LANES) {
            const int32_t layer_count = samples->group_layers[sample / HX_ROW_ALIGNMENT];
            for (int32_t layer = -1; layer < layer_count; layer++) {
                light_surfaces(&local, cache,
                               layer < 0 ? &samples->opaque : &samples->layers[layer], sample);
            }
        }
    }
}
