#include "cmd/commands/audit/pictures.h"

#include "render/base/fixed.h"

#include <stdio.h>

enum { MOST_STOREYS = 16 };

hx_status hx_case_maps(hx_case *tested, const hx_auditor *auditor, hx_level level,
                       const hx_verdict *verdict, hx_error *err)
{
    size_t count = 0;
    const hx_room *rooms = hx_rooms_list(level.rooms, &count);
    int32_t storeys = 0;
    for (size_t i = 0; i < count; i++) {
        storeys = hx_max(storeys, rooms[i].storey + 1);
    }
    for (int32_t storey = 0; storey < hx_min(storeys, MOST_STOREYS); storey++) {
        char label[48];
        (void)snprintf(label, sizeof label, storeys > 1 ? "map of storey %d of %d" : "map",
                       storey + 1, storeys);
        hx_frame *map = NULL;
        if (auditor == NULL) {
            hx_case_picture(tested, (hx_picture){.label = label}, (hx_bytes){0});
            continue;
        }
        HX_TRY(hx_audit_map(level, verdict, storey, &map, err));
        hx_case_frame(tested, (hx_picture){.label = label}, map);
        hx_frame_destroy(map);
    }
    return HX_OK;
}

typedef struct album {
    hx_case *tested;
    hx_auditor *auditor;
    const hx_scene *scene;
    const char *variant;
    hx_error *err;
} album;

static hx_status add(const album *page, const char *label, const hx_fault *fault, bool mended)
{
    const hx_picture picture = {label, .variant = page->variant};
    const hx_frame *frame = NULL;
    if (page->auditor == NULL) {
        hx_case_picture(page->tested, picture, (hx_bytes){0});
        return HX_OK;
    }
    HX_TRY(hx_audit_picture(page->auditor, page->scene, fault, mended, &frame, page->err));
    hx_case_frame(page->tested, picture, frame);
    return HX_OK;
}

static hx_status add_views(const album *page, const hx_fault *fault)
{
    static const char *const glances[HX_GLANCES] = {"left", "ahead", "right"};
    for (int32_t glance = 0; glance < HX_GLANCES && fault->entrance != NULL; glance++) {
        hx_fault turned = *fault;
        turned.shot = hx_fault_glance(fault, glance);
        HX_TRY(add(page, glances[glance], &turned, false));
    }
    if (fault->entrance == NULL) {
        HX_TRY(add(page,
                   !fault->has_frame              ? "the two, from afar"
                   : fault->rule == HX_RULE_FLASH ? "one of the frames"
                                                  : "the opening view",
                   fault, false));
    }
    /* One frame cannot show that flashing has stopped. */
    return fault->fix.kind != HX_FIX_NONE && fault->rule != HX_RULE_FLASH
               ? add(page, "with the fix", fault, true)
               : HX_OK;
}

hx_status hx_case_illustrate(hx_case *tested, hx_auditor *auditor, const hx_audited *audited,
                             const hx_fault *fault, hx_error *err)
{
    album page = {tested, auditor, audited->level.scene, NULL, err};
    if (fault->rule == HX_RULE_UNREACHABLE || fault->cause == HX_NEVER_SEEN) {
        return HX_OK;
    }
    /* What is behind a pillar is so to every eye. */
    if (fault->cause <= HX_BEHIND_SOMETHING || fault->style.depth == HX_COLOR_NONE) {
        return add_views(&page, fault);
    }
    /* Each eye has its own palette, unless the fault or the options tie it to another. */
    const bool keeps_palette = audited->options->given[HX_OPTION_PALETTE] ||
                               fault->style.palette != hx_palette_for(fault->style.vision);
    for (hx_vision vision = 0; vision <= HX_VISION_TRITAN; vision++) {
        hx_fault seen = *fault;
        seen.style.vision = vision;
        seen.style.palette = keeps_palette ? fault->style.palette : hx_palette_for(vision);
        page.variant = hx_vision_names[vision];
        HX_TRY(add_views(&page, &seen));
    }
    return HX_OK;
}
