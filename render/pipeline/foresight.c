/* The last view's chunks are moved and turned as the camera has been, to guess at a later view's.
 */
#include "render/pipeline/foresight.h"

enum { DOUBLINGS = 2, FRAMES_AHEAD = 1 << DOUBLINGS };

typedef struct motion {
    hx_ivec3 pivot, shift; /* voxels */
    hx_fixed cos, sin;
} motion;

/* However slow the camera is, it is taken to go a chunk's length. */
static hx_ivec3 shift_of(hx_vec3 step)
{
    const int64_t longest = hx_max(hx_max(hx_abs(step.x), hx_abs(step.y)), hx_abs(step.z));
    const int64_t length = hx_max((int32_t)(longest * FRAMES_AHEAD >> 16), HX_CHUNK_SIDE);
    hx_ivec3 shift = {0};
    for (int axis = 0; axis < 3 && longest > 0; axis++) {
        shift.axis[axis] = (int32_t)(step.axis[axis] * length / longest);
    }
    return shift;
}

static motion extrapolate(const hx_foresight *before, const hx_placement *last)
{
    const hx_vec3 from = before->right, to = last->gaze.right;
    motion ahead = {hx_vec3_floor(last->eye), shift_of(hx_vec3_subtract(last->eye, before->eye)),
                    hx_mul(from.x, to.x) + hx_mul(from.y, to.y),
                    hx_mul(from.x, to.y) - hx_mul(from.y, to.x)};
    for (int i = 0; i < DOUBLINGS; i++) {
        const hx_fixed cos = hx_mul(ahead.cos, ahead.cos) - hx_mul(ahead.sin, ahead.sin);
        ahead.sin = 2 * hx_mul(ahead.sin, ahead.cos);
        ahead.cos = cos;
    }
    return ahead;
}

/* Where a chunk's middle goes. */
static hx_ivec3 carry(const motion *ahead, hx_box chunk)
{
    const int32_t x = (chunk.from.x + chunk.to.x) / 2 - ahead->pivot.x;
    const int32_t y = (chunk.from.y + chunk.to.y) / 2 - ahead->pivot.y;
    return (hx_ivec3){
        {ahead->pivot.x + ahead->shift.x + hx_mul(x, ahead->cos) - hx_mul(y, ahead->sin),
         ahead->pivot.y + ahead->shift.y + hx_mul(x, ahead->sin) + hx_mul(y, ahead->cos),
         (chunk.from.z + chunk.to.z) / 2 + ahead->shift.z}};
}

static void fetch(const hx_world *world, const motion *ahead)
{
    size_t count = 0;
    const uint32_t *pages = hx_lease_pages(world->lease, &count);
    int32_t budget = HX_BLOCKS_AHEAD;
    for (size_t i = 0; i < count && budget > 0; i++) {
        const size_t slot = pages[i] % world->slot_count;
        const hx_ivec3 voxel = carry(ahead, hx_world_chunk_box(world, hx_world_place(world, slot)));
        const hx_box chunks = hx_world_chunks_touching(world, hx_box_of_voxel(voxel));
        if (!hx_box_is_empty(chunks)) {
            budget -=
                hx_lease_foresee(world->lease, pages[i] - slot + hx_world_slot(world, chunks.from));
        }
    }
}

void hx_foresee(hx_foresight *foresight, const hx_world *world, const hx_placement *last)
{
    if (world == NULL || world->lease == NULL || last->framed) {
        foresight->has_shot = false;
        return;
    }
    if (foresight->has_shot) {
        const motion ahead = extrapolate(foresight, last);
        fetch(world, &ahead);
    }
    *foresight = (hx_foresight){last->eye, last->gaze.right, true};
}
