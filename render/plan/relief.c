/* Stairs and bridges are not materials: they are found by their shape. Each row and each column of
 * cells is cut into level runs, and a run is judged by its length and by what lies at its ends. */
#include "render/plan/sheet.h"

#define LONGEST_TREAD_M HX_FIXED(1.25)
#define HIGHEST_RISER_M HX_FIXED(1.0)
#define WIDEST_BRIDGE_M HX_FIXED(4.0)
#define THICKEST_DECK_M HX_FIXED(1.5)
#define STAIR_INK 0xFFF4D0u

/* Depths that differ by less than this are of one plane. */
enum { SLACK = HX_ONE / 4 };

/* Lengths are in voxels. */
typedef struct survey {
    hx_canvas *canvas;
    const hx_samples *samples;
    const hx_space *space;
    hx_plan_corner corner;
    hx_fixed tread, riser, bridge, deck;
    hx_cell up, down, planks;
} survey;

typedef struct run {
    int32_t column, row; /* of its first cell */
    int32_t east, south; /* from one cell to the next */
    int32_t length;
} run;

static int32_t sample_of(const survey *land, run cells, int32_t index)
{
    return hx_canvas_sample(land->canvas, cells.column + index * cells.east,
                            cells.row + index * cells.south);
}

/* The surfaces that hold what a body would stand on: a grate or a pane, or else the opaque ones. */
static const hx_surfaces *footing(const survey *land, int32_t sample)
{
    const int32_t layer = hx_samples_layer_material(land->samples, 0, sample);
    return layer != HX_AIR &&
                   hx_space_material_blocks(land->space, (hx_material_id)layer, HX_BLOCKS_BODIES)
               ? &land->samples->layers[0]
               : &land->samples->opaque;
}

static hx_fixed depth_at(const survey *land, int32_t sample)
{
    return footing(land, sample)->depth[sample];
}

static hx_vec3 point_below(const survey *land, int32_t sample, hx_fixed depth)
{
    hx_fixed *const *position = land->samples->opaque.position;
    return (hx_vec3){{position[0][sample], position[1][sample],
                      land->canvas->stage->placement->view.centre.origin.z - depth}};
}

static bool is_solid_below(const survey *land, int32_t sample, hx_fixed depth)
{
    return hx_space_blocks_at(land->space, point_below(land, sample, depth), HX_BLOCKS_BODIES);
}

/* A tread has equal risers below and above it, which rubble seldom has. The world is asked about
 * the upper one, because it may reach above the slice. */
static bool is_tread(const survey *land, hx_fixed depth, int32_t lower, int32_t upper)
{
    const hx_fixed riser = depth_at(land, lower) - depth;
    return riser > 0 && riser < land->riser + SLACK && depth_at(land, upper) < depth &&
           is_solid_below(land, upper, depth - riser + SLACK) &&
           !is_solid_below(land, upper, depth - riser - SLACK);
}

static bool is_hollow_under(const survey *land, int32_t sample, hx_fixed depth)
{
    for (hx_fixed under = HX_ONE; under <= land->deck; under += hx_max(land->deck / 4, HX_ONE)) {
        if (!is_solid_below(land, sample, depth + under + SLACK)) {
            return true;
        }
    }
    return false;
}

static bool is_built(const survey *land, int32_t sample)
{
    return hx_material_is_built(&land->space->materials[footing(land, sample)->material[sample]]);
}

/* A run's pen, or NULL. */
static const hx_cell *judge(const survey *land, run cells)
{
    const hx_placement *placement = land->canvas->stage->placement;
    const int32_t first = sample_of(land, cells, 0);
    const int32_t before = sample_of(land, cells, -1);
    const int32_t after = sample_of(land, cells, cells.length);
    const hx_fixed depth = depth_at(land, first);
    const int64_t length =
        (int64_t)cells.length * (1 + cells.south) * placement->view.across.origin.x;
    if (length > land->bridge || hx_plan_is_cut(land->samples, first) || !is_built(land, first)) {
        return NULL;
    }
    if (length <= land->tread &&
        (is_tread(land, depth, before, after) || is_tread(land, depth, after, before))) {
        return depth < placement->near + SLACK ? &land->up : &land->down;
    }
    const hx_fixed least_fall = hx_min(depth_at(land, before), depth_at(land, after)) - depth;
    return least_fall > HX_ONE + SLACK && is_hollow_under(land, first, depth) ? &land->planks
                                                                              : NULL;
}

static void stamp_run(const survey *land, run cells)
{
    const hx_cell *pen = judge(land, cells);
    for (int32_t i = 0; pen != NULL && i < cells.length; i++) {
        const int32_t column = cells.column + i * cells.east;
        if (pen == &land->planks || ((land->corner.column + column) & 1) == 0) {
            hx_plan_stamp(land->canvas, column, cells.row + i * cells.south, *pen);
        }
    }
}

/* Runs that leave the picture have an unknown end, and are passed over. */
static void scan(const survey *land, run line)
{
    int32_t start = 0;
    hx_fixed level = depth_at(land, sample_of(land, line, 0));
    for (int32_t i = 1; i < line.length; i++) {
        const hx_fixed depth = depth_at(land, sample_of(land, line, i));
        if (depth == level) {
            continue;
        }
        if (start > 0) {
            stamp_run(land, (run){line.column + start * line.east, line.row + start * line.south,
                                  line.east, line.south, i - start});
        }
        start = i;
        level = depth;
    }
}

void hx_plan_draw_stairs_and_bridges(hx_canvas *canvas)
{
    const hx_scene *scene = canvas->stage->moment->scene;
    const hx_frame *frame = canvas->frame;
    const survey land = {
        .canvas = canvas,
        .samples = canvas->stage->samples,
        .space = &canvas->stage->lighting->space,
        .corner = hx_plan_corner_of(canvas),
        .tread = hx_scene_length_in_voxels(scene, LONGEST_TREAD_M),
        .riser = hx_scene_length_in_voxels(scene, HIGHEST_RISER_M),
        .bridge = hx_scene_length_in_voxels(scene, WIDEST_BRIDGE_M),
        .deck = hx_max(hx_scene_length_in_voxels(scene, THICKEST_DECK_M), HX_ONE),
        .up = hx_plan_pen(canvas, '^', '^', STAIR_INK),
        .down = hx_plan_pen(canvas, 'v', 'v', STAIR_INK),
        .planks = hx_plan_pen(canvas, '=', '=', STAIR_INK),
    };
    for (int32_t row = 0; row < frame->rows; row++) {
        scan(&land, (run){0, row, 1, 0, frame->columns});
    }
    for (int32_t column = 0; column < frame->columns; column++) {
        scan(&land, (run){column, 0, 0, 1, frame->rows});
    }
}
