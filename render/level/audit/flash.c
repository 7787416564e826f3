/* flash: the scene's own timeline, or a path, through the meter. */
#include <stdlib.h>

#include "render/level/audit/auditor.h"
#include "render/level/audit/meter.h"

/* Frames are drawn this long before and after each tick and event. Between those the picture only
 * glides, and a timeline may last a day. */
enum { MARGIN = 2 * HX_METER_HZ, MOST_REMEDIES = 8 };

typedef struct screening {
    hx_auditor *auditor;
    const hx_scene *scene;
    hx_style style;
    hx_flash_meter meter;
    HX_ARRAY(int64_t) moments; /* in order, in frames */
    hx_verdict found;
    hx_error *err;
} screening;

static int64_t frame_at(hx_micros time)
{
    return time * HX_METER_HZ / HX_SECOND;
}

static int by_size(const void *first, const void *second)
{
    const int64_t one = *(const int64_t *)first, other = *(const int64_t *)second;
    return (one > other) - (one < other);
}

static bool list_moments(screening *work)
{
    const hx_scene *scene = work->scene;
    const hx_path *path = work->auditor->config.path;
    const int64_t path_end = path != NULL ? frame_at(hx_path_duration(path)) : -1;
    const size_t most =
        scene->changes.count + scene->things.count + (size_t)(path_end / MARGIN + 1);
    if (!HX_RESERVE(work->auditor->allocator, work->moments, most)) {
        return false;
    }
    int64_t *moments = work->moments.items;
    size_t count = 0;
    for (size_t i = 0; i < scene->changes.count; i++) {
        moments[count++] = frame_at(scene->changes.items[i].time);
    }
    for (size_t i = 0; i < scene->things.count; i++) {
        if (scene->things.items[i].kind == HX_THING_EVENT) {
            moments[count++] = frame_at(scene->things.items[i].time);
        }
    }
    for (int64_t frame = 0; frame <= path_end; frame += MARGIN) {
        moments[count++] = frame;
    }
    qsort(moments, count, sizeof *moments, by_size);
    work->moments.count = count;
    return true;
}

/* The first event of those frames or else the first light that changes in them; failing both, the
 * player. */
static hx_suspect find_culprit(const hx_scene *scene, const hx_fault *fault)
{
    int32_t culprit = -1;
    for (size_t i = 0; i < scene->things.count; i++) {
        const hx_thing *thing = &scene->things.items[i];
        const int64_t frame = frame_at(thing->time);
        if (thing->kind == HX_THING_EVENT && frame + 1 >= fault->first_frame &&
            frame <= fault->last_frame &&
            (culprit < 0 || thing->time < scene->things.items[culprit].time)) {
            culprit = (int32_t)i;
        }
    }
    for (size_t i = 0; i < scene->keyframes.count && culprit < 0; i++) {
        const hx_keyframe *change = &scene->keyframes.items[i];
        const int64_t frame = frame_at(change->time);
        if (scene->things.items[change->thing].kind == HX_THING_LIGHT &&
            frame >= fault->first_frame && frame <= fault->last_frame) {
            culprit = (int32_t)change->thing;
        }
    }
    return (hx_suspect){culprit >= 0 ? culprit : scene->player, -1};
}

/* Flashing that runs on is one fault. */
static hx_status note(screening *work, hx_flashing now, const hx_shot *shot, hx_verdict *found)
{
    const int64_t frame = shot->time.numerator;
    const int64_t began = frame - now.frames_ago;
    if (found->faults.count == 0 ||
        found->faults.items[found->faults.count - 1].last_frame < began) {
        const hx_fault fault = {.rule = HX_RULE_FLASH,
                                .cause = now.red ? HX_FLASHES_RED : HX_FLASHES,
                                .is_error = true,
                                .other = HX_NOBODY,
                                .required = HX_MOST_FLASHING,
                                .style = work->style,
                                .has_frame = true,
                                .shot = *shot,
                                .first_frame = began};
        HX_TRY(hx_verdict_add(found, &fault, work->err));
    }
    hx_fault *fault = &found->faults.items[found->faults.count - 1];
    fault->last_frame = frame;
    fault->measured = hx_max(fault->measured, now.share);
    return HX_OK;
}

static hx_status watch(screening *work, const hx_scene *scene, int64_t first, int64_t last,
                       hx_verdict *found)
{
    hx_auditor *auditor = work->auditor;
    hx_shot shot = hx_opening_shot(auditor);
    work->meter.frames = 0;
    for (int64_t frame = first > 0 ? first : 0;
         frame <= last && frame <= (int64_t)HX_MAX_SECONDS * HX_METER_HZ; frame++) {
        shot.time = (hx_time){frame, HX_METER_HZ};
        if (auditor->config.path != NULL) {
            shot.pose =
                hx_path_pose(auditor->config.path, hx_scene_pose(scene, shot.time), shot.time);
        }
        HX_TRY(hx_renderer_draw(auditor->renderer, scene, &shot, &work->style, auditor->frame,
                                work->err));
        const hx_flashing now = hx_flash_meter_add(&work->meter, auditor->frame);
        if (now.share > HX_MOST_FLASHING) {
            HX_TRY(note(work, now, &shot, found));
        }
    }
    return HX_OK;
}

static hx_status watch_timeline(screening *work)
{
    const int64_t *moments = work->moments.items;
    for (size_t i = 0, first = 0; i < work->moments.count; i++) {
        if (i + 1 == work->moments.count || moments[i + 1] - moments[i] > 2 * MARGIN) {
            HX_TRY(watch(work, work->scene, moments[first] - MARGIN, moments[i] + MARGIN,
                         &work->found));
            first = i + 1;
        }
    }
    return HX_OK;
}

static hx_status try_fix(screening *work, hx_fault *fault, hx_fix fix)
{
    hx_scene *mended = NULL;
    hx_verdict found = {.allocator = work->auditor->allocator};
    HX_TRY(hx_mend(work->scene, HX_NOBODY, &fix, &mended, work->err));
    work->style.no_flicker = fault->style.no_flicker || fix.kind == HX_FIX_NO_FLICKER;
    const hx_status status =
        watch(work, mended, fault->first_frame - HX_METER_HZ, fault->last_frame, &found);
    fault->fix = found.faults.count == 0 ? fix : fault->fix;
    hx_verdict_release(&found);
    hx_scene_destroy(mended);
    return status;
}

static hx_status screen(screening *work)
{
    const hx_auditor *auditor = work->auditor;
    /* Palettes recolour only marks, and what flashes in one depth all but always does in the next.
     */
    for (size_t i = 0; i < auditor->style_count && work->found.faults.count == 0; i++) {
        if (i == 0 || auditor->styles[i].depth != auditor->styles[i - 1].depth) {
            work->style = auditor->styles[i];
            HX_TRY(watch_timeline(work));
        }
    }
    for (size_t i = 0; i < work->found.faults.count; i++) {
        hx_fault *fault = &work->found.faults.items[i];
        fault->subject = find_culprit(work->scene, fault);
        const int32_t thing = fault->subject.thing;
        if (i < MOST_REMEDIES && thing >= 0 &&
            work->scene->things.items[thing].kind == HX_THING_EVENT) {
            HX_TRY(try_fix(work, fault, (hx_fix){.kind = HX_FIX_SPACE_EVENTS}));
        }
        if (i < MOST_REMEDIES && fault->fix.kind == HX_FIX_NONE) {
            HX_TRY(try_fix(work, fault, (hx_fix){.kind = HX_FIX_NO_FLICKER}));
        }
    }
    return HX_OK;
}

hx_status hx_check_flashes(hx_auditor *auditor, hx_level level, hx_verdict *verdict, hx_error *err)
{
    screening work = {.auditor = auditor,
                      .scene = level.scene,
                      .found.allocator = auditor->allocator,
                      .err = err};
    const bool ready =
        list_moments(&work) && (work.moments.count == 0 ||
                                hx_flash_meter_init(&work.meter, auditor->allocator,
                                                    auditor->frame->columns, auditor->frame->rows));
    hx_status status = ready ? screen(&work) : hx_fail_memory(err);
    if (status == HX_OK) {
        status = hx_verdict_join(verdict, &work.found, err);
    }
    hx_verdict_release(&work.found);
    hx_flash_meter_release(&work.meter, auditor->allocator);
    hx_release(auditor->allocator, work.moments.items);
    return status;
}
