#include "formats/import/wad/lift.h"

#include "render/base/fixed.h"

enum {
    AIM = 180, /* a mean brightness that needs no gain */
    MOST_GAIN = 3 * 256,
    SHOULDER = 176, /* brighter than this, a lifted byte eases towards white */
    TOE = 64,       /* and darker than this, towards BLACK */
    BLACK = 8,
    FIELD_BITS = 16,
};

/* Blue, green, red and a count of pixels, each in a field of its own, so that one sum adds all. */
static uint64_t spread(hx_rgb color)
{
    return (color & 255) | (uint64_t)(color >> 8 & 255) << FIELD_BITS |
           (uint64_t)(color >> 16) << 2 * FIELD_BITS | UINT64_C(1) << 3 * FIELD_BITS;
}

static uint32_t field(uint64_t sum, int index)
{
    return (uint32_t)(sum >> index * FIELD_BITS) & UINT16_MAX;
}

static uint32_t mean_of_four(uint64_t sum)
{
    static const uint32_t shares[5] = {0, 65536, 32768, 21846, 16384};
    const uint32_t count = field(sum, 3), share = shares[count];
    return count * 255 / 4 << 24 | field(sum, 2) * share >> 16 << 16 |
           field(sum, 1) * share >> 16 << 8 | field(sum, 0) * share >> 16;
}

/* Gives the mean brightness: halfway between luma and the brightest channel, for by luma alone a
 * strong red or blue would count as dark. */
static int32_t shrink(const hx_wad_gallery *gallery, const hx_wad_picture *picture,
                      hx_wad_print *print)
{
    uint64_t colors[HX_COUNT(gallery->palette)] = {0};
    for (size_t i = 1; i < HX_COUNT(colors); i++) {
        colors[i] = spread(gallery->palette[i]);
    }
    const int32_t width = print->image.width, height = print->image.height;
    int32_t uppers[HX_MAX_IMAGE_SIDE];
    for (int32_t y = 0; y < height; y++) {
        uppers[y] = hx_min(y * picture->height / height, hx_max(picture->height - 2, 0));
    }
    const int32_t below = picture->height > 1;
    int32_t sums[4] = {0};
    for (int32_t x = 0; x < width; x++) {
        const int32_t column = x * picture->width / width;
        const uint16_t *left = picture->pixels + column * picture->height;
        const uint16_t *right = left + (column + 1 < picture->width ? picture->height : 0);
        for (int32_t y = 0; y < height; y++) {
            const int32_t row = uppers[y];
            const uint64_t sum = colors[left[row]] + colors[left[row + below]] +
                                 colors[right[row]] + colors[right[row + below]];
            print->pixels[y * width + x] = mean_of_four(sum);
            for (int i = 0; i < 4; i++) {
                sums[i] += (int32_t)field(sum, i);
            }
        }
    }
    print->has_holes = sums[3] < 4 * width * height;
    const int32_t luma = (sums[0] + 5 * sums[1] + 2 * sums[2]) / 8;
    return (luma + hx_max(hx_max(sums[0], sums[1]), sums[2])) / hx_max(2 * sums[3], 1);
}

/* What must come off an excess for it never to reach `room`. */
static int32_t eased(int32_t excess, int32_t room)
{
    return excess > 0 ? excess * excess / (excess + room) : 0;
}

/* The gain is the root of the shortfall, so a dark texture is still darker than a bright one. */
void hx_wad_lift(const hx_wad_gallery *gallery, const hx_wad_picture *picture, hx_wad_print *print)
{
    print->image = (hx_image){hx_min((picture->width + 1) / 2, HX_MAX_IMAGE_SIDE),
                              hx_min((picture->height + 1) / 2, HX_MAX_IMAGE_SIDE), print->pixels};
    const int32_t brightness = hx_clamp(shrink(gallery, picture, print), 1, AIM);
    const int32_t gain =
        hx_min((int32_t)hx_sqrt((uint64_t)AIM * 256 * 256 / (uint64_t)brightness), MOST_GAIN);
    uint32_t lifted[256];
    for (int32_t byte = 0; byte < 256; byte++) {
        const int32_t raised = (byte + (byte - brightness) / 4) * gain >> 8;
        lifted[byte] = (uint32_t)(raised - eased(raised - SHOULDER, 255 - SHOULDER) +
                                  eased(TOE - raised, TOE - BLACK));
    }
    for (int32_t i = 0; i < print->image.width * print->image.height; i++) {
        const uint32_t pixel = print->pixels[i];
        print->pixels[i] = (pixel & 0xFF000000) | lifted[pixel >> 16 & 255] << 16 |
                           lifted[pixel >> 8 & 255] << 8 | lifted[pixel & 255];
    }
}
