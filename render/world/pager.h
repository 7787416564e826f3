/* The chunks of a paged world that are in memory. Whoever reads one that is not loads it then and
 * there, so a reader always sees the true voxels; or else sees rock, and has a failure to report.
 *
 * A lease keeps what its holder has read until the holder lets go, between frames. Only chunks that
 * nobody holds are evicted, the least recently used first. */
#ifndef HX_WORLD_PAGER_H
#define HX_WORLD_PAGER_H

#include "render/world/chunk.h"

typedef struct hx_pager hx_pager;
typedef struct hx_lease hx_lease;

/* A block's page is its number, after those of the layer before. Each chunk gets `layers` of cells.
 * On success it owns the source. */
hx_status hx_pager_create(const hx_allocator *allocator, const hx_block_source *source,
                          size_t block_count, int32_t layers, hx_pager **pager, hx_error *err);
void hx_pager_destroy(hx_pager *pager);
/* Says that the source has this page. Call it before any other thread has the pager. */
void hx_pager_offer(hx_pager *pager, size_t page, uint64_t materials);
hx_paging hx_pager_figures(hx_pager *pager);
/* For those who have no lease of their own. Its failure is every lease's, for good. */
hx_lease *hx_pager_common_lease(hx_pager *pager);

/* NULL if memory is short. The pager must outlive it. */
hx_lease *hx_lease_create(hx_pager *pager);
void hx_lease_destroy(hx_lease *lease);
/* Any number of threads may use a lease at once, but for these two. */
void hx_lease_let_go(hx_lease *lease);
const uint32_t *hx_lease_pages(const hx_lease *lease, size_t *count);

/* The chunk lasts until the lease lets go. */
const hx_chunk *hx_lease_chunk(hx_lease *lease, size_t page);
/* The chunk lasts until it is given back, and does not count as part of a view. */
const hx_chunk *hx_lease_borrow(hx_lease *lease, size_t page);
void hx_lease_give_back(hx_lease *lease, size_t page, const hx_chunk *chunk);
/* Loads a page that may be needed soon, if that takes nothing from a view. False if it had no work
 * to do. A failure is left for whoever does need the page. */
bool hx_lease_foresee(hx_lease *lease, size_t page);
/* Fails if anything that was read may have been false. NULL is a lease on nothing. */
hx_status hx_lease_check(hx_lease *lease, hx_error *err);

/* Whether any of the source's blocks may hold the material. */
bool hx_lease_offers(const hx_lease *lease, hx_material_id material);
/* The bits of a page's materials. If its source did not give them, it is read, but only once. */
uint64_t hx_lease_materials(hx_lease *lease, size_t page);

#endif
