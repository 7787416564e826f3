#include "cmd/commands/stream/complaints.h"

#include "cmd/os/message.h"

#include <stdio.h>

/* A game that makes up keys as it goes must not fill memory with them. */
enum { MOST_IGNORED_KEYS = 100 };

static void complain(hx_complaints *complaints, const char *text)
{
    if (!complaints->holds) {
        hx_say("%s", text);
        return;
    }
    const char *copy = complaints->held_count < HX_MOST_HELD_COMPLAINTS
                           ? hx_arena_copy(&complaints->text, text, strlen(text))
                           : NULL;
    if (copy != NULL) {
        complaints->held[complaints->held_count++] = copy;
    } else {
        complaints->dropped++;
    }
}

void hx_complain_of_message(hx_complaints *complaints, const hx_error *cause)
{
    complaints->bad_messages++;
    complaints->latest = *cause;
    complain(complaints, cause->message);
}

void hx_complain_of_key(hx_complaints *complaints, const hx_stray_key *key)
{
    hx_names *known = &complaints->ignored_keys;
    char name[128];
    (void)snprintf(name, sizeof name, "%.60s.%.60s", key->within != NULL ? key->within : "",
                   key->name);
    if (known->count == MOST_IGNORED_KEYS || hx_names_find(known, name) >= 0) {
        return;
    }
    const char *copy = hx_arena_copy(&complaints->text, name, strlen(name));
    if (copy != NULL && hx_names_set(known, copy, 0)) {
        hx_error note;
        (void)hx_fail_at(&note, HX_ERROR_INVALID, key->source,
                         "ignoring the unknown key \"%.60s\", here and from now on%s", key->name,
                         known->count == MOST_IGNORED_KEYS ? "; no more will be named" : "");
        complain(complaints, note.message);
    }
}

void hx_complaints_finish(hx_complaints *complaints)
{
    for (size_t i = 0; i < complaints->held_count; i++) {
        hx_say("%s", complaints->held[i]);
    }
    if (complaints->dropped > 0) {
        hx_say("and %zu more; redirect standard error to see them all", complaints->dropped);
    }
    hx_names_release(&complaints->ignored_keys);
    hx_arena_release(&complaints->text);
}
