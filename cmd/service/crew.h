/* The threads that do calls' work, and the queues in which calls wait for them. */
#ifndef HX_CMD_SERVICE_CREW_H
#define HX_CMD_SERVICE_CREW_H

#include "cmd/service/call.h"

typedef struct hx_crew hx_crew;

/* `threads` draw frames; the other lanes have two each. */
hx_status hx_crew_start(int32_t threads, hx_crew **crew, hx_error *err);
/* False, without waiting or releasing anything, if one of it is in the midst of a call. */
bool hx_crew_stop(hx_crew *crew);

/* Queues a call in its lane, unless `room` calls are waiting there already. */
bool hx_crew_submit(hx_crew *crew, hx_call *call, size_t room);
size_t hx_crew_waiting(hx_crew *crew, hx_lane id);
/* It is readable when there are calls to collect. */
int hx_crew_bell(const hx_crew *crew);
/* The calls that have been run, or passed over as abandoned, joined by `next`. */
hx_call *hx_crew_collect(hx_crew *crew);

#endif
