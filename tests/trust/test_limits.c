/* Input that is past a limit in docs/limits.md is refused as such, in 1 GB of address space. */
#include "cmd/os/sanitizer.h"
#include "tests/trust/samples.h"

typedef struct excess {
    const char *command, *cause;
} excess;

/* `lines N TEXT` writes that N times, and `run N C` one character N times. */
#define TOOLS \
    "lines() { yes -- \"$2\" | head -n $1; }; run() { head -c $1 /dev/zero | tr '\\0' \"$2\"; }; "
#define READ(name, maker) "{ " maker "; } >" name "; hexrender info " name
#define SNAP(rest) READ("a.snap", "echo 'hexrender: 1'; " rest)
#define YAML(rest) SNAP("echo 'voxels: {size: [2, 2, 2]}'; " rest)
#define JSON(rest) \
    READ("a.snap", "echo '{\"hexrender\": 1, \"voxels\": {\"size\": [2, 2, 2]},'; " rest)
#define TMX(side, rest) \
    READ("a.tmx", "echo '<map width=\"" side "\" height=\"" side "\" tilewidth=\"8\" " \
                  "tileheight=\"8\">'; " rest "; echo '</map>'")
#define PACKED_ZEROES(size) \
    "echo '<layer><data encoding=\"base64\" compression=\"gzip\">'; head -c " size \
    " /dev/zero | gzip -1 | base64; echo '</data></layer>'"

static void check_refusals(hx_scratch *scratch, const excess *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char command[1024];
        /* A sanitizer reserves terabytes. */
        (void)snprintf(command, sizeof command, "%s" TOOLS "%s",
                       HX_IS_SANITIZED ? "" : "ulimit -v 1000000; ", cases[i].command);
        const int status = hx_scratch_run(scratch, command);
        expect(status == 2 && strstr(scratch->err, cases[i].cause) != NULL, scratch, command);
    }
}

/* Each group shows the next `fan` times. */
static void write_vox_chain(const hx_scratch *scratch, const char *name, int32_t depth, int32_t fan)
{
    static vox_writer vox;
    vox_start(&vox, 150);
    vox_dot(&vox, 1);
    for (int32_t id = 0; id < depth; id++) {
        vox_group(&vox, id, id + 1, 0, fan);
    }
    vox_shape(&vox, depth, 0);
    hx_scratch_write(scratch, name, vox.data, vox.size);
}

static void write_wad_of(const hx_scratch *scratch, const char *name, const char *block, int count)
{
    wad_writer wad = {0};
    end_lump(&wad, "MAP01");
    put_text(&wad, "namespace=\"zdoom\";");
    for (int i = 0; i < count; i++) {
        put_text(&wad, "%s", block);
    }
    end_lump(&wad, "TEXTMAP");
    end_lump(&wad, "ENDMAP");
    hx_buffer file = finish_wad(&wad);
    hx_scratch_write(scratch, name, file.data, file.size);
    hx_buffer_release(&file);
}

static void files_and_their_values(void **state)
{
    static const excess cases[] = {
        {"truncate -s 257M a.vox; hexrender info a.vox", "256 MiB"},
        {YAML("printf 'x-a: ['; run 16000001 ,"), "16000000 values"},
        {YAML("run 16000001 '\\n'"), "16000000 values"},
        {JSON("printf '\"x-a\": ['; run 16000001 ,"), "16000000 values"},
        {"hexrender merge a.snap", "16000000 values"},
        {"tr -d '\\n' <a.snap | hexrender --stream --hash", "16000000 values"},
        {TMX("1", "lines 16000001 '<a'"), "16000000 values"},
    };
    check_refusals(*state, cases, HX_COUNT(cases));
}

static void the_size_of_worlds(void **state)
{
    static const excess cases[] = {
        {SNAP("echo 'voxels: {size: [4097, 1, 1]}'"), "4096"},
        {SNAP("echo 'voxels: {size: [1, 1, 2049]}'"), "2048"},
        {SNAP("echo 'sectors: [{polygon: [[0, 0], [1100, 0], [0, 1]]}]'"), "1024 metres"},
        {TMX("4097", ":"), "4096"},
        {READ("a.tmj", "echo '{\"width\": 4097, \"height\": 1, \"tilewidth\": 8, "
                       "\"tileheight\": 8, \"layers\": []}'"),
         "4096"},
        {READ("a.txt", "lines 4097 '#.'"), "4096 rows"},
        {READ("a.sok", "lines 4097 '#@$.#'"), "4096 rows"},
        {READ("a.cub", "run 20000 1"), "4096 characters"},
        {READ("a.map", "printf 'type octile\\nheight 4097\\nwidth 1\\nmap\\n'; lines 4097 ."),
         "4096"},
        {"hexrender info sectors.wad", "65536"},
        {READ("a.wad", "printf 'PWAD\\1\\0\\4\\0\\14\\0\\0\\0'; head -c 4194320 /dev/zero"),
         "262144"},
    };
    write_wad_of(*state, "sectors.wad", "sector{}", HX_MAX_SECTORS + 1);
    check_refusals(*state, cases, HX_COUNT(cases));
}

static void nesting_aliases_and_imports(void **state)
{
    static const excess cases[] = {
        {YAML("printf 'x-a: '; run 100000 ["), "64 deep"},
        {JSON("printf '\"x-a\": '; run 100000 ["), "64 deep"},
        {TMX("1", "lines 100000 '<group>'"), "64 deep"},
        {"hexrender info deep.vox", "256 deep"},
        {YAML("printf 'x-a:\\n- &a [1]\\n'; lines 40 '- &a [*a, *a, *a]'"), "aliases repeat"},
        {SNAP("echo 'import: {file: a.snap}'"), "import"},
        {TMX("1", "echo '<objectgroup>'; seq -f '<object template=\"%g.tx\"/>' 4097; "
                  "echo '</objectgroup>'"),
         "4096 files"},
    };
    write_vox_chain(*state, "deep.vox", 300, 1);
    check_refusals(*state, cases, HX_COUNT(cases));
}

static void instances(void **state)
{
    static const excess cases[] = {
        {"hexrender info wide.vox", "1000000 nodes"},
        {"hexrender info things.wad", "100000"},
        {YAML("echo loot:; lines 100001 '- {at: [1, 1, 1]}'"), "100000 things"},
        {JSON("echo '\"player\": {\"at\": [1, 1, 1]}, \"ticks\": [{\"time\": 1, \"remove\": ['; "
              "lines 250000 '\"a\",'; echo '\"a\"]}]}'"),
         "250000 changes"},
        {READ("a.grid", "lines 101 $(run 1000 '$')"), "100000 things"},
        {READ("a.sok", "lines 200002 '#@$.#\n'"), "100000 boards"},
        {TMX("1", "echo '<objectgroup>'; lines 100001 '<object/>'; echo '</objectgroup>'"),
         "100000 objects"},
        {"list=$(seq -s, 50); sed \"s/yaw: .0./yaw: [$list], fov: [$list], pitch: [$list]/\" "
         "suite.yaml >a.yaml; hexrender golden check a.yaml",
         "100000 cases"},
    };
    write_vox_chain(*state, "wide.vox", 60, 2);
    write_wad_of(*state, "things.wad", "thing{}", HX_MAX_THINGS + 1);
    check_refusals(*state, cases, HX_COUNT(cases));
}

static void unpacking_frames_and_pictures(void **state)
{
    static const excess cases[] = {
        {TMX("4", PACKED_ZEROES("4M")), "more tiles"},
        {"hexrender room.snap --duration 86400 --hash", "limit of 1000000"},
        {"hexrender room.snap --time 86401", "86400"},
        {"sed s/0.1/86401/ turn.path >a.path; hexrender room.snap --path a.path", "86400"},
        {"hexrender room.snap --size 1001x1", "1000x500"},
        {"hexrender room.snap --size 1x501", "1000x500"},
        {"hexrender diff wide.png wide.png", "100000 a side"},
    };
    enum { WIDTH = 100001 };
    static uint8_t pixels[WIDTH], file[4096];
    png_image image = {.version = PNG_IMAGE_VERSION, .width = WIDTH, .height = 1};
    png_alloc_size_t size = sizeof file;
    assert_true(png_image_write_to_memory(&image, file, &size, 0, pixels, 0, NULL));
    hx_scratch_write(*state, "wide.png", file, size);
    check_refusals(*state, cases, HX_COUNT(cases));
}

/* Over 16 MB, so they are tallied, but their punctuation is only text. */
static void text_is_not_counted_as_values(void **state)
{
    static const char *const commands[] = {
        TOOLS YAML("echo 'x-a: |2'; lines 17000 \"    $(run 1000 ,)\""),
        TOOLS YAML("printf 'x-a: \"'; run 17000000 ,; echo '\"'"),
        TOOLS YAML("printf '# '; run 17000000 ,"),
        TOOLS JSON("printf '\"x-a\": \"\\\\\"'; run 17000000 ,; echo '\"}'"),
    };
    for (size_t i = 0; i < HX_COUNT(commands); i++) {
        expect(hx_scratch_run(*state, commands[i]) == 0, *state, commands[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SAMPLES_TEST(files_and_their_values),        SAMPLES_TEST(the_size_of_worlds),
        SAMPLES_TEST(nesting_aliases_and_imports),   SAMPLES_TEST(instances),
        SAMPLES_TEST(unpacking_frames_and_pictures), SAMPLES_TEST(text_is_not_counted_as_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
