/* The service's routes, queries and guard are called with no socket: this file stands in for the
 * two calls by which they ask libmicrohttpd what was sent. All reads are confined to scenes/. */
#include <string.h>
#include <strings.h>

#include "cmd/commands/commands.h"
#include "cmd/commands/play/screenreader_words.h"
#include "cmd/job/display.h"
#include "cmd/job/targets.h"
#include "cmd/service/guard.h"
#include "cmd/service/kinds.h"
#include "cmd/service/pages.h"
#include "cmd/service/query.h"
#include "formats/read.h"
#include "tests/fuzz/targets.h"

enum { MOST_PARTS = 300, CACHE_BYTES = 32 << 20 };

typedef struct parts {
    char *items[MOST_PARTS + 1];
    int count;
} parts;

typedef struct fields {
    parts names;
    const char *values[MOST_PARTS]; /* NULL for a name that stands alone */
} fields;

struct MHD_Connection {
    fields parameters, headers;
};

/* Ends `text` at the first `mark`, and gives what follows that, or NULL. */
static char *cut(char *text, const char *mark)
{
    char *found = text != NULL ? strstr(text, mark) : NULL;
    if (found == NULL) {
        return NULL;
    }
    *found = '\0';
    return found + strlen(mark);
}

static void split(char *text, const char *mark, parts *into)
{
    for (; text != NULL && into->count < MOST_PARTS; text = cut(text, mark)) {
        into->items[into->count++] = text;
    }
}

static void split_fields(char *text, const char *between, const char *within, fields *into)
{
    split(text, between, &into->names);
    for (int i = 0; i < into->names.count; i++) {
        into->values[i] = cut(into->names.items[i], within);
    }
}

int MHD_get_connection_values(struct MHD_Connection *connection, enum MHD_ValueKind kind,
                              MHD_KeyValueIterator iterator, void *iterator_cls)
{
    const fields *query = &connection->parameters;
    int done = 0;
    while (done < query->names.count &&
           iterator(iterator_cls, kind, query->names.items[done], query->values[done]) == MHD_YES) {
        done++;
    }
    return done;
}

const char *MHD_lookup_connection_value(struct MHD_Connection *connection, enum MHD_ValueKind kind,
                                        const char *key)
{
    (void)kind;
    for (int i = 0; i < connection->headers.names.count; i++) {
        if (strcasecmp(connection->headers.names.items[i], key) == 0) {
            return connection->headers.values[i];
        }
    }
    return NULL;
}

static const hx_service_options limits = {.cells = 200, .frames = 4};

static void check_guard(struct MHD_Connection *connection, hx_cache *cache)
{
    const hx_guard guard = {&limits, "sixteen-letters!", true};
    hx_call *call = hx_call_create(&limits, cache);
    hx_guard_check(&guard, connection, false, call);
    const char *given = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Authorization");
    if (call->status == 0 && (given == NULL || strstr(given, guard.token) == NULL)) {
        abort();
    }
    hx_call_destroy(call);
}

/* An audit takes too long to repeat, so only its query is read. */
static void answer(hx_call *call, struct MHD_Connection *connection, const char *path)
{
    hx_error err = {0};
    if (!is_accepted(hx_query_read(call, connection, path, &err), &err)) {
        hx_call_fail(call, &err);
    }
    while ((call->status == 0 || call->has_more) && call->endpoint->work != hx_serve_audit) {
        hx_call_run(call);
    }
    if (call->status >= MHD_HTTP_BAD_REQUEST && call->reply.size == 0) {
        abort();
    }
}

/* "PATH?QUERY", a line for each header, an empty line and the body. */
static void read_request(char *text, hx_cache *cache)
{
    struct MHD_Connection connection = {0};
    const char *body = cut(text, "\n\n");
    split_fields(cut(text, "\n"), "\n", ": ", &connection.headers);
    split_fields(cut(text, "?"), "&", "=", &connection.parameters);
    check_guard(&connection, cache);
    hx_call *call = hx_call_create(&limits, cache);
    call->options.renderer.columns = 16;
    call->options.renderer.rows = 6;
    call->endpoint = hx_endpoint_for(text);
    if (body != NULL) {
        (void)hx_buffer_append(&call->body, body, strlen(body), NULL);
    }
    if (hx_page_at(text) != NULL) {
        (void)hx_page_write(hx_page_at(text), call, NULL);
    } else if (call->endpoint != NULL &&
               (call->endpoint->subject != HX_OF_BODY || call->body.size > 0)) {
        answer(call, &connection, text);
    }
    hx_call_destroy(call);
}

/* The terms of --walls mean something only beside a map. */
static void read_walls(const char *terms)
{
    static const char map[] = "<map width='2' height='1' tilewidth='2' tileheight='2'>"
                              "<layer name='a'><data encoding='csv'>1,2</data></layer></map>";
    const hx_file file = {"a.tmx", {(const uint8_t *)map, sizeof map - 1}};
    hx_scene *scene = NULL;
    hx_error err = {0};
    (void)is_accepted(
        hx_read_scene_with(&file, &(hx_import_options){.walls = terms}, NULL, &scene, &err), &err);
    hx_scene_destroy(scene);
}

static void plan_outputs(const hx_options *options)
{
    hx_error err = {0};
    hx_timeline timeline;
    (void)is_accepted(hx_display_check(options, &err), &err);
    if (!is_accepted(hx_timeline_plan(options, NULL, &timeline, &err), &err)) {
        return;
    }
    for (size_t id = 0; id < HX_OUTPUT_COUNT && options->operands.count > 0; id++) {
        hx_file_name name;
        if (options->outputs[id] != NULL) {
            (void)is_accepted(hx_target_name(options->outputs[id], options->operands.items[0].text,
                                             &timeline, timeline.last, &name, &err),
                              &err);
        }
    }
}

/* A word a line, the first of which may name a command. Nothing is run. */
static void read_command_line(char *text)
{
    parts words = {0};
    split(text, "\n", &words);
    unsigned groups = hx_commands[0].option_groups;
    for (size_t i = 0; i < HX_COMMAND_COUNT; i++) {
        groups = strcmp(hx_commands[i].name, text) == 0 ? hx_commands[i].option_groups : groups;
    }
    hx_options options = hx_options_defaults();
    hx_error err = {0};
    if (is_accepted(hx_options_parse(&options, groups, words.count, words.items, &err), &err)) {
        plan_outputs(&options);
    }
    if (options.import.walls != NULL) {
        read_walls(options.import.walls);
    }
    hx_options_release(&options);
}

void read_requests(hx_bytes bytes)
{
    static hx_cache *cache;
    if (cache == NULL && (hx_root_enter("scenes", &hx_served_kinds, NULL) != HX_OK ||
                          hx_cache_create(CACHE_BYTES, CACHE_BYTES, 2, &cache, NULL) != HX_OK)) {
        abort();
    }
    char *text = strndup(bytes.size > 0 ? (const char *)bytes.data : "", bytes.size);
    if (text[0] == '/') {
        read_request(text, cache);
    } else {
        hx_error warnings = {0};
        hx_divert_messages(&warnings);
        (void)hx_understand(text);
        read_command_line(text);
        hx_divert_messages(NULL);
    }
    free(text);
}
