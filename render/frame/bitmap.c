/* The pixel displays' sizes and colours, and the life of a frame's pixels. */
#include "render/base/error.h"
#include "render/base/memory.h"

const char *const hx_display_names[] = {"terminal", "1bit", "c64", NULL};

hx_bitmap hx_display_bitmap(hx_display display)
{
    static const hx_rgb two[] = {0x000000, 0xFFFFFF};
    /* The VIC-II's, in its order, as Philip Timmermann's Colodore gives them. */
    static const hx_rgb sixteen[] = {0x000000, 0xFFFFFF, 0x813338, 0x75CEC8, 0x8E3C97, 0x56AC4D,
                                     0x2E2C9B, 0xEDF171, 0x8E5029, 0x553800, 0xC46C71, 0x4A4A4A,
                                     0x7B7B7B, 0xA9FF9F, 0x706DEB, 0xB2B2B2};
    static const hx_bitmap bitmaps[] = {
        [HX_DISPLAY_1BIT] = {HX_DISPLAY_1BIT, 400, 240, 1, HX_COUNT(two), two, NULL},
        [HX_DISPLAY_C64] = {HX_DISPLAY_C64, 160, 176, 2, HX_COUNT(sixteen), sixteen, NULL}};
    return bitmaps[display];
}

hx_status hx_frame_set_display(hx_frame *frame, hx_display display, hx_error *err)
{
    if (frame->bitmap.display == display) {
        return HX_OK;
    }
    hx_bitmap bitmap = hx_display_bitmap(display);
    if (display != HX_DISPLAY_TERMINAL) {
        bitmap.pixels = hx_allocate(frame->allocator, hx_bitmap_size(&bitmap), 1);
        if (bitmap.pixels == NULL) {
            return hx_fail_memory(err);
        }
    }
    hx_release(frame->allocator, frame->bitmap.pixels);
    frame->bitmap = bitmap;
    return HX_OK;
}
