/* The three-glance rule for each room: one fault for each subject, from its worst entrance. */
#include "render/level/audit/glance.h"
#include "render/level/audit/remedy.h"

/* Past this a room needs rethinking, not patching. */
enum { MOST_REMEDIES = 32, ROOMS_BETWEEN_TRIMS = 16 };

typedef struct visit {
    hx_auditor *auditor;
    hx_level level;
    hx_verdict *verdict;
    const hx_watch *watches;   /* of one room and one time */
    int32_t remedies[2];       /* sought in that room, for warnings and for errors */
    HX_ARRAY(uint32_t) things; /* that they watch */
    HX_ARRAY(hx_reading) readings;
    HX_ARRAY(hx_fault) faults;
    hx_error *err;
} visit;

static bool list_things(visit *work, size_t count)
{
    const hx_allocator *allocator = work->auditor->allocator;
    if (!HX_RESERVE(allocator, work->things, count) ||
        !HX_RESERVE(allocator, work->readings, count) ||
        !HX_RESERVE(allocator, work->faults, count)) {
        return false;
    }
    work->things.count = count;
    for (size_t i = 0; i < count; i++) {
        work->things.items[i] = work->watches[i].thing;
        work->faults.items[i] = (hx_fault){0};
    }
    return true;
}

static void note(const visit *work, size_t index, const hx_entrance *entrance)
{
    const hx_reading *reading = &work->readings.items[index];
    hx_fault *fault = &work->faults.items[index];
    const bool is_error = hx_cause_is_error(reading->cause);
    if (reading->cause == HX_READS || (fault->is_error && !is_error)) {
        return;
    }
    if (fault->entrance != NULL && fault->is_error == is_error) {
        fault->failing_entrances++;
        return;
    }
    *fault = (hx_fault){.cause = reading->cause,
                        .is_error = is_error,
                        .subject = hx_suspect_of(work->level.scene, work->things.items[index]),
                        .other = HX_NOBODY,
                        .measured = reading->measured,
                        .required = reading->required,
                        .light_level = reading->light_level,
                        .style = work->auditor->styles[reading->style],
                        .failing_styles = reading->failing_styles,
                        .has_frame = true,
                        .shot = reading->shot,
                        .entrance = entrance,
                        .failing_entrances = 1,
                        .since = work->watches[index].since,
                        .from_afar = work->watches[index].from_afar};
}

/* Leaves only the faults of subjects, each with its rule and sector. */
static void sift(visit *work)
{
    static const hx_rule rules[] = {[HX_ROLE_THREAT] = HX_RULE_GLANCE_THREAT,
                                    [HX_ROLE_LOOT] = HX_RULE_GLANCE_LOOT,
                                    [HX_ROLE_EXIT] = HX_RULE_GLANCE_EXIT};
    const hx_scene *scene = work->level.scene;
    work->faults.count = 0;
    for (size_t i = 0; i < work->things.count; i++) {
        const hx_presence thing =
            hx_scene_presence(scene, work->things.items[i], work->watches->since);
        hx_fault fault = work->faults.items[i];
        work->verdict->subjects += hx_is_subject(scene, thing.state);
        if (fault.entrance == NULL || !hx_is_subject(scene, thing.state)) {
            continue;
        }
        fault.rule = rules[hx_role_of(scene, thing.state)];
        fault.sector = hx_scene_sector_at(scene, thing.at.x, thing.at.y);
        if (hx_plays_like_doom(scene) && !fault.is_error && !hx_is_needed(thing.state)) {
            fault.group = HX_GROUP_HIDDEN;
        }
        work->faults.items[work->faults.count++] = fault;
    }
}

static bool wants_light(const hx_fault *fault)
{
    return fault->cause >= HX_UNLIT && fault->sector != HX_NO_SECTOR;
}

/* Brings next to a fault the later ones that its sector's light may mend too, and counts them all.
 */
static size_t gather_sector(const visit *work, size_t first)
{
    hx_fault *faults = work->faults.items;
    size_t end = first;
    for (size_t i = first; i < work->faults.count; i++) {
        hx_fault fault = faults[i];
        if (wants_light(&fault) && fault.sector == faults[first].sector &&
            fault.rule == faults[first].rule) {
            fault.group = HX_FIRST_SECTOR_GROUP + faults[first].subject.thing;
            faults[i] = faults[end];
            faults[end++] = fault;
        }
    }
    return end - first;
}

static hx_status seek_fix(visit *work, hx_fault *faults, size_t count)
{
    if (faults->group == HX_GROUP_HIDDEN || work->remedies[faults->is_error]++ >= MOST_REMEDIES) {
        return HX_OK;
    }
    if (faults->is_error) {
        HX_TRY(hx_draw_fault(work->auditor, work->level.scene, faults, work->err));
        faults->floor_share = hx_floor_share(work->auditor->frame);
    }
    if (faults->group != 0) {
        HX_TRY(hx_find_sector_light(work->auditor, work->level, faults, count, work->err));
    }
    return count == 1 && faults->fix.kind == HX_FIX_NONE
               ? hx_find_remedy(work->auditor, work->level, faults, work->err)
               : HX_OK;
}

static hx_status report(visit *work)
{
    sift(work);
    hx_fault *faults = work->faults.items;
    for (size_t i = 0, count = 0; i < work->faults.count; i += count) {
        count = hx_plays_like_doom(work->level.scene) && wants_light(&faults[i])
                    ? gather_sector(work, i)
                    : 1;
        HX_TRY(seek_fix(work, &faults[i], count));
    }
    for (size_t i = 0; i < work->faults.count; i++) {
        HX_TRY(hx_verdict_add(work->verdict, &faults[i], work->err));
    }
    return HX_OK;
}

static hx_status visit_room(visit *work)
{
    size_t count = 0;
    const hx_room *room = &hx_rooms_list(work->level.rooms, &count)[work->watches->room];
    hx_glances glances = {.scene = work->level.scene,
                          .entrance =
                              hx_rooms_entrances(work->level.rooms, &count) + room->first_entrance,
                          .subjects = work->things.items,
                          .count = work->things.count,
                          .readings = work->readings.items,
                          .verdict = work->verdict,
                          .since = work->verdict->faults.count,
                          .time = work->watches->since};
    const size_t traces = work->auditor->traces;
    for (size_t way = 0; way < room->entrance_count; way++, glances.entrance++) {
        HX_TRY(hx_glance(work->auditor, &glances, work->err));
        for (size_t i = 0; i < glances.count; i++) {
            note(work, i, glances.entrance);
        }
    }
    work->verdict->glances += work->auditor->traces - traces;
    return report(work);
}

/* Where a share of the rooms starts in the list of watches. */
static size_t start_of_share(const hx_rooms *rooms, size_t share)
{
    size_t count = 0, room_count = 0;
    const hx_watch *watches = hx_rooms_watches(rooms, &count);
    (void)hx_rooms_list(rooms, &room_count);
    size_t start = share < room_count ? share * count / room_count : count;
    while (start < count && (watches[start].room < 0 ||
                             (start > 0 && watches[start].room == watches[start - 1].room))) {
        start++;
    }
    return start;
}

/* The audit does not come back, so what the renderer built for the rooms behind it can go. */
static void enter_room(visit *work)
{
    hx_renderer *renderer = work->auditor->renderer;
    work->remedies[false] = work->remedies[true] = 0;
    if (++work->auditor->rooms % ROOMS_BETWEEN_TRIMS == 0) {
        hx_accel_trim(&renderer->accel, renderer->moment.world);
    }
}

hx_status hx_audit_rooms(hx_auditor *auditor, hx_level level, size_t first, size_t end,
                         hx_verdict *verdict, hx_error *err)
{
    size_t count = 0;
    const hx_watch *watches = hx_rooms_watches(level.rooms, &count);
    visit work = {.auditor = auditor, .level = level, .verdict = verdict, .err = err};
    hx_status status = HX_OK;
    end = start_of_share(level.rooms, end);
    for (size_t i = start_of_share(level.rooms, first); i < end && status == HX_OK; i += count) {
        if (i == 0 || watches[i].room != watches[i - 1].room) {
            enter_room(&work);
        }
        count = 1;
        while (i + count < end && watches[i + count].room == watches[i].room &&
               watches[i + count].since == watches[i].since) {
            count++;
        }
        work.watches = &watches[i];
        status = list_things(&work, count) ? visit_room(&work) : hx_fail_memory(err);
    }
    hx_release(auditor->allocator, work.things.items);
    hx_release(auditor->allocator, work.readings.items);
    hx_release(auditor->allocator, work.faults.items);
    return status;
}

hx_status hx_check_unseen(hx_auditor *auditor, hx_level level, hx_verdict *verdict, hx_error *err)
{
    (void)auditor;
    size_t count = 0;
    const hx_watch *watches = hx_rooms_watches(level.rooms, &count);
    for (size_t i = 0; i < count && watches[i].room < 0; i++) {
        const hx_fault fault = {.rule = HX_RULE_GLANCE_THREAT,
                                .cause = HX_NEVER_SEEN,
                                .subject = hx_suspect_of(level.scene, watches[i].thing),
                                .other = HX_NOBODY,
                                .since = watches[i].since,
                                .group = hx_plays_like_doom(level.scene) ? HX_GROUP_UNSEEN : 0};
        verdict->subjects++;
        HX_TRY(hx_verdict_add(verdict, &fault, err));
    }
    return HX_OK;
}
