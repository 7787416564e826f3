/* Each type of value that a field may have. */
#include <stdlib.h>
#include <string.h>

#include "formats/snap/reader.h"
#include "formats/text.h"
#include "render/base/utf8.h"

_Static_assert(sizeof(hx_posture) == sizeof(int32_t), "words are stored as 32-bit enums");

#define DIGITS "0123456789"

typedef struct number_range {
    int64_t scale; /* 1 for whole numbers */
    int32_t low, high;
} number_range;

static hx_status read_number(hx_reader *reader, const hx_node *node, number_range range,
                             int64_t *value)
{
    HX_TRY(hx_expect(reader, node, HX_NODE_SCALAR));
    if (!hx_parse_decimal(node->text, range.scale, value)) {
        return hx_reject(
            reader, node, "\"%.60s\" needs a number, not \"%.60s\"%s", hx_label(node), node->text,
            strchr(node->text, ',') != NULL ? "; write decimals with a point, as in 1.5" : "");
    }
    if (range.scale == 1 && !hx_parse_integer(node->text, value)) {
        return hx_reject(reader, node, "\"%.60s\" needs a whole number, not %.60s", hx_label(node),
                         node->text);
    }
    if (*value < range.low * range.scale || *value > range.high * range.scale) {
        return hx_reject(reader, node, "\"%.60s\" runs from %d to %d, not to %.60s", hx_label(node),
                         range.low, range.high, node->text);
    }
    return HX_OK;
}

static hx_status read_narrow(hx_reader *reader, const hx_node *node, number_range range,
                             int32_t *value)
{
    int64_t wide = 0;
    HX_TRY(read_number(reader, node, range, &wide));
    *value = (int32_t)wide;
    return HX_OK;
}

static hx_status read_length(hx_reader *reader, const hx_node *node, int32_t high, hx_fixed *length)
{
    HX_TRY(read_narrow(reader, node, (number_range){HX_ONE, 0, high}, length));
    return *length > 0 ? HX_OK
                       : hx_reject(reader, node, "\"%.60s\" must be above 0", hx_label(node));
}

static hx_status read_angle(hx_reader *reader, const hx_node *node, int32_t most, hx_angle *angle)
{
    hx_fixed degrees = 0;
    HX_TRY(read_narrow(reader, node, (number_range){HX_ONE, -most, most}, &degrees));
    *angle = hx_angle_from_degrees(degrees);
    return HX_OK;
}

/* The first half of a number such as the 1,5 in [1,5, 2], whose commas are spaced in two ways. */
static const hx_node *find_decimal_comma(const hx_node *list)
{
    const hx_node *found = NULL;
    bool any_spaced = false;
    for (const hx_node *item = list->first; item != NULL && item->next != NULL; item = item->next) {
        const hx_node *next = item->next;
        if (next->start.line != item->end.line || next->start.column > item->end.column + 1) {
            any_spaced = true;
        } else if (item->text[strspn(item->text, "+-" DIGITS)] == '\0' &&
                   next->text[strspn(next->text, DIGITS)] == '\0') {
            found = item;
        }
    }
    return any_spaced ? found : NULL;
}

static hx_status read_triple(hx_reader *reader, const hx_node *node, number_range range,
                             int32_t *values)
{
    if (node->kind != HX_NODE_LIST || node->count != 3) {
        return hx_reject(reader, node, "\"%.60s\" needs a list of three numbers, as in [1, 0, 0]%s",
                         hx_label(node),
                         node->count > 3 ? "; write decimals with a point, as in 1.5" : "");
    }
    for (const hx_node *item = node->first; item != NULL; item = item->next) {
        HX_TRY(read_narrow(reader, item, range, values++));
    }
    const hx_node *whole = range.scale > 1 ? find_decimal_comma(node) : NULL;
    if (whole != NULL) {
        return hx_reject(
            reader, whole,
            "is %.20s,%.20s one number or two? Write decimals with a point, as in 1.5, "
            "or put a space after the comma",
            whole->text, whole->next->text);
    }
    return HX_OK;
}

static hx_status read_pair(hx_reader *reader, const hx_node *node, hx_fixed *values)
{
    if (node->kind != HX_NODE_LIST || node->count != 2) {
        return hx_reject(
            reader, node, "\"%.60s\" needs two numbers here, as in [4, 1.5]%s", hx_label(node),
            node->count > 2 ? "; write decimals with a point, and give no height" : "");
    }
    const number_range range = {HX_ONE, -HX_MAX_SECTOR_METRES, HX_MAX_SECTOR_METRES};
    HX_TRY(read_narrow(reader, node->first, range, &values[0]));
    return read_narrow(reader, node->first->next, range, &values[1]);
}

static hx_status read_reflectance(hx_reader *reader, const hx_node *node, hx_linear *reflectance)
{
    const number_range range = {HX_ONE, 0, 1};
    if (node->kind != HX_NODE_SCALAR) {
        return read_triple(reader, node, range, reflectance->channel);
    }
    hx_fixed grey = 0;
    HX_TRY(read_narrow(reader, node, range, &grey));
    *reflectance = (hx_linear){{grey, grey, grey}};
    return HX_OK;
}

bool hx_is_written_null(const hx_node *node)
{
    return node->kind == HX_NODE_NULL && node->text[0] != '\0';
}

static hx_status read_text(hx_reader *reader, const hx_node *node, const char **text)
{
    if (hx_is_written_null(node)) {
        *text = NULL;
        return HX_OK;
    }
    HX_TRY(hx_expect(reader, node, HX_NODE_SCALAR));
    if (strlen(node->text) > HX_MAX_TEXT_BYTES) {
        return hx_fail_at(reader->err, HX_ERROR_LIMIT, hx_tree_source(reader->tree, node),
                          "\"%.60s\" is longer than %d bytes", hx_label(node), HX_MAX_TEXT_BYTES);
    }
    *text = node->text;
    return HX_OK;
}

static hx_status read_bool(hx_reader *reader, const hx_node *node, bool *value)
{
    static const char *const words[] = {"false", "true", "False", "True", "FALSE", "TRUE", "no",
                                        "yes",   "No",   "Yes",   "off",  "on",    NULL};
    HX_TRY(hx_expect(reader, node, HX_NODE_SCALAR));
    const int32_t index = hx_find_word(words, node->text);
    if (index < 0) {
        return hx_reject(reader, node, "\"%.60s\" is true or false, not \"%.60s\"", hx_label(node),
                         node->text);
    }
    *value = index % 2 == 1;
    return HX_OK;
}

static hx_status read_visibility(hx_reader *reader, const hx_node *node, hx_visibility *visibility)
{
    *visibility = HX_VISIBLE_IF_LIT;
    if (!hx_is_written_null(node)) {
        bool visible = false;
        HX_TRY(read_bool(reader, node, &visible));
        *visibility = visible ? HX_VISIBLE : HX_HIDDEN;
    }
    return HX_OK;
}

static hx_status read_color(hx_reader *reader, const hx_node *node, hx_rgb *color)
{
    const char *text = node->text;
    if (node->kind == HX_NODE_NULL) {
        return hx_expect(reader, node, HX_NODE_SCALAR);
    }
    if (text[0] != '#' || strspn(text + 1, DIGITS "abcdefABCDEF") != 6 || text[7] != '\0') {
        return hx_reject(reader, node,
                         "a colour is # and six hex digits, in quotes, as in \"#d9935f\"");
    }
    *color = (hx_rgb)strtoul(text + 1, NULL, 16);
    return HX_OK;
}

static hx_status read_glyph(hx_reader *reader, const hx_node *node, uint32_t *glyph)
{
    if (!hx_is_written_null(node)) {
        HX_TRY(hx_expect(reader, node, HX_NODE_SCALAR));
    }
    if (hx_utf8_decode(node->text, glyph) != strlen(node->text)) {
        return hx_reject(reader, node, "a glyph is one character, not \"%.60s\"", node->text);
    }
    if (!hx_glyph_is_narrow(*glyph)) {
        return hx_reject(reader, node,
                         "U+%04X cannot be a glyph; choose a printable character that is one cell "
                         "wide and in the preview font",
                         *glyph);
    }
    return HX_OK;
}

static hx_status read_word(hx_reader *reader, const hx_node *node, const char *const *words,
                           void *target)
{
    HX_TRY(hx_expect(reader, node, HX_NODE_SCALAR));
    const int32_t index = hx_find_word(words, node->text);
    if (index < 0) {
        return hx_reject_word(reader, hx_tree_source(reader->tree, node), hx_label(node),
                              node->text, words);
    }
    memcpy(target, &index, sizeof index);
    return HX_OK;
}

static hx_status add_word(hx_reader *reader, const hx_node *node, const char *const *words,
                          unsigned *bits)
{
    int32_t index = 0;
    HX_TRY(read_word(reader, node, words, &index));
    *bits |= 1u << index;
    return HX_OK;
}

static hx_status read_words(hx_reader *reader, const hx_node *node, const char *const *words,
                            unsigned *bits)
{
    *bits = 0;
    if (node->kind != HX_NODE_LIST && !hx_is_written_null(node)) {
        return add_word(reader, node, words, bits);
    }
    for (const hx_node *item = node->first; item != NULL; item = item->next) {
        HX_TRY(add_word(reader, item, words, bits));
    }
    return HX_OK;
}

static hx_status reject_name(hx_reader *reader, const hx_node *node, bool is_species)
{
    size_t material_count = 0, species_count = 0;
    const hx_material *materials = hx_scene_materials(reader->scene, &material_count);
    const hx_species *species = hx_scene_species(reader->scene, &species_count);
    const size_t count = is_species ? species_count : material_count;
    const char **names = hx_arena_allocate(&reader->tree->arena, count + 1, sizeof *names);
    if (names == NULL) {
        return hx_fail_memory(reader->err);
    }
    for (size_t i = 0; i < count; i++) {
        names[i] = is_species ? species[i].name : materials[i].name;
    }
    return hx_reject_word(reader, hx_tree_source(reader->tree, node),
                          is_species ? "species" : "material", node->text, names);
}

static hx_status read_name(hx_reader *reader, const hx_node *node, bool is_species, int32_t *index)
{
    HX_TRY(hx_expect(reader, node, HX_NODE_SCALAR));
    *index = is_species ? hx_scene_find_species(reader->scene, node->text)
                        : hx_scene_find_material(reader->scene, node->text);
    return *index >= 0 ? HX_OK : reject_name(reader, node, is_species);
}

hx_status hx_read_value(hx_reader *reader, const hx_node *node, const hx_field *field, void *record)
{
    void *target = (char *)record + field->offset;
    const int32_t far = HX_MAX_COORDINATE;
    switch (field->type) {
    case HX_VALUE_NODE:
        *(const hx_node **)target = node;
        break;
    case HX_VALUE_TEXT:
        return read_text(reader, node, target);
    case HX_VALUE_BOOL:
        return read_bool(reader, node, target);
    case HX_VALUE_VISIBILITY:
        return read_visibility(reader, node, target);
    case HX_VALUE_INTEGER:
        return read_narrow(reader, node, (number_range){1, field->low, field->high}, target);
    case HX_VALUE_FIXED:
        return read_narrow(reader, node, (number_range){HX_ONE, field->low, field->high}, target);
    case HX_VALUE_LENGTH:
        return read_length(reader, node, field->high, target);
    case HX_VALUE_SECONDS:
        return read_number(reader, node, (number_range){HX_SECOND, 0, HX_MAX_SECONDS}, target);
    case HX_VALUE_YAW:
        return read_angle(reader, node, HX_MAX_YAW_DEGREES, target);
    case HX_VALUE_PITCH:
        return read_angle(reader, node, HX_MAX_PITCH_DEGREES, target);
    case HX_VALUE_PAIR:
        return read_pair(reader, node, target);
    case HX_VALUE_POINT:
        return read_triple(reader, node, (number_range){HX_ONE, -far, far}, target);
    case HX_VALUE_VOXEL:
        return read_triple(reader, node, (number_range){1, -far, far}, target);
    case HX_VALUE_REFLECTANCE:
        return read_reflectance(reader, node, target);
    case HX_VALUE_COLOR:
        return read_color(reader, node, target);
    case HX_VALUE_GLYPH:
        return read_glyph(reader, node, target);
    case HX_VALUE_WORD:
        return read_word(reader, node, field->words, target);
    case HX_VALUE_WORDS:
        return read_words(reader, node, field->words, target);
    case HX_VALUE_MATERIAL:
    case HX_VALUE_SPECIES:
        return read_name(reader, node, field->type == HX_VALUE_SPECIES, target);
    }
    return HX_OK;
}
