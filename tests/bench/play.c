/* The real viewer on a pseudo-terminal: its cost, and how it fares at the end of a slow link. */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "cmd/os/machine.h"
#include "formats/write.h"
#include "tests/bench/bench.h"
#include "tests/support/fidelity.h"
#include "tests/support/gallery.h"
#include "tests/support/seat.h"

#define PLAY \
    "COLORTERM=truecolor exec hexrender play \"$CHECKOUT\"/scenes/crypt.snap --mode classic"

enum { MEGABIT = 125000, KEY_REPEAT_MICROS = 33000, PRESSES = 8, SECONDS = 6 };

static double seconds_since(hx_micros start)
{
    return (double)(hx_clock_now() - start) / HX_SECOND;
}

/* Holds a key down, or none. */
static void hold(seat *self, const char *key, double seconds)
{
    const hx_micros start = hx_clock_now();
    for (hx_micros next = start; seconds_since(start) < seconds; seat_pump(self)) {
        if (key != NULL && hx_clock_now() >= next) {
            seat_type(self, key);
            next += KEY_REPEAT_MICROS;
        }
    }
}

/* Up the nave and back, with a look to each side. Gives the frames that arrived in a second. */
static double walk(seat *self)
{
    static const char *const keys[SECONDS] = {"w", "w", "wl", "sj", "s", "s"};
    const size_t from = self->delivered;
    for (int i = 0; i < SECONDS; i++) {
        hold(self, keys[i], 1);
    }
    double frames = 0;
    for (size_t i = from; i + 3 <= self->delivered; i++) {
        frames += memcmp(self->scratch->out + i, "\033[H", 3) == 0;
    }
    return frames / SECONDS;
}

static double program_cpu_seconds(const seat *self)
{
    clockid_t clock = 0;
    struct timespec used = {0};
    if (clock_getcpuclockid(self->scratch->process, &clock) != 0 ||
        clock_gettime(clock, &used) != 0) {
        give_up("cannot read the viewer's processor time");
    }
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static void finish(seat *self)
{
    seat_type(self, "q");
    if (seat_finish(self) != 0) {
        give_up(self->scratch->err);
    }
}

static void bench_cost(seat *self)
{
    seat_start(self, PLAY " --fixed-quality", 240, 67, (seat_manner){.is_blind = true});
    hold(self, NULL, 1);
    const double before = program_cpu_seconds(self);
    const double fps = walk(self);
    const double share = (program_cpu_seconds(self) - before) / SECONDS;
    print_row((table_row){"Share of a core to play at 60 fps",
                          "240x67",
                          "the limit",
                          {share * 60 / fps, 0.1},
                          100,
                          "%",
                          {1, 1}},
              "%.1f fps reached, at full quality", fps);
    finish(self);
}

/* From a standstill to the end of the first frame, in which nothing else would have changed. */
static double slowest_start(seat *self)
{
    double slowest = 0;
    for (int i = 0; i < PRESSES; i++) {
        for (size_t seen = 0; seen != self->scratch->out_size;) {
            seen = self->scratch->out_size;
            hold(self, NULL, 0.3 + 0.013 * i);
        }
        const hx_micros start = hx_clock_now();
        seat_type(self, i % 2 == 0 ? "w" : "s");
        (void)seat_await_bytes(self, self->delivered, "\033[0m");
        slowest = fmax(slowest, seconds_since(start));
    }
    return slowest;
}

/* With the link full, from a change of camera to its word in the picture's last row. */
static double slowest_change(seat *self)
{
    double slowest = 0;
    for (int i = 0; i < PRESSES; i++) {
        hold(self, i % 4 < 2 ? "w" : "s", 0.4 + 0.007 * i);
        const hx_micros start = hx_clock_now();
        seat_type(self, "m");
        seat_await_text(self, i % 2 == 0 ? "[m] back" : "[m] map");
        slowest = fmax(slowest, seconds_since(start));
    }
    return slowest;
}

static void bench_link(seat *self, int round_trip_ms)
{
    const targets wanted = {1, 1};
    const seat_manner link = {.bytes_a_second = MEGABIT, .round_trip = round_trip_ms * 1000};
    g_autofree char *subject = g_strdup_printf("1 Mbit/s, %d ms round trip", round_trip_ms);
    seat_start(self, PLAY, COLUMNS, ROWS, link);
    seat_await_text(self, "[q] quit");
    const size_t from = self->delivered;
    const double fps = walk(self);
    print_row(
        (table_row){
            "Time a frame in play", subject, "30 fps", {1 / fps, 1.0 / 30}, 1000, "ms", wanted},
        "%.1f fps of %.0f bytes", fps, (double)(self->delivered - from) / (fps * SECONDS));
    const double change = slowest_change(self);
    finish(self);

    seat_start(self, PLAY " --reduced-motion --no-flicker", COLUMNS, ROWS, link);
    seat_await_text(self, "[q] quit");
    const double start = slowest_start(self);
    print_row((table_row){"Key to picture, the slowest",
                          subject,
                          "the limit",
                          {fmax(start, change), 0.15},
                          1000,
                          "ms",
                          wanted},
              "setting off %.0f ms; changing camera while walking %.0f ms", 1000 * start,
              1000 * change);
    finish(self);
}

/* A scene's own path, in 256 colours and the bytes that such a link gives a frame. */
static void bench_fidelity(const char *name)
{
    const hx_sketch_terms terms = {.budget = MEGABIT / 34, .fills_width = true};
    hx_scene *scene = gallery_scene(name);
    hx_path *path = gallery_path(name);
    hx_renderer *renderer = create_renderer(COLUMNS, ROWS);
    hx_frame *frame = create_frame();
    test_terminal *terminal = terminal_create(COLUMNS, ROWS);
    hx_ansi *ansi = NULL;
    hx_sketch *sketch = NULL;
    MUST(hx_ansi_create(COLUMNS, ROWS, &ansi, &err));
    MUST(hx_sketch_create(COLUMNS, ROWS, &sketch, &err));
    terminal_feed_raw(terminal, "\033[?7l", 5);
    fidelity sums = {0};
    double sent = 0;
    const int64_t last = hx_path_duration(path) * 30 / HX_SECOND;
    for (int64_t number = 0; number <= last; number++) {
        hx_shot shot = {.time = {number, 30}};
        shot.pose = hx_path_pose(path, hx_scene_pose(scene, shot.time), shot.time);
        MUST(hx_renderer_draw(renderer, scene, &shot, &(hx_style){.depth = HX_COLOR_256}, frame,
                              &err));
        const hx_bytes bytes = hx_sketch_screen(sketch, ansi, frame, terms);
        terminal_feed_raw(terminal, bytes.data, bytes.size);
        fidelity_add(&sums, terminal, frame);
        sent += number > 0 ? (double)bytes.size : 0;
    }
    print_row((table_row){"Error of the picture at 1 Mbit/s",
                          name,
                          "half resolution",
                          {sqrt(sums.shown / sums.count), sqrt(sums.halved / sums.count)},
                          1,
                          "levels",
                          {1, 1}},
              "root mean square, of 255; %.0f bytes a frame", sent / (double)last);
    hx_sketch_destroy(sketch);
    hx_ansi_destroy(ansi);
    terminal_destroy(terminal);
    hx_frame_destroy(frame);
    hx_renderer_destroy(renderer);
    hx_path_destroy(path);
    hx_scene_destroy(scene);
}

void bench_play(workload_list loads)
{
    (void)loads;
    seat *self = seat_create();
    bench_cost(self);
    bench_link(self, 0);
    bench_link(self, 20);
    bench_link(self, 50);
    seat_destroy(self);
    for (const char *const *name = gallery_names; *name != NULL; name++) {
        bench_fidelity(*name);
    }
}
