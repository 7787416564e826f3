/* Reading shards' JSON back, and checking that together they are one whole run. */
#include "formats/io/base64.h"
#include "formats/io/json_values.h"
#include "formats/io/tree.h"
#include "formats/report/results/model.h"
#include "formats/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBER_SCALE = 100000, LISTED_SHARDS = 10 };
#define LARGEST_NUMBER 4e8

typedef struct heading {
    hx_results run;
    json_t *cases, *findings;
} heading;

static bool read_picture(json_t *entry, hx_case *tested)
{
    hx_picture picture = {.variant = json_string_value(json_object_get(entry, "variant")),
                          .file = json_string_value(json_object_get(entry, "file"))};
    const char *text = "";
    if (json_unpack(entry, "{s:s, s?s}", "label", &picture.label, "png", &text) != 0) {
        return false;
    }
    size_t size = 0;
    uint8_t *png = hx_allocate(NULL, strlen(text) + 1, 1);
    tested->starved |= png == NULL;
    const bool decoded = png != NULL && hx_base64_decode(text, png, &size);
    if (decoded) {
        hx_case_picture(tested, picture, (hx_bytes){png, size});
    }
    hx_release(NULL, png);
    return decoded;
}

static bool read_fact(const char *name, const json_t *value, hx_case *tested)
{
    if (json_is_string(value)) {
        hx_case_fact(tested, name, "%s", json_string_value(value));
        return true;
    }
    const double number = json_number_value(value);
    if (!json_is_number(value) || number > LARGEST_NUMBER || number < -LARGEST_NUMBER) {
        return false;
    }
    hx_case_number(tested, name, (int64_t)(number * NUMBER_SCALE + (number < 0 ? -0.5 : 0.5)),
                   NUMBER_SCALE);
    return true;
}

static bool read_evidence(json_t *entry, hx_case *tested)
{
    const json_t *notes = json_object_get(entry, "notes");
    const json_t *pictures = json_object_get(entry, "pictures");
    json_t *facts = json_object_get(entry, "facts");
    bool sound = true;
    for (size_t i = 0; sound && i < json_array_size(notes); i++) {
        sound = json_is_string(json_array_get(notes, i));
        hx_case_note(tested, json_string_value(json_array_get(notes, i)));
    }
    for (void *fact = json_object_iter(facts); sound && fact != NULL;
         fact = json_object_iter_next(facts, fact)) {
        sound = read_fact(json_object_iter_key(fact), json_object_iter_value(fact), tested);
    }
    for (size_t i = 0; sound && i < json_array_size(pictures); i++) {
        sound = read_picture(json_array_get(pictures, i), tested);
    }
    return sound;
}

static bool read_finding(json_t *entry, hx_case *tested)
{
    hx_finding finding = {.subject = json_string_value(json_object_get(entry, "subject")),
                          .file = json_string_value(json_object_get(entry, "file"))};
    const char *severity = NULL, *message = NULL;
    if (json_unpack(entry, "{s:s, s:s, s:s, s:i}", "rule", &finding.rule, "severity", &severity,
                    "message", &message, "line", &finding.line) != 0 ||
        hx_find_word(hx_severity_names, severity) < 0) {
        return false;
    }
    finding.severity = (hx_severity)hx_find_word(hx_severity_names, severity);
    hx_case_find(tested, finding, "%s", message);
    return read_evidence(entry, tested);
}

/* Findings are in the order of their cases; `next` is the first that is still unread. */
static bool read_case(json_t *entry, const json_t *findings, size_t *next, hx_case *tested)
{
    json_int_t index = 0;
    const char *name = NULL;
    int broken = 0;
    if (json_unpack(entry, "{s:I, s:s, s:b}", "index", &index, "name", &name, "broken", &broken) !=
        0) {
        return false;
    }
    *tested = hx_case_begin(index, name, json_string_value(json_object_get(entry, "file")));
    tested->broken = broken != 0;
    bool sound = read_evidence(entry, tested);
    for (; sound && *next < json_array_size(findings); ++*next) {
        json_t *finding = json_array_get(findings, *next);
        if (json_integer_value(json_object_get(finding, "index")) != index) {
            break;
        }
        sound = read_finding(finding, tested);
    }
    return sound;
}

static hx_status fail_as_damaged(const char *file, const char *part, hx_error *err)
{
    return hx_fail(err, HX_ERROR_INVALID, "%s: the report's %s are not as hexrender writes them",
                   file, part);
}

static hx_status read_heading(json_t *root, const char *file, heading *read, hx_error *err)
{
    const json_int_t version = json_integer_value(json_object_get(root, "hexrender-results"));
    if (version == 0) {
        return hx_fail(err, HX_ERROR_INVALID,
                       "%s: not a report; merge reads the --json of golden check and audit", file);
    }
    if (version != HX_RESULTS_VERSION ||
        json_integer_value(json_object_get(root, "look_revision")) != HX_LOOK_REVISION) {
        return hx_fail(err, HX_ERROR_UNSUPPORTED,
                       "%s: made by another version of hexrender; use one for every shard and "
                       "for merge",
                       file);
    }
    hx_results *run = &read->run;
    const char *check = NULL, *fail_on = NULL, *fingerprint = NULL;
    json_int_t total = 0;
    if (json_unpack(root, "{s:s, s:s, s:i, s:i, s:I, s:s, s:o, s:o}", "check", &check, "fail_on",
                    &fail_on, "shard", &run->shard.number, "shards", &run->shard.count, "total",
                    &total, "fingerprint", &fingerprint, "cases", &read->cases, "findings",
                    &read->findings) != 0 ||
        hx_find_word(hx_check_names, check) < 0 || hx_find_word(hx_severity_names, fail_on) < 0 ||
        run->shard.number < 1 || run->shard.number > run->shard.count ||
        run->shard.count > HX_MAX_SHARDS || !json_is_array(read->findings)) {
        return fail_as_damaged(file, "first fields", err);
    }
    run->check = (hx_check)hx_find_word(hx_check_names, check);
    run->fail_on = (hx_severity)hx_find_word(hx_severity_names, fail_on);
    run->total = total;
    run->fingerprint = strtoull(fingerprint, NULL, 16);
    return HX_OK;
}

static hx_status admit(hx_merger *merger, const hx_results *run, const char *file, hx_error *err)
{
    hx_results *merged = &merger->merged;
    if (merger->files == NULL) {
        merger->files = (const char **)hx_allocate(NULL, (size_t)run->shard.count, sizeof file);
        if (merger->files == NULL) {
            return hx_fail_memory(err);
        }
        merger->first_file = file;
        merger->shard_count = run->shard.count;
        *merged = (hx_results){run->check, run->fail_on, .picture_room = merged->picture_room,
                               .total = run->total, .fingerprint = run->fingerprint};
    }
    const char *mismatch = run->check != merged->check               ? "commands"
                           : run->shard.count != merger->shard_count ? "numbers of shards"
                           : run->fail_on != merged->fail_on         ? "values of --fail-on"
                           : run->total != merged->total || run->fingerprint != merged->fingerprint
                               ? "lists of cases"
                               : NULL;
    if (mismatch != NULL) {
        return hx_fail(err, HX_ERROR_INVALID,
                       "%s and %s are not shards of one run: they have different %s",
                       merger->first_file, file, mismatch);
    }
    const char **holder = &merger->files[run->shard.number - 1];
    if (*holder != NULL) {
        return hx_fail(err, HX_ERROR_INVALID, "%s and %s are both shard %d/%d; give each once",
                       *holder, file, run->shard.number, run->shard.count);
    }
    *holder = file;
    return HX_OK;
}

static hx_status read_report(hx_merger *merger, json_t *root, const char *file, hx_error *err)
{
    heading read = {0};
    HX_TRY(read_heading(root, file, &read, err));
    HX_TRY(admit(merger, &read.run, file, err));
    size_t next_finding = 0;
    for (size_t i = 0; i < json_array_size(read.cases); i++) {
        if (!HX_PUSH(NULL, merger->cases, (hx_case){0})) {
            return hx_fail_memory(err);
        }
        hx_case *tested = &merger->cases.items[merger->cases.count - 1];
        if (!read_case(json_array_get(read.cases, i), read.findings, &next_finding, tested)) {
            return tested->starved ? hx_fail_memory(err) : fail_as_damaged(file, "cases", err);
        }
    }
    return next_finding == json_array_size(read.findings) ? HX_OK
                                                          : fail_as_damaged(file, "findings", err);
}

hx_status hx_merger_add(hx_merger *merger, const hx_file *file, hx_error *err)
{
    HX_TRY(hx_tree_check_tally(file, hx_tally_json, err));
    hx_json json;
    hx_json_open(&json, hx_without_bom(file->bytes), 0, NULL);
    const hx_status status =
        json.root != NULL
            ? read_report(merger, json.root, file->path, err)
            : hx_fail_at(err, HX_ERROR_SYNTAX, ((hx_source){file->path, json.error.line, 0, NULL}),
                         "not a whole JSON report in UTF-8: %s", json.error.text);
    return hx_json_close(&json, status, err);
}

static hx_status check_complete(const hx_merger *merger, hx_error *err)
{
    char list[LISTED_SHARDS * sizeof ", 10000/10000"] = "";
    int32_t missing = 0;
    for (int32_t i = 0; i < merger->shard_count; i++) {
        if (merger->files[i] == NULL && ++missing <= LISTED_SHARDS) {
            (void)snprintf(list + strlen(list), sizeof list - strlen(list), "%s%d/%d",
                           missing > 1 ? ", " : "", i + 1, merger->shard_count);
        }
    }
    return missing == 0
               ? HX_OK
               : hx_fail(err, HX_ERROR_INVALID,
                         "the set is incomplete: no report was given for shard%s %s%s",
                         missing > 1 ? "s" : "", list, missing > LISTED_SHARDS ? " and more" : "");
}

static int compare_indices(const void *first, const void *second)
{
    const int64_t one = ((const hx_case *)first)->index, other = ((const hx_case *)second)->index;
    return (one > other) - (one < other);
}

hx_status hx_merger_finish(hx_merger *merger, hx_error *err)
{
    HX_TRY(check_complete(merger, err));
    hx_case *cases = merger->cases.items;
    const int64_t count = (int64_t)merger->cases.count;
    if (count > 0) {
        qsort(cases, merger->cases.count, sizeof *cases, compare_indices);
    }
    for (int64_t i = 0; i < count || i < merger->merged.total; i++) {
        if (i >= count || cases[i].index != i) {
            return hx_fail(err, HX_ERROR_INVALID,
                           "the reports do not hold each case once: look at index %lld",
                           (long long)i);
        }
        HX_TRY(hx_results_add(&merger->merged, &cases[i], err));
    }
    return HX_OK;
}

void hx_merger_release(hx_merger *merger)
{
    for (size_t i = 0; i < merger->cases.count; i++) {
        hx_case_release(&merger->cases.items[i]);
    }
    hx_release(NULL, merger->cases.items);
    hx_release(NULL, (void *)merger->files);
    hx_results_release(&merger->merged);
}
