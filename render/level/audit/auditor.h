/* What the rules share. */
#ifndef HX_LEVEL_AUDIT_AUDITOR_H
#define HX_LEVEL_AUDIT_AUDITOR_H

#include "render/audit.h"
#include "render/base/error.h"
#include "render/level/audit/salience.h"
#include "render/level/rooms/watch.h"
#include "render/pipeline/renderer.h"
#include "render/sense/sight.h"

enum {
    HX_MOST_STYLES = (HX_COLOR_NONE + 1) * (HX_PALETTE_HIGH_CONTRAST + 1) * (HX_VISION_TRITAN + 1),
};

#define HX_NOBODY ((hx_suspect){-1, -1})

struct hx_auditor {
    hx_audit_config config;
    const hx_allocator *allocator;
    hx_style styles[HX_MOST_STYLES];
    size_t style_count;
    hx_renderer *renderer;
    hx_frame *frame;
    hx_renderer *small_renderer; /* for specimens */
    hx_frame *small_frame;
    hx_cell_colors colors;
    size_t traces, rooms; /* that it has done */
};

/* The scene's own pose, at its start. */
hx_shot hx_opening_shot(const hx_auditor *auditor);
hx_status hx_auditor_trace(hx_auditor *auditor, const hx_scene *scene, const hx_shot *shot,
                           hx_error *err);
/* Who the auditor's renderer was last prepared to see as. */
hx_observer hx_auditor_observer(const hx_auditor *auditor);

/* The share of its cells that pass the contrast floor. */
hx_fixed hx_floor_share(const hx_frame *frame);

/* The thing and, if it is an actor, its species. */
hx_suspect hx_suspect_of(const hx_scene *scene, size_t thing);
/* An exit or a key. */
static inline bool hx_is_needed(const hx_thing *thing)
{
    return thing->kind == HX_THING_EXIT || thing->lock != NULL;
}

hx_status hx_verdict_add(hx_verdict *verdict, const hx_fault *fault, hx_error *err);

/* Into the auditor's frame, for a fault that has one. */
hx_status hx_draw_fault(hx_auditor *auditor, const hx_scene *scene, const hx_fault *fault,
                        hx_error *err);
/* Mappers set a sector's light in steps of 16. */
enum { HX_DOOM_LIGHT_STEP = 16, HX_DOOM_LIGHT_STEPS = 16 };

static inline hx_fix hx_sector_light_fix(int32_t sector, int32_t steps)
{
    return (hx_fix){HX_FIX_SECTOR_LIGHT,
                    .level = hx_min(steps * HX_DOOM_LIGHT_STEP, HX_BRIGHTEST_DOOM_LIGHT),
                    .sector = sector};
}

/* Makes the scene that a fix gives. */
hx_status hx_mend(const hx_scene *scene, hx_suspect subject, const hx_fix *fix, hx_scene **mended,
                  hx_error *err);

/* The rules for a level as a whole. */
typedef hx_status hx_level_rule(hx_auditor *auditor, hx_level level, hx_verdict *verdict,
                                hx_error *err);
hx_level_rule hx_check_opening, hx_check_looks, hx_check_flashes, hx_check_reach, hx_check_unseen;

/* honest-darkness for a frame of the shot that was last traced, in `style`. It adds one fault at
 * most for each actor, counting those that the verdict has from `since` on. */
hx_status hx_check_honesty(hx_auditor *auditor, const hx_frame *frame, const hx_fault *where,
                           size_t since, hx_verdict *verdict, hx_error *err);

#endif
