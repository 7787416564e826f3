#include "formats/import/tiled/element.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "formats/text.h"

/* In pixels or degrees. It keeps sums and turns of Q16 lengths within 64 bits. */
enum { LARGEST_NUMBER = 100000000 };

static const hx_node *field_of(hx_element element, const char *key)
{
    return element.node != NULL ? hx_node_find(element.node, key) : NULL;
}

hx_element hx_element_child(hx_element element, const char *key)
{
    const hx_node *child = field_of(element, key);
    element.node = child != NULL && child->kind != HX_NODE_NULL ? child : NULL;
    return element;
}

static hx_element seek(hx_element item, const char *tag)
{
    const bool is_tagged = tag != NULL && hx_element_is_xml(item);
    while (item.node != NULL &&
           (item.node->kind != HX_NODE_MAP || (is_tagged && strcmp(item.node->key, tag) != 0))) {
        item.node = item.node->next;
    }
    return item;
}

hx_element hx_element_first(hx_element element, const char *list, const char *tag)
{
    element = hx_element_is_xml(element) ? element : hx_element_child(element, list);
    element.node = element.node != NULL ? element.node->first : NULL;
    return seek(element, tag);
}

hx_element hx_element_next(hx_element item, const char *tag)
{
    item.node = item.node->next;
    return seek(item, tag);
}

const char *hx_element_text(hx_element element, const char *key)
{
    const hx_node *child = hx_element_child(element, key).node;
    return child != NULL && child->kind == HX_NODE_SCALAR ? child->text : "";
}

const char *hx_element_class(hx_element element)
{
    const char *written = hx_element_text(element, "class");
    return *written != '\0' ? written : hx_element_text(element, "type");
}

static hx_status read_whole(hx_element element, const char *key, int64_t low, int64_t high,
                            int64_t *value, hx_error *err)
{
    const hx_node *field = field_of(element, key);
    if (field == NULL) {
        return HX_OK;
    }
    const bool is_whole = hx_parse_integer(field->text, value);
    if (is_whole && *value >= low && *value <= high) {
        return HX_OK;
    }
    return hx_element_fail(err, is_whole && *value > high ? HX_ERROR_LIMIT : HX_ERROR_INVALID,
                           element, "\"%s\" is a whole number from %lld to %lld, not \"%.40s\"",
                           key, (long long)low, (long long)high, field->text);
}

hx_status hx_element_integer(hx_element element, const char *key, int32_t low, int32_t high,
                             int32_t *value, hx_error *err)
{
    int64_t wide = *value;
    HX_TRY(read_whole(element, key, low, high, &wide, err));
    *value = (int32_t)wide;
    return HX_OK;
}

hx_status hx_element_gid(hx_element element, const char *key, uint32_t *value, hx_error *err)
{
    int64_t wide = *value;
    HX_TRY(read_whole(element, key, 0, UINT32_MAX, &wide, err));
    *value = (uint32_t)wide;
    return HX_OK;
}

hx_status hx_element_fixed(hx_element element, const char *key, int64_t *value, hx_error *err)
{
    const hx_node *field = field_of(element, key);
    if (field != NULL && (!hx_parse_decimal(field->text, HX_ONE, value) ||
                          llabs(*value) > (int64_t)LARGEST_NUMBER * HX_ONE)) {
        return hx_element_fail(err, HX_ERROR_INVALID, element,
                               "\"%s\" is a number within %d of zero, not \"%.40s\"", key,
                               LARGEST_NUMBER, field->text);
    }
    return HX_OK;
}

bool hx_element_flag(hx_element element, const char *key, bool otherwise)
{
    const char *value = hx_element_text(element, key);
    return otherwise ? !hx_is_false(value) : hx_is_true(value);
}

const char *hx_property_in(hx_element properties, const char *name)
{
    const hx_node *entry = properties.node != NULL ? properties.node->first : NULL;
    for (; entry != NULL; entry = entry->next) {
        const hx_element property = {properties.tree, entry};
        if (entry->kind == HX_NODE_MAP &&
            strcasecmp(hx_element_text(property, "name"), name) == 0) {
            const hx_node *value = hx_element_child(property, "value").node;
            return value != NULL ? value->text : entry->text;
        }
        /* Before Tiled 1.2, JSON had them as keys and values. */
        if (entry->kind == HX_NODE_SCALAR && entry->key != NULL &&
            strcasecmp(entry->key, name) == 0) {
            return entry->text;
        }
    }
    return NULL;
}

const char *hx_element_property(hx_element element, const char *name)
{
    return hx_property_in(hx_element_child(element, "properties"), name);
}

bool hx_is_true(const char *value)
{
    return value != NULL && (strcasecmp(value, "true") == 0 || strcasecmp(value, "yes") == 0 ||
                             strcmp(value, "1") == 0);
}

bool hx_is_false(const char *value)
{
    return value != NULL && (strcasecmp(value, "false") == 0 || strcasecmp(value, "no") == 0 ||
                             strcmp(value, "0") == 0);
}

bool hx_parse_tiled_color(const char *text, hx_rgb *color)
{
    text += *text == '#';
    const size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] != '\0' || (digits != 6 && digits != 8)) {
        return false;
    }
    *color = (hx_rgb)strtoul(text + digits - 6, NULL, 16);
    return true;
}
