#include "formats/snap/catalog.h"

#include <string.h>

#include "formats/snap/image.h"
#include "formats/snap/rows.h"

enum { MAX_SPECIES_HEIGHT_M = 100, MAX_ART_SIDE = 64 };
enum { GIVES_COLOR = 1, GIVES_REFLECTANCE = 2 };

typedef struct material_record {
    hx_material material;
    hx_rgb color;
    const hx_node *image;
} material_record;

/* In the order of the HX_BLOCKS_ bits. */
static const char *const blocks_words[] = {"sight", "light", "sound", "bodies", NULL};

#define MATERIAL(...) HX_FIELD(material_record, __VA_ARGS__)
const hx_field hx_material_fields[] = {
    MATERIAL(color, "color", HX_VALUE_COLOR, GIVES_COLOR),
    MATERIAL(material.reflectance, "reflectance", HX_VALUE_REFLECTANCE, GIVES_REFLECTANCE),
    MATERIAL(material.material_class, "class", HX_VALUE_WORD, .words = hx_material_class_names),
    MATERIAL(material.glow, "glow", HX_VALUE_INTEGER, .high = HX_MAX_LIGHT_LEVEL),
    MATERIAL(material.texture, "texture", HX_VALUE_WORD, .words = hx_texture_names),
    MATERIAL(material.flow, "flow", HX_VALUE_POINT),
    MATERIAL(material.opacity, "opacity", HX_VALUE_FIXED, .high = 1),
    MATERIAL(material.blocks, "blocks", HX_VALUE_WORDS, .words = blocks_words),
    MATERIAL(image, "image", HX_VALUE_NODE),
    {0},
};

typedef struct species_record {
    hx_species species;
    const hx_node *art;
} species_record;

static const char *const species_roles[] = {
    [HX_ROLE_NEUTRAL] = "neutral", [HX_ROLE_THREAT] = "threat", NULL};

#define SPECIES(...) HX_FIELD(species_record, __VA_ARGS__)
const hx_field hx_species_fields[] = {
    SPECIES(species.glyph, "glyph", HX_VALUE_GLYPH),
    SPECIES(species.color, "color", HX_VALUE_COLOR),
    SPECIES(species.role, "role", HX_VALUE_WORD, .words = species_roles),
    SPECIES(species.lethal, "lethal", HX_VALUE_BOOL),
    SPECIES(species.mimics, "mimics", HX_VALUE_TEXT),
    SPECIES(species.tell, "tell", HX_VALUE_TEXT),
    SPECIES(art, "art", HX_VALUE_NODE),
    SPECIES(species.height_m, "height", HX_VALUE_LENGTH, .high = MAX_SPECIES_HEIGHT_M),
    {0},
};

/* The scene repeats a species' name in the id of each of its actors. */
static hx_status check_name(hx_reader *reader, const hx_node *entry)
{
    if (entry->key[0] == '\0' || strlen(entry->key) > HX_MAX_TEXT_BYTES) {
        return hx_reject(reader, entry, "a name has from 1 to %d bytes", HX_MAX_TEXT_BYTES);
    }
    return HX_OK;
}

/* Another class brings its own texture, opacity and blocking. */
static hx_material in_class(hx_material base, hx_material_class material_class)
{
    hx_material changed = hx_material_defaults(material_class);
    changed.reflectance = base.reflectance;
    changed.glow = base.glow;
    changed.image = base.image;
    changed.image_width_m = base.image_width_m;
    changed.image_height_m = base.image_height_m;
    return changed;
}

static hx_status read_material(hx_reader *reader, const hx_node *entry, void *context)
{
    (void)context;
    HX_TRY(check_name(reader, entry));
    size_t count = 0;
    const int32_t known = hx_scene_find_material(reader->scene, entry->key);
    const hx_material base = known >= 0 ? hx_scene_materials(reader->scene, &count)[known]
                                        : hx_material_defaults(HX_CLASS_STONE);
    material_record record = {.material = base};
    unsigned given = 0;
    HX_TRY(hx_read_fields(reader, entry, hx_material_fields, &record, &given));
    if (record.material.material_class != base.material_class) {
        record.material = in_class(base, record.material.material_class);
        HX_TRY(hx_read_fields(reader, entry, hx_material_fields, &record, NULL));
    }
    if (given == (GIVES_COLOR | GIVES_REFLECTANCE)) {
        return hx_reject(reader, entry, "give \"color\" or \"reflectance\", not both");
    }
    if (given == GIVES_COLOR) {
        record.material.reflectance = hx_linear_from_rgb(record.color);
    }
    if (given != 0 || record.image != NULL) {
        record.material.image = 0;
    }
    if (record.image != NULL && !hx_is_written_null(record.image)) {
        const hx_linear written = record.material.reflectance;
        HX_TRY(hx_read_image(reader, record.image, &record.material));
        record.material.reflectance = given != 0 ? written : record.material.reflectance;
    }
    record.material.name = entry->key;
    return hx_blame(reader, entry,
                    hx_scene_set_material(reader->scene, &record.material, NULL, reader->err));
}

hx_status hx_read_materials(hx_reader *reader, const hx_node *node)
{
    return hx_read_each(reader, node, HX_NODE_MAP, read_material, NULL);
}

static hx_status read_art(hx_reader *reader, const hx_node *node, const char **art)
{
    hx_rows rows;
    HX_TRY(hx_read_rows(reader, node, &rows));
    if (rows.count > MAX_ART_SIDE || rows.width > MAX_ART_SIDE) {
        return hx_fail_at(reader->err, HX_ERROR_LIMIT, hx_tree_source(reader->tree, node),
                          "art has at most %d rows of %d characters", MAX_ART_SIDE, MAX_ART_SIDE);
    }
    char *text =
        hx_arena_allocate(&reader->tree->arena, (size_t)rows.count, 4 * (size_t)rows.width + 1);
    if (text == NULL) {
        return hx_fail_memory(reader->err);
    }
    *art = text;
    for (int32_t i = 0; i < rows.count; i++) {
        memcpy(text, rows.items[i].text, rows.items[i].size);
        text += rows.items[i].size;
        *text++ = i + 1 < rows.count ? '\n' : '\0';
    }
    return HX_OK;
}

static hx_status read_one_species(hx_reader *reader, const hx_node *entry, void *context)
{
    (void)context;
    HX_TRY(check_name(reader, entry));
    size_t count = 0;
    const int32_t known = hx_scene_find_species(reader->scene, entry->key);
    species_record record = {.species = known >= 0 ? hx_scene_species(reader->scene, &count)[known]
                                                   : hx_species_defaults()};
    HX_TRY(hx_read_fields(reader, entry, hx_species_fields, &record, NULL));
    if (record.art != NULL && !hx_is_written_null(record.art)) {
        HX_TRY(read_art(reader, record.art, &record.species.art));
    }
    record.species.name = entry->key;
    record.species.source = hx_tree_key_source(reader->tree, entry);
    return hx_scene_set_species(reader->scene, &record.species, reader->err);
}

static hx_status check_mimicked(hx_reader *reader, const hx_node *entry, void *context)
{
    static const hx_field name = {.type = HX_VALUE_SPECIES};
    (void)context;
    const hx_node *mimics = hx_node_find(entry, "mimics");
    int32_t index = 0;
    return mimics != NULL && mimics->kind != HX_NODE_NULL
               ? hx_read_value(reader, mimics, &name, &index)
               : HX_OK;
}

hx_status hx_read_species(hx_reader *reader, const hx_node *node)
{
    HX_TRY(hx_read_each(reader, node, HX_NODE_MAP, read_one_species, NULL));
    /* Afterwards, since a species may mimic one that is declared below it. */
    return hx_read_each(reader, node, HX_NODE_MAP, check_mimicked, NULL);
}

/* `builtin` is NULL for a new material. */
static void write_material(hx_writer *writer, hx_section *section, const hx_material *material,
                           const hx_material *builtin)
{
    material_record base = {builtin != NULL ? *builtin : hx_material_defaults(HX_CLASS_STONE), 0,
                            NULL};
    material_record record = {*material, 0, NULL};
    const bool has_image = material->image != 0;
    if (builtin != NULL && !has_image && !hx_fields_differ(hx_material_fields, &record, &base)) {
        return;
    }
    const hx_material_class old_class = base.material.material_class;
    if (material->material_class != old_class) {
        base.material = in_class(base.material, material->material_class);
        base.material.material_class = old_class;
    }
    const hx_rgb color = hx_rgb_from_linear(material->reflectance);
    const hx_linear exact = hx_linear_from_rgb(color);
    const bool by_color = memcmp(&exact, &material->reflectance, sizeof exact) == 0 &&
                          memcmp(&exact, &base.material.reflectance, sizeof exact) != 0;
    if (by_color) {
        record.color = color;
        base.material.reflectance = exact;
    }
    hx_section_enter(writer, section);
    hx_emit_open(&writer->out, material->name, HX_FLOW_MAP);
    hx_write_fields(writer, hx_material_fields, &record, &base,
                    by_color    ? GIVES_COLOR
                    : has_image ? GIVES_REFLECTANCE
                                : 0);
    if (has_image) {
        hx_write_image(writer, material);
    }
    hx_emit_close(&writer->out);
}

/* As a list, which keeps blank rows at the end. */
static void write_art(hx_emitter *out, const char *art)
{
    hx_emit_open(out, "art", HX_BLOCK_LIST);
    for (bool more = true; more;) {
        const size_t size = strcspn(art, "\n");
        hx_emit_quoted(out, art, size);
        more = art[size] != '\0';
        art += size + 1;
    }
    hx_emit_close(out);
}

static void write_species(hx_writer *writer, hx_section *section, const hx_species *species,
                          const hx_species *builtin)
{
    const species_record base = {builtin != NULL ? *builtin : hx_species_defaults(), NULL};
    const species_record record = {*species, NULL};
    const bool has_art = species->art != NULL;
    if (builtin != NULL && !has_art && !hx_fields_differ(hx_species_fields, &record, &base)) {
        return;
    }
    hx_section_enter(writer, section);
    hx_emit_open(&writer->out, species->name, has_art ? HX_BLOCK_MAP : HX_FLOW_MAP);
    hx_write_fields(writer, hx_species_fields, &record, &base, 0);
    if (has_art) {
        write_art(&writer->out, species->art);
    }
    hx_emit_close(&writer->out);
}

void hx_write_catalog(hx_writer *writer)
{
    hx_scene *blank = NULL;
    hx_emitter_note(&writer->out, hx_scene_create(NULL, &blank, writer->out.err));
    if (blank == NULL) {
        return;
    }
    size_t count = 0, builtin_count = 0;
    const hx_material *materials = hx_scene_materials(writer->scene, &count);
    const hx_material *builtin_materials = hx_scene_materials(blank, &builtin_count);
    hx_section section = {"materials", HX_BLOCK_MAP, false};
    for (size_t i = 0; i < count; i++) {
        write_material(writer, &section, &materials[i],
                       i < builtin_count ? &builtin_materials[i] : NULL);
    }
    hx_section_leave(writer, &section);
    const hx_species *species = hx_scene_species(writer->scene, &count);
    const hx_species *builtin_species = hx_scene_species(blank, &builtin_count);
    section.key = "species";
    for (size_t i = 0; i < count; i++) {
        write_species(writer, &section, &species[i],
                      i < builtin_count ? &builtin_species[i] : NULL);
    }
    hx_section_leave(writer, &section);
    hx_scene_destroy(blank);
}
