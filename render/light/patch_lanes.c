/* The light on one voxel face: ambient darkened in corners, the sun, and each light in reach. */
#include <string.h>

#include "render/color/srgb.h"
#include "render/light/falloff_lanes.h"
#include "render/light/lighting.h"

enum { PADDED_POINTS = 32, OPEN = 256, MOST_LIGHT = 8 * HX_BRIGHTEST_LIGHT };

/* Shadow rays start this far off the face and in from its edges, clear of neighbouring voxels. */
#define CLEARANCE (HX_ONE / 64)

typedef struct patch {
    const hx_lighting *lighting;
    hx_ivec3 voxel;
    hx_face face;
    bool coarse;
    int axes[3]; /* the two tangents, then the normal */
    int32_t sign, side, count;
    hx_vec3 corner;
    const int32_t *across, *along; /* each point's place on the face, from 0 to 256 */
    int32_t light[3][PADDED_POINTS];
    int32_t enclosure[PADDED_POINTS]; /* from 0 in the open to 3 */
} patch;

static const int32_t lattices[3][2][PADDED_POINTS] = {
    {{0, 256, 0, 256}, {0, 0, 256, 256}},
    {{0, 128, 256, 0, 128, 256, 0, 128, 256}, {0, 0, 0, 128, 128, 128, 256, 256, 256}},
    {{0,   64,  128, 192, 256, 0,   64,  128, 192, 256, 0,   64, 128,
      192, 256, 0,   64,  128, 192, 256, 0,   64,  128, 192, 256},
     {0,   0,   0,   0,   0,   64,  64,  64,  64,  64,  128, 128, 128,
      128, 128, 192, 192, 192, 192, 192, 256, 256, 256, 256, 256}},
};

/* From the face's own axes to the world's. It stores no single part, as a vector that has just had
 * one changed is slow to read whole. */
HX_INLINE hx_ivec3 off_face(const patch *face, int32_t across, int32_t along, int32_t out)
{
    const int normal = face->axes[2];
    out *= face->sign;
    return (hx_ivec3){{normal == 0 ? out : across,
                       normal == 0   ? across
                       : normal == 1 ? out
                                     : along,
                       normal == 2 ? out : along}};
}

HX_INLINE hx_ivec3 voxel_before(const patch *face, int32_t across, int32_t along)
{
    const hx_ivec3 step = off_face(face, across, along, 1);
    return (hx_ivec3){{face->voxel.x + step.x, face->voxel.y + step.y, face->voxel.z + step.z}};
}

/* `amount` is out of 256. */
HX_INLINE void add_light(patch *face, int32_t first, hx_linear power, hx_lanes amount)
{
    HX_UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        int32_t *light = &face->light[channel][first];
        const hx_lanes sum = hx_load(light) + ((amount * power.channel[channel]) >> 8);
        hx_store(light, hx_at_most(sum, MOST_LIGHT));
    }
}

/* How open each point is, out of OPEN, given which of the eight voxels round the one before the
 * face stand in its light. Neighbouring faces agree along their shared edge. */
HX_INLINE hx_lanes openness(int32_t blocked[3][3], hx_lanes across, hx_lanes along)
{
    const hx_lanes near_across[2] = {((256 - across) * (256 - across)) >> 8,
                                     (across * across) >> 8};
    const hx_lanes near_along[2] = {((256 - along) * (256 - along)) >> 8, (along * along) >> 8};
    hx_lanes walls[2] = {{0}, {0}};
    hx_lanes posts = {0};
    HX_UNROLLED
    for (int i = 0; i < 2; i++) {
        walls[0] += near_across[i] & blocked[1][i + i];
        walls[1] += near_along[i] & blocked[i + i][1];
        HX_UNROLLED
        for (int j = 0; j < 2; j++) {
            const int32_t alone = blocked[j + j][i + i] & ~blocked[1][i + i] & ~blocked[j + j][1];
            posts += ((near_across[i] * near_along[j]) >> 8) & alone;
        }
    }
    return ((OPEN - (((walls[0] + posts) * 112) >> 8)) * (OPEN - ((walls[1] * 112) >> 8))) >> 8;
}

static void darken_corners(patch *face)
{
    int32_t blocked[3][3] = {{0}};
    int32_t any = 0;
    for (int i = 0; i < 9; i++) {
        if (i != 4) {
            blocked[i / 3][i % 3] = -(int32_t)hx_space_blocks(
                &face->lighting->space, voxel_before(face, i % 3 - 1, i / 3 - 1), HX_BLOCKS_LIGHT);
            any |= blocked[i / 3][i % 3];
        }
    }
    for (int32_t first = 0; first < face->count && any != 0; first += HX_LANES) {
        const hx_lanes open =
            openness(blocked, hx_load(face->across + first), hx_load(face->along + first));
        hx_store(face->enclosure + first, hx_at_most((OPEN + 32 - open) >> 6, 3));
        for (int channel = 0; channel < 3; channel++) {
            int32_t *light = &face->light[channel][first];
            hx_store(light, (hx_load(light) * open) >> 8);
        }
    }
}

/* `light` is NULL for the sun. */
static bool spot_is_lit(const patch *face, int32_t across, int32_t along,
                        const hx_source_light *light)
{
    const hx_lighting *lighting = face->lighting;
    const hx_ivec3 step = off_face(face, hx_clamp(across << 8, CLEARANCE, HX_ONE - CLEARANCE),
                                   hx_clamp(along << 8, CLEARANCE, HX_ONE - CLEARANCE), CLEARANCE);
    const hx_vec3 from = hx_vec3_add(face->corner, (hx_vec3){{step.x, step.y, step.z}});
    if (light != NULL) {
        return hx_space_connects(&lighting->space, from, light->at, HX_BLOCKS_LIGHT);
    }
    const hx_ray ray = {from, lighting->atmosphere->to_sun};
    return hx_space_escapes(&lighting->space, ray, HX_BLOCKS_LIGHT);
}

static bool point_is_lit(const patch *face, int32_t point, const hx_source_light *light)
{
    return spot_is_lit(face, face->across[point], face->along[point], light);
}

/* A bit for each point that the light reaches. A voxel's shadow is no smaller than a face, so only
 * points between two that disagree are tested; an edge looks only at its own ends, so that faces
 * which share it agree. */
static uint32_t lit_points(const patch *face, const hx_source_light *light)
{
    if (face->coarse) {
        return spot_is_lit(face, 128, 128, light) ? UINT32_MAX : 0;
    }
    const int32_t side = face->side;
    const int32_t last = side - 1;
    const int32_t corners[4] = {0, last, last * side, last * side + last};
    uint32_t lit = 0;
    for (int i = 0; i < 4; i++) {
        lit |= (uint32_t)point_is_lit(face, corners[i], light) << corners[i];
    }
    if (lit == 0 || __builtin_popcount(lit) == 4) {
        return lit == 0 ? 0 : UINT32_MAX;
    }
    for (int32_t point = 1; point < face->count - 1; point++) {
        const int32_t across = point % side;
        const bool on_row = point < side || point >= last * side;
        const bool on_column = across == 0 || across == last;
        const uint32_t start = lit >> (on_row ? point - across : across) & 1;
        const uint32_t end = lit >> (on_row ? point - across + last : across + last * side) & 1;
        if (on_row != on_column && start == end) {
            lit |= start << point;
        } else if (!(on_row && on_column)) {
            lit |= (uint32_t)point_is_lit(face, point, light) << point;
        }
    }
    return lit;
}

HX_INLINE hx_lanes mask_of(uint32_t bits, int32_t first)
{
    static const int32_t lane_bits[] = {1, 2, 4, 8, 16, 32, 64, 128};
    return (hx_load(lane_bits) & (int32_t)(bits >> first & 255)) != 0;
}

static void add_sun(patch *face)
{
    const hx_atmosphere *air = face->lighting->atmosphere;
    const hx_fixed facing = air->to_sun.axis[face->axes[2]] * face->sign;
    const uint32_t lit = facing > 0 && air->sun.r > 0 ? lit_points(face, NULL) : 0;
    for (int32_t first = 0; first < face->count && lit != 0; first += HX_LANES) {
        add_light(face, first, air->sun, mask_of(lit, first) & (facing >> 8));
    }
}

/* A mask of the points that a light could still brighten. Among thousands of lights, few are. */
HX_INLINE hx_lanes has_room(const patch *face, int32_t first, hx_linear power)
{
    hx_lanes room = {0};
    HX_UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        room |= (hx_load(&face->light[channel][first]) < MOST_LIGHT) & power.channel[channel];
    }
    return (room != 0) & (hx_count_from(first) < face->count);
}

static void add_source(patch *face, const hx_source_light *light)
{
    const hx_vec3 offset = hx_vec3_subtract(face->corner, light->at);
    const hx_fixed height = -offset.axis[face->axes[2]] * face->sign;
    if (height <= 0) {
        return;
    }
    /* A voxel in 1024ths of the reach, times 256. */
    const int32_t voxel_size = (int32_t)(((int64_t)1 << 34) / light->reach);
    const int32_t across = hx_mul(offset.axis[face->axes[0]], voxel_size);
    const int32_t along = hx_mul(offset.axis[face->axes[1]], voxel_size);
    int32_t amounts[PADDED_POINTS];
    bool reaches = false;
    for (int32_t first = 0; first < face->count; first += HX_LANES) {
        const hx_lanes wanting = has_room(face, first, light->power);
        if (!hx_any(wanting)) {
            hx_store(amounts + first, hx_splat(0));
            continue;
        }
        const hx_lanes x = (across + ((hx_load(face->across + first) * voxel_size) >> 8)) >> 8;
        const hx_lanes y = (along + ((hx_load(face->along + first) * voxel_size) >> 8)) >> 8;
        const hx_lanes amount = hx_falloff(hx_within(x, -1024, 1024), hx_within(y, -1024, 1024),
                                           hx_mul(height, voxel_size) >> 8);
        hx_store(amounts + first, amount);
        reaches |= hx_any((amount > 0) & wanting);
    }
    const uint32_t lit = reaches ? lit_points(face, light) : 0;
    for (int32_t first = 0; first < face->count && lit != 0; first += HX_LANES) {
        add_light(face, first, light->power, hx_load(amounts + first) & mask_of(lit, first));
    }
}

static bool may_reach(const patch *face, const hx_source_light *light)
{
    return hx_source_light_nears(light, hx_voxel_centre(face->voxel), HX_ONE / 2);
}

static bool is_full(const patch *face)
{
    int32_t first = 0;
    while (first < face->count && !hx_any(has_room(face, first, (hx_linear){{1, 1, 1}}))) {
        first += HX_LANES;
    }
    return first >= face->count;
}

static void add_sources(patch *face, const hx_still_lights *lights)
{
    uint32_t index = 0;
    for (hx_search search = hx_lights_near(lights, hx_box_of_voxel(face->voxel));
         hx_search_next(&search, &index);) {
        if (may_reach(face, &lights->all.items[index])) {
            add_source(face, &lights->all.items[index]);
            if (is_full(face)) {
                return;
            }
        }
    }
}

static void add_ambient(patch *face)
{
    /* Out of 256. Sides differ, so that a corner shows even where no light falls. */
    static const int32_t by_face[] = {184, 168, 240, 208, 176, 256};
    for (int32_t first = 0; first < face->count; first += HX_LANES) {
        add_light(face, first, face->lighting->atmosphere->ambient, hx_splat(by_face[face->face]));
    }
}

/* Each corner takes the mean of the open voxels that meet at it. False if the game gave no light.
 */
static bool add_given_light(patch *face)
{
    const hx_world *given = face->lighting->given_light;
    if (given == NULL || hx_world_at(given, voxel_before(face, 0, 0)) == 0) {
        return false;
    }
    hx_lanes corners[4];
    for (int corner = 0; corner < 4; corner++) {
        int32_t sum = 0;
        int32_t count = 0;
        for (int i = 0; i < 4; i++) {
            const hx_ivec3 voxel =
                voxel_before(face, corner % 2 + i % 2 - 1, corner / 2 + i / 2 - 1);
            const int32_t level = hx_world_at(given, voxel) - 1;
            if (level >= 0 && !hx_space_blocks(&face->lighting->space, voxel, HX_BLOCKS_LIGHT)) {
                sum += level * level;
                count++;
            }
        }
        corners[corner] = hx_splat(sum * HX_FULL_LIGHT /
                                   (hx_max(count, 1) * HX_MAX_LIGHT_LEVEL * HX_MAX_LIGHT_LEVEL));
    }
    for (int32_t first = 0; first < face->count; first += HX_LANES) {
        const hx_lanes across = hx_load(face->across + first);
        add_light(face, first, HX_GIVEN_LIGHT_COLOR,
                  hx_blend(hx_blend(corners[0], corners[1], across),
                           hx_blend(corners[2], corners[3], across), hx_load(face->along + first)));
    }
    return true;
}

static void add_still_light(patch *face)
{
    add_ambient(face);
    add_sun(face);
    add_sources(face, &face->lighting->sources->listed);
    add_sources(face, &face->lighting->sources->glowing);
}

/* Sums are the same in any order, so keeping part of one changes no picture. */
static void add_computed_light(patch *face, hx_light_cache *cache, const hx_patch_slot *slot)
{
    const hx_source_lights moving = face->lighting->sources->moving;
    size_t first = 0;
    while (first < moving.count && !may_reach(face, &moving.items[first])) {
        first++;
    }
    if (first == moving.count) {
        add_still_light(face);
        return;
    }
    hx_patch_slot *still =
        hx_light_cache_slot(cache, slot->column, slot->layer | HX_KEY_STILL_SUM, 3 * face->count);
    const bool known = (still->layer & HX_KEY_STALE) == 0;
    if (!known) {
        add_still_light(face);
        still->layer &= ~HX_KEY_STALE;
    }
    for (int channel = 0; channel < 3; channel++) {
        int32_t *kept = cache->points + still->first_point + channel * face->count;
        memcpy(known ? face->light[channel] : kept, known ? kept : face->light[channel],
               (size_t)face->count * sizeof *kept);
    }
    for (size_t i = first; i < moving.count; i++) {
        if (may_reach(face, &moving.items[i])) {
            add_source(face, &moving.items[i]);
        }
    }
}

void HX_FOR_CPU(hx_light_patch)(const hx_lighting *lighting, hx_light_cache *cache,
                                const hx_patch_slot *slot)
{
    const hx_ivec3 voxel = hx_patch_voxel(slot);
    const hx_face face = (hx_face)(slot->layer & HX_FACE_MASK);

    const int normal = (int)face / 2;
    const int32_t side = hx_side_of_patch(lighting, slot->layer);
    patch work = {.lighting = lighting,
                  .voxel = voxel,
                  .face = face,
                  .coarse = (slot->layer & HX_KEY_COARSE) != 0,
                  .axes = {hx_first_tangent(normal), hx_second_tangent(normal), normal},
                  .sign = (int32_t)face % 2 * 2 - 1,
                  .side = side,
                  .count = side * side,
                  .corner = {{voxel.x * HX_ONE, voxel.y * HX_ONE, voxel.z * HX_ONE}},
                  .across = lattices[(side - 1) / 2][0],
                  .along = lattices[(side - 1) / 2][1]};
    work.corner.axis[normal] += work.sign > 0 ? HX_ONE : 0;
    if (!add_given_light(&work)) {
        add_computed_light(&work, cache, slot);
    }
    darken_corners(&work);
    int32_t packed[PADDED_POINTS];
    for (int32_t first = 0; first < work.count; first += HX_LANES) {
        const hx_lanes red = hx_load(&work.light[0][first]);
        const hx_lanes green = hx_load(&work.light[1][first]);
        const hx_lanes blue = hx_load(&work.light[2][first]);
        /* Too much light is scaled down as a whole, which keeps its hue. */
        const hx_lanes excess =
            hx_at_least(hx_greater(hx_greater(red, green), blue), HX_BRIGHTEST_LIGHT);
        const hx_lanes kept = hx_quotient(hx_splat(HX_BRIGHTEST_LIGHT << 10), excess);
        const hx_lanes enclosure = hx_multiply_add(hx_splat(0), hx_load(work.enclosure + first),
                                                   hx_splat(1 << 3 * HX_POINT_BITS));
        hx_store(packed + first, hx_root((red * kept) >> 4) |
                                     hx_root((green * kept) >> 4) << HX_POINT_BITS |
                                     hx_root((blue * kept) >> 4) << 2 * HX_POINT_BITS | enclosure);
    }
    memcpy(cache->points + slot->first_point, packed, (size_t)work.count * sizeof *packed);
}
