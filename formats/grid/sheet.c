#include "formats/grid/sheet.h"

#include "render/base/error.h"

hx_status hx_sheet_init(hx_sheet *sheet, int32_t width, int32_t height, hx_error *err)
{
    const size_t count = (size_t)width * (size_t)height;
    *sheet = (hx_sheet){width, height, hx_allocate(NULL, count, 1),
                        hx_allocate(NULL, count, sizeof(int32_t))};
    return sheet->cells != NULL && sheet->queue != NULL ? HX_OK : hx_fail_memory(err);
}

void hx_sheet_release(hx_sheet *sheet)
{
    hx_release(NULL, sheet->cells);
    hx_release(NULL, sheet->queue);
    *sheet = (hx_sheet){0};
}

int32_t hx_sheet_flood(hx_sheet *sheet, int32_t cell, uint8_t value)
{
    const int32_t width = sheet->width, end = width * sheet->height;
    uint8_t *cells = sheet->cells;
    const uint8_t old = cells[cell];
    int32_t count = 0;
    cells[cell] = value;
    sheet->queue[count++] = cell;
    for (int32_t done = 0; done < count; done++) {
        const int32_t here = sheet->queue[done], x = here % width;
        const int32_t beside[] = {here - width, x > 0 ? here - 1 : -1,
                                  x + 1 < width ? here + 1 : -1, here + width};
        for (size_t i = 0; i < HX_COUNT(beside); i++) {
            if (beside[i] >= 0 && beside[i] < end && cells[beside[i]] == old) {
                cells[beside[i]] = value;
                sheet->queue[count++] = beside[i];
            }
        }
    }
    return count;
}
