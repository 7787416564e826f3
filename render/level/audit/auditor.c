/* An auditor's life, the styles that it judges, and its verdicts. */
#include "render/level/audit/auditor.h"

#include <stdlib.h>

#include "render/base/order.h"
#include "render/level/audit/specimen.h"

enum { ROOM_PATCHES = 2048 };

const char *const hx_rule_names[] = {
    "contrast-floor",  "glance-threat", "glance-exit", "glance-loot", "camouflage", "mimic-tell",
    "honest-darkness", "hue-only",      "flash",       "unreachable", NULL};

_Static_assert((int)HX_PALETTE_PROTAN == (int)HX_VISION_PROTAN &&
                   (int)HX_PALETTE_DEUTAN == (int)HX_VISION_DEUTAN &&
                   (int)HX_PALETTE_TRITAN == (int)HX_VISION_TRITAN,
               "a palette has the number of its eye");

hx_vision hx_vision_for(hx_palette palette)
{
    return palette == HX_PALETTE_HIGH_CONTRAST ? HX_VISION_NORMAL : (hx_vision)palette;
}

hx_palette hx_palette_for(hx_vision vision)
{
    return (hx_palette)vision;
}

hx_audit_config hx_audit_defaults(void)
{
    return (hx_audit_config){.renderer = hx_renderer_defaults(), .style = hx_style_defaults()};
}

static bool is_judged(const hx_audit_config *config, const hx_style *style)
{
    const unsigned depths =
        config->depths != 0 ? config->depths : 1U << HX_COLOR_TRUE | 1U << HX_COLOR_256;
    const unsigned palettes = config->palettes != 0  ? config->palettes
                              : config->visions != 0 ? 1U << HX_PALETTE_DEFAULT
                                                     : (1U << HX_PALETTE_HIGH_CONTRAST) - 1;
    const unsigned visions =
        config->visions != 0 ? config->visions : 1U << hx_vision_for(style->palette);
    return (depths >> style->depth & palettes >> style->palette & visions >> style->vision & 1) !=
           0;
}

static void list_styles(hx_auditor *auditor)
{
    hx_style style = auditor->config.style;
    for (style.depth = 0; style.depth <= HX_COLOR_NONE; style.depth++) {
        for (style.palette = 0; style.palette <= HX_PALETTE_HIGH_CONTRAST; style.palette++) {
            for (style.vision = 0; style.vision <= HX_VISION_TRITAN; style.vision++) {
                if (is_judged(&auditor->config, &style)) {
                    auditor->styles[auditor->style_count++] = style;
                }
            }
        }
    }
}

static hx_status equip(hx_auditor *auditor, hx_error *err)
{
    hx_renderer_config config = auditor->config.renderer;
    list_styles(auditor);
    if (auditor->style_count == 0) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "an audit needs a colour depth, a palette and a vision");
    }
    /* An audit does not come back to a room, and each door that opens searches the whole cache. */
    if (config.light_cache_patches == 0) {
        config.light_cache_patches = hx_max(config.columns * config.rows / 2, ROOM_PATCHES);
    }
    HX_TRY(hx_renderer_create(&config, &auditor->renderer, err));
    HX_TRY(hx_frame_create(config.allocator, config.columns, config.rows, &auditor->frame, err));
    config = (hx_renderer_config){.columns = HX_SPECIMEN_COLUMNS,
                                  .rows = HX_SPECIMEN_ROWS,
                                  .threads = 1,
                                  .light_cache_patches = 1,
                                  .allocator = config.allocator};
    HX_TRY(hx_renderer_create(&config, &auditor->small_renderer, err));
    return hx_frame_create(config.allocator, config.columns, config.rows, &auditor->small_frame,
                           err);
}

hx_status hx_auditor_create(const hx_audit_config *config, hx_auditor **auditor, hx_error *err)
{
    *auditor = NULL;
    hx_auditor *made = hx_allocate(config->renderer.allocator, 1, sizeof *made);
    if (made == NULL) {
        return hx_fail_memory(err);
    }
    made->config = *config;
    made->allocator = config->renderer.allocator;
    const hx_status status = equip(made, err);
    if (status != HX_OK) {
        hx_auditor_destroy(made);
        return status;
    }
    *auditor = made;
    return HX_OK;
}

void hx_auditor_destroy(hx_auditor *auditor)
{
    if (auditor != NULL) {
        hx_renderer_destroy(auditor->renderer);
        hx_renderer_destroy(auditor->small_renderer);
        hx_frame_destroy(auditor->frame);
        hx_frame_destroy(auditor->small_frame);
        hx_release(auditor->allocator, auditor);
    }
}

const hx_style *hx_auditor_styles(const hx_auditor *auditor, size_t *count)
{
    *count = auditor->style_count;
    return auditor->styles;
}

hx_shot hx_opening_shot(const hx_auditor *auditor)
{
    hx_shot shot = hx_shot_defaults();
    shot.quality = auditor->config.quality;
    return shot;
}

hx_status hx_auditor_trace(hx_auditor *auditor, const hx_scene *scene, const hx_shot *shot,
                           hx_error *err)
{
    HX_TRY(hx_renderer_prepare(auditor->renderer, scene, shot, err));
    hx_renderer_trace(auditor->renderer);
    auditor->traces++;
    return HX_OK;
}

hx_observer hx_auditor_observer(const hx_auditor *auditor)
{
    const hx_stage *stage = &auditor->renderer->stage;
    return (hx_observer){stage->moment->scene, stage->lighting, stage->placement->eye,
                         stage->placement->framed};
}

hx_suspect hx_suspect_of(const hx_scene *scene, size_t thing)
{
    const hx_thing *first = &scene->things.items[thing];
    return (hx_suspect){(int32_t)thing, first->kind == HX_THING_ACTOR ? first->species : -1};
}

hx_status hx_verdict_add(hx_verdict *verdict, const hx_fault *fault, hx_error *err)
{
    return HX_PUSH(verdict->allocator, verdict->faults, *fault) ? HX_OK : hx_fail_memory(err);
}

hx_status hx_verdict_join(hx_verdict *verdict, const hx_verdict *more, hx_error *err)
{
    verdict->subjects += more->subjects;
    verdict->glances += more->glances;
    for (size_t i = 0; i < more->faults.count; i++) {
        HX_TRY(hx_verdict_add(verdict, &more->faults.items[i], err));
    }
    return HX_OK;
}

static int by_gravity(const void *first, const void *second)
{
    const hx_fault *one = first, *other = second;
    const int64_t differences[] = {other->is_error - one->is_error,
                                   (int64_t)one->rule - other->rule,
                                   one->group - other->group,
                                   one->subject.thing - other->subject.thing,
                                   one->subject.species - other->subject.species,
                                   one->first_frame - other->first_frame,
                                   (one->entrance != NULL ? one->entrance->room : -1) -
                                       (other->entrance != NULL ? other->entrance->room : -1)};
    return hx_first_sign(differences, HX_COUNT(differences));
}

void hx_verdict_sort(hx_verdict *verdict)
{
    hx_fault *faults = verdict->faults.items;
    if (verdict->faults.count == 0) {
        return;
    }
    qsort(faults, verdict->faults.count, sizeof *faults, by_gravity);
    /* An actor may be belied in the frames of several rooms. */
    size_t kept = 1;
    for (size_t i = 1; i < verdict->faults.count; i++) {
        if (faults[i].rule != HX_RULE_HONEST_DARKNESS || faults[i].rule != faults[kept - 1].rule ||
            faults[i].subject.thing != faults[kept - 1].subject.thing) {
            faults[kept++] = faults[i];
        }
    }
    verdict->faults.count = kept;
}

size_t hx_verdict_group(const hx_verdict *verdict, size_t first)
{
    const hx_fault *faults = verdict->faults.items + first;
    size_t count = 1;
    while (first + count < verdict->faults.count && faults->group != 0 &&
           faults[count].group == faults->group && faults[count].rule == faults->rule) {
        count++;
    }
    return count;
}

void hx_verdict_release(hx_verdict *verdict)
{
    hx_release(verdict->allocator, verdict->faults.items);
    *verdict = (hx_verdict){.allocator = verdict->allocator};
}

hx_status hx_audit_whole(hx_auditor *auditor, hx_level level, hx_verdict *verdict, hx_error *err)
{
    HX_TRY(hx_check_opening(auditor, level, verdict, err));
    HX_TRY(hx_check_looks(auditor, level, verdict, err));
    HX_TRY(hx_check_flashes(auditor, level, verdict, err));
    HX_TRY(hx_check_unseen(auditor, level, verdict, err));
    return hx_check_reach(auditor, level, verdict, err);
}
