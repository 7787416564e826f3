/* Splitting a command line into options and operands. */
#include "cmd/options/options.h"

#include "render/base/error.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

/* What getopt_long returns for an operand, and what it is told to return for the first option. */
enum { OPERAND = 1, FIRST_OPTION = 256 };

static void list_for_getopt(struct option *list)
{
    for (int id = 0; id < HX_OPTION_COUNT; id++) {
        const hx_option *option = &hx_option_table[id];
        const bool needs_value =
            !option->value_is_optional && (option->value_name != NULL || option->words != NULL);
        list[id] =
            (struct option){option->name, needs_value ? required_argument : optional_argument, NULL,
                            FIRST_OPTION + id};
    }
}

static hx_status add_operand(hx_options *options, hx_operand operand, hx_error *err)
{
    return HX_PUSH(NULL, options->operands, operand) ? HX_OK : hx_fail_memory(err);
}

/* The name is taken from the word as typed: getopt_long would accept an abbreviation, and a script
 * that relied on one would break with the next new option. */
static hx_status set_from_word(hx_options *options, unsigned groups, const char *word,
                               const char *value, hx_error *err)
{
    if (strcmp(word, "-h") == 0) {
        word = "--help";
    }
    if (word[1] != '-') {
        return hx_fail(err, HX_ERROR_USAGE,
                       "no option %s; options are words with two dashes, such as --%s", word,
                       hx_option_nearest(groups, word + 1));
    }
    char name[64];
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(word + 2, "="), word + 2);
    /* In "--png --ansi" the value was forgotten. */
    const bool is_next_option =
        value != NULL && strchr(word, '=') == NULL && strncmp(value, "--", 2) == 0;
    return hx_options_set(options, groups, name, is_next_option ? NULL : value, err);
}

hx_status hx_options_parse(hx_options *options, unsigned groups, int count, char *const *words,
                           hx_error *err)
{
    struct option list[HX_OPTION_COUNT + 1] = {0};
    list_for_getopt(list);
    const char *bare_output = NULL;
    options->words = words;
    optind = 0;
    for (int next = 1; next < count; next = optind) {
        /* "-" keeps the words in order, whatever the environment says; ":" keeps it quiet. */
        const int found = getopt_long(count, words, "-:h", list, NULL);
        if (found == -1) {
            break;
        }
        HX_TRY(found == OPERAND ? add_operand(options, (hx_operand){optarg, bare_output}, err)
                                : set_from_word(options, groups, words[next], optarg, err));
        const bool is_bare = found >= FIRST_OPTION && optarg == NULL &&
                             hx_option_table[found - FIRST_OPTION].value_is_optional;
        bare_output = is_bare ? words[next] : NULL;
    }
    for (int rest = optind > 0 ? optind : count; rest < count; rest++) {
        HX_TRY(add_operand(options, (hx_operand){words[rest], NULL}, err));
    }
    return HX_OK;
}
