#include "render/level/audit/meter.h"

#include <string.h>

#include "render/base/memory.h"
#include "render/color/srgb.h"
#include "render/level/audit/salience.h"

#define LEAST_STEP HX_FIXED(0.1)
#define BRIGHTEST_DARK HX_FIXED(0.8)
#define LEAST_RED_STEP HX_FIXED(0.2)

enum {
    MOST_TRANSITIONS = 7, /* in a second; an eighth completes a fourth flash */
    FIELDS = 3,           /* of ten degrees, across the screen and down it */
};

typedef struct light {
    hx_fixed luminance;
    hx_vec3 chromaticity; /* CIE 1976 u' and v' */
    bool red;
} light;

/* Each bit of a mask is a frame of the last second. */
typedef struct hx_cell_history {
    hx_cell cell;
    hx_fixed peak, valley;
    int32_t direction;
    light anchor; /* at the last red transition */
    uint64_t general, red;
} history;

bool hx_flash_meter_init(hx_flash_meter *meter, const hx_allocator *allocator, int32_t columns,
                         int32_t rows)
{
    const size_t count = (size_t)(columns + 1) * (size_t)(rows + 1);
    *meter = (hx_flash_meter){hx_allocate(allocator, count, sizeof *meter->cells),
                              hx_allocate(allocator, count, sizeof *meter->sums), 0};
    return meter->cells != NULL && meter->sums != NULL;
}

void hx_flash_meter_release(hx_flash_meter *meter, const hx_allocator *allocator)
{
    hx_release(allocator, meter->cells);
    hx_release(allocator, meter->sums);
}

static light light_of(hx_cell cell)
{
    const hx_linear mean = hx_cell_blend(cell);
    const int64_t x = 4124LL * mean.r + 3576LL * mean.g + 1805LL * mean.b;
    const int64_t y = 2126LL * mean.r + 7152LL * mean.g + 722LL * mean.b;
    const int64_t z = 193LL * mean.r + 1192LL * mean.g + 9505LL * mean.b;
    const int64_t sum = x + 15 * y + 3 * z;
    if (sum == 0) {
        return (light){0, {{HX_FIXED(0.1978), HX_FIXED(0.4683), 0}}, false};
    }
    return (light){hx_linear_luminance(mean),
                   {{(hx_fixed)(4 * x * HX_ONE / sum), (hx_fixed)(9 * y * HX_ONE / sum), 0}},
                   mean.r >= 4 * (mean.g + mean.b)};
}

static void observe(history *cell, light now)
{
    cell->peak = hx_max(cell->peak, now.luminance);
    cell->valley = hx_min(cell->valley, now.luminance);
    const bool rose = cell->direction <= 0 && now.luminance - cell->valley >= LEAST_STEP &&
                      cell->valley < BRIGHTEST_DARK;
    const bool fell = cell->direction >= 0 && cell->peak - now.luminance >= LEAST_STEP &&
                      now.luminance < BRIGHTEST_DARK;
    if (rose || fell) {
        cell->direction = rose ? 1 : -1;
        cell->peak = cell->valley = now.luminance;
        cell->general |= 1;
    }
    if ((now.red || cell->anchor.red) &&
        hx_vec3_length(hx_vec3_subtract(now.chromaticity, cell->anchor.chromaticity)) >
            LEAST_RED_STEP) {
        cell->anchor = now;
        cell->red |= 1;
    }
}

static void advance(history *cell, hx_cell now, bool first)
{
    const uint64_t second = ((uint64_t)1 << HX_METER_HZ) - 1;
    if (first) {
        const light seen = light_of(now);
        *cell = (history){now, seen.luminance, seen.luminance, .anchor = seen};
    }
    cell->general = cell->general << 1 & second;
    cell->red = cell->red << 1 & second;
    if (memcmp(&cell->cell, &now, sizeof now) != 0) {
        cell->cell = now;
        observe(cell, light_of(now));
    }
}

static bool flashes(uint64_t transitions)
{
    return transitions != 0 && __builtin_popcountll(transitions) > MOST_TRANSITIONS;
}

static hx_fixed worst_field(const hx_flash_meter *meter, const hx_frame *frame)
{
    const int32_t stride = frame->columns + 1;
    const int32_t width = hx_max(frame->columns / FIELDS, 1);
    const int32_t height = hx_max(frame->rows / FIELDS, 1);
    int32_t worst = 0;
    for (int32_t row = 1; row <= frame->rows; row++) {
        for (int32_t column = 1; column <= frame->columns; column++) {
            const history *cell = &meter->cells[(row - 1) * frame->columns + column - 1];
            int32_t *sum = &meter->sums[row * stride + column];
            *sum = (flashes(cell->general) || flashes(cell->red)) + sum[-1] + sum[-stride] -
                   sum[-stride - 1];
            if (row >= height && column >= width) {
                const int32_t *top = sum - height * stride;
                worst = hx_max(worst, *sum - sum[-width] - *top + top[-width]);
            }
        }
    }
    return hx_div(worst, width * height);
}

hx_flashing hx_flash_meter_add(hx_flash_meter *meter, const hx_frame *frame)
{
    int32_t general = 0, red = 0;
    int64_t ages = 0;
    for (int32_t i = 0; i < frame->columns * frame->rows; i++) {
        history *cell = &meter->cells[i];
        advance(cell, frame->cells[i], meter->frames == 0);
        const bool is_general = flashes(cell->general);
        if (is_general || flashes(cell->red)) {
            ++*(is_general ? &general : &red);
            ages += 63 - __builtin_clzll(is_general ? cell->general : cell->red);
        }
    }
    meter->frames++;
    if (general + red == 0) {
        return (hx_flashing){0};
    }
    return (hx_flashing){worst_field(meter, frame), red > general,
                         (int32_t)(ages / (general + red))};
}
