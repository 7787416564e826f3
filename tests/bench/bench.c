#include "tests/bench/bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 5 };

void give_up(const char *message)
{
    (void)fprintf(stderr, "bench: %s\n", message);
    exit(2);
}

hx_renderer *create_renderer(int32_t columns, int32_t rows)
{
    hx_renderer_config config = hx_renderer_defaults();
    config.columns = columns;
    config.rows = rows;
    config.threads = 1;
    hx_renderer *renderer = NULL;
    MUST(hx_renderer_create(&config, &renderer, &err));
    return renderer;
}

hx_frame *create_frame(void)
{
    hx_frame *frame = NULL;
    MUST(hx_frame_create(NULL, COLUMNS, ROWS, &frame, &err));
    return frame;
}

void draw(hx_renderer *renderer, const workload *load, hx_shot shot, hx_frame *frame)
{
    const hx_style style = hx_style_defaults();
    MUST(hx_renderer_draw(renderer, load->scene, &shot, &style, frame, &err));
}

double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

figures race(contender ours, contender peer, void *context)
{
    figures best = {INFINITY, INFINITY};
    for (int round = 0; round < ROUNDS; round++) {
        best.ours = fmin(best.ours, ours(context));
        best.peer = fmin(best.peer, peer(context));
    }
    return best;
}

void print_table_head(void)
{
    puts("| Work | hexrender | Beside | Its figure | Ratio | First step | Goal | Met | Notes |");
    puts("|---|--:|---|--:|--:|--:|--:|---|---|");
}

static void print_figure(double value, const char *unit)
{
    const int decimals = (value < 100) + (value < 10) + (value < 1);
    printf(" %.*f %s |", decimals, value, unit);
}

static void print_target(double ratio)
{
    if (ratio > 0) {
        printf(" %.3gx", ratio);
    }
    printf(" |");
}

static const char *verdict(double ratio, targets wanted)
{
    if (wanted.goal == 0) {
        return "";
    }
    if (ratio >= wanted.goal) {
        return "goal";
    }
    return wanted.first_step > 0 && ratio >= wanted.first_step ? "first step" : "no";
}

void print_row(table_row row, const char *note_format, ...)
{
    const double ratio = row.figures.peer / row.figures.ours;
    printf("| %s, %s |", row.work, row.subject);
    print_figure(row.figures.ours * row.scale, row.unit);
    printf(" %s |", row.peer);
    print_figure(row.figures.peer * row.scale, row.unit);
    printf(" %.2fx |", ratio);
    print_target(row.targets.first_step);
    print_target(row.targets.goal);
    printf(" %s | ", verdict(ratio, row.targets));
    va_list arguments;
    va_start(arguments, note_format);
    vprintf(note_format, arguments);
    va_end(arguments);
    puts(" |");
    (void)fflush(stdout);
}
