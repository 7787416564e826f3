/* Flashes as WCAG 2.3.1 counts them, over frames at 60 Hz that fill the screen. */
#ifndef HX_LEVEL_AUDIT_METER_H
#define HX_LEVEL_AUDIT_METER_H

#include "render/hexrender.h"

enum { HX_METER_HZ = 60 };
#define HX_MOST_FLASHING (HX_ONE / 4)

typedef struct hx_flash_meter {
    struct hx_cell_history *cells;
    int32_t *sums; /* of flashing cells, above and to the left */
    int64_t frames;
} hx_flash_meter;

/* The largest share of ten degrees of sight that has flashed more than three times in the last
 * second, and whether it did so only in red. */
typedef struct hx_flashing {
    hx_fixed share;
    bool red;
    int32_t frames_ago; /* when those flashes began */
} hx_flashing;

/* False if memory is short; release it all the same. Setting `frames` to 0 starts it afresh. */
bool hx_flash_meter_init(hx_flash_meter *meter, const hx_allocator *allocator, int32_t columns,
                         int32_t rows);
void hx_flash_meter_release(hx_flash_meter *meter, const hx_allocator *allocator);
hx_flashing hx_flash_meter_add(hx_flash_meter *meter, const hx_frame *frame);

#endif
