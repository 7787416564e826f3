#include "render/level/narrate/percept.h"

#include "render/level/walk/body.h"
#include "render/overlay/arcs.h"
#include "render/overlay/curves.h"
#include "render/scene/door.h"
#include "render/sense/sight.h"

/* What is on or in a wall is looked for this far before it. */
enum { CLEARANCE = HX_ONE / 8, TITLE_LIFE = 2 * HX_SECOND };

void hx_remark_add_detail(hx_remark *remark, const char *detail)
{
    size_t count = 0;
    while (remark->details[count] != NULL) {
        count++;
    }
    remark->details[count] = detail;
}

static void add_state(hx_remark *remark, const hx_thing *thing)
{
    if (thing->dying) {
        hx_remark_add_detail(remark, "dying");
    }
    if (thing->posture != HX_POSTURE_STANDING) {
        hx_remark_add_detail(remark, hx_posture_names[thing->posture]);
    }
    for (unsigned condition = 0; hx_condition_names[condition] != NULL; condition++) {
        if ((thing->conditions >> condition & 1) != 0) {
            hx_remark_add_detail(remark, hx_condition_names[condition]);
        }
    }
}

/* ---- Things that have a place ---------------------------------------------------------------- */

/* A door is seen by the face that it turns to the eye. */
static hx_bulk bulk_of_door(const hx_observer *observer, const hx_thing *door)
{
    const hx_doorway doorway = hx_doorway_of(observer->scene, door);
    const hx_box box = doorway.box;
    hx_bulk bulk = {.rise = (box.to.z - box.from.z) * (HX_ONE / 2)};
    bulk.length = 2 * bulk.rise;
    for (int axis = 0; axis < 3; axis++) {
        bulk.middle.axis[axis] = (box.from.axis[axis] + box.to.axis[axis]) * (HX_ONE / 2);
    }
    const int through = 1 - doorway.across;
    bulk.middle.axis[through] =
        hx_clamp(observer->eye.axis[through], box.from.axis[through] * HX_ONE - CLEARANCE,
                 box.to.axis[through] * HX_ONE + CLEARANCE);
    return bulk;
}

static bool sees_point(const hx_observer *observer, const hx_thing *thing, hx_vec3 at_m)
{
    hx_bulk bulk = {.middle = hx_scene_in_voxels(observer->scene, at_m)};
    const hx_fixed distance = hx_vec3_length(hx_vec3_subtract(observer->eye, bulk.middle));
    bulk.middle =
        hx_vec3_lerp(bulk.middle, observer->eye, hx_div(CLEARANCE, hx_max(distance, CLEARANCE)));
    return hx_glimpse_of(observer, thing, &bulk).seen;
}

static bool sees(const hx_stage *stage, const hx_presence *thing)
{
    const hx_scene *scene = stage->moment->scene;
    const hx_thing *state = thing->state;
    const hx_observer observer = {scene, stage->lighting, stage->placement->eye,
                                  stage->placement->framed};
    if (state->kind == HX_THING_CHALK) {
        return sees_point(&observer, state, thing->at);
    }
    if (state->kind == HX_THING_ROPE || state->kind == HX_THING_TRAIL) {
        return sees_point(&observer, state, thing->at) || sees_point(&observer, state, state->to) ||
               sees_point(&observer, state, hx_vec3_lerp(thing->at, state->to, HX_ONE / 2));
    }
    const hx_bulk bulk = state->kind == HX_THING_DOOR
                             ? bulk_of_door(&observer, state)
                             : hx_bulk_of(scene, state, hx_scene_in_voxels(scene, thing->at));
    return hx_glimpse_of(&observer, state, &bulk).seen;
}

/* A picture's corners reach farther than its middle, and a plan has no depth to run out of. */
static bool is_out_of_range(const hx_stage *stage, const hx_presence *thing)
{
    const hx_placement *placement = stage->placement;
    const hx_vec3 at = hx_scene_in_voxels(stage->moment->scene, thing->at);
    return !placement->framed && placement->camera != HX_CAMERA_TACTICAL &&
           thing->state->kind <= HX_THING_DOOR &&
           hx_vec3_length(hx_vec3_subtract(at, placement->eye)) / 2 > placement->view.far;
}

static void describe_actor(const hx_scene *scene, const hx_thing *actor, hx_percept *percept)
{
    const hx_species *species = &scene->species.items[actor->species];
    const bool is_threat = species->role == HX_ROLE_THREAT;
    hx_remark *remark = &percept->remark;
    remark->priority = is_threat ? HX_PRIORITY_THREAT : HX_PRIORITY_FLAVOR;
    remark->lead = is_threat ? "Threat" : "You see";
    remark->mimics = species->mimics;
    remark->tell = species->tell;
    percept->is_lethal = species->lethal && !actor->dying;
    add_state(remark, actor);
}

static hx_awareness perceive_placed(const hx_stage *stage, const hx_presence *thing,
                                    hx_percept *percept)
{
    const hx_thing *state = thing->state;
    const bool is_on_map = stage->placement->camera == HX_CAMERA_TACTICAL && hx_is_charted(state);
    if (!is_on_map && (is_out_of_range(stage, thing) || !sees(stage, thing))) {
        return HX_UNSENSED;
    }
    hx_remark *remark = &percept->remark;
    percept->is_placed = true;
    percept->at_m = thing->at;
    remark->event = "seen";
    remark->name = hx_scene_name_of(stage->moment->scene, state);
    switch (state->kind) {
    case HX_THING_ACTOR:
        describe_actor(stage->moment->scene, state, percept);
        break;
    case HX_THING_EXIT:
        remark->priority = HX_PRIORITY_EXIT;
        remark->lead = "Exit";
        break;
    case HX_THING_LOOT:
        remark->priority = HX_PRIORITY_LOOT;
        remark->lead = state->lock != NULL ? "Key" : "Loot";
        break;
    case HX_THING_DOOR:
        remark->lead = state->open ? "Open door" : state->lock != NULL ? "Locked door" : "Door";
        break;
    case HX_THING_CHALK:
        remark->lead = "Chalk mark";
        break;
    default:
        remark->lead = state->kind == HX_THING_ROPE ? "Rope" : "Arc of a throw";
    }
    return HX_SENSED;
}

/* ---- What is on the screen itself ------------------------------------------------------------ */

static hx_awareness perceive_event(const hx_thing *event, hx_micros now, hx_percept *percept)
{
    static const char *const leads[] = {"Flash", "You are hurt", "Place"};
    const bool is_title = event->variant == HX_EVENT_TITLE;
    if (now < event->time || now - event->time >= (is_title ? TITLE_LIFE : HX_ARCS_LIFE) ||
        (is_title && event->name == NULL)) {
        return HX_ABSENT;
    }
    percept->key = percept->remark.event = hx_event_names[event->variant];
    percept->began = event->time;
    percept->remark.lead = leads[event->variant];
    percept->remark.name = event->name;
    if (event->variant == HX_EVENT_DAMAGE) {
        percept->remark.priority = HX_PRIORITY_THREAT;
    }
    return HX_SENSED;
}

static void describe_status(const hx_thing *state, hx_percept *percept)
{
    hx_remark *remark = &percept->remark;
    remark->event = hx_thing_kind_names[state->kind];
    percept->is_usual = !state->active;
    if (state->kind == HX_THING_PLAYER) {
        remark->lead = "You are";
        add_state(remark, state);
        percept->is_usual = remark->details[0] == NULL;
        if (percept->is_usual) {
            hx_remark_add_detail(remark, "back to normal");
        } else if ((state->conditions >> HX_BURNING & 1) != 0) {
            remark->priority = HX_PRIORITY_THREAT;
        }
    } else if (state->kind == HX_THING_PAUSE) {
        remark->lead = state->active ? "Paused" : "Resumed";
    } else if (!state->active) {
        remark->lead = "Your hands are empty";
    } else {
        remark->lead = state->kind == HX_THING_HINT ? "Hint"
                       : state->name != NULL        ? "Holding"
                                                    : "Holding something";
        remark->name = state->name;
        remark->key = state->key;
    }
}

hx_awareness hx_perceive(const hx_stage *stage, const hx_presence *thing, hx_percept *percept)
{
    const hx_thing *state = thing->state;
    const hx_micros now = stage->moment->now;
    if (state->kind == HX_THING_LIGHT || state->kind == HX_THING_PARTICLE ||
        state->kind == HX_THING_SOUND || state->visibility == HX_HIDDEN ||
        (state->kind == HX_THING_HINT && !state->active) ||
        (state->kind == HX_THING_DOOR && state->secret && !state->open) ||
        (state->kind == HX_THING_TRAIL && state->time != HX_ALWAYS &&
         (now < state->time || now - state->time >= hx_trail_life(thing)))) {
        return HX_ABSENT;
    }
    const char *id = stage->moment->scene->things.items[thing->thing].id;
    *percept = (hx_percept){
        .kind = state->kind, .key = id, .remark = {.priority = HX_PRIORITY_FLAVOR, .id = id}};
    switch (state->kind) {
    case HX_THING_EVENT:
        return perceive_event(state, now, percept);
    case HX_THING_PLAYER:
    case HX_THING_HINT:
    case HX_THING_HELD:
    case HX_THING_PAUSE:
        describe_status(state, percept);
        return HX_SENSED;
    default:
        return perceive_placed(stage, thing, percept);
    }
}

hx_percept hx_percept_of_sound(const hx_scene *scene, const hx_thing *sound, hx_heard heard)
{
    const char *way = heard.through_grate  ? "through a grate"
                      : heard.round_corner ? "round a corner"
                                           : NULL;
    hx_percept percept = {.kind = HX_THING_SOUND,
                          .key = sound->name != NULL ? sound->name : "",
                          .remark = {.priority = HX_PRIORITY_FLAVOR,
                                     .event = "sound",
                                     .lead = "Sound",
                                     .id = sound->id,
                                     .name = sound->name,
                                     .details = {way}},
                          .at_m = hx_in_metres(scene, heard.from),
                          .began = sound->time,
                          .is_placed = true};
    /* Anywhere from the feet to the ears is level with the player. */
    percept.at_m.z = hx_difference(percept.at_m.z, scene->settings.eye_m / 2);
    return percept;
}

hx_percept hx_percept_of_facing(hx_angle yaw)
{
    static const char *const leads[] = {
        "Facing north", "Facing north-east", "Facing east", "Facing south-east",
        "Facing south", "Facing south-west", "Facing west", "Facing north-west"};
    return (hx_percept){.kind = HX_THING_PLAYER,
                        .key = "facing",
                        .remark = {.priority = HX_PRIORITY_FLAVOR,
                                   .event = "facing",
                                   .lead = leads[(yaw + HX_QUARTER_TURN / 4) >> 29]}};
}
