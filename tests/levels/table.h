/* Tables of what is truly in other people's files: tab-separated, under a row of column names. */
#ifndef HX_TESTS_LEVELS_TABLE_H
#define HX_TESTS_LEVELS_TABLE_H

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "formats/text.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

enum { MAX_FIELDS = 64, MAX_TESTS = 2048, LINE_SIZE = 4096 };

/* Its "work" folder holds `levels` and `examples`, as links to the folders that were given. */
static hx_scratch *scratch;
static const char *column_names[MAX_FIELDS + 1];

typedef struct truth_row {
    const char *fields[MAX_FIELDS + 1];
} truth_row;

static inline void split_fields(char *line, const char **fields)
{
    char *rest = NULL;
    for (int i = 0; i < MAX_FIELDS; i++) {
        fields[i] = strtok_r(i == 0 ? line : NULL, "\t", &rest);
    }
}

static inline const char *text_of(const truth_row *row, const char *column)
{
    const int32_t index = hx_find_word(column_names, column);
    if (index < 0 || row->fields[index] == NULL) {
        fail_msg("the table lacks a value for %s", column);
        return "";
    }
    return row->fields[index];
}

static inline int64_t number_of(const truth_row *row, const char *column)
{
    int64_t number = 0;
    assert_true(hx_parse_integer(text_of(row, column), &number));
    return number;
}

static inline void assert_column(const truth_row *row, const char *column, int64_t found)
{
    if (found != number_of(row, column)) {
        fail_msg("%s is %lld, and should be %s", column, (long long)found, text_of(row, column));
    }
}

/* Runs the program on a file, and on a camera path if there is one, and expects a status. */
static inline void run(const char *options, const char *file, const char *path, int status)
{
    char command[3 * LINE_SIZE];
    assert_null(strchr(file, '\''));
    assert_null(strchr(path, '\''));
    (void)snprintf(command, sizeof command,
                   *path != '\0' ? "hexrender %s '%s' --path '%s'" : "hexrender %s '%s' %s",
                   options, file, path);
    if (hx_scratch_run(scratch, command) != status) {
        fail_msg("%s: status %d: %s", command, scratch->status, scratch->err);
    }
}

/* Whether any cell of the last report's frame has contrast, as sky and clear glass do not. */
static inline bool report_shows_something(void)
{
    json_t *report = json_loads(scratch->out, 0, NULL);
    double share = 0;
    assert_int_equal(json_unpack(report, "{s:[{s:F}]}", "frames", "floor_share", &share), 0);
    json_decref(report);
    return share > 0;
}

static inline bool link_folder(const char *folder, const char *name)
{
    char link[LINE_SIZE];
    (void)snprintf(link, sizeof link, "%s/work/%s", scratch->root, name);
    char *target = realpath(folder, NULL);
    const bool linked = target != NULL && symlink(target, link) == 0;
    if (!linked) {
        perror(folder);
    }
    free(target);
    return linked;
}

/* Runs a test for each row, with the row as its state and one of its fields as its name. */
static inline int check_table(const char *file, const char *naming_column, CMUnitTestFunction check)
{
    static truth_row rows[MAX_TESTS];
    static struct CMUnitTest tests[MAX_TESTS];
    char *table = hx_scratch_read(scratch, file, NULL);
    char *rest = NULL;
    split_fields(strtok_r(table, "\r\n", &rest), column_names);
    size_t count = 0;
    for (char *line; (line = strtok_r(NULL, "\r\n", &rest)) != NULL; count++) {
        assert_true(count < MAX_TESTS);
        split_fields(line, rows[count].fields);
        tests[count] = (struct CMUnitTest){.name = text_of(&rows[count], naming_column),
                                           .test_func = check,
                                           .initial_state = &rows[count]};
    }
    assert_true(count > 0);
    const int failures = _cmocka_run_group_tests(file, tests, count, NULL, NULL);
    free(table);
    return failures;
}

#endif
