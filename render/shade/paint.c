#include "render/shade/paint.h"

#include "render/base/fixed.h"

/* Every texture is blocks in courses, fixed to the world. */
static const struct {
    uint8_t across, along, shift, upright;
    uint8_t joint_width, joint_darkness, variation;
} textures[HX_TEXTURE_COUNT] = {
    [HX_TEXTURE_NONE] = {8, 8, 0, 0, 0, 0, 0},
    [HX_TEXTURE_MASONRY] = {6, 12, 128, 0, 44, 70, 30},
    [HX_TEXTURE_BRICKS] = {10, 20, 128, 0, 30, 66, 35},
    [HX_TEXTURE_FLAGSTONES] = {7, 5, 0, 0, 44, 62, 28},
    [HX_TEXTURE_TILES] = {8, 8, 0, 0, 20, 56, 18},
    [HX_TEXTURE_PLANKS] = {16, 2, 0, 1, 24, 66, 30},
    [HX_TEXTURE_PLATES] = {6, 5, 0, 0, 28, 76, 14},
    [HX_TEXTURE_ROUGH] = {6, 8, 100, 0, 0, 0, 32},
    [HX_TEXTURE_BARS] = {32, 8, 0, 0, 50, 0, 0},
};

static int32_t pack_bytes(int32_t first, int32_t second, int32_t third, int32_t fourth)
{
    return first | second << 8 | third << 16 | fourth << 24;
}

static int32_t density_of(int32_t texels, hx_fixed length_m)
{
    return hx_clamp(hx_div(16 * texels, length_m), 0, INT16_MAX);
}

static void add_image(const hx_scene *scene, const hx_material *material, hx_paint *paint)
{
    const hx_image image = hx_scene_image(scene, material);
    paint->first_mip = (material->image - 1) * HX_IMAGE_LEVELS;
    paint->repeats_across = hx_div(scene->shape.unit_m, material->image_width_m);
    paint->repeats_down = hx_div(scene->shape.unit_m, material->image_height_m);
    paint->density = density_of(image.width, material->image_width_m) |
                     density_of(image.height, material->image_height_m) << 16;
}

/* A grate is its joints, and so cannot do without a texture. */
static hx_texture texture_of(const hx_material *material)
{
    return material->material_class == HX_CLASS_GRATE && material->texture == HX_TEXTURE_NONE
               ? HX_TEXTURE_BARS
               : material->texture;
}

hx_paint hx_paint_of(const hx_scene *scene, const hx_material *material)
{
    const bool has_image = material->image != 0;
    const hx_texture texture = has_image ? HX_TEXTURE_NONE : texture_of(material);
    hx_paint paint = {
        .blocks = pack_bytes(textures[texture].across, textures[texture].along,
                             textures[texture].shift, textures[texture].upright),
        .joints = pack_bytes(textures[texture].joint_width, textures[texture].joint_darkness,
                             textures[texture].variation, 0),
        .body = pack_bytes((int32_t)material->material_class,
                           hx_clamp(material->opacity >> 8, 0, 255), material->glow, has_image),
    };
    for (int channel = 0; channel < 3; channel++) {
        const hx_fixed reflectance =
            hx_clamp(material->reflectance.channel[channel], 0, HX_ONE - 1);
        paint.color |= (int32_t)hx_sqrt((uint64_t)reflectance << 4) << channel * HX_PAINT_BITS;
    }
    if (has_image) {
        add_image(scene, material, &paint);
    }
    return paint;
}

hx_sky hx_sky_of(const hx_scene *scene)
{
    const int32_t index = hx_scene_find_material(scene, "sky");
    if (index < 0 || scene->materials.items[index].image == 0) {
        return (hx_sky){.has_clouds =
                            scene->shape.kind == HX_WORLD_GRID && hx_scene_has_sky(scene)};
    }
    const hx_material *sky = &scene->materials.items[index];
    return (hx_sky){
        .repeats = hx_max((hx_div(HX_FIXED(6.2832), sky->image_width_m) + HX_ONE / 2) >> 16, 1),
        .first_mip = (sky->image - 1) * HX_IMAGE_LEVELS,
        .rise = hx_min(hx_div(HX_ONE, sky->image_height_m), 3 * HX_ONE),
        .density = density_of(hx_scene_image(scene, sky).width, sky->image_width_m) / 16};
}
