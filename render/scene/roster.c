#include "render/scene/roster.h"

enum { WORD_BITS = 64 };

static bool is_cue(const hx_thing *thing)
{
    const hx_thing_kind kind = thing->kind;
    return kind == HX_THING_DOOR ? thing->secret
                                 : kind != HX_THING_ACTOR && kind != HX_THING_LOOT &&
                                       kind != HX_THING_EXIT && kind != HX_THING_LIGHT;
}

/* Every scene of a line has these first. */
static size_t shared_count(const hx_moment *moment)
{
    return hx_scene_original(moment->scene)->things.count;
}

static bool enrol(hx_moment *moment, size_t first, size_t end)
{
    hx_roster *roster = &moment->roster;
    for (size_t thing = first; thing < end; thing++) {
        const hx_presence presence = hx_scene_presence(moment->scene, thing, moment->now);
        const uint32_t place = (uint32_t)moment->things.count;
        roster->places.items[thing] = presence.state != NULL ? (int32_t)place : -1;
        if (presence.state == NULL) {
            continue;
        }
        moment->things.items[moment->things.count++] = presence;
        if (is_cue(&moment->scene->things.items[thing]) &&
            !HX_PUSH(moment->scene->allocator, moment->cues, place)) {
            return false;
        }
    }
    return true;
}

/* Where a thing is in any scene of the line that has no ticks for it. */
static hx_ivec3 home_of(const void *context, size_t place)
{
    const hx_moment *moment = context;
    return hx_vec3_floor(moment->scene->things.items[moment->things.items[place].thing].at);
}

static bool enrol_shared(hx_moment *moment)
{
    hx_roster *roster = &moment->roster;
    moment->things.count = moment->cues.count = 0;
    moment->still_lights_changed = true;
    const bool enrolled = enrol(moment, 0, shared_count(moment));
    roster->shared_things = moment->things.count;
    roster->shared_cues = moment->cues.count;
    return enrolled && hx_locator_fill(&roster->homes, moment->scene->allocator,
                                       moment->things.count, home_of, moment);
}

/* False if one of them has come or gone, which moves all that follow it. */
static bool refresh(hx_moment *moment, hx_index_list things)
{
    for (size_t i = 0; i < things.count && things.items[i] < shared_count(moment); i++) {
        const hx_presence now = hx_scene_presence(moment->scene, things.items[i], moment->now);
        const int32_t place = moment->roster.places.items[now.thing];
        if ((place >= 0) != (now.state != NULL)) {
            return false;
        }
        if (place >= 0) {
            moment->things.items[place] = now;
        }
    }
    return true;
}

/* Also gives how many of them are shared lights. */
static bool list_ticked(hx_moment *moment, size_t *lights)
{
    const hx_scene *scene = moment->scene;
    moment->roster.ticked.count = 0;
    for (size_t i = 0; i < scene->keyframes.count;) {
        const uint32_t thing = scene->keyframes.items[i].thing;
        *lights +=
            thing < shared_count(moment) && scene->things.items[thing].kind == HX_THING_LIGHT;
        if (!HX_PUSH(scene->allocator, moment->roster.ticked, thing)) {
            return false;
        }
        i = scene->first_keyframe[thing + 1];
    }
    return true;
}

static bool has_light_at_rest(const hx_moment *moment, hx_index_list things)
{
    for (size_t i = 0; i < things.count && things.items[i] < shared_count(moment); i++) {
        if (moment->scene->things.items[things.items[i]].kind == HX_THING_LIGHT &&
            !hx_scene_has_ticks_for(moment->scene, things.items[i])) {
            return true;
        }
    }
    return false;
}

static bool list_roamers(hx_moment *moment)
{
    const hx_roster *roster = &moment->roster;
    moment->roamers.count = 0;
    for (size_t i = 0; i < roster->ticked.count; i++) {
        const int32_t place = roster->places.items[roster->ticked.items[i]];
        if (place >= 0 && !HX_PUSH(moment->scene->allocator, moment->roamers, (uint32_t)place)) {
            return false;
        }
    }
    return true;
}

bool hx_roster_update(hx_moment *moment)
{
    const hx_allocator *allocator = moment->scene->allocator;
    const size_t count = moment->scene->things.count;
    hx_roster *roster = &moment->roster;
    const hx_index_list earlier = roster->ticked;
    roster->ticked = roster->spare;
    roster->spare = earlier;
    size_t lights = 0;
    if (!HX_RESERVE(allocator, moment->things, count) ||
        !HX_RESERVE(allocator, moment->near, count) ||
        !HX_RESERVE(allocator, roster->places, count) ||
        !HX_RESERVE(allocator, roster->chosen, count / WORD_BITS + 1) ||
        !list_ticked(moment, &lights)) {
        return false;
    }
    moment->still_lights_changed =
        lights != roster->ticked_lights || has_light_at_rest(moment, earlier);
    roster->ticked_lights = lights;
    if ((moment->scene_changed || !refresh(moment, earlier) || !refresh(moment, roster->ticked)) &&
        !enrol_shared(moment)) {
        return false;
    }
    moment->things.count = roster->shared_things;
    moment->cues.count = roster->shared_cues;
    moment->near.count = 0;
    return enrol(moment, shared_count(moment), count) && list_roamers(moment);
}

void hx_roster_release(hx_moment *moment)
{
    const hx_allocator *allocator = moment->scene->allocator;
    hx_roster *roster = &moment->roster;
    void *const arrays[] = {moment->things.items, moment->cues.items,   moment->roamers.items,
                            moment->near.items,   roster->places.items, roster->ticked.items,
                            roster->spare.items,  roster->chosen.items};
    for (size_t i = 0; i < HX_COUNT(arrays); i++) {
        hx_release(allocator, arrays[i]);
    }
    hx_locator_release(&roster->homes, allocator);
}

static void choose(hx_roster *roster, uint32_t place)
{
    roster->chosen.items[place / WORD_BITS] |= (uint64_t)1 << place % WORD_BITS;
}

void hx_roster_find_near(hx_moment *moment, hx_box metres)
{
    hx_roster *roster = &moment->roster;
    uint32_t place = 0;
    for (hx_search search = hx_search_begin(&roster->homes, metres);
         hx_search_next(&search, &place);) {
        choose(roster, place);
    }
    for (size_t i = 0; i < moment->roamers.count; i++) {
        choose(roster, moment->roamers.items[i]);
    }
    moment->near.count = 0;
    for (uint32_t word = 0; word <= moment->things.count / WORD_BITS; word++) {
        for (uint64_t *bits = &roster->chosen.items[word]; *bits != 0; *bits &= *bits - 1) {
            moment->near.items[moment->near.count++] =
                word * WORD_BITS + (uint32_t)__builtin_ctzll(*bits);
        }
    }
}
