#include "formats/import/vox/palette.h"

#include <string.h>

#include "render/base/fixed.h"

enum {
    CUBE_COLORS = 215, /* six levels of each channel, without black */
    RAMP_STEPS = 10,
    UNSTATED = -1,
    MAX_FLUX = 4,
    /* The editor does not publish its brightness. These span the upper light levels. */
    FAINTEST_GLOW = 8,
    GLOW_PER_EMISSION = 7,
    GLOW_PER_FLUX = 2,
};

/* Clearer than this, glass and cloud would vanish at a terminal's resolution. */
#define LEAST_OPACITY HX_FIXED(0.1)
#define GREATEST_OPACITY HX_FIXED(0.9)

static hx_rgb default_color(uint32_t index)
{
    static const uint32_t ramp[RAMP_STEPS] = {14, 13, 11, 10, 8, 7, 5, 4, 2, 1};
    static const hx_rgb ramp_unit[] = {0x110000, 0x001100, 0x000011, 0x111111};
    if (index <= CUBE_COLORS) {
        const uint32_t k = index - 1;
        return 0xFFFFFFu - k / 36 * 0x330000u - k / 6 % 6 * 0x003300u - k % 6 * 0x000033u;
    }
    const uint32_t k = index - CUBE_COLORS - 1;
    return ramp[k % RAMP_STEPS] * ramp_unit[k / RAMP_STEPS];
}

static hx_vox_swatch matt(hx_rgb color)
{
    return (hx_vox_swatch){.color = color, .material_class = HX_CLASS_PLAIN, .opacity = UNSTATED};
}

void hx_vox_palette_reset(hx_vox_palette *palette)
{
    *palette = (hx_vox_palette){0};
    for (uint32_t index = 1; index < HX_VOX_COLORS; index++) {
        palette->swatches[index] = matt(default_color(index));
    }
}

void hx_vox_read_colors(hx_vox_chunk *chunk, hx_vox_palette *palette)
{
    const hx_bytes entries = hx_vox_take(chunk, HX_VOX_COLORS - 1, 4);
    for (size_t entry = 0; entry < entries.size / 4; entry++) {
        const uint8_t *rgba = &entries.data[4 * entry];
        palette->swatches[entry + 1].color = (hx_rgb)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
    }
    palette->has_own_colors = true;
}

/* Starts a colour's finish afresh. NULL for the spare indices that files also describe. */
static hx_vox_swatch *take_swatch(hx_vox_chunk *chunk, hx_vox_palette *palette)
{
    const uint32_t index = hx_vox_take_unsigned(chunk);
    if (index == 0 || index >= HX_VOX_COLORS) {
        return NULL;
    }
    palette->swatches[index] = matt(palette->swatches[index].color);
    return &palette->swatches[index];
}

/* Takes `key`, if it is there, clamped between 0 and `most`. */
static hx_status read_amount(const hx_vox_dictionary *properties, const char *key, hx_fixed most,
                             hx_fixed *amount, hx_error *err)
{
    hx_fixed stated = INT32_MIN;
    HX_TRY(hx_vox_numbers(properties, key, 1, HX_ONE, INT32_MAX, &stated, err));
    if (stated != INT32_MIN) {
        *amount = hx_clamp(stated, 0, most);
    }
    return HX_OK;
}

static hx_status read_emission(const hx_vox_dictionary *properties, hx_vox_swatch *swatch,
                               hx_error *err)
{
    HX_TRY(read_amount(properties, "_emit", HX_ONE, &swatch->emission, err));
    return read_amount(properties, "_flux", MAX_FLUX * HX_ONE, &swatch->flux, err);
}

static hx_status read_transparency(const hx_vox_dictionary *properties, hx_fixed *transparency,
                                   hx_error *err)
{
    HX_TRY(read_amount(properties, "_trans", HX_ONE, transparency, err));
    return read_amount(properties, "_alpha", HX_ONE, transparency, err);
}

static void make_glass(hx_vox_swatch *swatch, hx_fixed transparency)
{
    swatch->material_class = HX_CLASS_GLASS;
    swatch->opacity = transparency == UNSTATED ? UNSTATED : HX_ONE - transparency;
}

static hx_status read_blend(const hx_vox_dictionary *properties, hx_vox_swatch *swatch,
                            hx_error *err)
{
    hx_fixed transparency = 0;
    hx_fixed metalness = 0;
    HX_TRY(read_transparency(properties, &transparency, err));
    HX_TRY(read_amount(properties, "_metal", HX_ONE, &metalness, err));
    if (transparency > 0) {
        make_glass(swatch, transparency);
    } else if (metalness >= HX_ONE / 2) {
        swatch->material_class = HX_CLASS_METAL;
    }
    return read_emission(properties, swatch, err);
}

/* The type decides which keys count, because the editor leaves those of earlier types behind. Older
 * files give the type's main amount as `_weight`; a newer key overrides it. */
hx_status hx_vox_read_material(hx_vox_chunk *chunk, hx_vox_palette *palette, hx_error *err)
{
    hx_vox_swatch *swatch = take_swatch(chunk, palette);
    const hx_vox_dictionary properties = hx_vox_take_dictionary(chunk);
    if (swatch == NULL) {
        return HX_OK;
    }
    if (hx_vox_says(&properties, "_type", "_emit")) {
        HX_TRY(read_amount(&properties, "_weight", HX_ONE, &swatch->emission, err));
        return read_emission(&properties, swatch, err);
    }
    if (hx_vox_says(&properties, "_type", "_glass")) {
        hx_fixed transparency = UNSTATED;
        HX_TRY(read_amount(&properties, "_weight", HX_ONE, &transparency, err));
        HX_TRY(read_transparency(&properties, &transparency, err));
        make_glass(swatch, transparency);
    } else if (hx_vox_says(&properties, "_type", "_media")) {
        swatch->material_class = HX_CLASS_GAS;
        HX_TRY(read_amount(&properties, "_d", HX_ONE, &swatch->opacity, err));
    } else if (hx_vox_says(&properties, "_type", "_metal")) {
        swatch->material_class = HX_CLASS_METAL;
    } else if (hx_vox_says(&properties, "_type", "_blend")) {
        return read_blend(&properties, swatch, err);
    }
    return HX_OK;
}

/* Scaling a float by a power of two is exact, so every CPU agrees. NaN gives 0. */
static hx_fixed take_share(hx_vox_chunk *chunk)
{
    const uint32_t bits = hx_vox_take_unsigned(chunk);
    float share = 0;
    memcpy(&share, &bits, sizeof share);
    if (share >= 1) {
        return HX_ONE;
    }
    return share > 0 ? (hx_fixed)(share * HX_ONE) : 0;
}

void hx_vox_read_old_material(hx_vox_chunk *chunk, hx_vox_palette *palette)
{
    enum { METAL = 1, GLASS, EMISSIVE };
    hx_vox_swatch *swatch = take_swatch(chunk, palette);
    const int32_t kind = hx_vox_take_signed(chunk);
    const hx_fixed weight = take_share(chunk);
    if (swatch == NULL) {
        return;
    }
    if (kind == METAL) {
        swatch->material_class = HX_CLASS_METAL;
    } else if (kind == GLASS) {
        make_glass(swatch, weight);
    } else if (kind == EMISSIVE) {
        swatch->emission = weight;
    }
}

hx_material hx_vox_material(const hx_vox_swatch *swatch, hx_fixed unit_m)
{
    hx_material material = hx_material_defaults(swatch->material_class);
    material.reflectance = hx_linear_from_rgb(swatch->color);
    material.texture = HX_TEXTURE_NONE;
    if (swatch->emission > 0) {
        const hx_fixed rise = GLOW_PER_EMISSION * swatch->emission + GLOW_PER_FLUX * swatch->flux;
        material.glow = FAINTEST_GLOW + (rise + HX_ONE / 2) / HX_ONE;
    }
    if (swatch->opacity != UNSTATED) {
        const bool by_the_metre = swatch->material_class == HX_CLASS_GAS;
        const hx_fixed opacity = by_the_metre ? hx_div(swatch->opacity, unit_m) : swatch->opacity;
        material.opacity = hx_clamp(opacity, LEAST_OPACITY, GREATEST_OPACITY);
    }
    return material;
}
