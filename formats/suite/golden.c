/* Recording a golden, and writing its file: lines of JSON, and rows of ANSI for the key frames. */
#include "formats/golden.h"

#include "formats/report/printer.h"
#include "formats/suite/sheet.h"

#include <inttypes.h>
#include <string.h>

void hx_golden_release(hx_golden *golden)
{
    for (size_t i = 0; i < golden->key_count; i++) {
        hx_frame_destroy(golden->keys[i].frame);
        hx_release(NULL, golden->keys[i].entries);
        hx_release(NULL, golden->keys[i].marks);
    }
    hx_release(NULL, golden->hashes.items);
    hx_release(NULL, golden->inventory);
    hx_arena_release(&golden->arena);
    *golden = (hx_golden){0};
}

static hx_status copy_picture(const hx_frame *frame, hx_frame **copy, hx_error *err)
{
    if (frame->bitmap.pixels != NULL) {
        HX_TRY(hx_sheet_make_frame(frame->bitmap.display, copy, err));
        memcpy((*copy)->bitmap.pixels, frame->bitmap.pixels, hx_bitmap_size(&frame->bitmap));
        hx_sheet_preview(*copy);
        return HX_OK;
    }
    HX_TRY(hx_frame_create(NULL, frame->columns, frame->rows, copy, err));
    const size_t cells = (size_t)frame->columns * (size_t)frame->rows;
    memcpy((*copy)->cells, frame->cells, cells * sizeof *frame->cells);
    memcpy((*copy)->owners, frame->owners, cells * sizeof *frame->owners);
    (*copy)->depth = frame->depth;
    return HX_OK;
}

static hx_status keep_still(const hx_drawn_frame *drawn, hx_still *still, hx_error *err)
{
    const hx_frame *frame = drawn->frame;
    *still = (hx_still){.number = drawn->number,
                        .knows_marks = true,
                        .marks = hx_allocate(NULL, frame->mark_count + 1, sizeof *still->marks)};
    if (still->marks == NULL) {
        return hx_fail_memory(err);
    }
    HX_TRY(copy_picture(frame, &still->frame, err));
    size_t thing_count = 0;
    const hx_thing *things = hx_scene_things(drawn->scene, &thing_count);
    for (size_t i = 0; i < frame->mark_count; i++) {
        const hx_mark *mark = &frame->marks[i];
        still->marks[still->mark_count++] =
            (hx_named_mark){things[mark->thing].id, mark->role, mark->column, mark->row,
                            mark->contrast * 100 / HX_ONE};
    }
    return HX_OK;
}

hx_status hx_golden_add(hx_golden *golden, const hx_drawn_frame *drawn, hx_error *err)
{
    if (!HX_PUSH(NULL, golden->hashes, hx_frame_hash(drawn->frame))) {
        return hx_fail_memory(err);
    }
    const bool is_key = drawn->number == golden->first || drawn->number == golden->last ||
                        drawn->number == (golden->first + golden->last) / 2;
    return is_key ? keep_still(drawn, &golden->keys[golden->key_count++], err) : HX_OK;
}

const hx_still *hx_golden_key(const hx_golden *golden, int64_t number)
{
    for (size_t i = 0; i < golden->key_count; i++) {
        if (golden->keys[i].number == number) {
            return &golden->keys[i];
        }
    }
    return NULL;
}

hx_status hx_golden_write_head(hx_sink sink, const hx_golden *golden, hx_error *err)
{
    hx_printer out = {sink, err, HX_OK};
    hx_print(&out, "hexrender-golden 1\n{\"case\": ");
    hx_print_json_string(&out, golden->name);
    hx_print_member(&out, "suite", golden->suite);
    hx_print(&out, ", \"look_revision\": %d, \"color\": \"%s\"", golden->look_revision,
             hx_color_depth_names[golden->depth]);
    if (golden->display != HX_DISPLAY_TERMINAL) {
        hx_print(&out, ", \"display\": \"%s\"", hx_display_names[golden->display]);
    }
    if (golden->is_sequence) {
        hx_print(&out, ", \"frames\": [%" PRId64 ", %" PRId64 "]", golden->first, golden->last);
    }
    hx_print(&out, "}\n");
    return out.status;
}

/* In pairs: an entry's place, and how many cells in a row it owns. */
static void print_owners(hx_printer *out, const hx_still *still)
{
    const int32_t cells = still->frame->columns * still->frame->rows;
    hx_print(out, "{\"owners\": [");
    for (int32_t first = 0, end = 1; first < cells; first = end++) {
        while (end < cells && still->entries[end] == still->entries[first]) {
            end++;
        }
        hx_print(out, "%s%d,%d", first > 0 ? "," : "", still->entries[first], end - first);
    }
    hx_print(out, "]}\n");
}

hx_status hx_golden_write_inventory(hx_sink sink, const hx_golden *golden, hx_error *err)
{
    hx_printer out = {sink, err, HX_OK};
    const hx_inventory *inventory = golden->inventory;
    hx_print(&out, "{\"all_shown\": %s, \"all_lights\": %s, \"solid_voxels\": %" PRId64 "}\n",
             inventory->lists_all_shown ? "true" : "false",
             inventory->lists_all_lights ? "true" : "false", inventory->solid_voxels);
    for (size_t i = 0; i < inventory->count; i++) {
        const hx_entry *entry = &inventory->entries[i];
        hx_print(&out, "{\"kind\": \"%s\", \"id\": ", entry->kind);
        hx_print_json_string(&out, entry->id);
        for (size_t j = 0; j < entry->trait_count; j++) {
            hx_print(&out, ", \"%s\": \"%s\"", entry->traits[j].name, entry->traits[j].value);
        }
        hx_print(&out, "}\n");
    }
    for (size_t i = 0; i < golden->key_count && golden->display == HX_DISPLAY_TERMINAL; i++) {
        print_owners(&out, &golden->keys[i]);
    }
    return out.status;
}

static void print_still(hx_printer *out, const hx_still *still, hx_ansi *ansi)
{
    const bool has_rows = still->frame->bitmap.pixels == NULL;
    hx_print(out, "{\"frame\": %" PRId64 ", \"rows\": %d, \"marks\": [", still->number,
             has_rows ? still->frame->rows : 0);
    for (size_t i = 0; i < still->mark_count; i++) {
        const hx_named_mark *mark = &still->marks[i];
        hx_print(out, "%s[", i > 0 ? ", " : "");
        hx_print_json_string(out, mark->id);
        hx_print(out, ", \"%s\", %d, %d, %s]", hx_role_names[mark->role], mark->column, mark->row,
                 hx_decimal_of(mark->contrast_percent, 100, 2).text);
    }
    hx_print(out, "]}\n");
    if (has_rows) {
        hx_print_bytes(out, hx_ansi_still(ansi, still->frame));
    }
}

hx_status hx_golden_write_frames(hx_sink sink, const hx_golden *golden, hx_ansi *ansi,
                                 hx_error *err)
{
    hx_printer out = {sink, err, HX_OK};
    for (int64_t number = golden->first; number <= golden->last; number++) {
        const hx_still *key = hx_golden_key(golden, number);
        if (key != NULL) {
            print_still(&out, key, ansi);
        } else {
            hx_print(&out, "{\"frame\": %" PRId64 ", \"hash\": \"%016" PRIx64 "\"}\n", number,
                     golden->hashes.items[number - golden->first]);
        }
    }
    return out.status;
}
