/* Finding the cells that lie just beyond a silhouette. A cell counts by the farther of its samples,
 * so that a line through the middle of a half-covered cell runs exactly along the edge. */
#include "render/base/lanes.h"
#include "render/lines/lines.h"

#define LEAST_GAP_M HX_FIXED(1.5)
#define CLEAR_OF_PLANE_M HX_FIXED(0.3)
#define FARTHEST_LIP_M HX_FIXED(12.0)
#define HIGHEST_RISER_M HX_FIXED(1.0)

enum { BACKLIGHT = HX_FULL_LIGHT / 24 };

typedef struct finder {
    hx_lines *lines;
    const hx_stage *stage;
    hx_fixed least_gap, clear_of_plane, farthest_lip;
    int32_t highest_riser;
} finder;

static hx_vec3 position_of(const hx_surfaces *surfaces, int32_t sample)
{
    return (hx_vec3){{surfaces->position[0][sample], surfaces->position[1][sample],
                      surfaces->position[2][sample]}};
}

/* How far a point is in front of a sample's plane. */
static hx_fixed height_over(const hx_surfaces *surfaces, int32_t sample, hx_vec3 point)
{
    const int32_t face = surfaces->identity[sample] & HX_FACE_MASK;
    return (point.axis[face / 2] - surfaces->position[face / 2][sample]) * (face % 2 * 2 - 1);
}

/* Lines go round what was built, and not where something see-through lies over them. Raw rock has
 * so many short edges that theirs would come and go from frame to frame. */
static bool may_have_line(const finder *work, int32_t near, int32_t far)
{
    const hx_samples *samples = work->stage->samples;
    const hx_material *material =
        &work->stage->lighting->space.materials[samples->opaque.material[near]];
    return hx_material_is_built(material) && material->texture != HX_TEXTURE_ROUGH &&
           hx_samples_layer_material(samples, 0, near) == HX_AIR &&
           hx_samples_layer_material(samples, 0, far) == HX_AIR;
}

/* A jump in depth is also what a crease, or one plane, looks like when seen at a slant. */
static bool is_silhouette(const finder *work, int32_t near, int32_t far)
{
    const hx_surfaces *surfaces = &work->stage->samples->opaque;
    if (surfaces->identity[far] == surfaces->identity[near] || !may_have_line(work, near, far)) {
        return false;
    }
    if (surfaces->identity[far] == HX_NO_SURFACE) {
        return !work->stage->lighting->atmosphere->daylight;
    }
    const hx_vec3 near_point = position_of(surfaces, near);
    const hx_vec3 far_point = position_of(surfaces, far);
    if (height_over(surfaces, far, near_point) < work->clear_of_plane) {
        return false;
    }
    if (height_over(surfaces, near, far_point) < -work->clear_of_plane) {
        return true;
    }
    /* The near surface ends, unless it is still there halfway to the far one. */
    const int axis = (surfaces->identity[near] & HX_FACE_MASK) / 2;
    hx_vec3 halfway = hx_vec3_lerp(near_point, far_point, HX_ONE / 2);
    halfway.axis[axis] = near_point.axis[axis];
    return !hx_space_blocks(&work->stage->lighting->space, hx_vec3_floor(halfway), HX_BLOCKS_SIGHT);
}

/* Whether a wall is a step's riser: it ends just above a sample, and has a floor soon below. */
static bool is_riser(const finder *work, int32_t sample)
{
    const hx_samples *samples = work->stage->samples;
    const hx_space *space = &work->stage->lighting->space;
    const int32_t face = samples->opaque.identity[sample] & HX_FACE_MASK;
    const hx_ivec3 voxel = hx_vec3_floor(position_of(&samples->opaque, sample));
    hx_ivec3 floor = voxel;
    floor.axis[face / 2] += face % 2 * 2 - 1;
    floor.z -= work->highest_riser;
    return !hx_space_blocks(space, (hx_ivec3){{voxel.x, voxel.y, voxel.z + 1}}, HX_BLOCKS_SIGHT) &&
           hx_space_blocks(space, floor, HX_BLOCKS_SIGHT);
}

static bool is_lip(const finder *work, int32_t near, int32_t far)
{
    return may_have_line(work, near, far) &&
           ((work->stage->samples->opaque.identity[near] & HX_FACE_MASK) == HX_UP ||
            is_riser(work, near));
}

static int32_t farther_sample(const hx_samples *samples, int32_t upper)
{
    const hx_fixed *depth = samples->opaque.depth;
    return depth[upper + samples->stride] > depth[upper] ? upper + samples->stride : upper;
}

static void test_side(const finder *work, int32_t column, int32_t row, uint8_t side, int32_t offset)
{
    const hx_samples *samples = work->stage->samples;
    const int32_t upper = 2 * row * samples->stride + column;
    const int32_t near = farther_sample(samples, upper + offset);
    const int32_t far = farther_sample(samples, upper);
    if (is_silhouette(work, near, far)) {
        hx_edge_cell *cell = hx_lines_add(work->lines, column, row, near);
        /* A stair's lip is listed already, and is drawn in any light. */
        const bool on_lip = (cell->edges & HX_BELOW) != 0;
        cell->edges |= side;
        cell->backlit = !on_lip && samples->opaque.identity[far] != HX_NO_SURFACE &&
                        samples->opaque.light[1][far] > BACKLIGHT;
    }
}

/* Finds the edges of steps: a tread with a lower one beyond it, or the top of a riser. Either must
 * fill two cells, or a flight would be all lines. */
HX_INLINE void find_lips(const finder *work, const hx_samples *samples, int32_t column, int32_t row)
{
    const int32_t upper = 2 * row * samples->stride + column;
    const int32_t below = upper + 2 * samples->stride;
    const hx_lanes far = hx_load(&samples->opaque.identity[upper]);
    const hx_lanes near = hx_load(&samples->opaque.identity[below]);
    const hx_lanes drops =
        ((far & HX_FACE_MASK) == HX_UP) & ((near & HX_FACE_MASK) == HX_UP) & (near > far);
    const hx_lanes depth = hx_load(&samples->opaque.depth[below]);
    const hx_lanes rises =
        ((near & HX_FACE_MASK) < HX_DOWN) & (near != far) & ((far & HX_FACE_MASK) != HX_DOWN);
    const hx_lanes tall = hx_load(&samples->opaque.identity[below + 2 * samples->stride]) == near;
    for (unsigned lanes = hx_bits((drops | rises) & tall & (depth < work->farthest_lip));
         lanes != 0;) {
        const int lane = hx_take_lane(&lanes);
        if (is_lip(work, below + lane, upper + lane)) {
            hx_lines_add(work->lines, column + lane, row, below + lane)->edges |= HX_BELOW;
        }
    }
}

HX_INLINE hx_lanes cell_depths(const hx_samples *samples, int32_t upper)
{
    return hx_greater(hx_load(&samples->opaque.depth[upper]),
                      hx_load(&samples->opaque.depth[upper + samples->stride]));
}

void HX_FOR_CPU(hx_find_edges)(hx_lines *lines, const hx_stage *stage)
{
    const hx_scene *scene = stage->moment->scene;
    const hx_samples samples = *stage->samples;
    const finder work = {lines,
                         stage,
                         hx_scene_length_in_voxels(scene, LEAST_GAP_M),
                         hx_scene_length_in_voxels(scene, CLEAR_OF_PLANE_M),
                         hx_scene_length_in_voxels(scene, FARTHEST_LIP_M),
                         hx_scene_length_in_voxels(scene, HIGHEST_RISER_M) >> 16};
    for (int32_t row = 0; row < lines->rows; row++) {
        const int32_t offsets[4] = {-1, 1, row > 0 ? -2 * samples.stride : 0,
                                    row + 1 < lines->rows ? 2 * samples.stride : 0};
        for (int32_t column = 0; column < lines->columns; column += HX_LANES) {
            const int32_t upper = 2 * row * samples.stride + column;
            const hx_lanes depth = cell_depths(&samples, upper);
            const hx_lanes nearer_than = hx_lesser(depth - work.least_gap, depth - (depth >> 2));
            const hx_lanes columns = hx_count_from(column);
            const hx_lanes inside = columns < lines->columns;
            const hx_lanes has_neighbour[4] = {inside & (columns > 0), columns < lines->columns - 1,
                                               inside, inside};
            if (row + 2 < lines->rows) {
                find_lips(&work, &samples, column, row);
            }
            unsigned jumps[4];
            HX_UNROLLED
            for (int side = 0; side < 4; side++) {
                jumps[side] = hx_bits((cell_depths(&samples, upper + offsets[side]) < nearer_than) &
                                      has_neighbour[side]);
            }
            for (unsigned lanes = jumps[0] | jumps[1] | jumps[2] | jumps[3]; lanes != 0;) {
                const int lane = hx_take_lane(&lanes);
                for (int side = 0; side < 4; side++) {
                    if ((jumps[side] >> lane & 1) != 0) {
                        test_side(&work, column + lane, row, (uint8_t)(1 << side), offsets[side]);
                    }
                }
            }
        }
    }
}
