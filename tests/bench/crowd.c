/* Whole frames of a walk through a crowded, torchlit hall, beside their budget. */
#include "formats/write.h"
#include "render/base/hash.h"
#include "render/pipeline/renderer.h"
#include "tests/bench/bench.h"

#define BUDGET_SECONDS 2e-3

enum {
    SIDE = 128,
    PILLARS_A_SIDE = SIDE / 16,
    ACTORS = 1000,
    ACTORS_IN_VIEW = 200,
    LIGHTS = 200,
    LIGHTS_IN_VIEW = 20,
    MOVING_LIGHTS = 4,
    TICKS = 10 * WORKLOAD_WALK_SECONDS,
};

/* The player walks north from the middle. Things in view stay so, and the rest are behind. */
static hx_vec3 roll_place(uint32_t *seed, bool in_view, hx_fixed height)
{
    const hx_fixed middle = SIDE / 2 * HX_ONE;
    const hx_fixed walk = 3 * WORKLOAD_WALK_SECONDS * HX_ONE;
    const hx_fixed ahead = in_view ? hx_random_between(seed, 4 * HX_ONE, 30 * HX_ONE)
                                   : -hx_random_between(seed, walk, middle - 2 * HX_ONE);
    const hx_fixed spread = in_view ? ahead / 2 : middle - 2 * HX_ONE;
    return (hx_vec3){{middle + hx_random_between(seed, -spread, spread),
                      middle + ahead + (in_view ? walk : 0), height}};
}

static void add_thing(hx_scene *scene, hx_thing thing, bool moves, int32_t number, GArray *movers)
{
    g_autofree char *id = g_strdup_printf("%s-%d", hx_thing_kind_names[thing.kind], number);
    thing.id = g_intern_string(id);
    MUST(hx_scene_add_thing(scene, &thing, &err));
    if (moves) {
        g_array_append_val(movers, thing);
    }
}

/* Every actor, and a few of the lights, sway a metre each way at every tick. */
static void add_ticks(hx_scene *scene, const GArray *movers)
{
    for (int32_t tick = 1; tick <= TICKS; tick++) {
        for (guint i = 0; i < movers->len; i++) {
            hx_change change = {.kind = HX_CHANGE_THING,
                                .time = (hx_micros)tick * HX_SECOND / 10,
                                .thing = g_array_index(movers, hx_thing, i),
                                .fields = HX_FIELD_AT};
            change.thing.at.x += hx_sin(((hx_angle)tick + i) * (UINT32_MAX / TICKS));
            MUST(hx_scene_add_change(scene, &change, &err));
        }
    }
}

static hx_scene *build_crowd(void)
{
    hx_scene *scene = NULL;
    const hx_world_shape shape = {
        HX_WORLD_VOXELS, {{{0, 0, -1}}, {{SIDE, SIDE, 5}}}, HX_ONE, HX_STONE};
    MUST(hx_scene_create(NULL, &scene, &err));
    MUST(hx_scene_shape_world(scene, &shape, &err));
    MUST(hx_scene_fill(scene, (hx_box){{{0, 0, -1}}, {{SIDE, SIDE, 0}}}, HX_FLAGSTONE, &err));
    for (int32_t i = 0; i < PILLARS_A_SIDE * PILLARS_A_SIDE; i++) {
        const hx_ivec3 foot = {{i % PILLARS_A_SIDE * 16 + 8, i / PILLARS_A_SIDE * 16 + 8, 0}};
        MUST(hx_scene_fill(scene, (hx_box){foot, {{foot.x + 1, foot.y + 1, 5}}}, HX_STONE, &err));
    }
    size_t species_count = 0;
    hx_scene_species(scene, &species_count);
    g_autoptr(GArray) movers = g_array_new(false, false, sizeof(hx_thing));
    uint32_t seed = 1;
    for (int32_t i = 0; i < ACTORS; i++) {
        hx_thing actor = hx_thing_defaults(HX_THING_ACTOR);
        actor.species = i % (int32_t)species_count;
        actor.at = roll_place(&seed, i < ACTORS_IN_VIEW, 0);
        add_thing(scene, actor, true, i, movers);
    }
    for (int32_t i = 0; i < LIGHTS; i++) {
        hx_thing light = hx_thing_defaults(HX_THING_LIGHT);
        light.at = roll_place(&seed, i < LIGHTS_IN_VIEW, 3 * HX_ONE);
        add_thing(scene, light, i < MOVING_LIGHTS, i, movers);
    }
    add_ticks(scene, movers);
    MUST(hx_scene_finish(scene, &err));
    return scene;
}

typedef struct crowd_race {
    hx_scene *scene;
    double marks, flames;
} crowd_race;

static double time_crowd(void *context)
{
    crowd_race *crowd = context;
    hx_renderer *renderer = create_renderer(COLUMNS, ROWS);
    hx_frame *frame = create_frame();
    hx_ansi *ansi = NULL;
    MUST(hx_ansi_create(COLUMNS, ROWS, &ansi, &err));
    const hx_style style = hx_style_defaults();
    crowd->marks = crowd->flames = 0;
    const double start = cpu_seconds();
    for (int32_t i = 0; i < WALK_FRAMES; i++) {
        hx_shot shot = hx_shot_defaults();
        shot.time = (hx_time){i, 60};
        shot.pose = (hx_pose){.given = HX_POSE_AT,
                              .at = {{SIDE / 2 * HX_ONE, SIDE / 2 * HX_ONE + i * HX_ONE / 20, 0}}};
        MUST(hx_renderer_draw(renderer, crowd->scene, &shot, &style, frame, &err));
        hx_ansi_next(ansi, frame);
        crowd->marks += (double)frame->mark_count;
        crowd->flames += renderer->flames.count;
    }
    const double seconds = cpu_seconds() - start;
    hx_ansi_destroy(ansi);
    hx_frame_destroy(frame);
    hx_renderer_destroy(renderer);
    return seconds;
}

static double budget(void *context)
{
    (void)context;
    return BUDGET_SECONDS * WALK_FRAMES;
}

void bench_crowd(workload_list loads)
{
    (void)loads;
    crowd_race crowd = {.scene = build_crowd()};
    const table_row row = {
        "Whole frame",     "crowd", "the budget", race(time_crowd, budget, &crowd),
        1e3 / WALK_FRAMES, "ms",    {1, 1}};
    print_row(row,
              "%d moving actors and %d lights; in view %d and %d, %d of them moving; %.0f marks "
              "not wholly behind others, %.0f flames",
              ACTORS, LIGHTS, ACTORS_IN_VIEW, LIGHTS_IN_VIEW, MOVING_LIGHTS,
              crowd.marks / WALK_FRAMES, crowd.flames / WALK_FRAMES);
    hx_scene_destroy(crowd.scene);
}
