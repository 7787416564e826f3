/* A guide's life, and the order in which an order is answered. */
#include "render/level/narrate/guide.h"

#include "render/base/error.h"

static hx_status set_out(hx_guide *guide, const hx_scene *scene, hx_pose start, hx_error *err)
{
    HX_TRY(hx_rooms_find(scene, &guide->rooms, err));
    start = hx_pose_overlay(hx_rooms_start(guide->rooms), start);
    guide->facing = (start.yaw + HX_QUARTER_TURN / 2) / HX_QUARTER_TURN;
    start = (hx_pose){(start.given & HX_POSE_AT) | HX_POSE_YAW | HX_POSE_PITCH, start.at,
                      guide->facing * HX_QUARTER_TURN, 0, HX_CAMERA_FIRST};
    HX_TRY(hx_walker_create(scene, start, &guide->walker, err));
    HX_TRY(hx_narrator_create(guide->allocator, &guide->narrator, err));
    guide->narrator->leaves_facing_unsaid = true;
    size_t count = 0;
    (void)hx_rooms_list(guide->rooms, &count);
    guide->room_numbers = hx_allocate(guide->allocator, count + 1, sizeof *guide->room_numbers);
    guide->known_rooms = hx_allocate(guide->allocator, count + 1, sizeof(bool));
    guide->described_rooms = hx_allocate(guide->allocator, count + 1, sizeof(bool));
    if (guide->room_numbers == NULL || guide->known_rooms == NULL ||
        guide->described_rooms == NULL) {
        return hx_fail_memory(err);
    }
    const hx_step *first = hx_guide_now(guide);
    guide->start_m = first->pose.at;
    HX_TRY(hx_guide_observe(guide));
    return guide->watcher.see != NULL ? guide->watcher.see(guide->watcher.context, first, err)
                                      : HX_OK;
}

hx_status hx_guide_create(const hx_scene *scene, hx_pose start, hx_step_watcher watcher,
                          hx_guide **guide, hx_error *err)
{
    *guide = NULL;
    hx_guide *made = hx_allocate(scene->allocator, 1, sizeof *made);
    if (made == NULL) {
        return hx_fail_memory(err);
    }
    *made = (hx_guide){.allocator = scene->allocator,
                       .watcher = watcher,
                       .observed_time = -1,
                       .room = -1,
                       .told_room = -1,
                       .told_exit = -1,
                       .err = err};
    const hx_status status = set_out(made, scene, start, err);
    if (status != HX_OK) {
        hx_guide_destroy(made);
        return status;
    }
    *guide = made;
    return HX_OK;
}

void hx_guide_destroy(hx_guide *guide)
{
    if (guide == NULL) {
        return;
    }
    hx_narrator_destroy(guide->narrator);
    hx_walker_destroy(guide->walker);
    hx_rooms_destroy(guide->rooms);
    void *const blocks[] = {guide->room_numbers, guide->known_rooms, guide->described_rooms,
                            guide->ways.items,   guide->items.items, guide->deeds.items};
    for (size_t i = 0; i < HX_COUNT(blocks); i++) {
        hx_release(guide->allocator, blocks[i]);
    }
    hx_release(guide->allocator, guide);
}

const hx_step *hx_guide_last_step(const hx_guide *guide)
{
    return hx_guide_now(guide);
}

/* ---- Questions ------------------------------------------------------------------------------- */

static bool is_threat(const hx_note *note)
{
    return hx_note_is_landmark(note) && note->percept.remark.priority == HX_PRIORITY_THREAT;
}

static bool is_exit(const hx_note *note)
{
    return hx_note_is_landmark(note) && note->percept.kind == HX_THING_EXIT;
}

static bool is_loot(const hx_note *note)
{
    return hx_note_is_landmark(note) && note->percept.kind == HX_THING_LOOT;
}

static bool is_door(const hx_note *note)
{
    return hx_note_is_landmark(note) && note->percept.kind == HX_THING_DOOR;
}

static hx_status list(hx_guide *guide, hx_verb verb)
{
    static const struct {
        hx_note_test *picks;
        hx_priority priority;
        const char *none;
    } lists[] = {{is_threat, HX_PRIORITY_THREAT, "No threats found"},
                 {is_exit, HX_PRIORITY_EXIT, "No exits found"},
                 {is_loot, HX_PRIORITY_LOOT, "No loot found"},
                 {is_door, HX_PRIORITY_FLAVOR, "No doors found"}};
    const size_t which = verb - HX_VERB_THREATS;
    size_t count = 0, ways = 0;
    HX_TRY(
        hx_narrator_list(guide->narrator, lists[which].picks, guide->listener, &count, guide->err));
    if (verb == HX_VERB_DOORS) {
        HX_TRY(hx_guide_tell_ways(guide, true, &ways));
    }
    return count + ways > 0 ? HX_OK
                            : hx_guide_say(guide, (hx_remark){.priority = lists[which].priority,
                                                              .event = "none",
                                                              .lead = lists[which].none});
}

static hx_status look(hx_guide *guide)
{
    static const uint32_t turns[] = {0, 3, 1, 2};
    hx_notebook *book = &guide->narrator->book;
    for (size_t i = 0; i < book->notes.count; i++) {
        hx_note *note = &book->notes.items[i];
        if (note->awareness == HX_SENSED && !note->percept.is_usual) {
            note->news = HX_FRESH;
        }
    }
    HX_TRY(hx_narrator_tell_threats(guide->narrator, guide->listener, guide->err));
    guide->told_exit = -1;
    HX_TRY(hx_guide_tell_exit(guide));
    HX_TRY(hx_narrator_catch_up(guide->narrator, guide->listener, guide->err));
    HX_TRY(hx_guide_tell_room(guide, true));
    size_t ways = 0;
    HX_TRY(hx_guide_tell_ways(guide, false, &ways));
    HX_TRY(hx_guide_tell_facing(guide));
    for (size_t i = 0; i < HX_COUNT(turns); i++) {
        HX_TRY(hx_guide_tell_range(guide, guide->facing + turns[i]));
    }
    return HX_OK;
}

static hx_status answer(hx_guide *guide, hx_verb verb)
{
    switch (verb) {
    case HX_VERB_LOOK:
        return look(guide);
    case HX_VERB_WHERE:
        HX_TRY(hx_guide_tell_room(guide, true));
        HX_TRY(hx_guide_tell_position(guide));
        return hx_guide_tell_facing(guide);
    case HX_VERB_ITEMS:
        return hx_guide_tell_items(guide);
    default:
        return list(guide, verb);
    }
}

/* ---- Deeds ----------------------------------------------------------------------------------- */

static hx_status act(hx_guide *guide, const hx_order *order, uint32_t heading, const char **refusal)
{
    const int32_t count = hx_clamp(order->count, 1, HX_MOST_REPEATS);
    hx_step foreseen;
    switch (order->verb) {
    case HX_VERB_STEP:
        guide->facing = order->by_compass ? heading : guide->facing;
        for (int32_t i = 0; i < count && guide->halt == HX_NO_HALT; i++) {
            HX_TRY(hx_guide_pace(guide, heading));
            const int32_t exit = hx_guide_now(guide)->exit;
            if (exit >= 0 && exit != guide->told_exit) {
                break;
            }
        }
        return HX_OK;
    case HX_VERB_TURN:
        guide->facing = heading;
        return hx_guide_stand(guide, false);
    case HX_VERB_WAIT:
        for (int32_t i = 0; i < count * HX_STEPS_A_SECOND && guide->halt == HX_NO_HALT; i++) {
            HX_TRY(hx_guide_stand(guide, false));
        }
        return HX_OK;
    case HX_VERB_GO:
        return hx_guide_go(guide, order->target, refusal);
    case HX_VERB_EXPLORE:
        return hx_guide_explore(guide, refusal);
    default:
        hx_walker_foresee(guide->walker, &(hx_intent){0}, &foreseen);
        *refusal =
            foreseen.exit < 0 && foreseen.fate == HX_WALKING ? "There is no exit here" : NULL;
        return *refusal == NULL ? hx_guide_stand(guide, true) : HX_OK;
    }
}

/* How the footing differs from that of `before`, if that is worth a word. */
static const char *change_of_footing(const hx_step *before, const hx_step *after)
{
    const hx_fixed rise_m = hx_difference(after->pose.at.z, before->pose.at.z);
    if ((before->water_m > 0) != (after->water_m > 0)) {
        return after->water_m > 0 ? "into water" : "out of the water";
    }
    return hx_abs(rise_m) < HX_ONE / 3 ? NULL : rise_m > 0 ? "and up" : "and down";
}

static hx_status acknowledge(hx_guide *guide, const hx_order *order, const hx_step *before)
{
    static const char *const steps[2][4] = {{"Forward", "Right", "Back", "Left"},
                                            {"North", "East", "South", "West"}};
    if (order->verb == HX_VERB_WAIT && hx_guide_now(guide)->time > before->time) {
        return hx_guide_say_plainly(guide, "waited", "You wait");
    }
    if (guide->halt == HX_HALT_TELEPORT) {
        return hx_guide_say_plainly(guide, "teleported", "Teleported");
    }
    if (guide->walked_m == 0) {
        return HX_OK;
    }
    const bool is_step = order->verb == HX_VERB_STEP;
    const bool is_far = guide->walked_m > HX_ONE + HX_ONE / 2 || !is_step || order->count > 1;
    return hx_guide_say(
        guide, (hx_remark){
                   .priority = HX_PRIORITY_FLAVOR,
                   .event = "walked",
                   .lead = is_step ? steps[order->by_compass][order->quarters % 4] : "Walked",
                   .place = {.given = is_far && guide->walked_m >= HX_ONE / 2 ? HX_SAY_DISTANCE : 0,
                             .distance_m = guide->walked_m},
                   .details = {change_of_footing(before, hx_guide_now(guide))}});
}

/* Threats come first; then what was done, what is new, and how the ground lies. */
static hx_status report(hx_guide *guide, const hx_order *order, uint32_t heading,
                        const hx_step *before)
{
    if (guide->halt == HX_HALT_FATE) {
        return hx_guide_tell_deeds(guide);
    }
    const bool is_journey = order->verb == HX_VERB_GO || order->verb == HX_VERB_EXPLORE;
    if (guide->warning.halt != HX_NO_HALT) {
        HX_TRY(hx_guide_tell_warning(guide));
    }
    HX_TRY(hx_narrator_tell_threats(guide->narrator, guide->listener, guide->err));
    HX_TRY(acknowledge(guide, order, before));
    HX_TRY(hx_guide_tell_deeds(guide));
    const bool met_door =
        guide->deeds.count > 0 && guide->deeds.items[guide->deeds.count - 1].kind != HX_TOOK;
    const bool bumped = guide->halt == HX_HALT_BARRED && !met_door;
    if (bumped) {
        HX_TRY(hx_guide_tell_barrier(guide, is_journey ? guide->facing : heading));
    }
    const bool tells_facing = order->verb == HX_VERB_TURN || is_journey;
    HX_TRY(hx_guide_tell_exit(guide));
    if (order->verb == HX_VERB_TURN ||
        (is_journey && hx_guide_now(guide)->pose.yaw != before->pose.yaw)) {
        HX_TRY(hx_guide_tell_facing(guide));
    }
    HX_TRY(hx_narrator_catch_up(guide->narrator, guide->listener, guide->err));
    HX_TRY(hx_guide_tell_room(guide, false));
    /* After a journey, it is no news that the walls of its start are gone. */
    for (size_t i = 0; is_journey && i < HX_COUNT(guide->sides); i++) {
        guide->sides[i] = HX_GROUND_OPEN;
    }
    if (tells_facing) {
        HX_TRY(hx_guide_tell_range(guide, guide->facing));
    }
    return hx_guide_tell_changes(guide, tells_facing ? guide->facing : heading);
}

hx_status hx_guide_obey(hx_guide *guide, const hx_order *order, hx_listener listener, hx_error *err)
{
    guide->listener = listener;
    guide->err = err;
    if (hx_guide_now(guide)->fate != HX_WALKING) {
        return HX_OK;
    }
    if (order->verb >= HX_VERB_LOOK) {
        return answer(guide, order->verb);
    }
    guide->halt = HX_NO_HALT;
    guide->waived = guide->warning;
    guide->warning = (hx_warning){0};
    guide->walked_m = 0;
    guide->deeds.count = 0;
    const hx_step before = *hx_guide_now(guide);
    const uint32_t heading = (order->quarters + (order->by_compass ? 0 : guide->facing)) % 4;
    const char *refusal = NULL;
    HX_TRY(act(guide, order, heading, &refusal));
    /* The player turns only with a step of time: one who bumps a wall still faces as before. */
    guide->facing = hx_guide_now(guide)->pose.yaw / HX_QUARTER_TURN;
    HX_TRY(hx_guide_observe(guide));
    return refusal != NULL ? hx_guide_say_plainly(guide, "refused", refusal)
                           : report(guide, order, heading, &before);
}
