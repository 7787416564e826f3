#include "render/camera/framing.h"

#include "render/base/error.h"

#define FILLED_SHARE HX_FIXED(0.94)
#define WIDEST_SPREAD HX_FIXED(0.767)

/* The search for a vantage looks at no more columns than this along each side. */
enum { VANTAGE_COLUMNS = 128 };

hx_status hx_outline_trace(hx_outline *outline, const hx_allocator *allocator,
                           const hx_world *world, hx_error *err)
{
    if (outline->traced) {
        return HX_OK;
    }
    outline->boxes.count = 0;
    const hx_box chunks = {.to = world->chunk_counts};
    hx_ivec3 chunk = chunks.from;
    int64_t voxels = 0;
    for (bool more = !hx_box_is_empty(chunks); more; more = hx_box_next(chunks, &chunk)) {
        const hx_box box = hx_world_solid_box(world, chunk, &voxels);
        if (!hx_box_is_empty(box) && !HX_PUSH(allocator, outline->boxes, box)) {
            return hx_fail_memory(err);
        }
        outline->whole = hx_box_join(outline->whole, box);
    }
    outline->traced = true;
    return HX_OK;
}

/* How far the outline reaches from its centre along a direction. */
static hx_fixed support(const hx_outline *outline, hx_vec3 direction)
{
    const hx_vec3 centre = hx_box_middle(outline->whole);
    int64_t farthest = outline->boxes.count > 0 ? INT64_MIN : HX_ONE;
    for (size_t i = 0; i < outline->boxes.count; i++) {
        const hx_box *box = &outline->boxes.items[i];
        hx_vec3 corner;
        for (int axis = 0; axis < 3; axis++) {
            corner.axis[axis] =
                (direction.axis[axis] < 0 ? box->from : box->to).axis[axis] * HX_ONE;
        }
        const int64_t reach = hx_vec3_dot(hx_vec3_subtract(corner, centre), direction);
        farthest = reach > farthest ? reach : farthest;
    }
    return (hx_fixed)farthest;
}

/* Pushes the two sides of the view's wedge, along one screen axis, up against the outline. Returns
 * how far behind the centre they meet, and sets how far `aside`. */
static hx_fixed close_wedge(const hx_outline *outline, hx_vec3 axis, hx_vec3 forward,
                            hx_fixed spread, hx_fixed *aside)
{
    const hx_fixed slope = hx_max(hx_mul(spread, FILLED_SHARE), 1);
    const hx_vec3 lean = hx_vec3_scale(forward, -slope);
    const hx_fixed high = support(outline, hx_vec3_add(lean, axis));
    const hx_fixed low = support(outline, hx_vec3_subtract(lean, axis));
    *aside = (high - low) / 2;
    return hx_min(hx_div((high + low) / 2, slope), 4 * HX_MAX_REACH * HX_ONE);
}

hx_view hx_frame_whole(const hx_outline *outline, hx_film film, hx_basis basis, hx_fixed spread,
                       hx_fixed *near)
{
    const hx_fixed behind = support(outline, basis.forward);
    const hx_fixed before = support(outline, hx_vec3_scale(basis.forward, -HX_ONE));
    const hx_fixed widest =
        hx_max(spread, hx_min(WIDEST_SPREAD, hx_lens_spread(film, HX_DEGREES(HX_MAX_FOV_DEGREES))));
    hx_fixed right = 0;
    hx_fixed up = 0;
    hx_fixed distance = 0;
    /* A wider lens stands closer, which brings a huge model's far side within a ray's reach. */
    for (;; spread = hx_min(spread + spread / 4 + 1, widest)) {
        distance = hx_max(
            close_wedge(outline, basis.right, basis.forward, spread, &right),
            close_wedge(outline, basis.up, basis.forward, spread * film.height / film.width, &up));
        distance = hx_max(distance, before + HX_ONE);
        if (distance + behind <= HX_MAX_REACH * HX_ONE || spread == widest) {
            break;
        }
    }
    hx_vec3 eye =
        hx_vec3_add(hx_box_middle(outline->whole), hx_vec3_scale(basis.forward, -distance));
    eye = hx_vec3_add(eye,
                      hx_vec3_add(hx_vec3_scale(basis.right, right), hx_vec3_scale(basis.up, up)));
    hx_view view = hx_lens_perspective(film, eye, basis, spread);
    view.far = hx_min(distance + behind + HX_ONE, HX_MAX_REACH * HX_ONE);
    *near = hx_min(distance - before, view.far - HX_ONE);
    return view;
}

bool hx_find_vantage(const hx_space *space, int32_t body_height, hx_vec3 *feet)
{
    const hx_box bounds = space->world->bounds;
    const hx_ivec3 size = hx_box_size(bounds);
    int64_t best = INT64_MAX;
    for (int32_t y = 0; y < size.y; y += size.y / VANTAGE_COLUMNS + 1) {
        for (int32_t x = 0; x < size.x; x += size.x / VANTAGE_COLUMNS + 1) {
            const int64_t score =
                (int64_t)(2 * x + 1 - size.x) * (2 * x + 1 - size.x) + (int64_t)4 * y * y;
            hx_ivec3 voxel = {{bounds.from.x + x, bounds.from.y + y, bounds.from.z}};
            for (; score < best && voxel.z + body_height <= bounds.to.z; voxel.z++) {
                if (hx_space_can_stand(space, voxel, body_height)) {
                    best = score;
                    *feet = hx_box_middle(hx_box_of_voxel(voxel));
                    feet->z = voxel.z * HX_ONE;
                }
            }
        }
    }
    return best != INT64_MAX;
}
