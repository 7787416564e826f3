/* Inputs that no other row is like. Each is timed beside ten of a tenth its size, or beside the
 * plain view of the same level, so a ratio far under 1 shows where to look. */
#include <math.h>

#include "cmd/load/load.h"
#include "formats/read.h"
#include "render/probe.h"
#include "tests/bench/bench.h"

enum { LATER_FRAMES = 4, ROUNDS = 2, HALL_SIDE = 30 };

typedef struct cost {
    double first, later; /* a lone picture with its reading, and a frame of a slow turn */
} cost;

typedef struct input {
    const char *name;
    void (*write)(GString *text, GRand *dice, const char *stuff, int count);
    const char *stuff;
    int count;
} input;

/* A cube of about `count` voxels, three in ten of which are one of three materials. */
static void write_noise(GString *text, GRand *dice, const char *materials, int count)
{
    const int side = (int)lround(cbrt(count));
    const size_t size = (size_t)side * (size_t)side * (size_t)side;
    guchar *voxels = g_malloc(size);
    for (size_t i = 0; i < size; i++) {
        const int drawn = g_rand_int_range(dice, 0, 10);
        voxels[i] = (guchar)(drawn <= 3 ? drawn : 0);
    }
    g_autofree char *encoded = g_base64_encode(voxels, size);
    g_free(voxels);
    g_string_append_printf(
        text,
        "voxels: {size: &size [%d, %d, %d], chunks: [{at: [0, 0, 0], size: *size, "
        "palette: [air, %s], materials: \"%s\"}]}\n",
        side, side, side, materials, encoded);
}

/* `list` is a key of things, and what each has besides its place. */
static void write_hall(GString *text, GRand *dice, const char *list, int count)
{
    g_auto(GStrv) parts = g_strsplit(list, "/", 2);
    g_string_append_printf(text,
                           "voxels: {size: [%d, %d, 4], outside: solid}\n"
                           "player: {at: [%d, 1, 0]}\n%s:\n",
                           HALL_SIDE, HALL_SIDE, HALL_SIDE / 2, parts[0]);
    for (int i = 0; i < count; i++) {
        const double x = g_rand_double_range(dice, 0, HALL_SIDE);
        g_string_append_printf(text, "  - {%s, at: [%.2f, %.2f, 0.5]}\n", parts[1], x,
                               g_rand_double_range(dice, 0, HALL_SIDE));
    }
}

static void write_grid(GString *text, GRand *dice, const char *characters, int count)
{
    const int side = (int)lround(sqrt(count));
    g_string_append(text, "grid:\n  map: |");
    for (int i = 0; i < side * side; i++) {
        const char drawn = characters[g_rand_int_range(dice, 0, (int)strlen(characters))];
        g_string_append(text, i % side == 0 ? "\n    " : "");
        g_string_append_c(text, i == side * (side / 2) + side / 2 ? '@' : drawn);
    }
}

static double time_frames(const hx_scene *scene, hx_shot shot, int32_t count)
{
    hx_renderer_config config = hx_renderer_defaults();
    config.threads = 1;
    config.single_frame = count == 0;
    const hx_style style = hx_style_defaults();
    hx_frame *frame = create_frame();
    hx_renderer *renderer = NULL;
    double start = cpu_seconds();
    MUST(hx_renderer_create(&config, &renderer, &err));
    MUST(hx_renderer_draw(renderer, scene, &shot, &style, frame, &err));
    start = count > 0 ? cpu_seconds() : start;
    for (int32_t i = 0; i < count; i++) {
        shot.pose.yaw += hx_angle_from_degrees(HX_ONE);
        MUST(hx_renderer_draw(renderer, scene, &shot, &style, frame, &err));
    }
    const double seconds = cpu_seconds() - start;
    hx_renderer_destroy(renderer);
    hx_frame_destroy(frame);
    return seconds / MAX(count, 1);
}

static hx_shot opening_shot(const hx_scene *scene)
{
    hx_shot shot = hx_shot_defaults();
    shot.pose = hx_scene_pose(scene, shot.time);
    if ((shot.pose.given & HX_POSE_AT) == 0) {
        shot.pose = hx_framing_pose(scene);
    }
    return shot;
}

static cost time_input(const input *given, int count)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    g_autoptr(GString) text = g_string_new("hexrender: 1\n");
    given->write(text, dice, given->stuff, count);
    const hx_file file = {"untuned.snap", {(const uint8_t *)text->str, text->len}};
    cost best = {INFINITY, INFINITY};
    for (int round = 0; round < ROUNDS; round++) {
        const double start = cpu_seconds();
        hx_scene *scene = NULL;
        MUST(hx_read_scene(&file, NULL, &scene, &err));
        const double reading = cpu_seconds() - start;
        best.first = fmin(best.first, reading + time_frames(scene, opening_shot(scene), 0));
        best.later = fmin(best.later, time_frames(scene, opening_shot(scene), LATER_FRAMES));
        hx_scene_destroy(scene);
    }
    return best;
}

static void bench_growth(const input *given)
{
    const cost whole = time_input(given, given->count);
    const cost tenth = time_input(given, given->count / 10);
    print_row((table_row){"Read and draw",
                          given->name,
                          "10 of a tenth",
                          {whole.first, 10 * tenth.first},
                          1e3,
                          "ms",
                          {0, 0}},
              "a later frame takes %.2f ms, and the tenth's %.2f", 1e3 * whole.later,
              1e3 * tenth.later);
}

static double time_view(const hx_scene *scene, hx_camera camera, int32_t pitch_degrees)
{
    hx_shot shot = opening_shot(scene);
    shot.pose.camera = camera;
    shot.pose.given |= HX_POSE_CAMERA;
    shot.pose.pitch = hx_angle_from_degrees(pitch_degrees * HX_ONE);
    return time_frames(scene, shot, 10 * LATER_FRAMES);
}

static void bench_sector_views(void)
{
    static const struct {
        const char *name;
        hx_camera camera;
        int32_t pitch_degrees;
    } views[] = {{"tactical", HX_CAMERA_TACTICAL, 0},
                 {"orbit", HX_CAMERA_ORBIT, 0},
                 {"looking 60 degrees down", HX_CAMERA_FIRST, -60}};
    hx_claims claims = {0};
    hx_scene *scene = NULL;
    MUST(hx_load_scene("/usr/share/games/doom/freedoom2.wad", &(hx_import_options){.map = "MAP12"},
                       &claims, &scene, &err));
    const double level = time_view(scene, HX_CAMERA_FIRST, 0);
    for (size_t i = 0; i < HX_COUNT(views); i++) {
        const double seconds = time_view(scene, views[i].camera, views[i].pitch_degrees);
        print_row((table_row){"A frame of sectors",
                              views[i].name,
                              "a level gaze",
                              {seconds, level},
                              1e3,
                              "ms",
                              {0, 0}},
                  "Freedoom's MAP12");
    }
    hx_scene_destroy(scene);
    hx_claims_release(&claims);
}

void bench_untuned(workload_list loads)
{
    (void)loads;
    static const input inputs[] = {
        {"2,000,000 voxels of noise", write_noise, "stone, brick, wood", 2000000},
        {"2,000,000 of see-through noise", write_noise, "glass, water, gas", 2000000},
        {"2,000,000 of glowing noise", write_noise, "lava, stone, crystal", 2000000},
        {"3,000 lights in a hall", write_hall, "lights/level: 16", 3000},
        {"10,000 actors in a hall", write_hall, "actors/species: cable-rat", 10000},
        {"10,000 sprays in a hall", write_hall, "particles/count: 100", 10000},
        {"a grid of 1,000,000 random cells", write_grid, "##.......~", 1000000},
    };
    for (size_t i = 0; i < HX_COUNT(inputs); i++) {
        bench_growth(&inputs[i]);
    }
    bench_sector_views();
}
