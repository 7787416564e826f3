#include "cmd/options/options.h"

#include "cmd/options/values.h"
#include "formats/text.h"
#include "render/base/error.h"

#include <string.h>

#define FLAG(name, group, help) \
    { \
        name, group, false, NULL, NULL, help \
    }
#define VALUE(name, group, value_name, help) \
    { \
        name, group, false, value_name, NULL, help \
    }
#define CHOICE(name, group, words, help) \
    { \
        name, group, false, NULL, words, help \
    }
#define STREAM(name, help) \
    { \
        name, HX_GROUP_OUTPUT, true, "FILE", NULL, help \
    }

static const char *const format_names[] = {"snap", "json", "snapb", NULL};

static const char *const mode_names[] = {"story", "classic", NULL};

const hx_option hx_option_table[HX_OPTION_COUNT] = {
    [HX_OPTION_ANSI] = STREAM("ansi", "terminal art; the default"),
    [HX_OPTION_TEXT] = STREAM("text", "glyphs only, a line a row"),
    [HX_OPTION_HASH] = STREAM("hash", "a hash and a label for each frame"),
    [HX_OPTION_REPORT] = STREAM("report", "JSON: hashes, luminance, contrast, marks"),
    [HX_OPTION_STATS] = STREAM("stats", "each stage's counts, drops and time"),
    [HX_OPTION_PNG] = VALUE("png", HX_GROUP_OUTPUT, "FILE", "a picture, or an animated one"),
    [HX_OPTION_CAST] = VALUE("cast", HX_GROUP_OUTPUT, "FILE", "an asciicast recording"),
    [HX_OPTION_NARRATE] = STREAM("narrate", "for a screen reader: an event a line"),
    [HX_OPTION_WAV] = VALUE("wav", HX_GROUP_OUTPUT, "FILE", "the scene's sounds, as stereo cues"),

    [HX_OPTION_NARRATE_STYLE] =
        CHOICE("narrate-style", HX_GROUP_SPEECH, hx_line_style_names, "how lines are laid out"),
    [HX_OPTION_DIRECTIONS] =
        CHOICE("directions", HX_GROUP_SPEECH, hx_directions_names, "how they are given"),

    [HX_OPTION_MAP] = VALUE("map", HX_GROUP_IMPORT, "NAME", "of a file with several; the first"),
    [HX_OPTION_IWAD] = VALUE("iwad", HX_GROUP_IMPORT, "FILE", "the game's WAD, for its textures"),
    [HX_OPTION_SKILL] = VALUE("skill", HX_GROUP_IMPORT, "N", "which things a WAD has, 1 to 5; 3"),
    [HX_OPTION_WALLS] =
        VALUE("walls", HX_GROUP_IMPORT, "TERMS", "of a Tiled map: layer:NAME,tile:1-9"),
    [HX_OPTION_ROOF] = CHOICE("roof", HX_GROUP_IMPORT, hx_roof_names, "over a floor plan"),

    [HX_OPTION_DISPLAY] = CHOICE("display", HX_GROUP_DISPLAY, hx_display_names, "cells, or pixels"),
    [HX_OPTION_AMORTISE] =
        FLAG("amortise", HX_GROUP_DISPLAY, "1bit: a sixth of the pixels a frame"),
    [HX_OPTION_SIZE] = VALUE("size", HX_GROUP_PICTURE, "COLUMNSxROWS", "120x36, or the window"),
    [HX_OPTION_COLOR] = CHOICE("color", HX_GROUP_PICTURE, hx_color_depth_names, "colour depth"),
    [HX_OPTION_GLYPHS] = CHOICE("glyphs", HX_GROUP_PICTURE, hx_glyph_set_names, "character set"),
    [HX_OPTION_QUALITY] =
        CHOICE("quality", HX_GROUP_PICTURE, hx_quality_names, "view distance and small detail"),
    [HX_OPTION_TRACER] =
        CHOICE("tracer", HX_GROUP_DISPLAY, hx_tracer_names, "how surfaces are found"),
    [HX_OPTION_PALETTE] =
        CHOICE("palette", HX_GROUP_PICTURE, hx_palette_names, "colours to suit an eye"),
    [HX_OPTION_VISION] = CHOICE("vision", HX_GROUP_PICTURE, hx_vision_names, "simulate that eye"),
    [HX_OPTION_NO_FLICKER] = FLAG("no-flicker", HX_GROUP_PICTURE, "nothing blinks or flashes"),
    [HX_OPTION_REDUCED_MOTION] =
        FLAG("reduced-motion", HX_GROUP_PICTURE, "ambient animation stands still"),

    [HX_OPTION_CAMERA] = CHOICE("camera", HX_GROUP_CAMERA, hx_camera_names, "the kind of view"),
    [HX_OPTION_VIEW] = VALUE("view", HX_GROUP_CAMERA, "NAME", "one of the scene's views"),
    [HX_OPTION_AT] = VALUE("at", HX_GROUP_CAMERA, "X,Y,Z", "the feet: metres east, north and up"),
    [HX_OPTION_YAW] = VALUE("yaw", HX_GROUP_CAMERA, "DEGREES", "bearing: 0 is north, 90 east"),
    [HX_OPTION_PITCH] = VALUE("pitch", HX_GROUP_CAMERA, "DEGREES", "upward, from -90 to 90"),
    [HX_OPTION_FOV] = VALUE("fov", HX_GROUP_CAMERA, "DEGREES", "horizontal, from 1 to 75"),
    [HX_OPTION_BOB] = FLAG("bob", HX_GROUP_CAMERA, "the head bobs while walking"),
    [HX_OPTION_SLICE] =
        VALUE("slice", HX_GROUP_CAMERA, "Z", "the tactical view's height in metres"),

    [HX_OPTION_BUDGET] = {"budget", HX_GROUP_BUDGET, true, "CAP=N,...", NULL,
                          "sectors, walls, sprites, commands, work"},

    [HX_OPTION_TIME] = VALUE("time", HX_GROUP_TIME, "SECONDS", "one frame at that moment; 0"),
    [HX_OPTION_PATH] = VALUE("path", HX_GROUP_TIME, "FILE", "a sequence along a camera path"),
    [HX_OPTION_DURATION] = VALUE("duration", HX_GROUP_TIME, "SECONDS", "a sequence this long"),
    [HX_OPTION_FPS] = VALUE("fps", HX_GROUP_TIME | HX_GROUP_PLAY, "RATE", "frames a second; 60"),
    [HX_OPTION_FRAME] = VALUE("frame", HX_GROUP_TIME, "N", "only this frame, counted from 0"),
    [HX_OPTION_FRAMES] = VALUE("frames", HX_GROUP_TIME, "A:B", "only these, both ends included"),

    [HX_OPTION_STREAM] = FLAG("stream", HX_GROUP_STREAM, "snapshots and ticks on standard input"),
    [HX_OPTION_LIVE] = FLAG("live", HX_GROUP_STREAM, "by the clock; default from pipe to terminal"),
    [HX_OPTION_REPLAY] = FLAG("replay", HX_GROUP_STREAM, "by the ticks' times; default otherwise"),
    [HX_OPTION_LENIENT] = FLAG("lenient", HX_GROUP_STREAM, "ignore unknown keys, saying so once"),
    [HX_OPTION_KEYS] = VALUE("keys", HX_GROUP_STREAM, "FD", "pass the terminal's keys to the game"),

    [HX_OPTION_SCREENREADER] =
        FLAG("screenreader", HX_GROUP_PLAY, "by ear: typed commands and plain lines"),
    [HX_OPTION_MODE] = CHOICE("mode", HX_GROUP_PLAY, mode_names, "in story, the map pauses"),
    [HX_OPTION_FIXED_QUALITY] = FLAG("fixed-quality", HX_GROUP_PLAY | HX_GROUP_STREAM,
                                     "when slow, skip frames but keep all detail"),
    [HX_OPTION_RECORD] = VALUE("record", HX_GROUP_PLAY, "FILE", "save the walk as a camera path"),

    [HX_OPTION_THREADS] =
        VALUE("threads", HX_GROUP_SPEED | HX_GROUP_SERVE, "N", "by default, as many as pay off"),
    [HX_OPTION_KERNEL] = CHOICE("kernel", HX_GROUP_SPEED, hx_kernel_names, "how rays are cast"),

    [HX_OPTION_MEMORY] = VALUE("memory", HX_GROUP_MEMORY, "MIB", "for a .snapb's voxels; 192"),

    [HX_OPTION_EXCLUDE] =
        VALUE("exclude", HX_GROUP_FOLDERS, "GLOB", "leave out what matches; may be repeated"),
    [HX_OPTION_TO] = CHOICE("to", HX_GROUP_CONVERT, format_names, "by default, as OUT's name ends"),
    [HX_OPTION_SEED] = VALUE("seed", HX_GROUP_GENERATE, "N", "which one; from 0 to 4294967295"),
    [HX_OPTION_ROOMS] = VALUE("rooms", HX_GROUP_GENERATE, "N", "how large; 12"),
    [HX_OPTION_FORCE] = FLAG("force", HX_GROUP_CONVERT | HX_GROUP_GENERATE | HX_GROUP_PLAY,
                             "replace the file if it exists"),
    [HX_OPTION_THRESHOLD] =
        VALUE("threshold", HX_GROUP_DIFF, "LEVELS", "how far a channel may be off, of 255; 0"),
    [HX_OPTION_DIFFERENCE] =
        VALUE("difference", HX_GROUP_DIFF, "FILE", "a PNG that shows what differs"),
    [HX_OPTION_OPEN] = VALUE("open", HX_GROUP_DOORS, "ID", "with this door open; may be repeated"),
    [HX_OPTION_ROOT] = VALUE("root", HX_GROUP_SERVE, "DIR", "all that can be read; this folder"),
    [HX_OPTION_PORT] = VALUE("port", HX_GROUP_SERVE, "N", "8420; with 0, any that is free"),
    [HX_OPTION_ADDRESS] =
        VALUE("address", HX_GROUP_SERVE, "IP", "127.0.0.1; past loopback, it needs a token"),
    [HX_OPTION_TOKEN_FILE] =
        VALUE("token-file", HX_GROUP_SERVE, "FILE", "holds the token; or set HEXRENDER_TOKEN"),
    [HX_OPTION_ALLOW_HOST] =
        VALUE("allow-host", HX_GROUP_SERVE, "NAME", "answer to this name too; may be repeated"),
    [HX_OPTION_CACHE] = VALUE("cache", HX_GROUP_SERVE, "MIB", "for scenes and renderers; 512"),
    [HX_OPTION_QUEUE] = VALUE("queue", HX_GROUP_SERVE, "N", "requests that may wait; 128"),
    [HX_OPTION_MAX_BODY] = VALUE("max-body", HX_GROUP_SERVE, "KIB", "of a posted scene; 8192"),
    [HX_OPTION_MAX_CELLS] = VALUE("max-cells", HX_GROUP_SERVE, "N", "in a picture; 64800"),
    [HX_OPTION_MAX_FRAMES] = VALUE("max-frames", HX_GROUP_SERVE, "N", "in a sequence; 3600"),
    [HX_OPTION_TIMEOUT] = VALUE("timeout", HX_GROUP_SERVE, "SECONDS", "for a request's work; 30"),
    [HX_OPTION_FLASH_PATH] =
        VALUE("path", HX_GROUP_AUDIT, "FILE", "look for flashes along a camera path"),
    [HX_OPTION_FAIL_ON] =
        CHOICE("fail-on", HX_GROUP_AUDIT, hx_severity_names, "the least that fails a level"),
    [HX_OPTION_BASELINE] =
        VALUE("baseline", HX_GROUP_AUDIT, "FILE", "accept the findings that it lists"),
    [HX_OPTION_WRITE_BASELINE] =
        VALUE("write-baseline", HX_GROUP_AUDIT, "FILE", "list today's findings as accepted"),
    [HX_OPTION_FILTER] =
        VALUE("filter", HX_GROUP_CASES, "GLOB", "only these names; may be repeated"),
    [HX_OPTION_SHARD] = VALUE("shard", HX_GROUP_CASES, "K/N", "only the Kth of N parts, from 1"),
    [HX_OPTION_JSON_REPORT] = {"json", HX_GROUP_RESULTS, true, "FILE", NULL,
                               "JSON, which merge also reads"},
    [HX_OPTION_JUNIT] = VALUE("junit", HX_GROUP_RESULTS, "FILE", "JUnit XML"),
    [HX_OPTION_HTML] = VALUE("html", HX_GROUP_RESULTS, "FILE", "one page, pictures included"),
    [HX_OPTION_GITHUB] = FLAG("github", HX_GROUP_RESULTS, "annotations for GitHub Actions"),
    [HX_OPTION_OUT] = VALUE("out", HX_GROUP_PICTURES_OUT, "DIR", "a folder for them, as PNG files"),
    [HX_OPTION_JSON] = FLAG("json", HX_GROUP_FORMAT, "JSON in place of text"),
    [HX_OPTION_HELP] = FLAG("help", HX_GROUP_GENERAL, "this text"),
    [HX_OPTION_VERSION] = FLAG("version", HX_GROUP_GENERAL, "the version and the look's revision"),
};

/* Never list one that writes a file, or that chooses how much of the machine is used. */
const hx_http_use hx_option_http_uses[HX_OPTION_COUNT] = {
    [HX_OPTION_NARRATE_STYLE] = HX_HTTP_VALUE,
    [HX_OPTION_DIRECTIONS] = HX_HTTP_VALUE,
    [HX_OPTION_MAP] = HX_HTTP_VALUE,
    [HX_OPTION_SKILL] = HX_HTTP_VALUE,
    [HX_OPTION_WALLS] = HX_HTTP_VALUE,
    [HX_OPTION_ROOF] = HX_HTTP_VALUE,
    [HX_OPTION_SIZE] = HX_HTTP_VALUE,
    [HX_OPTION_TRACER] = HX_HTTP_VALUE,
    [HX_OPTION_DISPLAY] = HX_HTTP_VALUE,
    [HX_OPTION_AMORTISE] = HX_HTTP_VALUE,
    [HX_OPTION_BUDGET] = HX_HTTP_VALUE,
    [HX_OPTION_COLOR] = HX_HTTP_VALUE,
    [HX_OPTION_GLYPHS] = HX_HTTP_VALUE,
    [HX_OPTION_QUALITY] = HX_HTTP_VALUE,
    [HX_OPTION_PALETTE] = HX_HTTP_VALUE,
    [HX_OPTION_VISION] = HX_HTTP_VALUE,
    [HX_OPTION_NO_FLICKER] = HX_HTTP_VALUE,
    [HX_OPTION_REDUCED_MOTION] = HX_HTTP_VALUE,
    [HX_OPTION_CAMERA] = HX_HTTP_VALUE,
    [HX_OPTION_VIEW] = HX_HTTP_VALUE,
    [HX_OPTION_AT] = HX_HTTP_VALUE,
    [HX_OPTION_YAW] = HX_HTTP_VALUE,
    [HX_OPTION_PITCH] = HX_HTTP_VALUE,
    [HX_OPTION_FOV] = HX_HTTP_VALUE,
    [HX_OPTION_BOB] = HX_HTTP_VALUE,
    [HX_OPTION_SLICE] = HX_HTTP_VALUE,
    [HX_OPTION_OPEN] = HX_HTTP_VALUE,
    [HX_OPTION_TIME] = HX_HTTP_VALUE,
    [HX_OPTION_DURATION] = HX_HTTP_VALUE,
    [HX_OPTION_FPS] = HX_HTTP_VALUE,
    [HX_OPTION_FRAME] = HX_HTTP_VALUE,
    [HX_OPTION_FRAMES] = HX_HTTP_VALUE,
    [HX_OPTION_FAIL_ON] = HX_HTTP_VALUE,
    [HX_OPTION_IWAD] = HX_HTTP_INPUT_FILE,
    [HX_OPTION_PATH] = HX_HTTP_INPUT_FILE,
    [HX_OPTION_FLASH_PATH] = HX_HTTP_INPUT_FILE,
};

hx_options hx_options_defaults(void)
{
    return (hx_options){.renderer = hx_renderer_defaults(),
                        .style = hx_style_defaults(),
                        .shot = hx_shot_defaults(),
                        .service = {.port = 8420,
                                    .cache_mib = 512,
                                    .queue = 128,
                                    .body_kib = 8192,
                                    .cells = 64800,
                                    .frames = 3600,
                                    .timeout = (hx_micros)30 * HX_SECOND},
                        .scaled_fps = (int64_t)60 * HX_FPS_SCALE};
}

void hx_options_release(hx_options *options)
{
    hx_release(NULL, (void *)options->excludes.items);
    hx_release(NULL, (void *)options->results.filters.items);
    hx_release(NULL, (void *)options->open_doors.items);
    hx_release(NULL, (void *)options->service.hosts.items);
    hx_release(NULL, options->operands.items);
}

const char *hx_option_nearest(unsigned groups, const char *name)
{
    const char *names[HX_OPTION_COUNT + 1] = {0};
    size_t count = 0;
    for (hx_option_id id = 0; id < HX_OPTION_COUNT; id++) {
        if ((hx_option_table[id].group & groups) != 0) {
            names[count++] = hx_option_table[id].name;
        }
    }
    return hx_nearest_word(names, name);
}

hx_status hx_option_find(unsigned groups, const char *name, hx_option_id *found, hx_error *err)
{
    bool exists = false;
    for (hx_option_id id = 0; id < HX_OPTION_COUNT; id++) {
        if (strcmp(hx_option_table[id].name, name) == 0) {
            exists = true;
            if ((hx_option_table[id].group & groups) != 0) {
                *found = id;
                return HX_OK;
            }
        }
    }
    if (exists) {
        return hx_fail(err, HX_ERROR_USAGE, "--%s does not apply to this command; see --help",
                       name);
    }
    return hx_fail(err, HX_ERROR_USAGE, "no option --%s; did you mean --%s?", name,
                   hx_option_nearest(groups, name));
}

/* Reduced motion wins over a bobbing head, whichever is given first. */
static void apply_flags(hx_options *options)
{
    options->renderer.amortise = options->given[HX_OPTION_AMORTISE];
    options->style.no_flicker = options->given[HX_OPTION_NO_FLICKER];
    options->style.reduced_motion = options->given[HX_OPTION_REDUCED_MOTION];
    options->shot.bob = options->given[HX_OPTION_BOB] && !options->style.reduced_motion;
}

hx_status hx_options_set(hx_options *options, unsigned groups, const char *name, const char *value,
                         hx_error *err)
{
    hx_option_id id = 0;
    HX_TRY(hx_option_find(groups, name, &id, err));
    const hx_option *option = &hx_option_table[id];
    if (value == NULL && option->value_is_optional) {
        value = "-";
    }
    if (option->value_name == NULL && option->words == NULL) {
        if (value != NULL) {
            return hx_fail(err, HX_ERROR_USAGE, "--%s takes no value", name);
        }
    } else if (value == NULL || value[0] == '\0') {
        return hx_fail(err, HX_ERROR_USAGE, "--%s needs a value: %s", name,
                       hx_option_values(option).text);
    } else {
        HX_TRY(hx_option_store(options, id, value, err));
    }
    options->given[id] = true;
    apply_flags(options);
    return HX_OK;
}
