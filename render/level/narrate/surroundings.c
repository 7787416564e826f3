/* What the guide says of walls, rooms and the ways between them. */
#include "render/base/error.h"
#include "render/level/narrate/guide.h"

#include <stdio.h>

enum { LONGEST_RANGE_M = 20, MOST_WAYS_UNASKED = 4 };

static const char *const ground_words[][2] = {[HX_GROUND_OPEN] = {"opening", "Opening"},
                                              [HX_GROUND_LEDGE] = {"ledge", "Ledge"},
                                              [HX_GROUND_WALL] = {"wall", "Wall"},
                                              [HX_GROUND_DOOR] = {"door", "Door"},
                                              [HX_GROUND_LOCKED_DOOR] = {"door", "Locked door"},
                                              [HX_GROUND_BARS] = {"wall", "Bars"},
                                              [HX_GROUND_GLASS] = {"wall", "Glass"},
                                              [HX_GROUND_EDGE] = {"wall", "Edge of the world"}};

static hx_pace pace_toward(const hx_guide *guide, uint32_t quarter)
{
    return hx_feel_pace(guide->walker, &guide->walker->motion.stand, quarter);
}

/* The distance is left unsaid when it is the very next pace. */
static hx_remark remark_on_pace(const hx_guide *guide, const hx_pace *pace, uint32_t quarter,
                                int32_t paces)
{
    hx_remark remark = {.priority = HX_PRIORITY_FLAVOR,
                        .event = ground_words[pace->ground][0],
                        .lead = ground_words[pace->ground][1],
                        .place = {paces > 1 ? HX_SAY_PLACE : HX_SAY_DIRECTION,
                                  quarter * HX_QUARTER_TURN, guide->facing * HX_QUARTER_TURN,
                                  paces * HX_ONE, 0}};
    if (pace->ground == HX_GROUND_LEDGE) {
        remark.place.rise_m = hx_mul(pace->to.feet.z - pace->via.feet.z,
                                     hx_walker_scene(guide->walker)->shape.unit_m);
    }
    return remark;
}

hx_status hx_guide_tell_facing(hx_guide *guide)
{
    return hx_guide_say(guide, hx_percept_of_facing(guide->facing * HX_QUARTER_TURN).remark);
}

hx_status hx_guide_tell_barrier(hx_guide *guide, uint32_t quarter)
{
    const hx_pace pace = pace_toward(guide, quarter);
    hx_remark remark = remark_on_pace(guide, &pace, quarter, 1);
    remark.event = "blocked";
    remark.lead = hx_ground_bars(pace.ground) ? remark.lead : "Something";
    remark.advice = "You stop.";
    guide->sides[quarter] = pace.ground;
    return hx_guide_say(guide, remark);
}

/* The way that the player came is open, and goes without saying. */
hx_status hx_guide_tell_changes(hx_guide *guide, uint32_t heading)
{
    static const uint32_t turns[] = {0, 3, 1, 2};
    for (size_t i = 0; i < HX_COUNT(turns); i++) {
        const uint32_t quarter = (heading + turns[i]) % 4;
        const hx_pace pace = pace_toward(guide, quarter);
        const bool is_along = turns[i] % 2 == 0;
        if (pace.ground != guide->sides[quarter] && !(is_along && pace.ground == HX_GROUND_OPEN)) {
            HX_TRY(hx_guide_say(guide, remark_on_pace(guide, &pace, quarter, 1)));
        }
        guide->sides[quarter] = pace.ground;
    }
    return HX_OK;
}

hx_status hx_guide_tell_range(hx_guide *guide, uint32_t quarter)
{
    quarter %= 4;
    hx_pace pace = pace_toward(guide, quarter);
    guide->sides[quarter] = pace.ground;
    int32_t paces = 1;
    for (; pace.ground == HX_GROUND_OPEN && paces < LONGEST_RANGE_M; paces++) {
        pace = hx_feel_pace(guide->walker, &pace.to, quarter);
    }
    hx_remark remark = remark_on_pace(guide, &pace, quarter, paces);
    if (pace.ground == HX_GROUND_OPEN) {
        remark.lead = "Clear";
        remark.place.given = HX_SAY_DIRECTION;
    }
    return hx_guide_say(guide, remark);
}

static int32_t whole_metres(hx_fixed length_m)
{
    return (int32_t)(((int64_t)hx_abs(length_m) + HX_ONE / 2) >> 16);
}

hx_status hx_guide_tell_ways(hx_guide *guide, bool all, size_t *count)
{
    HX_TRY(hx_guide_list_ways(guide, false));
    *count = 0;
    for (size_t i = 0; i < guide->ways.count && (all || *count < MOST_WAYS_UNASKED); i++) {
        const hx_entrance *way = guide->ways.items[i].entrance;
        const bool is_explored = guide->room_numbers[way->room] != 0;
        /* Doors are the narrator's to tell. */
        if (way->door < 0 && (all || !is_explored)) {
            ++*count;
            HX_TRY(hx_guide_say(
                guide, (hx_remark){.priority = HX_PRIORITY_FLAVOR,
                                   .event = "doorway",
                                   .lead = way->is_drop ? "Way down" : "Doorway",
                                   .place = hx_whither_of(hx_guide_now(guide)->pose, way->at),
                                   .details = {is_explored ? "explored" : NULL}}));
        }
    }
    return HX_OK;
}

hx_status hx_guide_tell_room(hx_guide *guide, bool in_full)
{
    const int32_t room = guide->room;
    if (room < 0 || (room == guide->told_room && !in_full)) {
        return HX_OK;
    }
    guide->told_room = room;
    const int32_t number = guide->room_numbers[room];
    if (number < 0) {
        return hx_guide_say_plainly(guide, "room", "Passage");
    }
    const bool is_new = !guide->described_rooms[room];
    guide->described_rooms[room] = true;
    size_t count = 0;
    const hx_room *shape = &hx_rooms_list(guide->rooms, &count)[room];
    const hx_vec3 size = hx_vec3_subtract(shape->to, shape->from);
    const bool faces_across = guide->facing % 2 == 1;
    char lead[32], extent[64];
    (void)snprintf(lead, sizeof lead, "Room %d%s", number, is_new || in_full ? "," : "");
    (void)snprintf(extent, sizeof extent, "%d metres wide and %d deep",
                   whole_metres(faces_across ? size.y : size.x),
                   whole_metres(faces_across ? size.x : size.y));
    HX_TRY(hx_guide_say(guide, (hx_remark){.priority = HX_PRIORITY_FLAVOR,
                                           .event = "room",
                                           .lead = lead,
                                           .details = {is_new || in_full ? extent : "again"}}));
    return is_new && !in_full ? hx_guide_tell_ways(guide, false, &count) : HX_OK;
}

hx_status hx_guide_tell_position(hx_guide *guide)
{
    static const char *const ways[3][2] = {{"east", "west"}, {"north", "south"}, {"up", "down"}};
    const hx_vec3 offset = hx_vec3_subtract(hx_guide_now(guide)->pose.at, guide->start_m);
    hx_remark remark = {
        .priority = HX_PRIORITY_FLAVOR, .event = "position", .lead = "At the start"};
    char parts[3][32];
    for (int axis = 0; axis < 3; axis++) {
        const int32_t metres = whole_metres(offset.axis[axis]);
        if (metres > 0) {
            (void)snprintf(parts[axis], sizeof parts[axis], "%d metre%s %s", metres,
                           metres == 1 ? "" : "s", ways[axis][offset.axis[axis] < 0]);
            hx_remark_add_detail(&remark, parts[axis]);
            remark.lead = "From the start:";
        }
    }
    return hx_guide_say(guide, remark);
}
