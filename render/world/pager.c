#include "render/world/pager.h"

#include <pthread.h>

#include "render/base/error.h"
#include "render/base/memory.h"

enum { LAYERS = HX_LAYER_LIGHT + 1 };

typedef struct page_state {
    hx_chunk *chunk;    /* NULL unless it is resident */
    uint64_t materials; /* 0 if they are not known */
    uint32_t holders;
    uint32_t older, newer; /* in the ring of those that are resident and have no holder */
    bool is_offered;
} page_state;

struct hx_pager {
    const hx_allocator *allocator;
    hx_block_source source;
    bool offers[HX_MAX_MATERIALS];
    size_t block_count;
    int32_t chunk_layers;
    uint32_t page_count; /* and the index of the ring's head */
    size_t capacity;     /* in chunks */
    hx_chunk *rock;      /* stands in for what could not be had */
    hx_lease *common;
    pthread_mutex_t lock; /* guards the rest, and all that changes in a lease */
    page_state *pages;
    size_t resident;
    hx_paging figures;
};

struct hx_lease {
    hx_pager *pager;
    uint32_t *pages; /* those that are held, in the same allocation */
    size_t count;
    hx_error failure;
    _Atomic(const hx_chunk *) held[]; /* by page; read without the lock */
};

/* ---- With the lock held ---------------------------------------------------------------------- */

static void hold(hx_pager *pager, size_t page)
{
    page_state *state = &pager->pages[page];
    if (state->holders++ == 0) {
        pager->pages[state->older].newer = state->newer;
        pager->pages[state->newer].older = state->older;
    }
}

static void join_ring(hx_pager *pager, size_t page)
{
    page_state *head = &pager->pages[pager->page_count];
    pager->pages[page].older = head->older;
    pager->pages[page].newer = pager->page_count;
    pager->pages[head->older].newer = (uint32_t)page;
    head->older = (uint32_t)page;
}

static bool can_evict(const hx_pager *pager)
{
    return pager->pages[pager->page_count].newer != pager->page_count;
}

static hx_chunk *evict(hx_pager *pager)
{
    const uint32_t oldest = pager->pages[pager->page_count].newer;
    hx_chunk *chunk = pager->pages[oldest].chunk;
    hold(pager, oldest);
    pager->pages[oldest] =
        (page_state){.materials = pager->pages[oldest].materials, .is_offered = true};
    pager->resident--;
    pager->figures.evicted++;
    return chunk;
}

/* Several views at once may have needed more than the cap between them. */
static void unhold(hx_pager *pager, size_t page)
{
    if (--pager->pages[page].holders == 0) {
        join_ring(pager, page);
        if (pager->resident > pager->capacity) {
            hx_chunk_release(pager->allocator, evict(pager));
        }
    }
}

/* An evicted chunk is filled again, since memory that one thread frees is of no use to the next. */
static hx_status install(hx_pager *pager, size_t page, const hx_block *block, hx_error *err)
{
    page_state *state = &pager->pages[page];
    if (pager->resident >= pager->capacity && can_evict(pager)) {
        state->chunk = evict(pager);
        hx_chunk_refill(state->chunk, block);
    } else {
        state->chunk = hx_chunk_from_block(pager->allocator, block, pager->chunk_layers);
    }
    if (state->chunk == NULL) {
        return hx_fail_memory(err);
    }
    for (int32_t i = 0; i < block->palette_count; i++) {
        state->materials |= hx_material_bit(block->palette[i]);
    }
    join_ring(pager, page);
    const size_t bytes = ++pager->resident * hx_chunk_memory(pager->chunk_layers);
    pager->figures.peak = bytes > pager->figures.peak ? bytes : pager->figures.peak;
    return HX_OK;
}

/* Lets go of the lock while the source works, so that threads unpack side by side. */
static hx_status load(hx_pager *pager, size_t page, int64_t *counter, hx_error *err)
{
    hx_block block;
    block.number = page % pager->block_count;
    pthread_mutex_unlock(&pager->lock);
    const hx_status status = pager->source.read(pager->source.context,
                                                (hx_layer)(page / pager->block_count), &block, err);
    pthread_mutex_lock(&pager->lock);
    if (status != HX_OK || pager->pages[page].chunk != NULL) {
        return status;
    }
    ++*counter;
    return install(pager, page, &block, err);
}

static void fail(hx_lease *lease, const hx_error *err)
{
    if (lease->failure.status == HX_OK) {
        lease->failure = *err;
    }
}

/* A lease that has failed gets nothing more, so what it has once seen as rock stays so. */
static bool make_resident(hx_lease *lease, size_t page)
{
    hx_pager *pager = lease->pager;
    hx_error err;
    if (lease->failure.status == HX_OK && pager->pages[page].chunk == NULL &&
        load(pager, page, &pager->figures.awaited, &err) != HX_OK) {
        fail(lease, &err);
    }
    return lease->failure.status == HX_OK;
}

static const hx_chunk *add_to_view(hx_lease *lease, size_t page)
{
    hx_pager *pager = lease->pager;
    const bool is_resident = make_resident(lease, page);
    const hx_chunk *held = atomic_load(&lease->held[page]);
    if (held != NULL || !is_resident) {
        return held != NULL ? held : pager->rock;
    }
    if (lease->count == pager->capacity) {
        hx_error_set(&lease->failure, HX_ERROR_LIMIT,
                     "one view needs more of the world than fits in %.3g MiB; raise --memory, or "
                     "see less far with a lower --quality",
                     (double)pager->source.memory / (1 << 20));
        return pager->rock;
    }
    hold(pager, page);
    lease->pages[lease->count++] = (uint32_t)page;
    atomic_store(&lease->held[page], pager->pages[page].chunk);
    return pager->pages[page].chunk;
}

/* ---- The pager ------------------------------------------------------------------------------- */

hx_status hx_pager_create(const hx_allocator *allocator, const hx_block_source *source,
                          size_t block_count, int32_t layers, hx_pager **pager, hx_error *err)
{
    hx_pager *made = hx_allocate(allocator, 1, sizeof *made);
    if (made == NULL) {
        return hx_fail_memory(err);
    }
    made->allocator = allocator;
    made->block_count = block_count;
    made->page_count = (uint32_t)(LAYERS * block_count);
    made->chunk_layers = layers;
    made->capacity = source->memory / hx_chunk_memory(layers);
    made->figures.memory = source->memory;
    pthread_mutex_init(&made->lock, NULL);
    made->pages = hx_allocate(allocator, (size_t)made->page_count + 1, sizeof *made->pages);
    made->rock = hx_chunk_create_uniform(allocator, HX_STONE);
    made->common = hx_lease_create(made);
    if (made->pages == NULL || made->rock == NULL || made->common == NULL) {
        hx_pager_destroy(made);
        return hx_fail_memory(err);
    }
    made->pages[made->page_count].older = made->pages[made->page_count].newer = made->page_count;
    made->source = *source;
    for (size_t i = 0; i < source->material_count; i++) {
        made->offers[source->materials[i]] = true;
    }
    *pager = made;
    return HX_OK;
}

void hx_pager_destroy(hx_pager *pager)
{
    if (pager == NULL) {
        return;
    }
    hx_lease_destroy(pager->common);
    while (pager->pages != NULL && pager->resident > 0) {
        hx_chunk_release(pager->allocator, evict(pager));
    }
    if (pager->source.release != NULL) {
        pager->source.release(pager->source.context);
    }
    pthread_mutex_destroy(&pager->lock);
    hx_chunk_release(pager->allocator, pager->rock);
    hx_release(pager->allocator, pager->pages);
    hx_release(pager->allocator, pager);
}

void hx_pager_offer(hx_pager *pager, size_t page, uint64_t materials)
{
    pager->figures.blocks[page / pager->block_count] += !pager->pages[page].is_offered;
    pager->pages[page].is_offered = true;
    pager->pages[page].materials = materials;
}

hx_paging hx_pager_figures(hx_pager *pager)
{
    pthread_mutex_lock(&pager->lock);
    const hx_paging figures = pager->figures;
    pthread_mutex_unlock(&pager->lock);
    return figures;
}

hx_lease *hx_pager_common_lease(hx_pager *pager)
{
    return pager->common;
}

/* ---- Leases ---------------------------------------------------------------------------------- */

hx_lease *hx_lease_create(hx_pager *pager)
{
    const size_t each = sizeof(hx_chunk *) + sizeof(uint32_t);
    hx_lease *lease = hx_allocate(pager->allocator, 1, sizeof *lease + pager->page_count * each);
    if (lease != NULL) {
        lease->pager = pager;
        lease->pages = (void *)((uint8_t *)(lease + 1) + pager->page_count * sizeof(hx_chunk *));
    }
    return lease;
}

void hx_lease_destroy(hx_lease *lease)
{
    if (lease != NULL) {
        hx_lease_let_go(lease);
        hx_release(lease->pager->allocator, lease);
    }
}

void hx_lease_let_go(hx_lease *lease)
{
    if (lease->count == 0) {
        return;
    }
    pthread_mutex_lock(&lease->pager->lock);
    while (lease->count > 0) {
        const uint32_t page = lease->pages[--lease->count];
        atomic_store_explicit(&lease->held[page], NULL, memory_order_relaxed);
        unhold(lease->pager, page);
    }
    pthread_mutex_unlock(&lease->pager->lock);
}

const uint32_t *hx_lease_pages(const hx_lease *lease, size_t *count)
{
    *count = lease->count;
    return lease->pages;
}

/* Apart, so that the usual case needs no stack frame. */
__attribute__((noinline)) static const hx_chunk *take(hx_lease *lease, size_t page)
{
    pthread_mutex_lock(&lease->pager->lock);
    const hx_chunk *chunk = add_to_view(lease, page);
    pthread_mutex_unlock(&lease->pager->lock);
    return chunk;
}

const hx_chunk *hx_lease_chunk(hx_lease *lease, size_t page)
{
    const hx_chunk *chunk = atomic_load_explicit(&lease->held[page], memory_order_acquire);
    return chunk != NULL ? chunk : take(lease, page);
}

const hx_chunk *hx_lease_borrow(hx_lease *lease, size_t page)
{
    hx_pager *pager = lease->pager;
    const hx_chunk *chunk = pager->rock;
    pthread_mutex_lock(&pager->lock);
    if (make_resident(lease, page)) {
        hold(pager, page);
        chunk = pager->pages[page].chunk;
    }
    pthread_mutex_unlock(&pager->lock);
    return chunk;
}

void hx_lease_give_back(hx_lease *lease, size_t page, const hx_chunk *chunk)
{
    if (chunk != lease->pager->rock) {
        pthread_mutex_lock(&lease->pager->lock);
        unhold(lease->pager, page);
        pthread_mutex_unlock(&lease->pager->lock);
    }
}

bool hx_lease_foresee(hx_lease *lease, size_t page)
{
    hx_pager *pager = lease->pager;
    pthread_mutex_lock(&pager->lock);
    const bool has_work = pager->pages[page].is_offered && pager->pages[page].chunk == NULL &&
                          (pager->resident < pager->capacity || can_evict(pager));
    if (has_work) {
        (void)load(pager, page, &pager->figures.foreseen, NULL);
    }
    pthread_mutex_unlock(&pager->lock);
    return has_work;
}

hx_status hx_lease_check(hx_lease *lease, hx_error *err)
{
    if (lease == NULL) {
        return HX_OK;
    }
    hx_pager *pager = lease->pager;
    pthread_mutex_lock(&pager->lock);
    const hx_error *failure = &(lease->failure.status != HX_OK ? lease : pager->common)->failure;
    const hx_status status = failure->status;
    if (status != HX_OK && err != NULL) {
        *err = *failure;
    }
    pthread_mutex_unlock(&pager->lock);
    return status;
}

bool hx_lease_offers(const hx_lease *lease, hx_material_id material)
{
    return lease->pager->offers[material];
}

uint64_t hx_lease_materials(hx_lease *lease, size_t page)
{
    hx_pager *pager = lease->pager;
    pthread_mutex_lock(&pager->lock);
    if (pager->pages[page].materials == 0) {
        (void)make_resident(lease, page);
    }
    const uint64_t materials = pager->pages[page].materials;
    pthread_mutex_unlock(&pager->lock);
    return materials;
}
