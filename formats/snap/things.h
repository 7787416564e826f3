/* The things that snapshots, ticks and legends list. */
#ifndef HX_SNAP_THINGS_H
#define HX_SNAP_THINGS_H

#include "formats/snap/writer.h"

/* The keys that hold things, in order of kind, for a record that has
 * `const hx_node *things[HX_THING_KIND_COUNT]`. */
#define HX_THINGS_FIELD(record, kind, key) HX_FIELD(record, things[kind], key, HX_VALUE_NODE)
#define HX_THINGS_FIELDS(record) \
    HX_THINGS_FIELD(record, HX_THING_PLAYER, "player"), \
        HX_THINGS_FIELD(record, HX_THING_ACTOR, "actors"), \
        HX_THINGS_FIELD(record, HX_THING_LOOT, "loot"), \
        HX_THINGS_FIELD(record, HX_THING_EXIT, "exits"), \
        HX_THINGS_FIELD(record, HX_THING_DOOR, "doors"), \
        HX_THINGS_FIELD(record, HX_THING_LIGHT, "lights"), \
        HX_THINGS_FIELD(record, HX_THING_SOUND, "sounds"), \
        HX_THINGS_FIELD(record, HX_THING_EVENT, "events"), \
        HX_THINGS_FIELD(record, HX_THING_PARTICLE, "particles"), \
        HX_THINGS_FIELD(record, HX_THING_CHALK, "chalk"), \
        HX_THINGS_FIELD(record, HX_THING_ROPE, "ropes"), \
        HX_THINGS_FIELD(record, HX_THING_TRAIL, "trails"), \
        HX_THINGS_FIELD(record, HX_THING_HINT, "hints"), \
        HX_THINGS_FIELD(record, HX_THING_HELD, "held"), \
        HX_THINGS_FIELD(record, HX_THING_PAUSE, "paused")

typedef struct hx_thing_form {
    const hx_field *fields;
    bool has_short_form; /* a single value stands for the first field */
} hx_thing_form;

extern const hx_thing_form hx_thing_forms[HX_THING_KIND_COUNT];

/* Lays what `node` says over `thing`, whose kind is set, and adds the HX_FIELD_ bits to `given`. */
hx_status hx_read_thing(hx_reader *reader, const hx_node *node, hx_thing *thing, unsigned *given);
/* Fails unless `given` has all that a new thing of the kind needs. */
hx_status hx_require_thing(hx_reader *reader, const hx_node *node, hx_thing_kind kind,
                           unsigned given);
/* Calls `read` for each thing under the key for that kind: a list's items, or the one value. */
hx_status hx_read_each_thing(hx_reader *reader, const hx_node *node, hx_thing_kind kind,
                             hx_child_reader *read, void *context);

/* Adds a snapshot's `player` to the scene, over `start`, which is from a map and may be NULL. The
 * size of the body goes into `settings`. */
hx_status hx_read_player(hx_reader *reader, const hx_node *node, const hx_thing *start,
                         hx_settings *settings);
/* Adds all that a snapshot lists of any other kind. */
hx_status hx_read_things(hx_reader *reader, const hx_node *node, hx_thing_kind kind);

/* The key that holds things of a kind, and whether it holds one and not a list. */
const char *hx_things_key(hx_thing_kind kind);
bool hx_is_single(hx_thing_kind kind);
/* Writes the HX_FIELD_ bits in `given`: as an item of the open list or, if single, under its key.
 */
void hx_write_thing_change(hx_writer *writer, const hx_thing *thing, unsigned given);
/* The player and the body, and all else that the scene starts with. */
void hx_write_things(hx_writer *writer);

#endif
