/* What the guide says of what the player did, or nearly did. */
#include "render/base/error.h"
#include "render/level/narrate/guide.h"

#include <stdio.h>

#define GO_ON_ADVICE "Do it again to go on."

hx_status hx_guide_say(hx_guide *guide, hx_remark remark)
{
    remark.time = hx_guide_now(guide)->time;
    return guide->listener.hear(guide->listener.context, &remark, guide->err);
}

hx_status hx_guide_say_plainly(hx_guide *guide, const char *event, const char *lead)
{
    return hx_guide_say(guide,
                        (hx_remark){.priority = HX_PRIORITY_FLAVOR, .event = event, .lead = lead});
}

/* As it is now or, if it is gone, as it first was. */
static const hx_thing *thing_at(const hx_guide *guide, uint32_t index)
{
    const hx_scene *scene = hx_walker_scene(guide->walker);
    const hx_thing *state = hx_scene_presence(scene, index, hx_guide_now(guide)->time).state;
    return state != NULL ? state : &scene->things.items[index];
}

static hx_remark remark_on(const hx_guide *guide, uint32_t index)
{
    const hx_thing *thing = thing_at(guide, index);
    static const char *const nouns[HX_THING_KIND_COUNT] = {
        [HX_THING_LOOT] = "loot", [HX_THING_DOOR] = "door"};
    const char *name = hx_scene_name_of(hx_walker_scene(guide->walker), thing);
    const bool is_key = thing->kind == HX_THING_LOOT && thing->lock != NULL;
    return (hx_remark){.priority = thing->kind == HX_THING_ACTOR  ? HX_PRIORITY_THREAT
                                   : thing->kind == HX_THING_EXIT ? HX_PRIORITY_EXIT
                                   : thing->kind == HX_THING_LOOT ? HX_PRIORITY_LOOT
                                                                  : HX_PRIORITY_FLAVOR,
                       .id = thing->id,
                       .name = name != NULL ? name
                               : is_key     ? "key"
                                            : nouns[thing->kind]};
}

hx_status hx_guide_tell_warning(hx_guide *guide)
{
    const hx_warning *warning = &guide->warning;
    hx_remark remark = {.priority = HX_PRIORITY_THREAT, .event = "warning", .advice = GO_ON_ADVICE};
    char height[32];
    if (warning->halt == HX_HALT_LEDGE) {
        const int32_t metres = hx_max(warning->drop_m / (HX_ONE / 2) + 1, 2) / 2;
        (void)snprintf(height, sizeof height, "%d metre%s", metres, metres == 1 ? "" : "s");
        remark.lead = "Careful, that is a drop of";
        remark.details[0] = height;
        return hx_guide_say(guide, remark);
    }
    const hx_thing *killer = thing_at(guide, warning->killer);
    hx_note *note = hx_notebook_find(&guide->narrator->book, killer->kind, killer->id);
    remark.lead = "Danger";
    remark.name = "something unseen";
    if (note != NULL && note->awareness == HX_SENSED) {
        remark.id = killer->id;
        remark.name = note->percept.remark.name;
        remark.place = hx_whither_of(hx_guide_now(guide)->pose, note->percept.at_m);
        if (note->news <= HX_NEARER) {
            hx_note_told(note, hx_guide_now(guide)->time, remark.place.distance_m);
        }
    }
    remark.advice = "That would kill you. " GO_ON_ADVICE;
    return hx_guide_say(guide, remark);
}

static hx_status tell_deed(hx_guide *guide, const hx_deed *deed)
{
    static const char *const words[][2] = {
        [HX_OPENED] = {"opened", "Opened"},     [HX_UNLOCKED] = {"unlocked", "Unlocked"},
        [HX_LOCKED_OUT] = {"locked", "Locked"}, [HX_TOOK] = {"took", "Took"},
        [HX_KILLED_BY] = {"died", "YOU DIED"},  [HX_LEFT_BY] = {"won", "You win"}};
    hx_remark remark = remark_on(guide, deed->thing);
    remark.event = words[deed->kind][0];
    remark.lead = words[deed->kind][1];
    char detail[128];
    if (deed->is_nameless) {
        remark.id = remark.name = NULL;
    } else if (deed->kind == HX_LOCKED_OUT) {
        remark.advice = "You do not have its key.";
    } else if (deed->kind == HX_LEFT_BY) {
        const size_t count = guide->items.count;
        (void)snprintf(detail, sizeof detail, "with %zu find%s", count, count == 1 ? "" : "s");
        remark.name = NULL;
        remark.details[0] = count > 0 ? detail : NULL;
    }
    return hx_guide_say(guide, remark);
}

hx_status hx_guide_tell_deeds(hx_guide *guide)
{
    for (size_t i = 0; i < guide->deeds.count; i++) {
        HX_TRY(tell_deed(guide, &guide->deeds.items[i]));
    }
    return HX_OK;
}

hx_status hx_guide_tell_exit(hx_guide *guide)
{
    const int32_t exit = hx_guide_now(guide)->exit;
    const bool is_news = exit >= 0 && exit != guide->told_exit;
    guide->told_exit = exit;
    if (!is_news) {
        return HX_OK;
    }
    hx_remark remark = remark_on(guide, (uint32_t)exit);
    hx_note *note = hx_notebook_find(&guide->narrator->book, HX_THING_EXIT, remark.id);
    if (note != NULL) {
        note->news = HX_NO_NEWS;
    }
    remark.event = "arrived";
    remark.lead = "Exit";
    remark.place.given = HX_SAY_PLACE;
    remark.place.bearing = remark.place.facing = hx_guide_now(guide)->pose.yaw;
    remark.advice = "Type leave to take it.";
    return hx_guide_say(guide, remark);
}

/* Keys are named, and the rest only counted. */
hx_status hx_guide_tell_items(hx_guide *guide)
{
    size_t others = 0;
    for (size_t i = 0; i < guide->items.count; i++) {
        if (thing_at(guide, guide->items.items[i])->lock == NULL) {
            others++;
            continue;
        }
        hx_remark remark = remark_on(guide, guide->items.items[i]);
        remark.event = "carrying";
        remark.lead = "Carrying";
        HX_TRY(hx_guide_say(guide, remark));
    }
    char detail[64];
    (void)snprintf(detail, sizeof detail, "%zu piece%s of loot", others, others == 1 ? "" : "s");
    return others == 0 && guide->items.count > 0
               ? HX_OK
               : hx_guide_say(guide, (hx_remark){.priority = HX_PRIORITY_LOOT,
                                                 .event = "carrying",
                                                 .lead = "Carrying",
                                                 .details = {others > 0 ? detail : "nothing"}});
}
