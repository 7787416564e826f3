/* The scenes that a command line names, with its folders searched. */
#ifndef HX_CMD_LOAD_SCENE_LIST_H
#define HX_CMD_LOAD_SCENE_LIST_H

#include "cmd/load/claims.h"
#include "cmd/load/glances.h"
#include "cmd/options/options.h"

typedef struct hx_listed_scene {
    const char *name;
    struct stat info; /* zero if it cannot be reached */
    bool from_folder, broken;
} hx_listed_scene;

/* Zero it to start. */
typedef struct hx_scene_list {
    HX_ARRAY(hx_listed_scene) scenes;
    hx_arena names;
    const hx_glances *earlier; /* an earlier search's, or NULL */
    hx_glances glances;
    size_t folders, not_scenes, excluded;
    bool incomplete; /* a folder was unreadable or held no scene, and that has been said */
} hx_scene_list;

/* Fills the list and claims its scenes as inputs. With several, it also claims what they import if
 * a folder was searched or if `protect_imports` is set, which costs a glance at each. */
hx_status hx_scene_list_gather(hx_scene_list *list, const hx_options *options, bool protect_imports,
                               hx_claims *claims, hx_error *err);
/* Only adds the scenes under one folder, in order of name. */
hx_status hx_scene_list_search(hx_scene_list *list, const hx_options *options, const char *root,
                               hx_error *err);
void hx_scene_list_release(hx_scene_list *list);

#endif
