#include "cmd/options/values.h"

#include "cmd/options/budget.h"
#include "formats/pictures.h"
#include "formats/text.h"
#include "render/base/error.h"
#include "render/level.h"

#include <stdio.h>
#include <string.h>

/* A value is numbers with one of `separators` between them, each from `low` to `high`. */
typedef struct number_rule {
    int count;
    const char *separators;
    int64_t scale; /* 1 takes whole numbers only */
    int64_t low, high;
    const char *expected;
} number_rule;

enum { MAX_NUMBERS = 3, MAX_YAW_DEGREES = 32000, LAST_FRAME = HX_MAX_SECONDS * HX_MAX_FPS };

static const number_rule number_rules[HX_OPTION_COUNT] = {
    [HX_OPTION_SIZE] = {2, "xX", 1, 1, HX_MAX_COLUMNS, "columns and rows such as 120x36"},
    [HX_OPTION_AT] = {3, ",", HX_ONE, -HX_MAX_COORDINATE, HX_MAX_COORDINATE,
                      "three distances in metres such as 8,5.5,0"},
    [HX_OPTION_YAW] = {1, "", HX_ONE, -MAX_YAW_DEGREES, MAX_YAW_DEGREES, "degrees"},
    [HX_OPTION_PITCH] = {1, "", HX_ONE, -90, 90, "degrees"},
    [HX_OPTION_FOV] = {1, "", HX_ONE, 1, HX_MAX_FOV_DEGREES, "degrees"},
    [HX_OPTION_SLICE] = {1, "", HX_ONE, -HX_MAX_COORDINATE, HX_MAX_COORDINATE, "metres"},
    [HX_OPTION_TIME] = {1, "", HX_SECOND, 0, HX_MAX_SECONDS, "seconds"},
    [HX_OPTION_DURATION] = {1, "", HX_SECOND, 0, HX_MAX_SECONDS, "seconds"},
    [HX_OPTION_FPS] = {1, "", HX_FPS_SCALE, 1, HX_MAX_FPS, "frames a second"},
    [HX_OPTION_FRAME] = {1, "", 1, 0, LAST_FRAME, "a whole number"},
    [HX_OPTION_FRAMES] = {2, ":", 1, 0, LAST_FRAME, "two frame numbers such as 0:59"},
    [HX_OPTION_THRESHOLD] = {1, "", HX_CHANNEL_STEP, 0, 255, "levels of a colour channel"},
    [HX_OPTION_SHARD] = {2, "/", 1, 1, HX_MAX_SHARDS, "a part and a count such as 2/4"},
    [HX_OPTION_SKILL] = {1, "", 1, 1, HX_MAX_SKILL, "a whole number"},
    [HX_OPTION_KEYS] = {1, "", 1, 3, INT32_MAX, "the number of an open descriptor"},
    [HX_OPTION_SEED] = {1, "", 1, 0, UINT32_MAX, "a whole number"},
    [HX_OPTION_PORT] = {1, "", 1, 0, UINT16_MAX, "a whole number"},
    [HX_OPTION_CACHE] = {1, "", 1, 1, 1 << 20, "mebibytes"},
    [HX_OPTION_MEMORY] = {1, "", 1, 1, 1 << 20, "mebibytes"},
    [HX_OPTION_QUEUE] = {1, "", 1, 1, 512, "a whole number"},
    [HX_OPTION_MAX_BODY] = {1, "", 1, 0, 256 << 10, "kibibytes"},
    [HX_OPTION_MAX_CELLS] = {1, "", 1, 1, (int64_t)HX_MAX_COLUMNS *HX_MAX_ROWS, "a whole number"},
    [HX_OPTION_MAX_FRAMES] = {1, "", 1, 1, HX_MAX_FRAMES, "a whole number"},
    [HX_OPTION_TIMEOUT] = {1, "", HX_SECOND, 1, HX_MAX_SECONDS, "seconds"},
    [HX_OPTION_ROOMS] = {1, "", 1, HX_FEWEST_ROOMS, HX_MOST_ROOMS, "a whole number"},
    [HX_OPTION_THREADS] = {1, "", 1, 1, HX_MAX_THREADS, "a whole number"},
};

hx_value_text hx_option_values(const hx_option *option)
{
    hx_value_text values = {""};
    if (option->value_name != NULL) {
        (void)snprintf(values.text, sizeof values.text, "%s", option->value_name);
    }
    for (size_t i = 0; option->words != NULL && option->words[i] != NULL; i++) {
        const size_t used = strlen(values.text);
        (void)snprintf(values.text + used, sizeof values.text - used, "%s%s", i > 0 ? "|" : "",
                       option->words[i]);
    }
    return values;
}

/* Spaces around it are allowed, as in "8, 5, 1" copied from a scene. */
static bool parse_number(const number_rule *rule, const char *text, size_t length, int64_t *number)
{
    const size_t indent = strspn(text, " ");
    while (length > indent && text[length - 1] == ' ') {
        length--;
    }
    char word[64] = "";
    if (length - indent >= sizeof word) {
        return false;
    }
    memcpy(word, text + indent, length - indent);
    const bool parsed = rule->scale == 1 ? hx_parse_integer(word, number)
                                         : hx_parse_decimal(word, rule->scale, number);
    return parsed && *number >= rule->low * rule->scale && *number <= rule->high * rule->scale;
}

static bool parse_numbers(const number_rule *rule, const char *text, int64_t *numbers)
{
    for (int i = 0; i < rule->count; i++) {
        const size_t length = strcspn(text, rule->separators);
        const bool at_end = text[length] == '\0';
        if (at_end != (i == rule->count - 1) || !parse_number(rule, text, length, &numbers[i])) {
            return false;
        }
        text += length + 1;
    }
    return true;
}

static hx_status read_numbers(hx_option_id id, const char *value, int64_t *numbers, hx_error *err)
{
    const number_rule *rule = &number_rules[id];
    const bool parsed = parse_numbers(rule, value, numbers);
    if (id == HX_OPTION_SIZE && (!parsed || numbers[1] > HX_MAX_ROWS)) {
        return hx_fail(err, HX_ERROR_USAGE, "--size takes %s, from 1x1 to %dx%d, not \"%s\"",
                       rule->expected, HX_MAX_COLUMNS, HX_MAX_ROWS, value);
    }
    if (!parsed) {
        return hx_fail(err, HX_ERROR_USAGE, "--%s takes %s, from %lld to %lld, not \"%s\"",
                       hx_option_table[id].name, rule->expected, (long long)rule->low,
                       (long long)rule->high, value);
    }
    if (id == HX_OPTION_FRAMES && numbers[0] > numbers[1]) {
        return hx_fail(err, HX_ERROR_USAGE, "--frames %s ends before it starts", value);
    }
    if (id == HX_OPTION_SHARD && numbers[0] > numbers[1]) {
        return hx_fail(err, HX_ERROR_USAGE, "--shard %s is past the last; K/N has K from 1 to N",
                       value);
    }
    return HX_OK;
}

static hx_status read_choice(hx_option_id id, const char *value, int64_t *index, hx_error *err)
{
    const hx_option *option = &hx_option_table[id];
    *index = hx_find_word(option->words, value);
    if (*index < 0) {
        return hx_fail(err, HX_ERROR_USAGE, "--%s takes %s, not \"%s\"; did you mean \"%s\"?",
                       option->name, hx_option_values(option).text, value,
                       hx_nearest_word(option->words, value));
    }
    if (id == HX_OPTION_KERNEL && !hx_kernel_is_available((hx_kernel)*index)) {
        return hx_fail(err, HX_ERROR_USAGE, "this processor cannot run --kernel %s; use auto",
                       value);
    }
    return HX_OK;
}

static hx_status store_output(const char **output, hx_option_id id, const char *value,
                              hx_error *err)
{
    const char *earlier = *output;
    if (earlier != NULL && strcmp(earlier, value) != 0) {
        return hx_fail(err, HX_ERROR_USAGE, "--%s is given twice, for \"%s\" and \"%s\"; keep one",
                       hx_option_table[id].name, earlier, value);
    }
    *output = value;
    return HX_OK;
}

static void store_camera(hx_shot *shot, hx_option_id id, const int64_t *numbers)
{
    hx_pose *pose = &shot->pose;
    const hx_fixed first = (hx_fixed)numbers[0];
    if (id == HX_OPTION_CAMERA) {
        pose->camera = (hx_camera)first;
        pose->given |= HX_POSE_CAMERA;
    } else if (id == HX_OPTION_AT) {
        pose->at = (hx_vec3){{first, (hx_fixed)numbers[1], (hx_fixed)numbers[2]}};
        pose->given |= HX_POSE_AT;
    } else if (id == HX_OPTION_YAW) {
        pose->yaw = hx_angle_from_degrees(first);
        pose->given |= HX_POSE_YAW;
    } else if (id == HX_OPTION_PITCH) {
        pose->pitch = hx_angle_from_degrees(first);
        pose->given |= HX_POSE_PITCH;
    } else if (id == HX_OPTION_SLICE) {
        shot->sliced = true;
        shot->slice_m = first;
    } else {
        shot->fov = hx_angle_from_degrees(first);
    }
}

static void store_numbers(hx_options *options, hx_option_id id, const int64_t *numbers)
{
    switch (id) {
    case HX_OPTION_SIZE:
        options->renderer.columns = (int32_t)numbers[0];
        options->renderer.rows = (int32_t)numbers[1];
        break;
    case HX_OPTION_NARRATE_STYLE:
        options->diction.style = (hx_line_style)numbers[0];
        break;
    case HX_OPTION_DIRECTIONS:
        options->diction.directions = (hx_directions)numbers[0];
        break;
    case HX_OPTION_COLOR:
        options->style.depth = (hx_color_depth)numbers[0];
        options->audit.depths |= 1U << numbers[0];
        break;
    case HX_OPTION_DISPLAY:
        options->renderer.display = (hx_display)numbers[0];
        break;
    case HX_OPTION_GLYPHS:
        options->style.glyphs = (hx_glyph_set)numbers[0];
        break;
    case HX_OPTION_PALETTE:
        options->style.palette = (hx_palette)numbers[0];
        options->audit.palettes |= 1U << numbers[0];
        break;
    case HX_OPTION_VISION:
        options->style.vision = (hx_vision)numbers[0];
        options->audit.visions |= 1U << numbers[0];
        break;
    case HX_OPTION_QUALITY:
        options->shot.quality = (hx_quality)numbers[0];
        break;
    case HX_OPTION_TRACER:
        options->shot.tracer = (hx_tracer)numbers[0];
        break;
    case HX_OPTION_TIME:
        options->shot.time = (hx_time){numbers[0], HX_SECOND};
        break;
    case HX_OPTION_DURATION:
        options->duration = numbers[0];
        break;
    case HX_OPTION_FPS:
        options->scaled_fps = numbers[0];
        break;
    case HX_OPTION_FRAME:
    case HX_OPTION_FRAMES:
        options->first_frame = numbers[0];
        options->last_frame = numbers[id == HX_OPTION_FRAMES ? 1 : 0];
        break;
    case HX_OPTION_MODE:
        options->mode = (hx_play_mode)numbers[0];
        break;
    case HX_OPTION_ROOF:
        options->import.roof = (hx_roof)numbers[0];
        break;
    case HX_OPTION_MEMORY:
        options->import.memory = (size_t)numbers[0] << 20;
        break;
    case HX_OPTION_SKILL:
        options->import.skill = (int32_t)numbers[0];
        break;
    case HX_OPTION_KEYS:
        options->keys = (int32_t)numbers[0];
        break;
    case HX_OPTION_SEED:
        options->seed = (uint32_t)numbers[0];
        break;
    case HX_OPTION_ROOMS:
        options->rooms = (int32_t)numbers[0];
        break;
    case HX_OPTION_THREADS:
        options->renderer.threads = (int32_t)numbers[0];
        break;
    case HX_OPTION_TO:
        options->format = (hx_snapshot_format)numbers[0];
        break;
    case HX_OPTION_THRESHOLD:
        options->threshold = (int32_t)numbers[0];
        break;
    case HX_OPTION_FAIL_ON:
        options->audit.fail_on = (hx_severity)numbers[0];
        break;
    case HX_OPTION_SHARD:
        options->results.shard = (hx_shard){(int32_t)numbers[0], (int32_t)numbers[1]};
        break;
    case HX_OPTION_KERNEL:
        options->renderer.kernel = (hx_kernel)numbers[0];
        break;
    default:
        store_camera(&options->shot, id, numbers);
    }
}

static hx_status store_for_service(hx_service_options *service, hx_option_id id, const char *value,
                                   hx_error *err)
{
    int64_t *const numbers[HX_OPTION_COUNT] = {
        [HX_OPTION_PORT] = &service->port,       [HX_OPTION_CACHE] = &service->cache_mib,
        [HX_OPTION_QUEUE] = &service->queue,     [HX_OPTION_MAX_BODY] = &service->body_kib,
        [HX_OPTION_MAX_CELLS] = &service->cells, [HX_OPTION_MAX_FRAMES] = &service->frames,
        [HX_OPTION_TIMEOUT] = &service->timeout};
    if (id == HX_OPTION_ALLOW_HOST) {
        return HX_PUSH(NULL, service->hosts, value) ? HX_OK : hx_fail_memory(err);
    }
    return read_numbers(id, value, numbers[id], err);
}

hx_status hx_option_store(hx_options *options, hx_option_id id, const char *value, hx_error *err)
{
    const hx_option *option = &hx_option_table[id];
    const char **const files[HX_OPTION_COUNT] = {
        [HX_OPTION_JSON_REPORT] = &options->results.json,
        [HX_OPTION_JUNIT] = &options->results.junit,
        [HX_OPTION_HTML] = &options->results.html,
        [HX_OPTION_OUT] = &options->results.out,
        [HX_OPTION_BASELINE] = &options->audit.baseline,
        [HX_OPTION_WRITE_BASELINE] = &options->audit.new_baseline,
        [HX_OPTION_FLASH_PATH] = &options->path,
        [HX_OPTION_ROOT] = &options->service.root,
        [HX_OPTION_ADDRESS] = &options->service.address,
        [HX_OPTION_TOKEN_FILE] = &options->service.token_file,
        [HX_OPTION_RECORD] = &options->record};
    /* Of these, the last that is given counts. */
    const char **const texts[HX_OPTION_COUNT] = {
        [HX_OPTION_WALLS] = &options->import.walls, [HX_OPTION_MAP] = &options->import.map,
        [HX_OPTION_IWAD] = &options->import.iwad,   [HX_OPTION_DIFFERENCE] = &options->difference,
        [HX_OPTION_VIEW] = &options->view,          [HX_OPTION_PATH] = &options->path};
    if (option->group == HX_GROUP_OUTPUT) {
        return store_output(&options->outputs[id], id, value, err);
    }
    if (files[id] != NULL) {
        return store_output(files[id], id, value, err);
    }
    if (id == HX_OPTION_BUDGET) {
        return hx_budget_parse(value, &options->shot.budget, err);
    }
    if (id == HX_OPTION_FILTER) {
        return HX_PUSH(NULL, options->results.filters, value) ? HX_OK : hx_fail_memory(err);
    }
    if (id == HX_OPTION_OPEN) {
        return HX_PUSH(NULL, options->open_doors, value) ? HX_OK : hx_fail_memory(err);
    }
    if (option->group == HX_GROUP_SERVE) {
        return store_for_service(&options->service, id, value, err);
    }
    if (id == HX_OPTION_EXCLUDE) {
        return HX_PUSH(NULL, options->excludes, value) ? HX_OK : hx_fail_memory(err);
    }
    if (texts[id] != NULL) {
        *texts[id] = value;
        return HX_OK;
    }
    int64_t numbers[MAX_NUMBERS] = {0};
    HX_TRY(option->words != NULL ? read_choice(id, value, numbers, err)
                                 : read_numbers(id, value, numbers, err));
    store_numbers(options, id, numbers);
    return HX_OK;
}
