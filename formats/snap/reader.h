/* Reading a tree's mappings into structs, by tables of fields. */
#ifndef HX_SNAP_READER_H
#define HX_SNAP_READER_H

#include "formats/import.h"
#include "formats/io/tree.h"
#include "render/base/error.h"

enum { HX_MAX_TEXT_BYTES = 1000, HX_MAX_YAW_DEGREES = 32000, HX_MAX_PITCH_DEGREES = 90 };

typedef struct hx_reader {
    hx_tree *tree;
    hx_scene *scene; /* gives the names of materials and species; NULL while reading a path */
    hx_error *err;
    int64_t fill_budget, cut_blocks; /* see hx_charge_fill */
    const hx_pardon *pardon;         /* or NULL */
} hx_reader;

/* Fails with a message that points at `node`. */
#define hx_reject(reader, node, ...) \
    hx_fail_at((reader)->err, HX_ERROR_INVALID, hx_tree_source((reader)->tree, node), __VA_ARGS__)

/* Passes on the status of a scene call, pointing its message at `node`. */
hx_status hx_blame(hx_reader *reader, const hx_node *node, hx_status status);

/* How a value is written, and the type that stores it. */
typedef enum hx_value_type {
    HX_VALUE_NODE,        /* anything, for the caller to read: const hx_node * */
    HX_VALUE_TEXT,        /* const char *; null gives NULL */
    HX_VALUE_BOOL,        /* bool */
    HX_VALUE_VISIBILITY,  /* true, false or null: hx_visibility */
    HX_VALUE_INTEGER,     /* from `low` to `high`: int32_t */
    HX_VALUE_FIXED,       /* from `low` to `high`: hx_fixed */
    HX_VALUE_LENGTH,      /* above 0, up to `high`: hx_fixed */
    HX_VALUE_SECONDS,     /* hx_micros */
    HX_VALUE_YAW,         /* hx_angle */
    HX_VALUE_PITCH,       /* hx_angle */
    HX_VALUE_PAIR,        /* [x, y] of a sector world: hx_fixed[2] */
    HX_VALUE_POINT,       /* [x, y, z]: hx_vec3 */
    HX_VALUE_VOXEL,       /* whole [x, y, z]: hx_ivec3 */
    HX_VALUE_REFLECTANCE, /* a grey, or [r, g, b]: hx_linear */
    HX_VALUE_COLOR,       /* hx_rgb */
    HX_VALUE_GLYPH,       /* uint32_t */
    HX_VALUE_WORD,        /* one of `words`: an enum */
    HX_VALUE_WORDS,       /* one of `words`, or a list: a bit for each, unsigned */
    HX_VALUE_MATERIAL,    /* a name: int32_t */
    HX_VALUE_SPECIES,     /* a name: int32_t */
} hx_value_type;

/* A table of these ends with one that has no key. */
typedef struct hx_field {
    const char *key;
    size_t offset;
    hx_value_type type;
    unsigned bit; /* joins `given` when the key is there */
    int32_t low, high;
    const char *const *words;
    bool required;
} hx_field;

/* The key, then the rest of the field from its type on. */
#define HX_FIELD(record, member, name, ...) \
    { \
        .key = (name), .offset = offsetof(record, member), .type = __VA_ARGS__ \
    }

/* The mappings of a snapshot, each defined beside its reader. The JSON Schema is made from them. */
extern const hx_field hx_snapshot_fields[], hx_import_fields[], hx_grid_fields[],
    hx_voxels_fields[], hx_layer_fields[], hx_box_fields[], hx_chunk_fields[], hx_sector_fields[],
    hx_line_fields[], hx_side_fields[], hx_material_fields[], hx_species_fields[],
    hx_image_fields[], hx_legend_fields[], hx_tick_fields[], hx_player_fields[];
extern const hx_field *const hx_view_fields;

/* Stores the value in the field's member of `record`. */
hx_status hx_read_value(hx_reader *reader, const hx_node *node, const hx_field *field,
                        void *record);
/* Reads each key of a mapping, leaving the rest of `record` alone. `given` may be NULL. */
hx_status hx_read_fields(hx_reader *reader, const hx_node *map, const hx_field *fields,
                         void *record, unsigned *given);
/* Fails, naming its key, if `map` lacks a field whose bit is in `missing`. */
hx_status hx_require_fields(hx_reader *reader, const hx_node *map, const hx_field *fields,
                            unsigned missing);

/* Calls `read` for each item of a list, or each entry of a mapping but the user's own. A NULL or
 * null `node` has none. */
typedef hx_status hx_child_reader(hx_reader *reader, const hx_node *child, void *context);
hx_status hx_read_each(hx_reader *reader, const hx_node *node, hx_node_kind kind,
                       hx_child_reader *read, void *context);

/* Fails unless `node` is of that kind. */
hx_status hx_expect(hx_reader *reader, const hx_node *node, hx_node_kind kind);
/* `null` or `~`, as opposed to a value that was left out or lost to a comment. */
bool hx_is_written_null(const hx_node *node);
/* The key that holds a value, or the list that it is in. */
const char *hx_label(const hx_node *node);
/* Fails with the nearest spelling among `words`, which end in NULL. */
hx_status hx_reject_word(hx_reader *reader, hx_source source, const char *what, const char *word,
                         const char *const *words);
/* Checks that the root is a mapping whose `key` gives a version that is read. */
hx_status hx_check_version(hx_reader *reader, const char *key);

#endif
