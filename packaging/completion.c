/* The tables that each shell's completion reads. */
#include "packaging/describe.h"

#include <stdio.h>
#include <string.h>

typedef struct shell {
    void (*describe_command)(const hx_command *command);
    void (*describe_option)(const hx_command *command, const hx_option *option);
} shell;

static void describe(shell dialect)
{
    for (const hx_command *command = hx_commands; command < hx_commands + HX_COMMAND_COUNT;
         command++) {
        dialect.describe_command(command);
        for (size_t id = 0; id < HX_OPTION_COUNT; id++) {
            if ((hx_option_table[id].group & command->option_groups) != 0) {
                dialect.describe_option(command, &hx_option_table[id]);
            }
        }
    }
}

/* Within single quotes, with a backslash before each character that is `special`. */
static void put_quoted(const char *text, const char *special)
{
    for (; *text != '\0'; text++) {
        printf("%s%c", *text == '\'' ? "'\\'" : strchr(special, *text) != NULL ? "\\" : "", *text);
    }
}

static void put_words(const char *const *words)
{
    for (size_t i = 0; words != NULL && words[i] != NULL; i++) {
        printf("%s%s", i > 0 ? " " : "", words[i]);
    }
}

static bool takes(const hx_option *option, const char *value_name)
{
    return option->value_name != NULL && strcmp(option->value_name, value_name) == 0;
}

static void describe_bash_command(const hx_command *command)
{
    printf("        ['%s']='", command->name);
    put_words(command->verbs);
    puts("'");
}

static void describe_bash_option(const hx_command *command, const hx_option *option)
{
    printf("        ['%s --%s']='%s%s", command->name, option->name,
           option->value_is_optional ? "=" : "",
           option->value_name != NULL ? option->value_name : "");
    put_words(option->words);
    puts("'");
}

void hx_describe_for_bash(void)
{
    describe((shell){describe_bash_command, describe_bash_option});
}

static void describe_zsh_command(const hx_command *command)
{
    printf("commands+=('%s:", command->name);
    put_quoted(command->summary, "");
    puts("')");
    if (command->verbs != NULL) {
        printf("specs+=(%s '1:verb:(", command->name);
        put_words(command->verbs);
        puts(")')");
    }
}

/* The star offers an option again, which some need and all allow. */
static void describe_zsh_option(const hx_command *command, const hx_option *option)
{
    const bool has_value = option->value_name != NULL || option->words != NULL;
    printf("specs+=(%s '*--%s%s[", command->name, option->name,
           option->value_is_optional ? "=-"
           : has_value               ? "="
                                     : "");
    put_quoted(option->help, ":[]");
    printf("]%s", option->value_is_optional ? "::" : has_value ? ":" : "");
    if (option->words != NULL) {
        printf("%s:(", option->name);
        put_words(option->words);
        putchar(')');
    } else if (has_value) {
        put_quoted(option->value_name, ":");
        printf(":%s", takes(option, "FILE") ? "_files" : takes(option, "DIR") ? "_files -/" : " ");
    }
    puts("')");
}

void hx_describe_for_zsh(void)
{
    describe((shell){describe_zsh_command, describe_zsh_option});
}

static void describe_fish_command(const hx_command *command)
{
    printf("set -ga __hexrender_commands %s\n", command->name);
    printf("complete -c hexrender -n '__hexrender_is_at 1' -a %s -d '", command->name);
    put_quoted(command->summary, "\\");
    puts("'");
    if (command->verbs != NULL) {
        printf("complete -c hexrender -n '__hexrender_runs %s; and __hexrender_is_at 2' -f -a '",
               command->name);
        put_words(command->verbs);
        puts("'");
    }
}

static void describe_fish_option(const hx_command *command, const hx_option *option)
{
    printf("complete -c hexrender -n '__hexrender_runs %s' -l %s", command->name, option->name);
    if (option->words != NULL) {
        printf(" -x -a '");
        put_words(option->words);
        putchar('\'');
    } else if (option->value_name != NULL && !option->value_is_optional) {
        printf(" %s", takes(option, "FILE")  ? "-r -F"
                      : takes(option, "DIR") ? "-x -a '(__fish_complete_directories)'"
                                             : "-x");
    }
    printf(" -d '");
    put_quoted(option->help, "\\");
    puts("'");
}

void hx_describe_for_fish(void)
{
    describe((shell){describe_fish_command, describe_fish_option});
}
