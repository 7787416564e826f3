#include "cmd/batch/reports.h"

#include "cmd/os/message.h"
#include "cmd/os/output.h"

#include <fnmatch.h>
#include <strings.h>

typedef struct report {
    const char *option, *file;
    hx_results_writer *write;
} report;

typedef struct report_list {
    report items[3];
    bool takes_standard_output;
} report_list;

static report_list list_reports(const hx_options *options)
{
    report_list list = {.items = {{"--json", options->results.json, hx_write_results_json},
                                  {"--junit", options->results.junit, hx_write_results_junit},
                                  {"--html", options->results.html, hx_write_results_html}}};
    for (size_t i = 0; i < HX_COUNT(list.items); i++) {
        hx_place place;
        if (list.items[i].file != NULL &&
            hx_place_find(list.items[i].file, &place, NULL) == HX_OK && place.descriptor == 1) {
            list.takes_standard_output = true;
        }
    }
    return list;
}

hx_results hx_reports_begin(const hx_options *options, hx_check check)
{
    const hx_result_options *wanted = &options->results;
    const bool holds_pictures =
        wanted->html != NULL || (wanted->json != NULL && wanted->shard.count > 0);
    return (hx_results){.check = check,
                        .shard = wanted->shard,
                        .picture_room = holds_pictures ? HX_PICTURE_BUDGET : 0};
}

bool hx_is_selected(const hx_options *options, const char *name)
{
    for (size_t i = 0; i < options->results.filters.count; i++) {
        const char *filter = options->results.filters.items[i];
        if (strcmp(filter, name) == 0 || fnmatch(filter, name, 0) == 0) {
            return true;
        }
    }
    return options->results.filters.count == 0;
}

static hx_status claim(hx_claims *claims, const char *file, const char *option, hx_error *err)
{
    hx_place place;
    HX_TRY(hx_place_find(file, &place, err));
    const char *ending = strrchr(place.path.text, '.');
    if (ending != NULL && strcasecmp(ending, ".ans") == 0) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "%s would write to %s, but a report never replaces a golden", option, file);
    }
    return hx_claim_output(claims, file, &place, option, err);
}

hx_status hx_reports_check_operands(const hx_options *options, hx_error *err)
{
    for (size_t i = 0; i < options->operands.count; i++) {
        const hx_operand operand = options->operands.items[i];
        const char *ending = strrchr(operand.text, '.');
        struct stat info;
        if (operand.after_output != NULL && ending != NULL && strcmp(ending, ".json") == 0 &&
            stat(operand.text, &info) != 0) {
            return hx_fail(err, HX_ERROR_USAGE, "there is no %s to read; to write it, use %s=%s",
                           operand.text, operand.after_output, operand.text);
        }
    }
    return HX_OK;
}

hx_status hx_reports_claim(const hx_options *options, hx_claims *claims, hx_error *err)
{
    HX_TRY(hx_reports_check_operands(options, err));
    const report_list list = list_reports(options);
    for (size_t i = 0; i < HX_COUNT(list.items); i++) {
        if (list.items[i].file != NULL) {
            HX_TRY(claim(claims, list.items[i].file, list.items[i].option, err));
        }
    }
    if (options->given[HX_OPTION_GITHUB]) {
        return claim(claims, "-", "--github", err);
    }
    return list.takes_standard_output ? HX_OK : claim(claims, "-", "the summary", err);
}

static hx_status write_report(const char *file, hx_results_writer *write, const hx_results *results,
                              hx_error *err)
{
    hx_output *output = NULL;
    HX_TRY(hx_output_open(file, &output, err));
    hx_status status = write(hx_output_sink(output), results, err);
    if (status == HX_OK) {
        status = hx_output_commit(output, err);
    }
    hx_output_destroy(output);
    return status;
}

hx_status hx_reports_write(const hx_options *options, const hx_results *results, hx_error *err)
{
    const report_list list = list_reports(options);
    for (size_t i = 0; i < HX_COUNT(list.items); i++) {
        if (list.items[i].file != NULL) {
            HX_TRY(write_report(list.items[i].file, list.items[i].write, results, err));
        }
    }
    if (options->given[HX_OPTION_GITHUB]) {
        HX_TRY(write_report("-", hx_write_results_github, results, err));
    }
    return write_report(list.takes_standard_output ? "/dev/fd/2" : "-", hx_write_results_text,
                        results, err);
}

static hx_status make_folders_for(const char *file, hx_error *err)
{
    hx_file_name path = {""};
    HX_TRY(hx_file_name_append(&path, file, strlen(file), err));
    for (char *slash = strchr(path.text + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path.text, 0777) != 0 && errno != EEXIST) {
            return hx_fail_system(err, path.text, "make the folder");
        }
        *slash = '/';
    }
    return HX_OK;
}

static hx_status save_pictures(const hx_evidence *evidence, hx_error *err)
{
    for (size_t i = 0; i < evidence->pictures.count; i++) {
        const hx_picture *picture = &evidence->pictures.items[i];
        if (picture->file != NULL) {
            HX_TRY(make_folders_for(picture->file, err));
            HX_TRY(hx_output_save(picture->file, (hx_bytes){picture->png, picture->size}, err));
        }
    }
    return HX_OK;
}

hx_status hx_reports_save_pictures(const hx_case *tested, hx_error *err)
{
    if (tested->starved) {
        return hx_fail_memory(err);
    }
    HX_TRY(save_pictures(&tested->evidence, err));
    for (size_t i = 0; i < tested->findings.count; i++) {
        HX_TRY(save_pictures(&tested->findings.items[i].evidence, err));
    }
    return HX_OK;
}
