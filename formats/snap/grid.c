/* `grid`: a floor plan, raised to one height. */
#include "formats/snap/worlds.h"

enum { DEFAULT_HEIGHT = 3, MAX_HEIGHT = 256, POOL_BED_Z = -2 };

typedef struct grid_record {
    hx_plan plan;
    const hx_node *map;
    bool sky;
} grid_record;

static const hx_field grid_fields[] = {
    HX_FIELD(grid_record, map, "map", HX_VALUE_NODE, .required = true),
    HX_FIELD(grid_record, plan.height, "height", HX_VALUE_INTEGER, .low = 1, .high = MAX_HEIGHT),
    HX_FIELD(grid_record, sky, "sky", HX_VALUE_BOOL),
    HX_FIELD(grid_record, plan.wall, "wall", HX_VALUE_MATERIAL),
    HX_FIELD(grid_record, plan.floor, "floor", HX_VALUE_MATERIAL),
    HX_FIELD(grid_record, plan.ceiling, "ceiling", HX_VALUE_MATERIAL),
    {0},
};

hx_status hx_read_grid(hx_reader *reader, const hx_node *node, hx_maps *maps)
{
    grid_record grid = {.plan = {.height = DEFAULT_HEIGHT,
                                 .wall = HX_STONE,
                                 .floor = HX_NO_MATERIAL,
                                 .ceiling = HX_NO_MATERIAL}};
    hx_plan *plan = &grid.plan;
    HX_TRY(hx_read_fields(reader, node, grid_fields, &grid, NULL));
    HX_TRY(hx_read_rows(reader, grid.map, &plan->rows));
    if (grid.sky && plan->ceiling != HX_NO_MATERIAL) {
        return hx_reject(reader, node, "a grid has a \"ceiling\" or a \"sky\", not both");
    }
    if (plan->floor == HX_NO_MATERIAL) {
        plan->floor = grid.sky ? HX_GRASS : HX_FLAGSTONE;
    }
    if (plan->ceiling == HX_NO_MATERIAL && !grid.sky) {
        plan->ceiling = HX_VAULT;
    }
    hx_settings settings = *hx_scene_settings(reader->scene);
    settings.sky = grid.sky;
    HX_TRY(hx_scene_set_settings(reader->scene, &settings, reader->err));
    const hx_world_shape shape = {
        .kind = HX_WORLD_GRID,
        .bounds = {{{0, 0, POOL_BED_Z}},
                   {{plan->rows.width, plan->rows.count, plan->height + !grid.sky}}},
        .unit_m = HX_ONE,
        .outside = HX_AIR,
    };
    HX_TRY(hx_blame(reader, grid.map, hx_scene_shape_world(reader->scene, &shape, reader->err)));
    return hx_build_plan(reader, plan, maps);
}
