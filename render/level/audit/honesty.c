/* honest-darkness: a frame against the game's word on who is visible. */
#include "render/level/audit/auditor.h"

#define LEAST_CONTRAST (2 * HX_ONE)

static bool owns_a_cell(const hx_frame *frame, uint32_t thing)
{
    for (int32_t i = 0; i < frame->columns * frame->rows; i++) {
        if (frame->owners[i] == HX_OWNER(HX_OWNER_THING, thing)) {
            return true;
        }
    }
    return hx_frame_mark(frame, thing) != NULL;
}

/* Whether its heart is in the picture, before the world, and under no other thing or caption. */
static bool has_clear_cell(const hx_stage *stage, const hx_frame *frame, const hx_presence *actor)
{
    const hx_scene *scene = stage->moment->scene;
    const hx_bulk bulk = hx_bulk_of(scene, actor->state, hx_scene_in_voxels(scene, actor->at));
    hx_projection spot;
    if (!hx_view_project(&stage->placement->view, hx_bulk_heart(scene, &bulk), &spot)) {
        return false;
    }
    const hx_site site = {spot.x >> 16, spot.y >> 17};
    if (!hx_rect_holds((hx_rect){1, 1, frame->columns - 1, frame->rows - 1}, site)) {
        return false;
    }
    const int32_t sample = (spot.y >> 16) * stage->samples->stride + site.column;
    const hx_owner owner = frame->owners[site.row * frame->columns + site.column];
    const bool is_open_air = stage->samples->opaque.material[sample] == HX_AIR;
    return spot.depth <= stage->samples->opaque.depth[sample] &&
           (HX_OWNER_KIND(owner) == HX_OWNER_MATERIAL ||
            (HX_OWNER_KIND(owner) == HX_OWNER_BACKDROP && is_open_air));
}

/* A whiteout or a title card covers everything for a moment, as the game asked. */
static bool has_event(const hx_moment *moment)
{
    for (size_t i = 0; i < moment->cues.count; i++) {
        const hx_thing *cue = moment->things.items[moment->cues.items[i]].state;
        if (cue->kind == HX_THING_EVENT && cue->time <= moment->now) {
            return true;
        }
    }
    return false;
}

static bool is_belied(const hx_stage *stage, const hx_frame *frame, const hx_presence *actor,
                      hx_fault *fault)
{
    if (actor->state->visibility == HX_HIDDEN) {
        fault->cause = HX_HIDDEN_BUT_DRAWN;
        return owns_a_cell(frame, actor->thing);
    }
    const hx_mark *mark = hx_frame_mark(frame, actor->thing);
    fault->cause = HX_VISIBLE_BUT_NOT;
    fault->measured = mark != NULL ? mark->contrast : 0;
    fault->required = LEAST_CONTRAST;
    return fault->measured < LEAST_CONTRAST &&
           (mark != NULL || has_clear_cell(stage, frame, actor)) && !has_event(stage->moment);
}

static bool is_known(const hx_verdict *verdict, size_t since, uint32_t thing)
{
    for (size_t i = since; i < verdict->faults.count; i++) {
        const hx_fault *fault = &verdict->faults.items[i];
        if (fault->rule == HX_RULE_HONEST_DARKNESS && fault->subject.thing == (int32_t)thing) {
            return true;
        }
    }
    return false;
}

hx_status hx_check_honesty(hx_auditor *auditor, const hx_frame *frame, const hx_fault *where,
                           size_t since, hx_verdict *verdict, hx_error *err)
{
    const hx_stage *stage = &auditor->renderer->stage;
    const hx_moment *moment = stage->moment;
    for (size_t i = 0; i < moment->near.count; i++) {
        const hx_presence *actor = &moment->things.items[moment->near.items[i]];
        if (actor->state->kind != HX_THING_ACTOR || actor->state->visibility == HX_VISIBLE_IF_LIT) {
            continue;
        }
        hx_fault fault = {.rule = HX_RULE_HONEST_DARKNESS,
                          .is_error = true,
                          .subject = hx_suspect_of(moment->scene, actor->thing),
                          .other = HX_NOBODY,
                          .style = where->style,
                          .has_frame = true,
                          .shot = where->shot,
                          .entrance = where->entrance};
        if (is_belied(stage, frame, actor, &fault) && !is_known(verdict, since, actor->thing)) {
            HX_TRY(hx_verdict_add(verdict, &fault, err));
        }
    }
    return HX_OK;
}

hx_status hx_audit_frame(hx_auditor *auditor, const hx_scene *scene, const hx_shot *shot,
                         const hx_frame *frame, hx_verdict *verdict, hx_error *err)
{
    if (frame->columns != auditor->frame->columns || frame->rows != auditor->frame->rows) {
        return hx_fail(err, HX_ERROR_USAGE, "the frame is not the size that the audit was set to");
    }
    HX_TRY(hx_auditor_trace(auditor, scene, shot, err));
    hx_fault where = {.style = auditor->config.style, .shot = *shot};
    where.style.depth = frame->depth;
    return hx_check_honesty(auditor, frame, &where, verdict->faults.count, verdict, err);
}
