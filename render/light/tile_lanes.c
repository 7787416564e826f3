/* Lighting a tile's samples. Each step goes along a whole row before the next starts: short loops
 * let the CPU overlap one vector's loads and divisions with the next one's. */
#include "render/light/lantern_lanes.h"
#include "render/light/sector_patch.h"

enum { SLOT_WORDS = sizeof(hx_patch_slot) / sizeof(int32_t) };

typedef struct keys {
    hx_lanes column, layer;
} keys;

typedef struct lighter {
    hx_lighting lighting;
    hx_lantern_scale scale;
    hx_light_cache *cache;
    hx_fixed half_lattice; /* a power of two */
} lighter;

/* The first point of each missed patch, and 0 in the other lanes. */
static hx_lanes find_slowly(const lighter *work, keys wanted, hx_lanes missed)
{
    hx_lanes found = {0};
    hx_light_cache *cache = work->cache;
    for (unsigned lanes = hx_bits(missed); lanes != 0;) {
        const int lane = __builtin_ctz(lanes);
        const int32_t side = hx_side_of_patch(&work->lighting, wanted.layer[lane]);
        hx_patch_slot *slot =
            hx_light_cache_slot(cache, wanted.column[lane], wanted.layer[lane], side * side);
        if ((slot->layer & HX_KEY_STALE) != 0) {
            slot->layer &= ~HX_KEY_STALE;
            hx_light_patch *const light = work->lighting.space.world->map != NULL
                                              ? hx_light_sector_patch
                                              : HX_FOR_CPU(hx_light_patch);
            light(&work->lighting, cache, slot);
        }
        const hx_lanes same = (wanted.column == slot->column) & (wanted.layer == slot->layer);
        found = hx_select(same, hx_splat(slot->first_point), found);
        lanes &= ~hx_bits(same);
    }
    return found;
}

/* The lattice square that holds each sample, and where in it the sample is, out of 256. */
typedef struct square {
    hx_lanes first, side, across, along;
    keys wanted;
    hx_lanes missed; /* a mask of those whose `first` still lacks its patch's first point */
} square;

/* The first word of each key's slot, or of the one so many past it. */
HX_INLINE hx_lanes slots_of(const hx_light_cache *cache, keys wanted, uint32_t probe)
{
    const hx_unsigned_lanes hash = (hx_unsigned_lanes)wanted.column * HX_KEY_COLUMN_FACTOR +
                                   (hx_unsigned_lanes)wanted.layer * HX_KEY_LAYER_FACTOR +
                                   (probe << cache->hash_shift);
    return (hx_lanes)(hash >> cache->hash_shift) * SLOT_WORDS;
}

HX_INLINE void find_patches(const hx_light_cache *cache, square *at, uint32_t probe)
{
    hx_lanes slot[4];
    hx_gather_four(&cache->slots->column, slots_of(cache, at->wanted, probe), slot);
    const hx_lanes hit = (slot[0] == at->wanted.column) & (slot[1] == at->wanted.layer);
    at->missed &= ~hit;
    at->first += slot[2] & hit;
}

HX_INLINE void find_square(const lighter *work, const hx_surfaces *surfaces, int32_t sample,
                           bool in_sectors, square *found)
{
    const hx_face_lanes faces = hx_faces_at(surfaces, sample);
    const hx_lanes coarse = hx_load(&surfaces->depth[sample]) > work->lighting.coarse_depth;
    const hx_lanes side =
        hx_select(coarse, hx_splat(HX_PATCH_LEAST_SIDE), hx_splat(work->lighting.patch_side));
    hx_lanes position[3];
    hx_load_three(surfaces->position, sample, position);
    hx_on_face at = hx_resolve_on_face(faces, position);
    if (in_sectors) {
        position[0] = at.across >>= HX_SECTOR_PATCH_SHIFT;
        position[1] = at.along >>= HX_SECTOR_PATCH_SHIFT;
    }
    const hx_lanes plane =
        in_sectors ? hx_load(&surfaces->identity[sample]) >> HX_FACE_BITS : position[2] >> 16;
    const hx_lanes across = ((at.across & (HX_ONE - 1)) * (side - 1)) >> 8;
    const hx_lanes along = ((at.along & (HX_ONE - 1)) * (side - 1)) >> 8;
    found->first = (across >> 8) + (along >> 8) * side;
    found->side = side;
    found->missed = faces.face != HX_NO_SURFACE;
    found->across = across & 255;
    found->along = along & 255;
    found->wanted.column = ((position[0] >> 16) & 0xFFFF) | (position[1] & -HX_ONE);
    found->wanted.layer =
        plane * (1 << HX_KEY_FLAG_BITS) + faces.face + HX_KEY_USED + (coarse & HX_KEY_COARSE);
    /* Far faces are too many to stay in the nearest caches. */
    if (hx_any(coarse)) {
        hx_prefetch(&work->cache->slots->column, slots_of(work->cache, found->wanted, 0));
    }
}

/* One field of the points, times 256. Rounding any sooner would flicker between light levels. */
HX_INLINE hx_lanes interpolate(hx_lanes rows[2][4], square at, int field, int bits)
{
    const int32_t mask = (1 << bits) - 1;
    const hx_lanes weights = at.across << 16 | (256 - at.across);
    hx_lanes ends[2];
    HX_UNROLLED
    for (int row = 0; row < 2; row++) {
        const hx_unsigned_lanes from = (hx_unsigned_lanes)rows[row][0] >> field * bits;
        const hx_unsigned_lanes to = (hx_unsigned_lanes)rows[row][1] >> field * bits;
        ends[row] =
            hx_dot_halves(hx_join_halves((hx_lanes)from, (hx_lanes)to) & mask * 0x10001, weights);
    }
    return hx_blend(ends[0], ends[1], at.along);
}

/* Returns how much of the lantern's light would get in, out of 1024. */
HX_INLINE hx_lanes add_world_light(const int32_t *points, square at, const hx_surfaces *surfaces,
                                   int32_t sample)
{
    const hx_lanes present = hx_faces_at(surfaces, sample).face != HX_NO_SURFACE;
    hx_lanes rows[2][4];
    hx_gather_four(points, at.first, rows[0]);
    hx_gather_four(points, at.first + at.side, rows[1]);
    HX_UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        const hx_lanes root = interpolate(rows, at, channel, HX_POINT_BITS) >> 4;
        hx_store(&surfaces->light[channel][sample], ((root * root) >> 14) & present);
    }
    return (1024 - interpolate(rows, at, 3, HX_POINT_BITS)) & present;
}

/* How much of its sector's light a surface gets, out of 256. Walls differ by the way that they
 * face, so that a corner shows even where no light falls. */
HX_INLINE hx_lanes share_by_facing(hx_face_lanes faces)
{
    const hx_lanes sign = (faces.face & 1) * 2 - 1;
    const hx_lanes east = (faces.normal[0] * sign) >> (HX_NORMAL_BITS - 8);
    const hx_lanes north = (faces.normal[1] * sign) >> (HX_NORMAL_BITS - 8);
    const hx_lanes wall = 184 + ((north * north * 56) >> 16) - ((north * 14 + east * 10) >> 8);
    return hx_select(faces.faces_z, 200 + ((faces.face == HX_UP) & 56), wall);
}

/* The same as add_world_light. */
HX_INLINE hx_lanes add_sector_light(const lighter *work, square at, const hx_surfaces *surfaces,
                                    int32_t sample)
{
    const hx_face_lanes faces = hx_sector_faces_at(surfaces, sample);
    const hx_lanes sector = hx_load(&surfaces->sector[sample]);
    const hx_lanes present = (faces.face != HX_NO_SURFACE) & (sector != HX_NO_SECTOR);
    hx_lanes rows[2][4], own[4];
    hx_gather_four(work->cache->points, at.first, rows[0]);
    hx_gather_four(work->cache->points, at.first + at.side, rows[1]);
    hx_gather_four(work->lighting.space.world->map->areas->light.channel,
                   (sector & present) * (int32_t)(sizeof(hx_area) / sizeof(int32_t)), own);
    const hx_lanes open = 1024 - (interpolate(rows, at, 3, HX_SECTOR_POINT_BITS) >> 6);
    const hx_lanes share = share_by_facing(faces);
    HX_UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        const hx_lanes root = interpolate(rows, at, channel, HX_SECTOR_POINT_BITS) >> 2;
        const hx_lanes even = own[channel] + work->lighting.atmosphere->ambient.channel[channel];
        const hx_lanes light = ((root * root) >> 14) + ((even * share) >> 8);
        hx_store(&surfaces->light[channel][sample], ((light * open) >> 10) & present);
    }
    return open & present;
}

HX_INLINE void add_lantern(const lighter *work, const hx_surfaces *surfaces, int32_t sample,
                           hx_lanes open, bool in_sectors)
{
    const hx_lantern *lantern = &work->lighting.lantern;
    const hx_face_lanes faces =
        in_sectors ? hx_sector_faces_at(surfaces, sample) : hx_faces_at(surfaces, sample);
    hx_lanes position[3];
    hx_load_three(surfaces->position, sample, position);
    hx_lanes share = (hx_lantern_share(lantern, work->scale, position, faces) * open) >> 10;
    if (lantern->casts_shadows) {
        share &= hx_lantern_reaches(lantern, position, faces);
    }
    HX_UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        int32_t *light = &surfaces->light[channel][sample];
        hx_store(light, hx_load(light) +
                            ((share * lantern->power.channel[channel]) >> HX_LANTERN_SHARE_BITS));
    }
}

HX_INLINE void light_run(const lighter *restrict work, const hx_surfaces *restrict surfaces,
                         int32_t first, int32_t end, bool in_sectors)
{
    hx_light_cache_make_room(work->cache, end - first);
    const int32_t count = (end - first) / HX_LANES;
    square squares[HX_TILE_VECTORS];
    hx_lanes open[HX_TILE_VECTORS];
    for (int32_t i = 0; i < count; i++) {
        find_square(work, surfaces, first + i * HX_LANES, in_sectors, &squares[i]);
    }
    for (int32_t i = 0; i < count; i++) {
        find_patches(work->cache, &squares[i], 0);
    }
    for (square *at = squares; at < squares + count; at++) {
        if (hx_any(at->missed)) {
            find_patches(work->cache, at, 1);
        }
        if (hx_any(at->missed)) {
            at->first += find_slowly(work, at->wanted, at->missed);
        }
        if (hx_any((at->wanted.layer & HX_KEY_COARSE) != 0)) {
            hx_prefetch(work->cache->points, at->first);
        }
    }
    for (int32_t i = 0; i < count; i++) {
        open[i] = in_sectors ? add_sector_light(work, squares[i], surfaces, first + i * HX_LANES)
                             : add_world_light(work->cache->points, squares[i], surfaces,
                                               first + i * HX_LANES);
    }
    for (int32_t i = 0; i < count && work->lighting.lantern.power.r > 0; i++) {
        add_lantern(work, surfaces, first + i * HX_LANES, open[i], in_sectors);
    }
}

static void light_vectors(const lighter *restrict work, const hx_surfaces *restrict surfaces,
                          int32_t first, uint64_t vectors)
{
    while (vectors != 0) {
        const hx_run run = hx_take_run(&vectors);
        const int32_t from = first + run.from * HX_LANES, to = first + run.to * HX_LANES;
        if (work->lighting.space.world->map != NULL) {
            light_run(work, surfaces, from, to, true);
        } else {
            light_run(work, surfaces, from, to, false);
        }
    }
}

/* A mask of the samples that lie on one plane with those below them, and within half a step of the
 * lattice of them. They would get all but the same light. */
HX_INLINE hx_lanes shares_light(const lighter *work, const hx_surfaces *surfaces, int32_t upper,
                                int32_t lower)
{
    const hx_lanes identity = hx_load(&surfaces->identity[upper]);
    hx_lanes apart = {0};
    HX_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        apart |= hx_magnitude(hx_load(&surfaces->position[axis][upper]) -
                              hx_load(&surfaces->position[axis][lower]));
    }
    return (identity == hx_load(&surfaces->identity[lower])) & (identity != HX_NO_SURFACE) &
           (apart < work->half_lattice);
}

/* Lights one layer of a row of cells. The lower samples come first, and lend their light. */
static void light_cells(const lighter *work, const hx_samples *samples, int32_t layer,
                        int32_t upper, int32_t width)
{
    const hx_surfaces surfaces = *hx_layer_surfaces(samples, layer);
    const int32_t lower = upper + samples->stride;
    const uint64_t below = hx_vectors_with_surfaces(samples, layer, lower, width);
    light_vectors(work, &surfaces, lower, below);
    uint64_t unlit = hx_vectors_with_surfaces(samples, layer, upper, width);
    const uint64_t paired = unlit & below;
    hx_lanes shared[HX_TILE_VECTORS];
    for (uint64_t vectors = paired; vectors != 0; vectors &= vectors - 1) {
        const int i = __builtin_ctzll(vectors);
        shared[i] = shares_light(work, &surfaces, upper + i * HX_LANES, lower + i * HX_LANES);
        unlit ^= (uint64_t)!hx_any(~shared[i]) << i;
    }
    light_vectors(work, &surfaces, upper, unlit);
    for (uint64_t vectors = paired; vectors != 0; vectors &= vectors - 1) {
        const int i = __builtin_ctzll(vectors);
        HX_UNROLLED
        for (int channel = 0; channel < 3; channel++) {
            int32_t *light = &surfaces.light[channel][upper + i * HX_LANES];
            hx_store(light, hx_select(shared[i], hx_load(light + samples->stride), hx_load(light)));
        }
    }
}

void HX_FOR_CPU(hx_light_tile)(const hx_lighting *lighting, hx_light_cache *cache,
                               hx_samples *samples, hx_tile tile)
{
    const int patch_shift = lighting->space.world->map != NULL ? HX_SECTOR_PATCH_SHIFT - 1 : 0;
    const lighter work = {*lighting, hx_lantern_scale_of(lighting->unit_m), cache,
                          (HX_ONE / 2 << patch_shift) / (lighting->patch_side - 1)};
    for (int32_t y = tile.y; y < tile.y + tile.height; y += 2) {
        const int32_t upper = y * samples->stride + tile.x;
        const int32_t lower = upper + samples->stride;
        for (int32_t x = 0; x < tile.width; x += HX_LANES) {
            HX_UNROLLED
            for (int channel = 0; channel < 3; channel++) {
                hx_store(&samples->opaque.light[channel][upper + x], hx_splat(0));
                hx_store(&samples->opaque.light[channel][lower + x], hx_splat(0));
            }
        }
        const int32_t layer_count = hx_max(hx_most_layers(samples, upper, tile.width),
                                           hx_most_layers(samples, lower, tile.width));
        for (int32_t layer = HX_OPAQUE_LAYER; layer < layer_count; layer++) {
            light_cells(&work, samples, layer, upper, tile.width);
        }
    }
}
