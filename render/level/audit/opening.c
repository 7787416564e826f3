/* The opening view: the contrast floor, and honest darkness. */
#include "render/color/srgb.h"
#include "render/level/audit/auditor.h"

#define LEAST_SHARE HX_FIXED(0.35)

/* Rounded up, as LEAST_SHARE is. Of no cells, none fails. */
static hx_fixed share_among(const hx_frame *frame, int64_t cells)
{
    const int64_t passing = (int64_t)hx_frame_measure(frame).floor_cells;
    return cells > 0 ? (hx_fixed)((passing * HX_ONE + cells - 1) / cells) : HX_ONE;
}

hx_fixed hx_floor_share(const hx_frame *frame)
{
    return share_among(frame, (int64_t)frame->columns * frame->rows);
}

/* A bright sky is drawn in flat colours, which miss the floor though they are no darkness. */
static int32_t count_bright_sky(const hx_renderer *renderer, const hx_frame *frame)
{
    const hx_samples *samples = &renderer->samples;
    if (renderer->raster != NULL || !renderer->atmosphere.daylight ||
        hx_luminance(renderer->atmosphere.zenith) * 10 < HX_WHITE_LUMINANCE) {
        return 0;
    }
    int32_t count = 0;
    for (int32_t row = 0; row < frame->rows; row++) {
        const int32_t *upper = &samples->opaque.material[2 * row * samples->stride];
        for (int32_t column = 0; column < frame->columns; column++) {
            const hx_frame cell = {
                .columns = 1, .rows = 1, .cells = &frame->cells[row * frame->columns + column]};
            count += upper[column] == HX_AIR && upper[column + samples->stride] == HX_AIR &&
                     hx_frame_measure(&cell).floor_cells == 0;
        }
    }
    return count;
}

/* Gives the worst style in the fault. `verdict` may be NULL. */
static hx_status measure(hx_auditor *auditor, const hx_scene *scene, hx_fault *fault,
                         hx_verdict *verdict, hx_error *err)
{
    const hx_frame *frame = auditor->frame;
    const size_t since = verdict != NULL ? verdict->faults.count : 0;
    HX_TRY(hx_auditor_trace(auditor, scene, &fault->shot, err));
    fault->measured = INT32_MAX;
    fault->failing_styles = 0;
    for (size_t i = 0; i < auditor->style_count; i++) {
        const hx_fault where = {.style = auditor->styles[i], .shot = fault->shot};
        hx_renderer_present(auditor->renderer, &where.style, auditor->frame);
        const hx_fixed share = share_among(frame, frame->columns * frame->rows -
                                                      count_bright_sky(auditor->renderer, frame));
        fault->failing_styles += share < LEAST_SHARE;
        if (share < fault->measured) {
            fault->measured = share;
            fault->style = where.style;
        }
        if (verdict != NULL) {
            HX_TRY(hx_check_honesty(auditor, frame, &where, since, verdict, err));
        }
    }
    return HX_OK;
}

/* In a Doom map, the least light for any sector. */
static hx_status find_ambient(hx_auditor *auditor, const hx_scene *scene, hx_fault *fault,
                              hx_error *err)
{
    const bool is_doom = hx_plays_like_doom(scene);
    int32_t failing = is_doom ? 0 : hx_max(scene->settings.ambient, 0);
    int32_t passing = (is_doom ? HX_DOOM_LIGHT_STEPS : HX_MAX_LIGHT_LEVEL) + 1;
    while (passing - failing > 1) {
        const int32_t middle = (failing + passing) / 2;
        const hx_fix fix = is_doom ? hx_sector_light_fix(HX_NO_SECTOR, middle)
                                   : (hx_fix){HX_FIX_AMBIENT, .level = middle};
        hx_fault tried = *fault;
        hx_scene *mended = NULL;
        HX_TRY(hx_mend(scene, HX_NOBODY, &fix, &mended, err));
        const hx_status status = measure(auditor, mended, &tried, NULL, err);
        hx_scene_destroy(mended);
        HX_TRY(status);
        if (tried.failing_styles == 0) {
            fault->fix = fix;
        }
        *(tried.failing_styles == 0 ? &passing : &failing) = middle;
    }
    return HX_OK;
}

hx_status hx_check_opening(hx_auditor *auditor, hx_level level, hx_verdict *verdict, hx_error *err)
{
    hx_fault fault = {.rule = HX_RULE_CONTRAST_FLOOR,
                      .cause = HX_TOO_DARK,
                      .is_error = true,
                      .subject = {level.scene->player, -1},
                      .other = HX_NOBODY,
                      .required = LEAST_SHARE,
                      .has_frame = true,
                      .shot = hx_opening_shot(auditor)};
    HX_TRY(measure(auditor, level.scene, &fault, verdict, err));
    verdict->floor_share = fault.measured;
    /* A model that is shown whole is mostly backdrop, and no player has that view. */
    if (fault.failing_styles == 0 || auditor->renderer->placement.framed) {
        return HX_OK;
    }
    HX_TRY(find_ambient(auditor, level.scene, &fault, err));
    return hx_verdict_add(verdict, &fault, err);
}
