/* Telling a tick from a snapshot, and reading it. */
#include "formats/stream.h"

#include "formats/snap/binary/read.h"
#include "formats/snap/boxes.h"
#include "formats/stream/packed.h"

static hx_status read_either(hx_reader *reader, const hx_file *message, hx_change_sink sink,
                             bool *is_snapshot)
{
    const bool is_text = message->bytes.data[0] == '{';
    if (is_text) {
        HX_TRY(hx_tree_read_line(message, reader->tree, reader->err));
    }
    *is_snapshot = is_text ? hx_node_find(reader->tree->root, "hexrender") != NULL
                           : hx_starts_as_snapb(message->bytes);
    if (*is_snapshot) {
        return HX_OK;
    }
    if (reader->scene == NULL) {
        return hx_fail_at(reader->err, HX_ERROR_INVALID, (hx_source){.file = message->path},
                          "this tick comes before any snapshot; start with one, which has "
                          "\"hexrender\": 1, or name a scene on the command line");
    }
    if (is_text && hx_node_find(reader->tree->root, "time") == NULL) {
        return hx_fail_at(reader->err, HX_ERROR_INVALID, (hx_source){.file = message->path},
                          "a tick needs the key \"time\", and a snapshot \"hexrender\": 1");
    }
    return is_text ? hx_read_tick(reader, reader->tree->root, sink)
                   : hx_read_packed_tick(reader, message->bytes, sink);
}

hx_status hx_read_message(const hx_file *message, const hx_tick_terms *terms, bool *is_snapshot,
                          hx_error *err)
{
    hx_tree tree = {.path = message->path};
    hx_reader reader = {&tree, terms->scene != NULL ? hx_scene_retain(terms->scene) : NULL, err,
                        .fill_budget = hx_fill_budget(message->bytes.size),
                        .pardon = terms->pardon};
    const hx_status status = read_either(&reader, message, terms->sink, is_snapshot);
    hx_scene_destroy(reader.scene);
    hx_tree_release(&tree);
    return status;
}
