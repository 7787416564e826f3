/* The JSON Schema of scenes. Keys, types, ranges and words come from the reader's tables. The
 * outline adds only what those leave to code: how the mappings nest, and rules between keys. */
#include "packaging/describe.h"

#include "formats/snap/things.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

static json_t *reference(const char *name)
{
    return json_pack("{s:s+}", "$ref", "#/definitions/", name);
}

static json_t *number(const char *type, int32_t low, int32_t high)
{
    return json_pack("{s:s, s:i, s:i}", "type", type, "minimum", low, "maximum", high);
}

static json_t *tuple(int count, json_t *item)
{
    return json_pack("{s:s, s:i, s:i, s:o}", "type", "array", "minItems", count, "maxItems", count,
                     "items", item);
}

static json_t *either(json_t *one, json_t *other)
{
    return json_pack("{s:[o, o]}", "anyOf", one, other);
}

static json_t *word(const char *const *words)
{
    json_t *list = json_array();
    for (; *words != NULL; words++) {
        json_array_append_new(list, json_string(*words));
    }
    return json_pack("{s:o}", "enum", list);
}

/* NULL if the table does not say. */
static json_t *value(const hx_field *field)
{
    const int32_t far = HX_MAX_COORDINATE;
    switch (field->type) {
    case HX_VALUE_NODE:
        break;
    case HX_VALUE_TEXT:
        return json_pack("{s:[s, s, s], s:i}", "type", "string", "number", "null", "maxLength",
                         HX_MAX_TEXT_BYTES);
    case HX_VALUE_BOOL:
        return json_pack("{s:s}", "type", "boolean");
    case HX_VALUE_VISIBILITY:
        return json_pack("{s:[s, s]}", "type", "boolean", "null");
    case HX_VALUE_INTEGER:
        return number("integer", field->low, field->high);
    case HX_VALUE_FIXED:
        return number("number", field->low, field->high);
    case HX_VALUE_LENGTH:
        return json_pack("{s:s, s:i, s:i}", "type", "number", "exclusiveMinimum", 0, "maximum",
                         field->high);
    case HX_VALUE_SECONDS:
        return number("number", 0, HX_MAX_SECONDS);
    case HX_VALUE_YAW:
        return number("number", -HX_MAX_YAW_DEGREES, HX_MAX_YAW_DEGREES);
    case HX_VALUE_PITCH:
        return number("number", -HX_MAX_PITCH_DEGREES, HX_MAX_PITCH_DEGREES);
    case HX_VALUE_PAIR:
        return tuple(2, number("number", -HX_MAX_SECTOR_METRES, HX_MAX_SECTOR_METRES));
    case HX_VALUE_POINT:
        return tuple(3, number("number", -far, far));
    case HX_VALUE_VOXEL:
        return tuple(3, number("integer", -far, far));
    case HX_VALUE_REFLECTANCE:
        return either(number("number", 0, 1), tuple(3, number("number", 0, 1)));
    case HX_VALUE_COLOR:
        return json_pack("{s:s, s:s}", "type", "string", "pattern", "^#[0-9a-fA-F]{6}$");
    case HX_VALUE_GLYPH:
        return either(
            json_pack("{s:s, s:i, s:i}", "type", "string", "minLength", 1, "maxLength", 1),
            number("integer", 0, 9));
    case HX_VALUE_WORD:
        return word(field->words);
    case HX_VALUE_WORDS:
        return either(word(field->words), json_pack("{s:[s, s], s:o}", "type", "array", "null",
                                                    "items", word(field->words)));
    case HX_VALUE_MATERIAL:
        return reference("material-name");
    case HX_VALUE_SPECIES:
        return reference("species-name");
    }
    return NULL;
}

/* The member, which starts as `empty` if the outline has none. */
static json_t *member(json_t *object, const char *key, json_t *empty)
{
    if (json_object_get(object, key) == NULL) {
        json_object_set(object, key, empty);
    }
    json_decref(empty);
    return json_object_get(object, key);
}

static bool disagree(const char *name, const char *key, const char *how)
{
    (void)fprintf(stderr, "packaging/scene.schema.json.in: in \"%s\", the key \"%s\" %s\n", name,
                  key, how);
    return false;
}

static bool define_mapping(json_t *definitions, const char *name, const hx_field *fields)
{
    json_t *mapping = member(definitions, name, json_object());
    json_t *outlined = member(mapping, "properties", json_object());
    json_t *properties = json_object();
    bool agrees = true;
    for (const hx_field *field = fields; field->key != NULL; field++) {
        if (field->type == HX_VALUE_NODE && json_object_get(outlined, field->key) == NULL) {
            agrees = disagree(name, field->key, "needs a shape");
        }
        json_t *property = member(outlined, field->key, json_object());
        json_object_update_new(property, value(field));
        json_object_set(properties, field->key, property);
        json_object_del(outlined, field->key);
        if (field->required) {
            json_array_append_new(member(mapping, "required", json_array()),
                                  json_string(field->key));
        }
    }
    if (json_object_size(outlined) > 0) {
        agrees = disagree(name, json_object_iter_key(json_object_iter(outlined)), "is not read");
    }
    json_object_set_new(mapping, "properties", properties);
    json_object_set_new(mapping, "additionalProperties", json_false());
    json_object_set_new(mapping, "type", json_string("object"));
    member(member(mapping, "patternProperties", json_object()), "^x-", json_true());
    return agrees;
}

/* What a new thing needs. A short form is not enough if that is more than its first field. */
static json_t *whole_thing(hx_thing_kind kind)
{
    const hx_field *fields = hx_thing_forms[kind].fields;
    const unsigned needed = hx_thing_required_fields(kind);
    json_t *keys = json_array();
    for (const hx_field *field = fields; field->key != NULL; field++) {
        if ((field->bit & needed) != 0) {
            json_array_append_new(keys, json_string(field->key));
        }
    }
    return json_pack("{s:s*, s:o}", "type", (needed & ~fields->bit) != 0 ? "object" : NULL,
                     "required", keys);
}

/* Adds the key that holds things of a kind to a mapping's outline, unless that has it. */
static void hold_things(json_t *mapping, hx_thing_kind kind, json_t *rule)
{
    json_t *thing = json_pack("{s:[o, o]}", "allOf", reference(hx_thing_kind_names[kind]), rule);
    member(json_object_get(mapping, "properties"), hx_things_key(kind),
           hx_is_single(kind)
               ? thing
               : json_pack("{s:[s, s], s:o}", "type", "array", "null", "items", thing));
}

static bool define_thing(json_t *definitions, hx_thing_kind kind)
{
    const char *name = hx_thing_kind_names[kind];
    const hx_thing_form form = hx_thing_forms[kind];
    const bool agrees = define_mapping(definitions, name, form.fields);
    if (form.has_short_form) {
        json_object_set_new(definitions, name,
                            json_pack("{s:{s:s}, s:O, s:o}", "if", "type", "object", "then",
                                      json_object_get(definitions, name), "else",
                                      value(form.fields)));
    }
    hold_things(json_object_get(definitions, "scene"), kind, whole_thing(kind));
    hold_things(json_object_get(definitions, "tick"), kind,
                json_pack("{s:{s:s, s:[s]}, s:o}", "if", "type", "object", "required", "id", "else",
                          whole_thing(kind)));
    return agrees;
}

/* A scene may declare more, so those built in are only what an editor suggests. */
static bool define_names(json_t *definitions)
{
    hx_error err;
    hx_scene *blank = NULL;
    if (hx_scene_create(NULL, &blank, &err) != HX_OK) {
        return false;
    }
    json_t *material_names = json_array(), *species_names = json_array();
    size_t count = 0;
    const hx_material *materials = hx_scene_materials(blank, &count);
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(material_names, json_string(materials[i].name));
    }
    const hx_species *species = hx_scene_species(blank, &count);
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(species_names, json_string(species[i].name));
    }
    hx_scene_destroy(blank);
    return json_object_update_new(definitions,
                                  json_pack("{s:{s:s, s:o}, s:{s:s, s:o}}", "material-name", "type",
                                            "string", "examples", material_names, "species-name",
                                            "type", "string", "examples", species_names)) == 0;
}

static bool define_all(json_t *definitions)
{
    const struct {
        const char *name;
        const hx_field *fields;
    } mappings[] = {
        {"scene", hx_snapshot_fields},
        {"grid", hx_grid_fields},
        {"voxels", hx_voxels_fields},
        {"box", hx_box_fields},
        {"layer", hx_layer_fields},
        {"chunk", hx_chunk_fields},
        {"import", hx_import_fields},
        {"sector", hx_sector_fields},
        {"line", hx_line_fields},
        {"side", hx_side_fields},
        {"material", hx_material_fields},
        {"image", hx_image_fields},
        {"species", hx_species_fields},
        {"legend-entry", hx_legend_fields},
        {"tick", hx_tick_fields},
        {"view", hx_view_fields},
        {"player-and-body", hx_player_fields},
    };
    bool agrees = define_names(definitions);
    json_object_set_new(definitions, "pair", value(&(hx_field){.type = HX_VALUE_PAIR}));
    for (hx_thing_kind kind = 0; kind < HX_THING_KIND_COUNT; kind++) {
        agrees = define_thing(definitions, kind) && agrees;
    }
    for (size_t i = 0; i < HX_COUNT(mappings); i++) {
        agrees = define_mapping(definitions, mappings[i].name, mappings[i].fields) && agrees;
    }
    return agrees;
}

bool hx_describe_scenes(void)
{
    json_error_t error;
    json_t *schema = json_loadf(stdin, JSON_REJECT_DUPLICATES, &error);
    if (schema == NULL) {
        (void)fprintf(stderr, "packaging/scene.schema.json.in:%d: %s\n", error.line, error.text);
        return false;
    }
    const bool written = define_all(json_object_get(schema, "definitions")) &&
                         json_dumpf(schema, stdout, JSON_INDENT(2)) == 0 && puts("") >= 0;
    json_decref(schema);
    return written;
}
