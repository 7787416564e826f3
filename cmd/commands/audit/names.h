/* Things and places as their level's maker knows them: by id and in metres or, in a Doom map, by
 * number and in its own units. */
#ifndef HX_CMD_COMMANDS_AUDIT_NAMES_H
#define HX_CMD_COMMANDS_AUDIT_NAMES_H

#include "cmd/commands/audit/phrase.h"

void hx_say_thing(hx_phrase *out, const hx_audited *audited, int32_t index);
void hx_say_place(hx_phrase *out, const hx_audited *audited, hx_vec3 at);
void hx_say_entrance(hx_phrase *out, const hx_audited *audited, const hx_entrance *entrance);
/* The subjects of a group of faults, by number. */
void hx_say_group(hx_phrase *out, const hx_audited *audited, const hx_fault *faults, size_t count);
/* The light, as its map stores it, of a Doom map's sector. */
int32_t hx_stored_light(const hx_audited *audited, int32_t sector);

#endif
