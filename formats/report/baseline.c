#include "formats/baseline.h"

#include "formats/io/tree.h"
#include "formats/report/printer.h"
#include "render/audit.h"

#include <stdlib.h>
#include <string.h>

#define VERSION_KEY "hexrender-baseline"

static int compare(const void *first, const void *second)
{
    const hx_accepted *one = first, *other = second;
    int order = strcmp(one->scene, other->scene);
    order = order != 0 ? order : strcmp(one->rule, other->rule);
    order = order != 0 ? order : strcmp(one->subject, other->subject);
    return order != 0 ? order : (int)one->severity - (int)other->severity;
}

static void sort(hx_baseline *baseline)
{
    if (baseline->entries.count > 0) {
        qsort(baseline->entries.items, baseline->entries.count, sizeof(hx_accepted), compare);
    }
}

hx_status hx_baseline_add(hx_baseline *baseline, hx_accepted finding, hx_error *err)
{
    const char **texts[] = {&finding.scene, &finding.rule, &finding.subject};
    for (size_t i = 0; i < HX_COUNT(texts); i++) {
        *texts[i] = hx_arena_copy(&baseline->strings, *texts[i], strlen(*texts[i]));
        if (*texts[i] == NULL) {
            return hx_fail_memory(err);
        }
    }
    return HX_PUSH(NULL, baseline->entries, finding) ? HX_OK : hx_fail_memory(err);
}

/* `words` is NULL if any text will do. */
static hx_status read_text(hx_tree *tree, const hx_node *entry, const char *key,
                           const char *const *words, const char **text, hx_error *err)
{
    const hx_node *node = entry->kind == HX_NODE_MAP ? hx_node_find(entry, key) : NULL;
    if (node == NULL || node->kind != HX_NODE_SCALAR) {
        return hx_fail_at(err, HX_ERROR_INVALID, hx_tree_source(tree, entry),
                          "an accepted finding needs its \"%s\"", key);
    }
    if (words != NULL && hx_find_word(words, node->text) < 0) {
        return hx_fail_at(err, HX_ERROR_INVALID, hx_tree_source(tree, node),
                          "no %s \"%s\"; did you mean \"%s\"?", key, node->text,
                          hx_nearest_word(words, node->text));
    }
    *text = node->text;
    return HX_OK;
}

static hx_status read_entries(hx_baseline *baseline, hx_tree *tree, hx_error *err)
{
    const bool is_map = tree->root != NULL && tree->root->kind == HX_NODE_MAP;
    const hx_node *version = is_map ? hx_node_find(tree->root, VERSION_KEY) : NULL;
    const hx_node *list = is_map ? hx_node_find(tree->root, "accepted") : NULL;
    if (version == NULL || strcmp(version->text, "1") != 0 || list == NULL ||
        list->kind != HX_NODE_LIST) {
        return hx_fail(err, HX_ERROR_INVALID,
                       "%s: a baseline has \"" VERSION_KEY "\": 1 and a list, \"accepted\"; make "
                       "one with --write-baseline",
                       tree->path);
    }
    for (const hx_node *entry = list->first; entry != NULL; entry = entry->next) {
        hx_accepted finding = {0};
        const char *severity = NULL;
        HX_TRY(read_text(tree, entry, "scene", NULL, &finding.scene, err));
        HX_TRY(read_text(tree, entry, "rule", hx_rule_names, &finding.rule, err));
        HX_TRY(read_text(tree, entry, "subject", NULL, &finding.subject, err));
        HX_TRY(read_text(tree, entry, "severity", hx_severity_names, &severity, err));
        finding.severity = (hx_severity)hx_find_word(hx_severity_names, severity);
        HX_TRY(hx_baseline_add(baseline, finding, err));
    }
    sort(baseline);
    return HX_OK;
}

hx_status hx_baseline_read(hx_baseline *baseline, const hx_file *file, hx_error *err)
{
    hx_tree tree;
    hx_status status = hx_tree_read(file, &tree, err);
    if (status == HX_OK) {
        status = read_entries(baseline, &tree, err);
    }
    hx_tree_release(&tree);
    return status;
}

static bool lists(const hx_baseline *baseline, const hx_accepted *finding)
{
    return baseline->entries.count > 0 &&
           bsearch(finding, baseline->entries.items, baseline->entries.count, sizeof *finding,
                   compare) != NULL;
}

bool hx_baseline_accepts(const hx_baseline *baseline, hx_accepted finding)
{
    hx_accepted graver = finding;
    graver.severity = HX_SEVERITY_ERROR;
    return lists(baseline, &finding) || lists(baseline, &graver);
}

hx_status hx_baseline_write(hx_baseline *baseline, hx_sink sink, hx_error *err)
{
    hx_printer out = {sink, err, HX_OK};
    sort(baseline);
    hx_print(&out, "{\"" VERSION_KEY "\": 1, \"accepted\": [");
    for (size_t i = 0; i < baseline->entries.count; i++) {
        const hx_accepted *entry = &baseline->entries.items[i];
        if (i > 0 && compare(entry - 1, entry) == 0) {
            continue;
        }
        hx_print(&out, "%s\n  {\"scene\": ", i > 0 ? "," : "");
        hx_print_json_string(&out, entry->scene);
        hx_print(&out, ", \"rule\": \"%s\", \"subject\": ", entry->rule);
        hx_print_json_string(&out, entry->subject);
        hx_print(&out, ", \"severity\": \"%s\"}", hx_severity_names[entry->severity]);
    }
    hx_print(&out, "\n]}\n");
    return out.status;
}

void hx_baseline_release(hx_baseline *baseline)
{
    hx_arena_release(&baseline->strings);
    hx_release(NULL, baseline->entries.items);
    *baseline = (hx_baseline){0};
}
