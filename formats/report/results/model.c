#include "formats/report/results/model.h"

#include "render/base/fixed.h"
#include "render/base/hash.h"

#include <inttypes.h>
#include <string.h>

const char *const hx_severity_names[] = {"error", "warning", NULL};
const char *const hx_check_names[] = {"golden", "audit", NULL};

void hx_results_release(hx_results *results)
{
    for (size_t i = 0; i < results->cases.count; i++) {
        hx_case_release(&results->cases.items[i]);
    }
    hx_release(NULL, results->cases.items);
    *results = (hx_results){0};
}

int64_t hx_results_deal(hx_results *results, const char *name)
{
    const hx_shard shard = results->shard;
    const int64_t index = results->total++;
    results->fingerprint = hx_hash_bytes(name, strlen(name), results->fingerprint);
    return shard.count == 0 || index % shard.count == shard.number - 1 ? index : -1;
}

/* A picture that one shard left out would not have fitted in the whole run either, so a merged
 * page holds the same ones as an unsharded page. */
static void fit_pictures(hx_results *results, hx_evidence *evidence)
{
    for (size_t i = 0; i < evidence->pictures.count; i++) {
        hx_picture *picture = &evidence->pictures.items[i];
        if (picture->png != NULL && picture->size <= results->picture_room) {
            results->picture_room -= picture->size;
        } else {
            results->picture_room = 0;
            hx_release(NULL, picture->png);
            picture->png = NULL;
        }
    }
}

hx_status hx_results_add(hx_results *results, hx_case *tested, hx_error *err)
{
    fit_pictures(results, &tested->evidence);
    for (size_t i = 0; i < tested->findings.count; i++) {
        fit_pictures(results, &tested->findings.items[i].evidence);
    }
    if (tested->starved || !HX_PUSH(NULL, results->cases, *tested)) {
        hx_case_release(tested);
        return hx_fail_memory(err);
    }
    *tested = (hx_case){0};
    return HX_OK;
}

bool hx_finding_fails(const hx_results *results, const hx_finding *finding)
{
    return finding->severity <= results->fail_on;
}

bool hx_case_passes(const hx_results *results, const hx_case *tested)
{
    for (size_t i = 0; i < tested->findings.count; i++) {
        if (hx_finding_fails(results, &tested->findings.items[i])) {
            return false;
        }
    }
    return !tested->broken;
}

hx_tally hx_results_tally(const hx_results *results)
{
    hx_tally tally = {0};
    for (size_t i = 0; i < results->cases.count; i++) {
        const hx_case *tested = &results->cases.items[i];
        const bool passes = hx_case_passes(results, tested);
        tally.passed += passes;
        tally.broken += tested->broken;
        tally.failed += !passes && !tested->broken;
        for (size_t j = 0; j < tested->findings.count; j++) {
            tally.errors += tested->findings.items[j].severity == HX_SEVERITY_ERROR;
            tally.warnings += tested->findings.items[j].severity == HX_SEVERITY_WARNING;
        }
    }
    return tally;
}

/* The sum of one number over all the cases. */
static int64_t total_of(const hx_results *results, const char *name)
{
    int64_t total = 0;
    for (size_t i = 0; i < results->cases.count; i++) {
        const hx_evidence *evidence = &results->cases.items[i].evidence;
        for (size_t j = 0; j < evidence->facts.count; j++) {
            int64_t number = 0;
            if (strcmp(evidence->facts.items[j].name, name) == 0 &&
                hx_parse_integer(evidence->facts.items[j].value, &number)) {
                total += hx_clamp_wide(number, 0, INT32_MAX);
            }
        }
    }
    return total;
}

void hx_print_tally(hx_printer *out, const hx_results *results)
{
    static const char *const nouns[] = {[HX_CHECK_GOLDEN] = "case", [HX_CHECK_AUDIT] = "level"};
    const hx_tally tally = hx_results_tally(results);
    const size_t count = results->cases.count;
    hx_print(out, "%zu %s%s", count, nouns[results->check], count == 1 ? "" : "s");
    if (results->shard.count > 0) {
        hx_print(out, " in shard %d/%d", results->shard.number, results->shard.count);
    }
    hx_print(out, ": %zu passed, %zu failed", tally.passed, tally.failed);
    if (tally.broken > 0) {
        hx_print(out, ", %zu could not be loaded", tally.broken);
    }
    if (tally.warnings > 0) {
        hx_print(out, "; %zu warning%s", tally.warnings, tally.warnings == 1 ? "" : "s");
    }
    const int64_t accepted = total_of(results, "accepted");
    const int64_t rooms = total_of(results, "rooms"), subjects = total_of(results, "subjects");
    if (accepted > 0) {
        hx_print(out, "; %" PRId64 " accepted by the baseline", accepted);
    }
    if (rooms + subjects > 0) {
        hx_print(out, " (%" PRId64 " room%s, %" PRId64 " subject%s)", rooms, rooms == 1 ? "" : "s",
                 subjects, subjects == 1 ? "" : "s");
    }
}
