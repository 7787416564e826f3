/* A fault's frame, with a ring round its subject. */
#include <uchar.h>

#include "render/level/audit/glance.h"
#include "render/level/audit/specimen.h"

enum { RING_COLOR = 0xE8F4FF, WIDEST_RING = 40 };

/* Half blocks, since a thin line is lost once a page scales the picture down. */
static void put(hx_frame *frame, int32_t column, int32_t row, uint16_t glyph)
{
    if (hx_rect_holds(hx_frame_rect(frame), (hx_site){column, row})) {
        frame->cells[row * frame->columns + column] = (hx_cell){RING_COLOR, 0, glyph, 0};
    }
}

/* It keeps clear of the cells by which the subject was judged. */
static void draw_ring(const hx_auditor *auditor, size_t thing)
{
    const hx_stage *stage = &auditor->renderer->stage;
    const hx_scene *scene = stage->moment->scene;
    const hx_presence now = hx_scene_presence(scene, thing, stage->moment->now);
    if (now.state == NULL || now.state->kind < HX_THING_ACTOR || now.state->kind > HX_THING_EXIT) {
        return;
    }
    const hx_bulk bulk = hx_bulk_of(scene, now.state, hx_scene_in_voxels(scene, now.at));
    hx_view view = stage->placement->view;
    hx_projection spot;
    view.far = INT32_MAX;
    if (!hx_view_project(&view, bulk.middle, &spot)) {
        return;
    }
    const int32_t size = hx_clamp_wide((int64_t)bulk.length * spot.scale >> 32, 0, WIDEST_RING);
    const int32_t column = spot.x >> 16, row = spot.y >> 17;
    const int32_t wide = 6 + size * 2 / 3, high = 3 + size / 4;
    if (!hx_rect_holds((hx_rect){-size / 3, -high, view.width + size / 3, view.height / 2 + high},
                       (hx_site){column, row})) {
        return;
    }
    for (int32_t across = 1 - wide; across < wide; across++) {
        put(auditor->frame, column + across, row - high, u'▄');
        put(auditor->frame, column + across, row + high, u'▀');
    }
    for (int32_t down = 1 - high; down < high; down++) {
        put(auditor->frame, column - wide, row + down, u'█');
        put(auditor->frame, column + wide, row + down, u'█');
    }
}

hx_status hx_draw_fault(hx_auditor *auditor, const hx_scene *scene, const hx_fault *fault,
                        hx_error *err)
{
    hx_scene *opened = NULL;
    HX_TRY(hx_scene_open_door(scene, fault->entrance != NULL ? fault->entrance->door : -1, &opened,
                              err));
    const hx_status status = hx_renderer_draw(auditor->renderer, opened, &fault->shot,
                                              &fault->style, auditor->frame, err);
    hx_scene_destroy(opened);
    return status;
}

static hx_status draw(hx_auditor *auditor, const hx_scene *scene, const hx_fault *fault,
                      hx_error *err)
{
    if (!fault->has_frame) {
        HX_TRY(hx_specimens_trace(auditor, scene, fault->subject, fault->other, fault->light_level,
                                  err));
        (void)hx_specimen_in(auditor, &fault->style);
        return HX_OK;
    }
    HX_TRY(hx_draw_fault(auditor, scene, fault, err));
    if (fault->subject.thing >= 0) {
        draw_ring(auditor, (size_t)fault->subject.thing);
    }
    /* The ring's colours are in no palette. */
    auditor->frame->depth = HX_COLOR_TRUE;
    for (int32_t i = 0; i < auditor->frame->columns * auditor->frame->rows; i++) {
        hx_cell *cell = &auditor->frame->cells[i];
        *cell = (hx_cell){HX_CELL_RGB(cell->fg), HX_CELL_RGB(cell->bg), cell->glyph, cell->bold};
    }
    return HX_OK;
}

/* A subject that has been moved may be in another glance. */
static hx_status draw_mended(hx_auditor *auditor, const hx_scene *scene, const hx_fault *fault,
                             hx_error *err)
{
    hx_fault shown = *fault;
    shown.style.no_flicker |= fault->fix.kind == HX_FIX_NO_FLICKER;
    if (fault->entrance != NULL) {
        const uint32_t thing = (uint32_t)fault->subject.thing;
        hx_reading reading;
        HX_TRY(hx_glance(
            auditor,
            &(hx_glances){scene, fault->entrance, &thing, 1, &reading, .time = fault->since}, err));
        shown.shot = reading.shot;
    }
    return draw(auditor, scene, &shown, err);
}

hx_status hx_audit_picture(hx_auditor *auditor, const hx_scene *scene, const hx_fault *fault,
                           bool mended, const hx_frame **frame, hx_error *err)
{
    *frame = fault->has_frame ? auditor->frame : auditor->small_frame;
    if (!mended) {
        return draw(auditor, scene, fault, err);
    }
    hx_scene *changed = NULL;
    HX_TRY(hx_mend(scene, fault->fix.of_other ? fault->other : fault->subject, &fault->fix,
                   &changed, err));
    const hx_status status = draw_mended(auditor, changed, fault, err);
    hx_scene_destroy(changed);
    return status;
}
