/* Glowing voxels as lights: one for each cell of a coarse lattice that holds any. */
#include "render/color/srgb.h"
#include "render/light/sources.h"

#define CELL_SIDE_M HX_FIXED(2.0)
/* Past this many lights the lattice is made coarser, which bounds the cost of a lava sea. */
enum { MOST_GLOWING_LIGHTS = 2048 };
enum { SIDES = 6, MOST_PRECEDENTS = 32 };

typedef struct cluster {
    int64_t sum[3], color[3], level_squares, count;
    hx_ivec3 nearest; /* the open voxel beside the cluster that is nearest its middle */
    int64_t nearest_distance;
} cluster;

static hx_ivec3 neighbour(hx_ivec3 place, int side)
{
    place.axis[side / 2] += side % 2 * 2 - 1;
    return place;
}

static bool find_open_side(const hx_space *space, hx_ivec3 voxel, hx_ivec3 *open)
{
    for (int side = SIDES - 1; side >= 0; side--) {
        *open = neighbour(voxel, side);
        if (!hx_space_blocks(space, *open, HX_BLOCKS_LIGHT)) {
            return true;
        }
    }
    return false;
}

static void count_voxel(cluster *found, const hx_material *material, hx_ivec3 open)
{
    for (int i = 0; i < 3; i++) {
        found->sum[i] += open.axis[i];
        found->color[i] += material->reflectance.channel[i];
    }
    found->level_squares += (int64_t)material->glow * material->glow;
    found->count++;
}

static void try_as_middle(cluster *found, hx_ivec3 open)
{
    int64_t distance = 0;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t offset = open.axis[axis] * found->count - found->sum[axis];
        distance += offset * offset;
    }
    if (distance < found->nearest_distance) {
        found->nearest_distance = distance;
        found->nearest = open;
    }
}

/* `cell` is within the chunk whose lowest voxel is `corner`. The second pass finds the middle. */
static cluster gather(const hx_space *space, const hx_chunk_mask *glowing, hx_ivec3 corner,
                      hx_box cell)
{
    cluster found = {.nearest_distance = INT64_MAX};
    const uint32_t span = hx_chunk_span(cell.from.x, cell.to.x);
    cell.to.x = cell.from.x + 1;
    for (int pass = 0; pass < (found.count > 0 ? 2 : 1); pass++) {
        hx_ivec3 row = cell.from;
        do {
            for (uint32_t bits = glowing->rows[row.z * HX_CHUNK_SIDE + row.y] & span; bits != 0;
                 bits &= bits - 1) {
                const hx_ivec3 voxel = {
                    {corner.x + __builtin_ctz(bits), corner.y + row.y, corner.z + row.z}};
                hx_ivec3 open;
                if (!find_open_side(space, voxel, &open)) {
                    continue;
                }
                if (pass == 0) {
                    count_voxel(&found, &space->materials[hx_world_at(space->world, voxel)], open);
                } else {
                    try_as_middle(&found, open);
                }
            }
        } while (hx_box_next(cell, &row));
    }
    return found;
}

/* A square metre of a material lights as its level does; less or more changes that gently. */
static hx_source_light light_of(const hx_scene *scene, const cluster *found)
{
    const hx_fixed unit = scene->shape.unit_m;
    const int64_t area = hx_clamp_wide((found->count * unit * unit) >> 16, HX_ONE / 256, HX_ONE);
    const int64_t strength = hx_sqrt((uint64_t)area << 16);
    const int32_t level =
        (int32_t)hx_sqrt((uint64_t)(found->level_squares / found->count * strength) >> 16);
    hx_vec3 at;
    hx_linear color;
    for (int i = 0; i < 3; i++) {
        at.axis[i] = found->nearest.axis[i] * HX_ONE + HX_ONE / 2;
        color.channel[i] = (hx_fixed)(found->color[i] / found->count);
    }
    hx_source_light light = hx_source_light_of(scene, at, level, color);
    /* These come in crowds, so each is fainter and shorter than a torch. */
    light.power = hx_linear_scale(light.power, HX_ONE / 2);
    light.reach = hx_max(light.reach / 2, 2 * HX_ONE);
    return light;
}

/* A chunk's size, its voxels, and those of its neighbours in the order of hx_face. */
typedef struct setting {
    hx_ivec3 size;
    const hx_chunk *voxels, *beside[SIDES]; /* a neighbour that is left to the pager is NULL */
    bool is_paged;                          /* so that addresses do not tell chunks apart */
} setting;

/* The lights that were found in one setting. They hold for any other like it, and the inside of a
 * large box has only a few. */
typedef struct precedent {
    setting where;
    hx_ivec3 corner;
    size_t first, end;
} precedent;

typedef struct survey {
    const hx_allocator *allocator;
    const hx_scene *scene;
    const hx_space *space;
    hx_source_lights *lights;
    uint64_t paged_glow; /* the bits of the materials that glow, and that the pager may have */
    int32_t side;
    precedent precedents[MOST_PRECEDENTS];
    size_t precedents_set;
} survey;

static setting setting_of(const hx_world *world, hx_ivec3 chunk)
{
    setting where = {.size = hx_box_size(hx_world_chunk_box(world, chunk)),
                     .voxels = hx_world_chunk(world, hx_world_slot(world, chunk))};
    where.is_paged = world->slots[hx_world_slot(world, chunk)] == NULL;
    for (int side = 0; side < SIDES; side++) {
        const hx_ivec3 next = neighbour(chunk, side);
        const bool inside = hx_box_holds((hx_box){.to = world->chunk_counts}, next);
        where.beside[side] = world->slots[inside ? hx_world_slot(world, next) : world->slot_count];
        where.is_paged |= where.beside[side] == NULL;
    }
    return where;
}

static const precedent *find_precedent(const survey *work, const setting *where)
{
    for (size_t i = 0; !where->is_paged && i < MOST_PRECEDENTS && i < work->precedents_set; i++) {
        const setting *other = &work->precedents[i].where;
        bool same = other->voxels == where->voxels &&
                    memcmp(other->size.axis, where->size.axis, sizeof where->size.axis) == 0;
        for (int side = 0; side < SIDES && same; side++) {
            same = other->beside[side] == where->beside[side];
        }
        if (same) {
            return &work->precedents[i];
        }
    }
    return NULL;
}

static bool follow_precedent(survey *work, const precedent *earlier, hx_ivec3 corner)
{
    for (size_t i = earlier->first; i < earlier->end; i++) {
        hx_source_light light = work->lights->items[i];
        for (int axis = 0; axis < 3; axis++) {
            light.at.axis[axis] += (corner.axis[axis] - earlier->corner.axis[axis]) * HX_ONE;
        }
        if (!HX_PUSH(work->allocator, *work->lights, light)) {
            return false;
        }
    }
    return true;
}

/* Unmarks, a row at a time, most of the voxels that have no open side. */
static void drop_buried(const hx_space *space, hx_ivec3 chunk, const setting *where,
                        hx_chunk_mask *glowing)
{
    enum { LAST = HX_CHUNK_SIDE - 1 };
    bool blocks[HX_CHUNK_PALETTE] = {false};
    for (int32_t entry = 0; entry < where->voxels->palette_count; entry++) {
        blocks[entry] =
            hx_space_material_blocks(space, where->voxels->palette[entry], HX_BLOCKS_LIGHT);
    }
    hx_chunk_mask solid;
    hx_world_select(space->world, chunk, blocks, &solid);
    uint32_t sealed[SIDES];
    for (int side = 0; side < SIDES; side++) {
        const hx_chunk *next = where->beside[side];
        sealed[side] = next != NULL && hx_chunk_is_uniform(next) &&
                               hx_space_material_blocks(space, next->palette[0], HX_BLOCKS_LIGHT)
                           ? UINT32_MAX
                           : 0;
    }
    for (int32_t row = 0; row < HX_CHUNK_ROWS; row++) {
        const int32_t y = row % HX_CHUNK_SIDE, z = row / HX_CHUNK_SIDE;
        const uint32_t *here = &solid.rows[row];
        glowing->rows[row] &=
            ~((*here << 1 | sealed[0] >> LAST) & (*here >> 1 | sealed[1] << LAST) &
              (y > 0 ? here[-1] : sealed[2]) & (y < LAST ? here[1] : sealed[3]) &
              (z > 0 ? here[-HX_CHUNK_SIDE] : sealed[4]) &
              (z < LAST ? here[HX_CHUNK_SIDE] : sealed[5]));
    }
}

static bool add_cells(survey *work, const hx_chunk_mask *glowing, hx_ivec3 corner)
{
    const int32_t side = work->side;
    const int32_t across = HX_CHUNK_SIDE / side;
    const hx_box cells = {.to = {{across, across, across}}};
    hx_ivec3 cell = cells.from;
    do {
        const hx_ivec3 from = {{cell.x * side, cell.y * side, cell.z * side}};
        const hx_box box = {from, {{from.x + side, from.y + side, from.z + side}}};
        const cluster found = gather(work->space, glowing, corner, box);
        if (found.count > 0 &&
            !HX_PUSH(work->allocator, *work->lights, light_of(work->scene, &found))) {
            return false;
        }
    } while (hx_box_next(cells, &cell));
    return true;
}

static bool add_chunk(survey *work, hx_ivec3 chunk)
{
    const hx_space *space = work->space;
    const hx_chunk *voxels = hx_world_chunk(space->world, hx_world_slot(space->world, chunk));
    bool glows[HX_CHUNK_PALETTE] = {false};
    bool any = false;
    for (int32_t entry = 0; entry < voxels->palette_count; entry++) {
        glows[entry] = space->materials[voxels->palette[entry]].glow > 0;
        any |= glows[entry];
    }
    if (!any) {
        return true;
    }
    const setting where = setting_of(space->world, chunk);
    const hx_ivec3 corner = hx_world_chunk_box(space->world, chunk).from;
    const precedent *earlier = find_precedent(work, &where);
    if (earlier != NULL) {
        return follow_precedent(work, earlier, corner);
    }
    hx_chunk_mask glowing;
    hx_world_select(space->world, chunk, glows, &glowing);
    drop_buried(space, chunk, &where, &glowing);
    const size_t first = work->lights->count;
    const bool added = add_cells(work, &glowing, corner);
    work->precedents[work->precedents_set++ % MOST_PRECEDENTS] =
        (precedent){where, corner, first, work->lights->count};
    return added;
}

/* Loads only a chunk that may glow, and lets go of it and its neighbours afterwards. */
static bool add_paged_chunk(survey *work, hx_ivec3 chunk)
{
    const hx_world *world = work->space->world;
    const size_t slot = hx_world_slot(world, chunk);
    if (world->slots[slot] == NULL &&
        (work->paged_glow == 0 ||
         (hx_lease_materials(world->lease, slot) & work->paged_glow) == 0)) {
        return true;
    }
    const bool added = add_chunk(work, chunk);
    hx_lease_let_go(world->lease);
    return added;
}

static uint64_t paged_glow_of(const hx_scene *scene, const hx_lease *lease)
{
    uint64_t bits = 0;
    for (size_t i = 0; lease != NULL && i < scene->materials.count; i++) {
        if (scene->materials.items[i].glow > 0 && hx_lease_offers(lease, (hx_material_id)i)) {
            bits |= hx_material_bit(i);
        }
    }
    return bits;
}

/* A cell that is wider than a chunk has the light of its first chunk that gives one. */
static bool add_group(survey *work, hx_ivec3 group, int32_t span)
{
    hx_box chunks;
    for (int axis = 0; axis < 3; axis++) {
        chunks.from.axis[axis] = group.axis[axis] * span;
        chunks.to.axis[axis] =
            hx_min(chunks.from.axis[axis] + span, work->space->world->chunk_counts.axis[axis]);
    }
    const size_t before = work->lights->count;
    hx_ivec3 chunk = chunks.from;
    do {
        if (!(work->space->world->lease != NULL ? add_paged_chunk(work, chunk)
                                                : add_chunk(work, chunk))) {
            return false;
        }
    } while (work->lights->count == before && hx_box_next(chunks, &chunk));
    return true;
}

bool hx_find_glow(hx_sources *sources, const hx_scene *scene, const hx_space *space)
{
    hx_source_lights *lights = &sources->glowing.all;
    int32_t side = 1;
    while (side * scene->shape.unit_m < CELL_SIDE_M) {
        side *= 2;
    }
    for (;; side *= 2) {
        sources->glow_side = side;
        lights->count = 0;
        survey work = {sources->allocator,
                       scene,
                       space,
                       lights,
                       paged_glow_of(scene, space->world->lease),
                       .side = hx_min(side, HX_CHUNK_SIDE)};
        const int32_t span = side / work.side;
        hx_box groups = {0};
        for (int axis = 0; axis < 3; axis++) {
            groups.to.axis[axis] = (space->world->chunk_counts.axis[axis] + span - 1) / span;
        }
        hx_ivec3 group = groups.from;
        bool more = !hx_box_is_empty(groups);
        for (; more && lights->count <= MOST_GLOWING_LIGHTS; more = hx_box_next(groups, &group)) {
            if (!add_group(&work, group, span)) {
                return false;
            }
        }
        if (!more) {
            return true;
        }
    }
}
