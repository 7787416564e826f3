#include "render/scene/door.h"

#include "render/base/error.h"

#define WIDEST_OPENING_M HX_FIXED(4.0)
#define LARGEST_DOOR_M HX_FIXED(16.0)
#define LARGEST_DOOR_VOXELS 256
#define USUAL_WIDTH_M HX_FIXED(1.0)
#define USUAL_HEIGHT_M HX_FIXED(2.0)

static int32_t whole_voxels(const hx_scene *scene, hx_fixed metres)
{
    const hx_fixed voxels = hx_scene_length_in_voxels(scene, hx_min(metres, LARGEST_DOOR_M));
    return hx_clamp((voxels + HX_ONE / 2) >> 16, 1, LARGEST_DOOR_VOXELS);
}

/* How many open voxels follow `start` before a wall, or -1 if there is no wall near. */
static int32_t gap_to_wall(const hx_scene *scene, hx_ivec3 start, int axis, int32_t step)
{
    const int32_t limit = whole_voxels(scene, WIDEST_OPENING_M);
    for (int32_t gap = 0; gap < limit; gap++) {
        start.axis[axis] += step;
        const hx_material_id material = hx_world_peek(&scene->world, start);
        if ((scene->materials.items[material].blocks & HX_BLOCKS_BODIES) != 0 &&
            !hx_is_leaf(material)) {
            return gap;
        }
    }
    return -1;
}

typedef struct opening {
    int axis;
    int32_t before, width; /* in voxels; a width of INT32_MAX means that there is no opening */
} opening;

static opening find_opening(const hx_scene *scene, hx_ivec3 foot, int axis)
{
    const int32_t before = gap_to_wall(scene, foot, axis, -1);
    const int32_t after = gap_to_wall(scene, foot, axis, 1);
    return (opening){axis, before, before < 0 || after < 0 ? INT32_MAX : before + 1 + after};
}

static hx_doorway sector_doorway(const hx_scene *scene, const hx_thing *door)
{
    hx_doorway way = {.sector = hx_scene_sector_at(scene, door->at.x, door->at.y)};
    if (way.sector != HX_NO_SECTOR) {
        way.box = scene->world.map->areas[way.sector].bounds;
        way.across = hx_box_size(way.box).y > hx_box_size(way.box).x;
    }
    return way;
}

hx_doorway hx_doorway_of(const hx_scene *scene, const hx_thing *door)
{
    if (scene->world.map != NULL) {
        return sector_doorway(scene, door);
    }
    const hx_vec3 at = hx_scene_in_voxels(scene, door->at);
    const hx_ivec3 foot = hx_vec3_floor((hx_vec3){{at.x, at.y, at.z + HX_ONE / 2}});
    const opening east_west = find_opening(scene, foot, 0);
    const opening north_south = find_opening(scene, foot, 1);
    opening fit = north_south.width < east_west.width ? north_south : east_west;
    const int32_t headroom = fit.width != INT32_MAX ? gap_to_wall(scene, foot, 2, 1) : -1;
    if (door->width_m > 0 || fit.width == INT32_MAX) {
        fit.width = whole_voxels(scene, door->width_m > 0 ? door->width_m : USUAL_WIDTH_M);
        fit.before =
            foot.axis[fit.axis] - ((at.axis[fit.axis] - (fit.width - 1) * (HX_ONE / 2)) >> 16);
    }
    hx_box box = hx_box_of_voxel(foot);
    box.from.axis[fit.axis] -= fit.before;
    box.to.axis[fit.axis] = box.from.axis[fit.axis] + fit.width;
    if (door->height_m > 0 || headroom < 0) {
        box.to.z =
            foot.z + whole_voxels(scene, door->height_m > 0 ? door->height_m : USUAL_HEIGHT_M);
    } else {
        box.to.z += headroom;
    }
    return (hx_doorway){hx_box_intersect(box, scene->world.bounds), fit.axis, HX_NO_SECTOR};
}

hx_edit hx_door_edit(hx_doorway way, int32_t index, const hx_thing *door, hx_micros time)
{
    hx_edit edit = {
        .time = time, .box = way.box, .material = HX_AIR, .door = index, .sector = way.sector};
    if (door != NULL && !door->open) {
        edit.material = door->secret         ? HX_SECRET_DOOR
                        : door->lock != NULL ? HX_LOCKED_DOOR
                                             : HX_DOOR;
    }
    return edit;
}

hx_status hx_edit_apply(const hx_edit *edit, hx_world *world, hx_error *err)
{
    if (edit->door < 0) {
        return hx_world_fill(world, edit->box, edit->material, err);
    }
    if (edit->sector != HX_NO_SECTOR) {
        world->leaves[edit->sector] = edit->material;
        return HX_OK;
    }
    hx_ivec3 voxel = edit->box.from;
    for (bool more = !hx_box_is_empty(edit->box); more; more = hx_box_next(edit->box, &voxel)) {
        const hx_material_id present = hx_world_peek(world, voxel);
        if (present != edit->material && (present == HX_AIR || hx_is_leaf(present))) {
            HX_TRY(hx_world_set_row(world, voxel, &edit->material, 1, err));
        }
    }
    return HX_OK;
}
