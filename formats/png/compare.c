/* Two PNGs are read side by side, a row at a time, while the picture of their differences is
 * written. */
#include "formats/png/regions.h"
#include "formats/png/rows.h"
#include "render/base/error.h"
#include "render/base/fixed.h"
#include "render/base/memory.h"

#include <stdlib.h>
#include <string.h>

/* The difference picture's palette: dim greys for what is unchanged, then three marks. */
enum { GREYS = 32, GREY_STEP = 3, CHANGED = GREYS, TOLERATED, UNMATCHED, COLORS };
enum { ALPHA = 3 };

typedef struct comparison {
    hx_png_reader readers[2];
    hx_png_writer writer;
    hx_region_map map;
    bool deep;
    hx_picture_size shared, whole;
    uint8_t *marks; /* a row of the difference picture, or NULL */
    hx_picture_diff *diff;
} comparison;

static hx_pixel pixel_at(const uint8_t *row, int32_t x, bool deep)
{
    hx_pixel pixel;
    for (size_t i = 0; i < HX_COUNT(pixel.channel); i++) {
        const size_t at = 4 * (size_t)x + i;
        pixel.channel[i] =
            (uint16_t)(deep ? row[2 * at] << 8 | row[2 * at + 1] : row[at] * HX_CHANNEL_STEP);
    }
    return pixel;
}

/* The colour under a wholly transparent pixel cannot be seen, and optimisers rewrite it. */
static int32_t distance_between(hx_pixel first, hx_pixel second)
{
    int32_t distance = 0;
    for (size_t i = 0; i < HX_COUNT(first.channel); i++) {
        distance = hx_max(distance, abs(first.channel[i] - second.channel[i]));
    }
    return first.channel[ALPHA] == 0 && second.channel[ALPHA] == 0 ? 0 : distance;
}

static void paint_background(const comparison *work, const uint8_t *const rows[2])
{
    int32_t x = 0;
    for (; rows[0] != NULL && rows[1] != NULL && x < work->shared.width; x++) {
        const hx_pixel pixel = pixel_at(rows[0], x, work->deep);
        const uint32_t luma =
            (2u * pixel.channel[0] + 5u * pixel.channel[1] + pixel.channel[2]) / 8;
        work->marks[x] = (uint8_t)((luma * pixel.channel[ALPHA] >> 16) * GREYS >> 16);
    }
    const int32_t covered = hx_max(rows[0] == NULL ? 0 : work->readers[0].size.width,
                                   rows[1] == NULL ? 0 : work->readers[1].size.width);
    memset(work->marks + x, UNMATCHED, (size_t)(covered - x));
    memset(work->marks + covered, 0, (size_t)(work->whole.width - covered));
}

static void compare_row(comparison *work, const uint8_t *const rows[2], int32_t y)
{
    hx_picture_diff *diff = work->diff;
    if (memcmp(rows[0], rows[1], (size_t)work->shared.width * (work->deep ? 8 : 4)) == 0) {
        return;
    }
    for (int32_t x = 0; x < work->shared.width; x++) {
        const hx_pixel first = pixel_at(rows[0], x, work->deep);
        const hx_pixel second = pixel_at(rows[1], x, work->deep);
        const int32_t distance = distance_between(first, second);
        if (distance == 0) {
            continue;
        }
        if (distance > diff->largest.distance) {
            diff->largest = (hx_pixel_change){distance, x, y, {first, second}};
        }
        if (distance > diff->threshold) {
            hx_region_map_add(&work->map, x, y);
        } else {
            diff->tolerated++;
        }
        if (work->marks != NULL) {
            work->marks[x] = distance > diff->threshold ? CHANGED : TOLERATED;
        }
    }
}

static hx_status compare_rows(comparison *work)
{
    for (int32_t y = 0; y < work->whole.height; y++) {
        const uint8_t *rows[2] = {NULL, NULL};
        for (int side = 0; side < 2; side++) {
            if (y < work->readers[side].size.height) {
                HX_TRY(hx_png_reader_next(&work->readers[side], &rows[side]));
            }
        }
        if (work->marks != NULL) {
            paint_background(work, rows);
        }
        if (rows[0] != NULL && rows[1] != NULL) {
            compare_row(work, rows, y);
        }
        if (work->marks != NULL) {
            HX_TRY(hx_png_writer_add(&work->writer, work->marks));
        }
    }
    hx_region_map_gather(&work->map, work->diff);
    return HX_OK;
}

static int64_t area(hx_picture_size size)
{
    return (int64_t)size.width * size.height;
}

static hx_status start_picture(comparison *work, hx_sink sink, hx_error *err)
{
    if (area(work->whole) > HX_MAX_PICTURE_PIXELS) {
        return hx_fail(err, HX_ERROR_LIMIT,
                       "a difference picture of %dx%d is past the limit of %d pixels",
                       work->whole.width, work->whole.height, HX_MAX_PICTURE_PIXELS);
    }
    png_color palette[COLORS] = {
        [CHANGED] = {255, 48, 160}, [TOLERATED] = {40, 110, 220}, [UNMATCHED] = {255, 220, 60}};
    for (int grey = 0; grey < GREYS; grey++) {
        const png_byte level = (png_byte)(grey * GREY_STEP);
        palette[grey] = (png_color){level, level, level};
    }
    work->marks = hx_allocate(NULL, (size_t)work->whole.width, 1);
    return work->marks == NULL
               ? hx_fail_memory(err)
               : hx_png_writer_open(&work->writer, sink, work->whole, palette, COLORS, err);
}

static void measure(comparison *work)
{
    const hx_picture_size first = work->readers[0].size, second = work->readers[1].size;
    work->deep = work->readers[0].deep || work->readers[1].deep;
    work->shared =
        (hx_picture_size){hx_min(first.width, second.width), hx_min(first.height, second.height)};
    work->whole =
        (hx_picture_size){hx_max(first.width, second.width), hx_max(first.height, second.height)};
    work->diff->sizes[0] = first;
    work->diff->sizes[1] = second;
    work->diff->pixels = area(first) + area(second) - area(work->shared);
    work->diff->unmatched = work->diff->pixels - area(work->shared);
}

/* libpng sees only an animation's first frame, which cannot show that the rest are the same. */
static hx_status check_verdict(const comparison *work, const hx_file files[2], hx_error *err)
{
    const hx_bytes first = files[0].bytes, second = files[1].bytes;
    if ((work->readers[0].animated || work->readers[1].animated) &&
        hx_differing_pixels(work->diff) == 0 &&
        (first.size != second.size || memcmp(first.data, second.data, first.size) != 0)) {
        return hx_fail(err, HX_ERROR_UNSUPPORTED,
                       "%s is animated: the first frames match, but later ones are not compared; "
                       "write a file for each, with --png 'name-{frame}.png'",
                       files[work->readers[0].animated ? 0 : 1].path);
    }
    return HX_OK;
}

static hx_status compare(comparison *work, const hx_file files[2], const hx_sink *picture,
                         hx_error *err)
{
    HX_TRY(hx_png_reader_open(&work->readers[0], &files[0], err));
    HX_TRY(hx_png_reader_open(&work->readers[1], &files[1], err));
    measure(work);
    HX_TRY(picture != NULL ? start_picture(work, *picture, err) : HX_OK);
    HX_TRY(hx_region_map_start(&work->map, work->shared, err));
    HX_TRY(hx_png_reader_start(&work->readers[0], work->deep));
    HX_TRY(hx_png_reader_start(&work->readers[1], work->deep));
    HX_TRY(compare_rows(work));
    return check_verdict(work, files, err);
}

hx_status hx_compare_pictures(const hx_file files[2], int32_t threshold, const hx_sink *picture,
                              hx_picture_diff *diff, hx_error *err)
{
    *diff = (hx_picture_diff){.paths = {files[0].path, files[1].path}, .threshold = threshold};
    comparison work = {.diff = diff};
    const hx_status status = compare(&work, files, picture, err);
    hx_png_reader_close(&work.readers[0]);
    hx_png_reader_close(&work.readers[1]);
    hx_png_writer_close(&work.writer);
    hx_region_map_release(&work.map);
    hx_release(NULL, work.marks);
    return status;
}
