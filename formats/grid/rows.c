#include "formats/grid/rows.h"

#include <string.h>

#include "render/base/error.h"
#include "render/base/fixed.h"
#include "render/base/utf8.h"

hx_status hx_rows_add(hx_rows *rows, const char *text, size_t size, hx_place start, hx_error *err)
{
    while (size > 0 && strchr(" \t\r\n", text[size - 1]) != NULL) {
        size--;
    }
    hx_row *row = &rows->items[rows->count];
    *row = (hx_row){text, size, 0, start};
    for (size_t at = 0; at < size; row->width++) {
        uint32_t character = (uint8_t)text[at];
        const size_t length = character < 0x80 ? 1 : hx_utf8_decode(text + at, &character);
        if (length == 0 || character == '\t') {
            return hx_fail_at(err, HX_ERROR_INVALID, hx_rows_source(rows, rows->count, row->width),
                              "row %d %s", rows->count + 1,
                              length == 0 ? "is not UTF-8; save the file as that"
                                          : "has a tab, whose width is unknown; use spaces");
        }
        at += length;
    }
    rows->count++;
    rows->width = hx_max(rows->width, row->width);
    return HX_OK;
}

hx_source hx_rows_source(const hx_rows *rows, int32_t row, int32_t column)
{
    if (rows->items == NULL || rows->items[row].start.line == 0) {
        return rows->source;
    }
    const hx_place start = rows->items[row].start;
    return (hx_source){rows->source.file, start.line, start.column + column, NULL};
}
