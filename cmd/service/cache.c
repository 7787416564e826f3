#include "cmd/service/cache.h"

#include "cmd/load/load.h"
#include "cmd/service/scales.h"

#include <pthread.h>
#include <string.h>

enum { MOST_SCENES = 1024 };

struct hx_cache {
    pthread_mutex_t lock;
    size_t limit, most_idle;
    hx_cached *scenes[MOST_SCENES + 1];
    size_t memory; /* for the blocks of each paged scene */
    uint64_t uses;
    size_t stray_bytes; /* of scenes that are held but not listed */
    hx_cache_figures figures;
    hx_glances glances;
};

hx_status hx_cache_create(size_t limit, size_t memory, size_t most_idle, hx_cache **cache,
                          hx_error *err)
{
    *cache = hx_allocate(NULL, 1, sizeof **cache);
    if (*cache == NULL) {
        return hx_fail_memory(err);
    }
    pthread_mutex_init(&(*cache)->lock, NULL);
    (*cache)->limit = limit;
    (*cache)->memory = memory < limit / 2 ? memory : limit / 2;
    (*cache)->most_idle = most_idle;
    return HX_OK;
}

static void destroy_stands(hx_stand *stand)
{
    while (stand != NULL) {
        hx_stand *next = stand->next;
        hx_easel_release(&stand->easel);
        hx_encoder_release(&stand->encoder);
        hx_release(NULL, stand);
        stand = next;
    }
}

static void destroy(hx_cached *cached)
{
    destroy_stands(cached->idle);
    hx_scene_destroy(cached->scene);
    hx_map_names_release(&cached->maps);
    hx_claims_release(&cached->files);
    hx_release(NULL, cached);
}

static void destroy_if_unheld(hx_cache *cache, hx_cached *cached)
{
    if (cached->holders == 0 && !cached->is_listed) {
        cache->stray_bytes -= cached->scene_bytes;
        destroy(cached);
    }
}

static void unlist(hx_cache *cache, hx_cached *cached)
{
    size_t index = 0;
    while (cache->scenes[index] != cached) {
        index++;
    }
    cache->scenes[index] = cache->scenes[--cache->figures.scenes];
    cache->figures.bytes -= cached->bytes;
    cache->stray_bytes += cached->scene_bytes;
    cached->is_listed = false;
    destroy_if_unheld(cache, cached);
}

void hx_cache_destroy(hx_cache *cache)
{
    if (cache != NULL) {
        while (cache->figures.scenes > 0) {
            unlist(cache, cache->scenes[0]);
        }
        hx_glances_release(&cache->glances);
        pthread_mutex_destroy(&cache->lock);
        hx_release(NULL, cache);
    }
}

hx_cache_figures hx_cache_count(hx_cache *cache)
{
    pthread_mutex_lock(&cache->lock);
    const hx_cache_figures figures = cache->figures;
    pthread_mutex_unlock(&cache->lock);
    return figures;
}

hx_glances hx_cache_swap_glances(hx_cache *cache, hx_glances glances)
{
    pthread_mutex_lock(&cache->lock);
    const hx_glances kept = cache->glances;
    cache->glances = glances;
    pthread_mutex_unlock(&cache->lock);
    return kept;
}

/* Never the last one used, which is known to fit by itself. */
static void evict(hx_cache *cache)
{
    while (cache->figures.scenes > MOST_SCENES ||
           (cache->figures.bytes > cache->limit && cache->figures.scenes > 1)) {
        hx_cached *oldest = cache->scenes[0];
        for (size_t i = 1; i < cache->figures.scenes; i++) {
            oldest = cache->scenes[i]->last_used < oldest->last_used ? cache->scenes[i] : oldest;
        }
        unlist(cache, oldest);
        cache->figures.evictions++;
    }
}

static hx_cached *look_up(const hx_cache *cache, const char *name, const hx_import_options *import)
{
    for (size_t i = 0; i < cache->figures.scenes; i++) {
        hx_cached *cached = cache->scenes[i];
        if (strcmp(cached->name, name) == 0 && hx_import_options_equal(&cached->import, import)) {
            return cached;
        }
    }
    return NULL;
}

hx_cached *hx_cache_find(hx_cache *cache, const char *name, const hx_import_options *import)
{
    pthread_mutex_lock(&cache->lock);
    hx_cached *cached = look_up(cache, name, import);
    if (cached != NULL && (hx_claims_inputs_changed(&cached->files) ||
                           hx_scene_check_reads(cached->scene, NULL) != HX_OK)) {
        unlist(cache, cached);
        cached = NULL;
    }
    if (cached != NULL) {
        cached->holders++;
        cached->last_used = ++cache->uses;
        cache->figures.hits++;
    }
    pthread_mutex_unlock(&cache->lock);
    return cached;
}

void hx_cache_let_go(hx_cache *cache, hx_cached *cached)
{
    if (cached != NULL) {
        pthread_mutex_lock(&cache->lock);
        cached->holders--;
        destroy_if_unheld(cache, cached);
        pthread_mutex_unlock(&cache->lock);
    }
}

/* ---- Loading --------------------------------------------------------------------------------- */

static bool own(hx_cached *cached, const char **text)
{
    if (*text == NULL) {
        return true;
    }
    *text = hx_arena_copy(&cached->files.strings, *text, strlen(*text));
    return *text != NULL;
}

static hx_status read_scene(const hx_cache *cache, hx_cached *cached, const hx_bytes *text,
                            hx_error *err)
{
    if (!own(cached, &cached->name) || !own(cached, &cached->import.map) ||
        !own(cached, &cached->import.iwad) || !own(cached, &cached->import.walls)) {
        return hx_fail_memory(err);
    }
    cached->import.memory = cache->memory;
    cached->import.allocator = hx_scales_begin(cache->limit);
    const hx_status status = text != NULL
                                 ? hx_load_from(&(hx_file){cached->name, *text}, &cached->import,
                                                &cached->files, &cached->scene, err)
                                 : hx_load_maps(cached->name, &cached->import, &cached->files,
                                                &cached->maps, &cached->scene, err);
    if (!hx_scales_end(&cached->scene_bytes)) {
        return hx_fail(err, HX_ERROR_LIMIT,
                       "%s needs more than the %zu MiB that the service has for scenes (--cache)",
                       cached->name, cache->limit >> 20);
    }
    cached->scene_bytes += status == HX_OK ? hx_scene_paging(cached->scene).memory : 0;
    cached->bytes = cached->scene_bytes;
    return status;
}

static void list(hx_cache *cache, hx_cached *cached)
{
    hx_cached *twin = look_up(cache, cached->name, &cached->import);
    if (twin != NULL) {
        unlist(cache, twin);
    }
    cached->is_listed = true;
    cached->last_used = ++cache->uses;
    cache->scenes[cache->figures.scenes++] = cached;
    cache->figures.bytes += cached->bytes;
    cache->figures.loads++;
    evict(cache);
}

bool hx_cache_is_overdrawn(hx_cache *cache)
{
    pthread_mutex_lock(&cache->lock);
    const bool is_overdrawn = cache->stray_bytes > cache->limit;
    pthread_mutex_unlock(&cache->lock);
    return is_overdrawn;
}

hx_status hx_cache_load(hx_cache *cache, const char *name, const hx_bytes *text,
                        const hx_import_options *import, hx_cached **cached, hx_error *err)
{
    hx_cached *made = hx_allocate(NULL, 1, sizeof *made);
    if (made == NULL) {
        return hx_fail_memory(err);
    }
    made->name = name;
    made->import = *import;
    const hx_status status = read_scene(cache, made, text, err);
    if (status != HX_OK) {
        destroy(made);
        return status;
    }
    made->holders = 1;
    pthread_mutex_lock(&cache->lock);
    if (text == NULL) {
        list(cache, made);
    } else {
        cache->stray_bytes += made->scene_bytes;
    }
    pthread_mutex_unlock(&cache->lock);
    *cached = made;
    return HX_OK;
}

/* ---- Stands ---------------------------------------------------------------------------------- */

/* A renderer's tree is counted as another copy of the scene. */
static size_t weight_of(const hx_cached *cached, const hx_stand *stand)
{
    return hx_easel_bytes(&stand->easel.config) + cached->scene_bytes;
}

/* Keeps the newest stands that there is room for, and gives the rest. */
static hx_stand *reweigh(hx_cache *cache, hx_cached *cached)
{
    size_t bytes = cached->scene_bytes;
    const size_t most = cached->is_listed ? cache->most_idle : 1;
    hx_stand **link = &cached->idle;
    for (size_t kept = 0;
         *link != NULL && kept < most && bytes + weight_of(cached, *link) <= cache->limit; kept++) {
        bytes += weight_of(cached, *link);
        link = &(*link)->next;
    }
    hx_stand *spare = *link;
    *link = NULL;
    if (cached->is_listed) {
        cache->figures.bytes += bytes - cached->bytes;
    }
    cached->bytes = bytes;
    evict(cache);
    return spare;
}

static bool suits(const hx_renderer_config *made, const hx_renderer_config *wanted)
{
    return made->columns == wanted->columns && made->rows == wanted->rows &&
           made->display == wanted->display;
}

hx_stand *hx_cache_borrow_stand(hx_cache *cache, hx_cached *cached, const hx_options *options)
{
    pthread_mutex_lock(&cache->lock);
    hx_stand **link = &cached->idle;
    while (*link != NULL && !suits(&(*link)->easel.config, &options->renderer)) {
        link = &(*link)->next;
    }
    hx_stand *stand = *link;
    if (stand != NULL) {
        *link = stand->next;
    }
    pthread_mutex_unlock(&cache->lock);
    if (stand == NULL) {
        stand = hx_allocate(NULL, 1, sizeof *stand);
    }
    return stand;
}

void hx_cache_return_stand(hx_cache *cache, hx_cached *cached, hx_stand *stand)
{
    /* A scene that is drawn once is spared the set-up that only later pictures would repay. */
    stand->easel.stays_warm = true;
    pthread_mutex_lock(&cache->lock);
    stand->next = cached->idle;
    cached->idle = stand;
    hx_stand *spare = reweigh(cache, cached);
    pthread_mutex_unlock(&cache->lock);
    destroy_stands(spare);
}
