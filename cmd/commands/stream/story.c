#include "cmd/commands/stream/story.h"

#include "cmd/load/load.h"
#include "formats/stream.h"
#include "formats/text.h"
#include "render/base/error.h"
#include "render/base/fixed.h"
#include "render/probe.h"

#include <string.h>

#define LAST_MOMENT ((hx_micros)HX_MAX_SECONDS * HX_SECOND)

/* For a live game. */
enum {
    LONGEST_GLIDE = HX_SECOND / 2, /* after a longer gap, the game was waiting */
    USUAL_GLIDE = HX_SECOND / 10,
    CUSHION = HX_SECOND / 50, /* a tick may be this late before the motion stops for it */
    MOST_BACKLOG = HX_SECOND / 4,
    EASING = 8,              /* each tick makes up this share of the backlog */
    HISTORY = HX_SECOND / 4, /* kept for a frame that is begun as a tick arrives */
};

void hx_page_assign(hx_page *page, const hx_page *other)
{
    hx_scene *old = page->scene;
    *page = *other;
    page->scene = other->scene != NULL ? hx_scene_retain(other->scene) : NULL;
    hx_scene_destroy(old);
}

void hx_page_release(hx_page *page)
{
    hx_page_assign(page, &(hx_page){0});
}

static hx_micros sooner(hx_micros one, hx_micros other)
{
    return one < other ? one : other;
}

hx_micros hx_page_time(const hx_page *page, hx_micros now)
{
    return hx_later(sooner(now - page->origin, LAST_MOMENT), page->since);
}

/* One message on its way in. */
typedef struct draft {
    hx_story *story;
    const char *label;
    hx_micros now;
    hx_page page;
    hx_micros told, shift; /* the game's time for it, and how far that is moved */
    bool is_snapshot, is_timed;
} draft;

static bool is_pardoned(void *context, const hx_stray_key *key)
{
    draft *next = context;
    if (next->is_snapshot && key->within == NULL && strcmp(key->name, "time") == 0) {
        next->is_timed = true;
        next->told = hx_parse_decimal(key->value, HX_SECOND, &next->told) ? next->told : -1;
        return true;
    }
    const bool is_lenient = next->story->options->given[HX_OPTION_LENIENT];
    if (is_lenient) {
        hx_complain_of_key(&next->story->complaints, key);
    }
    return is_lenient;
}

static hx_status check_gap(const draft *next, hx_error *err)
{
    const hx_story *story = next->story;
    if (story->longest_gap > 0 && next->told - story->told > story->longest_gap) {
        return hx_fail_at(err, HX_ERROR_LIMIT, (hx_source){.file = next->label},
                          "the time leaps from %s to %s, by over %d frames; if it does not start "
                          "at 0, give the snapshot a \"time\"",
                          hx_decimal_of(story->told, HX_SECOND, 3).text,
                          hx_decimal_of(next->told, HX_SECOND, 3).text, HX_MAX_FRAMES);
    }
    return HX_OK;
}

/* Replaces the draft's scene with an unfinished one in which nothing moves before `start`. */
static hx_status turn_page(draft *next, hx_micros since, hx_micros start, hx_error *err)
{
    hx_page *page = &next->page;
    hx_scene *before = page->scene;
    page->since = hx_later(page->since, since);
    const hx_status status = hx_scene_continue(before, page->since, &page->scene, err);
    hx_scene_destroy(before);
    HX_TRY(status);
    return hx_scene_add_change(page->scene, &(hx_change){.kind = HX_CHANGE_NONE, .time = start},
                               err);
}

/* Things set off when the tick arrives, or when the last one's glide ends, and take as long as the
 * game says. So the picture's time never stops or goes back, whatever the game's does. */
static hx_status begin_live_tick(draft *next, hx_error *err)
{
    const hx_micros clock = hx_page_time(&next->page, next->now);
    const hx_micros start = hx_later(clock, hx_scene_last_tick(next->page.scene));
    const hx_micros gap = next->told - next->story->told;
    const hx_micros glide = gap > LONGEST_GLIDE ? USUAL_GLIDE : gap;
    const hx_micros eased = start + glide - (gap > 0 ? (start - clock - CUSHION) / EASING : 0);
    const hx_micros arrival = hx_later(start, sooner(eased, clock + glide + MOST_BACKLOG));
    if (arrival >= LAST_MOMENT) {
        return hx_fail_at(err, HX_ERROR_LIMIT, (hx_source){.file = next->label},
                          "a snapshot lasts at most %d seconds; send a new one", HX_MAX_SECONDS);
    }
    next->shift = arrival - next->told;
    return turn_page(next, clock - HISTORY, start, err);
}

static hx_status begin_tick(draft *next, hx_micros time, hx_error *err)
{
    const hx_story *story = next->story;
    next->is_timed = true;
    next->told = time;
    if (time < story->told) {
        return hx_fail_at(err, HX_ERROR_INVALID, (hx_source){.file = next->label},
                          "this tick is at %s, before the last message, at %s; only a snapshot "
                          "can set the time back",
                          hx_decimal_of(time, HX_SECOND, 6).text,
                          hx_decimal_of(story->told, HX_SECOND, 6).text);
    }
    HX_TRY(check_gap(next, err));
    if (story->is_live) {
        return begin_live_tick(next, err);
    }
    if (time > story->told) {
        next->page.settled = story->told - HX_GLIMPSE - 1;
    }
    return turn_page(next, story->page.settled, story->told, err);
}

static hx_status take_change(void *context, const hx_change *change, hx_error *err)
{
    draft *next = context;
    if (!next->is_timed) {
        HX_TRY(begin_tick(next, change->time, err));
    }
    hx_change moved = *change;
    moved.time += next->shift;
    if ((moved.fields & HX_FIELD_TIME) != 0) {
        moved.thing.time = hx_later(moved.thing.time + next->shift, 0);
    }
    return hx_scene_add_change(next->page.scene, &moved, err);
}

/* The draft holds a snapshot that has just been read. */
static hx_status open_snapshot(draft *next, hx_error *err)
{
    const hx_story *story = next->story;
    hx_page *page = &next->page;
    if (next->told < 0 || next->told > LAST_MOMENT) {
        return hx_fail_at(err, HX_ERROR_INVALID, (hx_source){.file = next->label},
                          "\"time\" is in seconds, from 0 to %d", HX_MAX_SECONDS);
    }
    const bool is_cut = story->page.scene == NULL || !next->is_timed || next->told < story->told;
    HX_TRY(is_cut ? HX_OK : check_gap(next, err));
    HX_TRY(hx_aim_plan(story->options, page->scene, next->label, story->path, &page->aim, err));
    if (story->is_drawn) {
        HX_TRY(hx_located(hx_check_tracer(page->scene, &page->aim.shot, err),
                          (hx_source){.file = next->label}, err));
    }
    page->opening = page->since = next->told;
    page->settled = next->told - 1;
    page->origin = next->now - next->told;
    page->snapshots++;
    page->cuts += is_cut;
    next->told = hx_later(next->told, hx_scene_last_tick(page->scene));
    if (page->opening == 0) {
        return HX_OK;
    }
    HX_TRY(turn_page(next, page->opening, next->told, err));
    return hx_scene_finish(page->scene, err);
}

/* From `message`, or from the file `name` if that is NULL. */
static hx_status read_snapshot(draft *next, const hx_file *message, const char *name, hx_error *err)
{
    const hx_story *story = next->story;
    const hx_pardon pardon = {is_pardoned, next};
    hx_import_options options = story->options->import;
    options.pardon = &pardon;
    next->is_snapshot = true;
    hx_scene_destroy(next->page.scene);
    next->page.scene = NULL;
    HX_TRY(message != NULL ? hx_load_from(message, &options, story->claims, &next->page.scene, err)
                           : hx_load_scene(name, &options, story->claims, &next->page.scene, err));
    return open_snapshot(next, err);
}

static hx_status read_message(draft *next, const hx_file *message, hx_error *err)
{
    const hx_pardon pardon = {is_pardoned, next};
    const hx_tick_terms terms = {next->story->page.scene, &pardon, {take_change, next}};
    bool is_snapshot = false;
    HX_TRY(hx_read_message(message, &terms, &is_snapshot, err));
    if (is_snapshot) {
        return read_snapshot(next, message, NULL, err);
    }
    /* What the world cannot hold is refused without a place. */
    const hx_status status = hx_scene_finish(next->page.scene, err);
    return status != HX_OK && strncmp(err->message, next->label, strlen(next->label)) != 0
               ? hx_located(status, (hx_source){.file = next->label}, err)
               : status;
}

static hx_status conclude(draft *next, hx_status status)
{
    if (status == HX_OK) {
        next->page.aim.scene = next->page.scene;
        hx_page_assign(&next->story->page, &next->page);
        next->story->told = next->told;
    }
    hx_page_release(&next->page);
    return status;
}

hx_status hx_story_take(hx_story *story, const hx_file *message, hx_micros now, hx_error *err)
{
    draft next = {.story = story, .label = message->path, .now = now};
    hx_page_assign(&next.page, &story->page);
    return conclude(&next, read_message(&next, message, err));
}

hx_status hx_story_load(hx_story *story, const char *name, hx_micros now, hx_error *err)
{
    draft next = {.story = story, .label = name, .now = now};
    return conclude(&next, read_snapshot(&next, NULL, name, err));
}

void hx_story_release(hx_story *story)
{
    hx_page_release(&story->page);
    hx_complaints_finish(&story->complaints);
}
