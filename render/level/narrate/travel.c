/* Longer journeys: to something that has been found, or to somewhere new. */
#include "render/base/error.h"
#include "render/level/narrate/guide.h"

#include <stdlib.h>

#define SIGHT_LINE_PITCH_M HX_FIXED(0.5)

static int by_distance(const void *first, const void *second)
{
    const hx_way *one = first, *other = second;
    return one->distance_m != other->distance_m ? (one->distance_m > other->distance_m ? 1 : -1)
                                                : (int)(one->entrance - other->entrance);
}

static bool is_secret(const hx_guide *guide, const hx_entrance *entrance)
{
    const hx_thing *door =
        entrance->door < 0 ? NULL
                           : hx_scene_presence(hx_walker_scene(guide->walker),
                                               (size_t)entrance->door, hx_guide_now(guide)->time)
                                 .state;
    return door != NULL && door->secret && !door->open;
}

hx_status hx_guide_list_ways(hx_guide *guide, bool unexplored)
{
    size_t count = 0;
    const hx_entrance *entrances = hx_rooms_entrances(guide->rooms, &count);
    guide->ways.count = 0;
    for (size_t i = 0; i < count; i++) {
        const hx_entrance *entrance = &entrances[i];
        const bool is_wanted =
            entrance->from >= 0 && (unexplored ? guide->room_numbers[entrance->from] != 0 &&
                                                     guide->room_numbers[entrance->room] == 0
                                               : entrance->from == guide->room);
        if (is_wanted && !is_secret(guide, entrance)) {
            const hx_way way = {entrance,
                                hx_level_distance(hx_guide_now(guide)->pose.at, entrance->at)};
            if (!HX_PUSH(guide->allocator, guide->ways, way)) {
                return hx_fail_memory(guide->err);
            }
        }
    }
    if (guide->ways.count > 1) {
        qsort(guide->ways.items, guide->ways.count, sizeof(hx_way), by_distance);
    }
    return HX_OK;
}

typedef struct destination {
    hx_vec3 at_m;
    int32_t room; /* in which the way must end, or -1 */
    bool is_loot;
} destination;

/* Through known rooms only, and clear of where lethal actors were last seen. */
static hx_status find_route(const hx_guide *guide, const destination *goal, hx_route *route)
{
    const hx_notebook *book = &guide->narrator->book;
    hx_vec3 *dangers = hx_allocate(guide->allocator, book->notes.count + 1, sizeof *dangers);
    if (dangers == NULL) {
        return hx_fail_memory(guide->err);
    }
    hx_journey journey = {.from = hx_guide_now(guide)->pose.at,
                          .to = goal->at_m,
                          .walker = guide->walker,
                          .dangers = dangers,
                          .known_rooms = guide->known_rooms,
                          .square = true,
                          .for_loot = goal->is_loot};
    for (size_t i = 0; i < book->notes.count; i++) {
        const hx_note *note = &book->notes.items[i];
        if (hx_note_is_landmark(note) && note->percept.is_lethal) {
            dangers[journey.danger_count++] = note->percept.at_m;
        }
    }
    const hx_status status = hx_rooms_route(guide->rooms, &journey, route, guide->err);
    hx_release(guide->allocator, dangers);
    return status;
}

static hx_status follow(hx_guide *guide, const hx_route *route)
{
    for (size_t i = 0; i + route->leaps < route->count && guide->halt == HX_NO_HALT;) {
        const hx_intent metre = hx_walker_toward(guide->walker, route->points[i], HX_ONE);
        if (metre.east_m == 0 && metre.north_m == 0) {
            i++;
            continue;
        }
        if (hx_abs(metre.east_m) + hx_abs(metre.north_m) > HX_ONE / 2) {
            const bool is_across = hx_abs(metre.east_m) > hx_abs(metre.north_m);
            guide->facing = is_across ? (metre.east_m > 0 ? 1 : 3) : (metre.north_m > 0 ? 0 : 2);
        }
        HX_TRY(hx_guide_advance(guide, hx_vec3_add(hx_guide_now(guide)->pose.at,
                                                   (hx_vec3){{metre.east_m, metre.north_m, 0}})));
    }
    return route->leaps ? hx_guide_leap(guide, route->points[route->count - 1]) : HX_OK;
}

/* Sets out only if there is a route. Each leap leaves one fewer to be made. */
static hx_status try_journey(hx_guide *guide, destination goal, bool *set_out)
{
    *set_out = false;
    for (bool goes_on = true; goes_on;) {
        hx_route route;
        HX_TRY(find_route(guide, &goal, &route));
        const bool leads_there =
            route.count > 0 &&
            (goal.room < 0 || hx_rooms_room_at(guide->rooms, route.end) == goal.room);
        const hx_status status = leads_there ? follow(guide, &route) : HX_OK;
        *set_out |= leads_there;
        goes_on = leads_there && route.leaps && guide->halt == HX_NO_HALT;
        hx_route_release(&route);
        HX_TRY(status);
    }
    return HX_OK;
}

/* ---- Going to a thing ------------------------------------------------------------------------ */

static int folded(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter == '-' ? ' ' : letter;
}

/* Whether some word of `text` starts with `part`. Case and hyphens make no difference. */
static bool has_words(const char *text, const char *part)
{
    for (size_t start = 0; text != NULL && text[start] != '\0'; start++) {
        size_t same = 0;
        while (part[same] != '\0' && folded(part[same]) == folded(text[start + same])) {
            same++;
        }
        if (part[same] == '\0' && (start == 0 || folded(text[start - 1]) == ' ')) {
            return true;
        }
    }
    return false;
}

/* The nearest that the player is not already at; else one that they are at; else NULL. */
static const hx_note *find_target(const hx_guide *guide, const char *target)
{
    const hx_notebook *book = &guide->narrator->book;
    const hx_note *found = NULL;
    hx_fixed least = INT32_MAX;
    for (size_t i = 0; i < book->notes.count; i++) {
        const hx_note *note = &book->notes.items[i];
        const hx_percept *percept = &note->percept;
        if (hx_note_is_landmark(note) &&
            (has_words(percept->remark.name, target) || has_words(percept->remark.lead, target) ||
             (percept->kind == HX_THING_LOOT && has_words("loot", target)))) {
            const hx_fixed distance =
                hx_level_distance(hx_guide_now(guide)->pose.at, percept->at_m);
            const hx_fixed rank = distance < HX_ONE / 2 ? INT32_MAX : distance;
            if (found == NULL || rank < least) {
                found = note;
                least = rank;
            }
        }
    }
    return found;
}

/* Whoever has seen a thing has seen the floor under it, and, while it is in sight, that between. */
static void learn_floor_towards(hx_guide *guide, const hx_note *note)
{
    const hx_vec3 from = hx_guide_now(guide)->pose.at, to = note->percept.at_m;
    const int32_t points =
        note->awareness == HX_SENSED ? hx_level_distance(from, to) / SIGHT_LINE_PITCH_M + 1 : 1;
    for (int32_t i = 1; i <= points; i++) {
        const hx_fixed share = (hx_fixed)((int64_t)i * HX_ONE / points);
        const int32_t room = hx_rooms_room_at(guide->rooms, hx_vec3_lerp(from, to, share));
        if (room >= 0) {
            guide->known_rooms[room] = true;
        }
    }
}

hx_status hx_guide_go(hx_guide *guide, const char *target, const char **refusal)
{
    const hx_note *note = find_target(guide, target);
    if (note == NULL || note->percept.remark.priority == HX_PRIORITY_THREAT) {
        *refusal = note == NULL ? "You have found nothing of that name" : "That is a threat";
        return HX_OK;
    }
    if (hx_level_distance(hx_guide_now(guide)->pose.at, note->percept.at_m) < HX_ONE / 2) {
        *refusal = "You are there already";
        return HX_OK;
    }
    learn_floor_towards(guide, note);
    const hx_vec3 goal_m = note->percept.at_m;
    /* A door that cannot be passed is gone to from the player's side. */
    const bool is_door = note->percept.kind == HX_THING_DOOR;
    bool set_out = false;
    HX_TRY(try_journey(guide, (destination){goal_m, -1, note->percept.kind == HX_THING_LOOT},
                       &set_out));
    for (uint32_t side = 0; is_door && side < 4 && !set_out; side++) {
        const destination beside = {hx_vec3_add(goal_m, hx_metre_toward(side)), -1, false};
        HX_TRY(try_journey(guide, beside, &set_out));
    }
    *refusal = set_out ? NULL : "You know no safe way there";
    return HX_OK;
}

/* ---- Exploring ------------------------------------------------------------------------------- */

static hx_status enter_new_room(hx_guide *guide, bool *set_out)
{
    size_t count = 0;
    const hx_room *rooms = hx_rooms_list(guide->rooms, &count);
    HX_TRY(hx_guide_list_ways(guide, true));
    *set_out = false;
    for (size_t i = 0; i < guide->ways.count && !*set_out; i++) {
        const hx_entrance *way = guide->ways.items[i].entrance;
        const bool was_known = guide->known_rooms[way->room];
        guide->known_rooms[way->room] = true;
        HX_TRY(try_journey(guide, (destination){way->inside.at, way->room, false}, set_out));
        if (!*set_out) {
            HX_TRY(try_journey(guide, (destination){rooms[way->room].heart, way->room, false},
                               set_out));
        }
        guide->known_rooms[way->room] = was_known || *set_out;
    }
    return HX_OK;
}

/* A passage is no place to stop. */
hx_status hx_guide_explore(hx_guide *guide, const char **refusal)
{
    size_t count = 0;
    (void)hx_rooms_list(guide->rooms, &count);
    bool set_out = true;
    for (size_t legs = 0; legs < count && set_out; legs++) {
        HX_TRY(enter_new_room(guide, &set_out));
        if (!set_out && legs == 0) {
            *refusal = guide->ways.count > 0 ? "Every new way is locked or guarded"
                                             : "There is nowhere new to go";
        }
        set_out = set_out && guide->halt == HX_NO_HALT && guide->room_numbers[guide->room] < 0;
    }
    return HX_OK;
}
