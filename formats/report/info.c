/* What was read from a scene, as text and as JSON. */
#include "formats/report.h"

#include "formats/report/printer.h"
#include "render/base/box.h"

#include <inttypes.h>
#include <string.h>

/* As many as Q16.16 keeps of what was typed. */
enum { PLACES = 4, TIME_PLACES = 6 };

static hx_decimal metres(hx_fixed length)
{
    return hx_decimal_of(length, HX_ONE, PLACES);
}

static hx_decimal degrees(int64_t angle)
{
    return hx_decimal_of(angle * 360, INT64_C(1) << 32, PLACES);
}

static hx_box tight_box(const hx_census *census)
{
    return hx_box_is_empty(census->solid_box) ? (hx_box){0} : census->solid_box;
}

static void print_position(hx_printer *out, hx_vec3 at)
{
    hx_print(out, "[%s, %s, %s]", metres(at.x).text, metres(at.y).text, metres(at.z).text);
}

/* Each part that is given, after a comma, with `quote` around its words. */
static void print_pose(hx_printer *out, hx_pose pose, const char *quote)
{
    if ((pose.given & HX_POSE_AT) != 0) {
        hx_print(out, ", %sat%s: ", quote, quote);
        print_position(out, pose.at);
    }
    if ((pose.given & HX_POSE_YAW) != 0) {
        hx_print(out, ", %syaw%s: %s", quote, quote, degrees(pose.yaw).text);
    }
    if ((pose.given & HX_POSE_PITCH) != 0) {
        hx_print(out, ", %spitch%s: %s", quote, quote, degrees((int32_t)pose.pitch).text);
    }
    if ((pose.given & HX_POSE_CAMERA) != 0) {
        hx_print(out, ", %scamera%s: %s%s%s", quote, quote, quote, hx_camera_names[pose.camera],
                 quote);
    }
}

static hx_pose pose_of(const hx_thing *thing)
{
    if (thing->kind == HX_THING_PLAYER) {
        return (hx_pose){HX_POSE_AT | HX_POSE_YAW | HX_POSE_PITCH, thing->at, thing->yaw,
                         thing->pitch, HX_CAMERA_FIRST};
    }
    const bool has_place = (hx_thing_required_fields(thing->kind) & HX_FIELD_AT) != 0;
    return (hx_pose){.given = has_place ? HX_POSE_AT : 0, .at = thing->at};
}

static const char *species_of(const hx_scene *scene, const hx_thing *thing)
{
    size_t count = 0;
    return thing->kind == HX_THING_ACTOR ? hx_scene_species(scene, &count)[thing->species].name
                                         : NULL;
}

/* ---- Text ---- */

/* Prints nothing for NULL. */
static void print_between(hx_printer *out, const char *before, const char *text, const char *after)
{
    if (text != NULL) {
        hx_print(out, "%s", before);
        hx_print_text(out, text);
        hx_print(out, "%s", after);
    }
}

/* Call it before printing anything: a paged world may turn out to be damaged. */
static hx_census take_census(hx_printer *out, const char *label, const hx_scene *scene)
{
    const hx_census census = hx_scene_census(scene);
    out->status =
        hx_located(hx_scene_check_reads(scene, out->err), (hx_source){.file = label}, out->err);
    return census;
}

static void print_summary_text(hx_printer *out, const char *label, const hx_scene *scene)
{
    const hx_world_shape *shape = hx_scene_world_shape(scene);
    const hx_census census = take_census(out, label, scene);
    const hx_box box = tight_box(&census);
    const hx_ivec3 size = hx_box_size(box);
    print_between(out, "file:     ", label, "\n");
    print_between(out, "name:     ", hx_scene_settings(scene)->name, "\n");
    hx_print(out, "kind:     %s\nstratum:  %s\n", hx_world_kind_names[shape->kind],
             hx_stratum_names[hx_scene_settings(scene)->stratum]);
    if (shape->kind == HX_WORLD_SECTORS) {
        const hx_sector_plan plan = hx_scene_sectors(scene);
        hx_print(out, "size:     %s x %s x %s m\nsectors:  %zu\nlines:    %zu\n",
                 metres(size.x * shape->unit_m).text, metres(size.y * shape->unit_m).text,
                 metres(size.z * shape->unit_m).text, plan.sector_count, plan.line_count);
    } else {
        hx_print(out, "size:     %d x %d x %d voxels of %s m, from [%d, %d, %d]\n", size.x, size.y,
                 size.z, metres(shape->unit_m).text, box.from.x, box.from.y, box.from.z);
        hx_print(out, "solid:    %" PRId64 " voxels\n", census.solid_voxels);
    }
    hx_print(out, "threats:  %zu\nloot:     %zu\nkeys:     %zu\nexits:    %zu\n", census.threats,
             census.things[HX_THING_LOOT], census.keys, census.things[HX_THING_EXIT]);
    if (census.changes > 0) {
        hx_print(out, "changes:  %zu, the last at %s s\n", census.changes,
                 hx_decimal_of(census.last_change, HX_SECOND, TIME_PLACES).text);
    }
}

static void print_thing_text(hx_printer *out, const char *label, const hx_scene *scene,
                             const hx_thing *thing)
{
    const hx_source source = thing->source;
    hx_print(out, "  %-9s", hx_thing_kind_names[thing->kind]);
    hx_print_text(out, thing->id);
    print_between(out, ", species: ", species_of(scene, thing), "");
    print_between(out, ", name: \"", thing->name, "\"");
    print_pose(out, pose_of(thing), "");
    if (source.file != NULL && strcmp(source.file, label) != 0) {
        print_between(out, ", file: ", source.file, "");
    }
    if (source.line > 0) {
        hx_print(out, ", line: %d", source.line);
    } else {
        print_between(out, ", key: ", source.key_path, "");
    }
    hx_print(out, "\n");
}

hx_status hx_write_info_text(hx_sink sink, const char *label, const hx_scene *scene,
                             const hx_map_names *maps, hx_error *err)
{
    hx_printer out = {sink, err, HX_OK};
    size_t count = 0;
    print_summary_text(&out, label, scene);
    for (size_t i = 0; i < maps->names.count; i++) {
        print_between(&out, i == 0 ? "maps:     " : " ", maps->names.items[i],
                      i + 1 == maps->names.count ? "\n" : "");
    }
    const hx_thing *things = hx_scene_things(scene, &count);
    for (size_t i = 0; i < count; i++) {
        hx_print(&out, "%s", i == 0 ? "things:\n" : "");
        print_thing_text(&out, label, scene, &things[i]);
    }
    const hx_named_view *views = hx_scene_views(scene, &count);
    for (size_t i = 0; i < count; i++) {
        print_between(&out, i == 0 ? "views:\n  " : "  ", views[i].name, "");
        print_pose(&out, views[i].pose, "");
        hx_print(&out, "\n");
    }
    const char *const *notes = hx_scene_notes(scene, &count);
    for (size_t i = 0; i < count; i++) {
        print_between(&out, i == 0 ? "notes:\n  " : "  ", notes[i], "\n");
    }
    return out.status;
}

/* ---- JSON ---- */

static void print_summary_json(hx_printer *out, const char *label, const hx_scene *scene)
{
    const hx_world_shape *shape = hx_scene_world_shape(scene);
    const hx_census census = take_census(out, label, scene);
    const hx_box box = tight_box(&census);
    const hx_ivec3 size = hx_box_size(box);
    hx_print(out, "{\"file\": ");
    hx_print_json_string(out, label);
    hx_print_member(out, "name", hx_scene_settings(scene)->name);
    hx_print(out, ",\n \"kind\": \"%s\", \"stratum\": \"%s\", \"unit\": %s,\n",
             hx_world_kind_names[shape->kind], hx_stratum_names[hx_scene_settings(scene)->stratum],
             metres(shape->unit_m).text);
    hx_print(out,
             " \"size\": [%d, %d, %d], \"min\": [%d, %d, %d], \"solid_voxels\": %" PRId64 ",\n",
             size.x, size.y, size.z, box.from.x, box.from.y, box.from.z, census.solid_voxels);
    const hx_sector_plan plan = hx_scene_sectors(scene);
    hx_print(out, " \"sectors\": %zu, \"lines\": %zu,\n", plan.sector_count, plan.line_count);
    hx_print(out, " \"threats\": %zu, \"loot\": %zu, \"keys\": %zu, \"exits\": %zu,\n",
             census.threats, census.things[HX_THING_LOOT], census.keys,
             census.things[HX_THING_EXIT]);
    hx_print(out, " \"changes\": %zu, \"last_change\": %s,\n", census.changes,
             hx_decimal_of(census.last_change, HX_SECOND, TIME_PLACES).text);
}

static void print_thing_json(hx_printer *out, const hx_scene *scene, const hx_thing *thing)
{
    hx_print(out, "{\"kind\": \"%s\"", hx_thing_kind_names[thing->kind]);
    hx_print_member_if_any(out, "id", thing->id);
    hx_print_member_if_any(out, "species", species_of(scene, thing));
    hx_print_member_if_any(out, "name", thing->name);
    print_pose(out, pose_of(thing), "\"");
    hx_print_member_if_any(out, "file", thing->source.file);
    hx_print_member_if_any(out, "key", thing->source.line > 0 ? NULL : thing->source.key_path);
    hx_print(out, ", \"line\": %d}", thing->source.line);
}

static void start_item(hx_printer *out, size_t index)
{
    hx_print(out, "%s\n  ", index > 0 ? "," : "");
}

hx_status hx_write_info_json(hx_sink sink, const char *label, const hx_scene *scene,
                             const hx_map_names *maps, hx_error *err)
{
    hx_printer out = {sink, err, HX_OK};
    size_t count = 0;
    print_summary_json(&out, label, scene);
    hx_print(&out, " \"maps\": [");
    for (size_t i = 0; i < maps->names.count; i++) {
        hx_print(&out, "%s", i > 0 ? ", " : "");
        hx_print_json_string(&out, maps->names.items[i]);
    }
    hx_print(&out, "],\n");
    hx_print(&out, " \"things\": [");
    const hx_thing *things = hx_scene_things(scene, &count);
    for (size_t i = 0; i < count; i++) {
        start_item(&out, i);
        print_thing_json(&out, scene, &things[i]);
    }
    hx_print(&out, "],\n \"views\": [");
    const hx_named_view *views = hx_scene_views(scene, &count);
    for (size_t i = 0; i < count; i++) {
        start_item(&out, i);
        hx_print(&out, "{\"name\": ");
        hx_print_json_string(&out, views[i].name);
        print_pose(&out, views[i].pose, "\"");
        hx_print(&out, "}");
    }
    hx_print(&out, "],\n \"notes\": [");
    const char *const *notes = hx_scene_notes(scene, &count);
    for (size_t i = 0; i < count; i++) {
        start_item(&out, i);
        hx_print_json_string(&out, notes[i]);
    }
    hx_print(&out, "]}\n");
    return out.status;
}
