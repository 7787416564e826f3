#include "render/pixels/contours.h"

/* An edge must also part pixels this far apart, the amortised pattern's size. Slivers then have
 * none, and a sixth of the rays find the same edges as all of them. */
enum { REACH_X = 2, REACH_Y = 3 };
/* In smaller voxels, a line round each would hide the shape that they make. */
enum { LEAST_VOXEL_PIXELS = 6, STEP_SHARE = 12 };

typedef struct finder {
    const hx_fixed *depths;
    const int32_t *grains;
    const hx_material *materials;
    hx_fixed fine_depth;
} finder;

static void note_surfaces(const hx_plate *plate, const hx_samples *samples, uint32_t *surfaces)
{
    const hx_lattice lattice = plate->lattice;
    for (int32_t row = 0; row < samples->height; row++) {
        const int32_t *identities = &samples->opaque.identity[row * samples->stride];
        const int32_t *grains = &plate->tones->grain[row * samples->stride];
        uint32_t *pixel = &surfaces[hx_lattice_y(lattice, row) * plate->width + lattice.x];
        for (int32_t column = 0; column < samples->width; column++, pixel += lattice.step_x) {
            pixel[0] = pixel[lattice.wide] = (uint32_t)identities[column] * 0x9E3779B1u +
                                             (uint32_t)(grains[column] >> HX_GRAIN_MATERIAL_SHIFT);
        }
    }
}

/* Whether the edge between two samples of different surfaces explains anything. */
static bool is_telling(const finder *work, int32_t one, int32_t other)
{
    const hx_fixed nearer = hx_min(work->depths[one], work->depths[other]);
    if (hx_max(work->depths[one], work->depths[other]) - nearer > nearer / STEP_SHARE) {
        return true;
    }
    const int32_t material = hx_grain_material(work->grains[one]);
    const int32_t next = hx_grain_material(work->grains[other]);
    return nearer < work->fine_depth &&
           (material != next || !hx_material_is_layer(&work->materials[material]));
}

static hx_fixed fine_depth(const hx_view *view)
{
    const int64_t to_grow = HX_ONE / LEAST_VOXEL_PIXELS - hx_vec3_length(view->across.origin);
    return hx_clamp_wide(to_grow * (HX_ONE << HX_STEP_BITS) /
                             (hx_vec3_length(view->across.direction) + 1),
                         -1, INT32_MAX);
}

void hx_contours_find(const hx_canvas *canvas, uint32_t *surfaces)
{
    const hx_plate *plate = canvas->plate;
    const hx_samples *samples = canvas->stage->samples;
    const hx_lattice lattice = plate->lattice;
    const finder work = {samples->opaque.depth, plate->tones->grain,
                         canvas->stage->lighting->space.materials,
                         fine_depth(&canvas->stage->placement->view)};
    const int32_t width = plate->width, beside = 1 + lattice.wide;
    const int32_t right = REACH_X / lattice.step_x, down = REACH_Y / lattice.step_y;
    note_surfaces(plate, samples, surfaces);
    for (int32_t row = 0; row < samples->height; row++) {
        const uint32_t *pixel = &surfaces[hx_lattice_y(lattice, row) * width + lattice.x];
        const bool has_below = row + down < samples->height;
        for (int32_t column = 0; column < samples->width; column++, pixel += lattice.step_x) {
            const int32_t sample = row * samples->stride + column;
            const bool is_edge =
                (column + right < samples->width && pixel[0] != pixel[REACH_X] &&
                 pixel[0] != pixel[beside] && is_telling(&work, sample, sample + right)) ||
                (has_below && pixel[0] != pixel[REACH_Y * width] && pixel[0] != pixel[width] &&
                 is_telling(&work, sample, sample + down * samples->stride));
            plate->pigments[sample] = is_edge ? HX_PIGMENT_CONTOUR : HX_PIGMENT_WORLD;
        }
    }
}
