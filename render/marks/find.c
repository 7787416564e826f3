#include "render/marks/find.h"

#define THICKNESS_M HX_FIXED(0.3)
#define DEPTH_STEP_M HX_FIXED(0.2)
#define CURSED_CAST ((hx_linear){{HX_FIXED(0.55), HX_FIXED(0.2), HX_ONE}})
#define SMALLEST_BODY HX_FIXED(2.5) /* samples */

enum {
    SMALLEST_CAST = 12,
    PLAYER_GOLD = 0xFFD060,
    PLAYER_BLUE = 0x5878D8,
    FEWEST_STEPS = 3,
    LARGEST_SIZE = 4000
};

typedef struct finder {
    const hx_stage *stage;
    const hx_view *view;
    hx_frustum frustum;
    hx_observer observer;
    hx_fixed thickness, depth_step;
    bool from_above;
} finder;

/* ---- Placing --------------------------------------------------------------------------------- */

/* On a plan a thing is at the depth of its top, so that it shows over whatever it stands beside.
 * Those above the slice are shown if they are in the same storey. */
static bool place_on_plan(const finder *work, hx_sighting *seen)
{
    const hx_vec3 middle = seen->bulk.middle;
    const hx_fixed slice = work->view->centre.origin.z;
    const hx_vec3 top = {{middle.x, middle.y, hx_min(middle.z + seen->bulk.rise, slice - 2)}};
    const hx_vec3 foot = {{middle.x, middle.y, middle.z - seen->bulk.rise + HX_SLICE_GAP / 2}};
    hx_projection spot;
    if (!hx_project(&work->frustum.projector, top, &spot)) {
        return false;
    }
    seen->x = spot.x >> 16;
    seen->y = spot.y >> 16;
    seen->depth = spot.depth;
    if (seen->x < 0 || seen->x >= work->view->width || seen->y < 0 ||
        seen->y >= work->view->height) {
        return false;
    }
    const hx_space *space = &work->stage->lighting->space;
    const hx_vec3 cut = {{middle.x, middle.y, slice}};
    if (foot.z > slice) {
        return foot.z - slice < work->stage->placement->near &&
               hx_space_connects(space, foot, cut, HX_BLOCKS_SIGHT);
    }
    return hx_space_connects(space, cut, top, HX_BLOCKS_SIGHT);
}

static bool is_ever_in_front(const finder *work, hx_rect area, hx_fixed depth)
{
    const hx_samples *samples = work->stage->samples;
    const int32_t across = work->view->width / samples->width;
    const int32_t down = work->view->height / samples->height;
    area = (hx_rect){area.left / across, area.top / down, (area.right + across - 1) / across,
                     (area.bottom + down - 1) / down};
    area = hx_rect_within(area, (hx_rect){0, 0, samples->width, samples->height});
    for (int32_t y = area.top; y < area.bottom; y++) {
        const hx_fixed *world = &samples->opaque.depth[y * samples->stride];
        for (int32_t x = area.left; x < area.right; x++) {
            if (depth <= world[x]) {
                return true;
            }
        }
    }
    return false;
}

static hx_fixed ramp(hx_fixed value, hx_fixed none, hx_fixed all)
{
    return (hx_clamp(hx_div(value - none, all - none), 0, HX_ONE) + HX_ONE / 8) & -(HX_ONE / 4);
}

/* The player and exits fade early: the one is always in the way, and the other is walked through.
 */
static hx_fixed opacity_of(const finder *work, const hx_sighting *seen, hx_fixed depth)
{
    const hx_thing_kind kind = seen->state->kind;
    const hx_fixed clear = kind == HX_THING_ACTOR ? hx_min(seen->bulk.length / 8, work->thickness)
                                                  : seen->bulk.length / 2;
    const hx_fixed whole = kind == HX_THING_PLAYER ? 3 * clear : 2 * clear;
    return hx_min(work->stage->has_pixels ? HX_ONE
                                          : ramp(seen->size, SMALLEST_BODY, 2 * SMALLEST_BODY),
                  work->stage->placement->framed ? HX_ONE : ramp(depth, clear, whole));
}

/* A body comes nearer in steps, fifteen a second at a walk. Its size, its place on the screen and
 * its fading then change in the same frames, and between those it is not redrawn. */
static hx_fixed to_nearest_step(const finder *work, const hx_sighting *seen, hx_fixed depth)
{
    const hx_fixed step = work->depth_step;
    const bool exact = work->stage->has_pixels || work->stage->placement->framed ||
                       seen->state->kind == HX_THING_PLAYER || depth / FEWEST_STEPS < step;
    return exact ? 0 : step / 2 - depth % step;
}

static bool place_in_view(const finder *work, hx_sighting *seen)
{
    const hx_ray axis = work->frustum.axis;
    const hx_fixed depth =
        hx_clamp_wide(hx_vec3_dot(hx_vec3_subtract(seen->bulk.middle, axis.origin), axis.direction),
                      1, INT32_MAX);
    const hx_vec3 shift = hx_vec3_scale(axis.direction, to_nearest_step(work, seen, depth));
    hx_projection spot;
    if (!hx_project(&work->frustum.projector, hx_vec3_add(seen->bulk.middle, shift), &spot)) {
        return false;
    }
    const int64_t size = ((int64_t)seen->bulk.length * spot.scale) >> 16;
    seen->size = hx_clamp_wide(size, 1, LARGEST_SIZE * HX_ONE);
    const hx_fixed stoop = hx_div(2 * seen->bulk.rise, seen->bulk.length);
    seen->x = spot.x >> 16;
    seen->y = (spot.y + hx_mul(seen->size, stoop) / 2 + HX_ONE / 2) >> 16;
    seen->span = hx_mul(seen->size, stoop);
    seen->opacity = opacity_of(work, seen, spot.depth);
    seen->depth = depth;
    const int32_t height = (seen->size >> 16) + 1;
    const int32_t reach = HX_WIDEST_REACH * height;
    const hx_rect area = {seen->x - reach, seen->y - height, seen->x + reach, seen->y + 1};
    return is_ever_in_front(work, area, seen->depth - work->thickness);
}

/* A body has a front, which stands clear of the wall behind it, but not through one before it. */
static void bring_forward(const finder *work, hx_sighting *seen)
{
    if (seen->opacity == 0) {
        return;
    }
    const hx_vec3 back = hx_vec3_subtract(work->view->centre.origin, seen->bulk.middle);
    const hx_fixed distance = hx_max(hx_vec3_length(back), 1);
    const hx_ray ray = {
        seen->bulk.middle,
        {{hx_div(back.x, distance), hx_div(back.y, distance), hx_div(back.z, distance)}}};
    const hx_fixed room = hx_space_clearance(&work->stage->lighting->space, ray,
                                             2 * work->thickness, HX_BLOCKS_SIGHT);
    /* Whoever stands in an exit is in front of it. */
    seen->depth = hx_max(seen->depth - room / (seen->role == HX_ROLE_EXIT ? 3 : 2), 2);
}

static bool place(const finder *work, hx_sighting *seen)
{
    return hx_frustum_nears(&work->frustum, seen->bulk.middle,
                            HX_WIDEST_REACH * seen->bulk.length) &&
           (work->from_above ? place_on_plan(work, seen) : place_in_view(work, seen));
}

/* ---- Gathering ------------------------------------------------------------------------------- */

static void identify(const hx_scene *scene, hx_sighting *seen)
{
    const hx_thing *state = seen->state;
    seen->seed = hx_scene_seed(scene, HX_OWNER_INDEX(seen->owner));
    seen->role = hx_role_of(scene, state);
    seen->glyph = hx_glyph_of(scene, state);
    if (state->kind == HX_THING_ACTOR) {
        seen->species = &scene->species.items[state->species];
        seen->color = seen->species->color;
    } else {
        seen->color = state->color;
    }
}

/* Only a body of some size takes on the hue of its light, which spares a crowd the cost. */
static hx_linear cast_on(const finder *work, const hx_sighting *seen)
{
    hx_linear cast = {{HX_ONE, HX_ONE, HX_ONE}};
    const hx_fixed strength = ramp(seen->size, SMALLEST_CAST * HX_ONE, 2 * SMALLEST_CAST * HX_ONE);
    if (strength == 0 || seen->state->kind == HX_THING_PLAYER) {
        return cast;
    }
    const hx_linear light =
        hx_light_at(work->stage->lighting, hx_bulk_heart(work->observer.scene, &seen->bulk));
    const int32_t brightest = hx_brightest_channel(light);
    for (int channel = 0; channel < 3; channel++) {
        cast.channel[channel] -=
            (brightest - light.channel[channel]) * 4 / (brightest + 1) * strength / 8;
    }
    return cast;
}

/* It faces the way that it is going. */
static void watch_gait(const finder *work, hx_sighting *seen)
{
    const hx_moment *moment = work->stage->moment;
    const hx_scene *scene = moment->scene;
    const size_t thing = HX_OWNER_INDEX(seen->owner);
    seen->faces_left = (seen->seed & 4) != 0;
    if (HX_OWNER_KIND(seen->owner) != HX_OWNER_THING || !hx_scene_has_ticks_for(scene, thing)) {
        return;
    }
    const hx_presence before = hx_scene_presence(scene, thing, moment->now - HX_GLIMPSE);
    const hx_presence after = hx_scene_presence(scene, thing, moment->now + HX_GLIMPSE);
    const hx_vec3 step = hx_vec3_subtract(after.at, before.at);
    if (before.state != NULL && after.state != NULL && (step.x != 0 || step.y != 0)) {
        seen->strides = true;
        seen->faces_left = hx_vec3_dot(step, work->frustum.projector.right.unit) < 0;
    }
}

static void flesh_out(const finder *work, hx_sighting *seen)
{
    bring_forward(work, seen);
    watch_gait(work, seen);
    seen->cast = cast_on(work, seen);
    if ((seen->state->conditions & 1u << HX_CURSED) != 0) {
        seen->cast = hx_linear_lerp(seen->cast, CURSED_CAST, HX_FIXED(0.75));
    }
}

static void consider(const finder *work, hx_queue *queue, const hx_presence *thing)
{
    const hx_scene *scene = work->observer.scene;
    const hx_thing *state = thing->state;
    hx_sighting seen = {.state = state,
                        .owner = HX_OWNER(HX_OWNER_THING, thing->thing),
                        .bulk = hx_bulk_of(scene, state, hx_scene_in_voxels(scene, thing->at))};
    if (!place(work, &seen)) {
        return;
    }
    const hx_glimpse glimpse = hx_glimpse_of(&work->observer, state, &seen.bulk);
    const bool charted = work->from_above && hx_is_charted(state);
    if (glimpse.seen || charted) {
        seen.level = charted ? HX_AMPLE_LEVEL : glimpse.level;
        identify(scene, &seen);
        flesh_out(work, &seen);
        hx_queue_add(queue, &seen);
    }
}

static void find_player(const finder *work, hx_sighting *player)
{
    static const hx_thing visitor = {.kind = HX_THING_PLAYER};
    const hx_moment *moment = work->stage->moment;
    const hx_scene *scene = moment->scene;
    const hx_thing *state = scene->player >= 0
                                ? hx_scene_presence(scene, (size_t)scene->player, moment->now).state
                                : NULL;
    *player = (hx_sighting){.state = state != NULL ? state : &visitor,
                            .owner = state != NULL ? HX_OWNER(HX_OWNER_THING, scene->player)
                                                   : HX_OWNER(HX_OWNER_BACKDROP, 0),
                            .glyph = '@',
                            .level = HX_AMPLE_LEVEL};
    player->bulk = hx_bulk_of(scene, player->state, work->stage->placement->feet);
    const bool lit =
        work->stage->lighting->atmosphere->lantern.r > 0 ||
        hx_light_level_on(&work->observer, player->state, &player->bulk) > HX_DARKNESS_LEVEL;
    player->color = lit ? PLAYER_GOLD : PLAYER_BLUE;
    if (place(work, player)) {
        flesh_out(work, player);
    } else {
        player->state = NULL;
    }
}

void hx_find_sightings(const hx_stage *stage, hx_queue *queue, hx_sighting *player)
{
    const hx_moment *moment = stage->moment;
    const hx_placement *placement = stage->placement;
    const finder work = {
        .stage = stage,
        .view = &placement->view,
        .frustum = hx_frustum_of(&placement->view),
        .observer = {moment->scene, stage->lighting, placement->eye, placement->framed},
        .thickness = hx_scene_length_in_voxels(moment->scene, THICKNESS_M),
        .depth_step = hx_scene_length_in_voxels(moment->scene, DEPTH_STEP_M),
        .from_above = placement->camera == HX_CAMERA_TACTICAL};
    hx_queue_clear(queue);
    for (size_t i = 0; i < moment->near.count; i++) {
        const hx_presence *thing = &moment->things.items[moment->near.items[i]];
        if (hx_kind_is_mark(thing->state->kind)) {
            consider(&work, queue, thing);
        }
    }
    hx_queue_sort(queue, work.from_above);
    player->state = NULL;
    if (placement->camera != HX_CAMERA_FIRST && !placement->framed) {
        find_player(&work, player);
    }
}
