/* The bytes of a .snapb, made and taken apart here by docs/snapb.md alone, and the kept samples. */
#include <zlib.h>

#include "tests/convert/same.h"

#define SAMPLES "tests/convert/samples/"

typedef struct piece {
    const char *kind;
    uint32_t first, count;
    const char *data; /* NULL for uniform blocks */
    uint32_t size;
    uint32_t stated_size; /* if it is to be wrong */
} piece;

#define DATA(text) text, sizeof(text) - 1, 0
#define SCENE(size) \
    { \
        "SCEN", 0, 0, DATA("{\"hexrender\": 1, \"voxels\": {\"size\": " size "}}") \
    }
/* Three blocks, of which the last is 2 by 3 by 1. */
#define HEAD \
    SCENE("[66, 3, 1]"), \
    { \
        "NAME", 0, 0, DATA("brick\0air\0moss\0") \
    }
#define PALETTE "\2\0\2\0\1\0"

static void put(uint8_t *bytes, int size, uint64_t value)
{
    for (; size > 0; size--, value /= 256) {
        *bytes++ = (uint8_t)(value % 256);
    }
}

static size_t get(const uint8_t *bytes, int size)
{
    return size == 0 ? 0 : bytes[0] + 256 * get(bytes + 1, size - 1);
}

static void seal(hx_buffer *file)
{
    put(file->data + 24, 4, crc32_z(0, file->data + 32, 32 * get(file->data + 12, 4)));
    put(file->data + 28, 4, crc32_z(0, file->data, 28));
}

/* The pieces end with one that has no kind. */
static hx_buffer forge(const piece *pieces)
{
    static const uint8_t blank[32] = {0x89, 0x48, 0x58, 0x42, 0x0D, 0x0A, 0x1A, 0x0A, 1};
    hx_buffer file = {0};
    size_t count = 0;
    do {
        assert_int_equal(hx_buffer_append(&file, blank, sizeof blank, NULL), HX_OK);
    } while (pieces[count++].kind != NULL);
    for (size_t i = 0; pieces[i].kind != NULL; i++) {
        const piece *next = &pieces[i];
        uint8_t packed[256];
        uLongf stored = next->data != NULL ? sizeof packed : 0;
        assert_true(next->data == NULL ||
                    compress(packed, &stored, (const Bytef *)next->data, next->size) == Z_OK);
        uint8_t *entry = file.data + 32 + 32 * i;
        memcpy(entry, next->kind, 4);
        put(entry + 4, 4, next->first);
        put(entry + 8, 4, next->count);
        put(entry + 12, 4, next->stated_size != 0 ? next->stated_size : next->size);
        put(entry + 16, 8, stored > 0 ? file.size : 0);
        put(entry + 24, 4, stored);
        put(entry + 28, 4, stored > 0 ? crc32_z(0, packed, stored) : 0);
        assert_int_equal(hx_buffer_append(&file, packed, stored, NULL), HX_OK);
    }
    put(file.data + 12, 4, count - 1);
    put(file.data + 16, 8, file.size);
    seal(&file);
    return file;
}

static void every_kind_of_entry_is_read(void **state)
{
    static const piece pieces[] = {
        {"save", 7, 7, DATA("the game's own")},
        {"VOXL", 0, 2, NULL, 0, 0},
        {"LITE", 1, 1, NULL, 24, 0},
        {"VOXL", 2, 1,
         DATA(PALETTE "\0\0\0\0\1\0"
                      "\0\1"
                      "\1\1")},
        HEAD,
        {0},
    };
    (void)state;
    hx_scene *scene = scene_from(forge(pieces));
    assert_string_equal(material_at(scene, 63, 2, 0), "brick");
    assert_string_equal(material_at(scene, 64, 0, 0), "moss");
    assert_string_equal(material_at(scene, 64, 1, 0), "air");
    assert_string_equal(material_at(scene, 64, 2, 0), "moss");
    assert_string_equal(material_at(scene, 65, 2, 0), "air");
    assert_int_equal(hx_world_at(&scene->given_light, (hx_ivec3){{31, 0, 0}}), 0);
    assert_int_equal(hx_world_at(&scene->given_light, (hx_ivec3){{32, 0, 0}}), 23 + 1);
    hx_scene_destroy(scene);
}

/* Releases the file. */
static void expect_refusal(hx_buffer file, const char *place, const char *cause)
{
    hx_scene *scene = NULL;
    hx_error err = {.message = "a scene"};
    assert_int_not_equal(try_scene(hx_buffer_bytes(&file), &scene, &err), HX_OK);
    assert_error(&err, place, cause);
    hx_buffer_release(&file);
}

static void wrong_chunks_are_refused_by_entry(void **state)
{
#define THIRD "a.snap: byte 96: entry 2 ("
    static const struct {
        piece pieces[5];
        const char *place, *cause;
    } cases[] = {
        {{{0}}, "a.snap: byte 32", "no SCEN"},
        {{HEAD, SCENE("[1, 1, 1]")}, THIRD "SCEN, data at byte ", "only one"},
        {{HEAD, {"MESH", 0, 0, DATA("x")}}, THIRD "MESH", "may not skip"},
        {{HEAD, {"VOXL", 2, 2, NULL, 0, 0}}, THIRD "VOXL)", "block 3 is outside a world of 3"},
        {{HEAD, {"VOXL", UINT32_MAX, UINT32_MAX, NULL, 0, 0}}, THIRD, "outside a world"},
        {{HEAD, {"VOXL", 0, 0, NULL, 0, 0}}, THIRD, "the count is 0"},
        {{HEAD, {"VOXL", 0, 2, DATA("x")}}, THIRD, "the count is 2"},
        {{HEAD, {"VOXL", 0, 2, NULL, 0, 0}, {"VOXL", 1, 1, NULL, 0, 0}},
         "a.snap: byte 128",
         "order"},
        {{HEAD, {"VOXL", 0, 1, NULL, 3, 0}}, THIRD, "name 3, but NAME holds only 3"},
        {{HEAD, {"VOXL", 0, 1, NULL, 65536, 0}}, THIRD, "65536"},
        {{HEAD, {"LITE", 0, 1, NULL, 25, 0}}, THIRD, "25 is past the last"},
        {{HEAD, {"VOXL", 2, 1, DATA("\1\0\0\0")}}, THIRD, "2 to 256 values, not 1"},
        {{HEAD, {"VOXL", 2, 1, DATA(PALETTE "\0\0")}}, THIRD, "too few for a block of 2x3x1"},
        {{HEAD, {"VOXL", 2, 1, DATA(PALETTE "\0\0\2\0\0\0\0\0\0\0")}},
         THIRD,
         "y 1, z 0 of the block repeats"},
        {{HEAD, {"VOXL", 2, 1, DATA(PALETTE "\0\0\1\0\0\0\0\0\0")}},
         THIRD,
         "y 2, z 0 of the block is missing"},
        {{HEAD, {"VOXL", 2, 1, DATA(PALETTE "\0\0\1\0\1\0\0\0\0")}}, THIRD, "left over"},
        {{HEAD, {"VOXL", 2, 1, DATA(PALETTE "\0\0\1\0\1\0\0\2")}},
         THIRD,
         "index 2, in a palette of 2"},
        {{HEAD, {"VOXL", 2, 1, "four", 4, 3}}, THIRD, "the stated 3 bytes"},
        {{HEAD, {"VOXL", 2, 1, "four", 4, 5}}, THIRD, "the stated 5 bytes"},
        {{HEAD, {"VOXL", 2, 1, "four", 4, 35331}}, THIRD, "at most 35330"},
        {{{"SCEN", 0, 0, "{}", 2, (1 << 20) + 1}}, "a.snap: byte 32", "100 times"},
        {{{"SCEN", 0, 0, DATA("hexrender: 1")}}, "a.snap: byte 32", "starts with {"},
        {{{"SCEN", 0, 0, DATA("{\"hexrender\": 1, \"import\": \"a.vox\"}")}},
         "a.snap: import",
         "no other file"},
        {{SCENE("[1, 1]")}, "a.snap: voxels.size", "three numbers"},
        {{SCENE("[1, 1, 1]"), {"NAME", 0, 0, DATA("air")}}, "a.snap: byte 64", "zero byte"},
        {{SCENE("[1, 1, 1]"), {"NAME", 0, 0, DATA("basalt\0")}}, "a.snap: byte 64", "\"basalt\""},
    };
    (void)state;
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        expect_refusal(forge(cases[i].pieces), cases[i].place, cases[i].cause);
    }
}

static void wrong_fields_are_refused_though_their_checksums_hold(void **state)
{
    static const piece pieces[] = {HEAD, {0}};
    static const struct {
        size_t at;
        int size;
        uint64_t value;
        const char *cause;
    } cases[] = {
        {4, 1, '\n', "converting line ends"},
        {8, 4, 2, "version 2"},
        {16, 8, 100, "runs on"},
        {32 + 16, 8, UINT64_MAX, "not inside the file"},
        {32 + 24, 4, UINT32_MAX, "not inside the file"},
        {32 + 12, 4, UINT32_MAX, "128 MiB"},
    };
    (void)state;
    for (size_t i = 0; i < HX_COUNT(cases); i++) {
        hx_buffer file = forge(pieces);
        put(file.data + cases[i].at, cases[i].size, cases[i].value);
        seal(&file);
        expect_refusal(file, "a.snap: byte ", cases[i].cause);
    }
    hx_buffer file = forge(pieces);
    put(file.data + 12, 4, UINT32_MAX);
    put(file.data + 28, 4, crc32_z(0, file.data, 28));
    expect_refusal(file, "a.snap: byte 12", "do not fit");
}

/* None of its blocks can be unpacked. */
static hx_buffer forge_too_much_detail(piece scene)
{
    piece *pieces = hx_allocate(NULL, HX_MAX_DETAILED_CHUNKS + 3, sizeof *pieces);
    for (uint32_t i = 0; i <= HX_MAX_DETAILED_CHUNKS; i++) {
        pieces[i] = (piece){"VOXL", i, 1, NULL, 0, 0};
    }
    pieces[HX_MAX_DETAILED_CHUNKS + 1] = scene;
    hx_buffer file = forge(pieces);
    for (size_t i = 0; i <= HX_MAX_DETAILED_CHUNKS; i++) {
        put(file.data + 32 + 32 * i + 24, 4, 1);
    }
    seal(&file);
    hx_release(NULL, pieces);
    return file;
}

static void a_world_past_the_limit_of_detail_is_paged_or_refused_with_none_unpacked(void **state)
{
    (void)state;
    hx_buffer file = forge_too_much_detail((piece)SCENE("[4096, 4096, 64]"));
    hx_error err;
    hx_scene *scene = NULL;
    assert_ok(hx_read_scene_with(&(hx_file){"a.snapb", hx_buffer_bytes(&file)},
                                 &(hx_import_options){.memory = SIZE_MAX}, NULL, &scene, &err),
              err);
    hx_buffer text = {0};
    assert_int_equal(hx_write_snap(scene, hx_buffer_sink(&text), &err), HX_ERROR_LIMIT);
    assert_non_null(strstr(err.message, "16385 stored blocks are past the limit"));
    hx_scene_destroy(scene);
    hx_buffer_release(&text);
    hx_buffer_release(&file);
    expect_refusal(forge_too_much_detail((piece)SCENE("[4096, 4096, 64], \"kind\": \"grid\"")),
                   "a.snap: ", "too much detail");
}

static void every_cut_and_every_damaged_byte_is_refused_with_a_place(void **state)
{
    (void)state;
    hx_buffer sample = file_bytes(SAMPLES "version-1.snapb");
    hx_scene *scene = NULL;
    hx_error err;
    for (size_t at = 0; at < sample.size; at++) {
        const hx_file cut = {"a.snapb", {sample.data, at}};
        assert_int_equal(hx_read_scene(&cut, NULL, &scene, &err), HX_ERROR_SYNTAX);
        assert_error(&err, "a.snapb: byte ", "cut short");
        const hx_file whole = {"a.snapb", hx_buffer_bytes(&sample)};
        sample.data[at] ^= (uint8_t)(1 << at % 8);
        assert_int_equal(hx_read_scene(&whole, NULL, &scene, &err), HX_ERROR_SYNTAX);
        assert_error(&err, "a.snapb: byte ", at < 4 ? "starts" : at < 8 ? "signature" : "checksum");
        sample.data[at] ^= (uint8_t)(1 << at % 8);
    }
    hx_buffer_release(&sample);
}

/* Unpacks the data of the first entry of that kind and number. */
static void unpack(const hx_buffer *file, const char *kind, size_t first, uint8_t *bytes,
                   uLongf size)
{
    const uint8_t *entry = file->data + 32;
    while (memcmp(entry, kind, 4) != 0 || get(entry + 4, 4) != first) {
        entry += 32;
        assert_true(entry < file->data + 32 + 32 * get(file->data + 12, 4));
    }
    const uint8_t *data = file->data + get(entry + 16, 8);
    assert_int_equal(crc32_z(0, data, get(entry + 24, 4)), get(entry + 28, 4));
    assert_int_equal(uncompress(bytes, &size, data, get(entry + 24, 4)), Z_OK);
    assert_int_equal(size, get(entry + 12, 4));
}

static void one_block_can_be_read_alone(void **state)
{
    enum { WIDTH = 8, DEPTH = 5, HEIGHT = 3 };
    (void)state;
    hx_scene *scene = scene_of("hexrender: 1\nvoxels:\n  size: [72, 37, 35]\n  boxes:\n"
                               "    - {from: [10, 10, 10], to: [70, 35, 34], material: wood}\n"
                               "    - {from: [66, 33, 0], to: [68, 37, 35], material: glass}\n");
    hx_buffer file = written(hx_write_snapb, scene);
    uint8_t names[64] = {0}, block[1024] = {0};
    unpack(&file, "NAME", 0, names, sizeof names);
    unpack(&file, "VOXL", 2 + 3 * (1 + 2 * 1), block, sizeof block);
    const uint8_t *sources = block + 2 + 2 * get(block, 2), *rows = sources + 2 * DEPTH * HEIGHT;
    size_t taken = 0;
    for (int32_t row = 0; row < DEPTH * HEIGHT; row++, sources += 2) {
        const size_t stored = get(sources, 2) == 0 ? taken++ : get(sources, 2) - 1;
        for (int32_t x = 0; x < WIDTH; x++) {
            const char *name = (const char *)names;
            for (size_t value = get(block + 2 + 2 * rows[stored * WIDTH + (size_t)x], 2); value > 0;
                 value--) {
                name += strlen(name) + 1;
            }
            assert_string_equal(name,
                                material_at(scene, 64 + x, 32 + row % DEPTH, 32 + row / DEPTH));
        }
    }
    assert_int_equal(taken, 4);
    hx_buffer_release(&file);
    hx_scene_destroy(scene);
}

static void the_samples_of_version_1_mean_what_they_did(void **state)
{
    (void)state;
    hx_scene *text = scene_from(file_bytes(SAMPLES "version-1.snap"));
    hx_scene *binary = scene_from(file_bytes(SAMPLES "version-1.snapb"));
    assert_nothing_lost(text, binary);
    assert_string_equal(material_at(binary, 67, 32, 4), "slate");
    assert_string_equal(material_at(binary, 4, 6, -1), "moss");
    assert_string_equal(material_at(binary, 14, 2, 0), "locked-door");
    assert_int_equal(hx_world_at(&binary->given_light, (hx_ivec3){{4, 6, -1}}), 12 + 1);
    assert_point(thing_of(binary, "imp-1")->at, 2.75, 0.75, 0);
    assert_point(hx_scene_pose(binary, (hx_time){1, 1}).at, 2, 2, 0);
    hx_scene_destroy(text);
    hx_scene_destroy(binary);

    hx_buffer bytes = file_bytes(SAMPLES "version-1.path");
    hx_path *path = NULL;
    hx_error err;
    assert_ok(hx_read_path(&(hx_file){"a.path", hx_buffer_bytes(&bytes)}, &path, &err), err);
    const hx_pose end = hx_path_pose(path, (hx_pose){0}, (hx_time){3, 2});
    assert_point(end.at, 3, 3, 0);
    assert_true(end.yaw == hx_angle_from_degrees(45 * HX_ONE) &&
                end.pitch == hx_angle_from_degrees(-10 * HX_ONE) && end.camera == HX_CAMERA_ORBIT);
    hx_path_destroy(path);
    hx_buffer_release(&bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_entry_is_read),
        cmocka_unit_test(wrong_chunks_are_refused_by_entry),
        cmocka_unit_test(wrong_fields_are_refused_though_their_checksums_hold),
        cmocka_unit_test(a_world_past_the_limit_of_detail_is_paged_or_refused_with_none_unpacked),
        cmocka_unit_test(every_cut_and_every_damaged_byte_is_refused_with_a_place),
        cmocka_unit_test(one_block_can_be_read_alone),
        cmocka_unit_test(the_samples_of_version_1_mean_what_they_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
