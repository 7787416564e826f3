/* Moving the walker with care: nothing deadly is done before it has been warned of. */
#include "render/base/error.h"
#include "render/level/narrate/guide.h"
#include "render/overlay/arcs.h"

#include <string.h>

#define STRIDE_M HX_FIXED(0.25)

/* One that was told and has stayed where it was is no reason to stop. */
static bool is_new_threat(const hx_note *note)
{
    return note->news >= HX_MOVED && note->news != HX_GONE &&
           note->percept.remark.priority == HX_PRIORITY_THREAT &&
           (!note->was_told || !note->percept.is_placed ||
            hx_level_distance(note->told_at_m, note->percept.at_m) >= HX_ONE);
}

hx_status hx_guide_observe(hx_guide *guide)
{
    const hx_step *step = hx_guide_now(guide);
    if (guide->observed_time == step->time) {
        return HX_OK;
    }
    guide->observed_time = step->time;
    hx_shot shot = hx_shot_defaults();
    shot.time = (hx_time){step->time, HX_SECOND};
    shot.pose.given = HX_POSE_CAMERA; /* the first, whichever the scene would show */
    HX_TRY(hx_narrator_observe(guide->narrator, hx_walker_scene(guide->walker), &shot, guide->err));
    /* What the player took or opened is told as a deed. */
    for (size_t i = 0; i < guide->deeds.count; i++) {
        const hx_thing *thing =
            &hx_walker_scene(guide->walker)->things.items[guide->deeds.items[i].thing];
        hx_note *note = hx_notebook_find(&guide->narrator->book, thing->kind, thing->id);
        if (note != NULL) {
            note->news = HX_NO_NEWS;
        }
    }
    const int32_t room = hx_rooms_room_at(guide->rooms, step->pose.at);
    guide->room = room >= 0 ? room : guide->room;
    if (room >= 0 && guide->room_numbers[room] == 0) {
        size_t count = 0;
        const bool is_passage = hx_rooms_list(guide->rooms, &count)[room].is_passage;
        guide->room_numbers[room] = is_passage ? -1 : ++guide->rooms_numbered;
        guide->known_rooms[room] = true;
    }
    return HX_OK;
}

static hx_status note_deeds(hx_guide *guide, const hx_step *step)
{
    for (size_t i = 0; i < step->happening_count; i++) {
        const hx_happening *happening = &step->happenings[i];
        const hx_deed deed = {happening->kind, happening->index,
                              happening->thing->visibility == HX_HIDDEN};
        if (!HX_PUSH(guide->allocator, guide->deeds, deed) ||
            (deed.kind == HX_TOOK && !HX_PUSH(guide->allocator, guide->items, deed.thing))) {
            return hx_fail_memory(guide->err);
        }
    }
    return HX_OK;
}

/* One who has chosen to die is not then stopped for the drop on the way. */
static void warn(hx_guide *guide, hx_warning warning)
{
    if ((guide->waived.halt != warning.halt && guide->waived.halt != HX_HALT_DEADLY) ||
        hx_level_distance(guide->waived.goal_m, warning.goal_m) > STRIDE_M) {
        guide->halt = warning.halt;
        guide->warning = warning;
    }
}

/* An actor that the game hides leaves no trace, not even a warning. */
static void look_before(hx_guide *guide, const hx_intent *intent, hx_vec3 goal_m, bool for_ledges)
{
    hx_step step;
    hx_walker_foresee_landing(guide->walker, intent, &step);
    if (step.fate == HX_DIED) {
        const hx_happening *death = &step.happenings[step.happening_count - 1];
        if (death->thing->visibility != HX_HIDDEN) {
            warn(guide, (hx_warning){HX_HALT_DEADLY, goal_m, .killer = death->index});
            return;
        }
    }
    const hx_fixed step_m = hx_scene_settings(hx_walker_scene(guide->walker))->step_m;
    if (for_ledges && step.drop_m > step_m + step_m / 64) {
        warn(guide, (hx_warning){HX_HALT_LEDGE, goal_m, .drop_m = step.drop_m});
    }
}

static hx_status take_step(hx_guide *guide, hx_intent intent, hx_vec3 goal_m)
{
    const hx_vec3 from = hx_guide_now(guide)->pose.at;
    intent.yaw = guide->facing * HX_QUARTER_TURN;
    /* It is too late to warn one who is falling. */
    if (guide->halt == HX_NO_HALT && !hx_guide_now(guide)->falling) {
        look_before(guide, &intent, goal_m, false);
    }
    if (guide->halt != HX_NO_HALT) {
        return HX_OK;
    }
    HX_TRY(hx_walker_step(guide->walker, &intent, guide->err));
    const hx_step *step = hx_guide_now(guide);
    const hx_fixed walked_m = step->teleported ? 0 : hx_level_distance(from, step->pose.at);
    guide->walked_m = hx_clamp_wide((int64_t)guide->walked_m + walked_m, 0, INT32_MAX);
    HX_TRY(note_deeds(guide, step));
    if (guide->watcher.see != NULL) {
        HX_TRY(guide->watcher.see(guide->watcher.context, step, guide->err));
    }
    if (step->fate != HX_WALKING) {
        guide->halt = HX_HALT_FATE;
    } else if (step->teleported) {
        guide->halt = HX_HALT_TELEPORT;
    }
    return step->time - guide->observed_time >= HX_ARCS_LIFE ? hx_guide_observe(guide) : HX_OK;
}

static hx_status stop_for_threats(hx_guide *guide)
{
    HX_TRY(hx_guide_observe(guide));
    if (guide->halt == HX_NO_HALT && hx_notebook_holds(&guide->narrator->book, is_new_threat)) {
        guide->halt = HX_HALT_THREAT;
    }
    return HX_OK;
}

static hx_status walk_to(hx_guide *guide, hx_vec3 goal_m)
{
    const hx_intent whole = hx_walker_toward(guide->walker, goal_m, INT32_MAX);
    if (guide->halt == HX_NO_HALT && (whole.east_m != 0 || whole.north_m != 0)) {
        look_before(guide, &whole, goal_m, true);
    }
    while (guide->halt == HX_NO_HALT) {
        const hx_step before = *hx_guide_now(guide);
        const hx_intent intent = hx_walker_toward(guide->walker, goal_m, STRIDE_M);
        if (intent.east_m == 0 && intent.north_m == 0 && !before.falling) {
            break;
        }
        HX_TRY(take_step(guide, intent, goal_m));
        const hx_step *step = hx_guide_now(guide);
        const bool is_stuck = memcmp(&before.pose.at, &step->pose.at, sizeof step->pose.at) == 0 &&
                              step->change_count == 1;
        if (guide->halt == HX_NO_HALT && is_stuck) {
            guide->halt = HX_HALT_BARRED;
        }
    }
    return HX_OK;
}

hx_status hx_guide_advance(hx_guide *guide, hx_vec3 goal_m)
{
    HX_TRY(walk_to(guide, goal_m));
    return stop_for_threats(guide);
}

hx_status hx_guide_leap(hx_guide *guide, hx_vec3 goal_m)
{
    hx_intent intent = hx_walker_toward(guide->walker, goal_m, INT32_MAX);
    intent.leap = true;
    HX_TRY(take_step(guide, intent, goal_m));
    if (guide->halt == HX_NO_HALT && hx_guide_now(guide)->blocked) {
        guide->halt = HX_HALT_BARRED;
    }
    return stop_for_threats(guide);
}

hx_status hx_guide_stand(hx_guide *guide, bool leave)
{
    do {
        HX_TRY(take_step(guide, (hx_intent){.leave = leave}, hx_guide_now(guide)->pose.at));
    } while (guide->halt == HX_NO_HALT && hx_guide_now(guide)->falling);
    return stop_for_threats(guide);
}

/* Walking into a door opens it, and that is also how a secret one is found. */
static hx_status push_against(hx_guide *guide, uint32_t quarter)
{
    const hx_vec3 metre = hx_metre_toward(quarter);
    const hx_intent push = {.east_m = metre.x, .north_m = metre.y};
    hx_step step;
    hx_walker_foresee(guide->walker, &push, &step);
    const hx_happening_kind first = step.happening_count > 0 ? step.happenings[0].kind : HX_TOOK;
    if (first == HX_OPENED || first == HX_UNLOCKED) {
        HX_TRY(take_step(guide, push, hx_guide_now(guide)->pose.at));
    } else if (first == HX_LOCKED_OUT) {
        step.happening_count = 1;
        HX_TRY(note_deeds(guide, &step));
    }
    guide->halt = guide->halt == HX_NO_HALT ? HX_HALT_BARRED : guide->halt;
    return HX_OK;
}

hx_status hx_guide_pace(hx_guide *guide, uint32_t quarter)
{
    const hx_pace pace = hx_feel_pace(guide->walker, &guide->walker->motion.stand, quarter);
    if (hx_ground_bars(pace.ground)) {
        return push_against(guide, quarter);
    }
    const hx_scene *scene = hx_walker_scene(guide->walker);
    const hx_vec3 via_m = hx_in_metres(scene, pace.via.feet);
    const hx_vec3 to_m = hx_in_metres(scene, pace.to.feet);
    const hx_fixed walked_m = guide->walked_m;
    HX_TRY(walk_to(guide, via_m));
    guide->walked_m = walked_m;
    return hx_guide_advance(guide, to_m);
}
