/* unreachable: exits, keys and loot that the walker cannot get to. */
#include "render/level/audit/glance.h"

/* Trying a fix walks the whole level again. */
enum { MOST_REMEDIES = 4 };

typedef struct survey {
    hx_level level;
    const hx_whereabouts *whereabouts;
    hx_verdict *verdict;
    size_t *last_fault; /* for each door, one past the last fault of something behind it */
    size_t *freed_by;   /* for each thing, one past the fault of a key whose fix frees it too */
    int32_t remedies;
    bool has_way_out; /* an exit that is no secret can be reached */
    hx_error *err;
} survey;

static bool find_nearest_heart(const hx_rooms *rooms, hx_vec3 at, bool of_passage, hx_vec3 *heart)
{
    size_t count = 0;
    const hx_room *list = hx_rooms_list(rooms, &count);
    hx_fixed least = INT32_MAX;
    for (size_t i = 0; i < count; i++) {
        const hx_fixed distance = hx_vec3_length(hx_vec3_subtract(list[i].heart, at));
        if (list[i].reachable && list[i].is_passage == of_passage && distance < least) {
            least = distance;
            *heart = (hx_vec3){{hx_tidy_length(list[i].heart.x), hx_tidy_length(list[i].heart.y),
                                list[i].heart.z}};
        }
    }
    return least != INT32_MAX;
}

/* For the fault that is to be added next. */
static hx_status try_move(const survey *work, hx_fault *fault)
{
    const int32_t thing = fault->subject.thing;
    hx_fix fix = {.kind = HX_FIX_MOVE};
    const hx_vec3 at = work->level.scene->things.items[thing].at;
    if (!find_nearest_heart(work->level.rooms, at, false, &fix.at) &&
        !find_nearest_heart(work->level.rooms, at, true, &fix.at)) {
        return HX_OK;
    }
    hx_scene *mended = NULL;
    hx_rooms *rooms = NULL;
    size_t count = 0;
    HX_TRY(hx_mend(work->level.scene, fault->subject, &fix, &mended, work->err));
    const hx_status status = hx_rooms_find(mended, &rooms, work->err);
    if (status == HX_OK && hx_rooms_whereabouts(rooms, &count)[thing].reach == HX_REACHABLE) {
        fault->fix = fix;
        const hx_whereabouts *after = hx_rooms_whereabouts(rooms, &count);
        for (size_t i = 0; i < count; i++) {
            if (after[i].reach == HX_REACHABLE && work->freed_by[i] == 0) {
                work->freed_by[i] = work->verdict->faults.count + 1;
            }
        }
    }
    hx_rooms_destroy(rooms);
    hx_scene_destroy(mended);
    return status;
}

static hx_status check(survey *work, size_t index)
{
    const hx_scene *scene = work->level.scene;
    const hx_thing *thing = &scene->things.items[index];
    const hx_whereabouts place = work->whereabouts[index];
    const bool is_doom = hx_plays_like_doom(scene);
    /* What is sealed is secret too, and the lines round one exit are hidden. A spare exit is often
     * that of a deathmatch arena, which a lone player can only look into. */
    if (is_doom &&
        (!hx_is_subject(scene, thing) || (thing->kind == HX_THING_EXIT && work->has_way_out))) {
        return HX_OK;
    }
    /* The loot behind one door is one problem. */
    if (!is_doom && thing->kind == HX_THING_LOOT && thing->lock == NULL && place.door >= 0 &&
        work->last_fault[place.door] > 0) {
        hx_fault *earlier = &work->verdict->faults.items[work->last_fault[place.door] - 1];
        if (earlier->is_error || thing->secret || scene->imported || scene->player < 0) {
            earlier->more++;
            return HX_OK;
        }
    }
    hx_fault fault = {.rule = HX_RULE_UNREACHABLE,
                      .cause = place.reach == HX_BEHIND_LOCK ? HX_LOCKED_AWAY : HX_NO_WAY,
                      .is_error = !scene->imported && scene->player >= 0 && !thing->secret,
                      .subject = hx_suspect_of(scene, index),
                      .other = {place.door, -1},
                      .group = is_doom && !hx_is_needed(thing) ? HX_GROUP_UNREACHABLE : 0};
    if (work->freed_by[index] > 0) {
        const hx_fault *cause = &work->verdict->faults.items[work->freed_by[index] - 1];
        fault.fix = cause->fix;
        fault.fix.key = &scene->things.items[cause->subject.thing];
    } else if (!is_doom && index < scene->opening_things && work->remedies++ < MOST_REMEDIES) {
        HX_TRY(try_move(work, &fault));
    }
    HX_TRY(hx_verdict_add(work->verdict, &fault, work->err));
    if (place.door >= 0 && work->last_fault[place.door] == 0) {
        work->last_fault[place.door] = work->verdict->faults.count;
    }
    return HX_OK;
}

/* Keys come first, since moving one may set free the rest. */
static int urgency_of(const hx_thing *thing)
{
    return thing->kind == HX_THING_EXIT                   ? 1
           : thing->kind != HX_THING_LOOT || thing->minor ? -1
           : thing->lock != NULL                          ? 0
                                                          : 2;
}

hx_status hx_check_reach(hx_auditor *auditor, hx_level level, hx_verdict *verdict, hx_error *err)
{
    size_t count = 0;
    survey work = {level, hx_rooms_whereabouts(level.rooms, &count), verdict, .err = err};
    work.last_fault = hx_allocate(auditor->allocator, count + 1, sizeof *work.last_fault);
    work.freed_by = hx_allocate(auditor->allocator, count + 1, sizeof *work.freed_by);
    hx_status status =
        work.last_fault != NULL && work.freed_by != NULL ? HX_OK : hx_fail_memory(err);
    for (size_t i = 0; i < count; i++) {
        const hx_thing *thing = &level.scene->things.items[i];
        work.has_way_out |= thing->kind == HX_THING_EXIT && !thing->secret &&
                            work.whereabouts[i].reach == HX_REACHABLE;
    }
    for (int urgency = 0; urgency < 3; urgency++) {
        for (size_t i = 0; i < count && status == HX_OK; i++) {
            if (urgency_of(&level.scene->things.items[i]) == urgency &&
                work.whereabouts[i].reach != HX_REACHABLE) {
                status = check(&work, i);
            }
        }
    }
    hx_release(auditor->allocator, work.freed_by);
    hx_release(auditor->allocator, work.last_fault);
    return status;
}
