/* One step: the body slides along walls and falls, and things are touched on the way. */
#include "render/level/walk/doom.h"
#include "render/level/walk/walker.h"
#include "render/scene/door.h"

/* A move is made in strides of no more than the body's radius, so that it misses no wall. */
enum { FEWEST_STRIDES = 4, MOST_STRIDES = 20, CLOSING_HALVINGS = 6 };
#define GRAVITY_M HX_FIXED(0.1)      /* a step, each step */
#define FASTEST_FALL_M HX_FIXED(4.0) /* a step */

typedef struct stepper {
    const hx_walker *walker;
    const hx_scene *scene;
    hx_space space;
    hx_motion motion;
    hx_step *step;
    hx_vec3 trail[MOST_STRIDES]; /* the feet after each stride */
    int32_t strides;
    const hx_presence *door; /* the first that was walked into */
} stepper;

static void note(hx_step *step, hx_happening_kind kind, const hx_presence *thing)
{
    step->happenings[step->happening_count++] = (hx_happening){kind, thing->thing, thing->state};
    if (kind == HX_OPENED || kind == HX_UNLOCKED || kind == HX_TOOK) {
        hx_change *change = &step->changes[step->change_count++];
        *change = (hx_change){.kind = HX_CHANGE_REMOVE, .time = step->time, .thing = *thing->state};
        if (kind != HX_TOOK) {
            change->kind = HX_CHANGE_THING;
            change->thing.open = true;
            change->fields = HX_FIELD_OPEN;
        }
    }
}

static bool try_move(stepper *work, hx_vec3 offset)
{
    const hx_body *body = &work->walker->body;
    hx_motion *motion = &work->motion;
    hx_vec3 to = hx_vec3_add(motion->stand.feet, offset);
    hx_stand stand;
    if (motion->z > motion->stand.feet.z) {
        /* Just past a ledge, the move goes on over the same floor, but cannot clear a pit. */
        to.z = motion->z;
        if (!hx_body_rest(body, &work->space, to, 0, &stand) ||
            stand.feet.z != motion->stand.feet.z) {
            return false;
        }
    } else if (!hx_body_shift(body, &work->space, &motion->stand, to.x, to.y, &stand)) {
        return false;
    } else if (motion->z - stand.footing.water <= body->build.step) {
        motion->z = stand.feet.z;
    }
    if (hx_body_teleport(body, &work->space, motion->stand.feet, to, &stand)) {
        motion->z = stand.feet.z;
        work->step->teleported = true;
    }
    motion->stand = stand;
    return true;
}

static bool try_shift(stepper *work, int axis, hx_fixed distance)
{
    hx_vec3 offset = {0};
    offset.axis[axis] = distance;
    return try_move(work, offset);
}

static const hx_presence *shut_door_at(const stepper *work, hx_vec3 feet)
{
    const hx_moment *moment = &work->walker->moment;
    for (size_t i = 0; i < moment->things.count; i++) {
        const hx_thing *thing = moment->things.items[i].state;
        if (thing->kind != HX_THING_DOOR || thing->open) {
            continue;
        }
        const hx_doorway way = hx_doorway_of(work->scene, thing);
        if (hx_body_is_in_doorway(&work->walker->body, work->scene, feet, &way)) {
            return &moment->things.items[i];
        }
    }
    return NULL;
}

/* Goes that far, or up against whatever is in the way. */
static void slide(stepper *work, int axis, hx_fixed distance)
{
    if (distance == 0 || work->step->teleported || try_shift(work, axis, distance)) {
        return;
    }
    for (int halving = 1; halving <= CLOSING_HALVINGS && !work->step->teleported; halving++) {
        (void)try_shift(work, axis, distance / (1 << halving));
    }
    if (work->door == NULL) {
        const hx_body *body = &work->walker->body;
        hx_vec3 pressed = work->motion.stand.feet;
        pressed.axis[axis] += (distance > 0 ? 1 : -1) * (body->build.radius / 8);
        work->door = shut_door_at(work, pressed);
    }
    work->step->blocked = true;
}

/* Among slanting walls a stride is tried whole, since along one axis alone it might touch them. */
static void take_stride(stepper *work, hx_vec3 offset)
{
    const hx_vec3 start = work->motion.stand.feet;
    if (work->step->teleported ||
        (work->space.world->map != NULL && (offset.x | offset.y) != 0 && try_move(work, offset))) {
        return;
    }
    slide(work, 0, offset.x);
    slide(work, 1, offset.y);
    hx_vec3 rest = hx_vec3_subtract(offset, hx_vec3_subtract(work->motion.stand.feet, start));
    rest.z = 0;
    if (!work->step->teleported && work->door == NULL &&
        hx_space_deflect(&work->space, &work->walker->body.build, work->motion.stand.feet, &rest)) {
        (void)try_move(work, rest);
    }
}

static hx_vec3 feet_of(const hx_motion *motion)
{
    return (hx_vec3){{motion->stand.feet.x, motion->stand.feet.y, motion->z}};
}

static void move(stepper *work, hx_fixed east_m, hx_fixed north_m)
{
    const hx_fixed radius = work->walker->body.build.radius;
    const hx_fixed most = MOST_STRIDES * radius;
    const hx_fixed whole[2] = {
        hx_clamp(hx_scene_length_in_voxels(work->scene, east_m), -most, most),
        hx_clamp(hx_scene_length_in_voxels(work->scene, north_m), -most, most)};
    const int32_t strides =
        hx_max((hx_max(hx_abs(whole[0]), hx_abs(whole[1])) + radius - 1) / radius, FEWEST_STRIDES);
    for (int32_t i = 0; i < strides; i++) {
        hx_vec3 offset = {0};
        for (int axis = 0; axis < 2; axis++) {
            offset.axis[axis] = whole[axis] * (i + 1) / strides - whole[axis] * i / strides;
        }
        take_stride(work, offset);
        work->trail[i] = feet_of(&work->motion);
    }
    work->strides = strides;
}

static void leap(stepper *work, const hx_intent *intent)
{
    hx_motion *motion = &work->motion;
    const hx_vec3 from_m = hx_in_metres(work->scene, motion->stand.feet);
    const hx_fixed most = (HX_LONGEST_JUMP_M + 1) * HX_ONE;
    const hx_vec3 way_m = {
        {hx_clamp(intent->east_m, -most, most), hx_clamp(intent->north_m, -most, most), 0}};
    const hx_vec3 to = hx_scene_in_voxels(work->scene, hx_vec3_add(from_m, way_m));
    const hx_stand from = motion->stand;
    work->step->blocked = !hx_doom_run(&work->walker->body, work->scene, &work->space, &from, to.x,
                                       to.y, &motion->stand);
    motion->z = motion->stand.feet.z;
    move(work, 0, 0);
}

static void meet_door(stepper *work, const hx_motion *start)
{
    const char *lock = work->door->state->lock;
    if (lock != NULL && !hx_walker_has_key(work->walker, lock)) {
        note(work->step, HX_LOCKED_OUT, work->door);
        return;
    }
    note(work->step, lock != NULL ? HX_UNLOCKED : HX_OPENED, work->door);
    work->step->blocked = false;
    work->motion = *start;
    move(work, 0, 0);
}

static void fall(stepper *work)
{
    hx_motion *motion = &work->motion;
    motion->fall_speed =
        hx_min(motion->fall_speed + hx_scene_length_in_voxels(work->scene, GRAVITY_M),
               hx_scene_length_in_voxels(work->scene, FASTEST_FALL_M));
    const hx_fixed before = motion->z;
    motion->z = hx_max(motion->z - motion->fall_speed, motion->stand.feet.z);
    for (int32_t i = 0; i < work->strides; i++) {
        if (work->trail[i].z == before) {
            work->trail[i].z = hx_lerp(before, motion->z, (i + 1) * HX_ONE / work->strides);
        }
    }
}

static bool touches(const stepper *work, const hx_presence *thing, int32_t stride)
{
    const hx_body *body = &work->walker->body;
    const hx_micros time =
        work->step->time - HX_STEP_MICROS + HX_STEP_MICROS * (stride + 1) / work->strides;
    const hx_presence then = hx_scene_presence(work->scene, thing->thing, time);
    if (then.state == NULL) {
        return false;
    }
    const bool is_actor = then.state->kind == HX_THING_ACTOR;
    const hx_fixed height =
        is_actor ? hx_scene_length_in_voxels(
                       work->scene, work->scene->species.items[then.state->species].height_m)
                 : 0;
    const hx_vec3 feet = work->trail[stride], at = hx_scene_in_voxels(work->scene, then.at);
    return (then.state->kind == HX_THING_LOOT && hx_doom_takes(body, work->scene, feet, at)) ||
           hx_body_touches(body, &work->space, feet, at, height,
                           is_actor ? body->danger : body->grasp);
}

/* The first stride before `end` at which a thing is touched, or `end`. */
static int32_t first_touch(const stepper *work, const hx_presence *thing, int32_t end)
{
    const size_t *first = &work->scene->first_keyframe[thing->thing];
    const hx_body *body = &work->walker->body;
    const bool never_moves = first[0] == first[1];
    if (never_moves && !work->step->teleported &&
        hx_level_distance(work->trail[0], hx_scene_in_voxels(work->scene, thing->at)) >
            2 * MOST_STRIDES * body->build.radius + body->grasp) {
        return end;
    }
    int32_t stride = 0;
    while (stride < end && !touches(work, thing, stride)) {
        stride++;
    }
    return stride;
}

static bool is_lethal(const hx_scene *scene, const hx_thing *thing)
{
    return thing->kind == HX_THING_ACTOR && !thing->dying &&
           scene->species.items[thing->species].lethal;
}

static void touch_things(stepper *work, bool leave)
{
    const hx_presence *things = work->walker->moment.things.items;
    const size_t count = work->walker->moment.things.count;
    hx_step *step = work->step;
    const hx_presence *killer = NULL;
    const hx_presence *exit = NULL;
    int32_t lived = work->strides;
    for (size_t i = 0; i < count; i++) {
        const int32_t stride =
            is_lethal(work->scene, things[i].state) ? first_touch(work, &things[i], lived) : lived;
        killer = stride < lived ? &things[i] : killer;
        lived = stride;
    }
    for (size_t i = 0; i < count; i++) {
        const hx_thing_kind kind = things[i].state->kind;
        if (kind == HX_THING_LOOT && step->happening_count < HX_MOST_HAPPENINGS - 1 &&
            first_touch(work, &things[i], lived) < lived) {
            note(step, HX_TOOK, &things[i]);
        } else if (kind == HX_THING_EXIT && exit == NULL &&
                   touches(work, &things[i], work->strides - 1)) {
            exit = &things[i];
        }
    }
    if (killer != NULL) {
        note(step, HX_KILLED_BY, killer);
        step->fate = HX_DIED;
        (void)hx_body_rest(&work->walker->body, &work->space, work->trail[lived], 0,
                           &work->motion.stand);
        work->motion.z = work->trail[lived].z;
    } else if (exit != NULL) {
        step->exit = (int32_t)exit->thing;
        if (leave) {
            note(step, HX_LEFT_BY, exit);
            step->fate = HX_WON;
        }
    }
}

void hx_walker_describe(const hx_scene *scene, const hx_motion *motion, hx_step *step)
{
    const hx_footing *footing = &motion->stand.footing;
    step->pose.given = HX_POSE_AT | HX_POSE_YAW | HX_POSE_PITCH;
    step->pose.at = hx_in_metres(scene, feet_of(motion));
    step->falling = motion->z > motion->stand.feet.z;
    step->water_m = hx_mul(footing->water - footing->floor, scene->shape.unit_m);
    hx_change *change = &step->changes[0];
    *change = (hx_change){.time = step->time,
                          .thing = hx_thing_defaults(HX_THING_PLAYER),
                          .fields = HX_FIELD_AT | HX_FIELD_YAW | HX_FIELD_PITCH | HX_FIELD_POSTURE};
    change->thing.at = step->pose.at;
    change->thing.yaw = step->pose.yaw;
    change->thing.pitch = step->pose.pitch;
    if (!step->falling && motion->z > footing->floor) {
        change->thing.posture = HX_POSTURE_SWIMMING;
    }
}

/* The scene's own ticks may have filled the body's place, or taken its floor away. */
static bool regain_footing(stepper *work)
{
    hx_motion *motion = &work->motion;
    if (!hx_body_settle(&work->walker->body, &work->space, feet_of(motion), &motion->stand)) {
        return false;
    }
    motion->z = hx_max(motion->z, motion->stand.feet.z);
    return true;
}

static void act(stepper *work, const hx_intent *intent)
{
    const bool is_free = regain_footing(work) && work->motion.z == work->motion.stand.feet.z;
    const hx_motion start = work->motion;
    if (is_free && intent->leap && hx_plays_like_doom(work->scene)) {
        leap(work, intent);
    } else {
        move(work, is_free ? intent->east_m : 0, is_free ? intent->north_m : 0);
    }
    if (work->door != NULL && !work->step->teleported) {
        meet_door(work, &start);
    }
    if (work->motion.z > work->motion.stand.feet.z) {
        work->step->drop_m = hx_mul(start.z - work->motion.stand.feet.z, work->scene->shape.unit_m);
        fall(work);
    }
    if (work->motion.z == work->motion.stand.feet.z) {
        work->motion.fall_speed = 0;
    }
    touch_things(work, intent->leave);
    hx_step *step = work->step;
    if (step->teleported) {
        step->changes[step->change_count++] =
            (hx_change){.kind = HX_CHANGE_TELEPORT, .time = step->time, .thing.id = "player"};
    }
}

hx_motion hx_walker_plan(const hx_walker *walker, const hx_intent *intent, hx_step *step)
{
    const hx_scene *scene = walker->moment.scene;
    const hx_angle pitch =
        (hx_angle)hx_clamp((int32_t)intent->pitch, -(int32_t)HX_QUARTER_TURN, HX_QUARTER_TURN);
    *step = (hx_step){.time = walker->last.time + HX_STEP_MICROS,
                      .pose = {.yaw = intent->yaw, .pitch = pitch},
                      .fate = walker->last.fate,
                      .exit = -1,
                      .change_count = 1};
    stepper work = {.walker = walker,
                    .scene = scene,
                    .space = {walker->moment.world, scene->materials.items},
                    .motion = walker->motion,
                    .step = step};
    if (step->fate == HX_WALKING) {
        act(&work, intent);
    }
    hx_walker_describe(scene, &work.motion, step);
    return work.motion;
}
