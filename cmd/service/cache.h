/* Loaded scenes and their warm renderers, within a limit on memory. Any thread may call. */
#ifndef HX_CMD_SERVICE_CACHE_H
#define HX_CMD_SERVICE_CACHE_H

#include "cmd/job/encoder.h"
#include "cmd/job/request.h"
#include "cmd/load/claims.h"
#include "cmd/load/glances.h"

typedef struct hx_cache hx_cache;

/* An easel that has drawn one scene, and the encoder of its last still. */
typedef struct hx_stand {
    hx_easel easel;
    hx_encoder encoder;
    hx_option_id kind; /* the encoder's */
    struct hx_stand *next;
} hx_stand;

typedef struct hx_cached {
    hx_scene *scene;
    hx_map_names maps;
    hx_claims files;
    hx_import_options import;
    /* The rest are the cache's own. */
    const char *name;
    hx_stand *idle; /* the last used comes first */
    size_t scene_bytes, bytes, holders;
    uint64_t last_used;
    bool is_listed;
} hx_cached;

typedef struct hx_cache_figures {
    uint64_t scenes, bytes, hits, loads, evictions;
} hx_cache_figures;

/* A scene keeps at most `most_idle` stands. A paged one counts for all of `memory`, which is held
 * to half the limit. */
hx_status hx_cache_create(size_t limit, size_t memory, size_t most_idle, hx_cache **cache,
                          hx_error *err);
void hx_cache_destroy(hx_cache *cache);
hx_cache_figures hx_cache_count(hx_cache *cache);

/* NULL unless it is loaded, none of its files has changed since, and none has failed to be paged.
 */
hx_cached *hx_cache_find(hx_cache *cache, const char *name, const hx_import_options *import);
/* Whether the scenes that only calls are keeping, being posted or dropped, take the limit again. */
bool hx_cache_is_overdrawn(hx_cache *cache);
/* Reads the file of that name or, if there is one, `text`, which is not kept for others. */
hx_status hx_cache_load(hx_cache *cache, const char *name, const hx_bytes *text,
                        const hx_import_options *import, hx_cached **cached, hx_error *err);
/* For each scene that was found or loaded. NULL is harmless. */
void hx_cache_let_go(hx_cache *cache, hx_cached *cached);

/* Gives what the cache knows of the root's files, and keeps `glances` in its place. */
hx_glances hx_cache_swap_glances(hx_cache *cache, hx_glances glances);

/* NULL if memory is short. */
hx_stand *hx_cache_borrow_stand(hx_cache *cache, hx_cached *cached, const hx_options *options);
void hx_cache_return_stand(hx_cache *cache, hx_cached *cached, hx_stand *stand);

#endif
