#include "formats/grid/plan.h"

#include <string.h>

#include "render/base/error.h"
#include "render/base/fixed.h"
#include "render/base/utf8.h"

enum { POOL_BED_Z = -2, ASCII = 128 };

#define WALL_HEIGHT_M HX_FIXED(3.0)
#define TORCH_HEIGHT_M HX_FIXED(2.0)
#define TORCH_HEADROOM_M HX_FIXED(0.5)
#define DOOR_HEIGHT_M HX_FIXED(2.0)

typedef struct builder {
    hx_scene *scene;
    hx_error *err;
    const hx_plan *plan;
    hx_maps *maps;
    const hx_material *materials;
    hx_fixed unit_m;
    /* The symbols of the row being built and of those to its north and south. Each has a spare
     * cell at either end; NULL is outside. */
    const hx_symbol **north, **here, **south;
    const hx_symbol *ascii[ASCII]; /* by character */
} builder;

/* What a character stacks up, in voxels from the floor's top. */
typedef struct column {
    int32_t material, bottom, top;
    int32_t floor; /* under `bottom`, or HX_NO_MATERIAL */
} column;

static column column_of(const builder *build, const hx_symbol *symbol)
{
    const hx_plan *plan = build->plan;
    column stack = {.material =
                        symbol->material == HX_WALL_MATERIAL ? plan->wall : symbol->material,
                    .top = plan->height,
                    .floor = symbol->floor != HX_NO_MATERIAL ? symbol->floor : plan->floor};
    const hx_material *material = &build->materials[stack.material];
    const bool has_floor = plan->floor != HX_NO_MATERIAL;
    if (has_floor && material->material_class == HX_CLASS_WATER) {
        stack.bottom = -1;
        stack.top = 0;
    } else if (stack.material == HX_AIR) {
        stack.top = 0;
    } else if (material->material_class == HX_CLASS_CROP) {
        stack.top = 1;
    }
    stack.top = symbol->height > 0 ? symbol->height : stack.top;
    const bool is_wall = (material->blocks & HX_BLOCKS_SIGHT) != 0 && symbol->height == 0;
    if (has_floor && is_wall && stack.bottom == 0 && symbol->floor == HX_NO_MATERIAL) {
        stack.floor = stack.material;
    }
    return stack;
}

static bool is_wall(const builder *build, const hx_symbol *symbol)
{
    if (symbol == NULL) {
        return false;
    }
    const column stack = column_of(build, symbol);
    return stack.top == build->plan->height &&
           (build->materials[stack.material].blocks & HX_BLOCKS_SIGHT) != 0;
}

/* A run of equal characters in a row. */
typedef struct run {
    int32_t row, first, count;
} run;

static hx_ivec3 voxel_of(const hx_plan *plan, int32_t row, int32_t cell)
{
    return (hx_ivec3){
        {plan->corner.x + cell, plan->corner.y + plan->rows.count - 1 - row, plan->corner.z}};
}

static hx_status fill(const builder *build, run cells, int32_t bottom, int32_t top,
                      int32_t material)
{
    if (material == HX_NO_MATERIAL || bottom >= top) {
        return HX_OK;
    }
    const hx_ivec3 at = voxel_of(build->plan, cells.row, cells.first);
    const hx_box box = {{{at.x, at.y, at.z + bottom}},
                        {{at.x + cells.count, at.y + 1, at.z + top}}};
    if (build->plan->charge != NULL) {
        HX_TRY(build->plan->charge(build->plan->payer, box));
    }
    return hx_located(hx_scene_fill(build->scene, box, (hx_material_id)material, build->err),
                      build->plan->rows.source, build->err);
}

static hx_fixed metres(const builder *build, int32_t voxels)
{
    return hx_clamp_wide((int64_t)voxels * build->unit_m, -INT32_MAX, INT32_MAX);
}

hx_fixed hx_torch_height(hx_fixed room_m)
{
    return hx_min(TORCH_HEIGHT_M, hx_max(room_m - TORCH_HEADROOM_M, room_m / 2));
}

/* A torch hangs on the first wall to its north, east, south or west. */
static void hang_light(const builder *build, int32_t cell, hx_thing *light)
{
    const hx_fixed lift_m = hx_torch_height(metres(build, build->plan->height));
    light->at.z = hx_max(light->at.z, metres(build, build->plan->corner.z) + lift_m);
    const hx_fixed shift_m = light->flame ? build->unit_m / 4 : 0;
    if (is_wall(build, build->north[cell])) {
        light->at.y += shift_m;
    } else if (is_wall(build, build->here[cell + 1])) {
        light->at.x += shift_m;
    } else if (is_wall(build, build->south[cell])) {
        light->at.y -= shift_m;
    } else if (is_wall(build, build->here[cell - 1])) {
        light->at.x -= shift_m;
    }
}

/* Fits the door to its cell and under the plan's top, and walls up the space above it. */
static hx_status frame_door(const builder *build, run cell, hx_thing *door)
{
    const hx_plan *plan = build->plan;
    const hx_fixed wanted_m = door->height_m > 0 ? door->height_m : DOOR_HEIGHT_M;
    const int32_t voxels = (wanted_m + build->unit_m - 1) / build->unit_m;
    door->width_m = door->width_m > 0 ? door->width_m : build->unit_m;
    if (plan->floor != HX_NO_MATERIAL || voxels <= plan->height) {
        door->height_m = hx_min(wanted_m, metres(build, plan->height));
    }
    return fill(build, cell, voxels, plan->height, plan->wall);
}

static hx_status keep_start(const builder *build, const hx_thing *player)
{
    if (build->maps->has_start) {
        return hx_fail_at(build->err, HX_ERROR_INVALID, player->source,
                          "this is the player's second starting place; keep one");
    }
    build->maps->has_start = true;
    build->maps->start = *player;
    return HX_OK;
}

static hx_status place_thing(const builder *build, run cell, column stack)
{
    const hx_ivec3 voxel = voxel_of(build->plan, cell.row, cell.first);
    const bool on_a_block = stack.top < build->plan->height &&
                            (build->materials[stack.material].blocks & HX_BLOCKS_BODIES) != 0;
    hx_thing thing = build->here[cell.first]->thing;
    if (build->plan->cells == NULL) {
        thing.source = hx_rows_source(&build->plan->rows, cell.row, cell.first);
    }
    thing.at = (hx_vec3){{metres(build, voxel.x) + build->unit_m / 2,
                          metres(build, voxel.y) + build->unit_m / 2,
                          metres(build, voxel.z + (on_a_block ? stack.top : 0))}};
    if (thing.kind == HX_THING_PLAYER) {
        return keep_start(build, &thing);
    }
    if (thing.kind == HX_THING_LIGHT) {
        hang_light(build, cell.first, &thing);
    } else if (thing.kind == HX_THING_DOOR) {
        HX_TRY(frame_door(build, cell, &thing));
    }
    return hx_scene_add_thing(build->scene, &thing, build->err);
}

static hx_status build_run(const builder *build, run cells)
{
    const hx_plan *plan = build->plan;
    const hx_symbol *symbol = build->here[cells.first];
    const column stack = column_of(build, symbol);
    if (stack.top > plan->height) {
        return hx_fail_at(
            build->err, HX_ERROR_INVALID, hx_rows_source(&plan->rows, cells.row, cells.first),
            "the legend makes this %d high, but the map is only %d high", stack.top, plan->height);
    }
    HX_TRY(fill(build, cells, stack.bottom - 1, stack.bottom, stack.floor));
    HX_TRY(fill(build, cells, stack.bottom, stack.top, stack.material));
    HX_TRY(fill(build, cells, stack.top, plan->height, HX_AIR));
    HX_TRY(fill(build, cells, plan->height, plan->height + 1, plan->ceiling));
    for (int32_t i = 0; symbol->has_thing && i < cells.count; i++) {
        HX_TRY(place_thing(build, (run){cells.row, cells.first + i, 1}, stack));
    }
    return HX_OK;
}

static hx_status build_row(const builder *build, int32_t row)
{
    const hx_rows *rows = &build->plan->rows;
    const int32_t width = rows->items != NULL ? rows->items[row].width : rows->width;
    for (int32_t first = 0, end = 0; first < width; first = end) {
        while (end < width && build->here[end] == build->here[first]) {
            end++;
        }
        if (build->here[first] != NULL) {
            HX_TRY(build_run(build, (run){row, first, end - first}));
        }
    }
    return HX_OK;
}

static hx_status reject_character(const builder *build, run cell, const char *text,
                                  const hx_symbol *symbol)
{
    const hx_source source = hx_rows_source(&build->plan->rows, cell.row, cell.first);
    uint32_t character = 0;
    const int length = (int)hx_utf8_decode(text, &character);
    if (symbol != NULL) {
        return hx_fail_at(
            build->err, HX_ERROR_INVALID, source,
            "\"%.*s\" is the glyph of \"%.60s\", but already has another meaning; say "
            "which you mean under \"legend\"",
            length, text, symbol->rival);
    }
    if (build->plan->advice != NULL) {
        return hx_fail_at(build->err, HX_ERROR_INVALID, source,
                          "unknown character \"%.*s\" (U+%04X); %s", length, text, character,
                          build->plan->advice);
    }
    return hx_fail_at(
        build->err, HX_ERROR_INVALID, source,
        "\"%.*s\" (U+%04X, character %d of row %d) is not in the legend; add it under "
        "\"legend\", as in \"%.*s\": {material: brick}",
        length, text, character, cell.first + 1, cell.row + 1, length, text);
}

/* Moves a row southward, looking up the characters of `row`, which becomes the southern one. */
static hx_status advance(builder *build, int32_t row)
{
    const hx_rows *rows = &build->plan->rows;
    const hx_symbol **cells = build->north;
    build->north = build->here;
    build->here = build->south;
    build->south = cells;
    if (build->plan->cells != NULL) {
        for (int32_t cell = 0; cell < rows->width; cell++) {
            const uint16_t index =
                row < rows->count ? build->plan->cells[row * rows->width + cell] : 0;
            cells[cell] = index > 0 ? &build->maps->legend.symbols.items[index - 1] : NULL;
        }
        return HX_OK;
    }
    const hx_row line = row < rows->count ? rows->items[row] : (hx_row){0};
    const char *text = line.text;
    for (int32_t cell = 0; cell < line.width; cell++) {
        uint32_t character = (uint8_t)*text;
        const size_t length = character < ASCII ? 1 : hx_utf8_decode(text, &character);
        cells[cell] = character < ASCII ? build->ascii[character]
                                        : hx_legend_find(&build->maps->legend, character);
        if (cells[cell] != NULL ? cells[cell]->rival != NULL : character != ' ') {
            return reject_character(build, (run){row, cell, 1}, text, cells[cell]);
        }
        text += length;
    }
    /* The buffer last held the row three before this one. */
    for (int32_t cell = line.width; row >= 3 && cell < rows->items[row - 3].width; cell++) {
        cells[cell] = NULL;
    }
    return HX_OK;
}

/* Filling a large world takes long, so what the characters alone can show is refused first. */
static hx_status check_rows(builder *build)
{
    const hx_rows *rows = &build->plan->rows;
    size_t things = 0;
    (void)hx_scene_things(build->scene, &things);
    for (int32_t row = 0; rows->items != NULL && row < rows->count; row++) {
        HX_TRY(advance(build, row));
        for (int32_t cell = 0; cell < rows->items[row].width; cell++) {
            const hx_symbol *symbol = build->south[cell];
            things += symbol != NULL && symbol->has_thing && symbol->thing.kind != HX_THING_PLAYER;
            if (things > HX_MAX_THINGS) {
                return hx_fail_at(build->err, HX_ERROR_LIMIT, hx_rows_source(rows, row, cell),
                                  "a scene holds at most %d things", HX_MAX_THINGS);
            }
        }
    }
    return HX_OK;
}

hx_status hx_build_plan(hx_scene *scene, const hx_plan *plan, hx_maps *maps, hx_error *err)
{
    const size_t stride = (size_t)plan->rows.width + 2;
    const hx_symbol **cells = hx_allocate(NULL, 3 * stride, sizeof(const hx_symbol *));
    if (cells == NULL) {
        return hx_fail_memory(err);
    }
    size_t material_count = 0;
    builder build = {scene,
                     err,
                     plan,
                     maps,
                     hx_scene_materials(scene, &material_count),
                     hx_scene_world_shape(scene)->unit_m,
                     cells + 1,
                     cells + 1 + stride,
                     cells + 1 + 2 * stride,
                     {NULL}};
    for (size_t i = 0; plan->cells == NULL && i < maps->legend.symbols.count &&
                       maps->legend.symbols.items[i].character < ASCII;
         i++) {
        build.ascii[maps->legend.symbols.items[i].character] = &maps->legend.symbols.items[i];
    }
    hx_status status = check_rows(&build);
    memset((void *)cells, 0, 3 * stride * sizeof(const hx_symbol *));
    status = status == HX_OK ? advance(&build, 0) : status;
    for (int32_t row = 0; status == HX_OK && row < plan->rows.count; row++) {
        status = advance(&build, row + 1);
        status = status == HX_OK ? build_row(&build, row) : status;
    }
    hx_release(NULL, (void *)cells);
    return status;
}

hx_status hx_build_grid(hx_scene *scene, hx_grid grid, hx_maps *maps, hx_error *err)
{
    hx_plan *plan = &grid.plan;
    if (plan->floor == HX_NO_MATERIAL) {
        plan->floor = grid.sky ? HX_GRASS : HX_FLAGSTONE;
    }
    if (grid.sky || plan->ceiling == HX_NO_MATERIAL) {
        plan->ceiling = grid.sky ? HX_NO_MATERIAL : HX_VAULT;
    }
    hx_settings settings = *hx_scene_settings(scene);
    settings.sky = grid.sky;
    HX_TRY(hx_scene_set_settings(scene, &settings, err));
    const hx_world_shape shape = {
        .kind = HX_WORLD_GRID,
        .bounds = {{{0, 0, POOL_BED_Z}},
                   {{plan->rows.width, plan->rows.count, plan->height + !grid.sky}}},
        .unit_m = grid.unit_m,
        .outside = HX_AIR,
    };
    HX_TRY(hx_located(hx_scene_shape_world(scene, &shape, err), plan->rows.source, err));
    return hx_build_plan(scene, plan, maps, err);
}

hx_grid hx_grid_defaults(hx_fixed unit_m)
{
    hx_grid grid = {.plan = {.wall = HX_STONE, .floor = HX_NO_MATERIAL, .ceiling = HX_NO_MATERIAL},
                    .unit_m = unit_m != 0 ? unit_m : HX_ONE};
    grid.plan.height = hx_grid_voxels(&grid, WALL_HEIGHT_M);
    return grid;
}

int32_t hx_grid_voxels(const hx_grid *grid, hx_fixed length_m)
{
    return hx_clamp((length_m + grid->unit_m / 2) / grid->unit_m, 1, HX_MAX_GRID_HEIGHT);
}
