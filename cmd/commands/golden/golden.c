#include "cmd/commands/golden/verbs.h"

#include "formats/text.h"

const char *const hx_golden_verb_names[] = {"check", "update", "review", NULL};
static hx_golden_verb *const verbs[] = {hx_golden_check, hx_golden_update, hx_golden_review};

static hx_status find_verb(const hx_options *options, hx_golden_verb **verb, hx_error *err)
{
    const size_t count = options->operands.count;
    const hx_operand *operands = options->operands.items;
    const int32_t found = count > 0 ? hx_find_word(hx_golden_verb_names, operands[0].text) : -1;
    if (found < 0) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "golden needs check, update or review next; see hexrender golden --help");
    }
    *verb = verbs[found];
    for (hx_option_id id = 0; id < HX_OPTION_COUNT; id++) {
        if (options->given[id] && *verb != hx_golden_check &&
            (hx_option_table[id].group & (HX_GROUP_RESULTS | HX_GROUP_PICTURES_OUT)) != 0) {
            return hx_fail(err, HX_ERROR_USAGE, "--%s applies only to golden check",
                           hx_option_table[id].name);
        }
    }
    HX_TRY(hx_reports_check_operands(options, err));
    return count <= 2 ? HX_OK
                      : hx_fail(err, HX_ERROR_USAGE, "golden %s takes one suite, not %zu",
                                operands[0].text, count - 1);
}

static hx_status run_verb(hx_golden_run *run, hx_exit *result, hx_error *err)
{
    const hx_options *options = run->options;
    hx_golden_verb *verb = NULL;
    HX_TRY(find_verb(options, &verb, err));
    HX_TRY(hx_golden_run_load(
        run, options->operands.count > 1 ? options->operands.items[1].text : "golden/suite.yaml",
        err));
    if (run->suite.cases.count == 0 && verb != hx_golden_check) {
        return hx_fail(err, HX_ERROR_INVALID, "%s: the suite has no cases, so nothing was changed",
                       run->path.text);
    }
    return verb(run, result, err);
}

hx_exit hx_command_golden(hx_options *options)
{
    hx_error err;
    hx_golden_run run = {.options = options};
    hx_exit result = HX_EXIT_SUCCESS;
    const hx_status status = run_verb(&run, &result, &err);
    hx_golden_run_release(&run);
    return status == HX_OK ? result : hx_conclude(status, &err);
}
