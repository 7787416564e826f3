/* Each tile's part of its picture, shrunk to a few pixels. A picture is decoded once, and only as
 * far down as its tiles reach. */
#include <stdlib.h>
#include <string.h>

#include "formats/import/tiled/blend.h"
#include "formats/import/tiled/map.h"
#include "formats/png/rows.h"
#include "render/base/fixed.h"

enum { MOST_PIXELS = 1 << 26, MOST_PIXELS_IN_ALL = 1 << 28, MOST_SAMPLES_A_SIDE = 4 };

/* A tile, and the picture that it is cut from. */
typedef struct cutting {
    hx_tile *tile;
    hx_element image;
    const char *name;
} cutting;

typedef struct picture {
    hx_png_reader reader;
    uint8_t *pixels;
    int32_t rows; /* so far */
    bool has_key;
    hx_rgb key; /* the colour that stands for clear */
} picture;

typedef struct rectangle {
    int64_t x, y, width, height;
} rectangle;

static cutting cutting_of(const hx_tiled_map *map, hx_tile *tile)
{
    hx_element image = hx_element_child(tile->element, "image");
    image = image.node == NULL && tile->set >= 0 ? map->sets.items[tile->set].image : image;
    const char *name = image.node != NULL ? image.node->text : "";
    return (cutting){tile, image,
                     hx_element_is_xml(image) ? hx_element_text(image, "source") : name};
}

static int compare_pictures(const cutting *one, const cutting *other)
{
    const int32_t sets = one->tile->set - other->tile->set;
    return sets != 0 || one->name == other->name ? sets : strcmp(one->name, other->name);
}

static int compare_cuttings(const void *first, const void *second)
{
    return compare_pictures(first, second);
}

static hx_status locate(const hx_tiled_map *map, const cutting *cut, hx_picture_size size,
                        rectangle *part)
{
    const hx_tileset *set = &map->sets.items[cut->tile->set];
    if (cut->image.node == set->image.node) {
        const int64_t across = set->width + set->spacing, down = set->height + set->spacing;
        const int32_t fitting =
            (size.width - set->margin + set->spacing) / hx_max((int32_t)across, 1);
        const int64_t columns = set->columns > 0 ? set->columns : hx_max(fitting, 1);
        *part = (rectangle){set->margin + cut->tile->id % columns * across,
                            set->margin + cut->tile->id / columns * down, set->width, set->height};
        return HX_OK;
    }
    static const char *const keys[] = {"x", "y", "width", "height"};
    int32_t given[] = {0, 0, size.width, size.height};
    for (size_t i = 0; i < HX_COUNT(keys); i++) {
        HX_TRY(hx_element_integer(cut->tile->element, keys[i], 0, INT32_MAX, &given[i], map->err));
    }
    *part = (rectangle){given[0], given[1], given[2], given[3]};
    return HX_OK;
}

static uint32_t pixel_at(const picture *from, int64_t x, int64_t y)
{
    const uint8_t *bytes = from->pixels + 4 * (y * from->reader.size.width + x);
    const uint32_t color = (uint32_t)bytes[0] << 16 | (uint32_t)bytes[1] << 8 | bytes[2];
    return from->has_key && color == from->key ? 0 : (uint32_t)bytes[3] << 24 | color;
}

static void shrink(const picture *from, rectangle part, hx_tile *tile)
{
    const int64_t longest = part.width > part.height ? part.width : part.height;
    const int64_t samples = hx_clamp_wide(longest / HX_TILE_ART_SIDE, 1, MOST_SAMPLES_A_SIDE);
    const int64_t steps = 2 * samples * HX_TILE_ART_SIDE;
    hx_pixel_sum whole = {0};
    for (int64_t i = 0; i < HX_TILE_ART_PIXELS; i++) {
        hx_pixel_sum sum = {0};
        for (int64_t j = 0; j < samples * samples; j++) {
            const int64_t x = 2 * (i % HX_TILE_ART_SIDE * samples + j % samples) + 1;
            const int64_t y = 2 * (i / HX_TILE_ART_SIDE * samples + j / samples) + 1;
            hx_pixel_sum_add(&sum, pixel_at(from, part.x + x * part.width / steps,
                                            part.y + y * part.height / steps));
        }
        tile->art[i] = hx_pixel_sum_mean(&sum);
        hx_pixel_sum_add(&whole, tile->art[i]);
    }
    tile->mean = hx_pixel_sum_mean(&whole);
}

static hx_status open_picture(picture *from, const hx_file *file, int64_t *budget, hx_error *why)
{
    HX_TRY(hx_png_reader_open(&from->reader, file, why));
    const int64_t pixels = (int64_t)from->reader.size.width * from->reader.size.height;
    if (pixels > MOST_PIXELS || pixels > *budget) {
        return hx_fail(why, HX_ERROR_LIMIT,
                       "%s: a picture has at most %d pixels, and all of them %d", file->path,
                       MOST_PIXELS, MOST_PIXELS_IN_ALL);
    }
    *budget -= pixels;
    from->pixels = hx_allocate(NULL, (size_t)pixels, 4);
    return from->pixels != NULL ? hx_png_reader_start(&from->reader, false) : hx_fail_memory(why);
}

static hx_status decode_down_to(picture *from, int64_t rows)
{
    const size_t row_bytes = 4 * (size_t)from->reader.size.width;
    for (; from->rows < rows; from->rows++) {
        const uint8_t *row = NULL;
        HX_TRY(hx_png_reader_next(&from->reader, &row));
        memcpy(from->pixels + (size_t)from->rows * row_bytes, row, row_bytes);
    }
    return HX_OK;
}

/* `why` gets the picture's faults, which do not stop the map from being read. */
static hx_status cut_tiles(hx_tiled_map *map, picture *from, const cutting *cuts, size_t count,
                           hx_error *why)
{
    const hx_picture_size size = from->reader.size;
    for (const cutting *cut = cuts; cut < cuts + count; cut++) {
        rectangle part;
        HX_TRY(locate(map, cut, size, &part));
        if (part.width == 0 || part.height == 0 || part.x + part.width > size.width ||
            part.y + part.height > size.height) {
            hx_error_set(why, HX_ERROR_INVALID, "%s: too small to hold tile %u",
                         from->reader.file->path, cut->tile->id);
            continue;
        }
        if (decode_down_to(from, part.y + part.height) != HX_OK) {
            break;
        }
        cut->tile->art = hx_arena_allocate(&map->arena, HX_TILE_ART_PIXELS, sizeof(uint32_t));
        if (cut->tile->art == NULL) {
            return hx_fail_memory(map->err);
        }
        shrink(from, part, cut->tile);
    }
    return HX_OK;
}

static hx_status use_picture(hx_tiled_map *map, const cutting *cuts, size_t count, int64_t *budget)
{
    const hx_tileset *set = &map->sets.items[cuts->tile->set];
    hx_file file;
    HX_TRY(hx_tiled_open(map, set->element, cuts->name, &map->lost_pictures, &file));
    if (file.path == NULL) {
        return HX_OK;
    }
    picture from = {0};
    from.has_key = hx_parse_tiled_color(hx_element_text(cuts->image, "trans"), &from.key) ||
                   hx_parse_tiled_color(set->clear_color, &from.key);
    hx_error why = {0};
    hx_status status = HX_OK;
    if (open_picture(&from, &file, budget, &why) == HX_OK) {
        status = cut_tiles(map, &from, cuts, count, &why);
    }
    hx_png_reader_close(&from.reader);
    hx_release(NULL, from.pixels);
    if (why.status != HX_OK) {
        hx_tiled_lose(&map->lost_pictures, &why);
    }
    return why.status == HX_ERROR_MEMORY ? hx_fail_memory(map->err) : status;
}

hx_status hx_tiled_load_art(hx_tiled_map *map)
{
    cutting *cuts = hx_arena_allocate(&map->arena, map->tiles.count + 1, sizeof *cuts);
    if (cuts == NULL) {
        return hx_fail_memory(map->err);
    }
    size_t count = 0;
    for (size_t i = 0; i < map->tiles.count; i++) {
        cuts[count] = cutting_of(map, &map->tiles.items[i]);
        count += map->tiles.items[i].is_used && *cuts[count].name != '\0';
    }
    qsort(cuts, count, sizeof *cuts, compare_cuttings);
    int64_t budget = MOST_PIXELS_IN_ALL;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_pictures(&cuts[first], &cuts[end]) == 0) {
            end++;
        }
        HX_TRY(use_picture(map, cuts + first, end - first, &budget));
    }
    return HX_OK;
}
