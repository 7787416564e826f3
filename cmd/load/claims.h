/* Which files a run reads and which it writes, by identity and not by spelling, so that no output
 * lands on an input or on another output. */
#ifndef HX_CMD_LOAD_CLAIMS_H
#define HX_CMD_LOAD_CLAIMS_H

#include "cmd/os/input.h"
#include "cmd/os/output.h"
#include "cmd/os/place.h"
#include "render/base/memory.h"
#include "render/base/names.h"

/* Zero it to start. */
typedef struct hx_claims {
    hx_arena strings;
    hx_names by_identity;
    HX_ARRAY(struct hx_claim) list;
} hx_claims;

void hx_claims_release(hx_claims *claims);

/* Several threads may call this at once, while none makes any other call on the claims. */
hx_status hx_claim_input(hx_claims *claims, const char *name, const struct stat *info,
                         bool imported, hx_error *err);
/* The same for one that a scene names and may do without: its coming is a change. */
hx_status hx_claim_absence(hx_claims *claims, const char *name, hx_error *err);
/* Reads a file and claims it: as imported, if it must be a regular one. Release `input` whether or
 * not this succeeds. */
hx_status hx_claim_and_read(hx_claims *claims, const char *name, hx_input_kind kind,
                            hx_input *input, hx_file *file, hx_error *err);
/* Refuses a place that holds a level or a part of one, though its name does not say so. */
hx_status hx_spare_sources(const char *name, const hx_place *place, const char *writer,
                           hx_error *err);
/* `writer` is how a message should name the output, and must outlast the claims. */
hx_status hx_claim_output(hx_claims *claims, const char *name, const hx_place *place,
                          const char *writer, hx_error *err);
/* Finds the name's place, claims it and opens it. */
hx_status hx_claim_and_open(hx_claims *claims, const char *name, const char *writer,
                            hx_output **output, hx_error *err);
/* Finds the place of a scene that is to be written, which replaces a file only if `forced`. */
hx_status hx_place_for_scene(const char *name, bool forced, hx_place *place, hx_error *err);
bool hx_claims_has_import(const hx_claims *claims, const struct stat *info);
/* Whether any input has been saved, replaced or removed since it was read. */
bool hx_claims_inputs_changed(const hx_claims *claims);
/* A hash of which inputs were read, and of when each had last been saved. */
uint64_t hx_claims_fingerprint(const hx_claims *claims, uint64_t seed);

#endif
