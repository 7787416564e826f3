#include "cmd/load/claims.h"

#include "formats/read.h"
#include "render/base/error.h"
#include "render/base/hash.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

typedef struct hx_claim {
    const char *writer; /* NULL for an input */
    bool imported, is_absent;
    const char *name; /* of an input; it and the stamp say whether that has changed */
    uint64_t stamp;
} hx_claim;

typedef struct identity {
    char text[320];
} identity;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* A file that does not exist yet is known by its folder and its name in it. */
static identity identify(const struct stat *info, const char *name_in_folder)
{
    identity key;
    (void)snprintf(key.text, sizeof key.text, "%jx:%jx/%s", (uintmax_t)info->st_dev,
                   (uintmax_t)info->st_ino, name_in_folder);
    return key;
}

static hx_claim *find(const hx_claims *claims, const identity *key)
{
    const int32_t index = hx_names_find(&claims->by_identity, key->text);
    return index < 0 ? NULL : &claims->list.items[index];
}

static hx_status add(hx_claims *claims, const identity *key, hx_claim claim, hx_error *err)
{
    const char *kept = hx_arena_copy(&claims->strings, key->text, strlen(key->text));
    const int32_t index = (int32_t)claims->list.count;
    return kept != NULL && HX_PUSH(NULL, claims->list, claim) &&
                   hx_names_set(&claims->by_identity, kept, index)
               ? HX_OK
               : hx_fail_memory(err);
}

void hx_claims_release(hx_claims *claims)
{
    hx_arena_release(&claims->strings);
    hx_names_release(&claims->by_identity);
    hx_release(NULL, claims->list.items);
}

static hx_status fail_on_input(const char *name, const char *writer, hx_error *err)
{
    return hx_fail(err, HX_ERROR_USAGE, "%s is an input, and %s would write over it", name, writer);
}

static hx_status add_input(hx_claims *claims, const char *name, const struct stat *info,
                           bool imported, hx_error *err)
{
    const identity key = identify(info, "");
    hx_claim *earlier = find(claims, &key);
    if (earlier == NULL) {
        const hx_claim claim = {NULL, imported, false,
                                hx_arena_copy(&claims->strings, name, strlen(name)),
                                hx_input_stamp(info)};
        return claim.name != NULL ? add(claims, &key, claim, err) : hx_fail_memory(err);
    }
    earlier->imported = earlier->imported || imported;
    return earlier->writer == NULL ? HX_OK : fail_on_input(name, earlier->writer, err);
}

hx_status hx_claim_input(hx_claims *claims, const char *name, const struct stat *info,
                         bool imported, hx_error *err)
{
    if (!S_ISREG(info->st_mode)) {
        return HX_OK;
    }
    pthread_mutex_lock(&lock);
    const hx_status status = add_input(claims, name, info, imported, err);
    pthread_mutex_unlock(&lock);
    return status;
}

hx_status hx_claim_and_read(hx_claims *claims, const char *name, hx_input_kind kind,
                            hx_input *input, hx_file *file, hx_error *err)
{
    HX_TRY(hx_input_read(name, kind, input, err));
    *file =
        (hx_file){kind == HX_INPUT_ANY ? hx_input_label(name) : name, {input->data, input->size}};
    return hx_claim_input(claims, file->path, &input->info, kind == HX_INPUT_REGULAR, err);
}

hx_status hx_claim_absence(hx_claims *claims, const char *name, hx_error *err)
{
    identity key;
    (void)snprintf(key.text, sizeof key.text, "absent %jx",
                   (uintmax_t)hx_hash_bytes(name, strlen(name), 0));
    hx_status status = HX_OK;
    pthread_mutex_lock(&lock);
    if (find(claims, &key) == NULL) {
        const hx_claim claim = {.is_absent = true,
                                .name = hx_arena_copy(&claims->strings, name, strlen(name))};
        status = claim.name != NULL ? add(claims, &key, claim, err) : hx_fail_memory(err);
    }
    pthread_mutex_unlock(&lock);
    return status;
}

static hx_status claim_for_writer(hx_claims *claims, const identity *key, const char *label,
                                  const char *writer, hx_error *err)
{
    const hx_claim *earlier = find(claims, key);
    if (earlier == NULL) {
        return add(claims, key, (hx_claim){.writer = writer}, err);
    }
    if (earlier->writer == NULL) {
        return fail_on_input(label, writer, err);
    }
    return hx_fail(err, HX_ERROR_USAGE,
                   "%s and %s would both write to %s; give each a file of its own%s",
                   earlier->writer, writer, label,
                   strcmp(label, hx_output_label("-")) == 0 ? ", with =FILE" : "");
}

static bool names_a_source(const char *name)
{
    return hx_is_scene_name(name) || hx_is_path_name(name);
}

hx_status hx_spare_sources(const char *name, const hx_place *place, const char *writer,
                           hx_error *err)
{
    bool holds_a_source = false;
    if (place->kind == HX_PLACE_FILE && hx_may_be_source_name(place->path.text)) {
        HX_TRY(hx_input_try(place->path.text, hx_looks_like_a_source, &holds_a_source, err));
    }
    return holds_a_source ? hx_fail(err, HX_ERROR_USAGE,
                                    "%s would write over %s, which looks like a level or a "
                                    "part of one; choose another name, or remove it first",
                                    writer, name)
                          : HX_OK;
}

hx_status hx_claim_output(hx_claims *claims, const char *name, const hx_place *place,
                          const char *writer, hx_error *err)
{
    const char *label = hx_output_label(name);
    if (!hx_place_is_stream(place) && (names_a_source(name) || names_a_source(place->path.text))) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "%s would write to %s, but an output never replaces a scene or a path",
                       writer, names_a_source(name) ? name : place->path.text);
    }
    if (place->kind == HX_PLACE_DESCRIPTOR) {
        identity key;
        (void)snprintf(key.text, sizeof key.text, "descriptor %d", place->descriptor);
        HX_TRY(claim_for_writer(claims, &key, label, writer, err));
    }
    /* Outputs may meet in a device such as /dev/null, or in a pipe that the caller joined. */
    if (S_ISCHR(place->info.st_mode) ||
        (place->kind == HX_PLACE_DESCRIPTOR && !S_ISREG(place->info.st_mode))) {
        return HX_OK;
    }
    const identity key =
        identify(&place->info, place->kind == HX_PLACE_NEW ? hx_base_name(place->path.text) : "");
    HX_TRY(claim_for_writer(claims, &key, label, writer, err));
    return hx_spare_sources(name, place, writer, err);
}

hx_status hx_claim_and_open(hx_claims *claims, const char *name, const char *writer,
                            hx_output **output, hx_error *err)
{
    hx_place place;
    HX_TRY(hx_place_find(name, &place, err));
    HX_TRY(hx_claim_output(claims, name, &place, writer, err));
    return hx_output_open(name, output, err);
}

hx_status hx_place_for_scene(const char *name, bool forced, hx_place *place, hx_error *err)
{
    HX_TRY(hx_place_find(name, place, err));
    if (place->kind == HX_PLACE_FILE && !forced) {
        return hx_fail(err, HX_ERROR_USAGE, "%s exists; add --force to replace it", name);
    }
    return HX_OK;
}

bool hx_claims_has_import(const hx_claims *claims, const struct stat *info)
{
    const identity key = identify(info, "");
    const hx_claim *claim = find(claims, &key);
    return claim != NULL && claim->imported;
}

bool hx_claims_inputs_changed(const hx_claims *claims)
{
    for (size_t i = 0; i < claims->list.count; i++) {
        const hx_claim *claim = &claims->list.items[i];
        struct stat info;
        if (claim->name != NULL && (claim->is_absent ? hx_input_exists(claim->name)
                                                     : stat(claim->name, &info) != 0 ||
                                                           hx_input_stamp(&info) != claim->stamp)) {
            return true;
        }
    }
    return false;
}

uint64_t hx_claims_fingerprint(const hx_claims *claims, uint64_t seed)
{
    for (size_t i = 0; i < claims->list.count; i++) {
        seed = hx_hash_bytes(&claims->list.items[i].stamp, sizeof(uint64_t), seed);
    }
    return seed;
}
