/* From light and material to colour: texture, facing, the 24 levels, exposure, layers and fog. Each
 * step goes along a whole row before the next starts: short loops let the CPU overlap one vector's
 * roots and divisions with the next one's. */
#include "render/light/lighting.h"
#include "render/query/view_lanes.h"
#include "render/shade/air_lanes.h"
#include "render/shade/clouds_lanes.h"
#include "render/shade/exposure_lanes.h"
#include "render/shade/sky_lanes.h"

enum { PAINT_WORDS = sizeof(hx_paint) / sizeof(int32_t) };
enum { THICKEST_CLEAR = 184 }; /* out of 256 */
enum { LAST_BLOCK_STEP = 5 };
enum { DARKEST_LEVEL = 2 }; /* anything dimmer is darkness */

/* What is the same all down a column of vectors. */
typedef struct column {
    hx_lanes direction[3]; /* of the rays in the tile's first row */
    hx_lanes off_centre;   /* the squared distance, 256 at the middle of each side */
    hx_lanes off_axis;     /* the squared tangent of the angle from the gaze, in 4096ths */
} column;

/* What is the same all along a row. */
typedef struct row {
    int32_t y, first_sample;
    int32_t turn[3]; /* from a column's direction to this row's */
    int32_t off_centre, off_axis;
    int32_t backdrop[3];
} row;

/* A vector of one layer's surfaces, between the steps. */
typedef struct surface {
    hx_lanes color, body; /* hx_paint's */
    hx_lanes brightness, dither, bars, in_joint, parity;
    hx_light_roots light;
    hx_exposed exposed;
} surface;

typedef struct shader {
    hx_shading shading;
    hx_tile tile;
    hx_air air;
    hx_hue_ramp hues;
    int32_t vignette;        /* none on a plan, where it would slide over the map */
    int32_t spacing, spread; /* a sample's width: at the origin in 1024ths of a metre, and its
                                growth in 65536ths */
    bool dims;
    row row;
    column columns[HX_TILE_VECTORS];
    surface surfaces[HX_TILE_VECTORS];
    hx_shaded results[HX_TILE_VECTORS];
} shader;

/* `halves` counts half samples from the middle of a side of the screen that is `size` long. */
HX_INLINE hx_lanes off_centre(hx_lanes halves, int32_t size)
{
    const hx_lanes share = (halves * (HX_ONE / size)) >> 8;
    return (share * share) >> 8;
}

HX_INLINE hx_lanes off_axis(const shader *work, hx_lanes halves)
{
    const hx_lanes tangent = (halves * work->spread) >> 9;
    return (tangent * tangent) >> 4;
}

static void start_tile(shader *work, const hx_shading *shading, hx_tile tile)
{
    const hx_view *view = &shading->placement->view;
    work->shading = *shading;
    work->tile = tile;
    work->air = hx_air_of(shading);
    work->hues = hx_hue_ramp_of(shading->atmosphere);
    work->vignette = shading->placement->camera == HX_CAMERA_TACTICAL ? 0 : 26;
    work->dims = shading->atmosphere->dims_with_depth && work->vignette > 0;
    work->spacing =
        hx_clamp_wide(((int64_t)hx_vec3_length(view->across.origin) * shading->unit_m) >>
                          (22 + shading->is_sparse),
                      0, 1 << 14);
    work->spread = hx_vec3_length(view->across.direction) >> (HX_STEP_BITS + shading->is_sparse);
    for (int32_t i = 0; i < tile.width / HX_LANES; i++) {
        const int32_t x = tile.x + i * HX_LANES;
        const hx_lanes halves = 2 * hx_count_from(x) + (1 - view->width);
        for (int axis = 0; axis < 3; axis++) {
            work->columns[i].direction[axis] = hx_view_rays(view, x, tile.y, axis).direction;
        }
        work->columns[i].off_centre = off_centre(halves, view->width);
        work->columns[i].off_axis = off_axis(work, halves);
    }
}

static row row_at(const shader *work, int32_t y)
{
    const hx_placement *placement = work->shading.placement;
    const hx_atmosphere *air = work->shading.atmosphere;
    const hx_view *view = &placement->view;
    const int32_t halves = 2 * y + 1 - view->height;
    row line = {.y = y,
                .first_sample = y * work->shading.samples->stride + work->tile.x,
                .off_centre = off_centre(hx_splat(halves), view->height)[0],
                .off_axis = off_axis(work, hx_splat(halves))[0]};
    for (int axis = 0; axis < 3; axis++) {
        line.turn[axis] = ((y - work->tile.y) * view->down.direction.axis[axis]) >> HX_STEP_BITS;
    }
    /* A framed model is seen from above, so its sky goes by the screen and not by the horizon. */
    const hx_fixed rise = hx_view_rays(view, view->width / 2, y, 2).direction[0];
    const int32_t height = placement->framed
                               ? 150 - halves * 90 / view->height
                               : hx_root(hx_splat(hx_clamp(rise * 3 / 2, 0, HX_ONE)))[0];
    const hx_rgb backdrop = hx_rgb_lerp(air->fog, air->zenith, (height & ~3) << 8);
    for (int channel = 0; channel < 3; channel++) {
        line.backdrop[channel] = hx_rgb_channel(backdrop, channel);
    }
    return line;
}

/* What is seen where nothing was hit. Only a framed model casts a shadow on it. */
static void paint_backdrop(shader *restrict work)
{
    const int32_t count = work->tile.width / HX_LANES;
    const int32_t *lit = work->row.backdrop;
    const hx_shaded plain = {{hx_splat(lit[0]), hx_splat(lit[1]), hx_splat(lit[2])},
                             hx_splat(HX_RAMP_STEPS - 1)};
    for (int32_t i = 0; i < count; i++) {
        HX_UNROLLED
        for (int channel = 0; channel < 3; channel++) {
            work->results[i].color[channel] = plain.color[channel];
        }
        work->results[i].grain = plain.grain;
    }
    const int32_t *light = &work->shading.samples->opaque.light[0][work->row.first_sample];
    for (int32_t i = 0; i < count && work->shading.placement->framed; i++) {
        const hx_lanes shadow = hx_load(&light[i * HX_LANES]) == HX_IN_SHADOW;
        HX_UNROLLED
        for (int channel = 0; channel < 3; channel++) {
            work->results[i].color[channel] -= shadow & ((lit[channel] * (84 - 10 * channel)) >> 8);
        }
    }
}

/* Where a vector of samples lies on its surfaces. */
typedef struct landing {
    hx_lanes face;
    hx_on_face spot;      /* in voxels */
    hx_on_face footprint; /* in 1024ths of a metre */
} landing;

/* How wide the samples are where they land, in 1024ths of a metre. */
HX_INLINE hx_lanes width_at(const shader *work, const hx_surfaces *surfaces, int32_t sample)
{
    const hx_lanes depth = hx_at_most(
        hx_scale(hx_load(&surfaces->depth[sample]), hx_splat(work->shading.unit_m)) >> 10, 1 << 14);
    return hx_at_most(work->spacing + ((depth * work->spread) >> 12), 4095);
}

HX_INLINE landing land(const shader *work, const column *rays, const hx_surfaces *surfaces,
                       int32_t sample, hx_lanes size)
{
    const hx_face_lanes faces = hx_faces_at(surfaces, sample);
    hx_lanes direction[3];
    HX_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        direction[axis] = rays->direction[axis] + work->row.turn[axis];
    }
    hx_on_face spot, ray = hx_resolve_on_face(faces, direction);
    if (work->shading.of_sectors) {
        const hx_lanes normal = hx_load(&surfaces->normal[sample]);
        const hx_lanes x = hx_normal_part(normal, 0) >> 4, y = hx_normal_part(normal, 1) >> 4;
        spot = (hx_on_face){.across = hx_load(&surfaces->u[sample]),
                            .along = -hx_load(&surfaces->v[sample])};
        ray.across = hx_select(faces.faces_z, ray.across,
                               (direction[0] * y - direction[1] * x) >> (HX_NORMAL_BITS - 4));
        ray.normal = hx_select(faces.faces_z, ray.normal,
                               (direction[0] * x + direction[1] * y) >> (HX_NORMAL_BITS - 4));
    } else {
        hx_lanes position[3];
        hx_load_three(surfaces->position, sample, position);
        spot = hx_resolve_on_face(faces, position);
    }
    /* A sample covers more of a surface that it meets at a slant. */
    ray = (hx_on_face){(hx_magnitude(ray.across) >> 6) + 1, (hx_magnitude(ray.along) >> 6) + 1,
                       (hx_magnitude(ray.normal) >> 6) + 1};
    const hx_on_face footprint = {
        .across =
            hx_at_most(hx_quotient(size * hx_greater(ray.normal, ray.across), ray.normal), 1 << 14),
        .along =
            hx_at_most(hx_quotient(size * hx_greater(ray.normal, ray.along), ray.normal), 1 << 14),
    };
    return (landing){faces.face, spot, footprint};
}

HX_INLINE hx_pattern texture(const shader *work, const landing *at, const hx_lanes paint[4])
{
    const hx_lanes unit = hx_splat(work->shading.unit_m);
    const hx_on_face spot = {.across = hx_scale(at->spot.across, unit) >> 6,
                             .along = hx_scale(at->spot.along, unit) >> 6};
    /* Ceilings are near the eye and pass quickly, so their blocks are twice the size. */
    const hx_lanes doubled = (paint[1] & ~0xFFFF) | ((paint[1] >> 1) & 0x7F7F);
    return hx_pattern_at(spot, at->footprint, hx_select(at->face == HX_DOWN, doubled, paint[1]),
                         paint[2]);
}

/* An image is upright on walls and has north at its top on floors, and is never mirrored. */
HX_INLINE void apply_image(const shader *work, const landing *at, hx_lanes first_word,
                           surface *here)
{
    hx_lanes print[4];
    hx_gather_four(&work->shading.paints->first_mip, first_word, print);
    const hx_lanes none = {0};
    const hx_lanes backwards =
        ((at->face == HX_WEST) | (at->face == HX_NORTH)) & hx_splat(work->shading.of_sectors - 1);
    const hx_image_spot spot = {.across =
                                    hx_multiply_add(none, at->spot.across, print[1]) ^ backwards,
                                .down = ~hx_multiply_add(none, at->spot.along, print[2]),
                                .wide = (at->footprint.across * (print[3] & 0xFFFF)) >> 2,
                                .tall = (at->footprint.along * (print[3] >> 16)) >> 2};
    const hx_lanes texel = hx_texel_at(work->shading.album, print[0], spot);
    const hx_tinted tinted = hx_tint_by_texel(texel, here->color, work->shading.is_bold);
    const hx_lanes has_image = hx_byte_of(here->body, 3) != 0;
    const hx_lanes alpha = hx_byte_of(texel, 3);
    here->color = hx_select(has_image, tinted.color, here->color);
    here->brightness = hx_select(has_image, tinted.brightness, here->brightness);
    here->in_joint |= has_image & (tinted.brightness < HX_DARKEST_FACE);
    here->parity &= ~has_image;
    here->bars = hx_select(has_image, (alpha + 32) & ~63, here->bars);
}

HX_INLINE void find_paint(shader *work, const hx_surfaces *surfaces, int32_t vector, int32_t sample)
{
    const hx_lanes first_word = hx_load(&surfaces->material[sample]) * PAINT_WORDS;
    hx_lanes paint[4];
    hx_gather_four(&work->shading.paints->color, first_word, paint);
    const hx_lanes width = width_at(work, surfaces, sample);
    hx_pattern pattern = hx_faded_pattern();
    if (hx_any((paint[2] != 0) & hx_pattern_may_show(width, paint[1]))) {
        const landing at = land(work, &work->columns[vector], surfaces, sample, width);
        pattern = texture(work, &at, paint);
    }
    surface *here = &work->surfaces[vector];
    here->color = paint[0];
    here->body = paint[3];
    here->brightness = pattern.brightness;
    here->dither = pattern.hue_shift;
    here->bars = pattern.bars;
    here->parity = pattern.parity;
    here->in_joint = pattern.in_joint;
}

static void find_images(shader *work, const hx_surfaces *surfaces, hx_run run)
{
    for (int32_t i = run.from; i < run.to; i++) {
        const int32_t sample = work->row.first_sample + i * HX_LANES;
        if (hx_any(hx_byte_of(work->surfaces[i].body, 3) != 0)) {
            const landing at =
                land(work, &work->columns[i], surfaces, sample, width_at(work, surfaces, sample));
            apply_image(work, &at, hx_load(&surfaces->material[sample]) * PAINT_WORDS,
                        &work->surfaces[i]);
        }
    }
}

HX_INLINE void find_light(surface *here, const hx_surfaces *surfaces, int32_t sample)
{
    const hx_lanes glow = hx_byte_of(here->body, 2);
    hx_lanes light[3];
    hx_load_three(surfaces->light, sample, light);
    HX_UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        light[channel] += glow * glow * 12;
    }
    here->light = hx_light_roots_of(light);
}

/* Tops are a tenth brighter and warm; undersides are 15% darker and cold. The screen's corners lose
 * a fifth of their brightness, starting at 70% of the radius. Roots change by half as much. What
 * glows is as bright all over, so its sides are dimmed to show its shape. */
HX_INLINE void expose(shader *work, const hx_surfaces *surfaces, int32_t vector, int32_t sample)
{
    surface *here = &work->surfaces[vector];
    const hx_lanes face = hx_faces_at(surfaces, sample).face;
    const hx_lanes beyond =
        hx_at_least(work->columns[vector].off_centre + (work->row.off_centre - 250), 0);
    const hx_lanes facet =
        (hx_byte_of(here->body, 2) > 0) & (((face < HX_SOUTH) & 44) + ((face < HX_DOWN) & 28));
    hx_lanes scale = 256 + ((face == HX_UP) & 12) - ((face == HX_DOWN) & 20) - facet -
                     ((beyond * work->vignette) >> 8);
    if (work->dims) {
        scale = (scale * hx_dimming_at(&work->air, hx_load(&surfaces->depth[sample]))) >> 8;
    }
    here->exposed = hx_expose(&work->hues, here->light, (here->brightness * scale) >> 8,
                              here->dither, here->parity);
    here->exposed.warmth += ((face == HX_UP) & 7) - ((face == HX_DOWN) & 10);
}

/* How much of what is behind it a see-through layer hides, out of 256. */
HX_INLINE hx_lanes layer_cover(const shader *work, const surface *layer, hx_lanes thickness)
{
    const hx_lanes kind = hx_byte_of(layer->body, 0);
    const hx_lanes opacity = hx_byte_of(layer->body, 1);
    const hx_lanes metres =
        hx_at_most(hx_scale(thickness, hx_splat(work->shading.unit_m)) >> 10, 2048);
    const hx_lanes density = hx_quotient(opacity * metres, 256 - opacity);
    const hx_lanes volume = 256 - hx_quotient(hx_splat(256 * 64), density + 64);
    const hx_lanes is_volume =
        (kind == HX_CLASS_WATER) | (kind == HX_CLASS_GAS) | (kind == HX_CLASS_CROP);
    /* Few steps; and what would hardly show through is hidden, as it would still change cells. */
    const hx_lanes stepped =
        hx_select(volume >= THICKEST_CLEAR, hx_splat(256), (volume + 16) & ~31);
    hx_lanes cover = hx_select(is_volume, stepped, opacity);
    cover = hx_select(kind == HX_CLASS_GRATE, layer->bars, cover);
    return cover & (kind != HX_CLASS_AIR) & (kind != HX_CLASS_CABLE);
}

/* Lays a surface's colour over what is behind it. */
HX_INLINE void develop(shader *work, const hx_surfaces *surfaces, int32_t vector, int32_t sample,
                       bool opaque)
{
    const surface *here = &work->surfaces[vector];
    const hx_exposed light = here->exposed;
    const hx_lanes material = hx_load(&surfaces->material[sample]);
    const hx_distance distance = hx_distance_at(&work->air, hx_load(&surfaces->depth[sample]));
    hx_lanes cover = (material != HX_AIR) & 256;
    if (!opaque) {
        cover = layer_cover(work, here, hx_load(&surfaces->thickness[sample]));
    }
    const hx_lanes hues[3] = {256 + light.warmth - light.tint, 256 + light.tint,
                              256 - light.warmth - light.tint};
    hx_shaded *result = &work->results[vector];
    HX_UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        const hx_lanes paint = hx_paint_channel(here->color, channel);
        const hx_lanes lit =
            hx_gather(work->shading.curve->bytes,
                      hx_within((paint * hues[channel] * light.level) >> 13, 0, HX_FULL_EXPOSURE));
        const hx_lanes darkness =
            hx_splat(hx_rgb_channel(work->shading.atmosphere->darkness, channel));
        const hx_lanes color = hx_blend(hx_select(light.level >= DARKEST_LEVEL, lit, darkness),
                                        hx_splat(work->row.backdrop[channel]), distance.fog);
        result->color[channel] = opaque ? hx_select(cover > 0, color, result->color[channel])
                                        : hx_blend(result->color[channel], color, cover);
    }
    const hx_face_lanes faces = hx_faces_at(surfaces, sample);
    /* An image's dark parts would be the only ones to thin out to strokes, and show as specks. */
    const hx_lanes step =
        hx_lesser(distance.step,
                  HX_RAMP_STEPS - hx_byte_of(here->body, 3) * (HX_RAMP_STEPS - LAST_BLOCK_STEP));
    const hx_lanes grain = step | hx_byte_of(here->body, 0) << HX_GRAIN_RAMP_SHIFT |
                           (faces.faces_z & HX_GRAIN_LEVEL) | (here->in_joint & HX_GRAIN_JOINT) |
                           faces.face << HX_GRAIN_FACE_SHIFT | material << HX_GRAIN_MATERIAL_SHIFT;
    result->grain = hx_select(cover >= 128, grain, result->grain);
}

static void shade_run(shader *restrict work, int32_t layer, hx_run run)
{
    const hx_surfaces surfaces = *hx_layer_surfaces(work->shading.samples, layer);
    const int32_t start = work->row.first_sample;
    const int32_t from = run.from, to = run.to;
    for (int32_t i = from; i < to; i++) {
        find_paint(work, &surfaces, i, start + i * HX_LANES);
    }
    if (work->shading.album->images.count > 0) {
        find_images(work, &surfaces, run);
    }
    for (int32_t i = from; i < to; i++) {
        find_light(&work->surfaces[i], &surfaces, start + i * HX_LANES);
    }
    for (int32_t i = from; i < to; i++) {
        expose(work, &surfaces, i, start + i * HX_LANES);
    }
    for (int32_t i = from; i < to; i++) {
        develop(work, &surfaces, i, start + i * HX_LANES, layer == HX_OPAQUE_LAYER);
    }
}

static void add_air(shader *restrict work)
{
    const hx_tile tile = work->tile;
    const row line = work->row;
    const bool hazy = work->air.haze > 0 && line.off_axis < HX_HAZE_EDGE;
    for (int32_t i = 0; hazy && i < tile.width / HX_LANES; i++) {
        hx_add_haze(&work->air, work->columns[i].off_axis + line.off_axis, &work->results[i]);
    }
    const hx_flames *flames = work->shading.flames;
    const hx_fixed *depths = &work->shading.samples->opaque.depth[line.first_sample];
    for (const hx_flame *flame = flames->items; flame < flames->items + flames->count; flame++) {
        if (hx_abs(line.y - (flame->y >> 16)) > flame->radius) {
            continue;
        }
        const int32_t middle = (flame->x >> 16) - tile.x;
        const int32_t end = hx_min(middle + flame->radius + 1, tile.width);
        for (int32_t x = hx_max(middle - flame->radius, 0) & -HX_LANES; x < end; x += HX_LANES) {
            hx_add_halo(flame, tile.x + x, line.y, hx_load(&depths[x]),
                        &work->results[x / HX_LANES]);
        }
    }
}

HX_INLINE void store_tones(const hx_shading *shading, int32_t sample, hx_shaded result)
{
    int32_t *color = &shading->tones->color[sample];
    if (shading->earlier_exposures > 0) {
        HX_UNROLLED
        for (int channel = 0; channel < 3; channel++) {
            const hx_lanes sum =
                hx_byte_of(hx_load(color), 2 - channel) * shading->earlier_exposures +
                result.color[channel];
            result.color[channel] = hx_quotient(sum, hx_splat(shading->earlier_exposures + 1));
        }
    } else {
        hx_store(&shading->tones->grain[sample], result.grain);
    }
    hx_store(color, result.color[0] << 16 | result.color[1] << 8 | result.color[2]);
}

static void paint_sky(shader *restrict work)
{
    const int32_t *materials = &work->shading.samples->opaque.material[work->row.first_sample];
    for (int32_t i = 0; i < work->tile.width / HX_LANES; i++) {
        if (!hx_any(hx_load(&materials[i * HX_LANES]) == HX_AIR)) {
            continue;
        }
        const hx_lanes *first = work->columns[i].direction;
        const int32_t *turn = work->row.turn;
        const hx_lanes direction[3] = {first[0] + turn[0], first[1] + turn[1], first[2] + turn[2]};
        if (work->shading.sky.has_clouds) {
            hx_add_clouds(direction, work->shading.atmosphere->fog, work->results[i].color);
            continue;
        }
        const hx_lanes texel =
            hx_sky_texel(work->shading.album, &work->shading.sky, work->spread, direction);
        HX_UNROLLED
        for (int channel = 0; channel < 3; channel++) {
            work->results[i].color[channel] = hx_byte_of(texel, 2 - channel);
        }
    }
}

static void shade_row(shader *restrict work)
{
    const hx_samples *samples = work->shading.samples;
    const int32_t first = work->row.first_sample;
    const int32_t width = work->tile.width;
    paint_backdrop(work);
    const hx_sky *sky = &work->shading.sky;
    const hx_placement *placement = work->shading.placement;
    if ((sky->repeats > 0 || (sky->has_clouds && !placement->framed)) &&
        placement->camera != HX_CAMERA_TACTICAL) {
        paint_sky(work);
    }
    /* The opaque surfaces, and then the layers from the farthest. */
    const int32_t layer_count = hx_most_layers(samples, first, width);
    for (int32_t turn = layer_count; turn >= 0; turn--) {
        const int32_t layer = turn == layer_count ? HX_OPAQUE_LAYER : turn;
        for (uint64_t vectors = hx_vectors_with_surfaces(samples, layer, first, width);
             vectors != 0;) {
            shade_run(work, layer, hx_take_run(&vectors));
        }
    }
    add_air(work);
    for (int32_t i = 0; i < width / HX_LANES; i++) {
        store_tones(&work->shading, first + i * HX_LANES, work->results[i]);
    }
}

void HX_FOR_CPU(hx_shade_tile)(const hx_shading *shading, hx_tile tile)
{
    shader work;
    start_tile(&work, shading, tile);
    for (int32_t y = tile.y; y < tile.y + tile.height; y++) {
        work.row = row_at(&work, y);
        shade_row(&work);
    }
}
