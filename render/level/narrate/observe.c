/* A narrator's life, and how it decides what is news. */
#include "render/base/error.h"
#include "render/base/hash.h"
#include "render/level/narrate/narrator.h"
#include "render/level/walk/body.h"
#include "render/pipeline/renderer.h"

#include <string.h>

#define NOTABLE_MOVE_M HX_FIXED(3.0)
/* Between these, a threat is told again whenever its distance has halved. */
#define FARTHEST_NOTICE_M HX_FIXED(12.0)
#define NEAREST_NOTICE_M HX_FIXED(1.9)

enum {
    LEAST_GAP = HX_SECOND * 2 / 5, /* between two remarks on one thing, unless it is at hand */
    REPEAT_GAP = 2 * HX_SECOND,    /* between those on its moves, or on one kind of event */
    MEMORY = 5 * HX_SECOND,        /* a threat or a sound is news again after this long */
    FACING_HOLD = HX_SECOND / 2,
};

hx_status hx_narrator_create(const hx_allocator *allocator, hx_narrator **narrator, hx_error *err)
{
    *narrator = NULL;
    hx_narrator *made = hx_allocate(allocator, 1, sizeof *made);
    if (made == NULL) {
        return hx_fail_memory(err);
    }
    hx_notebook_init(&made->book, allocator);
    made->tells.allocator = made->tell_texts.allocator = allocator;
    const hx_renderer_config config = {.columns = 1,
                                       .rows = 1,
                                       .threads = 1,
                                       .kernel = HX_KERNEL_SCALAR,
                                       .light_cache_patches = 1,
                                       .allocator = allocator};
    const hx_status status = hx_renderer_create(&config, &made->senses, err);
    if (status != HX_OK) {
        hx_narrator_destroy(made);
        return status;
    }
    *narrator = made;
    return HX_OK;
}

void hx_narrator_destroy(hx_narrator *narrator)
{
    if (narrator != NULL) {
        const hx_allocator *allocator = narrator->book.allocator;
        hx_renderer_destroy(narrator->senses);
        hx_notebook_release(&narrator->book);
        hx_names_release(&narrator->tells);
        hx_arena_release(&narrator->tell_texts);
        hx_release(allocator, narrator->line.items);
        hx_release(allocator, narrator);
    }
}

/* ---- What is news ---------------------------------------------------------------------------- */

static bool is_passing(hx_thing_kind kind)
{
    return kind == HX_THING_SOUND || kind == HX_THING_EVENT;
}

static hx_fixed distance_between(hx_vec3 one, hx_vec3 other)
{
    return hx_vec3_length(hx_vec3_subtract(one, other));
}

/* A threat is at hand when it is a step away, and an exit at two. */
static hx_fixed reach_of(const hx_percept *percept)
{
    static const hx_fixed reaches_m[] = {HX_FIXED(1.2), HX_FIXED(2.2), 0, 0};
    return percept->is_placed ? reaches_m[percept->remark.priority] : 0;
}

static hx_news news_of_passing(const hx_note *note, const hx_percept *percept, hx_micros now)
{
    const bool is_sound = percept->kind == HX_THING_SOUND;
    const bool differs = is_sound
                             ? distance_between(note->told_at_m, percept->at_m) >= NOTABLE_MOVE_M
                             : !hx_percepts_match(&note->percept, percept);
    /* Two alike at once, in different places, must not take turns at being news. */
    return percept->began > note->percept.began &&
                   (differs || now - note->told_time >= (is_sound ? MEMORY : REPEAT_GAP))
               ? HX_FRESH
               : HX_NO_NEWS;
}

static hx_news news_of_lasting(const hx_note *note, const hx_percept *percept, hx_fixed distance_m,
                               hx_micros now)
{
    const bool is_threat = percept->remark.priority == HX_PRIORITY_THREAT && percept->is_placed;
    const hx_micros silence = now - note->told_time;
    if (note->earlier == HX_ABSENT || (is_threat && now - note->sensed_time >= MEMORY) ||
        hx_compare_text(note->percept.remark.tell, percept->remark.tell) != 0) {
        return percept->is_usual ? HX_NO_NEWS : HX_FRESH;
    }
    if (!hx_percepts_match(&note->percept, percept) &&
        (!is_threat || silence >= LEAST_GAP || note->percept.remark.lead != percept->remark.lead)) {
        return HX_CHANGED;
    }
    if (distance_m < reach_of(percept) && !note->is_at_hand) {
        return HX_NEARER;
    }
    if (!is_threat || note->is_at_hand || silence < LEAST_GAP) {
        return HX_NO_NEWS;
    }
    if (distance_m <= FARTHEST_NOTICE_M && distance_m >= NEAREST_NOTICE_M &&
        distance_m <= note->farthest_m / 2) {
        return HX_NEARER;
    }
    if (silence < REPEAT_GAP || distance_between(note->told_at_m, percept->at_m) < NOTABLE_MOVE_M) {
        return HX_NO_NEWS;
    }
    return note->farthest_m - distance_m >= NOTABLE_MOVE_M / 2 ? HX_NEARER : HX_MOVED;
}

static hx_status take_note(hx_narrator *narrator, const hx_percept *percept, hx_error *err)
{
    hx_notebook *book = &narrator->book;
    hx_note *note = hx_notebook_find(book, percept->kind, percept->key);
    const bool is_first = note == NULL;
    note = is_first ? hx_notebook_add(book, percept) : note;
    if (note == NULL) {
        return hx_fail_memory(err);
    }
    const hx_fixed distance_m = (narrator->player.given & HX_POSE_AT) != 0
                                    ? hx_level_distance(narrator->player.at, percept->at_m)
                                    : INT32_MAX;
    const hx_news news = !is_passing(percept->kind)
                             ? news_of_lasting(note, percept, distance_m, narrator->now)
                         : is_first ? HX_FRESH
                                    : news_of_passing(note, percept, narrator->now);
    const bool comes_back = note->earlier == HX_ABSENT && !is_passing(percept->kind);
    if (!is_first && (news >= HX_CHANGED || comes_back) &&
        !hx_notebook_rewrite(book, note, percept)) {
        return hx_fail_memory(err);
    }
    /* That it came closer is said while it is so, or not at all. */
    const bool is_close =
        distance_m < reach_of(percept) ||
        (percept->remark.priority == HX_PRIORITY_THREAT && distance_m <= note->farthest_m / 2);
    if (news > note->news || note->news == HX_GONE || (note->news == HX_NEARER && !is_close)) {
        note->news = news;
    }
    /* Once at hand, it must go an eighth farther to be away again. */
    note->is_at_hand =
        distance_m < reach_of(percept) + (note->is_at_hand ? reach_of(percept) / 8 : 0);
    note->farthest_m = hx_max(note->farthest_m, distance_m);
    note->awareness = HX_SENSED;
    note->sensed_time = narrator->now;
    note->percept.began = hx_later(note->percept.began, percept->began);
    if (!is_passing(percept->kind)) {
        note->percept.at_m = percept->at_m;
    }
    return HX_OK;
}

/* What is seen to vanish is news; what goes while it is out of sight is only forgotten. */
static void note_absence(hx_note *note)
{
    const hx_thing_kind kind = note->percept.kind;
    if (kind >= HX_THING_ACTOR && kind <= HX_THING_DOOR) {
        const bool was_in_mind = note->earlier == HX_SENSED || note->news != HX_NO_NEWS;
        note->news = was_in_mind ? HX_GONE : HX_NO_NEWS;
    } else if (kind == HX_THING_HINT) {
        note->news = HX_NO_NEWS;
    }
}

static bool is_spent(const hx_note *note, hx_micros now)
{
    return note->awareness == HX_ABSENT && note->news == HX_NO_NEWS &&
           now - note->sensed_time > MEMORY;
}

/* ---- A moment -------------------------------------------------------------------------------- */

static hx_status look_round(hx_narrator *narrator, hx_error *err)
{
    const hx_stage *stage = &narrator->senses->stage;
    for (size_t i = 0; i < stage->moment->things.count; i++) {
        hx_percept percept;
        const hx_awareness awareness =
            hx_perceive(stage, &stage->moment->things.items[i], &percept);
        if (awareness == HX_SENSED) {
            HX_TRY(take_note(narrator, &percept, err));
        } else if (awareness == HX_UNSENSED) {
            hx_note *note = hx_notebook_find(&narrator->book, percept.kind, percept.key);
            if (note != NULL && note->earlier != HX_ABSENT) {
                note->awareness = HX_UNSENSED;
                note->is_at_hand = false;
                note->news = note->news == HX_NEARER ? HX_NO_NEWS : note->news;
            }
        }
    }
    return HX_OK;
}

static uint64_t hash_of(const char *text, uint64_t seed)
{
    return hx_hash_bytes(text, strlen(text), seed);
}

static void add_cue(hx_narrator *narrator, const hx_percept *sound, hx_heard heard)
{
    const hx_whither place = hx_whither_of(narrator->player, sound->at_m);
    narrator->cues[narrator->cue_count++] =
        (hx_cue){narrator->now, place.bearing - place.facing, heard.loudness,
                 heard.round_corner || heard.through_grate, (uint32_t)hash_of(sound->key, 0)};
}

static hx_status listen_round(hx_narrator *narrator, hx_error *err)
{
    const hx_moment *moment = &narrator->senses->moment;
    const hx_earful earful = hx_overlays_earful(narrator->senses->overlays, moment);
    uint64_t sounding[HX_MOST_SOUNDS] = {0};
    narrator->cue_count = 0;
    for (size_t i = 0; i < earful.count; i++) {
        const hx_thing *sound = earful.sounds[i]->state;
        const hx_percept percept = hx_percept_of_sound(moment->scene, sound, earful.heard[i]);
        sounding[i] = hash_of(sound->id, (uint64_t)sound->time);
        bool is_new = true;
        for (size_t before = 0; before < narrator->sounding_count; before++) {
            is_new = is_new && narrator->sounding[before] != sounding[i];
        }
        if (is_new) {
            add_cue(narrator, &percept, earful.heard[i]);
            HX_TRY(take_note(narrator, &percept, err));
        }
    }
    memcpy(narrator->sounding, sounding, sizeof sounding);
    narrator->sounding_count = earful.count;
    narrator->drowned +=
        earful.dropped > narrator->drowning ? earful.dropped - narrator->drowning : 0;
    narrator->drowning = earful.dropped;
    return HX_OK;
}

/* The points of the compass that a turn only sweeps past are left out. */
static hx_status note_facing(hx_narrator *narrator, hx_error *err)
{
    const hx_percept facing = hx_percept_of_facing(narrator->player.yaw);
    if (facing.remark.lead != narrator->facing) {
        narrator->facing = facing.remark.lead;
        narrator->facing_time = narrator->now;
    }
    hx_note *note = hx_notebook_find(&narrator->book, facing.kind, facing.key);
    if (note == NULL || narrator->now - narrator->facing_time >= FACING_HOLD) {
        return take_note(narrator, &facing, err);
    }
    note->awareness = HX_UNSENSED;
    return HX_OK;
}

hx_status hx_narrator_observe(hx_narrator *narrator, const hx_scene *scene, const hx_shot *shot,
                              hx_error *err)
{
    hx_renderer *senses = narrator->senses;
    HX_TRY(hx_renderer_prepare(senses, scene, shot, err));
    narrator->now = senses->moment.now;
    narrator->player = hx_pose_overlay(hx_scene_pose(scene, shot->time), shot->pose);
    if ((narrator->player.given & HX_POSE_AT) == 0 && !senses->placement.framed) {
        narrator->player.given |= HX_POSE_AT;
        narrator->player.at = hx_in_metres(scene, senses->placement.feet);
    }
    hx_notebook *book = &narrator->book;
    for (size_t i = 0; i < book->notes.count; i++) {
        book->notes.items[i].earlier = book->notes.items[i].awareness;
        book->notes.items[i].awareness = HX_ABSENT;
    }
    HX_TRY(look_round(narrator, err));
    HX_TRY(listen_round(narrator, err));
    if (!senses->placement.framed && !narrator->leaves_facing_unsaid) {
        HX_TRY(note_facing(narrator, err));
    }
    for (size_t i = 0; i < book->notes.count; i++) {
        if (book->notes.items[i].awareness == HX_ABSENT) {
            note_absence(&book->notes.items[i]);
        }
    }
    HX_TRY(hx_renderer_check_reads(senses, err));
    return hx_notebook_tidy(book, is_spent, narrator->now) ? HX_OK : hx_fail_memory(err);
}

hx_micros hx_time_of_last_news(const hx_scene *scene, hx_micros still_from)
{
    for (size_t i = 0; i < scene->things.count; i++) {
        still_from = hx_later(still_from, scene->things.items[i].time);
    }
    for (size_t i = 0; i < scene->changes.count; i++) {
        const hx_change *change = &scene->changes.items[i];
        still_from = hx_later(still_from, hx_later(change->time, change->thing.time));
    }
    return still_from + MEMORY;
}

const hx_cue *hx_narrator_cues(const hx_narrator *narrator, size_t *count)
{
    *count = narrator->cue_count;
    return narrator->cues;
}

size_t hx_narrator_drowned_sounds(const hx_narrator *narrator)
{
    return narrator->drowned;
}
