#include "formats/snap/poses.h"

#include "formats/read.h"
#include "formats/write.h"

static const hx_field key_fields[] = {
    HX_FIELD(hx_path_key, time, "time", HX_VALUE_SECONDS, .required = true),
    HX_FIELD(hx_path_key, pose.at, "at", HX_VALUE_POINT, HX_POSE_AT),
    HX_FIELD(hx_path_key, pose.yaw, "yaw", HX_VALUE_YAW, HX_POSE_YAW),
    HX_FIELD(hx_path_key, pose.pitch, "pitch", HX_VALUE_PITCH, HX_POSE_PITCH),
    HX_FIELD(hx_path_key, pose.camera, "camera", HX_VALUE_WORD, HX_POSE_CAMERA,
             .words = hx_camera_names),
    {0},
};
const hx_field *const hx_view_fields = key_fields + 1;

typedef struct path_record {
    const hx_node *version, *keys;
} path_record;

static const hx_field path_fields[] = {
    HX_FIELD(path_record, version, "hexrender-path", HX_VALUE_NODE),
    HX_FIELD(path_record, keys, "keys", HX_VALUE_NODE, .required = true),
    {0},
};

static hx_status add_view(hx_reader *reader, const hx_node *entry, void *context)
{
    (void)context;
    hx_path_key view = {0};
    HX_TRY(hx_read_fields(reader, entry, hx_view_fields, &view, &view.pose.given));
    return hx_blame(reader, entry,
                    hx_scene_add_view(reader->scene, entry->key, view.pose, reader->err));
}

hx_status hx_read_views(hx_reader *reader, const hx_node *node)
{
    return hx_read_each(reader, node, HX_NODE_MAP, add_view, NULL);
}

void hx_write_views(hx_writer *writer)
{
    size_t count = 0;
    const hx_named_view *views = hx_scene_views(writer->scene, &count);
    hx_section section = {"views", HX_BLOCK_MAP, false};
    for (size_t i = 0; i < count; i++) {
        const hx_path_key view = {.pose = views[i].pose};
        hx_section_enter(writer, &section);
        hx_emit_open(&writer->out, views[i].name, HX_FLOW_MAP);
        hx_write_fields(writer, hx_view_fields, &view, &view, view.pose.given);
        hx_emit_close(&writer->out);
    }
    hx_section_leave(writer, &section);
}

static hx_status add_key(hx_reader *reader, const hx_node *node, void *path)
{
    hx_path_key key = {0};
    HX_TRY(hx_read_fields(reader, node, key_fields, &key, &key.pose.given));
    return hx_path_add_key(path, key.time, key.pose, hx_tree_source(reader->tree, node),
                           reader->err);
}

static hx_status read_keys(const hx_file *file, hx_reader *reader, hx_path *path)
{
    path_record record = {0};
    HX_TRY(hx_tree_read(file, reader->tree, reader->err));
    HX_TRY(hx_check_version(reader, "hexrender-path"));
    HX_TRY(hx_read_fields(reader, reader->tree->root, path_fields, &record, NULL));
    if (record.keys->count == 0) {
        return hx_reject(reader, record.keys,
                         "a path needs a list of at least one key, such as {time: 0, yaw: 90}");
    }
    return hx_read_each(reader, record.keys, HX_NODE_LIST, add_key, path);
}

hx_status hx_read_path(const hx_file *file, hx_path **path, hx_error *err)
{
    HX_TRY(hx_path_create(NULL, path, err));
    hx_tree tree;
    hx_reader reader = {.tree = &tree, .err = err};
    const hx_status status = read_keys(file, &reader, *path);
    hx_tree_release(&tree);
    if (status != HX_OK) {
        hx_path_destroy(*path);
        *path = NULL;
    }
    return status;
}

hx_status hx_write_path(const hx_path_key *keys, size_t count, hx_sink sink, hx_error *err)
{
    hx_writer writer = {.out = {.limit = HX_TREE_MAX_BYTES, .err = err}};
    hx_emit_open(&writer.out, NULL, HX_BLOCK_MAP);
    hx_emit_literal(&writer.out, "hexrender-path", "1");
    hx_emit_open(&writer.out, "keys", HX_BLOCK_LIST);
    hx_pose carried = {0};
    for (const hx_path_key *key = keys; key < keys + count; key++) {
        const hx_path_key whole = {key->time, hx_pose_overlay(carried, key->pose)};
        hx_emit_open(&writer.out, NULL, HX_FLOW_MAP);
        hx_write_fields(&writer, key_fields, &whole, &(hx_path_key){.pose = carried},
                        key->pose.given & ~carried.given);
        hx_emit_close(&writer.out);
        carried = whole.pose;
    }
    hx_emit_close(&writer.out);
    hx_emit_close(&writer.out);
    return hx_emitter_finish(&writer.out, sink);
}
