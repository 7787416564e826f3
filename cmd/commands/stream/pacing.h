/* The ways to turn a feed into frames. Each starts once the feed has had a snapshot. */
#ifndef HX_CMD_COMMANDS_STREAM_PACING_H
#define HX_CMD_COMMANDS_STREAM_PACING_H

#include "cmd/commands/stream/feed.h"
#include "cmd/commands/stream/outlet.h"

/* Every frame, by the messages' own times, as soon as no later message can change it. */
hx_status hx_stream_replay(hx_feed *feed, hx_outlet *outlet, hx_error *err);
/* The latest state, by the clock, leaving out the frames that there is no time for. */
hx_status hx_stream_broadcast(hx_feed *feed, hx_outlet *outlet, hx_error *err);
/* The same on the whole terminal, which also gives keys. The outlet is not open. */
hx_status hx_stream_show(hx_feed *feed, const hx_outlet *outlet, hx_error *err);

#endif
