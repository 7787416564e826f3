#include "render/overlay/skins.h"

#include <string.h>

#include "render/color/terminal.h"

enum { MEMO_BITS = 11, WORST_GROUND = 1100 /* of hx_color_error */ };

/* Finding a palette's nearest colours is slow, and a frame's glyphs share few of them. */
struct hx_skin_memo {
    hx_inks inks;
    struct remembered_glyph {
        uint64_t key; /* 0 is none */
        hx_cell cell;
    } entries[1 << MEMO_BITS];
};

bool hx_skins_init(hx_skins *skins, const hx_allocator *allocator, int32_t columns, int32_t rows)
{
    const size_t groups = (size_t)(columns / HX_ROW_ALIGNMENT + 1) * (size_t)rows;
    *skins = (hx_skins){
        .groups = hx_allocate(allocator, groups, sizeof *skins->groups),
        .glyphs = hx_allocate(allocator, (size_t)columns * (size_t)rows, sizeof *skins->glyphs),
        .cables = hx_allocate(allocator, (size_t)columns * (size_t)rows, sizeof *skins->cables),
        .spills.entries = hx_allocate(allocator, HX_SPILL_ENTRIES, sizeof *skins->spills.entries),
        .memo = hx_allocate(allocator, 1, sizeof *skins->memo)};
    return skins->groups != NULL && skins->glyphs != NULL && skins->cables != NULL &&
           skins->spills.entries != NULL && skins->memo != NULL;
}

void hx_skins_release(hx_skins *skins, const hx_allocator *allocator)
{
    hx_release(allocator, skins->looks.items);
    hx_release(allocator, skins->groups);
    hx_release(allocator, skins->glyphs);
    hx_release(allocator, skins->cables);
    hx_release(allocator, skins->spills.entries);
    hx_release(allocator, skins->memo);
}

bool hx_skins_learn(hx_skins *skins, const hx_allocator *allocator, const hx_scene *scene)
{
    if (!HX_RESERVE(allocator, skins->looks, scene->materials.count)) {
        return false;
    }
    skins->first_moss = INT32_MAX;
    skins->last_moss = 0;
    for (size_t i = 0; i < scene->materials.count; i++) {
        const hx_material *material = &scene->materials.items[i];
        if (material->material_class == HX_CLASS_MOSS) {
            skins->first_moss = hx_min(skins->first_moss, (int32_t)i);
            skins->last_moss = (int32_t)i;
        }
        skins->looks.items[i] = (int32_t)((uint32_t)material->material_class << 24 |
                                          hx_rgb_from_linear(material->reflectance));
    }
    return true;
}

/* A space if the glyph is best left out. The blocks around it mix tints that 256 colours have no
 * flat match for, and ripples on a ground that is far off theirs would speckle the water. */
static hx_cell cell_for(const hx_canvas *canvas, const hx_skin_glyph *laid)
{
    hx_cell cell = hx_pen_cell(canvas, laid->glyph, laid->ink, laid->ground, false);
    const hx_style *style = &canvas->inks.style;
    const bool is_ripple = laid->glyph == '-' || laid->glyph == '~' || laid->glyph == u'≈';
    if (style->depth == HX_COLOR_256 && style->glyphs == HX_GLYPHS_UNICODE && is_ripple &&
        hx_color_error(laid->ground, HX_CELL_RGB(cell.bg)) > WORST_GROUND) {
        cell.glyph = ' ';
    }
    return cell;
}

void hx_skins_draw(hx_skins *skins, hx_canvas *canvas)
{
    struct hx_skin_memo *memo = skins->memo;
    if (skins->glyph_count > 0 && !hx_inks_agree(&memo->inks, &canvas->inks)) {
        memset(memo, 0, sizeof *memo);
        memo->inks = canvas->inks;
    }
    hx_cell *cells = canvas->frame->cells;
    hx_owner *owners = canvas->frame->owners;
    const hx_skin_glyph *end = skins->glyphs + skins->glyph_count;
    for (const hx_skin_glyph *laid = skins->glyphs; laid < end; laid++) {
        if (!hx_canvas_needs(canvas, laid->cell)) {
            continue;
        }
        const uint64_t key = (uint64_t)laid->glyph << 48 | (uint64_t)laid->ink << 24 | laid->ground;
        struct remembered_glyph *entry =
            &memo->entries[(key * 0x9E3779B97F4A7C15U) >> (64 - MEMO_BITS)];
        if (entry->key != key) {
            *entry = (struct remembered_glyph){key, cell_for(canvas, laid)};
        }
        if (entry->cell.glyph != ' ' || laid->glyph == ' ') {
            cells[laid->cell] = entry->cell;
            owners[laid->cell] = HX_OWNER(HX_OWNER_MATERIAL, laid->material);
        }
    }
}

void hx_skins_find_cables(hx_skins *skins, const hx_samples *samples)
{
    const int32_t room = samples->width * (samples->height / 2);
    skins->cable_count = 0;
    for (int32_t group = 0; group < samples->stride * samples->height / HX_ROW_ALIGNMENT; group++) {
        for (int32_t i = 0; i < samples->group_layers[group] * HX_ROW_ALIGNMENT; i++) {
            const hx_surfaces *layer = &samples->layers[i / HX_ROW_ALIGNMENT];
            const int32_t sample = group * HX_ROW_ALIGNMENT + i % HX_ROW_ALIGNMENT;
            if (skins->looks.items[layer->material[sample]] >> 24 == HX_CLASS_CABLE &&
                skins->cable_count < room) {
                skins->cables[skins->cable_count++] =
                    hx_vec3_floor((hx_vec3){{layer->position[0][sample], layer->position[1][sample],
                                             layer->position[2][sample]}});
            }
        }
    }
}
