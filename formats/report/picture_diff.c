/* How two pictures differ, in words and in JSON. */
#include "formats/pictures.h"

#include "formats/report/printer.h"

#include <inttypes.h>

static hx_decimal levels(int32_t distance)
{
    return hx_decimal_of(distance, HX_CHANNEL_STEP, 3);
}

static const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

/* As CSS writes it, with twice the digits for what 8 bits cannot hold. */
static void print_color(hx_printer *out, hx_pixel pixel)
{
    bool deep = false;
    for (int i = 0; i < 4; i++) {
        deep = deep || pixel.channel[i] % HX_CHANNEL_STEP != 0;
    }
    hx_print(out, "#");
    for (int i = 0; i < (pixel.channel[3] == UINT16_MAX ? 3 : 4); i++) {
        hx_print(out, "%0*x", deep ? 4 : 2, (unsigned)pixel.channel[i] >> (deep ? 0 : 8));
    }
}

static void print_regions(hx_printer *out, const hx_picture_diff *diff)
{
    int64_t unlisted = diff->changed.pixels;
    for (size_t i = 0; i < diff->region_count && i < HX_LISTED_REGIONS; i++) {
        const hx_pixel_region *region = &diff->regions[i];
        hx_print(out, "  %" PRId64 " pixel%s within %dx%d at %d,%d\n", region->pixels,
                 plural(region->pixels), region->right - region->left, region->bottom - region->top,
                 region->left, region->top);
        unlisted -= region->pixels;
    }
    if (unlisted > 0) {
        const int64_t rest = (int64_t)diff->region_count - HX_LISTED_REGIONS;
        hx_print(out, "  %" PRId64 " pixel%s in %" PRId64 " more region%s\n", unlisted,
                 plural(unlisted), rest, plural(rest));
    }
}

hx_status hx_write_picture_diff_text(hx_sink sink, const hx_picture_diff *diff, hx_error *err)
{
    hx_printer out = {sink, err, HX_OK};
    const int64_t differing = hx_differing_pixels(diff);
    hx_print_text(&out, diff->paths[0]);
    hx_print(&out, " and ");
    hx_print_text(&out, diff->paths[1]);
    if (differing == 0) {
        hx_print(&out, " %s: %dx%d pixels\n", diff->tolerated > 0 ? "match" : "are the same",
                 diff->sizes[0].width, diff->sizes[0].height);
    } else {
        hx_print(&out, " differ in %" PRId64 " of %" PRId64 " pixels (%s%%)\n", differing,
                 diff->pixels, hx_decimal_of(100 * differing, diff->pixels, 6).text);
    }
    if (diff->unmatched > 0) {
        hx_print(&out, "  %" PRId64 " pixel%s in one picture only: the sizes are %dx%d and %dx%d\n",
                 diff->unmatched, plural(diff->unmatched), diff->sizes[0].width,
                 diff->sizes[0].height, diff->sizes[1].width, diff->sizes[1].height);
    }
    print_regions(&out, diff);
    if (diff->tolerated > 0) {
        hx_print(&out, "  not counted: %" PRId64 " pixel%s within the threshold of %s\n",
                 diff->tolerated, plural(diff->tolerated), levels(diff->threshold).text);
    }
    if (diff->largest.distance > 0) {
        hx_print(&out, "  largest change: %s of 255 at %d,%d, from ",
                 levels(diff->largest.distance).text, diff->largest.x, diff->largest.y);
        print_color(&out, diff->largest.values[0]);
        hx_print(&out, " to ");
        print_color(&out, diff->largest.values[1]);
        hx_print(&out, "\n");
    }
    return out.status;
}

static void print_json_region(hx_printer *out, const hx_pixel_region *region)
{
    if (region->pixels == 0) {
        hx_print(out, "null");
        return;
    }
    hx_print(out, "{\"x\": %d, \"y\": %d, \"width\": %d, \"height\": %d, \"pixels\": %" PRId64 "}",
             region->left, region->top, region->right - region->left, region->bottom - region->top,
             region->pixels);
}

static void print_json_change(hx_printer *out, const hx_pixel_change *change)
{
    if (change->distance == 0) {
        hx_print(out, "null");
        return;
    }
    hx_print(out, "{\"levels\": %s, \"x\": %d, \"y\": %d, \"a\": \"", levels(change->distance).text,
             change->x, change->y);
    print_color(out, change->values[0]);
    hx_print(out, "\", \"b\": \"");
    print_color(out, change->values[1]);
    hx_print(out, "\"}");
}

hx_status hx_write_picture_diff_json(hx_sink sink, const hx_picture_diff *diff, hx_error *err)
{
    hx_printer out = {sink, err, HX_OK};
    hx_print(&out, "{\n  \"kind\": \"pictures\",\n  \"same\": %s,\n",
             hx_differing_pixels(diff) == 0 ? "true" : "false");
    for (int side = 0; side < 2; side++) {
        hx_print(&out, "  \"%c\": {\"file\": ", 'a' + side);
        hx_print_json_string(&out, diff->paths[side]);
        hx_print(&out, ", \"width\": %d, \"height\": %d},\n", diff->sizes[side].width,
                 diff->sizes[side].height);
    }
    hx_print(&out,
             "  \"threshold\": %s,\n  \"pixels\": %" PRId64 ",\n  \"different\": %" PRId64
             ",\n  \"unmatched\": %" PRId64 ",\n  \"tolerated\": %" PRId64 ",\n  \"largest\": ",
             levels(diff->threshold).text, diff->pixels, hx_differing_pixels(diff), diff->unmatched,
             diff->tolerated);
    print_json_change(&out, &diff->largest);
    hx_print(&out, ",\n  \"box\": ");
    print_json_region(&out, &diff->changed);
    hx_print(&out, ",\n  \"region_count\": %zu,\n  \"regions\": [", diff->region_count);
    for (size_t i = 0; i < diff->region_count && i < HX_LISTED_REGIONS; i++) {
        hx_print(&out, i == 0 ? "\n    " : ",\n    ");
        print_json_region(&out, &diff->regions[i]);
    }
    hx_print(&out, "]\n}\n");
    return out.status;
}
