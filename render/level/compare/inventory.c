/* Writing down what went into a picture, so that a later one can be told what changed. */
#include "render/compare.h"

#include "render/base/error.h"
#include "render/base/fixed.h"
#include "render/base/memory.h"

#include <stdarg.h>
#include <stdio.h>

static void add_shown(hx_shown *shown, hx_owner owner)
{
    size_t i = 0;
    while (i < shown->count && shown->owners[i] != owner) {
        i++;
    }
    if (i == shown->count && i < HX_MOST_SHOWN) {
        shown->owners[shown->count++] = owner;
    }
}

void hx_shown_add(hx_shown *shown, const hx_frame *frame)
{
    /* Pixels have no owners. */
    for (size_t i = 0; frame->bitmap.pixels != NULL && i < frame->mark_count; i++) {
        add_shown(shown, HX_OWNER(HX_OWNER_THING, frame->marks[i].thing));
    }
    hx_owner last = HX_OWNER(HX_OWNER_BACKDROP, 0);
    for (int32_t cell = 0; cell < frame->columns * frame->rows; cell++) {
        const hx_owner owner = frame->owners[cell];
        if (owner == last || HX_OWNER_KIND(owner) == HX_OWNER_BACKDROP) {
            continue;
        }
        last = owner;
        add_shown(shown, owner);
    }
}

static hx_entry *add_entry(hx_inventory *inventory, const char *kind, const char *id)
{
    hx_entry *entry = &inventory->entries[inventory->count++];
    *entry = (hx_entry){.kind = kind, .id = id};
    return entry;
}

HX_PRINTF(3) static void add_trait(hx_entry *entry, const char *name, const char *format, ...)
{
    hx_trait *trait = &entry->traits[entry->trait_count++];
    (void)snprintf(trait->name, sizeof trait->name, "%s", name);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(trait->value, sizeof trait->value, format, arguments);
    va_end(arguments);
}

/* Rounded to thousandths in integers, so that every C library prints the same digits. */
static double readable(int64_t numerator, int64_t denominator)
{
    return (double)hx_floor_divide(numerator * 1000 + denominator / 2, denominator) / 1000;
}

static void add_place(hx_entry *entry, hx_vec3 at)
{
    add_trait(entry, "at", "[%.9g, %.9g, %.9g]", readable(at.x, HX_ONE), readable(at.y, HX_ONE),
              readable(at.z, HX_ONE));
}

static void add_level(hx_entry *entry, const char *name, int32_t level)
{
    add_trait(entry, name, level == HX_LEVEL_AUTO ? "the default" : "%d", level);
}

static void add_flag(hx_entry *entry, const char *name, bool is_set)
{
    add_trait(entry, name, "%s", is_set ? "true" : "false");
}

static double degrees(int64_t angle)
{
    return readable(angle * 360, (int64_t)1 << 32);
}

static void list_settings(hx_inventory *inventory, const hx_scene *scene, const hx_shot *shot,
                          const hx_style *style)
{
    const hx_settings *settings = hx_scene_settings(scene);
    hx_entry *entry = add_entry(inventory, "scene", "");
    add_trait(entry, "stratum", "%s", hx_stratum_names[settings->stratum]);
    add_level(entry, "ambient", settings->ambient);
    add_level(entry, "lantern", settings->lantern);

    entry = add_entry(inventory, "style", "");
    add_trait(entry, "palette", "%s", hx_palette_names[style->palette]);
    add_trait(entry, "vision", "%s", hx_vision_names[style->vision]);
    add_trait(entry, "glyphs", "%s", hx_glyph_set_names[style->glyphs]);
    add_trait(entry, "quality", "%s", hx_quality_names[shot->quality]);
    add_flag(entry, "no-flicker", style->no_flicker);
    add_flag(entry, "reduced-motion", style->reduced_motion);
    add_flag(entry, "bob", shot->bob);
}

static void list_cameras(hx_inventory *inventory, const hx_shot *shots, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const hx_shot *shot = &shots[i];
        const char *kind = i == 0          ? "camera"
                           : i + 1 < count ? "camera halfway"
                                           : "camera at the end";
        hx_entry *entry = add_entry(inventory, kind, "");
        add_trait(entry, "view", "%s", hx_camera_names[shot->pose.camera]);
        add_place(entry, shot->pose.at);
        add_trait(entry, "yaw", "%.9g", degrees(shot->pose.yaw));
        add_trait(entry, "pitch", "%.9g", degrees((int32_t)shot->pose.pitch));
        add_trait(entry, "time", "%.9g", readable(shot->time.numerator, shot->time.denominator));
        if (i == 0) {
            add_trait(entry, "fov", shot->fov == 0 ? "the default" : "%.9g", degrees(shot->fov));
            add_trait(entry, "slice", shot->sliced ? "%.9g" : "the default",
                      readable(shot->slice_m, HX_ONE));
        }
    }
}

static void list_material(hx_inventory *inventory, const hx_scene *scene, uint32_t index)
{
    size_t count = 0;
    const hx_material *material = &hx_scene_materials(scene, &count)[index];
    hx_entry *entry = add_entry(inventory, "material", material->name);
    entry->owner = HX_OWNER(HX_OWNER_MATERIAL, index);
    add_trait(entry, "color", "#%06x", hx_rgb_from_linear(material->reflectance));
    add_trait(entry, "class", "%s", hx_material_class_names[material->material_class]);
    add_trait(entry, "texture", "%s", hx_texture_names[material->texture]);
    add_level(entry, "glow", material->glow);
}

static void list_thing(hx_inventory *inventory, const hx_scene *scene, const hx_thing *thing)
{
    size_t count = 0;
    hx_entry *entry = add_entry(inventory, hx_thing_kind_names[thing->kind], thing->id);
    entry->owner = HX_OWNER(HX_OWNER_THING, thing - hx_scene_things(scene, &count));
    add_place(entry, thing->at);
    if (thing->kind == HX_THING_ACTOR) {
        const hx_species *species = &hx_scene_species(scene, &count)[thing->species];
        add_trait(entry, "color", "#%06x", species->color);
        add_trait(entry, "posture", "%s", hx_posture_names[thing->posture]);
    } else if (thing->kind == HX_THING_DOOR) {
        add_flag(entry, "open", thing->open);
    } else {
        add_trait(entry, "color", "#%06x", thing->color);
    }
    if (thing->kind == HX_THING_LIGHT) {
        add_level(entry, "level", thing->level);
    }
}

static int64_t remoteness(hx_vec3 one, hx_vec3 other)
{
    return (int64_t)hx_abs(one.x - other.x) + hx_abs(one.y - other.y) + hx_abs(one.z - other.z);
}

/* A light changes cells that it does not own, so it is listed for being near. */
static void list_lights(hx_inventory *inventory, const hx_scene *scene, hx_vec3 eye)
{
    const hx_thing *nearest[HX_MOST_LISTED_LIGHTS + 1];
    size_t kept = 0, count = 0;
    const hx_thing *things = hx_scene_things(scene, &count);
    for (size_t i = 0; i < count; i++) {
        if (things[i].kind != HX_THING_LIGHT) {
            continue;
        }
        size_t place = kept;
        for (; place > 0 && remoteness(nearest[place - 1]->at, eye) > remoteness(things[i].at, eye);
             place--) {
            nearest[place] = nearest[place - 1];
        }
        nearest[place] = &things[i];
        kept += kept < HX_MOST_LISTED_LIGHTS;
    }
    for (size_t i = 0; i < kept; i++) {
        list_thing(inventory, scene, nearest[i]);
    }
}

void hx_inventory_take(hx_inventory *inventory, const hx_scene *scene, const hx_shot *shots,
                       size_t shot_count, const hx_style *style, const hx_shown *shown)
{
    size_t count = 0;
    const hx_thing *things = hx_scene_things(scene, &count);
    inventory->count = 0;
    inventory->solid_voxels = hx_scene_census(scene).solid_voxels;
    list_settings(inventory, scene, shots, style);
    list_cameras(inventory, shots, shot_count);
    for (size_t i = 0; i < shown->count; i++) {
        const uint32_t index = HX_OWNER_INDEX(shown->owners[i]);
        if (HX_OWNER_KIND(shown->owners[i]) == HX_OWNER_MATERIAL) {
            list_material(inventory, scene, index);
        } else if (things[index].kind != HX_THING_LIGHT) {
            list_thing(inventory, scene, &things[index]);
        }
    }
    inventory->lists_all_shown = shown->count < HX_MOST_SHOWN;
    const size_t before_lights = inventory->count;
    list_lights(inventory, scene, shots->pose.at);
    inventory->lists_all_lights = inventory->count - before_lights < HX_MOST_LISTED_LIGHTS;
}

static uint8_t place_of(const hx_inventory *inventory, hx_owner owner)
{
    if (HX_OWNER_KIND(owner) == HX_OWNER_BACKDROP) {
        return HX_ENTRY_BACKDROP;
    }
    for (size_t i = 0; i < inventory->count; i++) {
        if (inventory->entries[i].owner == owner) {
            return (uint8_t)i;
        }
    }
    return HX_ENTRY_UNLISTED;
}

hx_status hx_still_index(hx_still *still, const hx_inventory *inventory, hx_error *err)
{
    const hx_owner *owners = still->frame->owners;
    const size_t cells = (size_t)still->frame->columns * (size_t)still->frame->rows;
    still->entries = hx_allocate(NULL, cells, 1);
    if (still->entries == NULL) {
        return hx_fail_memory(err);
    }
    for (size_t cell = 0; cell < cells; cell++) {
        still->entries[cell] = cell > 0 && owners[cell] == owners[cell - 1]
                                   ? still->entries[cell - 1]
                                   : place_of(inventory, owners[cell]);
    }
    return HX_OK;
}
