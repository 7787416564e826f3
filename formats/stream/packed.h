/* A binary tick, as docs/stream.md lays it out. */
#ifndef HX_STREAM_PACKED_H
#define HX_STREAM_PACKED_H

#include "formats/snap/tick.h"

#define HX_PACKED_SIGNATURE "\x89HXT"
enum { HX_PACKED_LENGTH_AT = 4, HX_PACKED_TIME_AT = 8, HX_PACKED_HEADER_BYTES = 16 };

/* `tick` is as long as its header says. The reader's tree is empty, and gives only its path. */
hx_status hx_read_packed_tick(hx_reader *reader, hx_bytes tick, hx_change_sink sink);

#endif
