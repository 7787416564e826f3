/* Times hexrender beside its peers, and prints a Markdown table. A ratio is the peer's figure over
 * ours, so higher is better. */
#include <stdio.h>
#include <string.h>

#include "formats/read.h"
#include "formats/text.h"
#include "render/base/memory.h"
#include "tests/bench/bench.h"

enum { SEED = 1 };

static const struct {
    const char *name;
    void (*run)(workload_list);
} rows[] = {
    {"rays", bench_rays},
    {"columns", bench_columns},
    {"portals", bench_portals},
    {"frames", bench_frames},
    {"crowd", bench_crowd},
    {"motion", bench_motion},
    {"level", bench_level},
    {"ansi", bench_ansi},
    {"png", bench_png},
    {"process", bench_process},
    {"golden", bench_golden},
    {"audit", bench_audit},
    {"audit-memory", bench_audit_memory},
    {"audit-doom", bench_audit_doom},
    {"threads", bench_threads},
    {"memory", bench_memory},
    {"play", bench_play},
    {"stream", bench_stream},
    {"load", bench_load},
    {"wad", bench_wad},
    {"paging", bench_paging},
    {"serve", bench_serve},
    {"untuned", bench_untuned},
    {"tiled", bench_tiled},
    {"displays", bench_displays},
};

/* The largest scenes of the levels folder. */
static const char *const real_scenes[] = {
    "vox/kluchek/phantom_mansion.vox",
    "vox/kluchek/christmas_scene.vox",
    "vox/mmmm/scene_church1.vox",
};

static workload load_real_scene(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *content = NULL;
    size_t size = 0;
    GError *error = NULL;
    if (!g_file_get_contents(path, &content, &size, &error)) {
        give_up(error->message);
    }
    const hx_file file = {path, {(const uint8_t *)content, size}};
    hx_scene *scene = NULL;
    MUST(hx_read_scene(&file, NULL, &scene, &err));
    return workload_from_scene(strrchr(name, '/') + 1, scene, SEED);
}

int main(int count, char **arguments)
{
    const char *row_names[HX_COUNT(rows) + 1] = {NULL};
    for (size_t row = 0; row < HX_COUNT(rows); row++) {
        row_names[row] = rows[row].name;
    }
    const char *levels = NULL;
    unsigned chosen = 0;
    for (int i = 1; i < count; i++) {
        const int32_t row = hx_find_word(row_names, arguments[i]);
        if (row >= 0) {
            chosen |= 1u << row;
        } else if (strcmp(arguments[i], "--levels") == 0 && i + 1 < count) {
            levels = arguments[++i];
        } else {
            give_up(g_strdup_printf("no row \"%s\"; the nearest is \"%s\"", arguments[i],
                                    hx_nearest_word(row_names, arguments[i])));
        }
    }

    static workload items[WORKLOAD_KIND_COUNT + HX_COUNT(real_scenes)];
    workload_list loads = {items, 0};
    for (int kind = 0; kind < WORKLOAD_KIND_COUNT; kind++) {
        items[loads.count++] = workload_create((workload_kind)kind, SEED);
    }
    for (size_t i = 0; levels != NULL && i < HX_COUNT(real_scenes); i++) {
        items[loads.count++] = load_real_scene(levels, real_scenes[i]);
    }

    print_table_head();
    for (size_t row = 0; row < HX_COUNT(rows); row++) {
        if (chosen == 0 || (chosen & 1u << row) != 0) {
            rows[row].run(loads);
        }
    }
    for (size_t i = 0; i < loads.count; i++) {
        workload_destroy(&items[i]);
    }
    return 0;
}
