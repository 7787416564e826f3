#include "formats/io/emitter.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "formats/io/base64.h"
#include "formats/text.h"
#include "render/base/error.h"
#include "render/base/utf8.h"

/* YAML gives a plain key 1,024 characters, and an escape makes six of one. */
enum { LONGEST_SIMPLE_KEY = 160 };

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* NULL after a failure. */
static char *extend(hx_emitter *out, size_t size)
{
    if (out->status == HX_OK && size > out->limit - out->text.count) {
        out->status = hx_fail(out->err, HX_ERROR_LIMIT, "the text would be larger than %zu MiB",
                              out->limit >> 20);
    }
    if (out->status == HX_OK && !HX_RESERVE(NULL, out->text, out->text.count + size + 1)) {
        out->status = hx_fail_memory(out->err);
    }
    if (out->status != HX_OK) {
        return NULL;
    }
    out->text.count += size;
    return out->text.items + out->text.count - size;
}

static void put_bytes(hx_emitter *out, const char *text, size_t size)
{
    char *room = extend(out, size);
    if (room != NULL && size > 0) {
        memcpy(room, text, size);
    }
}

static void put(hx_emitter *out, const char *text)
{
    put_bytes(out, text, strlen(text));
}

static void start_line(hx_emitter *out, int32_t indents)
{
    put(out, "\n");
    for (int32_t i = 0; i < indents; i++) {
        put(out, "  ");
    }
}

/* Whether any YAML reader takes it, without quotes, for this same text. */
static bool is_plain(const char *text, size_t size)
{
    static const char *const other_meanings[] = {"null", "true", "false", "yes", "no", "on", "off"};
    for (size_t i = 0; i < HX_COUNT(other_meanings); i++) {
        if (strcasecmp(text, other_meanings[i]) == 0) {
            return false;
        }
    }
    return strspn(text, LETTERS) > 0 && strspn(text, LETTERS "0123456789-_/ ") == size &&
           text[size - 1] != ' ';
}

static bool needs_escape(const char *text, uint32_t character)
{
    /* In a legend, the reader takes "#:" for a key that was lost to a comment. */
    const bool looks_lost = character == '#' && text[1 + strspn(text + 1, " ")] == ':';
    return looks_lost || hx_acts_on_display(character);
}

static void put_quoted(hx_emitter *out, const char *text, size_t size)
{
    put(out, "\"");
    for (const char *end = text + size; text < end;) {
        uint32_t character = 0;
        const size_t length = hx_utf8_decode(text, &character);
        if (length == 0 || needs_escape(text, character)) {
            char escape[16];
            (void)snprintf(escape, sizeof escape, "\\u%04x", length == 0 ? 0xFFFD : character);
            put(out, escape);
        } else {
            put(out, character == '"' || character == '\\' ? "\\" : "");
            put_bytes(out, text, length);
        }
        text += length > 0 ? length : 1;
    }
    put(out, "\"");
}

static void put_text(hx_emitter *out, const char *text)
{
    const size_t size = strlen(text);
    if (!out->json && is_plain(text, size)) {
        put(out, text);
    } else {
        put_quoted(out, text, size);
    }
}

static bool is_flow(const hx_emitter *out, int32_t level)
{
    return out->json || (level >= 0 && out->open[level].layout >= HX_FLOW_MAP);
}

static bool is_map(hx_layout layout)
{
    return layout == HX_BLOCK_MAP || layout == HX_FLOW_MAP;
}

/* Writes all that comes before a value. A block's children start their own lines. */
static void introduce(hx_emitter *out, const char *key, bool is_block)
{
    const int32_t level = out->depth - 1;
    if (level < 0) {
        return;
    }
    const bool first = out->open[level].count++ == 0;
    const bool flow = is_flow(out, level);
    if (flow) {
        put(out, first ? "" : out->json ? "," : ", ");
    } else if (!first || (level > 0 && is_map(out->open[level - 1].layout))) {
        start_line(out, level);
    }
    if (key == NULL) {
        put(out, flow ? "" : "- ");
        return;
    }
    const bool explicit_key = !out->json && strlen(key) > LONGEST_SIMPLE_KEY;
    put(out, explicit_key ? "? " : "");
    put_text(out, key);
    if (explicit_key && !flow) {
        start_line(out, level);
    }
    put(out, out->json || is_block ? ":" : ": ");
}

void hx_emit_open(hx_emitter *out, const char *key, hx_layout layout)
{
    assert(out->depth < HX_EMITTER_DEPTH);
    if (is_flow(out, out->depth - 1)) {
        layout = is_map(layout) ? HX_FLOW_MAP : HX_FLOW_LIST;
    }
    introduce(out, key, layout < HX_FLOW_MAP);
    put(out, layout == HX_FLOW_MAP ? "{" : layout == HX_FLOW_LIST ? "[" : "");
    out->open[out->depth].layout = layout;
    out->open[out->depth++].count = 0;
}

void hx_emit_close(hx_emitter *out)
{
    const hx_layout layout = out->open[--out->depth].layout;
    if (layout >= HX_FLOW_MAP) {
        put(out, is_map(layout) ? "}" : "]");
    } else if (out->open[out->depth].count == 0) {
        put(out, is_map(layout) ? " {}" : " []");
    }
    put(out, out->depth == 0 ? "\n" : "");
}

void hx_emit_literal(hx_emitter *out, const char *key, const char *literal)
{
    introduce(out, key, false);
    put(out, literal);
}

void hx_emit_text(hx_emitter *out, const char *key, const char *text)
{
    hx_emit_literal(out, key, text == NULL ? "null" : "");
    if (text != NULL) {
        put_text(out, text);
    }
}

void hx_emit_quoted(hx_emitter *out, const char *text, size_t size)
{
    introduce(out, NULL, false);
    put_quoted(out, text, size);
}

void hx_emit_base64(hx_emitter *out, const char *key, hx_bytes bytes)
{
    hx_emit_literal(out, key, "\"");
    char *room = extend(out, (bytes.size + 2) / 3 * 4);
    if (room != NULL) {
        hx_base64_encode(bytes.data, bytes.size, room);
    }
    put(out, "\"");
}

void hx_emit_rows(hx_emitter *out, const char *key, const char *rows)
{
    if (out->json) {
        hx_emit_open(out, key, HX_FLOW_LIST);
    } else {
        /* The indentation is stated, since the first row may start with a space. */
        hx_emit_literal(out, key, "|2");
    }
    for (size_t size = 0; *rows != '\0'; rows += size + 1) {
        size = strcspn(rows, "\n");
        if (out->json) {
            hx_emit_quoted(out, rows, size);
        } else {
            start_line(out, size > 0 ? out->depth : 0);
            put_bytes(out, rows, size);
        }
    }
    if (out->json) {
        hx_emit_close(out);
    }
}

hx_emitter hx_emitter_fork(const hx_emitter *out)
{
    hx_emitter fork = *out;
    memset(&fork.text, 0, sizeof fork.text);
    return fork;
}

void hx_emitter_join(hx_emitter *out, const hx_emitter *fork)
{
    hx_emitter_note(out, fork->status);
    put_bytes(out, fork->text.items, fork->text.count);
    memcpy(out->open, fork->open, sizeof out->open);
}

hx_status hx_emitter_finish(hx_emitter *out, hx_sink sink)
{
    if (out->status == HX_OK) {
        out->status = sink.write(sink.context, out->text.items, out->text.count, out->err);
    }
    hx_release(NULL, out->text.items);
    return out->status;
}
