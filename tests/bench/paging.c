/* The real program on a landscape of 4096x4096x256, which is written to a temporary folder. */
#include <glib/gstdio.h>

#include "library/hexrender.h"
#include "tests/bench/bench.h"
#include "tests/support/landscape.h"

#define FIRST_FRAME_SECONDS 0.1
#define FLIGHT_BYTES 256e6
enum { FLIGHT_FRAMES = 601 };

/* From corner to corner in ten seconds, above the highest hill. */
static const char flight[] = "hexrender-path: 1\n"
                             "keys:\n"
                             "  - {time: 0, at: [50, 50, 205], yaw: 45, pitch: -15}\n"
                             "  - {time: 10, at: [4046, 4046, 205]}\n";

static void write_landscape(const char *name)
{
    const landscape land = {.side = 4096, .height = 256, .seed = 1};
    hx_scene *scene = landscape_begin(&land);
    MUST(hx_scene_finish(scene, &err));
    FILE *file = fopen(name, "wb");
    if (file == NULL) {
        give_up("cannot create the landscape's file");
    }
    MUST(hx_write_snapb(scene, hx_stdio_sink(file), &err));
    if (fclose(file) != 0) {
        give_up("cannot write the landscape");
    }
    hx_scene_destroy(scene);
}

static void time_first_frame(const char *scene, const char *subject, const char *options)
{
    g_autofree char *command = hexrender(scene, options);
    const figures seconds = {median_seconds(command, 11), FIRST_FRAME_SECONDS};
    print_row(
        (table_row){
            "First frame of 4096x4096x256", subject, "the budget", seconds, 1e3, "ms", {1, 1}},
        "the whole process");
}

static void weigh_flight(const char *scene, const char *path)
{
    g_autofree char *quoted = g_shell_quote(path);
    g_autofree char *options = g_strconcat("--hash --threads 2 --path ", quoted, NULL);
    g_autofree char *command = hexrender(scene, options);
    g_autofree char *line = g_strconcat("/usr/bin/time --format '%M %U' ", command, NULL);
    g_autofree char *printed = run_command(line);
    char *rest = NULL;
    const figures bytes = {1024 * g_ascii_strtod(printed, &rest), FLIGHT_BYTES};
    if (bytes.ours <= 0) {
        give_up(printed);
    }
    print_row(
        (table_row){
            "Memory", "a flight across 4096x4096x256", "the budget", bytes, 1e-6, "MB", {1, 1}},
        "peak resident, 2 threads; %.1f ms of processor time a frame",
        1e3 * g_ascii_strtod(rest, NULL) / FLIGHT_FRAMES);
}

void bench_paging(workload_list loads)
{
    (void)loads;
    g_autofree char *folder = make_folder();
    g_autofree char *world = g_build_filename(folder, "landscape.snapb", NULL);
    g_autofree char *path = g_build_filename(folder, "flight.path", NULL);
    g_autofree char *scene = g_shell_quote(world);
    GError *error = NULL;
    if (!g_file_set_contents(path, flight, -1, &error)) {
        give_up(error->message);
    }
    write_landscape(world);
    time_first_frame(scene, "standing", "--ansi");
    time_first_frame(scene, "from the air", "--ansi --at 1500,1500,205 --yaw 45 --pitch -15");
    weigh_flight(scene, path);
    g_unlink(world);
    g_unlink(path);
    g_rmdir(folder);
}
