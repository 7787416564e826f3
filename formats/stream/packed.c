#include "formats/stream/packed.h"

#include "formats/snap/binary/directory.h"
#include "formats/snap/boxes.h"
#include "render/base/box.h"

#include <string.h>

enum { WORD = 4, RECORD_HEAD = 2 * WORD, STEEPEST = 90 * HX_ONE };

typedef struct record {
    const hx_node *node; /* stands for it in messages */
    const uint8_t *numbers;
    const char *name;
} record;

static int32_t number_at(const record *item, int index)
{
    return (int32_t)(uint32_t)hx_get_little(item->numbers + (size_t)index * WORD, WORD);
}

static void start_change(hx_change *change, hx_thing_kind kind, unsigned fields)
{
    const hx_source source = change->thing.source;
    change->kind = HX_CHANGE_THING;
    change->thing = hx_thing_defaults(kind);
    change->thing.source = source;
    change->fields = fields;
}

static hx_status read_move(hx_reader *reader, const record *item, hx_change *change)
{
    const int32_t index = hx_scene_find_thing(reader->scene, item->name);
    if (index < 0) {
        return hx_reject(reader, item->node, "nothing has the id \"%.60s\"; add it in JSON first",
                         item->name);
    }
    size_t count = 0;
    start_change(change, hx_scene_things(reader->scene, &count)[index].kind, HX_FIELD_AT);
    change->thing.id = item->name;
    change->thing.at = (hx_vec3){{number_at(item, 0), number_at(item, 1), number_at(item, 2)}};
    return HX_OK;
}

static hx_status read_look(hx_reader *reader, const record *item, hx_change *change)
{
    if (number_at(item, 1) < -STEEPEST || number_at(item, 1) > STEEPEST) {
        return hx_reject(reader, item->node, "a pitch is from -90 to 90 degrees");
    }
    start_change(change, HX_THING_PLAYER, HX_FIELD_YAW | HX_FIELD_PITCH);
    change->thing.yaw = hx_angle_from_degrees(number_at(item, 0));
    change->thing.pitch = hx_angle_from_degrees(number_at(item, 1));
    return HX_OK;
}

static hx_status read_fill(hx_reader *reader, const record *item, hx_change *change)
{
    const int32_t material = hx_scene_find_material(reader->scene, item->name);
    if (material < 0) {
        return hx_reject(reader, item->node, "no material \"%.60s\"; declare it in the snapshot",
                         item->name);
    }
    change->kind = HX_CHANGE_BOX;
    change->material = (hx_material_id)material;
    for (int axis = 0; axis < 3; axis++) {
        change->box.from.axis[axis] = number_at(item, axis);
        change->box.to.axis[axis] = number_at(item, 3 + axis);
    }
    return hx_admit_box(reader, item->node, change->box);
}

static const struct layout {
    const char *kind;
    size_t numbers, longest_name;
    hx_status (*read)(hx_reader *reader, const record *item, hx_change *change);
} layouts[] = {
    {"MOVE", 3, HX_MAX_TEXT_BYTES, read_move},
    {"LOOK", 2, 0, read_look},
    {"FILL", 6, HX_MAX_TEXT_BYTES, read_fill},
};

static hx_status pass_over(hx_reader *reader, const hx_node *node, const uint8_t *head)
{
    char kind[WORD + 1] = "";
    memcpy(kind, head, WORD);
    const hx_stray_key key = {kind, "", hx_label(node), hx_tree_source(reader->tree, node)};
    const hx_pardon *pardon = reader->pardon;
    if ((kind[0] >= 'a' && kind[0] <= 'z') ||
        (pardon != NULL && pardon->is_granted(pardon->context, &key))) {
        return HX_OK;
    }
    return hx_reject(reader, node, "unknown kind of record \"%s\"; known: MOVE, LOOK, FILL", kind);
}

static hx_status read_record(hx_reader *reader, const hx_node *node, hx_bytes bytes,
                             hx_change change, hx_change_sink sink)
{
    const struct layout *layout = layouts;
    while (memcmp(layout->kind, bytes.data, WORD) != 0) {
        if (++layout == layouts + HX_COUNT(layouts)) {
            return pass_over(reader, node, bytes.data);
        }
    }
    const size_t least = layout->numbers * WORD, size = bytes.size - RECORD_HEAD;
    if (size < least || size - least > layout->longest_name) {
        return hx_reject(reader, node, "a %s record holds %zu to %zu bytes, not %zu", layout->kind,
                         least, least + layout->longest_name, size);
    }
    char name[HX_MAX_TEXT_BYTES + 1];
    memcpy(name, bytes.data + RECORD_HEAD + least, size - least);
    name[size - least] = '\0';
    if (strlen(name) != size - least) {
        return hx_reject(reader, node, "a name fills the rest of its record, with no zero byte");
    }
    change.thing.source = hx_tree_source(reader->tree, node);
    HX_TRY(layout->read(reader, &(record){node, bytes.data + RECORD_HEAD, name}, &change));
    return sink.take(sink.context, &change, reader->err);
}

hx_status hx_read_packed_tick(hx_reader *reader, hx_bytes tick, hx_change_sink sink)
{
    hx_node root = {0}, list = {.key = "records", .parent = &root}, item = {.parent = &list};
    const uint64_t time = hx_get_little(tick.data + HX_PACKED_TIME_AT, sizeof time);
    if (time > (uint64_t)HX_MAX_SECONDS * HX_SECOND) {
        return hx_reject(reader, &root, "a tick's time is in microseconds, and within %d seconds",
                         HX_MAX_SECONDS);
    }
    const hx_change blank = {.kind = HX_CHANGE_NONE,
                             .time = (hx_micros)time,
                             .thing.source = hx_tree_source(reader->tree, &root)};
    HX_TRY(sink.take(sink.context, &blank, reader->err));
    for (size_t at = HX_PACKED_HEADER_BYTES; at < tick.size; item.index++) {
        const size_t left = tick.size - at;
        const uint64_t size =
            RECORD_HEAD + (left >= RECORD_HEAD ? hx_get_little(tick.data + at + WORD, WORD) : 0);
        if (size > left) {
            return hx_reject(reader, &item, "the record runs past the end of its tick");
        }
        HX_TRY(read_record(reader, &item, (hx_bytes){tick.data + at, (size_t)size}, blank, sink));
        at += (size_t)size;
    }
    return HX_OK;
}
