#include "render/marks/marks.h"

#include "render/marks/tint.h"

struct hx_marks {
    const hx_allocator *allocator;
    hx_sightings found;
};

hx_marks *hx_marks_create(const hx_allocator *allocator, int32_t columns, int32_t rows)
{
    (void)columns, (void)rows;
    hx_marks *marks = hx_allocate(allocator, 1, sizeof *marks);
    if (marks != NULL) {
        marks->allocator = allocator;
    }
    return marks;
}

void hx_marks_destroy(hx_marks *marks)
{
    if (marks != NULL) {
        hx_release(marks->allocator, marks);
    }
}

void hx_marks_find(hx_marks *marks, const hx_stage *stage)
{
    hx_sightings_find(&marks->found, stage);
}

static void draw(hx_canvas *canvas, const hx_sighting *seen)
{
    const int32_t row = hx_min((seen->y - (seen->size >> 17)) >> 1, canvas->frame->rows - 1);
    if (!hx_canvas_shows(canvas, seen->x, row, seen->depth)) {
        return;
    }
    const uint16_t glyph =
        hx_canvas_glyph(canvas, (uint16_t)seen->glyph, seen->glyph < 128 ? (char)seen->glyph : '?');
    hx_canvas_put(canvas, seen->x, row, seen->depth - 1,
                  hx_mark_cell(canvas, seen, glyph, hx_mark_color(&canvas->inks.style, seen)),
                  seen->owner);
    hx_frame *frame = canvas->frame;
    if (seen->state->kind != HX_THING_PLAYER) {
        frame->marks[frame->mark_count++] =
            (hx_mark){HX_OWNER_INDEX(seen->owner), seen->role, seen->x, row, 0};
    }
}

void hx_marks_draw(hx_marks *marks, hx_canvas *canvas)
{
    const hx_sightings *found = &marks->found;
    canvas->frame->mark_count = 0;
    canvas->frame->dropped_marks = found->dropped;
    for (int32_t i = 0; i < found->count; i++) {
        draw(canvas, hx_sightings_at(found, i));
    }
    if (found->player.state != NULL) {
        draw(canvas, &found->player);
    }
}
