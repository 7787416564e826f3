#include "cmd/service/query.h"

#include "cmd/job/ear.h"
#include "cmd/os/input.h"
#include "formats/text.h"
#include "render/base/hash.h"

#include <string.h>

enum {
    SHOT_GROUPS = HX_GROUP_IMPORT | HX_GROUP_PICTURE | HX_GROUP_DISPLAY | HX_GROUP_CAMERA |
                  HX_GROUP_DOORS | HX_GROUP_TIME | HX_GROUP_BUDGET,
    RENDER_GROUPS = SHOT_GROUPS | HX_GROUP_SPEECH,
    AUDIT_GROUPS = HX_GROUP_IMPORT | HX_GROUP_PICTURE | HX_GROUP_AUDIT,
    WALK_GROUPS = HX_GROUP_IMPORT | HX_GROUP_CAMERA | HX_GROUP_DOORS,
    MOST_PARAMETERS = 256,
    LONGEST_MOVE_M = 1000,
};

const hx_endpoint hx_endpoints[HX_ENDPOINT_COUNT] = {
    {"render", HX_OF_FILE, RENDER_GROUPS, HX_TAKES_FORMAT, HX_LANE_FRAMES, hx_serve_render},
    {"render", HX_OF_BODY, RENDER_GROUPS, HX_TAKES_FORMAT, HX_LANE_LOADS, hx_serve_render},
    {"cell", HX_OF_FILE, SHOT_GROUPS, HX_TAKES_CELL, HX_LANE_FRAMES, hx_serve_cell},
    {"walk", HX_OF_FILE, WALK_GROUPS, HX_TAKES_MOVE, HX_LANE_FRAMES, hx_serve_walk},
    {"info", HX_OF_FILE, HX_GROUP_IMPORT, 0, HX_LANE_FRAMES, hx_serve_info},
    {"audit", HX_OF_FILE, AUDIT_GROUPS, 0, HX_LANE_LONG, hx_serve_audit},
    {"scenes", HX_OF_NOTHING, 0, 0, HX_LANE_LOADS, hx_serve_scenes},
};

const hx_endpoint *hx_endpoint_for(const char *path)
{
    for (size_t i = 0; path[0] == '/' && i < HX_ENDPOINT_COUNT; i++) {
        const hx_endpoint *endpoint = &hx_endpoints[i];
        const size_t length = strlen(endpoint->name);
        if (strncmp(path + 1, endpoint->name, length) == 0 &&
            path[1 + length] == (endpoint->subject == HX_OF_FILE ? '/' : '\0')) {
            return endpoint;
        }
    }
    return NULL;
}

/* The call may outlive its connection. Every text that is kept goes into the ETag. */
static hx_status keep(hx_call *call, const char **text, hx_error *err)
{
    const size_t length = strlen(*text);
    call->fingerprint = hx_hash_bytes(*text, length, call->fingerprint);
    *text = hx_arena_copy(&call->strings, *text, length);
    return *text != NULL ? HX_OK : hx_fail_memory(err);
}

static hx_status set_format(hx_call *call, const char *value, hx_error *err)
{
    return hx_option_find(HX_GROUP_OUTPUT, value, &call->format, NULL) == HX_OK
               ? HX_OK
               : hx_fail(
                     err, HX_ERROR_USAGE,
                     "format takes ansi|text|png|hash|report|stats|narrate|cast|wav, not \"%s\"",
                     value);
}

static hx_status set_pace(hx_call *call, const char *value, hx_error *err)
{
    call->unpaced = strcmp(value, "off") == 0;
    return call->unpaced || strcmp(value, "on") == 0
               ? HX_OK
               : hx_fail(err, HX_ERROR_USAGE, "pace takes on|off, not \"%s\"", value);
}

static bool read_pair(hx_call *call, const char *value, int64_t scale, int64_t most)
{
    char first[32] = "";
    const size_t length = strcspn(value, ",");
    if (value[length] == '\0' || length >= sizeof first) {
        return false;
    }
    memcpy(first, value, length);
    const char *const parts[] = {first, value + length + 1};
    for (size_t i = 0; i < HX_COUNT(parts); i++) {
        int64_t *number = &call->pair[i];
        if (!(scale == 1 ? hx_parse_integer(parts[i], number)
                         : hx_parse_decimal(parts[i], scale, number)) ||
            *number > most * scale || *number < -most * scale) {
            return false;
        }
    }
    call->has_pair = true;
    return true;
}

static hx_status set_option(hx_call *call, const char *name, const char *value, hx_error *err)
{
    const unsigned groups = call->endpoint->option_groups;
    hx_option_id id = 0;
    if (groups == 0) {
        return hx_fail(err, HX_ERROR_USAGE, "/%s takes no parameters", call->endpoint->name);
    }
    if (hx_option_find(groups, name, &id, err) != HX_OK &&
        hx_option_find(~0U, name, &id, NULL) != HX_OK) {
        return HX_ERROR_USAGE;
    }
    const hx_option *option = &hx_option_table[id];
    if ((option->group & groups) == 0 || hx_option_http_uses[id] == HX_HTTP_REFUSED) {
        return hx_fail(err, HX_ERROR_USAGE, "--%s is not allowed in a query to /%s%s", name,
                       call->endpoint->name,
                       option->group == HX_GROUP_OUTPUT ? "; format= chooses the output" : "");
    }
    const bool is_flag =
        option->value_is_optional || (option->value_name == NULL && option->words == NULL);
    const bool is_raised =
        value[0] == '\0' || strcmp(value, "1") == 0 || strcmp(value, "true") == 0;
    return hx_options_set(&call->options, groups, name, is_flag && is_raised ? NULL : value, err);
}

static hx_status set_parameter(hx_call *call, const char *name, const char *value, hx_error *err)
{
    HX_TRY(keep(call, &name, err));
    HX_TRY(keep(call, &value, err));
    const unsigned takes = call->endpoint->parameters;
    if ((takes & HX_TAKES_FORMAT) != 0 && strcmp(name, "format") == 0) {
        return set_format(call, value, err);
    }
    if ((takes & HX_TAKES_FORMAT) != 0 && strcmp(name, "pace") == 0) {
        return set_pace(call, value, err);
    }
    if ((takes & HX_TAKES_CELL) != 0 && strcmp(name, "cell") == 0) {
        return read_pair(call, value, 1, HX_MAX_COLUMNS)
                   ? HX_OK
                   : hx_fail(err, HX_ERROR_USAGE, "cell takes COLUMN,ROW, not \"%s\"", value);
    }
    if ((takes & HX_TAKES_MOVE) != 0 && strcmp(name, "move") == 0) {
        return read_pair(call, value, HX_ONE, LONGEST_MOVE_M)
                   ? HX_OK
                   : hx_fail(err, HX_ERROR_USAGE, "move takes metres EAST,NORTH, not \"%s\"",
                             value);
    }
    return set_option(call, name, value, err);
}

typedef struct reading {
    hx_call *call;
    size_t count;
    hx_status status;
    hx_error *err;
} reading;

static enum MHD_Result read_parameter(void *context, enum MHD_ValueKind kind, const char *name,
                                      const char *value)
{
    (void)kind;
    reading *query = context;
    if (++query->count > MOST_PARAMETERS) {
        query->status = hx_fail(query->err, HX_ERROR_LIMIT, "a query has at most %d parameters",
                                MOST_PARAMETERS);
    } else if (name[0] != '\0') {
        query->status = set_parameter(query->call, name, value != NULL ? value : "", query->err);
    }
    return query->status == HX_OK ? MHD_YES : MHD_NO;
}

static hx_status check_size(const hx_call *call, hx_error *err)
{
    const hx_renderer_config *size = &call->options.renderer;
    if ((call->endpoint->option_groups & HX_GROUP_PICTURE) != 0 &&
        (int64_t)size->columns * size->rows > call->limits->cells) {
        return hx_fail(err, HX_ERROR_LIMIT,
                       "%dx%d is more than the %lld cells that the service allows (--max-cells)",
                       size->columns, size->rows, (long long)call->limits->cells);
    }
    return HX_OK;
}

/* Its first bytes take as long as a whole sequence does. */
static bool plays_the_past(const hx_call *call)
{
    const bool *given = call->options.given;
    if (hx_output_is_heard(call->format)) {
        return given[HX_OPTION_PATH] || given[HX_OPTION_DURATION] || given[HX_OPTION_FRAME] ||
               given[HX_OPTION_FRAMES];
    }
    return given[HX_OPTION_BUDGET] && call->options.first_frame > 0;
}

hx_status hx_query_read(hx_call *call, struct MHD_Connection *connection, const char *path,
                        hx_error *err)
{
    HX_TRY(keep(call, &path, err));
    call->name =
        call->endpoint->subject == HX_OF_FILE ? strchr(path + 1, '/') + 1 : hx_input_label("-");
    reading query = {.call = call, .err = err};
    (void)MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND, read_parameter, &query);
    HX_TRY(query.status);
    const char *tags =
        MHD_lookup_connection_value(connection, MHD_HEADER_KIND, MHD_HTTP_HEADER_IF_NONE_MATCH);
    call->known_tags = tags != NULL ? hx_arena_copy(&call->strings, tags, strlen(tags)) : NULL;
    if (!HX_PUSH(NULL, call->options.operands, (hx_operand){.text = call->name})) {
        return hx_fail_memory(err);
    }
    call->lane = plays_the_past(call) ? HX_LANE_LONG : call->endpoint->lane;
    return check_size(call, err);
}
