/* golden check: every case against its golden, and the reports. */
#include "cmd/commands/golden/verbs.h"

#include "cmd/batch/ordered.h"
#include "cmd/commands/golden/stale.h"

#include <stdio.h>
#include <unistd.h>

typedef struct checking {
    hx_golden_run *run;
    bool wants_pictures;
    int64_t next_index; /* for what is wrong with the suite as a whole */
    hx_status status;
    hx_error *err;
} checking;

static hx_file_name picture_path(const char *folder, const char *name, size_t picture)
{
    hx_file_name path;
    (void)snprintf(path.text, sizeof path.text, "%s%s%s.%s.png", folder,
                   folder[strlen(folder) - 1] == '/' ? "" : "/", hx_stem_of(name).text,
                   hx_trial_picture_names[picture]);
    return path;
}

static void check_case(void *context, void *desk, size_t index, void *result)
{
    const checking *check = context;
    const char *folder = check->run->options->results.out;
    hx_trial trial;
    hx_trial_hold(check->run, desk, &check->run->chosen.items[index], &trial);
    hx_case *tested = result;
    *tested = hx_trial_result(&trial);
    for (size_t i = 0; check->wants_pictures && i < HX_COUNT(trial.pictures); i++) {
        if (trial.pictures[i] != NULL) {
            const hx_file_name path =
                picture_path(folder != NULL ? folder : ".", trial.chosen->written->name, i);
            const hx_picture picture = {hx_trial_picture_names[i],
                                        .file = folder != NULL ? path.text : NULL};
            hx_case_frame(tested, picture, trial.pictures[i]);
        }
    }
    hx_trial_release(&trial);
}

static bool record_case(void *context, size_t index, void *result)
{
    checking *check = context;
    const char *folder = check->run->options->results.out;
    /* An earlier run's pictures of this case would pass for this run's. */
    for (size_t i = 0; folder != NULL && i < HX_COUNT(hx_trial_picture_names); i++) {
        (void)unlink(picture_path(folder, check->run->chosen.items[index].written->name, i).text);
    }
    check->status = hx_reports_save_pictures(result, check->err);
    if (check->status == HX_OK) {
        check->status = hx_results_add(&check->run->results, result, check->err);
    }
    return check->status == HX_OK;
}

static void release_case(void *result)
{
    hx_case_release(result);
}

static hx_status record_stale(void *context, const char *name, const char *path, hx_error *err)
{
    checking *check = context;
    if (!hx_is_selected(check->run->options, name)) {
        return HX_OK;
    }
    hx_case tested = hx_case_begin(check->next_index++, name, path);
    hx_case_find(&tested, (hx_finding){.rule = "stale", .subject = name, .file = path},
                 "the suite has no such case any more; `hexrender golden update` removes this "
                 "stale golden");
    return hx_results_add(&check->run->results, &tested, err);
}

static hx_status check_suite(checking *check, hx_error *err)
{
    hx_golden_run *run = check->run;
    if (run->suite.cases.count == 0) {
        const char *path = run->path.text;
        hx_case tested = hx_case_begin(check->next_index++, hx_base_name(path), path);
        hx_case_find(&tested, (hx_finding){.rule = "empty", .file = path},
                     "the suite is empty, so it checks nothing");
        HX_TRY(hx_results_add(&run->results, &tested, err));
    }
    return hx_visit_stale(run, record_stale, check, err);
}

hx_status hx_golden_check(hx_golden_run *run, hx_exit *result, hx_error *err)
{
    const char *folder = run->options->results.out;
    if (folder != NULL && strlen(folder) > sizeof(hx_file_name) - 2 * sizeof(hx_stem)) {
        return hx_fail(err, HX_ERROR_LIMIT, "--out %.40s...: the name is too long", folder);
    }
    HX_TRY(hx_reports_claim(run->options, &run->claims, err));
    checking check = {run, folder != NULL || run->results.picture_room > 0, run->results.total,
                      HX_OK, err};
    HX_TRY(hx_ordered_run(&(hx_ordered){.count = run->chosen.count,
                                        .threads = hx_ordered_threads(run->options),
                                        .context = &check,
                                        .worker_size = sizeof(hx_desk),
                                        .release_worker = hx_desk_release,
                                        .result_size = sizeof(hx_case),
                                        .release_result = release_case,
                                        .produce = check_case,
                                        .consume = record_case,
                                        .noun = "cases"},
                          err));
    HX_TRY(check.status);
    if (run->results.shard.number <= 1) {
        HX_TRY(check_suite(&check, err));
    }
    *result = hx_exit_for(&run->results);
    return hx_reports_write(run->options, &run->results, err);
}
