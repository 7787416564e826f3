#include "render/pixels/chart.h"

#include "render/plan/sheet.h"

enum { WALL = 0xB2B2B2, HATCH = 0x2E2C9B, DOOR = 0xEDF171, LOCKED_DOOR = 0xC46C71 };
enum { MOST_ZOOM = 3, MARGINS = 12, HATCH_PITCH = 4, POINTER_FROM = 13, POINTER_TO = 22 };

void hx_chart_fit(hx_placement *placement, hx_box level)
{
    hx_view *view = &placement->view;
    const hx_ivec3 size = hx_box_size(level);
    const int64_t across = (int64_t)size.x * HX_ONE / (view->width - MARGINS);
    const int64_t down = (int64_t)size.y * HX_ONE / (view->height - MARGINS);
    const hx_fixed usual = view->across.origin.x;
    const hx_fixed spacing =
        hx_clamp_wide(across > down ? across : down, usual / MOST_ZOOM + 1, INT32_MAX);
    hx_ivec3 feet = hx_vec3_floor(placement->feet);
    feet.z = level.from.z;
    if (spacing < usual && hx_box_holds(level, feet)) {
        view->across.origin.x = spacing;
        view->down.origin.y = -spacing;
        view->centre.origin.x = hx_box_middle(level).x;
        view->centre.origin.y = hx_box_middle(level).y;
    }
}

static bool is_wall(const hx_samples *samples, int32_t sample)
{
    return hx_plan_is_cut(samples, sample) && !hx_plan_is_door(samples->opaque.material[sample]);
}

static bool is_rim(const hx_canvas *canvas, int32_t column, int32_t row)
{
    const hx_samples *samples = canvas->stage->samples;
    const int32_t across = 2 / canvas->plate->lattice.step_x;
    const int32_t down = 3 / canvas->plate->lattice.step_y;
    const hx_site around[] = {
        {column - across, row}, {column + across, row}, {column, row - down}, {column, row + down}};
    bool found = false;
    for (size_t i = 0; i < HX_COUNT(around); i++) {
        found |= hx_rect_holds((hx_rect){0, 0, samples->width, samples->height}, around[i]) &&
                 !is_wall(samples, around[i].row * samples->stride + around[i].column);
    }
    return found;
}

static hx_rgb cut_color(const hx_canvas *canvas, int32_t column, int32_t row)
{
    const hx_plate *plate = canvas->plate;
    const int32_t material =
        canvas->stage->samples->opaque.material[row * plate->tones->stride + column];
    const int32_t x = hx_lattice_x(plate->lattice, column) / plate->nib;
    const int32_t y = hx_lattice_y(plate->lattice, row);
    if (material == HX_DOOR) {
        return y % 2 == 0 ? DOOR : 0;
    }
    if (material == HX_LOCKED_DOOR) {
        return x % 3 != 0 && y % 3 != 0 ? LOCKED_DOOR : 0;
    }
    return is_rim(canvas, column, row) ? WALL : (x + y) % HATCH_PITCH == 0 ? HATCH : 0;
}

static void draw_pointer(const hx_canvas *canvas)
{
    const hx_placement *placement = canvas->stage->placement;
    const hx_vec3 below = {
        {placement->feet.x, placement->feet.y, placement->view.centre.origin.z - HX_SLICE_GAP}};
    hx_projection spot;
    if (placement->framed || !hx_view_project(&placement->view, below, &spot)) {
        return;
    }
    for (int32_t along = POINTER_FROM; along < POINTER_TO; along++) {
        const int32_t x = (spot.x + along * hx_sin(placement->plan.heading)) >> 16;
        const int32_t y = (spot.y - along * hx_cos(placement->plan.heading)) >> 16;
        const int32_t radius = (POINTER_TO - along) / 3;
        hx_plate_fill_rimmed(
            canvas->plate,
            (hx_rect){x - radius, y - radius, x + radius + canvas->plate->nib, y + radius + 1},
            (hx_daub){0xFFFFFF, HX_PIGMENT_FLAT, 0});
    }
}

void hx_chart_draw(const hx_canvas *canvas)
{
    const hx_plate *plate = canvas->plate;
    const hx_samples *samples = canvas->stage->samples;
    for (int32_t row = 0; row < samples->height; row++) {
        for (int32_t column = 0; column < samples->width; column++) {
            const int32_t sample = row * samples->stride + column;
            const bool is_cut = hx_plan_is_cut(samples, sample);
            if (is_cut || hx_grain_material(plate->tones->grain[sample]) == HX_AIR) {
                plate->tones->color[sample] = is_cut ? (int32_t)cut_color(canvas, column, row) : 0;
                plate->pigments[sample] = HX_PIGMENT_FLAT;
            }
        }
    }
    draw_pointer(canvas);
}
