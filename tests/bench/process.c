/* The real program, named by $HEXRENDER, run from the root of the repository. Times here are by the
 * wall clock, as a user would feel them. */
#include <glib/gstdio.h>
#include <jansson.h>
#include <stdlib.h>

#include "tests/bench/bench.h"

#define ROOM "tests/bench/room.snap"

/* Runs a command line, and returns what it wrote to standard error. */
static char *run(const char *command)
{
    g_autofree char *output = NULL;
    char *messages = NULL;
    int status = 0;
    GError *error = NULL;
    if (!g_spawn_command_line_sync(command, &output, &messages, &status, &error)) {
        give_up(error->message);
    }
    if (status != 0) {
        give_up(g_strdup_printf("%s failed: %s", command, messages));
    }
    return messages;
}

static char *hexrender(const char *scene, const char *options)
{
    const char *program = getenv("HEXRENDER");
    if (program == NULL) {
        give_up("set HEXRENDER to the program, as `make bench` does");
    }
    g_autofree char *quoted = g_shell_quote(program);
    return g_strdup_printf("%s %s %s", quoted, scene, options);
}

/* Returns the name of a new, empty file. */
static char *make_temporary(const char *pattern)
{
    char *path = NULL;
    GError *error = NULL;
    const int descriptor = g_file_open_tmp(pattern, &path, &error);
    if (descriptor < 0) {
        give_up(error->message);
    }
    g_close(descriptor, NULL);
    return path;
}

static double median_seconds(const char *command, int runs)
{
    g_autofree char *path = make_temporary("hexrender-XXXXXX.json");
    g_autofree char *quoted_path = g_shell_quote(path);
    g_autofree char *quoted = g_shell_quote(command);
    g_autofree char *line =
        g_strdup_printf("hyperfine --shell=none --warmup=1 --runs=%d --export-json %s %s", runs,
                        quoted_path, quoted);
    g_free(run(line));
    json_error_t error;
    json_t *report = json_load_file(path, 0, &error);
    double seconds = 0;
    if (json_unpack_ex(report, &error, 0, "{s:[{s:F}]}", "results", "median", &seconds) != 0) {
        give_up(error.text);
    }
    json_decref(report);
    g_unlink(path);
    return seconds;
}

typedef struct command_race {
    const char *ours, *peer;
    int runs;
} command_race;

static double time_ours(void *context)
{
    const command_race *commands = context;
    return median_seconds(commands->ours, commands->runs);
}

static double time_peer(void *context)
{
    const command_race *commands = context;
    return median_seconds(commands->peer, commands->runs);
}

static void race_chafa(const char *scene, targets wanted)
{
    g_autofree char *picture = make_temporary("hexrender-XXXXXX.png");
    g_autofree char *quoted = g_shell_quote(picture);
    g_autofree char *png_option = g_strconcat("--png ", quoted, NULL);
    g_autofree char *make_picture = hexrender(scene, png_option);
    g_free(run(make_picture));

    g_autofree char *ours = hexrender(scene, "--ansi");
    g_autofree char *peer = g_strdup_printf("chafa --format symbols --colors full --size %dx%d %s",
                                            COLUMNS, ROWS, quoted);
    const figures seconds = race(time_ours, time_peer, &(command_race){ours, peer, 20});
    print_row((table_row){"Whole process", scene, "chafa", seconds, 1e3, "ms", wanted},
              "chafa shows a PNG of the same frame");
    g_unlink(picture);
}

void bench_process(workload_list loads)
{
    (void)loads;
    race_chafa(ROOM, (targets){10, 15});
    race_chafa("scenes/crypt.snap", (targets){0});
}

void bench_threads(workload_list loads)
{
    (void)loads;
    g_autofree char *two = hexrender(ROOM, "--path tests/bench/room.path --ansi --threads 2");
    g_autofree char *one = hexrender(ROOM, "--path tests/bench/room.path --ansi --threads 1");
    const figures seconds = race(time_ours, time_peer, &(command_race){two, one, 3});
    print_row((table_row){"Sequence", "2 threads", "1 thread", seconds, 1e3, "ms", {1.7, 1.9}},
              "22 seconds of walking, as ANSI; needs two idle cores");
}

/* A child's peak starts at its parent's, so a small program, time, has to be the parent. */
void bench_memory(workload_list loads)
{
    (void)loads;
    g_autofree char *render = hexrender(ROOM, "--ansi");
    g_autofree char *line = g_strconcat("/usr/bin/time --format %M ", render, NULL);
    g_autofree char *kibibytes = run(line);
    const figures bytes = {1024 * g_ascii_strtod(kibibytes, NULL), 8e6};
    if (bytes.ours <= 0) {
        give_up(kibibytes);
    }
    print_row((table_row){"Memory", ROOM, "the budget", bytes, 1e-6, "MB", {1, 1}},
              "peak resident");
}
