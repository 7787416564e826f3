#include "render/scene/image.h"

#include <string.h>

#include "render/base/error.h"
#include "render/color/srgb.h"
#include "render/scene/scene.h"

static hx_mip mip_of_size(int32_t first_texel, int32_t width, int32_t height)
{
    return (hx_mip){first_texel, (width + HX_TEXEL_GROUP - 1) & -HX_TEXEL_GROUP, height, 0};
}

static int32_t end_of(hx_mip mip)
{
    return mip.first_texel + mip.width * mip.height;
}

/* Of the pixels that show at all. */
static hx_rgb mean_color(const hx_image *image, bool *has_holes)
{
    const size_t count = (size_t)image->width * (size_t)image->height;
    uint32_t red = 0, green = 0, blue = 0, shown = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t pixel = image->pixels[i] >> 24 != 0 ? image->pixels[i] : 0;
        red += pixel >> 16 & 255;
        green += pixel >> 8 & 255;
        blue += pixel & 255;
        shown += pixel != 0;
    }
    *has_holes = shown < count;
    return shown == 0 ? 0
                      : (red + shown / 2) / shown << 16 | (green + shown / 2) / shown << 8 |
                            (blue + shown / 2) / shown;
}

/* Each texel is the mean of two by two of the source's, which is at most twice as large. */
static void resample(const uint32_t *source, int32_t width, int32_t height, hx_mip mip,
                     uint32_t *texels)
{
    int32_t lefts[HX_MAX_IMAGE_SIDE], rights[HX_MAX_IMAGE_SIDE];
    for (int32_t x = 0; x < mip.width; x++) {
        lefts[x] = x * width / mip.width;
        rights[x] = hx_max((x + 1) * width / mip.width - 1, lefts[x]);
    }
    for (int32_t y = 0; y < mip.height; y++) {
        const uint32_t *upper = source + y * height / mip.height * width;
        const uint32_t *lower = source + ((y + 1) * height / mip.height - 1) * width;
        uint32_t *row = texels + mip.first_texel + y * mip.width;
        for (int32_t x = 0; x < mip.width; x++) {
            const uint32_t left = HX_MEAN_OF_TEXELS(upper[lefts[x]], lower[lefts[x]]);
            const uint32_t right = HX_MEAN_OF_TEXELS(upper[rights[x]], lower[rights[x]]);
            /* Rounding up here makes good the rounding down above. */
            row[x] = ~HX_MEAN_OF_TEXELS(~left, ~right);
        }
    }
}

/* Holes take the mean colour, or their own would bleed into the smaller levels. */
static hx_rgb fill_levels(const hx_image *image, const hx_mip *levels, uint32_t *texels)
{
    uint32_t *first = texels + levels[0].first_texel;
    const int32_t count = levels[0].width * levels[0].height;
    if (image->width == levels[0].width) {
        memcpy(first, image->pixels, (size_t)count * sizeof *first);
    } else {
        resample(image->pixels, image->width, image->height, levels[0], texels);
    }
    bool has_holes = false;
    const hx_rgb mean =
        mean_color(&(hx_image){levels[0].width, levels[0].height, first}, &has_holes);
    for (int32_t i = 0; has_holes && i < count; i++) {
        first[i] = first[i] >> 24 != 0 ? first[i] : mean;
    }
    for (int32_t level = 1; level < HX_IMAGE_LEVELS; level++) {
        const hx_mip above = levels[level - 1];
        resample(texels + above.first_texel, above.width, above.height, levels[level], texels);
    }
    return mean;
}

hx_status hx_scene_add_image(hx_scene *scene, const hx_image *image, hx_material *material,
                             hx_error *err)
{
    if (scene->original != NULL) {
        return hx_fail(err, HX_ERROR_USAGE, "images come with a snapshot, and not with a tick");
    }
    if (hx_min(image->width, image->height) < 1 ||
        hx_max(image->width, image->height) > HX_MAX_IMAGE_SIDE) {
        return hx_fail(err, HX_ERROR_LIMIT, "an image has from 1 to %d pixels each way",
                       HX_MAX_IMAGE_SIDE);
    }
    hx_album *album = &scene->album;
    hx_kept_image kept = {{mip_of_size((int32_t)album->texels.count, image->width, image->height)}};
    for (int32_t level = 1; level < HX_IMAGE_LEVELS; level++) {
        const hx_mip above = kept.levels[level - 1];
        kept.levels[level] = mip_of_size(end_of(above), above.width / 2, (above.height + 1) / 2);
    }
    const size_t end = (size_t)end_of(kept.levels[HX_IMAGE_LEVELS - 1]);
    if (end > HX_MAX_TEXELS) {
        return hx_fail(err, HX_ERROR_LIMIT,
                       "a scene's images hold at most %d pixels, counting their smaller copies",
                       HX_MAX_TEXELS);
    }
    if (!HX_RESERVE(scene->allocator, album->texels, end) ||
        !HX_PUSH(scene->allocator, album->images, kept)) {
        return hx_fail_memory(err);
    }
    album->texels.count = end;
    material->reflectance =
        hx_linear_from_rgb(fill_levels(image, kept.levels, album->texels.items));
    material->image = (int32_t)album->images.count;
    return HX_OK;
}

hx_image hx_scene_image(const hx_scene *scene, const hx_material *material)
{
    const hx_album *album = &hx_scene_original(scene)->album;
    const hx_mip first = album->images.items[material->image - 1].levels[0];
    return (hx_image){first.width, first.height, album->texels.items + first.first_texel};
}
