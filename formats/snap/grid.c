/* `grid`: a floor plan, raised to one height. */
#include "formats/snap/worlds.h"

typedef struct grid_record {
    hx_grid grid;
    const hx_node *map;
} grid_record;

const hx_field hx_grid_fields[] = {
    HX_FIELD(grid_record, map, "map", HX_VALUE_NODE, .required = true),
    HX_FIELD(grid_record, grid.plan.height, "height", HX_VALUE_INTEGER, .low = 1,
             .high = HX_MAX_GRID_HEIGHT),
    HX_FIELD(grid_record, grid.sky, "sky", HX_VALUE_BOOL),
    HX_FIELD(grid_record, grid.plan.wall, "wall", HX_VALUE_MATERIAL),
    HX_FIELD(grid_record, grid.plan.floor, "floor", HX_VALUE_MATERIAL),
    HX_FIELD(grid_record, grid.plan.ceiling, "ceiling", HX_VALUE_MATERIAL),
    {0},
};

hx_status hx_read_grid(hx_reader *reader, const hx_node *node, hx_maps *maps)
{
    grid_record record = {.grid = hx_grid_defaults(HX_ONE)};
    hx_fill_payer payer = {reader, NULL};
    HX_TRY(hx_read_fields(reader, node, hx_grid_fields, &record, NULL));
    HX_TRY(hx_read_plan(&payer, record.map, &record.grid.plan));
    if (record.grid.sky && record.grid.plan.ceiling != HX_NO_MATERIAL) {
        return hx_reject(reader, node, "a grid has a \"ceiling\" or a \"sky\", not both");
    }
    return hx_build_grid(reader->scene, record.grid, maps, reader->err);
}
