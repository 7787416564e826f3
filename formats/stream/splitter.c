/* Finding where each message ends, and where the next starts after a damaged one. */
#include "formats/stream.h"

#include "formats/snap/binary/directory.h"
#include "formats/snap/binary/read.h"
#include "formats/stream/packed.h"
#include "formats/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define LONGEST_MESSAGE ((size_t)HX_MAX_MESSAGE_MIB << 20)
/* Both signatures start with the same three bytes. */
enum { SIGNATURE_BYTES = 4, SHARED_BYTES = 3, ROOMY_BYTES = 1 << 18, QUOTED_BYTES = 30 };

static hx_bytes unread(const hx_splitter *splitter)
{
    const size_t size = splitter->buffer.size - splitter->start;
    return (hx_bytes){size > 0 ? splitter->buffer.data + splitter->start : NULL, size};
}

hx_status hx_splitter_add(hx_splitter *splitter, hx_bytes bytes, hx_error *err)
{
    hx_buffer *buffer = &splitter->buffer;
    const hx_bytes rest = unread(splitter);
    if (splitter->start > 0 && buffer->capacity > ROOMY_BYTES) {
        /* The room that one large snapshot took is given back. */
        hx_buffer smaller = {0};
        HX_TRY(hx_buffer_append(&smaller, rest.data, rest.size, err));
        hx_buffer_release(buffer);
        *buffer = smaller;
    } else if (splitter->start > 0 && rest.size > 0) {
        memmove(buffer->data, rest.data, rest.size);
    }
    buffer->size = rest.size;
    splitter->start = 0;
    return hx_buffer_append(buffer, bytes.data, bytes.size, err);
}

void hx_splitter_release(hx_splitter *splitter)
{
    hx_buffer_release(&splitter->buffer);
}

/* Moves past the next message, and gives its place. */
static hx_source pass(hx_splitter *splitter, size_t size)
{
    splitter->start += size;
    splitter->searched = 0;
    (void)snprintf(splitter->place, sizeof splitter->place, "%s:%" PRId64, splitter->label,
                   ++splitter->line);
    return (hx_source){.file = splitter->place};
}

static hx_status refuse_length(hx_source place, hx_error *err)
{
    return hx_fail_at(err, HX_ERROR_LIMIT, place,
                      "a message holds at most %d MiB; name a larger world on the command line",
                      HX_MAX_MESSAGE_MIB);
}

static void drop_the_damaged(hx_splitter *splitter, bool is_at_end)
{
    const size_t held = unread(splitter).size;
    const size_t skipped = splitter->to_skip < held ? (size_t)splitter->to_skip : held;
    splitter->start += skipped;
    splitter->to_skip -= skipped;
    for (hx_bytes rest; splitter->is_lost && (rest = unread(splitter)).size >= SHARED_BYTES;) {
        const bool is_binary = memcmp(rest.data, HX_PACKED_SIGNATURE, SHARED_BYTES) == 0;
        splitter->is_lost = !is_binary && memcmp(rest.data, "\n{", 2) != 0;
        splitter->start += !is_binary;
    }
    if (splitter->is_lost && is_at_end) {
        splitter->start = splitter->buffer.size;
    }
}

static bool is_blank(uint8_t byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r';
}

/* They count as lines, but need no place spelled out. */
static void pass_blank_lines(hx_splitter *splitter)
{
    const hx_bytes rest = unread(splitter);
    size_t passed = 0;
    for (size_t i = 0;
         i < rest.size && i <= LONGEST_MESSAGE && (is_blank(rest.data[i]) || rest.data[i] == '\n');
         i++) {
        passed = rest.data[i] == '\n' ? i + 1 : passed;
        splitter->line += rest.data[i] == '\n';
    }
    splitter->start += passed;
}

static hx_status take_line(hx_splitter *splitter, bool is_at_end, hx_bytes *message, hx_error *err)
{
    const hx_bytes rest = unread(splitter);
    const uint8_t *end =
        memchr(rest.data + splitter->searched, '\n', rest.size - splitter->searched);
    splitter->searched = end != NULL ? (size_t)(end - rest.data) : rest.size;
    if (splitter->searched > LONGEST_MESSAGE) {
        splitter->is_lost = true;
        return refuse_length(pass(splitter, splitter->searched), err);
    }
    if (end == NULL && !is_at_end) {
        return HX_OK;
    }
    hx_bytes line = hx_without_bom((hx_bytes){rest.data, splitter->searched});
    const hx_source place = pass(splitter, splitter->searched + (end != NULL));
    while (line.size > 0 && is_blank(line.data[0])) {
        line = (hx_bytes){line.data + 1, line.size - 1};
    }
    if (line.size > 0 && memchr(line.data, 0, line.size) != NULL && line.data[0] != '{') {
        splitter->is_lost = true;
        splitter->start -= end != NULL;
        return hx_fail_at(err, HX_ERROR_SYNTAX, place,
                          "this is neither JSON in UTF-8 nor the start of a binary message");
    }
    if (line.size > 0 && line.data[0] != '{') {
        return hx_fail_at(err, HX_ERROR_SYNTAX, place,
                          "a message is a JSON object on one line, but this starts \"%.*s\"",
                          line.size < QUOTED_BYTES ? (int)line.size : QUOTED_BYTES, line.data);
    }
    *message = line;
    return HX_OK;
}

/* While the header is not all there, its own. 0 if it is damaged. */
static uint64_t length_of(hx_bytes rest)
{
    if (rest.size < HX_PACKED_HEADER_BYTES) {
        return HX_PACKED_HEADER_BYTES;
    }
    if (hx_starts_as_snapb(rest)) {
        return rest.size < HX_SNAPB_HEADER_BYTES ? HX_SNAPB_HEADER_BYTES : hx_snapb_length(rest);
    }
    const uint64_t length = hx_get_little(rest.data + HX_PACKED_LENGTH_AT, sizeof(uint32_t));
    const bool is_tick = memcmp(rest.data, HX_PACKED_SIGNATURE, SIGNATURE_BYTES) == 0;
    return is_tick && length >= HX_PACKED_HEADER_BYTES ? length : 0;
}

static hx_status take_binary(hx_splitter *splitter, bool is_at_end, hx_bytes *message,
                             hx_error *err)
{
    const hx_bytes rest = unread(splitter);
    const uint64_t length = length_of(rest);
    if (length == 0) {
        splitter->is_lost = true;
        return hx_fail_at(err, HX_ERROR_SYNTAX, pass(splitter, 1),
                          "the header of this binary message is damaged");
    }
    if (length > LONGEST_MESSAGE) {
        /* Only a snapshot's length has a checksum, and can be trusted. */
        splitter->is_lost = !hx_starts_as_snapb(rest);
        splitter->to_skip = splitter->is_lost ? 1 : length;
        return refuse_length(pass(splitter, 0), err);
    }
    if (length <= rest.size) {
        *message = (hx_bytes){rest.data, (size_t)length};
        (void)pass(splitter, message->size);
    } else if (is_at_end) {
        return hx_fail_at(err, HX_ERROR_SYNTAX, pass(splitter, rest.size),
                          "the stream ends after %zu bytes of this binary message", rest.size);
    }
    return HX_OK;
}

hx_status hx_splitter_next(hx_splitter *splitter, bool is_at_end, hx_file *message, hx_error *err)
{
    *message = (hx_file){.path = splitter->place};
    drop_the_damaged(splitter, is_at_end);
    for (int64_t line = -1; line != splitter->line && message->bytes.size == 0;) {
        if (splitter->searched == 0 && !splitter->is_lost) {
            pass_blank_lines(splitter);
        }
        const hx_bytes rest = unread(splitter);
        if (rest.size == 0 || splitter->is_lost) {
            break;
        }
        line = splitter->line;
        HX_TRY(rest.data[0] == (uint8_t)HX_PACKED_SIGNATURE[0]
                   ? take_binary(splitter, is_at_end, &message->bytes, err)
                   : take_line(splitter, is_at_end, &message->bytes, err));
    }
    return HX_OK;
}
