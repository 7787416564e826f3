/* A scene whose blocks are left with a source until they are read. */
#include "render/base/error.h"
#include "render/scene/scene.h"

/* The pager takes a block on trust, and keeps every one in detail. */
static hx_status read_checked(void *context, hx_layer layer, hx_block *block, hx_error *err)
{
    const hx_scene *scene = context;
    const size_t number = block->number;
    const hx_status status = scene->source.read(scene->source.context, layer, block, err);
    if (status != HX_OK) {
        if (err != NULL) {
            err->status = status;
        }
        return status;
    }
    hx_error cause;
    if (hx_scene_check_block(scene, layer, block, &cause) != HX_OK) {
        return hx_fail(err, cause.status, "block %zu: %.900s", number, cause.message);
    }
    for (int32_t i = 0; layer == HX_LAYER_MATERIALS && i < block->palette_count; i++) {
        if (!hx_lease_offers(scene->world.lease, block->palette[i])) {
            return hx_fail(err, HX_ERROR_INVALID, "block %zu: its source did not list material %d",
                           number, block->palette[i]);
        }
    }
    if (block->palette_count == 1) {
        memset(block->cells, 0, sizeof block->cells);
    }
    return HX_OK;
}

static void release_source(void *context)
{
    const hx_block_source *source = &((const hx_scene *)context)->source;
    if (source->release != NULL) {
        source->release(source->context);
    }
}

size_t hx_scene_block_memory(const hx_scene *scene)
{
    return hx_chunk_memory(hx_world_layers(&scene->world, 0));
}

hx_status hx_scene_set_source(hx_scene *scene, const hx_block_source *source, hx_error *err)
{
    HX_TRY(hx_scene_check_original(scene, err));
    if (scene->world.slots == NULL || scene->shape.kind != HX_WORLD_VOXELS ||
        scene->pager != NULL) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "a world of voxels takes one source, once it is shaped");
    }
    for (size_t i = 0; i < source->material_count; i++) {
        HX_TRY(hx_scene_check_material(scene, source->materials[i], err));
    }
    hx_block_source checked = *source;
    checked.read = read_checked;
    checked.release = release_source;
    checked.context = scene;
    HX_TRY(hx_pager_create(scene->allocator, &checked, scene->world.slot_count,
                           hx_world_layers(&scene->world, 0), &scene->pager, err));
    scene->source = *source;
    scene->world.lease = hx_pager_common_lease(scene->pager);
    return HX_OK;
}

hx_status hx_scene_defer_block(hx_scene *scene, hx_layer layer, size_t number, uint64_t materials,
                               hx_error *err)
{
    if (scene->pager == NULL || number >= scene->world.slot_count) {
        return hx_fail(err, HX_ERROR_USAGE, "only a block inside a world with a source can wait");
    }
    hx_world *world = NULL;
    HX_TRY(hx_scene_open_layer(scene, layer, &world, err));
    world->lease = scene->world.lease;
    world->first_page = (size_t)layer * world->slot_count;
    hx_world_defer(world, number);
    hx_pager_offer(scene->pager, world->first_page + number, materials);
    return HX_OK;
}

hx_paging hx_scene_paging(const hx_scene *scene)
{
    hx_pager *pager = hx_scene_original(scene)->pager;
    return pager != NULL ? hx_pager_figures(pager) : (hx_paging){0};
}

hx_status hx_scene_check_reads(const hx_scene *scene, hx_error *err)
{
    return hx_lease_check(scene->world.lease, err);
}

hx_status hx_scene_check_whole(const hx_scene *scene, const char *purpose, hx_error *err)
{
    const hx_paging paging = hx_scene_paging(scene);
    const size_t voxels = paging.blocks[HX_LAYER_MATERIALS], light = paging.blocks[HX_LAYER_LIGHT];
    if (voxels > HX_MAX_DETAILED_CHUNKS || light > HX_MAX_DETAILED_CHUNKS) {
        return hx_fail(err, HX_ERROR_LIMIT,
                       "%s needs the whole world at once, and its %zu stored blocks are past the "
                       "limit of %d for that; save a part of it as a scene of its own",
                       purpose, voxels > light ? voxels : light, HX_MAX_DETAILED_CHUNKS);
    }
    if (voxels + light > 0) {
        return hx_fail(err, HX_ERROR_LIMIT,
                       "%s needs the whole world at once, and it does not fit in %zu MiB; give "
                       "--memory %zu",
                       purpose, paging.memory >> 20,
                       ((voxels + light) * hx_scene_block_memory(scene) >> 20) + 1);
    }
    return HX_OK;
}
