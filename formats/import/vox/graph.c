#include "formats/import/vox/graph.h"

#include "formats/import/vox/vox.h"

typedef struct graph_walk {
    const hx_vox_document *document;
    hx_vox_layout *layout;
    size_t visits, placed_voxels;
    const hx_vox_node *ancestors[HX_VOX_MAX_DEPTH];
    size_t depth;
} graph_walk;

static hx_status add_instance(graph_walk *walk, size_t index, const hx_vox_transform *transform,
                              hx_error *err)
{
    const hx_vox_model *model = &walk->document->models.items[index];
    walk->placed_voxels += model->voxel_count;
    if (walk->placed_voxels > HX_VOX_MAX_PLACED) {
        return hx_fail(err, HX_ERROR_LIMIT, "the scene places more than %d voxels",
                       HX_VOX_MAX_PLACED);
    }
    const hx_vox_instance instance = {index, hx_vox_about_pivot(transform, model->size)};
    return HX_PUSH(NULL, walk->layout->instances, instance) ? HX_OK : hx_fail_memory(err);
}

static hx_status visit_shape(graph_walk *walk, const hx_vox_node *node,
                             const hx_vox_transform *transform, hx_error *err)
{
    const size_t model_count = walk->document->models.count;
    if (node->model < 0 || (size_t)node->model >= model_count) {
        return hx_vox_fail(err, HX_ERROR_INVALID, node->place,
                           "it shows model %d, counting from 0, but the file has %zu", node->model,
                           model_count);
    }
    const hx_status status = add_instance(walk, (size_t)node->model, transform, err);
    if (status != HX_OK) {
        hx_vox_locate(err, node->place);
    }
    return status;
}

/* A cycle is told from a graph that is merely deep only once the limit is reached. */
static hx_status fail_too_deep(const graph_walk *walk, const hx_vox_node *node, hx_error *err)
{
    for (size_t i = 0; i < walk->depth; i++) {
        if (walk->ancestors[i] == node) {
            return hx_vox_fail(err, HX_ERROR_INVALID, node->place, "node %d contains itself",
                               node->id);
        }
    }
    return hx_vox_fail(err, HX_ERROR_LIMIT, node->place, "nodes are nested more than %d deep",
                       HX_VOX_MAX_DEPTH);
}

static hx_status visit(graph_walk *walk, const hx_vox_node *node, const hx_vox_transform *parent,
                       hx_error *err)
{
    if (++walk->visits > HX_VOX_MAX_VISITS) {
        return hx_vox_fail(err, HX_ERROR_LIMIT, node->place,
                           "the scene graph unfolds to more than %d nodes", HX_VOX_MAX_VISITS);
    }
    if (walk->depth == HX_VOX_MAX_DEPTH) {
        return fail_too_deep(walk, node, err);
    }
    if (node->hidden || hx_vox_layer_is_hidden(walk->document, node->layer)) {
        walk->layout->hidden_branches++;
        return HX_OK;
    }
    if (node->kind == HX_VOX_SHAPE) {
        return visit_shape(walk, node, parent, err);
    }
    const hx_vox_transform transform = hx_vox_combine(parent, &node->transform);
    walk->ancestors[walk->depth++] = node;
    for (hx_vox_chunk ids = {.rest = node->children}; ids.rest.size > 0;) {
        const int32_t id = hx_vox_take_signed(&ids);
        const hx_vox_node *child = hx_vox_find_node(walk->document, id);
        if (child == NULL) {
            return hx_vox_fail(err, HX_ERROR_INVALID, node->place,
                               "its child, node %d, is not in the file", id);
        }
        HX_TRY(visit(walk, child, &transform, err));
    }
    walk->depth--;
    return HX_OK;
}

hx_status hx_vox_lay_out(const hx_vox_document *document, hx_vox_layout *layout, hx_error *err)
{
    if (document->has_compressed_models && document->models.count == 0) {
        return hx_fail(err, HX_ERROR_UNSUPPORTED,
                       "its models are in Teardown's compressed TDCZ chunks, which are not read; "
                       "use the uncompressed original");
    }
    graph_walk walk = {.document = document, .layout = layout};
    if (document->nodes.count == 0) {
        return document->models.count == 0 ? HX_OK : add_instance(&walk, 0, &HX_VOX_IDENTITY, err);
    }
    const hx_vox_node *root = hx_vox_find_node(document, 0);
    if (root == NULL) {
        return hx_vox_fail(err, HX_ERROR_INVALID, document->nodes.items[0].place,
                           "the scene graph has no node 0 to start from");
    }
    return visit(&walk, root, &HX_VOX_IDENTITY, err);
}
