#include "formats/snap/tick.h"

#include "formats/snap/boxes.h"
#include "formats/snap/things.h"

typedef struct tick_record {
    hx_micros time;
    const hx_node *things[HX_THING_KIND_COUNT], *boxes, *remove, *teleport;
} tick_record;

const hx_field hx_tick_fields[] = {
    HX_FIELD(tick_record, time, "time", HX_VALUE_SECONDS, .required = true),
    HX_THINGS_FIELDS(tick_record),
    HX_FIELD(tick_record, boxes, "boxes", HX_VALUE_NODE),
    HX_FIELD(tick_record, remove, "remove", HX_VALUE_NODE),
    HX_FIELD(tick_record, teleport, "teleport", HX_VALUE_NODE),
    {0},
};

/* Each item of one of a tick's lists starts as a copy of `blank`. */
typedef struct change_list {
    hx_change blank;
    hx_change_sink sink;
    bool any_taken;
} change_list;

static bool has_a_moment(hx_thing_kind kind)
{
    return kind == HX_THING_SOUND || kind == HX_THING_EVENT || kind == HX_THING_PARTICLE ||
           kind == HX_THING_TRAIL;
}

static hx_status read_thing_change(hx_reader *reader, const hx_node *node, hx_change *change)
{
    hx_thing *thing = &change->thing;
    if (has_a_moment(thing->kind)) {
        thing->time = change->time;
        change->fields = HX_FIELD_TIME;
    }
    HX_TRY(hx_read_thing(reader, node, thing, &change->fields));
    /* With an id it may only change what is there, which the scene knows. */
    return thing->id == NULL ? hx_require_thing(reader, node, thing->kind, change->fields) : HX_OK;
}

static hx_status read_change(hx_reader *reader, const hx_node *node, void *context)
{
    static const hx_field id = HX_FIELD(hx_thing, id, "id", HX_VALUE_TEXT);
    change_list *list = context;
    hx_change change = list->blank;
    if (change.kind == HX_CHANGE_THING) {
        HX_TRY(read_thing_change(reader, node, &change));
    } else if (change.kind == HX_CHANGE_BOX) {
        change.thing.source = hx_tree_source(reader->tree, node);
        HX_TRY(hx_read_box(reader, node, &change.box, &change.material));
    } else {
        change.thing.source = hx_tree_source(reader->tree, node);
        HX_TRY(hx_expect(reader, node, HX_NODE_SCALAR));
        HX_TRY(hx_read_value(reader, node, &id, &change.thing));
    }
    list->any_taken = true;
    return list->sink.take(list->sink.context, &change, reader->err);
}

static hx_status read_changes(hx_reader *reader, const hx_node *node, hx_change_kind kind,
                              change_list *list)
{
    list->blank = (hx_change){.kind = kind, .time = list->blank.time};
    return hx_read_each(reader, node, HX_NODE_LIST, read_change, list);
}

hx_status hx_read_tick(hx_reader *reader, const hx_node *node, hx_change_sink sink)
{
    tick_record tick = {0};
    HX_TRY(hx_read_fields(reader, node, hx_tick_fields, &tick, NULL));
    change_list list = {.blank.time = tick.time, .sink = sink};
    HX_TRY(read_changes(reader, tick.boxes, HX_CHANGE_BOX, &list));
    list.blank.kind = HX_CHANGE_THING;
    for (hx_thing_kind kind = 0; kind < HX_THING_KIND_COUNT; kind++) {
        list.blank.thing = hx_thing_defaults(kind);
        HX_TRY(hx_read_each_thing(reader, tick.things[kind], kind, read_change, &list));
    }
    HX_TRY(read_changes(reader, tick.teleport, HX_CHANGE_TELEPORT, &list));
    HX_TRY(read_changes(reader, tick.remove, HX_CHANGE_REMOVE, &list));
    if (list.any_taken) {
        return HX_OK;
    }
    /* An empty tick still marks the moment from which later movement starts. */
    const hx_change still = {.kind = HX_CHANGE_NONE,
                             .time = tick.time,
                             .thing.source = hx_tree_source(reader->tree, node)};
    return sink.take(sink.context, &still, reader->err);
}

/* A tick's parts, in the order that they are read. One for each kind of thing follows the boxes. */
enum { BOXES, FIRST_THINGS, TELEPORTS = FIRST_THINGS + HX_THING_KIND_COUNT, REMOVALS, NOTHING };

static int part_of(const hx_change *change)
{
    static const int parts[] = {[HX_CHANGE_BOX] = BOXES,
                                [HX_CHANGE_TELEPORT] = TELEPORTS,
                                [HX_CHANGE_REMOVE] = REMOVALS,
                                [HX_CHANGE_NONE] = NOTHING};
    return change->kind == HX_CHANGE_THING ? FIRST_THINGS + (int)change->thing.kind
                                           : parts[change->kind];
}

static bool is_listed(const hx_change *change)
{
    return change->kind != HX_CHANGE_NONE &&
           !(change->kind == HX_CHANGE_THING && hx_is_single(change->thing.kind));
}

/* Whether one tick can hold both, and give them back in this order. */
static bool share_a_tick(const hx_change *first, const hx_change *second)
{
    return first->time == second->time && second->kind != HX_CHANGE_NONE &&
           part_of(second) >= part_of(first) + !is_listed(first);
}

static hx_section list_for(const hx_change *change)
{
    if (change->kind == HX_CHANGE_THING) {
        return (hx_section){hx_things_key(change->thing.kind), HX_BLOCK_LIST, false};
    }
    if (change->kind == HX_CHANGE_BOX) {
        return (hx_section){"boxes", HX_BLOCK_LIST, false};
    }
    return (hx_section){change->kind == HX_CHANGE_REMOVE ? "remove" : "teleport", HX_FLOW_LIST,
                        false};
}

static void write_change(hx_writer *writer, const hx_change *change)
{
    if (change->kind == HX_CHANGE_THING) {
        const unsigned implied = change->thing.time == change->time ? HX_FIELD_TIME : 0;
        hx_write_thing_change(writer, &change->thing, change->fields & ~implied);
    } else if (change->kind == HX_CHANGE_BOX) {
        hx_write_box(writer, change->box, change->material);
    } else if (change->kind != HX_CHANGE_NONE) {
        hx_emit_text(&writer->out, NULL, change->thing.id);
    }
}

static void write_tick(hx_writer *writer, const hx_change *changes, size_t count)
{
    hx_emit_open(&writer->out, NULL, HX_BLOCK_MAP);
    hx_write_value(writer, hx_tick_fields, &(tick_record){.time = changes->time});
    hx_section list = {0};
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || part_of(&changes[i]) != part_of(&changes[i - 1])) {
            hx_section_leave(writer, &list);
            list = list_for(&changes[i]);
        }
        if (is_listed(&changes[i])) {
            hx_section_enter(writer, &list);
        }
        write_change(writer, &changes[i]);
    }
    hx_section_leave(writer, &list);
    hx_emit_close(&writer->out);
}

void hx_write_ticks(hx_writer *writer)
{
    size_t count = 0;
    const hx_change *changes = hx_scene_changes(writer->scene, &count);
    hx_section ticks = {"ticks", HX_BLOCK_LIST, false};
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && share_a_tick(&changes[end - 1], &changes[end])) {
            end++;
        }
        hx_section_enter(writer, &ticks);
        write_tick(writer, changes + first, end - first);
    }
    hx_section_leave(writer, &ticks);
}
