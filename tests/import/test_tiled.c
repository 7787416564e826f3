/* Tiled maps. */
#define ZLIB_CONST
#include <png.h>
#include <stdio.h>
#include <zlib.h>
#include <zstd.h>

#include "formats/buffer.h"
#include "formats/io/base64.h"
#include "formats/write.h"
#include "render/base/fixed.h"
#include "render/scene/atmosphere.h"
#include "tests/import/plan_fixture.h"

#define TMX(size, body) "<map " size " tilewidth='16' tileheight='16'>" body "</map>"
#define WIDE(body) TMX("width='4' height='1'", body)
#define HALL(body) TMX("width='5' height='3'", body)
#define LAYER(name, cells) "<layer name='" name "'><data encoding='csv'>" cells "</data></layer>"
#define GROUND LAYER("ground", "1,2,3,4")
#define PROPERTY(name, value) \
    "<properties><property name='" name "' value='" value "'/></properties>"
#define TILESET(tiles) "<tileset firstgid='1' tilewidth='16' tileheight='16'>" tiles "</tileset>"
#define OBJECTS(name, objects) "<objectgroup name='" name "'>" objects "</objectgroup>"
#define TMJ(rest) "{\"width\":4,\"height\":1,\"tilewidth\":16,\"tileheight\":16," rest "}"
#define TILED(text) (&(folder){.files = {TEXT_FILE("a.tmx", text)}})

static size_t pack(const char *compression, hx_bytes bytes, uint8_t *packed, size_t room)
{
    if (strcmp(compression, "zstd") == 0) {
        return ZSTD_compress(packed, room, bytes.data, bytes.size, 1);
    }
    if (*compression == '\0') {
        memcpy(packed, bytes.data, bytes.size);
        return bytes.size;
    }
    z_stream stream = {
        .next_in = bytes.data, .avail_in = (uInt)bytes.size, .avail_out = (uInt)room};
    stream.next_out = packed;
    assert_int_equal(deflateInit2(&stream, 1, Z_DEFLATED, *compression == 'g' ? 31 : 15, 8, 0),
                     Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    (void)deflateEnd(&stream);
    return stream.total_out;
}

/* A wall layer of `size` bytes, of which `cut` are lost once it is packed. */
static folder packed_map(bool is_xml, const char *compression, size_t size, size_t cut)
{
    static const uint8_t cells[4096] = {1, 0, 0, 0x80, 0, 0, 0, 0, 0, 0, 0, 0xF0, 2};
    static char map[8192];
    uint8_t packed[sizeof cells];
    char text[6000];
    hx_base64_encode(packed,
                     pack(compression, (hx_bytes){cells, size}, packed, sizeof packed) - cut, text);
    (void)snprintf(map, sizeof map,
                   is_xml ? WIDE("<layer name='Walls'><data compression='%s' encoding='base64'>\n "
                                 "%s\n</data></layer>")
                          : TMJ("\"layers\":[{\"compression\":\"%s\",\"data\":\"%s\",\"encoding\":"
                                "\"base64\",\"name\":\"Walls\",\"type\":\"tilelayer\"}]"),
                   compression, text);
    return *TILED(map);
}

static void every_encoding_gives_the_same_cells(void **state)
{
    (void)state;
    static const char *const compressions[] = {"", "zlib", "gzip", "zstd"};
    for (size_t i = 0; i < 2 * HX_COUNT(compressions); i++) {
        folder map = packed_map(i % 2, compressions[i / 2], 16, 0);
        assert_imports_as(&map, "#..#|", "walls: guessed layer:Walls");
        map = packed_map(i % 2, compressions[i / 2], 4096, 0);
        assert_level_refused(&map, HX_ERROR_INVALID, "a.tmx:1", "more tiles");
        map = packed_map(i % 2, compressions[i / 2], 16, 3);
        assert_level_refused(&map, i < 2 ? HX_ERROR_INVALID : HX_ERROR_SYNTAX, "a.tmx:1",
                             i < 2 ? "fewer" : "damaged");
    }
    assert_imports_as(TILED(WIDE(LAYER("wall", "\r\n2147483649,0,\r\n0, 2\r\n"))), "#..#|", NULL);
    assert_imports_as(TILED(WIDE(GROUND "<layer name='wall'><data><tile gid='1'/><tile/><tile "
                                        "gid='0'/><tile gid='2'/></data></layer>")),
                      "#..#|", NULL);
    assert_imports_as(
        TILED(TMJ("\"layers\":[{\"type\":\"tilelayer\",\"name\":\"wall\",\"data\":[1,0,0,2]}]")),
        "#..#|", NULL);
}

static void chunks_and_groups_are_placed(void **state)
{
    (void)state;
    assert_imports_as(
        TILED(TMX(
            "infinite='1'",
            "<layer><data encoding='csv'><chunk x='-4' y='-1' width='2' "
            "height='2'>0,1,0,1</chunk></data></layer>"
            "<group name='collision' offsetx='16'><group visible='0'><layer><data encoding='csv'>"
            "<chunk x='-2' y='0' width='1' height='1'>5</chunk></data></layer></group></group>")),
        ".  |. #|", "tile (-3, -1)");
}

static void water_stops_bodies_only_if_it_is_among_the_walls(void **state)
{
    (void)state;
    hx_scene *scene =
        level_of(TILED(WIDE(GROUND LAYER("water", "1,1,1,0") LAYER("Collision", "0,1,1,0") LAYER(
            "bridge", "0,0,1,0") OBJECTS("", "<object name='player' x='28' y='8'/>"))));
    assert_plan(scene, "~~..|");
    for (int32_t x = 0; x < 4; x++) {
        assert_int_equal(made_of(scene, x, 0, 0)->blocks, x == 1 ? HX_BLOCKS_BODIES : 0);
    }
    (void)placed_thing(scene, "player", 2, 0);
    hx_scene_destroy(scene);
}

static void walls_are_guessed_from_what_the_map_says(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {WIDE(GROUND LAYER("water_nonblocking", "1,0,0,0") LAYER("NoCollision", "0,1,0,0")),
         "....|", "none found"},
        {WIDE(GROUND LAYER("waterBlocking", "1,1,0,0") LAYER("bridges", "1,0,0,0")
                  LAYER("trees_blocking", "0,0,1,0") LAYER("furniture-solid", "0,0,0,1")),
         ".~To|", "layer:trees_blocking"},
        {WIDE(GROUND LAYER("Trees", "1,0,0,0")), "T...|", "layer:Trees"},
        {WIDE(GROUND LAYER("Trees", "1,1,0,0") LAYER("Collision", "0,1,0,0")), ".T..|",
         "guessed layer:Collision ("},
        {WIDE(TILESET("<tile id='1'>" PROPERTY("Collides", "true") "</tile><tile id='2'>" PROPERTY(
             "collides", "false") "</tile>") GROUND),
         ".#..|", "property:collides"},
        {WIDE(TILESET("<tile id='3' class='StoneWall'/>") GROUND), "...#|", "class:StoneWall"},
        {WIDE(TILESET("<tile id='0'>" OBJECTS(
             "", "<object width='2' height='2'/>") "</tile><tile id='2'>" OBJECTS("",
                                                                                  "<object><"
                                                                                  "polygon "
                                                                                  "points='0,0 "
                                                                                  "16,0 "
                                                                                  "0,16'/></"
                                                                                  "object>") "</"
                                                                                             "tile"
                                                                                             ">")
                  GROUND),
         "..#.|", "shapes"},
        {TMJ("\"tilesets\":[{\"firstgid\":1,\"tileproperties\":{\"1\":{\"walkable\":false}}}],"
             "\"layers\":[{\"type\":\"tilelayer\",\"data\":[1,2,3,4]}]"),
         ".#..|", "walkable=false"},
        {HALL(LAYER("", "2,3,3,3,2, 4,1,1,1,1, 2,3,3,3,2")), "#####|#....|#####|", "outline"},
        {HALL(OBJECTS("obstacles", "<object x='14' width='3' height='32'/><object x='80' "
                                   "width='48' height='16' rotation='90'/>"
                                   "<object x='8' y='40'><polyline points='0,0 32,0'/></object>")),
         "#...#|#...#|###.#|", "layer:obstacles"},
    };
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        assert_imports_as(TILED(cases[i][0]), cases[i][1], cases[i][2]);
    }
}

static void the_guess_can_be_overridden(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"none", "....|", "as asked, none"},
        {"tile:2-3", ".##.|", NULL},
        {" 1 , auto", "#..#|", NULL},
        {"GRO*", "####|", NULL},
        {"layer:walls,class:x", "...#|", "nothing matches class:x"},
    };
    folder *map = TILED(WIDE(GROUND LAYER("walls", "0,0,0,9")));
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        map->options.walls = cases[i][0];
        assert_imports_as(map, cases[i][1], cases[i][2]);
    }
    map->options.walls = "wals";
    assert_level_refused(map, HX_ERROR_USAGE, "a.tmx: ", "layers are: ground, walls");
    folder snap = {.files = {TEXT_FILE("a.snap", "hexrender: 1\nimport: {file: a.tmx, walls: 2, "
                                                 "roof: ceiling}\nplayer: {at: [3.5, 0.5, 0]}\n"),
                             map->files[0]}};
    hx_scene *scene = level_of(&snap);
    assert_plan(scene, ".#..|");
    assert_false(hx_scene_settings(scene)->sky);
    (void)placed_thing(scene, "player", 3, 0);
    hx_scene_destroy(scene);
}

#define PEOPLED \
    HALL(LAYER("floor", "1,1,1,1,1,1,1,1,1,1,1,1,1,1,1") LAYER( \
        "walls", \
        "0,0,2,0,0,0,0,2,0,0,0,0," \
        "2,0,0") "\n" OBJECTS("enemies", \
                              "<object id='1' name='spawn' x='72' y='8'/>\n" \
                              "<object id='2' template='t.tj' x='0' y='16'/>" \
                              "<object id='3' type='door' x='32' y='16' width='16' " \
                              "height='16'>" PROPERTY( \
                                  "key", \
                                  "red key") "</object>" \
                                             "<object id='4' name='door' x='72' y='40'>" PROPERTY( \
                                                 "map", \
                                                 "cave") "</object>" \
                                                         "<object id='5' name='WallTorch' x='34' " \
                                                         "y='40'>" PROPERTY( \
                                                             "color", \
                                                             "#ff102030") "</object>" \
                                                                          "<object id='6' " \
                                                                          "name='PlayerStart' " \
                                                                          "x='8' " \
                                                                          "y='40'>" PROPERTY( \
                                                                              "facing", \
                                                                              "east") "</object>" \
                                                                                      "<object " \
                                                                                      "id='7' " \
                                                                                      "name='" \
                                                                                      "coin' " \
                                                                                      "x='999' " \
                                                                                      "y='8'/" \
                                                                                      "><object " \
                                                                                      "id='1' " \
                                                                                      "name='gem'" \
                                                                                      " x='8' " \
                                                                                      "y='24'/>"))

static void objects_become_things(void **state)
{
    (void)state;
    folder map = {.files = {TEXT_FILE("a.tmx", PEOPLED),
                            TEXT_FILE("t.tj", "{\"tileset\":{\"firstgid\":7,\"source\":\"s.tsx\"},"
                                              "\"object\":{\"gid\":8,\"name\":\"red key\"}}"),
                            TEXT_FILE("s.tsx", "<tileset><tile id='1' type='key'/></tileset>")}};
    hx_scene *scene = level_of(&map);
    assert_plan(scene, "..#..|..+..|..#..|");
    assert_int_equal(hx_scene_census(scene).threats, 1);
    assert_int_equal(placed_thing(scene, "object/1", 4, 2)->source.line, 2);
    assert_string_equal(placed_thing(scene, "object/2", 0, 2)->lock, "red key");
    assert_string_equal(placed_thing(scene, "object/3", 2, 1)->lock, "red key");
    assert_int_equal(placed_thing(scene, "object/4", 4, 0)->kind, HX_THING_EXIT);
    assert_int_equal(placed_thing(scene, "object/5", 1, 0)->color, 0x102030);
    assert_int_equal(placed_thing(scene, "player", 0, 0)->yaw, HX_QUARTER_TURN);
    assert_int_equal(hx_scene_census(scene).things[HX_THING_LOOT], 2);
    assert_noted(scene, "outside the map: 1");
    hx_scene_destroy(scene);
    assert_survives_damage(map);
    map.files[2].path = NULL;
    assert_imports_as(&map, "..#..|..+..|..#..|", "missing: 1 tileset or template file");

    scene =
        level_of(TILED(TMJ("\"layers\":[{\"name\":\"\\\"{\",\r\n\"type\":\"objectgroup\","
                           "\"objects\":[\r\n{\"id\":9,\"type\":\"exit\",\"x\":20,\"y\":0}]}]")));
    assert_int_equal(placed_thing(scene, "object/9", 1, 0)->source.line, 3);
    hx_scene_destroy(scene);
}

static hx_file picture_of(const uint8_t *rgb, uint32_t width, uint32_t height)
{
    static uint8_t file[16384];
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = sizeof file;
    assert_true(png_image_write_to_memory(&image, file, &size, 0, rgb, 0, NULL));
    return (hx_file){"p.png", {file, size}};
}

/* The corners of a cell's art, clockwise from the north-west, by their brightest channels. */
static void assert_corners(const hx_scene *scene, int32_t x, const char *wanted)
{
    const hx_image art = hx_scene_image(scene, made_of(scene, x, 0, -1));
    const int32_t last = art.width * art.height - 1,
                  places[] = {0, art.width - 1, last, last + 1 - art.width};
    char found[5] = "";
    for (size_t i = 0; i < HX_COUNT(places); i++) {
        const uint32_t pixel = art.pixels[places[i]];
        found[i] = "kbgcrmyw"[(pixel >> 21 & 4) | (pixel >> 14 & 2) | (pixel >> 7 & 1)];
    }
    assert_string_equal(found, wanted);
}

static void tiles_take_their_art_from_the_pictures(void **state)
{
    (void)state;
    /* Two tiles of 2x2 with a margin and a spacing of 1. Magenta is clear. */
    static const char atlas[] = "kkkkkkk"
                                "krgkmmk"
                                "kwbkmyk"
                                "kkkkkkk";
    uint8_t rgb[3 * sizeof atlas];
    for (size_t i = 0; i < 3 * strlen(atlas); i++) {
        rgb[i] = (strcspn("kbgcrmyw", (char[]){atlas[i / 3], 0}) >> (2 - i % 3) & 1) * 255;
    }
    folder map = {
        .files = {TEXT_FILE("a.tmx",
                            TMX("width='5' height='1'",
                                "<tileset firstgid='1' tilewidth='2' tileheight='2' margin='1' "
                                "spacing='1'><image source='p.png' trans='ff00ff'/></tileset>"
                                "<tileset firstgid='9'><tile id='4' x='2' y='1' width='1' "
                                "height='2'><image source='p.png'/></tile></tileset>" LAYER(
                                    "a", "1,2147483649,2684354561,1,13") LAYER("b", "0,0,0,2,0"))),
                  picture_of(rgb, 7, 4)}};
    hx_scene *scene = level_of(&map);
    static const char *const corners[] = {"rgbw", "grwb", "wrgb", "rgyw", "ggbb"};
    for (int32_t x = 0; x < 5; x++) {
        assert_corners(scene, x, corners[x]);
    }
    assert_string_equal(made_of(scene, 3, 0, -1)->name, "floor-1+2");
    hx_scene_destroy(scene);
    map.options.roof = HX_ROOF_CEILING;
    scene = level_of(&map);
    const hx_linear ambient = hx_scene_atmosphere(scene, HX_QUALITY_HIGH).ambient;
    assert_true(ambient.r > 0 && ambient.r == ambient.b);
    hx_scene_destroy(scene);
    map.files[1].bytes.size = 40;
    assert_imports_as(&map, ".....|", "cut short");
    map.files[1].path = NULL;
    assert_imports_as(&map, ".....|", "p.png: not there");
}

static void more_tiles_than_materials_share_looks(void **state)
{
    (void)state;
    static char text[40000];
    int size = snprintf(
        text, sizeof text,
        "<map width='70' height='70' tilewidth='8' tileheight='8'><layer><data encoding='csv'>");
    for (int gid = 1; gid <= 70 * 70; gid++) {
        size += snprintf(text + size, sizeof text - (size_t)size, "%d,", gid);
    }
    (void)snprintf(text + size, sizeof text - (size_t)size, "</data></layer></map>");
    hx_scene *scene = level_of(TILED(text));
    assert_int_equal(hx_scene_census(scene).solid_voxels, 70 * 70);
    assert_noted(scene, "nearest colour");
    hx_scene_destroy(scene);
}

static void faults_and_limits_are_named(void **state)
{
    (void)state;
    static const struct {
        const char *text, *cause;
        hx_status status;
    } cases[] = {
        {TMX("orientation='isometric'", ""), "isometric", HX_ERROR_UNSUPPORTED},
        {"<tileset/>", "name a map", HX_ERROR_UNSUPPORTED},
        {"<!DOCTYPE map [<!ENTITY a 'b'>]><map/>", "entities", HX_ERROR_UNSUPPORTED},
        {WIDE("<layer><data encoding='base64' compression='xz'>AA</data></layer>"), "xz",
         HX_ERROR_UNSUPPORTED},
        {TMJ("\"layers\":[{\"type\":\"sound\"}]"), "sound", HX_ERROR_UNSUPPORTED},
        {"// note\n{}", "neither XML nor JSON", HX_ERROR_SYNTAX},
        {TMJ("\"layers\":[{\"type\":\"group\",\"offsetx\":null}]"), "null", HX_ERROR_INVALID},
        {"<map><layer>", "cut short", HX_ERROR_SYNTAX},
        {TMJ("\"layers\":[,]"), "bad JSON", HX_ERROR_SYNTAX},
        {WIDE(LAYER("a", "1,2,,4")), "tile 3", HX_ERROR_INVALID},
        {WIDE(LAYER("a", "1,2,3,4294967296")), "tile 4", HX_ERROR_INVALID},
        {WIDE(OBJECTS("", "<object name='coin' x='1,5'/>")), "1,5", HX_ERROR_INVALID},
        {WIDE(OBJECTS("", "<object template='a.tmx'/>")), "not a template", HX_ERROR_INVALID},
        {TMX("width='4097' height='1'", ""), "4096", HX_ERROR_LIMIT},
        {TMX("infinite='1'",
             "<layer><data encoding='csv'><chunk width='1' height='1'>1</chunk><chunk x='5000' "
             "width='1' height='1'>1</chunk></data></layer>"),
         "spread", HX_ERROR_LIMIT},
    };
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        assert_level_refused(TILED(cases[i].text), cases[i].status, "a.tmx:", cases[i].cause);
    }
    char deep[8 * 100] = "<map>";
    for (size_t used = strlen(deep); used + 8 < sizeof deep; used += 7) {
        memcpy(deep + used, "<group>", 8);
    }
    assert_level_refused(TILED(deep), HX_ERROR_LIMIT, "a.tmx:1:", "nested");
}

static void a_species_that_looks_like_a_users_key_can_be_converted(void **state)
{
    (void)state;
    hx_scene *scene = level_of(TILED(WIDE(GROUND OBJECTS("enemies", "<object type='x-wing'/>"))));
    hx_buffer text = {0};
    assert_int_equal(hx_write_snap(scene, hx_buffer_sink(&text), NULL), HX_OK);
    hx_scene *again = scene_of_bytes(hx_buffer_bytes(&text));
    assert_true(hx_scene_find_species(again, "X-wing") >= 0);
    hx_scene_destroy(again);
    hx_scene_destroy(scene);
    hx_buffer_release(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(chunks_and_groups_are_placed),
        cmocka_unit_test(water_stops_bodies_only_if_it_is_among_the_walls),
        cmocka_unit_test(walls_are_guessed_from_what_the_map_says),
        cmocka_unit_test(the_guess_can_be_overridden),
        cmocka_unit_test(objects_become_things),
        cmocka_unit_test(tiles_take_their_art_from_the_pictures),
        cmocka_unit_test(more_tiles_than_materials_share_looks),
        cmocka_unit_test(faults_and_limits_are_named),
        cmocka_unit_test(a_species_that_looks_like_a_users_key_can_be_converted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
