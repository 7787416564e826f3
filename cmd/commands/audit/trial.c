#include "cmd/commands/audit/trial.h"

#include "cmd/batch/ordered.h"
#include "cmd/commands/audit/pictures.h"
#include "cmd/load/load.h"

#include <stdio.h>
#include <string.h>

enum {
    ROOMS_A_PART = 32,  /* enough that a thread's caches serve it for a while */
    MOST_PICTURED = 24, /* findings of a level, so that one level does not fill the page */
};

void hx_judge_release(void *judge)
{
    hx_auditor_destroy(((hx_judge *)judge)->auditor);
}

static hx_status equip(hx_judge *judge, const hx_docket *docket, hx_error *err)
{
    return judge->auditor != NULL ? HX_OK
                                  : hx_auditor_create(&docket->config, &judge->auditor, err);
}

static hx_level level_of(const hx_level_trial *trial)
{
    return (hx_level){trial->scene, trial->rooms};
}

static hx_status located(const hx_level_trial *trial, hx_status status, hx_error *err)
{
    return hx_located(status, (hx_source){.file = hx_input_label(trial->name)}, err);
}

void hx_level_trial_open(hx_level_trial *trial)
{
    hx_import_options import = trial->docket->options->import;
    import.map = trial->map != NULL ? trial->map : import.map;
    hx_map_names maps = {0};
    trial->status = hx_load_maps(trial->name, &import, &trial->docket->claims,
                                 import.map == NULL ? &maps : NULL, &trial->scene, &trial->err);
    trial->maps_left_out = maps.names.count > 0 ? maps.names.count - 1 : 0;
    hx_map_names_release(&maps);
    if (trial->status == HX_OK) {
        trial->status =
            located(trial, hx_rooms_find(trial->scene, &trial->rooms, &trial->err), &trial->err);
    }
    if (trial->status == HX_OK) {
        (void)hx_rooms_list(trial->rooms, &trial->room_count);
    }
}

/* ---- Judging, in parts: first the level as a whole, then its rooms ----------------------------
 */

typedef struct part {
    hx_verdict verdict;
    hx_status status;
    hx_error err;
} part;

static void judge_part(void *context, void *worker, size_t index, void *result)
{
    const hx_level_trial *trial = context;
    hx_judge *judge = worker;
    part *done = result;
    done->status = equip(judge, trial->docket, &done->err);
    if (done->status == HX_OK && index == 0) {
        done->status = hx_audit_whole(judge->auditor, level_of(trial), &done->verdict, &done->err);
    } else if (done->status == HX_OK) {
        done->status = hx_audit_rooms(judge->auditor, level_of(trial), (index - 1) * ROOMS_A_PART,
                                      index * ROOMS_A_PART, &done->verdict, &done->err);
    }
}

static bool join_part(void *context, size_t index, void *result)
{
    hx_level_trial *trial = context;
    const part *done = result;
    if (done->status != HX_OK) {
        trial->err = done->err;
        trial->status = done->status;
        return false;
    }
    trial->verdict.floor_share =
        index == 0 ? done->verdict.floor_share : trial->verdict.floor_share;
    trial->status = hx_verdict_join(&trial->verdict, &done->verdict, &trial->err);
    return trial->status == HX_OK;
}

static void release_part(void *result)
{
    hx_verdict_release(&((part *)result)->verdict);
}

static hx_status judge_level(hx_level_trial *trial, hx_auditor *auditor, int32_t threads)
{
    if (threads == 1) {
        HX_TRY(hx_audit_whole(auditor, level_of(trial), &trial->verdict, &trial->err));
        return hx_audit_rooms(auditor, level_of(trial), 0, trial->room_count, &trial->verdict,
                              &trial->err);
    }
    HX_TRY(hx_ordered_run(
        &(hx_ordered){.count = 1 + (trial->room_count + ROOMS_A_PART - 1) / ROOMS_A_PART,
                      .threads = threads,
                      .context = trial,
                      .worker_size = sizeof(hx_judge),
                      .release_worker = hx_judge_release,
                      .result_size = sizeof(part),
                      .release_result = release_part,
                      .produce = judge_part,
                      .consume = join_part,
                      .noun = "rooms and passages",
                      .units = trial->room_count},
        &trial->err));
    return trial->status;
}

/* ---- The case -------------------------------------------------------------------------------- */

hx_status hx_name_in_baseline(const char *baseline, const hx_case *tested, hx_file_name *name,
                              hx_error *err)
{
    if (tested->starved) {
        return hx_fail_memory(err);
    }
    HX_TRY(hx_file_name_from(baseline, tested->file, name, err));
    const size_t length = strlen(name->text);
    (void)snprintf(name->text + length, sizeof name->text - length, "%s",
                   tested->name + strlen(tested->file));
    return HX_OK;
}

static bool is_accepted(const hx_docket *docket, const char *scene, hx_finding finding)
{
    return hx_baseline_accepts(
        &docket->baseline, (hx_accepted){scene, finding.rule, finding.subject, finding.severity});
}

static void add_figures(hx_level_trial *trial, size_t accepted)
{
    size_t count = 0, rooms = 0, passages = 0;
    const hx_room *list = hx_rooms_list(trial->rooms, &count);
    for (size_t i = 0; i < count; i++) {
        /* A Doom map has many ledges, and sectors that only work its machinery. */
        *(list[i].is_passage ? &passages : &rooms) +=
            list[i].entrance_count > 0 || !hx_plays_like_doom(trial->scene);
    }
    rooms = rooms > 0 ? rooms : passages;
    hx_case *result = &trial->result;
    const hx_verdict *verdict = &trial->verdict;
    hx_case_fact(result, "judged", "%zu room%s and %zu subject%s, in %zu glance%s", rooms,
                 rooms == 1 ? "" : "s", verdict->subjects, verdict->subjects == 1 ? "" : "s",
                 verdict->glances, verdict->glances == 1 ? "" : "s");
    hx_case_number(result, "rooms", (int64_t)rooms, 1);
    hx_case_number(result, "subjects", (int64_t)verdict->subjects, 1);
    hx_case_number(result, "glances", (int64_t)verdict->glances, 1);
    hx_case_number(result, "floor_share", verdict->floor_share, HX_ONE);
    hx_case_number(result, "accepted", (int64_t)accepted, 1);
}

static hx_status write_case(hx_level_trial *trial, hx_auditor *auditor)
{
    const hx_docket *docket = trial->docket;
    const hx_verdict *verdict = &trial->verdict;
    hx_audited audited = {docket->options, trial->name, trial->map, level_of(trial), 0};
    (void)hx_auditor_styles(auditor, &audited.style_count);
    hx_file_name scene = {""};
    if (docket->options->audit.baseline != NULL) {
        HX_TRY(hx_name_in_baseline(docket->options->audit.baseline, &trial->result, &scene,
                                   &trial->err));
    }
    size_t accepted = 0, findings = 0;
    for (size_t i = 0; i < verdict->faults.count; i += hx_verdict_group(verdict, i)) {
        findings++;
        accepted +=
            is_accepted(docket, scene.text, hx_finding_of(&audited, &verdict->faults.items[i]));
    }
    add_figures(trial, accepted);

    hx_auditor *painter = atomic_load(&docket->page_is_full) ? NULL : auditor;
    if (docket->wants_pictures) {
        if (findings - accepted > MOST_PICTURED) {
            hx_case_fact(&trial->result, "pictures", "for the first %d findings", MOST_PICTURED);
        }
        HX_TRY(hx_case_maps(&trial->result, painter, audited.level, verdict, &trial->err));
    }
    for (size_t i = 0; i < verdict->faults.count; i += hx_verdict_group(verdict, i)) {
        const hx_fault *fault = &verdict->faults.items[i];
        if (is_accepted(docket, scene.text, hx_finding_of(&audited, fault))) {
            continue;
        }
        hx_case_fault(&trial->result, &audited, fault, hx_verdict_group(verdict, i));
        if (docket->wants_pictures && trial->result.findings.count <= MOST_PICTURED) {
            HX_TRY(hx_case_illustrate(&trial->result, painter, &audited, fault, &trial->err));
        }
    }
    if (trial->maps_left_out > 0) {
        hx_case_find(&trial->result,
                     (hx_finding){.rule = "load",
                                  .severity = HX_SEVERITY_WARNING,
                                  .subject = "maps",
                                  .file = trial->label},
                     "a pipe is read once, so %zu more map%s not judged; name a file, or choose "
                     "one with --map",
                     trial->maps_left_out, trial->maps_left_out == 1 ? " was" : "s were");
    }
    return HX_OK;
}

static hx_status conclude(hx_level_trial *trial, hx_judge *judge, int32_t threads)
{
    HX_TRY(equip(judge, trial->docket, &trial->err));
    HX_TRY(judge_level(trial, judge->auditor, threads));
    hx_verdict_sort(&trial->verdict);
    return write_case(trial, judge->auditor);
}

static void put_away(hx_level_trial *trial)
{
    hx_verdict_release(&trial->verdict);
    hx_rooms_destroy(trial->rooms);
    hx_scene_destroy(trial->scene);
    trial->rooms = NULL;
    trial->scene = NULL;
}

void hx_level_trial_hold(hx_level_trial *trial, hx_judge *judge, int32_t threads)
{
    const char *label = hx_input_label(trial->name);
    trial->result = hx_case_begin(trial->index, trial->label, label);
    if (trial->status == HX_OK) {
        trial->status = located(trial, conclude(trial, judge, threads), &trial->err);
    }
    if (trial->status != HX_OK) {
        hx_case_break(&trial->result, (hx_source){.file = label}, &trial->err);
    }
    put_away(trial);
}

void hx_level_trial_release(hx_level_trial *trial)
{
    put_away(trial);
    hx_case_release(&trial->result);
}
