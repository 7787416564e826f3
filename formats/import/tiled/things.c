/* Objects as the player, actors, loot, doors, exits and lights. */
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "formats/import/tiled/board.h"
#include "formats/import/tiled/species.h"
#include "formats/text.h"
#include "render/base/box.h"
#include "render/base/fixed.h"

enum { LONGEST_NAME = 100, WIDEST_DOOR = 8, NUDGE = 2 };
enum { DIMMEST_LIGHT = 12, BRIGHTEST_LIGHT = 20 };
#define DOOR_HEIGHT_M HX_FIXED(2.0)
#define DEFAULT_LOCK "key"
#define LOCK_WORDS " locked key "

static const char *const part_names[HX_PART_COUNT] = {"",     "",    "player", "stranger", "enemy",
                                                      "loot", "key", "door",   "light",    "exit"};
static const hx_thing_kind part_kinds[HX_PART_COUNT] = {
    [HX_PART_NEUTRAL] = HX_THING_ACTOR, [HX_PART_THREAT] = HX_THING_ACTOR,
    [HX_PART_LOOT] = HX_THING_LOOT,     [HX_PART_KEY] = HX_THING_LOOT,
    [HX_PART_DOOR] = HX_THING_DOOR,     [HX_PART_LIGHT] = HX_THING_LIGHT,
    [HX_PART_EXIT] = HX_THING_EXIT};

static const char *const kind_properties[] = {"type", "kind", "class", "species", "item", NULL};
static const char *const way_properties[] = {
    "map", "map_name", "mapname", "level", "destination", "target_map", "targetmap", "scene", NULL};
static const char *const lock_properties[] = {"lock", "key", "requires", "locked", NULL};
static const char *const key_properties[] = {"opens", "unlocks", "lock", NULL};

typedef struct placer {
    hx_board *board;
    hx_error *err;
    hx_names locks;
    hx_numbering ids;
    size_t strays, moved, spare_starts, ignored;
    hx_part start_part;
} placer;

/* The first of these properties that it has, or "". */
static const char *property_among(const hx_tiled_object *object, const char *const *names)
{
    for (; *names != NULL; names++) {
        const char *value = hx_object_property(object, *names);
        if (value != NULL && *value != '\0' && !hx_is_false(value)) {
            return value;
        }
    }
    return "";
}

static hx_part guess_part(const hx_tiled_map *map, const hx_tiled_object *object)
{
    const char *said[] = {object->class_name, property_among(object, kind_properties),
                          object->name};
    hx_part part = HX_PART_NONE;
    for (size_t i = 0; i < HX_COUNT(said) && part <= HX_PART_SPAWN; i++) {
        if (hx_solidity_of(said[i]) == HX_SOLIDITY_SOLID && hx_part_of(said[i]) == HX_PART_NONE) {
            return HX_PART_NONE;
        }
        part = (hx_part)hx_max((int32_t)part, (int32_t)hx_part_of(said[i]));
    }
    for (int32_t layer = object->layer; layer >= 0 && part <= HX_PART_SPAWN;
         layer = map->layers.items[layer].group) {
        part = (hx_part)hx_max((int32_t)part, (int32_t)map->layers.items[layer].part);
    }
    const char *playable = hx_object_property(object, "playable");
    if (hx_is_true(playable) || hx_is_true(hx_object_property(object, "hostile"))) {
        return hx_is_true(playable) ? HX_PART_PLAYER : HX_PART_THREAT;
    }
    if (part == HX_PART_SPAWN && hx_is_false(playable)) {
        return HX_PART_NEUTRAL;
    }
    return part == HX_PART_DOOR && *property_among(object, way_properties) != '\0' ? HX_PART_EXIT
                                                                                   : part;
}

void hx_tiled_cast_objects(hx_tiled_map *map)
{
    for (size_t i = 0; i < map->objects.count; i++) {
        hx_tiled_object *object = &map->objects.items[i];
        const char *told = hx_object_property(object, "hexrender");
        const bool is_hidden =
            !map->layers.items[object->layer].visible ||
            !hx_element_flag(hx_object_holder(object, "visible"), "visible", true);
        const bool is_text =
            hx_element_child(hx_object_holder(object, "text"), "text").node != NULL;
        object->part = told != NULL ? hx_part_of(told) : guess_part(map, object);
        /* Markers are often hidden to keep the editor clear. Hidden art is what the game hides. */
        if (told == NULL && (is_text || (is_hidden && object->tile != HX_NO_TILE))) {
            object->part = HX_PART_NONE;
        }
    }
}

static bool is_usable(const char *name)
{
    return *name != '\0' && strlen(name) <= LONGEST_NAME;
}

static const char *first_usable(const char *first, const char *second, const char *third,
                                hx_part part)
{
    if (is_usable(first) || is_usable(second)) {
        return is_usable(first) ? first : second;
    }
    return is_usable(third) ? third : part_names[part];
}

static const char *lock_of(const hx_tiled_object *door)
{
    const char *lock = property_among(door, lock_properties);
    if (is_usable(lock) && !hx_is_true(lock)) {
        return lock;
    }
    return *lock != '\0' || hx_says_any(door->name, LOCK_WORDS) ||
                   hx_says_any(door->class_name, LOCK_WORDS)
               ? DEFAULT_LOCK
               : NULL;
}

static void describe_light(const hx_board *board, const hx_tiled_object *object, hx_thing *light)
{
    const char *color = hx_object_property(object, "color");
    const char *radius = hx_object_property(object, "radius"),
               *level = hx_object_property(object, "level");
    int64_t number = 0;
    hx_rgb written = 0;
    if (color != NULL && hx_parse_tiled_color(color, &written) && written != 0) {
        light->color = written;
    }
    if (level != NULL && hx_parse_integer(level, &number)) {
        light->level = hx_clamp_wide(number, 0, HX_MAX_LIGHT_LEVEL);
    } else if (radius != NULL && hx_parse_decimal(radius, 1, &number)) {
        light->level = hx_clamp_wide(DIMMEST_LIGHT + number / board->map->tile_width / 2,
                                     DIMMEST_LIGHT, BRIGHTEST_LIGHT);
    }
    light->at.z =
        hx_max(light->at.z, hx_torch_height(board->grid.plan.height * board->grid.unit_m));
}

static bool read_facing(const hx_tiled_object *object, hx_angle *yaw)
{
    static const char *const keys[] = {"facing", "direction", NULL};
    static const char *const ways[] = {"north", "east",  "south", "west",
                                       "up",    "right", "down",  "left"};
    for (uint32_t i = 0; i < HX_COUNT(ways); i++) {
        if (strcasecmp(property_among(object, keys), ways[i]) == 0) {
            *yaw = i % 4 * HX_QUARTER_TURN;
            return true;
        }
    }
    return false;
}

static const hx_stack *stack_at(const hx_board *board, int32_t x, int32_t y)
{
    static const hx_stack outside = {.form = HX_FORM_EMPTY};
    const bool inside = x >= 0 && y >= 0 && x < board->width && y < board->height;
    return inside ? &board->stacks.items[board->cells[y * board->width + x]] : &outside;
}

static hx_form form_at(const hx_board *board, int32_t x, int32_t y)
{
    return stack_at(board, x, y)->form;
}

typedef struct berth {
    const hx_board *board;
    hx_tiled_point wanted, found;
    int64_t distance;
} berth;

static hx_status consider(void *context, int32_t x, int32_t y)
{
    berth *search = context;
    const hx_tiled_point centre = {(int64_t)x * HX_ONE + HX_ONE / 2,
                                   (int64_t)y * HX_ONE + HX_ONE / 2};
    const int64_t east = (centre.x - search->wanted.x) / 256,
                  south = (centre.y - search->wanted.y) / 256;
    if (form_at(search->board, x, y) == HX_FORM_FLOOR &&
        east * east + south * south < search->distance) {
        search->found = centre;
        search->distance = east * east + south * south;
    }
    return HX_OK;
}

/* A thing stands at its shape's middle. If that is in a wall, or outside a route that it walks, it
 * takes the nearest floor. */
static hx_status find_berth(placer *work, const hx_tiled_object *object, hx_tiled_point *at)
{
    hx_board *board = work->board;
    const int32_t x = (int32_t)(at->x >> 16), y = (int32_t)(at->y >> 16);
    const hx_form form = form_at(board, x, y);
    const hx_thing_kind kind = part_kinds[object->part];
    const bool walks = kind == HX_THING_PLAYER || kind == HX_THING_ACTOR;
    berth search = {board, *at, *at, INT64_MAX};
    if (walks && board->outline.points.count > 1) {
        HX_TRY(hx_footprint_fill(&board->outline, board->map, object->element,
                                 (hx_tile_area){0, 0, board->width, board->height}, consider,
                                 &search));
    }
    const bool is_fit = form == HX_FORM_FLOOR ||
                        (form == HX_FORM_WATER && !stack_at(board, x, y)->is_barred) ||
                        (form == HX_FORM_PROP && !walks);
    if (search.distance == INT64_MAX && !is_fit) {
        for (int32_t row = y - NUDGE; row <= y + NUDGE; row++) {
            for (int32_t column = x - NUDGE; column <= x + NUDGE; column++) {
                HX_TRY(consider(&search, column, row));
            }
        }
        work->moved += search.distance < INT64_MAX;
    }
    *at = search.found;
    return HX_OK;
}

/* Cuts the doorway, whatever was painted there, and walls up the space above it. */
static hx_status frame_door(placer *work, hx_thing *door)
{
    hx_board *board = work->board;
    const hx_footprint *outline = &board->outline;
    const hx_tiled_point size = {outline->most.x - outline->least.x,
                                 outline->most.y - outline->least.y};
    const int32_t height = board->grid.plan.height,
                  opening = hx_min(hx_grid_voxels(&board->grid, DOOR_HEIGHT_M), height);
    const int axis = size.y > size.x;
    const int32_t width =
        hx_clamp_wide(((axis == 0 ? size.x : size.y) + HX_ONE / 2) >> 16, 1, WIDEST_DOOR);
    const hx_fixed unit_m = board->grid.unit_m;
    hx_box way = hx_box_of_voxel((hx_ivec3){{door->at.x / unit_m, door->at.y / unit_m, 0}});
    way.from.axis[axis] =
        (int32_t)hx_floor_divide(door->at.axis[axis] - (width - 1) * (unit_m / 2), unit_m);
    way.to.axis[axis] = way.from.axis[axis] + width;
    way = hx_box_intersect(way, hx_scene_world_shape(board->scene)->bounds);
    door->width_m = hx_min(width * unit_m, 16 * HX_ONE);
    door->height_m = opening * unit_m;
    const hx_material_id painted =
        hx_scene_voxel(board->scene, (hx_ivec3){{way.from.x, way.from.y, height - 1}});
    const struct {
        int32_t from, to;
        hx_material_id material;
    } parts[] = {{-1, 0, HX_FLAGSTONE},
                 {0, opening, HX_AIR},
                 {opening, height, painted != HX_AIR ? painted : HX_STONE}};
    for (size_t i = 0; i < HX_COUNT(parts); i++) {
        way.from.z = parts[i].from;
        way.to.z = parts[i].to;
        HX_TRY(hx_scene_fill(board->scene, way, parts[i].material, work->err));
    }
    return HX_OK;
}

static hx_status describe(placer *work, const hx_tiled_object *object, hx_thing *thing)
{
    const char *kind = property_among(object, kind_properties);
    thing->name = first_usable(object->name, kind, object->class_name, object->part);
    thing->secret = hx_is_true(hx_object_property(object, "secret"));
    switch (object->part) {
    case HX_PART_NEUTRAL:
    case HX_PART_THREAT:
        return hx_tiled_species(work->board->scene,
                                first_usable(kind, object->class_name, object->name, object->part),
                                object->part == HX_PART_THREAT, &thing->species, work->err);
    case HX_PART_KEY:
        thing->lock = property_among(object, key_properties);
        if (!is_usable(thing->lock)) {
            thing->lock =
                hx_names_find(&work->locks, thing->name) >= 0 ? thing->name : DEFAULT_LOCK;
        }
        return HX_OK;
    case HX_PART_DOOR:
        thing->lock = lock_of(object);
        thing->open = hx_is_true(hx_object_property(object, "open"));
        return frame_door(work, thing);
    case HX_PART_LIGHT:
        thing->name = NULL;
        thing->secret = false;
        describe_light(work->board, object, thing);
        return HX_OK;
    case HX_PART_EXIT:
        thing->name = first_usable(object->name, property_among(object, way_properties),
                                   object->class_name, object->part);
        return HX_OK;
    default:
        return HX_OK;
    }
}

/* One that says "player" is preferred to one that only says "start". */
static void keep_start(placer *work, const hx_tiled_object *object, const hx_thing *player)
{
    hx_maps *maps = &work->board->maps;
    work->spare_starts += maps->has_start;
    if (object->part > work->start_part) {
        work->start_part = object->part;
        maps->has_start = true;
        maps->start = *player;
        work->board->knows_facing = read_facing(object, &maps->start.yaw);
    }
}

static hx_status place(placer *work, const hx_tiled_object *object)
{
    hx_board *board = work->board;
    HX_TRY(hx_board_trace(board, object));
    const hx_footprint *outline = &board->outline;
    hx_tiled_point at = {(outline->least.x + outline->most.x) / 2,
                         (outline->least.y + outline->most.y) / 2};
    if (object->part != HX_PART_DOOR) {
        HX_TRY(find_berth(work, object, &at));
    }
    if (at.x < 0 || at.y < 0 || at.x >> 16 >= board->width || at.y >> 16 >= board->height) {
        work->strays++;
        return HX_OK;
    }
    const hx_fixed unit_m = board->grid.unit_m;
    const bool is_raised =
        form_at(board, (int32_t)(at.x >> 16), (int32_t)(at.y >> 16)) == HX_FORM_PROP &&
        object->part != HX_PART_DOOR;
    hx_thing thing = hx_thing_defaults(part_kinds[object->part]);
    thing.source = hx_tree_source(object->element.tree, object->element.node);
    /* A point on a cell's northern edge belongs to that cell. */
    thing.at = (hx_vec3){
        {hx_mul((hx_fixed)at.x, unit_m),
         hx_mul(board->height * HX_ONE - (hx_fixed)at.y, unit_m) - ((at.y & (HX_ONE - 1)) == 0),
         is_raised ? hx_grid_voxels(&board->grid, HX_ONE) * unit_m : 0}};
    if (thing.kind == HX_THING_PLAYER) {
        keep_start(work, object, &thing);
        return HX_OK;
    }
    uint32_t number = 0;
    char id[32];
    const size_t known = work->ids.keys.count;
    HX_TRY(hx_element_gid(object->element, "id", &number, work->err));
    if (number > 0 && hx_number_key(&work->ids, number) == (int32_t)known) {
        (void)snprintf(id, sizeof id, "object/%u", number);
        thing.id = id;
    }
    HX_TRY(describe(work, object, &thing));
    return hx_scene_add_thing(board->scene, &thing, work->err);
}

static hx_status place_all(placer *work)
{
    hx_board *board = work->board;
    const hx_tiled_map *map = board->map;
    for (size_t i = 0; i < map->objects.count; i++) {
        const char *lock =
            map->objects.items[i].part == HX_PART_DOOR ? lock_of(&map->objects.items[i]) : NULL;
        if (lock != NULL && !hx_names_set(&work->locks, lock, 0)) {
            return hx_fail_memory(work->err);
        }
    }
    for (size_t i = 0; i < map->objects.count; i++) {
        const hx_tiled_object *object = &map->objects.items[i];
        work->ignored += object->part == HX_PART_NONE && !object->is_wall;
        HX_TRY(object->part != HX_PART_NONE ? place(work, object) : HX_OK);
    }
    hx_scene *scene = board->scene;
    HX_TRY(hx_import_note_count(scene, work->err,
                                "objects left out, as scenery or of no known kind", work->ignored));
    HX_TRY(hx_import_note_count(scene, work->err, "objects left out, as they lie outside the map",
                                work->strays));
    HX_TRY(hx_import_note_count(scene, work->err, "further starts left out", work->spare_starts));
    return hx_import_note_count(scene, work->err,
                                "things moved from walls to the floor beside them", work->moved);
}

hx_status hx_board_place_things(hx_board *board)
{
    placer work = {.board = board, .err = board->map->err};
    const hx_status status = place_all(&work);
    hx_names_release(&work.locks);
    hx_numbering_release(&work.ids);
    return status;
}
