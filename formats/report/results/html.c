/* Results as one page that needs no other file. It can be read without its script. */
#include "formats/report/results/model.h"

#include <inttypes.h>
#include <string.h>

/* The Makefile compiles these in from the files beside this one. */
extern const unsigned char hx_results_html[], hx_results_css[], hx_results_js[];

static void print_element(hx_printer *out, const char *tag, const char *style, const char *text)
{
    hx_print(out, "<%s class=\"%s\">", tag, style);
    hx_print_markup(out, text);
    hx_print(out, "</%s>\n", tag);
}

static void print_picture(hx_printer *out, const hx_picture *picture)
{
    hx_print(out, "<figure data-label=\"");
    hx_print_markup(out, picture->label);
    if (picture->variant != NULL) {
        hx_print(out, "\" data-variant=\"");
        hx_print_markup(out, picture->variant);
    }
    hx_print(out, "\"><img src=\"data:image/png;base64,");
    hx_print_base64(out, (hx_bytes){picture->png, picture->size});
    hx_print(out, "\" alt=\"");
    hx_print_markup(out, picture->label);
    hx_print(out, "\">");
    print_element(out, "figcaption", "label", picture->label);
    hx_print(out, "</figure>\n");
}

static void print_gallery(hx_printer *out, const hx_evidence *evidence)
{
    size_t shown = 0;
    for (; shown < evidence->pictures.count && evidence->pictures.items[shown].png != NULL;
         shown++) {
        hx_print(out, "%s", shown == 0 ? "<div class=\"gallery\">\n" : "");
        print_picture(out, &evidence->pictures.items[shown]);
    }
    hx_print(out, "%s", shown > 0 ? "</div>\n" : "");
    if (shown < evidence->pictures.count) {
        hx_print(out,
                 "<p class=\"aside\">Pictures were left out: a page holds %d MiB of them, and "
                 "JSON holds them only with --shard. Narrow the run with --filter.</p>\n",
                 HX_PICTURE_BUDGET >> 20);
    }
}

static void print_evidence(hx_printer *out, const hx_evidence *evidence)
{
    hx_print(out, "<ul>");
    for (size_t i = 0; i < evidence->notes.count; i++) {
        print_element(out, "li", "note", evidence->notes.items[i]);
    }
    hx_print(out, "</ul><dl>");
    for (size_t i = 0; i < evidence->facts.count; i++) {
        const hx_fact *fact = &evidence->facts.items[i];
        if (!fact->is_number) {
            print_element(out, "dt", "fact", fact->name);
            print_element(out, "dd", "fact", fact->value);
        }
    }
    hx_print(out, "</dl>\n");
    print_gallery(out, evidence);
}

static void print_finding(hx_printer *out, const hx_finding *finding)
{
    const char *severity = hx_severity_names[finding->severity];
    hx_print(out, "<section class=\"finding %s\">\n<p class=\"about\">", severity);
    print_element(out, "span", "severity", severity);
    print_element(out, "span", "rule", finding->rule);
    hx_print(out, "<span class=\"place\">");
    hx_print_place(out, finding, hx_print_markup);
    hx_print(out, "</span></p>\n");
    print_element(out, "p", "message", finding->message);
    print_evidence(out, &finding->evidence);
    hx_print(out, "</section>\n");
}

static void print_case(hx_printer *out, const hx_case *tested, bool passes)
{
    const char *verdict = passes ? "pass" : "fail";
    hx_print(out, "<details class=\"case %s\" id=\"case-%" PRId64 "\"%s><summary>", verdict,
             tested->index, tested->findings.count > 0 ? " open" : "");
    print_element(out, "span", "verdict", verdict);
    print_element(out, "span", "name", tested->name);
    hx_print(out, "</summary>\n");
    if (tested->file != NULL) {
        print_element(out, "p", "aside", tested->file);
    }
    print_evidence(out, &tested->evidence);
    for (size_t i = 0; i < tested->findings.count; i++) {
        print_finding(out, &tested->findings.items[i]);
    }
    hx_print(out, "</details>\n");
}

/* Failures come first. */
static void print_cases(hx_printer *out, const hx_results *results)
{
    for (int passes = 0; passes < 2; passes++) {
        for (size_t i = 0; i < results->cases.count; i++) {
            if (hx_case_passes(results, &results->cases.items[i]) == (passes != 0)) {
                print_case(out, &results->cases.items[i], passes != 0);
            }
        }
    }
}

static void print_file(hx_printer *out, const unsigned char *text)
{
    hx_print_bytes(out, (hx_bytes){text, strlen((const char *)text)});
}

static void fill_blank(hx_printer *out, const char *blank, const hx_results *results)
{
    if (strstr(blank, "{{style}}") == blank) {
        print_file(out, hx_results_css);
    } else if (strstr(blank, "{{script}}") == blank) {
        print_file(out, hx_results_js);
    } else if (strstr(blank, "{{check}}") == blank) {
        hx_print(out, "%s", hx_check_names[results->check]);
    } else if (strstr(blank, "{{verdict}}") == blank) {
        hx_print(out, hx_results_tally(results).passed == results->cases.count ? "pass" : "fail");
    } else if (strstr(blank, "{{tally}}") == blank) {
        hx_print_tally(out, results);
    } else {
        print_cases(out, results);
    }
}

hx_status hx_write_results_html(hx_sink sink, const hx_results *results, hx_error *err)
{
    hx_printer out = {sink, err, HX_OK};
    const char *rest = (const char *)hx_results_html;
    for (const char *blank = strstr(rest, "{{"); blank != NULL; blank = strstr(rest, "{{")) {
        hx_print_bytes(&out, (hx_bytes){(const uint8_t *)rest, (size_t)(blank - rest)});
        fill_blank(&out, blank, results);
        rest = strstr(blank, "}}") + 2;
    }
    print_file(&out, (const unsigned char *)rest);
    return out.status;
}
