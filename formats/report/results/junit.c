/* Results as JUnit XML. It holds no times, so that it is the same on every run. */
#include "formats/report/results/model.h"

static void print_findings(hx_printer *out, const hx_results *results, const hx_case *tested,
                           bool failing)
{
    for (size_t i = 0; i < tested->findings.count; i++) {
        const hx_finding *finding = &tested->findings.items[i];
        if (hx_finding_fails(results, finding) == failing) {
            hx_print_place(out, finding, hx_print_markup);
            hx_print(out, "%s%s [", finding->file != NULL ? ": " : "",
                     hx_severity_names[finding->severity]);
            hx_print_markup(out, finding->rule);
            hx_print(out, "] ");
            hx_print_markup(out, finding->message);
            hx_print_evidence(out, &finding->evidence, "\n  - ", hx_print_markup);
            hx_print(out, "\n");
        }
    }
}

/* Many readers show only a test's first failure, so one element holds them all. */
static void print_outcome(hx_printer *out, const hx_results *results, const hx_case *tested)
{
    size_t headline = 0;
    bool failed = false, warned = false;
    for (size_t i = 0; i < tested->findings.count; i++) {
        const bool fails = hx_finding_fails(results, &tested->findings.items[i]);
        headline = fails && (!failed || tested->broken) ? i : headline;
        failed = failed || fails;
        warned = warned || !fails;
    }
    if (failed) {
        const hx_finding *failure = &tested->findings.items[headline];
        const char *element = tested->broken ? "error" : "failure";
        hx_print(out, "\n      <%s type=\"", element);
        hx_print_markup(out, failure->rule);
        hx_print(out, "\" message=\"");
        hx_print_markup(out, failure->message);
        hx_print(out, "\">");
        print_findings(out, results, tested, true);
        hx_print(out, "</%s>", element);
    }
    if (warned) {
        hx_print(out, "\n      <system-out>");
        print_findings(out, results, tested, false);
        hx_print(out, "</system-out>");
    }
}

hx_status hx_write_results_junit(hx_sink sink, const hx_results *results, hx_error *err)
{
    hx_printer out = {sink, err, HX_OK};
    const char *check = hx_check_names[results->check];
    const hx_tally tally = hx_results_tally(results);
    hx_print(&out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    for (int depth = 0; depth < 2; depth++) {
        hx_print(&out, "%s name=\"hexrender %s\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n",
                 depth == 0 ? "<testsuites" : "  <testsuite", check, results->cases.count,
                 tally.failed, tally.broken);
    }
    for (size_t i = 0; i < results->cases.count; i++) {
        const hx_case *tested = &results->cases.items[i];
        hx_print(&out, "    <testcase classname=\"%s\" name=\"", check);
        hx_print_markup(&out, tested->name);
        if (tested->file != NULL) {
            hx_print(&out, "\" file=\"");
            hx_print_markup(&out, tested->file);
        }
        hx_print(&out, "\">");
        print_outcome(&out, results, tested);
        hx_print(&out, "</testcase>\n");
    }
    hx_print(&out, "  </testsuite>\n</testsuites>\n");
    return out.status;
}
