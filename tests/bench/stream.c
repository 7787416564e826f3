/* A live game at 10 Hz, through a pipe and the relay: how soon a tick can be drawn, and what the
 * triple buffer holds. */
#include <malloc.h>
#include <stdlib.h>
#include <unistd.h>

#include "cmd/commands/stream/feed.h"
#include "cmd/os/descriptor.h"
#include "cmd/os/machine.h"
#include "formats/write.h"
#include "render/base/box.h"
#include "tests/bench/bench.h"

enum { ACTORS = 50, TICKS = 60, TICK = HX_SECOND / 10 };

typedef struct scales {
    atomic_size_t bytes, peak;
} scales;

static void *weigh_in(void *context, size_t size)
{
    scales *held = context;
    void *memory = calloc(1, size);
    const size_t weight = malloc_usable_size(memory);
    const size_t bytes = atomic_fetch_add(&held->bytes, weight) + weight;
    held->peak = MAX(bytes, held->peak);
    return memory;
}

static void weigh_out(void *context, void *memory)
{
    ((scales *)context)->bytes -= malloc_usable_size(memory);
    free(memory);
}

static hx_vec3 place_of(const workload *load, int actor, int tick)
{
    hx_vec3 at = load->poses[actor].at;
    at.x += tick % 8 * HX_ONE / 16;
    return at;
}

/* The voxel under the camera's feet, which comes and goes. */
static hx_ivec3 dug_voxel(const workload *load)
{
    const hx_vec3 at = load->poses[ACTORS].at;
    const hx_fixed unit = hx_scene_world_shape(load->scene)->unit_m;
    return (hx_ivec3){{at.x / unit, at.y / unit, at.z / unit - 1}};
}

static GString *json_tick(const workload *load, int tick)
{
    GString *line = g_string_new(NULL);
    g_string_printf(line, "{\"time\": %g, \"actors\": [", tick / 10.0);
    for (int actor = 0; actor < ACTORS; actor++) {
        const hx_vec3 at = place_of(load, actor, tick);
        g_string_append_printf(line, "%s{\"id\": \"rat %d\", %s\"at\": [%.3f, %.3f, %.3f]}",
                               actor > 0 ? ", " : "", actor,
                               tick == 0 ? "\"species\": \"cable-rat\", " : "",
                               (double)at.x / HX_ONE, (double)at.y / HX_ONE, (double)at.z / HX_ONE);
    }
    const hx_ivec3 dug = dug_voxel(load);
    g_string_append_printf(
        line,
        "], \"boxes\": [{\"from\": [%d, %d, %d], \"to\": [%d, %d, %d], \"material\": \"%s\"}]}\n",
        dug.x, dug.y, dug.z, dug.x + 1, dug.y + 1, dug.z + 1, tick % 2 == 0 ? "air" : "stone");
    return line;
}

static void append_words(GString *bytes, const int32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const gint32 little = GINT32_TO_LE(words[i]);
        g_string_append_len(bytes, (const char *)&little, sizeof little);
    }
}

static void append_record(GString *bytes, const char *kind, const int32_t *words, size_t count,
                          const char *name)
{
    g_string_append(bytes, kind);
    append_words(bytes, &(int32_t){(int32_t)(count * sizeof *words + strlen(name))}, 1);
    append_words(bytes, words, count);
    g_string_append(bytes, name);
}

static GString *binary_tick(const workload *load, int tick)
{
    g_autoptr(GString) records = g_string_new(NULL);
    for (int actor = 0; actor < ACTORS; actor++) {
        g_autofree char *id = g_strdup_printf("rat %d", actor);
        const hx_vec3 at = place_of(load, actor, tick);
        append_record(records, "MOVE", at.axis, 3, id);
    }
    const hx_ivec3 dug = dug_voxel(load);
    append_record(records, "FILL",
                  (int32_t[]){dug.x, dug.y, dug.z, dug.x + 1, dug.y + 1, dug.z + 1}, 6,
                  tick % 2 == 0 ? "air" : "stone");
    GString *bytes = g_string_new("\x89HXT");
    append_words(bytes, (int32_t[]){16 + (int32_t)records->len, tick * TICK, 0}, 3);
    return g_string_append_len(bytes, records->str, (gssize)records->len);
}

typedef struct trial {
    const workload *load;
    int game;
    hx_relay relay;
    hx_renderer *renderer;
    hx_frame *frame;
    double handed[TICKS], prepared[TICKS]; /* seconds from the last byte */
} trial;

static void time_tick(trial *run, GString *bytes, int tick)
{
    const hx_micros before = hx_scene_last_tick(hx_relay_latest(&run->relay)->page.scene);
    const hx_micros sent = hx_clock_now();
    if (!hx_write_all(run->game, bytes->str, bytes->len)) {
        give_up("cannot write a tick");
    }
    const hx_bulletin *news = hx_relay_latest(&run->relay);
    while (hx_scene_last_tick(news->page.scene) == before) {
        if (news->bad_messages > 0) {
            give_up(news->complaint.message);
        }
        g_thread_yield();
        news = hx_relay_latest(&run->relay);
    }
    run->handed[tick] = (double)(hx_clock_now() - sent) / HX_SECOND;
    hx_shot shot = workload_pose_shot(run->load, ACTORS);
    shot.time = (hx_time){hx_scene_last_tick(news->page.scene), HX_SECOND};
    MUST(hx_renderer_prepare(run->renderer, news->page.scene, &shot, &err));
    run->prepared[tick] = (double)(hx_clock_now() - sent) / HX_SECOND;
    hx_renderer_trace(run->renderer);
    hx_renderer_present(run->renderer, &(hx_style){0}, run->frame);
    g_string_free(bytes, true);
    hx_clock_sleep_until(sent + TICK);
}

static int by_size(const void *one, const void *other)
{
    return (*(const double *)one > *(const double *)other) -
           (*(const double *)one < *(const double *)other);
}

static void bench_form(const workload *load, const char *form,
                       GString *(*make_tick)(const workload *, int))
{
    scales held = {0};
    hx_options options = hx_options_defaults();
    options.import.allocator = &(hx_allocator){weigh_in, weigh_out, &held};
    int ends[2];
    if (pipe(ends) != 0) {
        give_up("cannot make a pipe");
    }
    hx_feed feed = {.descriptor = ends[0],
                    .splitter.label = "game",
                    .story = {.options = &options, .is_live = true}};
    hx_buffer snapshot = {0};
    MUST(hx_write_snapb(load->scene, hx_buffer_sink(&snapshot), &err));
    MUST(hx_story_take(&feed.story, &(hx_file){"game", hx_buffer_bytes(&snapshot)}, hx_clock_now(),
                       &err));
    const size_t world_bytes = held.bytes;
    held.peak = world_bytes;

    trial run = {load, ends[1], .renderer = create_renderer(COLUMNS, ROWS),
                 .frame = create_frame()};
    MUST(hx_relay_start(&run.relay, &feed, &err));
    time_tick(&run, json_tick(load, 0), 0);
    for (int tick = 1; tick <= TICKS; tick++) {
        time_tick(&run, make_tick(load, tick), tick - 1);
    }
    hx_relay_stop(&run.relay);
    qsort(run.handed, TICKS, sizeof *run.handed, by_size);
    qsort(run.prepared, TICKS, sizeof *run.prepared, by_size);
    print_row((table_row){"Tick of 50 moves and an edit, last byte to prepared",
                          form,
                          "the limit",
                          {run.prepared[TICKS / 2], 0.5e-3},
                          1000,
                          "ms",
                          {1, 1}},
              "median by the wall clock; 9 in 10 within %.2f; in the triple buffer after %.2f",
              1000 * run.prepared[TICKS * 9 / 10], 1000 * run.handed[TICKS / 2]);
    print_row(
        (table_row){"Most held by the triple buffer's scenes",
                    form,
                    "the limit",
                    {(double)(held.peak + sizeof run.relay), 1e6},
                    1e-3,
                    "KB",
                    {1, 1}},
        "%zu KB of it is the snapshot, of %lld voxels; what is being read or drawn counts too",
        world_bytes / 1000, (long long)hx_box_volume(hx_scene_world_shape(load->scene)->bounds));
    hx_renderer_destroy(run.renderer);
    hx_frame_destroy(run.frame);
    hx_feed_release(&feed);
    hx_buffer_release(&snapshot);
    (void)close(ends[0]);
    (void)close(ends[1]);
}

void bench_stream(workload_list loads)
{
    bench_form(&loads.items[WORKLOAD_DUNGEON], "dungeon, JSON", json_tick);
    bench_form(&loads.items[WORKLOAD_DUNGEON], "dungeon, binary", binary_tick);
}
