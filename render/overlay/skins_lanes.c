/* Finding the cells that have skins, and giving each material among them its coat. */
#include "render/overlay/flora_lanes.h"
#include "render/overlay/gas_lanes.h"
#include "render/overlay/glass_lanes.h"
#include "render/overlay/grate_lanes.h"
#include "render/overlay/water_lanes.h"
#include "render/query/view_lanes.h"
#include "render/shade/air_lanes.h"

#define SPILL_REACH_M (4 * HX_ONE)

HX_INLINE int32_t layers_in_group(const hx_samples *samples, int32_t upper)
{
    return hx_max(samples->group_layers[upper / HX_ROW_ALIGNMENT],
                  samples->group_layers[(upper + samples->stride) / HX_ROW_ALIGNMENT]);
}

/* A mask. */
HX_INLINE hx_lanes is_moss(const hx_skins *skins, hx_lanes material)
{
    if (!hx_any(hx_within(material, skins->first_moss, skins->last_moss) == material)) {
        return hx_splat(0);
    }
    return hx_gather(skins->looks.items, material) >> 24 == HX_CLASS_MOSS;
}

void HX_FOR_CPU(hx_find_skins)(hx_skins *skins, const hx_stage *stage)
{
    const hx_samples samples = *stage->samples;
    int32_t count = 0;
    for (int32_t y = 0; y < samples.height; y += 2) {
        for (int32_t x = 0; x < samples.width; x += HX_ROW_ALIGNMENT) {
            const int32_t upper = y * samples.stride + x;
            bool wanted = layers_in_group(&samples, upper) > 0;
            for (int32_t i = upper; i < upper + HX_ROW_ALIGNMENT && !wanted; i += HX_LANES) {
                wanted =
                    hx_any(is_moss(skins, hx_load(&samples.opaque.material[i])) |
                           is_moss(skins, hx_load(&samples.opaque.material[i + samples.stride])));
            }
            if (wanted) {
                skins->groups[count++] = (hx_cell_group){(int16_t)x, (int16_t)(y / 2)};
            }
        }
    }
    skins->group_count = count;
    skins->glyph_count = 0;
    skins->cable_count = 0;
}

static hx_tinting tinting_for(hx_skins *skins, hx_canvas *canvas)
{
    const hx_pen pen = hx_pen_for(canvas);
    const hx_placement *placement = canvas->stage->placement;
    const hx_view *view = pen.view;
    hx_tinting frame = {
        .skins = skins,
        .stage = canvas->stage,
        .samples = *canvas->stage->samples,
        .tones = *canvas->tones,
        .view = *view,
        .unit_m = placement->framed ? hx_min(hx_div(HX_FRAMED_DEPTH_M * HX_ONE,
                                                    hx_max(view->far - placement->near, 1)),
                                             HX_ONE)
                                    : pen.scene->shape.unit_m,
        .spread = pen.spread >> HX_STEP_BITS,
        .fog_rate = hx_div(2 * HX_ONE, canvas->stage->lighting->atmosphere->half_fog_m),
        .beat = canvas->clock / HX_SIXTIETHS_A_BEAT,
        .blink = canvas->blink / HX_SIXTIETHS_A_BEAT,
        .spill_level = 31 - __builtin_clz((unsigned)(pen.metre >> 17) | 1),
        .spill_reach = hx_max(hx_scene_length_in_voxels(pen.scene, SPILL_REACH_M), HX_ONE),
        .perspective = pen.spread > 0,
        .plain = canvas->inks.style.depth == HX_COLOR_NONE,
        .spelled = !hx_canvas_has_halves(canvas),
    };
    frame.fog_start = hx_clamp_wide(((int64_t)placement->near * frame.unit_m) >> 26, 0, 1 << 15);
    frame.spacing = hx_clamp_wide(((int64_t)pen.spacing * frame.unit_m) >> 20, 0, 1 << 14);
    for (int axis = 0; axis < 3; axis++) {
        frame.right[axis] = pen.right.axis[axis] >> 6;
        frame.down[axis] = pen.down.axis[axis] >> 6;
    }
    const int64_t rise = (int64_t)(view->centre.direction.z + view->shear.z) * (16 << HX_STEP_BITS);
    frame.horizon = view->height * 8 +
                    hx_clamp_wide(rise / hx_max(-view->down.direction.z, 1), -(1 << 15), 1 << 15);
    return frame;
}

/* How far a step along one of the screen's axes moves the point where a ray meets its face. */
HX_INLINE hx_on_face step_on_face(const hx_patch *patch, const int32_t axis[3], hx_on_face slant,
                                  hx_lanes length)
{
    const hx_lanes parts[3] = {hx_splat(axis[0]), hx_splat(axis[1]), hx_splat(axis[2])};
    const hx_on_face step = hx_resolve_on_face(patch->faces, parts);
    const hx_lanes across = step.across - ((slant.across * step.normal) >> 8);
    const hx_lanes along = step.along - ((slant.along * step.normal) >> 8);
    return (hx_on_face){.across = hx_within((across * length) >> 10, -(1 << 18), 1 << 18),
                        .along = hx_within((along * length) >> 10, -(1 << 18), 1 << 18)};
}

/* Fills in all that follows from a patch's place, surfaces and masks. */
HX_INLINE void survey(hx_patch *patch)
{
    const hx_tinting *frame = patch->frame;
    const hx_lanes face = hx_patch_field(patch, patch->surfaces->identity) & HX_FACE_MASK;
    patch->faces =
        (hx_face_lanes){.face = face, .faces_x = face < HX_SOUTH, .faces_z = face >= HX_DOWN};
    hx_lanes position[3];
    HX_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        position[axis] = hx_patch_field(patch, patch->surfaces->position[axis]);
        patch->direction[axis] =
            hx_view_rays(&frame->view, patch->x, patch->y + 1, axis).direction >> 6;
    }
    const hx_on_face place = hx_resolve_on_face(patch->faces, position);
    patch->u = hx_pattern_length(frame, place.across);
    patch->v = hx_pattern_length(frame, place.along);
    patch->depth = hx_patch_field(patch, patch->surfaces->depth);
    patch->inside = (patch->depth == 0) & -(int32_t)frame->perspective;
    const hx_lanes distance = hx_within(hx_pattern_length(frame, patch->depth) >> 6, 0, 1 << 15);
    patch->width = hx_within(frame->spacing + (((distance >> 2) * frame->spread) >> 8), 1, 1 << 13);

    const hx_lanes fogged = (hx_at_least(distance - frame->fog_start, 0) * frame->fog_rate) >> 16;
    patch->clearness = (hx_at_least(256 - fogged, 0) + 31) & ~31;
    const hx_lanes light = hx_patch_field(patch, patch->surfaces->light[1]);
    patch->brightness = hx_root(hx_within(light, 0, 1024) << 6) & ~31;

    const hx_on_face ray = hx_resolve_on_face(patch->faces, patch->direction);
    patch->facing = hx_at_least(hx_magnitude(ray.normal), 16);
    const hx_lanes backward = ray.normal >> 31;
    const hx_on_face slant = {
        .across = hx_quotient(hx_negate_where(backward, ray.across) * 256, patch->facing),
        .along = hx_quotient(hx_negate_where(backward, ray.along) * 256, patch->facing)};
    const hx_on_face right = step_on_face(patch, frame->right, slant, patch->width);
    const hx_on_face down = step_on_face(patch, frame->down, slant, 2 * patch->width - 1);
    patch->du = (hx_slope){right.across, down.across};
    patch->dv = (hx_slope){right.along, down.along};
}

/* A vector of cells, as their layers are coated from the nearest to the farthest. */
typedef struct cells {
    const hx_tinting *frame;
    int32_t x, y;
    hx_coat coat;
    hx_lanes material;         /* whose glyph each has */
    hx_lanes cabled, cable[3]; /* a mask of those that see a cable, and the nearest one's voxel */
    hx_lanes in_picture;       /* a mask */
} cells;

HX_INLINE void note_cable(const hx_patch *patch, cells *work)
{
    const hx_lanes fresh = (patch->upper | patch->lower) & ~work->cabled;
    work->cabled |= fresh;
    HX_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        work->cable[axis] |= fresh & (hx_patch_field(patch, patch->surfaces->position[axis]) >> 16);
    }
}

typedef void coater(const hx_patch *patch, hx_coat *coat);

/* Inlined for each class, so that each surveys only what it needs. */
HX_INLINE void apply(coater *coat_material, hx_patch *patch, cells *work)
{
    survey(patch);
    hx_coat coat = {.upper = work->coat.upper, .lower = work->coat.lower};
    coat_material(patch, &coat);
    if (patch->frame->plain) {
        coat.glyph = hx_select(coat.glyph != 0, coat.glyph, coat.filler & ~patch->inside);
        coat.strength = hx_splat(256);
    }
    /* A glyph in a cell that the material only half fills would spoil its outline, if there
     * is colour to draw that in. */
    const hx_lanes veil = hx_greater(work->coat.upper_veil, work->coat.lower_veil);
    const hx_lanes whole = patch->lower & (patch->upper | -(int32_t)patch->frame->plain);
    const hx_lanes laid = whole & (coat.glyph != 0) & (work->coat.glyph == 0) & (veil < 256);
    if (hx_any(veil != 0)) {
        coat.upper = hx_mix_colors(coat.upper, work->coat.upper, work->coat.upper_veil);
        coat.lower = hx_mix_colors(coat.lower, work->coat.lower, work->coat.lower_veil);
        coat.strength -= (coat.strength * veil) >> 9;
    }
    work->coat.upper = coat.upper;
    work->coat.lower = coat.lower;
    work->coat.upper_veil = hx_greater(work->coat.upper_veil, coat.upper_veil & patch->upper);
    work->coat.lower_veil = hx_greater(work->coat.lower_veil, coat.lower_veil & patch->lower);
    work->coat.glyph |= laid & coat.glyph;
    work->coat.ink |= laid & coat.ink;
    work->coat.strength |= laid & ((coat.strength * patch->clearness) >> 8);
    work->material |= laid & patch->id;
}

HX_INLINE void coat_patch(hx_patch *patch, cells *work)
{
    const hx_material_class kind = patch->material->material_class;
    /* A plan has its own signs for water, gas and grates. */
    const bool is_plan = patch->frame->stage->placement->camera == HX_CAMERA_TACTICAL;
    if (kind == HX_CLASS_WATER && !is_plan) {
        apply(hx_coat_water, patch, work);
    } else if (kind == HX_CLASS_GAS && !is_plan) {
        apply(hx_coat_gas, patch, work);
    } else if (kind == HX_CLASS_GRATE && !is_plan && patch->material->image == 0) {
        apply(hx_coat_grate, patch, work);
    } else if (kind == HX_CLASS_CROP) {
        apply(hx_coat_crop, patch, work);
    } else if (kind == HX_CLASS_GLASS) {
        apply(hx_coat_glass, patch, work);
    } else if (kind == HX_CLASS_MOSS) {
        apply(hx_coat_moss, patch, work);
    } else if (kind == HX_CLASS_CABLE) {
        note_cable(patch, work);
    }
}

/* Coats each material of one layer in turn. */
static void coat_surfaces(const hx_surfaces *surfaces, hx_lanes upper, hx_lanes lower, cells *work)
{
    const hx_tinting *frame = work->frame;
    upper &= work->in_picture & (work->coat.upper_veil < 256);
    lower &= work->in_picture & (work->coat.lower_veil < 256);
    /* In order of their numbers, so that a vector's width changes nothing. */
    for (unsigned lanes = hx_bits((upper | lower) != HX_AIR); lanes != 0;
         lanes = hx_bits((upper | lower) != HX_AIR)) {
        const hx_lanes highest = hx_greater(upper, lower);
        int32_t material = highest[hx_take_lane(&lanes)];
        while ((lanes = hx_bits(highest > material)) != 0) {
            material = highest[hx_take_lane(&lanes)];
        }
        hx_patch patch = {.frame = frame,
                          .surfaces = surfaces,
                          .material = &frame->stage->lighting->space.materials[material],
                          .id = material,
                          .color = frame->skins->looks.items[material] & 0xFFFFFF,
                          .x = work->x,
                          .y = work->y,
                          .sample = work->y * frame->samples.stride + work->x,
                          .upper = upper == material,
                          .lower = lower == material};
        upper &= ~patch.upper;
        lower &= ~patch.lower;
        coat_patch(&patch, work);
    }
}

HX_INLINE hx_lanes layer_materials(const hx_samples *samples, int32_t layer, int32_t sample)
{
    return layer < samples->group_layers[sample / HX_ROW_ALIGNMENT]
               ? hx_load(&samples->layers[layer].material[sample])
               : hx_splat(HX_AIR);
}

HX_INLINE void list_glyphs(const cells *work)
{
    const hx_coat *coat = &work->coat;
    hx_skins *skins = work->frame->skins;
    const hx_lanes ground =
        ((coat->upper | coat->lower) - (((coat->upper ^ coat->lower) & 0xFEFEFE) >> 1)) & 0xFCFCFC;
    const hx_lanes ink = hx_mix_colors(ground, coat->ink, coat->strength) & 0xF8F8F8;
    const int32_t first = work->y / 2 * work->frame->view.width + work->x;
    hx_skin_glyph *next = skins->glyphs + skins->glyph_count;
    for (unsigned lanes = hx_bits((coat->glyph != 0) & (coat->strength > 32)); lanes != 0;) {
        const int lane = hx_take_lane(&lanes);
        *next++ =
            (hx_skin_glyph){first + lane, (hx_rgb)ink[lane], (hx_rgb)ground[lane],
                            (uint16_t)coat->glyph[lane], (hx_material_id)work->material[lane]};
    }
    skins->glyph_count = (int32_t)(next - skins->glyphs);
}

/* Leaves out the voxels that the cell to the left has. */
HX_INLINE void list_cables(const cells *work)
{
    hx_skins *skins = work->frame->skins;
    for (unsigned lanes = hx_bits(work->cabled); lanes != 0;) {
        const int lane = hx_take_lane(&lanes);
        const hx_ivec3 seen = {{work->cable[0][lane], work->cable[1][lane], work->cable[2][lane]}};
        if (skins->cable_count == 0 ||
            !hx_box_holds(hx_box_of_voxel(seen), skins->cables[skins->cable_count - 1])) {
            skins->cables[skins->cable_count++] = seen;
        }
    }
}

static void coat_cells(const hx_tinting *frame, int32_t x, int32_t y)
{
    const hx_samples *samples = &frame->samples;
    const int32_t upper = y * samples->stride + x;
    const int32_t lower = upper + samples->stride;
    cells work = {.frame = frame,
                  .x = x,
                  .y = y,
                  .coat = {.upper = hx_load(&frame->tones.color[upper]),
                           .lower = hx_load(&frame->tones.color[lower])},
                  .in_picture = hx_count_from(x) < samples->width};

    for (int32_t layer = 0; layer < layers_in_group(samples, upper); layer++) {
        coat_surfaces(&samples->layers[layer], layer_materials(samples, layer, upper),
                      layer_materials(samples, layer, lower), &work);
    }
    if (hx_any((work.coat.upper_veil & work.coat.lower_veil) < 256)) {
        const hx_lanes above = hx_load(&samples->opaque.material[upper]);
        const hx_lanes below = hx_load(&samples->opaque.material[lower]);
        const hx_skins *skins = frame->skins;
        coat_surfaces(&samples->opaque, above & is_moss(skins, above),
                      below & is_moss(skins, below), &work);
    }
    hx_store(&frame->tones.color[upper], work.coat.upper);
    hx_store(&frame->tones.color[lower], work.coat.lower);
    list_glyphs(&work);
    list_cables(&work);
}

void HX_FOR_CPU(hx_tint_skins)(hx_skins *skins, hx_canvas *canvas)
{
    const hx_tinting frame = tinting_for(skins, canvas);
    skins->glyph_count = 0;
    skins->cable_count = 0;
    for (int32_t i = 0; i < skins->group_count; i++) {
        const hx_cell_group group = skins->groups[i];
        for (int32_t x = group.column; x < group.column + HX_ROW_ALIGNMENT; x += HX_LANES) {
            coat_cells(&frame, x, 2 * group.row);
        }
    }
}
