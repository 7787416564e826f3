/* audit: every level against the readability laws, and the reports. */
#include "cmd/commands/audit/audit.h"

#include "cmd/batch/ordered.h"
#include "cmd/batch/reports.h"
#include "cmd/commands/audit/trial.h"
#include "cmd/commands/commands.h"
#include "cmd/load/load.h"
#include "cmd/load/scene_list.h"
#include "cmd/os/input.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

/* A level with more rooms than this is shared among the threads, not left to one of them. */
enum { MOST_ROOMS_ALONE = 256 };

typedef struct chosen_level {
    const char *name, *map, *label;
    int64_t index;
} chosen_level;

typedef struct run {
    hx_docket docket;
    hx_path *path;
    hx_scene_list list;
    HX_ARRAY(chosen_level) chosen;
    hx_arena labels;
    hx_results results;
    int32_t threads;
    hx_judge judge; /* the calling thread's, for levels that are shared */
    hx_status status;
    hx_error *err;
    const atomic_bool *is_unwanted; /* NULL for the command line */
} run;

static void try_level(void *context, void *judge, size_t index, void *result)
{
    run *audit = context;
    hx_level_trial *trial = result;
    trial->docket = &audit->docket;
    trial->name = audit->chosen.items[index].name;
    trial->map = audit->chosen.items[index].map;
    trial->label = audit->chosen.items[index].label;
    trial->index = audit->chosen.items[index].index;
    hx_level_trial_open(trial);
    if (trial->status != HX_OK || audit->threads == 1 ||
        (trial->room_count <= MOST_ROOMS_ALONE && audit->chosen.count > 1)) {
        hx_level_trial_hold(trial, judge, 1);
    }
}

static bool record_level(void *context, size_t index, void *result)
{
    (void)index;
    run *audit = context;
    hx_level_trial *trial = result;
    if (trial->scene != NULL) {
        hx_level_trial_hold(trial, &audit->judge, audit->threads);
    }
    audit->status = hx_results_add(&audit->results, &trial->result, audit->err);
    atomic_store(&audit->docket.page_is_full, audit->results.picture_room == 0);
    return audit->status == HX_OK &&
           (audit->is_unwanted == NULL || !atomic_load(audit->is_unwanted));
}

static void release_trial(void *result)
{
    hx_level_trial_release(result);
}

static hx_status check_usage(const hx_options *options, hx_error *err)
{
    HX_TRY(hx_reports_check_operands(options, err));
    if (options->operands.count == 0) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "audit needs a scene or a folder; see hexrender audit --help");
    }
    static const hx_option_id narrowers[] = {HX_OPTION_BASELINE, HX_OPTION_FILTER, HX_OPTION_SHARD};
    for (size_t i = 0; i < HX_COUNT(narrowers) && options->audit.new_baseline != NULL; i++) {
        if (options->given[narrowers[i]]) {
            return hx_fail(err, HX_ERROR_USAGE,
                           "--write-baseline needs every finding, and --%s would leave some out",
                           hx_option_table[narrowers[i]].name);
        }
    }
    return HX_OK;
}

static hx_status read_baseline(hx_docket *docket, const char *name, hx_error *err)
{
    hx_input input;
    hx_file file;
    hx_status status = hx_claim_and_read(&docket->claims, name, HX_INPUT_ANY, &input, &file, err);
    if (status == HX_OK) {
        status = hx_baseline_read(&docket->baseline, &file, err);
    }
    hx_input_release(&input);
    return status;
}

static hx_status read_inputs(run *audit, hx_error *err)
{
    hx_docket *docket = &audit->docket;
    const hx_options *options = docket->options;
    HX_TRY(hx_scene_list_gather(&audit->list, options, true, &docket->claims, err));
    if (options->path != NULL) {
        HX_TRY(hx_load_path(options->path, &docket->claims, &audit->path, err));
    }
    if (options->audit.baseline != NULL) {
        HX_TRY(read_baseline(docket, options->audit.baseline, err));
    }
    docket->config = (hx_audit_config){options->renderer,
                                       options->style,
                                       options->shot.quality,
                                       options->audit.depths,
                                       options->audit.palettes,
                                       options->audit.visions,
                                       audit->path};
    docket->config.renderer.threads = 1;
    return HX_OK;
}

static bool is_chosen(const hx_options *options, chosen_level level)
{
    const char *const names[] = {level.name, hx_base_name(level.name), level.label,
                                 hx_base_name(level.label), level.map};
    bool chosen = false;
    for (size_t i = 0; i < HX_COUNT(names); i++) {
        chosen |= names[i] != NULL && hx_is_selected(options, names[i]);
    }
    return chosen;
}

/* `map` may be NULL. */
static hx_status offer_level(run *audit, const char *name, const char *map, hx_error *err)
{
    chosen_level level = {.name = name, .label = hx_input_label(name)};
    if (map != NULL) {
        const size_t size = strlen(name) + strlen(map) + 2;
        char *label = hx_arena_allocate(&audit->labels, size, 1);
        if (label == NULL) {
            return hx_fail_memory(err);
        }
        (void)snprintf(label, size, "%s:%s", name, map);
        level = (chosen_level){.name = name, .map = label + strlen(name) + 1, .label = label};
    }
    if (!is_chosen(audit->docket.options, level)) {
        return HX_OK;
    }
    level.index = hx_results_deal(&audit->results, level.label);
    return level.index < 0 || HX_PUSH(NULL, audit->chosen, level) ? HX_OK : hx_fail_memory(err);
}

/* A pipe cannot be read twice, and what is wrong with a file is said when it is loaded. */
static hx_status offer_maps(run *audit, const hx_listed_scene *file, hx_error *err)
{
    const hx_import_options *import = &audit->docket.options->import;
    hx_map_names maps = {0};
    const bool has_maps =
        S_ISREG(file->info.st_mode) && strcmp(file->name, "-") != 0 &&
        hx_load_maps(file->name, import, &audit->docket.claims, &maps, NULL, NULL) == HX_OK &&
        maps.names.count > 0;
    hx_status status = HX_OK;
    bool has_wanted = false;
    for (size_t i = 0; has_maps && i < maps.names.count && status == HX_OK; i++) {
        if (import->map == NULL || strcasecmp(import->map, maps.names.items[i]) == 0) {
            has_wanted = true;
            status = offer_level(audit, file->name, maps.names.items[i], err);
        }
    }
    hx_map_names_release(&maps);
    /* Among several files, one that lacks the map is passed over. */
    const bool is_offered = has_wanted || (has_maps && audit->list.scenes.count > 1);
    return is_offered ? status : offer_level(audit, file->name, NULL, err);
}

static hx_status choose_levels(run *audit, hx_error *err)
{
    const hx_options *options = audit->docket.options;
    for (size_t i = 0; i < audit->list.scenes.count; i++) {
        HX_TRY(offer_maps(audit, &audit->list.scenes.items[i], err));
    }
    return audit->results.total > 0 || audit->list.scenes.count == 0
               ? HX_OK
               : hx_fail(err, HX_ERROR_USAGE, "no level matches %s, so nothing was judged",
                         options->import.map != NULL && !options->given[HX_OPTION_FILTER]
                             ? "--map"
                             : "--filter");
}

static hx_status accept_case(hx_baseline *baseline, const char *file, const hx_case *tested,
                             hx_error *err)
{
    hx_file_name scene;
    HX_TRY(hx_name_in_baseline(file, tested, &scene, err));
    for (size_t i = 0; i < tested->findings.count; i++) {
        const hx_finding *finding = &tested->findings.items[i];
        HX_TRY(hx_baseline_add(
            baseline, (hx_accepted){scene.text, finding->rule, finding->subject, finding->severity},
            err));
    }
    return HX_OK;
}

static hx_status write_baseline(run *audit, const char *file, hx_error *err)
{
    hx_baseline *baseline = &audit->docket.baseline;
    if (audit->list.incomplete || hx_results_tally(&audit->results).broken > 0) {
        return hx_fail(err, HX_ERROR_INVALID,
                       "%s was not written, since not every level was judged", file);
    }
    for (size_t i = 0; i < audit->results.cases.count; i++) {
        HX_TRY(accept_case(baseline, file, &audit->results.cases.items[i], err));
    }
    hx_output *output = NULL;
    HX_TRY(hx_output_open(file, &output, err));
    hx_status status = hx_baseline_write(baseline, hx_output_sink(output), err);
    if (status == HX_OK) {
        status = hx_output_commit(output, err);
    }
    hx_output_destroy(output);
    if (status == HX_OK) {
        hx_say("%s now accepts %zu finding%s", file, baseline->entries.count,
               baseline->entries.count == 1 ? "" : "s");
    }
    return status;
}

static hx_status claim_outputs(hx_docket *docket, hx_error *err)
{
    const char *file = docket->options->audit.new_baseline;
    hx_place place;
    HX_TRY(hx_reports_claim(docket->options, &docket->claims, err));
    if (file == NULL) {
        return HX_OK;
    }
    HX_TRY(hx_place_find(file, &place, err));
    return hx_claim_output(&docket->claims, file, &place, "--write-baseline", err);
}

static hx_status judge_all(run *audit, hx_error *err)
{
    const hx_options *options = audit->docket.options;
    HX_TRY(check_usage(options, err));
    HX_TRY(read_inputs(audit, err));
    HX_TRY(claim_outputs(&audit->docket, err));
    HX_TRY(choose_levels(audit, err));
    if (audit->list.scenes.count == 0) {
        return HX_OK;
    }
    HX_TRY(hx_ordered_run(
        &(hx_ordered){.count = audit->chosen.count,
                      .threads = audit->threads,
                      .context = audit,
                      .worker_size = sizeof(hx_judge),
                      .release_worker = hx_judge_release,
                      .result_size = sizeof(hx_level_trial),
                      .release_result = release_trial,
                      .produce = try_level,
                      .consume = record_level,
                      .noun =
                          audit->chosen.count > 1 && audit->is_unwanted == NULL ? "levels" : NULL},
        err));
    return audit->status;
}

static hx_status audit_all(run *audit, hx_exit *result, hx_error *err)
{
    const hx_options *options = audit->docket.options;
    HX_TRY(judge_all(audit, err));
    if (audit->list.scenes.count == 0) {
        return HX_OK;
    }
    HX_TRY(hx_reports_write(options, &audit->results, err));
    if (options->audit.new_baseline != NULL) {
        *result = HX_EXIT_SUCCESS;
        return write_baseline(audit, options->audit.new_baseline, err);
    }
    *result = audit->list.incomplete ? HX_EXIT_ERROR : hx_exit_for(&audit->results);
    return HX_OK;
}

static run begin_run(const hx_options *options, int32_t threads, hx_error *err)
{
    run audit = {.docket.options = options,
                 .results = hx_reports_begin(options, HX_CHECK_AUDIT),
                 .threads = threads,
                 .err = err};
    audit.results.fail_on = options->audit.fail_on;
    audit.docket.wants_pictures = audit.results.picture_room > 0;
    return audit;
}

static void release_run(run *audit)
{
    hx_judge_release(&audit->judge);
    hx_results_release(&audit->results);
    hx_release(NULL, audit->chosen.items);
    hx_arena_release(&audit->labels);
    hx_scene_list_release(&audit->list);
    hx_path_destroy(audit->path);
    hx_baseline_release(&audit->docket.baseline);
    hx_claims_release(&audit->docket.claims);
}

hx_status hx_audit_as_json(const hx_options *options, const atomic_bool *is_unwanted, hx_sink sink,
                           hx_error *err)
{
    run audit = begin_run(options, 1, err);
    audit.is_unwanted = is_unwanted;
    hx_status status = judge_all(&audit, err);
    if (status == HX_OK) {
        status = hx_write_results_json(sink, &audit.results, err);
    }
    release_run(&audit);
    return status;
}

hx_exit hx_command_audit(hx_options *options)
{
    hx_error err;
    run audit = begin_run(options, hx_ordered_threads(options), &err);
    hx_exit result = HX_EXIT_ERROR;
    const hx_status status = audit_all(&audit, &result, &err);
    release_run(&audit);
    return status == HX_OK ? result : hx_conclude(status, &err);
}
