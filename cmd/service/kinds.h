/* Which of the root's files may be read: scenes, camera paths, and what they are made of. */
#ifndef HX_CMD_SERVICE_KINDS_H
#define HX_CMD_SERVICE_KINDS_H

#include "cmd/os/root.h"

extern const hx_root_rules hx_served_kinds;

/* Whether its name ends as a scene's can. */
bool hx_may_be_scene_name(const char *name);
/* Fails as hx_root_open does, unless the file is a scene. */
hx_status hx_check_scene_file(const char *name, hx_error *err);

#endif
