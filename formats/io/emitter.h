/* Writing YAML for people, or compact JSON, into memory. After a failure the rest does nothing, so
 * a caller checks once. */
#ifndef HX_FORMATS_IO_EMITTER_H
#define HX_FORMATS_IO_EMITTER_H

#include "formats/io/tree.h"

enum { HX_EMITTER_DEPTH = 8 };

/* A flow stays on one line, with all that is in it. */
typedef enum hx_layout { HX_BLOCK_MAP, HX_BLOCK_LIST, HX_FLOW_MAP, HX_FLOW_LIST } hx_layout;

/* Set the first three fields and zero the rest to start. Release `text.items` to end. */
typedef struct hx_emitter {
    bool json;
    size_t limit; /* in bytes */
    hx_error *err;
    hx_status status;
    HX_ARRAY(char) text;
    int32_t depth;
    struct {
        hx_layout layout;
        size_t count;
    } open[HX_EMITTER_DEPTH];
} hx_emitter;

/* Each value takes a key in a map, and NULL in a list or at the root. */
void hx_emit_open(hx_emitter *out, const char *key, hx_layout layout);
void hx_emit_close(hx_emitter *out);
/* A number, true, false or null. */
void hx_emit_literal(hx_emitter *out, const char *key, const char *literal);
/* NULL gives null. */
void hx_emit_text(hx_emitter *out, const char *key, const char *text);
/* An item of a list, from part of a text. */
void hx_emit_quoted(hx_emitter *out, const char *text, size_t size);
void hx_emit_base64(hx_emitter *out, const char *key, hx_bytes bytes);
/* Rows of printable text, each ending in a newline, within a block map. */
void hx_emit_rows(hx_emitter *out, const char *key, const char *rows);

/* Records a failure that came from elsewhere, unless there has been one already. */
static inline void hx_emitter_note(hx_emitter *out, hx_status status)
{
    out->status = out->status == HX_OK ? status : out->status;
}

/* Sends the text, unless there has been a failure, and releases it. */
hx_status hx_emitter_finish(hx_emitter *out, hx_sink sink);

/* An empty emitter that goes on from where `out` is, to try another way of writing what comes next.
 * Joining appends what it wrote; it is still to be released. */
hx_emitter hx_emitter_fork(const hx_emitter *out);
void hx_emitter_join(hx_emitter *out, const hx_emitter *fork);

#endif
