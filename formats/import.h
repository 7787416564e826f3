/* What a user may say about reading a level in another program's format. */
#ifndef HX_FORMATS_IMPORT_H
#define HX_FORMATS_IMPORT_H

#include "formats/io.h"

enum { HX_MAX_SKILL = 5, HX_USUAL_MEMORY_MIB = 192 };

/* A key of a snapshot or a tick that means nothing there. */
typedef struct hx_stray_key {
    const char *name, *value; /* a list's or a mapping's value is "" */
    const char *within;       /* the key that it is under; NULL at the top */
    hx_source source;
} hx_stray_key;

/* Says whether to pass over a stray key, which is otherwise an error. */
typedef struct hx_pardon {
    bool (*is_granted)(void *context, const hx_stray_key *key);
    void *context;
} hx_pardon;

typedef enum hx_roof { HX_ROOF_AUTO, HX_ROOF_CEILING, HX_ROOF_SKY } hx_roof;
extern const char *const hx_roof_names[];

/* 0 or NULL leaves the choice to the importer, and one that has no use for an option ignores it. */
typedef struct hx_import_options {
    hx_fixed unit_m; /* metres a voxel */
    const char *map; /* in any letter case */
    const char *iwad;
    const char *iwad_from; /* the file that names `iwad`; NULL for the command line */
    int32_t skill;
    const char *walls;             /* of a Tiled map; docs/tiled.md gives the terms */
    hx_roof roof;                  /* of a floor plan */
    const hx_pardon *pardon;       /* for the snapshot itself */
    const hx_allocator *allocator; /* for the scene and its parsed files; never compared */
    /* A .snapb whose blocks would take more bytes than this is paged. It is never compared. */
    size_t memory;
    /* The file that is being read. A paged scene takes it over and zeroes it; without one, it keeps
     * a copy of the file's bytes. */
    hx_backing *backing;
} hx_import_options;

static inline size_t hx_import_memory(const hx_import_options *options)
{
    return options->memory != 0 ? options->memory : (size_t)HX_USUAL_MEMORY_MIB << 20;
}

/* `base` with the options that `over` gives replaced. */
hx_import_options hx_import_options_overlay(hx_import_options base, const hx_import_options *over);
bool hx_import_options_equal(const hx_import_options *one, const hx_import_options *other);

/* A note that starts with one of these changes the picture so much that it is said when drawing. */
#define HX_NOTE_WALLS "walls: "
#define HX_NOTE_MISSING "missing: "
/* Those of a scene's notes, on one line; empty if it has none. */
void hx_pressing_notes(const hx_scene *scene, char *text, size_t capacity);

#endif
