/* asciicast, version 2: a line of JSON for the header, and one for each frame. */
#include <inttypes.h>
#include <stdio.h>

#include "formats/ansi/pen.h"
#include "formats/write.h"
#include "render/base/error.h"
#include "render/base/fixed.h"

hx_status hx_cast_write_header(hx_sink sink, int32_t columns, int32_t rows, hx_error *err)
{
    /* The cursor rests below the picture, which would scroll without a row for it. */
    char line[64];
    const int length = snprintf(line, sizeof line, "{\"version\":2,\"width\":%d,\"height\":%d}\n",
                                columns, rows + 1);
    return sink.write(sink.context, line, (size_t)length, err);
}

/* Covers the bytes that the ANSI encoder writes. A player has no terminal driver to put a carriage
 * return before a line feed, so the recording holds it. */
static uint8_t *put_escaped(uint8_t *out, uint8_t byte, uint8_t previous)
{
    switch (byte) {
    case '\033':
        return HX_PUT_LITERAL(out, "\\u001b");
    case '\r':
        return HX_PUT_LITERAL(out, "\\r");
    case '\n':
        return previous == '\r' ? HX_PUT_LITERAL(out, "\\n") : HX_PUT_LITERAL(out, "\\r\\n");
    case '"':
    case '\\':
        *out++ = '\\';
        break;
    default:
        break;
    }
    *out++ = byte;
    return out;
}

hx_status hx_cast_write_output(hx_sink sink, hx_time time, hx_bytes output, hx_error *err)
{
    enum { PIECE_BYTES = 16384 };
    uint8_t piece[PIECE_BYTES + HX_PEN_SLACK];
    const int64_t micros = hx_time_count(time, HX_SECOND);
    uint8_t *out =
        piece + snprintf((char *)piece, PIECE_BYTES, "[%" PRId64 ".%06" PRId64 ",\"o\",\"",
                         micros / HX_SECOND, micros % HX_SECOND);
    for (size_t i = 0; i < output.size; i++) {
        out = put_escaped(out, output.data[i], i > 0 ? output.data[i - 1] : 0);
        if (out >= piece + PIECE_BYTES) {
            HX_TRY(sink.write(sink.context, piece, (size_t)(out - piece), err));
            out = piece;
        }
    }
    out = HX_PUT_LITERAL(out, "\"]\n");
    return sink.write(sink.context, piece, (size_t)(out - piece), err);
}
