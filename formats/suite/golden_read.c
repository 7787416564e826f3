/* Reading a golden's file, with either kind of line end. */
#include "formats/golden.h"

#include "formats/ansi/decode.h"
#include "formats/io/json_values.h"
#include "formats/io/tree.h"
#include "formats/pictures.h"
#include "formats/suite/sheet.h"
#include "formats/text.h"
#include "render/base/error.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIGNATURE "hexrender-golden "

enum { MOST_MARKS = 4096, HIGHEST_CONTRAST = 21 };

typedef struct golden_reader {
    hx_bytes rest;
    hx_source source; /* of the last line taken */
    hx_golden *golden;
    hx_error *err;
    hx_json line;
    /* A list for each key frame. They come first, and wait here for it. */
    struct {
        json_t *list;
        hx_arena memory;
    } owners[HX_KEY_FRAMES];
    size_t owner_count;
} golden_reader;

typedef hx_status line_reader(golden_reader *in, json_t *line);

static hx_bytes text_of(hx_bytes file)
{
    return hx_is_png(file) ? hx_sheet_text(file) : hx_without_bom(file);
}

bool hx_is_golden(hx_bytes bytes)
{
    bytes = text_of(bytes);
    return bytes.size >= strlen(SIGNATURE) && memcmp(bytes.data, SIGNATURE, strlen(SIGNATURE)) == 0;
}

static hx_status refuse_line(const golden_reader *in)
{
    return hx_fail_at(in->err, HX_ERROR_SYNTAX, in->source,
                      "this line is not as hexrender writes a golden's");
}

/* With their line ends. */
static hx_status take_lines(golden_reader *in, int32_t count, hx_bytes *lines)
{
    *lines = (hx_bytes){in->rest.data, 0};
    for (; count > 0; count--) {
        if (in->rest.size == 0) {
            return hx_fail_at(in->err, HX_ERROR_SYNTAX, in->source, "the file is cut short");
        }
        const uint8_t *end = memchr(in->rest.data, '\n', in->rest.size);
        const size_t length = end != NULL ? (size_t)(end - in->rest.data) + 1 : in->rest.size;
        in->rest = (hx_bytes){in->rest.data + length, in->rest.size - length};
        in->source.line++;
        lines->size += length;
    }
    return HX_OK;
}

static hx_status read_line(golden_reader *in, line_reader *read)
{
    hx_bytes text;
    HX_TRY(take_lines(in, 1, &text));
    HX_TRY(hx_tree_check_tally(&(hx_file){in->source.file, text}, hx_tally_json, in->err));
    hx_json_open(&in->line, text, 0, NULL);
    json_t *line = in->line.root;
    return hx_json_close(&in->line, json_is_object(line) ? read(in, line) : refuse_line(in),
                         in->err);
}

static hx_status keep(golden_reader *in, const char **text)
{
    *text = hx_arena_copy(&in->golden->arena, *text, strlen(*text));
    return *text == NULL ? hx_fail_memory(in->err) : HX_OK;
}

static hx_status read_heading(golden_reader *in, json_t *line)
{
    hx_golden *golden = in->golden;
    const char *name = NULL, *suite = NULL, *depth = NULL, *display = hx_display_names[0];
    int first = 0, last = 0;
    if (json_unpack(line, "{s:s, s:s, s:i, s:s, s?[ii], s?s}", "case", &name, "suite", &suite,
                    "look_revision", &golden->look_revision, "color", &depth, "frames", &first,
                    &last, "display", &display) != 0 ||
        hx_find_word(hx_display_names, display) < 0 ||
        hx_find_word(hx_color_depth_names, depth) < 0 || first < 0 || last < first) {
        return refuse_line(in);
    }
    HX_TRY(keep(in, &name));
    HX_TRY(keep(in, &suite));
    golden->name = name;
    golden->suite = suite;
    golden->depth = (hx_color_depth)hx_find_word(hx_color_depth_names, depth);
    golden->display = (hx_display)hx_find_word(hx_display_names, display);
    golden->is_sequence = json_object_get(line, "frames") != NULL;
    golden->first = first;
    golden->last = last;
    return HX_OK;
}

static hx_status start_inventory(golden_reader *in, json_t *line)
{
    hx_inventory *inventory = in->golden->inventory = hx_allocate(NULL, 1, sizeof *inventory);
    if (inventory == NULL) {
        return hx_fail_memory(in->err);
    }
    inventory->lists_all_shown = json_is_true(json_object_get(line, "all_shown"));
    inventory->lists_all_lights = json_is_true(json_object_get(line, "all_lights"));
    inventory->solid_voxels = json_integer_value(json_object_get(line, "solid_voxels"));
    return inventory->solid_voxels >= 0 ? HX_OK : refuse_line(in);
}

static hx_status read_entry(golden_reader *in, json_t *line)
{
    hx_inventory *inventory = in->golden->inventory;
    hx_entry entry = {0};
    if (inventory == NULL || inventory->count == HX_COUNT(inventory->entries) ||
        json_unpack(line, "{s:s, s:s}", "kind", &entry.kind, "id", &entry.id) != 0) {
        return refuse_line(in);
    }
    HX_TRY(keep(in, &entry.kind));
    HX_TRY(keep(in, &entry.id));
    for (void *member = json_object_iter(line);
         member != NULL && entry.trait_count < HX_MOST_TRAITS;
         member = json_object_iter_next(line, member)) {
        const char *name = json_object_iter_key(member);
        const char *value = json_string_value(json_object_iter_value(member));
        if (value != NULL && strcmp(name, "kind") != 0 && strcmp(name, "id") != 0) {
            hx_trait *trait = &entry.traits[entry.trait_count++];
            (void)snprintf(trait->name, sizeof trait->name, "%s", name);
            (void)snprintf(trait->value, sizeof trait->value, "%s", value);
        }
    }
    inventory->entries[inventory->count++] = entry;
    return HX_OK;
}

static hx_status read_marks(golden_reader *in, const json_t *list, hx_still *still)
{
    still->knows_marks = true;
    still->marks = hx_allocate(NULL, json_array_size(list) + 1, sizeof *still->marks);
    if (still->marks == NULL) {
        return hx_fail_memory(in->err);
    }
    for (; still->mark_count < json_array_size(list); still->mark_count++) {
        hx_named_mark *mark = &still->marks[still->mark_count];
        const char *role = NULL;
        double contrast = 0;
        if (json_unpack(json_array_get(list, still->mark_count), "[ssiiF]", &mark->id, &role,
                        &mark->column, &mark->row, &contrast) != 0 ||
            hx_find_word(hx_role_names, role) < 0 || contrast < 0 || contrast > HIGHEST_CONTRAST) {
            return refuse_line(in);
        }
        mark->role = (hx_role)hx_find_word(hx_role_names, role);
        mark->contrast_percent = (int32_t)(contrast * 200 + 1) / 2;
        HX_TRY(keep(in, &mark->id));
    }
    return HX_OK;
}

/* A key frame's hash is not stored, so its cells are the only truth about it. */
static hx_status decode(golden_reader *in, hx_bytes rows, hx_source start, hx_still *still)
{
    HX_TRY(hx_ansi_decode(rows, start, &still->frame, in->err));
    return HX_PUSH(NULL, in->golden->hashes, hx_frame_hash(still->frame)) ? HX_OK
                                                                          : hx_fail_memory(in->err);
}

/* They only explain failures, so a list that does not fit its frame is passed over. */
static hx_status read_owners(golden_reader *in, const json_t *pairs, hx_still *still)
{
    const json_int_t cells = (json_int_t)still->frame->columns * still->frame->rows;
    uint8_t *entries = hx_allocate(NULL, (size_t)cells, 1);
    if (entries == NULL) {
        return hx_fail_memory(in->err);
    }
    json_int_t filled = 0;
    for (size_t i = 0; i < json_array_size(pairs); i += 2) {
        const json_int_t place = json_integer_value(json_array_get(pairs, i));
        const json_int_t count = json_integer_value(json_array_get(pairs, i + 1));
        if (place < 0 || place > HX_ENTRY_UNLISTED || count < 1 || count > cells - filled) {
            break;
        }
        memset(entries + filled, (int)place, (size_t)count);
        filled += count;
    }
    if (filled == cells) {
        still->entries = entries;
    } else {
        hx_release(NULL, entries);
    }
    return HX_OK;
}

static hx_status read_key(golden_reader *in, json_t *line, int64_t number)
{
    hx_golden *golden = in->golden;
    int rows = 0;
    json_t *marks = NULL;
    if (json_unpack(line, "{s:i, s:o}", "rows", &rows, "marks", &marks) != 0 ||
        rows > HX_MAX_ROWS || json_array_size(marks) > MOST_MARKS ||
        golden->key_count == HX_KEY_FRAMES) {
        return refuse_line(in);
    }
    hx_still *still = &golden->keys[golden->key_count++];
    still->number = number;
    HX_TRY(read_marks(in, marks, still));
    if (golden->display != HX_DISPLAY_TERMINAL) {
        /* Its hash waits for its pixels. */
        return HX_PUSH(NULL, golden->hashes, 0) ? HX_OK : hx_fail_memory(in->err);
    }
    const hx_source start = {.file = in->source.file, .line = in->source.line + 1};
    hx_bytes text;
    HX_TRY(take_lines(in, rows, &text));
    HX_TRY(decode(in, text, start, still));
    return read_owners(in, in->owners[golden->key_count - 1].list, still);
}

static hx_status keep_owners(golden_reader *in, json_t *list)
{
    if (in->owner_count == HX_KEY_FRAMES) {
        return refuse_line(in);
    }
    in->owners[in->owner_count].list = list;
    in->owners[in->owner_count++].memory = hx_json_keep(&in->line);
    return HX_OK;
}

static hx_status read_body_line(golden_reader *in, json_t *line)
{
    hx_golden *golden = in->golden;
    if (golden->inventory == NULL && json_object_get(line, "all_shown") != NULL) {
        return start_inventory(in, line);
    }
    json_t *owners = json_object_get(line, "owners");
    if (owners != NULL) {
        return keep_owners(in, owners);
    }
    const json_t *frame = json_object_get(line, "frame");
    if (frame == NULL) {
        return read_entry(in, line);
    }
    const int64_t number = golden->first + (int64_t)golden->hashes.count;
    const char *hash = json_string_value(json_object_get(line, "hash"));
    if (json_integer_value(frame) != number) {
        return refuse_line(in);
    }
    if (hash == NULL || number == golden->first) {
        return read_key(in, line, number);
    }
    return HX_PUSH(NULL, golden->hashes, strtoull(hash, NULL, 16)) ? HX_OK
                                                                   : hx_fail_memory(in->err);
}

static hx_status read_head(golden_reader *in)
{
    hx_bytes line;
    HX_TRY(take_lines(in, 1, &line));
    char text[sizeof SIGNATURE + 16] = "";
    memcpy(text, line.data, line.size < sizeof text ? line.size : sizeof text - 1);
    char *version = text + strlen(SIGNATURE);
    version[strcspn(version, " \t\r\n")] = '\0';
    if (!hx_is_golden(line) || version[0] == '\0') {
        return refuse_line(in);
    }
    if (strcmp(version, "1") != 0) {
        return hx_fail_at(in->err, HX_ERROR_UNSUPPORTED, in->source,
                          "hexrender %s reads goldens of version 1, not %s; use a newer hexrender",
                          HX_VERSION, version);
    }
    return read_line(in, read_heading);
}

hx_status hx_golden_read_head(const hx_file *file, hx_golden *golden, hx_error *err)
{
    return read_head(
        &(golden_reader){text_of(file->bytes), {.file = file->path}, golden, .err = err});
}

static hx_status read_whole(golden_reader *in)
{
    const hx_golden *golden = in->golden;
    HX_TRY(read_head(in));
    while (golden->first + (int64_t)golden->hashes.count <= golden->last) {
        HX_TRY(read_line(in, read_body_line));
    }
    in->source.line++;
    for (size_t i = 0; i < in->rest.size; i++) {
        if (isspace(in->rest.data[i]) == 0) {
            return refuse_line(in);
        }
    }
    return HX_OK;
}

hx_status hx_golden_read(const hx_file *file, hx_golden *golden, hx_error *err)
{
    golden_reader in = {text_of(file->bytes), {.file = file->path}, golden, .err = err};
    if (!hx_is_golden(in.rest)) {
        golden->key_count = 1;
        return decode(&in, in.rest, (hx_source){.file = file->path, .line = 1}, &golden->keys[0]);
    }
    const hx_status status = read_whole(&in);
    for (size_t i = 0; i < in.owner_count; i++) {
        hx_arena_release(&in.owners[i].memory);
    }
    return status == HX_OK && golden->display != HX_DISPLAY_TERMINAL
               ? hx_sheet_read_keys(file, golden, err)
               : status;
}
