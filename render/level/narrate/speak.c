/* Telling the news: in what order, how fast, and in what words. */
#include "render/base/error.h"
#include "render/level/narrate/narrator.h"
#include "render/level/walk/body.h"

#include <stdlib.h>
#include <string.h>

/* After a silence BURST lines may come at once; then each takes LINE_TIME. */
enum { LINE_TIME = HX_SECOND, BURST = 5, SMALLEST_CROWD = 4 };

static int compare_numbers(int64_t one, int64_t other)
{
    return (one > other) - (one < other);
}

static int by_distance(const hx_turn *one, const hx_turn *other)
{
    const int order = compare_numbers(one->distance_m, other->distance_m);
    return order != 0 ? order : strcmp(one->note->key, other->note->key);
}

/* Within a priority, what will soon be stale goes first, and how the player stands goes last. */
static int32_t rank_of(const hx_percept *percept)
{
    static const int32_t ranks[HX_THING_KIND_COUNT] = {
        [HX_THING_PAUSE] = 1, [HX_THING_SOUND] = 2,  [HX_THING_ACTOR] = 3, [HX_THING_DOOR] = 4,
        [HX_THING_HINT] = 5,  [HX_THING_TRAIL] = 6,  [HX_THING_ROPE] = 7,  [HX_THING_CHALK] = 8,
        [HX_THING_HELD] = 9,  [HX_THING_PLAYER] = 10};
    return (int32_t)percept->remark.priority * HX_THING_KIND_COUNT + ranks[percept->kind];
}

static int by_urgency(const void *first, const void *second)
{
    const hx_turn *one = first, *other = second;
    const int order = compare_numbers(rank_of(&one->note->percept), rank_of(&other->note->percept));
    return order != 0 ? order : by_distance(one, other);
}

static int compare_news(const hx_note *one, const hx_note *other)
{
    const hx_remark *first = &one->percept.remark, *second = &other->percept.remark;
    int order = compare_numbers(one->news, other->news);
    order = order != 0 ? order : strcmp(first->lead, second->lead);
    order = order != 0 ? order : hx_compare_text(first->name, second->name);
    for (size_t i = 0; i < HX_MOST_DETAILS && order == 0; i++) {
        order = hx_compare_text(first->details[i], second->details[i]);
    }
    return order != 0 ? order : hx_compare_text(first->tell, second->tell);
}

static int by_likeness(const void *first, const void *second)
{
    const hx_turn *one = first, *other = second;
    const int order = compare_news(one->note, other->note);
    return order != 0 ? order : by_distance(one, other);
}

static void sort_line(hx_narrator *narrator, int (*order)(const void *, const void *))
{
    if (narrator->line.count > 1) {
        qsort(narrator->line.items, narrator->line.count, sizeof(hx_turn), order);
    }
}

static bool line_up(hx_narrator *narrator, hx_note_test *picks)
{
    narrator->line.count = 0;
    for (size_t i = 0; i < narrator->book.notes.count; i++) {
        hx_note *note = &narrator->book.notes.items[i];
        if (picks(note)) {
            const hx_turn turn = {.note = note,
                                  .distance_m =
                                      hx_level_distance(narrator->player.at, note->percept.at_m)};
            if (!HX_PUSH(narrator->book.allocator, narrator->line, turn)) {
                return false;
            }
        }
    }
    return true;
}

/* The nearest of a heap of coins speaks for them all. Threats and exits are each told. */
static void merge_crowds(hx_narrator *narrator)
{
    sort_line(narrator, by_likeness);
    hx_turn *turns = narrator->line.items;
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < narrator->line.count; first = end) {
        while (end < narrator->line.count &&
               compare_news(turns[first].note, turns[end].note) == 0) {
            end++;
        }
        const bool is_crowd = end - first >= SMALLEST_CROWD &&
                              turns[first].note->percept.remark.priority > HX_PRIORITY_EXIT;
        for (size_t i = first + 1; is_crowd && i < end; i++) {
            turns[first].note->crowd += 1 + turns[i].note->crowd;
            turns[i].note->crowd = 0;
            turns[i].note->news = HX_NO_NEWS;
        }
        const size_t count = is_crowd ? 1 : end - first;
        memmove(&turns[kept], &turns[first], count * sizeof *turns);
        kept += count;
    }
    narrator->line.count = kept;
}

/* A mimic's tell is always told; any other only the first time. */
static hx_status settle_tell(hx_narrator *narrator, hx_remark *remark, hx_error *err)
{
    if (remark->tell == NULL || remark->mimics != NULL) {
        return HX_OK;
    }
    if (hx_names_find(&narrator->tells, remark->tell) >= 0) {
        remark->tell = NULL;
        return HX_OK;
    }
    const char *copy = hx_arena_copy(&narrator->tell_texts, remark->tell, strlen(remark->tell));
    return copy != NULL && hx_names_set(&narrator->tells, copy, 0) ? HX_OK : hx_fail_memory(err);
}

static void reword(const hx_note *note, hx_remark *remark)
{
    static const char *const gone[HX_THING_KIND_COUNT] = {[HX_THING_ACTOR] = "Gone",
                                                          [HX_THING_LOOT] = "Loot gone",
                                                          [HX_THING_EXIT] = "Exit gone",
                                                          [HX_THING_DOOR] = "Door gone"};
    const bool is_threat = remark->priority == HX_PRIORITY_THREAT;
    if (note->news == HX_CHANGED) {
        remark->event = note->percept.is_placed ? "changed" : remark->event;
    } else {
        memset(remark->details, 0, sizeof remark->details);
    }
    if (note->news == HX_NEARER) {
        remark->event = "closer";
        remark->lead = is_threat ? "Threat closer" : "Exit close";
    } else if (note->news == HX_MOVED) {
        remark->event = "moved";
        remark->lead = "Threat moving";
    } else if (note->news == HX_GONE) {
        remark->event = "gone";
        remark->lead = is_threat ? "Threat gone" : gone[note->percept.kind];
        remark->place.given = 0;
    }
    if (note->was_told) {
        remark->mimics = remark->tell = NULL;
    }
}

static hx_status tell_note(hx_narrator *narrator, hx_note *note, hx_listener listener,
                           hx_error *err)
{
    hx_remark remark = note->percept.remark;
    remark.time = narrator->now;
    remark.others = note->crowd;
    if (note->percept.is_placed) {
        remark.place = hx_whither_of(narrator->player, note->percept.at_m);
    }
    if (note->news != HX_FRESH) {
        reword(note, &remark);
    } else if (note->percept.kind == HX_THING_ACTOR && note->awareness != HX_SENSED) {
        hx_remark_add_detail(&remark, "out of sight now");
    }
    HX_TRY(settle_tell(narrator, &remark, err));
    hx_note_told(note, narrator->now, remark.place.distance_m);
    return listener.hear(listener.context, &remark, err);
}

static bool has_news(const hx_note *note)
{
    return note->news != HX_NO_NEWS;
}

static bool has_alarm(const hx_note *note)
{
    return has_news(note) && note->percept.remark.priority == HX_PRIORITY_THREAT;
}

/* A flash or a pause takes a word to say, and is worth nothing later. */
static bool cannot_wait(const hx_note *note)
{
    const hx_thing_kind kind = note->percept.kind;
    return has_alarm(note) ||
           (has_news(note) && (kind == HX_THING_EVENT || kind == HX_THING_PAUSE));
}

static bool has_find(const hx_note *note)
{
    const hx_priority priority = note->percept.remark.priority;
    return has_news(note) && (priority == HX_PRIORITY_EXIT || priority == HX_PRIORITY_LOOT);
}

static hx_status line_up_news(hx_narrator *narrator, hx_note_test *picks, hx_error *err)
{
    if (!line_up(narrator, picks)) {
        return hx_fail_memory(err);
    }
    merge_crowds(narrator);
    sort_line(narrator, by_urgency);
    return HX_OK;
}

static bool has_breath(const hx_narrator *narrator)
{
    return narrator->busy_until - narrator->now <= (BURST - 1) * (hx_micros)LINE_TIME;
}

hx_status hx_narrator_speak(hx_narrator *narrator, hx_listener listener, hx_error *err)
{
    const hx_micros now = narrator->now, latest = now + BURST * (hx_micros)LINE_TIME;
    HX_TRY(line_up_news(narrator,
                        has_breath(narrator)                           ? has_news
                        : hx_notebook_holds(&narrator->book, has_find) ? has_alarm
                                                                       : cannot_wait,
                        err));
    for (size_t i = 0; i < narrator->line.count; i++) {
        hx_note *note = narrator->line.items[i].note;
        if (!cannot_wait(note) && !has_breath(narrator)) {
            break;
        }
        /* Threats use up the allowance, but run up no debt. */
        const hx_micros until = hx_later(narrator->busy_until, now) + LINE_TIME;
        narrator->busy_until = until < latest ? until : latest;
        HX_TRY(tell_note(narrator, note, listener, err));
    }
    return HX_OK;
}

static hx_status tell_line(hx_narrator *narrator, hx_listener listener, hx_error *err)
{
    for (size_t i = 0; i < narrator->line.count; i++) {
        HX_TRY(tell_note(narrator, narrator->line.items[i].note, listener, err));
    }
    return HX_OK;
}

hx_status hx_narrator_tell_threats(hx_narrator *narrator, hx_listener listener, hx_error *err)
{
    HX_TRY(line_up_news(narrator, has_alarm, err));
    return tell_line(narrator, listener, err);
}

hx_status hx_narrator_catch_up(hx_narrator *narrator, hx_listener listener, hx_error *err)
{
    HX_TRY(line_up_news(narrator, has_news, err));
    return tell_line(narrator, listener, err);
}

hx_status hx_narrator_list(hx_narrator *narrator, hx_note_test *picks, hx_listener listener,
                           size_t *count, hx_error *err)
{
    if (!line_up(narrator, picks)) {
        return hx_fail_memory(err);
    }
    sort_line(narrator, by_urgency);
    *count = narrator->line.count;
    for (size_t i = 0; i < *count; i++) {
        narrator->line.items[i].note->news = HX_FRESH;
    }
    return tell_line(narrator, listener, err);
}

bool hx_narrator_has_news(const hx_narrator *narrator)
{
    return hx_notebook_holds(&narrator->book, has_news);
}
