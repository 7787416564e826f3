/* Every way of casting a ray, against a walk that visits each voxel of a plain array. */
#include "render/tracer/crossings_lanes.h"
#include "tests/render/fixture.h"

#ifndef WORLD_COUNT
#define WORLD_COUNT 60
#endif

enum { VIEWS_A_WORLD = 10, LOOKS_A_WORLD = 200 };

typedef struct maze {
    uint32_t seed;
    plain_world plain;
    hx_world world;
    hx_scene *catalog; /* for its materials */
    hx_space space;
} maze;

/* ---- The oracle ------------------------------------------------------------------------------ */

typedef struct meeting {
    hx_ivec3 voxel;
    int32_t material, identity;
    int32_t enter, exit;
} meeting;

typedef struct verdict {
    meeting opaque; /* of air, and at the reach, if there is none */
    meeting layers[HX_MAX_LAYERS];
    int32_t layer_count;
} verdict;

static int32_t identity_of(int32_t plane, int face)
{
    return plane * (1 << HX_FACE_BITS) + face;
}

/* Notes the voxel that a ray has just entered. False if it stops there. */
static bool meet(const maze *world, verdict *seen, meeting here, int32_t left)
{
    meeting *last = seen->layer_count > 0 ? &seen->layers[seen->layer_count - 1] : NULL;
    if (last != NULL && last->exit > here.enter) {
        last->exit = here.material != left ? here.enter : last->exit;
    }
    if ((world->space.materials[here.material].blocks & HX_BLOCKS_SIGHT) != 0) {
        seen->opaque = here;
        return false;
    }
    if (here.material != left && here.material != HX_AIR && seen->layer_count < HX_MAX_LAYERS) {
        seen->layers[seen->layer_count++] = here;
    }
    return true;
}

static verdict walk_naively(const maze *world, hx_ray ray, hx_fixed reach)
{
    int64_t next[3], period[3];
    meeting here = {.enter = HX_AT_ORIGIN, .exit = reach};
    for (int axis = 0; axis < 3; axis++) {
        const int64_t origin = ray.origin.axis[axis] | 1, direction = ray.direction.axis[axis];
        const int32_t voxel = here.voxel.axis[axis] = (int32_t)floor((double)origin / HX_ONE);
        const int64_t plane = (int64_t)(voxel + (direction >= 0)) * HX_ONE;
        period[axis] =
            (1 << 30) / hx_clamp_wide(llabs(direction), HX_LEAST_COMPONENT, HX_GREATEST_COMPONENT);
        next[axis] = period[axis] * llabs(plane - origin) / HX_ONE * 4 + axis;
    }
    here.identity = identity_of(here.voxel.z + 1, HX_UP);
    verdict seen = {.opaque = {.identity = HX_NO_SURFACE, .enter = reach}};
    for (int32_t left = HX_AIR;; left = here.material) {
        here.material = plain_at(&world->plain, here.voxel);
        const int sooner = next[1] < next[0];
        const int axis = next[2] < next[sooner] ? 2 : sooner;
        if (!meet(world, &seen, here, left) || next[axis] >= reach) {
            return seen;
        }
        const bool backward = ray.direction.axis[axis] < 0;
        here.voxel.axis[axis] += backward ? -1 : 1;
        here.identity = identity_of(here.voxel.axis[axis] + backward, 2 * axis + backward);
        here.enter = (int32_t)next[axis];
        next[axis] += 4 * period[axis];
    }
}

/* ---- Random worlds, rays and views ----------------------------------------------------------- */

static int32_t draw(maze *world, int32_t low, int32_t high)
{
    return hx_random_between(&world->seed, low, high);
}

static hx_material_id any_material(maze *world, bool see_through)
{
    static const char *const names[] = {"air", "glass", "water", "gas", "grate", "stone", "wood"};
    return (hx_material_id)hx_scene_find_material(world->catalog,
                                                  names[draw(world, 0, see_through ? 4 : 6)]);
}

static void add_thin_layers(maze *world)
{
    const hx_box stack = random_box(&world->seed, world->plain.bounds, 60);
    const int axis = draw(world, 0, 2);
    for (int32_t plane = stack.from.axis[axis]; plane < stack.to.axis[axis]; plane++) {
        hx_box pane = stack;
        pane.from.axis[axis] = plane;
        pane.to.axis[axis] = plane + 1;
        fill_both(&world->plain, &world->world, pane, any_material(world, true));
    }
}

static void maze_create(maze *world, uint32_t seed)
{
    *world = (maze){.seed = hx_mix(seed), .catalog = scene_of(ROOM)};
    world->plain =
        plain_world_create(&world->seed, seed % 3 == 0 ? 12 : 80, seed % 4 == 0 ? 11900 : 50);
    const hx_box bounds = world->plain.bounds;
    size_t count = 0;
    world->space = (hx_space){&world->world, hx_scene_materials(world->catalog, &count)};
    assert_done(hx_world_init(&world->world, NULL, bounds, world->plain.outside, NULL));
    if (draw(world, 0, 4) == 0) {
        fill_both(&world->plain, &world->world, bounds, any_material(world, false));
    }
    for (int32_t boxes = draw(world, 0, 300); boxes > 0; boxes--) {
        const hx_box box = random_box(&world->seed, bounds, boxes % 16 == 0 ? 50 : 1 + boxes % 4);
        fill_both(&world->plain, &world->world, box, any_material(world, false));
    }
    for (int32_t stacks = draw(world, 0, 2); stacks > 0; stacks--) {
        add_thin_layers(world);
    }
    assert_done(hx_world_compact(&world->world, NULL));
}

static void maze_destroy(maze *world)
{
    hx_world_release(&world->world);
    hx_release(NULL, world->plain.voxels);
    hx_scene_destroy(world->catalog);
}

/* Often on a voxel's planes, just short of them or at its centre. */
static hx_vec3 any_point(maze *world)
{
    const hx_box around = hx_box_grow(world->plain.bounds, draw(world, 0, 3) == 0 ? 12 : 0);
    const hx_ivec3 voxel = random_box(&world->seed, around, 1).from;
    const int32_t kind = draw(world, 0, 5);
    hx_vec3 point;
    for (int axis = 0; axis < 3; axis++) {
        const hx_fixed offsets[] = {0, HX_ONE / 2, HX_ONE - 1, draw(world, 0, HX_ONE - 1)};
        point.axis[axis] = voxel.axis[axis] * HX_ONE + offsets[hx_min(kind, 3)];
    }
    return point;
}

static hx_basis any_basis(maze *world)
{
    if (draw(world, 0, 2) == 0) {
        const hx_angle yaw = hx_angle_from_degrees(45 * HX_ONE * draw(world, 0, 7));
        return hx_basis_facing(yaw, hx_angle_from_degrees(45 * HX_ONE * draw(world, -2, 2)));
    }
    const hx_angle yaw = (hx_angle)draw(world, INT32_MIN, INT32_MAX);
    return hx_basis_facing(yaw, hx_angle_from_degrees(draw(world, -90 * HX_ONE, 90 * HX_ONE)));
}

/* Some start far off, and look back at the world. */
static hx_view any_view(maze *world)
{
    const bool distant = draw(world, 0, 5) == 0;
    hx_film film = {draw(world, 1, distant ? 13 : 40), 0};
    film.height = draw(world, 1, distant ? 9 : 24);
    film.width += draw(world, 0, 19) == 0 ? HX_TILE_WIDTH : 0;
    const hx_basis basis = any_basis(world);
    const hx_fixed retreat = distant ? draw(world, 0, HX_MAX_REACH * HX_ONE) : 0;
    const hx_vec3 eye = hx_vec3_add(any_point(world), hx_vec3_scale(basis.forward, -retreat));
    const hx_angle fov = hx_angle_from_degrees(draw(world, 1, distant ? 3 : 75) * HX_ONE);
    const hx_fixed spacing =
        draw(world, 0, 1) == 0 ? draw(world, 1, 4) * (HX_ONE / 2) : draw(world, 1, 2 * HX_ONE);
    const hx_view parallel = hx_lens_parallel(film, eye, basis, spacing);
    hx_view view = hx_lens_perspective(film, eye, basis, hx_lens_spread(film, fov));
    const int32_t kind = draw(world, 0, 6);
    if (kind < 3) {
        view = parallel;
    } else if (kind == 3) {
        view.across.origin = parallel.across.origin;
        view.down.origin = parallel.down.origin;
    }
    view.far = distant ? HX_MAX_REACH * HX_ONE : draw(world, 1, 130 * HX_ONE);
    return view;
}

/* ---- One ray --------------------------------------------------------------------------------- */

/* The integer walk stays close to the true line. */
static void assert_on_line(hx_ray ray, meeting hit)
{
    const double time = fmax(hit.enter, 0) / HX_ONE;
    for (int axis = 0; axis < 3; axis++) {
        const double at = (ray.origin.axis[axis] + time * ray.direction.axis[axis]) / HX_ONE;
        assert_near(at, hit.voxel.axis[axis] + 0.5, 0.501 + time / 4000);
    }
}

static void check_look(const maze *world, hx_ray ray, hx_fixed reach)
{
    const verdict wanted = walk_naively(world, ray, reach);
    const hx_sight sight = hx_space_look(&world->space, ray, reach);
    assert_int_equal(sight.time, wanted.opaque.enter);
    assert_int_equal(sight.layer_count, wanted.layer_count);
    for (int32_t i = 0; i < wanted.layer_count; i++) {
        assert_int_equal(sight.layers[i].enter, wanted.layers[i].enter);
        assert_int_equal(sight.layers[i].exit, wanted.layers[i].exit);
        assert_int_equal(sight.layers[i].material, wanted.layers[i].material);
    }
    assert_int_equal(hx_space_clearance(&world->space, ray, reach, HX_BLOCKS_SIGHT),
                     hx_max(wanted.opaque.enter, 0));
    if (wanted.opaque.material != HX_AIR) {
        assert_on_line(ray, wanted.opaque);
    }
}

static void a_look_meets_what_the_naive_walk_meets(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < WORLD_COUNT; seed++) {
        maze world;
        maze_create(&world, seed);
        for (int i = 0; i < LOOKS_A_WORLD; i++) {
            hx_ray ray = {.origin = any_point(&world)};
            for (int axis = 0; axis < 3; axis++) {
                ray.direction.axis[axis] =
                    i % 2 == 0 ? draw(&world, -1, 1) * HX_ONE
                               : draw(&world, -HX_GREATEST_COMPONENT, HX_GREATEST_COMPONENT);
            }
            check_look(&world, ray, draw(&world, 1, (i % 9 == 0 ? HX_MAX_REACH : 90) * HX_ONE));
        }
        maze_destroy(&world);
    }
}

/* ---- Whole views ----------------------------------------------------------------------------- */

static bool surface_is(const hx_surfaces *surfaces, int32_t sample, meeting wanted)
{
    const hx_vec3 position = {{surfaces->position[0][sample], surfaces->position[1][sample],
                               surfaces->position[2][sample]}};
    return surfaces->depth[sample] == hx_max(wanted.enter, 0) &&
           surfaces->material[sample] == wanted.material &&
           surfaces->identity[sample] == wanted.identity &&
           (wanted.material == HX_AIR ||
            hx_box_holds(hx_box_of_voxel(wanted.voxel), hx_vec3_floor(position)));
}

static bool sample_is(const hx_samples *samples, int32_t sample, const verdict *wanted)
{
    bool same = surface_is(&samples->opaque, sample, wanted->opaque);
    for (int32_t i = 0; i < HX_MAX_LAYERS; i++) {
        const meeting layer = wanted->layers[i];
        same = same && hx_samples_layer_material(samples, i, sample) == layer.material &&
               (i >= wanted->layer_count ||
                (surface_is(&samples->layers[i], sample, layer) &&
                 samples->layers[i].thickness[sample] == layer.exit - layer.enter));
    }
    return same;
}

static void cast_view(const hx_trace *trace, hx_kernel kernel, int32_t *scratch)
{
    const hx_samples *samples = trace->samples;
    for (int32_t y = 0; y < samples->height; y += HX_TILE_HEIGHT) {
        for (int32_t x = 0; x < samples->stride; x += HX_TILE_WIDTH) {
            const hx_tile tile = {x, y, hx_min(HX_TILE_WIDTH, samples->stride - x),
                                  hx_min(HX_TILE_HEIGHT, samples->height - y)};
            hx_stages_of(kernel).cast(trace, tile, scratch);
        }
    }
}

/* How many rays of each sort were checked, so that the test cannot pass by meeting nothing. */
typedef struct tally {
    int64_t hits, misses, buried, submerged, most_layers;
} tally;

static void check_view(maze *world, hx_accel *accel, int32_t *scratch, tally *count)
{
    const hx_view view = any_view(world);
    assert_done(hx_accel_cover(accel, &world->space, hx_view_bounds(&view), NULL));
    const hx_kernel last =
        hx_kernel_is_available(HX_KERNEL_AVX2) ? HX_KERNEL_AVX2 : HX_KERNEL_BASELINE;
    hx_samples samples[HX_KERNEL_AVX2 + 1];
    for (hx_kernel kernel = HX_KERNEL_SCALAR; kernel <= last; kernel++) {
        assert_true(hx_samples_init(&samples[kernel], NULL, view.width, view.height));
        const hx_node *tree = kernel != HX_KERNEL_SCALAR ? accel->root : NULL;
        cast_view(&(hx_trace){world->space, &view, tree, &samples[kernel]}, kernel, scratch);
    }
    for (int32_t i = 0; i < view.width * view.height; i++) {
        const int32_t x = i % view.width, y = i / view.width;
        const verdict wanted = walk_naively(world, hx_view_ray(&view, x, y), view.far);
        for (hx_kernel kernel = HX_KERNEL_SCALAR; kernel <= last; kernel++) {
            if (!sample_is(&samples[kernel], y * samples[kernel].stride + x, &wanted)) {
                fail_msg("the %s kernel is wrong at %d,%d of the view before seed %u",
                         hx_kernel_names[kernel], x, y, world->seed);
            }
        }
        count->hits += wanted.opaque.material != HX_AIR && wanted.opaque.enter >= 0;
        count->misses += wanted.opaque.material == HX_AIR;
        count->buried += wanted.opaque.enter < 0;
        count->submerged += wanted.layers[0].enter < 0;
        count->most_layers += wanted.layer_count == HX_MAX_LAYERS;
    }
    for (hx_kernel kernel = HX_KERNEL_SCALAR; kernel <= last; kernel++) {
        hx_release(NULL, samples[kernel].memory);
    }
}

static void every_kernel_fills_the_samples_as_the_naive_walk_does(void **state)
{
    (void)state;
    hx_planes planes;
    void *memory = hx_planes_allocate(
        &planes, NULL, 1, (size_t)HX_TRACER_WORDS_A_RAY * HX_TILE_WIDTH * HX_TILE_HEIGHT);
    int32_t *scratch = hx_planes_take(&planes);
    tally count = {0};
    for (uint32_t seed = 0; seed < WORLD_COUNT; seed++) {
        maze world;
        maze_create(&world, seed);
        hx_accel accel = {0};
        for (int i = 0; i < VIEWS_A_WORLD; i++) {
            check_view(&world, &accel, scratch, &count);
            const hx_box edit = random_box(&world.seed, world.plain.bounds, 6);
            fill_both(&world.plain, &world.world, edit, any_material(&world, false));
            hx_accel_forget(&accel, &world.world, edit);
        }
        hx_accel_release(&accel);
        maze_destroy(&world);
    }
    hx_release(NULL, memory);
    assert_true(count.hits > 1000 && count.misses > 1000 && count.buried > 1000 &&
                count.submerged > 1000 && count.most_layers > 1000);
}

static void a_vectors_period_is_the_walks_for_every_direction(void **state)
{
    (void)state;
    for (int32_t first = HX_LEAST_COMPONENT; first <= HX_GREATEST_COMPONENT + 1 - HX_LANES;
         first++) {
        const hx_lanes periods = hx_period_of(hx_count_from(first));
        for (int lane = 0; lane < HX_LANES; lane++) {
            assert_int_equal(periods[lane], (1 << 30) / (first + lane));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_vectors_period_is_the_walks_for_every_direction),
        cmocka_unit_test(a_look_meets_what_the_naive_walk_meets),
        cmocka_unit_test(every_kernel_fills_the_samples_as_the_naive_walk_does),
    };
    return cmocka_run_group_tests_name("rays", tests, NULL, NULL);
}
