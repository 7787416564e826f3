#include "cmd/commands/commands.h"

#include "cmd/batch/reports.h"
#include "cmd/os/input.h"

static hx_status add_report(hx_merger *merger, const char *name, hx_claims *claims, hx_error *err)
{
    hx_input input;
    hx_file file;
    hx_status status = hx_claim_and_read(claims, name, HX_INPUT_ANY, &input, &file, err);
    if (status == HX_OK) {
        status = hx_merger_add(merger, &file, err);
    }
    hx_input_release(&input);
    return status;
}

static hx_status merge(const hx_options *options, hx_merger *merger, hx_claims *claims,
                       hx_error *err)
{
    if (options->operands.count == 0) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "name the JSON report of every shard; see hexrender merge --help");
    }
    HX_TRY(hx_reports_claim(options, claims, err));
    for (size_t i = 0; i < options->operands.count; i++) {
        HX_TRY(add_report(merger, options->operands.items[i].text, claims, err));
    }
    HX_TRY(hx_merger_finish(merger, err));
    return hx_reports_write(options, &merger->merged, err);
}

hx_exit hx_command_merge(hx_options *options)
{
    hx_error err;
    hx_claims claims = {0};
    hx_merger merger = {.merged = hx_reports_begin(options, HX_CHECK_GOLDEN)};
    const hx_status status = merge(options, &merger, &claims, &err);
    const hx_exit result =
        status == HX_OK ? hx_exit_for(&merger.merged) : hx_conclude(status, &err);
    hx_merger_release(&merger);
    hx_claims_release(&claims);
    return result;
}
