/* A scratch folder that holds a small file in each format that the program reads. */
#ifndef HX_TESTS_TRUST_SAMPLES_H
#define HX_TESTS_TRUST_SAMPLES_H

#include <png.h>

#include "tests/cli/fixture.h"
#include "tests/import/vox_writer.h"
#include "tests/wad/writer.h"

static const struct {
    const char *name, *text;
} text_samples[] = {
    {"cell.snap", "hexrender: 1\n"
                  "species:\n"
                  "  imp: &imp {glyph: i, color: \"#202020\", role: threat}\n"
                  "  elf: {<<: *imp, glyph: e}\n"
                  "grid:\n"
                  "  map: |\n"
                  "    #####\n"
                  "    #i>$#\n"
                  "    #.@.#\n"
                  "    #####\n"
                  "sounds: [{at: [1, 1, 1], caption: a drip}]\n"},
    {"json.snap", "{\"hexrender\": 1, \"name\": \"A name of more than sixteen bytes\",\n"
                  " \"grid\": {\"map\": [\"###\", \"#@#\"]},\n"
                  " \"ticks\": [{\"time\": 0.10000000000000000, \"player\": {\"yaw\": 9}}]}\n"},
    {"plan.snap", "{\"hexrender\": 1, \"player\": {\"at\": [3, 1, 0]}, \"sectors\": [\n"
                  " {\"polygon\": [[0, 0], [8, 0], [8, 8]]},\n"
                  " {\"polygon\": [[0, 0], [8, 8], [0, 8]], \"floor\": 1}]}\n"},
    {"plain.txt", " ###\n##r#\n#$.>#\n#.@.#\n#####\n"},
    {"boards.sok", "; Easy\n\n  ####\n###. #\n#@$* #\n######\n\n; Hard\n#####\n#+$-#\n#####\n"},
    {"maze.cub", "NO ./n.xpm\nC 10,20,250\nF 220,100,0\n\n 1111\n10201\n1W0D1\n11111\n"},
    {"field.map", "type octile\nheight 2\nwidth 4\nmap\n@O.G\nTSW.\n"},
    {"yard.tmx", "<?xml version='1.0' encoding='UTF-8'?>\n"
                 "<map width='4' height='1' tilewidth='2' tileheight='2'>\n"
                 " <tileset firstgid='1' source='tiles.tsx'/>\n"
                 " <layer name='ground'><data encoding='csv'>\n1,1,\n2,2\n</data></layer>\n"
                 " <layer name='walls'><data encoding='base64' compression='zlib'>\n"
                 "  eJxjZEAFAAAgAAI=\n </data></layer>\n"
                 " <objectgroup><object template='coin.tx' x='5' y='1'/></objectgroup>\n"
                 "</map>\n"},
    {"tiles.tsx", "<tileset tilewidth='2' tileheight='2'>\n"
                  " <image source='tiles.png'/>\n"
                  "</tileset>\n"},
    {"coin.tx", "<template>\n <object name='coin'/>\n</template>\n"},
    {"yard.tmj",
     "{\"width\": 4, \"height\": 1, \"tilewidth\": 2, \"tileheight\": 2, \"layers\": [\n"
     " {\"type\": \"tilelayer\", \"name\": \"ground\", \"data\": [1, 1, 1, 1]},\n"
     " {\"type\": \"tilelayer\", \"name\": \"walls\", \"encoding\": \"base64\",\n"
     "  \"compression\": \"zstd\", \"data\": \"KLUv/SAQgQAAAQAAAAAAAAAAAAAAAAAAAA==\"}]}\n"},
    {"game.jsonl", "{\"hexrender\": 1, \"grid\": {\"map\": [\"#r#\", \"#@#\"]}}\n"
                   "{\"time\": 0.02, \"player\": {\"yaw\": 10}}\n"
                   "{\"time\": 0.04, \"lights\": [{\"at\": [1, 1, 1]}]}\n"},
    {"suite.yaml", "hexrender-suite: 1\n"
                   "options: [--size, 8x3]\n"
                   "cases:\n"
                   "  - {name: a, scene: plain.txt, matrix: {yaw: [0]}}\n"},
};

static inline void write_wad_sample(const hx_scratch *scratch, const char *name,
                                    hx_wad_layout layout)
{
    const map_sketch map = {2,
                            {{.ceiling = ROOM, .east = {.special = 1, .middle = "BARS"}},
                             {.ceiling = ROOM, .ceiling_flat = "F_SKY1", .special = 9}},
                            {{1, 20, EVERY_SKILL, 0, 0}, {3001, 90, EVERY_SKILL, 0, 0}}};
    wad_writer wad = {0};
    put_art(&wad);
    put_map(&wad, "MAP01", &map, layout, "zdoom");
    hx_buffer file = finish_wad(&wad);
    hx_scratch_write(scratch, name, file.data, file.size);
    hx_buffer_release(&file);
}

static inline void write_vox_sample(const hx_scratch *scratch)
{
    static vox_writer vox;
    vox_start(&vox, 150);
    vox_dot(&vox, 2);
    vox_transform(&vox, 0, 1, "_t=1 2 3;");
    vox_group(&vox, 1, 2, 1, 2);
    vox_transform(&vox, 2, 4, "_r=17;");
    vox_transform(&vox, 3, 4, "_t=9 9 9;");
    vox_shape(&vox, 4, 0);
    vox_node(&vox, "LAYR", 0, "_hidden=1;");
    vox_node(&vox, "MATL", 2, "_type=_glass;_alpha=0.5;");
    hx_scratch_write(scratch, "graph.vox", vox.data, vox.size);
}

static inline void write_tiles_sample(const hx_scratch *scratch)
{
    static const uint8_t greys[] = {250, 90, 30, 200, 160, 220, 120, 60};
    png_image image = {.version = PNG_IMAGE_VERSION, .width = 4, .height = 2};
    uint8_t file[256];
    png_alloc_size_t size = sizeof file;
    assert_true(png_image_write_to_memory(&image, file, &size, 0, greys, 0, NULL));
    hx_scratch_write(scratch, "tiles.png", file, size);
}

static inline int set_up_samples(void **state)
{
    hx_scratch *scratch = furnished_scratch();
    for (size_t i = 0; i < HX_COUNT(text_samples); i++) {
        hx_scratch_write(scratch, text_samples[i].name, text_samples[i].text,
                         strlen(text_samples[i].text));
    }
    write_wad_sample(scratch, "doom.wad", HX_WAD_DOOM);
    write_wad_sample(scratch, "udmf.wad", HX_WAD_UDMF);
    write_vox_sample(scratch);
    write_tiles_sample(scratch);
    *state = scratch;
    return 0;
}

#define SAMPLES_TEST(test) cmocka_unit_test_setup_teardown(test, set_up_samples, tear_down)

#endif
