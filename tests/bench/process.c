/* The real program, named by $HEXRENDER, run from the root of the repository. Times here are by the
 * wall clock, as a user would feel them. */
#include <glib/gstdio.h>
#include <jansson.h>
#include <stdlib.h>

#include "tests/bench/bench.h"

#define ROOM "tests/bench/room.snap"
#define BATCH_SCENES 500

char *run_command(const char *command)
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

char *hexrender(const char *scene, const char *options)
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

double median_seconds(const char *command, int runs)
{
    g_autofree char *path = make_temporary("hexrender-XXXXXX.json");
    g_autofree char *quoted_path = g_shell_quote(path);
    g_autofree char *quoted = g_shell_quote(command);
    g_autofree char *line =
        g_strdup_printf("hyperfine --shell=none --warmup=1 --runs=%d --export-json %s %s", runs,
                        quoted_path, quoted);
    g_free(run_command(line));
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

double process_seconds(const char *scene, const char *options, int runs)
{
    g_autofree char *command = hexrender(scene, options);
    return median_seconds(command, runs);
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
    g_free(run_command(make_picture));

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

static void race_threads(const char *work, const char *input, const char *output, const char *note)
{
    g_autofree char *command = hexrender(input, output);
    g_autofree char *two = g_strconcat(command, " --threads 2", NULL);
    g_autofree char *one = g_strconcat(command, " --threads 1", NULL);
    const figures seconds = race(time_ours, time_peer, &(command_race){two, one, 1});
    print_row((table_row){work, "2 threads", "1 thread", seconds, 1e3, "ms", {1.7, 1.9}},
              "%s; needs two idle cores", note);
}

/* A virtual machine's two processors are at times one core, and then no program can gain much. */
static void race_programs(const char *input)
{
    g_autofree char *one = hexrender(input, "--hash --threads 1");
    g_autofree char *both = g_strdup_printf("%s & %s; wait", one, one);
    g_autofree char *quoted = g_shell_quote(both);
    g_autofree char *shell = g_strconcat("sh -c ", quoted, NULL);
    const figures seconds = race(time_ours, time_peer, &(command_race){shell, one, 1});
    print_row((table_row){"Two programs at once",
                          "1 thread each",
                          "one after the other",
                          {seconds.ours, 2 * seconds.peer},
                          1e3,
                          "ms",
                          {0, 0}},
              "all that the machine gives a second thread");
}

char *make_folder(void)
{
    GError *error = NULL;
    char *folder = g_dir_make_tmp("hexrender-XXXXXX", &error);
    if (folder == NULL) {
        give_up(error->message);
    }
    return folder;
}

/* Returns the name of a new folder that holds copies of the room. */
static char *make_batch(void)
{
    GError *error = NULL;
    g_autofree char *room = NULL;
    char *folder = make_folder();
    if (!g_file_get_contents(ROOM, &room, NULL, &error)) {
        give_up(error->message);
    }
    for (int i = 0; i < BATCH_SCENES; i++) {
        g_autofree char *name = g_strdup_printf("%s/%d.snap", folder, i);
        if (!g_file_set_contents_full(name, room, -1, G_FILE_SET_CONTENTS_NONE, 0600, &error)) {
            give_up(error->message);
        }
    }
    return folder;
}

void bench_threads(workload_list loads)
{
    (void)loads;
    g_autofree char *folder = make_batch();
    g_autofree char *quoted = g_shell_quote(folder);
    g_autofree char *animation = g_strdup_printf("--png %s/.walk.png", quoted);
    g_autofree char *pictures = g_strdup_printf("--png %s/.{name}.png", quoted);
    const char *walk = ROOM " --path tests/bench/room.path";
    race_threads("Sequence, ANSI", walk, "--ansi", "22 seconds of walking");
    race_threads("Sequence, hash", walk, "--hash", "22 seconds of walking");
    race_threads("Sequence, PNG", walk, animation, "one animated file");
    race_programs(walk);
    race_threads("Batch, ANSI", quoted, "--ansi", G_STRINGIFY(BATCH_SCENES) " rooms");
    race_threads("Batch, hash", quoted, "--hash", G_STRINGIFY(BATCH_SCENES) " rooms");
    race_threads("Batch, PNG", quoted, pictures, "a file for each room");
    g_autofree char *removal = g_strconcat("rm -r ", quoted, NULL);
    g_free(run_command(removal));
}

/* Each case looks another way. odiff is given the same picture twice, as two files. */
static void race_odiff(const char *odiff, bool shares_scene, targets wanted)
{
    g_autofree char *folder = make_batch();
    g_autofree char *quoted = g_shell_quote(folder);
    g_autoptr(GString) suite = g_string_new("hexrender-suite: 1\ncases:\n");
    g_autoptr(GString) pairs = g_string_new("");
    for (int i = 0; i < BATCH_SCENES; i++) {
        g_string_append_printf(suite, "  - {name: c%d, scene: %d.snap, options: [--yaw, %g]}\n", i,
                               shares_scene ? 0 : i, i * 360.0 / BATCH_SCENES);
        g_string_append_printf(pairs, "a/c%d.actual.png b/c%d.actual.png\n", i, i);
    }
    g_autofree char *suite_path = g_build_filename(folder, "suite.yaml", NULL);
    g_autofree char *pairs_path = g_build_filename(folder, "pairs", NULL);
    if (!g_file_set_contents(suite_path, suite->str, -1, NULL) ||
        !g_file_set_contents(pairs_path, pairs->str, -1, NULL)) {
        give_up("cannot write the suite");
    }
    g_autofree char *preparation =
        g_strconcat("sh -c 'cd \"$0\"; \"$HEXRENDER\" golden check . --out a; "
                    "cp -r a b && \"$HEXRENDER\" golden update .' ",
                    quoted, NULL);
    g_free(run_command(preparation));

    g_autofree char *options = g_strconcat(quoted, " --threads 1", NULL);
    g_autofree char *ours = hexrender("golden check", options);
    g_autofree char *peer = g_strdup_printf("env -C %s xargs -a pairs -n 2 %s", quoted, odiff);
    const figures seconds = race(time_ours, time_peer, &(command_race){ours, peer, 1});
    print_row((table_row){"golden check", shares_scene ? "views of one room" : "a room each",
                          "odiff", seconds, 1e3 / BATCH_SCENES, "ms", wanted},
              "a case, of %d; odiff compares ready pairs, a process each", BATCH_SCENES);
    g_autofree char *removal = g_strconcat("rm -r ", quoted, NULL);
    g_free(run_command(removal));
}

void bench_golden(workload_list loads)
{
    (void)loads;
    if (getenv("ODIFF") == NULL) {
        g_printerr("Skipped golden: `npm install odiff-bin`, and set ODIFF to the native program, "
                   "node_modules/@odiff/*/odiff.\n");
        return;
    }
    g_autofree char *path = g_canonicalize_filename(getenv("ODIFF"), NULL);
    g_autofree char *odiff = g_shell_quote(path);
    race_odiff(odiff, true, (targets){5, 10});
    race_odiff(odiff, false, (targets){5, 10});
}

/* A child's peak starts at its parent's, so a small program, time, has to be the parent. */
void bench_memory(workload_list loads)
{
    (void)loads;
    g_autofree char *render = hexrender(ROOM, "--ansi");
    g_autofree char *line = g_strconcat("/usr/bin/time --format %M ", render, NULL);
    g_autofree char *kibibytes = run_command(line);
    const figures bytes = {1024 * g_ascii_strtod(kibibytes, NULL), 8e6};
    if (bytes.ours <= 0) {
        give_up(kibibytes);
    }
    print_row((table_row){"Memory", ROOM, "the budget", bytes, 1e-6, "MB", {1, 1}},
              "peak resident");
}

enum { AUDIT_ROUNDS = 2, BUDGETED_ROOMS = 1000, FEW_ROOMS = 200, ROOMS_A_LEVEL = 20 };

typedef struct audit_cost {
    double seconds, bytes;
} audit_cost;

static audit_cost time_audit_of(const char *quoted)
{
    g_autofree char *audit = hexrender("audit --threads 2", quoted);
    /* Among so many rooms, one may have a finding. */
    g_autofree char *line = g_strconcat(
        "sh -c '/usr/bin/time --quiet --format \"%e %M\" \"$@\"; test $? -le 1' sh ", audit, NULL);
    audit_cost best = {G_MAXDOUBLE, 0};
    for (int round = 0; round < AUDIT_ROUNDS; round++) {
        g_autofree char *printed = run_command(line);
        char *rest = NULL;
        const double seconds = g_ascii_strtod(printed, &rest);
        if (seconds <= 0) {
            give_up(printed);
        }
        best = (audit_cost){MIN(best.seconds, seconds), 1024 * g_ascii_strtod(rest, NULL)};
    }
    return best;
}

/* On that many generated levels of that many rooms each. */
static audit_cost time_audit(int levels, int rooms)
{
    g_autofree char *folder = make_folder();
    g_autofree char *quoted = g_shell_quote(folder);
    for (int seed = 1; seed <= levels; seed++) {
        g_autofree char *options =
            g_strdup_printf("--seed %d --rooms %d %s/%d.snap", seed, rooms, quoted, seed);
        g_autofree char *generate = hexrender("generate", options);
        g_free(run_command(generate));
    }
    const audit_cost best = time_audit_of(quoted);
    g_autofree char *removal = g_strconcat("rm -r ", quoted, NULL);
    g_free(run_command(removal));
    return best;
}

static audit_cost time_rooms(int rooms, bool in_one_level)
{
    return in_one_level ? time_audit(1, rooms) : time_audit(rooms / ROOMS_A_LEVEL, ROOMS_A_LEVEL);
}

static void race_audits(const char *subject, bool in_one_level)
{
    const audit_cost budgeted = time_rooms(BUDGETED_ROOMS, in_one_level);
    print_row(
        (table_row){
            "audit of 1,000 rooms", subject, "the budget", {budgeted.seconds, 5}, 1, "s", {1, 1}},
        "2 threads; %.0f MB at most", budgeted.bytes / 1e6);
    const audit_cost few = time_rooms(FEW_ROOMS, in_one_level);
    const audit_cost many = time_rooms(10 * FEW_ROOMS, in_one_level);
    print_row((table_row){"audit of 2,000 rooms",
                          subject,
                          "10 of 200",
                          {many.seconds, 10 * few.seconds},
                          1,
                          "s",
                          {0.9, 1}},
              "2 threads; %.0f MB at most, against %.0f MB", many.bytes / 1e6, few.bytes / 1e6);
}

void bench_audit(workload_list loads)
{
    (void)loads;
    race_audits("in levels of 20", false);
    race_audits("in one level", true);
}

void bench_audit_doom(workload_list loads)
{
    (void)loads;
    const audit_cost cost = time_audit_of("/usr/share/games/doom/freedoom2.wad");
    print_row(
        (table_row){
            "audit of 32 maps", "freedoom2.wad", "the budget", {cost.seconds, 30}, 1, "s", {1, 1}},
        "2 threads; %.0f MB at most", cost.bytes / 1e6);
}
