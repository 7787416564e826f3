/* The service under wrk, both on loopback and on the same two processors. */
#include <arpa/inet.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/bench/bench.h"

#define PINNED "taskset -c 0,1 "
#define HEAD(line) line " HTTP/1.1\r\nHost: localhost\r\n"

enum { REQUESTS = 200000, ROUND_SECONDS = 5, STALLED = 200 };

typedef struct service {
    GPid process;
    uint16_t port;
    unsigned rounds;
    atomic_bool is_left_alone;
} service;

typedef struct load_figures {
    double requests, micros, bytes, p99_micros;
} load_figures;

static void start(service *server)
{
    g_autofree char *program = g_shell_quote(g_getenv("HEXRENDER"));
    g_autofree char *command = g_strdup_printf(PINNED "%s serve --root scenes --port 0", program);
    g_auto(GStrv) words = NULL;
    GError *error = NULL;
    int output = -1;
    if (!g_shell_parse_argv(command, NULL, &words, &error) ||
        !g_spawn_async_with_pipes(NULL, words, NULL,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                                  &server->process, NULL, &output, NULL, &error)) {
        give_up(error->message);
    }
    char url[64] = "";
    if (read(output, url, sizeof url - 1) <= 0) {
        give_up("the service did not start");
    }
    server->port = (uint16_t)strtol(strrchr(url, ':') + 1, NULL, 10);
    (void)close(output);
}

static load_figures run_wrk(service *server, int seconds)
{
    g_autofree char *command = g_strdup_printf(
        PINNED "wrk -t1 -c32 -d%ds -s tests/bench/poses.lua http://127.0.0.1:%u -- %u", seconds,
        server->port, ++server->rounds);
    g_autofree char *output = NULL;
    char *next = g_spawn_command_line_sync(command, &output, NULL, NULL, NULL)
                     ? strstr(output, "figures ")
                     : NULL;
    if (next == NULL) {
        give_up("wrk gave no figures");
    }
    next += strlen("figures ");
    double read[5];
    for (size_t i = 0; i < G_N_ELEMENTS(read); i++) {
        read[i] = strtod(next, &next);
    }
    if (read[0] == 0 || read[4] > 0) {
        give_up(output);
    }
    return (load_figures){read[0], read[1], read[2], read[3]};
}

static double resident_bytes(const service *server)
{
    g_autofree char *name = g_strdup_printf("/proc/%d/statm", server->process);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(name, &text, NULL, NULL)) {
        give_up("the service has ended");
    }
    return strtod(strchr(text, ' '), NULL) * (double)sysconf(_SC_PAGESIZE);
}

static double processor_seconds(const service *server)
{
    clockid_t clock = 0;
    struct timespec used = {0};
    if (clock_getcpuclockid(server->process, &clock) != 0 || clock_gettime(clock, &used) != 0) {
        give_up("cannot read the service's processor time");
    }
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

static int dial(const service *server, const char *text)
{
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons(server->port),
                                        .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int line = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (connect(line, (const struct sockaddr *)&address, sizeof address) != 0 ||
        send(line, text, strlen(text), MSG_NOSIGNAL) < 0) {
        give_up("cannot reach the service");
    }
    return line;
}

/* Some never finish a request, and some never read a long answer. Every 20 ms one hangs up on a
 * sequence, and one offers a gigabyte. */
static void *pester(void *context)
{
    service *server = context;
    static const char film[] = HEAD("GET /render/crypt.snap?path=crypt.path") "\r\n";
    int stalled[STALLED];
    for (int i = 0; i < STALLED; i++) {
        stalled[i] = dial(server, i % 50 == 0 ? film : HEAD("GET /health"));
    }
    while (!atomic_load(&server->is_left_alone)) {
        const int lines[] = {
            dial(server, film),
            dial(server, HEAD("POST /render") "Content-Length: 1000000000\r\n\r\n")};
        g_usleep(20000);
        (void)close(lines[0]);
        (void)close(lines[1]);
    }
    for (int i = 0; i < STALLED; i++) {
        (void)close(stalled[i]);
    }
    return NULL;
}

static void print_speed(const char *work, load_figures load, const char *p99_note)
{
    const targets met = {0, 1};
    print_row(
        (table_row){work, "a frame", "target", {load.micros / load.requests, 250}, 1e-3, "ms", met},
        "%.0f frames a second of %.0f KB, each from a new pose in the crypt; needs two idle cores",
        load.requests / load.micros * 1e6, load.bytes / load.requests / 1e3);
    print_row((table_row){work, "p99", "target", {load.p99_micros, 20000}, 1e-3, "ms", met},
              "32 connections; %s", p99_note);
}

void bench_serve(workload_list loads)
{
    (void)loads;
    service server = {0};
    start(&server);
    (void)run_wrk(&server, 1);
    const double warm_bytes = resident_bytes(&server), warm_seconds = processor_seconds(&server);
    load_figures all = {0};
    double halfway_bytes = 0;
    while (all.requests < REQUESTS) {
        halfway_bytes = 2 * all.requests <= REQUESTS ? resident_bytes(&server) : halfway_bytes;
        const load_figures round = run_wrk(&server, ROUND_SECONDS);
        all = (load_figures){all.requests + round.requests, all.micros + round.micros,
                             all.bytes + round.bytes, MAX(all.p99_micros, round.p99_micros)};
    }
    print_speed("Service", all, "the worst of its rounds of 5 s");
    print_row(
        (table_row){"Service",
                    "memory",
                    "when warm",
                    {resident_bytes(&server), warm_bytes},
                    1e-6,
                    "MB",
                    {0, 0.95}},
        "%.1f MB halfway through %.0f requests, each of which took %.3f ms of its processor time",
        halfway_bytes / 1e6, all.requests,
        (processor_seconds(&server) - warm_seconds) / all.requests * 1e3);

    GThread *pest = g_thread_new("pest", pester, &server);
    const load_figures pestered = run_wrk(&server, ROUND_SECONDS);
    atomic_store(&server.is_left_alone, true);
    (void)g_thread_join(pest);
    print_speed("Service with bad clients", pestered,
                "200 more stall, and 100 a second vanish or send too much");
    (void)kill(server.process, SIGTERM);
    (void)waitpid(server.process, NULL, 0);
}
