#include "render/lines/voxel_edges.h"

#include "render/base/hash.h"
#include "render/base/lanes.h"

#define NARROWEST_FRAME_M HX_FIXED(0.5)
#define LOWEST_FRAME_M HX_FIXED(1.0)

enum { MOST_ARCH_STEPS = 6 };
/* On a wall seen at a slant, a cell covers as much as this many samples would face on. */
enum { SAMPLES_TO_AN_EDGE = 10, MOST_STEPS_TO_AN_EDGE = 32 };

/* Where two open faces of a voxel meet. */
typedef struct edge {
    hx_ivec3 voxel;
    hx_face wall; /* one of the four sides */
    hx_face other;
} edge;

static hx_face opposite(hx_face face)
{
    return (hx_face)(face ^ 1U);
}

static int32_t sign_of(hx_face face)
{
    return (int32_t)face % 2 * 2 - 1;
}

/* A table, since a vector that has just had one part changed is slow to read whole. */
static hx_ivec3 moved(hx_ivec3 voxel, hx_face way)
{
    static const int32_t steps[][3] = {{-1, 0, 0}, {1, 0, 0},  {0, -1, 0},
                                       {0, 1, 0},  {0, 0, -1}, {0, 0, 1}};
    return (hx_ivec3){{voxel.x + steps[way][0], voxel.y + steps[way][1], voxel.z + steps[way][2]}};
}

static hx_vec3 vector_of(hx_face way)
{
    const hx_ivec3 step = moved((hx_ivec3){0}, way);
    return (hx_vec3){{step.x * HX_ONE, step.y * HX_ONE, step.z * HX_ONE}};
}

/* The way along an edge in which its coordinate grows. */
static hx_face way_along(edge line)
{
    return (hx_face)(2 * (3 - line.wall / 2 - line.other / 2) + 1);
}

static int32_t plane_of(hx_ivec3 voxel, hx_face face)
{
    return voxel.axis[face / 2] + (int32_t)face % 2;
}

static int32_t identity_of(hx_ivec3 voxel, hx_face face)
{
    return plane_of(voxel, face) * (1 << HX_FACE_BITS) + (int32_t)face;
}

static hx_vec3 end_of(edge line, hx_face way)
{
    hx_vec3 point = {0};
    point.axis[line.wall / 2] = plane_of(line.voxel, line.wall) * HX_ONE;
    point.axis[line.other / 2] = plane_of(line.voxel, line.other) * HX_ONE;
    point.axis[way / 2] = plane_of(line.voxel, way) * HX_ONE;
    return point;
}

/* Below zero if the face is turned away from the eye. */
static hx_fixed eye_height(const hx_etcher *etcher, hx_ivec3 voxel, hx_face face)
{
    return sign_of(face) * hx_difference(etcher->view->centre.origin.axis[face / 2],
                                         plane_of(voxel, face) * HX_ONE);
}

static hx_fixed level_distance(const hx_etcher *etcher, edge line)
{
    hx_vec3 offset = hx_vec3_subtract(hx_voxel_centre(line.voxel), etcher->view->centre.origin);
    offset.z = 0;
    return hx_vec3_length(offset);
}

/* HX_ONE if the eye is square on to an edge's wall, and 0 if it is in the wall's plane. */
static hx_fixed facing(const hx_etcher *etcher, edge line)
{
    const hx_fixed height = eye_height(etcher, line.voxel, line.wall);
    return hx_div(height, hx_max(level_distance(etcher, line), hx_abs(height) + 1));
}

HX_INLINE bool is_solid(const hx_etcher *etcher, hx_ivec3 voxel)
{
    return hx_space_blocks(etcher->space, voxel, HX_BLOCKS_SIGHT);
}

HX_INLINE bool exists(const hx_etcher *etcher, edge line)
{
    const hx_space *space = etcher->space;
    return hx_material_has_lines(&space->materials[hx_world_at(space->world, line.voxel)]) &&
           !is_solid(etcher, moved(line.voxel, line.wall)) &&
           !is_solid(etcher, moved(line.voxel, line.other));
}

/* The drop from an edge at the top of a wall, or 0 if that is no step, or is filled with water. */
static int32_t riser_of(const hx_etcher *etcher, edge line)
{
    hx_ivec3 below = moved(line.voxel, line.wall);
    if (hx_world_at(etcher->space->world, below) != HX_AIR) {
        return 0;
    }

    for (int32_t drop = 1; drop * HX_ONE <= hx_in_voxels(etcher, HX_HIGHEST_RISER_M); drop++) {
        below.z--;
        if (is_solid(etcher, below)) {
            return drop;
        }
    }
    return 0;
}

/* The last voxel of an edge that way. A lip also ends where its drop changes. */
static edge slide(const hx_etcher *etcher, edge line, hx_face way)
{
    const int32_t riser = line.other == HX_UP ? riser_of(etcher, line) : 0;
    for (edge next = line;; line = next) {
        next.voxel = moved(line.voxel, way);
        const bool is_past_reach = eye_height(etcher, next.voxel, way) < -etcher->view->far;
        etcher->lines->met_horizon |= is_past_reach;
        if (is_past_reach || !exists(etcher, next) ||
            (line.other == HX_UP && riser_of(etcher, next) != riser)) {
            return line;
        }
    }
}

static hx_fixed length_between(edge first, edge last)
{
    const unsigned axis = way_along(first) / 2;
    return (hx_abs(last.voxel.axis[axis] - first.voxel.axis[axis]) + 1) * HX_ONE;
}

static edge jamb_under(edge lintel, hx_face outward)
{
    return (edge){moved(moved(lintel.voxel, outward), HX_DOWN), lintel.wall, opposite(outward)};
}

/* Goes on from a lintel's end down one side of an opening, and round the steps of an arch. */
static void lay_side(const hx_etcher *etcher, hx_stroke stroke, edge lintel, hx_face outward)
{
    stroke.asides[0] = stroke.asides[1] = vector_of(outward);
    for (int step = 0; step < MOST_ARCH_STEPS; step++) {
        const edge jamb = jamb_under(lintel, outward);
        if (!exists(etcher, jamb)) {
            return;
        }
        const edge foot = slide(etcher, jamb, HX_DOWN);
        stroke.ends[0] = end_of(jamb, HX_UP);
        stroke.ends[1] = end_of(foot, HX_DOWN);
        hx_stroke_lay(etcher, &stroke);
        lintel = (edge){foot.voxel, foot.wall, HX_DOWN};
        if (!exists(etcher, lintel)) {
            return;
        }
        lintel = slide(etcher, lintel, outward);
        stroke.ends[0] = end_of(lintel, outward);
        hx_stroke_lay(etcher, &stroke);
    }
}

/* The nooks of a rough wall, and the space under a table, are no doorways. */
static bool is_roomy(const hx_etcher *etcher, edge lintel, hx_fixed width)
{
    hx_ivec3 under = lintel.voxel;
    bool clear = width >= hx_in_voxels(etcher, NARROWEST_FRAME_M);
    for (hx_fixed height = 0; clear && height < hx_in_voxels(etcher, LOWEST_FRAME_M);
         height += HX_ONE) {
        under.z--;
        clear = !is_solid(etcher, under);
    }
    return clear;
}

/* Whether a lintel has a jamb at each end. If so, and it faces the eye, its frame is laid. */
static bool frame(const hx_etcher *etcher, edge first, edge last)
{
    const hx_face way = way_along(first);
    const hx_fixed width = length_between(first, last);
    if (width > hx_in_voxels(etcher, HX_WIDEST_FRAME_M) || !exists(etcher, jamb_under(last, way)) ||
        !exists(etcher, jamb_under(first, opposite(way))) || !is_roomy(etcher, first, width)) {
        return false;
    }
    const hx_fixed squareness = facing(etcher, first);
    if (squareness > 0) {
        const edge jamb = jamb_under(last, way);
        const hx_stroke stroke = {.kind = HX_STROKE_FRAME,
                                  .ends = {end_of(first, opposite(way)), end_of(last, way)},
                                  .asides = {vector_of(opposite(way)), vector_of(way)},
                                  .raise = 1,
                                  .pivot = first.voxel.z * HX_ONE -
                                           length_between(jamb, slide(etcher, jamb, HX_DOWN)) / 2,
                                  .detail = hx_mul(width, squareness),
                                  .weight = HX_ONE,
                                  .surface = identity_of(first.voxel, first.wall)};
        hx_stroke_lay(etcher, &stroke);
        lay_side(etcher, stroke, first, opposite(way));
        lay_side(etcher, stroke, last, way);
    }
    return true;
}

/* The same for the lintel that an upright leads up to. */
static bool frame_over(const hx_etcher *etcher, edge top)
{
    const hx_face inward = top.other;
    for (int step = 0; step < MOST_ARCH_STEPS; step++) {
        const edge near = {moved(moved(top.voxel, inward), HX_UP), top.wall, HX_DOWN};
        if (!exists(etcher, near)) {
            return false;
        }
        const edge far = slide(etcher, near, inward);
        top.voxel = far.voxel;
        if (!exists(etcher, top)) {
            return sign_of(inward) > 0 ? frame(etcher, near, far) : frame(etcher, far, near);
        }
        top = slide(etcher, top, HX_UP);
    }
    return false;
}

/* How far a wall runs back from an upright edge, as far as that matters. */
static hx_fixed breadth_of(const hx_etcher *etcher, edge line)
{
    hx_fixed breadth = 0;
    for (; breadth < hx_in_voxels(etcher, HX_USUAL_UPRIGHT_M) && is_solid(etcher, line.voxel);
         breadth += HX_ONE) {
        line.voxel = moved(line.voxel, opposite(line.other));
    }
    return hx_min(breadth, hx_in_voxels(etcher, HX_USUAL_UPRIGHT_M));
}

static edge turned(edge line)
{
    return (edge){line.voxel, line.other, line.wall};
}

/* `wall` faces the eye. Like `frame`, this and the next say whether any eye could see a line. */
static bool judge_upright(const hx_etcher *etcher, edge foot, edge top)
{
    if (frame_over(etcher, top) || frame_over(etcher, turned(top))) {
        return true;
    }
    if (length_between(foot, top) < hx_in_voxels(etcher, HX_LOWEST_UPRIGHT_M)) {
        return false;
    }
    const hx_vec3 aside = vector_of(opposite(top.other));
    const hx_stroke stroke = {
        .kind = HX_STROKE_RIM,
        .ends = {end_of(top, HX_UP), end_of(foot, HX_DOWN)},
        .asides = {aside, aside},
        .pivot = foot.voxel.z * HX_ONE + length_between(foot, top) / 2,
        .detail = hx_mul(breadth_of(etcher, top), hx_min(2 * facing(etcher, top), HX_ONE)),
        .weight = hx_rim_weight(etcher, facing(etcher, turned(top)), level_distance(etcher, top)),
        .surface = identity_of(top.voxel, top.wall)};
    if (stroke.weight > 0) {
        hx_stroke_lay(etcher, &stroke);
    }
    return true;
}

static bool judge_lip(const hx_etcher *etcher, edge first, edge last)
{
    const hx_face way = way_along(first);
    const hx_stroke stroke = {
        .kind = HX_STROKE_LIP,
        .ends = {end_of(first, opposite(way)), end_of(last, way)},
        .detail = hx_min(riser_of(etcher, first) * HX_ONE, hx_in_voxels(etcher, HX_USUAL_RISER_M)),
        .weight = HX_ONE,
        .surface = identity_of(first.voxel, HX_UP)};
    const bool is_step =
        stroke.detail > 0 && length_between(first, last) >= hx_in_voxels(etcher, HX_SHORTEST_LIP_M);
    if (is_step) {
        hx_stroke_lay(etcher, &stroke);
    }
    return is_step;
}

/* False if no eye could see a line there. */
static bool judge(const hx_etcher *etcher, edge line, hx_fixed depth)
{
    const hx_face way = way_along(line);
    const int32_t faces = 8 * (int32_t)line.wall + (int32_t)line.other;
    const hx_ivec3 at = line.voxel;
    const unsigned axis = way / 2;
    hx_judged_edge *judged =
        &etcher->lines->judged.edges[hx_mix3(axis == 0 ? faces : at.x, axis == 1 ? faces : at.y,
                                             axis == 2 ? faces : at.z) %
                                     HX_EDGE_MEMO_SIZE];
    if (judged->faces == faces && hx_box_holds(judged->voxels, at)) {
        return judged->matters;
    }
    if (!exists(etcher, line)) {
        return false;
    }
    /* A lip that has faded where it was met is left to the samples of its nearer parts, if any. */
    const int32_t riser = line.other == HX_UP ? riser_of(etcher, line) : 0;
    if (line.other == HX_UP && depth > hx_stroke_reach(etcher, HX_STROKE_LIP, riser * HX_ONE)) {
        return riser > 0;
    }
    etcher->lines->met_horizon = false;
    const edge first = slide(etcher, line, opposite(way));
    const edge last = slide(etcher, line, way);
    const bool matters = line.other == HX_UP     ? judge_lip(etcher, first, last)
                         : line.other == HX_DOWN ? frame(etcher, first, last)
                                                 : judge_upright(etcher, first, last);
    *judged = (hx_judged_edge){faces,
                               {first.voxel, hx_box_of_voxel(last.voxel).to},
                               matters || etcher->lines->met_horizon};
    return judged->matters;
}

static void judge_unless_dull(const hx_etcher *etcher, edge line, hx_fixed depth)
{
    hx_lines *lines = etcher->lines;
    const uint64_t key = (uint64_t)(uint16_t)line.voxel.x | (uint64_t)(uint16_t)line.voxel.y << 16 |
                         (uint64_t)(uint16_t)line.voxel.z << 32 |
                         (uint64_t)(8 * line.wall + line.other) << 48;
    uint64_t *dull = &lines->dull[key * UINT64_C(0x9E3779B97F4A7C15) >> (64 - HX_DULL_EDGE_BITS)];

    if (*dull != key && !judge(etcher, line, depth)) {
        *dull = key;
        lines->has_dull = true;
    }
}

/* Follows a face that way for a few voxels, to where it turns away. */
static void seek(const hx_etcher *etcher, hx_ivec3 voxel, hx_face face, hx_face way, hx_fixed depth)
{
    const int32_t on_a_wall =
        hx_min(2 + depth / (etcher->focus / SAMPLES_TO_AN_EDGE + 1), MOST_STEPS_TO_AN_EDGE);
    for (int32_t steps = face == HX_UP ? 2 * on_a_wall : on_a_wall; steps > 0; steps--) {
        const hx_ivec3 next = moved(voxel, way);
        if (!is_solid(etcher, next)) {
            judge_unless_dull(
                etcher, face == HX_UP ? (edge){voxel, way, face} : (edge){voxel, face, way}, depth);
            return;
        }
        if (is_solid(etcher, moved(next, face))) {
            return;
        }
        voxel = next;
    }
}

/* The side that leads most nearly up the picture, on a floor. Lips across any other are too
 * slanted. */
static hx_face way_ahead(const hx_etcher *etcher)
{
    const hx_vec3 right = etcher->projector.right.unit;
    if (hx_abs(right.x) > hx_abs(right.y)) {
        return right.x > 0 ? HX_NORTH : HX_SOUTH;
    }
    return right.y > 0 ? HX_WEST : HX_EAST;
}

void hx_voxel_edges_inspect(const hx_etcher *etcher, int32_t sample, unsigned side)
{
    const hx_surfaces *surfaces = &etcher->stage->samples->opaque;
    const hx_face face = (hx_face)(surfaces->identity[sample] & HX_FACE_MASK);
    const hx_fixed depth = surfaces->depth[sample];
    const hx_ivec3 voxel =
        hx_vec3_floor((hx_vec3){{surfaces->position[0][sample], surfaces->position[1][sample],
                                 surfaces->position[2][sample]}});
    if (face == HX_UP) {
        seek(etcher, voxel, face, way_ahead(etcher), depth);
    } else if (side == HX_ABOVE || side == HX_BELOW) {
        seek(etcher, voxel, face, side == HX_ABOVE ? HX_UP : HX_DOWN, depth);
    } else {
        static const hx_face rightward[] = {HX_SOUTH, HX_NORTH, HX_EAST, HX_WEST};
        seek(etcher, voxel, face, side == HX_RIGHT ? rightward[face] : opposite(rightward[face]),
             depth);
    }
}
