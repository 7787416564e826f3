/* From light and material to colour: texture, facing, the 24 levels, exposure, layers and fog. */
#include "render/color/srgb.h"
#include "render/light/lighting.h"
#include "render/query/view_lanes.h"
#include "render/shade/pattern_lanes.h"
#include "render/shade/shading.h"

enum {
    PAINT_WORDS = sizeof(hx_paint) / sizeof(int32_t),
    WHITE = HX_SRGB_STEPS,
    SHOULDER = WHITE * 5 / 8, /* brighter than this, a channel eases towards white */
    EXPOSURE = 44,            /* sixteenths: what full light makes of a reflectance */
    FIRST_HAZY_STEP = 8,
    HAZE_EDGE = 700,
    HUE_STEP = 22,
    DARKEST_LEVEL = 2,   /* anything dimmer is darkness */
    FRAMED_DEPTH_M = 12, /* a framed model is fogged as a room this deep would be */
    FRAMED_HALF_FOG_M = 40,
};

/* What is the same for every sample of a frame. Lengths are in 1024ths of a metre. */
typedef struct constants {
    hx_shading shading;
    hx_view view;
    hx_fixed ramp_metres_a_voxel;
    int32_t half_fog;
    int32_t vignette;               /* none on a plan, where it would slide over the map */
    int32_t haze;                   /* how bright the lantern's cone is in the air, out of 256 */
    int32_t spacing, spread;        /* a sample's width at the origin, and its growth in 65536ths */
    int32_t across_step, down_step; /* a sample in 65536ths of the half screen */
    int32_t fog[3], zenith[3], darkness[3];
} constants;

/* A vector of samples, and what all their layers share. */
typedef struct place {
    int32_t x, y, sample;
    hx_lanes direction[3];
    hx_lanes off_centre; /* the squared radius, 256 at the middle of each side */
    hx_lanes off_axis;   /* the squared tangent of the angle from the gaze, in 4096ths */
    hx_lanes backdrop[3];
} place;

typedef struct shaded {
    hx_lanes color[3]; /* sRGB bytes */
    hx_lanes grain;
    hx_lanes body;
    hx_pattern pattern;
} shaded;

static constants constants_for(const hx_shading *shading)
{
    const hx_placement *placement = shading->placement;
    const hx_atmosphere *air = shading->atmosphere;
    const hx_view *view = &placement->view;
    constants frame = {
        .shading = *shading,
        .view = *view,
        .ramp_metres_a_voxel = placement->framed
                                   ? hx_div(FRAMED_DEPTH_M * HX_ONE, view->far - placement->near)
                                   : shading->unit_m,
        .half_fog = (placement->framed ? FRAMED_HALF_FOG_M * HX_ONE : air->half_fog_m) >> 6,
        .spacing = hx_clamp_wide(
            ((int64_t)hx_vec3_length(view->across.origin) * shading->unit_m) >> 22, 0, 1 << 14),
        .spread = hx_vec3_length(view->across.direction) >> HX_STEP_BITS,
        .haze = placement->camera == HX_CAMERA_FIRST && !placement->framed && !air->daylight
                    ? air->lantern.r >> 4
                    : 0,
        .vignette = placement->camera == HX_CAMERA_TACTICAL ? 0 : 50,
        .across_step = HX_ONE / view->width,
        .down_step = HX_ONE / view->height,
    };
    for (int channel = 0; channel < 3; channel++) {
        frame.fog[channel] = hx_rgb_channel(air->fog, channel);
        frame.zenith[channel] = hx_rgb_channel(air->zenith, channel);
        frame.darkness[channel] = hx_rgb_channel(air->darkness, channel);
    }
    return frame;
}

HX_INLINE place place_at(const constants *frame, int32_t x, int32_t y)
{
    place at = {.x = x, .y = y, .sample = y * frame->shading.samples->stride + x};
    HX_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        at.direction[axis] = hx_view_rays(&frame->view, x, y, axis).direction;
    }
    const hx_lanes right =
        ((2 * hx_count_from(x) + (1 - frame->view.width)) * frame->across_step) >> 8;
    const int32_t below = ((2 * y + 1 - frame->view.height) * frame->down_step) >> 8;
    at.off_centre = (right * right + below * below) >> 8;
    const hx_lanes aside = ((2 * hx_count_from(x) + (1 - frame->view.width)) * frame->spread) >> 9;
    const int32_t under = ((2 * y + 1 - frame->view.height) * frame->spread) >> 9;
    at.off_axis = (aside * aside + under * under) >> 4;
    /* A framed model is seen from above, so its sky goes by the screen and not by the horizon. */
    const hx_lanes height = frame->shading.placement->framed
                                ? hx_splat(150 - below * 90 / 256)
                                : hx_root(hx_within(at.direction[2] * 3 / 2, 0, HX_ONE));
    HX_UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        at.backdrop[channel] =
            hx_blend(hx_splat(frame->fog[channel]), hx_splat(frame->zenith[channel]), height & ~3);
    }
    return at;
}

/* Most vectors are of one material. */
HX_INLINE void fetch_paint(const hx_paint *paints, hx_lanes material, hx_lanes words[PAINT_WORDS])
{
    const int32_t *table = &paints->color;
    const int32_t first = material[0];
    if (hx_any(material != first)) {
        HX_UNROLLED
        for (int word = 0; word < PAINT_WORDS; word++) {
            words[word] = hx_gather(table + word, material * PAINT_WORDS);
        }
        return;
    }
    HX_UNROLLED
    for (int word = 0; word < PAINT_WORDS; word++) {
        words[word] = hx_splat(table[first * PAINT_WORDS + word]);
    }
}

HX_INLINE hx_pattern texture(const constants *frame, const place *at, const hx_surfaces *surfaces,
                             hx_face_lanes faces, const hx_lanes paint[PAINT_WORDS])
{
    if (!hx_any(paint[2] != 0)) {
        return (hx_pattern){.brightness = hx_splat(256)};
    }
    const hx_lanes unit = hx_splat(frame->shading.unit_m);
    hx_lanes position[3];
    hx_load_three(surfaces->position, at->sample, position);
    hx_on_face spot = hx_resolve_on_face(faces, position);
    spot.across = hx_scale(spot.across, unit) >> 6;
    spot.along = hx_scale(spot.along, unit) >> 6;
    /* A sample covers more of a surface that it meets at a slant. */
    const hx_on_face ray = hx_resolve_on_face(faces, at->direction);
    const hx_lanes depth =
        hx_at_most(hx_scale(hx_load(&surfaces->depth[at->sample]), unit) >> 10, 1 << 14);
    const hx_lanes size = hx_at_most(frame->spacing + ((depth * frame->spread) >> 12), 4095);
    const hx_lanes normal = (hx_magnitude(ray.normal) >> 6) + 1;
    const hx_on_face footprint = {
        .across = hx_at_most(
            hx_quotient(size * hx_greater(normal, hx_magnitude(ray.across) >> 6), normal), 1 << 14),
        .along = hx_at_most(
            hx_quotient(size * hx_greater(normal, hx_magnitude(ray.along) >> 6), normal), 1 << 14),
    };
    return hx_pattern_at(spot, footprint, paint[1], paint[2]);
}

/* Tops are a tenth brighter and warm; undersides are 15% darker and cold. */
HX_INLINE hx_lanes facing(hx_lanes face, int channel)
{
    static const int32_t top[3] = {36, 25, 8};
    static const int32_t underside[3] = {-52, -38, -14};
    return 256 + ((face == HX_UP) & top[channel]) + ((face == HX_DOWN) & underside[channel]);
}

/* To the nearest multiple of HUE_STEP. */
HX_INLINE hx_lanes round_hue(hx_lanes hue)
{
    return ((hue * (HX_ONE / HUE_STEP) + HX_ONE / 2) >> 16) * HUE_STEP;
}

/* Rolls the light off, and rounds it to one of the 24 levels and its hue to a few steps. Hue is
 * counted from cold to warm and from magenta to green: rounding red, green and blue apart would put
 * coloured rings round every light. Each block of a texture rounds a little differently, which
 * breaks up the bands. */
HX_INLINE hx_lanes quantise(hx_lanes light[3], hx_lanes brightness, hx_lanes hue_shift)
{
    const hx_lanes roots[3] = {hx_root(light[0] << 6), hx_root(light[1] << 6),
                               hx_root(light[2] << 6)};
    const hx_lanes root = ((roots[0] + 2 * roots[1] + roots[2]) >> 2) + 1;
    const hx_lanes dimmed = hx_at_most((root * root * brightness) >> 14, HX_BRIGHTEST_LIGHT);
    const hx_lanes rolled_off =
        hx_quotient(dimmed << 10, (dimmed >> 1) + (HX_BRIGHTEST_LIGHT + 1) / 6);
    const hx_lanes level = hx_at_most((hx_root(rolled_off * 1587) + 32) >> 6, HX_MAX_LIGHT_LEVEL);
    /* In 256ths of the root. */
    const hx_lanes warmth = round_hue(hx_quotient((roots[0] - roots[2]) * 128, root) + hue_shift);
    const hx_lanes tint = round_hue(hx_quotient((roots[1] - root) * 256, root));
    const hx_lanes hues[3] = {256 + warmth - tint, 256 + tint, 256 - warmth - tint};
    HX_UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        const hx_lanes lit_root = hx_at_least(hues[channel], 0) * level;
        light[channel] = (((lit_root * lit_root) >> 8) *
                          (HX_FULL_LIGHT * EXPOSURE / (HX_MAX_LIGHT_LEVEL * HX_MAX_LIGHT_LEVEL))) >>
                         12;
    }
    return level;
}

HX_INLINE hx_lanes encode(hx_lanes linear)
{
    const hx_lanes over = hx_within(linear - SHOULDER, 0, 2 * WHITE);
    const hx_lanes eased = hx_quotient(over * (WHITE - SHOULDER), over + (WHITE - SHOULDER));
    return hx_gather_bytes(hx_srgb_encoded, hx_at_most(linear, SHOULDER) + eased);
}

/* Out of 256, in few steps. It is complete by the end of the view's reach. */
HX_INLINE hx_lanes fog_share(const constants *frame, hx_lanes depth, hx_lanes ramp_depth)
{
    const hx_lanes relative = hx_at_most(
        hx_quotient(hx_at_most(ramp_depth, 1 << 17) << 6, hx_splat(frame->half_fog)), 1024);
    const hx_lanes share = 256 - hx_quotient(hx_splat(256 << 12), relative * relative + 4096);
    if (frame->shading.placement->framed) {
        return share & ~7;
    }
    const hx_lanes fading = hx_quotient(hx_at_least(depth - frame->view.far / 4 * 3, 0) >> 2,
                                        hx_splat((frame->view.far >> 12) + 1));
    return hx_at_most(hx_greater(share, fading) + 4, 256) &
           (frame->shading.atmosphere->daylight ? ~7 : ~15);
}

HX_INLINE shaded shade_surfaces(const constants *frame, const place *at,
                                const hx_surfaces *surfaces)
{
    const hx_face_lanes faces = hx_faces_at(surfaces, at->sample);
    const hx_lanes material = hx_load(&surfaces->material[at->sample]);
    hx_lanes paint[PAINT_WORDS];
    fetch_paint(frame->shading.paints, material, paint);
    shaded result = {.pattern = texture(frame, at, surfaces, faces, paint), .body = paint[3]};

    const hx_lanes glow = hx_byte_of(paint[3], 2);
    hx_lanes light[3];
    hx_load_three(surfaces->light, at->sample, light);
    HX_UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        light[channel] = ((light[channel] * facing(faces.face, channel)) >> 8) + glow * glow * 12;
    }
    /* The corners lose a fifth of their brightness, starting at 70% of the radius. */
    const hx_lanes vignette = 256 - ((hx_at_least(at->off_centre - 250, 0) * frame->vignette) >> 8);
    const hx_lanes level =
        quantise(light, (result.pattern.brightness * vignette) >> 8, result.pattern.hue_shift);

    const hx_lanes depth = hx_load(&surfaces->depth[at->sample]);
    const hx_lanes ramp_depth = hx_scale(hx_at_least(depth - frame->shading.placement->near, 0),
                                         hx_splat(frame->ramp_metres_a_voxel)) >>
                                6;
    const hx_lanes fog =
        hx_select(material != HX_AIR, fog_share(frame, depth, ramp_depth), hx_splat(256));
    HX_UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        const hx_lanes root = (paint[0] >> (channel * HX_PAINT_BITS)) & ((1 << HX_PAINT_BITS) - 1);
        const hx_lanes lit = encode((((root * root) >> 8) * light[channel]) >> 12);
        result.color[channel] =
            hx_blend(hx_select(level >= DARKEST_LEVEL, lit, hx_splat(frame->darkness[channel])),
                     at->backdrop[channel], fog);
    }
    /* Steps begin at about 3, 6, 9, 13, 17, 23, 29, 35 and 43 metres. */
    const hx_lanes step =
        hx_within((hx_root(hx_at_most(ramp_depth, 1 << 16) * 45) >> 7) - 2, 0, HX_RAMP_STEPS - 1);
    result.grain = step | hx_byte_of(paint[3], 0) << HX_GRAIN_RAMP_SHIFT |
                   (faces.faces_z & HX_GRAIN_LEVEL) | material << HX_GRAIN_MATERIAL_SHIFT;
    return result;
}

/* How much of what is behind it a see-through layer hides, out of 256. */
HX_INLINE hx_lanes layer_cover(const constants *frame, const shaded *layer, hx_lanes thickness)
{
    const hx_lanes kind = hx_byte_of(layer->body, 0);
    const hx_lanes opacity = hx_byte_of(layer->body, 1);
    const hx_lanes metres =
        hx_at_most(hx_scale(thickness, hx_splat(frame->shading.unit_m)) >> 10, 2048);
    const hx_lanes density = hx_quotient(opacity * metres, 256 - opacity);
    const hx_lanes volume = 256 - hx_quotient(hx_splat(256 * 64), density + 64);
    const hx_lanes bars =
        hx_at_most(layer->pattern.joint + (((256 - layer->pattern.clarity) * 110) >> 8), 256);
    const hx_lanes is_volume =
        (kind == HX_CLASS_WATER) | (kind == HX_CLASS_GAS) | (kind == HX_CLASS_CROP);
    hx_lanes cover = hx_select(is_volume, volume & ~7, opacity);
    cover = hx_select(kind == HX_CLASS_GRATE, bars, cover);
    return cover & (kind != HX_CLASS_AIR) & (kind != HX_CLASS_CABLE);
}

static void add_layers(const constants *frame, const place *at, int32_t layer_count, shaded *result)
{
    for (int32_t index = layer_count - 1; index >= 0; index--) {
        const hx_surfaces *surfaces = &frame->shading.samples->layers[index];
        const shaded layer = shade_surfaces(frame, at, surfaces);
        const hx_lanes cover =
            layer_cover(frame, &layer, hx_load(&surfaces->thickness[at->sample]));
        HX_UNROLLED
        for (int channel = 0; channel < 3; channel++) {
            result->color[channel] = hx_blend(result->color[channel], layer.color[channel], cover);
        }
        result->grain = hx_select(cover >= 128, layer.grain, result->grain);
    }
}

/* Brightens towards white, so that halos add up without ever clipping. */
HX_INLINE void add_halo(const constants *frame, const place *at, const hx_flame *flame,
                        shaded *result)
{
    const hx_lanes right = hx_within(
        (((hx_count_from(at->x) << 4) + 8 - (flame->x >> 12)) * flame->inverse_radius) >> 12, -256,
        256);
    const int32_t below =
        hx_clamp((((at->y << 4) + 8 - (flame->y >> 12)) * flame->inverse_radius) >> 12, -256, 256);
    const hx_lanes square = hx_at_most(right * right + below * below, HX_ONE);
    const hx_lanes behind =
        hx_load(&frame->shading.samples->opaque.depth[at->sample]) > flame->hidden_before;
    const hx_lanes peak = hx_quotient(hx_splat(flame->strength * 1400), square + 1400);
    const hx_lanes root = hx_root((peak * (256 - (square >> 8))) >> 8);
    const hx_lanes amount = ((root & ~1) * (root | 1)) & behind & (root > 3);
    HX_UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        const hx_lanes share = (amount * hx_rgb_channel(flame->color, channel)) >> 8;
        result->color[channel] = hx_blend(result->color[channel], hx_splat(255), share);
    }
}

HX_INLINE void store_tones(const hx_shading *shading, int32_t sample, shaded *result)
{
    int32_t *color = &shading->tones->color[sample];
    if (shading->earlier_exposures > 0) {
        HX_UNROLLED
        for (int channel = 0; channel < 3; channel++) {
            const hx_lanes sum =
                hx_byte_of(hx_load(color), 2 - channel) * shading->earlier_exposures +
                result->color[channel];
            result->color[channel] = hx_quotient(sum, hx_splat(shading->earlier_exposures + 1));
        }
    } else {
        hx_store(&shading->tones->grain[sample], result->grain);
    }
    hx_store(color, result->color[0] << 16 | result->color[1] << 8 | result->color[2]);
}

/* What is seen where nothing was hit. */
HX_INLINE void shade_backdrop(const constants *frame, const place *at, hx_lanes empty,
                              shaded *result)
{
    const hx_lanes shadow =
        hx_load(&frame->shading.samples->opaque.light[0][at->sample]) == HX_IN_SHADOW;
    HX_UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        const hx_lanes shaded_color =
            at->backdrop[channel] - (shadow & ((at->backdrop[channel] * (84 - 10 * channel)) >> 8));
        result->color[channel] = hx_select(empty, shaded_color, result->color[channel]);
    }
    result->grain = hx_select(empty, hx_splat(HX_RAMP_STEPS - 1), result->grain);
}

/* Where all else has faded, the lantern's cone is itself seen, as a warm haze. */
HX_INLINE void add_lantern_haze(const constants *frame, const place *at, shaded *result)
{
    const hx_lanes faded =
        ((result->grain & HX_GRAIN_STEP_MASK) >= FIRST_HAZY_STEP) & (at->off_axis < HAZE_EDGE);
    if (!hx_any(faded)) {
        return;
    }
    static const int32_t warm[3] = {20, 12, 2};
    const hx_lanes zone = hx_splat(0) - (at->off_axis < HAZE_EDGE / 3) -
                          (at->off_axis < HAZE_EDGE / 10) - (at->off_axis < HAZE_EDGE / 40);
    const hx_lanes amount = faded & ((zone + 1) * frame->haze);
    HX_UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        result->color[channel] =
            hx_blend(result->color[channel], hx_splat(255), (amount * warm[channel]) >> 10);
    }
    const hx_lanes grain = (result->grain & -HX_GRAIN_LEVEL) |
                           HX_RAMP_LANTERN << HX_GRAIN_RAMP_SHIFT | (HX_RAMP_STEPS - 1 - zone);
    result->grain = hx_select(faded, grain, result->grain);
}

static void shade_row(const constants *frame, hx_tile tile, int32_t y)
{
    const hx_shading *shading = &frame->shading;
    const hx_flame *halos[HX_MOST_FLAMES];
    int32_t halo_count = 0;
    for (const hx_flame *flame = shading->flames->items;
         flame < shading->flames->items + shading->flames->count; flame++) {
        if (hx_abs(y - (flame->y >> 16)) <= flame->radius) {
            halos[halo_count++] = flame;
        }
    }
    for (int32_t x = tile.x; x < tile.x + tile.width; x += HX_LANES) {
        const place at = place_at(frame, x, y);
        const hx_lanes empty = hx_load(&shading->samples->opaque.material[at.sample]) == HX_AIR;
        shaded result = {0};
        if (hx_any(~empty)) {
            result = shade_surfaces(frame, &at, &shading->samples->opaque);
        }
        if (hx_any(empty)) {
            shade_backdrop(frame, &at, empty, &result);
        }
        const int32_t layer_count = shading->samples->group_layers[at.sample / HX_ROW_ALIGNMENT];
        if (layer_count > 0) {
            add_layers(frame, &at, layer_count, &result);
        }
        if (frame->haze > 0) {
            add_lantern_haze(frame, &at, &result);
        }
        for (int32_t i = 0; i < halo_count; i++) {
            if (hx_abs(x - (halos[i]->x >> 16)) <= halos[i]->radius + HX_LANES) {
                add_halo(frame, &at, halos[i], &result);
            }
        }
        store_tones(shading, at.sample, &result);
    }
}

void HX_FOR_CPU(hx_shade_tile)(const hx_shading *shading, hx_tile tile)
{
    const constants frame = constants_for(shading);
    for (int32_t y = tile.y; y < tile.y + tile.height; y++) {
        shade_row(&frame, tile, y);
    }
}
