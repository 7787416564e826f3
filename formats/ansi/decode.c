#include "formats/ansi/decode.h"

#include "formats/ansi/pen.h"
#include "render/base/error.h"
#include "render/base/memory.h"
#include "render/base/utf8.h"

enum { MOST_PARAMETERS = 32, ESCAPE = 27 };

typedef struct decoder {
    const uint8_t *at, *end;
    hx_source source;
    hx_error *err;
    hx_pen pen;
    hx_color_depth depth;
    int32_t columns, rows;
    HX_ARRAY(hx_cell) cells;
} decoder;

static const hx_pen plain_pen = {HX_PLAIN_FG, HX_PLAIN_BG, 0};

#define refuse(in, ...) hx_fail_at((in)->err, HX_ERROR_SYNTAX, (in)->source, __VA_ARGS__)

static void set_color(decoder *in, bool background, hx_color_depth depth, hx_cell_color color)
{
    *(background ? &in->pen.bg : &in->pen.fg) = color;
    in->depth = depth < in->depth ? depth : in->depth;
}

/* Gives how many parameters it used, or 0 if a frame has no use for them. */
static size_t apply(decoder *in, const uint32_t *values, size_t count)
{
    const uint32_t code = values[0], tens = code / 10, units = code % 10;
    const bool background = tens == 4 || tens == 10;
    if (code == 0) {
        in->pen = plain_pen;
    } else if (code == 1 || code == 22) {
        in->pen.bold = code == 1;
    } else if (code == 39 || code == 49) {
        set_color(in, background, HX_COLOR_NONE, background ? HX_PLAIN_BG : HX_PLAIN_FG);
    } else if ((background || tens == 3 || tens == 9) && units < 8) {
        set_color(in, background, HX_COLOR_16, hx_indexed_color(units + (tens >= 9 ? 8 : 0)));
    } else if ((code == 38 || code == 48) && count >= 3 && values[1] == 5) {
        set_color(in, background, HX_COLOR_256, hx_indexed_color(values[2]));
        return 3;
    } else if ((code == 38 || code == 48) && count >= 5 && values[1] == 2) {
        set_color(in, background, HX_COLOR_TRUE, values[2] << 16 | values[3] << 8 | values[4]);
        return 5;
    } else {
        return 0;
    }
    return 1;
}

static hx_status read_escape(decoder *in)
{
    uint32_t values[MOST_PARAMETERS] = {0};
    size_t count = 1;
    const uint8_t *at = in->at + 1;
    const bool is_control_sequence = at < in->end && *at++ == '[';
    for (; is_control_sequence && at < in->end && values[count - 1] <= UINT8_MAX; at++) {
        if (*at >= '0' && *at <= '9') {
            values[count - 1] = values[count - 1] * 10 + (uint32_t)(*at - '0');
        } else if (*at == ';' && count < MOST_PARAMETERS) {
            count++;
        } else {
            break;
        }
    }
    if (at == in->end) {
        return refuse(in, "the file is cut short in an escape sequence");
    }
    if (values[count - 1] > UINT8_MAX) {
        return refuse(in, "an escape sequence holds a number above 255");
    }
    if (!is_control_sequence || *at != 'm') {
        return refuse(in, "an escape sequence does more than set colours; if this is a sequence, "
                          "save one frame of it with --frame N");
    }
    in->at = at + 1;
    for (size_t done = 0, used = 0; done < count; done += used) {
        used = apply(in, values + done, count - done);
        if (used == 0) {
            return refuse(in, "a frame holds only colours and bold, not SGR %u", values[done]);
        }
    }
    return HX_OK;
}

static hx_status read_glyph(decoder *in)
{
    char text[5] = "";
    memcpy(text, in->at, in->end - in->at < 4 ? (size_t)(in->end - in->at) : 4);
    uint32_t glyph = 0;
    const size_t length = hx_utf8_decode(text, &glyph);
    if (length == 0 || glyph < ' ' || glyph > UINT16_MAX) {
        return refuse(in, "not a frame of terminal text in UTF-8: byte 0x%02x starts no glyph",
                      *in->at);
    }
    in->at += length;
    const hx_cell cell = {in->pen.fg, in->pen.bg, (uint16_t)glyph, in->pen.bold};
    return HX_PUSH(NULL, in->cells, cell) ? HX_OK : hx_fail_memory(in->err);
}

static hx_status refuse_size(const decoder *in)
{
    return hx_fail_at(in->err, HX_ERROR_LIMIT, in->source, "a frame is at most %dx%d cells",
                      HX_MAX_COLUMNS, HX_MAX_ROWS);
}

static hx_status read_row(decoder *in)
{
    int32_t width = 0;
    while (in->at < in->end && *in->at != '\n') {
        if (*in->at == '\r' && (in->at + 1 == in->end || in->at[1] == '\n')) {
            in->at++;
        } else if (*in->at == ESCAPE) {
            HX_TRY(read_escape(in));
        } else if (width++ == HX_MAX_COLUMNS) {
            return refuse_size(in);
        } else {
            HX_TRY(read_glyph(in));
        }
    }
    in->at += in->at < in->end;
    in->columns = in->rows == 0 ? width : in->columns;
    if (width != in->columns) {
        return refuse(in, "this row has %d cells, but the first has %d", width, in->columns);
    }
    in->rows++;
    in->source.line++;
    return HX_OK;
}

static hx_status read_frame(decoder *in, hx_frame **frame)
{
    while (in->end > in->at && (in->end[-1] == '\n' || in->end[-1] == '\r')) {
        in->end--;
    }
    while (in->at < in->end) {
        HX_TRY(in->rows < HX_MAX_ROWS ? read_row(in) : refuse_size(in));
    }
    if (in->cells.count == 0) {
        return refuse(in, "the frame is empty");
    }
    HX_TRY(hx_frame_create(NULL, in->columns, in->rows, frame, in->err));
    (*frame)->depth = in->depth;
    for (size_t i = 0; i < in->cells.count; i++) {
        hx_cell cell = in->cells.items[i];
        if (cell.glyph == ' ') {
            cell = (hx_cell){in->depth == HX_COLOR_NONE ? HX_PLAIN_FG : cell.bg, cell.bg, ' ', 0};
        }
        (*frame)->cells[i] = cell;
    }
    return HX_OK;
}

hx_status hx_ansi_decode(hx_bytes text, hx_source start, hx_frame **frame, hx_error *err)
{
    decoder in = {text.data, text.data + text.size, start, err, plain_pen, .depth = HX_COLOR_NONE};
    const hx_status status = read_frame(&in, frame);
    hx_release(NULL, in.cells.items);
    return status;
}
