#include "render/overlay/overlays.h"

#include "render/overlay/torches.h"

struct hx_overlays {
    const hx_allocator *allocator;
};
hx_overlays *hx_overlays_create(const hx_allocator *allocator, int32_t columns, int32_t rows)
{
    (void)columns, (void)rows;
    hx_overlays *m = hx_allocate(allocator, 1, sizeof *m);
    if (m) {
        m->allocator = allocator;
    }
    return m;
}
void hx_overlays_destroy(hx_overlays *overlays)
{
    if (overlays) {
        hx_release(overlays->allocator, overlays);
    }
}
hx_status hx_overlays_prepare(hx_overlays *overlays, const hx_stage *stage, hx_error *err)
{
    (void)overlays, (void)stage, (void)err;
    return HX_OK;
}
void hx_overlays_draw(hx_overlays *overlays, const hx_flames *flames, hx_canvas *canvas)
{
    (void)overlays;
    const hx_pen pen = hx_pen_for(canvas);
    hx_torches_draw(&pen, flames);
}
