#include "render/camera/overhead.h"

/* The usual scale is the nearest to four columns a metre that is a power of two to a voxel. */
#define WIDEST_USUAL_SAMPLE_M HX_FIXED(0.35)

enum { WIDEST_PLAN = 8192, MOST_SAMPLES_A_VOXEL = 64 };
/* The samples at each side, and at the top and bottom, that are left to labels. */
enum { SIDE_MARGIN = 12, END_MARGIN = 6 };

/* So many voxels to so many samples, of which one is 1. */
typedef struct scale {
    int32_t voxels, samples;
} scale;

static hx_fixed spacing_of(scale chosen)
{
    return chosen.voxels * HX_ONE / chosen.samples;
}

static int32_t most_voxels_a_sample(hx_film film)
{
    return WIDEST_PLAN / hx_max(film.width, film.height);
}

static scale usual_scale(hx_film film, hx_fixed unit_m)
{
    scale chosen = {1, MOST_SAMPLES_A_VOXEL};
    while (hx_mul(2 * spacing_of(chosen), unit_m) <= WIDEST_USUAL_SAMPLE_M &&
           2 * chosen.voxels <= most_voxels_a_sample(film)) {
        chosen =
            chosen.samples > 1 ? (scale){1, chosen.samples / 2} : (scale){2 * chosen.voxels, 1};
    }
    return chosen;
}

/* An even number of samples to a voxel makes it a whole number of rows. */
static scale fitting_scale(hx_film film, hx_box level, int32_t most_samples)
{
    const int32_t width = hx_max(hx_box_size(level).x, 1);
    const int32_t height = hx_max(hx_box_size(level).y, 1);
    const int32_t samples = hx_min(hx_min(film.width / width, film.height / height), most_samples);
    if (samples >= 2) {
        return (scale){1, samples & ~1};
    }
    const int32_t voxels = hx_max((width - 1) / film.width, (height - 1) / film.height) + 1;
    return (scale){hx_min(voxels, most_voxels_a_sample(film)), 1};
}

/* Moves the middle of `count` samples so that they start at a multiple of `cell` samples, with
 * `middle` in the cell that is halfway along. */
static hx_fixed snap(hx_fixed middle, scale chosen, int32_t count, int32_t cell)
{
    const int64_t first =
        hx_floor_divide((int64_t)middle * chosen.samples, (int64_t)chosen.voxels * cell * HX_ONE) -
        count / cell / 2;
    return (hx_fixed)hx_floor_divide((2 * first * cell + count) * chosen.voxels * (HX_ONE / 2),
                                     chosen.samples);
}

static hx_view look_down(hx_film film, hx_box level, scale chosen, hx_vec3 centre)
{
    const hx_basis down = {{{HX_ONE, 0, 0}}, {{0, HX_ONE, 0}}, {{0, 0, -HX_ONE}}};
    centre.x = snap(centre.x, chosen, film.width, 1);
    centre.y = snap(centre.y, chosen, film.height, 2);
    hx_view view = hx_lens_parallel(film, centre, down, spacing_of(chosen));
    /* The last quarter of a view's reach fades away, so it lies below the level. */
    const int32_t drop = (centre.z >> 16) + 1 - level.from.z;
    view.far = hx_clamp(drop + drop / 3 + 1, 1, HX_MAX_REACH) * HX_ONE;
    return view;
}

hx_view hx_overhead_whole(hx_film film, hx_box level, hx_fixed slice)
{
    hx_vec3 centre = hx_box_middle(level);
    centre.z = slice;
    return look_down(film, level, fitting_scale(film, level, MOST_SAMPLES_A_VOXEL), centre);
}

/* Where the middle of a picture goes along one axis: over the player, but no nearer to the level's
 * ends than fills the picture, and never so far away that the player is in the margin. */
static hx_fixed follow(hx_fixed player, hx_box level, int axis, hx_film film, scale chosen)
{
    const int32_t count = axis == 0 ? film.width : film.height;
    const int32_t margin = hx_min(axis == 0 ? SIDE_MARGIN : END_MARGIN, (count + 3) / 4);
    const hx_fixed reach = hx_max(count / 2 - margin, 0) * spacing_of(chosen);
    const hx_fixed middle = hx_box_middle(level).axis[axis];
    const hx_fixed play = hx_max(hx_box_size(level).axis[axis] * (HX_ONE / 2) - reach, 0);
    const bool fits =
        (int64_t)hx_box_size(level).axis[axis] * chosen.samples <= (int64_t)count * chosen.voxels;
    return hx_clamp(fits ? middle : hx_clamp(player, middle - play, middle + play), player - reach,
                    player + reach);
}

hx_view hx_overhead_following(hx_film film, hx_box level, hx_fixed unit_m, hx_vec3 centre)
{
    const scale usual = usual_scale(film, unit_m);
    const scale whole = fitting_scale(film, level, 2 * usual.samples / usual.voxels);
    /* Seeing the whole level, with its exits, is worth half the usual scale. */
    const bool fits = spacing_of(whole) <= 2 * spacing_of(usual);
    const scale chosen = fits ? whole : usual;
    for (int axis = 0; axis < 2; axis++) {
        centre.axis[axis] = follow(centre.axis[axis], level, axis, film, chosen);
    }
    return look_down(film, level, chosen, centre);
}
