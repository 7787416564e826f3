/* What is a wall. The guess and the user's choice are both lists of terms, so that the one can be
 * printed and pasted back as the other. */
#define _GNU_SOURCE /* for FNM_CASEFOLD */
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "formats/import/tiled/board.h"
#include "formats/text.h"

enum { MOST_TERMS = 64, LONGEST_TERM = 200, SHAPE_SAMPLES = 8, FEWEST_COVERED = 8 };

typedef enum term_kind { LAYER, TILE, CLASS, PROPERTY, SHAPES, OUTLINE, GUESS, NONE } term_kind;
static const char *const term_names[] = {"layer",   "tile", "class", "property", "shapes",
                                         "outline", "auto", "none",  NULL};

static const char *const usual_properties[] = {
    "collides",       "collide",         "collision",     "collidable",
    "solid",          "blocking",        "blocked",       "blocks",
    "wall",           "obstacle",        "impassable",    "walkable=false",
    "passable=false", "bodyType=static", "hexrender=wall"};

typedef struct term {
    term_kind kind;
    char name[LONGEST_TERM + 1];
    const char *value; /* that a property must have; NULL for true */
    int64_t first, last;
} term;

/* Names for a message, cut short if they are many. */
typedef struct listing {
    char text[600];
    size_t count;
} listing;

typedef struct mason {
    hx_board *board;
    hx_tiled_map *map;
    listing used;
    uint64_t covered; /* the samples of a tile that its shapes hold */
} mason;

static void list(listing *names, const char *kind, const char *name)
{
    const size_t used = strlen(names->text);
    if (used + LONGEST_TERM < sizeof names->text) {
        (void)snprintf(names->text + used, sizeof names->text - used, "%s%s%s%.100s",
                       used > 0 ? ", " : "", kind, *kind != '\0' && *name != '\0' ? ":" : "", name);
    } else if (names->text[used - 1] != '.') {
        memcpy(names->text + used, "...", sizeof "...");
    }
    names->count++;
}

static bool is_named(const term *wanted, term_kind kind, const char *name)
{
    return wanted->kind == kind &&
           (strcmp(wanted->name, name) == 0 ||
            (*name != '\0' && fnmatch(wanted->name, name, FNM_CASEFOLD) == 0));
}

static bool has_value(const term *wanted, const char *value)
{
    if (wanted->value == NULL || value == NULL) {
        return hx_is_true(value);
    }
    return strcasecmp(value, wanted->value) == 0 ||
           (hx_is_false(wanted->value) && hx_is_false(value));
}

static bool has_property(const term *wanted, hx_element properties)
{
    return wanted->kind == PROPERTY && has_value(wanted, hx_property_in(properties, wanted->name));
}

static hx_status cover(void *context, int32_t x, int32_t y)
{
    ((mason *)context)->covered |= (uint64_t)1 << (y * SHAPE_SAMPLES + x);
    return HX_OK;
}

static hx_status measure_shapes(mason *work, hx_tile tile, bool *blocks)
{
    hx_tiled_map *map = work->map;
    hx_element shape =
        hx_element_first(hx_element_child(tile.element, "objectgroup"), "objects", "object");
    work->covered = 0;
    for (; shape.node != NULL; shape = hx_element_next(shape, "object")) {
        int32_t width = map->sets.items[tile.set].width, height = map->sets.items[tile.set].height;
        const hx_element image = hx_element_child(tile.element, "image");
        const bool is_xml = hx_element_is_xml(image);
        HX_TRY(hx_element_integer(is_xml ? image : tile.element, is_xml ? "width" : "imagewidth", 0,
                                  INT32_MAX, &width, map->err));
        HX_TRY(hx_element_integer(is_xml ? image : tile.element, is_xml ? "height" : "imageheight",
                                  0, INT32_MAX, &height, map->err));
        const hx_tiled_point sample = {(int64_t)(width + !width) * (HX_ONE / SHAPE_SAMPLES),
                                       (int64_t)(height + !height) * (HX_ONE / SHAPE_SAMPLES)};
        hx_tiled_object object;
        HX_TRY(hx_tiled_charge(map, shape, tile.element.node->count));
        HX_TRY(hx_tiled_read_object(map, shape, &object));
        HX_TRY(
            hx_footprint_trace(&work->board->outline, map, &object, (hx_tiled_point){0}, sample));
        HX_TRY(hx_footprint_fill(&work->board->outline, map, shape,
                                 (hx_tile_area){0, 0, SHAPE_SAMPLES, SHAPE_SAMPLES}, cover, work));
    }
    *blocks = __builtin_popcountll(work->covered) >= FEWEST_COVERED;
    return HX_OK;
}

static hx_status mark_tiles(mason *work, const term *wanted, bool *found)
{
    hx_tiled_map *map = work->map;
    for (size_t i = 0; i < map->tiles.count; i++) {
        const hx_tile tile = map->tiles.items[i];
        if (!tile.is_used) {
            continue;
        }
        const int64_t gid = hx_tile_gid(map, &tile);
        bool matches = (wanted->kind == TILE && gid >= wanted->first && gid <= wanted->last) ||
                       is_named(wanted, CLASS, tile.class_name) ||
                       has_property(wanted, tile.properties);
        if (wanted->kind == SHAPES) {
            HX_TRY(measure_shapes(work, tile, &matches));
        }
        map->tiles.items[i].is_wall |= matches;
        *found |= matches;
    }
    return HX_OK;
}

static bool mark_layers(hx_tiled_map *map, const term *wanted)
{
    bool found = false, matched[HX_TILED_MAX_LAYERS];
    for (size_t i = 0; i < map->layers.count; i++) {
        hx_tiled_layer *layer = &map->layers.items[i];
        matched[i] =
            is_named(wanted, LAYER, layer->name) || has_property(wanted, layer->properties) ||
            (layer->group >= 0 && matched[layer->group] && layer->solidity != HX_SOLIDITY_PASSABLE);
        layer->is_wall |= matched[i];
        found |= matched[i] && layer->is_used;
    }
    return found;
}

/* An object that is a thing is never a wall. */
static bool mark_objects(hx_tiled_map *map, const term *wanted)
{
    bool found = false;
    for (size_t i = 0; i < map->objects.count; i++) {
        hx_tiled_object *object = &map->objects.items[i];
        const bool matches = is_named(wanted, CLASS, object->class_name) ||
                             (wanted->kind == PROPERTY &&
                              has_value(wanted, hx_object_property(object, wanted->name)));
        const bool inherits =
            map->layers.items[object->layer].is_wall ||
            (object->tile != HX_NO_TILE && map->tiles.items[object->tile].is_wall);
        object->is_wall |= object->part == HX_PART_NONE && (matches || inherits);
        found |= matches && object->is_wall;
    }
    return found;
}

static bool parse_range(term *wanted)
{
    char *dash = strchr(wanted->name, '-');
    if (dash != NULL) {
        *dash = '\0';
    }
    return hx_parse_integer(wanted->name, &wanted->first) &&
           hx_parse_integer(dash != NULL ? dash + 1 : wanted->name, &wanted->last) &&
           wanted->first <= wanted->last;
}

/* Lists the term as used if it marks anything. */
static hx_status apply(mason *work, term_kind kind, const char *name)
{
    term wanted = {.kind = kind};
    (void)snprintf(wanted.name, sizeof wanted.name, "%s", name);
    char *equals = kind == PROPERTY ? strchr(wanted.name, '=') : NULL;
    if (equals != NULL) {
        *equals = '\0';
        wanted.value = equals + 1;
    }
    if (kind == TILE && !parse_range(&wanted)) {
        return hx_element_fail(work->map->err, HX_ERROR_USAGE, work->map->root,
                               "walls: \"%s\" is not a tile's number, or a range such as 20-24",
                               name);
    }
    bool found = kind == NONE || (kind == OUTLINE && hx_board_wall_the_rim(work->board));
    found |= mark_layers(work->map, &wanted);
    HX_TRY(mark_tiles(work, &wanted, &found));
    if (mark_objects(work->map, &wanted) || found) {
        list(&work->used, term_names[kind], name);
    }
    return HX_OK;
}

static hx_status apply_layer_names(mason *work, hx_solidity solidity)
{
    const hx_tiled_map *map = work->map;
    for (size_t i = 0; i < map->layers.count && work->used.count < MOST_TERMS; i++) {
        const hx_tiled_layer *layer = &map->layers.items[i];
        if (layer->solidity == solidity && !layer->is_wall &&
            (layer->is_used || layer->kind == HX_GROUP_LAYER)) {
            HX_TRY(apply(work, LAYER, layer->name));
        }
    }
    return HX_OK;
}

static hx_status apply_class(mason *work, const char *name, bool is_settled)
{
    const bool is_new =
        !is_settled && work->used.count < MOST_TERMS && strlen(name) <= LONGEST_TERM;
    return is_new && hx_solidity_of(name) == HX_SOLIDITY_SOLID ? apply(work, CLASS, name) : HX_OK;
}

/* All that says so outright; failing that, layers of what is usually solid; failing that, the rim.
 */
static hx_status guess(mason *work)
{
    const hx_tiled_map *map = work->map;
    const size_t before = work->used.count;
    HX_TRY(apply_layer_names(work, HX_SOLIDITY_SOLID));
    for (size_t i = 0; i < HX_COUNT(usual_properties); i++) {
        HX_TRY(apply(work, PROPERTY, usual_properties[i]));
    }
    for (size_t i = 0; i < map->tiles.count; i++) {
        const hx_tile *tile = &map->tiles.items[i];
        HX_TRY(apply_class(work, tile->class_name, tile->is_wall || !tile->is_used));
    }
    for (size_t i = 0; i < map->objects.count; i++) {
        const hx_tiled_object *object = &map->objects.items[i];
        HX_TRY(
            apply_class(work, object->class_name, object->is_wall || object->part != HX_PART_NONE));
    }
    HX_TRY(apply(work, SHAPES, ""));
    if (work->used.count == before) {
        HX_TRY(apply_layer_names(work, HX_SOLIDITY_LIKELY));
    }
    return work->used.count == before ? apply(work, OUTLINE, "") : HX_OK;
}

/* Without a kind, a number is a tile and anything else a layer. */
static hx_status apply_written(mason *work, char *text)
{
    const int32_t whole = hx_find_word(term_names, text);
    if (whole >= SHAPES) {
        return whole == GUESS ? guess(work) : apply(work, (term_kind)whole, "");
    }
    for (term_kind kind = LAYER; kind < SHAPES; kind++) {
        const size_t size = strlen(term_names[kind]);
        if (strncmp(text, term_names[kind], size) == 0 && text[size] == ':') {
            return apply(work, kind, text + size + 1 + strspn(text + size + 1, " "));
        }
    }
    return apply(work, *text != '\0' && text[strspn(text, "0123456789-")] == '\0' ? TILE : LAYER,
                 text);
}

static hx_status obey(mason *work, const char *terms, listing *idle)
{
    for (size_t count = 0; *terms != '\0'; count++) {
        terms += strspn(terms, " ");
        size_t size = strcspn(terms, ",");
        const char *next = terms + size + (terms[size] != '\0');
        while (size > 0 && terms[size - 1] == ' ') {
            size--;
        }
        if (count == MOST_TERMS || size > LONGEST_TERM) {
            return hx_element_fail(work->map->err, HX_ERROR_LIMIT, work->map->root,
                                   "walls: give at most %d terms of %d bytes", MOST_TERMS,
                                   LONGEST_TERM);
        }
        char text[LONGEST_TERM + 1] = "";
        memcpy(text, terms, size);
        const size_t before = work->used.count;
        HX_TRY(apply_written(work, text));
        if (work->used.count == before) {
            list(idle, "", text);
        }
        terms = next;
    }
    return HX_OK;
}

static hx_status reject_terms(const hx_tiled_map *map)
{
    listing layers = {"", 0};
    for (size_t i = 0; i < map->layers.count; i++) {
        list(&layers, "", map->layers.items[i].name);
    }
    return hx_fail(map->err, HX_ERROR_USAGE,
                   "%s: the walls \"%.200s\" match nothing in this map, whose layers are: %s",
                   map->root.tree->path, map->request->options.walls,
                   layers.count > 0 ? layers.text : "none");
}

hx_status hx_board_find_walls(hx_board *board)
{
    hx_tiled_map *map = board->map;
    const char *terms = map->request->options.walls;
    mason work = {.board = board, .map = map};
    if (terms == NULL || strcmp(terms, term_names[GUESS]) == 0) {
        HX_TRY(guess(&work));
        return hx_import_note(board->scene, map->err, HX_NOTE_WALLS "%s%s (--walls chooses)",
                              work.used.count > 0 ? "guessed " : "none found", work.used.text);
    }
    listing idle = {"", 0};
    HX_TRY(obey(&work, terms, &idle));
    if (work.used.count == 0) {
        return reject_terms(map);
    }
    if (idle.count > 0) {
        HX_TRY(
            hx_import_note(board->scene, map->err, HX_NOTE_WALLS "nothing matches %s", idle.text));
    }
    return hx_import_note(board->scene, map->err, "the walls are, as asked, %s", work.used.text);
}
