#include "formats/import/wad/pictures.h"

#include <string.h>

#include "formats/pictures.h"
#include "render/base/fixed.h"

enum { FLAT_SIDE = 64, RECIPE_BYTES = 22, LAYER_BYTES = 10, PATCH_HEAD_BYTES = 8, LAST_POST = 255 };
enum { MAX_TEXTURES = 65536, COST_OF_A_POST = 8 };

/* Where a texture's size and patches are listed. */
typedef struct hx_wad_recipe {
    const hx_lump *lump, *patch_names;
    size_t offset;
} hx_wad_recipe;

static const hx_lump *find(const hx_wad_gallery *gallery, hx_wad_space space, const char *name)
{
    const hx_lump *own = hx_archive_find(gallery->archives[0], space, name);
    return own != NULL ? own : hx_archive_find(gallery->archives[1], space, name);
}

/* The number at a lump's start, of the items that follow it. */
static hx_status read_count(const hx_lump *lump, size_t item_size, size_t *count, hx_error *err)
{
    *count = lump->bytes.size >= 4 ? hx_wad_u32(lump->bytes.data) : 0;
    if (!hx_wad_holds(lump->bytes, 4, *count, item_size)) {
        return hx_lump_fail(err, HX_ERROR_SYNTAX, lump, 0,
                            "its %zu bytes cannot hold a count and %zu entries", lump->bytes.size,
                            *count);
    }
    return HX_OK;
}

/* Of two with one name, the game takes the first. */
static hx_status list_recipes(hx_wad_gallery *gallery, const hx_lump *lump,
                              const hx_lump *patch_names, hx_error *err)
{
    size_t count = 0;
    HX_TRY(read_count(lump, 4, &count, err));
    if (count > MAX_TEXTURES) {
        return hx_lump_fail(err, HX_ERROR_LIMIT, lump, 0, "%zu textures are past the limit of %d",
                            count, MAX_TEXTURES);
    }
    for (size_t i = 0; i < count; i++) {
        const hx_wad_recipe recipe = {lump, patch_names, hx_wad_u32(lump->bytes.data + 4 + 4 * i)};
        if (!hx_wad_holds(lump->bytes, recipe.offset, 1, RECIPE_BYTES)) {
            return hx_lump_fail(err, HX_ERROR_SYNTAX, lump, 4 + 4 * i,
                                "texture %zu lies past the lump's end", i);
        }
        const hx_wad_name name =
            hx_wad_name_of(lump->bytes.data + recipe.offset, HX_WAD_NAME_BYTES);
        if (hx_names_find(&gallery->recipe_names, name.text) >= 0) {
            continue;
        }
        const char *kept = hx_arena_copy(&gallery->names, name.text, strlen(name.text));
        if (kept == NULL ||
            !hx_names_set(&gallery->recipe_names, kept, (int32_t)gallery->recipes.count) ||
            !HX_PUSH(NULL, gallery->recipes, recipe)) {
            return hx_fail_memory(err);
        }
    }
    return HX_OK;
}

hx_status hx_wad_gallery_open(hx_wad_gallery *gallery, hx_error *err)
{
    const hx_lump *palette = find(gallery, HX_WAD_GLOBAL, "PLAYPAL");
    if (palette == NULL) {
        return HX_OK;
    }
    if (!hx_wad_holds(palette->bytes, 0, HX_WAD_COLORS, 3)) {
        return hx_lump_fail(err, HX_ERROR_SYNTAX, palette, 0, "%zu bytes are too few for a palette",
                            palette->bytes.size);
    }
    gallery->has_palette = true;
    for (size_t i = 0; i < HX_WAD_COLORS; i++) {
        const uint8_t *color = palette->bytes.data + 3 * i;
        gallery->palette[1 + i] = (hx_rgb)(color[0] << 16 | color[1] << 8 | color[2]);
    }
    for (size_t i = 0; i < 2 * HX_COUNT(gallery->archives); i++) {
        const hx_archive *archive = gallery->archives[i / 2];
        const hx_lump *list =
            hx_archive_find(archive, HX_WAD_GLOBAL, i % 2 == 0 ? "TEXTURE1" : "TEXTURE2");
        const hx_lump *own_names = hx_archive_find(archive, HX_WAD_GLOBAL, "PNAMES");
        const hx_lump *names =
            own_names != NULL ? own_names : find(gallery, HX_WAD_GLOBAL, "PNAMES");
        if (list != NULL && names != NULL) {
            HX_TRY(list_recipes(gallery, list, names, err));
        }
    }
    return HX_OK;
}

void hx_wad_gallery_release(hx_wad_gallery *gallery)
{
    hx_release(NULL, gallery->recipes.items);
    hx_release(NULL, gallery->canvas.items);
    hx_names_release(&gallery->recipe_names);
    hx_arena_release(&gallery->names);
}

/* Patches may share their columns, so a small file can ask for any amount of work. */
static hx_status charge(hx_wad_gallery *gallery, int64_t pixels, const hx_lump *lump, hx_error *err)
{
    gallery->painted += pixels;
    if (gallery->painted > HX_WAD_MAX_PAINTING) {
        return hx_lump_fail(err, HX_ERROR_LIMIT, lump, 0,
                            "the map's textures take more than %d pixels to paint",
                            HX_WAD_MAX_PAINTING);
    }
    return HX_OK;
}

/* The lump has the picture's width and height at `offset`. */
static hx_status start_picture(hx_wad_gallery *gallery, const hx_lump *lump, size_t offset,
                               hx_wad_picture *picture, hx_error *err)
{
    const int32_t width = picture->width, height = picture->height;
    if (hx_max(width, height) > HX_WAD_MAX_PICTURE_SIDE) {
        return hx_lump_fail(err, HX_ERROR_LIMIT, lump, offset,
                            "a picture of %d by %d is past the limit of %d each way", width, height,
                            HX_WAD_MAX_PICTURE_SIDE);
    }
    const size_t count = (size_t)width * (size_t)height;
    HX_TRY(charge(gallery, 4 * (int64_t)count, lump, err));
    if (!HX_RESERVE(NULL, gallery->canvas, count + 1)) {
        return hx_fail_memory(err);
    }
    picture->pixels = memset(gallery->canvas.items, 0, count * sizeof *picture->pixels);
    return HX_OK;
}

/* A post that starts no lower than the last is counted from it, which makes tall patches. */
static hx_status paint_column(hx_wad_gallery *gallery, const hx_lump *patch, size_t at, int32_t top,
                              uint16_t *column, int32_t height, hx_error *err)
{
    const uint8_t *bytes = patch->bytes.data;
    const size_t size = patch->bytes.size;
    for (int32_t row = -1; at >= size || bytes[at] != LAST_POST;) {
        const int32_t length = at + 1 < size ? bytes[at + 1] : 0;
        if (!hx_wad_holds(patch->bytes, at, (size_t)length + 4, 1)) {
            return hx_lump_fail(err, HX_ERROR_SYNTAX, patch, at < size ? at : size,
                                "a column runs past the patch's end");
        }
        row = hx_min(bytes[at] <= row ? row + bytes[at] : bytes[at], UINT16_MAX);
        const uint8_t *post = bytes + at + 3;
        const int32_t start = top + row, end = hx_min(start + length, height);
        for (int32_t y = hx_max(start, 0); y < end; y++) {
            column[y] = (uint16_t)(1 + post[y - start]);
        }
        HX_TRY(charge(gallery, COST_OF_A_POST + length, patch, err));
        at += (size_t)length + 4;
    }
    return charge(gallery, COST_OF_A_POST, patch, err);
}

static bool is_patch(const hx_lump *lump)
{
    return lump != NULL && lump->bytes.size >= PATCH_HEAD_BYTES && !hx_is_png(lump->bytes);
}

static hx_status paint_patch(hx_wad_gallery *gallery, const hx_lump *patch, int32_t left,
                             int32_t top, hx_wad_picture *picture, hx_error *err)
{
    const int32_t width = hx_wad_u16(patch->bytes.data);
    if (!hx_wad_holds(patch->bytes, PATCH_HEAD_BYTES, (size_t)width, 4)) {
        return hx_lump_fail(err, HX_ERROR_SYNTAX, patch, 0, "its %zu bytes cannot hold %d columns",
                            patch->bytes.size, width);
    }
    for (int32_t x = hx_max(left, 0); x < hx_min(left + width, picture->width); x++) {
        const size_t start = hx_wad_u32(patch->bytes.data + PATCH_HEAD_BYTES + 4 * (x - left));
        HX_TRY(paint_column(gallery, patch, start, top, picture->pixels + x * picture->height,
                            picture->height, err));
    }
    return HX_OK;
}

/* A texture that lacks a patch is no picture: it has been left to an IWAD that was not given. */
static hx_status compose(hx_wad_gallery *gallery, const hx_wad_recipe *recipe,
                         hx_wad_picture *picture, hx_error *err)
{
    const hx_lump *lump = recipe->lump;
    const uint8_t *head = lump->bytes.data + recipe->offset;
    const size_t layers = (size_t)hx_wad_u16(head + 20);
    size_t name_count = 0;
    HX_TRY(read_count(recipe->patch_names, HX_WAD_NAME_BYTES, &name_count, err));
    if (!hx_wad_holds(lump->bytes, recipe->offset + RECIPE_BYTES, layers, LAYER_BYTES)) {
        return hx_lump_fail(err, HX_ERROR_SYNTAX, lump, recipe->offset,
                            "a texture's %zu patches run past the lump's end", layers);
    }
    *picture = (hx_wad_picture){hx_wad_u16(head + 12), hx_wad_u16(head + 14), NULL};
    HX_TRY(start_picture(gallery, lump, recipe->offset + 12, picture, err));
    HX_TRY(charge(gallery, 4 * COST_OF_A_POST * (int64_t)layers, lump, err));
    for (size_t i = 0; i < layers; i++) {
        const uint8_t *layer = head + RECIPE_BYTES + i * LAYER_BYTES;
        const size_t number = (size_t)hx_wad_u16(layer + 4);
        const hx_lump *patch = NULL;
        if (number < name_count) {
            const hx_wad_name name =
                hx_wad_name_of(recipe->patch_names->bytes.data + 4 + number * HX_WAD_NAME_BYTES,
                               HX_WAD_NAME_BYTES);
            patch = find(gallery, HX_WAD_GLOBAL, name.text);
        }
        if (!is_patch(patch)) {
            picture->width = 0;
            return HX_OK;
        }
        HX_TRY(paint_patch(gallery, patch, hx_wad_i16(layer), hx_wad_i16(layer + 2), picture, err));
    }
    return HX_OK;
}

static hx_status decode_texture(hx_wad_gallery *gallery, const char *name, hx_wad_picture *picture,
                                hx_error *err)
{
    const hx_lump *lone = find(gallery, HX_WAD_LONE_TEXTURES, name);
    if (is_patch(lone)) {
        *picture =
            (hx_wad_picture){hx_wad_u16(lone->bytes.data), hx_wad_u16(lone->bytes.data + 2), NULL};
        HX_TRY(start_picture(gallery, lone, 0, picture, err));
        return paint_patch(gallery, lone, 0, 0, picture, err);
    }
    const int32_t recipe = hx_names_find(&gallery->recipe_names, name);
    return recipe >= 0 ? compose(gallery, &gallery->recipes.items[recipe], picture, err) : HX_OK;
}

/* Some ports allow larger squares, and some games pad theirs with a row. */
static hx_status decode_flat(hx_wad_gallery *gallery, const char *name, hx_wad_picture *picture,
                             hx_error *err)
{
    const hx_lump *flat = find(gallery, HX_WAD_FLATS, name);
    if (flat == NULL || !hx_wad_holds(flat->bytes, 0, FLAT_SIDE, FLAT_SIDE) ||
        hx_is_png(flat->bytes)) {
        return HX_OK;
    }
    const size_t root = hx_sqrt(flat->bytes.size);
    const int32_t side = root * root == flat->bytes.size ? (int32_t)root : FLAT_SIDE;
    *picture = (hx_wad_picture){side, side, NULL};
    HX_TRY(start_picture(gallery, flat, 0, picture, err));
    for (int32_t x = 0; x < side; x++) {
        for (int32_t y = 0; y < side; y++) {
            picture->pixels[x * side + y] = (uint16_t)(1 + flat->bytes.data[y * side + x]);
        }
    }
    return HX_OK;
}

hx_status hx_wad_decode(hx_wad_gallery *gallery, const char *name, bool flat,
                        hx_wad_picture *picture, hx_error *err)
{
    *picture = (hx_wad_picture){0};
    for (int attempt = 0; attempt < 2 && gallery->has_palette && picture->width == 0; attempt++) {
        HX_TRY(flat == (attempt == 0) ? decode_flat(gallery, name, picture, err)
                                      : decode_texture(gallery, name, picture, err));
        picture->width = picture->height > 0 ? picture->width : 0;
    }
    return HX_OK;
}
