/* How open each spot is. Squares are used, not circles, so that the corners of a room are as broad
 * as its middle, and the bend of a corridor no broader than the rest. */
#include "render/level/rooms/rooms.h"

#define BROADEST_M HX_FIXED(8.0)
enum { LEAST_LIMIT = 4 };

/* A square's side is the distance, north and east, to the nearest spot that starts no square. */
static void measure_squares(const hx_floor *floor, int32_t *sides, int32_t *queue)
{
    const int32_t count = (int32_t)floor->spots.count;
    int32_t end = 0;
    for (int32_t spot = 0; spot < count; spot++) {
        int32_t others[3];
        sides[spot] = !hx_open_square(floor, spot, HX_TO_EAST, HX_TO_NORTH, others);
        if (sides[spot] == 1) {
            queue[end++] = spot;
        }
    }
    for (int32_t i = 0; i < end; i++) {
        int32_t behind[3];
        (void)hx_open_square(floor, queue[i], HX_TO_WEST, HX_TO_SOUTH, behind);
        for (int j = 0; j < 3; j++) {
            if (behind[j] >= 0 && sides[behind[j]] == 0) {
                sides[behind[j]] = sides[queue[i]] + 1;
                queue[end++] = behind[j];
            }
        }
    }
}

/* Gives each spot the greatest of the `sides` that reach it along a heading. */
static void spread(const hx_floor *floor, hx_heading heading, const int32_t *sides,
                   int32_t *greatest)
{
    const int32_t count = (int32_t)floor->spots.count;
    for (int32_t spot = 0; spot < count; spot++) {
        greatest[spot] = sides[spot];
    }
    for (int32_t spot = 0; spot < count; spot++) {
        const int32_t side = sides[spot];
        const int32_t before = hx_open_link(floor, spot, hx_heading_back(heading));
        if (before >= 0 && sides[before] > side) {
            continue;
        }
        int32_t next = hx_open_link(floor, spot, heading);
        for (int32_t i = 1; i < side && next >= 0 && sides[next] < side; i++) {
            greatest[next] = hx_max(greatest[next], side);
            next = hx_open_link(floor, next, heading);
        }
    }
}

void hx_measure_breadth(hx_floor *floor, const hx_spot_scratch *scratch)
{
    const int32_t limit = hx_clamp(hx_floor_spots_in(floor, BROADEST_M), LEAST_LIMIT, UINT8_MAX);
    measure_squares(floor, scratch->marks, scratch->queue);
    for (size_t spot = 0; spot < floor->spots.count; spot++) {
        scratch->queue[spot] = hx_min(scratch->marks[spot], limit);
    }
    spread(floor, HX_TO_EAST, scratch->queue, scratch->order);
    spread(floor, HX_TO_NORTH, scratch->order, scratch->queue);
    for (size_t spot = 0; spot < floor->spots.count; spot++) {
        floor->spots.items[spot].breadth = (uint8_t)scratch->queue[spot];
    }
}
