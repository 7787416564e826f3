/* The libFuzzer targets; READER in the environment chooses one. Each reads its bytes as a user's
 * file and draws what it has read, with the sanitizers as judges. */
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "cmd/os/console.h"
#include "formats/baseline.h"
#include "formats/golden.h"
#include "formats/maps.h"
#include "formats/pictures.h"
#include "formats/read.h"
#include "formats/stream.h"
#include "formats/write.h"
#include "render/base/error.h"
#include "tests/fuzz/targets.h"

enum { COLUMNS = 16, ROWS = 6, MOST_DRAWN_BLOCKS = 256 };

static void draw(const hx_scene *scene, uint8_t choice)
{
    static hx_renderer *renderer;
    static hx_frame *frame;
    static hx_scene *last; /* a renderer needs it until it is given another */
    hx_renderer_config config = hx_renderer_defaults();
    config.columns = COLUMNS;
    config.rows = ROWS;
    if (renderer == NULL && (hx_renderer_create(&config, &renderer, NULL) != HX_OK ||
                             hx_frame_create(NULL, COLUMNS, ROWS, &frame, NULL) != HX_OK)) {
        abort();
    }
    hx_shot shot = hx_shot_defaults();
    shot.time = (hx_time){choice / 3 % 8, 2};
    shot.pose = (hx_pose){.given = HX_POSE_CAMERA, .camera = (hx_camera)(choice % 3)};
    const hx_style style = hx_style_defaults();
    hx_error err = {0};
    (void)is_accepted(hx_renderer_draw(renderer, scene, &shot, &style, frame, &err), &err);
    hx_scene_destroy(last);
    last = hx_scene_retain(scene);
}

/* Whatever file a level names is what follows the input's first zero byte. */
static hx_status open_attachment(void *context, const char *from, const char *name, hx_file *file,
                                 hx_error *err)
{
    (void)from;
    const hx_bytes *attachment = context;
    *file = (hx_file){name, *attachment};
    return attachment->size > 0 ? HX_OK : hx_fail(err, HX_ERROR_IO, "%s: no such file", name);
}

static void read_level(const char *name, hx_bytes bytes, hx_bytes attachment)
{
    const hx_file file = {name, bytes};
    const hx_resolver resolver = {open_attachment, &attachment};
    hx_error err = {0};
    hx_map_names maps = {0};
    (void)is_accepted(hx_list_maps(&file, &maps, &err), &err);
    hx_map_names_release(&maps);
    (void)(hx_is_doubtful_name(name) && hx_looks_like_a_level(&file));
    (void)hx_may_name_files(&file);
    hx_scene *scene = NULL;
    if (is_accepted(hx_read_scene(&file, &resolver, &scene, &err), &err) &&
        hx_scene_block_count(scene) <= MOST_DRAWN_BLOCKS) {
        draw(scene, (uint8_t)bytes.size);
    }
    hx_scene_destroy(scene);
}

static void read_text_level(const char *name, hx_bytes bytes)
{
    const uint8_t *end = memchr(bytes.data, 0, bytes.size);
    const size_t size = end != NULL ? (size_t)(end - bytes.data) : bytes.size;
    read_level(name, (hx_bytes){bytes.data, size},
               end != NULL ? (hx_bytes){end + 1, bytes.size - size - 1} : (hx_bytes){0});
}

static void read_snap(hx_bytes bytes)
{
    read_text_level("a.snap", bytes);
    hx_path *path = NULL;
    hx_error err = {0};
    if (is_accepted(hx_read_path(&(hx_file){"a.path", bytes}, &path, &err), &err)) {
        (void)hx_path_pose(path, (hx_pose){0}, (hx_time){1, 2});
    }
    hx_path_destroy(path);
}

static void read_snapb(hx_bytes bytes)
{
    read_level("a.snapb", bytes, (hx_bytes){0});
}

static void read_vox(hx_bytes bytes)
{
    read_level("a.vox", bytes, (hx_bytes){0});
}

static void read_wad(hx_bytes bytes)
{
    read_level("a.wad", bytes, (hx_bytes){0});
}

static void read_tiled(hx_bytes bytes)
{
    read_text_level(bytes.size > 0 && bytes.data[0] == '<' ? "a.tmx" : "a.tmj", bytes);
}

static void read_grids(hx_bytes bytes)
{
    static const char *const names[] = {"a.txt", "a.cub", "a.map", "a.xsb"};
    for (size_t i = 0; i < HX_COUNT(names); i++) {
        read_level(names[i], bytes, (hx_bytes){0});
    }
}

static hx_status take_change(void *context, const hx_change *change, hx_error *err)
{
    return hx_scene_add_change(context, change, err);
}

/* Replaces `scene` unless the message is refused. */
static void take_message(const hx_file *message, hx_scene **scene)
{
    hx_error err = {0};
    hx_scene *next = NULL;
    bool is_snapshot = false;
    hx_status status = *scene != NULL ? hx_scene_derive(*scene, 0, &next, &err) : HX_OK;
    const hx_tick_terms terms = {*scene, NULL, {take_change, next}};
    status = status == HX_OK ? hx_read_message(message, &terms, &is_snapshot, &err) : status;
    if (status == HX_OK && is_snapshot) {
        hx_scene_destroy(next);
        next = NULL;
        status = hx_read_scene(message, NULL, &next, &err);
    } else if (status == HX_OK) {
        status = hx_scene_finish(next, &err);
    }
    hx_scene_destroy(is_accepted(status, &err) ? *scene : next);
    *scene = status == HX_OK ? next : *scene;
}

/* The console has no terminal, and is given the bytes as if it had read them from one. */
static void hear_terminal(hx_console *console, hx_bytes piece)
{
    if (piece.size > sizeof console->input - console->input_size) {
        abort();
    }
    memcpy(console->input + console->input_size, piece.data, piece.size);
    console->input_size += piece.size;
    for (hx_heard heard; hx_console_hear(console, &heard);) {
    }
}

/* What comes a piece at a time: a game's messages, and a terminal's keys and answers. */
static void read_streams(hx_bytes bytes)
{
    hx_splitter splitter = {.label = "-"};
    hx_console console = {.terminal = -1};
    hx_scene *scene = NULL;
    for (size_t done = 0; done < bytes.size;) {
        const size_t size = bytes.size - done < 61 ? bytes.size - done : 61;
        (void)hx_splitter_add(&splitter, (hx_bytes){bytes.data + done, size}, NULL);
        hear_terminal(&console, (hx_bytes){bytes.data + done, size});
        done += size;
        for (bool more = true; more;) {
            hx_file message = {0};
            hx_error err = {0};
            more =
                !is_accepted(hx_splitter_next(&splitter, done == bytes.size, &message, &err), &err);
            if (!more && message.bytes.size > 0) {
                take_message(&message, &scene);
                more = true;
            }
        }
    }
    if (scene != NULL && hx_scene_block_count(scene) <= MOST_DRAWN_BLOCKS) {
        draw(scene, (uint8_t)bytes.size);
    }
    hx_scene_destroy(scene);
    hx_splitter_release(&splitter);
}

/* Otherwise libpng would refuse nearly every changed file. */
static void mend_checksums(hx_buffer *png)
{
    enum { SIGNATURE_BYTES = 8, FIELD_BYTES = 4, FRAMING_BYTES = 3 * FIELD_BYTES };
    for (size_t at = SIGNATURE_BYTES; at + FRAMING_BYTES <= png->size;) {
        uint8_t *chunk = png->data + at;
        const size_t length = (size_t)chunk[1] << 16 | (size_t)chunk[2] << 8 | chunk[3];
        at += FRAMING_BYTES + length;
        const uLong sum =
            at <= png->size ? crc32(0, chunk + FIELD_BYTES, (uInt)(FIELD_BYTES + length)) : 0;
        for (size_t i = 0; i < FIELD_BYTES && at <= png->size; i++) {
            png->data[at - 1 - i] = (uint8_t)(sum >> 8 * i);
        }
    }
}

/* Against a picture of ours, and against itself. */
static void compare_picture(hx_bytes bytes)
{
    static hx_buffer ours;
    hx_frame *frame = NULL;
    if (ours.size == 0 && (hx_frame_create(NULL, 2, 1, &frame, NULL) != HX_OK ||
                           hx_png_write_once(frame, hx_buffer_sink(&ours), NULL) != HX_OK)) {
        abort();
    }
    hx_frame_destroy(frame);
    hx_buffer png = {0}, written = {0};
    (void)hx_buffer_append(&png, bytes.data, bytes.size, NULL);
    mend_checksums(&png);
    hx_file files[] = {{"a.png", hx_buffer_bytes(&png)}, {"b.png", hx_buffer_bytes(&ours)}};
    const hx_sink sink = hx_buffer_sink(&written);
    hx_picture_diff diff;
    hx_error err = {0};
    if (is_accepted(hx_compare_pictures(files, 0, &sink, &diff, &err), &err)) {
        (void)hx_write_picture_diff_json(sink, &diff, NULL);
        files[1] = files[0];
        if (hx_compare_pictures(files, 0, NULL, &diff, NULL) != HX_OK ||
            hx_differing_pixels(&diff) > 0) {
            abort();
        }
    }
    hx_buffer_release(&png);
    hx_buffer_release(&written);
}

/* The files that the program writes for itself, and suites. */
static void read_records(hx_bytes bytes)
{
    if (hx_is_png(bytes)) {
        compare_picture(bytes);
        return;
    }
    const hx_file file = {"a", bytes};
    hx_error err = {0};
    hx_suite suite = {0};
    (void)is_accepted(hx_read_suite(&file, &suite, &err), &err);
    hx_suite_release(&suite);
    hx_golden golden = {0};
    if (is_accepted(hx_golden_read(&file, &golden, &err), &err)) {
        static hx_golden_diff diff;
        hx_compare_goldens(&golden, &golden, 0, &diff);
    }
    hx_golden_release(&golden);
    hx_baseline baseline = {0};
    (void)is_accepted(hx_baseline_read(&baseline, &file, &err), &err);
    hx_baseline_release(&baseline);
    hx_merger merger = {.merged.picture_room = 1 << 20};
    if (is_accepted(hx_merger_add(&merger, &file, &err), &err)) {
        (void)is_accepted(hx_merger_finish(&merger, &err), &err);
    }
    hx_merger_release(&merger);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *name = getenv("READER");
    static const struct {
        const char *name;
        void (*read)(hx_bytes bytes);
    } readers[] = {
        {"snap", read_snap},       {"snapb", read_snapb},     {"vox", read_vox},
        {"wad", read_wad},         {"tiled", read_tiled},     {"grids", read_grids},
        {"streams", read_streams}, {"records", read_records}, {"requests", read_requests}};
    for (size_t i = 0; name != NULL && i < HX_COUNT(readers); i++) {
        if (strcmp(readers[i].name, name) == 0) {
            readers[i].read((hx_bytes){data, size});
            return 0;
        }
    }
    abort();
}
