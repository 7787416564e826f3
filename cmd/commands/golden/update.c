/* golden update: writing what changed, and removing what is stale. */
#include "cmd/commands/golden/verbs.h"

#include "cmd/batch/ordered.h"
#include "cmd/commands/golden/stale.h"
#include "cmd/os/output.h"

typedef struct updating {
    hx_golden_run *run;
    hx_output *output;
    size_t added, updated, removed, unchanged, failed;
    hx_status status;
    hx_error *err;
} updating;

typedef struct draft {
    hx_standing standing;
    hx_file_name path;
    hx_buffer file;
    hx_error remark; /* why it cannot be written, or else what changed */
} draft;

static void draft_golden(void *context, void *desk, size_t index, void *result)
{
    const updating *update = context;
    draft *drafted = result;
    hx_trial trial;
    hx_trial_hold(update->run, desk, &update->run->chosen.items[index], &trial);
    drafted->standing = trial.standing;
    if (trial.standing != HX_GOLDEN_SAME &&
        hx_trial_golden(&trial, desk, &drafted->file, &drafted->remark) == HX_OK) {
        drafted->path = trial.path;
        hx_error_set(&drafted->remark, HX_OK, "%s",
                     trial.standing == HX_GOLDEN_DIFFERS ? trial.diff.message
                     : trial.standing == HX_GOLDEN_DATED ? "the same cells, newly labelled"
                                                         : trial.problem.message);
    }
    hx_trial_release(&trial);
}

static bool write_golden(void *context, size_t index, void *result)
{
    updating *update = context;
    draft *drafted = result;
    const hx_suite_case *written = update->run->chosen.items[index].written;
    hx_error *remark = &drafted->remark;
    if (drafted->standing == HX_GOLDEN_SAME) {
        update->unchanged++;
    } else if (remark->status != HX_OK ||
               hx_output_save(drafted->path.text, hx_buffer_bytes(&drafted->file), remark) !=
                   HX_OK) {
        update->failed++;
        hx_say("%s: %s", written->name, remark->message);
    } else if (drafted->standing == HX_GOLDEN_MISSING) {
        update->added++;
        update->status = hx_output_say(update->output, update->err, "added %s", written->name);
    } else {
        update->updated++;
        update->status = hx_output_say(update->output, update->err, "updated %s: %s", written->name,
                                       remark->message);
    }
    return update->status == HX_OK;
}

static void release_draft(void *result)
{
    hx_buffer_release(&((draft *)result)->file);
}

static hx_status prune(void *context, const char *name, const char *path, hx_error *err)
{
    updating *update = context;
    HX_TRY(hx_remove_stale(path, err));
    update->removed++;
    return hx_output_say(update->output, err, "removed %s", name);
}

static hx_status update_all(updating *update, hx_error *err)
{
    hx_golden_run *run = update->run;
    HX_TRY(hx_claim_and_open(&run->claims, "-", "the summary", &update->output, err));
    HX_TRY(hx_ordered_run(&(hx_ordered){.count = run->chosen.count,
                                        .threads = hx_ordered_threads(run->options),
                                        .context = update,
                                        .worker_size = sizeof(hx_desk),
                                        .release_worker = hx_desk_release,
                                        .result_size = sizeof(draft),
                                        .release_result = release_draft,
                                        .produce = draft_golden,
                                        .consume = write_golden,
                                        .noun = "cases"},
                          err));
    HX_TRY(update->status);
    if (update->failed == 0) {
        HX_TRY(hx_visit_prunable(run, prune, update, err));
    }
    HX_TRY(hx_output_say(
        update->output, err,
        update->failed == 0 ? "%zu added, %zu updated, %zu removed, %zu unchanged"
                            : "%zu added, %zu updated, %zu removed, %zu unchanged, "
                              "%zu failed",
        update->added, update->updated, update->removed, update->unchanged, update->failed));
    return hx_output_commit(update->output, err);
}

hx_status hx_golden_update(hx_golden_run *run, hx_exit *result, hx_error *err)
{
    updating update = {.run = run, .err = err};
    const hx_status status = update_all(&update, err);
    hx_output_destroy(update.output);
    *result = update.failed > 0 ? HX_EXIT_ERROR : HX_EXIT_SUCCESS;
    return status;
}
