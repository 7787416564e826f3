/* Putting a finding's texts together. */
#ifndef HX_CMD_COMMANDS_AUDIT_PHRASE_H
#define HX_CMD_COMMANDS_AUDIT_PHRASE_H

#include "cmd/commands/audit/words.h"
#include "formats/text.h"

/* Room for two paths and an id, each with every character quoted. Zero `length` to start. */
typedef struct hx_phrase {
    char text[40000];
    size_t length;
} hx_phrase;

void hx_phrase_add(hx_phrase *out, const char *format, ...) HX_PRINTF(2);
/* The shell command that draws the fault's frame. */
void hx_phrase_command(hx_phrase *out, const hx_audited *audited, const hx_fault *fault);

/* The fewest digits that read back as the same number. */
hx_decimal hx_exact_decimal(hx_fixed value);

/* NULL for -1. */
static inline const hx_thing *hx_audited_thing(const hx_audited *audited, int32_t index)
{
    size_t count = 0;
    return index >= 0 ? &hx_scene_things(audited->level.scene, &count)[index] : NULL;
}

#endif
