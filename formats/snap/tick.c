#include "formats/snap/tick.h"

#include "formats/snap/boxes.h"
#include "formats/snap/things.h"

typedef struct tick_record {
    hx_micros time;
    const hx_node *things[HX_THING_KIND_COUNT], *boxes, *remove, *teleport;
} tick_record;

static const hx_field tick_fields[] = {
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
    HX_TRY(hx_read_fields(reader, node, tick_fields, &tick, NULL));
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
