/* What the benchmark's rows share: the clock, the race and the table. */
#ifndef HX_BENCH_BENCH_H
#define HX_BENCH_BENCH_H

#include <glib.h>

#include "render/base/error.h"
#include "tests/support/workloads.h"

enum { COLUMNS = 120, ROWS = 36, WALK_FRAMES = 60 * WORKLOAD_WALK_SECONDS };

/* The first three are those that have targets: dungeon, terrain and sparse. */
typedef struct workload_list {
    const workload *items;
    size_t count;
} workload_list;

enum { TARGETED_WORKLOADS = 3 };

void bench_rays(workload_list loads);
void bench_columns(workload_list loads);
void bench_portals(workload_list loads);
void bench_frames(workload_list loads);
void bench_displays(workload_list loads);
void bench_crowd(workload_list loads);
void bench_motion(workload_list loads);
void bench_level(workload_list loads);
void bench_ansi(workload_list loads);
void bench_png(workload_list loads);
void bench_wad(workload_list loads);
void bench_load(workload_list loads);
void bench_tiled(workload_list loads);
void bench_process(workload_list loads);
void bench_golden(workload_list loads);
void bench_audit(workload_list loads);
void bench_audit_memory(workload_list loads);
void bench_audit_doom(workload_list loads);
void bench_threads(workload_list loads);
void bench_stream(workload_list loads);
void bench_play(workload_list loads);
void bench_memory(workload_list loads);
void bench_paging(workload_list loads);
void bench_untuned(workload_list loads);
void bench_serve(workload_list loads);

/* The real program's command line, a new temporary folder, and a command's standard error. Each is
 * for the caller to free. */
char *hexrender(const char *scene, const char *options);
char *make_folder(void);
char *run_command(const char *command);
/* By the wall clock. */
double median_seconds(const char *command, int runs);

_Noreturn void give_up(const char *message);

/* Ends the program with the error's message unless `call`, which fills `err`, succeeds. */
#define MUST(call) \
    do { \
        hx_error err; \
        if ((call) != HX_OK) { \
            give_up(err.message); \
        } \
    } while (0)

/* On one thread. */
hx_renderer *create_renderer(int32_t columns, int32_t rows);
hx_frame *create_frame(void);
void draw(hx_renderer *renderer, const workload *load, hx_shot shot, hx_frame *frame);

/* This thread's CPU time, which other work on the machine disturbs less than the wall clock. */
double cpu_seconds(void);

/* The median by the wall clock of the real program, named by $HEXRENDER. */
double process_seconds(const char *scene, const char *options, int runs);

/* Does one round of work, and returns the seconds that count. */
typedef double (*contender)(void *context);

typedef struct figures {
    double ours, peer;
} figures;

/* The best of several rounds each, taken in turn so that a busy spell slows both alike. */
figures race(contender ours, contender peer, void *context);

typedef struct targets {
    double first_step, goal; /* least ratios of the peer's figure to ours; 0 is none */
} targets;

typedef struct table_row {
    const char *work, *subject, *peer;
    figures figures;
    double scale; /* from the figures to `unit` */
    const char *unit;
    targets targets;
} table_row;

void print_table_head(void);
void print_row(table_row row, const char *note_format, ...) HX_PRINTF(2);

#endif
