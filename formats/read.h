/* Reading scenes and camera paths. */
#ifndef HX_FORMATS_READ_H
#define HX_FORMATS_READ_H

#include "formats/import.h"

/* Reads a snapshot or a foreign level into a finished scene. */
hx_status hx_read_scene(const hx_file *file, const hx_resolver *resolver, hx_scene **scene,
                        hx_error *err);
/* The same with options, which override those under a snapshot's `import`. */
hx_status hx_read_scene_with(const hx_file *file, const hx_import_options *options,
                             const hx_resolver *resolver, hx_scene **scene, hx_error *err);
hx_status hx_read_path(const hx_file *file, hx_path **path, hx_error *err);

/* False only if reading this scene is sure to open no other file. It takes a glance, not a parse.
 */
bool hx_may_name_files(const hx_file *file);

bool hx_starts_as_snapb(hx_bytes bytes);

/* Whether a file's name ends as that of a scene or a camera path does, in any letter case. */
bool hx_is_scene_name(const char *name);
bool hx_is_snap_name(const char *name);
bool hx_is_snapb_name(const char *name);
bool hx_is_path_name(const char *name);
/* Whether it ends as some levels' names do, and other files' too: .json, .txt or .map. */
bool hx_is_doubtful_name(const char *name);
/* Whether a file with a doubtful name is a level. It takes a glance, not a parse. */
bool hx_looks_like_a_level(const hx_file *file);
/* The same two for the tilesets, templates and pictures that a level names. */
bool hx_is_part_name(const char *name);
bool hx_looks_like_a_part(const hx_file *file);
/* Whether such a name is one that only its content could tell from a report's. */
bool hx_may_be_source_name(const char *name);
/* Whether a file with that kind of name is a level, a snapshot, a tileset or a template. */
bool hx_looks_like_a_source(const hx_file *file);

#endif
