/* Putting a difference into words. */
#include "render/level/compare/cells.h"

#include "render/base/error.h"
#include "render/base/fixed.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { NAMED_OWNERS = 4 };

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
    if (before->columns != after->columns || before->rows != after->rows) {
        append(text, "the size was %dx%d, now %dx%d; ", before->columns, before->rows,
               after->columns, after->rows);
    }
    append(text, "%zu of %zu cells differ%s", changes.different, changes.cells,
           changes.different == 1 ? "s" : "");
    if (changes.different > 0) {
        append_span(text, " in column", changes.left, changes.right);
        append_span(text, ", row", changes.top, changes.bottom);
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

static const char *owner_name(const hx_scene *scene, hx_owner owner)
{
    size_t count = 0;
    return HX_OWNER_KIND(owner) == HX_OWNER_MATERIAL
               ? hx_scene_materials(scene, &count)[HX_OWNER_INDEX(owner)].name
               : hx_scene_things(scene, &count)[HX_OWNER_INDEX(owner)].id;
}

typedef struct owner_tally {
    hx_owner owners[HX_MOST_SHOWN];
    size_t cells[HX_MOST_SHOWN], count;
} owner_tally;

static void count_owner(owner_tally *tally, hx_owner owner)
{
    size_t i = 0;
    while (i < tally->count && tally->owners[i] != owner) {
        i++;
    }
    if (i < HX_MOST_SHOWN && HX_OWNER_KIND(owner) != HX_OWNER_BACKDROP) {
        tally->count += i == tally->count;
        tally->owners[i] = owner;
        tally->cells[i]++;
    }
}

static void note_owners(hx_explanation *out, const hx_frame *before, const hx_frame *after,
                        const hx_scene *scene, int32_t threshold)
{
    owner_tally tally = {0};
    for (int32_t cell = 0; cell < after->columns * after->rows; cell++) {
        if (hx_cell_change_at(before, after, cell % after->columns, cell / after->columns,
                              threshold) >= HX_CELL_RECOLORED) {
            count_owner(&tally, after->owners[cell]);
        }
    }
    char *text = out->notes[out->note_count];
    text[0] = '\0';
    for (size_t named = 0; named < tally.count && named < NAMED_OWNERS; named++) {
        size_t most = 0;
        for (size_t i = 1; i < tally.count; i++) {
            most = tally.cells[i] > tally.cells[most] ? i : most;
        }
        const char *name = owner_name(scene, tally.owners[most]);
        append(text, "%s%.60s (%zu)", named == 0 ? "the changed cells now show " : ", ", name,
               tally.cells[most]);
        out->subject = out->note_count == 0 && named == 0 ? name : out->subject;
        tally.cells[most] = 0;
    }
    out->note_count += tally.count > 0;
}

void hx_explain(hx_side before, hx_side after, int32_t threshold, hx_explanation *explanation)
{
    *explanation = (hx_explanation){0};
    const bool has_cells = before.still != NULL && after.still != NULL;
    const bool has_marks = has_cells && before.still->knows_marks && after.still->knows_marks;
    const bool has_inventories = before.inventory != NULL && after.inventory != NULL;
    if (has_marks) {
        note_lone_marks(explanation, before.still, after.still, false);
        note_lone_marks(explanation, after.still, before.still, true);
    }
    if (has_inventories) {
        note_lone_entries(explanation, before.inventory, after.inventory, false, true);
        note_lone_entries(explanation, after.inventory, before.inventory, true, true);
        note_traits(explanation, before.inventory, after.inventory);
    }
    if (has_marks) {
        note_altered_marks(explanation, before.still, after.still);
    }
    if (has_inventories) {
        note_lone_entries(explanation, before.inventory, after.inventory, false, false);
        note_lone_entries(explanation, after.inventory, before.inventory, true, false);
    }
    if (has_cells) {
        summarise(before.still->frame, after.still->frame, threshold, explanation->summary);
    }
    if (has_cells && after.scene != NULL) {
        note_owners(explanation, before.still->frame, after.still->frame, after.scene, threshold);
    }
}
