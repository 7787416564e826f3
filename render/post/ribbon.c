#include "render/post/ribbon.h"

#define GLOW 0x4A3410U

enum {
    PADDING = 2,       /* cells each side of a hint; an active one's glow fades out over them */
    SHORTEST_CUT = 14, /* a hint is dropped rather than have any cut shorter than this */
    HELD_SHARE = 4,    /* what is held takes at most a quarter of the row */
};

static int32_t least_wanted(const hx_ribbon *ribbon)
{
    for (int32_t i = ribbon->count - 1; i >= 0; i--) {
        if (!ribbon->hints[i]->active) {
            return i;
        }
    }
    return ribbon->count - 1;
}

static void drop(hx_ribbon *ribbon, int32_t index)
{
    ribbon->dropped++;
    ribbon->count--;
    for (; index < ribbon->count; index++) {
        ribbon->hints[index] = ribbon->hints[index + 1];
    }
}

void hx_ribbon_add(hx_ribbon *ribbon, const hx_thing *hint)
{
    if (ribbon->count == HX_RIBBON_CAPACITY) {
        const int32_t last = least_wanted(ribbon);
        if (!hint->active || ribbon->hints[last]->active) {
            ribbon->dropped++;
            return;
        }
        drop(ribbon, last);
    }
    ribbon->hints[ribbon->count++] = hint;
}

hx_label hx_label_of(const hx_canvas *canvas, const hx_thing *hint)
{
    hx_label made = {0};
    if (hint->key != NULL && hint->key[0] != '\0') {
        hx_text_add(&made.text, canvas, "[");
        hx_text_add(&made.text, canvas, hint->key);
        hx_text_add(&made.text, canvas, "]");
        made.key_length = made.text.length;
        hx_text_add(&made.text, canvas, " ");
    }
    hx_text_add(&made.text, canvas, hint->name != NULL ? hint->name : "");
    return made;
}

static int32_t width_when_cut(const hx_label *labels, int32_t count, int32_t cut)
{
    int32_t width = 0;
    for (int32_t i = 0; i < count; i++) {
        width += hx_min(labels[i].text.length, cut) + 2 * PADDING;
    }
    return width;
}

/* Fills `labels`, drops hints until the rest can fit, and gives the length to cut them to. */
static int32_t fit(hx_ribbon *ribbon, const hx_canvas *canvas, hx_label *labels, int32_t room)
{
    for (int32_t i = 0; i < ribbon->count; i++) {
        labels[i] = hx_label_of(canvas, ribbon->hints[i]);
    }
    while (ribbon->count > 1 && width_when_cut(labels, ribbon->count, SHORTEST_CUT) > room) {
        const int32_t index = least_wanted(ribbon);
        drop(ribbon, index);
        for (int32_t i = index; i < ribbon->count; i++) {
            labels[i] = labels[i + 1];
        }
    }
    int32_t cut = HX_TEXT_CAPACITY;
    if (width_when_cut(labels, ribbon->count, cut) > room) {
        for (cut = 1; width_when_cut(labels, ribbon->count, cut + 1) <= room;) {
            cut++;
        }
    }
    return cut;
}

static void fill(hx_canvas *canvas, int32_t from, int32_t to, int32_t row, hx_rgb color)
{
    const hx_cell blank = hx_ink_cell(&canvas->inks, ' ', color, color, false);
    for (int32_t column = from; column < to; column++) {
        hx_screen_cover(canvas, column, row, blank);
    }
}

/* `column` is that of its first letter. */
static void draw_hint(hx_canvas *canvas, hx_label *hint, bool active, int32_t column, int32_t row)
{
    const hx_style *style = &canvas->inks.style;
    const bool stark = style->palette == HX_PALETTE_HIGH_CONTRAST;
    const hx_rgb paper = active && style->depth != HX_COLOR_16 ? GLOW : HX_SCREEN_PAPER;
    const hx_type words = {active ? 0xFFF4D8 : stark ? 0xB8BCC8 : 0x8C92A0, paper, active};
    const hx_type key =
        active ? (hx_type){0x000000, 0xFFD030, true} : (hx_type){0xC0C6D4, paper, false};
    for (int32_t spill = PADDING; spill > 0 && active; spill--) {
        fill(canvas, column - spill, column + hint->text.length + spill, row,
             hx_rgb_lerp(paper, HX_SCREEN_PAPER, (2 * spill - 1) * HX_ONE / (2 * PADDING + 1)));
    }
    (void)hx_text_draw(&hint->text, canvas, column, row, words);
    hint->text.length = hx_min(hint->text.length, hint->key_length);
    (void)hx_text_draw(&hint->text, canvas, column, row, key);
}

/* Gives the column after it. */
static int32_t draw_held(hx_canvas *canvas, const hx_thing *held, int32_t column, int32_t row)
{
    hx_text text = {0};
    hx_text_add_glyph(&text, canvas, held->glyph);
    hx_text_add(&text, canvas, " ");
    hx_text_add(&text, canvas, held->name != NULL ? held->name : "");
    hx_text_clip(&text, canvas, canvas->frame->columns / HELD_SHARE);
    const int32_t end =
        hx_text_draw(&text, canvas, column, row, (hx_type){0xC0C6D4, HX_SCREEN_PAPER, false});
    text.length = 1;
    const hx_type own = {hx_rgb_lerp(held->color, 0xFFFFFF, HX_ONE / 2), HX_SCREEN_PAPER, true};
    (void)hx_text_draw(&text, canvas, column, row, own);
    return end;
}

/* A billboard that the ribbon cuts short keeps its plain glyph, just above the ribbon. */
static void lift_marks(hx_frame *frame, int32_t ribbon_row)
{
    for (hx_mark *mark = frame->marks; mark < frame->marks + frame->mark_count; mark++) {
        const int32_t above = (ribbon_row - 1) * frame->columns + mark->column;
        if (mark->row >= ribbon_row &&
            frame->owners[above] == HX_OWNER(HX_OWNER_THING, mark->thing)) {
            frame->cells[above] = frame->cells[mark->row * frame->columns + mark->column];
            mark->row = ribbon_row - 1;
        }
    }
}

void hx_ribbon_draw(hx_ribbon *ribbon, hx_canvas *canvas)
{
    if (!hx_screen_has_room_for_text(canvas)) {
        ribbon->dropped += (size_t)ribbon->count;
        return;
    }
    if (ribbon->count == 0 && ribbon->held == NULL) {
        return;
    }
    const int32_t margin = hx_screen_margin(canvas);
    const int32_t row = canvas->frame->rows - 1 - margin;
    const int32_t right = canvas->frame->columns - margin;
    lift_marks(canvas->frame, row);
    fill(canvas, margin, right, row, HX_SCREEN_PAPER);
    const int32_t left =
        ribbon->held != NULL ? draw_held(canvas, ribbon->held, margin + 1, row) : margin;

    hx_label labels[HX_RIBBON_CAPACITY];
    const int32_t cut = fit(ribbon, canvas, labels, right - left);
    const int32_t width = width_when_cut(labels, ribbon->count, cut);
    int32_t column = hx_max((canvas->frame->columns - width) / 2, left);
    for (int32_t i = 0; i < ribbon->count; i++) {
        hx_text_clip(&labels[i].text, canvas, cut);
        const int32_t length = labels[i].text.length;
        draw_hint(canvas, &labels[i], ribbon->hints[i]->active, column + PADDING, row);
        column += length + 2 * PADDING;
    }
}
