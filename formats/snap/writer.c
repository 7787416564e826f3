#include "formats/snap/writer.h"

#include <string.h>

#include "formats/text.h"
#include "render/base/fixed.h"
#include "render/base/utf8.h"

#include <stdio.h>

/* Six places tell any two values apart, of a second's millionths or of a unit's 65,536ths. */
enum { MOST_PLACES = 6 };

static void write_number(hx_emitter *out, const char *key, int64_t value, int64_t scale)
{
    hx_decimal decimal = hx_decimal_of(value, scale, 0);
    int64_t read_back = 0;
    for (int places = 1; places <= MOST_PLACES &&
                         hx_parse_decimal(decimal.text, scale, &read_back) && read_back != value;
         places++) {
        decimal = hx_decimal_of(value, scale, places);
    }
    hx_emit_literal(out, key, decimal.text);
}

static void write_angle(hx_emitter *out, const char *key, int64_t angle)
{
    write_number(out, key, hx_floor_divide(angle * 360 + HX_ONE / 2, HX_ONE), HX_ONE);
}

static void write_numbers(hx_emitter *out, const char *key, const int32_t *values, int count,
                          int64_t scale)
{
    hx_emit_open(out, key, HX_FLOW_LIST);
    for (int i = 0; i < count; i++) {
        write_number(out, NULL, values[i], scale);
    }
    hx_emit_close(out);
}

static void write_words(hx_emitter *out, const hx_field *field, uint32_t bits)
{
    hx_emit_open(out, field->key, HX_FLOW_LIST);
    for (int i = 0; field->words[i] != NULL; i++) {
        if ((bits >> i & 1) != 0) {
            hx_emit_text(out, NULL, field->words[i]);
        }
    }
    hx_emit_close(out);
}

/* The types that are stored in 32 bits. */
static void write_small_value(hx_writer *writer, const hx_field *field, int32_t value)
{
    static const char *const visibilities[] = {
        [HX_VISIBLE_IF_LIT] = "null", [HX_VISIBLE] = "true", [HX_HIDDEN] = "false"};
    hx_emitter *out = &writer->out;
    char text[16] = "";
    size_t count = 0;
    switch (field->type) {
    case HX_VALUE_VISIBILITY:
        hx_emit_literal(out, field->key, visibilities[value]);
        break;
    case HX_VALUE_YAW:
    case HX_VALUE_PITCH:
        write_angle(out, field->key,
                    field->type == HX_VALUE_YAW ? (int64_t)(uint32_t)value : value);
        break;
    case HX_VALUE_COLOR:
        (void)snprintf(text, sizeof text, "#%06x", (unsigned)value);
        hx_emit_text(out, field->key, text);
        break;
    case HX_VALUE_GLYPH:
        (void)hx_utf8_encode((uint32_t)value, text);
        hx_emit_text(out, field->key, text);
        break;
    case HX_VALUE_WORD:
        hx_emit_text(out, field->key, field->words[value]);
        break;
    case HX_VALUE_WORDS:
        write_words(out, field, (uint32_t)value);
        break;
    case HX_VALUE_MATERIAL:
        hx_emit_text(out, field->key, hx_scene_materials(writer->scene, &count)[value].name);
        break;
    case HX_VALUE_SPECIES:
        hx_emit_text(out, field->key, hx_scene_species(writer->scene, &count)[value].name);
        break;
    default:
        write_number(out, field->key, value, field->type == HX_VALUE_INTEGER ? 1 : HX_ONE);
    }
}

void hx_write_value(hx_writer *writer, const hx_field *field, const void *record)
{
    hx_emitter *out = &writer->out;
    const void *value = (const char *)record + field->offset;
    int32_t small = 0;
    switch (field->type) {
    case HX_VALUE_NODE:
        break;
    case HX_VALUE_TEXT:
        hx_emit_text(out, field->key, *(const char *const *)value);
        break;
    case HX_VALUE_BOOL:
        hx_emit_literal(out, field->key, *(const bool *)value ? "true" : "false");
        break;
    case HX_VALUE_SECONDS:
        write_number(out, field->key, *(const hx_micros *)value, HX_SECOND);
        break;
    case HX_VALUE_PAIR:
        write_numbers(out, field->key, value, 2, HX_ONE);
        break;
    case HX_VALUE_POINT:
    case HX_VALUE_VOXEL:
    case HX_VALUE_REFLECTANCE:
        write_numbers(out, field->key, value, 3, field->type == HX_VALUE_VOXEL ? 1 : HX_ONE);
        break;
    default:
        memcpy(&small, value, sizeof small);
        write_small_value(writer, field, small);
    }
}

static bool differs(const hx_field *field, const void *record, const void *base)
{
    const void *one = (const char *)record + field->offset;
    const void *other = (const char *)base + field->offset;
    switch (field->type) {
    case HX_VALUE_NODE:
        return false;
    case HX_VALUE_TEXT: {
        const char *first = *(const char *const *)one, *second = *(const char *const *)other;
        return first == NULL || second == NULL ? first != second : strcmp(first, second) != 0;
    }
    case HX_VALUE_BOOL:
        return *(const bool *)one != *(const bool *)other;
    case HX_VALUE_SECONDS:
        return *(const hx_micros *)one != *(const hx_micros *)other;
    case HX_VALUE_PAIR:
        return memcmp(one, other, 2 * sizeof(int32_t)) != 0;
    case HX_VALUE_POINT:
    case HX_VALUE_VOXEL:
    case HX_VALUE_REFLECTANCE:
        return memcmp(one, other, 3 * sizeof(int32_t)) != 0;
    default:
        return memcmp(one, other, sizeof(int32_t)) != 0;
    }
}

void hx_write_fields(hx_writer *writer, const hx_field *fields, const void *record,
                     const void *base, unsigned given)
{
    for (const hx_field *field = fields; field->key != NULL; field++) {
        if (field->required || (field->bit & given) != 0 || differs(field, record, base)) {
            hx_write_value(writer, field, record);
        }
    }
}

bool hx_fields_differ(const hx_field *fields, const void *record, const void *base)
{
    while (fields->key != NULL && !differs(fields, record, base)) {
        fields++;
    }
    return fields->key != NULL;
}

void hx_section_enter(hx_writer *writer, hx_section *section)
{
    if (!section->is_open) {
        hx_emit_open(&writer->out, section->key, section->layout);
    }
    section->is_open = true;
}

void hx_section_leave(hx_writer *writer, hx_section *section)
{
    if (section->is_open) {
        hx_emit_close(&writer->out);
    }
    section->is_open = false;
}
