/* Threads that persist, and share out numbered tasks. */
#ifndef HX_BASE_WORKERS_H
#define HX_BASE_WORKERS_H

#include "render/hexrender.h"

typedef struct hx_workers hx_workers;

/* `worker` counts from 0, the caller's own thread, and picks the scratch space to use. */
typedef void hx_task(void *context, int32_t task, int32_t worker);

/* `count` includes the caller. */
hx_status hx_workers_create(const hx_allocator *allocator, int32_t count, hx_workers **workers,
                            hx_error *err);
void hx_workers_destroy(hx_workers *workers);
/* Returns when every task is done. */
void hx_workers_run(hx_workers *workers, hx_task *task, void *context, int32_t task_count);

#endif
