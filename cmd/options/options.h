/* The one table of options, and the request that they add up to. */
#ifndef HX_CMD_OPTIONS_OPTIONS_H
#define HX_CMD_OPTIONS_OPTIONS_H

#include "formats/import.h"
#include "formats/narration.h"
#include "formats/results.h"
#include "render/base/memory.h"

enum { HX_MAX_FPS = 1000, HX_FPS_SCALE = 1000, HX_MAX_FRAMES = 1000000 };

/* In the order of --help. The outputs come first, so that their ids can index an array. */
typedef enum hx_option_id {
    HX_OPTION_ANSI,
    HX_OPTION_TEXT,
    HX_OPTION_HASH,
    HX_OPTION_REPORT,
    HX_OPTION_STATS,
    HX_OPTION_PNG,
    HX_OPTION_CAST,
    HX_OPTION_NARRATE,
    HX_OPTION_WAV,
    HX_OPTION_NARRATE_STYLE,
    HX_OPTION_DIRECTIONS,
    HX_OPTION_MAP,
    HX_OPTION_IWAD,
    HX_OPTION_SKILL,
    HX_OPTION_WALLS,
    HX_OPTION_ROOF,
    HX_OPTION_DISPLAY,
    HX_OPTION_AMORTISE,
    HX_OPTION_SIZE,
    HX_OPTION_COLOR,
    HX_OPTION_GLYPHS,
    HX_OPTION_QUALITY,
    HX_OPTION_TRACER,
    HX_OPTION_PALETTE,
    HX_OPTION_VISION,
    HX_OPTION_NO_FLICKER,
    HX_OPTION_REDUCED_MOTION,
    HX_OPTION_CAMERA,
    HX_OPTION_VIEW,
    HX_OPTION_AT,
    HX_OPTION_YAW,
    HX_OPTION_PITCH,
    HX_OPTION_FOV,
    HX_OPTION_BOB,
    HX_OPTION_SLICE,
    HX_OPTION_OPEN,
    HX_OPTION_BUDGET,
    HX_OPTION_TIME,
    HX_OPTION_PATH,
    HX_OPTION_DURATION,
    HX_OPTION_FPS,
    HX_OPTION_FRAME,
    HX_OPTION_FRAMES,
    HX_OPTION_STREAM,
    HX_OPTION_LIVE,
    HX_OPTION_REPLAY,
    HX_OPTION_LENIENT,
    HX_OPTION_KEYS,
    HX_OPTION_SCREENREADER,
    HX_OPTION_MODE,
    HX_OPTION_FIXED_QUALITY,
    HX_OPTION_RECORD,
    HX_OPTION_THREADS,
    HX_OPTION_KERNEL,
    HX_OPTION_MEMORY,
    HX_OPTION_EXCLUDE,
    HX_OPTION_THRESHOLD,
    HX_OPTION_DIFFERENCE,
    HX_OPTION_TO,
    HX_OPTION_SEED,
    HX_OPTION_ROOMS,
    HX_OPTION_FORCE,
    HX_OPTION_ROOT,
    HX_OPTION_PORT,
    HX_OPTION_ADDRESS,
    HX_OPTION_TOKEN_FILE,
    HX_OPTION_ALLOW_HOST,
    HX_OPTION_CACHE,
    HX_OPTION_QUEUE,
    HX_OPTION_MAX_BODY,
    HX_OPTION_MAX_CELLS,
    HX_OPTION_MAX_FRAMES,
    HX_OPTION_TIMEOUT,
    HX_OPTION_FLASH_PATH,
    HX_OPTION_FAIL_ON,
    HX_OPTION_BASELINE,
    HX_OPTION_WRITE_BASELINE,
    HX_OPTION_FILTER,
    HX_OPTION_SHARD,
    HX_OPTION_JSON_REPORT,
    HX_OPTION_JUNIT,
    HX_OPTION_HTML,
    HX_OPTION_GITHUB,
    HX_OPTION_OUT,
    HX_OPTION_JSON,
    HX_OPTION_HELP,
    HX_OPTION_VERSION,
    HX_OPTION_COUNT,
} hx_option_id;

enum { HX_OUTPUT_COUNT = HX_OPTION_WAV + 1 };

/* A group is a heading in --help. Whoever takes options says which groups they accept. */
enum {
    HX_GROUP_OUTPUT = 1 << 0,
    HX_GROUP_PICTURE = 1 << 1,
    HX_GROUP_CAMERA = 1 << 2,
    HX_GROUP_TIME = 1 << 3,
    HX_GROUP_SPEED = 1 << 4,
    HX_GROUP_FOLDERS = 1 << 5,
    HX_GROUP_FORMAT = 1 << 6,
    HX_GROUP_GENERAL = 1 << 7,
    HX_GROUP_MEMORY = 1 << 8,
    HX_GROUP_SPEECH = 1 << 9,
    HX_GROUP_PLAY = 1 << 10,
    HX_GROUP_IMPORT = 1 << 11,
    HX_GROUP_DIFF = 1 << 12,
    HX_GROUP_CONVERT = 1 << 13,
    HX_GROUP_GENERATE = 1 << 14,
    HX_GROUP_BUDGET = 1 << 15,
    HX_GROUP_CASES = 1 << 16,
    HX_GROUP_RESULTS = 1 << 17,
    HX_GROUP_PICTURES_OUT = 1 << 18,
    HX_GROUP_AUDIT = 1 << 19,
    HX_GROUP_DOORS = 1 << 20,
    HX_GROUP_STREAM = 1 << 21,
    HX_GROUP_SERVE = 1 << 22,
    HX_GROUP_DISPLAY = 1 << 23,
};

typedef enum hx_snapshot_format { HX_AS_SNAP, HX_AS_JSON, HX_AS_SNAPB } hx_snapshot_format;

typedef enum hx_play_mode { HX_MODE_STORY, HX_MODE_CLASSIC } hx_play_mode;

typedef struct hx_operand {
    const char *text;
    const char *after_output; /* the output just before it, if that was given no FILE; or NULL */
} hx_operand;

/* For the commands that judge cases. Files that are not wanted are NULL. */
typedef struct hx_result_options {
    HX_ARRAY(const char *) filters;
    hx_shard shard;
    const char *json, *junit, *html, *out;
} hx_result_options;

typedef struct hx_audit_options {
    unsigned depths, palettes, visions; /* a bit for each value that was given */
    hx_severity fail_on;
    const char *baseline, *new_baseline;
} hx_audit_options;

typedef struct hx_service_options {
    const char *root, *address, *token_file; /* NULL if not given */
    HX_ARRAY(const char *) hosts;
    int64_t port, cache_mib, queue, body_kib, cells, frames;
    hx_micros timeout;
} hx_service_options;

/* It points into the words that it was parsed from. */
typedef struct hx_options {
    bool given[HX_OPTION_COUNT];
    const char *outputs[HX_OUTPUT_COUNT]; /* NULL if not wanted; "-" is standard output */
    hx_renderer_config renderer;
    hx_import_options import;
    hx_style style;
    hx_diction diction;
    hx_shot shot; /* its pose holds only what options gave */
    const char *view, *path;
    const char *record;
    int32_t keys; /* a descriptor */
    hx_play_mode mode;
    hx_snapshot_format format;
    const char *difference;
    int32_t threshold; /* out of 65535 */
    uint32_t seed;
    int32_t rooms;
    hx_micros duration;
    int64_t scaled_fps; /* frames in HX_FPS_SCALE seconds */
    int64_t first_frame, last_frame;
    HX_ARRAY(const char *) excludes;
    hx_result_options results;
    hx_audit_options audit;
    HX_ARRAY(const char *) open_doors;
    hx_service_options service;
    HX_ARRAY(hx_operand) operands;
    char *const *words; /* that it was parsed from, if it was */
} hx_options;

typedef struct hx_option {
    const char *name;
    unsigned group;
    bool value_is_optional;
    const char *value_name;   /* NULL if it takes no value, or one of `words` */
    const char *const *words; /* or NULL */
    const char *help;
} hx_option;

extern const hx_option hx_option_table[HX_OPTION_COUNT];

/* What an option may be in a query. A new one is refused until it is listed. */
typedef enum hx_http_use { HX_HTTP_REFUSED, HX_HTTP_VALUE, HX_HTTP_INPUT_FILE } hx_http_use;
extern const hx_http_use hx_option_http_uses[HX_OPTION_COUNT];

hx_options hx_options_defaults(void);
void hx_options_release(hx_options *options);

/* The name in the accepted `groups` whose spelling is nearest. */
const char *hx_option_nearest(unsigned groups, const char *name);
hx_status hx_option_find(unsigned groups, const char *name, hx_option_id *found, hx_error *err);
/* Sets one option of those groups, named without dashes. `value` may be NULL. */
hx_status hx_options_set(hx_options *options, unsigned groups, const char *name, const char *value,
                         hx_error *err);
/* Sets options and operands from a command line, whose first word is skipped. */
hx_status hx_options_parse(hx_options *options, unsigned groups, int count, char *const *words,
                           hx_error *err);
hx_status hx_options_write_help(unsigned groups, hx_sink sink, hx_error *err);

#endif
