#include "formats/snap/snapshot.h"

#include "formats/snap/boxes.h"
#include "formats/snap/catalog.h"
#include "formats/snap/poses.h"
#include "formats/snap/things.h"
#include "formats/snap/tick.h"
#include "formats/snap/worlds.h"
#include "formats/snap/write_world.h"
#include "formats/write.h"

enum { GRID, VOXELS, IMPORT, SECTORS, WORLD_KEY_COUNT };

typedef struct snapshot_record {
    hx_settings settings;
    const hx_node *version, *worlds[WORLD_KEY_COUNT], *lines, *legend, *materials, *species;
    const hx_node *things[HX_THING_KIND_COUNT], *ticks, *views;
} snapshot_record;

#define SETTING(member, ...) HX_FIELD(snapshot_record, settings.member, #member, __VA_ARGS__)
#define SECTION(member, key) HX_FIELD(snapshot_record, member, key, HX_VALUE_NODE)
const hx_field hx_snapshot_fields[] = {
    SECTION(version, "hexrender"),
    SETTING(name, HX_VALUE_TEXT),
    SETTING(stratum, HX_VALUE_WORD, .words = hx_stratum_names),
    SETTING(ambient, HX_VALUE_INTEGER, .high = HX_MAX_LIGHT_LEVEL),
    SETTING(lantern, HX_VALUE_INTEGER, .high = HX_MAX_LIGHT_LEVEL),
    SECTION(worlds[GRID], "grid"),
    SECTION(worlds[VOXELS], "voxels"),
    SECTION(worlds[IMPORT], "import"),
    SECTION(worlds[SECTORS], "sectors"),
    SECTION(lines, "lines"),
    SECTION(legend, "legend"),
    SECTION(materials, "materials"),
    SECTION(species, "species"),
    HX_THINGS_FIELDS(snapshot_record),
    SECTION(ticks, "ticks"),
    SECTION(views, "views"),
    {0},
};

typedef struct import_record {
    const char *file;
    hx_import_options options;
} import_record;

const hx_field hx_import_fields[] = {
    HX_FIELD(import_record, file, "file", HX_VALUE_TEXT, .required = true),
    HX_FIELD(import_record, options.unit_m, "unit", HX_VALUE_LENGTH, .high = HX_MAX_UNIT_M),
    HX_FIELD(import_record, options.map, "map", HX_VALUE_TEXT),
    HX_FIELD(import_record, options.iwad, "iwad", HX_VALUE_TEXT),
    HX_FIELD(import_record, options.skill, "skill", HX_VALUE_INTEGER, .low = 1,
             .high = HX_MAX_SKILL),
    HX_FIELD(import_record, options.walls, "walls", HX_VALUE_TEXT),
    HX_FIELD(import_record, options.roof, "roof", HX_VALUE_WORD, .words = hx_roof_names),
    {0},
};

static hx_status read_import(hx_reader *reader, const hx_node *node, const hx_import *request)
{
    const hx_resolver *resolver = request->resolver;
    import_record import = {.options.iwad_from = reader->tree->path};
    HX_TRY(node->kind == HX_NODE_SCALAR
               ? hx_read_value(reader, node, hx_import_fields, &import)
               : hx_read_fields(reader, node, hx_import_fields, &import, NULL));
    if (import.file == NULL || import.file[0] == '\0') {
        return hx_reject(reader, node, "\"import\" needs the name of a file");
    }
    if (resolver == NULL) {
        return hx_reject(reader, node, "no other file may be opened here");
    }
    hx_file file;
    HX_TRY(hx_blame(
        reader, node,
        resolver->open(resolver->context, reader->tree->path, import.file, &file, reader->err)));
    const hx_importer *importer = hx_importer_for(&file);
    if (importer == NULL) {
        return hx_fail_at(reader->err, HX_ERROR_UNSUPPORTED, hx_tree_source(reader->tree, node),
                          "\"%s\" is not in a format that can be imported", import.file);
    }
    const hx_import inner = {&file, hx_import_options_overlay(import.options, &request->options),
                             resolver, 0};
    return hx_blame(reader, node, hx_import_run(importer, inner, reader->scene, reader->err));
}

static hx_status check_one_world(hx_reader *reader, const snapshot_record *snapshot)
{
    const hx_node *found = NULL;
    for (int key = 0; key < WORLD_KEY_COUNT; key++) {
        const hx_node *world = snapshot->worlds[key];
        if (world != NULL && found != NULL) {
            return hx_fail_at(reader->err, HX_ERROR_INVALID,
                              hx_tree_key_source(reader->tree, world),
                              "a scene has one world, but this has \"%s\" and \"%s\"; keep one",
                              found->key, world->key);
        }
        found = world != NULL ? world : found;
    }
    if (found == NULL) {
        return hx_reject(
            reader, reader->tree->root,
            "the scene has no world; add \"grid\", \"voxels\", \"sectors\" or \"import\"");
    }
    if (snapshot->lines != NULL && found != snapshot->worlds[SECTORS]) {
        return hx_fail_at(reader->err, HX_ERROR_INVALID,
                          hx_tree_key_source(reader->tree, snapshot->lines),
                          "\"lines\" bound \"sectors\", and this scene has none");
    }
    return HX_OK;
}

/* An import comes before `materials`, which may restyle what it brought; the rest come after. */
static hx_status read_world(hx_reader *reader, const snapshot_record *snapshot,
                            const hx_import *request, hx_maps *maps)
{
    const hx_node *const *worlds = snapshot->worlds;
    HX_TRY(check_one_world(reader, snapshot));
    if (worlds[IMPORT] != NULL) {
        HX_TRY(read_import(reader, worlds[IMPORT], request));
        maps->has_start = hx_scene_take_player(reader->scene, &maps->start);
    } else {
        HX_TRY(hx_refuse_map_choice(request->file, &request->options, reader->err));
    }
    size_t builtin_species = 0;
    (void)hx_scene_species(reader->scene, &builtin_species);
    HX_TRY(hx_read_materials(reader, snapshot->materials));
    HX_TRY(hx_read_species(reader, snapshot->species));
    HX_TRY(hx_read_legend(reader, snapshot->legend, builtin_species, &maps->legend));
    if (worlds[GRID] != NULL) {
        return hx_read_grid(reader, worlds[GRID], maps);
    }
    if (worlds[SECTORS] != NULL) {
        return hx_read_sector_world(reader, worlds[SECTORS], snapshot->lines);
    }
    return worlds[VOXELS] != NULL ? hx_read_voxels(reader, worlds[VOXELS], maps) : HX_OK;
}

/* The file's settings are read again here, to lie over any that came with the world. */
static hx_status read_settings_and_player(hx_reader *reader, const hx_maps *maps)
{
    const hx_node *root = reader->tree->root;
    snapshot_record snapshot = {.settings = *hx_scene_settings(reader->scene)};
    HX_TRY(hx_read_fields(reader, root, hx_snapshot_fields, &snapshot, NULL));
    const hx_node *player = snapshot.things[HX_THING_PLAYER];
    HX_TRY(
        hx_read_player(reader, player, maps->has_start ? &maps->start : NULL, &snapshot.settings));
    return hx_blame(reader, player != NULL ? player : root,
                    hx_scene_set_settings(reader->scene, &snapshot.settings, reader->err));
}

static hx_status add_change(void *scene, const hx_change *change, hx_error *err)
{
    return hx_scene_add_change(scene, change, err);
}

static hx_status add_tick(hx_reader *reader, const hx_node *node, void *scene)
{
    return hx_read_tick(reader, node, (hx_change_sink){add_change, scene});
}

static hx_status read_root(hx_reader *reader, const hx_import *request)
{
    snapshot_record snapshot = {0};
    HX_TRY(hx_check_version(reader, "hexrender"));
    HX_TRY(hx_read_fields(reader, reader->tree->root, hx_snapshot_fields, &snapshot, NULL));
    hx_maps maps = {0};
    const hx_status status = read_world(reader, &snapshot, request, &maps);
    hx_legend_release(&maps.legend);
    HX_TRY(status);
    HX_TRY(read_settings_and_player(reader, &maps));
    for (hx_thing_kind kind = HX_THING_ACTOR; kind < HX_THING_KIND_COUNT; kind++) {
        HX_TRY(hx_read_things(reader, snapshot.things[kind], kind));
    }
    HX_TRY(hx_read_each(reader, snapshot.ticks, HX_NODE_LIST, add_tick, reader->scene));
    return hx_read_views(reader, snapshot.views);
}

hx_status hx_read_snapshot(const hx_import *request, hx_scene *scene, hx_error *err)
{
    const hx_file *file = request->file;
    hx_tree tree;
    hx_reader reader = {&tree, scene, err, .fill_budget = hx_fill_budget(file->bytes.size),
                        .pardon = request->options.pardon};
    hx_status status = hx_tree_read_with(file, request->options.allocator, &tree, err);
    if (status == HX_OK) {
        status = read_root(&reader, request);
    }
    hx_tree_release(&tree);
    return status;
}

static void write_notes(hx_writer *writer)
{
    size_t count = 0;
    const char *const *notes = hx_scene_notes(writer->scene, &count);
    hx_section section = {"x-notes", HX_BLOCK_LIST, false};
    for (size_t i = 0; i < count; i++) {
        hx_section_enter(writer, &section);
        hx_emit_text(&writer->out, NULL, notes[i]);
    }
    hx_section_leave(writer, &section);
}

void hx_write_snapshot(hx_writer *writer, bool with_voxels)
{
    const snapshot_record snapshot = {.settings = *hx_scene_settings(writer->scene)};
    hx_emit_open(&writer->out, NULL, HX_BLOCK_MAP);
    hx_emit_literal(&writer->out, "hexrender", "1");
    hx_write_fields(writer, hx_snapshot_fields, &snapshot,
                    &(snapshot_record){.settings = hx_settings_defaults()}, 0);
    write_notes(writer);
    hx_write_catalog(writer);
    hx_write_things(writer);
    hx_write_views(writer);
    hx_write_ticks(writer);
    if (hx_scene_world_shape(writer->scene)->kind == HX_WORLD_SECTORS) {
        hx_write_sector_world(writer);
    } else if (with_voxels) {
        hx_write_world(writer);
    } else {
        hx_open_voxels(writer);
        hx_emit_close(&writer->out);
    }
    hx_emit_close(&writer->out);
}

static hx_status write_text(const hx_scene *scene, bool json, hx_sink sink, hx_error *err)
{
    hx_writer writer = {{.json = json, .limit = HX_TREE_MAX_BYTES, .err = err}, scene};
    hx_write_snapshot(&writer, true);
    return hx_emitter_finish(&writer.out, sink);
}

hx_status hx_write_snap(const hx_scene *scene, hx_sink sink, hx_error *err)
{
    return write_text(scene, false, sink, err);
}

hx_status hx_write_snap_json(const hx_scene *scene, hx_sink sink, hx_error *err)
{
    return write_text(scene, true, sink, err);
}
