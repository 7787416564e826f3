/* Results as JSON. merge.c reads it back. */
#include "formats/report/results/model.h"

#include <inttypes.h>

static void print_pictures(hx_printer *out, const hx_evidence *evidence, bool embed)
{
    const char *separator = "";
    hx_print(out, ", \"pictures\": [");
    for (size_t i = 0; i < evidence->pictures.count; i++) {
        const hx_picture *picture = &evidence->pictures.items[i];
        if (!embed && picture->file == NULL) {
            continue;
        }
        hx_print(out, "%s\n      {\"label\": ", separator);
        hx_print_json_string(out, picture->label);
        hx_print_member(out, "variant", picture->variant);
        hx_print_member(out, "file", picture->file);
        if (embed && picture->png != NULL) {
            hx_print(out, ", \"png\": \"");
            hx_print_base64(out, (hx_bytes){picture->png, picture->size});
            hx_print(out, "\"");
        }
        hx_print(out, "}");
        separator = ",";
    }
    hx_print(out, "]");
}

static void print_evidence(hx_printer *out, const hx_results *results, const hx_evidence *evidence)
{
    hx_print(out, ", \"notes\": [");
    for (size_t i = 0; i < evidence->notes.count; i++) {
        hx_print(out, "%s", i > 0 ? ", " : "");
        hx_print_json_string(out, evidence->notes.items[i]);
    }
    hx_print(out, "], \"facts\": {");
    for (size_t i = 0; i < evidence->facts.count; i++) {
        const hx_fact *fact = &evidence->facts.items[i];
        hx_print(out, "%s", i > 0 ? ", " : "");
        hx_print_json_string(out, fact->name);
        hx_print(out, ": ");
        (fact->is_number ? hx_print_text : hx_print_json_string)(out, fact->value);
    }
    hx_print(out, "}");
    print_pictures(out, evidence, results->shard.count > 0);
}

static void print_findings(hx_printer *out, const hx_results *results)
{
    const char *separator = "";
    for (size_t i = 0; i < results->cases.count; i++) {
        const hx_case *tested = &results->cases.items[i];
        for (size_t j = 0; j < tested->findings.count; j++, separator = ",") {
            const hx_finding *finding = &tested->findings.items[j];
            hx_print(out, "%s\n    {\"index\": %" PRId64, separator, tested->index);
            hx_print_member(out, "case", tested->name);
            hx_print_member(out, "rule", finding->rule);
            hx_print_member(out, "severity", hx_severity_names[finding->severity]);
            hx_print_member(out, "subject", finding->subject);
            hx_print_member(out, "message", finding->message);
            hx_print_member(out, "file", finding->file);
            hx_print(out, ", \"line\": %d", finding->line);
            print_evidence(out, results, &finding->evidence);
            hx_print(out, "}");
        }
    }
}

static void print_cases(hx_printer *out, const hx_results *results)
{
    for (size_t i = 0; i < results->cases.count; i++) {
        const hx_case *tested = &results->cases.items[i];
        hx_print(out, "%s\n    {\"index\": %" PRId64, i > 0 ? "," : "", tested->index);
        hx_print_member(out, "name", tested->name);
        hx_print_member(out, "file", tested->file);
        hx_print(out, ", \"pass\": %s, \"broken\": %s",
                 hx_case_passes(results, tested) ? "true" : "false",
                 tested->broken ? "true" : "false");
        print_evidence(out, results, &tested->evidence);
        hx_print(out, "}");
    }
}

hx_status hx_write_results_json(hx_sink sink, const hx_results *results, hx_error *err)
{
    hx_printer out = {sink, err, HX_OK};
    const hx_tally tally = hx_results_tally(results);
    hx_print(&out, "{\n  \"hexrender-results\": %d, \"check\": \"%s\", \"look_revision\": %d,\n",
             HX_RESULTS_VERSION, hx_check_names[results->check], HX_LOOK_REVISION);
    hx_print(&out, "  \"pass\": %s, \"fail_on\": \"%s\",\n",
             tally.passed == results->cases.count ? "true" : "false",
             hx_severity_names[results->fail_on]);
    hx_print(&out,
             "  \"passed\": %zu, \"failed\": %zu, \"broken\": %zu, \"errors\": %zu, "
             "\"warnings\": %zu,\n",
             tally.passed, tally.failed, tally.broken, tally.errors, tally.warnings);
    const hx_shard shard = results->shard.count > 0 ? results->shard : (hx_shard){1, 1};
    hx_print(&out,
             "  \"shard\": %d, \"shards\": %d, \"total\": %" PRId64
             ", \"fingerprint\": \"%016" PRIx64 "\",\n  \"findings\": [",
             shard.number, shard.count, results->total, results->fingerprint);
    print_findings(&out, results);
    hx_print(&out, "],\n  \"cases\": [");
    print_cases(&out, results);
    hx_print(&out, "]\n}\n");
    return out.status;
}
