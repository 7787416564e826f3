/* One way to read Tiled's XML and its JSON. */
#ifndef HX_IMPORT_TILED_ELEMENT_H
#define HX_IMPORT_TILED_ELEMENT_H

#include "formats/io/tree.h"
#include "render/base/error.h"

/* An XML element or a JSON object. With no node it has no fields. */
typedef struct hx_element {
    hx_tree *tree;
    const hx_node *node;
} hx_element;

#define hx_element_fail(err, status, element, ...) \
    hx_fail_at(err, status, hx_tree_source((element).tree, (element).node), __VA_ARGS__)

static inline bool hx_element_is_xml(hx_element element)
{
    return element.node != NULL && element.tree->root->key != NULL;
}

hx_element hx_element_child(hx_element element, const char *key);
/* The first of the items that JSON lists under `list`, and that XML gives as children named `tag`,
 * or as any child if that is NULL. */
hx_element hx_element_first(hx_element element, const char *list, const char *tag);
hx_element hx_element_next(hx_element item, const char *tag);

/* "" if it is absent. */
const char *hx_element_text(hx_element element, const char *key);
/* Its class, which most versions call its type. */
const char *hx_element_class(hx_element element);
/* These leave `value` alone if the field is absent. */
hx_status hx_element_integer(hx_element element, const char *key, int32_t low, int32_t high,
                             int32_t *value, hx_error *err);
hx_status hx_element_fixed(hx_element element, const char *key, int64_t *value, hx_error *err);
hx_status hx_element_gid(hx_element element, const char *key, uint32_t *value, hx_error *err);
bool hx_element_flag(hx_element element, const char *key, bool otherwise);

/* The value of a custom property whose name matches in any letter case, or NULL. */
const char *hx_property_in(hx_element properties, const char *name);
const char *hx_element_property(hx_element element, const char *name);
/* False for NULL. */
bool hx_is_true(const char *value);
bool hx_is_false(const char *value);
/* #RRGGBB or #AARRGGBB, with or without the #. */
bool hx_parse_tiled_color(const char *text, hx_rgb *color);

#endif
