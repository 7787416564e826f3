/* Importing a whole Tiled map, beside jansson only parsing it. */
#include <glib.h>
#include <jansson.h>

#include "formats/read.h"
#include "render/base/hash.h"
#include "tests/bench/bench.h"

enum { KINDS_OF_TILE = 24 };

static double time_ours(void *context)
{
    const GString *text = context;
    const hx_file file = {"bench.tmj", {(const uint8_t *)text->str, text->len}};
    const double start = cpu_seconds();
    hx_scene *scene = NULL;
    MUST(hx_read_scene(&file, NULL, &scene, &err));
    hx_scene_destroy(scene);
    return cpu_seconds() - start;
}

static double time_jansson(void *context)
{
    const GString *text = context;
    const double start = cpu_seconds();
    json_t *root = json_loadb(text->str, text->len, 0, NULL);
    if (root == NULL) {
        give_up("jansson cannot read the map");
    }
    json_decref(root);
    return cpu_seconds() - start;
}

/* Rooms of eight tiles a side, on a floor of mixed tiles. */
static GString *write_map(int32_t side)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    "{\"width\":%d,\"height\":%d,\"tilewidth\":16,\"tileheight\":16,\"layers\":[",
                    side, side);
    for (int32_t layer = 0; layer < 2; layer++) {
        g_string_append_printf(text, "{\"type\":\"tilelayer\",\"name\":\"%s\",\"data\":[",
                               layer == 0 ? "floor" : "walls");
        for (int32_t i = 0; i < side * side; i++) {
            const int32_t x = i % side % 8, y = i / side % 8;
            const bool is_wall = (x == 0 && y != 4) || (y == 0 && x != 4);
            g_string_append_printf(text, "%s%u", i > 0 ? "," : "",
                                   layer == 0 || is_wall ? 1 + hx_mix((uint32_t)i) % KINDS_OF_TILE
                                                         : 0);
        }
        g_string_append(text, layer == 0 ? "]}," : "]}]}");
    }
    return text;
}

void bench_tiled(workload_list loads)
{
    (void)loads;
    table_row row = {.work = "Importing a Tiled map",
                     .peer = "jansson, parsing alone",
                     .scale = 1e3,
                     .unit = "ms"};
    for (int32_t side = 64; side <= 512; side *= 8) {
        GString *text = write_map(side);
        g_autofree char *subject = g_strdup_printf("%dx%d", side, side);
        row.subject = subject;
        row.figures = race(time_ours, time_jansson, text);
        print_row(row, "two layers as arrays, in %zu bytes; the start is chosen", text->len);
        g_string_free(text, TRUE);
    }
}
