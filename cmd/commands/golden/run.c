#include "cmd/commands/golden/run.h"

#include "cmd/os/input.h"
#include "cmd/os/message.h"
#include "render/base/hash.h"

#include <errno.h>
#include <stdio.h>

enum {
    CASE_GROUPS = HX_GROUP_BUDGET | HX_GROUP_IMPORT | HX_GROUP_MEMORY | HX_GROUP_PICTURE |
                  HX_GROUP_DISPLAY | HX_GROUP_CAMERA | HX_GROUP_TIME | HX_GROUP_SPEED
};

static hx_status read_suite(hx_golden_run *run, const char *name, hx_error *err)
{
    struct stat info;
    HX_TRY(hx_file_name_append(&run->path, name, strlen(name), err));
    if (stat(name, &info) == 0 && S_ISDIR(info.st_mode)) {
        const char *rest = name[strlen(name) - 1] == '/' ? "suite.yaml" : "/suite.yaml";
        HX_TRY(hx_file_name_append(&run->path, rest, strlen(rest), err));
    }
    if (stat(run->path.text, &info) != 0 && errno == ENOENT) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "%s: there is no such suite; name one, or start one there with the lines "
                       "`hexrender-suite: 1` and `cases: [{name: start, scene: ../level.snap}]`",
                       run->path.text);
    }
    hx_input input;
    hx_file file;
    hx_status status =
        hx_claim_and_read(&run->claims, run->path.text, HX_INPUT_REGULAR, &input, &file, err);
    if (status == HX_OK) {
        status = hx_read_suite(&file, &run->suite, err);
    }
    hx_input_release(&input);
    return status;
}

static hx_status apply_words(hx_options *options, hx_words words, hx_error *err)
{
    HX_TRY(hx_options_parse(options, CASE_GROUPS, words.count, words.items, err));
    if (options->operands.count > 0) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "\"%s\" is not an option or its value; put quotes around a value with "
                       "commas, as in [--at, \"1,2,0\"]",
                       options->operands.items[0].text);
    }
    return HX_OK;
}

static hx_status settle_options(const hx_golden_run *run, const hx_suite_case *written,
                                hx_options *options, hx_error *err)
{
    *options = hx_options_defaults();
    options->import.iwad_from = run->path.text;
    HX_TRY(hx_located(apply_words(options, run->suite.options, err), run->suite.source, err));
    HX_TRY(hx_located(apply_words(options, written->options, err), written->source, err));
    for (size_t i = 0; i < written->key_count; i++) {
        HX_TRY(hx_located(
            hx_options_set(options, CASE_GROUPS, written->keys[i], written->choices[i], err),
            written->source, err));
    }
    if (run->options->given[HX_OPTION_KERNEL]) {
        options->renderer.kernel = run->options->renderer.kernel;
    }
    /* One rate may serve a whole suite, so its stills are not warned of it. */
    options->given[HX_OPTION_FPS] = false;
    return HX_OK;
}

static uint64_t hash_words(const char *const *words, size_t count, uint64_t hash)
{
    for (size_t i = 0; i < count; i++) {
        hash = hx_hash_bytes(words[i], strlen(words[i]), hash);
    }
    return hash;
}

/* So that merge can tell shards of two suites, or of an edited one, whose cases are named alike. */
static uint64_t hash_case(const hx_suite *suite, const hx_suite_case *written, uint64_t hash)
{
    hash =
        hash_words((const char *const *)suite->options.items, (size_t)suite->options.count, hash);
    hash = hash_words((const char *const *)written->options.items, (size_t)written->options.count,
                      hash);
    hash = hash_words(written->keys, written->key_count, hash);
    return hash_words(&written->scene, 1, hash);
}

hx_status hx_golden_run_load(hx_golden_run *run, const char *name, hx_error *err)
{
    run->results = hx_reports_begin(run->options, HX_CHECK_GOLDEN);
    HX_TRY(read_suite(run, name, err));
    const size_t count = run->suite.cases.count;
    run->case_options = hx_allocate(NULL, count + 1, sizeof *run->case_options);
    if (run->case_options == NULL) {
        return hx_fail_memory(err);
    }
    for (size_t i = 0; i < count; i++) {
        hx_chosen_case chosen = {&run->suite.cases.items[i], &run->case_options[i], -1};
        HX_TRY(settle_options(run, chosen.written, &run->case_options[i], err));
        if (hx_is_selected(run->options, chosen.written->name)) {
            run->results.fingerprint =
                hash_case(&run->suite, chosen.written, run->results.fingerprint);
            chosen.index = hx_results_deal(&run->results, chosen.written->name);
        }
        if (chosen.index >= 0 && !HX_PUSH(NULL, run->chosen, chosen)) {
            return hx_fail_memory(err);
        }
    }
    if (count > 0 && run->results.total == 0) {
        return hx_fail(err, HX_ERROR_USAGE,
                       "%s: --filter matches none of the %zu cases, whose first is \"%s\"",
                       run->path.text, count, run->suite.cases.items[0].name);
    }
    return HX_OK;
}

void hx_golden_run_release(hx_golden_run *run)
{
    for (size_t i = 0; run->case_options != NULL && i < run->suite.cases.count; i++) {
        hx_options_release(&run->case_options[i]);
    }
    hx_release(NULL, run->case_options);
    hx_release(NULL, run->chosen.items);
    hx_suite_release(&run->suite);
    hx_claims_release(&run->claims);
    hx_results_release(&run->results);
}

hx_status hx_suite_input(const hx_golden_run *run, const char *name, hx_file_name *path,
                         hx_error *err)
{
    HX_TRY(
        hx_file_name_beside(run->path.text, hx_is_standard_stream(name) ? "./-" : name, path, err));
    struct stat info;
    if (stat(path->text, &info) != 0) {
        return hx_fail_system(err, path->text, "open");
    }
    return S_ISREG(info.st_mode) ? HX_OK
                                 : hx_fail(err, HX_ERROR_IO, "%s: not a regular file", path->text);
}

hx_status hx_golden_path(const hx_golden_run *run, const char *name, hx_display display,
                         hx_file_name *path, hx_error *err)
{
    char file[sizeof(hx_stem) + sizeof ".ans"];
    (void)snprintf(file, sizeof file, "%s.%s", hx_stem_of(name).text,
                   display == HX_DISPLAY_TERMINAL ? "ans" : "png");
    return hx_file_name_beside(run->path.text, file, path, err);
}
