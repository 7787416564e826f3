#include "formats/snap/things.h"

enum { MAX_BODY_M = 100, MAX_DOOR_M = 16, MAX_LOUDNESS = 100, MAX_PARTICLES = 1000 };

typedef struct thing_record {
    hx_thing thing;
    hx_settings settings;
} thing_record;

#define THING(member, ...) HX_FIELD(thing_record, thing.member, __VA_ARGS__)
#define BODY(member, ...) HX_FIELD(thing_record, settings.member, __VA_ARGS__, .high = MAX_BODY_M)
#define ID THING(id, "id", HX_VALUE_TEXT)
#define AT(key) THING(at, key, HX_VALUE_POINT, HX_FIELD_AT)
#define TO THING(to, "to", HX_VALUE_POINT, HX_FIELD_TO)
#define NAME(key) THING(name, key, HX_VALUE_TEXT, HX_FIELD_NAME)
#define LOCK(key) THING(lock, key, HX_VALUE_TEXT, HX_FIELD_LOCK)
#define TIME THING(time, "time", HX_VALUE_SECONDS, HX_FIELD_TIME)
#define COLOR THING(color, "color", HX_VALUE_COLOR, HX_FIELD_COLOR)
#define GLYPH THING(glyph, "glyph", HX_VALUE_GLYPH, HX_FIELD_GLYPH)
#define SECRET THING(secret, "secret", HX_VALUE_BOOL, HX_FIELD_SECRET)
#define VISIBLE THING(visibility, "visible", HX_VALUE_VISIBILITY, HX_FIELD_VISIBILITY)
#define LEVEL(key, most) THING(level, key, HX_VALUE_INTEGER, HX_FIELD_LEVEL, .high = (most))
#define KIND(names) THING(variant, "kind", HX_VALUE_WORD, HX_FIELD_VARIANT, .words = (names))
#define POSTURE \
    THING(posture, "posture", HX_VALUE_WORD, HX_FIELD_POSTURE, .words = hx_posture_names)
#define STATUS \
    THING(conditions, "status", HX_VALUE_WORDS, HX_FIELD_CONDITIONS, .words = hx_condition_names)

/* The body belongs to the scene's settings, which no tick changes, so ticks skip those fields. */
enum { BODY_FIELD_COUNT = 4 };
const hx_field hx_player_fields[] = {
    BODY(eye_m, "eye", HX_VALUE_LENGTH),
    BODY(radius_m, "radius", HX_VALUE_LENGTH),
    BODY(height_m, "height", HX_VALUE_LENGTH),
    BODY(step_m, "step", HX_VALUE_FIXED),
    AT("at"),
    THING(yaw, "yaw", HX_VALUE_YAW, HX_FIELD_YAW),
    THING(pitch, "pitch", HX_VALUE_PITCH, HX_FIELD_PITCH),
    THING(variant, "camera", HX_VALUE_WORD, HX_FIELD_VARIANT, .words = hx_camera_names),
    POSTURE,
    STATUS,
    {0},
};

static const hx_field actor_fields[] = {
    THING(species, "species", HX_VALUE_SPECIES, HX_FIELD_SPECIES),
    ID,
    NAME("name"),
    AT("at"),
    POSTURE,
    STATUS,
    VISIBLE,
    SECRET,
    THING(dying, "dying", HX_VALUE_BOOL, HX_FIELD_DYING),
    {0},
};

static const hx_field door_fields[] = {
    NAME("name"),
    ID,
    AT("at"),
    THING(open, "open", HX_VALUE_BOOL, HX_FIELD_OPEN),
    LOCK("lock"),
    SECRET,
    THING(width_m, "width", HX_VALUE_LENGTH, HX_FIELD_WIDTH, .high = MAX_DOOR_M),
    THING(height_m, "height", HX_VALUE_LENGTH, HX_FIELD_HEIGHT, .high = MAX_DOOR_M),
    {0},
};

static const hx_field light_fields[] = {
    LEVEL("level", HX_MAX_LIGHT_LEVEL),
    ID,
    AT("at"),
    COLOR,
    THING(flame, "flame", HX_VALUE_BOOL, HX_FIELD_FLAME),
    {0},
};

static const hx_field rope_fields[] = {
    ID,  AT("from"),
    TO,  THING(length_m, "length", HX_VALUE_FIXED, HX_FIELD_LENGTH, .high = HX_MAX_COORDINATE),
    {0},
};

static const hx_field trail_fields[] = {
    ID,   AT("from"),
    TO,   THING(height_m, "rise", HX_VALUE_FIXED, HX_FIELD_HEIGHT, .high = HX_MAX_COORDINATE),
    TIME, {0},
};

static const hx_field hint_fields[] = {
    NAME("text"),
    ID,
    THING(key, "key", HX_VALUE_TEXT, HX_FIELD_KEY),
    THING(active, "active", HX_VALUE_BOOL, HX_FIELD_ACTIVE),
    {0},
};

static const hx_field loot_fields[] = {NAME("name"),
                                       ID,
                                       AT("at"),
                                       SECRET,
                                       LOCK("opens"),
                                       THING(minor, "minor", HX_VALUE_BOOL, HX_FIELD_MINOR),
                                       GLYPH,
                                       COLOR,
                                       {0}};
static const hx_field exit_fields[] = {NAME("name"), ID,    AT("at"), SECRET,
                                       VISIBLE,      GLYPH, COLOR,    {0}};
static const hx_field sound_fields[] = {
    ID, AT("at"), TIME, LEVEL("loudness", MAX_LOUDNESS), NAME("caption"), {0}};
static const hx_field event_fields[] = {KIND(hx_event_names), ID, TIME, NAME("name"), {0}};
static const hx_field particle_fields[] = {
    ID, KIND(hx_particle_names), AT("at"), TIME, LEVEL("count", MAX_PARTICLES), COLOR, {0}};
static const hx_field chalk_fields[] = {ID, AT("at"), GLYPH, COLOR, {0}};
static const hx_field held_fields[] = {NAME("name"), GLYPH, COLOR, {0}};
static const hx_field pause_fields[] = {THING(active, "active", HX_VALUE_BOOL, HX_FIELD_ACTIVE),
                                        {0}};

const hx_thing_form hx_thing_forms[HX_THING_KIND_COUNT] = {
    [HX_THING_PLAYER] = {hx_player_fields + BODY_FIELD_COUNT, false},
    [HX_THING_ACTOR] = {actor_fields, true},
    [HX_THING_LOOT] = {loot_fields, true},
    [HX_THING_EXIT] = {exit_fields, true},
    [HX_THING_DOOR] = {door_fields, true},
    [HX_THING_LIGHT] = {light_fields, true},
    [HX_THING_SOUND] = {sound_fields, false},
    [HX_THING_EVENT] = {event_fields, true},
    [HX_THING_PARTICLE] = {particle_fields, false},
    [HX_THING_CHALK] = {chalk_fields, false},
    [HX_THING_ROPE] = {rope_fields, false},
    [HX_THING_TRAIL] = {trail_fields, false},
    [HX_THING_HINT] = {hint_fields, true},
    [HX_THING_HELD] = {held_fields, true},
    [HX_THING_PAUSE] = {pause_fields, true},
};

hx_status hx_read_thing(hx_reader *reader, const hx_node *node, hx_thing *thing, unsigned *given)
{
    const hx_field *fields = hx_thing_forms[thing->kind].fields;
    thing->source = hx_tree_source(reader->tree, node);
    if (thing->kind == HX_THING_HELD) {
        /* What is held replaces what was, whole. */
        *given |= HX_FIELD_ACTIVE | HX_FIELD_NAME | HX_FIELD_GLYPH | HX_FIELD_COLOR;
        thing->active = !hx_is_written_null(node);
        if (!thing->active) {
            return HX_OK;
        }
    }
    thing_record record = {.thing = *thing};
    if (node->kind != HX_NODE_MAP && hx_thing_forms[thing->kind].has_short_form) {
        HX_TRY(hx_read_value(reader, node, fields, &record));
        *given |= fields->bit;
    } else {
        HX_TRY(hx_read_fields(reader, node, fields, &record, given));
    }
    *thing = record.thing;
    return HX_OK;
}

hx_status hx_require_thing(hx_reader *reader, const hx_node *node, hx_thing_kind kind,
                           unsigned given)
{
    return hx_require_fields(reader, node, hx_thing_forms[kind].fields,
                             hx_thing_required_fields(kind) & ~given);
}

bool hx_is_single(hx_thing_kind kind)
{
    return kind == HX_THING_PLAYER || kind == HX_THING_HELD || kind == HX_THING_PAUSE;
}

hx_status hx_read_each_thing(hx_reader *reader, const hx_node *node, hx_thing_kind kind,
                             hx_child_reader *read, void *context)
{
    if (hx_is_single(kind) && node != NULL) {
        return read(reader, node, context);
    }
    return hx_read_each(reader, node, HX_NODE_LIST, read, context);
}

hx_status hx_read_player(hx_reader *reader, const hx_node *node, const hx_thing *start,
                         hx_settings *settings)
{
    thing_record record = {start != NULL ? *start : hx_thing_defaults(HX_THING_PLAYER), *settings};
    unsigned given = start != NULL ? HX_FIELD_AT : 0;
    if (node != NULL && node->kind != HX_NODE_NULL) {
        HX_TRY(hx_read_fields(reader, node, hx_player_fields, &record, &given));
        if (start == NULL && given != 0) {
            record.thing.source = hx_tree_source(reader->tree, node);
            HX_TRY(hx_require_thing(reader, node, HX_THING_PLAYER, given));
        }
    }
    *settings = record.settings;
    return given != 0 ? hx_scene_add_thing(reader->scene, &record.thing, reader->err) : HX_OK;
}

static hx_status add_thing(hx_reader *reader, const hx_node *node, void *context)
{
    hx_thing thing = hx_thing_defaults(*(const hx_thing_kind *)context);
    unsigned given = 0;
    HX_TRY(hx_read_thing(reader, node, &thing, &given));
    HX_TRY(hx_require_thing(reader, node, thing.kind, given));
    return hx_scene_add_thing(reader->scene, &thing, reader->err);
}

hx_status hx_read_things(hx_reader *reader, const hx_node *node, hx_thing_kind kind)
{
    return hx_read_each_thing(reader, node, kind, add_thing, &kind);
}

const char *hx_things_key(hx_thing_kind kind)
{
    typedef struct lists {
        const hx_node *things[HX_THING_KIND_COUNT];
    } lists;
    static const hx_field by_kind[HX_THING_KIND_COUNT] = {HX_THINGS_FIELDS(lists)};
    return by_kind[kind].key;
}

static void write_thing(hx_writer *writer, const hx_field *fields, const thing_record *record,
                        thing_record base, unsigned given)
{
    const hx_thing *thing = &record->thing;
    const char *key = hx_is_single(thing->kind) ? hx_things_key(thing->kind) : NULL;
    if (thing->kind == HX_THING_HELD && !thing->active) {
        hx_emit_literal(&writer->out, key, "null");
        return;
    }
    hx_emit_open(&writer->out, key, HX_FLOW_MAP);
    /* The id goes first, where the eye looks for it. */
    if (key == NULL && thing->id != NULL) {
        hx_emit_text(&writer->out, "id", thing->id);
    }
    base.thing.id = thing->id;
    hx_write_fields(writer, fields, record, &base, given);
    hx_emit_close(&writer->out);
}

void hx_write_thing_change(hx_writer *writer, const hx_thing *thing, unsigned given)
{
    const thing_record record = {.thing = *thing};
    write_thing(writer, hx_thing_forms[thing->kind].fields, &record, record, given);
}

static void write_kind(hx_writer *writer, hx_thing_kind kind)
{
    const hx_field *fields =
        kind == HX_THING_PLAYER ? hx_player_fields : hx_thing_forms[kind].fields;
    const thing_record base = {hx_thing_defaults(kind), hx_settings_defaults()};
    const unsigned given =
        kind == HX_THING_PAUSE ? HX_FIELD_ACTIVE : hx_thing_required_fields(kind);
    thing_record record = {base.thing, *hx_scene_settings(writer->scene)};
    hx_section list = {hx_things_key(kind), HX_BLOCK_LIST, false};
    size_t count = 0, written = 0;
    const hx_thing *things = hx_scene_things(writer->scene, &count);
    for (size_t i = 0; i < hx_scene_opening_count(writer->scene); i++) {
        if (things[i].kind == kind) {
            if (!hx_is_single(kind)) {
                hx_section_enter(writer, &list);
            }
            record.thing = things[i];
            write_thing(writer, fields, &record, base, given);
            written++;
        }
    }
    hx_section_leave(writer, &list);
    /* A body may be given without a player to stand in it. */
    if (written == 0 && hx_fields_differ(fields, &record, &base)) {
        write_thing(writer, fields, &record, base, 0);
    }
}

void hx_write_things(hx_writer *writer)
{
    for (hx_thing_kind kind = 0; kind < HX_THING_KIND_COUNT; kind++) {
        write_kind(writer, kind);
    }
}
