#include "render/post/post.h"

#include "render/post/crosshair.h"
#include "render/post/cues.h"
#include "render/post/flashes.h"
#include "render/post/held.h"
#include "render/post/text.h"
#include "render/post/title.h"

static void draw_pause_border(hx_canvas *canvas)
{
    const hx_frame *frame = canvas->frame;
    const hx_type type = {0xB8C8E8, HX_SCREEN_PAPER, true};
    const hx_cell bar =
        hx_ink_cell(&canvas->inks, hx_canvas_glyph(canvas, u'‖', '|'), type.fg, type.bg, true);
    for (int32_t column = 0; column < frame->columns; column++) {
        hx_screen_cover(canvas, column, 0, bar);
        hx_screen_cover(canvas, column, frame->rows - 1, bar);
    }
    for (int32_t row = 0; row < frame->rows; row++) {
        hx_screen_cover(canvas, 0, row, bar);
        hx_screen_cover(canvas, frame->columns - 1, row, bar);
    }
    if (hx_screen_has_room_for_text(canvas)) {
        hx_text word = {0};
        hx_text_add(&word, canvas, " paused ");
        (void)hx_text_draw(&word, canvas, (frame->columns - word.length) / 2, 0, type);
    }
}

static void forget_covered_marks(hx_frame *frame)
{
    size_t kept = 0;
    for (size_t i = 0; i < frame->mark_count; i++) {
        const hx_mark mark = frame->marks[i];
        if (frame->owners[mark.row * frame->columns + mark.column] ==
            HX_OWNER(HX_OWNER_THING, mark.thing)) {
            frame->marks[kept++] = mark;
        }
    }
    frame->mark_count = kept;
}

void hx_post_draw(hx_canvas *canvas)
{
    const hx_moment *moment = canvas->stage->moment;
    hx_cues now = hx_cues_of(moment);
    const hx_thing *title = now.events[HX_EVENT_TITLE];
    const hx_micros since_wand = hx_event_age(now.events[HX_EVENT_WAND_FLASH], moment);
    if (now.ribbon.held != NULL) {
        hx_held_draw(canvas, now.ribbon.held);
    }
    hx_wand_glimmer_draw(canvas, since_wand);
    hx_damage_draw(canvas, hx_event_age(now.events[HX_EVENT_DAMAGE], moment));
    hx_crosshair_draw(canvas, now.ribbon.count > 0);
    hx_ribbon_draw(&now.ribbon, canvas);
    hx_whiteout_draw(canvas, since_wand);
    if (hx_event_age(title, moment) < HX_TITLE_MICROS) {
        hx_title_draw(canvas, hx_event_age(title, moment), title->name);
    }
    if (moment->paused) {
        draw_pause_border(canvas);
    }
    canvas->frame->dropped_overlays += now.ribbon.dropped;
    forget_covered_marks(canvas->frame);
}
