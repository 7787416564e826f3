/* Finding a level's rooms: the list of stages, and reading what they found. */
#include "render/level/rooms/rooms.h"

#include "render/base/error.h"

static int32_t heart_of(const hx_rooms *rooms, const hx_room *room)
{
    return hx_floor_under(&rooms->floor, hx_scene_in_voxels(rooms->floor.scene, room->heart));
}

/* None, if a door fills it. */
static int64_t area_to_start_in(const hx_rooms *rooms, const hx_room *room)
{
    return hx_floor_door(&rooms->floor, heart_of(rooms, room)) < 0 ? room->area_m2 + 1 : 0;
}

static void choose_start(hx_rooms *rooms)
{
    hx_floor *floor = &rooms->floor;
    rooms->start = hx_scene_pose(floor->scene, floor->as_given.time);
    rooms->start.given = HX_POSE_AT | HX_POSE_YAW | HX_POSE_PITCH;
    if (floor->start >= 0) {
        rooms->start.at = hx_in_metres(floor->scene, floor->start_feet);
        return;
    }
    int64_t largest = 0;
    for (size_t i = 0; i < rooms->count; i++) {
        const int64_t area = area_to_start_in(rooms, &rooms->list[i]);
        largest = area > largest ? area : largest;
    }
    /* A model's largest floor is often its roof. */
    rooms->start.at.z = INT32_MAX;
    for (const hx_room *room = rooms->list; room < rooms->list + rooms->count; room++) {
        if (4 * area_to_start_in(rooms, room) >= largest && room->heart.z < rooms->start.at.z) {
            rooms->start.at = room->heart;
            floor->start = heart_of(rooms, room);
        }
    }
}

static bool is_subject(const hx_rooms *rooms, size_t thing)
{
    return rooms->whereabouts[thing].room >= 0 &&
           rooms->floor.scene->things.items[thing].kind != HX_THING_DOOR;
}

static hx_status place_things(hx_rooms *rooms, hx_error *err)
{
    const size_t count = rooms->floor.scene->things.count;
    rooms->whereabouts = hx_allocate(rooms->floor.allocator, count, sizeof *rooms->whereabouts);
    if (rooms->whereabouts == NULL || !HX_RESERVE(rooms->floor.allocator, rooms->subjects, count)) {
        return hx_fail_memory(err);
    }
    for (size_t i = 0; i < count; i++) {
        const hx_presence thing = hx_floor_thing(&rooms->floor, i);
        const int32_t room =
            hx_is_placed_in_rooms(thing.state) ? hx_rooms_room_at(rooms, thing.at) : -1;
        rooms->whereabouts[i] = (hx_whereabouts){room, HX_CUT_OFF, -1};
        if (is_subject(rooms, i)) {
            rooms->list[room].subject_count++;
        }
    }
    for (size_t i = 0; i < rooms->count; i++) {
        rooms->subjects.count += rooms->list[i].subject_count;
        rooms->list[i].first_subject = rooms->subjects.count;
    }
    for (size_t i = count; i-- > 0;) {
        if (is_subject(rooms, i)) {
            rooms->subjects.items[--rooms->list[rooms->whereabouts[i].room].first_subject] =
                (uint32_t)i;
        }
    }
    return HX_OK;
}

typedef hx_status stages(hx_rooms *rooms, const hx_spot_scratch *scratch, hx_error *err);

static hx_status stages_to_start(hx_rooms *rooms, const hx_spot_scratch *scratch, hx_error *err)
{
    hx_measure_breadth(&rooms->floor, scratch);
    HX_TRY(hx_partition(rooms, scratch, err));
    HX_TRY(hx_describe_rooms(rooms, scratch, err));
    if (rooms->count > 0) {
        choose_start(rooms);
    }
    return HX_OK;
}

static hx_status all_stages(hx_rooms *rooms, const hx_spot_scratch *scratch, hx_error *err)
{
    HX_TRY(stages_to_start(rooms, scratch, err));
    HX_TRY(hx_map_rooms(rooms, err));
    HX_TRY(place_things(rooms, err));
    if (rooms->count > 0) {
        HX_TRY(hx_floor_find_leaps(&rooms->floor, err));
        HX_TRY(hx_judge_reach(rooms, scratch, err));
        HX_TRY(hx_find_entrances(rooms, scratch, err));
    }
    return hx_set_watches(rooms, err);
}

static hx_status survey_and_run(hx_rooms *rooms, const hx_scene *scene, stages *run, hx_error *err)
{
    HX_TRY(hx_floor_survey(&rooms->floor, scene, err));
    const size_t count = rooms->floor.spots.count;
    int32_t *block = hx_allocate(scene->allocator, 4 * count, sizeof *block);
    if (block == NULL) {
        return hx_fail_memory(err);
    }
    const hx_spot_scratch scratch = {block, block + count, block + 2 * count, block + 3 * count};
    const hx_status status = run(rooms, &scratch, err);
    hx_release(scene->allocator, block);
    return status;
}

static hx_status find(const hx_scene *scene, stages *run, hx_rooms **rooms, hx_error *err)
{
    *rooms = NULL;
    if (scene->first_keyframe == NULL) {
        return hx_fail(err, HX_ERROR_USAGE, "finish the scene before finding its rooms");
    }
    HX_TRY(hx_scene_check_whole(scene, "finding the rooms", err));
    hx_rooms *made = hx_allocate(scene->allocator, 1, sizeof *made);
    if (made == NULL) {
        return hx_fail_memory(err);
    }
    const hx_status status = survey_and_run(made, scene, run, err);
    if (status != HX_OK) {
        hx_rooms_destroy(made);
        return status;
    }
    *rooms = made;
    return HX_OK;
}

hx_status hx_rooms_find(const hx_scene *scene, hx_rooms **rooms, hx_error *err)
{
    return find(scene, all_stages, rooms, err);
}

hx_status hx_find_start(const hx_scene *scene, hx_pose *start, hx_error *err)
{
    hx_rooms *rooms = NULL;
    HX_TRY(find(scene, stages_to_start, &rooms, err));
    *start = rooms->start;
    hx_rooms_destroy(rooms);
    return HX_OK;
}

void hx_rooms_destroy(hx_rooms *rooms)
{
    if (rooms == NULL) {
        return;
    }
    const hx_allocator *allocator = rooms->floor.allocator;
    void *const arrays[] = {rooms->list,        rooms->entrances.items, rooms->subjects.items,
                            rooms->whereabouts, rooms->map.items,       rooms->watches.items};
    for (size_t i = 0; i < HX_COUNT(arrays); i++) {
        hx_release(allocator, arrays[i]);
    }
    hx_floor_release(&rooms->floor);
    hx_release(allocator, rooms);
}

const hx_room *hx_rooms_list(const hx_rooms *rooms, size_t *count)
{
    *count = rooms->count;
    return rooms->list;
}

const hx_entrance *hx_rooms_entrances(const hx_rooms *rooms, size_t *count)
{
    *count = rooms->entrances.count;
    return rooms->entrances.items;
}

const uint32_t *hx_rooms_subjects(const hx_rooms *rooms, size_t *count)
{
    *count = rooms->subjects.count;
    return rooms->subjects.items;
}

const hx_whereabouts *hx_rooms_whereabouts(const hx_rooms *rooms, size_t *count)
{
    *count = rooms->floor.scene->things.count;
    return rooms->whereabouts;
}

const hx_floor_strip *hx_rooms_map(const hx_rooms *rooms, size_t *count)
{
    *count = rooms->map.count;
    return rooms->map.items;
}

hx_pose hx_rooms_start(const hx_rooms *rooms)
{
    return rooms->start;
}

int32_t hx_rooms_room_at(const hx_rooms *rooms, hx_vec3 at)
{
    const int32_t spot =
        hx_floor_nearest(&rooms->floor, hx_scene_in_voxels(rooms->floor.scene, at));
    return spot >= 0 ? rooms->floor.spots.items[spot].room : -1;
}

hx_fixed hx_rooms_spacing(const hx_rooms *rooms)
{
    return rooms->floor.pitch * rooms->floor.scene->shape.unit_m;
}
