#include "render/pixels/raster.h"

#include <string.h>

#include "render/pixels/chart.h"
#include "render/pixels/contours.h"
#include "render/pixels/effects.h"
#include "render/pixels/hand.h"

enum { MARK_RADIUS = 3 }; /* a mark's contrast is the greatest within this many pixels */

hx_plate hx_raster_layout(hx_display display, bool amortise)
{
    if (display == HX_DISPLAY_C64) {
        const hx_bitmap screen = hx_display_bitmap(display);
        return (hx_plate){.width = screen.width * screen.pixel_width,
                          .height = screen.height,
                          .nib = screen.pixel_width,
                          .lattice = {.step_x = screen.pixel_width, .step_y = 1, .wide = true}};
    }
    return (hx_plate){.width = hx_playfield.right - hx_playfield.left,
                      .height = hx_playfield.bottom - hx_playfield.top,
                      .nib = 1,
                      .is_mono = true,
                      .lattice = amortise ? hx_lattice_of_turn(0, false)
                                          : (hx_lattice){.step_x = 1, .step_y = 1}};
}

hx_raster *hx_raster_create(const hx_renderer_config *config, hx_tones *tones, hx_dither *dither)
{
    const hx_allocator *allocator = config->allocator;
    hx_raster *raster = hx_allocate(allocator, 1, sizeof *raster);
    if (raster == NULL) {
        return NULL;
    }
    raster->allocator = allocator;
    raster->dither = dither;
    raster->screen = hx_display_bitmap(config->display);
    raster->screen.pixels = hx_allocate(allocator, hx_bitmap_size(&raster->screen), 1);
    hx_plate *plate = &raster->plate;
    *plate = hx_raster_layout(config->display, config->amortise);
    plate->tones = tones;
    const size_t samples = (size_t)tones->stride * (size_t)tones->height;
    plate->depths = hx_allocate(allocator, samples, sizeof *plate->depths);
    plate->pigments = hx_allocate(allocator, samples, 1);
    raster->surfaces =
        hx_allocate(allocator, (size_t)plate->width * (size_t)plate->height, sizeof(uint32_t));
    raster->vic = plate->is_mono ? NULL : hx_allocate(allocator, 1, sizeof *raster->vic);
    if (raster->screen.pixels == NULL || plate->depths == NULL || plate->pigments == NULL ||
        raster->surfaces == NULL || (!plate->is_mono && raster->vic == NULL) ||
        !hx_stencil_init(&raster->hand, allocator, plate->width, plate->height)) {
        hx_raster_destroy(raster);
        return NULL;
    }
    if (plate->is_mono) {
        raster->corner = (hx_site){hx_playfield.left, hx_playfield.top};
        hx_panels_draw_border(&raster->screen);
    }
    return raster;
}

void hx_raster_destroy(hx_raster *raster)
{
    if (raster != NULL) {
        void *const blocks[] = {raster->screen.pixels, raster->plate.depths, raster->plate.pigments,
                                raster->surfaces,      raster->hand.memory,  raster->vic};
        for (size_t i = 0; i < HX_COUNT(blocks); i++) {
            hx_release(raster->allocator, blocks[i]);
        }
        hx_release(raster->allocator, raster);
    }
}

void hx_raster_begin(hx_raster *raster, const hx_canvas *canvas)
{
    const hx_plate *plate = &raster->plate;
    const hx_samples *samples = canvas->stage->samples;
    memcpy(plate->depths, samples->opaque.depth,
           (size_t)samples->stride * (size_t)samples->height * sizeof *plate->depths);
    hx_contours_find(canvas, raster->surfaces);
    if (canvas->stage->placement->camera == HX_CAMERA_TACTICAL) {
        hx_chart_draw(canvas);
    }
}

hx_fixed hx_contrast_round(const hx_bitmap *screen, int32_t x, int32_t y)
{
    const hx_rect area = hx_rect_within(
        (hx_rect){x - MARK_RADIUS, y - MARK_RADIUS, x + MARK_RADIUS + 1, y + MARK_RADIUS + 1},
        (hx_rect){0, 0, screen->width, screen->height});
    unsigned present = 0;
    for (int32_t row = area.top; row < area.bottom; row++) {
        for (int32_t column = area.left; column < area.right; column++) {
            present |= 1u << screen->pixels[row * screen->width + column];
        }
    }
    hx_fixed most = HX_ONE;
    for (unsigned first = present; first != 0; first &= first - 1) {
        for (unsigned second = first & (first - 1); second != 0; second &= second - 1) {
            most = hx_max(most, hx_contrast(screen->colors[__builtin_ctz(first)],
                                            screen->colors[__builtin_ctz(second)]));
        }
    }
    return most;
}

/* What the hand or words have covered is no longer drawn. */
static void place_marks(const hx_raster *raster, const hx_fixed *depths, hx_frame *frame)
{
    const hx_plate *plate = &raster->plate;
    size_t kept = 0;
    for (size_t i = 0; i < frame->mark_count; i++) {
        hx_mark mark = frame->marks[i];
        const int32_t sample = mark.row / plate->lattice.step_y * plate->tones->stride +
                               mark.column / plate->lattice.step_x;
        if (depths[sample] != HX_OVER_ALL) {
            mark.column = mark.column / plate->nib + raster->corner.column;
            mark.row += raster->corner.row;
            mark.contrast = hx_contrast_round(&raster->screen, mark.column, mark.row);
            frame->marks[kept++] = mark;
        }
    }
    frame->mark_count = kept;
}

void hx_raster_finish(hx_raster *raster, hx_canvas *canvas, hx_frame *frame)
{
    const hx_plate *plate = &raster->plate;
    const bool daylight = canvas->stage->lighting->atmosphere->daylight;
    hx_cues cues = hx_cues_of(canvas->stage->moment);
    if (cues.ribbon.held != NULL && hx_screen_is_first_person(canvas)) {
        hx_hand_draw(&raster->hand, canvas, cues.ribbon.held);
    }
    hx_effects_draw(canvas, &cues);
    if (plate->is_mono) {
        raster->dither(plate, daylight, &raster->screen, raster->corner);
        hx_panels_update(&raster->panels, canvas, &cues, &raster->roll, &raster->screen);
    } else {
        hx_effects_draw_ribbon(canvas, &cues.ribbon);
        hx_vic_commit(raster->vic, plate, daylight, &raster->screen);
    }
    frame->dropped_overlays += cues.ribbon.dropped;
    place_marks(raster, plate->depths, frame);
    memcpy(frame->bitmap.pixels, raster->screen.pixels, hx_bitmap_size(&raster->screen));
}
