#include "render/query/tree.h"

#include "render/base/box.h"

typedef struct group {
    hx_tree_item *items;
    size_t count;
} group;

/* A first pass with no `nodes` only counts them. It leaves the items split, so the second agrees.
 */
typedef struct builder {
    hx_node *nodes;
    size_t used;
} builder;

static int32_t doubled_centre(const hx_tree_item *item, int axis)
{
    return item->box.from.axis[axis] + item->box.to.axis[axis];
}

/* Cuts a group across the middle of its widest spread, and returns the far part. */
static group split(group *near)
{
    hx_box centres = {{{INT32_MAX, INT32_MAX, INT32_MAX}}, {{INT32_MIN, INT32_MIN, INT32_MIN}}};
    for (size_t i = 0; i < near->count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            const int32_t centre = doubled_centre(&near->items[i], axis);
            centres.from.axis[axis] = hx_min(centres.from.axis[axis], centre);
            centres.to.axis[axis] = hx_max(centres.to.axis[axis], centre + 1);
        }
    }
    const hx_ivec3 spread = hx_box_size(centres);
    const int level_axis = spread.y > spread.x ? 1 : 0;
    const int axis = spread.z > spread.axis[level_axis] ? 2 : level_axis;
    const int32_t middle = centres.from.axis[axis] + spread.axis[axis] / 2;
    size_t kept = 0;
    for (size_t i = 0; i < near->count; i++) {
        if (doubled_centre(&near->items[i], axis) < middle) {
            const hx_tree_item item = near->items[i];
            near->items[i] = near->items[kept];
            near->items[kept++] = item;
        }
    }
    kept = kept > 0 ? kept : near->count / 2;
    const group far = {near->items + kept, near->count - kept};
    near->count = kept;
    return far;
}

/* Splits until the node is full, or more splits would only make emptier nodes below it. */
static int32_t divide(group whole, group parts[HX_TREE_WIDTH])
{
    int32_t count = whole.count > 0;
    parts[0] = whole;
    while (count < HX_TREE_WIDTH) {
        group *largest = NULL;
        for (group *part = parts; part < parts + count; part++) {
            const bool dissolves =
                part->count > 1 && part->count - 1 <= (size_t)(HX_TREE_WIDTH - count);
            if ((part->count > HX_TREE_WIDTH || dissolves) &&
                (largest == NULL || part->count > largest->count)) {
                largest = part;
            }
        }
        if (largest == NULL) {
            break;
        }
        parts[count++] = largest->count > HX_TREE_WIDTH
                             ? split(largest)
                             : (group){&largest->items[--largest->count], 1};
    }
    return count;
}

static bool is_inner(group part)
{
    return part.count > 1 || part.items[0].subtree != NULL;
}

static void add_child(hx_node *node, hx_box box, hx_material_id material)
{
    for (int axis = 0; axis < 3; axis++) {
        node->from[axis][node->count] = (int16_t)box.from.axis[axis];
        node->to[axis][node->count] = (int16_t)box.to.axis[axis];
    }
    node->material[node->count++] = material;
}

static void build(builder *tree, size_t index, group whole)
{
    group parts[HX_TREE_WIDTH];
    const int32_t count = divide(whole, parts);
    const size_t first_inner = tree->used;
    for (int32_t i = 0; i < count; i++) {
        tree->used += is_inner(parts[i]);
    }
    hx_node node = {0};
    for (int32_t i = 0; i < count; i++) {
        if (!is_inner(parts[i])) {
            continue;
        }
        const size_t child = first_inner + (size_t)node.inner_count++;
        if (parts[i].count > 1) {
            build(tree, child, parts[i]);
        } else if (tree->nodes != NULL) {
            tree->nodes[child] = *parts[i].items[0].subtree;
        }
        const hx_tree_item inner =
            tree->nodes != NULL ? hx_tree_as_item(&tree->nodes[child]) : (hx_tree_item){0};
        add_child(&node, inner.box, inner.material);
    }
    for (int32_t i = 0; i < count; i++) {
        if (!is_inner(parts[i])) {
            add_child(&node, parts[i].items[0].box, parts[i].items[0].material);
        }
    }
    if (tree->nodes != NULL) {
        node.inner = tree->nodes + first_inner;
        tree->nodes[index] = node;
    }
}

hx_node *hx_tree_build(const hx_allocator *allocator, hx_tree_items items)
{
    const group whole = {items.items, items.count};
    builder counting = {.used = 1};
    build(&counting, 0, whole);
    builder tree = {.nodes = hx_allocate(allocator, counting.used, sizeof(hx_node)), .used = 1};
    if (tree.nodes != NULL) {
        build(&tree, 0, whole);
    }
    return tree.nodes;
}

hx_tree_item hx_tree_child(const hx_node *node, int32_t child)
{
    hx_tree_item item = {.material = node->material[child],
                         .subtree = child < node->inner_count ? &node->inner[child] : NULL};
    for (int axis = 0; axis < 3; axis++) {
        item.box.from.axis[axis] = node->from[axis][child];
        item.box.to.axis[axis] = node->to[axis][child];
    }
    return item;
}

hx_tree_item hx_tree_as_item(const hx_node *root)
{
    hx_tree_item item = {.material = HX_SEE_THROUGH, .subtree = root};
    for (int32_t child = 0; child < root->count; child++) {
        item.box = hx_box_join(item.box, hx_tree_child(root, child).box);
        item.material &= root->material[child];
    }
    return item;
}
