/* The three-glance rule for each room: one fault for each subject, from its worst entrance. */
#include "render/level/audit/glance.h"
#include "render/level/audit/remedy.h"

/* Past this a room needs rethinking, not patching. */
enum { MOST_REMEDIES = 32 };

typedef struct visit {
    hx_auditor *auditor;
    hx_level level;
    hx_verdict *verdict;
    HX_ARRAY(uint32_t) things; /* the subjects, and the actors on which the game has a verdict */
    HX_ARRAY(hx_reading) readings;
    HX_ARRAY(hx_fault) faults;
    hx_error *err;
} visit;

bool hx_is_subject(const hx_scene *scene, const hx_thing *state)
{
    return hx_role_of(scene, state) != HX_ROLE_NEUTRAL && !state->secret && !state->dying &&
           state->visibility != HX_HIDDEN;
}

static bool list_things(visit *work, const hx_room *room)
{
    const hx_allocator *allocator = work->auditor->allocator;
    size_t count = 0;
    const uint32_t *things = hx_rooms_subjects(work->level.rooms, &count);
    work->things.count = 0;
    for (size_t i = room->first_subject; i < room->first_subject + room->subject_count; i++) {
        const hx_thing *state = hx_scene_presence(work->level.scene, things[i], 0).state;
        if (state != NULL &&
            (hx_is_subject(work->level.scene, state) || state->visibility != HX_VISIBLE_IF_LIT) &&
            !HX_PUSH(allocator, work->things, things[i])) {
            return false;
        }
    }
    return HX_RESERVE(allocator, work->readings, work->things.count) &&
           HX_RESERVE(allocator, work->faults, work->things.count);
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
                        .failing_entrances = 1};
}

static hx_status report(const visit *work)
{
    static const hx_rule rules[] = {[HX_ROLE_THREAT] = HX_RULE_GLANCE_THREAT,
                                    [HX_ROLE_LOOT] = HX_RULE_GLANCE_LOOT,
                                    [HX_ROLE_EXIT] = HX_RULE_GLANCE_EXIT};
    const hx_scene *scene = work->level.scene;
    int32_t remedies[2] = {0, 0};
    for (size_t i = 0; i < work->things.count; i++) {
        const hx_thing *state = hx_scene_presence(scene, work->things.items[i], 0).state;
        hx_fault *fault = &work->faults.items[i];
        work->verdict->subjects += hx_is_subject(scene, state);
        if (fault->entrance == NULL || !hx_is_subject(scene, state)) {
            continue;
        }
        fault->rule = rules[hx_role_of(scene, state)];
        if (fault->is_error && remedies[true] < MOST_REMEDIES) {
            HX_TRY(hx_draw_fault(work->auditor, scene, fault, work->err));
            fault->floor_share = hx_floor_share(work->auditor->frame);
        }
        if (remedies[fault->is_error]++ < MOST_REMEDIES) {
            HX_TRY(hx_find_remedy(work->auditor, work->level, fault, work->err));
        }
        HX_TRY(hx_verdict_add(work->verdict, fault, work->err));
    }
    return HX_OK;
}

static hx_status visit_room(visit *work, const hx_room *room)
{
    if (!list_things(work, room)) {
        return hx_fail_memory(work->err);
    }
    if (work->things.count == 0 || room->entrance_count == 0) {
        return HX_OK;
    }
    size_t count = 0;
    hx_glances glances = {.scene = work->level.scene,
                          .entrance =
                              hx_rooms_entrances(work->level.rooms, &count) + room->first_entrance,
                          .subjects = work->things.items,
                          .count = work->things.count,
                          .readings = work->readings.items,
                          .verdict = work->verdict,
                          .since = work->verdict->faults.count};
    for (size_t i = 0; i < glances.count; i++) {
        work->faults.items[i] = (hx_fault){0};
    }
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

hx_status hx_audit_rooms(hx_auditor *auditor, hx_level level, size_t first, size_t end,
                         hx_verdict *verdict, hx_error *err)
{
    size_t count = 0;
    const hx_room *rooms = hx_rooms_list(level.rooms, &count);
    visit work = {.auditor = auditor, .level = level, .verdict = verdict, .err = err};
    hx_status status = HX_OK;
    for (size_t i = first; i < end && i < count && status == HX_OK; i++) {
        status = visit_room(&work, &rooms[i]);
    }
    hx_release(auditor->allocator, work.things.items);
    hx_release(auditor->allocator, work.readings.items);
    hx_release(auditor->allocator, work.faults.items);
    return status;
}
