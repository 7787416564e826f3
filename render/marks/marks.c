#include "render/marks/marks.h"

#include "render/marks/badge.h"
#include "render/marks/body.h"
#include "render/marks/doors.h"
#include "render/marks/find.h"
#include "render/marks/sprite.h"

/* Heights in pixels. */
enum { SMALLEST_SPRITE = 7, PLAN_SPRITE = 18, PLAN_LOW_SPRITE = 11 };

struct hx_marks {
    const hx_allocator *allocator;
    hx_stencil stencil;
    hx_cel cel;
    hx_sighting player;
    hx_queue queue;
    hx_badge badges[HX_MARK_CAPACITY + 1];
};

hx_marks *hx_marks_create(const hx_allocator *allocator, int32_t columns, int32_t rows)
{
    hx_marks *marks = hx_allocate(allocator, 1, sizeof *marks);
    if (marks == NULL) {
        return NULL;
    }
    marks->allocator = allocator;
    if (!hx_stencil_init(&marks->stencil, allocator, columns, 2 * rows) ||
        !hx_cel_init(&marks->cel, allocator, columns, rows)) {
        hx_marks_destroy(marks);
        return NULL;
    }
    return marks;
}

void hx_marks_destroy(hx_marks *marks)
{
    if (marks != NULL) {
        hx_release(marks->allocator, marks->stencil.memory);
        hx_cel_release(&marks->cel, marks->allocator);
        hx_release(marks->allocator, marks);
    }
}

void hx_marks_find(hx_marks *marks, const hx_stage *stage)
{
    hx_find_sightings(stage, &marks->queue, &marks->player);
}

static char ascii_glyph(const hx_sighting *seen, const hx_figure *figure)
{
    if (seen->glyph < 128) {
        return (char)seen->glyph;
    }
    if (figure->ascii != 0) {
        return figure->ascii;
    }
    if (seen->species == NULL) {
        return seen->role == HX_ROLE_LOOT ? '$' : '>';
    }
    const char initial = seen->species->name[0];
    return (char)((initial | 32) >= 'a' && (initial | 32) <= 'z' ? initial : '?');
}

static hx_site site_of(const hx_placing *placing, int32_t x, int32_t y)
{
    const hx_subspot spot = hx_placing_spot(placing, x, y);
    return (hx_site){spot.x >> HX_SUBSAMPLE_BITS, spot.y >> (HX_SUBSAMPLE_BITS + 1)};
}

/* The built-in figure or else the enlarged glyph, with the tell that the thing's role calls for. */
static hx_figure figure_of(const hx_sighting *seen, hx_part parts[HX_MOST_PARTS])
{
    const hx_figure *own = hx_figure_for(seen->state->kind, seen->species, seen->glyph);
    hx_figure figure = own != NULL ? *own : hx_figure_of_glyph(seen->glyph, parts);
    if (own == NULL && seen->role == HX_ROLE_THREAT) {
        figure.pivots[HX_TRUNK].sway = 6;
    }
    if (seen->species != NULL && seen->species->tell != NULL && figure.tell == HX_TELL_NONE) {
        figure.tell = HX_TELL_GLASS;
        figure.tell_at = (hx_knot){18, 90, 0};
    } else if (seen->species == NULL && seen->role != HX_ROLE_NEUTRAL && !seen->state->secret &&
               !seen->state->minor) {
        figure.tell = seen->role == HX_ROLE_LOOT ? HX_TELL_GLINT : HX_TELL_DRAFT;
        figure.tell_at = (hx_knot){44, 76, 0};
    }
    return figure;
}

static void lay_body(hx_marks *marks, const hx_sighting *seen, hx_badge *badge)
{
    hx_cel *cel = &marks->cel;
    const hx_canvas *canvas = cel->canvas;
    hx_part parts[HX_MOST_PARTS];
    const hx_figure figure = figure_of(seen, parts);
    hx_stance stance;
    hx_stance_take(&stance, canvas, seen, &figure, seen->opacity > 0);
    const hx_pivot *heart = &figure.pivots[HX_TRUNK];
    *badge = (hx_badge){
        .seen = seen,
        .glyph = hx_canvas_glyph(canvas, (uint16_t)seen->glyph, ascii_glyph(seen, &figure)),
        .beat = stance.beat,
        .heart = site_of(&stance.joints[HX_TRUNK][0], heart->x, heart->y),
        .tell = figure.tell,
        .tell_at = site_of(&stance.joints[HX_TAIL][0], figure.tell_at.x, figure.tell_at.y)};
    if (seen->size == 0) {
        badge->heart = (hx_site){seen->x, seen->y >> 1};
    }
    if (seen->opacity == 0) {
        return;
    }
    if (seen->species != NULL && seen->species->art != NULL) {
        badge->body = hx_body_from_art(cel, seen, stance.beat);
        return;
    }
    hx_stencil_cut(&marks->stencil, seen, &figure, &stance);
    /* Without colour, pixels cannot fade. */
    const hx_style *style = &canvas->inks.style;
    const bool spelt = style->glyphs == HX_GLYPHS_ASCII ||
                       (style->depth == HX_COLOR_NONE && seen->opacity <= HX_ONE / 2);
    badge->body = spelt ? hx_body_spell(cel, seen, &marks->stencil, badge->glyph)
                        : hx_body_paint(cel, seen, &marks->stencil);
}

void hx_marks_draw(hx_marks *marks, hx_canvas *canvas)
{
    const hx_queue *queue = &marks->queue;
    hx_frame *frame = canvas->frame;
    hx_doors_draw(canvas);
    hx_cel_begin(&marks->cel, canvas);
    hx_badge *end = marks->badges;
    if (marks->player.state != NULL) {
        (end++)->seen = &marks->player;
    }
    for (int32_t i = 0; i < queue->list.count; i++) {
        (end++)->seen = hx_queue_at(queue, i);
    }
    /* What can be seen through goes over the rest. */
    for (int pass = 0; pass < 2; pass++) {
        for (hx_badge *badge = marks->badges; badge < end; badge++) {
            if ((badge->seen->opacity < HX_ONE || badge->seen->role == HX_ROLE_EXIT) == pass) {
                lay_body(marks, badge->seen, badge);
            }
        }
    }
    hx_cel_press(&marks->cel);
    frame->mark_count = 0;
    frame->dropped_marks = queue->list.dropped;
    for (hx_badge *badge = marks->badges; badge < end; badge++) {
        hx_badge_pin(badge, &marks->cel);
        if (badge->pinned && badge->seen != &marks->player) {
            frame->marks[frame->mark_count++] =
                (hx_mark){HX_OWNER_INDEX(badge->seen->owner), badge->seen->role, badge->at.column,
                          badge->at.row, 0};
        }
    }
    for (const hx_badge *badge = marks->badges; badge < end; badge++) {
        if (badge->pinned) {
            hx_signs_draw(badge, &marks->cel);
        }
    }
}

/* A plan's things stand up to be looked at, and nothing far off is lost between pixels. */
static hx_site plot(hx_marks *marks, const hx_canvas *canvas, hx_sighting seen)
{
    hx_part parts[HX_MOST_PARTS];
    const hx_figure figure = figure_of(&seen, parts);
    if (seen.size == 0) {
        const int32_t height =
            seen.state->kind == HX_THING_LOOT || figure.side_on ? PLAN_LOW_SPRITE : PLAN_SPRITE;
        seen.size = seen.span = height * HX_ONE;
        seen.y += height / 2;
        seen.opacity = HX_ONE;
        seen.depth = 0;
    } else if (seen.size < SMALLEST_SPRITE * HX_ONE) {
        seen.size = seen.span = SMALLEST_SPRITE * HX_ONE;
    }
    return hx_sprite_draw(&marks->stencil, canvas, &seen, &figure);
}

static bool is_solid_actor(const hx_sighting *seen)
{
    return seen->state->kind == HX_THING_ACTOR && !seen->state->dying && seen->size > 0 &&
           seen->opacity == HX_ONE;
}

/* Solid actors go first, and spare the rest whatever they hide. */
void hx_marks_plot(hx_marks *marks, hx_canvas *canvas, hx_frame *frame)
{
    const hx_queue *queue = &marks->queue;
    const int32_t count = queue->list.count;
    frame->mark_count = 0;
    frame->dropped_marks = queue->list.dropped;
    for (int32_t i = 0; i < 2 * count; i++) {
        const hx_sighting *seen = hx_queue_at(queue, i < count ? i : 2 * count - 1 - i);
        const hx_site site =
            is_solid_actor(seen) == (i < count) ? plot(marks, canvas, *seen) : (hx_site){-1, -1};
        if (site.column >= 0) {
            frame->marks[frame->mark_count++] =
                (hx_mark){HX_OWNER_INDEX(seen->owner), seen->role, site.column, site.row, 0};
        }
    }
    if (marks->player.state != NULL) {
        (void)plot(marks, canvas, marks->player);
    }
}

void hx_marks_call_roll(const hx_marks *marks, const hx_stage *stage, hx_roll *roll)
{
    const hx_view *view = &stage->placement->view;
    const hx_observer camera = {stage->moment->scene, stage->lighting, view->centre.origin, false};
    roll->count = 0;
    for (int32_t i = 0; i < marks->queue.list.count; i++) {
        const hx_sighting *seen = hx_queue_at(&marks->queue, i);
        const hx_rect feet = {0, 0, view->width, view->height + (seen->span >> 16)};
        if (hx_rect_holds(feet, (hx_site){seen->x, seen->y}) &&
            (seen->size == 0 || hx_is_in_line(&camera, &seen->bulk))) {
            roll->items[roll->count].thing = HX_OWNER_INDEX(seen->owner);
            roll->items[roll->count++].role = seen->role;
        }
    }
}
