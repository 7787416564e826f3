/* Results as lines of text: for a terminal, and as GitHub's workflow commands. */
#include "formats/report/results/model.h"

enum { MOST_PRINTED = 20 }; /* findings of one case, on a terminal */
enum { MOST_WARNINGS = 40 };

void hx_print_evidence(hx_printer *out, const hx_evidence *evidence, const char *line_start,
                       hx_text_printer *print_text)
{
    for (size_t i = 0; i < evidence->notes.count; i++) {
        hx_print(out, "%s", line_start);
        print_text(out, evidence->notes.items[i]);
    }
    for (size_t i = 0; i < evidence->facts.count; i++) {
        const hx_fact *fact = &evidence->facts.items[i];
        if (!fact->is_number) {
            hx_print(out, "%s", line_start);
            print_text(out, fact->name);
            hx_print(out, ": ");
            print_text(out, fact->value);
        }
    }
}

void hx_print_place(hx_printer *out, const hx_finding *finding, hx_text_printer *print_text)
{
    if (finding->file != NULL) {
        print_text(out, finding->file);
        if (finding->line > 0) {
            hx_print(out, ":%d", finding->line);
        }
    }
}

/* No line starts with the user's text, which a CI runner might take for a command. */
static void print_finding(hx_printer *out, const hx_finding *finding)
{
    hx_print(out, "  %s [", hx_severity_names[finding->severity]);
    hx_print_text(out, finding->rule);
    hx_print(out, finding->file != NULL ? "] " : "]");
    hx_print_place(out, finding, hx_print_text);
    hx_print(out, ": ");
    hx_print_text(out, finding->message);
    hx_print_evidence(out, &finding->evidence, "\n    - ", hx_print_text);
    for (size_t i = 0; i < finding->evidence.pictures.count; i++) {
        const char *file = finding->evidence.pictures.items[i].file;
        if (file != NULL) {
            hx_print(out, "\n    - see ");
            hx_print_text(out, file);
        }
    }
    hx_print(out, "\n");
}

static void print_case(hx_printer *out, const hx_results *results, const hx_case *tested,
                       bool only_failures)
{
    size_t printed = 0;
    hx_print(out, hx_case_passes(results, tested) ? "WARN " : "FAIL ");
    hx_print_text(out, tested->name);
    if (only_failures && hx_case_passes(results, tested)) {
        hx_print(out, ": %zu warning%s\n", tested->findings.count,
                 tested->findings.count == 1 ? "" : "s");
        return;
    }
    hx_print(out, "\n");
    for (size_t i = 0; i < tested->findings.count && printed < MOST_PRINTED; i++) {
        if (!only_failures || hx_finding_fails(results, &tested->findings.items[i])) {
            print_finding(out, &tested->findings.items[i]);
            printed++;
        }
    }
    if (tested->findings.count > printed) {
        hx_print(out, "  and %zu more, which --html, --json and --junit list\n",
                 tested->findings.count - printed);
    }
}

hx_status hx_write_results_text(hx_sink sink, const hx_results *results, hx_error *err)
{
    hx_printer out = {sink, err, HX_OK};
    /* Among many levels, warnings would bury what failed. */
    const bool only_failures =
        results->cases.count > 1 && hx_results_tally(results).warnings > MOST_WARNINGS;
    size_t warned = 0;
    for (size_t i = 0; i < results->cases.count; i++) {
        const hx_case *tested = &results->cases.items[i];
        if (tested->findings.count > 0 &&
            (!hx_case_passes(results, tested) || ++warned <= MOST_WARNINGS)) {
            print_case(&out, results, tested, only_failures);
        }
    }
    if (warned > MOST_WARNINGS) {
        hx_print(&out, "WARN and %zu more, which --html, --json and --junit list\n",
                 warned - MOST_WARNINGS);
    }
    hx_print_tally(&out, results);
    hx_print(&out, "\n");
    return out.status;
}

static void print_message(hx_printer *out, const char *text)
{
    hx_print_encoded(out, text, "%", "%", "");
}

static void print_property(hx_printer *out, const char *text)
{
    hx_print_encoded(out, text, "%:,", "%", "");
}

static void annotate(hx_printer *out, const hx_case *tested, const hx_finding *finding)
{
    hx_print(out, "::%s ", hx_severity_names[finding->severity]);
    if (finding->file != NULL) {
        hx_print(out, "file=");
        print_property(out, finding->file);
        hx_print(out, ",");
        if (finding->line > 0) {
            hx_print(out, "line=%d,", finding->line);
        }
    }
    hx_print(out, "title=");
    print_property(out, tested->name);
    hx_print(out, " (");
    print_property(out, finding->rule);
    hx_print(out, ")::");
    print_message(out, finding->message);
    hx_print_evidence(out, &finding->evidence, "%0A", print_message);
    hx_print(out, "\n");
}

hx_status hx_write_results_github(hx_sink sink, const hx_results *results, hx_error *err)
{
    hx_printer out = {sink, err, HX_OK};
    for (size_t i = 0; i < results->cases.count; i++) {
        const hx_case *tested = &results->cases.items[i];
        for (size_t j = 0; j < tested->findings.count; j++) {
            annotate(&out, tested, &tested->findings.items[j]);
        }
    }
    return out.status;
}
