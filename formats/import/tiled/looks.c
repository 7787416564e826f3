/* A material for each stack: its tiles' art laid one over another or, without pictures, a colour
 * that suits its layer's name. Where materials run out, a cell borrows the nearest look in use. */
#include <stdio.h>
#include <string.h>

#include "formats/import/tiled/blend.h"
#include "formats/import/tiled/board.h"
#include "render/base/fixed.h"
#include "render/base/hash.h"

/* These leave room for the built-in materials, and for those of a snapshot that imports the map. */
enum { MOST_LOOKS = 3000, MOST_LOOKS_IN_A_BLOCK = 200 };
enum { MOST_OVERLAID = 6, DEEPEST_SEARCH = 32, OPAQUE = 255 };

typedef struct style {
    hx_material_class material_class;
    hx_texture texture;
    hx_rgb colors[4]; /* the first is for a layer's commonest tile */
} style;

static const style floor_styles[HX_TERRAIN_COUNT] = {
    [HX_TERRAIN_FLOOR] = {HX_CLASS_STONE,
                          HX_TEXTURE_FLAGSTONES,
                          {0xA39A90, 0x9C948E, 0xB0A08A, 0x909498}},
    [HX_TERRAIN_GRASS] = {HX_CLASS_EARTH,
                          HX_TEXTURE_ROUGH,
                          {0x6F9A48, 0x7CA04C, 0x648F46, 0x86A452}},
    [HX_TERRAIN_PATH] = {HX_CLASS_EARTH,
                         HX_TEXTURE_ROUGH,
                         {0xB89C70, 0xB09468, 0xC0A67C, 0xA88E68}},
    [HX_TERRAIN_BRIDGE] = {HX_CLASS_WOOD,
                           HX_TEXTURE_PLANKS,
                           {0xB58A5E, 0xB58A5E, 0xAE845A, 0xBC9064}},
    [HX_TERRAIN_WATER] = {HX_CLASS_EARTH,
                          HX_TEXTURE_ROUGH,
                          {0x70A8B0, 0x70A8B0, 0x78ACB0, 0x68A4B4}},
    [HX_TERRAIN_PROP] = {HX_CLASS_STONE,
                         HX_TEXTURE_TILES,
                         {0xB0806C, 0xB89868, 0x94A070, 0xA88478}},
};

static const style solid_styles[HX_FORM_COUNT] = {
    [HX_FORM_WATER] = {HX_CLASS_WATER, HX_TEXTURE_NONE, {0x3C8CB4, 0x3C8CB4, 0x3C8CB4, 0x3C8CB4}},
    [HX_FORM_PROP] = {HX_CLASS_WOOD, HX_TEXTURE_PLANKS, {0xB58A5E, 0xA87C54, 0xC09868, 0x9C8C78}},
    [HX_FORM_TREE] = {HX_CLASS_FOLIAGE, HX_TEXTURE_ROUGH, {0x4E8840, 0x468048, 0x5A9040, 0x4E8840}},
    [HX_FORM_WALL] = {HX_CLASS_STONE, HX_TEXTURE_MASONRY, {0xB4ADA2, 0xB4ADA2, 0xB8AC9C, 0xACA8A4}},
};

static const char *const form_names[HX_FORM_COUNT] = {"", "floor", "water", "prop", "tree", "wall"};

typedef struct recipe {
    const hx_piece *pieces[MOST_OVERLAID]; /* from the top */
    int32_t count;
    bool has_art;
    const style *plain;
    hx_rgb color;
} recipe;

typedef struct look {
    hx_form form;
    hx_rgb color;
    int32_t block; /* the last that used it, from 1 */
} look;

typedef struct dresser {
    hx_board *board;
    hx_error *err;
    look looks[1 + MOST_LOOKS + HX_FORM_COUNT]; /* by symbol */
    int32_t in_block[MOST_LOOKS_IN_A_BLOCK + HX_FORM_COUNT];
    int32_t block, in_block_count;
    int32_t commonest[HX_TILED_MAX_LAYERS]; /* a piece, from 1 */
    int32_t first_material;
    size_t borrowed;
} dresser;

/* A wall shows only what is painted from its own layer up. */
static void gather(const hx_board *board, const hx_stack *stack, recipe *made)
{
    const hx_form form = stack->form;
    for (int depth = 0;
         stack != board->stacks.items && depth < DEEPEST_SEARCH && made->count < MOST_OVERLAID;
         depth++) {
        const hx_piece *piece = &board->pieces.items[stack->piece];
        const hx_tile *tile = hx_piece_tile(board, piece);
        stack = &board->stacks.items[stack->under];
        if (!hx_piece_is_shown(board, piece) ||
            (tile->art != NULL ? tile->mean == 0 : made->has_art)) {
            continue;
        }
        made->pieces[made->count++] = piece;
        made->has_art = tile->art != NULL;
        const bool hides =
            tile->mean >> 24 == OPAQUE && board->map->layers.items[piece->layer].opacity == HX_ONE;
        if (!made->has_art || hides || (form > HX_FORM_FLOOR && hx_piece_is_wall(board, piece))) {
            break;
        }
    }
}

/* Out of doors, the commonest of the unnamed ground is grass, and the rest of it paths. */
static void choose_plain(const dresser *work, const hx_stack *stack, recipe *made)
{
    const hx_board *board = work->board;
    const hx_piece *top = made->pieces[0];
    const hx_piece *usual = top != NULL && work->commonest[top->layer] > 0
                                ? &board->pieces.items[work->commonest[top->layer] - 1]
                                : top;
    const bool is_usual = top == NULL || top->tile == usual->tile;
    hx_terrain terrain = top != NULL ? hx_piece_terrain(board, top) : HX_TERRAIN_FLOOR;
    if (terrain == HX_TERRAIN_UNKNOWN && board->grid.sky) {
        terrain = is_usual ? HX_TERRAIN_GRASS : HX_TERRAIN_PATH;
    } else if (terrain == HX_TERRAIN_UNKNOWN || terrain > HX_TERRAIN_PROP) {
        terrain = HX_TERRAIN_FLOOR;
    }
    made->plain =
        stack->form == HX_FORM_FLOOR ? &floor_styles[terrain] : &solid_styles[stack->form];
    made->color =
        made->plain
            ->colors[is_usual ? 0
                              : 1 + hx_mix(hx_tile_gid(board->map, hx_piece_tile(board, top))) % 3];
}

static uint32_t overlay(uint32_t under, uint32_t over, int64_t opacity)
{
    const uint32_t share = (uint32_t)((over >> 24) * opacity >> 16);
    uint32_t mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        mixed |=
            ((over >> shift & 255) * share + (under >> shift & 255) * (OPAQUE - share)) / OPAQUE
            << shift;
    }
    return mixed;
}

/* The diagonal flip is made first, so it is undone last. */
static uint32_t turned_pixel(const hx_tile *tile, uint32_t flips, int32_t x, int32_t y)
{
    x = (flips & HX_FLIP_ACROSS) != 0 ? HX_TILE_ART_SIDE - 1 - x : x;
    y = (flips & HX_FLIP_DOWN) != 0 ? HX_TILE_ART_SIDE - 1 - y : y;
    return tile->art[(flips & HX_FLIP_DIAGONAL) != 0 ? x * HX_TILE_ART_SIDE + y
                                                     : y * HX_TILE_ART_SIDE + x];
}

/* A pixel of -1 gives the mean. What no tile covers has the lowest one's mean colour. */
static hx_rgb compose(const hx_board *board, const recipe *made, int32_t pixel)
{
    uint32_t color = hx_piece_tile(board, made->pieces[made->count - 1])->mean;
    for (int32_t i = made->count - 1; i >= 0; i--) {
        const hx_piece *piece = made->pieces[i];
        const hx_tile *tile = hx_piece_tile(board, piece);
        const uint32_t over = pixel < 0 ? tile->mean
                                        : turned_pixel(tile, piece->flips, pixel % HX_TILE_ART_SIDE,
                                                       pixel / HX_TILE_ART_SIDE);
        color = overlay(color, over, board->map->layers.items[piece->layer].opacity);
    }
    return color;
}

static recipe recipe_of(const dresser *work, const hx_stack *stack)
{
    recipe made = {0};
    gather(work->board, stack, &made);
    choose_plain(work, stack, &made);
    made.color = made.has_art ? compose(work->board, &made, -1) : made.color;
    return made;
}

/* Such as "floor-7+188h": the gids from the bottom up, each with its flips. */
static void name_look(const hx_board *board, hx_form form, const recipe *made, char *name,
                      size_t room)
{
    size_t used = (size_t)snprintf(name, room, "%s", form_names[form]);
    for (int32_t i = made->count - 1; i >= 0; i--) {
        const hx_tile *tile = hx_piece_tile(board, made->pieces[i]);
        const uint32_t flips = made->has_art ? made->pieces[i]->flips : 0;
        const bool is_foreign = tile->set >= 0 && board->map->sets.items[tile->set].first_gid == 0;
        used += (size_t)snprintf(
            name + used, room - used, "%s%s%u%s%s%s", i + 1 == made->count ? "-" : "+",
            is_foreign ? "t" : "",
            is_foreign ? (uint32_t)made->pieces[i]->tile : hx_tile_gid(board->map, tile),
            (flips & HX_FLIP_ACROSS) != 0 ? "h" : "", (flips & HX_FLIP_DOWN) != 0 ? "v" : "",
            (flips & HX_FLIP_DIAGONAL) != 0 ? "d" : "");
    }
    (void)snprintf(name + used, room - used, "%s", made->count == 0 ? "-0" : "");
}

static hx_status add_look(dresser *work, hx_form form, const recipe *made, const char *name)
{
    hx_board *board = work->board;
    const bool is_pictured = made->has_art && form != HX_FORM_WATER;
    hx_material material = hx_material_defaults(made->plain->material_class);
    material.name = name;
    material.texture = made->plain->texture;
    material.reflectance =
        hx_linear_from_rgb(made->has_art ? hx_legible_color(made->color) : made->color);
    if (is_pictured) {
        board->is_pictured = true;
        uint32_t pixels[HX_TILE_ART_PIXELS];
        for (int32_t i = 0; i < HX_TILE_ART_PIXELS; i++) {
            /* A wall's art is drawn as seen from above, and would be garish stood on end. */
            const hx_rgb color =
                overlay(compose(board, made, i), made->color | (uint32_t)OPAQUE << 24,
                        form == HX_FORM_WALL ? HX_ONE / 2 : 0);
            pixels[i] = (uint32_t)OPAQUE << 24 | hx_legible_color(color);
        }
        material.image_width_m = material.image_height_m = board->grid.unit_m;
        HX_TRY(hx_scene_add_image(board->scene,
                                  &(hx_image){HX_TILE_ART_SIDE, HX_TILE_ART_SIDE, pixels},
                                  &material, work->err));
    }
    hx_material_id id = HX_AIR;
    HX_TRY(hx_scene_set_material(board->scene, &material, &id, work->err));
    hx_symbol symbol = hx_material_symbol(0, form == HX_FORM_FLOOR ? HX_AIR : id);
    symbol.floor = form == HX_FORM_FLOOR || form == HX_FORM_PROP ? id : HX_NO_MATERIAL;
    symbol.height = form == HX_FORM_PROP ? hx_grid_voxels(&board->grid, HX_ONE) : 0;
    if (!HX_PUSH(NULL, board->maps.legend.symbols, symbol)) {
        return hx_fail_memory(work->err);
    }
    work->looks[board->maps.legend.symbols.count] = (look){form, made->color, 0};
    return HX_OK;
}

/* Of the block's looks so far or, if `anywhere`, of the map's. 0 if none has that form. */
static int32_t nearest_look(const dresser *work, hx_form form, hx_rgb color, bool anywhere)
{
    const int32_t count =
        anywhere ? (int32_t)work->board->maps.legend.symbols.count : work->in_block_count;
    int32_t best = 0, least = INT32_MAX;
    for (int32_t i = 0; i < count && (least > 0 && (!anywhere || best == 0)); i++) {
        const int32_t symbol = anywhere ? i + 1 : work->in_block[i];
        const int32_t distance = hx_pixel_distance(color, work->looks[symbol].color);
        if (work->looks[symbol].form == form && distance < least) {
            best = symbol;
            least = distance;
        }
    }
    return best;
}

static hx_status give_symbol(dresser *work, hx_stack *stack)
{
    const hx_legend *legend = &work->board->maps.legend;
    const recipe made = recipe_of(work, stack);
    char name[16 * (MOST_OVERLAID + 1)];
    name_look(work->board, stack->form, &made, name, sizeof name);
    stack->symbol =
        hx_max(hx_scene_find_material(work->board->scene, name) + 1 - work->first_material, 0);
    if (stack->symbol == 0 && legend->symbols.count >= MOST_LOOKS) {
        stack->symbol = nearest_look(work, stack->form, made.color, false);
        stack->symbol =
            stack->symbol > 0 ? stack->symbol : nearest_look(work, stack->form, made.color, true);
        work->borrowed += (size_t)stack->cells;
    }
    if (stack->symbol == 0) {
        HX_TRY(add_look(work, stack->form, &made, name));
        stack->symbol = (int32_t)legend->symbols.count;
    }
    return HX_OK;
}

static hx_status dress_cell(dresser *work, hx_stack *stack, uint16_t *cell)
{
    if (stack->symbol == 0) {
        HX_TRY(give_symbol(work, stack));
    }
    look *worn = &work->looks[stack->symbol];
    *cell = (uint16_t)stack->symbol;
    if (worn->block == work->block) {
        return HX_OK;
    }
    const int32_t other = work->in_block_count >= MOST_LOOKS_IN_A_BLOCK
                              ? nearest_look(work, worn->form, worn->color, false)
                              : 0;
    if (other > 0) {
        *cell = (uint16_t)other;
        work->borrowed++;
    } else {
        worn->block = work->block;
        work->in_block[work->in_block_count++] = stack->symbol;
    }
    return HX_OK;
}

/* The world's blocks are counted from its south-west corner. */
static hx_status dress_block(dresser *work, int32_t west, int32_t south)
{
    const hx_board *board = work->board;
    work->block++;
    work->in_block_count = 0;
    for (int32_t y = south; y < hx_min(south + HX_BLOCK_SIDE, board->height); y++) {
        for (int32_t x = west; x < hx_min(west + HX_BLOCK_SIDE, board->width); x++) {
            const int32_t cell = (board->height - 1 - y) * board->width + x;
            hx_stack *stack = &board->stacks.items[board->cells[cell]];
            if (stack->form != HX_FORM_EMPTY) {
                HX_TRY(dress_cell(work, stack, &board->symbols[cell]));
            }
        }
    }
    return HX_OK;
}

hx_status hx_board_dress(hx_board *board)
{
    dresser *work = hx_arena_allocate(&board->map->arena, 1, sizeof *work);
    board->symbols =
        hx_allocate(NULL, (size_t)board->width * (size_t)board->height, sizeof *board->symbols);
    if (work == NULL || board->symbols == NULL) {
        return hx_fail_memory(board->map->err);
    }
    size_t material_count = 0;
    (void)hx_scene_materials(board->scene, &material_count);
    work->board = board;
    work->err = board->map->err;
    work->first_material = (int32_t)material_count;
    for (size_t i = 0; i < board->pieces.count; i++) {
        int32_t *usual = &work->commonest[board->pieces.items[i].layer];
        if (*usual == 0 || board->pieces.items[i].cells > board->pieces.items[*usual - 1].cells) {
            *usual = (int32_t)i + 1;
        }
    }
    for (int32_t south = 0; south < board->height; south += HX_BLOCK_SIDE) {
        for (int32_t west = 0; west < board->width; west += HX_BLOCK_SIDE) {
            HX_TRY(dress_block(work, west, south));
        }
    }
    board->grid.plan.cells = board->symbols;
    board->grid.plan.rows.width = board->width;
    board->grid.plan.rows.count = board->height;
    return work->borrowed == 0
               ? HX_OK
               : hx_import_note(board->scene, work->err,
                                "the map has more looks than a world has materials: some cells "
                                "have the nearest colour in use");
}
