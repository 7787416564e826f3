/* Putting a difference into words. */
#include "render/level/compare/cells.h"

#include "render/base/error.h"
#include "render/base/fixed.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { NAMED_OWNERS = 3 };

HX_PRINTF(2) static void append(char text[HX_NOTE_BYTES], const char *format, ...)
{
    const size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text + used, HX_NOTE_BYTES - used, format, arguments);
    va_end(arguments);
}

/* The last place is kept for the note on whose cells changed. */
HX_PRINTF(3) static void note(hx_explanation *out, const char *id, const char *format, ...)
{
    if (out->note_count >= HX_MOST_NOTES - 2) {
        out->note_count = HX_MOST_NOTES - 1;
        (void)snprintf(out->notes[HX_MOST_NOTES - 2], HX_NOTE_BYTES, "and more");
        return;
    }
    char *text = out->notes[out->note_count];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, HX_NOTE_BYTES, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < out->note_count; i++) {
        if (strcmp(out->notes[i], text) == 0) {
            return;
        }
    }
    out->note_count++;
    out->subject = out->subject == NULL && id[0] != '\0' ? id : out->subject;
}

static void append_span(char *text, const char *unit, int32_t from, int32_t to)
{
    append(text, to - from == 1 ? "%s %d" : "%ss %d-%d", unit, from, to - 1);
}

static void summarise(const hx_frame *before, const hx_frame *after, int32_t threshold, char *text)
{
    const hx_cell_changes changes = hx_compare_frames(before, after, threshold);
    const bool has_pixels = after->bitmap.pixels != NULL;
    append(text, "%zu of %zu %s differ%s", changes.different, changes.cells,
           has_pixels ? "pixels" : "cells", changes.different == 1 ? "s" : "");
    if (changes.different > 0) {
        append_span(text, " in column", changes.left, changes.right);
        append_span(text, ", row", changes.top, changes.bottom);
    }
    if (changes.different > 0 && !has_pixels) {
        append(text, " (%zu in glyph, %zu in colour alone", changes.glyphs, changes.colors);
        if (changes.colors > 0) {
            append(text, ", by up to %d of 255", changes.largest_step);
        }
        append(text, ")");
    }
    if (changes.tolerated > 0) {
        append(text, "; %zu more within the threshold", changes.tolerated);
    }
}

static const hx_named_mark *find_mark(const hx_still *still, const char *id)
{
    for (size_t i = 0; i < still->mark_count; i++) {
        if (strcmp(still->marks[i].id, id) == 0) {
            return &still->marks[i];
        }
    }
    return NULL;
}

static void note_drawn(hx_explanation *out, const char *id, bool is_new)
{
    note(out, id, "%.120s %s", id, is_new ? "now drawn" : "no longer drawn");
}

static void note_lone_marks(hx_explanation *out, const hx_still *one, const hx_still *other,
                            bool is_new)
{
    for (size_t i = 0; i < one->mark_count; i++) {
        if (find_mark(other, one->marks[i].id) == NULL) {
            note_drawn(out, one->marks[i].id, is_new);
        }
    }
}

/* To one decimal, unless that would hide the change. */
static void note_contrast(hx_explanation *out, const char *id, int32_t old, int32_t new)
{
    const int32_t step = old / 10 != new / 10 ? 10 : 1;
    const int places = step == 10 ? 1 : 2;
    note(out, id, "%.120s %s from %d.%0*d:1 to %d.%0*d:1", id, new < old ? "fell" : "rose",
         old / 100, places, old % 100 / step, new / 100, places, new % 100 / step);
}

static void note_altered_marks(hx_explanation *out, const hx_still *before, const hx_still *after)
{
    for (size_t i = 0; i < after->mark_count; i++) {
        const hx_named_mark *new = &after->marks[i], *old = find_mark(before, new->id);
        if (old != NULL && (old->column != new->column || old->row != new->row)) {
            note(out, new->id, "%.120s moved from column %d, row %d to column %d, row %d", new->id,
                 old->column, old->row, new->column, new->row);
        }
        if (old != NULL && old->contrast_percent != new->contrast_percent) {
            note_contrast(out, new->id, old->contrast_percent, new->contrast_percent);
        }
    }
}

static const hx_entry *find_entry(const hx_inventory *inventory, const hx_entry *like)
{
    for (size_t i = 0; i < inventory->count; i++) {
        const hx_entry *entry = &inventory->entries[i];
        if (strcmp(entry->kind, like->kind) == 0 && strcmp(entry->id, like->id) == 0) {
            return entry;
        }
    }
    return NULL;
}

static void note_traits(hx_explanation *out, const hx_inventory *before, const hx_inventory *after)
{
    for (const hx_entry *new = after->entries; new < after->entries + after->count; new ++) {
        const hx_entry *old = find_entry(before, new);
        for (size_t i = 0; old != NULL && i < old->trait_count && i < new->trait_count; i++) {
            const hx_trait *was = &old->traits[i], *now = &new->traits[i];
            if (strcmp(was->name, now->name) == 0 && strcmp(was->value, now->value) != 0) {
                note(out, new->id, "%s%s%.120s: %s was %s, now %s", new->kind,
                     new->id[0] != '\0' ? " " : "", new->id, now->name, was->value, now->value);
            }
        }
    }
}

static void note_lone_entries(hx_explanation *out, const hx_inventory *one,
                              const hx_inventory *other, bool is_new, bool lights)
{
    if (lights ? !other->lists_all_lights : !other->lists_all_shown) {
        return;
    }
    for (const hx_entry *entry = one->entries; entry < one->entries + one->count; entry++) {
        const bool is_light = strcmp(entry->kind, hx_thing_kind_names[HX_THING_LIGHT]) == 0;
        if (is_light != lights || entry->id[0] == '\0' || find_entry(other, entry) != NULL) {
            continue;
        }
        if (is_light) {
            note(out, entry->id, "light %.120s is %s", entry->id, is_new ? "new" : "gone");
        } else {
            note_drawn(out, entry->id, is_new);
        }
    }
}

static void note_voxels(hx_explanation *out, int64_t old, int64_t new)
{
    const int64_t change = new > old ? new - old : old - new;
    if (change > 0) {
        note(out, "", "the world has %s %" PRId64 " solid voxel%s", new > old ? "gained" : "lost",
             change, change == 1 ? "" : "s");
    }
}

/* How many of the changed cells had one owner, and now have another or the same. */
typedef struct handover {
    const char *from, *to;
    size_t cells;
} handover;

static const char *owner_name(const hx_inventory *inventory, size_t place)
{
    return place == HX_ENTRY_BACKDROP ? "the backdrop"
           : place < inventory->count ? inventory->entries[place].id
                                      : "something else";
}

/* Keeps the largest, in falling order. `ranks` has a spare place at its end. */
static void rank(handover ranks[NAMED_OWNERS + 1], handover next)
{
    size_t place = NAMED_OWNERS;
    for (; place > 0 && ranks[place - 1].cells < next.cells; place--) {
        ranks[place] = ranks[place - 1];
    }
    ranks[place] = next;
}

/* Cells that changed hands say the most. The rest changed only in light, texture or colour. */
static void note_owners(hx_explanation *out, hx_side before, hx_side after, int32_t threshold)
{
    enum { PLACES = HX_ENTRY_UNLISTED + 1 };
    uint32_t cells[PLACES][PLACES] = {{0}};
    const hx_frame *frame = after.still->frame;
    for (int32_t cell = 0; cell < frame->columns * frame->rows; cell++) {
        cells[before.still->entries[cell]][after.still->entries[cell]] +=
            hx_cell_change_at(before.still->frame, frame, cell % frame->columns,
                              cell / frame->columns, threshold) >= HX_CELL_RECOLORED;
    }
    handover passed[NAMED_OWNERS + 1] = {0}, kept[NAMED_OWNERS + 1] = {0};
    for (size_t from = 0; from < PLACES; from++) {
        for (size_t to = 0; to < PLACES; to++) {
            const handover next = {owner_name(before.inventory, from),
                                   owner_name(after.inventory, to), cells[from][to]};
            if (next.cells > 0) {
                rank(strcmp(next.from, next.to) == 0 ? kept : passed, next);
            }
        }
    }
    char *text = out->notes[out->note_count];
    text[0] = '\0';
    for (size_t i = 0; i < NAMED_OWNERS && passed[i].cells > 0; i++) {
        const bool is_one = passed[i].cells == 1;
        append(text, "%s%zu cell%s of %.40s now show%s %.40s", i == 0 ? "" : ", ", passed[i].cells,
               is_one ? "" : "s", passed[i].from, is_one ? "s" : "", passed[i].to);
    }
    for (size_t i = 0; passed[0].cells == 0 && i < NAMED_OWNERS && kept[i].cells > 0; i++) {
        append(text, "%s%.60s (%zu)", i == 0 ? "the changed cells still show " : ", ", kept[i].to,
               kept[i].cells);
    }
    if (out->subject == NULL) {
        out->subject = passed[0].cells > 0 ? passed[0].to : kept[0].to;
    }
    out->note_count += text[0] != '\0';
}

void hx_explain(hx_side before, hx_side after, int32_t threshold, hx_explanation *explanation)
{
    *explanation = (hx_explanation){0};
    const bool has_cells = before.still != NULL && after.still != NULL;
    const bool has_inventories = before.inventory != NULL && after.inventory != NULL;
    bool lines_up = false;
    if (has_cells) {
        const hx_extent old = hx_extent_of(before.still->frame),
                        new = hx_extent_of(after.still->frame);
        summarise(before.still->frame, after.still->frame, threshold, explanation->summary);
        lines_up = old.columns == new.columns &&old.rows == new.rows;
        if (!lines_up) {
            note(explanation, "", "the size was %dx%d, now %dx%d", old.columns, old.rows,
                 new.columns, new.rows);
        }
    }
    const bool has_marks = lines_up && before.still->knows_marks && after.still->knows_marks;
    if (has_marks) {
        note_lone_marks(explanation, before.still, after.still, false);
        note_lone_marks(explanation, after.still, before.still, true);
    }
    /* Lights and voxels come late: they may have changed out of sight, and long before. */
    if (has_inventories) {
        note_traits(explanation, before.inventory, after.inventory);
        note_lone_entries(explanation, before.inventory, after.inventory, false, true);
        note_lone_entries(explanation, after.inventory, before.inventory, true, true);
        note_voxels(explanation, before.inventory->solid_voxels, after.inventory->solid_voxels);
    }
    if (has_marks) {
        note_altered_marks(explanation, before.still, after.still);
    }
    if (has_inventories) {
        note_lone_entries(explanation, before.inventory, after.inventory, false, false);
        note_lone_entries(explanation, after.inventory, before.inventory, true, false);
    }
    if (lines_up && has_inventories && before.still->entries != NULL &&
        after.still->entries != NULL) {
        note_owners(explanation, before, after, threshold);
    }
}
