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

/* Rightward or downward: to the next pixel, to the one a reach away, and to that one's sample. */
typedef struct bearing {
    int32_t next, reach, sample;
} bearing;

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

/* Rock and leaves have too many edges for each to shine. */
static bool glints_at(const finder *work, int32_t sample)
{
    const int32_t material = hx_grain_material(work->grains[sample]);
    return material == HX_AIR || hx_material_is_built(&work->materials[material]);
}

/* Whether there is an edge between a sample and the next pixel. `way` is 1 or -1. */
static inline bool has_edge(const finder *work, const uint32_t *pixel, int32_t sample, bearing to,
                            int32_t way)
{
    return pixel[0] != pixel[way * to.reach] && pixel[0] != pixel[way * to.next] &&
           is_telling(work, sample, sample + way * to.sample);
}

static void find_in_row(const finder *work, const hx_plate *plate, const uint32_t *surfaces,
                        int32_t row)
{
    const hx_lattice lattice = plate->lattice;
    const hx_tones *tones = plate->tones;
    const int32_t columns = REACH_X / lattice.step_x, rows = REACH_Y / lattice.step_y;
    const bearing across = {1 + lattice.wide, REACH_X, columns};
    const bearing down = {plate->width, REACH_Y * plate->width, rows * tones->stride};
    const bool has_below = row + rows < tones->height, has_above = row >= rows,
               glints = plate->is_mono;
    const int32_t width = tones->width, first = row * tones->stride;
    const uint32_t *pixel = &surfaces[hx_lattice_y(lattice, row) * plate->width + lattice.x];
    uint8_t *pigments = plate->pigments;
    for (int32_t column = 0; column < width; column++, pixel += lattice.step_x) {
        const int32_t sample = first + column;
        hx_pigment pigment = HX_PIGMENT_WORLD;
        if ((column + columns < width && has_edge(work, pixel, sample, across, 1)) ||
            (has_below && has_edge(work, pixel, sample, down, 1))) {
            pigment = HX_PIGMENT_CONTOUR;
        } else if (glints && ((column >= columns && has_edge(work, pixel, sample, across, -1)) ||
                              (has_above && has_edge(work, pixel, sample, down, -1)))) {
            pigment = glints_at(work, sample) ? HX_PIGMENT_GLINT : HX_PIGMENT_WORLD;
        }
        pigments[sample] = (uint8_t)pigment;
    }
}

void hx_contours_find(const hx_canvas *canvas, uint32_t *surfaces)
{
    const hx_stage *stage = canvas->stage;
    const bool has_voxels = stage->moment->world->map == NULL;
    const finder work = {
        stage->samples->opaque.depth, canvas->plate->tones->grain, stage->lighting->space.materials,
        has_voxels ? hx_view_depth_of_width(&stage->placement->view, HX_ONE / LEAST_VOXEL_PIXELS)
                   : INT32_MAX};
    note_surfaces(canvas->plate, stage->samples, surfaces);
    for (int32_t row = 0; row < stage->samples->height; row++) {
        find_in_row(&work, canvas->plate, surfaces, row);
    }
}
